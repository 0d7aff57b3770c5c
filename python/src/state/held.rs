//! The contents of a Python object for an op, block, region or value.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use ixir::ir::{Block, Ir, Op, Region, Value, ValueKind};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::State;
use super::context::{Context, Locked};
use super::holds::Node;

/// A handle that keeps its context and the tree around it alive.
pub(crate) struct Held<T> {
    pub(crate) context: Py<Context>,
    handle: T,
    node: Node,
}

/// A handle that a Python object can wrap.
pub(crate) trait Handle: Copy + Eq + Hash {
    const NOUN: &str;

    fn exists(self, ir: &Ir) -> bool;

    /// This op or block, or the one that owns this value or region.
    fn node(self, ir: &Ir) -> Node;
}

macro_rules! handle {
    ($name:ident, $noun:literal, |$this:ident, $ir:pat_param| $node:expr) => {
        impl Handle for $name {
            const NOUN: &str = $noun;

            fn exists(self, ir: &Ir) -> bool {
                self.is_live(ir)
            }

            fn node(self, $ir: &Ir) -> Node {
                let $this = self;
                $node
            }
        }
    };
}

handle!(Op, "operation", |op, _| Node::Op(op));
handle!(Block, "block", |block, _| Node::Block(block));
handle!(Region, "region", |region, ir| Node::Op(region.parent_op(ir)));
handle!(Value, "value", |value, ir| match value.kind(ir) {
    ValueKind::Result { op, .. } => Node::Op(op),
    ValueKind::Argument { block, .. } => Node::Block(block),
});

impl<T: Handle> Held<T> {
    /// Takes a hold on a live handle.
    pub(crate) fn new(state: &mut Locked<'_>, handle: T) -> Self {
        let node = handle.node(state);
        let State { ir, holds, .. } = &mut **state;
        holds.acquire(ir, Some(node));
        Self { context: state.context().clone().unbind(), handle, node }
    }

    /// Locks the state of the handle's context, and checks the handle.
    pub(crate) fn lock<'a>(&'a self, py: Python<'a>) -> PyResult<(Locked<'a>, T)> {
        let state = Locked::new(self.context.bind(py))?;
        let handle = self.get(&state)?;
        Ok((state, handle))
    }

    /// The handle, if it is live and of this context.
    pub(crate) fn get(&self, state: &Locked<'_>) -> PyResult<T> {
        Context::check_same(state.context(), &self.context, T::NOUN)?;
        match self.handle.exists(state) {
            true => Ok(self.handle),
            false => Err(PyRuntimeError::new_err(format!("the {} has been erased", T::NOUN))),
        }
    }

    pub(crate) fn read<R>(&self, py: Python<'_>, read: impl FnOnce(T, &Ir) -> R) -> PyResult<R> {
        let (state, handle) = self.lock(py)?;
        Ok(read(handle, &state))
    }

    /// Holds the handle that `step` returns.
    pub(crate) fn map<U: Handle>(
        &self,
        py: Python<'_>,
        step: impl FnOnce(T, &Ir) -> PyResult<U>,
    ) -> PyResult<Held<U>> {
        let (mut state, handle) = self.lock(py)?;
        let next = step(handle, &state)?;
        Ok(Held::new(&mut state, next))
    }

    /// Holds each of the handles that `parts` returns.
    pub(crate) fn map_all<U: Handle>(
        &self,
        py: Python<'_>,
        parts: impl FnOnce(T, &Ir) -> Vec<U>,
    ) -> PyResult<Vec<Held<U>>> {
        let (mut state, handle) = self.lock(py)?;
        Ok(parts(handle, &state).into_iter().map(|part| Held::new(&mut state, part)).collect())
    }

    pub(crate) fn try_clone(&self, py: Python<'_>) -> PyResult<Self> {
        self.map(py, |handle, _| Ok(handle))
    }

    pub(crate) fn is_live(&self, py: Python<'_>) -> PyResult<bool> {
        let state = Locked::new(self.context.bind(py))?;
        Ok(self.handle.exists(&state))
    }

    pub(crate) fn node(&self) -> Node {
        self.node
    }

    pub(crate) fn hash(&self) -> u64 {
        FixedState::default().hash_one(self.handle)
    }
}

impl<T: Eq> PartialEq for Held<T> {
    fn eq(&self, other: &Self) -> bool {
        self.handle == other.handle && self.context.is(&other.context)
    }
}

impl<T> Drop for Held<T> {
    fn drop(&mut self) {
        self.context.get().release(self.node);
    }
}
