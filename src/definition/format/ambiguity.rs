//! Finding the places where the parser, which looks one token ahead, could misread a format's text.
//!
//! An element that may be absent is ambiguous if what follows it can start with the same token. Each
//! such place becomes a [`Hazard`], and the printer writes the ops that run into it in generic form.
//! One that does not depend on the values of an op's properties and types is a mistake in the format.

use super::program::{Condition, Element, Program, Typed, Variable};
use super::start::Start;
use crate::definition::{Arity, Notation, OpDescription, Part};

/// A way in which the text of some ops would be misread. Its fields are indices of steps.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Hazard {
    /// If `absent` has no text, that of `next` may be taken for it. `first` is the element that the
    /// parser looks for: `absent` itself, or the first one of the optional group that starts there.
    Lookahead { absent: usize, first: usize, next: usize },
    /// The `:` at `next` may be taken for the start of the type of the attribute at `property`.
    Colon { property: usize, next: usize },
    /// The attribute at `property` starts an optional `group` that may be the last thing in the op.
    /// There the parser takes `loc(...)` for the op's location.
    Location { group: usize, property: usize },
    /// A `#` at the start of the attribute at `property` is taken for a result number of the operand before it.
    ResultNumber { operands: usize, property: usize },
    /// The text is misread if `first` has any, and that of `next` follows it.
    Adjacent { first: usize, next: usize },
    /// The parser needs this step to have text.
    Empty(usize),
}

/// What the parser and the printer must watch for.
#[derive(Default)]
pub(super) struct Ambiguities {
    pub(super) hazards: Vec<Hazard>,
    /// The optional groups that may be the last thing in the op, and may start as the next op does.
    pub(super) trailing_groups: Vec<usize>,
    /// The first ambiguity that is there whatever the op's properties and types are.
    pub(super) mistake: Option<String>,
}

pub(super) fn find(def: &OpDescription, program: &Program) -> Ambiguities {
    let may_be_absent =
        (0..program.steps.len()).map(|place| may_be_absent(def, program, place)).collect();
    let mut checker = Checker { def, program, may_be_absent, found: Ambiguities::default() };
    for place in 0..program.steps.len() {
        checker.check_followers(place);
        checker.check_absence(place);
    }
    checker.found
}

/// The lists of types that may be empty. MLIR's parser needs at least one type there.
pub(super) fn empty_type_lists(
    def: &OpDescription,
    program: &Program,
) -> impl Iterator<Item = Hazard> {
    let is_such_list = move |&place: &usize| match program.steps[place].element {
        Element::Types(Typed::Group(part)) if part.arity(def) != Arity::Variadic => false,
        Element::Types(_) => may_be_absent(def, program, place),
        _ => false,
    };
    (0..program.steps.len()).filter(is_such_list).map(Hazard::Empty)
}

struct Checker<'a> {
    def: &'a OpDescription,
    program: &'a Program,
    /// For each step.
    may_be_absent: Vec<bool>,
    found: Ambiguities,
}

/// What can come first from some step on.
struct Firsts {
    /// The steps that can be the first to have text, in order.
    places: Vec<usize>,
    /// Whether the op can end without any more text.
    may_end: bool,
}

impl<'a> Checker<'a> {
    /// Checks what can follow the step at `place` when that has text.
    fn check_followers(&mut self, place: usize) {
        let (def, element) = (self.def, self.element(place));
        let takes_type = matches!(element, Element::Property(index, form)
            if matches!(form.notation(def, index), Notation::Attribute | Notation::Stripped(_)));
        let list = self.list_name(place);
        let is_operand = matches!(element, Element::Operands(_) | Element::AllOperands);
        if list.is_none()
            && !is_operand
            && !matches!(element, Element::Property(..) | Element::Newline)
        {
            return;
        }
        for next in self.firsts(place + 1).places {
            match self.element(next) {
                Element::Punctuation(",") if let Some(name) = &list => {
                    self.note_mistake(format!("a comma after the list '{name}' is ambiguous"));
                    self.found.hazards.push(Hazard::Adjacent { first: place, next });
                }
                Element::Punctuation(":") if takes_type => {
                    self.found.hazards.push(Hazard::Colon { property: place, next });
                }
                Element::Punctuation(text) if self.flag_separator(element) == Some(text) => {
                    self.found.hazards.push(Hazard::Adjacent { first: place, next });
                }
                Element::Property(index, form)
                    if is_operand && may_be_in_full(form.notation(def, index)) =>
                {
                    self.found
                        .hazards
                        .push(Hazard::ResultNumber { operands: place, property: next });
                }
                _ if element == Element::Newline => self.check_line_start(next),
                _ => {}
            }
        }
    }

    /// The punctuation after which the parser reads more flags, if the element is a set of them.
    fn flag_separator(&self, element: Element) -> Option<&'a str> {
        let Element::Property(index, form) = element else { return None };
        let Notation::Flags { separator, is_bare, .. } = form.notation(self.def, index) else {
            return None;
        };
        Some(separator.trim()).filter(|&separator| *is_bare || separator == "|")
    }

    /// At the start of a line, operands or successors that may be absent are taken for an op's
    /// results or a block's label, if the right punctuation follows.
    fn check_line_start(&mut self, list: usize) {
        let punctuation: &[&str] = match self.element(list) {
            Element::Operands(_) | Element::AllOperands => &["=", ","],
            Element::Successors(_) | Element::AllSuccessors => &["(", ":"],
            _ => return,
        };
        let mut groups =
            self.variables(list).iter().filter_map(|variable| variable.group(self.def));
        let Some(group) = groups.find(|group| group.arity != Arity::Single) else { return };
        self.note_mistake(format!("'${}' may be absent, so it cannot start a line", group.name));
        for next in self.firsts(list + 1).places {
            let start = self.start(self.element(next));
            if start.is_some_and(|start| punctuation.iter().any(|text| start.accepts(text))) {
                self.found.hazards.push(Hazard::Adjacent { first: list, next });
            }
        }
    }

    /// How the format names the step at `place`, if the parser reads on there after each comma.
    fn list_name(&self, place: usize) -> Option<String> {
        match self.element(place) {
            Element::AllOperands | Element::Types(Typed::Operands) => Some("operands".into()),
            Element::Types(Typed::Results) => Some("results".into()),
            Element::AllSuccessors => Some("successors".into()),
            Element::AllRegions => Some("regions".into()),
            element if element.is_list() => {
                let group = self.variables(place).first()?.group(self.def)?;
                (group.arity == Arity::Variadic).then(|| format!("${}", group.name))
            }
            _ => None,
        }
    }

    /// Checks what can come in place of the step at `absent`, if that may have no text.
    fn check_absence(&mut self, absent: usize) {
        match self.element(absent) {
            Element::Optional { condition, otherwise } => {
                let (first, followers) = (self.program.first_of(absent), self.firsts(otherwise));
                if condition != Condition::Always {
                    self.check_lookahead(absent, first, &followers);
                }
                if self.may_be_absent[first] {
                    self.found.hazards.push(Hazard::Empty(first));
                }
                if followers.may_end {
                    self.check_trailing_group(absent, first);
                }
            }
            Element::Repeat(first) => {
                let followers = self.firsts(absent + 1);
                for clause in self.program.clauses(first, absent) {
                    self.check_lookahead(absent, clause + 1, &followers);
                }
            }
            _ if self.may_be_absent[absent] => {
                self.check_lookahead(absent, absent, &self.firsts(absent + 1))
            }
            _ => {}
        }
    }

    fn check_lookahead(&mut self, absent: usize, first: usize, followers: &Firsts) {
        for &next in &followers.places {
            if self.may_be_confused(self.element(first), self.element(next)) {
                self.found.hazards.push(Hazard::Lookahead { absent, first, next });
            }
        }
    }

    fn check_trailing_group(&mut self, group: usize, first: usize) {
        let is_newline = |place: &usize| self.element(*place) == Element::Newline;
        let newlines = (0..first).filter(is_newline);
        let newlines = Vec::from_iter(
            newlines.filter(|&place| self.firsts(place + 1).places.contains(&first)),
        );
        match (self.element(first), self.start(self.element(first))) {
            // A keyword that the format puts on a new line cannot be told from the next op by that.
            (Element::Keyword(_), _) if !newlines.iter().any(|&place| place + 1 >= group) => {}
            (Element::Property(..), Some(start)) => {
                if start == Start::Attribute {
                    self.found.hazards.push(Hazard::Location { group, property: first });
                }
                if start.overlaps(Start::Token("\"")) {
                    let at_line_start = |newline| Hazard::Adjacent { first: newline, next: first };
                    self.found.hazards.extend(newlines.into_iter().map(at_line_start));
                }
            }
            _ => return,
        }
        self.found.trailing_groups.push(group);
    }

    /// Whether the text of `next` may be taken for `absent`.
    fn may_be_confused(&mut self, absent: Element, next: Element) -> bool {
        let wanted = Start::sought(absent, self.def, self.program);
        let (Some(wanted), Some(found)) = (wanted, self.start(next)) else { return false };
        let twice = |token| format!("'{token}' is ambiguous: it could start two elements");
        let mistake = match (absent, next) {
            (Element::Property(..), _) | (_, Element::Property(..)) => {
                return wanted.overlaps(found);
            }
            // Few ops have a dictionary and no region.
            (Element::Regions(_) | Element::AllRegions, Element::AttrDict) => return true,
            _ => match (wanted, found) {
                (Start::Token("{"), Start::Token("{")) if absent == Element::AttrDict => {
                    "'attr-dict' before a '{' is ambiguous: use 'attr-dict-with-keyword'".into()
                }
                (Start::Token(token), Start::Token(other)) if token == other => twice(token),
                (Start::Type | Start::Token("("), Start::Type | Start::Token("(")) => twice("("),
                _ => return wanted.overlaps(found),
            },
        };
        self.note_mistake(mistake);
        true
    }

    fn note_mistake(&mut self, mistake: String) {
        self.found.mistake.get_or_insert(mistake);
    }

    fn firsts(&self, from: usize) -> Firsts {
        let steps = &self.program.steps;
        let (mut places, mut is_reached) = (Vec::new(), vec![false; steps.len() + 1]);
        is_reached[from] = true;
        for (place, step) in steps.iter().enumerate().skip(from) {
            match step.element {
                _ if !is_reached[place] => {}
                Element::Jump(target) => is_reached[target] = true,
                Element::Optional { condition, otherwise } => {
                    is_reached[place + 1] = true;
                    is_reached[otherwise] |= condition != Condition::Always;
                }
                element if self.start(element).is_none() => is_reached[place + 1] = true,
                _ => {
                    places.push(place);
                    is_reached[place + 1] |= self.may_be_absent[place];
                }
            }
        }
        Firsts { places, may_end: is_reached[steps.len()] }
    }

    fn element(&self, place: usize) -> Element {
        self.program.steps[place].element
    }

    fn variables(&self, place: usize) -> &'a [Variable] {
        self.program.variables(self.program.steps[place].variables)
    }

    fn start(&self, element: Element) -> Option<Start<'a>> {
        Start::of(element, self.def, self.program)
    }
}

fn may_be_in_full(notation: &Notation) -> bool {
    matches!(notation, Notation::Attribute | Notation::OfType(_) | Notation::Stripped(_))
}

/// Whether the step at `place` can be taken without there being any text for it. The only anchor of
/// an optional group cannot, inside that group. A directive is taken to have none if its variables are absent.
fn may_be_absent(def: &OpDescription, program: &Program, place: usize) -> bool {
    let step = program.steps[place];
    if !step.element.is_list() && !matches!(step.element, Element::Directive(_)) {
        return matches!(
            step.element,
            Element::AttrDict | Element::AttrDictWithKeyword | Element::PropDict
        );
    }
    let subject = |variable: &Variable| match *variable {
        Variable::Types(Part::Operand(index)) => Variable::Operands(index),
        other => other,
    };
    let variables = program.variables(step.variables);
    let is_anchored = program.steps[..place].iter().any(|earlier| match earlier.element {
        Element::Optional {
            condition: Condition::Any(anchor) | Condition::Clause(anchor),
            otherwise,
        } => {
            let is_own = |one| variables.iter().any(|own| subject(own) == subject(one));
            place < otherwise && program.variables(anchor).iter().all(is_own)
        }
        _ => false,
    });
    let mut groups = variables.iter().filter_map(|variable| variable.group(def));
    !is_anchored && groups.all(|group| group.arity != Arity::Single)
}
