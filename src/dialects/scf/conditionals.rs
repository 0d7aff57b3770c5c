//! The ops that run one of their regions once, and take their results from it.

use hashbrown::HashSet;

use super::flow::one_block;
use super::syntax::{parse_end, print_body, print_result_tuple, print_results};
use super::{Result, Yield, entry_block_of, terminator_of};
use crate::context::{Attribute, Type};
use crate::define_op;
use crate::definition::{ConditionallySpeculatable, I1, I64Array, Index, Speculatability};
use crate::ir::{Block, Build, Ir, Region, Value};
use crate::rewrite::Canonicalize;
use crate::text::{OpParser, OpPrinter, Parsed, RegionStyle, Syntax};
use crate::verify::Verify;

define_op! {
    /// Runs one region if the condition holds, and otherwise the other, which may be empty.
    pub struct If = "scf.if" {
        operands: [condition: I1],
        results: [results: Variadic],
        regions: [then_region, else_region],
        traits: [RecursiveEffects, SingleBlock, NoRegionArguments],
        terminator: "scf.yield",
        hooks: [Syntax, Verify, Canonicalize],
    }

    /// Runs the region of the case that equals `selector`, or else the default region.
    pub struct IndexSwitch = "scf.index_switch" {
        operands: [selector: Index],
        results: [results: Variadic],
        properties: [cases / set_cases: I64Array],
        regions: [default_region, case_regions: Variadic],
        traits: [RecursiveEffects, SingleBlock],
        terminator: "scf.yield",
        hooks: [Syntax, Verify, Canonicalize],
    }

    /// Runs its region, and so allows several blocks where only one may be.
    pub struct ExecuteRegion = "scf.execute_region" {
        results: [results: Variadic],
        properties: [no_inline / set_no_inline: Flag],
        regions: [body],
        traits: [RecursiveEffects, NoRegionArguments],
        hooks: [Syntax, Verify, Canonicalize],
    }
}

impl If {
    /// [Fills](crate::dialects#building-ops) the region that runs if the condition holds. `fill` ends
    /// with a [`Yield`] of the results.
    #[track_caller]
    pub fn fill_then<B: Build, R>(self, builder: &mut B, fill: impl FnOnce(&mut B) -> R) -> R {
        builder.fill_region(self.then_region(builder), &[], |builder, _| fill(builder))
    }

    /// Like [`fill_then`](Self::fill_then), for the other region. Only an op with results needs it.
    #[track_caller]
    pub fn fill_else<B: Build, R>(self, builder: &mut B, fill: impl FnOnce(&mut B) -> R) -> R {
        builder.fill_region(self.else_region(builder), &[], |builder, _| fill(builder))
    }

    /// The block that runs if the condition holds.
    #[track_caller]
    pub fn then_block(self, ir: &Ir) -> Block {
        entry_block_of(self.then_region(ir), ir)
    }

    /// The block that runs if the condition is false, if there is one.
    #[track_caller]
    pub fn else_block(self, ir: &Ir) -> Option<Block> {
        self.else_region(ir).entry_block(ir)
    }

    /// The terminator of the [`then_block`](Self::then_block).
    #[track_caller]
    pub fn then_yield(self, ir: &Ir) -> Yield {
        terminator_of(self.then_block(ir), ir)
    }

    /// The terminator of the [`else_block`](Self::else_block).
    #[track_caller]
    pub fn else_yield(self, ir: &Ir) -> Option<Yield> {
        Some(terminator_of(self.else_block(ir)?, ir))
    }
}

/// A condition that is not a constant may be poison, and branching on that is undefined.
impl ConditionallySpeculatable for If {
    fn speculatability(self, ir: &Ir) -> Speculatability {
        match self.condition(ir).constant_int(ir) {
            Some(_) => Speculatability::IfNestedAre,
            None => Speculatability::No,
        }
    }
}

impl Verify for If {
    fn verify(self, ir: &Ir) -> Result {
        one_block(self.then_region(ir), ir)?;
        if self.num_results(ir) != 0 && self.else_block(ir).is_none() {
            return Err(self.op_error(ir, "has results, and so needs an 'else' block"));
        }
        Ok(())
    }
}

impl Syntax for If {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed> {
        let condition = p.operand()?;
        p.add_operand(condition, Type::integer(p.context(), 1));
        let results = p.optional_arrow_types()?;
        p.add_results(&results);
        p.region(Vec::new(), |p| {
            if p.eat_keyword("else") {
                return p.region(Vec::new(), parse_end);
            }
            p.add_empty_region();
            parse_end(p)
        })
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        p.text(" ");
        p.value(self.condition(ir));
        print_result_tuple(p, *self);
        print_body(p, self.then_region(ir));
        if self.else_block(ir).is_some() {
            p.text(" else");
            print_body(p, self.else_region(ir));
        }
        p.attr_dict(&[]);
        Some(())
    }
}

impl IndexSwitch {
    /// Builds the op with an empty region for the default and for each case.
    #[track_caller]
    pub fn create(
        builder: &mut impl Build,
        selector: Value,
        cases: &[i64],
        results: &[Type],
    ) -> Self {
        Self::build(builder, selector, I64Array::new(builder, cases), results, cases.len())
    }

    /// [Fills](crate::dialects#building-ops) the region that runs if no case matches. `fill` ends
    /// with a [`Yield`] of the results.
    #[track_caller]
    pub fn fill_default<B: Build, R>(self, builder: &mut B, fill: impl FnOnce(&mut B) -> R) -> R {
        builder.fill_region(self.default_region(builder), &[], |builder, _| fill(builder))
    }

    /// Like [`fill_default`](Self::fill_default), for the case at `index`.
    ///
    /// # Panics
    /// If there are not that many cases.
    #[track_caller]
    pub fn fill_case<B: Build, R>(
        self,
        builder: &mut B,
        index: usize,
        fill: impl FnOnce(&mut B) -> R,
    ) -> R {
        builder.fill_region(self.region(builder, index + 1), &[], |builder, _| fill(builder))
    }

    /// The block that runs if no case matches.
    #[track_caller]
    pub fn default_block(self, ir: &Ir) -> Block {
        entry_block_of(self.default_region(ir), ir)
    }

    /// The block of the case at `index`.
    ///
    /// # Panics
    /// If there are not that many cases.
    #[track_caller]
    pub fn case_block(self, ir: &Ir, index: usize) -> Block {
        entry_block_of(self.region(ir, index + 1), ir)
    }

    /// The region that runs for a value of the selector. Linear in the cases.
    #[track_caller]
    pub fn region_for(self, ir: &Ir, selector: i64) -> Region {
        let index = self.cases(ir).values(ir).position(|case| case == selector);
        self.region(ir, index.map_or(0, |index| index + 1))
    }

    /// Reads the cases that follow those in `cases`, and then the default.
    fn parse_cases(p: &mut OpParser<'_>, mut cases: Vec<i64>) -> Result<Parsed> {
        if p.eat_keyword("case") {
            cases.push(p.integer()?);
            return p.region_as_written(Vec::new(), |p| Self::parse_cases(p, cases));
        }
        p.expect_keyword("default")?;
        p.add_property("cases", Attribute::i64_array(p.context(), &cases));
        p.region(Vec::new(), |p| {
            p.move_last_region_first();
            p.done()
        })
    }
}

impl Verify for IndexSwitch {
    fn verify(self, ir: &Ir) -> Result {
        self.regions(ir).try_for_each(|region| one_block(region, ir).map(drop))?;
        let mut values = self.cases(ir).values(ir);
        let (cases, regions) = (values.len(), self.case_regions(ir).len());
        if cases != regions {
            let problem = format_args!("has {cases} case values, but {regions} case regions");
            return Err(self.op_error(ir, problem));
        }
        let mut seen = HashSet::with_capacity(cases);
        match values.find(|&value| !seen.insert(value)) {
            Some(value) => Err(self.op_error(ir, format_args!("has two cases for {value}"))),
            None => Ok(()),
        }
    }
}

impl Syntax for IndexSwitch {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed> {
        let selector = p.operand()?;
        p.add_operand(selector, Type::index(p.context()));
        p.attr_dict()?;
        let results = if p.eat("->") { p.types()? } else { Vec::new() };
        p.add_results(&results);
        Self::parse_cases(p, Vec::new())
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        let (cases, regions) = (self.cases(ir).values(ir), self.case_regions(ir));
        (cases.len() == regions.len()).then_some(())?;
        p.text(" ");
        p.value(self.selector(ir));
        p.attr_dict(&["cases"]);
        if self.num_results(ir) != 0 {
            p.text(" -> ");
            p.types(self.result_types(ir));
        }
        p.text(" ");
        for (case, region) in cases.zip(regions) {
            p.newline(0);
            p.text("case ");
            p.integer(case);
            p.text(" ");
            p.region(region, RegionStyle::new());
        }
        p.newline(0);
        p.text("default ");
        p.region(self.default_region(ir), RegionStyle::new().hide_implicit_terminator());
        Some(())
    }
}

impl ExecuteRegion {
    /// [Fills](crate::dialects#building-ops) the entry block. `fill` ends with a [`Yield`] of the
    /// results, or with a branch.
    #[track_caller]
    pub fn fill_body<B: Build, R>(self, builder: &mut B, fill: impl FnOnce(&mut B) -> R) -> R {
        builder.fill_region(self.body(builder), &[], |builder, _| fill(builder))
    }

    /// The block that runs first.
    #[track_caller]
    pub fn entry_block(self, ir: &Ir) -> Block {
        entry_block_of(self.body(ir), ir)
    }
}

impl Verify for ExecuteRegion {
    fn verify(self, ir: &Ir) -> Result {
        if self.body(ir).is_empty(ir) {
            return Err(self.op_error(ir, "needs a block in its region"));
        }
        Ok(())
    }
}

impl Syntax for ExecuteRegion {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed> {
        let results = p.optional_arrow_types()?;
        p.add_results(&results);
        if p.eat_keyword("no_inline") {
            p.add_property("no_inline", Attribute::unit(p.context()));
        }
        p.region(Vec::new(), parse_end)
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        print_results(p, *self);
        p.text(if self.no_inline(p.ir()) { " no_inline " } else { " " });
        p.region(self.body(p.ir()), RegionStyle::new());
        p.attr_dict(&["no_inline"]);
        Some(())
    }
}
