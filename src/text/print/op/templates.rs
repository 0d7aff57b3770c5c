//! The printer's template cache. A *template* is the text of an op that has been printed, with gaps
//! for the names of its operands and successors.
//!
//! With local syntax or in generic form, an op's text depends only on its [`Outline`]. So a
//! later op with the same [`OutlineKey`] is printed by a few copies, with no checks and no
//! formatting.

use std::ops::Range;

use hashbrown::HashMap;

use super::OpPrinter;
use crate::ir::{Ir, Op, Outline, OutlineKey};
use crate::text::backoff::{Backoff, MAX_ENTRIES};
use crate::text::chunk::append_short;

#[derive(Default)]
pub(super) struct Templates {
    known: HashMap<OutlineKey, Template>,
    /// The text of all templates, and then `LONG_PIECE` bytes of padding for fixed-size copies.
    text: Vec<u8>,
    backoff: Backoff,
    /// Whether the last lookup missed, so that the op which is printed next should be recorded.
    pub(super) has_missed: bool,
}

struct Template {
    start: u32,
    /// The length of the text before each gap, and of that after the last.
    pieces: [u16; Outline::TARGETS],
    last_piece: u16,
}

/// Where the name of an operand or successor stands in the text of an op that is being recorded.
pub(super) struct Gap {
    pub(super) is_block: bool,
    pub(super) index: u32,
    pub(super) text: Range<usize>,
}

/// Pieces up to these lengths are copied without calling `memcpy`: one before a gap, and the last
/// one.
const SHORT_PIECE: usize = 32;
const LONG_PIECE: usize = 96;

const LONGEST_TEMPLATE: usize = 1024;

impl Templates {
    /// Prints an op from its indentation up to its location, if it has a template.
    #[inline(always)]
    pub(super) fn print(&mut self, op: Op, p: &mut OpPrinter<'_>) -> bool {
        let Some((outline, template, mut text)) = self.find(op, p.ir) else { return false };
        p.indentation(p.indent);
        if let Some(result) = outline.result() {
            p.label(result);
            p.text(" = ");
        }
        let (before_operands, before_successors) =
            template.pieces.split_at(outline.operands().len());
        for (operand, &len) in outline.operands().zip(before_operands) {
            text = append_piece(&mut p.printer.out, text, len);
            p.value_name(operand);
        }
        for (successor, &len) in outline.successors().zip(before_successors) {
            text = append_piece(&mut p.printer.out, text, len);
            p.block_name(successor);
        }
        append_short::<LONG_PIECE>(&mut p.printer.out, text, template.last_piece.into());
        true
    }

    /// Whether the op has a template. It may be false of one that has, while lookups are being
    /// skipped.
    pub(super) fn contains(&mut self, op: Op, ir: &Ir) -> bool {
        self.find(op, ir).is_some()
    }

    #[inline(always)]
    fn find<'a>(&mut self, op: Op, ir: &'a Ir) -> Option<(Outline<'a>, &Template, &[u8])> {
        if !self.backoff.should_try() {
            return None;
        }
        let outline = op.outline(ir)?;
        let Some(template) = self.known.get(&outline.key) else {
            self.backoff.miss();
            self.has_missed = true;
            return None;
        };
        self.backoff.hit();
        Some((outline, template, &self.text[template.start as usize..]))
    }

    /// Makes a template of the op that was just printed from `start` on, if its text allows that.
    pub(super) fn record(&mut self, op: Op, p: &OpPrinter<'_>, start: usize) {
        let (out, Some(outline)) = (&p.printer.out, op.outline(p.ir)) else { return };
        let operands = outline.operands().map(|index| (false, index));
        let in_order = operands.chain(outline.successors().map(|index| (true, index)));
        let is_cacheable = p.gaps.iter().map(|gap| (gap.is_block, gap.index)).eq(in_order)
            && out.len() - start <= LONGEST_TEMPLATE
            && p.printer.has_nothing_postponed_since(start)
            && memchr::memchr(b'\n', &out[start..]).is_none();
        if !is_cacheable {
            return;
        }
        if self.known.len() == MAX_ENTRIES {
            self.known.clear();
            self.text.clear();
        }
        self.text.truncate(self.text.len().saturating_sub(LONG_PIECE));
        let (text_start, mut pieces, mut from) = (self.text.len() as u32, [0; _], start);
        for (piece, gap) in pieces.iter_mut().zip(&p.gaps) {
            self.text.extend_from_slice(&out[from..gap.text.start]);
            (*piece, from) = ((gap.text.start - from) as u16, gap.text.end);
        }
        self.text.extend_from_slice(&out[from..]);
        self.text.extend([0; LONG_PIECE]);
        let last_piece = (out.len() - from) as u16;
        self.known.insert(outline.key, Template { start: text_start, pieces, last_piece });
    }
}

/// Appends the first `len` bytes of `text`, and returns the rest.
#[inline(always)]
fn append_piece<'a>(out: &mut Vec<u8>, text: &'a [u8], len: u16) -> &'a [u8] {
    append_short::<SHORT_PIECE>(out, text, len.into());
    &text[len.into()..]
}
