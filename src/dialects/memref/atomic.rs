//! Atomic read-modify-write ops.

use super::access::check_indices;
use super::types::element_of;
use super::{MemRefType, Result};
use crate::definition::Index;
use crate::ir::{Build, Ir, Value};
use crate::verify::Verify;
use crate::{define_constraint, define_enum, define_op};

define_op! {
    /// Combines an element with a value in one atomic step, and returns the old element.
    #[doc(alias = "AtomicRMWOp")]
    pub struct AtomicRmw = "memref.atomic_rmw" {
        operands: [value: Number = element_of(memref), memref: NumberMemRef, indices: Variadic<Index>],
        results: [result = value],
        properties: [kind / set_kind: AtomicKind],
        traits: [LocalVerify, LocalFold],
        format: "$kind $value `,` $memref `[` $indices `]` attr-dict
            `:` `(` type($value) `,` type($memref) `)` `->` type($result)",
    }

    /// Replaces an element by what its body computes from it, in one atomic step. The body may run
    /// more than once, and so must have no effects.
    #[doc(alias = "GenericAtomicRMWOp")]
    pub struct GenericAtomicRmw = "memref.generic_atomic_rmw" {
        operands: [memref: NumberMemRef, indices: Variadic<Index>],
        results: [result = element_of(memref)],
        regions: [body],
        traits: [SingleBlock],
        format: "$memref `[` $indices `]` `:` type($memref) $body attr-dict",
    }

    /// Ends the body of a [`GenericAtomicRmw`] with the new element.
    pub struct AtomicYield = "memref.atomic_yield" {
        operands: [value],
        traits: [Pure, Terminator],
        parents: ["memref.generic_atomic_rmw"],
        format: "$value attr-dict `:` type($value)",
    }
}

define_enum! {
    /// How an [`AtomicRmw`] computes the new element. Most cases are named for an op of arith.
    #[doc(alias = "AtomicRMWKind")]
    pub enum AtomicKind: i64 {
        /// The sum of floats.
        AddF = 0 as "addf",
        /// The sum of integers.
        AddI = 1 as "addi",
        /// Bitwise and.
        AndI = 2 as "andi",
        /// The value itself.
        Assign = 3 as "assign",
        /// The greater float, or NaN if either is.
        MaximumF = 4 as "maximumf",
        /// The greater float, or the one that is not NaN.
        MaxNumF = 5 as "maxnumf",
        /// The greater signed integer.
        MaxS = 6 as "maxs",
        /// The greater unsigned integer.
        MaxU = 7 as "maxu",
        /// The lesser float, or NaN if either is.
        MinimumF = 8 as "minimumf",
        /// The lesser float, or the one that is not NaN.
        MinNumF = 9 as "minnumf",
        /// The lesser signed integer.
        MinS = 10 as "mins",
        /// The lesser unsigned integer.
        MinU = 11 as "minu",
        /// The product of floats.
        MulF = 12 as "mulf",
        /// The product of integers.
        MulI = 13 as "muli",
        /// Bitwise or.
        OrI = 14 as "ori",
        /// Bitwise exclusive or.
        XOrI = 15 as "xori",
    }
}

define_constraint! {
    struct Number = "a signless integer or a float", |ty, ctx| {
        ty.is_signless_integer(ctx) || ty.float_format(ctx).is_some()
    };
    struct NumberMemRef = "a ranked memref of signless integers or floats", |ty, ctx| {
        element_of(ctx, ty).is_some_and(|element| Number::accepts(element, ctx))
    };
}

impl GenericAtomicRmw {
    /// [Fills](crate::dialects#building-ops) the body. `fill` gets the current element, and ends
    /// with an [`AtomicYield`].
    #[track_caller]
    pub fn fill_body<B: Build, R>(
        self,
        builder: &mut B,
        fill: impl FnOnce(&mut B, Value) -> R,
    ) -> R {
        let element = MemRefType::of(self.memref(builder), builder).element_type(builder);
        builder.fill_region(self.body(builder), &[element], |builder, old| fill(builder, old[0]))
    }
}

memory_effects! {
    AtomicRmw: Read(memref), Write(memref);
    GenericAtomicRmw: Read(memref), Write(memref);
}

impl Verify for AtomicRmw {
    fn verify(self, ir: &Ir) -> Result {
        use AtomicKind::*;
        check_indices(*self, ir, self.memref(ir), self.indices(ir).len())?;
        let (kind, ty) = (self.kind(ir), self.value(ir).ty(ir));
        let is_suitable = match kind {
            Assign => true,
            AddF | MaximumF | MaxNumF | MinimumF | MinNumF | MulF => ty.float_format(ir).is_some(),
            AddI | AndI | MaxS | MaxU | MinS | MinU | MulI | OrI | XOrI => {
                ty.is_signless_integer(ir)
            }
        };
        require!(self, ir, is_suitable, "cannot apply '{}' to '{}'", kind.keyword(), ty.brief(ir));
        Ok(())
    }
}

impl Verify for GenericAtomicRmw {
    fn verify(self, ir: &Ir) -> Result {
        check_indices(*self, ir, self.memref(ir), self.indices(ir).len())?;
        let Some(block) = self.body(ir).entry_block(ir) else {
            return Err(self.op_error(ir, "needs a block in its region"));
        };
        let arguments = ("body's arguments", block.argument_types(ir));
        self.check_types(ir, arguments, ("results", self.result_types(ir)))
    }

    fn verify_regions(self, ir: &Ir) -> Result {
        let ops = self.body(ir).ops(ir);
        let Some(end) = ops.clone().next_back().filter(|last| last.is::<AtomicYield>(ir)) else {
            return Err(self.op_error(ir, "needs its body to end with 'memref.atomic_yield'"));
        };
        for op in ops {
            require!(
                op,
                ir,
                op.is_effect_free(ir),
                "may have effects, which an atomic body must not"
            );
        }
        let results = ("parent's results", self.result_types(ir));
        end.check_types(ir, ("operands", end.operand_types(ir)), results)
    }
}
