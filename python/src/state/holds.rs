//! Which ops and blocks Python can still reach.
//!
//! An object holds its op or block, and whatever is held holds its parent once. So a tree is held
//! exactly while there is an object for something in it, wherever that has moved, and taking or
//! giving up a hold stops at the first ancestor that has another.

use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashMap;
use foldhash::fast::FixedState;
use ixir::ir::{Block, Ir, Op, Region, Value, ValueKind};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::{Garbage, State};
use crate::context::{Context, Locked};

/// A handle that keeps its context and the tree around it alive.
pub(crate) struct Held<T> {
    pub(crate) context: Py<Context>,
    handle: T,
    node: Node,
}

/// What a hold is taken on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Node {
    Op(Op),
    Block(Block),
}

/// Leaves out the variant, which the stamps tell apart anyway.
impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(match self {
            Node::Op(op) => op.to_bits(),
            Node::Block(block) => block.to_bits(),
        });
    }
}

/// What a Python object can stand for.
pub(crate) trait Handle: Copy + Eq + Hash {
    const NOUN: &str;

    fn exists(self, ir: &Ir) -> bool;

    /// The op or block that this is, or is part of for good.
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
    /// Holds a live handle.
    pub(crate) fn new(state: &mut Locked<'_>, handle: T) -> Self {
        let node = handle.node(state);
        let State { ir, holds, .. } = &mut **state;
        holds.acquire(ir, Some(node));
        Self { context: state.context().clone().unbind(), handle, node }
    }

    /// Takes the state of the handle's context, and checks the handle.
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

    /// Holds what `step` leads to.
    pub(crate) fn map<U: Handle>(
        &self,
        py: Python<'_>,
        step: impl FnOnce(T, &Ir) -> PyResult<U>,
    ) -> PyResult<Held<U>> {
        let (mut state, handle) = self.lock(py)?;
        let next = step(handle, &state)?;
        Ok(Held::new(&mut state, next))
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

impl State {
    pub(crate) fn release(&mut self, node: Node) {
        self.holds.release(Some(node), &mut self.garbage);
    }
}

#[derive(Default)]
pub(super) struct Holds(HashMap<Node, Hold>);

struct Hold {
    /// The objects for the node, plus its children that are held.
    count: usize,
    parent: Option<Node>,
}

impl Holds {
    pub(super) fn contains(&self, op: Op) -> bool {
        self.0.contains_key(&Node::Op(op))
    }

    /// Makes `node`, if it is held, hold the parent that it has now.
    pub(super) fn reparent(&mut self, ir: &Ir, node: Node, garbage: &mut Garbage) {
        let Some(hold) = self.0.get_mut(&node) else { return };
        let new = node.parent(ir);
        let old = std::mem::replace(&mut hold.parent, new);
        self.acquire(ir, new);
        self.release(old, garbage);
    }

    pub(super) fn reparent_all(&mut self, ir: &Ir, garbage: &mut Garbage) {
        for node in self.0.keys().copied().collect::<Vec<_>>() {
            self.reparent(ir, node, garbage);
        }
    }

    fn acquire(&mut self, ir: &Ir, mut next: Option<Node>) {
        while let Some(node) = next {
            match self.0.entry(node) {
                Entry::Occupied(hold) => return hold.into_mut().count += 1,
                Entry::Vacant(hold) => {
                    next = node.parent(ir);
                    hold.insert(Hold { count: 1, parent: next });
                }
            }
        }
    }

    fn release(&mut self, mut next: Option<Node>, garbage: &mut Garbage) {
        while let Some(node) = next
            && let Entry::Occupied(mut hold) = self.0.entry(node)
        {
            hold.get_mut().count -= 1;
            if hold.get().count > 0 {
                return;
            }
            next = hold.remove().parent;
            if let (Node::Op(root), None) = (node, next) {
                garbage.suspect(root);
            }
        }
    }
}

impl Node {
    fn parent(self, ir: &Ir) -> Option<Node> {
        match self {
            Node::Op(op) if op.is_live(ir) => op.parent_block(ir).map(Node::Block),
            Node::Block(block) if block.is_live(ir) => block.parent_op(ir).map(Node::Op),
            _ => None,
        }
    }
}
