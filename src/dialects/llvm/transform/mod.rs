//! What the standard passes and analyses need to know of the dialect: how its functions are inlined
//! and their signatures changed, how its stack slots are split and promoted, and where pointers lead.

pub(super) mod functions;
mod inline;
mod pointers;
mod slots;

use crate::context::Registry;
use crate::rewrite::Inlining;

pub(super) fn register(registry: &mut Registry) {
    registry.attach_to_dialect("llvm", Inlining(&inline::Policy));
    slots::register(registry);
}
