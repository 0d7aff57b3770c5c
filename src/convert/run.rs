//! A conversion's one pass over the ops.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::conversion::Pattern;
use super::replacements::Replacements;
use super::target::Rule;
use super::{Conversion, Converter, Operands, Types};
use crate::context::OpName;
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Build, InsertPoint, Ir, Op, SparseSet, Walk};
use crate::rewrite::{Listener, Rewriter};

/// How long a chain of ops may get, of which each is created in converting the one before.
const MAX_CHAIN: u32 = 64;

pub(super) fn convert(
    conversion: &Conversion,
    ir: &mut Ir,
    roots: &[Op],
    mode: Mode,
) -> Result<(), Diagnostic> {
    let created = RefCell::new(Vec::new());
    let (replacements, mut listener) = (Replacements::new(ir), CreatedOps(&created));
    let cx = Converter {
        rewriter: Rewriter::new(ir).with_listener(&mut listener),
        types: Types::new(&conversion.types, &conversion.context),
        replacements,
        converted_blocks: Vec::new(),
        refused_blocks: SparseSet::default(),
        passed: Vec::new(),
        reason: None,
        states: Vec::new(),
    };
    let (plans, operands) = (Vec::new(), Operands::default());
    let run = Run { conversion, mode, cx, created: &created, plans, operands, error: None };
    run.convert_all(roots)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Partial,
    Full,
}

struct CreatedOps<'a>(&'a RefCell<Vec<Op>>);

impl Listener for CreatedOps<'_> {
    fn op_created(&mut self, _: &Ir, op: Op) {
        self.0.borrow_mut().push(op);
    }

    fn ops_moved(&mut self, _: &Ir, _: RangeInclusive<Op>, _: Option<Block>) {}
}

/// What a conversion does with the ops of one name.
#[derive(Clone)]
struct Plan<'a> {
    rule: Option<&'a Rule>,
    includes_contents: bool,
    /// In the order in which they are tried.
    patterns: Rc<[&'a Pattern]>,
}

impl<'a> Plan<'a> {
    #[cold]
    fn new(conversion: &'a Conversion, name: OpName) -> Self {
        let Conversion { context, target, patterns, .. } = conversion;
        let applies = |own: &&Pattern| own.root.is_none_or(|root| root == name);
        Self {
            rule: target.rule(name, context),
            includes_contents: target.includes_contents(name, context),
            patterns: patterns.iter().rev().filter(applies).collect(),
        }
    }

    fn is_always_legal(&self) -> bool {
        matches!(self.rule, Some(Rule::Legal))
    }
}

/// One application of a conversion.
struct Run<'a, 'r> {
    conversion: &'a Conversion,
    mode: Mode,
    cx: Converter<'r>,
    created: &'a RefCell<Vec<Op>>,
    /// By the index of an op name.
    plans: Vec<Option<Plan<'a>>>,
    operands: Operands,
    /// The first failure. The run goes on after one, so that the IR ends up consistent.
    error: Option<Diagnostic>,
}

impl<'a> Run<'a, '_> {
    fn convert_all(mut self, roots: &[Op]) -> Result<(), Diagnostic> {
        // Each op that is to be visited, with the length of the chain that led to it.
        let mut stack = self.list_ops(roots);
        while let Some((op, chain)) = stack.pop() {
            if !op.is_live(&self.cx) || self.cx.replacements.is_temporary(op, &self.cx) {
                continue;
            }
            if chain == MAX_CHAIN {
                let problem =
                    format_args!("is still illegal after {MAX_CHAIN} conversions in a row");
                self.fail(op.op_error(&self.cx, problem));
                stack.retain(|&(_, chain)| chain == 0);
            } else if self.convert(op) {
                self.push_leftovers(op, chain + 1, &mut stack);
            }
        }
        self.finish()
    }

    /// Pushes what may be illegal after a pattern for `op`: that op, and the ops that were created.
    fn push_leftovers(&mut self, op: Op, chain: u32, stack: &mut Vec<(Op, u32)>) {
        let Self { conversion, cx, plans, created, .. } = self;
        for &op in [op].iter().chain(created.borrow().iter().rev()) {
            if op.is_live(cx) && !plan_for(plans, conversion, op.name(cx)).is_always_legal() {
                stack.push((op, chain));
            }
        }
    }

    /// The ops to visit, last first.
    fn list_ops(&mut self, roots: &[Op]) -> Vec<(Op, u32)> {
        let Self { conversion, cx: Converter { rewriter: ir, types, .. }, plans, .. } = self;
        let mut ops = Vec::new();
        for &root in roots {
            let mut walk = Walk::ops(root).pre_order().iter(ir);
            while let Some(op) = walk.next() {
                let plan = plan_for(plans, conversion, op.name(ir));
                if plan.includes_contents && is_legal(plan.rule, op, ir, types) == Some(true) {
                    walk.skip_nested();
                } else if !plan.is_always_legal() {
                    ops.push((op, 0));
                }
            }
        }
        ops.reverse();
        ops
    }

    /// Returns whether a pattern has applied.
    fn convert(&mut self, op: Op) -> bool {
        let cx = &mut self.cx;
        let plan = plan_for(&mut self.plans, self.conversion, op.name(cx));
        let mut legality = is_legal(plan.rule, op, &cx.rewriter, &mut cx.types);
        if legality == Some(true) {
            return false;
        }
        if op.num_successors(cx) != 0 && (legality.is_some() || !plan.patterns.is_empty()) {
            cx.convert_successors(op);
            legality = is_legal(plan.rule, op, &cx.rewriter, &mut cx.types);
            if legality == Some(true) {
                return false;
            }
        }
        let (patterns, mut reasons) = (plan.patterns.clone(), Vec::new());
        if self.try_patterns(op, &patterns, &mut reasons) {
            return true;
        }
        if (legality.is_some() || self.mode == Mode::Full) && self.error.is_none() {
            self.fail(self.illegal(op, patterns.is_empty(), reasons));
        }
        false
    }

    fn try_patterns(&mut self, op: Op, patterns: &[&Pattern], reasons: &mut Vec<String>) -> bool {
        let cx = &mut self.cx;
        if patterns.is_empty() {
            return false;
        }
        if let Err(ty) = cx.gather(op, &mut self.operands) {
            reasons.push(format!("the type '{}' cannot be converted", ty.brief(cx)));
            return false;
        }
        let location = op.loc(cx);
        for pattern in patterns {
            self.created.borrow_mut().clear();
            if op.parent_block(cx).is_some() {
                cx.set_insert_point(InsertPoint::Before(op));
            }
            cx.set_loc(location);
            cx.reason = self.conversion.explains.then_some(None);
            let before = cx.num_kept_edits();
            match (pattern.apply)(op, &self.operands, cx) {
                None => {}
                Some(Some(())) if cx.num_kept_edits() != before => return true,
                Some(None) if cx.num_kept_edits() != before => {
                    let problem = format_args!(
                        "the pattern '{}' edited the IR and then declined",
                        pattern.name
                    );
                    let error = Diagnostic::error(location, problem);
                    self.error.get_or_insert(error);
                    return false;
                }
                Some(_) => {
                    if let Some(reason) = cx.reason.take() {
                        let reason = reason.as_deref().unwrap_or("it gave no reason");
                        reasons.push(format!("the pattern '{}' declined: {reason}", pattern.name));
                    }
                }
            }
        }
        false
    }

    fn finish(mut self) -> Result<(), Diagnostic> {
        self.cx.update_all_branches();
        let Converter { mut rewriter, mut types, replacements, .. } = self.cx;
        let rule = plan_for(&mut self.plans, self.conversion, replacements.cast_name()).rule;
        let casts = replacements.finish(&mut rewriter, types.converter);
        if let Some(error) = self.error {
            return Err(error);
        }
        let ir = &*rewriter;
        match casts.into_iter().find(|&cast| is_legal(rule, cast, ir, &mut types) == Some(false)) {
            Some(cast) => {
                let error =
                    cast.error(ir, "a cast is needed here, and no materialization builds it");
                Err(cast
                    .users(ir)
                    .take(1)
                    .fold(error, |error, user| error.note_at(user.loc(ir), "for this op")))
            }
            None => Ok(()),
        }
    }

    fn fail(&mut self, error: Diagnostic) {
        self.error.get_or_insert(error);
    }

    #[cold]
    fn illegal(&self, op: Op, lacks_patterns: bool, reasons: Vec<String>) -> Diagnostic {
        let cause = if lacks_patterns { "it has no pattern" } else { "no pattern applies" };
        let error = op.op_error(&self.cx, format_args!("cannot be converted: {cause}"));
        reasons.into_iter().fold(error, |error, reason| error.note_at(op.loc(&self.cx), reason))
    }
}

#[inline(always)]
fn plan_for<'p, 'a>(
    plans: &'p mut Vec<Option<Plan<'a>>>,
    conversion: &'a Conversion,
    name: OpName,
) -> &'p Plan<'a> {
    let index = name.raw(&conversion.context).index();
    if index >= plans.len() {
        plans.resize(index + 1, None);
    }
    plans[index].get_or_insert_with(|| Plan::new(conversion, name))
}

/// `None` if the target says nothing of the op.
#[inline]
fn is_legal(rule: Option<&Rule>, op: Op, ir: &Ir, types: &mut Types<'_>) -> Option<bool> {
    rule.map(|rule| match rule {
        Rule::Legal => true,
        Rule::Illegal => false,
        Rule::LegalIf(test) => test(op, ir, types),
    })
}
