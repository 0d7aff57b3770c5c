//! Finding the record that declares a C++ class.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::classes::Class;
use crate::tablegen::error::Result;
use crate::tablegen::records::{Record, Records};

/// What a C++ name stands for.
#[derive(Clone, Copy)]
pub(in crate::tablegen) enum Declaration<'r> {
    /// A `TypeDef` or `AttrDef` of a dialect.
    Data(Record<'r>),
    Enum(Record<'r>),
    /// The class of the integer attributes that hold the values of an enum.
    EnumAttribute(Record<'r>),
    Op(Record<'r>),
    TypeInterface,
    AttributeInterface,
}

/// The classes that a file declares.
pub(in crate::tablegen) struct Names<'r> {
    /// By their last name, each with its namespace.
    classes: HashMap<&'r str, Vec<(&'r str, Declaration<'r>)>, RandomState>,
    definitions: Vec<Record<'r>>,
}

impl<'r> Names<'r> {
    pub(super) fn new(records: &'r Records<'r>) -> Result<Self> {
        let mut names = Self { classes: HashMap::default(), definitions: Vec::new() };
        for def in records.instances_of("AttrOrTypeDef")? {
            let dialect = def.record("dialect")?;
            if dialect.text("name")? != "builtin" {
                names.add(dialect, def.text("cppClassName")?, Declaration::Data(def))?;
                names.definitions.push(def);
            }
        }
        for op in records.instances_of("Op")? {
            // The record `Calc_AddOp` makes the class `AddOp`.
            let class = match op.name().split_once('_') {
                Some((prefix, class)) if !prefix.is_empty() && !class.is_empty() => class,
                _ => op.name(),
            };
            names.add(op, class, Declaration::Op(op))?;
        }
        // Before MLIR 21, every enum was an `EnumAttrInfo`.
        let enums = match records.instances_of("EnumInfo")? {
            enums if enums.is_empty() => records.instances_of("EnumAttrInfo")?,
            enums => enums,
        };
        for info in enums {
            names.add(info, info.text("className")?, Declaration::Enum(info))?;
            if info.flag("genSpecializedAttr")? {
                let class = info.text("specializedAttrClassName")?;
                names.add(info, class, Declaration::EnumAttribute(info))?;
            }
        }
        for (class, declaration) in [
            ("TypeInterface", Declaration::TypeInterface),
            ("AttrInterface", Declaration::AttributeInterface),
        ] {
            for interface in records.instances_of(class)? {
                let name = interface.text("cppInterfaceName")?;
                if matches!(Class::named(name), Class::Unknown) {
                    names.add(interface, name, declaration)?;
                }
            }
        }
        Ok(names)
    }

    /// The `TypeDef`s and `AttrDef`s of every dialect but the builtin one.
    pub(in crate::tablegen) fn definitions(&self) -> &[Record<'r>] {
        &self.definitions
    }

    /// `owner` has the namespace.
    fn add(&mut self, owner: Record<'r>, name: &'r str, what: Declaration<'r>) -> Result<()> {
        self.classes.entry(name).or_default().push((relative(owner.text("cppNamespace")?), what));
        Ok(())
    }

    /// Looks `path` up as C++ does in the namespace `scope`: there, and then in each around it.
    pub(in crate::tablegen) fn find(&self, path: &str, scope: &str) -> Option<Declaration<'r>> {
        let is_absolute = relative(path) != path.trim();
        let mut scope = if is_absolute { "" } else { relative(scope) };
        let (written, name) = split_last(relative(path));
        let candidates = self.classes.get(name)?;
        loop {
            let is_meant = |namespace: &str| match namespace.strip_prefix(scope) {
                Some(rest) if scope.is_empty() || written.is_empty() => rest == written,
                Some(rest) => rest.strip_prefix("::") == Some(written),
                None => false,
            };
            match candidates.iter().find(|(namespace, _)| is_meant(namespace)) {
                Some(&(_, declaration)) => return Some(declaration),
                None if scope.is_empty() => return None,
                None => scope = split_last(scope).0,
            }
        }
    }

    /// Whether `path` has no namespace and a dialect declares that name, so that it need not mean
    /// the builtin class.
    pub(super) fn is_ambiguous(&self, path: &str) -> bool {
        self.classes.contains_key(path.trim())
    }
}

/// A path from the root or from `mlir`, which dialects outside it import.
fn relative(path: &str) -> &str {
    match path.trim().trim_start_matches("::") {
        "mlir" => "",
        path => path.strip_prefix("mlir::").unwrap_or(path),
    }
}

/// The namespace and the last name.
pub(in crate::tablegen) fn split_last(path: &str) -> (&str, &str) {
    path.rsplit_once("::").unwrap_or(("", path))
}

/// The dialect of a `TypeDef` or `AttrDef`, a dot and its mnemonic, which may be empty.
pub(in crate::tablegen) fn full_name(def: Record<'_>) -> Result<String> {
    Ok([def.record("dialect")?.text("name")?, def.text("mnemonic")?].join("."))
}

/// What a value of a `TypeDef` or `AttrDef` starts with.
pub(in crate::tablegen) fn sigil(def: Record<'_>) -> &'static str {
    if def.is("TypeDef") { "!" } else { "#" }
}
