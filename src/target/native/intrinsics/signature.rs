//! The types that an intrinsic takes and gives.

use super::Call;
use crate::context::Type;
use crate::dialects::llvm::{PointerType, StructType};
use crate::ir::Ir;

#[derive(Clone, Copy)]
pub(super) struct Signature {
    pub(super) arguments: &'static [Slot],
    /// Two results are the fields of a struct.
    pub(super) results: &'static [Slot],
}

/// The types that an argument or a result may have. The plurals stand for a scalar or a vector, with
/// the shape of the first argument.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Ints,
    /// Integers of this width.
    Bits(u32),
    /// Integers of an even number of bytes.
    BytePairs,
    Floats,
    Pointers,
    Int,
    Pointer,
    /// `Int` or `Ints`.
    Exponent,
    /// The type of the first argument.
    Same,
    /// The type of the first argument's lanes.
    Lane,
    /// A vector whose lanes have the type of the first argument.
    Lanes,
    Any,
}

impl Signature {
    pub(super) fn accepts(self, call: &Call, ir: &Ir) -> bool {
        let mut arguments =
            call.arguments.iter().map(|argument| argument.ty(ir).expect("it is no metadata"));
        let mut results = call.op.result_types(ir);
        let first = arguments.clone().next().unwrap_or_else(|| Type::none(ir));
        let all_fit = |slots: &[Slot], types: &mut dyn ExactSizeIterator<Item = Type>| {
            slots.len() == types.len()
                && slots.iter().zip(types).all(|(slot, ty)| slot.accepts(ty, first, ir))
        };
        let results_fit = if self.results.len() == 2 {
            let pair = results.next().and_then(|ty| ty.cast::<StructType>(ir));
            results.len() == 0
                && pair.is_some_and(|pair| all_fit(self.results, &mut pair.fields(ir)))
        } else {
            all_fit(self.results, &mut results)
        };
        results_fit && all_fit(self.arguments, &mut arguments)
    }
}

impl Slot {
    fn accepts(self, ty: Type, first: Type, ir: &Ir) -> bool {
        let (lane, has_shape) = (ty.scalar(ir), ty.shape(ir) == first.shape(ir));
        match self {
            Self::Ints => has_shape && lane.is_signless_integer(ir),
            Self::Bits(width) => has_shape && lane.int_width(ir) == Some(width),
            Self::BytePairs => has_shape && lane.int_width(ir).is_some_and(|width| width % 16 == 0),
            Self::Floats => has_shape && lane.float_format(ir).is_some(),
            Self::Pointers => has_shape && lane.cast::<PointerType>(ir).is_some(),
            Self::Int => ty.is_signless_integer(ir),
            Self::Pointer => ty.cast::<PointerType>(ir).is_some(),
            Self::Exponent => (has_shape || lane == ty) && lane.is_signless_integer(ir),
            Self::Same => ty == first,
            Self::Lane => ty == first.scalar(ir),
            Self::Lanes => ty != first && lane == first,
            Self::Any => true,
        }
    }
}
