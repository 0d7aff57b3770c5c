//! `llvm.getelementptr`: arithmetic on addresses.

use smallvec::SmallVec;

use super::constraints::{Integers, Pointers, lane};
use super::syntax::{colon_function_type, set};
use crate::context::{Attribute, Context, Type, TypeKind};
use crate::define_op;
use crate::definition::I32Array;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{ArrayType, GepFlags, StructType};
use crate::ir::{Build, Ir, Value};
use crate::text::{OpParser, OpPrinter, Parsed, Syntax};
use crate::verify::Verify;

define_op! {
    /// The address of a part of an array of `element_type` that starts at `base`. The first index
    /// chooses the element, and each further one a part of what has been chosen.
    ///
    /// [`indices`](Self::indices) merges the constant indices, which are a property, with the others.
    #[doc(alias = "GEPOp")]
    pub struct GetElementPtr = "llvm.getelementptr" {
        operands: [base: Pointers, dynamic_indices: Variadic<Integers>],
        results: [result: Pointers],
        properties: [
            raw_indices as "rawConstantIndices": I32Array,
            element_type as "elem_type" / set_element_type: Type,
            no_wrap as "noWrapFlags" / set_no_wrap: GepFlags = GepFlags::NONE,
        ],
        traits: [Pure, LocalVerify, LocalFold, LocalSyntax],
    }
}

/// One index of a [`GetElementPtr`]. An `i32` or a [`Value`] converts into it.
#[doc(alias = "GEPArg")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GepIndex {
    /// A constant, as the index of a struct's field must be. It cannot be `i32::MIN`.
    Constant(i32),
    /// An operand, which is signed.
    Dynamic(Value),
}

/// What stands for an operand among the raw indices.
const DYNAMIC: i32 = i32::MIN;

pub(super) const RAW_INDICES: &str = "rawConstantIndices";

impl GetElementPtr {
    /// Builds the op. Its result has the type of `base`, or is a vector of that if an index is one.
    ///
    /// # Panics
    /// If a constant index is `i32::MIN`.
    #[track_caller]
    pub fn create(
        builder: &mut impl Build,
        base: Value,
        element_type: Type,
        indices: &[GepIndex],
    ) -> Self {
        assert!(
            !indices.contains(&GepIndex::Constant(DYNAMIC)),
            "a constant index cannot be i32::MIN"
        );
        let (raw, operands) = split_indices(builder, indices.iter().copied());
        let mut result = base.ty(builder);
        if let Some(shape) = operands.iter().find_map(|index| index.ty(builder).shape(builder)) {
            result = Type::vector(builder, shape, lane(builder, result));
        }
        Self::build(builder, base, &operands, raw, element_type, result)
    }

    /// All indices of a valid op, in order.
    #[track_caller]
    pub fn indices(self, ir: &Ir) -> impl ExactSizeIterator<Item = GepIndex> + Clone {
        let mut operands = self.dynamic_indices(ir);
        self.raw_indices(ir).values(ir).map(move |raw| match raw {
            DYNAMIC => GepIndex::Dynamic(operands.next().expect("an index lacks its operand")),
            constant => GepIndex::Constant(constant),
        })
    }

    fn has_operand_for_each_index(self, ir: &Ir) -> bool {
        let wanted = self.raw_indices(ir).values(ir).filter(|&raw| raw == DYNAMIC).count();
        wanted == self.dynamic_indices(ir).len()
    }
}

/// The raw indices and the operands that stand for `indices`.
pub(super) fn split_indices(
    ctx: &Context,
    indices: impl Iterator<Item = GepIndex>,
) -> (I32Array, SmallVec<[Value; 2]>) {
    let (mut raw, mut operands) = (SmallVec::<[i32; 4]>::new(), SmallVec::new());
    for index in indices {
        match index {
            GepIndex::Constant(constant) => raw.push(constant),
            GepIndex::Dynamic(value) => {
                raw.push(DYNAMIC);
                operands.push(value);
            }
        }
    }
    (I32Array::new(ctx, &raw), operands)
}

impl From<i32> for GepIndex {
    fn from(constant: i32) -> Self {
        Self::Constant(constant)
    }
}

impl From<Value> for GepIndex {
    fn from(value: Value) -> Self {
        Self::Dynamic(value)
    }
}

impl Verify for GetElementPtr {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        if !self.has_operand_for_each_index(ir) {
            return Err(self.op_error(
                ir,
                format_args!("needs one operand for each dynamic index in '{RAW_INDICES}'"),
            ));
        }
        let flags = self.no_wrap(ir);
        if flags.contains(GepFlags::INBOUNDS_FLAG) && !flags.contains(GepFlags::INBOUNDS) {
            return Err(
                self.op_error(ir, "cannot have 'inbounds_flag' without 'nusw': write 'inbounds'")
            );
        }
        let mut ty = self.element_type(ir);
        for (number, index) in self.indices(ir).enumerate().skip(1) {
            ty = part_type(ir, ty, index).map_err(|problem| {
                self.op_error(
                    ir,
                    format_args!("has an index #{number} into '{}', {problem}", ty.brief(ir)),
                )
            })?;
        }
        Ok(())
    }
}

fn part_type(ctx: &Context, ty: Type, index: GepIndex) -> Result<Type, &'static str> {
    if let Some(fields) = ty.cast::<StructType>(ctx) {
        let GepIndex::Constant(index) = index else { return Err("which must be a constant") };
        usize::try_from(index)
            .ok()
            .and_then(|index| fields.field(ctx, index))
            .ok_or("which has no such field")
    } else if let Some(array) = ty.cast::<ArrayType>(ctx) {
        Ok(array.element(ctx))
    } else if let TypeKind::Vector { element, .. } = *ty.kind(ctx) {
        Ok(element)
    } else {
        Err("which has no parts")
    }
}

impl Syntax for GetElementPtr {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        if !p.at("%") {
            let mut bits = GepFlags::SYNTAX.parse_name(p)?;
            while p.eat("|") {
                bits |= GepFlags::SYNTAX.parse_name(p)?;
            }
            set(p, "noWrapFlags", bits as i32)?;
        }
        let mut operands = SmallVec::<[_; 4]>::from_elem(p.operand()?, 1);
        let mut raw = SmallVec::<[i32; 4]>::new();
        p.expect("[")?;
        p.comma_list(|p| {
            if p.at("%") {
                operands.push(p.operand()?);
                raw.push(DYNAMIC);
            } else {
                raw.push(p.integer_as()?);
            }
            Ok(())
        })?;
        p.expect("]")?;
        p.add_property(RAW_INDICES, Attribute::i32_array(p.context(), &raw));
        p.attr_dict()?;
        let (inputs, result) = colon_function_type(p)?;
        p.add_operands(&operands, inputs)?;
        p.add_results(&[result]);
        p.expect(",")?;
        let element = p.ty()?;
        set(p, "elem_type", element)?;
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        // The syntax needs at least one index.
        if self.indices(ir).len() == 0 || !self.has_operand_for_each_index(ir) {
            return None;
        }
        let flags = self.no_wrap(ir);
        if flags != GepFlags::NONE {
            for (number, name) in GepFlags::SYNTAX.names(flags.bits()).enumerate() {
                p.text(if number == 0 { " " } else { "|" });
                p.text(name);
            }
        }
        p.text(" ");
        p.value(self.base(ir));
        p.text("[");
        p.comma_list(self.indices(ir), |p, index| match index {
            GepIndex::Constant(constant) => p.integer(constant.into()),
            GepIndex::Dynamic(value) => p.value(value),
        });
        p.text("]");
        p.attr_dict(&[RAW_INDICES, "elem_type", "noWrapFlags"]);
        p.text(" : ");
        p.function_type(self.operand_types(ir), self.result_types(ir));
        p.text(", ");
        p.ty(self.element_type(ir));
        Some(())
    }
}
