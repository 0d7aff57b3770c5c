//! The parallel loop whose iterations write parts of shared tensors.

use std::iter::repeat_n;
use std::ops::Range;

use super::flow::one_block;
use super::mapping::check_mapping;
use super::syntax::{
    Assignments, parse_argument, parse_dimensions, parse_end, parse_list, print_assignments,
    print_body, print_list, print_result_tuple, require_same_types,
};
use super::{Bound, Result, entry_block_of, terminator_of, types_of};
use crate::context::{Attribute, Type, TypeKind};
use crate::definition::{I64Array, Index};
use crate::ir::{Block, Build, Ir, Value, ValueKind};
use crate::rewrite::Canonicalize;
use crate::text::{OpParser, OpPrinter, Parsed, Syntax};
use crate::verify::Verify;
use crate::{define_constraint, define_interface, define_op};

define_op! {
    /// Runs its body for each point of a grid, all at once. Each result is an output with what the
    /// iterations have written to it.
    ///
    /// Each bound is either in a `static_` property or, where that has `i64::MIN`, the next of the
    /// `dynamic_` operands. [`lower_bounds`](Self::lower_bounds) and the methods beside it
    /// combine the two.
    pub struct Forall = "scf.forall" {
        operands: [
            dynamic_lower_bounds: Variadic<Index>,
            dynamic_upper_bounds: Variadic<Index>,
            dynamic_steps: Variadic<Index>,
            outputs: Variadic<RankedTensor>,
        ],
        results: [results: Variadic],
        properties: [
            static_lower_bounds as "staticLowerBound": I64Array,
            static_upper_bounds as "staticUpperBound": I64Array,
            static_steps as "staticStep": I64Array,
            mapping / set_mapping: Optional<Vec<Attribute>>,
        ],
        regions: [body],
        traits: [RecursiveEffects, SingleBlock, AutomaticAllocationScope],
        terminator: "scf.forall.in_parallel",
        hooks: [Syntax, Verify, Canonicalize],
    }

    /// Ends an iteration of a [`Forall`], and holds the [`ParallelCombining`] ops that write its
    /// outputs.
    pub struct InParallel = "scf.forall.in_parallel" {
        regions: [body],
        traits: [Pure, Terminator, NoTerminator, SingleBlock, GraphRegion],
        parents: ["scf.forall"],
        format: "$body attr-dict",
        hooks: [Verify],
    }
}

define_interface! {
    /// An op that writes an iteration's share of a tensor, and so may appear in an [`InParallel`].
    #[doc(alias = "ParallelCombiningOpInterface")]
    pub trait ParallelCombining as AnyParallelCombining {
        /// The numbers of the operands that it writes to.
        #[doc(alias = "getUpdatedDestinations")]
        fn destinations(self, ir: &Ir) -> Range<usize>;
    }
}

define_constraint! {
    struct RankedTensor = "a ranked tensor", |ty, ctx| matches!(ty.kind(ctx), TypeKind::Tensor { .. });
}

const STATIC_KEYS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

impl Forall {
    /// Builds the loop with a result for each of the `outputs`.
    ///
    /// # Panics
    /// If a static bound is `i64::MIN`.
    #[track_caller]
    pub fn create(
        builder: &mut impl Build,
        lower_bounds: &[Bound],
        upper_bounds: &[Bound],
        steps: &[Bound],
        outputs: &[Value],
    ) -> Self {
        let lists = [lower_bounds, upper_bounds, steps];
        let [lower, upper, step] = lists.map(|bounds| Bound::split(builder, bounds));
        let results = types_of(outputs, builder);
        Self::build(
            builder, &lower.1, &upper.1, &step.1, outputs, lower.0, upper.0, step.0, &results,
        )
    }

    /// [Fills](crate::dialects#building-ops) the body. `fill` gets the induction variables and the
    /// shared outputs, and ends with an [`InParallel`].
    #[track_caller]
    pub fn fill_body<B: Build, R>(
        self,
        builder: &mut B,
        fill: impl FnOnce(&mut B, &[Value], &[Value]) -> R,
    ) -> R {
        let rank = self.rank(builder);
        let counters = repeat_n(Type::index(builder), rank);
        let types: Vec<_> = counters.chain(self.result_types(builder)).collect();
        builder.fill_region(self.body(builder), &types, |builder, arguments| {
            fill(builder, &arguments[..rank], &arguments[rank..])
        })
    }

    /// The number of dimensions.
    #[track_caller]
    pub fn rank(self, ir: &Ir) -> usize {
        self.static_lower_bounds(ir).values(ir).len()
    }

    /// The lower bound of each dimension.
    #[doc(alias = "getMixedLowerBound")]
    #[track_caller]
    pub fn lower_bounds(self, ir: &Ir) -> impl Iterator<Item = Bound> + Clone {
        Bound::join(ir, self.static_lower_bounds(ir), self.dynamic_lower_bounds(ir))
    }

    /// The upper bound of each dimension.
    #[doc(alias = "getMixedUpperBound")]
    #[track_caller]
    pub fn upper_bounds(self, ir: &Ir) -> impl Iterator<Item = Bound> + Clone {
        Bound::join(ir, self.static_upper_bounds(ir), self.dynamic_upper_bounds(ir))
    }

    /// The step of each dimension.
    #[doc(alias = "getMixedStep")]
    #[track_caller]
    pub fn steps(self, ir: &Ir) -> impl Iterator<Item = Bound> + Clone {
        Bound::join(ir, self.static_steps(ir), self.dynamic_steps(ir))
    }

    /// Whether each dimension counts from a static 0 by a static 1. Linear in the rank.
    #[track_caller]
    pub fn is_normalized(self, ir: &Ir) -> bool {
        self.static_lower_bounds(ir).values(ir).all(|bound| bound == 0)
            && self.static_steps(ir).values(ir).all(|step| step == 1)
    }

    /// The body's only block.
    #[doc(alias = "getBody")]
    #[track_caller]
    pub fn block(self, ir: &Ir) -> Block {
        entry_block_of(self.body(ir), ir)
    }

    /// The induction variables, one for each dimension.
    #[track_caller]
    pub fn induction_vars(
        self,
        ir: &Ir,
    ) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
        self.block(ir).arguments(ir).take(self.rank(ir))
    }

    /// The block arguments that correspond to the `outputs`.
    #[doc(alias = "getRegionOutArgs")]
    #[track_caller]
    pub fn shared_outs(
        self,
        ir: &Ir,
    ) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
        self.block(ir).arguments(ir).skip(self.rank(ir))
    }

    /// The body's terminator.
    #[track_caller]
    pub fn terminator(self, ir: &Ir) -> InParallel {
        terminator_of(self.block(ir), ir)
    }

    /// The key of a list that lacks a bound or an operand, or has too many.
    fn uneven_bounds(self, ir: &Ir) -> Option<&'static str> {
        let lists = [
            (self.static_lower_bounds(ir), self.dynamic_lower_bounds(ir).len()),
            (self.static_upper_bounds(ir), self.dynamic_upper_bounds(ir).len()),
            (self.static_steps(ir), self.dynamic_steps(ir).len()),
        ];
        let place = lists.into_iter().position(|(numbers, operands)| {
            numbers.values(ir).len() != self.rank(ir)
                || Bound::count_dynamic(ir, numbers) != operands
        });
        place.map(|place| STATIC_KEYS[place])
    }
}

impl Verify for Forall {
    fn verify(self, ir: &Ir) -> Result {
        one_block(self.body(ir), ir)?;
        if let Some(key) = self.uneven_bounds(ir) {
            let problem = format_args!("needs a number or operand for each dimension in '{key}'");
            return Err(self.op_error(ir, problem));
        }
        let ty = |value: Value| value.ty(ir);
        let outputs = ("outputs", self.outputs(ir).map(ty));
        let counters = ("dimensions", repeat_n(Type::index(ir), self.rank(ir)));
        self.check_types(ir, ("results", self.result_types(ir)), outputs.clone())?;
        self.check_types(ir, ("induction variables", self.induction_vars(ir).map(ty)), counters)?;
        self.check_types(ir, ("shared arguments", self.shared_outs(ir).map(ty)), outputs)?;
        check_mapping(self, ir)
    }
}

impl Syntax for Forall {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed> {
        let induction_vars = parse_list(p, parse_argument)?;
        let (ctx, rank) = (p.context(), induction_vars.len());
        let [lower, upper, step] = STATIC_KEYS;
        if p.eat_keyword("in") {
            let implied = |p: &mut OpParser<'_>, key, number| {
                p.add_operands_of_type(&[], Type::index(ctx));
                p.add_property(key, Attribute::i64_array(ctx, &vec![number; rank]));
            };
            implied(p, lower, 0);
            parse_bounds(p, upper, rank)?;
            implied(p, step, 1);
        } else {
            p.expect("=")?;
            parse_bounds(p, lower, rank)?;
            p.expect_keyword("to")?;
            parse_bounds(p, upper, rank)?;
            p.expect_keyword("step")?;
            parse_bounds(p, step, rank)?;
        }
        let (shared, results) = Assignments::parse_with_results(p, "shared_outs")?;
        p.add_results(&results);
        let counters = induction_vars.into_iter().map(|name| (name, Type::index(ctx)));
        let arguments = counters.chain(shared.resolve(p, &results)?).collect();
        p.region(arguments, parse_end)
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        self.body(ir).entry_block(ir).filter(|_| self.uneven_bounds(ir).is_none())?;
        let counters = self.induction_vars(ir).map(|counter| counter.ty(ir));
        counters.eq(repeat_n(Type::index(ir), self.rank(ir))).then_some(())?;
        require_same_types(p, self.outputs(ir), self.results(ir))?;
        print_list(p, " ", self.induction_vars(ir));
        if self.is_normalized(ir) {
            print_bounds(p, " in (", self.upper_bounds(ir));
        } else {
            print_bounds(p, " = (", self.lower_bounds(ir));
            print_bounds(p, " to (", self.upper_bounds(ir));
            print_bounds(p, " step (", self.steps(ir));
        }
        print_assignments(p, " shared_outs", self.shared_outs(ir), self.outputs(ir))?;
        print_result_tuple(p, *self);
        print_body(p, self.body(ir));
        p.attr_dict(&STATIC_KEYS);
        Some(())
    }
}

impl InParallel {
    /// [Fills](crate::dialects#building-ops) the body. It needs no terminator, and may stay without ops.
    #[track_caller]
    pub fn fill_body<B: Build, R>(self, builder: &mut B, fill: impl FnOnce(&mut B) -> R) -> R {
        builder.fill_region(self.body(builder), &[], |builder, _| fill(builder))
    }

    /// The body's only block.
    #[track_caller]
    pub fn block(self, ir: &Ir) -> Block {
        entry_block_of(self.body(ir), ir)
    }
}

impl Verify for InParallel {
    fn verify_regions(self, ir: &Ir) -> Result {
        let rank = self.parent_op(ir).and_then(|parent| parent.cast::<Forall>(ir));
        let rank = rank.map_or(0, |forall| forall.rank(ir));
        let is_shared = |value: Value| {
            matches!(value.kind(ir), ValueKind::Argument { block, number }
                if Some(block) == self.parent_block(ir) && number >= rank)
        };
        for op in one_block(self.body(ir), ir)?.ops(ir) {
            let Some(writer) = op.cast::<AnyParallelCombining>(ir) else {
                if op.name(ir).may_lack_interfaces(ir) {
                    continue;
                }
                let error = self.op_error(ir, "can only hold ops that write to a shared output");
                return Err(error.note_at(op.loc(ir), "this one does not"));
            };
            if !writer.destinations(ir).all(|number| is_shared(op.operand(ir, number))) {
                return Err(op.op_error(ir, "can only write to the shared outputs of its loop"));
            }
        }
        Ok(())
    }
}

/// Reads `(1, %n)` into the property `key` and the op's next group of operands.
fn parse_bounds(p: &mut OpParser<'_>, key: &str, rank: usize) -> Result {
    let mut operands = Vec::new();
    let numbers = parse_dimensions(p, rank, |p| {
        if !p.at("%") {
            return p.integer();
        }
        operands.push(p.operand()?);
        Ok(Bound::DYNAMIC)
    })?;
    p.add_operands_of_type(&operands, Type::index(p.context()));
    p.add_property(key, Attribute::i64_array(p.context(), &numbers));
    Ok(())
}

fn print_bounds(p: &mut OpPrinter<'_>, open: &str, bounds: impl Iterator<Item = Bound>) {
    p.text(open);
    p.comma_list(bounds, OpPrinter::bound);
    p.text(")");
}
