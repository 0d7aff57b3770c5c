//! A map from numbers whose clones share their memory.

use std::mem::take;
use std::sync::Arc;

/// A persistent trie. A clone takes constant time, and a write after it copies only the path to one
/// entry. That path has at most eight nodes, which bounds the recursion here.
#[derive(Clone, Default)]
pub(crate) enum PersistentMap<T> {
    #[default]
    Empty,
    Leaf(u32, T),
    /// The next digit of a key, from the lowest up, chooses the child. Not all children are empty.
    Branch(Arc<[Self; RADIX as usize]>),
}

const RADIX: u32 = 16;

impl<T: Clone> PersistentMap<T> {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    pub(crate) fn get(&self, key: u32) -> Option<&T> {
        let (mut node, mut digits) = (self, key);
        loop {
            match node {
                Self::Empty => return None,
                Self::Leaf(found, value) => return (*found == key).then_some(value),
                Self::Branch(children) => node = &children[(digits % RADIX) as usize],
            }
            digits /= RADIX;
        }
    }

    /// The value for `key`, which `start` creates if there is none.
    pub(crate) fn entry(&mut self, key: u32, start: impl FnOnce() -> T) -> &mut T {
        let leaf = self.place_of(key);
        if leaf.is_empty() {
            *leaf = Self::Leaf(key, start());
        }
        let Self::Leaf(_, value) = leaf else { unreachable!("a place is empty or a leaf") };
        value
    }

    pub(crate) fn insert(&mut self, key: u32, value: T) {
        *self.place_of(key) = Self::Leaf(key, value);
    }

    pub(crate) fn remove(&mut self, key: u32) {
        if self.get(key).is_some() {
            self.remove_leaf(key);
        }
    }

    /// Visits all entries, in no particular order.
    pub(crate) fn for_each(&self, visit: &mut impl FnMut(u32, &T)) {
        match self {
            Self::Empty => {}
            Self::Leaf(key, value) => visit(*key, value),
            Self::Branch(children) => children.iter().for_each(|child| child.for_each(visit)),
        }
    }

    /// The leaf of `key`, or the empty node where it belongs. A leaf that is in the way moves down.
    fn place_of(&mut self, key: u32) -> &mut Self {
        let (mut node, mut depth) = (self, 0);
        let digit = |key: u32, depth| (key / RADIX.pow(depth) % RADIX) as usize;
        loop {
            if let Self::Leaf(other, _) = *node
                && other != key
            {
                let mut children: [Self; RADIX as usize] = Default::default();
                children[digit(other, depth)] = take(node);
                *node = Self::Branch(Arc::new(children));
            }
            let Self::Branch(children) = node else { return node };
            node = &mut Arc::make_mut(children)[digit(key, depth)];
            depth += 1;
        }
    }

    /// Removes the leaf that `digits` lead to, and the branches that are empty without it.
    fn remove_leaf(&mut self, digits: u32) {
        if let Self::Branch(children) = self {
            let children = Arc::make_mut(children);
            children[(digits % RADIX) as usize].remove_leaf(digits / RADIX);
            if !children.iter().all(Self::is_empty) {
                return;
            }
        }
        *self = Self::Empty;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::PersistentMap;

    #[test]
    fn each_clone_keeps_the_entries_that_it_had() {
        // Some of these differ only in their highest digit.
        let keys = Vec::from_iter((0..40).chain([1 << 28, 2 << 28, u32::MAX, u32::MAX >> 1]));
        let (mut map, mut model) = (PersistentMap::default(), BTreeMap::new());
        let mut states = Vec::new();
        for (step, &key) in keys.iter().cycle().take(3 * keys.len()).enumerate() {
            if step < 2 * keys.len() {
                *map.entry(key, || 0) += step;
                *model.entry(key).or_insert(0) += step;
            } else {
                map.remove(key);
                model.remove(&key);
            }
            states.push((map.clone(), model.clone()));
        }
        for (map, model) in states {
            let mut visited = BTreeMap::new();
            map.for_each(&mut |key, &value| _ = visited.insert(key, value));
            assert_eq!((&visited, map.is_empty()), (&model, model.is_empty()));
            assert!(keys.iter().all(|key| map.get(*key) == model.get(key)));
        }
    }
}
