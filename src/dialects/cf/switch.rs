//! `cf.switch`: the multi-way branch on an integer.
//!
//! The arguments of all cases are one group of operands, which `case_operand_segments` divides.

use std::ops::Range;

use crate::context::{
    Attribute, AttributeKind, Context, DenseElements, Dim, Int, InvalidValue, Type, TypeKind,
};
use crate::definition::{
    AsAttribute, Branch, I32Array, KnownConstants, OPERAND_SEGMENTS, SuccessorOperands,
    grow_segment, shrink_segments,
};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Build, Edit, Ir, Value};
use crate::rewrite::Canonicalize;
use crate::text::{OpParser, OpPrinter, OperandName, Parsed, Syntax};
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

impl Switch {
    /// Builds a switch from its cases. Linear.
    ///
    /// # Panics
    /// If a case's value does not have the width of `flag`, or there is a case and `flag` is not an
    /// integer.
    #[track_caller]
    pub fn create(
        builder: &mut impl Build,
        flag: Value,
        default_target: Block,
        default_arguments: &[Value],
        cases: &[Case],
    ) -> Self {
        let ty = flag.ty(builder);
        let values = (!cases.is_empty()).then(|| {
            let values = cases.iter().map(|case| Attribute::int(builder, ty, case.value.clone()));
            CaseValues::new(builder, ty, values).unwrap_or_else(|error| panic!("{error}"))
        });
        let sizes: Vec<_> = cases.iter().map(|case| case.arguments.len() as i32).collect();
        let sizes = I32Array::new(builder, &sizes);
        let arguments: Vec<_> = cases.iter().flat_map(|case| &case.arguments).copied().collect();
        let targets: Vec<_> = cases.iter().map(|case| case.target).collect();
        let switch = Self::build(
            builder,
            flag,
            default_arguments,
            &arguments,
            sizes,
            default_target,
            &targets,
        );
        switch.set_case_values(builder, values);
        switch
    }

    /// The cases of a valid switch, without the default.
    #[track_caller]
    pub fn cases(self, ir: &Ir) -> impl Iterator<Item = Case> {
        let values = self.case_values(ir).into_iter().flat_map(|values| values.values(ir));
        let edges = self.case_targets(ir).zip(self.case_ranges(ir));
        values.zip(edges).map(move |(value, (target, numbers))| Case {
            value,
            target,
            arguments: numbers.map(|number| self.operand(ir, number)).collect(),
        })
    }

    /// The numbers of each case's operands.
    fn case_ranges(self, ir: &Ir) -> impl Iterator<Item = Range<usize>> {
        let mut next = 1 + self.default_arguments(ir).len();
        self.segment_sizes(ir, SEGMENTS).into_iter().flatten().map(move |size| {
            let start = next;
            next += usize::try_from(size).unwrap_or(0);
            start..next
        })
    }

    /// What is wrong with the cases, if anything.
    fn problem(self, ir: &Ir) -> Option<&'static str> {
        let (cases, sizes) =
            (self.case_targets(ir).len(), self.case_operand_segments(ir).values(ir));
        let values = self.case_values(ir).map(|values| values.elements(ir));
        let total: Option<u64> = sizes.clone().map(|size| u64::try_from(size).ok()).sum();
        if values.map_or(0, DenseElements::len) != cases as u64 {
            Some("needs one value for each case")
        } else if values.is_some_and(|all| all.ty().element_type(ir) != Some(self.flag(ir).ty(ir)))
        {
            Some("needs the values of its cases to have the type of its flag")
        } else if sizes.len() != cases || total != Some(self.case_arguments(ir).len() as u64) {
            Some("needs 'case_operand_segments' to divide its case operands among its cases")
        } else {
            None
        }
    }
}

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

    fn new(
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
    fn elements(self, ctx: &Context) -> &DenseElements {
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

impl Branch for Switch {
    fn successor_operands(self, ir: &Ir) -> SuccessorOperands {
        let default = 1..1 + self.default_arguments(ir).len();
        std::iter::once(default).chain(self.case_ranges(ir)).collect()
    }

    fn operands_of_successor(self, ir: &Ir, successor: usize) -> Option<Range<usize>> {
        let first_case = 1 + self.default_arguments(ir).len();
        let Some(case) = successor.checked_sub(1) else { return Some(1..first_case) };
        let numbers = self.segment(ir, SEGMENTS, case)?;
        Some(first_case + numbers.start..first_case + numbers.end)
    }

    fn taken_successor(self, ir: &Ir, known: KnownConstants<'_>) -> Option<usize> {
        let flag = known(self.flag(ir))?.as_int(ir)?;
        let mut values = self.case_values(ir).into_iter().flat_map(|values| values.values(ir));
        Some(values.position(|value| value == *flag).map_or(0, |case| case + 1))
    }

    fn properties_without(self, ir: &Ir, removed: &[usize]) -> Option<Attribute> {
        let properties = shrink_segments(ir, self.properties(ir)?, OPERAND_SEGMENTS, 0, removed);
        let first_case = 1 + self.default_arguments(ir).len();
        Some(shrink_segments(ir, properties, SEGMENTS, first_case, removed))
    }

    fn properties_with(self, ir: &Ir, successor: usize, added: usize) -> Option<Attribute> {
        segments_of(successor).try_fold(self.properties(ir)?, |properties, (key, segment)| {
            Some(grow_segment(ir, properties, key, segment, added))
        })
    }

    fn grow_successor(self, editor: &mut dyn Edit, successor: usize, added: usize) {
        for (key, segment) in segments_of(successor) {
            editor.grow_segment(*self, key, segment, added);
        }
    }
}

/// The segment sizes that count a successor's operands, each as a property and an index.
fn segments_of(successor: usize) -> impl Iterator<Item = (&'static str, usize)> {
    let group = if successor == 0 { 1 } else { 2 };
    let case = successor.checked_sub(1).map(|case| (SEGMENTS, case));
    std::iter::once((OPERAND_SEGMENTS, group)).chain(case)
}

impl Verify for Switch {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        self.problem(ir).map_or(Ok(()), |problem| Err(self.op_error(ir, problem)))
    }
}

impl Syntax for Switch {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        let (ctx, flag) = (p.context(), p.operand()?);
        p.expect(":")?;
        let (at, ty) = (p.position(), p.ty()?);
        let width = ty.int_width(ctx).ok_or_else(|| p.error_at(at, "expected an integer type"))?;
        p.add_operand(flag, ty);
        p.expect(",")?;
        p.expect("[")?;
        p.expect_keyword("default")?;
        let (names, types) = parse_edge(p)?;
        p.add_operands(&names, &types)?;

        let (mut values, mut sizes, mut names, mut types) = (vec![], vec![], vec![], vec![]);
        while p.eat(",") {
            // As in MLIR, any 64-bit literal is accepted, and is truncated to the flag's width.
            let (at, literal) = (p.position(), Type::integer(ctx, width.max(64)));
            let value = p.attribute_of_type(literal)?.as_int(ctx);
            let value = value.filter(|value| value.width() >= width.max(64));
            let value = value.ok_or_else(|| p.error_at(at, "expected an integer"))?;
            values.push(Attribute::int(ctx, ty, value.trunc(width)));
            let edge = parse_edge(p)?;
            sizes.push(edge.0.len() as i32);
            names.extend(edge.0);
            types.extend(edge.1);
        }
        p.expect("]")?;
        p.add_operands(&names, &types)?;
        p.add_property(SEGMENTS, Attribute::i32_array(ctx, &sizes));
        if !values.is_empty() {
            let values = CaseValues::new(ctx, ty, values.into_iter());
            p.add_property(VALUES, values.map_err(|error| p.error_at(at, error))?.0);
        }
        p.attr_dict()?;
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        // MLIR's parser refuses a name such as `%0#1` among the default's arguments.
        let has_numbered_default =
            self.default_arguments(ir).any(|argument| p.has_result_number(argument));
        if has_numbered_default || self.problem(ir).is_some() {
            return None;
        }
        p.text(" ");
        p.value(self.flag(ir));
        p.text(" : ");
        p.ty(self.flag(ir).ty(ir));
        p.text(", [");
        p.newline(1);
        p.text("default");
        print_edge(self.default_target(ir), self.default_arguments(ir), p);
        for Case { value, target, arguments } in self.cases(ir) {
            p.text(",");
            p.newline(1);
            p.integer(case_literal(&value)?);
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

const VALUES: &str = "case_values";
const SEGMENTS: &str = "case_operand_segments";

define_constraint! {
    struct Integer = "an integer", |ty, ctx| ty.int_width(ctx).is_some();
}

/// Reads `: ^block(%a, %b : i32, f32)`, where the arguments are optional.
fn parse_edge(p: &mut OpParser<'_>) -> Result<(Vec<OperandName>, Vec<Type>), Diagnostic> {
    p.expect(":")?;
    p.successor()?;
    if !p.eat("(") {
        return Ok((Vec::new(), Vec::new()));
    }
    let (at, names) = (p.position(), p.operands()?);
    p.expect(":")?;
    let types = p.types()?;
    if names.len() != types.len() {
        return Err(p.error_at(at, "expected one type for each operand"));
    }
    p.expect(")").map(|()| (names, types))
}

/// The literal for a case, if there is one that MLIR's parser reads: it takes only an `i64`, and
/// sign-extends or truncates it. The unsigned spelling is preferred, since MLIR prints that.
fn case_literal(value: &Int) -> Option<i64> {
    let unsigned = value.to_u64().and_then(|unsigned| i64::try_from(unsigned).ok());
    unsigned.or_else(|| value.to_i64())
}

fn print_edge(
    target: Block,
    arguments: impl ExactSizeIterator<Item = Value> + Clone,
    p: &mut OpPrinter<'_>,
) {
    let ir = p.ir();
    p.text(": ");
    p.successor(target);
    if arguments.len() != 0 {
        p.text("(");
        p.values(arguments.clone());
        p.text(" : ");
        p.types(arguments.map(|argument| argument.ty(ir)));
        p.text(")");
    }
}
