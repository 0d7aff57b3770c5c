//! Checking that a format covers every part of its op, and each only once. What it leaves to the
//! dictionaries and to inference is worked out here too.

use hashbrown::HashSet;

use super::program::{Argument, Condition, Element, Program, Result, Typed, Variable};
use crate::context::Name;
use crate::definition::{
    Arity, OPERAND_SEGMENTS, OpDescription, OpInfo, Part, Plan, RESULT_SEGMENTS,
};

/// Checks that nothing appears twice, and that the dictionary and each operand, successor and region appear.
pub(super) fn check_variables(def: &OpDescription, program: &Program) -> Result<()> {
    let complaint = |variable: Variable| match variable {
        Variable::AttrDict => "it needs exactly one 'attr-dict' or 'attr-dict-with-keyword'".into(),
        Variable::PropDict => "'prop-dict' appears twice".into(),
        Variable::Property(index) => format!("'${}' appears twice", def.properties[index].name),
        Variable::Types(part) => format!("the type of '${}' appears twice", part.name(def)),
        _ => format!(
            "'${}' must appear exactly once",
            variable.group(def).expect("it is a group").name
        ),
    };
    let mut seen = HashSet::with_capacity(program.variables.len());
    let repeated = program.variables.iter().copied().find(|&variable| !seen.insert(variable));
    let mut needed = std::iter::once(Variable::AttrDict)
        .chain((0..def.operands.len()).map(Variable::Operands))
        .chain((0..def.successors.len()).map(Variable::Successors))
        .chain((0..def.regions.len()).map(Variable::Regions));
    let faulty = repeated.or_else(|| needed.find(|variable| !seen.contains(variable)));
    faulty.map_or(Ok(()), |variable| Err(complaint(variable)))
}

/// Checks each optional group and clause.
pub(super) fn check_groups(def: &OpDescription, program: &Program) -> Result<()> {
    let mut end_of_groups = 0;
    for (place, step) in program.steps.iter().enumerate() {
        if place < end_of_groups {
            check_may_be_skipped(def, step.element, program.variables(step.variables))?;
        }
        match step.element {
            Element::Optional { condition, otherwise } => {
                check_start(def, program, place, condition)?;
                end_of_groups = end_of_groups.max(otherwise);
            }
            Element::Jump(end) => end_of_groups = end_of_groups.max(end),
            _ => {}
        }
    }
    Ok(())
}

fn check_start(
    def: &OpDescription,
    program: &Program,
    start: usize,
    condition: Condition,
) -> Result<()> {
    if let Condition::Any(anchor) | Condition::NoneOf(anchor) = condition
        && let [Variable::Property(index)] = *program.variables(anchor)
        && def.properties[index].is_required()
    {
        return Err(format!(
            "'${}' is required, so it cannot be an anchor",
            def.properties[index].name
        ));
    }
    match program.steps[program.first_of(start)].element {
        Element::Optional { .. } => Err("an optional group cannot start with another".into()),
        Element::Jump(_) => Err("an optional group cannot be empty".into()),
        _ => Ok(()),
    }
}

fn check_may_be_skipped(
    def: &OpDescription,
    element: Element,
    variables: &[Variable],
) -> Result<()> {
    match element {
        Element::AttrDict | Element::AttrDictWithKeyword | Element::PropDict => {
            Err("an optional group cannot hold a dictionary".into())
        }
        Element::AllOperands | Element::AllSuccessors | Element::AllRegions => {
            Err("an optional group cannot hold 'operands', 'successors' or 'regions'".into())
        }
        // A single region that is left out has no blocks.
        Element::Directive(_) | Element::Regions(_) => Ok(()),
        _ => {
            let mut groups = variables.iter().filter_map(|variable| variable.group(def));
            groups.find(|group| group.arity == Arity::Single).map_or(Ok(()), |group| {
                Err(format!("'${}' is required, so it cannot be in an optional group", group.name))
            })
        }
    }
}

/// How to get the types that the format does not spell, and whether the op's hook gives those of the results.
pub(super) fn plan_types(info: &OpInfo, program: &Program) -> Result<(Plan, bool)> {
    let def = &*info.def;
    let spelled = Vec::from_iter(program.variables.iter().filter_map(|variable| match *variable {
        Variable::Types(part) => Some(part),
        _ => None,
    }));
    let is_result = |part: &Part| matches!(part, Part::Result(_));
    let may_ask_hook =
        info.infer_results.is_some() && !info.has_result_segments && !spelled.iter().any(is_result);
    let plan = Plan::new(def, &info.rules, spelled);
    match plan.unknown.iter().find(|part| !(may_ask_hook && is_result(part))) {
        Some(part) => Err(format!("the type of '${}' cannot be inferred", part.name(def))),
        None => {
            let asks_hook = !plan.unknown.is_empty();
            Ok((plan, asks_hook))
        }
    }
}

/// The keys of the properties that `attr-dict` shows, and of those that `prop-dict` shows.
pub(super) fn dictionary_keys(info: &OpInfo, program: &Program) -> [Vec<Name>; 2] {
    let has_prop_dict = program.variables.contains(&Variable::PropDict);
    let has_all_operands = program.steps.iter().any(|step| step.element == Element::AllOperands);
    // MLIR repeats the lengths of the lists in a `prop-dict`, and needs them there.
    let shows_lists = !has_all_operands && !has_prop_dict;
    let is_shown = |index: usize| {
        program.variables.contains(&Variable::Property(index))
            || (shows_lists && info.divided.iter().any(|&(_, sizes)| sizes == index))
    };
    let properties = info.def.properties.iter().enumerate().filter(|&(index, _)| !is_shown(index));
    let mut keys = Vec::from_iter(properties.map(|(_, property)| property.key.clone()));
    if info.has_operand_segments && has_all_operands {
        keys.push(OPERAND_SEGMENTS.into());
    }
    if info.has_result_segments && has_all_results(program) {
        keys.push(RESULT_SEGMENTS.into());
    }
    if has_prop_dict { [Vec::new(), keys] } else { [keys, Vec::new()] }
}

/// Whether the format has the types of all results as one list.
fn has_all_results(program: &Program) -> bool {
    let mut arguments = program.calls.iter().flat_map(|call| &call.arguments);
    arguments.any(|&argument| argument == Argument::Types(Typed::Results))
        || program.steps.iter().any(|step| {
            matches!(
                step.element,
                Element::Types(Typed::Results)
                    | Element::FunctionType(Typed::Results, _)
                    | Element::FunctionType(_, Typed::Results)
            )
        })
}

/// Whether the parser has to put the successors, and the regions, in their declared order, or to
/// supply a region that the text lacks.
pub(super) fn needs_arranging(program: &Program) -> [bool; 2] {
    let (mut successors, mut regions) = (Vec::new(), Vec::new());
    for variable in &program.variables {
        match *variable {
            Variable::Successors(index) => successors.push(index),
            Variable::Regions(index) => regions.push(index),
            _ => {}
        }
    }
    let has = |element| program.steps.iter().any(|step| step.element == element);
    let has_directives = !program.calls.is_empty();
    [
        !has(Element::AllSuccessors) && (!successors.is_sorted() || has_directives),
        !has(Element::AllRegions) && !regions.is_empty(),
    ]
}
