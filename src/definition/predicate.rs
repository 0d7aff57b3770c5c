//! Tests on types and attributes as values, for descriptions that are made at run time.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::as_attribute::signless;
use super::{AsAttribute, Notation, TypeConstraint};
use crate::context::{Attribute, AttributeKind, Context, Name, Type, TypeKind};

/// A test on a type or an attribute.
pub(super) type Test<H> = Arc<dyn Fn(H, &Context) -> bool + Send + Sync>;
pub(crate) type MakeType = Arc<dyn Fn(&Context) -> Type + Send + Sync>;

/// The types that an operand or result may have: a [`TypeConstraint`] as a value.
#[derive(Clone)]
pub struct TypePredicate {
    pub(super) summary: Name,
    pub(super) accepts: Test<Type>,
    /// The one type that it accepts, if there is just one.
    pub(super) only: Option<MakeType>,
    /// The type that a format which does not spell it gives the value, if others are accepted too.
    pub(super) buildable: Option<MakeType>,
    /// The dialect type whose name a format leaves out.
    pub(crate) stripped: Option<Name>,
    /// Why a format can write the type only as `qualified`.
    pub(super) lacks_syntax: Option<Name>,
}

impl TypePredicate {
    /// The types that pass a test. `summary` says what they are, as in "needs it to be …".
    pub fn new(
        summary: impl Into<Cow<'static, str>>,
        accepts: impl Fn(Type, &Context) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self {
            summary: summary.into(),
            accepts: Arc::new(accepts),
            only: None,
            buildable: None,
            stripped: None,
            lacks_syntax: None,
        }
    }

    /// The one type that `make` gives. A format need not spell it.
    pub fn only(
        summary: impl Into<Cow<'static, str>>,
        make: impl Fn(&Context) -> Type + Send + Sync + 'static,
    ) -> Self {
        let make: MakeType = Arc::new(make);
        Self { only: Some(make.clone()), ..Self::new(summary, move |ty, ctx| ty == make(ctx)) }
    }

    /// The types that meet the constraint `C`.
    pub fn of<C: TypeConstraint + 'static>() -> Self {
        let only = C::ONLY.map(|make| Arc::new(make) as MakeType);
        Self { only, ..Self::new(C::SUMMARY, C::accepts) }
    }

    /// The dialect type that is registered as `name`, with any parameters.
    pub fn dialect_type(name: impl Into<Cow<'static, str>>) -> Self {
        let name = name.into();
        Self::new(
            name.clone(),
            move |ty, ctx| matches!(ty.kind(ctx), TypeKind::Dialect(value) if value.name(ctx) == name),
        )
    }

    /// The same predicate, which remembers a few types that have passed. It is for a slow test.
    pub fn cached(self) -> Self {
        Self { accepts: with_cache(self.accepts, Type::to_bits), ..self }
    }

    /// What the types are.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Whether `ty` is one of them.
    pub fn accepts(&self, ty: Type, ctx: &Context) -> bool {
        (self.accepts)(ty, ctx)
    }
}

/// The attributes that a property or parameter may hold, and how a format string writes them: an
/// [`AsAttribute`] type as a value.
#[derive(Clone)]
pub struct AttributePredicate {
    pub(super) summary: Name,
    pub(super) accepts: Test<Attribute>,
    pub(crate) notation: Notation,
    /// The punctuation that every value starts with, if the notation does not tell.
    pub(crate) first_token: Option<&'static str>,
    /// Why a format can write the attribute only as `qualified`.
    pub(crate) lacks_syntax: Option<Name>,
}

impl AttributePredicate {
    /// The attributes that pass a test, written as any attribute is. `summary` says what they are,
    /// as in "needs it to be …".
    pub fn new(
        summary: impl Into<Cow<'static, str>>,
        accepts: impl Fn(Attribute, &Context) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self {
            summary: summary.into(),
            accepts: Arc::new(accepts),
            notation: Notation::Attribute,
            first_token: None,
            lacks_syntax: None,
        }
    }

    /// The attributes that stand for a `P`.
    pub fn of<P: AsAttribute + 'static>() -> Self {
        let accepts = |attribute, ctx: &Context| P::from_attribute(ctx, attribute).is_some();
        Self { notation: P::SPELLING.into(), ..Self::new(P::summary(), accepts) }
    }

    /// An enum, as from [`define_enum!`](crate::define_enum): an integer of `width` bits, at most 64,
    /// which is written as the keyword that stands for it. If several do, all are read and the first is printed.
    pub fn keywords<K: Into<Cow<'static, str>>>(
        width: u32,
        cases: impl IntoIterator<Item = (K, i64)>,
    ) -> Self {
        let cases: Arc<[_]> = cases.into_iter().map(|(word, value)| (word.into(), value)).collect();
        let words: Vec<&str> = cases.iter().map(|(word, _)| &**word).collect();
        let summary = format!("an 'i{width}' for one of {}", words.join(" "));
        let notation = Notation::Keyword(width, cases.clone());
        let accepts = move |attribute: Attribute, ctx: &Context| {
            let value = signless(attribute, ctx, width);
            cases.iter().any(|case| Some(case.1) == value)
        };
        Self { notation, ..Self::new(summary, accepts) }
    }

    /// The dialect attribute that is registered as `name`, which is written without that name.
    pub fn dialect_attribute(name: impl Into<Cow<'static, str>>) -> Self {
        let name = name.into();
        let notation = Notation::Body(name.clone());
        let predicate = Self::new(
            name.clone(),
            move |attribute, ctx| matches!(attribute.kind(ctx), AttributeKind::Dialect { value, .. } if value.name(ctx) == name),
        );
        Self { notation, ..predicate }
    }

    /// A stricter predicate, whose attributes must also pass `test`. A format writes them as before.
    #[doc(alias = "ConfinedAttr")]
    pub fn narrowed(
        self,
        summary: impl Into<Cow<'static, str>>,
        test: impl Fn(Attribute, &Context) -> bool + Send + Sync + 'static,
    ) -> Self {
        let accepts = self.accepts;
        let both = move |attribute, ctx: &Context| accepts(attribute, ctx) && test(attribute, ctx);
        Self { summary: summary.into(), accepts: Arc::new(both), ..self }
    }

    /// A wider predicate that accepts `unit` too, which stands for no value in a
    /// [`DataFormat`](crate::text::DataFormat).
    pub fn or_unit(self) -> Self {
        let accepts = self.accepts;
        let either =
            move |value: Attribute, ctx: &Context| value.is_unit(ctx) || accepts(value, ctx);
        Self { accepts: Arc::new(either), ..self }
    }

    /// Arrays of these attributes, which a format writes with commas between them, after `open` and
    /// before `close`. Both may be empty.
    pub fn repeated(self, open: &'static str, close: &'static str) -> Self {
        let notation = Notation::Items { open, item: self.notation.clone().into(), close };
        Self { notation, ..self.arrays("an array", usize::MAX) }
    }

    /// Arrays of at most one of these attributes, which a format writes as that item or as `none`.
    #[doc(alias = "OptionalProp")]
    pub fn or_none(self) -> Self {
        let notation = Notation::Optional(self.notation.clone().into());
        Self { notation, ..self.arrays("an array of at most one item", 1) }
    }

    fn arrays(self, what: &str, max_len: usize) -> Self {
        let Self { summary, accepts, lacks_syntax, .. } = self;
        let all = move |value: Attribute, ctx: &Context| {
            let items = value.as_array(ctx).filter(|items| items.len() <= max_len);
            items.is_some_and(|items| items.iter().all(|&item| accepts(item, ctx)))
        };
        Self { lacks_syntax, ..Self::new(format!("{what}, with each item {summary}"), all) }
    }

    /// The same predicate, which remembers a few attributes that have passed. It is for a slow test.
    pub fn cached(self) -> Self {
        Self { accepts: with_cache(self.accepts, Attribute::to_bits), ..self }
    }

    /// What the attributes are.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Whether `attribute` is one of them.
    pub fn accepts(&self, attribute: Attribute, ctx: &Context) -> bool {
        (self.accepts)(attribute, ctx)
    }
}

/// A slot is written only on a miss, so threads that share the cache mostly just read it.
fn with_cache<H: Copy + 'static>(
    test: Test<H>,
    to_bits: impl Fn(H) -> u64 + Send + Sync + 'static,
) -> Test<H> {
    let passed = <[AtomicU64; 16]>::default();
    Arc::new(move |value, ctx| {
        let bits = to_bits(value);
        let slot = &passed[bits as usize % passed.len()];
        if slot.load(Ordering::Relaxed) == bits {
            return true;
        }
        let passes = test(value, ctx);
        if passes {
            slot.store(bits, Ordering::Relaxed);
        }
        passes
    })
}

impl fmt::Debug for TypePredicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TypePredicate").field(&self.summary).finish()
    }
}

impl fmt::Debug for AttributePredicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AttributePredicate").field(&self.summary).finish()
    }
}
