//! Checking that a format covers every part of its op, and each only once.

use super::program::{Anchor, Element, Result, Typed, group_of};
use crate::context::Name;
use crate::definition::{Arity, Inference, Notation, OpDescription, OpInfo, Part};

/// Checks that the dictionary and each operand, successor and region appear once.
pub(super) fn check_variables(def: &OpDescription, elements: &[Element]) -> Result<()> {
    let count = |wanted| count(elements, wanted);
    if count(Element::AttrDict) + count(Element::AttrDictWithKeyword) != 1 {
        return Err("it needs exactly one 'attr-dict' or 'attr-dict-with-keyword'".into());
    }
    let operands = (0..def.operands.len()).map(Element::Operands);
    let successors = (0..def.successors.len()).map(Element::Successors);
    let regions = (0..def.regions.len()).map(Element::Regions);
    let all = operands.chain(successors.clone()).chain(regions.clone());
    let mut miscounted = all.filter(|&variable| count(variable) != 1);
    if let Some(group) = miscounted.find_map(|variable| group_of(def, variable)) {
        return Err(format!("'${}' must appear exactly once", group.name));
    }
    let place = |variable| elements.iter().position(|&element| element == variable);
    if !successors.is_sorted_by_key(place) || !regions.is_sorted_by_key(place) {
        return Err("successors and regions must appear in their declared order".into());
    }
    Ok(())
}

/// Checks the properties that the format names, and returns their keys.
pub(super) fn shown_properties(def: &OpDescription, elements: &[Element]) -> Result<Vec<Name>> {
    let mut shown = Vec::new();
    for (index, property) in def.properties.iter().enumerate() {
        let own = Anchor::Part(Part::Property(index));
        let is_anchor = elements
            .iter()
            .any(|element| matches!(*element, Element::Optional { anchor, .. } if anchor == own));
        let may_be_absent = !property.is_required() && property.default.is_none();
        let problem = match count(elements, Element::Property(index)) {
            0 => continue,
            1 if may_be_absent && !is_anchor => {
                "may be absent, so it must anchor an optional group"
            }
            1 => {
                shown.push(property.key.clone());
                continue;
            }
            _ => "appears twice",
        };
        return Err(format!("'${}' {problem}", property.name));
    }
    Ok(shown)
}

/// Checks each optional group.
pub(super) fn check_groups(def: &OpDescription, elements: &[Element]) -> Result<()> {
    for (place, &element) in elements.iter().enumerate() {
        if let Element::Optional { anchor, otherwise } = element {
            let end = match elements[otherwise - 1] {
                Element::Jump(end) => end,
                _ => otherwise,
            };
            check_group(def, anchor, &elements[place + 1..end])?;
        }
    }
    Ok(())
}

/// `elements` are those of both alternatives.
fn check_group(def: &OpDescription, anchor: Anchor, elements: &[Element]) -> Result<()> {
    let is_space = |element: &&Element| matches!(element, Element::Space | Element::Newline);
    match *elements.iter().find(|element| !is_space(element)).expect("a group has its anchor") {
        Element::Property(index)
            if matches!(def.properties[index].constraint.notation, Notation::Presence) =>
        {
            return Err("a flag needs a keyword before it".into());
        }
        Element::Optional { .. } => {
            return Err("an optional group cannot start with another".into());
        }
        first if first.anchor().is_some_and(|other| other != anchor) => {
            return Err("an optional group must start with a literal or its anchor".into());
        }
        _ => {}
    }
    for &element in elements {
        let required = match element {
            Element::AttrDict
            | Element::AttrDictWithKeyword
            | Element::FunctionType(..)
            | Element::IndexList { .. } => {
                return Err("an optional group can hold no directive but 'type'".into());
            }
            Element::Regions(index) if anchor == Anchor::Regions(index) => None,
            Element::Property(index) => {
                let property = &def.properties[index];
                property.is_required().then_some(&property.name)
            }
            _ => group_of(def, element)
                .and_then(|group| (group.arity == Arity::Single).then_some(&group.name)),
        };
        if let Some(name) = required {
            return Err(format!("'${name}' is required, so it cannot be in an optional group"));
        }
    }
    Ok(())
}

/// How to get the types that the format does not spell.
pub(super) fn plan_types(info: &OpInfo, elements: &[Element]) -> Result<Vec<Inference>> {
    let def = &*info.def;
    let sides = elements.iter().flat_map(|element| match *element {
        Element::Types(part) => vec![Typed::Group(part)],
        Element::FunctionType(inputs, results) => vec![inputs, results],
        _ => Vec::new(),
    });
    let mut spelled = Vec::new();
    for part in sides.flat_map(|side| side.parts(def)) {
        if spelled.contains(&part) {
            return Err(format!("the type of '${}' appears twice", part.name(def)));
        }
        spelled.push(part);
    }
    let missing = |part: Part| {
        format!("the type of '${0}' cannot be inferred: add 'type(${0})'", part.name(def))
    };
    let crate::definition::Plan { inferences, unknown, .. } =
        crate::definition::Plan::new(def, &info.rules, spelled);
    if let Some(&part) = unknown.first() {
        return Err(missing(part));
    }
    // Only its types tell how many members a group of results has.
    let is_uncounted =
        |part: &Part| matches!(part, Part::Result(_)) && part.arity(def) != Arity::Single;
    match inferences.iter().map(|inference| inference.target).find(is_uncounted) {
        Some(part) => Err(missing(part)),
        None => Ok(inferences),
    }
}

fn count(elements: &[Element], wanted: Element) -> usize {
    elements.iter().filter(|element| element.includes(wanted)).count()
}
