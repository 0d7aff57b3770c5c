//! A dialect's types and attributes, from its `TypeDef` and `AttrDef` records.
//!
//! A definition is registered if its syntax is a format that can be run. Any other stays unknown,
//! and its values keep the text that they were written with.

mod enums;
mod parameter;

pub(super) use self::enums::Enum;
use self::parameter::Parameter;
use super::constraints::Constraints;
use super::constraints::constants::make_attribute;
use super::constraints::cpp::Expr;
use super::constraints::names::full_name;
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
    for parameter in parameters(def, constraints)? {
        if parameter.is_self_type() {
            description = description.optionally_typed();
            continue;
        }
        let mut predicate = parameter.predicate(constraints)?;
        if !parameter.default.is_empty() {
            let default = parameter.default_text(namespace(def)?, constraints);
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

fn parameters<'r>(def: Record<'r>, constraints: &Constraints<'r>) -> Result<Vec<Parameter<'r>>> {
    let scope = namespace(def)?;
    def.dag("parameters")?
        .into_iter()
        .map(|field| Parameter::read(field, scope, constraints))
        .collect()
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

fn namespace(def: Record<'_>) -> Result<&str> {
    def.record("dialect")?.text("cppNamespace")
}

fn sigil(def: Record<'_>) -> &'static str {
    if def.is("TypeDef") { "!" } else { "#" }
}

/// The text of the value that the definition's `get` makes of `arguments`, if that is known. It is
/// written from the format, since the dialect may be a compiled one.
pub(super) fn constant_text<'r>(
    def: Record<'r>,
    arguments: &[Expr<'_>],
    scope: &str,
    constraints: &Constraints<'r>,
) -> Option<String> {
    let (format, name) = (def.text("assemblyFormat").ok()?, full_name(def).ok()?);
    let (dialect, mnemonic) = name.split_once('.').filter(|(_, mnemonic)| !mnemonic.is_empty())?;
    let parameters = parameters(def, constraints).ok()?;
    if parameters.len() != arguments.len() || def.flag("hasCustomAssemblyFormat").ok()? {
        return None;
    } else if format.is_empty() {
        return parameters.is_empty().then(|| [sigil(def), &name].concat());
    } else if !has_plain_builder(def, &parameters).ok()? {
        return None;
    }
    let mut text = format!("{}{dialect}<{mnemonic}", sigil(def));
    for (index, piece) in format.split('`').enumerate() {
        let is_literal = index % 2 == 1;
        if is_literal {
            text.extend([" ", piece]);
            continue;
        }
        // Each optional group is written. Any directive, and an alternative, is not understood.
        let words = piece.split(|c: char| c.is_whitespace() || "()?^".contains(c));
        for word in words.filter(|word| !word.is_empty()) {
            let place =
                parameters.iter().position(|known| Some(known.name) == word.strip_prefix('$'))?;
            let kind = parameters[place].kind.as_ref()?;
            text.extend([" ", &kind.written_text(&arguments[place], scope, constraints)?]);
        }
    }
    Some(text + " >")
}

/// Whether `get` has an overload that takes the parameters and keeps them as they are.
fn has_plain_builder(def: Record<'_>, parameters: &[Parameter<'_>]) -> Result<bool> {
    if !def.flag("skipDefaultBuilders")? {
        return Ok(true);
    }
    let names: Vec<_> = parameters.iter().map(|parameter| parameter.name).collect();
    let plain = format!("return$_get($_ctxt,{});", names.join(","));
    for builder in def.records("builders")? {
        let takes_them = builder.dag("dagParams")?.iter().map(|(_, name)| name).eq(&names);
        if takes_them && builder.text("body")?.split_whitespace().collect::<String>() == plain {
            return Ok(true);
        }
    }
    Ok(false)
}
