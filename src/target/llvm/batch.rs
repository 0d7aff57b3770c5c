//! Writes consecutive functions and globals, on any thread.

use super::function::FunctionWriter;
use super::metadata::{Attachments, References};
use super::symbols::Symbols;
use super::text::Text;
use super::types::Types;
use super::writer::Writer;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{Alias, Func, Global, IFunc};
use crate::ir::{Ir, Op};
use crate::target::Unsupported;

/// The text of some ops that are directly in the module, with holes.
pub(super) struct Batch {
    pub(super) text: Vec<u8>,
    pub(super) left_to_do: Vec<Step>,
}

/// Work that must be done in program order.
pub(super) enum Step {
    Fill(References),
    /// An op that adds to what the whole module shares. Its lines belong at `offset`.
    Write {
        op: Op,
        offset: usize,
    },
    Fail(Diagnostic),
}

pub(super) struct BatchWriter<'a> {
    writer: Writer<'a>,
    functions: FunctionWriter,
    attachments: Attachments<'a>,
    /// A batch is written here and then copied, so that it takes no more memory than it needs.
    text: Vec<u8>,
    /// After an error the state is unusable, and later batches do not matter.
    has_failed: bool,
}

impl<'a> BatchWriter<'a> {
    pub(super) fn new(ir: &'a Ir, symbols: &'a Symbols<'a>) -> Self {
        Self {
            writer: Writer::new(ir, symbols),
            functions: FunctionWriter::new(ir),
            attachments: Attachments::new(ir),
            text: Vec::new(),
            has_failed: false,
        }
    }

    pub(super) fn write(&mut self, ops: &[Op]) -> Batch {
        let mut left_to_do = Vec::new();
        self.text.clear();
        for &op in ops {
            if self.has_failed {
                break;
            }
            let step = self.write_op(op);
            self.has_failed = step.is_err();
            left_to_do.extend(step.unwrap_or_else(|error| Some(Step::Fail(error))));
        }
        Batch { text: self.text.clone(), left_to_do }
    }

    pub(super) fn into_types(self) -> Types<'a> {
        self.writer.types
    }

    fn write_op(&mut self, op: Op) -> Result<Option<Step>, Diagnostic> {
        let (ir, out) = (self.writer.ir, &mut self.text);
        let located = |reason: Unsupported| reason.at(op, ir);
        if let Some(function) = op.cast::<Func>(ir) {
            self.functions.write(function, &mut self.writer, &mut self.attachments, out)?;
        } else if let Some(global) = op.cast::<Global>(ir) {
            self.writer.global(global, out)?;
            self.attachments.global(global, out);
            self.writer.global_attributes(global, out).map_err(located)?;
        } else if let Some(alias) = op.cast::<Alias>(ir) {
            self.writer.alias(alias, out)?;
        } else if let Some(ifunc) = op.cast::<IFunc>(ir) {
            self.writer.ifunc(ifunc, out).map_err(located)?;
        } else {
            return Ok(Some(Step::Write { op, offset: out.len() }));
        }
        out.text("\n");
        Ok(self.attachments.take().map(Step::Fill))
    }
}
