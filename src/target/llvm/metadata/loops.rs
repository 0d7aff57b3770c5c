//! The node of a loop: a tuple of itself, the loop's first and last position, and hints.

use smallvec::SmallVec;

use super::nodes::Nodes;
use super::{write_i32, write_number};
use crate::context::{Context, LocationKind};
use crate::dialects::llvm::{DILocalScope, FusedLoc, IntegerAttr, LoopAnnotation};
use crate::target::Unsupported;
use crate::target::llvm::text::Text;

use Hint::{Bool, BoolAsI32, Count, Followup, Mark};

/// The value of a hint. With `None` the hint is left out.
enum Hint {
    /// The name alone, if true.
    Mark(Option<bool>),
    Bool(Option<bool>),
    BoolAsI32(Option<bool>),
    Count(Option<IntegerAttr>),
    Followup(Option<LoopAnnotation>),
}

impl Nodes<'_> {
    pub(super) fn define_loop(
        &mut self,
        annotation: LoopAnnotation,
        number: usize,
    ) -> Result<(), Unsupported> {
        let ir = self.ir;
        let mut ends = SmallVec::<[usize; 2]>::new();
        for end in [annotation.start_loc(ir), annotation.end_loc(ir)].into_iter().flatten() {
            ends.extend(self.define_end(end)?);
        }
        self.begin_identified(number, None);
        for end in ends {
            self.text.text(", ");
            write_number(&mut self.text, end);
        }
        for (name, hint) in hints(ir, annotation) {
            self.add_hint(name, hint)?;
        }
        let groups = annotation.parallel_accesses(ir);
        if !groups.is_empty() {
            self.text.text(", !{!\"llvm.loop.parallel_accesses\"");
            groups.into_iter().try_for_each(|group| self.add_node(*group))?;
            self.text.text("}");
        }
        self.text.text("}\n");
        Ok(())
    }

    /// Defines the position of one end of a loop, if it has one, and returns its number.
    fn define_end(&mut self, end: FusedLoc) -> Result<Option<usize>, Unsupported> {
        let ir = self.ir;
        let location = end.as_location(ir).expect("it is a location");
        let LocationKind::Fused { metadata: Some(scope), .. } = location.kind(ir) else {
            return Ok(None);
        };
        if scope.cast::<DILocalScope>(ir).is_none() {
            return Ok(None);
        }
        self.locations.clear();
        let Some(position) = self.locations.position(location, None) else { return Ok(None) };
        let first = self.reserve(position + 1);
        for index in 0..=position {
            self.define_position(self.locations.positions()[index], first, index)?;
        }
        Ok(Some(first + position))
    }

    fn add_hint(&mut self, name: &str, hint: Hint) -> Result<(), Unsupported> {
        if let Mark(None | Some(false))
        | Bool(None)
        | BoolAsI32(None)
        | Count(None)
        | Followup(None) = hint
        {
            return Ok(());
        }
        self.text.text(", !{!\"llvm.");
        self.text.text(name);
        self.text.text("\"");
        match hint {
            Bool(Some(value)) => self.text.text(if value { ", i1 true" } else { ", i1 false" }),
            BoolAsI32(Some(value)) => self.text.text(if value { ", i32 1" } else { ", i32 0" }),
            Count(Some(count)) => {
                self.text.text(", ");
                write_i32(&mut self.text, self.ir, *count)?;
            }
            Followup(Some(followup)) => self.add_node(*followup)?,
            _ => {}
        }
        self.text.text("}");
        Ok(())
    }
}

/// The hints of `annotation` in MLIR's order, each with its name after `llvm.`.
fn hints(ctx: &Context, annotation: LoopAnnotation) -> Vec<(&'static str, Hint)> {
    let not = |flag: Option<bool>| flag.map(|flag| !flag);
    let mut hints = vec![
        ("loop.disable_nonforced", Mark(annotation.disable_nonforced(ctx))),
        ("loop.mustprogress", Mark(annotation.must_progress(ctx))),
        ("loop.isvectorized", BoolAsI32(annotation.is_vectorized(ctx))),
    ];
    if let Some(part) = annotation.vectorize(ctx) {
        hints.extend([
            ("loop.vectorize.enable", Bool(not(part.disable(ctx)))),
            ("loop.vectorize.predicate.enable", Bool(part.predicate_enable(ctx))),
            ("loop.vectorize.scalable.enable", Bool(part.scalable_enable(ctx))),
            ("loop.vectorize.width", Count(part.width(ctx))),
            ("loop.vectorize.followup_vectorized", Followup(part.followup_vectorized(ctx))),
            ("loop.vectorize.followup_epilogue", Followup(part.followup_epilogue(ctx))),
            ("loop.vectorize.followup_all", Followup(part.followup_all(ctx))),
        ]);
    }
    if let Some(part) = annotation.interleave(ctx) {
        hints.push(("loop.interleave.count", Count(Some(part.count(ctx)))));
    }
    if let Some(part) = annotation.unroll(ctx) {
        hints.extend([
            ("loop.unroll.disable", Mark(part.disable(ctx))),
            ("loop.unroll.enable", Mark(not(part.disable(ctx)))),
            ("loop.unroll.count", Count(part.count(ctx))),
            ("loop.unroll.runtime.disable", Bool(part.runtime_disable(ctx))),
            ("loop.unroll.full", Mark(part.full(ctx))),
            ("loop.unroll.followup_unrolled", Followup(part.followup_unrolled(ctx))),
            ("loop.unroll.followup_remainder", Followup(part.followup_remainder(ctx))),
            ("loop.unroll.followup_all", Followup(part.followup_all(ctx))),
        ]);
    }
    if let Some(part) = annotation.unroll_and_jam(ctx) {
        let (outer, inner) =
            (part.followup_remainder_outer(ctx), part.followup_remainder_inner(ctx));
        hints.extend([
            ("loop.unroll_and_jam.disable", Mark(part.disable(ctx))),
            ("loop.unroll_and_jam.enable", Mark(not(part.disable(ctx)))),
            ("loop.unroll_and_jam.count", Count(part.count(ctx))),
            ("loop.unroll_and_jam.followup_outer", Followup(part.followup_outer(ctx))),
            ("loop.unroll_and_jam.followup_inner", Followup(part.followup_inner(ctx))),
            ("loop.unroll_and_jam.followup_remainder_outer", Followup(outer)),
            ("loop.unroll_and_jam.followup_remainder_inner", Followup(inner)),
            ("loop.unroll_and_jam.followup_all", Followup(part.followup_all(ctx))),
        ]);
    }
    if let Some(part) = annotation.licm(ctx) {
        hints.extend([
            ("licm.disable", Mark(part.disable(ctx))),
            ("loop.licm_versioning.disable", Mark(part.versioning_disable(ctx))),
        ]);
    }
    if let Some(part) = annotation.distribute(ctx) {
        hints.extend([
            ("loop.distribute.enable", Bool(not(part.disable(ctx)))),
            ("loop.distribute.followup_coincident", Followup(part.followup_coincident(ctx))),
            ("loop.distribute.followup_sequential", Followup(part.followup_sequential(ctx))),
            ("loop.distribute.followup_fallback", Followup(part.followup_fallback(ctx))),
            ("loop.distribute.followup_all", Followup(part.followup_all(ctx))),
        ]);
    }
    if let Some(part) = annotation.pipeline(ctx) {
        hints.extend([
            ("loop.pipeline.disable", Bool(part.disable(ctx))),
            ("loop.pipeline.initiationinterval", Count(part.initiation_interval(ctx))),
        ]);
    }
    if let Some(part) = annotation.peeled(ctx) {
        hints.push(("loop.peeled.count", Count(part.count(ctx))));
    }
    if let Some(part) = annotation.unswitch(ctx) {
        hints.push(("loop.unswitch.partial.disable", Mark(part.partial_disable(ctx))));
    }
    hints
}
