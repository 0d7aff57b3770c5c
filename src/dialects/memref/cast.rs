//! Ops that return the memref that they are given, under another type or with a promise about it.

use super::layout::{are_compatible, may_be_equal};
use super::types::memory_space;
use super::{AnyMemRef, MemRefType, RankedMemRef, Result};
use crate::context::{Context, Type};
use crate::define_op;
use crate::definition::TypeConstraint;
use crate::ir::{Build, Ir, Op, Value};
use crate::text::{OpParser, OpPrinter, Parsed, Syntax};
use crate::verify::Verify;

define_op! {
    /// Changes what the type states about the rank, the sizes, the strides and the offset. It is
    /// undefined if the new type is not true of the memref.
    pub struct Cast = "memref.cast" {
        operands: [source: AnyMemRef],
        results: [result: AnyMemRef],
        traits: [Pure, LocalVerify, LocalFold],
        format: "$source attr-dict `:` type($source) `to` type($result)",
    }

    /// The same buffer, addressed in another memory space.
    pub struct MemorySpaceCast = "memref.memory_space_cast" {
        operands: [source: AnyMemRef],
        results: [result: AnyMemRef],
        traits: [Pure, LocalVerify, LocalFold],
        format: "$source attr-dict `:` type($source) `to` type($result)",
    }

    /// The same memref, with the promise that its first element is aligned to a power of two.
    pub struct AssumeAlignment = "memref.assume_alignment" {
        operands: [memref: RankedMemRef],
        results: [result = memref],
        properties: [alignment / set_alignment: i32],
        traits: [Pure, LocalVerify, LocalFold],
        format: "$memref `,` $alignment attr-dict `:` type($memref)",
    }

    /// The same memrefs, with the promise that no two of them overlap.
    pub struct DistinctObjects = "memref.distinct_objects" {
        operands: [memrefs: Variadic<RankedMemRef>],
        results: [results: Variadic<RankedMemRef>],
        traits: [Pure, LocalVerify],
    }
}

impl Cast {
    /// Whether a cast between these types is valid: they can describe the same memref, and at least
    /// one is ranked. Linear in the rank.
    #[doc(alias = "areCastCompatible")]
    #[track_caller]
    pub fn is_valid(ctx: &Context, from: Type, to: Type) -> bool {
        let have_same_contents = AnyMemRef::accepts(from, ctx)
            && AnyMemRef::accepts(to, ctx)
            && from.element_type(ctx) == to.element_type(ctx)
            && memory_space(from, ctx) == memory_space(to, ctx);
        have_same_contents
            && match (MemRefType::from_type(ctx, from), MemRefType::from_type(ctx, to)) {
                (None, None) => false,
                (None, Some(_)) | (Some(_), None) => true,
                (Some(from), Some(to)) => {
                    are_compatible(from.shape(ctx), to.shape(ctx))
                        && may_have_same_layout(ctx, from, to)
                }
            }
    }

    /// Whether both types are ranked and strided, and the source's fixes every number that the
    /// result's does. A user of the result then loses nothing by using the source.
    #[doc(alias = "canFoldIntoConsumerOp")]
    #[track_caller]
    pub fn only_loses_information(self, ir: &Ir) -> bool {
        let metadata = |value: Value| MemRefType::from_type(ir, value.ty(ir))?.metadata(ir);
        match (metadata(self.source(ir)), metadata(self.result(ir))) {
            (Some(from), Some(to)) => {
                from.iter().zip(&to).all(|(from, to)| to.is_none() || from == to)
            }
            _ => false,
        }
    }
}

impl DistinctObjects {
    /// Builds the op with a result for each memref.
    #[track_caller]
    pub fn create(builder: &mut impl Build, memrefs: &[Value]) -> Self {
        let types: Vec<_> = memrefs.iter().map(|memref| memref.ty(builder)).collect();
        Self::build(builder, memrefs, &types)
    }
}

name_results!(Cast: "cast", MemorySpaceCast: "memspacecast", AssumeAlignment: "assume_align");

impl Verify for Cast {
    fn verify(self, ir: &Ir) -> Result {
        check_cast(*self, ir, Self::is_valid)
    }
}

impl Verify for MemorySpaceCast {
    fn verify(self, ir: &Ir) -> Result {
        check_cast(*self, ir, |ctx, from, to| {
            let layout = |ty| MemRefType::from_type(ctx, ty)?.layout(ctx);
            let describe = |ty: Type| (ty.element_type(ctx), ty.shape(ctx), layout(ty));
            describe(from) == describe(to)
        })
    }
}

impl Verify for AssumeAlignment {
    fn verify(self, ir: &Ir) -> Result {
        let is_valid = u32::try_from(self.alignment(ir)).is_ok_and(u32::is_power_of_two);
        require!(self, ir, is_valid, "needs its alignment to be a positive power of two");
        Ok(())
    }
}

impl Verify for DistinctObjects {
    fn verify(self, ir: &Ir) -> Result {
        require!(self, ir, self.num_operands(ir) != 0, "needs at least one operand");
        self.check_types(
            ir,
            ("results", self.result_types(ir)),
            ("operands", self.operand_types(ir)),
        )
    }
}

impl Syntax for DistinctObjects {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed> {
        let memrefs = p.operands()?;
        p.attr_dict()?;
        p.expect(":")?;
        let types = p.types()?;
        p.add_operands(&memrefs, &types)?;
        p.add_results(&types);
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        self.verify(ir).ok()?;
        p.text(" ");
        p.values(self.memrefs(ir));
        p.attr_dict(&[]);
        p.text(" : ");
        p.types(self.operand_types(ir));
        Some(())
    }
}

fn check_cast(op: Op, ir: &Ir, is_valid: fn(&Context, Type, Type) -> bool) -> Result {
    let (from, to) = (op.operand(ir, 0).ty(ir), op.result(ir, 0).ty(ir));
    require!(
        op,
        ir,
        is_valid(ir, from, to),
        "cannot cast '{}' to '{}'",
        from.brief(ir),
        to.brief(ir)
    );
    Ok(())
}

fn may_have_same_layout(ctx: &Context, lhs: MemRefType, rhs: MemRefType) -> bool {
    lhs.layout(ctx) == rhs.layout(ctx)
        || lhs.strided_layout(ctx).zip(rhs.strided_layout(ctx)).is_some_and(|(lhs, rhs)| {
            lhs.numbers().zip(rhs.numbers()).all(|(lhs, rhs)| may_be_equal(lhs, rhs))
        })
}
