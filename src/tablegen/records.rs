//! The records in the output of `llvm-tblgen --dump-json`.
//!
//! Most of a file is never needed: descriptions, C++ methods, and the records of what it includes.
//! So one pass checks the syntax and finds where each record is. A record is split into fields when
//! it is first read, and a field is decoded when it is asked for. All strings borrow from the text.
//!
//! A field that is missing or unset reads as empty, since the base classes differ between versions
//! of MLIR. A field of the wrong type is an error that names the record and the field.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::collections::HashMap;
use std::fmt;

use bumpalo::Bump;
use foldhash::fast::RandomState;

use super::error::{LoadError, Result};
use super::json;

/// How deep [`Record::enter`] may nest.
const MAX_DEPTH: usize = 200;

/// All the records of one file.
pub(super) struct Records<'r> {
    entries: Vec<Entry<'r>>,
    indices: HashMap<Cow<'r, str>, usize, RandomState>,
    /// The undecoded list of the records of each class.
    classes: Vec<(Cow<'r, str>, &'r str)>,
    /// Holds the strings that had escapes.
    strings: Bump,
    depth: Cell<usize>,
    /// How many more calls of [`Record::enter`] are allowed.
    visits_left: Cell<usize>,
}

struct Entry<'r> {
    name: Cow<'r, str>,
    json: &'r str,
    fields: OnceCell<Fields<'r>>,
    is_entered: Cell<bool>,
}

struct Fields<'r> {
    /// The undecoded list of class names.
    superclasses: &'r str,
    values: Box<[(&'r str, &'r str)]>,
}

impl<'r> Records<'r> {
    pub(super) fn read(text: &'r str) -> Result<Self> {
        let not_records = |why: &dyn fmt::Display| {
            LoadError::new(format_args!("not the output of 'llvm-tblgen --dump-json': {why}"))
        };
        let (mut entries, mut version, mut instances) = (Vec::new(), None, "");
        json::for_each_member(text, |name, json| match &*name {
            "!tablegen_json_version" => version = Some(json),
            "!instanceof" => instances = json,
            _ => entries.push(Entry {
                name,
                json,
                fields: OnceCell::new(),
                is_entered: false.into(),
            }),
        })
        .map_err(|error| not_records(&error))?;
        match version {
            Some("1") => {}
            Some(_) => return Err(not_records(&"its '!tablegen_json_version' is not 1")),
            None => return Err(not_records(&"it has no '!tablegen_json_version'")),
        }
        if let Some(entry) = entries.iter().find(|entry| !entry.json.starts_with('{')) {
            return Err(not_records(&format_args!("'{}' is not a record", entry.name)));
        }
        let mut classes = Vec::new();
        json::for_each_member(instances, |class, names| classes.push((class, names)))
            .map_err(|_| not_records(&"it has no '!instanceof' object"))?;
        let indices = entries.iter().map(|entry| entry.name.clone()).zip(0..).collect();
        let visits_left = Cell::new(10_000 + text.len());
        Ok(Records {
            entries,
            indices,
            classes,
            strings: Bump::new(),
            depth: 0.into(),
            visits_left,
        })
    }

    /// The record of this name.
    pub(super) fn get(&'r self, name: &str) -> Option<Record<'r>> {
        self.indices.get(name).map(|&index| Record { records: self, index })
    }

    /// The records that derive from `class`, in the order of their names.
    pub(super) fn instances_of(&'r self, class: &str) -> Result<Vec<Record<'r>>> {
        let Some((_, names)) = self.classes.iter().find(|(name, _)| name == class) else {
            return Ok(Vec::new());
        };
        let records = json::elements(names).and_then(|names| {
            names.map(|name| self.get(&json::string(name)?)).collect::<Option<Vec<_>>>()
        });
        records.ok_or_else(|| {
            LoadError::new(format_args!("'!instanceof' lists a '{class}' that is not a record"))
        })
    }

    fn keep(&'r self, text: Cow<'r, str>) -> &'r str {
        match text {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.strings.alloc_str(&text),
        }
    }
}

/// One `def`.
#[derive(Clone, Copy)]
pub(super) struct Record<'r> {
    records: &'r Records<'r>,
    index: usize,
}

impl<'r> Record<'r> {
    /// A number that no other record of the file has, as the key of a cache.
    pub(super) fn index(self) -> usize {
        self.index
    }

    /// The name after `def`, or one like `anonymous_12`.
    pub(super) fn name(self) -> &'r str {
        &self.entry().name
    }

    /// Whether the record derives from `class`, directly or not.
    pub(super) fn is(self, class: &str) -> bool {
        self.fields().superclasses.split('"').any(|name| name == class)
    }

    /// The field's value, unless it is missing or unset.
    pub(super) fn field(self, name: &'static str) -> Option<Field<'r>> {
        let &(_, json) = self.fields().values.iter().find(|(field, _)| *field == name)?;
        (json != "null").then_some(Field { owner: self, name, json })
    }

    /// A `string` or `code` field, which is empty if it is unset.
    pub(super) fn text(self, field: &'static str) -> Result<&'r str> {
        self.field(field).map_or(Ok(""), Field::text)
    }

    /// A `bit` field, which is false if it is unset.
    pub(super) fn flag(self, field: &'static str) -> Result<bool> {
        Ok(self.field(field).map_or(Ok(0), Field::integer)? != 0)
    }

    /// An `int` field that must be set.
    pub(super) fn integer(self, field: &'static str) -> Result<i64> {
        self.required(field)?.integer()
    }

    /// A field that must refer to a record.
    pub(super) fn record(self, field: &'static str) -> Result<Record<'r>> {
        self.required(field)?.record()
    }

    /// A field that refers to a record, or is unset.
    pub(super) fn optional_record(self, field: &'static str) -> Result<Option<Record<'r>>> {
        self.field(field).map(Field::record).transpose()
    }

    /// A list of records, which is empty if it is unset.
    pub(super) fn records(self, field: &'static str) -> Result<Vec<Record<'r>>> {
        self.list(field)?.into_iter().map(Field::record).collect()
    }

    /// A list of strings, which is empty if it is unset.
    pub(super) fn texts(self, field: &'static str) -> Result<Vec<&'r str>> {
        self.list(field)?.into_iter().map(Field::text).collect()
    }

    /// A list, which is empty if it is unset.
    pub(super) fn list(self, field: &'static str) -> Result<Vec<Field<'r>>> {
        self.field(field).map_or(Ok(Vec::new()), Field::list)
    }

    /// The arguments of a `dag` field, each with its `$name` or else an empty one.
    pub(super) fn dag(self, field: &'static str) -> Result<Vec<(Field<'r>, &'r str)>> {
        self.field(field).map_or(Ok(Vec::new()), Field::dag)
    }

    /// Marks the record as being read until the guard is dropped. Every function that follows
    /// references recursively, or in a loop, calls this first. It fails on a cycle, on nesting that
    /// would overflow the stack, and on sharing that would take exponential time.
    pub(super) fn enter(self) -> Result<Entered<'r>> {
        let Records { depth, visits_left, .. } = self.records;
        if self.entry().is_entered.get() {
            return Err(self.error("it is defined in terms of itself"));
        }
        if depth.get() == MAX_DEPTH {
            return Err(self.error(format_args!("it is nested in over {MAX_DEPTH} records")));
        }
        if visits_left.get() == 0 {
            return Err(self.error("the records that refer to it expand too often"));
        }
        self.entry().is_entered.set(true);
        depth.set(depth.get() + 1);
        visits_left.set(visits_left.get() - 1);
        Ok(Entered(self))
    }

    /// An error that names the record, and where it is in the TableGen source.
    pub(super) fn error(self, message: impl fmt::Display) -> LoadError {
        let name = self.name();
        match self.texts_or_empty("!locs").first() {
            Some(place) => LoadError::new(format_args!("record '{name}' ({place}): {message}")),
            None => LoadError::new(format_args!("record '{name}': {message}")),
        }
    }

    fn texts_or_empty(self, field: &'static str) -> Vec<Cow<'r, str>> {
        let elements = self.field(field).and_then(|field| json::elements(field.json));
        elements.into_iter().flatten().filter_map(json::string).collect()
    }

    fn required(self, field: &'static str) -> Result<Field<'r>> {
        self.field(field).ok_or_else(|| self.error(format_args!("'{field}' is not set")))
    }

    fn entry(self) -> &'r Entry<'r> {
        &self.records.entries[self.index]
    }

    fn fields(self) -> &'r Fields<'r> {
        self.entry().fields.get_or_init(|| {
            let mut superclasses = "";
            let mut values = smallvec::SmallVec::<[_; 48]>::new();
            // The first pass has checked all of the syntax but the escapes in keys. A bad one ends
            // the record early, and the fields after it are missing.
            _ = json::for_each_member(self.entry().json, |name, json| match &*name {
                "!superclasses" => superclasses = json,
                "!fields" | "!name" | "description" => {}
                _ => values.push((self.records.keep(name), json)),
            });
            Fields { superclasses, values: values[..].into() }
        })
    }
}

/// See [`Record::enter`].
#[must_use]
pub(super) struct Entered<'r>(Record<'r>);

impl Drop for Entered<'_> {
    fn drop(&mut self) {
        self.0.entry().is_entered.set(false);
        self.0.records.depth.set(self.0.records.depth.get() - 1);
    }
}

/// The undecoded value of a field, or of an element of one.
#[derive(Clone, Copy)]
pub(super) struct Field<'r> {
    owner: Record<'r>,
    name: &'static str,
    json: &'r str,
}

impl<'r> Field<'r> {
    /// Whether this is a string, where a `dag` may hold either strings or records.
    pub(super) fn is_text(self) -> bool {
        self.json.starts_with('"')
    }

    pub(super) fn text(self) -> Result<&'r str> {
        let text = json::string(self.json).ok_or_else(|| self.expected("a string"))?;
        Ok(self.owner.records.keep(text))
    }

    pub(super) fn integer(self) -> Result<i64> {
        self.json.parse().map_err(|_| self.expected("an integer"))
    }

    pub(super) fn record(self) -> Result<Record<'r>> {
        let name = self.member("def").and_then(json::string);
        let name = name.ok_or_else(|| self.expected("a record"))?;
        self.owner.records.get(&name).ok_or_else(|| {
            self.owner.error(format_args!("'{}' refers to '{name}', which is missing", self.name))
        })
    }

    pub(super) fn list(self) -> Result<Vec<Field<'r>>> {
        let elements = json::elements(self.json).ok_or_else(|| self.expected("a list"))?;
        Ok(elements.map(|json| Field { json, ..self }).collect())
    }

    fn dag(self) -> Result<Vec<(Field<'r>, &'r str)>> {
        let json = self.member("args").ok_or_else(|| self.expected("a dag"))?;
        let argument = |pair: Field<'r>| match pair.list()?[..] {
            [value, Field { json: "null", .. }] => Ok((value, "")),
            [value, name] => Ok((value, name.text()?)),
            _ => Err(self.expected("a dag")),
        };
        Field { json, ..self }.list()?.into_iter().map(argument).collect()
    }

    fn member(self, key: &str) -> Option<&'r str> {
        let mut found = None;
        json::for_each_member(self.json, |name, json| {
            if name == key {
                found = Some(json);
            }
        })
        .ok()?;
        found
    }

    fn expected(self, what: &str) -> LoadError {
        self.owner.error(format_args!("expected {what} in '{}'", self.name))
    }
}
