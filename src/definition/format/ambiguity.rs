//! Finding the places where the parser, which looks one token ahead, could misread a format's text.
//!
//! An element that may be absent is ambiguous if what follows it can start with the same token. If
//! that is so for every op, the format is refused. If it depends on an op's properties or types, it
//! becomes a [`Hazard`], and the printer writes the ops that run into it in generic form.

use super::program::{Element, Program, Result, Step, group_of};
use super::start::Start;
use crate::definition::{Arity, OpDescription};

/// A way in which the text of some ops would be misread. Its fields are indices of steps.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Hazard {
    /// If `absent` has no text, that of `next` may be taken for it. `first` is the element that the
    /// parser looks for: `absent` itself, or the first one of the optional group that starts there.
    Lookahead { absent: usize, first: Element, next: usize },
    /// The `:` at `next` may be taken for the start of the type of the attribute at `property`.
    Colon { property: usize, next: usize },
    /// The attribute at `property` starts an optional `group` that may be the last thing in the op.
    /// There the parser takes `loc(...)` for the op's location.
    Location { group: usize, property: usize },
}

/// What the parser and the printer must watch for.
#[derive(Default)]
pub(super) struct Ambiguities {
    pub(super) hazards: Vec<Hazard>,
    /// The optional groups that may be the last thing in the op, and may start as the next op does.
    pub(super) trailing_groups: Vec<usize>,
}

/// Fails if the format is ambiguous whatever the op's properties and types are.
pub(super) fn check(def: &OpDescription, program: &Program) -> Result<Ambiguities> {
    let mut checker = Checker { def, program, found: Ambiguities::default() };
    for place in 0..program.steps.len() {
        checker.check_followers(place)?;
        checker.check_absence(place)?;
    }
    Ok(checker.found)
}

struct Checker<'a> {
    def: &'a OpDescription,
    program: &'a Program,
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
    fn check_followers(&mut self, place: usize) -> Result<()> {
        let (def, element) = (self.def, self.element(place));
        let list = group_of(def, element).filter(|group| group.arity == Arity::Variadic);
        for next in self.firsts(place + 1).places {
            match self.element(next) {
                Element::Punctuation(",") if let Some(list) = list => {
                    return Err(format!("a comma after the list '${}' is ambiguous", list.name));
                }
                Element::Punctuation(":") if self.start(element) == Some(Start::Attribute) => {
                    self.found.hazards.push(Hazard::Colon { property: place, next });
                }
                // At the start of a line, they could be an op's results or a block's label.
                follower @ (Element::Operands(_) | Element::Successors(_))
                    if element == Element::Newline
                        && let Some(group) = group_of(def, follower)
                        && group.arity != Arity::Single =>
                {
                    let name = &group.name;
                    return Err(format!("'${name}' may be absent, so it cannot start a line"));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Checks what can come in place of the step at `absent`, if that may have no text.
    fn check_absence(&mut self, absent: usize) -> Result<()> {
        let (first_place, followers) = match self.element(absent) {
            Element::Optional { otherwise, .. } => {
                (self.firsts(absent + 1).places[0], self.firsts(otherwise))
            }
            _ if self.may_be_absent(absent) => (absent, self.firsts(absent + 1)),
            _ => return Ok(()),
        };
        let first = self.element(first_place);
        for next in followers.places {
            if self.may_be_confused(first, self.element(next))? {
                self.found.hazards.push(Hazard::Lookahead { absent, first, next });
            }
        }
        let is_trailing_group = first_place != absent && followers.may_end;
        // A group that the format puts on a new line cannot be told from the next op by that.
        let before_first = &self.program.steps[absent.saturating_sub(1)..first_place];
        let starts_line = before_first.iter().any(|step| step.element == Element::Newline);
        if is_trailing_group && matches!(first, Element::Keyword(_) | Element::Property(_)) {
            if !starts_line {
                self.found.trailing_groups.push(absent);
            }
            if self.start(first) == Some(Start::Attribute) {
                self.found.hazards.push(Hazard::Location { group: absent, property: first_place });
            }
        }
        Ok(())
    }

    /// Whether the text of `next` may be taken for `absent`. Fails if it always would be.
    fn may_be_confused(&self, absent: Element, next: Element) -> Result<bool> {
        let (Some(wanted), Some(found)) = (self.start(absent), self.start(next)) else {
            return Ok(false);
        };
        match (absent, next) {
            (Element::Property(_), _) | (_, Element::Property(_)) => Ok(wanted.overlaps(found)),
            // Few ops have a dictionary and no region.
            (Element::Regions(_), Element::AttrDict) => Ok(true),
            _ => match (wanted, found) {
                (Start::Token("{"), Start::Token("{")) if absent == Element::AttrDict => {
                    Err("'attr-dict' before a '{' is ambiguous: use 'attr-dict-with-keyword'"
                        .into())
                }
                (Start::Token(token), Start::Token(other)) if token == other => Err(twice(token)),
                (Start::Type | Start::Token("("), Start::Type | Start::Token("(")) => {
                    Err(twice("("))
                }
                _ => Ok(wanted.overlaps(found)),
            },
        }
    }

    fn firsts(&self, from: usize) -> Firsts {
        let steps = &self.program.steps;
        let (mut places, mut is_reached) = (Vec::new(), vec![false; steps.len() + 1]);
        is_reached[from] = true;
        for (place, step) in steps.iter().enumerate().skip(from) {
            match step.element {
                _ if !is_reached[place] => {}
                Element::Jump(target) => is_reached[target] = true,
                Element::Optional { otherwise, .. } => {
                    (is_reached[place + 1], is_reached[otherwise]) = (true, true);
                }
                element if self.start(element).is_none() => is_reached[place + 1] = true,
                _ => {
                    places.push(place);
                    is_reached[place + 1] |= self.may_be_absent(place);
                }
            }
        }
        Firsts { places, may_end: is_reached[steps.len()] }
    }

    /// Whether the step at `place` can be taken without there being any text for it. The anchor of
    /// an optional group cannot, inside that group.
    fn may_be_absent(&self, place: usize) -> bool {
        let element = self.element(place);
        let Some(group) = group_of(self.def, element) else {
            return matches!(element, Element::AttrDict | Element::AttrDictWithKeyword);
        };
        let opens_its_group = |step: &Step| {
            let Element::Optional { anchor, otherwise } = step.element else { return false };
            Some(anchor) == element.anchor() && place < otherwise
        };
        group.arity != Arity::Single && !self.program.steps[..place].iter().any(opens_its_group)
    }

    fn element(&self, place: usize) -> Element {
        self.program.steps[place].element
    }

    fn start(&self, element: Element) -> Option<Start<'a>> {
        Start::of(element, self.def, &self.program.keywords)
    }
}

fn twice(token: &str) -> String {
    format!("'{token}' is ambiguous: it could start two elements")
}
