//! Reading a format string. Where spaces are printed is decided here, by MLIR's rules.

use super::program::{Anchor, Element, Program, Result, Step, Typed};
use crate::context::names::is_bare_id;
use crate::definition::{Arity, GroupDescription, Notation, OpDescription, Part};

/// Bounds the recursion on optional groups, since a format may come from a file.
const MAX_GROUP_DEPTH: usize = 32;

pub(super) fn compile(def: &OpDescription, text: &str) -> Result<Program> {
    let mut compiler = Compiler {
        def,
        rest: text,
        steps: Vec::new(),
        keywords: Vec::new(),
        depth: 0,
        wants_space: true,
        after_punctuation: false,
    };
    let compiled = compiler.sequence().and_then(|anchor| match anchor {
        Some(_) => Err("'^' can only stand in an optional group".into()),
        None if !compiler.rest.is_empty() => Err("')' closes no group".into()),
        None => Ok(()),
    });
    compiled.map_err(|error| {
        format!("{error}, after \"{}\"", text[..text.len() - compiler.rest.len()].trim())
    })?;
    Ok(Program { steps: compiler.steps, keywords: compiler.keywords })
}

struct Compiler<'a> {
    def: &'a OpDescription,
    rest: &'a str,
    steps: Vec<Step>,
    keywords: Vec<Box<str>>,
    /// How many optional groups are open.
    depth: usize,
    /// Whether the last element may be followed by a space. An opening bracket may not.
    wants_space: bool,
    /// Whether the last element was punctuation, after which more brackets get a space.
    after_punctuation: bool,
}

const PUNCTUATION: [&str; 16] =
    ["->", ":", ",", "=", "<", ">", "(", ")", "{", "}", "[", "]", "?", "+", "*", "|"];

impl<'a> Compiler<'a> {
    /// Elements up to a closing parenthesis or the end. Returns the one that is marked with `^`.
    fn sequence(&mut self) -> Result<Option<Anchor>> {
        let mut anchor = None;
        loop {
            self.rest = self.rest.trim_ascii_start();
            if self.rest.is_empty() || self.rest.starts_with(')') {
                return Ok(anchor);
            }
            if self.eat("(") {
                self.depth += 1;
                if self.depth > MAX_GROUP_DEPTH {
                    return Err(format!("optional groups nest more than {MAX_GROUP_DEPTH} deep"));
                }
                self.optional_group()?;
                self.depth -= 1;
            } else if self.eat("`") {
                self.literal()?;
            } else {
                let element = self.variable_or_directive()?;
                self.push(element);
                if !self.eat("^") {
                    continue;
                }
                let own = element.anchor().ok_or("only a variable or its type can be an anchor")?;
                if anchor.replace(own).is_some() {
                    return Err("an optional group has two anchors".into());
                }
            }
        }
    }

    fn optional_group(&mut self) -> Result<()> {
        let start = self.steps.len();
        self.steps.push(Step { element: Element::Jump(0), spaced: false });
        let spacing = (self.wants_space, self.after_punctuation);
        let anchor =
            self.sequence()?.ok_or("an optional group needs an anchor, marked with '^'")?;
        self.expect(")")?;
        let mut otherwise = self.steps.len();
        if self.eat(":") {
            self.expect("(")?;
            self.steps.push(Step { element: Element::Jump(0), spaced: false });
            (self.wants_space, self.after_punctuation) = spacing;
            if self.sequence()?.is_some() {
                return Err("the anchor must be in the first alternative".into());
            }
            self.expect(")")?;
            self.steps[otherwise].element = Element::Jump(self.steps.len());
            otherwise += 1;
        }
        self.steps[start].element = Element::Optional { anchor, otherwise };
        self.expect("?")
    }

    fn literal(&mut self) -> Result<()> {
        let (text, rest) = self.rest.split_once('`').ok_or("a literal lacks its closing '`'")?;
        self.rest = rest;
        match text {
            "" => (self.wants_space, self.after_punctuation) = (false, true),
            " " => self.push(Element::Space),
            "\\n" | "\n" => self.push(Element::Newline),
            _ if is_bare_id(text) => self.keyword(text),
            _ => match PUNCTUATION.into_iter().find(|&known| known == text) {
                Some(known) => self.push(Element::Punctuation(known)),
                None => return Err(format!("`{text}` is neither a keyword nor punctuation")),
            },
        }
        Ok(())
    }

    fn keyword(&mut self, text: &str) {
        let known = self.keywords.iter().position(|known| **known == *text);
        self.push(Element::Keyword(known.unwrap_or(self.keywords.len())));
        if known.is_none() {
            self.keywords.push(text.into());
        }
    }

    fn variable_or_directive(&mut self) -> Result<Element> {
        if self.eat("$") {
            let (def, name) = (self.def, self.word());
            let among =
                |groups: &[GroupDescription]| groups.iter().position(|group| group.name == name);
            return match Part::named(def, name) {
                Some(Part::Operand(index)) => Ok(Element::Operands(index)),
                Some(Part::Property(index)) => Ok(Element::Property(index)),
                Some(Part::Result(_)) => {
                    Err(format!("the result '{name}' can only appear as 'type(${name})'"))
                }
                None => among(&def.successors)
                    .map(Element::Successors)
                    .or_else(|| among(&def.regions).map(Element::Regions))
                    .ok_or_else(|| format!("the op declares no '{name}'")),
            };
        }
        match self.word() {
            "attr-dict" => Ok(Element::AttrDict),
            "attr-dict-with-keyword" => Ok(Element::AttrDictWithKeyword),
            "type" => {
                let [typed] = self.arguments()?;
                match typed.parts(self.def).collect::<Vec<_>>()[..] {
                    [part] => Ok(Element::Types(part)),
                    [] => Err("the op has no such values".into()),
                    _ => Err("'type' cannot stand for several groups: give one for each".into()),
                }
            }
            "functional-type" => {
                self.arguments().map(|[inputs, results]| Element::FunctionType(inputs, results))
            }
            "custom" if self.eat("<DynamicIndexList>") => self.index_list(),
            "" => Err("expected a literal, a variable or a directive".into()),
            word => Err(format!(
                "there is no directive '{word}'; a 'Syntax' hook can do what a format cannot"
            )),
        }
    }

    fn index_list(&mut self) -> Result<Element> {
        let def = self.def;
        let mut variable = |before| -> Result<_> {
            self.expect(before)?;
            self.expect("$")?;
            Ok(Part::named(def, self.word()))
        };
        match (variable("(")?, variable(",")?) {
            (Some(group @ Part::Operand(operands)), Some(Part::Property(numbers)))
                if group.arity(def) == Arity::Variadic
                    && matches!(
                        def.properties[numbers].constraint.notation,
                        Notation::List(64) | Notation::Elements(_)
                    ) =>
            {
                self.expect(")").map(|()| Element::IndexList { operands, numbers })
            }
            _ => Err("an index list needs variadic operands and an 'array<i64>' property".into()),
        }
    }

    fn arguments<const N: usize>(&mut self) -> Result<[Typed; N]> {
        let mut arguments = [Typed::Operands; N];
        for (index, argument) in arguments.iter_mut().enumerate() {
            self.expect(if index == 0 { "(" } else { "," })?;
            *argument = self.typed()?;
        }
        self.expect(")").map(|()| arguments)
    }

    fn typed(&mut self) -> Result<Typed> {
        let (is_variable, name) = (self.eat("$"), self.word());
        let typed = match (is_variable, name, Part::named(self.def, name)) {
            (true, _, Some(part @ (Part::Operand(_) | Part::Result(_)))) => Typed::Group(part),
            (false, "operands", _) => Typed::Operands,
            (false, "results", _) => Typed::Results,
            _ => return Err(format!("'{name}' is neither an operand nor a result")),
        };
        if typed.parts(self.def).filter(|part| part.arity(self.def) != Arity::Single).count() > 1 {
            return Err(format!("'{name}' has several groups that vary: give the type of each"));
        }
        Ok(typed)
    }

    /// Adds a step, and decides whether a space is printed before it.
    fn push(&mut self, element: Element) {
        let (wants_space, after_punctuation) = (self.wants_space, self.after_punctuation);
        let (spaced, next) = match element {
            Element::Punctuation(text) => {
                let tight = if after_punctuation { ">)}]," } else { "<>(){}[]," };
                (wants_space && !tight.contains(text), (!"<({[".contains(text), true))
            }
            Element::Keyword(_) => (wants_space, (true, false)),
            Element::Space => (true, (false, false)),
            Element::Newline => (false, (wants_space, after_punctuation)),
            Element::AttrDict | Element::AttrDictWithKeyword => (false, (wants_space, false)),
            Element::Property(index)
                if matches!(self.def.properties[index].constraint.notation, Notation::Presence) =>
            {
                (false, (wants_space, after_punctuation))
            }
            _ => (wants_space || !after_punctuation, (true, false)),
        };
        (self.wants_space, self.after_punctuation) = next;
        self.steps.push(Step { element, spaced });
    }

    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_ascii_start();
        let word;
        (word, self.rest) = text.split_at(
            text.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '-').unwrap_or(text.len()),
        );
        word
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_ascii_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(format!("expected '{token}'")) }
    }
}
