//! Lowers the memref dialect. A memref becomes a *descriptor*: a struct that is laid out as in MLIR.
//!
//! Every field of a descriptor holds its true value, but a pattern takes from the memref's type what
//! that states, and computes with such numbers at once. A view is a new descriptor of the same buffer.
//! The lowered code calls nothing but `malloc`, `free` and intrinsics.

mod access;
mod allocation;
mod atomic;
mod cast;
mod convention;
mod copy;
mod descriptor;
mod global;
mod indices;
mod loops;
mod memory;
mod metadata;
mod reshape;
mod scope;
mod unranked;
mod view;

pub(super) use convention::{copy_to_heap, copy_to_stack, field_types, pack, unpack};
pub(super) use descriptor::{ALIGNED, ALLOCATED};
pub use descriptor::{DescriptorFields, RankedDescriptor};
pub use indices::bound_value;
pub(super) use memory::Free;
pub use unranked::UnrankedDescriptor;

use crate::convert::Conversion;

pub(super) fn add_patterns(conversion: &mut Conversion) {
    for name in ["memref.alloc", "memref.alloca"] {
        conversion.add_for(name, allocation::erase_if_unused);
    }
    conversion.add(allocation::alloc).add(allocation::realloc).add(allocation::dealloc);
    conversion.add(allocation::alloca).add(scope::alloca_scope);
    conversion.add(global::global).add(global::get_global);
    conversion.add(access::load).add(access::store).add(access::prefetch).add(copy::copy);
    conversion.add(atomic::atomic_rmw).add(atomic::generic_atomic_rmw);
    conversion.add(cast::cast).add(cast::memory_space_cast);
    conversion.add(cast::assume_alignment).add(cast::distinct_objects);
    conversion.add(view::subview).add(view::reinterpret_cast).add(view::view).add(view::transpose);
    conversion.add(reshape::expand_shape).add(reshape::collapse_shape).add(reshape::reshape);
    conversion.add(metadata::dim).add(metadata::rank);
    conversion.add(metadata::strided_metadata).add(metadata::aligned_pointer_as_index);
}
