//! Converting types.

use std::fmt;

use hashbrown::HashMap;
use smallvec::{SmallVec, smallvec};

use crate::context::{Context, Type};
use crate::definition::AnyCallable;
use crate::ir::{Ir, Op, Value};
use crate::rewrite::Rewriter;

/// What one type is converted to.
pub type TypeList = SmallVec<[Type; 2]>;

/// Rules that each map some types to any number of types.
///
/// The rule that was added last is asked first, and a type to which none applies stays as it is. What
/// a rule gives must itself convert to itself.
#[derive(Default)]
pub struct TypeConverter {
    rules: Vec<Box<Rule>>,
    casts: Vec<Box<BuildCast>>,
}

/// Gives `None` if it does not apply, and `Some(None)` if the type cannot be converted.
type Rule = dyn Fn(Type, &mut Types<'_>) -> Option<Option<TypeList>> + Send + Sync;
type BuildCast = dyn Fn(&mut Rewriter<'_>, &[Value], &[Type]) -> Option<Vec<Value>> + Send + Sync;

impl TypeConverter {
    /// A converter that leaves every type as it is.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule that gives one type, or `None` where it does not apply. It gets a [`Types`] with
    /// which to convert nested types, and is called once for each distinct type in a conversion.
    #[doc(alias = "addConversion")]
    pub fn add(
        &mut self,
        rule: impl Fn(Type, &mut Types<'_>) -> Option<Type> + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_fallible(move |ty, types| rule(ty, types).map(|new| Some(smallvec![new])))
    }

    /// Like [`add`](Self::add), for a rule that gives any number of types.
    pub fn add_many(
        &mut self,
        rule: impl Fn(Type, &mut Types<'_>) -> Option<TypeList> + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_fallible(move |ty, types| rule(ty, types).map(Some))
    }

    /// Like [`add_many`](Self::add_many), for a rule that can answer `Some(None)`: the type cannot be
    /// converted, and so neither can an op that has it.
    pub fn add_fallible(
        &mut self,
        rule: impl Fn(Type, &mut Types<'_>) -> Option<Option<TypeList>> + Send + Sync + 'static,
    ) -> &mut Self {
        self.rules.push(Box::new(rule));
        self
    }

    /// Adds a way to turn values into values of other types, in either direction, where a converted
    /// and an unconverted op meet. It gives one value for each type, from legal ops, or `None` without
    /// having built anything. Where none applies, a `builtin.unrealized_conversion_cast` is left.
    #[doc(alias = "addSourceMaterialization", alias = "addTargetMaterialization")]
    pub fn add_materialization(
        &mut self,
        build: impl Fn(&mut Rewriter<'_>, &[Value], &[Type]) -> Option<Vec<Value>>
        + Send
        + Sync
        + 'static,
    ) -> &mut Self {
        self.casts.push(Box::new(build));
        self
    }

    pub(super) fn materialize(
        &self,
        rewriter: &mut Rewriter<'_>,
        inputs: &[Value],
        types: &[Type],
    ) -> Option<Vec<Value>> {
        self.casts.iter().rev().find_map(|build| build(rewriter, inputs, types))
    }
}

/// A [`TypeConverter`] at work in one context, which remembers its answers. It derefs to that context.
pub struct Types<'a> {
    pub(super) converter: &'a TypeConverter,
    context: &'a Context,
    /// For each type that has been converted, its place in `answers`.
    known: HashMap<Type, usize>,
    answers: Vec<Option<TypeList>>,
}

impl<'a> Types<'a> {
    /// Converts by the rules of `converter`.
    pub fn new(converter: &'a TypeConverter, context: &'a Context) -> Self {
        Self { converter, context, known: HashMap::new(), answers: Vec::new() }
    }

    /// What `ty` becomes, or `None` if it cannot be converted.
    #[doc(alias = "convertType")]
    #[inline]
    pub fn convert(&mut self, ty: Type) -> Option<TypeList> {
        self.converted(ty).map(TypeList::from_slice)
    }

    /// What `ty` becomes, if that is exactly one type.
    #[inline]
    pub fn convert_one(&mut self, ty: Type) -> Option<Type> {
        match *self.converted(ty)? {
            [only] => Some(only),
            _ => None,
        }
    }

    /// What all of `types` become, one after the other.
    #[doc(alias = "convertTypes")]
    pub fn convert_all(&mut self, types: impl IntoIterator<Item = Type>) -> Option<Vec<Type>> {
        let mut all = Vec::new();
        for ty in types {
            all.extend_from_slice(self.converted(ty)?);
        }
        Some(all)
    }

    /// Whether `ty` stays as it is.
    #[inline]
    pub fn is_legal(&mut self, ty: Type) -> bool {
        self.convert_one(ty) == Some(ty)
    }

    /// Whether the types of the op's operands, results and block arguments all stay as they are, and
    /// those of its signature if it is callable. Linear in those and in its blocks.
    #[doc(alias = "isSignatureLegal")]
    #[track_caller]
    pub fn are_legal_in(&mut self, op: Op, ir: &Ir) -> bool {
        let blocks = op.regions(ir).flat_map(|region| region.blocks(ir));
        let callable = op.cast::<AnyCallable>(ir);
        let signature =
            callable.iter().flat_map(|own| [own.parameter_types(ir), own.return_types(ir)]);
        op.operand_types(ir)
            .chain(op.result_types(ir))
            .chain(blocks.flat_map(|block| block.argument_types(ir)))
            .chain(signature.flatten().copied())
            .all(|ty| self.is_legal(ty))
    }

    /// As [`convert`](Self::convert), without a copy.
    #[inline]
    pub(super) fn converted(&mut self, ty: Type) -> Option<&[Type]> {
        let number = self.known.get(&ty).copied().unwrap_or_else(|| self.convert_new(ty));
        self.answers[number].as_deref()
    }

    #[cold]
    fn convert_new(&mut self, ty: Type) -> usize {
        let answer = self.converter.rules.iter().rev().find_map(|rule| rule(ty, self));
        let number = self.answers.len();
        self.answers.push(answer.unwrap_or_else(|| Some(smallvec![ty])));
        self.known.insert(ty, number);
        number
    }
}

impl std::ops::Deref for Types<'_> {
    type Target = Context;

    fn deref(&self) -> &Context {
        self.context
    }
}

impl fmt::Debug for TypeConverter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TypeConverter").finish_non_exhaustive()
    }
}

impl fmt::Debug for Types<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Types").finish_non_exhaustive()
    }
}
