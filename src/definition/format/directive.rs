//! The `custom<Name>(...)` directives that users register, and what a format passes to one.

use hashbrown::HashMap;

use super::program::{Argument, Call, Hooks, Result};
use crate::context::Name;

/// What a [custom directive](crate::context::Registry::add_directive) takes as one of its arguments.
/// Each kind may also be given inside `ref(...)` or `qualified(...)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ArgumentKind {
    /// `$name`, for a group of operands of any arity.
    Operands,
    /// `type(...)`.
    Types,
    /// `$name`, for a property.
    Attribute,
    /// `$name`, for a group of successors.
    Successors,
    /// `$name`, for a group of regions.
    Regions,
    /// `attr-dict` or `prop-dict`.
    Dictionary,
    /// A string in quotes, which in TableGen is a C++ expression.
    Text,
}

impl Argument {
    pub(crate) fn kind(self) -> ArgumentKind {
        match self {
            Self::Operands(..) => ArgumentKind::Operands,
            Self::Types(_) => ArgumentKind::Types,
            Self::Property(_) => ArgumentKind::Attribute,
            Self::Successors(_) => ArgumentKind::Successors,
            Self::Regions(_) => ArgumentKind::Regions,
            Self::AttrDict | Self::PropDict => ArgumentKind::Dictionary,
            Self::Text(_) => ArgumentKind::Text,
        }
    }
}

/// The directives of a registry, by their dialect. They are kept apart from the dialects, so that one
/// can be added before its dialect is loaded.
#[derive(Clone, Default)]
pub(crate) struct Directives(HashMap<Name, Vec<Directive>>);

#[derive(Clone)]
pub(crate) struct Directive {
    pub(crate) name: Name,
    pub(crate) kinds: Vec<ArgumentKind>,
    pub(crate) hooks: Hooks,
}

impl Directives {
    pub(crate) fn add(&mut self, dialect: Name, directive: Directive) {
        self.0.entry(dialect).or_default().push(directive);
    }

    /// The directives that the format of the op `op` can use.
    pub(super) fn for_op(&self, op: &str) -> &[Directive] {
        let dialect = op.split_once('.').map_or(op, |(dialect, _)| dialect);
        self.0.get(dialect).map_or(&[], Vec::as_slice)
    }
}

impl Call {
    /// Binds the arguments to the latest of the `known` directives that has this name and takes them.
    pub(super) fn new(known: &[Directive], name: &str, arguments: Vec<Argument>) -> Result<Self> {
        let kinds = Vec::from_iter(arguments.iter().map(|argument| argument.kind()));
        let mut named = known.iter().filter(|directive| directive.name == name);
        match named.clone().rfind(|directive| directive.kinds == kinds) {
            Some(directive) => {
                Ok(Self { hooks: directive.hooks.clone(), arguments, if_absent: None })
            }
            None if named.next().is_some() => {
                Err(format!("the directive 'custom<{name}>' does not take {kinds:?}"))
            }
            None => Err(format!("the directive 'custom<{name}>' is not registered")),
        }
    }
}
