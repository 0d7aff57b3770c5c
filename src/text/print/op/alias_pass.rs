//! The first pass over a file, which finds the values that get aliases.
//!
//! Only an op's syntax knows what it shows, and in which order. So this pass runs the printer
//! with a collector that takes every type, attribute and location, and throws the text away.

use std::io;

use super::OpPrinter;
use super::driver::{Driver, Task};
use super::templates::Templates;
use crate::context::Interned;
use crate::ir::{Ir, Op, Stamped};
use crate::text::print::alias_names::Aliases;
use crate::text::print::aliases::Visit;
use crate::text::print::{AliasCollector, Printer};

/// Where the visits of the pass go.
pub(super) enum Visits<'a> {
    Collect(Box<AliasCollector<'a>>),
    /// On a worker. The calling thread collects them later, in order.
    Record(Vec<Visit>),
}

impl Visits<'_> {
    #[inline(always)]
    pub(super) fn add(&mut self, visit: Visit) {
        match self {
            Self::Collect(collector) => collector.add(visit),
            Self::Record(visits) => visits.push(visit),
        }
    }

    pub(super) fn extend(&mut self, recorded: Option<Self>) {
        let Some(Self::Record(visits)) = recorded else { unreachable!("a worker records") };
        visits.into_iter().for_each(|visit| self.add(visit));
    }
}

impl<'a> Driver<'a> {
    /// Prints `op` to no output, to find the values that get aliases.
    pub(super) fn choose_aliases(&mut self, op: Op) -> io::Result<Aliases> {
        self.p.collector = Some(Visits::Collect(Box::new(AliasCollector::new(self.p.ir))));
        self.run(Task::Op(op), &mut io::sink())?;
        let Some(Visits::Collect(collector)) = self.p.collector.take() else {
            unreachable!("it was just given one");
        };
        Ok(collector.finish())
    }

    /// Starts afresh after [`choose_aliases`](Self::choose_aliases).
    pub(super) fn with_aliases(mut self, aliases: &'a Aliases) -> Self {
        let printer = Printer::with_options(self.p.ir, self.p.numbering.options);
        self.p.printer = printer.with_aliases(aliases);
        self.templates = Templates::default();
        self
    }

    /// In the pass for aliases, visits the ops whose aliases can be found without printing them.
    /// Returns the first op before `end` that has to be printed.
    #[inline(never)]
    pub(super) fn visit_without_printing(&mut self, mut op: Op, end: Option<Op>) -> Option<Op> {
        let (ir, options) = (self.p.ir, &self.p.numbering.options);
        loop {
            let kind = self.kinds.get(op.name(ir), ir);
            let syntax = kind.syntax.filter(|_| !options.generic);
            if (syntax.is_some() && !kind.has_local_syntax) || op.num_regions(ir) != 0 {
                return Some(op);
            }
            let has_aliases = needs_print_state(op, ir);
            if has_aliases && syntax.is_some() && !self.templates.contains(op, ir) {
                return Some(op);
            }
            self.p.visit_location(op);
            if has_aliases && syntax.is_none() {
                self.p.visit_generic_op(op);
            }
            op = op.next(ir).filter(|&next| Some(next) != end)?;
        }
    }
}

impl OpPrinter<'_> {
    /// In the pass for aliases, visits the location of an op if it is printed.
    #[inline(always)]
    pub(super) fn visit_location(&mut self, op: Op) {
        if let Some(collector) =
            self.collector.as_mut().filter(|_| self.numbering.options.debug_info)
        {
            collector.add(Visit::OpLocation(op.index(), op.loc(self.ir)));
        }
    }
}

/// Whether any of the op's attributes, properties and types involves an alias.
#[inline]
pub(super) fn needs_print_state(op: Op, ir: &Ir) -> bool {
    let needs = |value: Interned| value.needs_print_state(ir);
    let has_such_type = || {
        let mut operands = op.operand_uses(ir).filter_map(|at| at.get(ir));
        op.result_types(ir).any(|ty| needs(ty.into()))
            || operands.any(|value| needs(value.ty(ir).into()))
    };
    ir.may_need_aliases()
        && (op.properties(ir).is_some_and(|all| needs(all.into()))
            || (op.has_attributes(ir) && needs(op.attributes(ir).into()))
            || (ir.types_may_need_aliases() && has_such_type()))
}
