//! The declaration of an op's property.

use super::{AsAttribute, AttributePredicate};
use crate::context::{Attribute, Context};

/// The declaration of one property.
#[derive(Clone, Copy, Debug)]
pub struct PropertyDef {
    /// The name of the accessor, which format strings use too.
    pub name: &'static str,
    /// The key under which the op stores it.
    pub key: &'static str,
    /// Whether an op may be without it.
    pub absence: Absence,
    pub(super) constraint: fn() -> AttributePredicate,
    /// The value that an optional property is understood to have if it is absent.
    pub(super) implied: Option<fn(&Context) -> Attribute>,
}

/// What it means if an op lacks a property.
#[derive(Clone, Copy, Debug)]
pub enum Absence {
    /// The op is invalid.
    Invalid,
    /// Nothing: the property is optional.
    Allowed,
    /// It has this default, which builders and the parser fill in.
    Default(fn(&Context) -> Attribute),
}

impl PropertyDef {
    /// A property of type `P`.
    #[doc(hidden)]
    pub const fn new<P: AsAttribute + 'static>(
        name: &'static str,
        key: &'static str,
        absence: Absence,
    ) -> Self {
        Self { name, key, absence, constraint: AttributePredicate::of::<P>, implied: None }
    }

    /// The same optional property, with a value that custom syntax leaves out.
    #[doc(hidden)]
    pub const fn implying(self, make: fn(&Context) -> Attribute) -> Self {
        Self { implied: Some(make), ..self }
    }
}
