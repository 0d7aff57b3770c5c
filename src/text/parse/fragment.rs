//! One type or attribute of a bytecode file, which holds as text whatever has no native encoding.

use std::mem;

use hashbrown::HashMap;

use super::{ParseOptions, Parser, Result};
use crate::context::{Attribute, Context, DataKind, Interned, Resource};

/// The text of a value, and what the rest of its file says about the names in it.
pub(crate) struct Fragment<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) allow_unregistered: bool,
    /// How many values are open around it.
    pub(crate) depth: usize,
    pub(crate) distinct_ids: HashMap<u64, Attribute>,
    /// A name that is new is added.
    pub(crate) resources: &'a mut HashMap<Vec<u8>, Resource>,
}

impl Fragment<'_> {
    pub(crate) fn parse(self, ctx: &Context, kind: DataKind) -> Result<Interned> {
        let Self { text, allow_unregistered, depth, distinct_ids, resources } = self;
        let options = ParseOptions { allow_unregistered, ..ParseOptions::new() };
        let mut parser = Parser::new(ctx, text, options);
        parser.check_length()?;
        parser.depth = depth;
        let definitions = parser.definitions_mut()?;
        definitions.distinct_ids = distinct_ids;
        mem::swap(&mut definitions.resources, resources);
        let value = match kind {
            DataKind::Type => parser.ty().map(Interned::from),
            DataKind::Attribute => parser.attribute().map(Interned::from),
        };
        mem::swap(&mut parser.definitions_mut()?.resources, resources);
        let value = value?;
        parser.finish().map(|_| value)
    }
}
