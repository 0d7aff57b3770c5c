//! Calls that may unwind, and the ops that catch and resume exceptions.

use std::ops::Range;

use super::bundles::check_bundles;
use super::call_site::{CallSite, call_site_methods};
use super::constraints::{Compatible, is_pointer};
use super::function::parent_function;
use super::syntax::{colon_type, parse_flag_keyword, print_colon_type};
use crate::context::{Attribute, Identifier};
use crate::define_op;
use crate::definition::{
    Branch, CallLike, Callee, I32Array, OPERAND_SEGMENTS, SuccessorOperands, Symbol,
    TypeConstraint, grow_segment,
};
use crate::diagnostic::Diagnostic;
use crate::dialects::cf::check_weights;
use crate::dialects::func::Dictionaries;
use crate::dialects::llvm::{AddressOf, ArrayType, Bitcast, CConv, FunctionType, Zero};
use crate::ir::{Ir, Region, Value};
use crate::text::{OpParser, OpPrinter, Parsed, Syntax};
use crate::verify::Verify;

define_op! {
    /// A [`Call`](super::Call) that ends its block. It goes on at `normal_target` if the callee
    /// returns, and at `unwind_target`, which starts with a [`LandingPad`], if it throws.
    pub struct Invoke = "llvm.invoke" {
        operands: [
            callee_operands: Variadic<Compatible>,
            normal_arguments: Variadic<Compatible>,
            unwind_arguments: Variadic<Compatible>,
            bundle_operands: Variadic<Compatible>,
        ],
        results: [result: Optional<Compatible>],
        properties: [
            bundle_sizes as "op_bundle_sizes": I32Array,
            bundle_tags as "op_bundle_tags" / set_bundle_tags: Optional<Vec<Identifier>>,
            callee / set_callee: Optional<Symbol>,
            variadic_type as "var_callee_type" / set_variadic_type: Optional<FunctionType>,
            calling_convention as "CConv" / set_calling_convention: CConv = CConv::C,
            weights as "branch_weights" / set_weights: Optional<I32Array>,
            arg_attrs / set_arg_attrs: Optional<Dictionaries>,
            res_attrs / set_res_attrs: Optional<Dictionaries>,
        ],
        successors: [normal_target, unwind_target],
        traits: [Terminator],
    }

    /// Receives an exception. A clause that is an array is a filter, and any other names a type to catch.
    pub struct LandingPad = "llvm.landingpad" {
        operands: [clauses: Variadic<Compatible>],
        results: [result: Compatible],
        properties: [is_cleanup as "cleanup" / set_cleanup: Flag],
    }

    /// Goes on unwinding with an exception that a [`LandingPad`] has received.
    pub struct Resume = "llvm.resume" {
        operands: [value: Compatible],
        traits: [Terminator],
        format: "$value attr-dict `:` type($value)",
    }
}

call_site_methods!(Invoke);

impl Invoke {
    /// Checks that its arguments and its result suit a callee of this type. As in MLIR, the verifier
    /// does so for a [`Call`](super::Call) only.
    #[track_caller]
    pub fn check_callee_type(self, ir: &Ir, callee: FunctionType) -> Result<(), Diagnostic> {
        self.site(ir).check_against(ir, callee)
    }
}

impl CallLike for Invoke {
    fn call_target(self, ir: &Ir) -> Callee {
        self.site(ir).target(ir)
    }

    fn call_operands(self, ir: &Ir) -> Range<usize> {
        self.site(ir).argument_numbers()
    }
}

impl Branch for Invoke {
    fn successor_operands(self, ir: &Ir) -> SuccessorOperands {
        let start = self.callee_operands(ir).len();
        let split = start + self.normal_arguments(ir).len();
        [start..split, split..split + self.unwind_arguments(ir).len()].into()
    }

    fn properties_with(self, ir: &Ir, successor: usize, added: usize) -> Option<Attribute> {
        Some(grow_segment(ir, self.properties(ir)?, OPERAND_SEGMENTS, 1 + successor, added))
    }
}

impl Verify for Invoke {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        self.site(ir).verify(ir, self.variadic_type(ir))?;
        check_bundles(*self, ir, self.bundle_operands(ir).len())?;
        check_weights(*self, ir, self.weights(ir))?;
        if !self.unwind_target(ir).first_op(ir).is_some_and(|first| first.is::<LandingPad>(ir)) {
            return Err(
                self.op_error(ir, "must unwind to a block that starts with 'llvm.landingpad'")
            );
        }
        Ok(())
    }
}

impl Verify for LandingPad {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let problem = if parent_function(*self, ir)
            .is_some_and(|function| function.personality(ir).is_none())
        {
            "must be in a function that has a 'personality'"
        } else if self.num_operands(ir) == 0 && !self.is_cleanup(ir) {
            "needs a clause, or 'cleanup'"
        } else if !self.clauses(ir).all(|clause| is_filter(clause, ir) || is_type_info(clause, ir))
        {
            "can catch only null, or the address of a global"
        } else {
            return Ok(());
        };
        Err(self.op_error(ir, problem))
    }
}

impl Syntax for LandingPad {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        parse_flag_keyword(p, "cleanup", "cleanup");
        while p.eat("(") {
            // The type of a clause decides which of the two it is.
            p.one_of(&[("catch", ()), ("filter", ())])?;
            let (clause, ty) = (p.operand()?, colon_type(p)?);
            p.add_operand(clause, ty);
            p.expect(")")?;
        }
        let ty = colon_type(p)?;
        p.add_results(&[ty]);
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        // The syntax has no place for attributes.
        if self.attributes(ir) != Attribute::empty_dictionary(ir) {
            return None;
        }
        if self.is_cleanup(ir) {
            p.text(" cleanup");
        }
        for clause in self.clauses(ir) {
            p.text(if is_filter(clause, ir) { " (filter " } else { " (catch " });
            p.value(clause);
            print_colon_type(p, clause);
            p.text(")");
        }
        print_colon_type(p, self.result(ir));
        Some(())
    }
}

/// Checks that all exceptions which the ops of `body` receive and resume have one type.
pub(super) fn check_exception_types(body: Region, ir: &Ir) -> Result<(), Diagnostic> {
    let mut exceptions = body.ops(ir).filter_map(|op| match op.cast::<LandingPad>(ir) {
        Some(pad) => Some((op, pad.result(ir).ty(ir))),
        None => Some((op, op.cast::<Resume>(ir)?.value(ir).ty(ir))),
    });
    let Some((first, wanted)) = exceptions.next() else { return Ok(()) };
    match exceptions.find(|&(_, ty)| ty != wanted) {
        Some((op, _)) => Err(op
            .op_error(ir, "needs the type that the other exceptions in its function have")
            .note_at(first.loc(ir), format_args!("this one is '{}'", wanted.brief(ir)))),
        None => Ok(()),
    }
}

fn is_filter(clause: Value, ir: &Ir) -> bool {
    ArrayType::accepts(clause.ty(ir), ir)
}

/// The ops that define it may come later in the function, and so be in any state.
fn is_type_info(clause: Value, ir: &Ir) -> bool {
    let is_address = |value: Value| value.defined_by::<AddressOf>(ir).is_some();
    let is_null =
        |value: Value| value.defined_by::<Zero>(ir).is_some() && is_pointer(ir, value.ty(ir));
    match clause.defined_by::<Bitcast>(ir) {
        Some(cast) => cast.operand_uses(ir).all(|input| input.get(ir).is_some_and(is_address)),
        None => is_address(clause) || is_null(clause),
    }
}
