//! The cf dialect: branches between the blocks of a region, and assertions.
//!
//! ```
//! use ixir::context::{Context, Type};
//! use ixir::dialects::cf::CondBr;
//! use ixir::dialects::func::{Func, Return};
//! use ixir::ir::{BlockPoint, Build, Builder, InsertPoint, Ir};
//!
//! let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
//! let b = &mut Builder::new(&mut ir);
//! let (i1, i32) = (Type::integer(b, 1), Type::integer(b, 32));
//!
//! let choose = Func::create(b, "choose", &[i1, i32, i32], &[i32]);
//! choose.fill_body(b, |b, arguments| {
//!     let exit = b.create_block(BlockPoint::End(choose.body(b)), &[i32]);
//!     CondBr::build(b, arguments[0], &[arguments[1]], &[arguments[2]], exit, exit);
//!     b.set_insert_point(InsertPoint::End(exit));
//!     Return::build(b, &[exit.argument(b, 0)])
//! });
//!
//! choose.verify(&ir)?;
//! let text = choose.display(&ir).to_string();
//! assert!(text.contains("cf.cond_br %arg0, ^bb1(%arg1 : i32), ^bb1(%arg2 : i32)"));
//! # Ok::<(), ixir::diagnostic::Diagnostic>(())
//! ```

mod patterns;
pub(super) mod segments;
mod switch;
pub(super) mod switch_like;

pub use switch::{Case, CaseValues, Switch};

use crate::context::{Identifier, Registry};
use crate::convert::Conversion;
use crate::define_op;
use crate::definition::{
    Branch, Effect, EffectKind, I1, I32Array, KnownConstants, MemoryEffects, SuccessorOperands,
};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::rewrite::{Canonicalize, Inlining};
use crate::verify::Verify;

/// Adds the dialect, and arith, on which it depends.
pub fn register(registry: &mut Registry) {
    super::arith::register(registry);
    registry.attach_to_dialect("cf", Inlining::ALLOWED);
    crate::add_ops!(registry: Assert, Br, CondBr, Switch);
}

/// Makes the branches legal if the arguments of their targets are. A conversion then converts those,
/// and what the branches pass, without any pattern.
#[doc(alias = "populateCFStructuralTypeConversionsAndLegality")]
pub fn add_structural_conversion(conversion: &mut Conversion) {
    for name in ["cf.br", "cf.cond_br", "cf.switch"] {
        conversion.target().legal_if(name, |op, ir, types| {
            op.successors(ir)
                .flat_map(|block| block.argument_types(ir))
                .all(|ty| types.is_legal(ty))
        });
    }
}

define_op! {
    /// Stops the program with a message unless the condition holds.
    pub struct Assert = "cf.assert" {
        operands: [condition: I1],
        properties: [message as "msg": Identifier],
        format: "$condition `,` $message attr-dict",
        hooks: [MemoryEffects, Canonicalize],
    }

    /// An unconditional branch.
    #[doc(alias = "BranchOp")]
    pub struct Br = "cf.br" {
        operands: [arguments: Variadic],
        successors: [target],
        traits: [Pure, Terminator],
        format: "$target (`(` $arguments^ `:` type($arguments) `)`)? attr-dict",
        hooks: [Branch, Canonicalize],
    }

    /// A conditional branch. The optional weights say how likely each target is.
    #[doc(alias = "CondBranchOp")]
    pub struct CondBr = "cf.cond_br" {
        operands: [condition: I1, true_arguments: Variadic, false_arguments: Variadic],
        properties: [weights as "branch_weights" / set_weights: Optional<I32Array>],
        successors: [true_target, false_target],
        traits: [Pure, Terminator],
        format: "$condition (`weights` `(` $weights^ `)`)? \
                 `,` $true_target (`(` $true_arguments^ `:` type($true_arguments) `)`)? \
                 `,` $false_target (`(` $false_arguments^ `:` type($false_arguments) `)`)? attr-dict",
        hooks: [Branch, Verify, Canonicalize],
    }
}

impl MemoryEffects for Assert {
    fn effects(self, _: &Ir) -> Vec<Effect> {
        vec![Effect { kind: EffectKind::Write, on: None }]
    }
}

impl Branch for Br {
    fn successor_operands(self, ir: &Ir) -> SuccessorOperands {
        (0..self.num_operands(ir)).into()
    }
}

impl Branch for CondBr {
    fn successor_operands(self, ir: &Ir) -> SuccessorOperands {
        let split = 1 + self.true_arguments(ir).len();
        [1..split, split..self.num_operands(ir)].into()
    }

    fn taken_successor(self, ir: &Ir, known: KnownConstants<'_>) -> Option<usize> {
        let is_false = known(self.condition(ir))?.as_int(ir)?.is_zero();
        Some(usize::from(is_false))
    }
}

impl Verify for CondBr {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        check_weights(*self, ir, self.weights(ir))
    }
}

/// Checks that a branch has no weights, or one for each successor and not only zeros.
pub(super) fn check_weights(
    branch: Op,
    ir: &Ir,
    weights: Option<I32Array>,
) -> Result<(), Diagnostic> {
    let Some(weights) = weights else { return Ok(()) };
    let (count, wanted) = (weights.values(ir).len(), branch.num_successors(ir));
    if count != 0 && count != wanted {
        Err(branch.op_error(ir, format_args!("needs {wanted} weights, but has {count}")))
    } else if count != 0 && weights.values(ir).all(|weight| weight == 0) {
        Err(branch.op_error(ir, "needs a weight that is not zero"))
    } else {
        Ok(())
    }
}
