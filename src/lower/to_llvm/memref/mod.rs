//! Lowering memrefs to descriptors.

use crate::convert::Conversion;

pub(super) fn add_patterns(_: &mut Conversion) {}
