//! Turns the record of an op into its description and hooks.

mod checks;
mod effects;
#[cfg(feature = "bytecode")]
mod encoding;
mod parts;
mod traits;
mod type_rules;

use self::checks::Checks;
use self::effects::Behaviour;
use self::parts::Parts;
use self::traits::TraitList;
use super::constraints::Constraints;
use super::constraints::names::Declaration;
use super::error::Result;
use super::records::Record;
use super::report::{LoadedDialect, OpStatus};
use crate::context::Registry;
use crate::definition::OpDescription;

/// Registers `record` as an op of `dialect`, unless that has one of its name. An op that no
/// description can express is left unknown.
pub(super) fn load<'r>(
    record: Record<'r>,
    dialect: &mut LoadedDialect,
    registry: &mut Registry,
    constraints: &Constraints<'r>,
) -> Result<()> {
    let name = op_name(record)?;
    if dialect.ops.contains_key(&name) || registry.has_op(&name) {
        return Ok(());
    }
    let scope = record.text("cppNamespace")?;
    let traits = TraitList::read(record)?;
    let parts = Parts::read(record)?;
    let format = record.text("assemblyFormat")?;
    let mut op = parts.describe(name.clone(), format, &traits, constraints)?;
    op = traits.add_structure(op, parts.operands_are_alike());
    op = type_rules::add(op, &traits, scope, constraints)?;
    let op_of_class = |class: &str| match constraints.names.find(class, scope) {
        Some(Declaration::Op(other)) => op_name(other).map(Some),
        _ => Ok(None),
    };
    let knows_parents = add_parents(&mut op, &traits, op_of_class)?;
    let knows_terminator = add_terminator(&mut op, &traits, op_of_class)?;
    let behaviour = Behaviour::read(&traits, &parts, knows_parents)?;
    op = behaviour.add_traits(op, &traits);
    let checks = Checks::read(&op, &traits, &parts)?;

    if let Err(reason) = registry.add_op_description(op) {
        dialect.ops.insert(name, OpStatus::Unknown(reason.to_string()));
        return Ok(());
    }
    behaviour.attach(&name, registry);
    checks.attach(&name, registry);
    #[cfg(feature = "bytecode")]
    encoding::attach(record, &parts, &name, registry)?;
    if let Some(prefix) = traits.default_dialect()
        && registry.has_dialect(prefix)
    {
        registry.attach_default_dialect(&name, prefix.to_owned());
    }

    if format.is_empty() && !record.flag("hasCustomAssemblyFormat")? {
        dialect.ops.insert(name, OpStatus::Generic);
        return Ok(());
    }
    if format.is_empty() {
        registry.attach_generic_only(&name, "its parser is written in C++");
    } else if parts.are_in_attributes {
        registry.attach_generic_only(&name, "its dialect does not use properties");
    } else if !knows_terminator {
        registry.attach_generic_only(&name, "its implicit terminator is in C++ or another file");
    } else {
        registry.attach_format_lazily(&name, format.to_owned());
    }
    dialect.ops.insert(name, OpStatus::Custom);
    Ok(())
}

/// Returns false if the op needs a parent that the file does not define. Any is then accepted.
fn add_parents(
    op: &mut OpDescription,
    traits: &TraitList<'_>,
    resolve: impl Fn(&str) -> Result<Option<String>>,
) -> Result<bool> {
    let Some(classes) = traits.argument_of("HasParent") else { return Ok(true) };
    let parents = classes.split(',').map(resolve).collect::<Result<Option<Vec<_>>>>()?;
    let are_known = parents.is_some();
    op.parents.extend(parents.into_iter().flatten().map(Into::into));
    Ok(are_known)
}

/// Returns false if the op has an implicit terminator that only C++ could build.
fn add_terminator(
    op: &mut OpDescription,
    traits: &TraitList<'_>,
    resolve: impl Fn(&str) -> Result<Option<String>>,
) -> Result<bool> {
    let Some(class) = traits.argument_of("SingleBlockImplicitTerminator") else { return Ok(true) };
    op.terminator = resolve(class)?.map(Into::into);
    Ok(op.terminator.is_some() && !traits.declares_in_cpp("ensureTerminator"))
}

fn op_name(op: Record<'_>) -> Result<String> {
    Ok([super::dialect_name(op.record("opDialect")?)?, ".", op.text("opName")?].concat())
}
