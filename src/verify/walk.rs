//! The verifier's pass over the IR, with a stack of the regions that it is in.

use super::branches::BranchCache;
use super::needs::Needs;
use super::operands::OpenRegions;
use super::symbols::{Deferred, SymbolChecks};
use super::{AnyVerify, CheckResult, Extent, placement, region_edges};
use crate::analysis::DominatorTreeBuilder;
use crate::context::{Context, InterfaceTable, OpName, Type};
use crate::definition::{InterfaceCaster, OpInfo, ShapeCache, Trait};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Ir, Op, OpView, Region, RowMap, SplitBlock};

pub(super) struct Verifier<'a> {
    pub(super) ir: &'a Ir,
    pub(super) root: Op,
    pub(super) extent: Extent,
    pub(super) regions: OpenRegions,
    infos: InterfaceTable<'a, OpInfo>,
    hooks: InterfaceCaster<'a, AnyVerify>,
    checked: &'a mut CheckedSoFar,
    pub(super) symbols: SymbolChecks<'a>,
}

/// The op names and signatures of one context that have passed their checks. A signature is entered
/// before its op's hook has run, so this must not be used again after an error.
pub(super) struct CheckedSoFar {
    names: RowMap<Needs>,
    shapes: ShapeCache,
    branches: BranchCache,
    /// Kept only for its buffers.
    dominators: DominatorTreeBuilder,
    /// Likewise, between runs.
    regions: Option<OpenRegions>,
}

/// What the verifier visits next.
enum Step {
    /// The region with this number of an op that has been checked, or else what follows its regions.
    Region(Op, usize),
    /// An op, and those after it.
    Ops(Op),
    EndOfBlock,
}

impl Step {
    fn at(op: Option<Op>) -> Self {
        op.map_or(Self::EndOfBlock, Self::Ops)
    }
}

impl Default for CheckedSoFar {
    fn default() -> Self {
        Self {
            names: RowMap::new(0, Needs::Unknown),
            shapes: ShapeCache::default(),
            branches: BranchCache::default(),
            dominators: DominatorTreeBuilder::default(),
            regions: None,
        }
    }
}

impl CheckedSoFar {
    /// For a verifier that starts in the innermost of these regions.
    pub(super) fn inside(regions: OpenRegions) -> Self {
        Self { regions: Some(regions), ..Self::default() }
    }
}

impl<'a> Verifier<'a> {
    pub(super) fn new(ir: &'a Ir, root: Op, extent: Extent, checked: &'a mut CheckedSoFar) -> Self {
        Self {
            ir,
            root,
            extent,
            regions: checked.regions.take().unwrap_or_else(|| OpenRegions::new(ir)),
            infos: ir.interface_table(),
            hooks: InterfaceCaster::new(ir),
            checked,
            symbols: SymbolChecks::new(ir),
        }
    }

    /// Checks the root, and the ops of `split` on its threads.
    pub(super) fn run(mut self, split: Option<&SplitBlock>) -> CheckResult {
        let root = self.root;
        self.regions.clear();
        self.open_surroundings()?;
        placement::check_successors(root, self.ir)?;
        self.check_op(root)?;
        self.check_regions(root, Step::Region(root, 0), split)?;
        self.checked.regions = Some(self.regions);
        self.symbols.finish()
    }

    /// Checks some ops of the current block, and returns the checks that must wait for all others.
    pub(super) fn run_on_siblings(
        mut self,
        ops: impl Iterator<Item = Op>,
    ) -> Result<Vec<Deferred>, Diagnostic> {
        for op in ops {
            if !self.is_valid_repeat(op.view(self.ir))
                && let step @ Step::Region(..) = self.check_nested(op)?
            {
                self.check_regions(op, step, None)?;
            }
        }
        self.checked.regions = Some(self.regions);
        Ok(self.symbols.into_deferred())
    }

    /// Goes on from `step` to the end of the op `outermost`.
    fn check_regions(
        &mut self,
        outermost: Op,
        mut step: Step,
        split: Option<&SplitBlock>,
    ) -> CheckResult {
        let ir = self.ir;
        loop {
            step = match step {
                Step::Region(op, number) if number < op.num_regions(ir) => {
                    let region = op.region(ir, number);
                    match region.entry_block(ir) {
                        Some(entry) => self.open_region(region, entry, split)?,
                        None => Step::Region(op, number + 1),
                    }
                }
                Step::Region(op, number) => {
                    if number != 0 {
                        self.finish_regions(op)?;
                    }
                    if op == outermost {
                        return Ok(());
                    }
                    Step::at(op.next(ir))
                }
                Step::Ops(first) => match self.skip_valid_repeats(ir, first) {
                    Some(op) => self.check_nested(op)?,
                    None => Step::EndOfBlock,
                },
                Step::EndOfBlock => match self.regions.next_block(ir) {
                    Some(block) => Step::at(placement::check_block(block, ir)?),
                    None => {
                        let region = self.regions.close();
                        Step::Region(region.parent_op(ir), region.number(ir) + 1)
                    }
                },
            };
        }
    }

    /// The fast path, which most ops take. It skips each op whose signature has been checked before
    /// and whose operands and successors are valid. Returns the first other op in the block.
    #[inline(never)]
    fn skip_valid_repeats(&self, ir: &Ir, first: Op) -> Option<Op> {
        let mut op = first.view(ir);
        while self.is_valid_repeat(op) {
            op = op.next()?;
        }
        Some(op.op())
    }

    #[inline(always)]
    fn is_valid_repeat(&self, op: OpView<'_>) -> bool {
        let needs = self.checked.names.get(name_index(op.name(), op.ir()));
        let is_repeat = if needs == Needs::Nothing {
            op.is_simple() || (!op.has_regions() && self.regions.allow_successors(op))
        } else if needs == Needs::SignatureChecks {
            self.checked.shapes.knows(op)
        } else {
            self.is_placed_repeat(op, needs)
        };
        is_repeat && self.regions.allow_operands(op)
    }

    /// Whether an op that is bound to a place, as a terminator is, needs only its operands checked.
    #[inline(never)]
    fn is_placed_repeat(&self, op: OpView<'_>, needs: Needs) -> bool {
        match needs {
            Needs::PlacementChecks => {
                let is_placed =
                    |info: &OpInfo| placement::check_declared(op.op(), &info.def, self.ir).is_ok();
                self.checked.shapes.knows(op) && self.infos.get(op.name()).is_some_and(is_placed)
            }
            Needs::BranchChecks => {
                self.checked.branches.accepts(op) && self.regions.allow_successors(op)
            }
            _ => false,
        }
    }

    /// Checks an op in the current block, up to its regions.
    fn check_nested(&mut self, op: Op) -> Result<Step, Diagnostic> {
        let (ir, view) = (self.ir, op.view(self.ir));
        self.regions.check_operands(op, ir)?;
        if !view.is_simple() && !self.regions.allow_successors(view) {
            placement::check_successors(op, ir)?;
        }
        self.check_op(op)?;
        if !view.has_regions() {
            return Ok(Step::at(op.next(ir)));
        }
        if self.extent == Extent::Shallow && view.traits().contains(Trait::IsolatedFromAbove) {
            self.symbols.add_users_in(op);
            return Ok(Step::Region(op, op.num_regions(ir)));
        }
        Ok(Step::Region(op, 0))
    }

    /// All checks that come before the op's regions, or all there are if it has none.
    fn check_op(&mut self, op: Op) -> CheckResult {
        let ir = self.ir;
        let (name, has_regions) = (op.name(ir), op.num_regions(ir) != 0);
        if self.checked.names.get(name_index(name, ir)) == Needs::Unknown {
            let needs = Needs::of(op, ir, &self.symbols)?;
            self.checked.names.set(name_index(name, ir), needs);
        }
        if let Some(info) = self.infos.get(name) {
            let shape = self.checked.shapes.check(info, op, ir, show_type);
            let is_repeat = shape.map_err(|problem| op.op_error(ir, problem))?;
            let skips_hook =
                is_repeat && !has_regions && info.def.traits.contains(Trait::LocalVerify);
            placement::check_declared(op, &info.def, ir)?;
            info.trait_checks.iter().try_for_each(|check| check(op, ir))?;
            if !skips_hook && let Some(hook) = self.hooks.cast_named(op, name) {
                hook.verify(ir)?;
                if !has_regions {
                    hook.verify_regions(ir)?;
                }
            }
            if op.num_successors(ir) != 0 {
                op.cast(ir).map_or(Ok(()), |branch| self.checked.branches.check(branch, ir))?;
            }
            self.symbols.check(op, name, info.def.traits)?;
        }
        if has_regions {
            self.symbols.enter(op);
        }
        Ok(())
    }

    fn finish_regions(&mut self, op: Op) -> CheckResult {
        let ir = self.ir;
        if let Some(terminator) =
            self.infos.get(op.name(ir)).and_then(|info| info.def.terminator.as_deref())
        {
            placement::check_terminators(op, terminator, ir)?;
        }
        self.symbols.leave(op);
        self.hooks.cast(op, ir).map_or(Ok(()), |hook| hook.verify_regions(ir))?;
        op.cast(ir).map_or(Ok(()), |branch| region_edges::check_edges(branch, ir))
    }

    /// Opens the regions around the root whose values its nested ops can use. Hooks may read an
    /// op's parent, so the root's parent is checked against its declaration too.
    fn open_surroundings(&mut self) -> CheckResult {
        let ir = self.ir;
        if let Some(parent) = self.root.parent_op(ir) {
            check_shape(parent, ir)?;
        }
        if self.root.num_regions(ir) == 0 {
            return Ok(());
        }
        let not_isolated =
            self.root.ancestors(ir).take_while(|op| !op.has_trait(ir, Trait::IsolatedFromAbove));
        let places: Vec<_> = not_isolated
            .map_while(|op| Some((op.parent_block(ir)?, op.parent_region(ir)?)))
            .collect();
        for (block, region) in places.into_iter().rev() {
            self.regions.open(ir, region, block, &mut self.checked.dominators);
        }
        Ok(())
    }

    fn open_region(
        &mut self,
        region: Region,
        entry: Block,
        split: Option<&SplitBlock>,
    ) -> Result<Step, Diagnostic> {
        self.regions.open(self.ir, region, entry, &mut self.checked.dominators);
        let first = placement::check_block(entry, self.ir)?;
        match split.filter(|split| split.block == entry) {
            Some(split) => self.check_in_parallel(split).map(|()| Step::EndOfBlock),
            None => Ok(Step::at(first)),
        }
    }
}

/// Checks an op against its declaration, so that its accessors can read it.
pub(super) fn check_shape(op: Op, ir: &Ir) -> CheckResult {
    let info = op.name(ir).interface::<OpInfo>(ir);
    info.map_or(Ok(()), |info| {
        info.check(op, ir, show_type).map_err(|problem| op.op_error(ir, problem))
    })
}

#[inline(always)]
fn name_index(name: OpName, ctx: &Context) -> u32 {
    name.raw(ctx).index() as u32
}

fn show_type(ty: Type, ctx: &Context) -> String {
    ty.brief(ctx).to_string()
}
