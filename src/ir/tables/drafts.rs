//! Drafts: the uninterned copies of large dictionaries that are being edited entry by entry.
//! Without them, every edit would intern a whole new dictionary.
//!
//! The op's row holds [`RawAttribute::DRAFT`] in place of such a dictionary. Drafts are shared and
//! copied on write, so a transaction, a snapshot or a copy of the op needs only a reference.

use std::sync::Arc;

use super::OpData;
use crate::context::{Draft, RawAttribute};

/// One of an op's two dictionaries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ir) enum Dictionary {
    Properties,
    Attributes,
}

/// The drafts of all ops, in a persistent trie. A clone shares all nodes, and a write after it
/// copies only the path to one draft, so a transaction does not pay for the drafts that it leaves
/// alone.
#[derive(Clone, Default)]
pub(in crate::ir) struct Drafts(Trie);

/// Every leaf is at the depth `LEVELS`, and every branch has a leaf below it.
#[derive(Clone, Default)]
enum Trie {
    #[default]
    Empty,
    Leaf(Arc<Draft>),
    Branch(Arc<[Trie; 1 << DIGIT_BITS]>),
}

const DIGIT_BITS: u32 = 4;
const LEVELS: u32 = u32::BITS / DIGIT_BITS;

impl Drafts {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(in crate::ir) fn get(&self, op: u32, which: Dictionary) -> Option<&Arc<Draft>> {
        let mut node = &self.0;
        for digit in path(op, which) {
            let Trie::Branch(children) = node else { return None };
            node = &children[digit];
        }
        if let Trie::Leaf(draft) = node { Some(draft) } else { None }
    }

    /// The draft, for editing. If there is none, `start` creates it.
    pub(in crate::ir) fn edit(
        &mut self,
        op: u32,
        which: Dictionary,
        start: impl FnOnce() -> Draft,
    ) -> &mut Draft {
        let leaf = self.leaf_mut(op, which);
        if leaf.is_empty() {
            *leaf = Trie::Leaf(Arc::new(start()));
        }
        let Trie::Leaf(draft) = leaf else { unreachable!("a whole path ends at a leaf") };
        Arc::make_mut(draft)
    }

    #[inline]
    pub(in crate::ir) fn remove(&mut self, op: u32, which: Dictionary) {
        if !self.is_empty() {
            self.remove_if_present(op, which);
        }
    }

    #[cold]
    pub(super) fn insert(&mut self, op: u32, which: Dictionary, draft: Arc<Draft>) {
        *self.leaf_mut(op, which) = Trie::Leaf(draft);
    }

    #[cold]
    fn remove_if_present(&mut self, op: u32, which: Dictionary) {
        if self.get(op, which).is_some() {
            self.0.remove(path(op, which));
        }
    }

    fn leaf_mut(&mut self, op: u32, which: Dictionary) -> &mut Trie {
        path(op, which).fold(&mut self.0, |node, digit| &mut node.children_mut()[digit])
    }
}

impl Trie {
    #[inline]
    fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// The children of a branch, which are copied if they are shared. An empty node becomes a
    /// branch.
    fn children_mut(&mut self) -> &mut [Self] {
        if self.is_empty() {
            *self = Self::Branch(Arc::default());
        }
        let Self::Branch(children) = self else { unreachable!("a leaf ends its path") };
        Arc::make_mut(children).as_mut_slice()
    }

    /// Removes the leaf at the end of `path`, and the branches that are empty without it.
    fn remove(&mut self, mut path: impl Iterator<Item = usize>) {
        if let Some(digit) = path.next() {
            let children = self.children_mut();
            children[digit].remove(path);
            if !children.iter().all(Self::is_empty) {
                return;
            }
        }
        *self = Self::Empty;
    }
}

/// The child to take at each level. The high digits come first, so neighbouring ops share branches.
fn path(op: u32, which: Dictionary) -> impl Iterator<Item = usize> {
    let key = 2 * op + which as u32;
    (0..LEVELS).rev().map(move |level| (key >> (level * DIGIT_BITS)) as usize % (1 << DIGIT_BITS))
}

impl OpData {
    #[inline]
    pub(in crate::ir) fn has_draft(&self) -> bool {
        self.attributes == RawAttribute::DRAFT || self.properties == Some(RawAttribute::DRAFT)
    }
}
