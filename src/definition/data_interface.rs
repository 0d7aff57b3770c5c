//! Interfaces of types and attributes: how they are stored, and how a cast finds one.

use std::ops::Deref;
use std::sync::Arc;

use super::data::{CheckedData, interned, kind_of_handle};
use super::predicate::Test;
use super::{DataDefinition, DataHandle};
use crate::context::{Context, Registry};

/// A view of some types or attributes, as `H` says: a wrapper from
/// [`define_data!`](crate::define_data), or an interface.
pub trait FromData<H>: Sized {
    /// The view of `handle`, if it has one.
    fn from_data(handle: H, ctx: &Context) -> Option<Self>;
}

/// What can implement an interface of types or attributes: a wrapper from
/// [`define_data!`](crate::define_data), or a [`DataModel`].
pub trait DataWrapper<H>: Deref<Target = H> + Copy + 'static {
    /// The name of the wrapper's definition. A model has none, and gives its own for messages.
    #[doc(hidden)]
    const DEFINITION: &'static str;

    /// Wraps a value that the interface is attached to.
    #[doc(hidden)]
    fn from_handle(handle: H) -> Self;
}

/// A wrapper around any type or any attribute, from [`define_model!`](crate::define_model).
pub trait DataModel {}

impl<D: DataDefinition> FromData<D::Handle> for D {
    #[inline]
    #[track_caller]
    fn from_data(handle: D::Handle, ctx: &Context) -> Option<Self> {
        super::data::cast(ctx, handle)
    }
}

impl<D: DataDefinition> DataWrapper<D::Handle> for D {
    const DEFINITION: &'static str = D::NAME;

    #[inline]
    fn from_handle(handle: D::Handle) -> Self {
        D::wrap(CheckedData(handle))
    }
}

/// Makes the view `V` of a handle, with the methods of one implementation.
type MakeView<H, V> = fn(H) -> V;

/// An implementation for the values that pass a test.
type Fallback<H, V> = (Test<H>, MakeView<H, V>);

/// Stores an implementation under the definition that is registered as `name`.
#[track_caller]
pub fn attach_data_interface<H: DataHandle, V: 'static>(
    registry: &mut Registry,
    name: &str,
    view: MakeView<H, V>,
) {
    registry.data.hooks_mut(kind_of_handle::<H>(), name).insert(view);
}

/// Stores an implementation for the values that pass `test` and have none of their own.
pub fn attach_data_fallback<H: DataHandle, V: 'static>(
    registry: &mut Registry,
    test: impl Fn(H, &Context) -> bool + Send + Sync + 'static,
    view: MakeView<H, V>,
) {
    registry.data.fallbacks.get_or_default::<Vec<Fallback<H, V>>>().push((Arc::new(test), view));
}

/// The view of `handle` through an interface: its definition's, or else the latest fallback that fits.
#[inline]
#[track_caller]
pub fn cast_data_interface<H: DataHandle, V: 'static>(handle: H, ctx: &Context) -> Option<V> {
    let value = interned(handle).as_dialect_value(ctx);
    let definition = value.and_then(|value| value.definition(ctx, kind_of_handle::<H>()));
    if let Some(view) = definition.and_then(|own| own.hooks.get::<MakeView<H, V>>()) {
        return Some(view(handle));
    }
    let fallbacks = ctx.data_fallbacks().get::<Vec<Fallback<H, V>>>()?;
    let (_, view) = fallbacks.iter().rev().find(|(test, _)| test(handle, ctx))?;
    Some(view(handle))
}
