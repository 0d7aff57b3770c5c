//! The `Ir` in which a worker edits one batch.
//!
//! An *excerpt* has a copy of each op of the batch, and an *outline* of the rest of the program: the
//! ops around the batch, and the symbols that it refers to. So its size follows the batch and not
//! the module. Functions, and the ops that other batches edit, have only empty entry blocks in the
//! outline. That is enough to tell a definition from a declaration.

use hashbrown::{HashMap, HashSet};

use crate::context::{Attribute, Identifier, Location, OpName};
use crate::definition::AnyCallable;
use crate::ir::{Block, Depth, Header, InsertPoint, Ir, Op, SparseSet, Transplant};

/// An outline may have this many ops, beside a few for each op of its batch. A batch that needs more
/// is not worth copying.
const OUTLINE_OPS: usize = 4096;
const OUTLINE_OPS_PER_OP: usize = 4;

/// The base-2 logarithm of the size of [`Excerpt::without_references`].
const HEADER_BITS: u32 = 11;

/// The caller's IR, while workers read it and their results are merged into it.
pub(in crate::pass::manager) struct Original {
    pub(in crate::pass::manager) ir: Ir,
    /// The symbol table whose ops are being edited.
    pub(in crate::pass::manager) parent: Op,
    pub(super) symbols: HashMap<Identifier, Op>,
}

/// What all excerpts have in common.
pub(super) struct Template {
    /// The parent and the ops around it, with nothing else in them.
    ir: Ir,
    parent: Op,
    /// The names of the ops that are being edited.
    edited: HashSet<OpName>,
    /// The symbols that every outline has, whether or not its batch refers to them.
    pub(super) shared_symbols: Vec<Identifier>,
}

pub(super) struct Excerpt {
    pub(super) ir: Ir,
    pub(super) parent: Op,
    /// The copies of the batch's ops, which are the last in `parent`.
    pub(super) ops: Vec<Op>,
    /// Each of them as it was copied.
    copied: Vec<Copied>,
    /// The symbols of the outline, which come before the batch.
    symbols: Vec<Op>,
    /// Each op of the outline, as it was copied.
    outline: Vec<Recorded>,
    /// The names that have been looked up.
    names: HashSet<Identifier>,
    /// A direct-mapped set of ops that refer to no symbol. Most ops repeat an earlier one.
    without_references: Box<[Option<Header>; 1 << HEADER_BITS]>,
}

struct Copied {
    op: Op,
    name: Option<Identifier>,
    num_regions: usize,
}

#[derive(Clone, Copy, PartialEq)]
struct Recorded {
    op: Op,
    location: Location,
    properties: Option<Attribute>,
    attributes: Attribute,
}

impl Template {
    pub(super) fn new(source: &Ir, parent: Op, ops: &[Op]) -> Self {
        let (mut ir, mut transplant) = (Ir::new(source), Transplant::default());
        let mut copy = |ir: &mut Ir, op| transplant.copy_op(ir, source, op, Depth::EntryBlocks).0;
        let parent_copy = copy(&mut ir, parent);
        let (mut inner, mut inner_copy) = (parent, parent_copy);
        while let Some(region) = inner.parent_region(source) {
            let outer = region.parent_op(source);
            let outer_copy = copy(&mut ir, outer);
            let block = outer_copy.region(&ir, region.number(source)).entry_block(&ir);
            ir.insert_op(inner_copy, InsertPoint::End(block.expect("the original has a block")));
            (inner, inner_copy) = (outer, outer_copy);
        }
        let edited = ops.iter().map(|op| op.name(source)).collect();
        Self { ir, parent: parent_copy, edited, shared_symbols: Vec::new() }
    }
}

impl Excerpt {
    pub(super) fn new(template: &Template) -> Self {
        Self {
            ir: Ir::new(&template.ir),
            parent: template.parent,
            ops: Vec::new(),
            copied: Vec::new(),
            symbols: Vec::new(),
            outline: Vec::new(),
            names: HashSet::new(),
            without_references: Box::new([None; _]),
        }
    }

    /// Replaces the content by an excerpt for `ops`. Returns false if one of them is not
    /// self-contained, or if the outline is too large.
    pub(super) fn fill(
        &mut self,
        original: &Original,
        template: &Template,
        ops: &[Op],
        transplant: &mut Transplant,
    ) -> bool {
        let source = &original.ir;
        self.ir.clone_from(&template.ir);
        self.ops.clear();
        self.symbols.clear();
        self.names.clear();
        self.copied.clear();
        self.names.extend(ops.iter().filter_map(|op| op.symbol_name(source)));
        let block = self.block().expect("a symbol table has a block");
        let mut wanted = template.shared_symbols.clone();
        wanted.retain(|&name| self.names.insert(name));
        for &op in ops {
            let (copy, is_self_contained) =
                transplant.copy_op(&mut self.ir, source, op, Depth::Whole);
            if !is_self_contained {
                return false;
            }
            self.ir.insert_op(copy, InsertPoint::End(block));
            self.ops.push(copy);
            let (name, num_regions) = (op.symbol_name(source), op.num_regions(source));
            self.copied.push(Copied { op: copy, name, num_regions });
            self.find_new_references(copy, &mut wanted);
        }

        let limit = OUTLINE_OPS + (1 + OUTLINE_OPS_PER_OP) * self.ir.num_ops();
        while let Some(name) = wanted.pop() {
            let Some(&symbol) = original.symbols.get(&name) else { continue };
            let is_hollow =
                template.edited.contains(&symbol.name(source)) || symbol.is::<AnyCallable>(source);
            let depth = if is_hollow { Depth::EntryBlocks } else { Depth::Whole };
            let copy = transplant.copy_op(&mut self.ir, source, symbol, depth).0;
            if self.ir.num_ops() > limit {
                return false;
            }
            self.ir.insert_op(copy, InsertPoint::Before(self.ops[0]));
            self.symbols.push(copy);
            self.find_new_references(copy, &mut wanted);
        }
        let mut outline = std::mem::take(&mut self.outline);
        outline.clear();
        outline.extend(self.record_outline());
        self.outline = outline;
        true
    }

    pub(super) fn outline_ops(&self) -> SparseSet<Op> {
        self.outline.iter().map(|recorded| recorded.op).collect()
    }

    /// Returns whether the edits can be merged: the outline is as it was, and each op of the batch
    /// is still in its place or has been replaced by a symbol of the same name. If so, `ops` has the
    /// replacements afterwards.
    pub(super) fn check_edits(&mut self) -> bool {
        let Some(block) = self.block() else { return false };
        let (ir, mut children) = (&self.ir, block.ops(&self.ir));
        if !children.by_ref().take(self.symbols.len()).eq(self.symbols.iter().copied())
            || !self.record_outline().eq(self.outline.iter().copied())
        {
            return false;
        }
        self.ops.clear();
        self.ops.extend(children);
        let can_stand_for = |(&op, old): (&Op, &Copied)| {
            let fits = if op == old.op {
                op.num_regions(ir) == old.num_regions
            } else {
                !old.op.is_live(ir) && old.name.is_some()
            };
            fits && stands_alone(op, ir) && op.symbol_name(ir) == old.name
        };
        self.ops.len() == self.copied.len() && self.ops.iter().zip(&self.copied).all(can_stand_for)
    }

    /// The names of the symbols that the worker has added.
    pub(super) fn added_symbols(&self) -> Vec<Identifier> {
        let children = self.block().into_iter().flat_map(|block| block.ops(&self.ir));
        let names = children.filter_map(|op| op.symbol_name(&self.ir));
        names.filter(|name| !self.names.contains(name)).collect()
    }

    /// Makes `op` what the batch's op with this `number` has become.
    pub(super) fn merge(
        &self,
        number: usize,
        original: &mut Original,
        op: Op,
        transplant: &mut Transplant,
    ) {
        let (ir, edited, copied) = (&mut original.ir, self.ops[number], &self.copied[number]);
        if edited == copied.op {
            return transplant.overwrite(ir, op, &self.ir, edited);
        }
        let block = op.parent_block(ir).expect("the op is in the symbol table");
        let point = op.next(ir).map_or(InsertPoint::End(block), InsertPoint::Before);
        ir.clear_self_contained(op);
        ir.erase_op(op);
        let replacement = transplant.copy_op(ir, &self.ir, edited, Depth::Whole).0;
        ir.insert_op(replacement, point);
        original.symbols.extend(copied.name.map(|name| (name, replacement)));
    }

    fn block(&self) -> Option<Block> {
        self.parent.is_live(&self.ir).then(|| self.parent.symbol_block(&self.ir))?
    }

    fn record_outline(&self) -> impl Iterator<Item = Recorded> {
        let ir = &self.ir;
        let symbols = self.symbols.iter().flat_map(|symbol| symbol.walk(ir));
        self.parent.ancestors(ir).chain(symbols).map(|op| Recorded {
            op,
            location: op.loc(ir),
            properties: op.properties(ir),
            attributes: op.attributes(ir),
        })
    }

    /// Adds to `wanted` the names that references in `root` start with, unless they have been seen.
    fn find_new_references(&mut self, root: Op, wanted: &mut Vec<Identifier>) {
        let Self { ir, names, without_references, .. } = self;
        let mut add = |reference: Attribute| {
            let first = reference.as_symbol_ref(ir).and_then(|path| path.first().copied());
            wanted.extend(first.filter(|&name| names.insert(name)));
        };
        root.for_each_view(ir, |view| {
            let header = view.header();
            let slot = &mut without_references[header.slot(HEADER_BITS)];
            // A header has the type of one result, and none of block arguments.
            if *slot == Some(header)
                && !view.has_regions()
                && (view.is_simple() || view.op().num_results(ir) <= 1)
            {
                return;
            }
            *slot = Some(header);
            view.op().for_each_reference_container(ir, |container| {
                *slot = None;
                container.for_each_symbol_ref(ir, &mut add);
            });
        });
    }
}

/// Whether an op has no operands, results or successors, which would tie it to its siblings.
pub(in crate::pass::manager) fn stands_alone(op: Op, ir: &Ir) -> bool {
    op.num_operands(ir) == 0 && op.num_results(ir) == 0 && op.num_successors(ir) == 0
}
