//! The verifier's pass over the IR, with a stack of the regions that it is in.

use super::symbols::SymbolChecks;
use super::{AnyVerify, Checked, placement};
use crate::analysis::DominatorTree;
use crate::context::{Context, InterfaceTable, OpName, Type};
use crate::definition::{InterfaceCaster, OpInfo, ShapeCache, Trait};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Ir, Op, Region, RowMap, Stamped};

pub(super) struct Verifier<'a> {
    pub(super) ir: &'a Ir,
    root: Op,
    /// The regions around the current op, outermost first.
    pub(super) frames: Vec<Frame>,
    /// For each of those regions, its place in `frames`.
    pub(super) open: RowMap<u32>,
    infos: InterfaceTable<'a, OpInfo>,
    hooks: InterfaceCaster<'a, AnyVerify>,
    shapes: ShapeCache,
    /// The names of unregistered ops that have passed their check.
    allowed_names: RowMap<bool>,
    symbols: SymbolChecks<'a>,
}

/// Where the verifier stands in one region.
pub(super) struct Frame {
    pub(super) region: Region,
    pub(super) block: Block,
    pub(super) op: Op,
    pub(super) is_ordered: bool,
    pub(super) is_reachable: bool,
    /// The place of the innermost frame that is isolated from those before it.
    pub(super) floor: u32,
    /// Present if the region has several blocks.
    pub(super) tree: Option<Box<DominatorTree>>,
}

const CLOSED: u32 = u32::MAX;

impl<'a> Verifier<'a> {
    #[track_caller]
    pub(super) fn new(ir: &'a Ir, root: Op) -> Self {
        Self {
            ir,
            root,
            frames: Vec::new(),
            open: RowMap::new(Region::rows(ir), CLOSED),
            infos: ir.interface_table(),
            hooks: InterfaceCaster::new(ir),
            shapes: ShapeCache::default(),
            allowed_names: RowMap::new(0, false),
            symbols: SymbolChecks::new(ir),
        }
    }

    pub(super) fn run(mut self) -> Checked {
        let (ir, root) = (self.ir, self.root);
        self.open_surroundings()?;
        let bottom = self.frames.len();
        placement::check_successors(root, ir)?;
        self.check_op(root)?;
        // An op that has been checked, and the number of its regions that have been.
        let (mut op, mut done) = (root, 0);
        loop {
            let next = match nth_region(op, done, ir) {
                Some(region) => self.open_region(region)?,
                None => {
                    if done != 0 {
                        self.finish_regions(op)?;
                    }
                    if self.frames.len() == bottom {
                        return self.symbols.finish();
                    }
                    op.next(ir).map_or_else(|| self.next_block(), |next| Ok(Some(next)))?
                }
            };
            (op, done) = match next {
                Some(next) => (self.check_ops_from(ir, next)?, 0),
                None => self.close_region(op, done),
            };
        }
    }

    /// Checks ops up to one that has regions or ends its block, and returns that one.
    fn check_ops_from(&mut self, ir: &Ir, mut op: Op) -> Result<Op, Diagnostic> {
        loop {
            let (next, has_regions, has_successors) =
                (op.next(ir), op.num_regions(ir) != 0, op.num_successors(ir) != 0);
            self.frames.last_mut().expect("the op is in a region").op = op;
            op.try_distant_operands(ir, |number, value| self.check_distant(op, number, value))?;
            if has_successors {
                placement::check_successors(op, ir)?;
            }
            self.check_op(op)?;
            match next {
                Some(next) if !has_regions => op = next,
                _ => return Ok(op),
            }
        }
    }

    /// All checks that come before the op's regions, or all there are if it has none.
    #[inline(always)]
    fn check_op(&mut self, op: Op) -> Checked {
        let ir = self.ir;
        let (name, has_regions, has_successors) =
            (op.name(ir), op.num_regions(ir) != 0, op.num_successors(ir) != 0);
        if let Some(info) = self.infos.get(name) {
            self.shapes
                .check(info, op, ir, show_type)
                .map_err(|problem| op.op_error(ir, problem))?;
            placement::check_declared(op, info.def, ir)?;
            if let Some(hook) = self.hooks.cast_named(op, name) {
                hook.verify(ir)?;
                if !has_regions {
                    hook.verify_regions(ir)?;
                }
            }
            if has_successors {
                op.cast(ir).map_or(Ok(()), |branch| placement::check_branch(branch, ir))?;
            }
            self.symbols.check(op, name, info.def.traits)?;
        } else if !self.allowed_names.get(name.raw(ir).index() as u32) {
            self.check_unknown_name(op)?;
        }
        if has_regions {
            self.symbols.enter(op);
        }
        Ok(())
    }

    /// An op that is not registered needs a name that the parser would accept.
    #[cold]
    fn check_unknown_name(&mut self, op: Op) -> Checked {
        let (ir, name) = (self.ir, op.name(self.ir));
        if !OpName::is_well_formed(name.as_str(ir)) {
            return Err(op.error(ir, "an op's name must not be empty or have a zero byte"));
        }
        if name.is_refused_by_dialect(ir) {
            let dialect = name.dialect(ir);
            return Err(op.op_error(ir, format_args!("is unknown to the dialect '{dialect}'")));
        }
        self.allowed_names.set(name.raw(ir).index() as u32, true);
        Ok(())
    }

    fn finish_regions(&mut self, op: Op) -> Checked {
        let ir = self.ir;
        if let Some(terminator) = self.infos.get(op.name(ir)).and_then(|info| info.def.terminator) {
            placement::check_terminators(op, terminator, ir)?;
        }
        self.symbols.leave(op);
        self.hooks.cast(op, ir).map_or(Ok(()), |hook| hook.verify_regions(ir))
    }

    /// Opens the regions around the root, as far as its nested ops can see. Hooks may read the ops
    /// around theirs, so the parent's shape is checked too.
    fn open_surroundings(&mut self) -> Checked {
        let ir = self.ir;
        if let Some(parent) = self.root.parent_op(ir) {
            check_shape(parent, ir)?;
        }
        if self.root.num_regions(ir) == 0 {
            return Ok(());
        }
        let seen_through =
            self.root.ancestors(ir).take_while(|op| !op.has_trait(ir, Trait::IsolatedFromAbove));
        let places: Vec<_> = seen_through
            .map_while(|op| Some((op, op.parent_block(ir)?, op.parent_region(ir)?)))
            .collect();
        for (op, block, region) in places.into_iter().rev() {
            self.push_frame(region, block, op);
        }
        Ok(())
    }

    /// Opens a region, unless it has no blocks, and returns its first op.
    fn open_region(&mut self, region: Region) -> Result<Option<Op>, Diagnostic> {
        let Some(entry) = region.entry_block(self.ir) else { return Ok(None) };
        self.push_frame(region, entry, region.parent_op(self.ir));
        placement::check_block(entry, self.ir)
    }

    fn push_frame(&mut self, region: Region, block: Block, op: Op) {
        let (ir, place) = (self.ir, self.frames.len() as u32);
        let is_isolated = region.parent_op(ir).has_trait(ir, Trait::IsolatedFromAbove);
        let floor = self.frames.last().filter(|_| !is_isolated).map_or(place, |outer| outer.floor);
        let tree = region
            .single_block(ir)
            .is_none()
            .then(|| Box::new(DominatorTree::by_last_ops(ir, region)));
        let is_reachable = tree.as_ref().is_none_or(|tree| tree.is_reachable(block));
        self.frames.push(Frame {
            region,
            block,
            op,
            is_ordered: region.is_ordered(ir),
            is_reachable,
            floor,
            tree,
        });
        self.open.set(region.index(), place);
    }

    /// The first op of the next block in the innermost region.
    fn next_block(&mut self) -> Result<Option<Op>, Diagnostic> {
        let frame = self.frames.last_mut().expect("a region is open");
        let Some(block) = frame.block.next(self.ir) else { return Ok(None) };
        frame.block = block;
        frame.is_reachable = frame.tree.as_ref().is_none_or(|tree| tree.is_reachable(block));
        placement::check_block(block, self.ir)
    }

    /// Leaves the region that has no more ops: region `done` of `op` if it has that, and otherwise
    /// the one that `op` is in. Returns the region's op, and how many of its regions are now done.
    fn close_region(&mut self, op: Op, done: usize) -> (Op, usize) {
        let ir = self.ir;
        if nth_region(op, done, ir).is_some_and(|region| region.is_empty(ir)) {
            return (op, done + 1);
        }
        let region = self.frames.pop().expect("a region is open").region;
        self.open.set(region.index(), CLOSED);
        (region.parent_op(ir), region.number(ir) + 1)
    }
}

/// Checks an op outside the root against its declaration, so that a hook can read it.
fn check_shape(op: Op, ir: &Ir) -> Checked {
    let info = op.name(ir).interface::<OpInfo>(ir);
    info.map_or(Ok(()), |info| {
        info.check(op, ir, show_type).map_err(|problem| op.op_error(ir, problem))
    })
}

fn show_type(ty: Type, ctx: &Context) -> String {
    ty.brief(ctx).to_string()
}

#[inline]
fn nth_region(op: Op, number: usize, ir: &Ir) -> Option<Region> {
    (number < op.num_regions(ir)).then(|| op.region(ir, number))
}
