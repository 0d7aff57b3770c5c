//! The loop that prints nested ops from a stack of tasks.

use std::io;

use super::numbering::UNKNOWN;
use super::templates::Templates;
use super::{Hole, Numbering, OpPrinter, RegionStyle, is_in_shape};
use crate::context::{Attribute, OpName};
use crate::definition::{OpInfo, ShapeCache, Trait};
use crate::ir::{Block, Op, Region, RowMap, Signature, Stamped};
use crate::text::print::{AliasCollector, Printer};
use crate::text::syntax::{SyntaxRef, TOP_LEVEL_DIALECT, can_be_default, default_dialect};

pub(super) struct Driver<'a> {
    pub(super) p: OpPrinter<'a>,
    tasks: Vec<Task>,
    /// The text that `Task::Text`s will copy, the next one's last.
    set_aside: Vec<u8>,
    default_dialect: &'static str,
    /// For each op name seen, its place in `kinds`.
    kind_places: RowMap<u32>,
    kinds: Vec<Kind<'a>>,
    shapes: ShapeCache,
    templates: Templates,
}

#[derive(Clone, Copy)]
pub(super) enum Task {
    /// An op, without indentation or line break.
    Op(Op),
    /// Sibling ops up to `end`, each on its line.
    Ops {
        next: Op,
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
        dialect: &'static str,
    },
    CloseRegion {
        outer_dialect: &'static str,
    },
    Text(usize),
    Hole(Hole),
    /// What follows an op's own syntax, and a line break if it is in a block.
    EndOp {
        op: Op,
        is_line: bool,
    },
}

/// What is looked up once for each op name.
struct Kind<'a> {
    info: Option<&'a OpInfo>,
    syntax: Option<SyntaxRef<'a>>,
    name: &'a str,
    /// The dialect and the rest, if the prefix can be left out.
    short: Option<(&'a str, &'a str)>,
    quoted: Box<[u8]>,
}

/// Output is handed on in pieces of about this size, which stay in the cache.
const CHUNK: usize = 1 << 16;

impl<'a> Driver<'a> {
    pub(super) fn new(
        numbering: &'a Numbering<'a>,
        printer: Printer<'a>,
        collector: Option<AliasCollector<'a>>,
    ) -> Self {
        Self {
            p: OpPrinter {
                printer,
                ir: numbering.ir,
                numbering,
                collector,
                op: None,
                indent: 0,
                holes: Vec::new(),
                is_lossy: false,
                names_printed: Vec::new(),
                is_learning: false,
            },
            tasks: Vec::new(),
            set_aside: Vec::new(),
            default_dialect: TOP_LEVEL_DIALECT,
            kind_places: RowMap::new(0, UNKNOWN),
            kinds: Vec::new(),
            shapes: ShapeCache::default(),
            templates: Templates::default(),
        }
    }

    /// Does a task and all that it leads to. Some of the text may be left in the printer.
    pub(super) fn run(&mut self, task: Task, sink: &mut dyn io::Write) -> io::Result<()> {
        self.tasks.push(task);
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Op(op) => {
                    self.tasks.push(Task::EndOp { op, is_line: false });
                    self.op(op).into_iter().for_each(|dialect| self.schedule_holes(dialect));
                }
                Task::Ops { next, end } => self.ops(next, end),
                Task::Block { block, style, siblings } => self.block(block, style, siblings),
                Task::Region { region, style, dialect } => {
                    self.p.text("{\n");
                    self.p.indent += 1;
                    let outer_dialect = std::mem::replace(&mut self.default_dialect, dialect);
                    self.tasks.push(Task::CloseRegion { outer_dialect });
                    self.tasks.extend(region.entry_block(self.p.ir).map(|block| Task::Block {
                        block,
                        style,
                        siblings: true,
                    }));
                }
                Task::CloseRegion { outer_dialect } => {
                    self.default_dialect = outer_dialect;
                    self.p.indent -= 1;
                    self.p.indentation(self.p.indent);
                    self.p.text("}");
                }
                Task::Text(len) => {
                    self.p.printer.out.extend(self.set_aside.drain(self.set_aside.len() - len..))
                }
                Task::Hole(hole) => self.p.fill(hole),
                Task::EndOp { op, is_line } => self.end_op(op, is_line),
            }
            if self.p.printer.out.len() >= CHUNK {
                self.flush(sink)?;
            }
        }
        Ok(())
    }

    pub(super) fn flush(&mut self, sink: &mut dyn io::Write) -> io::Result<()> {
        sink.write_all(&self.p.printer.out)?;
        self.p.printer.out.clear();
        Ok(())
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
            p.predecessors_comment(block);
            p.text("\n");
        }
        if p.numbering.options.value_users {
            for argument in block.arguments(ir) {
                p.indentation(p.indent);
                p.argument_users_comment(argument);
                p.text("\n");
            }
        }
        self.tasks.extend(block.next(ir).filter(|_| siblings).map(|block| Task::Block {
            block,
            style,
            siblings,
        }));
        let end = block
            .last_op(ir)
            .filter(|&last| style.hide_terminator && self.is_implicit_terminator(last));
        self.tasks.extend(
            block
                .first_op(ir)
                .filter(|&first| Some(first) != end)
                .map(|next| Task::Ops { next, end }),
        );
    }

    /// Whether the parser would add just this op, if it were left out.
    fn is_implicit_terminator(&self, op: Op) -> bool {
        let ir = self.p.ir;
        let declared = op.parent_op(ir).and_then(|parent| parent.def(ir)?.terminator);
        let is_blank = |region: Region| {
            region
                .single_block(ir)
                .is_some_and(|block| block.is_empty(ir) && block.num_arguments(ir) == 0)
        };
        declared == Some(op.name(ir).as_str(ir))
            && op.num_operands(ir) + op.num_results(ir) + op.num_successors(ir) == 0
            && op.attributes(ir) == Attribute::empty_dictionary(ir)
            && op.properties(ir)
                == op
                    .name(ir)
                    .interface::<OpInfo>(ir)
                    .and_then(|info| info.properties(ir, &[]).ok()?)
            && op.regions(ir).all(is_blank)
            && !op.prev(ir).is_some_and(|prev| prev.has_trait(ir, Trait::Terminator))
    }

    fn ops(&mut self, mut op: Op, end: Option<Op>) {
        loop {
            let next = op.next(self.p.ir).filter(|&next| Some(next) != end);
            let rest = || next.map(|next| Task::Ops { next, end });
            self.p.indentation(self.p.indent);
            if let Some(dialect) = self.op(op) {
                self.tasks.extend(rest());
                self.tasks.push(Task::EndOp { op, is_line: true });
                return self.schedule_holes(dialect);
            }
            self.end_op(op, true);
            match next {
                Some(next) if self.p.printer.out.len() < CHUNK => op = next,
                _ => return self.tasks.extend(rest()),
            }
        }
    }

    /// Prints an op up to its location. If that leaves holes, returns their default dialect.
    #[inline(always)]
    fn op(&mut self, op: Op) -> Option<&'static str> {
        let p = &mut self.p;
        if let Some(collector) = p.collector.as_mut().filter(|_| p.numbering.options.debug_info) {
            collector.location(op.loc(p.ir), true);
        }
        let signature = op.signature(p.ir);
        self.result_names(op);
        match &signature {
            Some(signature) if self.templates.print(signature, op, &mut self.p) => None,
            _ => self.new_op(op, signature),
        }
    }

    fn new_op(&mut self, op: Op, signature: Option<Signature>) -> Option<&'static str> {
        let (ir, place) = (self.p.ir, self.kind(op.name(self.p.ir)));
        let (p, kind) = (&mut self.p, &self.kinds[place]);
        let (start, syntax) =
            (p.printer.out.len(), kind.syntax.filter(|_| !p.numbering.options.generic));
        // A hook may show anything, and a prefix that can be left out depends on the op's place.
        let is_learning = signature.is_some()
            && syntax.is_none_or(|syntax| {
                matches!(syntax, SyntaxRef::Format(_)) && kind.short.is_none()
            });
        (p.op, p.is_lossy, p.is_learning) = (Some((op, kind.info)), false, is_learning);
        p.names_printed.clear();
        let is_custom = syntax.is_some_and(|syntax| {
            if !is_in_shape(op, kind.info, ir, &mut self.shapes) {
                return false;
            }
            p.text(
                kind.short
                    .filter(|&(dialect, _)| dialect == self.default_dialect)
                    .map_or(kind.name, |(_, rest)| rest),
            );
            let printed = match syntax {
                SyntaxRef::Format(format) => format.print(op, p),
                SyntaxRef::Hooks(hooks) => (hooks.print)(op, p),
            };
            printed.is_some() && !p.is_lossy
        });
        if !is_custom {
            p.printer.out.truncate(start);
            p.holes.clear();
            p.names_printed.clear();
            p.printer.out.extend_from_slice(&kind.quoted);
            p.generic_op(op);
        }
        if let Some(signature) = signature.filter(|_| std::mem::take(&mut p.is_learning)) {
            self.templates.learn(signature, op, p, start);
        }
        (!p.holes.is_empty()).then(|| if is_custom { default_dialect(op.name(ir), ir) } else { "" })
    }

    fn schedule_holes(&mut self, dialect: &'static str) {
        while let Some((offset, hole)) = self.p.holes.pop() {
            self.tasks.push(Task::Text(self.p.printer.out.len() - offset));
            self.set_aside.extend(self.p.printer.out.drain(offset..));
            self.tasks.push(match hole {
                Hole::Region(region, style) => Task::Region { region, style, dialect },
                _ => Task::Hole(hole),
            });
        }
    }

    #[inline(always)]
    fn result_names(&mut self, op: Op) {
        let p = &mut self.p;
        let results = op.results(p.ir);
        if let (1, Some(only)) = (results.len(), results.clone().next()) {
            p.label(only);
            return p.text(" = ");
        }
        let mut results = results.peekable();
        while let Some(head) = results.next() {
            if p.label(head) != UNKNOWN {
                let mut count = 1;
                while results
                    .next_if(|next| p.numbering.tables.values.get(next.index()).member == count)
                    .is_some()
                {
                    count += 1;
                }
                p.text(":");
                p.printer.decimal(count);
            }
            if results.peek().is_some() { p.text(", ") } else { p.text(" = ") }
        }
    }

    #[inline]
    fn end_op(&mut self, op: Op, is_line: bool) {
        let (options, p) = (self.p.numbering.options, &mut self.p);
        if options.debug_info && p.collector.is_none() {
            p.text(" ");
            p.printer.location(op.loc(p.ir));
        }
        if options.value_users {
            p.result_users_comment(op);
        }
        if is_line {
            p.text("\n");
        }
    }

    #[inline]
    fn kind(&mut self, name: OpName) -> usize {
        let (ir, index) = (self.p.ir, name.raw(self.p.ir).index() as u32);
        if self.kind_places.get(index) == UNKNOWN {
            let (text, mut quoter) = (name.as_str(ir), Printer::new(ir));
            quoter.string(text.as_bytes());
            self.kind_places.set(index, self.kinds.len() as u32);
            self.kinds.push(Kind {
                info: name.interface(ir),
                syntax: SyntaxRef::of(name, ir),
                name: text,
                short: text
                    .split_once('.')
                    .filter(|(dialect, rest)| can_be_default(dialect, ir) && !rest.contains('.')),
                quoted: quoter.out.into(),
            });
        }
        self.kind_places.get(index) as usize
    }
}
