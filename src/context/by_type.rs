//! Maps whose keys are Rust types. The registry keeps hooks in them without knowing their types.

use std::any::{Any, TypeId};
use std::hash::BuildHasher;

use foldhash::fast::{FixedState, FoldHasher};
use hashbrown::HashMap;

pub(super) type ByType<V> = HashMap<TypeId, V, Unseeded>;

/// Holds at most one value of each type.
#[derive(Clone, Default)]
pub(crate) struct AnyMap(ByType<Erased>);

impl AnyMap {
    #[inline]
    pub(crate) fn get<T: Any>(&self) -> Option<&T> {
        self.0.get(&TypeId::of::<T>())?.value.downcast_ref()
    }

    pub(crate) fn insert<T: Any + Clone + Send + Sync>(&mut self, value: T) {
        self.0.insert(TypeId::of::<T>(), Erased::new(value));
    }

    pub(crate) fn get_or_default<T: Any + Clone + Default + Send + Sync>(&mut self) -> &mut T {
        let entry = self.0.entry(TypeId::of::<T>()).or_insert_with(|| Erased::new(T::default()));
        entry.value.downcast_mut().expect("a value is stored under its own type")
    }
}

/// Hashes without a seed, so that the hash of a type that is known at compile time is a constant.
#[derive(Clone, Copy, Default)]
pub(super) struct Unseeded;

impl BuildHasher for Unseeded {
    type Hasher = FoldHasher<'static>;

    #[inline(always)]
    fn build_hasher(&self) -> Self::Hasher {
        FixedState::default().build_hasher()
    }
}

/// A value of any type that can still be cloned.
struct Erased {
    value: Box<dyn Any + Send + Sync>,
    clone: fn(&dyn Any) -> Self,
}

impl Erased {
    fn new<T: Any + Clone + Send + Sync>(value: T) -> Self {
        let clone = |value: &dyn Any| {
            Self::new(value.downcast_ref::<T>().expect("it was made as one").clone())
        };
        Self { value: Box::new(value), clone }
    }
}

impl Clone for Erased {
    fn clone(&self) -> Self {
        (self.clone)(&*self.value)
    }
}
