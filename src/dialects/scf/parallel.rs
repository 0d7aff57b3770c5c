//! The parallel loop whose iterations are combined by reductions.

use std::iter::repeat_n;

use super::flow::{one_block, terminator};
use super::syntax::{
    parse_argument, parse_dimensions, parse_end, parse_list, print_list, print_results,
    require_same_types,
};
use super::{Result, entry_block_of, terminator_of, types_of};
use crate::context::Type;
use crate::define_op;
use crate::definition::{Index, Trait};
use crate::ir::{Block, Build, Ir, Value};
use crate::rewrite::Canonicalize;
use crate::text::{OpParser, OpPrinter, Parsed, RegionStyle, Syntax};
use crate::verify::Verify;

define_op! {
    /// Runs its body for each point of a grid, in any order or at once. Each result is its initial
    /// value combined with what all iterations pass to [`Reduce`].
    pub struct Parallel = "scf.parallel" {
        operands: [
            lower_bounds: Variadic<Index>,
            upper_bounds: Variadic<Index>,
            steps: Variadic<Index>,
            inits: Variadic,
        ],
        results: [results: Variadic],
        regions: [body],
        traits: [RecursiveEffects, SingleBlock, AutomaticAllocationScope],
        terminator: "scf.reduce",
        hooks: [Syntax, Verify, Canonicalize],
    }

    /// Ends an iteration of a [`Parallel`]. Each value has a region that combines two of its kind.
    pub struct Reduce = "scf.reduce" {
        operands: [values: Variadic],
        regions: [reductions: Variadic],
        traits: [RecursiveEffects, Terminator, SingleBlock],
        parents: ["scf.parallel"],
        format: "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict",
        hooks: [Verify],
    }

    /// Ends a region of a [`Reduce`] with the combined value.
    pub struct ReduceReturn = "scf.reduce.return" {
        operands: [value],
        traits: [Pure, Terminator],
        parents: ["scf.reduce"],
        format: "$value attr-dict `:` type($value)",
        hooks: [Verify],
    }
}

impl Parallel {
    /// Builds the loop with a result for each of the `inits`.
    #[track_caller]
    pub fn create(
        builder: &mut impl Build,
        lower_bounds: &[Value],
        upper_bounds: &[Value],
        steps: &[Value],
        inits: &[Value],
    ) -> Self {
        Self::build(builder, lower_bounds, upper_bounds, steps, inits, &types_of(inits, builder))
    }

    /// [Fills](crate::dialects#building-ops) the body. `fill` gets the induction variables, and ends
    /// with a [`Reduce`] of a value for each result.
    #[track_caller]
    pub fn fill_body<B: Build, R>(
        self,
        builder: &mut B,
        fill: impl FnOnce(&mut B, &[Value]) -> R,
    ) -> R {
        let types = vec![Type::index(builder); self.steps(builder).len()];
        builder.fill_region(self.body(builder), &types, fill)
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
        self.block(ir).arguments(ir)
    }

    /// The body's terminator.
    #[track_caller]
    pub fn terminator(self, ir: &Ir) -> Reduce {
        terminator_of(self.block(ir), ir)
    }

    /// Checks that each step has two bounds, and each initial value the type of its result. The
    /// verifier lets both pass, as MLIR's does, but such a loop has no meaning to preserve.
    #[track_caller]
    pub fn check_operands(self, ir: &Ir) -> Result {
        let rank = self.steps(ir).len();
        if self.lower_bounds(ir).len() != rank || self.upper_bounds(ir).len() != rank {
            return Err(self.op_error(ir, "does not have two bounds for each step"));
        }
        let inits = self.inits(ir).map(|init| init.ty(ir));
        self.check_types(ir, ("initial values", inits), ("results", self.result_types(ir)))
    }
}

impl Verify for Parallel {
    fn verify(self, ir: &Ir) -> Result {
        let (block, rank) = (one_block(self.body(ir), ir)?, self.steps(ir).len());
        if rank == 0 {
            return Err(self.op_error(ir, "needs at least one dimension"));
        }
        if self.steps(ir).any(|step| constant_int(step, ir).is_some_and(|step| step <= 0)) {
            return Err(self.op_error(ir, "has a constant step that is not positive"));
        }
        let (inits, results) = (self.inits(ir).len(), self.num_results(ir));
        if inits != results {
            let problem = format_args!("has {inits} initial values, but {results} results");
            return Err(self.op_error(ir, problem));
        }
        let reduced = terminator::<Reduce>(self.body(ir), ir)?.num_operands(ir);
        if reduced != results {
            let problem = format_args!("has {results} results, but reduces {reduced} values");
            return Err(self.op_error(ir, problem));
        }
        let arguments = ("induction variables", block.argument_types(ir));
        self.check_types(ir, arguments, ("steps", repeat_n(Type::index(ir), rank)))
    }

    fn verify_regions(self, ir: &Ir) -> Result {
        let (reduce, results) = (self.terminator(ir), self.result_types(ir));
        reduce.check_types(ir, ("operands", reduce.operand_types(ir)), ("loop's results", results))
    }
}

impl Syntax for Parallel {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed> {
        let (induction_vars, index) = (parse_list(p, parse_argument)?, Type::index(p.context()));
        let bounds = |p: &mut OpParser<'_>| {
            let operands = parse_dimensions(p, induction_vars.len(), |p| p.operand());
            operands.map(|operands| p.add_operands_of_type(&operands, index))
        };
        p.expect("=")?;
        bounds(p)?;
        p.expect_keyword("to")?;
        bounds(p)?;
        p.expect_keyword("step")?;
        bounds(p)?;
        let inits =
            if p.eat_keyword("init") { parse_list(p, |p| p.operand())? } else { Vec::new() };
        let results = p.optional_arrow_types()?;
        p.add_operands(&inits, &results)?;
        p.add_results(&results);
        p.region(induction_vars.into_iter().map(|name| (name, index)).collect(), parse_end)
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        let induction_vars = self.body(ir).entry_block(ir)?.arguments(ir);
        require_same_types(p, induction_vars.clone(), self.lower_bounds(ir))?;
        require_same_types(p, induction_vars.clone(), self.upper_bounds(ir))?;
        require_same_types(p, induction_vars.clone(), self.steps(ir))?;
        require_same_types(p, self.inits(ir), self.results(ir))?;
        print_list(p, " ", induction_vars);
        print_list(p, " = ", self.lower_bounds(ir));
        print_list(p, " to ", self.upper_bounds(ir));
        print_list(p, " step ", self.steps(ir));
        if self.num_results(ir) != 0 {
            print_list(p, " init ", self.inits(ir));
        }
        print_results(p, *self);
        p.text(" ");
        p.region(self.body(ir), RegionStyle::new().hide_arguments());
        p.attr_dict(&[]);
        Some(())
    }
}

impl Reduce {
    /// Builds the op with an empty region for each value.
    #[track_caller]
    pub fn create(builder: &mut impl Build, values: &[Value]) -> Self {
        Self::build(builder, values, values.len())
    }

    /// [Fills](crate::dialects#building-ops) the region of the value at `index`. `fill` gets two
    /// values to combine, and ends with a [`ReduceReturn`].
    ///
    /// # Panics
    /// If there are not that many values.
    #[track_caller]
    pub fn fill_reduction<B: Build, R>(
        self,
        builder: &mut B,
        index: usize,
        fill: impl FnOnce(&mut B, Value, Value) -> R,
    ) -> R {
        let types = [self.operand(builder, index).ty(builder); 2];
        builder.fill_region(self.region(builder, index), &types, |builder, pair| {
            fill(builder, pair[0], pair[1])
        })
    }

    /// The block that combines the value at `index`. It has the two to combine as arguments.
    ///
    /// # Panics
    /// If there are not that many values.
    #[track_caller]
    pub fn block(self, ir: &Ir, index: usize) -> Block {
        entry_block_of(self.region(ir, index), ir)
    }
}

impl Verify for Reduce {
    fn verify(self, ir: &Ir) -> Result {
        let (values, regions) = (self.num_operands(ir), self.num_regions(ir));
        if values != regions {
            let problem = format_args!("has {values} operands, but {regions} regions");
            return Err(self.op_error(ir, problem));
        }
        self.regions(ir).try_for_each(|region| one_block(region, ir).map(drop))
    }

    fn verify_regions(self, ir: &Ir) -> Result {
        for (index, ty) in self.operand_types(ir).enumerate() {
            if !self.block(ir, index).argument_types(ir).eq([ty; 2]) {
                let ty = ty.brief(ir);
                let problem = format_args!("needs two arguments of type '{ty}' in region {index}");
                return Err(self.op_error(ir, problem));
            }
            terminator::<ReduceReturn>(self.region(ir, index), ir)?;
        }
        Ok(())
    }
}

impl Verify for ReduceReturn {
    fn verify(self, ir: &Ir) -> Result {
        let wanted = self.parent_block(ir).and_then(|block| block.argument_types(ir).next());
        match wanted.filter(|&wanted| wanted != self.value(ir).ty(ir)) {
            Some(wanted) => {
                let wanted = wanted.brief(ir);
                Err(self.op_error(ir, format_args!("must return '{wanted}', as its block takes")))
            }
            None => Ok(()),
        }
    }
}

/// The integer value of `value`, if a constant op defines it. That op may not have been verified
/// yet.
fn constant_int(value: Value, ir: &Ir) -> Option<i64> {
    let constant = value.defining_op(ir).filter(|op| op.has_trait(ir, Trait::Constant))?;
    constant.property(ir, "value")?.as_int(ir)?.to_i64()
}
