//! Building an op like an earlier one, without interning its properties again.
//!
//! Most ops that a lowering builds differ from an earlier one only in their operands, and interning a
//! dictionary costs several times as much as creating an op.

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::context::{Attribute, Context, NamedAttribute, OpName, Type};
use crate::convert::Converter;
use crate::dialects::llvm::{FCmpPredicate, FastMath, GepFlags, ICmpPredicate};
use crate::ir::{Block, Build, Ir, NewOp, Op, Value};

/// An op of the llvm dialect without its operands and successors.
#[derive(Clone, Copy)]
pub(super) struct Prototype {
    name: OpName,
    pub(super) properties: Option<Attribute>,
    pub(super) attributes: Option<Attribute>,
    pub(super) result: Option<Type>,
}

/// All that a [`Prototype`] depends on.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Key {
    Int(Type, i64),
    Extract(Type, SmallVec<[i64; 2]>),
    Insert(Type, SmallVec<[i64; 2]>),
    CompareInts(ICmpPredicate, Type),
    CompareFloats(FCmpPredicate, Type),
    FloatOp(&'static str, FastMath, Type),
    /// A `getelementptr` of one index: its pointer and element types, its flags, and a constant index.
    ElementPointer([Type; 2], GepFlags, Option<i32>),
    /// What replaces an op that has this name, properties and attributes, and these types as its first
    /// operand and result.
    Replacement(OpName, Option<Attribute>, Attribute, [Option<Type>; 2]),
    /// What replaces an op that has this name, properties and attributes, and names this function.
    Reference(OpName, Option<Attribute>, Attribute, Op),
}

#[derive(Default)]
struct Prototypes {
    by_key: HashMap<Key, Prototype>,
}

impl Key {
    #[inline]
    pub(super) fn replacing(op: Op, ir: &Ir) -> Self {
        let types = [op.operand_types(ir).next(), op.result_types(ir).next()];
        Self::Replacement(op.name(ir), op.properties(ir), op.attributes(ir), types)
    }
}

impl Prototype {
    /// The op `name`. The `entries` that it declares become its properties, and the others its
    /// attributes. It declines if a property gets a value that it cannot have, or two.
    pub(super) fn new(
        cx: &mut Converter<'_>,
        name: &str,
        entries: &[NamedAttribute],
        result: Option<Type>,
    ) -> Option<Self> {
        let name = OpName::new(cx, name);
        if let Some(entry) = entries.iter().find(|&&entry| !accepts(cx, name, entry)) {
            let key = entry.name.display(cx).to_string();
            return cx.decline(format_args!("its attribute '{key}' has an invalid value"));
        }
        match name.split_properties(cx, entries) {
            Ok((properties, attributes)) => Some(Self { name, properties, attributes, result }),
            Err(reason) => cx.decline(reason),
        }
    }

    /// The prototype for `key`, which `make` gives the first time, without an edit.
    #[inline]
    pub(super) fn cached(
        cx: &mut Converter<'_>,
        key: Key,
        make: impl FnOnce(&mut Converter<'_>) -> Option<Self>,
    ) -> Option<Self> {
        if let Some(&known) = cx.state::<Prototypes>().0.by_key.get(&key) {
            return Some(known);
        }
        let new = make(cx)?;
        cx.state::<Prototypes>().0.by_key.insert(key, new);
        Some(new)
    }

    /// The op, but for its operands.
    pub(super) fn of(op: Op, ir: &Ir) -> Self {
        Self {
            name: op.name(ir),
            properties: op.properties(ir),
            attributes: Some(op.attributes(ir)),
            result: op.result_types(ir).next(),
        }
    }

    #[inline]
    pub(super) fn new_op(&self) -> NewOp<'_> {
        let op = NewOp::new(self.name).results(self.result.as_slice());
        op.properties(self.properties).attributes(self.attributes)
    }

    /// Builds an op that has a result, and gives that.
    #[inline]
    pub(super) fn value(&self, cx: &mut Converter<'_>, operands: &[Value]) -> Value {
        cx.create(self.new_op().operands(operands)).result(cx, 0)
    }

    pub(super) fn branch(&self, cx: &mut Converter<'_>, operands: &[Value], targets: &[Block]) {
        cx.create(self.new_op().operands(operands).successors(targets));
    }
}

/// Builds an op of one result: the first time for `key` with `build`, and later as a copy of that op
/// with these `operands`.
#[inline]
pub(super) fn build_cached(
    cx: &mut Converter<'_>,
    key: Key,
    operands: &[Value],
    build: impl FnOnce(&mut Converter<'_>) -> Op,
) -> Value {
    if let Some(&known) = cx.state::<Prototypes>().0.by_key.get(&key) {
        return known.value(cx, operands);
    }
    let op = build(cx);
    let (Prototypes { by_key }, ir) = cx.state();
    by_key.insert(key, Prototype::of(op, ir));
    op.result(ir, 0)
}

/// The entries of a dictionary, or none.
pub(super) fn entries_of(ctx: &Context, all: impl Into<Option<Attribute>>) -> &[NamedAttribute] {
    all.into().and_then(|all| all.as_dictionary(ctx)).unwrap_or_default()
}

fn accepts(ctx: &Context, name: OpName, entry: NamedAttribute) -> bool {
    let mut properties = name.description(ctx).into_iter().flat_map(|op| &op.properties);
    let property = properties.find(|own| own.key.as_bytes() == entry.name.as_bytes(ctx));
    property.is_none_or(|property| property.constraint.accepts(entry.value, ctx))
}
