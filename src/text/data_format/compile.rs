//! Reading the format string of a type or attribute, and checking it against the parameters.

use std::sync::Arc;

use super::{DataFormat, Directives, Element, MakeDefault, Program, Step};
use crate::context::Name;
use crate::definition::format::tokens::{Literal, MAX_GROUP_DEPTH, Spacing, Tokens};
use crate::definition::{DataDescription, DefinitionError, Notation};
use crate::text::data_syntax::{Brackets, SyntaxHook};

/// The error says what is wrong with the format.
type Result<T> = std::result::Result<T, String>;

pub(super) fn compile(
    description: Arc<DataDescription>,
    format: DataFormat,
    directives: Option<&Directives>,
) -> std::result::Result<SyntaxHook, DefinitionError> {
    let count = description.parameters.len();
    let mut compiler = Compiler {
        description: &description,
        directives,
        defaults: vec![None; count],
        tokens: Tokens::new(&format.text),
        spacing: Spacing::START,
        bound: Vec::new(),
        depth: 0,
    };
    let steps = compiler.format(format.defaults).map_err(DefinitionError::new)?;
    let brackets = if is_bracketed(&steps) { Brackets::Own } else { Brackets::AroundName };
    let defaults = compiler.defaults;
    let default =
        Box::new(move |ctx: &_, index: usize| defaults[index].as_ref().map(|make| make(ctx)));
    Ok(Program { description, default, steps }.into_hook(brackets))
}

struct Compiler<'a> {
    description: &'a DataDescription,
    directives: Option<&'a Directives>,
    defaults: Vec<Option<MakeDefault>>,
    tokens: Tokens<'a>,
    spacing: Spacing,
    /// The parameters that the elements so far read, in that order.
    bound: Vec<usize>,
    /// How many optional groups are open.
    depth: usize,
}

impl Compiler<'_> {
    fn format(&mut self, defaults: Vec<(Name, MakeDefault)>) -> Result<Vec<Step>> {
        for (name, make) in defaults {
            let index = self.index_of(&name)?;
            self.defaults[index] = Some(make);
        }
        let (steps, anchors) = self.sequence()?;
        if anchors.is_some() {
            return Err("'^' can only stand in an optional group".into());
        } else if !self.tokens.at_end() {
            return Err("')' closes no group".into());
        }
        match (0..self.defaults.len()).find(|index| !self.bound.contains(index)) {
            Some(index) => Err(format!("the format lacks the parameter '{}'", self.name(index))),
            None => Ok(steps),
        }
    }

    /// Elements up to a closing parenthesis or the end, and the parameters of the one that is marked
    /// with `^`.
    fn sequence(&mut self) -> Result<(Vec<Step>, Option<Vec<usize>>)> {
        let (mut steps, mut anchors) = (Vec::new(), None);
        while !self.tokens.at_end() && !self.tokens.at(")") {
            if self.tokens.eat("(") {
                steps.push(Step { element: self.optional_group()?, spaced: false });
            } else if self.tokens.eat("`") {
                steps.extend(self.literal()?);
            } else {
                let first = self.bound.len();
                steps.push(Step { element: self.element()?, spaced: self.spacing.value() });
                if self.tokens.eat("^") && anchors.replace(self.bound[first..].to_vec()).is_some() {
                    return Err("an optional group has two anchors".into());
                }
            }
        }
        Ok((steps, anchors))
    }

    fn optional_group(&mut self) -> Result<Element> {
        self.depth += 1;
        if self.depth > MAX_GROUP_DEPTH {
            return Err(format!("optional groups nest more than {MAX_GROUP_DEPTH} deep"));
        }
        let spacing = self.spacing;
        let (present, first_anchors) = self.sequence()?;
        self.tokens.expect(")")?;
        // Unlike in an op's format, the text goes on as if the first branch were not there.
        self.spacing = spacing;
        let (mut absent, mut second_anchors) = (Vec::new(), None);
        if self.tokens.eat(":") {
            self.tokens.expect("(")?;
            (absent, second_anchors) = self.sequence()?;
            self.tokens.expect(")")?;
        }
        self.tokens.expect("?")?;
        self.depth -= 1;
        let (anchored, anchors) = match (first_anchors, second_anchors) {
            (Some(anchors), None) => (0, anchors),
            (None, Some(anchors)) => (1, anchors),
            _ => return Err("an optional group needs one anchor, marked with '^'".into()),
        };
        match present.iter().find(|step| !matches!(step.element, Element::Space(_))) {
            None | Some(Step { element: Element::Optional { .. }, .. }) => {
                Err("an optional group must start with a literal, a parameter or a directive"
                    .into())
            }
            Some(_) => Ok(Element::Optional { branches: [present, absent], anchored, anchors }),
        }
    }

    fn literal(&mut self) -> Result<Option<Step>> {
        let (element, spaced) = match self.tokens.literal()? {
            Literal::Empty => {
                self.spacing = Spacing::TIGHT;
                return Ok(None);
            }
            Literal::Space => (Element::Space(" "), false),
            Literal::Newline => (Element::Space("\n"), false),
            Literal::Keyword(text) => (Element::Keyword(text.into()), self.spacing.keyword()),
            Literal::Punctuation(text) => {
                (Element::Punctuation(text), self.spacing.punctuation(text))
            }
        };
        self.spacing.wants_space &= !matches!(element, Element::Space(_));
        Ok(Some(Step { element, spaced }))
    }

    /// A variable or a directive.
    fn element(&mut self) -> Result<Element> {
        if self.tokens.at("$") {
            let index = self.variable()?;
            return self.parameter(index, false);
        }
        match self.tokens.word() {
            "qualified" => {
                let index = self.variable_in_parentheses()?;
                self.parameter(index, true)
            }
            "params" => self.all_parameters().map(|_| Element::Params),
            "struct" => self.keyed(),
            "custom" => self.custom(),
            "" => Err("expected a literal, a variable or a directive".into()),
            word => Err(format!("there is no directive '{word}' for types and attributes")),
        }
    }

    fn parameter(&mut self, index: usize, is_qualified: bool) -> Result<Element> {
        let constraint = &self.description.parameters[index].1;
        if let Some(reason) = &constraint.lacks_syntax {
            return Err(reason.to_string());
        } else if matches!(constraint.notation, Notation::Presence) {
            return Err(format!("the parameter '{}' has no text", self.name(index)));
        }
        self.bind(index).map(|()| Element::Parameter { index, is_qualified })
    }

    fn all_parameters(&mut self) -> Result<Vec<(usize, Element)>> {
        (0..self.defaults.len()).map(|index| Ok((index, self.parameter(index, false)?))).collect()
    }

    /// The arguments of `struct`.
    fn keyed(&mut self) -> Result<Element> {
        self.tokens.expect("(")?;
        let mut entries = Vec::new();
        if self.tokens.eat("params") {
            entries = self.all_parameters()?;
        } else {
            while entries.is_empty() || self.tokens.eat(",") {
                let first = self.bound.len();
                let is_entry =
                    ["$", "qualified", "custom"].iter().any(|start| self.tokens.at(start));
                let entry = is_entry.then(|| self.element()).transpose()?;
                match (entry, &self.bound[first..]) {
                    (Some(entry), &[index]) => entries.push((index, entry)),
                    _ => return Err("each argument of 'struct' must read one parameter".into()),
                }
            }
        }
        let is_greedy = entries.iter().any(|&(index, _)| self.defaults[index].is_some());
        self.tokens.expect(")").map(|()| Element::Struct { entries, is_greedy })
    }

    /// The name and the arguments of `custom`.
    fn custom(&mut self) -> Result<Element> {
        self.tokens.expect("<")?;
        let name = self.tokens.word();
        let dialect = self.description.name.split('.').next().unwrap_or_default();
        let directive = self.directives.and_then(|all| all.0.get(&format!("{dialect}.{name}")));
        let directive = directive
            .ok_or_else(|| format!("the directive 'custom<{name}>' is not registered"))?
            .clone();
        self.tokens.expect(">")?;
        self.tokens.expect("(")?;
        let (mut arguments, num_earlier) = (Vec::new(), self.bound.len());
        while !self.tokens.eat(")") {
            if !arguments.is_empty() {
                self.tokens.expect(",")?;
            }
            let is_ref = self.tokens.eat("ref");
            let index = if is_ref { self.variable_in_parentheses()? } else { self.variable()? };
            if !is_ref {
                self.bind(index)?;
            } else if !self.bound[..num_earlier].contains(&index) {
                return Err(format!("'ref(${})' comes before that parameter", self.name(index)));
            }
            arguments.push((index, is_ref));
        }
        Ok(Element::Custom { directive, arguments })
    }

    /// Notes that the next element reads a parameter.
    fn bind(&mut self, index: usize) -> Result<()> {
        let name = self.name(index);
        if self.bound.contains(&index) {
            return Err(format!("the parameter '{name}' appears twice"));
        } else if self.depth > 0 && self.defaults[index].is_none() {
            return Err(format!(
                "the parameter '{name}' is in an optional group, but has no default"
            ));
        }
        self.bound.push(index);
        Ok(())
    }

    fn variable(&mut self) -> Result<usize> {
        self.tokens.expect("$")?;
        let name = self.tokens.word();
        self.index_of(name)
    }

    fn variable_in_parentheses(&mut self) -> Result<usize> {
        self.tokens.expect("(")?;
        let index = self.variable()?;
        self.tokens.expect(")").map(|()| index)
    }

    fn index_of(&self, name: &str) -> Result<usize> {
        let index = self.description.parameters.iter().position(|(known, _)| known == name);
        index.ok_or_else(|| format!("there is no parameter '{name}'"))
    }

    fn name(&self, index: usize) -> &str {
        &self.description.parameters[index].0
    }
}

/// Whether the text is always empty or within one pair of angle brackets.
fn is_bracketed(steps: &[Step]) -> bool {
    let is =
        |step: &Step, token| matches!(step.element, Element::Punctuation(text) if text == token);
    match steps {
        [] => true,
        [Step { element: Element::Optional { branches, .. }, .. }] => {
            branches.iter().all(|branch| is_bracketed(branch))
        }
        [first, inside @ .., last] if is(first, "<") && is(last, ">") => {
            let mut depths = inside.iter().scan(0, |depth, step| {
                *depth += i32::from(is(step, "<")) - i32::from(is(step, ">"));
                Some(*depth)
            });
            depths.all(|depth| depth >= 0)
        }
        _ => false,
    }
}
