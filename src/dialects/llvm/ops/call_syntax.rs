//! The syntax of the ops that call something.

use std::ops::Range;

use smallvec::SmallVec;

use super::bundles::{BUNDLE_SIZES, BUNDLE_TAGS, parse_bundles, print_bundles};
use super::call_site::CallSite;
use super::syntax::{colon_type, eat_case, print_colon_type, print_keyword, set};
use crate::context::Attribute;
use crate::definition::TypeConstraint;
use crate::diagnostic::Diagnostic;
use crate::dialects::cf::segments::{ParsedSegments, print_edge};
use crate::dialects::func::signature::{
    ARGUMENT_ATTRIBUTES, AttributedTypes, Form, Lists, RESULT_ATTRIBUTES,
};
use crate::dialects::llvm::{
    Assume, CConv, Call, CallIntrinsic, FunctionType, Invoke, TailCallKind, VoidType,
};
use crate::ir::Op;
use crate::text::{OpParser, OpPrinter, OperandName, Parsed, Syntax};

impl Syntax for Call {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        parse_calling_convention(p)?;
        if let Some(kind) = eat_case(p, TailCallKind::CASES) {
            set(p, TAIL_CALL_KIND, kind)?;
        }
        let operands = CalleeOperands::parse(p)?;
        parse_variadic_type(p)?;
        let bundles = parse_bundles(p)?;
        p.attr_dict()?;
        operands.parse_types(p)?;
        bundles.finish(p, BUNDLE_SIZES)?;
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        let (site, tail_call_kind) = (self.site(ir), self.tail_call_kind(ir));
        print_calling_convention(p, self.calling_convention(ir));
        if tail_call_kind != TailCallKind::None {
            print_keyword(p, tail_call_kind.keyword());
        }
        print_callee(site, p)?;
        print_variadic_type(self.variadic_type(ir), p);
        print_bundles(*self, self.num_operands(ir) - site.callee_operands, p)?;
        p.attr_dict(SHOWN);
        print_types(*self, site.argument_numbers(), p)
    }
}

impl Syntax for Invoke {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        parse_calling_convention(p)?;
        let operands = CalleeOperands::parse(p)?;
        let mut edges = [ParsedSegments::default(), ParsedSegments::default()];
        for (keyword, edge) in ["to", "unwind"].into_iter().zip(&mut edges) {
            p.expect_keyword(keyword)?;
            edge.parse_edge(p)?;
        }
        parse_variadic_type(p)?;
        let bundles = parse_bundles(p)?;
        p.attr_dict()?;
        operands.parse_types(p)?;
        edges.iter().try_for_each(|edge| edge.add_operands(p))?;
        bundles.finish(p, BUNDLE_SIZES)?;
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let (ir, site) = (p.ir(), self.site(p.ir()));
        print_calling_convention(p, self.calling_convention(ir));
        print_callee(site, p)?;
        p.text(" to ");
        print_edge(self.normal_target(ir), self.normal_arguments(ir), p);
        p.text(" unwind ");
        print_edge(self.unwind_target(ir), self.unwind_arguments(ir), p);
        print_variadic_type(self.variadic_type(ir), p);
        print_bundles(*self, self.bundle_operands(ir).len(), p)?;
        p.attr_dict(SHOWN);
        print_types(*self, site.argument_numbers(), p)
    }
}

impl Syntax for CallIntrinsic {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        let name = Attribute::string(p.context(), p.string()?);
        p.add_property("intrin", name);
        let mut operands = CalleeOperands::default();
        operands.parse_arguments(p)?;
        let bundles = parse_bundles(p)?;
        p.attr_dict()?;
        operands.parse_types(p)?;
        bundles.finish(p, BUNDLE_SIZES)?;
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        p.text(" ");
        p.string(self.intrinsic(ir).as_bytes(ir));
        p.text("(");
        p.values(self.arguments(ir));
        p.text(")");
        print_bundles(*self, self.bundle_operands(ir).len(), p)?;
        p.attr_dict(&["intrin", BUNDLE_SIZES, BUNDLE_TAGS, ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES]);
        print_types(*self, 0..self.arguments(ir).len(), p)
    }
}

impl Syntax for Assume {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        let (condition, bundles, ty) = (p.operand()?, parse_bundles(p)?, colon_type(p)?);
        p.add_operand(condition, ty);
        bundles.finish(p, BUNDLE_SIZES)?;
        p.attr_dict()?;
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        p.text(" ");
        p.value(self.condition(ir));
        print_bundles(*self, self.bundle_operands(ir).len(), p)?;
        print_colon_type(p, self.condition(ir));
        p.attr_dict(&[BUNDLE_SIZES, BUNDLE_TAGS]);
        Some(())
    }
}

pub(super) const CALLING_CONVENTION: &str = "CConv";
const TAIL_CALL_KIND: &str = "TailCallKind";
const VARIADIC_TYPE: &str = "var_callee_type";

/// The properties of a call or an invoke that have a place in its syntax.
const SHOWN: &[&str] = &[
    "callee",
    BUNDLE_SIZES,
    ARGUMENT_ATTRIBUTES,
    RESULT_ATTRIBUTES,
    CALLING_CONVENTION,
    TAIL_CALL_KIND,
    VARIADIC_TYPE,
    BUNDLE_TAGS,
];

/// The arguments of a call that is being read, after the pointer if it is indirect.
#[derive(Default)]
struct CalleeOperands {
    names: SmallVec<[OperandName; 8]>,
    is_indirect: bool,
}

impl CalleeOperands {
    /// Reads `@f(%a, %b)` or `%pointer(%a, %b)`.
    fn parse(p: &mut OpParser<'_>) -> Result<Self, Diagnostic> {
        let mut operands = Self { is_indirect: p.at("%"), ..Self::default() };
        if operands.is_indirect {
            operands.names.push(p.operand()?);
        } else {
            let callee = Attribute::symbol_ref(p.context(), p.symbol_name()?);
            p.add_property("callee", callee);
        }
        operands.parse_arguments(p)?;
        Ok(operands)
    }

    fn parse_arguments(&mut self, p: &mut OpParser<'_>) -> Result<(), Diagnostic> {
        p.delimited_list("(", ")", |p| p.operand().map(|name| self.names.push(name)))
    }

    /// Reads `: !llvm.ptr, (i32) -> i32`, where only an indirect call has the first type. It adds
    /// these operands and the result to the op.
    fn parse_types(self, p: &mut OpParser<'_>) -> Result<(), Diagnostic> {
        p.expect(":")?;
        let mut pointer = None;
        if self.is_indirect {
            pointer = Some(p.ty()?);
            p.expect(",")?;
        }
        let (at, Lists { mut inputs, results, .. }) = (p.position(), Lists::parse(p, Form::Call)?);
        if results.len() > 1 || results.iter().any(|&ty| VoidType::accepts(ty, p.context())) {
            return Err(p.error_at(at, "expected at most one result, which cannot be 'void'"));
        }
        if let Some(pointer) = pointer {
            inputs.insert(0, pointer);
        }
        p.add_results(&results);
        p.add_operands(&self.names, &inputs)
    }
}

fn print_callee(site: CallSite, p: &mut OpPrinter<'_>) -> Option<()> {
    let ir = p.ir();
    p.text(" ");
    match site.callee {
        Some(callee) => p.symbol_name(callee.name(ir).as_bytes(ir)),
        None if site.callee_operands == 0 => return None,
        None => p.value(site.op.operand(ir, 0)),
    }
    p.text("(");
    p.values(site.arguments(ir));
    p.text(")");
    Some(())
}

/// Writes what [`CalleeOperands::parse_types`] reads. An operand before the `arguments` is the callee.
fn print_types(op: Op, arguments: Range<usize>, p: &mut OpPrinter<'_>) -> Option<()> {
    let ir = p.ir();
    let results: SmallVec<[_; 1]> = op.result_types(ir).collect();
    if results.iter().any(|&ty| VoidType::accepts(ty, ir)) {
        return None;
    }
    p.text(" : ");
    if arguments.start != 0 {
        p.ty(op.operand(ir, 0).ty(ir));
        p.text(", ");
    }
    let inputs: SmallVec<[_; 8]> = arguments.map(|number| op.operand(ir, number).ty(ir)).collect();
    let signature = AttributedTypes {
        inputs: &inputs,
        results: &results,
        input_attributes: op.property(ir, ARGUMENT_ATTRIBUTES),
        result_attributes: op.property(ir, RESULT_ATTRIBUTES),
    };
    signature.print_for_call(p)
}

pub(super) fn parse_calling_convention(p: &mut OpParser<'_>) -> Result<(), Diagnostic> {
    eat_case(p, CConv::CASES).map_or(Ok(()), |convention| set(p, CALLING_CONVENTION, convention))
}

pub(super) fn print_calling_convention(p: &mut OpPrinter<'_>, convention: CConv) {
    if convention != CConv::C {
        print_keyword(p, convention.keyword());
    }
}

/// Reads `vararg(!llvm.func<...>)`, if it is next.
fn parse_variadic_type(p: &mut OpParser<'_>) -> Result<(), Diagnostic> {
    if !p.eat_keyword("vararg") {
        return Ok(());
    }
    p.expect("(")?;
    let ty = p.ty()?;
    set(p, VARIADIC_TYPE, ty)?;
    p.expect(")")
}

fn print_variadic_type(ty: Option<FunctionType>, p: &mut OpPrinter<'_>) {
    if let Some(ty) = ty {
        p.text(" vararg(");
        p.ty(*ty);
        p.text(")");
    }
}
