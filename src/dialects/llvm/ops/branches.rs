//! The terminators that branch, return or must not be reached.

use std::ops::Range;

use super::constraints::{Compatible, Integer};
use super::function::parent_function;
use super::syntax::colon_type;
use crate::context::Attribute;
use crate::define_op;
use crate::definition::{Branch, I1, I32Array, SuccessorOperands, grow_segment, shrink_segments};
use crate::diagnostic::Diagnostic;
use crate::dialects::cf::segments::{
    ParsedSegments, add_up_to, consecutive_ranges, parse_edge, print_edge, print_operands,
};
use crate::dialects::cf::switch_like::{
    ParsedCases, SEGMENTS, SwitchLike, VALUES, parse_flag, switch_methods,
};
use crate::dialects::cf::{Case, CaseValues, check_weights};
use crate::dialects::llvm::{LoopAnnotation, PointerType};
use crate::ir::{Edit, Ir, Op};
use crate::text::{OpParser, OpPrinter, Parsed, Syntax};
use crate::verify::Verify;

define_op! {
    /// An unconditional branch.
    pub struct Br = "llvm.br" {
        operands: [arguments: Variadic<Compatible>],
        properties: [loop_annotation / set_loop_annotation: Optional<LoopAnnotation>],
        successors: [target],
        traits: [Pure, Terminator],
        format: "$target (`(` $arguments^ `:` type($arguments) `)`)? attr-dict",
    }

    /// A conditional branch. The optional weights say how likely each target is.
    pub struct CondBr = "llvm.cond_br" {
        operands: [condition: I1, true_arguments: Variadic<Compatible>, false_arguments: Variadic<Compatible>],
        properties: [
            weights as "branch_weights" / set_weights: Optional<I32Array>,
            loop_annotation / set_loop_annotation: Optional<LoopAnnotation>,
        ],
        successors: [true_target, false_target],
        traits: [Pure, Terminator, LocalVerify],
        format: "$condition (`weights` `(` $weights^ `)`)? \
                 `,` $true_target (`(` $true_arguments^ `:` type($true_arguments) `)`)? \
                 `,` $false_target (`(` $false_arguments^ `:` type($false_arguments) `)`)? attr-dict",
    }

    /// Branches to the first case whose value equals the flag, or else to the default.
    pub struct Switch = "llvm.switch" {
        operands: [flag: Integer, default_arguments: Variadic, case_arguments: Variadic],
        properties: [
            case_values / set_case_values: Optional<CaseValues>,
            case_operand_segments: I32Array,
            weights as "branch_weights" / set_weights: Optional<I32Array>,
        ],
        successors: [default_target, case_targets: Variadic],
        traits: [Pure, Terminator],
    }

    /// Branches to the one of its targets whose [address](super::BlockAddress) it is given.
    pub struct IndirectBr = "llvm.indirectbr" {
        operands: [address: PointerType, arguments: Variadic],
        properties: [argument_counts as "indbr_operand_segments": I32Array],
        successors: [targets: Variadic],
        traits: [Pure, Terminator],
    }

    /// Returns from a function, or gives the value of a global or an alias.
    pub struct Return = "llvm.return" {
        operands: [value: Optional<Compatible>],
        traits: [Pure, Terminator, ReturnLike],
        format: "attr-dict ($value^ `:` type($value))?",
    }

    /// Reaching it is undefined behaviour.
    pub struct Unreachable = "llvm.unreachable" {
        traits: [Terminator],
        format: "attr-dict",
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
}

switch_methods!(Switch);

const ARGUMENT_COUNTS: &str = "indbr_operand_segments";

impl Branch for IndirectBr {
    fn successor_operands(self, ir: &Ir) -> SuccessorOperands {
        consecutive_ranges(1, self.segment_sizes(ir, ARGUMENT_COUNTS).into_iter().flatten())
            .collect()
    }

    fn operands_of_successor(self, ir: &Ir, successor: usize) -> Option<Range<usize>> {
        self.segment(ir, ARGUMENT_COUNTS, successor)
            .map(|numbers| 1 + numbers.start..1 + numbers.end)
    }

    fn properties_without(self, ir: &Ir, removed: &[usize]) -> Option<Attribute> {
        Some(shrink_segments(ir, self.properties(ir)?, ARGUMENT_COUNTS, 1, removed))
    }

    fn properties_with(self, ir: &Ir, successor: usize, added: usize) -> Option<Attribute> {
        Some(grow_segment(ir, self.properties(ir)?, ARGUMENT_COUNTS, successor, added))
    }

    fn grow_successor(self, editor: &mut dyn Edit, successor: usize, added: usize) {
        editor.grow_segment(*self, ARGUMENT_COUNTS, successor, added);
    }
}

impl Verify for CondBr {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        check_weights(*self, ir, self.weights(ir))
    }
}

impl Verify for Switch {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        SwitchLike(*self).verify(ir)?;
        check_weights(*self, ir, self.weights(ir))
    }
}

impl Verify for IndirectBr {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let counts = self.argument_counts(ir).values(ir);
        if counts.len() != self.num_successors(ir) || !add_up_to(counts, self.arguments(ir).len()) {
            return Err(self.op_error(
                ir,
                format_args!("needs '{ARGUMENT_COUNTS}' to divide its arguments among its targets"),
            ));
        }
        Ok(())
    }
}

impl Verify for Return {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let Some(function) = parent_function(*self, ir) else { return Ok(()) };
        let result = function.function_type(ir).non_void_result(ir);
        self.check_types(ir, ("operands", self.operand_types(ir)), ("function's results", result))
            .map_err(|error| error.note_at(function.loc(ir), "the function is here"))
    }
}

impl Syntax for Switch {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        let (ty, mut cases) = (parse_flag(p)?, ParsedCases::default());
        parse_edge(p)?;
        p.delimited_list("[", "]", |p| cases.parse_case(p, ty))?;
        cases.finish(p, ty)?;
        p.attr_dict()?;
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        if SwitchLike(*self).problem(ir).is_some() {
            return None;
        }
        print_first_operand(*self, p);
        print_edge(self.default_target(ir), self.default_arguments(ir), p);
        p.text(" [");
        for (number, Case { value, target, arguments }) in self.cases(ir).enumerate() {
            p.text(if number == 0 { "" } else { "," });
            p.newline(1);
            p.integer(value.to_i64()?);
            p.text(": ");
            print_edge(target, arguments.into_iter(), p);
        }
        p.newline(0);
        p.text("]");
        p.attr_dict(&[VALUES, SEGMENTS]);
        Some(())
    }
}

impl Syntax for IndirectBr {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        let (address, ty, mut edges) = (p.operand()?, colon_type(p)?, ParsedSegments::default());
        p.add_operand(address, ty);
        p.expect(",")?;
        p.delimited_list("[", "]", |p| edges.parse_edge(p))?;
        edges.finish(p, ARGUMENT_COUNTS)?;
        p.attr_dict()?;
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        Verify::verify(self, ir).ok()?;
        print_first_operand(*self, p);
        p.text("[");
        let edges =
            self.targets(ir).zip(consecutive_ranges(1, self.argument_counts(ir).values(ir)));
        for (number, (target, arguments)) in edges.enumerate() {
            p.text(if number == 0 { "" } else { "," });
            p.newline(0);
            print_edge(target, arguments.map(|number| self.operand(ir, number)), p);
        }
        if self.num_successors(ir) != 0 {
            p.newline(0);
        }
        p.text("]");
        p.attr_dict(&[ARGUMENT_COUNTS]);
        Some(())
    }
}

/// Writes ` %x : type, `.
fn print_first_operand(op: Op, p: &mut OpPrinter<'_>) {
    p.text(" ");
    print_operands(op.operands(p.ir()).take(1), p);
    p.text(", ");
}
