//! The types of the properties that functions and calls have.

use std::ops::Deref;

use crate::context::{Attribute, Context, InvalidValue, Type};
use crate::definition::AsAttribute;

/// A [`Type`] that is known to be a function's. It derefs to the type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionType(Type);

/// A dictionary of attributes for each argument of a function, or for each result.
#[doc(alias = "DictArrayAttr")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dictionaries(Attribute);

impl FunctionType {
    /// Interns `(inputs) -> (results)`. Linear.
    #[track_caller]
    pub fn new(ctx: &Context, inputs: &[Type], results: &[Type]) -> Self {
        Self(Type::function(ctx, inputs, results))
    }

    /// `ty`, if it is a function's.
    #[track_caller]
    pub fn from_type(ctx: &Context, ty: Type) -> Option<Self> {
        ty.as_function(ctx).map(|_| Self(ty))
    }

    /// The types of the arguments.
    #[track_caller]
    pub fn inputs(self, ctx: &Context) -> &[Type] {
        self.0.as_function(ctx).expect("it was checked on creation").0
    }

    /// The types of the results.
    #[track_caller]
    pub fn results(self, ctx: &Context) -> &[Type] {
        self.0.as_function(ctx).expect("it was checked on creation").1
    }
}

impl Deref for FunctionType {
    type Target = Type;

    fn deref(&self) -> &Type {
        &self.0
    }
}

impl AsAttribute for FunctionType {
    const SUMMARY: &'static str = "a function type";

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        Self::from_type(ctx, attribute.as_type(ctx)?)
    }

    fn try_into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
        self.0.try_into_attribute(ctx)
    }
}

impl Dictionaries {
    /// Interns the list. Linear.
    ///
    /// # Panics
    /// If an item is not a dictionary.
    #[track_caller]
    pub fn new(ctx: &Context, dictionaries: &[Attribute]) -> Self {
        Self::from_attribute(ctx, Attribute::array(ctx, dictionaries))
            .expect("an item is not a dictionary")
    }

    /// The dictionaries.
    #[track_caller]
    pub fn as_slice(self, ctx: &Context) -> &[Attribute] {
        self.0.as_array(ctx).expect("it was checked on creation")
    }
}

impl AsAttribute for Dictionaries {
    const SUMMARY: &'static str = "an array of dictionaries";

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        let mut items = attribute.as_array(ctx)?.iter();
        items.all(|item| item.as_dictionary(ctx).is_some()).then_some(Self(attribute))
    }

    fn try_into_attribute(self, _: &Context) -> Result<Attribute, InvalidValue> {
        Ok(self.0)
    }
}
