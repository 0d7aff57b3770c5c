//! Parsing a type or attribute by its format.

use smallvec::SmallVec;

use super::{Directive, Element, Program, Step};
use crate::context::Attribute;
use crate::definition::Notation;
use crate::diagnostic::Diagnostic;
use crate::text::Parser;

type Result<T> = std::result::Result<T, Diagnostic>;

/// The value of each parameter that has been read.
type Values = [Option<Attribute>];

impl Program {
    pub(super) fn parse(&self, p: &mut Parser<'_>) -> Result<Vec<Attribute>> {
        let (start, count) = (p.position(), self.description.parameters.len());
        let mut values = SmallVec::<[_; 8]>::from_elem(None, count);
        self.read_steps(&self.steps, &mut values, p)?;
        let value = |index: usize| {
            values[index].or_else(|| (self.default)(p.context(), index)).ok_or_else(|| {
                p.error_at(start, format_args!("the parameter '{}' is missing", self.name(index)))
            })
        };
        (0..count).map(value).collect()
    }

    fn read_steps(&self, steps: &[Step], values: &mut Values, p: &mut Parser<'_>) -> Result<()> {
        steps.iter().try_for_each(|step| self.read(&step.element, values, p))
    }

    fn read(&self, element: &Element, values: &mut Values, p: &mut Parser<'_>) -> Result<()> {
        match element {
            Element::Punctuation(text) => p.expect(text),
            Element::Keyword(text) => p.expect_keyword(text),
            Element::Space(_) => Ok(()),
            &Element::Parameter { index, .. } if self.is_left_out(index, p) => Ok(()),
            &Element::Parameter { index, .. } => self.read_parameter(index, values, p),
            Element::Params => self.read_all(values, p),
            Element::Struct { entries, is_greedy } => {
                self.read_keyed(entries, *is_greedy, values, p)
            }
            Element::Custom { directive, arguments } => {
                self.read_custom(directive, arguments, values, p).map(drop)
            }
            Element::Optional { branches: [present, absent], .. } => {
                let first =
                    present.iter().position(|step| !matches!(step.element, Element::Space(_)));
                let present = &present[first.expect("a group is not empty")..];
                let rest = match &present[0].element {
                    Element::Custom { directive, arguments } => {
                        if self.read_custom(directive, arguments, values, p)? {
                            &present[1..]
                        } else {
                            absent
                        }
                    }
                    first if self.is_next(first, p) => present,
                    _ => absent,
                };
                self.read_steps(rest, values, p)
            }
        }
    }

    fn is_next(&self, element: &Element, p: &Parser<'_>) -> bool {
        match element {
            Element::Punctuation(text) => p.at(text),
            Element::Keyword(text) => p.at_keyword(text),
            &Element::Parameter { index, .. } => p.at_parameter(self.notation(index)),
            Element::Params => {
                !self.description.parameters.is_empty() && p.at_parameter(self.notation(0))
            }
            Element::Struct { entries, .. } => {
                entries.iter().any(|&(index, _)| p.at_keyword(self.name(index)))
            }
            Element::Space(_) | Element::Custom { .. } | Element::Optional { .. } => false,
        }
    }

    /// Whether the parameter has a default, and no value of it is next.
    fn is_left_out(&self, index: usize, p: &Parser<'_>) -> bool {
        !p.at_parameter(self.notation(index)) && (self.default)(p.context(), index).is_some()
    }

    fn read_parameter(&self, index: usize, values: &mut Values, p: &mut Parser<'_>) -> Result<()> {
        let (ctx, at, notation) = (p.context(), p.position(), self.notation(index));
        let value = match notation {
            Notation::Items { open: "", .. } if p.at_closing_bracket() => {
                Attribute::array(ctx, &[])
            }
            _ => p.spelled(notation)?,
        };
        if value.is_unit(ctx) && (self.default)(ctx, index) == Some(value) {
            let name = self.name(index);
            return Err(p.error_at(at, format_args!("the parameter '{name}' cannot be 'unit'")));
        }
        values[index] = Some(value);
        Ok(())
    }

    fn read_all(&self, values: &mut Values, p: &mut Parser<'_>) -> Result<()> {
        let mut needs_comma = false;
        for index in 0..values.len() {
            if needs_comma && !p.eat(",") {
                break;
            }
            needs_comma = !self.is_left_out(index, p);
            if needs_comma {
                self.read_parameter(index, values, p)?;
            }
        }
        Ok(())
    }

    fn read_keyed(
        &self,
        entries: &[(usize, Element)],
        is_greedy: bool,
        values: &mut Values,
        p: &mut Parser<'_>,
    ) -> Result<()> {
        if p.at_closing_bracket() || p.at(",") || p.at(":") {
            return Ok(());
        }
        for count in 1.. {
            let at = p.position();
            let key = p.keyword().ok_or_else(|| p.expected("the name of a parameter"))?;
            let Some((index, entry)) = entries.iter().find(|&&(index, _)| self.name(index) == key)
            else {
                let name = &self.description.name;
                return Err(p.error_at(at, format_args!("'{name}' has no parameter '{key:.80}'")));
            };
            if values[*index].is_some() {
                return Err(p.error_at(at, format_args!("the parameter '{key}' appears twice")));
            }
            p.expect("=")?;
            match entry {
                Element::Parameter { .. } => self.read_parameter(*index, values, p)?,
                directive => self.read(directive, values, p)?,
            }
            if (count == entries.len() && !is_greedy) || !p.eat(",") {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether the directive has read anything.
    fn read_custom(
        &self,
        directive: &Directive,
        arguments: &[(usize, bool)],
        values: &mut Values,
        p: &mut Parser<'_>,
    ) -> Result<bool> {
        let (ctx, at) = (p.context(), p.position());
        let references = arguments.iter().filter(|(_, is_ref)| *is_ref).map(|&(index, _)| {
            values[index].or_else(|| (self.default)(ctx, index)).ok_or_else(|| {
                p.error(format_args!("the parameter '{}' is missing", self.name(index)))
            })
        });
        let references = references.collect::<Result<Vec<_>>>()?;
        let read = (directive.parse)(p, &references)?;
        let expected = arguments.len() - references.len();
        if !read.is_empty() && read.len() != expected {
            let given = read.len();
            return Err(
                p.error_at(at, format_args!("a directive gave {given} values, not {expected}"))
            );
        }
        for (&(index, _), &value) in arguments.iter().filter(|(_, is_ref)| !is_ref).zip(&read) {
            values[index] = Some(value);
        }
        Ok(!read.is_empty())
    }

    pub(super) fn name(&self, index: usize) -> &str {
        &self.description.parameters[index].0
    }

    pub(super) fn notation(&self, index: usize) -> &Notation {
        &self.description.parameters[index].1.notation
    }
}
