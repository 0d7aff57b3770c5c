//! Reading and writing elements.

use super::layout::are_compatible;
use super::types::element_of;
use super::{Alignment, AnyMemRef, MemRefType, RankedMemRef, Result};
use crate::context::{Attribute, Context, InvalidValue, Type};
use crate::define_op;
use crate::definition::{AsAttribute, Index, Spelling};
use crate::ir::{Ir, Op, Value};
use crate::verify::Verify;

define_op! {
    /// Reads an element.
    pub struct Load = "memref.load" {
        operands: [memref: RankedMemRef, indices: Variadic<Index>],
        results: [result = element_of(memref)],
        properties: [
            nontemporal / set_nontemporal: Optional<bool> = false,
            alignment / set_alignment: Optional<Alignment>,
        ],
        traits: [LocalVerify, LocalFold],
        format: "$memref `[` $indices `]` attr-dict `:` type($memref)",
    }

    /// Writes an element.
    pub struct Store = "memref.store" {
        operands: [value = element_of(memref), memref: RankedMemRef, indices: Variadic<Index>],
        properties: [
            nontemporal / set_nontemporal: Optional<bool> = false,
            alignment / set_alignment: Optional<Alignment>,
        ],
        traits: [LocalVerify, LocalFold],
        format: "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
    }

    /// Copies all elements of a memref to another of the same shape. Their layouts may differ.
    pub struct Copy = "memref.copy" {
        operands: [source: AnyMemRef, target: AnyMemRef],
        traits: [LocalVerify, LocalFold],
        format: "$source `,` $target attr-dict `:` type($source) `to` type($target)",
    }

    /// A hint that an element will be accessed soon.
    pub struct Prefetch = "memref.prefetch" {
        operands: [memref: RankedMemRef, indices: Variadic<Index>],
        properties: [
            kind as "isWrite" / set_kind: PrefetchKind,
            locality as "localityHint" / set_locality: Locality,
            cache as "isDataCache" / set_cache: CacheKind,
        ],
        traits: [LocalVerify, LocalFold],
        format: "$memref `[` $indices `]` `,` $kind `,` `locality` `<` $locality `>` `,` $cache
            attr-dict `:` type($memref)",
    }
}

/// Declares enums of two cases, which are stored as `false` and `true` and written as keywords.
macro_rules! boolean_enums {
    ($(
        $(#[$doc:meta])*
        $name:ident {
            $(#[$no_doc:meta])* $no:ident as $no_word:literal,
            $(#[$yes_doc:meta])* $yes:ident as $yes_word:literal,
        }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $(#[$no_doc])* $no,
            $(#[$yes_doc])* $yes,
        }

        impl AsAttribute for $name {
            const SUMMARY: &'static str = bool::SUMMARY;
            const SPELLING: Spelling = Spelling::Keyword(1, &[($no_word, 0), ($yes_word, -1)]);

            fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
                Some(if attribute.as_bool(ctx)? { Self::$yes } else { Self::$no })
            }

            fn try_into_attribute(self, ctx: &Context) -> std::result::Result<Attribute, InvalidValue> {
                Ok(Attribute::bool(ctx, self == Self::$yes))
            }
        }
    )*};
}

boolean_enums! {
    /// The access that a [`Prefetch`] prepares for.
    PrefetchKind {
        /// A load.
        Read as "read",
        /// A store.
        Write as "write",
    }

    /// The cache that a [`Prefetch`] fills.
    CacheKind {
        /// The instruction cache.
        Instruction as "instr",
        /// The data cache.
        Data as "data",
    }
}

/// How long what a [`Prefetch`] fetches should stay in the cache. It is stored and written as 0 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Locality {
    /// It is used once.
    None,
    /// It is seldom used again.
    Low,
    /// It is likely to be used again.
    Moderate,
    /// It should stay as long as possible.
    High,
}

impl AsAttribute for Locality {
    const SUMMARY: &'static str = "an 'i32' from 0 to 3";
    const SPELLING: Spelling = i32::SPELLING;

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        let level = usize::try_from(i32::from_attribute(ctx, attribute)?).ok()?;
        [Self::None, Self::Low, Self::Moderate, Self::High].get(level).copied()
    }

    fn try_into_attribute(self, ctx: &Context) -> std::result::Result<Attribute, InvalidValue> {
        (self as i32).try_into_attribute(ctx)
    }
}

// A prefetch counts as a write, so that it is not erased for having no result.
memory_effects! {
    Copy: Read(source), Write(target);
    Prefetch: Write(memref);
    Load: Read(memref);
    Store: Write(memref);
}

impl Verify for Load {
    fn verify(self, ir: &Ir) -> Result {
        check_indices(*self, ir, self.memref(ir), self.indices(ir).len())
    }
}

impl Verify for Store {
    fn verify(self, ir: &Ir) -> Result {
        check_indices(*self, ir, self.memref(ir), self.indices(ir).len())
    }
}

impl Verify for Prefetch {
    fn verify(self, ir: &Ir) -> Result {
        check_indices(*self, ir, self.memref(ir), self.indices(ir).len())
    }
}

impl Verify for Copy {
    fn verify(self, ir: &Ir) -> Result {
        let (source, target) = (self.source(ir).ty(ir), self.target(ir).ty(ir));
        let has_one_element_type = source.element_type(ir) == target.element_type(ir);
        require!(
            self,
            ir,
            has_one_element_type,
            "needs its operands to have the same element type"
        );
        require!(
            self,
            ir,
            may_have_same_shape(ir, source, target),
            "needs its operands to have the same shape"
        );
        Ok(())
    }
}

pub(super) fn may_have_same_shape(ctx: &Context, lhs: Type, rhs: Type) -> bool {
    lhs.shape(ctx).zip(rhs.shape(ctx)).is_none_or(|(lhs, rhs)| are_compatible(lhs, rhs))
}

pub(super) fn check_indices(op: Op, ir: &Ir, memref: Value, given: usize) -> Result {
    let rank = MemRefType::of(memref, ir).rank(ir);
    require!(
        op,
        ir,
        given == rank,
        "needs an index for each dimension: expected {rank}, found {given}"
    );
    Ok(())
}
