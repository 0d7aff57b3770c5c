//! Dialects that are loaded from their TableGen definitions while the program runs.
//!
//! [`load`] reads the output of `llvm-tblgen --dump-json`, and registers a description of each op,
//! type and attribute in it. The parser, printer, verifier and passes treat those like compiled ones.
//!
//! A definition also holds C++, most of which cannot be run here, and none of which is guessed at.
//! An op with a hand-written parser has only the generic form, effects that are written in C++ are
//! unknown, and a constraint that cannot be evaluated is not checked. [`report`] lists the ops that
//! lack their syntax. The registry's `attach` methods supply what is missing, by the op's name.
//!
//! `docs/tablegen.md` in the package has an example.

mod constraints;
mod data;
mod error;
mod json;
mod ops;
mod records;
mod report;
mod transformer;

pub use error::LoadError;
pub use report::{DialectReport, Shortfall, report};

use self::constraints::Constraints;
use self::records::{Record, Records};
use self::report::LoadedDialect;
use crate::context::{PartialDialect, Registry};
use crate::definition::OpenDialect;

/// Registers the dialects in `json`, the output of `llvm-tblgen --dump-json`. Returns the names of
/// those that it registered or added to, sorted.
///
/// A file also holds what it includes, so a dialect that is already registered is left alone. The
/// exception is one that came from an earlier call: it gains the ops, types and attributes that it
/// lacks. Since a file may hold only part of a dialect, the rest is accepted as unknown.
///
/// The text is UTF-8, or UTF-16 with a byte-order mark. The time is linear in its length, and in
/// the size of the registry. Formats are compiled when an op first needs them.
///
/// # Errors
/// If `json` is not such output, or if its records are cyclic or have fields of the wrong type. The
/// registry is then left as it was.
pub fn load(registry: &mut Registry, json: impl AsRef<[u8]>) -> Result<Vec<String>, LoadError> {
    let text = json::decode(json.as_ref())?;
    let records = Records::read(&text)?;
    let definitions = records.instances_of("Dialect")?;
    if definitions.is_empty() {
        return Err(LoadError::new("the records define no dialect"));
    }
    let constraints = Constraints::new(&records)?;
    let mut extended = registry.clone();

    // Types and attributes come first, since an op may refer to those of any dialect in the file.
    let mut dialects = Vec::<LoadedDialect>::new();
    for definition in definitions {
        let name = dialect_name(definition)?;
        let earlier = registry.dialect_interface::<LoadedDialect>(name);
        if name == "builtin" || (registry.has_dialect(name) && earlier.is_none()) {
            continue;
        }
        let position = dialects.iter().position(|dialect| dialect.name == name);
        let position = position.unwrap_or_else(|| {
            dialects.push(earlier.cloned().unwrap_or_else(|| LoadedDialect::new(name)));
            dialects.len() - 1
        });
        dialects[position].add_data(data::load(definition, &mut extended, &constraints)?);
    }

    for op in records.instances_of("Op")? {
        let name = dialect_name(op.record("opDialect")?)?;
        if let Some(dialect) = dialects.iter_mut().find(|dialect| dialect.name == name) {
            ops::load(op, dialect, &mut extended, &constraints)?;
        }
    }

    let mut names = Vec::new();
    for dialect in dialects {
        // A file has the record of each dialect that it refers to, often with nothing else.
        if dialect.is_empty() {
            extended.retain_dialects(|name| name != dialect.name);
            continue;
        }
        names.push(dialect.name.clone());
        extended.attach_to_dialect(dialect.name.clone(), OpenDialect);
        extended.attach_to_dialect(dialect.name.clone(), PartialDialect);
        extended.attach_to_dialect(dialect.name.clone(), dialect);
    }
    *registry = extended;
    names.sort_unstable();
    Ok(names)
}

fn dialect_name(dialect: Record<'_>) -> Result<&str, LoadError> {
    let name = dialect.text("name")?;
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
    if name.is_empty() || !name.bytes().all(is_word) {
        return Err(dialect.error(format_args!("{name:?} is not the name of a dialect")));
    }
    Ok(name)
}
