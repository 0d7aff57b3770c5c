//! The attributes that assign the dimensions of a [`Forall`] to a device's processors.

use super::{Forall, Result};
use crate::context::{Attribute, AttributeKind, Context};
use crate::ir::Ir;

/// Says which of a dialect's attributes may appear in the `mapping` of a [`Forall`], and in what
/// role. Register it with
/// [`Registry::attach_to_dialect`](crate::context::Registry::attach_to_dialect).
#[doc(alias("DeviceMappingAttrInterface", "DeviceMaskingAttrInterface"))]
#[derive(Clone, Copy, Debug)]
pub struct DeviceMapping(pub fn(Attribute, &Context) -> Option<MappingRole>);

/// What an attribute means in a mapping. An unknown attribute may be either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MappingRole {
    /// The processors for the next dimension.
    Dimension,
    /// Which of the processors take part.
    Mask,
}

/// A mapping is empty, or has an entry for each dimension and at most one mask.
pub(super) fn check_mapping(op: Forall, ir: &Ir) -> Result {
    let entries = op.mapping(ir).unwrap_or_default();
    let (mut dimensions, mut masks) = (0, 0);
    for &entry in &entries {
        let role = match entry.kind(ir) {
            AttributeKind::Dialect { value, .. } => {
                let dialect = value.dialect(ir);
                ir.dialect_interface(dialect).and_then(|DeviceMapping(role)| role(entry, ir))
            }
            _ => None,
        };
        match role {
            Some(MappingRole::Dimension) => dimensions += 1,
            Some(MappingRole::Mask) => masks += 1,
            None if entry.may_lack_interfaces(ir) => {}
            None => {
                let entry = entry.brief(ir);
                return Err(op.op_error(ir, format_args!("cannot be mapped by '{entry}'")));
            }
        }
    }
    let rank = op.rank(ir);
    let wanted_masks = entries.len().checked_sub(rank).filter(|&count| count <= 1);
    if entries.is_empty() || (dimensions <= rank && wanted_masks.is_some_and(|n| masks <= n)) {
        return Ok(());
    }
    let problem = format_args!("needs its mapping to have {rank} dimensions and at most one mask");
    Err(op.op_error(ir, problem))
}
