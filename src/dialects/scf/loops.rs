//! The sequential loops, which carry values from one iteration to the next.

use std::iter::once;

use super::flow::{one_block, terminator};
use super::syntax::{
    Assignments, parse_end, print_assignments, print_body, print_result_tuple, require_same_types,
};
use super::{Result, Yield, entry_block_of, terminator_of, types_of};
use crate::context::{Attribute, Type};
use crate::define_op;
use crate::definition::{ConditionallySpeculatable, I1, IntegerOrIndex, Speculatability};
use crate::ir::{Block, Build, Ir, Value};
use crate::rewrite::Canonicalize;
use crate::text::{OpParser, OpPrinter, Parsed, RegionStyle, Syntax};
use crate::verify::Verify;

define_op! {
    /// Counts from the lower bound by a positive step, as long as it is below the upper bound.
    /// The comparison is signed unless `is_unsigned` is set.
    pub struct For = "scf.for" {
        operands: [lower_bound: IntegerOrIndex, upper_bound = lower_bound, step = lower_bound, inits: Variadic],
        results: [results: Variadic],
        properties: [is_unsigned as "unsignedCmp" / set_unsigned: Flag],
        regions: [body],
        traits: [RecursiveEffects, SingleBlock, AutomaticAllocationScope],
        terminator: "scf.yield",
        hooks: [Syntax, Verify, Canonicalize],
    }

    /// Runs `before`. As long as its [`Condition`] holds, runs `after` and then `before` again.
    ///
    /// It must end or have an effect: see [`Op::is_removable`](crate::ir::Op::is_removable).
    pub struct While = "scf.while" {
        operands: [inits: Variadic],
        results: [results: Variadic],
        regions: [before, after],
        traits: [RecursiveEffects, SingleBlock],
        hooks: [Syntax, Verify, Canonicalize],
    }

    /// Passes values to the second region of a [`While`] if the condition holds, and otherwise to
    /// its results.
    pub struct Condition = "scf.condition" {
        operands: [condition: I1, values: Variadic],
        traits: [Pure, Terminator],
        parents: ["scf.while"],
        format: "`(` $condition `)` attr-dict ($values^ `:` type($values))?",
    }
}

impl For {
    /// Builds the loop with a result for each of the `inits`.
    #[track_caller]
    pub fn create(
        builder: &mut impl Build,
        lower_bound: Value,
        upper_bound: Value,
        step: Value,
        inits: &[Value],
    ) -> Self {
        Self::build(builder, lower_bound, upper_bound, step, inits, &types_of(inits, builder))
    }

    /// [Fills](crate::dialects#building-ops) the body. `fill` gets the induction variable and the
    /// carried values, and ends with a [`Yield`] of those for the next iteration.
    #[track_caller]
    pub fn fill_body<B: Build, R>(
        self,
        builder: &mut B,
        fill: impl FnOnce(&mut B, Value, &[Value]) -> R,
    ) -> R {
        let counter = self.lower_bound(builder).ty(builder);
        let types: Vec<_> = once(counter).chain(self.result_types(builder)).collect();
        builder.fill_region(self.body(builder), &types, |builder, arguments| {
            fill(builder, arguments[0], &arguments[1..])
        })
    }

    /// The body's only block.
    #[doc(alias = "getBody")]
    #[track_caller]
    pub fn block(self, ir: &Ir) -> Block {
        entry_block_of(self.body(ir), ir)
    }

    /// The induction variable.
    #[track_caller]
    pub fn induction_var(self, ir: &Ir) -> Value {
        self.block(ir).argument(ir, 0)
    }

    /// The arguments that are carried from iteration to iteration, one for each of the `inits`.
    #[doc(alias = "getRegionIterArgs")]
    #[track_caller]
    pub fn iter_args(
        self,
        ir: &Ir,
    ) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
        self.block(ir).arguments(ir).skip(1)
    }

    /// The body's terminator, whose operands go to the next iteration.
    #[track_caller]
    pub fn terminator(self, ir: &Ir) -> Yield {
        terminator_of(self.block(ir), ir)
    }
}

/// With a step other than 1, the counter may wrap around the upper bound and never reach it. A bound
/// that is not a constant may be poison, and branching on that is undefined.
impl ConditionallySpeculatable for For {
    fn speculatability(self, ir: &Ir) -> Speculatability {
        let bounds = [self.lower_bound(ir), self.upper_bound(ir)];
        match self.step(ir).constant_int(ir).and_then(|step| step.to_i64()) {
            Some(1) if bounds.iter().all(|bound| bound.constant_int(ir).is_some()) => {
                Speculatability::IfNestedAre
            }
            _ => Speculatability::No,
        }
    }
}

impl Verify for For {
    fn verify(self, ir: &Ir) -> Result {
        let block = one_block(self.body(ir), ir)?;
        let inits = self.inits(ir).map(|init| init.ty(ir));
        self.check_types(ir, ("initial values", inits), ("results", self.result_types(ir)))?;
        let (mut arguments, counter) = (block.argument_types(ir), self.lower_bound(ir).ty(ir));
        if arguments.next() != Some(counter) {
            let counter = counter.brief(ir);
            let problem = format_args!("needs an induction variable of the type '{counter}'");
            return Err(self.op_error(ir, problem));
        }
        self.check_types(ir, ("carried arguments", arguments), ("results", self.result_types(ir)))
    }
}

impl Syntax for For {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed> {
        if p.eat_keyword("unsigned") {
            p.add_property("unsignedCmp", Attribute::unit(p.context()));
        }
        let induction_var = p.argument_name()?;
        p.expect("=")?;
        let lower_bound = p.operand()?;
        p.expect_keyword("to")?;
        let upper_bound = p.operand()?;
        p.expect_keyword("step")?;
        let step = p.operand()?;
        let (carried, results) = Assignments::parse_with_results(p, "iter_args")?;
        let counter = if p.eat(":") { p.ty()? } else { Type::index(p.context()) };
        for operand in [lower_bound, upper_bound, step] {
            p.add_operand(operand, counter);
        }
        p.add_results(&results);
        let arguments = once((induction_var, counter)).chain(carried.resolve(p, &results)?);
        let arguments = arguments.collect();
        p.region(arguments, parse_end)
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        let mut arguments = self.body(ir).entry_block(ir)?.arguments(ir);
        let counter = self.lower_bound(ir).ty(ir);
        let induction_var = arguments.next().filter(|first| first.ty(ir) == counter)?;
        require_same_types(p, self.inits(ir), self.results(ir))?;
        p.text(if self.is_unsigned(ir) { " unsigned " } else { " " });
        p.value(induction_var);
        for (before, operand) in [" = ", " to ", " step "].into_iter().zip(self.operands(ir)) {
            p.text(before);
            p.value(operand);
        }
        print_assignments(p, " iter_args", arguments, self.inits(ir))?;
        print_result_tuple(p, *self);
        if !counter.is_index(ir) {
            p.text("  : ");
            p.ty(counter);
        }
        print_body(p, self.body(ir));
        p.attr_dict(&["unsignedCmp"]);
        Some(())
    }
}

impl While {
    /// Builds the loop with a result for each of the `inits`. For other results, use
    /// [`build`](Self::build).
    #[track_caller]
    pub fn create(builder: &mut impl Build, inits: &[Value]) -> Self {
        Self::build(builder, inits, &types_of(inits, builder))
    }

    /// [Fills](crate::dialects#building-ops) the region that decides whether to continue. `fill` gets
    /// the carried values, and ends with a [`Condition`].
    #[track_caller]
    pub fn fill_before<B: Build, R>(
        self,
        builder: &mut B,
        fill: impl FnOnce(&mut B, &[Value]) -> R,
    ) -> R {
        let types: Vec<_> = self.operand_types(builder).collect();
        builder.fill_region(self.before(builder), &types, fill)
    }

    /// [Fills](crate::dialects#building-ops) the region that prepares the next iteration. `fill`
    /// gets what the [`Condition`] passes, and ends with a [`Yield`] of the values to carry.
    #[track_caller]
    pub fn fill_after<B: Build, R>(
        self,
        builder: &mut B,
        fill: impl FnOnce(&mut B, &[Value]) -> R,
    ) -> R {
        let types: Vec<_> = self.result_types(builder).collect();
        builder.fill_region(self.after(builder), &types, fill)
    }

    /// The block that decides whether to continue. Its arguments start as the `inits`.
    #[doc(alias = "getBeforeBody")]
    #[track_caller]
    pub fn before_block(self, ir: &Ir) -> Block {
        entry_block_of(self.before(ir), ir)
    }

    /// The block that prepares the next iteration. Its arguments have the types of the results.
    #[doc(alias = "getAfterBody")]
    #[track_caller]
    pub fn after_block(self, ir: &Ir) -> Block {
        entry_block_of(self.after(ir), ir)
    }

    /// The terminator of the [`before_block`](Self::before_block).
    #[track_caller]
    pub fn condition_op(self, ir: &Ir) -> Condition {
        terminator_of(self.before_block(ir), ir)
    }

    /// The terminator of the [`after_block`](Self::after_block).
    #[track_caller]
    pub fn yield_op(self, ir: &Ir) -> Yield {
        terminator_of(self.after_block(ir), ir)
    }
}

impl Verify for While {
    fn verify(self, ir: &Ir) -> Result {
        terminator::<Condition>(self.before(ir), ir)?;
        terminator::<Yield>(self.after(ir), ir).map(drop)
    }
}

impl Syntax for While {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed> {
        let carried = if p.at("(") { Assignments::parse(p)? } else { Assignments::default() };
        p.expect(":")?;
        let signature = p.function_type()?.as_function(p.context());
        let (inputs, results) = signature.expect("it was read as a function type");
        p.add_results(results);
        let arguments = carried.resolve(p, inputs)?.collect();
        p.region(arguments, |p| {
            p.expect_keyword("do")?;
            p.region(Vec::new(), |p| {
                p.attr_dict_with_keyword()?;
                p.done()
            })
        })
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        print_assignments(p, " ", self.before(ir).entry_block(ir)?.arguments(ir), self.inits(ir))?;
        p.text(" : ");
        p.function_type(self.operand_types(ir), self.result_types(ir));
        print_body(p, self.before(ir));
        p.text(" do ");
        p.region(self.after(ir), RegionStyle::new());
        p.attr_dict_with_keyword(&[]);
        Some(())
    }
}
