//! Finding the places where the parser, which looks one token ahead, would misread a format's text.
//!
//! Properties are left out of this, since what their text starts with depends on their values.

use super::program::{Anchor, Element, Program, Result, Step, group_of};
use crate::definition::{Arity, OpDescription};

/// Fails if what may be absent starts like what follows it, or a list is followed by a comma.
///
/// Regions directly before `attr-dict` are allowed, and returned: few ops have only the dictionary.
pub(super) fn check(def: &OpDescription, program: &Program) -> Result<Vec<usize>> {
    let (steps, first_token) = (&program.steps[..], |element| first_token(element, program));
    let mut regions_before_dict = Vec::new();
    for (place, step) in steps.iter().enumerate() {
        if let Some(group) = group_of(def, step.element)
            && group.arity == Arity::Variadic
            && firsts(def, steps, place + 1).contains(&Element::Punctuation(","))
        {
            return Err(format!("a comma after the list '${}' is ambiguous", group.name));
        }
        if step.element == Element::Newline {
            check_line_start(def, &firsts(def, steps, place + 1))?;
        }
        let (element, next) = match step.element {
            Element::Optional { otherwise, .. } => (firsts(def, steps, place + 1)[0], otherwise),
            element if may_be_absent(def, steps, place) => (element, place + 1),
            _ => continue,
        };
        let Some(token) = first_token(element) else { continue };
        for follower in firsts(def, steps, next) {
            match (element, follower) {
                _ if first_token(follower) != Some(token) => {}
                (Element::Regions(index), Element::AttrDict) => regions_before_dict.push(index),
                (Element::AttrDict, _) => {
                    let advice = "use 'attr-dict-with-keyword'";
                    return Err(format!("'attr-dict' before a '{{' is ambiguous: {advice}"));
                }
                _ => return Err(format!("'{token}' is ambiguous: it could start two elements")),
            }
        }
    }
    Ok(regions_before_dict)
}

/// At the start of a line, the parser may take operands for an op's results, and a successor for a
/// block's label.
fn check_line_start(def: &OpDescription, firsts: &[Element]) -> Result<()> {
    let named = firsts
        .iter()
        .filter(|first| matches!(first, Element::Operands(_) | Element::Successors(_)));
    match named.filter_map(|&first| group_of(def, first)).find(|group| group.arity != Arity::Single)
    {
        Some(group) => Err(format!("'${}' may be absent, so it cannot start a line", group.name)),
        None => Ok(()),
    }
}

/// The elements that can be the first to have text, from the step at `place` on.
fn firsts(def: &OpDescription, steps: &[Step], place: usize) -> Vec<Element> {
    let (mut found, mut is_reached) = (Vec::new(), vec![false; steps.len() + 1]);
    is_reached[place] = true;
    for (place, step) in steps.iter().enumerate().skip(place) {
        match step.element {
            _ if !is_reached[place] => {}
            Element::Space | Element::Newline => is_reached[place + 1] = true,
            Element::Jump(target) => is_reached[target] = true,
            Element::Optional { otherwise, .. } => {
                (is_reached[place + 1], is_reached[otherwise]) = (true, true);
            }
            element => {
                found.push(element);
                is_reached[place + 1] |= may_be_absent(def, steps, place);
            }
        }
    }
    found
}

/// Whether the step at `place` can be taken without there being any text for it.
fn may_be_absent(def: &OpDescription, steps: &[Step], place: usize) -> bool {
    let element = steps[place].element;
    let is_in_its_group = |own: Anchor| {
        steps[..place].iter().any(|step| {
            matches!(step.element, Element::Optional { anchor, otherwise } if anchor == own && place < otherwise)
        })
    };
    match group_of(def, element) {
        Some(group) => {
            group.arity != Arity::Single && !element.anchor().is_some_and(is_in_its_group)
        }
        None => matches!(element, Element::AttrDict | Element::AttrDictWithKeyword),
    }
}

fn first_token(element: Element, program: &Program) -> Option<&str> {
    match element {
        Element::Punctuation(text) => Some(text),
        Element::Keyword(index) => Some(&program.keywords[index]),
        Element::Operands(_) => Some("%"),
        Element::Successors(_) => Some("^"),
        Element::IndexList { .. } => Some("["),
        Element::Regions(_) | Element::AttrDict => Some("{"),
        Element::AttrDictWithKeyword => Some("attributes"),
        // Of the many ways for a type to start, this is the one that a literal could have too.
        Element::Types(_) | Element::FunctionType(..) => Some("("),
        _ => None,
    }
}
