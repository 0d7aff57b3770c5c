//! The values of a dialect's types and attributes that calls of their `get` make.

use super::Constraints;
use super::cpp::Expr;
use super::names::{full_name, sigil};
use super::parameter::Parameter;
use crate::tablegen::error::Result;
use crate::tablegen::records::Record;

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
    let parameters = Parameter::all_of(def, constraints).ok()?;
    if parameters.len() != arguments.len() || def.flag("hasCustomAssemblyFormat").ok()? {
        return None;
    }
    if format.is_empty() {
        return parameters.is_empty().then(|| [sigil(def), &name].concat());
    }
    if !keeps_parameters(def, parameters.len(), true).ok()? {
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

/// Whether `get` has an overload for `count` parameters, and each such overload just passes them on.
pub(in crate::tablegen) fn keeps_parameters(
    def: Record<'_>,
    count: usize,
    takes_context: bool,
) -> Result<bool> {
    let mut has_overload = takes_context && !def.flag("skipDefaultBuilders")?;
    for builder in def.records("builders")? {
        let names = Vec::from_iter(builder.dag("dagParams")?.into_iter().map(|(_, name)| name));
        if names.len() != count || builder.flag("hasInferredContextParam")? == takes_context {
            continue;
        }
        let body = String::from_iter(builder.text("body")?.split_whitespace());
        let arguments = body.strip_prefix("return$_get(").and_then(|rest| rest.split_once(','));
        if arguments.is_none_or(|(_context, rest)| rest != format!("{});", names.join(","))) {
            return Ok(false);
        }
        has_overload = true;
    }
    Ok(has_overload)
}
