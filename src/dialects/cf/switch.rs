//! `cf.switch`: the multi-way branch on an integer.

use super::segments::{parse_edge, print_edge};
use super::switch_like::{ParsedCases, SEGMENTS, SwitchLike, VALUES, parse_flag, switch_methods};
use crate::context::{
    Attribute, AttributeKind, Context, DenseElements, Dim, Int, InvalidValue, Type, TypeKind,
};
use crate::definition::{AsAttribute, Branch, I32Array};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Ir, Value};
use crate::rewrite::Canonicalize;
use crate::text::{OpParser, OpPrinter, Parsed, Syntax};
use crate::verify::Verify;
use crate::{define_constraint, define_op};

define_op! {
    /// Branches to the first case whose value equals the flag, or else to the default.
    pub struct Switch = "cf.switch" {
        operands: [flag: Integer, default_arguments: Variadic, case_arguments: Variadic],
        properties: [case_values / set_case_values: Optional<CaseValues>, case_operand_segments: I32Array],
        successors: [default_target, case_targets: Variadic],
        traits: [Pure, Terminator],
        hooks: [Branch, Verify, Syntax, Canonicalize],
    }
}

/// One case of a [`Switch`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// The value that selects it, of the flag's width.
    pub value: Int,
    /// The block that it branches to.
    pub target: Block,
    /// The arguments for that block.
    pub arguments: Vec<Value>,
}

/// The values of a [`Switch`]'s cases: dense elements of an integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CaseValues(Attribute);

impl CaseValues {
    /// The values.
    #[track_caller]
    pub fn values(self, ctx: &Context) -> impl Iterator<Item = Int> {
        let elements = self.elements(ctx);
        (0..elements.len()).filter_map(|index| elements.int(index))
    }

    /// The value of the case at `index`, if there is one.
    #[track_caller]
    pub fn get(self, ctx: &Context, index: usize) -> Option<Int> {
        let elements = self.elements(ctx);
        ((index as u64) < elements.len()).then(|| elements.int(index as u64))?
    }

    pub(super) fn new(
        ctx: &Context,
        element: Type,
        values: impl ExactSizeIterator<Item = Attribute>,
    ) -> Result<Self, InvalidValue> {
        let shape = [Dim::Fixed(values.len() as u64)].into();
        let ty = Type::new(ctx, TypeKind::Vector { shape, element })?;
        let elements = DenseElements::from_attributes(ctx, ty, values)?;
        Attribute::new(ctx, AttributeKind::DenseElements(elements)).map(Self)
    }

    #[track_caller]
    pub(super) fn elements(self, ctx: &Context) -> &DenseElements {
        self.0.as_dense_elements(ctx).expect("it was checked on creation")
    }
}

impl AsAttribute for CaseValues {
    const SUMMARY: &'static str = "dense integers";

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        let element = attribute.as_dense_elements(ctx)?.ty().element_type(ctx)?;
        element.int_width(ctx).map(|_| Self(attribute))
    }

    fn try_into_attribute(self, _: &Context) -> Result<Attribute, InvalidValue> {
        Ok(self.0)
    }
}

switch_methods!(Switch);

impl Verify for Switch {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        SwitchLike(*self).verify(ir)
    }
}

impl Syntax for Switch {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        let ty = parse_flag(p)?;
        p.expect("[")?;
        p.expect_keyword("default")?;
        p.expect(":")?;
        parse_edge(p)?;
        let mut cases = ParsedCases::default();
        while p.eat(",") {
            cases.parse_case(p, ty)?;
        }
        p.expect("]")?;
        cases.finish(p, ty)?;
        p.attr_dict()?;
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        // MLIR's parser refuses a name such as `%0#1` among the default's arguments.
        let has_numbered_default =
            self.default_arguments(ir).any(|argument| p.has_result_number(argument));
        if has_numbered_default || SwitchLike(*self).problem(ir).is_some() {
            return None;
        }
        p.text(" ");
        p.value(self.flag(ir));
        p.text(" : ");
        p.ty(self.flag(ir).ty(ir));
        p.text(", [");
        p.newline(1);
        p.text("default: ");
        print_edge(self.default_target(ir), self.default_arguments(ir), p);
        for Case { value, target, arguments } in self.cases(ir) {
            p.text(",");
            p.newline(1);
            p.integer(case_literal(&value)?);
            p.text(": ");
            print_edge(target, arguments.into_iter(), p);
        }
        if self.case_values(ir).is_some() {
            p.newline(0);
        }
        p.text("]");
        p.attr_dict(&[VALUES, SEGMENTS]);
        Some(())
    }
}

define_constraint! {
    struct Integer = "an integer", |ty, ctx| ty.int_width(ctx).is_some();
}

/// The literal for a case, if there is one that MLIR's parser reads: it takes only an `i64`, and
/// sign-extends or truncates it. The unsigned spelling is preferred, since MLIR prints that.
fn case_literal(value: &Int) -> Option<i64> {
    let unsigned = value.to_u64().and_then(|unsigned| i64::try_from(unsigned).ok());
    unsigned.or_else(|| value.to_i64())
}
