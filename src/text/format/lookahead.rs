//! How the parser tells whether an optional group is in the text.

use crate::definition::Notation;
use crate::definition::format::{Element, Format, Hazard, Start};
use crate::text::OpParser;

impl Format {
    /// Whether the text goes on with the optional group that starts at step `start`.
    #[inline]
    pub(super) fn has_group(&self, start: usize, p: &mut OpParser<'_>) -> bool {
        if !self.is_next(start + 1, p) {
            return false;
        }
        let is_own_location =
            |hazard: &Hazard| matches!(*hazard, Hazard::Location { group, .. } if group == start);
        let is_location = self.hazards.iter().any(is_own_location) && p.at_keyword("loc");
        let is_next_op = self.trailing_groups.contains(&start) && p.at_next_op();
        !is_location && !is_next_op
    }

    /// Whether the text goes on with what the step at `index` reads.
    #[inline]
    fn is_next(&self, index: usize, p: &mut OpParser<'_>) -> bool {
        match self.program.steps[index].element {
            Element::Punctuation(text) => p.at(text),
            Element::Keyword(index) => p.at_keyword(&self.program.words[index]),
            Element::Operands(_) => p.at_operand(),
            Element::Successors(_) => p.at_successor(),
            Element::Types(_) => p.at_type(),
            Element::Space | Element::Newline => self.is_next(index + 1, p),
            element => self.is_rare_next(element, p),
        }
    }

    fn is_rare_next(&self, element: Element, p: &mut OpParser<'_>) -> bool {
        match (element, self.start(element)) {
            (Element::Property(index, form), _)
                if self.def.properties[index].constraint.first_token.is_none() =>
            {
                match form.notation(&self.def, index) {
                    // A string may also be the name of the next op.
                    Notation::Keyword(_, cases) if p.at("\"") => {
                        p.would_parse(|p| p.one_of(cases).map(drop))
                    }
                    notation => p.at_spelled(notation),
                }
            }
            (_, Some(Start::Token(token))) => p.at(token),
            // A directive is tried, and its group is absent if it reads nothing.
            _ => true,
        }
    }
}
