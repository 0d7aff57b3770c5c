//! Reading and replacing the parts of structs, arrays and vectors that are values.

use super::constraints::{Aggregate, Compatible, FirstClass, Integer, Vector, is_scalable_vector};
use super::syntax::{colon_type, integer_list, operand_pair, print_colon_type, print_integer_list};
use crate::context::{Attribute, Context, Dim, Type, TypeKind};
use crate::define_op;
use crate::definition::{I32Array, I64Array};
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::types::part_type;
use crate::ir::{Build, Ir, Op, Value};
use crate::text::{OpParser, OpPrinter, Parsed, Syntax};
use crate::verify::Verify;

define_op! {
    /// A part of a struct or an array. Each index of `position` leads one level deeper.
    pub struct ExtractValue = "llvm.extractvalue" {
        operands: [container: Aggregate],
        results: [result: Compatible],
        properties: [position / set_position: I64Array],
        traits: [Pure, LocalVerify, LocalSyntax],
    }

    /// A struct or an array with `value` in place of the part at `position`.
    pub struct InsertValue = "llvm.insertvalue" {
        operands: [container: Aggregate, value: FirstClass],
        results: [result = container],
        properties: [position / set_position: I64Array],
        traits: [Pure, LocalVerify, LocalSyntax],
    }

    /// An element of a vector. It is poison if `position` is out of range.
    pub struct ExtractElement = "llvm.extractelement" {
        operands: [vector: Vector, position: Integer],
        results: [result = element_of(vector)],
        traits: [Pure],
        format: "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
    }

    /// A vector with `value` in place of the element at `position`.
    pub struct InsertElement = "llvm.insertelement" {
        operands: [vector: Vector, value = element_of(vector), position: Integer],
        results: [result = vector],
        traits: [Pure],
        format: "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
    }

    /// A vector of the elements that `mask` chooses from `first` followed by `second`. An index of
    /// -1 gives poison.
    pub struct ShuffleVector = "llvm.shufflevector" {
        operands: [first: Vector, second = first],
        results: [result: Vector],
        properties: [mask / set_mask: I32Array],
        traits: [Pure, LocalVerify, LocalFold, LocalSyntax],
    }
}

impl ExtractValue {
    /// Builds the op, with the type of the part.
    ///
    /// # Panics
    /// If `container` has no part at `position`.
    #[track_caller]
    pub fn create(builder: &mut impl Build, container: Value, position: &[i64]) -> Self {
        let ty = type_at(builder, container.ty(builder), position.iter().copied());
        let ty = ty.expect("the container has no part at the position");
        Self::build(builder, container, I64Array::new(builder, position), ty)
    }
}

impl InsertValue {
    /// Builds the op.
    #[track_caller]
    pub fn create(
        builder: &mut impl Build,
        container: Value,
        value: Value,
        position: &[i64],
    ) -> Self {
        Self::build(builder, container, value, I64Array::new(builder, position))
    }
}

impl ShuffleVector {
    /// Builds the op, whose result has as many elements as `mask`.
    ///
    /// # Panics
    /// If `first` is not a vector, or `mask` is empty.
    #[track_caller]
    pub fn create(builder: &mut impl Build, first: Value, second: Value, mask: &[i32]) -> Self {
        let ty = shuffled_type(builder, first.ty(builder), mask.len());
        let ty = ty.expect("a shuffle needs vectors, and a mask that is not empty");
        Self::build(builder, first, second, I32Array::new(builder, mask), ty)
    }
}

impl Verify for ExtractValue {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        check_part(*self, ir, self.position(ir), self.result(ir))
    }
}

impl Verify for InsertValue {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        check_part(*self, ir, self.position(ir), self.value(ir))
    }
}

impl Verify for ShuffleVector {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        if is_scalable_vector(ir, self.first(ir).ty(ir))
            && self.mask(ir).values(ir).any(|index| index != 0)
        {
            return Err(self.op_error(ir, "can take only the first element of a scalable vector"));
        }
        Ok(())
    }
}

impl Syntax for ExtractValue {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        let container = p.operand()?;
        let (container_type, part_type) = parse_position(p)?;
        p.add_operand(container, container_type);
        p.add_results(&[part_type]);
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        p.text(" ");
        print_position(*self, self.position(p.ir()), self.result(p.ir()), p)
    }
}

impl Syntax for InsertValue {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        let [value, container] = operand_pair(p)?;
        let (container_type, part_type) = parse_position(p)?;
        p.add_operands(&[container, value], &[container_type, part_type])?;
        p.add_results(&[container_type]);
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        p.text(" ");
        p.value(self.value(ir));
        p.text(", ");
        print_position(*self, self.position(ir), self.value(ir), p)
    }
}

impl Syntax for ShuffleVector {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        let (operands, mask) = (operand_pair(p)?, integer_list(p)?);
        p.add_property("mask", Attribute::i32_array(p.context(), &mask));
        p.attr_dict()?;
        let ty = colon_type(p)?;
        let result = shuffled_type(p.context(), ty, mask.len());
        let result =
            result.ok_or_else(|| p.op_error("needs vectors, and a mask that is not empty"))?;
        p.add_operands_of_type(&operands, ty);
        p.add_results(&[result]);
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        let mask = self.mask(ir).values(ir);
        if shuffled_type(ir, self.first(ir).ty(ir), mask.len())? != self.result(ir).ty(ir) {
            return None;
        }
        p.text(" ");
        p.values(self.operands(ir));
        p.text(" ");
        print_integer_list(p, mask.map(i64::from));
        p.attr_dict(&["mask"]);
        print_colon_type(p, self.first(ir));
        // MLIR ends the op with a space.
        p.text(" ");
        Some(())
    }
}

pub(super) const POSITION: &str = "position";

/// Reads `[1, 2] {...} : container`, and returns the types of the container and of that part.
fn parse_position(p: &mut OpParser<'_>) -> Result<(Type, Type), Diagnostic> {
    let (ctx, at, position) = (p.context(), p.position(), integer_list(p)?);
    p.add_property(POSITION, Attribute::i64_array(ctx, &position));
    p.attr_dict()?;
    let container = colon_type(p)?;
    match type_at(ctx, container, position) {
        Some(part) => Ok((container, part)),
        None => Err(
            p.error_at(at, format_args!("'{}' has no part at this position", container.brief(ctx)))
        ),
    }
}

/// Writes the container, which is the op's first operand, and what [`parse_position`] reads.
fn print_position(op: Op, position: I64Array, part: Value, p: &mut OpPrinter<'_>) -> Option<()> {
    let (ir, container) = (p.ir(), op.operand(p.ir(), 0));
    check_part(op, ir, position, part).ok()?;
    p.value(container);
    print_integer_list(p, position.values(ir));
    p.attr_dict(&[POSITION]);
    print_colon_type(p, container);
    // MLIR ends the op with a space.
    p.text(" ");
    Some(())
}

fn check_part(op: Op, ir: &Ir, position: I64Array, part: Value) -> Result<(), Diagnostic> {
    match type_at(ir, op.operand(ir, 0).ty(ir), position.values(ir)) {
        Some(ty) if ty == part.ty(ir) => Ok(()),
        Some(ty) => {
            let (wanted, given) = (ty.brief(ir), part.ty(ir).brief(ir));
            Err(op.op_error(ir, format_args!("has '{given}' for a part that is '{wanted}'")))
        }
        None => Err(op.op_error(ir, "has a position at which its container has no part")),
    }
}

fn type_at(
    ctx: &Context,
    container: Type,
    position: impl IntoIterator<Item = i64>,
) -> Option<Type> {
    position.into_iter().try_fold(container, |ty, index| part_type(ctx, ty, index.try_into().ok()?))
}

fn element_of(ctx: &Context, vector: Type) -> Option<Type> {
    vector.element_type(ctx)
}

fn shuffled_type(ctx: &Context, input: Type, length: usize) -> Option<Type> {
    let (element, length) = (input.element_type(ctx)?, length as u64);
    let dim =
        if is_scalable_vector(ctx, input) { Dim::Scalable(length) } else { Dim::Fixed(length) };
    Type::new(ctx, TypeKind::Vector { shape: [dim].into(), element }).ok()
}
