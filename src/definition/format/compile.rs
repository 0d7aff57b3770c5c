//! Reading the structure of a format string: literals, optional groups and lists of clauses.

use super::directive::Directive;
use super::program::{Condition, Element, Form, Program, Result, Space, Span, Step};
use super::tokens::{Literal, MAX_GROUP_DEPTH, Spacing, Tokens};
use crate::definition::{Notation, OpDescription, OpInfo};

/// Bounds the quadratic checks, since a format may come from a file.
const MAX_STEPS: usize = 1024;

/// Where a format comes from.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// Its author can correct it.
    Own,
    /// It was written for MLIR.
    Foreign,
}

pub(super) fn compile(
    info: &OpInfo,
    text: &str,
    directives: &[Directive],
    origin: Origin,
) -> Result<Program> {
    let mut compiler = Compiler {
        info,
        def: &info.def,
        directives,
        tokens: Tokens::new(text),
        program: Program::default(),
        spacing: Spacing::START,
        follows_skipped_bracket: false,
        depth: 0,
        obstacle: None,
    };
    let compiled = compiler.sequence(Place::Top).and_then(|_| match compiler.tokens {
        rest if rest.at_end() => Ok(()),
        rest if rest.at(")") => Err("')' closes no group".into()),
        _ => Err("'|' can only stand in an 'oilist'".into()),
    });
    compiled.map_err(|error| match origin {
        Origin::Own => format!("{error}, after \"{}\"", compiler.tokens.consumed()),
        Origin::Foreign => format!("its format cannot be read: {}", error.replace('\n', " ")),
    })?;
    compiler.obstacle.map_or(Ok(compiler.program), Err)
}

pub(super) struct Compiler<'a> {
    pub(super) info: &'a OpInfo,
    pub(super) def: &'a OpDescription,
    pub(super) directives: &'a [Directive],
    pub(super) tokens: Tokens<'a>,
    pub(super) program: Program,
    spacing: Spacing,
    /// Whether `spacing` wants no space because of an element that may not be printed.
    follows_skipped_bracket: bool,
    /// How many groups are open.
    depth: usize,
    /// The first reason why the format cannot be run, though it is well formed.
    pub(super) obstacle: Option<String>,
}

/// What a sequence of elements is directly inside.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Top,
    Group,
    Alternative,
    Clause,
}

impl Compiler<'_> {
    /// Elements up to a `)`, a `|` or the end. Returns the variables of the one that is marked with `^`.
    fn sequence(&mut self, place: Place) -> Result<Option<Span>> {
        let (start, mut anchor) = (self.program.steps.len(), None);
        while !(self.tokens.at_end() || self.tokens.at(")") || self.tokens.at("|")) {
            if self.program.steps.len() >= MAX_STEPS {
                return Err(format!("there are more than {MAX_STEPS} elements"));
            }
            if self.tokens.eat("(") {
                self.nested(Self::optional_group)?;
            } else if self.tokens.eat_word("oilist") {
                self.nested(Self::clauses)?;
            } else if self.tokens.eat("`") {
                self.literal()?;
            } else {
                let is_first =
                    self.program.steps[start..].iter().all(|step| step.element.is_white_space());
                if let Some(own) = self.variable_step(place, is_first)?
                    && anchor.replace(own).is_some()
                {
                    return Err("an optional group has two anchors".into());
                }
            }
        }
        self.end_branch();
        Ok(anchor)
    }

    /// A variable or a directive. Returns its variables if it is an anchor.
    fn variable_step(&mut self, place: Place, is_first: bool) -> Result<Option<Span>> {
        let start = self.program.variables.len();
        let mut element = self.variable_or_directive()?;
        let is_anchor = self.tokens.eat("^");
        if is_anchor && matches!(place, Place::Top | Place::Clause) {
            return Err("'^' can only stand in an optional group".into());
        }
        if is_anchor
            && matches!(
                element,
                Element::AttrDict | Element::AttrDictWithKeyword | Element::PropDict
            )
        {
            return Err("only a variable, a type or a custom directive can be an anchor".into());
        }
        if let Element::Property(index, form) = element {
            let starts_group = is_first && place == Place::Group;
            let ends_clause = self.tokens.at("|") || self.tokens.at(")");
            let is_announced = match place {
                Place::Clause => is_first && ends_clause,
                _ => is_anchor && !starts_group,
            };
            let property = &self.def.properties[index];
            let is_optional = !property.is_required() && !property.stores_default;
            let is_sought =
                starts_group || (is_optional && matches!(place, Place::Top | Place::Clause));
            element = match (&property.constraint.notation, form) {
                (Notation::Presence, _) if is_announced => Element::Flag(index),
                (Notation::Presence, _) => Element::Property(index, Form::Qualified),
                (_, Form::Own) if is_sought => Element::Property(index, Form::Sought),
                _ => element,
            };
            if is_optional && place == Place::Top {
                let otherwise = self.program.steps.len() + 2;
                let element = Element::Optional { condition: Condition::Always, otherwise };
                self.program.steps.push(Step {
                    element,
                    space: Space::No,
                    variables: Span { start, end: start },
                });
            }
        }
        let space = match element {
            Element::Flag(_) => Space::No,
            // The first two print their own space, if they have any text.
            Element::AttrDict | Element::AttrDictWithKeyword | Element::PropDict => {
                self.spacing.after_punctuation = false;
                if element == Element::PropDict { Space::Yes } else { Space::No }
            }
            _ => self.space_before_word(Spacing::value),
        };
        let variables = self.variables_since(start);
        self.program.steps.push(Step { element, space, variables });
        Ok(is_anchor.then_some(variables))
    }

    fn nested(&mut self, read: fn(&mut Self) -> Result<()>) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_GROUP_DEPTH {
            return Err(format!("optional groups nest more than {MAX_GROUP_DEPTH} deep"));
        }
        read(self)?;
        self.depth -= 1;
        Ok(())
    }

    /// `(elements)?` or `(elements):(others)?`, after the first parenthesis.
    fn optional_group(&mut self) -> Result<()> {
        let start = self.placeholder();
        let mut condition = self.sequence(Place::Group)?.map(Condition::Any);
        self.tokens.expect(")")?;
        let mut otherwise = self.program.steps.len();
        if self.tokens.eat(":") {
            self.tokens.expect("(")?;
            let jump = self.placeholder();
            if let Some(anchor) = self.sequence(Place::Alternative)?
                && condition.replace(Condition::NoneOf(anchor)).is_some()
            {
                return Err("an optional group has two anchors".into());
            }
            self.tokens.expect(")")?;
            self.program.steps[jump].element = Element::Jump(self.program.steps.len());
            otherwise += 1;
        }
        let condition = condition.ok_or("an optional group needs an anchor, marked with '^'")?;
        self.program.steps[start].element = Element::Optional { condition, otherwise };
        if let Element::Directive(index) = self.program.steps[self.program.first_of(start)].element
            && self.obstacle.is_none()
        {
            self.program.calls[index].if_absent = Some(otherwise);
        }
        self.tokens.expect("?")
    }

    /// The `(clause | clause)` of an `oilist`.
    fn clauses(&mut self) -> Result<()> {
        self.tokens.expect("(")?;
        let first = self.program.steps.len();
        loop {
            let (start, first_variable) = (self.placeholder(), self.program.variables.len());
            let has_literal = self.tokens.eat("`") && self.literal()?;
            if !has_literal {
                return Err("a clause must start with a keyword or punctuation".into());
            }
            self.sequence(Place::Clause)?;
            let condition = Condition::Clause(self.variables_since(first_variable));
            let otherwise = self.program.steps.len();
            self.program.steps[start].element = Element::Optional { condition, otherwise };
            if !self.tokens.eat("|") || self.program.steps.len() >= MAX_STEPS {
                self.push(Element::Repeat(first), Space::No);
                return self.tokens.expect(")");
            }
        }
    }

    /// Returns whether the literal is one that the parser reads.
    fn literal(&mut self) -> Result<bool> {
        let (element, space) = match self.tokens.literal()? {
            Literal::Empty => {
                self.spacing = Spacing::TIGHT;
                return Ok(false);
            }
            Literal::Space => {
                self.spacing = Spacing { wants_space: false, after_punctuation: false };
                (Element::Space, Space::Yes)
            }
            Literal::Newline => (Element::Newline, Space::No),
            Literal::Keyword(text) => {
                (Element::Keyword(self.word_index(text)), self.space_before_word(Spacing::keyword))
            }
            Literal::Punctuation(text) => {
                self.follows_skipped_bracket = false;
                let tight = if text == "<" { Space::AfterDialectName } else { Space::No };
                (
                    Element::Punctuation(text),
                    if self.spacing.punctuation(text) { Space::Yes } else { tight },
                )
            }
        };
        self.push(element, space);
        Ok(!element.is_white_space())
    }

    fn space_before_word(&mut self, is_spaced: fn(&mut Spacing) -> bool) -> Space {
        let may_touch_word = std::mem::take(&mut self.follows_skipped_bracket);
        match is_spaced(&mut self.spacing) {
            true => Space::Yes,
            false if may_touch_word => Space::AfterWord,
            false => Space::No,
        }
    }

    /// Notes that the elements just read may be skipped. MLIR spaces the next one as if they were not.
    fn end_branch(&mut self) {
        self.follows_skipped_bracket = !self.spacing.wants_space;
    }

    pub(super) fn word_index(&mut self, text: &str) -> usize {
        let words = &mut self.program.words;
        words.iter().position(|known| **known == *text).unwrap_or_else(|| {
            words.push(text.into());
            words.len() - 1
        })
    }

    /// Adds a step whose element is set later, and returns its index.
    fn placeholder(&mut self) -> usize {
        self.push(Element::Jump(0), Space::No);
        self.program.steps.len() - 1
    }

    /// Adds a step without variables.
    fn push(&mut self, element: Element, space: Space) {
        let variables = self.variables_since(self.program.variables.len());
        self.program.steps.push(Step { element, space, variables });
    }

    fn variables_since(&self, start: usize) -> Span {
        Span { start, end: self.program.variables.len() }
    }
}
