//! The traits from which one type of an op follows from another. The verifier checks them, and a
//! format need not spell a type that they determine.

use super::traits::TraitList;
use crate::definition::{Arity, OpDescription};
use crate::tablegen::constraints::Constraints;
use crate::tablegen::constraints::methods::Value;
use crate::tablegen::error::Result;
use crate::tablegen::records::Record;
use crate::tablegen::transformer::{Transformer, is_getter_of, repeat_type};

/// Adds the rules that can be evaluated, and leaves the others unchecked. `scope` is the op's namespace.
pub(super) fn add<'r>(
    mut op: OpDescription,
    traits: &TraitList<'r>,
    scope: &str,
    constraints: &Constraints<'r>,
) -> Result<OpDescription> {
    for &rule in &traits.predicates {
        if rule.is("AllTypesMatch") {
            op = all_types_match(op, &rule.texts("values")?);
        } else if rule.is("TypesMatchWith") {
            op = types_match_with(op, rule, scope, constraints)?;
        } else if rule.is("ShapedTypeMatchesElementCountAndTypes") {
            op = one_type_per_element(op, rule.text("elements")?, rule.text("shaped")?);
        }
    }
    Ok(op)
}

fn all_types_match(op: OpDescription, names: &[&str]) -> OpDescription {
    if names.iter().any(|name| arity(&op, name).is_none()) {
        return op;
    }
    op.same_types(names.iter().map(|&name| name.to_owned()))
}

fn types_match_with<'r>(
    op: OpDescription,
    rule: Record<'r>,
    scope: &str,
    constraints: &Constraints<'r>,
) -> Result<OpDescription> {
    let (source, target) = (rule.text("lhs")?, rule.text("rhs")?);
    let (Some(from), Some(to)) = (arity(&op, source), arity(&op, target)) else { return Ok(op) };
    if !compares_for_equality(rule.record("predicate")?.text("predExpr")?, [source, target]) {
        return Ok(op);
    }
    let Some(transformer) = Transformer::compile(rule.text("transformer")?, scope, constraints)
    else {
        return Ok(op);
    };
    let (source, target) = (source.to_owned(), target.to_owned());
    Ok(match (from == Arity::Variadic, to == Arity::Variadic) {
        (false, false) => op.derived_type(target, source, move |ctx, ty| transformer.ty(ctx, ty)),
        (false, true) => op.derived_types(target, source, move |ctx, types| {
            transformer.types(ctx, Value::Type(*types.first()?))
        }),
        (true, _) => op.derived_types(target, source, move |ctx, types| {
            transformer.types(ctx, Value::Types(types))
        }),
    })
}

fn one_type_per_element(op: OpDescription, elements: &str, shaped: &str) -> OpDescription {
    if arity(&op, elements) != Some(Arity::Variadic) || arity(&op, shaped) != Some(Arity::Single) {
        return op;
    }
    op.derived_types(elements.to_owned(), shaped.to_owned(), |ctx, types| {
        let shaped = types.first()?;
        repeat_type(shaped.element_type(ctx)?, shaped.element_count(ctx)?)
    })
}

/// Whether the predicate of a `TypesMatchWith` demands equal types whenever both `sides` are present.
fn compares_for_equality(predicate: &str, sides: [&str; 2]) -> bool {
    let mut rest = predicate.trim_start_matches('(');
    while let Some((guard, after)) =
        rest.strip_prefix('!').and_then(|rest| rest.split_once("() ||"))
    {
        if !sides.iter().any(|side| is_getter_of(guard, side)) {
            return false;
        }
        rest = after.trim_start();
    }
    rest.starts_with("std::equal_to<>()(") || rest.starts_with("llvm::equal(")
}

/// The arity of the operand, result or property of this name.
fn arity(op: &OpDescription, name: &str) -> Option<Arity> {
    let mut groups = op.operands.iter().chain(&op.results).map(|value| &value.group);
    match groups.find(|group| group.name == name) {
        Some(group) => Some(group.arity),
        None => op.properties.iter().any(|own| own.name == name).then_some(Arity::Single),
    }
}
