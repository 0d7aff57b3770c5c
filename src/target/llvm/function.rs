//! One function. A first pass over its ops names all values and blocks, and a second writes them.
//!
//! Its text depends only on its own ops, on the module's symbols and on the names of structs. What
//! is kept between functions is caches and spare memory.

use super::constants::tags;
use super::edges::{Edge, Edges};
use super::exceptions::check_exceptions;
use super::metadata::Attachments;
use super::names::{Name, Names};
use super::templates::{Hole, Role, TemplateId, Templates};
use super::text::{Piece, Text};
use super::writer::Writer;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::Func;
use crate::ir::{Block, Ir, Op, Region};

pub(super) struct FunctionWriter {
    templates: Templates,
    names: Names,
    edges: Edges,
    /// Each block, with the number of its lines.
    blocks: Vec<(Block, usize)>,
    /// The ops that have a line, in order.
    lines: Vec<Line>,
    /// Whether the function has a constrained floating-point intrinsic.
    has_constrained: bool,
    /// What each call has for [`Hole::StrictFp`].
    strictfp: &'static [u8],
}

#[derive(Clone, Copy)]
struct Line {
    op: Op,
    template: TemplateId,
    result: Option<Name>,
}

impl FunctionWriter {
    pub(super) fn new(ir: &Ir) -> Self {
        let (names, edges, blocks, lines, has_constrained, strictfp) = Default::default();
        Self {
            templates: Templates::new(ir),
            names,
            edges,
            blocks,
            lines,
            has_constrained,
            strictfp,
        }
    }

    pub(super) fn write(
        &mut self,
        function: Func,
        writer: &mut Writer<'_>,
        attachments: &mut Attachments<'_>,
        out: &mut Vec<u8>,
    ) -> Result<(), Diagnostic> {
        let (ir, body) = (writer.ir, function.body(writer.ir));
        if body.is_empty(ir) {
            out.text("\ndeclare");
            attachments.function(function, &mut writer.types, out)?;
            return writer
                .signature(function, false, out)
                .map_err(|reason| reason.at(*function, ir));
        }
        // An error in the signature is reported before one in the body.
        let named = self.name_all(function, body, writer);
        out.text("\ndefine");
        let signature = writer.signature(function, self.has_constrained, out);
        signature.map_err(|reason| reason.at(*function, ir))?;
        attachments.function(function, &mut writer.types, out)?;
        named?;
        let is_strict = self.has_constrained || function.has_passthrough(ir, "strictfp");
        self.strictfp = if is_strict { b" strictfp" } else { b"" };
        if function.personality(ir).is_some() {
            check_exceptions(ir, body)?;
        }
        self.edges.find(ir, body, &mut self.names)?;
        out.text(" {\n");
        self.write_blocks(ir, attachments, out)?;
        out.text("}");
        Ok(())
    }

    fn name_all(
        &mut self,
        function: Func,
        body: Region,
        writer: &mut Writer<'_>,
    ) -> Result<(), Diagnostic> {
        let (ir, mut ty) = (writer.ir, Vec::new());
        self.names.clear();
        self.blocks.clear();
        self.lines.clear();
        self.has_constrained = false;
        for block in body.blocks(ir) {
            // The arguments of the entry block come before its label, as the function's parameters.
            let (is_entry, first_line) = (self.blocks.is_empty(), self.lines.len());
            if !is_entry {
                self.names.label_block(block, None);
            }
            for argument in block.arguments(ir) {
                ty.clear();
                let written = writer.types.write(argument.ty(ir), &mut ty);
                written.map_err(|reason| reason.at(*function, ir))?;
                self.names.number_value(argument, ty[..].into());
            }
            if is_entry {
                self.names.label_block(block, None);
            }
            self.name_results(block, writer)?;
            self.blocks.push((block, self.lines.len() - first_line));
        }
        Ok(())
    }

    fn name_results(&mut self, block: Block, writer: &mut Writer<'_>) -> Result<(), Diagnostic> {
        let (ir, mut has_tag) = (writer.ir, false);
        for op in block.ops(ir) {
            let id = self.templates.of(op, writer)?;
            let (ty, mut result) = (self.templates.result_type(id), None);
            match self.templates.role(id) {
                Role::Definition => result = Some(self.names.number_value(op.result(ir, 0), ty)),
                Role::Statement if op.num_results(ir) != 0 => {
                    self.names.name_constant(op.result(ir, 0), ty, Piece::default());
                }
                Role::Statement | Role::DebugRecord | Role::ScopeDeclaration => {}
                Role::Restricted(rule) => rule.check(op, ir).map_err(|why| why.at(op, ir))?,
                Role::Constant => {
                    if !op.use_empty(ir) {
                        self.names.name_constant(op.result(ir, 0), ty, self.templates.constant(id));
                    }
                    continue;
                }
                Role::Tag => {
                    has_tag = true;
                    continue;
                }
            }
            self.has_constrained |= self.templates.is_constrained(id);
            self.lines.push(Line { op, template: id, result });
        }
        if has_tag {
            self.names.label_block(block, tags(ir, block).next());
        }
        Ok(())
    }

    fn write_blocks(
        &self,
        ir: &Ir,
        attachments: &mut Attachments<'_>,
        out: &mut Vec<u8>,
    ) -> Result<(), Diagnostic> {
        let (names, mut lines) = (&self.names, self.lines.iter());
        let (mut labels, mut incoming) = (&self.edges.labels[..], &self.edges.incoming[..]);
        for (number, &(block, num_lines)) in self.blocks.iter().enumerate() {
            let label = names.of_block(block);
            self.write_label(label, out);
            if number > 0 {
                let num_edges = incoming.iter().take_while(|edge| edge.target == label).count();
                self.write_phis(ir, block, &incoming[..num_edges], out);
                incoming = &incoming[num_edges..];
            }
            for &line in lines.by_ref().take(num_lines) {
                self.write_line(ir, line, labels, attachments, out)?;
            }
            labels = &labels[block.last_op(ir).map_or(0, |last| last.num_successors(ir))..];
        }
        for &(detour, target) in &self.edges.detours {
            self.write_label(detour, out);
            out.text("  br ");
            out.piece(names.typed(target));
            out.text("\n");
        }
        Ok(())
    }

    fn write_label(&self, label: Name, out: &mut Vec<u8>) {
        out.piece(self.names.label_definition(label));
        out.text(":\n");
    }

    fn write_phis(&self, ir: &Ir, block: Block, edges: &[Edge], out: &mut Vec<u8>) {
        let names = &self.names;
        for (number, argument) in block.arguments(ir).enumerate() {
            let name = names.of_value(argument);
            self.write_result(name, out);
            out.text("phi ");
            out.piece(names.type_of(name));
            for (index, edge) in edges.iter().enumerate() {
                let passed = edge.terminator.operand(ir, edge.first_operand + number);
                out.text(if index == 0 { " [ " } else { ", [ " });
                out.piece(names.bare(names.of_value(passed)));
                out.text(", ");
                out.piece(names.bare(edge.source));
                out.text(" ]");
            }
            out.text("\n");
        }
    }

    /// `labels` starts with those for the successors of the block's terminator.
    #[inline]
    fn write_line(
        &self,
        ir: &Ir,
        Line { op, template, result }: Line,
        labels: &[Name],
        attachments: &mut Attachments<'_>,
        out: &mut Vec<u8>,
    ) -> Result<(), Diagnostic> {
        let names = &self.names;
        match result {
            Some(result) => self.write_result(result, out),
            None => match self.templates.role(template) {
                Role::DebugRecord => {
                    return attachments.debug_record(op, out, |out, value| {
                        out.piece(names.typed(names.of_value(value)));
                        Ok(())
                    });
                }
                Role::ScopeDeclaration => attachments.scope_declaration(op, out),
                _ => out.text("  "),
            },
        }
        let operand = |number| names.of_value(op.operand(ir, number));
        self.templates.write(
            template,
            out,
            #[inline(always)]
            |hole| match hole {
                Hole::Typed(number) => names.typed(operand(number)),
                Hole::Bare(number) => names.bare(operand(number)),
                Hole::TypeOf(number) => names.type_of(operand(number)),
                Hole::Label(number) => names.typed(labels[number]),
                Hole::StrictFp => self.strictfp.into(),
            },
        );
        attachments.location(op, out)?;
        if self.templates.has_hints(template) {
            attachments.hints(op, out).map_err(|reason| reason.at(op, ir))?;
        }
        out.text("\n");
        Ok(())
    }

    #[inline]
    fn write_result(&self, name: Name, out: &mut Vec<u8>) {
        out.text("  ");
        out.piece(self.names.bare(name));
        out.text(" = ");
    }
}
