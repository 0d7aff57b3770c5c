//! Visiting the types, attributes and locations that are nested in others.

use std::fmt;

use hashbrown::HashSet;

use super::{Attribute, Context, Interned, Location, Type};

/// An iterator over types, attributes and locations and all that is nested in them, in pre-order.
///
/// It yields each distinct value once, so it is linear in the distinct values and their direct
/// children, however much they share. It enters the parameters of a dialect's types and attributes,
/// and the aliases and symbol references in the bodies of unknown ones. A dictionary's keys are
/// yielded as strings. A float attribute has a format and no type, so nothing is nested in it.
///
/// [`Type::walk`] makes one for a single value. To visit many values that may share parts, keep one
/// walker and call [`walk`](Self::walk) for each.
///
/// ```
/// use ixir::context::{Context, Interned, Type, Walker};
///
/// let ctx = &Context::default();
/// let (byte, index) = (Type::integer(ctx, 8), Type::index(ctx));
/// let unary = Type::function(ctx, &[byte], &[byte]);
/// assert!(unary.walk(ctx).eq([unary, byte].map(Interned::from)));
///
/// let mut walker = Walker::new(ctx);
/// assert_eq!(walker.walk(unary).count(), 2);
/// let binary = Type::function(ctx, &[unary, index], &[byte]);
/// assert!(walker.walk(binary).eq([binary, index].map(Interned::from)));
/// ```
#[doc(alias = "AttrTypeWalker")]
#[derive(Clone)]
#[must_use = "a walker does nothing unless it is iterated"]
pub struct Walker<'a> {
    ctx: &'a Context,
    visited: HashSet<Interned>,
    /// The values still to visit, the next one last.
    pending: Vec<Interned>,
    /// The value that was yielded last, if its children are yet to be added to `pending`.
    unexpanded: Option<Interned>,
}

impl<'a> Walker<'a> {
    /// A walker that has nothing to visit yet.
    pub fn new(ctx: &'a Context) -> Self {
        Self { ctx, visited: HashSet::new(), pending: Vec::new(), unexpanded: None }
    }

    /// Goes on with `root` and what is nested in it, leaving out the values that were visited
    /// before. The rest of an unfinished walk comes after that.
    pub fn walk(&mut self, root: impl Into<Interned>) -> &mut Self {
        self.expand();
        self.pending.push(root.into());
        self
    }

    /// Does not enter the value that was yielded last.
    pub fn skip_nested(&mut self) {
        self.unexpanded = None;
    }

    fn expand(&mut self) {
        if let Some(parent) = self.unexpanded.take() {
            let first_child = self.pending.len();
            parent.for_each_child(self.ctx, &mut |child| self.pending.push(child));
            self.pending[first_child..].reverse();
        }
    }
}

impl Iterator for Walker<'_> {
    type Item = Interned;

    fn next(&mut self) -> Option<Interned> {
        self.expand();
        while let Some(value) = self.pending.pop() {
            if self.visited.insert(value) {
                self.unexpanded = Some(value);
                return Some(value);
            }
        }
        None
    }
}

impl fmt::Debug for Walker<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Walker").field("visited", &self.visited.len()).finish_non_exhaustive()
    }
}

macro_rules! walk_methods {
    ($($handle:ident),+) => {$(
        impl $handle {
            /// This value, and then each distinct type, attribute and location nested in it.
            pub fn walk(self, ctx: &Context) -> Walker<'_> {
                Walker { pending: vec![self.into()], ..Walker::new(ctx) }
            }
        }
    )+};
}
walk_methods!(Type, Attribute, Location);
