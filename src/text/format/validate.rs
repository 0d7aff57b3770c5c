//! Checking that a format says all there is to its op, and says it in a way that can be read back.

use super::{Anchor, Element, Format, Step, Typed};
use crate::definition::{Absence, Arity, Inference, OpDef, Part, Spelling};

type Result<T> = std::result::Result<T, String>;

impl Format {
    pub(super) fn validated(def: &'static OpDef, steps: Vec<Step>) -> Result<Self> {
        let elements = || steps.iter().map(|step| step.element);
        let count = |wanted: Element| elements().filter(|&element| element == wanted).count();
        if count(Element::AttrDict) + count(Element::AttrDictWithKeyword) != 1 {
            return Err("it needs exactly one 'attr-dict' or 'attr-dict-with-keyword'".into());
        }
        let variables = (0..def.operands.len()).map(Element::Operands);
        let variables = variables.chain((0..def.successors.len()).map(Element::Successors));
        for variable in variables.chain((0..def.regions.len()).map(Element::Regions)) {
            if count(variable) != 1 {
                return Err(format!("'${}' must appear exactly once", describe(def, variable).0));
            }
        }
        let successors = elements()
            .filter_map(|e| if let Element::Successors(index) = e { Some(index) } else { None });
        let regions = elements()
            .filter_map(|e| if let Element::Regions(index) = e { Some(index) } else { None });
        if !successors.is_sorted() || !regions.is_sorted() {
            return Err("successors and regions must appear in their declared order".into());
        }

        let (mut typed, mut shown) = (Vec::new(), Vec::new());
        for (place, element) in elements().enumerate() {
            match element {
                Element::Types(part) => typed.push(part),
                Element::FunctionType(inputs, results) => {
                    typed.extend([inputs, results].into_iter().filter_map(|side| match side {
                        Typed::Group(part) => Some(part),
                        Typed::Nothing => None,
                    }));
                }
                Element::Property(index) => {
                    shown.push(def.properties[index].key);
                    let is_anchor = elements().any(|e| matches!(e, Element::Optional { anchor, .. } if anchor == Anchor::Part(Part::Property(index))));
                    if count(element) > 1 {
                        return Err(format!("'${}' appears twice", def.properties[index].name));
                    } else if matches!(def.properties[index].absence, Absence::Allowed)
                        && !is_anchor
                    {
                        return Err(format!(
                            "'${}' may be absent, so it must anchor an optional group",
                            def.properties[index].name
                        ));
                    }
                }
                Element::Optional { anchor, otherwise } => {
                    check_group(def, anchor, &steps[place + 1..otherwise])?
                }
                Element::AttrDict
                    if matches!(
                        steps.get(place + 1),
                        Some(Step { element: Element::Regions(_), .. })
                    ) =>
                {
                    return Err(
                        "'attr-dict' before a region is ambiguous: use 'attr-dict-with-keyword'"
                            .into(),
                    );
                }
                _ => {}
            }
        }
        if let Some(part) =
            typed.iter().find(|&part| typed.iter().filter(|&other| other == part).count() > 1)
        {
            return Err(format!("the type of '${}' appears twice", part.name(def)));
        }
        let missing = |part: Part| {
            format!("the type of '${0}' cannot be inferred: add 'type(${0})'", part.name(def))
        };
        let inferences = Inference::plan(def, typed).map_err(missing)?;
        let is_uncounted =
            |part: &Part| matches!(part, Part::Result(_)) && part.arity(def) != Arity::Single;
        match inferences.iter().map(|inference| inference.target).find(is_uncounted) {
            Some(part) => Err(missing(part)),
            None => Ok(Self { def, steps, inferences, shown }),
        }
    }
}

fn check_group(def: &OpDef, anchor: Anchor, steps: &[Step]) -> Result<()> {
    match steps
        .iter()
        .map(|step| step.element)
        .find(|element| !matches!(element, Element::Space | Element::Newline))
    {
        Some(Element::Property(index))
            if matches!(def.properties[index].spelling, Spelling::Presence) =>
        {
            return Err("a flag needs a keyword before it".into());
        }
        Some(Element::Optional { .. }) => {
            return Err("an optional group cannot start with another".into());
        }
        _ => {}
    }
    for step in steps {
        match (step.element, describe(def, step.element)) {
            (Element::AttrDict | Element::AttrDictWithKeyword | Element::FunctionType(..), _) => {
                return Err("an optional group can hold no directive but 'type'".into());
            }
            (Element::Regions(index), _) if anchor == Anchor::Regions(index) => {}
            (_, (name, true)) => {
                return Err(format!("'${name}' is required, so it cannot be in an optional group"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// The name of an element's variable, and whether the op always has it.
fn describe(def: &OpDef, element: Element) -> (&'static str, bool) {
    let group = match element {
        Element::Operands(index) | Element::Types(Part::Operand(index)) => {
            def.operands[index].group
        }
        Element::Types(Part::Result(index)) => def.results[index].group,
        Element::Successors(index) => def.successors[index],
        Element::Regions(index) => def.regions[index],
        Element::Property(index) => {
            return (
                def.properties[index].name,
                matches!(def.properties[index].absence, Absence::Invalid),
            );
        }
        _ => return ("", false),
    };
    (group.name, group.arity == Arity::Single)
}
