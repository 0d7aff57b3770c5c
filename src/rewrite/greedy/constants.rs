//! Keeping one op for each constant, at the start of its [scope](super::scopes).

use hashbrown::HashMap;

use crate::context::{Attribute, Context, Location, Type};
use crate::definition::Trait;
use crate::ir::{Build, InsertPoint, Ir, Op, Region, Stamped};
use crate::rewrite::{AnyFold, MaterializeConstant, Rewriter};

pub(super) struct ConstantPool {
    /// For each registered op name, a number for its dialect and what makes that dialect's constants.
    dialects: Vec<(usize, Option<MaterializeConstant>)>,
    /// An entry may be outdated, so it is checked when it is used.
    known: HashMap<Key, Constant>,
    /// The size of `known` at which it is next rid of erased ops.
    prune_at: usize,
    /// The constants seen lately, by their row modulo the length.
    recent: Box<[Option<Constant>; RECENT]>,
}

/// A constant op with its value, and what that was read from.
#[derive(Clone, Copy)]
struct Constant {
    op: Op,
    source: (Option<Attribute>, Attribute),
    value: Attribute,
}

/// A table up to this size is not worth pruning or shrinking.
const SMALL: usize = 1024;

const RECENT: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    scope: Region,
    dialect: usize,
    value: Attribute,
    ty: Type,
    attributes: Attribute,
}

impl ConstantPool {
    pub(super) fn new(ctx: &Context) -> Self {
        let mut seen = HashMap::new();
        let dialects = ctx.registered_ops().map(|name| {
            let (dialect, number) = (name.dialect(ctx), seen.len());
            *seen
                .entry(dialect)
                .or_insert_with(|| (number, ctx.dialect_interface(dialect).copied()))
        });
        Self {
            dialects: dialects.collect(),
            known: HashMap::new(),
            prune_at: SMALL,
            recent: Box::new([None; RECENT]),
        }
    }

    pub(super) fn clear(&mut self) {
        // Clearing costs a table's capacity, which one large function should not leave behind.
        if self.known.capacity() > SMALL {
            self.known = HashMap::new()
        } else {
            self.known.clear()
        }
        self.prune_at = SMALL;
    }

    /// The value of a constant op, from its fold hook unless it has been seen lately.
    #[inline]
    pub(super) fn value(&mut self, ir: &Ir, op: Op) -> Option<Attribute> {
        self.constant(ir, op).map(|constant| constant.value)
    }

    /// Erases a constant op if it is unused, or replaces it by an equal one, or else hoists it and
    /// keeps it as the one for its value. `is_in_order` says that the constants kept so far come
    /// before it in the program.
    pub(super) fn simplify(
        &mut self,
        rw: &mut Rewriter<'_>,
        scope: Option<Region>,
        op: Op,
        is_in_order: bool,
    ) -> Option<()> {
        if op.use_empty(rw) {
            rw.erase_op(op);
            return Some(());
        }
        let constant @ Constant { value, .. } = self.constant(rw, op)?;
        let (scope, ty) = (scope?, op.result_types(rw).next()?);
        let key = Key {
            scope,
            dialect: self.dialect(rw, op).0,
            value,
            ty,
            attributes: op.attributes(rw),
        };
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
                self.keep(rw, key, constant);
            }
        }
        Some(())
    }

    /// A constant op of the dialect of `user`, which that op can use.
    pub(super) fn get(
        &mut self,
        rw: &mut Rewriter<'_>,
        scope: Region,
        user: Op,
        value: Attribute,
        ty: Type,
    ) -> Option<Op> {
        let (dialect, materialize) = self.dialect(rw, user);
        let key = Key { scope, dialect, value, ty, attributes: Attribute::empty_dictionary(rw) };
        if let Some(kept) = self.find(rw, key) {
            hoist(rw, kept, scope);
            return Some(kept);
        }
        rw.set_insert_point(InsertPoint::Start(scope.entry_block(rw)?));
        let op = materialize?.0(rw, value, ty)?;
        if let Some(constant) = self.constant(rw, op) {
            self.keep(rw, key, constant);
        }
        Some(op)
    }

    /// `op` is registered, since it is a constant or has folded.
    #[inline]
    fn dialect(&self, ir: &Ir, op: Op) -> (usize, Option<MaterializeConstant>) {
        self.dialects[op.name(ir).raw(ir).index()]
    }

    #[inline]
    fn constant(&mut self, ir: &Ir, op: Op) -> Option<Constant> {
        let (source, entry) = (source(ir, op), &mut self.recent[op.index() as usize % RECENT]);
        if !entry.is_some_and(|known| known.op == op && known.source == source) {
            *entry = Some(Constant { op, source, value: op.cast::<AnyFold>(ir)?.constant(ir)? });
        }
        *entry
    }

    #[inline]
    fn find(&self, ir: &Ir, key: Key) -> Option<Op> {
        let Constant { op, source: known_source, .. } = *self.known.get(&key)?;
        let is_current = op.is_live(ir)
            && source(ir, op) == known_source
            && op.result(ir, 0).ty(ir) == key.ty
            && op.parent_region(ir) == Some(key.scope);
        is_current.then_some(op)
    }

    fn keep(&mut self, ir: &Ir, key: Key, constant: Constant) {
        if self.known.len() >= self.prune_at {
            self.known.retain(|_, known| known.op.is_live(ir));
            self.prune_at = SMALL + 2 * self.known.len();
        }
        self.known.insert(key, constant);
    }
}

#[inline]
fn source(ir: &Ir, op: Op) -> (Option<Attribute>, Attribute) {
    (op.properties(ir), op.attributes(ir))
}

/// At the very start, the op dominates the whole scope whatever has been inserted since.
fn hoist(rw: &mut Rewriter<'_>, op: Op, scope: Region) {
    let entry = scope.entry_block(rw).expect("the scope holds the op");
    if op.parent_block(rw) != Some(entry) {
        // A debugger that stepped to the old place from the top of the function would mislead.
        rw.set_op_loc(op, Location::unknown(rw));
    }
    rw.move_op(op, InsertPoint::Start(entry));
}
