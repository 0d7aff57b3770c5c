//! The contents of a Python object for a type, attribute or location.

use ixir::context::{self as core, BlobGuard};
use pyo3::prelude::*;

use super::context::Context;
use crate::stack;

/// A type, attribute or location, with the context that it belongs to.
pub(crate) struct Interned<T> {
    pub(crate) context: Py<Context>,
    pub(crate) value: T,
    /// The object may outlive the ops that its value was read from.
    _blobs: BlobGuard,
}

/// A value that may refer to resources.
pub(crate) trait HasBlobs: Copy {
    fn guard(self, ctx: &core::Context) -> BlobGuard;
}

macro_rules! has_blobs {
    ($($ty:ty $(=> $field:ident)?),*) => {$(
        impl HasBlobs for $ty {
            fn guard(self, ctx: &core::Context) -> BlobGuard {
                self$(.$field)?.keep_blobs(ctx)
            }
        }
    )*};
}

has_blobs!(core::Attribute, core::Type, core::Location, core::NamedAttribute => value);

impl<T: HasBlobs> Interned<T> {
    pub(crate) fn new(context: &Bound<'_, Context>, value: T) -> Self {
        let blobs = stack::with_room(|| value.guard(&context.get().interner));
        Self { context: context.clone().unbind(), value, _blobs: blobs }
    }

    pub(crate) fn interner(&self) -> &ixir::context::Context {
        &self.context.get().interner
    }

    /// The value, if it is of this context.
    pub(crate) fn get(&self, context: &Bound<'_, Context>) -> PyResult<T> {
        Context::check_same(context, &self.context, "type, attribute or location")?;
        Ok(self.value)
    }
}

impl<T: PartialEq> PartialEq for Interned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: std::hash::Hash> std::hash::Hash for Interned<T> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.value.hash(hasher);
    }
}
