//! The memref dialect: buffers on the stack, on the heap and in globals, and views of them.
//!
//! A memref is a pointer with an offset, and with a size and a stride for each dimension.
//! [`MemRefType`] tells which of those a type fixes. An access out of bounds is undefined.
//!
//! ```
//! use ixir::context::{Context, Dim, Type};
//! use ixir::dialects::func::{Func, Return};
//! use ixir::dialects::memref::{Alloca, Load, Store};
//! use ixir::ir::{Builder, Ir};
//!
//! let mut ir = Ir::new(&Context::new(ixir::dialects::all()));
//! let b = &mut Builder::new(&mut ir);
//! let (index, i32) = (Type::index(b), Type::integer(b, 32));
//! let four_words = Type::memref(b, &[Dim::Fixed(4)], i32);
//!
//! let func = Func::create(b, "round_trip", &[i32, index], &[i32]);
//! func.fill_body(b, |b, arguments| {
//!     let buffer = Alloca::create(b, four_words, &[]).memref(b);
//!     Store::build(b, arguments[0], buffer, &[arguments[1]]);
//!     let loaded = Load::build(b, buffer, &[arguments[1]]).result(b);
//!     Return::build(b, &[loaded])
//! });
//!
//! func.verify(&ir)?;
//! assert!(func.display(&ir).to_string().contains("memref.load %alloca[%arg1] : memref<4xi32>"));
//! # Ok::<(), ixir::diagnostic::Diagnostic>(())
//! ```

/// Gives each op's one result a name in the text.
macro_rules! name_results {
    ($($op:ty: $name:literal),* $(,)?) => {$(
        impl $crate::text::NameValues for $op {
            fn name_results(self, ir: &$crate::ir::Ir, names: &mut $crate::text::Names) {
                names.set($crate::ir::Op::result(*self, ir, 0), $name);
            }
        }
    )*};
}

/// Declares each op's effects on ordinary memory: their kinds, and the accessors of the memrefs.
macro_rules! memory_effects {
    ($($op:ty: $($kind:ident($memref:ident)),+;)*) => {$(
        impl $crate::definition::MemoryEffects for $op {
            fn effects(self, ir: &$crate::ir::Ir) -> Vec<$crate::definition::Effect> {
                use $crate::definition::{Effect, EffectKind};
                vec![$(Effect { kind: EffectKind::$kind, on: Some(self.$memref(ir)) }),+]
            }
        }
    )*};
}

/// Returns an error about the op unless the condition holds.
macro_rules! require {
    ($op:expr, $ir:expr, $condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($op.op_error($ir, format_args!($($message)+)));
        }
    };
}

mod access;
mod allocation;
mod atomic;
mod cast;
mod dma;
mod fold;
mod global;
mod layout;
mod metadata;
mod patterns;
mod reassociation;
mod reshape;
mod scope;
mod slots;
mod subview;
mod types;
mod view;
mod window;

pub use access::{CacheKind, Copy, Load, Locality, Prefetch, PrefetchKind, Store};
pub use allocation::{Alignment, Alloc, Alloca, Dealloc, Realloc};
pub use atomic::{AtomicKind, AtomicRmw, AtomicYield, GenericAtomicRmw};
pub use cast::{AssumeAlignment, Cast, DistinctObjects, MemorySpaceCast};
pub use dma::{DmaOperands, DmaStart, DmaWait, IndexedMemRef};
pub use global::{GetGlobal, Global};
pub use layout::StridedLayout;
pub use metadata::{Dim, ExtractAlignedPointerAsIndex, ExtractStridedMetadata, Rank};
pub use reassociation::Reassociation;
pub use reshape::{CollapseShape, ExpandShape, Reshape};
pub use scope::{AllocaScope, AllocaScopeReturn};
pub use subview::SubView;
pub use types::{AnyMemRef, MemRefType, RankedMemRef, StridedMemRef};
pub use view::{Permutation, ReinterpretCast, Transpose, View};

use super::arith;
use crate::context::Registry;
use crate::diagnostic::Diagnostic;
use crate::rewrite::{Inlining, MaterializeConstant};

/// Adds the dialect, and arith and ub, whose ops its patterns create.
pub fn register(registry: &mut Registry) {
    arith::register(registry);
    super::ub::register(registry);
    registry.attach_to_dialect("memref", Inlining::ALLOWED);
    registry.attach_to_dialect("memref", MaterializeConstant(arith::fold::materialize));
    crate::add_ops!(registry: Alloc, Alloca, Realloc, Dealloc, AllocaScope, AllocaScopeReturn);
    crate::add_ops!(registry: Global, GetGlobal, Load, Store, Copy, Prefetch, DmaStart, DmaWait);
    crate::add_ops!(registry: AtomicRmw, GenericAtomicRmw, AtomicYield);
    crate::add_ops!(registry: Cast, MemorySpaceCast, AssumeAlignment, DistinctObjects);
    crate::add_ops!(registry: SubView, ReinterpretCast, View, Transpose, Reshape, ExpandShape, CollapseShape);
    crate::add_ops!(registry: Dim, Rank, ExtractStridedMetadata, ExtractAlignedPointerAsIndex);
}

type Result<T = ()> = std::result::Result<T, Diagnostic>;
