//! The text of ops that have been printed, with gaps for their operands.
//!
//! A format string and the generic form show nothing but an op's signature and its operands' names.
//! So another op with the same signature needs neither a check nor a lookup, only a few copies.

use std::ops::Range;

use hashbrown::HashMap;

use super::OpPrinter;
use crate::ir::{Op, Signature, Value};

#[derive(Default)]
pub(super) struct Templates {
    known: HashMap<Signature, Template>,
    /// The pieces, one after another, and then `SLACK` bytes.
    text: Vec<u8>,
}

struct Template {
    start: u32,
    /// The length of the text before each operand, and of that after the last.
    pieces: [u16; Signature::OPERANDS + 1],
}

/// A piece up to this long is copied as one block of this size, which needs no call.
const SLACK: usize = 32;

impl Templates {
    /// Prints an op from its name on, if its signature is known.
    #[inline]
    pub(super) fn print(&self, signature: &Signature, op: Op, p: &mut OpPrinter<'_>) -> bool {
        let Some(template) = self.known.get(signature) else { return false };
        let (mut text, mut operands) = (&self.text[template.start as usize..], op.operands(p.ir));
        for len in template.pieces.map(usize::from) {
            match text.first_chunk::<SLACK>() {
                Some(block) if len <= SLACK => p.printer.start_of(block, len),
                _ => p.printer.out.extend_from_slice(&text[..len]),
            }
            text = &text[len..];
            let Some(operand) = operands.next() else { break };
            p.value(operand);
        }
        true
    }

    /// Remembers the op that was just printed from `start` on, if its text is fit for that.
    pub(super) fn learn(&mut self, signature: Signature, op: Op, p: &OpPrinter<'_>, start: usize) {
        let (out, names): (&[u8], &[(Value, Range<usize>)]) = (&p.printer.out, &p.names_printed);
        let is_in_order = names.iter().map(|&(value, _)| value).eq(op.operands(p.ir));
        if !is_in_order || out.len() - start > 1024 || out[start..].contains(&b'\n') {
            return;
        }
        if self.known.len() == Signature::WORTH_KEEPING {
            self.known.clear();
            self.text.clear();
        }
        self.text.truncate(self.text.len().saturating_sub(SLACK));
        let (mut template, mut from) =
            (Template { start: self.text.len() as u32, pieces: Default::default() }, start);
        let gaps = names
            .iter()
            .map(|(_, range)| range.clone())
            .chain(std::iter::once(out.len()..out.len()));
        for (piece, gap) in template.pieces.iter_mut().zip(gaps) {
            self.text.extend_from_slice(&out[from..gap.start]);
            (*piece, from) = ((gap.start - from) as u16, gap.end);
        }
        self.text.extend([0; SLACK]);
        self.known.insert(signature, template);
    }
}
