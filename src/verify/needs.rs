//! Which checks the verifier may skip for an op that repeats the signature of an earlier one.

use super::AnyVerify;
use super::symbols::SymbolChecks;
use crate::context::OpName;
use crate::definition::{AnyBranch, OpInfo, Trait};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};

/// The checks that an op of some name needs, beside those of its operands, successors and regions.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Needs {
    /// The name has not been seen yet.
    Unknown,
    /// The name is allowed, but not registered.
    Nothing,
    /// Only checks that follow from its signature.
    SignatureChecks,
    /// Those, and that it stands where its declaration allows.
    PlacementChecks,
    /// Those of its signature, and of what it passes to its successors as a terminator.
    BranchChecks,
    /// Checks that read other ops.
    ChecksOfOtherOps,
}

impl Needs {
    /// What the ops with the name of `op` need.
    ///
    /// # Errors
    /// If the name is not registered, and the parser would not accept it.
    #[cold]
    pub(super) fn of(op: Op, ir: &Ir, symbols: &SymbolChecks<'_>) -> Result<Self, Diagnostic> {
        let name = op.name(ir);
        let Some(OpInfo { def, trait_checks, .. }) = name.interface::<OpInfo>(ir) else {
            if !OpName::is_well_formed(name.as_str(ir)) {
                return Err(op.error(ir, "an op's name must not be empty or have a zero byte"));
            }
            if name.is_refused_by_dialect(ir) {
                let dialect = name.dialect(ir);
                return Err(op.op_error(ir, format_args!("is unknown to the dialect '{dialect}'")));
            }
            return Ok(Self::Nothing);
        };
        let has_local_hook = def.traits.contains(Trait::LocalVerify) || !op.is::<AnyVerify>(ir);
        Ok(if !has_local_hook || !trait_checks.is_empty() || symbols.applies_to(op) {
            Self::ChecksOfOtherOps
        } else if def.parents.is_empty() && !def.traits.contains(Trait::Terminator) {
            Self::SignatureChecks
        } else if def.parents.is_empty() && op.is::<AnyBranch>(ir) {
            Self::BranchChecks
        } else {
            Self::PlacementChecks
        })
    }
}
