//! Writing ops, blocks and edges in Graphviz's language.
//!
//! Text from the IR reaches the output only through [`label`]. Nothing is indented, so the output
//! is linear at any depth. Edges come last, since naming a node inside a cluster would move it there.

use std::fmt::Display;
use std::io::{self, Write};

use hashbrown::HashMap;

use super::Style;
use super::labels::{label, value_label};
use crate::context::{Attribute, Type};
use crate::definition::Trait;
use crate::ir::{Block, Ir, Op, SparseMap, Value, ValueKind, Walk};
use crate::text::{Numbering, PrintOptions};

pub(super) fn write_graph(ir: &Ir, root: Op, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let numbering = &Numbering::new(ir, root, PrintOptions::new().local_scope());
    let (attributes, types, ids) = Default::default();
    GraphWriter { ir, root, numbering, style, out, attributes, types, ids }.graph()
}

const PREAMBLE: &str = r##"digraph ir {
graph [fontname="Helvetica", ranksep=0.35, nodesep=0.3, newrank=true];
node [shape=plain, fontname="Helvetica", fontsize=10];
edge [color="#555555", arrowsize=0.6];"##;

const OP_FRAME: &str = r##"style="rounded,filled"; color="#999999"; fillcolor="#f3f3f3";"##;
const BLOCK_FRAME: &str = r##"style="filled"; color="#9db8dd"; fillcolor="white";"##;
const BLOCK_COLOR: &str = "#dce8f8";
const BRANCH: &str = r##"color="#2f6fc4", fontcolor="#2f6fc4", penwidth=2, fontsize=10"##;
const ORDER: &str = r##"style=dashed, color="#aaaaaa""##;

/// An op's colour follows from its dialect.
const COLORS: [&str; 6] = ["#ffe9b8", "#d5efcf", "#f9d9d4", "#e6dcf5", "#cfeeee", "#f1e2cf"];

const MAX_NAME: usize = 80;
const MAX_ATTRIBUTES: usize = 12;

struct GraphWriter<'a> {
    ir: &'a Ir,
    root: Op,
    numbering: &'a Numbering<'a>,
    style: Style,
    out: &'a mut dyn Write,
    /// Labels, so that a large value is printed once however many ops have it.
    attributes: HashMap<Attribute, String>,
    types: HashMap<Type, String>,
    ids: NodeIds,
}

/// The numbers in the names of nodes, given out on first use.
#[derive(Default)]
struct NodeIds {
    ops: SparseMap<Op, usize>,
    blocks: SparseMap<Block, usize>,
}

impl NodeIds {
    fn op(&mut self, op: Op) -> usize {
        let next = self.ops.len();
        *self.ops.entry(op).or_insert(next)
    }

    fn block(&mut self, block: Block) -> usize {
        let next = self.blocks.len();
        *self.blocks.entry(block).or_insert(next)
    }
}

/// What is still to be drawn.
enum Item {
    Op(Op),
    Block(Block),
    EndOfFrame,
}

impl GraphWriter<'_> {
    fn graph(mut self) -> io::Result<()> {
        let ir = self.ir;
        writeln!(self.out, "{PREAMBLE}")?;
        let mut stack = vec![Item::Op(self.root)];
        while let Some(item) = stack.pop() {
            match item {
                Item::Op(op) => {
                    if op.regions(ir).any(|region| !region.is_empty(ir)) {
                        writeln!(self.out, "subgraph cluster_op{} {{ {OP_FRAME}", self.ids.op(op))?;
                        let blocks = op.regions(ir).flat_map(|region| region.blocks(ir));
                        stack.push(Item::EndOfFrame);
                        stack.extend(blocks.rev().map(Item::Block));
                    }
                    self.op(op)?;
                }
                Item::Block(block) => {
                    writeln!(
                        self.out,
                        "subgraph cluster_block{} {{ {BLOCK_FRAME}",
                        self.ids.block(block)
                    )?;
                    stack.push(Item::EndOfFrame);
                    stack.extend(block.ops(ir).rev().map(Item::Op));
                    self.block(block)?;
                }
                Item::EndOfFrame => writeln!(self.out, "}}")?,
            }
        }
        Walk::blocks(self.root).pre_order().iter(ir).try_for_each(|block| self.edges(block))?;
        writeln!(self.out, "}}")
    }

    fn op(&mut self, op: Op) -> io::Result<()> {
        let ir = self.ir;
        let dialect = op.name(ir).dialect(ir).bytes().map(usize::from).sum::<usize>();
        let id = self.ids.op(op);
        self.start_node(format_args!("op{id}"), COLORS[dialect % COLORS.len()])?;
        let operands = op.operand_uses(ir).filter(|_| op != self.root);
        let operands = operands.map(|at| at.get(ir).map_or("?".into(), |value| self.name(value)));
        self.ports("in", operands.collect())?;
        let name = label(op.name(ir).as_str(ir).as_bytes(), MAX_NAME);
        write!(self.out, "<tr><td><b>{name} </b></td></tr>")?;
        if self.style.attributes {
            self.attributes_of(op)?;
        }
        self.end_node(op.results(ir))
    }

    fn block(&mut self, block: Block) -> io::Result<()> {
        let id = self.ids.block(block);
        self.start_node(format_args!("block{id}"), BLOCK_COLOR)?;
        let name = block.display_as_operand(self.ir).with_numbering(self.numbering);
        write!(self.out, "<tr><td>{}</td></tr>", label(name.to_string().as_bytes(), MAX_NAME))?;
        self.end_node(block.arguments(self.ir))
    }

    fn start_node(&mut self, id: impl Display, color: &str) -> io::Result<()> {
        write!(
            self.out,
            r##"{id} [label=<<table bgcolor="{color}" color="#777777" cellborder="0" cellspacing="0">"##
        )
    }

    fn end_node(&mut self, values: impl Iterator<Item = Value>) -> io::Result<()> {
        let (ir, style) = (self.ir, self.style);
        let cells = values.map(|value| {
            let name = self.name(value);
            if !style.types {
                return name;
            }
            let ty = self
                .types
                .entry(value.ty(ir))
                .or_insert_with_key(|ty| value_label(ty.display(ir), style.max_label));
            format!("{name}: {ty}")
        });
        let cells = cells.collect();
        self.ports("out", cells)?;
        writeln!(self.out, "</table>>];")
    }

    /// A row of cells that edges can start or end at.
    fn ports(&mut self, side: &str, cells: Vec<String>) -> io::Result<()> {
        if cells.is_empty() {
            return Ok(());
        }
        let table = r#"<table border="0" cellborder="1" cellspacing="0" bgcolor="white">"#;
        write!(self.out, r#"<tr><td cellpadding="0">{table}<tr>"#)?;
        for (number, cell) in cells.iter().enumerate() {
            write!(self.out, r#"<td port="{side}{number}">{cell}</td>"#)?;
        }
        write!(self.out, "</tr></table></td></tr>")
    }

    fn attributes_of(&mut self, op: Op) -> io::Result<()> {
        let (ir, limit) = (self.ir, self.style.max_label);
        let mut entries =
            op.properties(ir).into_iter().chain([op.attributes(ir)]).flat_map(|all| {
                let named = all.as_dictionary(ir);
                let whole = named.is_none().then_some((&b"properties"[..], all));
                let named = named.unwrap_or_default().iter();
                named.map(|entry| (entry.name.as_bytes(ir), entry.value)).chain(whole)
            });
        for (key, value) in entries.by_ref().take(MAX_ATTRIBUTES) {
            let key = label(key, MAX_NAME);
            let value = self.attributes.entry(value);
            let value = value.or_insert_with_key(|value| value_label(value.display(ir), limit));
            write!(
                self.out,
                r#"<tr><td align="left" cellpadding="1"> {key} = {value} </td></tr>"#
            )?;
        }
        entries.next().map_or(Ok(()), |_| write!(self.out, "<tr><td>…</td></tr>"))
    }

    /// Draws the edges into the ops of `block`, and the branches out of it.
    fn edges(&mut self, block: Block) -> io::Result<()> {
        let (ir, head) = (self.ir, self.ids.block(block));
        if let Some(parent) = block.parent_op(ir).filter(|_| block.is_entry(ir)) {
            writeln!(
                self.out,
                "op{} -> block{head} [style=dotted, arrowhead=none];",
                self.ids.op(parent)
            )?;
        }
        let terminator = |block: Block| {
            let last = block.last_op(ir)?;
            (last.num_successors(ir) != 0 || last.has_trait(ir, Trait::Terminator)).then_some(last)
        };
        let own = terminator(block);
        let parent = block.parent_op(ir).filter(|&parent| parent != self.root);
        let outer =
            parent.and_then(|op| terminator(op.parent_block(ir)?).filter(|&last| last != op));
        for op in block.ops(ir) {
            let id = self.ids.op(op);
            match op.prev(ir).filter(|_| self.style.order) {
                Some(prev) => writeln!(self.out, "op{} -> op{id} [{ORDER}];", self.ids.op(prev))?,
                // Invisible edges keep a block's header at its top and its terminator at its
                // bottom.
                None => writeln!(self.out, "block{head} -> op{id} [style=invis];")?,
            }
            if let Some(last) = own.filter(|&last| last != op).or(outer) {
                writeln!(self.out, "op{id} -> op{} [style=invis, weight=0];", self.ids.op(last))?;
            }
            if self.style.uses {
                self.uses(op)?;
            }
            for at in op.successor_uses(ir) {
                let Some(target) = at.get(ir) else { continue };
                write!(self.out, "op{id} -> block{} [{BRANCH}", self.ids.block(target))?;
                if op.num_successors(ir) > 1 {
                    write!(self.out, r#", label=" {}""#, at.number())?;
                }
                writeln!(self.out, "];")?;
            }
        }
        Ok(())
    }

    fn uses(&mut self, user: Op) -> io::Result<()> {
        for at in user.operand_uses(self.ir) {
            let (kind, id, number) = match at.get(self.ir).map(|value| value.kind(self.ir)) {
                Some(ValueKind::Result { op, number }) => ("op", self.ids.op(op), number),
                Some(ValueKind::Argument { block, number }) => {
                    ("block", self.ids.block(block), number)
                }
                None => continue,
            };
            writeln!(
                self.out,
                "{kind}{id}:out{number}:s -> op{}:in{}:n;",
                self.ids.op(user),
                at.number()
            )?;
        }
        Ok(())
    }

    fn name(&self, value: Value) -> String {
        let name = value.display_as_operand(self.ir).with_numbering(self.numbering);
        label(name.to_string().as_bytes(), MAX_NAME)
    }
}
