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

mod access;
mod allocation;
mod global;
mod layout;
mod slots;
mod types;

pub use access::{Load, Store};
pub use allocation::{Alignment, Alloc, Alloca, Dealloc};
pub use global::{GetGlobal, Global};
pub use layout::StridedLayout;
pub use types::{AnyMemRef, MemRefType, RankedMemRef};

use crate::context::Registry;
use crate::diagnostic::Diagnostic;
use crate::rewrite::Inlining;

/// Adds the dialect, and arith and ub, whose ops its patterns create.
pub fn register(registry: &mut Registry) {
    super::arith::register(registry);
    super::ub::register(registry);
    registry.attach_to_dialect("memref", Inlining::ALLOWED);
    crate::add_ops!(registry: Alloc, Alloca, Dealloc, Load, Store, Global, GetGlobal);
}

type Result<T = ()> = std::result::Result<T, Diagnostic>;
