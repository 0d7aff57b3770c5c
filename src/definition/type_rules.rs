//! How the types of an op's values depend on each other, as its description says.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::OpDescription;
use super::predicate::MakeType;
use crate::context::{Attribute, Context, Name, Registry, Type};

/// An op may have any number of these rules. The verifier checks them, and a
/// [format string](crate::text#format-strings) need not spell a type that follows from them.
///
/// The names are those of operands, results, or properties that have a type. A rule holds for an op
/// in which one of its sides is absent. So does one whose closure returns `None`, which means that it
/// cannot tell: such an op has only the generic form, if its format needs the rule.
impl OpDescription {
    /// All of these have one type. If all are variadic, they have one list of types.
    #[doc(alias = "AllTypesMatch")]
    pub fn same_types<N: Into<Cow<'static, str>>>(
        mut self,
        names: impl IntoIterator<Item = N>,
    ) -> Self {
        self.relations.push(Relation::Same(names.into_iter().map(Into::into).collect()));
        self
    }

    /// Each member of `target` has the type that `derive` computes from that of `source`.
    #[doc(alias = "TypesMatchWith", alias = "OptionalTypesMatchWith")]
    pub fn derived_type(
        mut self,
        target: impl Into<Cow<'static, str>>,
        source: impl Into<Cow<'static, str>>,
        derive: impl Fn(&Context, Type) -> Option<Type> + Send + Sync + 'static,
    ) -> Self {
        let rule = Rule::Derived(Arc::new(derive), source.into());
        self.relations.push(Relation::Directed(target.into(), rule));
        self
    }

    /// `target` has just the list of types that `derive` computes from those of `source`. A variadic
    /// side that is empty does not count as absent.
    #[doc(alias = "RangedTypesMatchWith")]
    pub fn derived_types(
        mut self,
        target: impl Into<Cow<'static, str>>,
        source: impl Into<Cow<'static, str>>,
        derive: impl Fn(&Context, &[Type]) -> Option<Vec<Type>> + Send + Sync + 'static,
    ) -> Self {
        let rule = Rule::DerivedList(Arc::new(derive), source.into());
        self.relations.push(Relation::Directed(target.into(), rule));
        self
    }
}

impl Registry {
    /// Lets an op's [format string](crate::text#format-strings) leave out the types of all results,
    /// though no rule gives them. `infer` computes them, or returns `None` for an op that is invalid.
    /// The verifier does not call it: an op with other types is printed in generic form.
    ///
    /// Call this before the format is attached, unless that is done
    /// [lazily](Self::attach_format_lazily).
    ///
    /// # Panics
    /// If no op is registered as `op`.
    #[doc(alias = "inferReturnTypes", alias = "InferTypeOpInterface")]
    #[track_caller]
    pub fn attach_result_types(
        &mut self,
        op: &str,
        infer: impl Fn(&Context, &PartialOp<'_>) -> Option<Vec<Type>> + Send + Sync + 'static,
    ) {
        self.info_mut(op).infer_results = Some(Arc::new(infer));
    }
}

/// What is known of an op when the types of its results are [inferred](Registry::attach_result_types).
/// It has not been verified.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PartialOp<'a> {
    /// The types of all operands.
    pub operand_types: &'a [Type],
    /// The dictionary of its properties, if it has any.
    pub properties: Option<Attribute>,
}

impl PartialOp<'_> {
    /// The property that is stored under `key`.
    pub fn property(&self, ctx: &Context, key: &str) -> Option<Attribute> {
        self.properties?.get(ctx, key)
    }
}

pub(crate) type InferResults = dyn Fn(&Context, &PartialOp<'_>) -> Option<Vec<Type>> + Send + Sync;

/// A rule of the op as a whole.
#[derive(Clone, Debug)]
pub(super) enum Relation {
    Same(Vec<Name>),
    Directed(Name, Rule<Name>),
}

/// A [`TypeRule`](super::TypeRule) with closures. `S` refers to the part of the op that the type
/// comes from.
#[derive(Clone)]
pub(super) enum Rule<S> {
    SameAs(S),
    Derived(DeriveType, S),
    Fixed(MakeType),
    SameList(S),
    DerivedList(DeriveList, S),
}

type DeriveType = Arc<dyn Fn(&Context, Type) -> Option<Type> + Send + Sync>;
type DeriveList = Arc<dyn Fn(&Context, &[Type]) -> Option<Vec<Type>> + Send + Sync>;

impl<S> Rule<S> {
    #[inline]
    pub(super) fn source(&self) -> Option<&S> {
        match self {
            Self::SameAs(source)
            | Self::Derived(_, source)
            | Self::SameList(source)
            | Self::DerivedList(_, source) => Some(source),
            Self::Fixed(_) => None,
        }
    }

    /// The same rule, with the source that `resolve` gives for its own.
    pub(super) fn resolved<T, E>(
        &self,
        resolve: impl FnOnce(&S) -> Result<T, E>,
    ) -> Result<Rule<T>, E> {
        Ok(match self {
            Self::SameAs(source) => Rule::SameAs(resolve(source)?),
            Self::Derived(derive, source) => Rule::Derived(derive.clone(), resolve(source)?),
            Self::Fixed(make) => Rule::Fixed(make.clone()),
            Self::SameList(source) => Rule::SameList(resolve(source)?),
            Self::DerivedList(derive, source) => {
                Rule::DerivedList(derive.clone(), resolve(source)?)
            }
        })
    }
}

impl<S: fmt::Debug> fmt::Debug for Rule<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rule").field("source", &self.source()).finish_non_exhaustive()
    }
}
