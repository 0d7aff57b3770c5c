//! A dialect's types and attributes, from its `TypeDef` and `AttrDef` records.
//!
//! A definition is registered if its syntax is a format that can be run. Any other stays unknown,
//! and its values keep the text that they were written with.

use super::constraints::Constraints;
use super::constraints::constants::make_attribute;
use super::constraints::names::{full_name, sigil};
use super::constraints::parameter::Parameter;
use super::error::Result;
use super::records::Record;
use crate::context::{Attribute, OpenData, Registry, Type};
use crate::definition::{DataDescription, DataHandle};
use crate::text::DataFormat;

/// Registers the types and attributes of `dialect` that are not registered yet, and lets it have
/// others. Returns the name of each with its sigil, and for one that stays unknown the reason.
pub(super) fn load<'r>(
    dialect: Record<'r>,
    registry: &mut Registry,
    constraints: &Constraints<'r>,
) -> Result<Vec<(String, Option<String>)>> {
    registry.attach_to_dialect(dialect.text("name")?.to_owned(), OpenData);
    let mut outcomes = Vec::new();
    for &def in constraints.names.definitions() {
        if def.record("dialect")?.index() != dialect.index() || def.text("mnemonic")?.is_empty() {
            continue;
        }
        let (name, is_type) = (full_name(def)?, def.is("TypeDef"));
        let problem = if is_type && !registry.has_data::<Type>(&name) {
            register::<Type>(def, &name, registry, constraints)?
        } else if !is_type && !registry.has_data::<Attribute>(&name) {
            register::<Attribute>(def, &name, registry, constraints)?
        } else {
            continue;
        };
        outcomes.push(([sigil(def), &name].concat(), problem));
    }
    Ok(outcomes)
}

/// Returns why the definition stays unknown, if it does.
fn register<'r, H: DataHandle>(
    def: Record<'r>,
    name: &str,
    registry: &mut Registry,
    constraints: &Constraints<'r>,
) -> Result<Option<String>> {
    let text = def.text("assemblyFormat")?;
    if text.is_empty() && def.flag("hasCustomAssemblyFormat")? {
        return Ok(Some("its syntax is C++".into()));
    }
    let mut description = DataDescription::new::<H>(name.to_owned());
    let mut format = DataFormat::new(text.to_owned());
    for parameter in Parameter::all_of(def, constraints)? {
        if parameter.is_self_type() {
            if !parameter.default.is_empty() && parameter.default_text(constraints) != "none" {
                return Ok(Some("its type is computed in C++".into()));
            }
            description = description.optionally_typed();
            continue;
        }
        let mut predicate = parameter.predicate(constraints)?;
        if !parameter.default.is_empty() {
            let default = parameter.default_text(constraints);
            if default == "unit" {
                predicate = predicate.or_unit();
            }
            format = format.default_with(parameter.name.to_owned(), make_attribute(default));
        }
        description = description.parameter(parameter.name.to_owned(), predicate);
    }
    // Such an attribute is followed by its type, which the value would lose.
    if !description.is_typed && has_type(def)? {
        return Ok(Some("its type is computed in C++".into()));
    }
    Ok(registry.add_data_with_format(description, format).err().map(|error| error.to_string()))
}

/// Whether the definition lists `TypedAttrInterface`, or an interface that extends it.
fn has_type(def: Record<'_>) -> Result<bool> {
    let _entered = def.enter()?;
    if def.text("cppInterfaceName")? == "TypedAttr" {
        return Ok(true);
    }
    for parent in [def.records("traits")?, def.records("baseInterfaces")?].concat() {
        if has_type(parent)? {
            return Ok(true);
        }
    }
    Ok(false)
}
