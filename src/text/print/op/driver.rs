//! The loop that prints nested ops from a stack of tasks.

use std::io;

use super::holes::Hole;
use super::kinds::Kinds;
use super::parallel::Shared;
use super::templates::Templates;
use super::{Numbering, OpPrinter, RegionStyle, is_implicit_terminator, matches_declaration};
use crate::definition::ShapeCache;
use crate::ir::{Block, Op, Region, RowMap, Stamped};
use crate::text::print::Printer;
use crate::text::syntax::{SyntaxRef, TOP_LEVEL_DIALECT};

pub(super) struct Driver<'a> {
    pub(super) p: OpPrinter<'a>,
    /// The block whose ops this driver shares with others.
    pub(super) shared: Option<&'a Shared>,
    pub(super) tasks: Vec<Task<'a>>,
    /// The stack of text that `Task::Text`s will copy to the output. The next piece is on top.
    pub(super) pending_text: Vec<u8>,
    pub(super) default_dialect: &'a str,
    pub(super) kinds: Kinds<'a>,
    shapes: ShapeCache,
    /// The ops that the alias pass has found to match their declarations.
    checked_ops: RowMap<bool>,
    pub(super) templates: Templates,
}

#[derive(Clone, Copy)]
pub(super) enum Task<'a> {
    /// An op, without indentation or line break.
    Op(Op),
    /// Sibling ops up to `end`, each on its line.
    Ops {
        next: Op,
        end: Option<Op>,
    },
    /// The ops of the shared block up to `end`.
    SharedOps {
        end: Option<Op>,
    },
    /// A block with its label, and the blocks after it if `siblings` says so.
    Block {
        block: Block,
        style: RegionStyle,
        siblings: bool,
    },
    Region {
        region: Region,
        style: RegionStyle,
        dialect: &'a str,
    },
    CloseRegion {
        outer_dialect: &'a str,
    },
    /// Moves this many bytes from `pending_text` to the output.
    Text(usize),
    Hole(Hole),
    /// What follows an op's own syntax, and a line break if it is in a block.
    EndOp {
        op: Op,
        is_line: bool,
    },
}

impl<'a> Driver<'a> {
    pub(super) fn new(numbering: &'a Numbering<'a>, shared: Option<&'a Shared>) -> Self {
        Self {
            p: OpPrinter {
                printer: Printer::with_options(numbering.ir, numbering.options),
                ir: numbering.ir,
                numbering,
                collector: None,
                op: None,
                in_directive: None,
                indent: 0,
                holes: Vec::new(),
                is_lossy: false,
                gaps: Vec::new(),
                is_recording: false,
            },
            shared,
            tasks: Vec::new(),
            pending_text: Vec::new(),
            default_dialect: TOP_LEVEL_DIALECT,
            kinds: Kinds::new(),
            shapes: ShapeCache::default(),
            checked_ops: RowMap::new(Op::rows(numbering.ir), false),
            templates: Templates::default(),
        }
    }

    /// Runs a task and all those that it schedules. Some of the text may be left unflushed.
    pub(super) fn run(&mut self, task: Task<'a>, sink: &mut dyn io::Write) -> io::Result<()> {
        self.tasks.push(task);
        self.run_tasks(0, sink)
    }

    /// Runs all tasks but the first `kept`.
    pub(super) fn run_tasks(&mut self, kept: usize, sink: &mut dyn io::Write) -> io::Result<()> {
        while self.tasks.len() > kept {
            self.run_until_full(kept);
            self.p.printer.flush_if_full(sink)?;
            if let Some(&Task::SharedOps { end }) = self.tasks.last() {
                self.tasks.pop();
                self.print_shared(end, sink)?;
            }
        }
        Ok(())
    }

    /// Like [`run_tasks`](Self::run_tasks), but stops where that would have to write.
    pub(super) fn run_until_full(&mut self, kept: usize) {
        while self.tasks.len() > kept && !self.p.printer.is_full() {
            match self.tasks.pop().expect("there is a task") {
                task @ Task::SharedOps { .. } => return self.tasks.push(task),
                Task::Op(op) => {
                    self.tasks.push(Task::EndOp { op, is_line: false });
                    if let Some(dialect) = self.op(op) {
                        self.schedule_holes(dialect);
                    }
                }
                Task::Ops { next, end } => self.ops(next, end),
                Task::Block { block, style, siblings } => self.block(block, style, siblings),
                Task::Region { .. } if self.p.numbering.options.skip_regions => {
                    self.p.text("{...}")
                }
                Task::Region { region, style, dialect } => {
                    self.p.text("{\n");
                    self.p.indent += 1;
                    let outer_dialect = std::mem::replace(&mut self.default_dialect, dialect);
                    self.tasks.push(Task::CloseRegion { outer_dialect });
                    if let Some(block) = region.entry_block(self.p.ir) {
                        self.tasks.push(Task::Block { block, style, siblings: true });
                    }
                }
                Task::CloseRegion { outer_dialect } => {
                    self.default_dialect = outer_dialect;
                    self.p.indent -= 1;
                    self.p.indentation(self.p.indent);
                    self.p.text("}");
                }
                Task::Text(len) => {
                    let start = self.pending_text.len() - len;
                    self.p.printer.out.extend_from_slice(&self.pending_text[start..]);
                    self.pending_text.truncate(start);
                }
                Task::Hole(hole) => self.p.fill(hole),
                Task::EndOp { op, is_line } => self.end_op(op, is_line),
            }
        }
    }

    fn block(&mut self, block: Block, style: RegionStyle, siblings: bool) {
        let (ir, p) = (self.p.ir, &mut self.p);
        let has_arguments = block.num_arguments(ir) != 0;
        let needs_label = !siblings
            || !block.is_entry(ir)
            || !block.use_empty(ir)
            || (has_arguments && !style.hide_arguments)
            || (block.is_empty(ir) && (style.label_empty_block || block.next(ir).is_some()));
        if needs_label {
            p.indentation(p.indent.saturating_sub(1));
            p.successor(block);
            if has_arguments {
                p.text("(");
                p.comma_list(block.arguments(ir), |p, argument| p.argument(argument, None));
                p.text(")");
            }
            p.text(":");
            if p.collector.is_none() {
                p.predecessors_comment(block);
            }
            p.text("\n");
        }
        if p.numbering.options.value_users {
            for argument in block.arguments(ir) {
                p.indentation(p.indent);
                p.argument_users_comment(argument);
                p.text("\n");
            }
        }
        if siblings && let Some(block) = block.next(ir) {
            self.tasks.push(Task::Block { block, style, siblings });
        }
        let end = block
            .last_op(ir)
            .filter(|&last| style.hide_terminator && is_implicit_terminator(last, ir));
        if let Some(first) = block.first_op(ir)
            && Some(first) != end
        {
            let is_shared = self.shared.is_some_and(|shared| shared.split.block == block);
            self.tasks.push(if is_shared {
                Task::SharedOps { end }
            } else {
                Task::Ops { next: first, end }
            });
        }
    }

    fn ops(&mut self, first: Op, end: Option<Op>) {
        let mut rest = Some(first);
        while let Some(first) = rest.take_if(|_| !self.p.printer.is_full()) {
            let next_to_print = match self.p.collector {
                Some(_) => self.visit_without_printing(first, end),
                None => self.print_from_templates(first, end),
            };
            let Some(op) = next_to_print else { return };
            rest = op.next(self.p.ir).filter(|&next| Some(next) != end);
            self.p.indentation(self.p.indent);
            if let Some(dialect) = self.op(op) {
                self.tasks.extend(rest.map(|next| Task::Ops { next, end }));
                self.tasks.push(Task::EndOp { op, is_line: true });
                return self.schedule_holes(dialect);
            }
            self.end_op(op, true);
        }
        self.tasks.extend(rest.map(|next| Task::Ops { next, end }));
    }

    /// Prints ops from the template cache, until a miss or until it is time for a flush. Returns
    /// the first op before `end` that was not printed.
    #[inline(never)]
    fn print_from_templates(&mut self, mut op: Op, end: Option<Op>) -> Option<Op> {
        let ir = self.p.ir;
        while !self.p.printer.is_full() {
            let next = op.next(ir);
            if !self.templates.print(op, &mut self.p) {
                break;
            }
            self.end_op(op, true);
            op = next.filter(|&next| Some(next) != end)?;
        }
        Some(op)
    }

    /// Prints an op up to its location. If that leaves holes, returns the default dialect for its
    /// regions.
    fn op(&mut self, op: Op) -> Option<&'a str> {
        self.p.visit_location(op);
        self.p.result_names(op);
        let (ir, p) = (self.p.ir, &mut self.p);
        let kind = self.kinds.get(op.name(ir), ir);
        let (start, syntax) =
            (p.printer.out.len(), kind.syntax.filter(|_| !p.numbering.options.generic));
        // Whether a dialect prefix is left out depends on the enclosing op.
        p.is_recording = std::mem::take(&mut self.templates.has_missed)
            && (syntax.is_none() || (kind.has_local_syntax && kind.split_name.is_none()));
        (p.op, p.is_lossy) = (Some((op, kind.info)), false);
        p.gaps.clear();
        let is_custom = syntax.is_some_and(|syntax| {
            if !self.checked_ops.get(op.index())
                && !matches_declaration(op, kind.info, ir, &mut self.shapes)
            {
                return false;
            }
            if p.collector.is_some() {
                self.checked_ops.set(op.index(), true);
            }
            p.text(match kind.split_name {
                Some((dialect, rest)) if dialect == self.default_dialect => rest,
                _ => kind.name,
            });
            let printed = match syntax {
                SyntaxRef::Format(format) => format.print(op, p),
                SyntaxRef::Hooks(hooks) => (hooks.print)(op, p),
            };
            printed.is_some() && !p.is_lossy
        });
        if !is_custom {
            p.printer.truncate(start);
            p.holes.clear();
            p.gaps.clear();
            p.printer.out.extend_from_slice(&kind.quoted);
            p.generic_op(op);
        }
        if std::mem::take(&mut p.is_recording) {
            self.templates.record(op, p, start);
        }
        if p.holes.is_empty() {
            return None;
        }
        Some(if is_custom { kind.inner_dialect } else { "" })
    }

    /// Turns the current op's holes, and the text after each, into tasks.
    fn schedule_holes(&mut self, dialect: &'a str) {
        while let Some((offset, hole)) = self.p.holes.pop() {
            if let text @ [_, ..] = &self.p.printer.out[offset..] {
                self.tasks.push(Task::Text(text.len()));
                self.pending_text.extend_from_slice(text);
                self.p.printer.out.truncate(offset);
            }
            self.tasks.push(match hole {
                Hole::Region(region, style) => Task::Region { region, style, dialect },
                _ => Task::Hole(hole),
            });
        }
    }

    #[inline(always)]
    fn end_op(&mut self, op: Op, is_line: bool) {
        let (options, p) = (&self.p.numbering.options, &mut self.p);
        if options.debug_info && p.collector.is_none() {
            p.text(" ");
            p.printer.op_location(op.index(), op.loc(p.ir));
        }
        if options.value_users {
            p.result_users_comment(op);
        }
        if is_line {
            p.text("\n");
        }
    }
}
