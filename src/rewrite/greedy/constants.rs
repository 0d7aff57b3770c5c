//! Keeping one op for each constant, at the start of its [scope](super::scopes).

use hashbrown::HashMap;

use crate::context::{Attribute, Location, OpName, Type};
use crate::definition::Trait;
use crate::ir::{Build, Header, InsertPoint, Ir, Op, OpView, Region, RowMap};
use crate::rewrite::Rewriter;
use crate::rewrite::closures::Materializer;
use crate::rewrite::matching::constant_value;

pub(super) struct ConstantPool {
    /// For each op name that has been seen, the index of its dialect in `dialects`.
    dialect_of: RowMap<Option<u32>>,
    /// For each dialect, one of its op names and its hook for creating constants.
    dialects: Vec<(OpName, Option<Materializer>)>,
    /// The op for each constant, with the header that it had when it was added. The op may have
    /// changed since, so an entry is checked on each lookup.
    known: HashMap<Key, (Op, Header)>,
    /// The size of `known` at which the entries of erased ops are next removed.
    prune_at: usize,
    /// A direct-mapped cache from the header of a constant op to its value.
    recent: Box<[Option<(Header, Attribute)>; 1 << RECENT_BITS]>,
}

/// A table up to this size is not worth pruning or shrinking.
const SMALL: usize = 1024;

/// About the number of constants in a small function.
const USUAL_CONSTANTS: usize = 14;

/// The base-2 logarithm of the size of [`ConstantPool::recent`].
const RECENT_BITS: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    scope: Region,
    dialect: u32,
    value: Attribute,
    ty: Type,
    attributes: Attribute,
}

impl ConstantPool {
    pub(super) fn new() -> Self {
        Self {
            dialect_of: RowMap::new(0, None),
            dialects: Vec::new(),
            known: HashMap::with_capacity(USUAL_CONSTANTS),
            prune_at: SMALL,
            recent: Box::new([None; _]),
        }
    }

    pub(super) fn clear(&mut self) {
        // Clearing is linear in the capacity, so one large function would slow all later ones down.
        if self.known.capacity() > SMALL {
            self.known = HashMap::new()
        } else {
            self.known.clear()
        }
        self.prune_at = SMALL;
    }

    /// The value of a constant op, from the cache or else from its fold hook.
    #[inline(always)]
    pub(super) fn value(&mut self, op: OpView<'_>) -> Option<Attribute> {
        if !op.is_simple() {
            return constant_value(op.op(), op.ir());
        }
        let header = op.header();
        let entry = &mut self.recent[header.slot(RECENT_BITS)];
        match *entry {
            Some((known, value)) if known == header => Some(value),
            _ => Some(entry.insert((header, constant_value(op.op(), op.ir())?)).1),
        }
    }

    /// Erases a constant op if it is unused, or replaces it by an equal one in the pool, or else
    /// hoists it and adds it to the pool. `is_in_order` says that the constants pooled so far come
    /// before it in the program.
    pub(super) fn simplify(
        &mut self,
        rw: &mut Rewriter<'_>,
        scope: Option<Region>,
        op: Op,
        is_in_order: bool,
    ) -> Option<()> {
        if op.view(rw).use_empty() {
            rw.erase_op(op);
            return Some(());
        }
        let key = self.key(rw, scope?, op)?;
        let scope = key.scope;
        match self.find(rw, key) {
            Some(kept) if kept == op => {}
            Some(kept) => {
                if !is_in_order {
                    hoist(rw, kept, scope);
                }
                if kept.loc(rw) != op.loc(rw) {
                    rw.set_op_loc(kept, Location::unknown(rw));
                }
                rw.replace_op_with(op, kept);
            }
            None => {
                let follows_constants =
                    op.prev(rw).is_none_or(|prev| prev.has_trait(rw, Trait::Constant));
                if !(is_in_order
                    && follows_constants
                    && op.parent_block(rw) == scope.entry_block(rw))
                {
                    hoist(rw, op, scope);
                }
                self.keep(rw, key, op);
            }
        }
        Some(())
    }

    /// Finds or creates a constant op that dominates `user` and is in its dialect.
    pub(super) fn get(
        &mut self,
        rw: &mut Rewriter<'_>,
        scope: Region,
        user: Op,
        value: Attribute,
        ty: Type,
    ) -> Option<Op> {
        let dialect = self.dialect(rw, user);
        let key = Key { scope, dialect, value, ty, attributes: Attribute::empty_dictionary(rw) };
        if let Some(kept) = self.find(rw, key) {
            hoist(rw, kept, scope);
            return Some(kept);
        }
        rw.set_insert_point(InsertPoint::Start(scope.entry_block(rw)?));
        let op = self.dialects[dialect as usize].1.as_ref()?.build(rw, value, ty)?;
        let is_constant = op.has_trait(rw, Trait::Constant) && self.value(op.view(rw)).is_some();
        if is_constant && op.result_types(rw).eq([ty]) {
            self.keep(rw, key, op);
        }
        Some(op)
    }

    #[inline(always)]
    fn key(&mut self, ir: &Ir, scope: Region, op: Op) -> Option<Key> {
        let (value, ty) = (self.value(op.view(ir))?, op.result_types(ir).next()?);
        Some(Key { scope, dialect: self.dialect(ir, op), value, ty, attributes: op.attributes(ir) })
    }

    /// The index of an op's dialect in `dialects`.
    #[inline]
    fn dialect(&mut self, ir: &Ir, op: Op) -> u32 {
        let name = op.name(ir);
        let known = self.dialect_of.get(name.raw(ir).index() as u32);
        known.unwrap_or_else(|| self.add_name(ir, name))
    }

    #[cold]
    fn add_name(&mut self, ir: &Ir, name: OpName) -> u32 {
        let dialect = name.dialect(ir);
        let known = self.dialects.iter().position(|(other, _)| other.dialect(ir) == dialect);
        let place = known.unwrap_or_else(|| {
            self.dialects.push((name, Materializer::of(dialect, ir)));
            self.dialects.len() - 1
        });
        self.dialect_of.set(name.raw(ir).index() as u32, Some(place as u32));
        place as u32
    }

    #[inline(always)]
    fn find(&self, ir: &Ir, key: Key) -> Option<Op> {
        let &(op, header) = self.known.get(&key)?;
        let is_current = op.is_live(ir)
            && op.view(ir).header() == header
            && op.parent_region(ir) == Some(key.scope);
        is_current.then_some(op)
    }

    fn keep(&mut self, ir: &Ir, key: Key, op: Op) {
        if self.known.len() >= self.prune_at {
            self.known.retain(|_, (op, _)| op.is_live(ir));
            self.prune_at = SMALL + 2 * self.known.len();
        }
        self.known.insert(key, (op, op.view(ir).header()));
    }
}

/// Moves a constant to the very start of its scope, where it dominates all possible users.
fn hoist(rw: &mut Rewriter<'_>, op: Op, scope: Region) {
    let entry = scope.entry_block(rw).expect("the scope holds the op");
    if op.parent_block(rw) != Some(entry) {
        // With its old location, a debugger would appear to jump around in the source.
        rw.set_op_loc(op, Location::unknown(rw));
    }
    rw.move_to_start(op, entry);
}
