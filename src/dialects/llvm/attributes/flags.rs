//! The flags of arithmetic and of address computations.

use crate::context::Registry;
use crate::define_data;
use crate::diagnostic::Diagnostic;
use crate::dialects::flags::flags;
use crate::text::{DataSyntax, Parser, Printer};

pub(super) fn register(registry: &mut Registry) {
    add_data!(registry: StoredFastMath, OverflowAttr);
}

flags! {
    /// The assumptions and transformations that are allowed for a float op.
    #[doc(alias = "FastmathFlags")]
    pub struct FastMath in StoredFastMath = "llvm.fastmath", separated by ", " {
        /// None at all.
        NONE = 0 as "none",
        /// All of them.
        FAST = 127 as "fast",
        /// No operand or result is a NaN.
        NNAN = 1 as "nnan",
        /// No operand or result is infinite.
        NINF = 2 as "ninf",
        /// The sign of a zero does not matter.
        NSZ = 4 as "nsz",
        /// A division may multiply by the reciprocal.
        ARCP = 8 as "arcp",
        /// It may be fused with another op, and rounded once.
        CONTRACT = 16 as "contract",
        /// A function may be approximated.
        AFN = 32 as "afn",
        /// It may be regrouped with its neighbours.
        REASSOC = 64 as "reassoc",
    }
}

flags! {
    /// The kinds of overflow on which an op gives poison. It is stored as an `i32`.
    #[doc(alias = "IntegerOverflowFlags")]
    pub struct Overflow as i32 {
        /// The op always wraps.
        NONE = 0 as "none",
        /// No signed wrap.
        NSW = 1 as "nsw",
        /// No unsigned wrap.
        NUW = 2 as "nuw",
    }
}

flags! {
    /// What `llvm.getelementptr` promises of its address. It is stored as an `i32`.
    #[doc(alias = "GEPNoWrapFlags")]
    pub struct GepFlags as i32 {
        /// Nothing.
        NONE = 0 as "none",
        /// It stays within the object, which implies [`NUSW`](Self::NUSW).
        INBOUNDS = 3 as "inbounds",
        /// The bit that `INBOUNDS` adds to `NUSW`. It is not valid alone.
        INBOUNDS_FLAG = 1 as "inbounds_flag",
        /// Adding the signed offset does not wrap.
        NUSW = 2 as "nusw",
        /// Adding the unsigned offset does not wrap.
        NUW = 4 as "nuw",
    }
}

define_data! {
    /// `#llvm.overflow<nsw>`. Ops store their [`Overflow`] without it.
    #[doc(alias = "IntegerOverflowFlagsAttr")]
    pub struct OverflowAttr: Attribute = "llvm.overflow" { parameters: [flags: Overflow], }
}

impl DataSyntax for OverflowAttr {
    fn parse(p: &mut Parser<'_>) -> Result<(Overflow,), Diagnostic> {
        Ok((Overflow(Overflow::SYNTAX.parse(p)?),))
    }

    fn print(self, p: &mut Printer<'_>) {
        Overflow::SYNTAX.print(p, self.flags(p.context()).bits());
    }
}
