//! Parsers that read a later part of the same text on another thread.
//!
//! A *fork* sees the aliases, distinct ids and resources that were defined when it was made, and
//! fails where it would define one. It has its own copy of the dialects' [state](Parser::state), and
//! notes the values whose syntax used that. The original parser reads those again, in order, which
//! brings its own state up to date.

use std::mem;
use std::sync::Arc;

use hashbrown::HashSet;

use super::cursor::Cursor;
use super::{Definitions, Parser, Position, Result};
use crate::context::{DataKind, DialectValue, RegisteredData};

#[derive(Default)]
pub(super) struct Fork {
    stateful: Vec<StatefulValue>,
    /// Whether the state has been used since the start of the current value, or else outside any.
    pub(super) has_used_state: bool,
    pub(super) is_in_value: bool,
}

/// A dialect's type or attribute whose syntax has used the state.
pub(super) struct StatefulValue {
    start: Cursor,
    depth: usize,
    end: usize,
    kind: DataKind,
    name: Box<str>,
    is_enclosed: bool,
    value: DialectValue,
}

/// The stateful values that the original parser has read again, by their text.
pub(super) type Replayed<'a> = HashSet<(&'a [u8], DialectValue)>;

impl<'a> Parser<'a> {
    /// A fork at `start`, which is the first token of its line.
    pub(super) fn fork(&self, start: Position) -> Self {
        Self {
            cursor: Cursor::at(start),
            depth: 0,
            definitions: self.definitions.clone(),
            last_unregistered: None,
            metadata: Default::default(),
            dialect_state: self.dialect_state.clone(),
            known_types: Default::default(),
            known_dictionaries: Default::default(),
            known_terms: Default::default(),
            fork: Some(Box::default()),
            ..*self
        }
    }

    /// # Errors
    /// In a fork.
    pub(super) fn definitions_mut(&mut self) -> Result<&mut Definitions<'a>> {
        if self.fork.is_some() {
            return Err(self.error("a definition must be read in order"));
        }
        Ok(Arc::make_mut(&mut self.definitions))
    }

    /// What a fork has noted, unless it has used the state in a way that cannot be repeated.
    pub(super) fn take_stateful_values(&mut self) -> Option<Vec<StatefulValue>> {
        self.fork.take().filter(|fork| !fork.has_used_state).map(|fork| fork.stateful)
    }

    /// As [`dialect_value`](Self::dialect_value), for an outermost value in a fork.
    #[inline(never)]
    pub(super) fn noted_dialect_value(
        &mut self,
        kind: DataKind,
        name: &str,
        definition: &RegisteredData,
        is_enclosed: bool,
    ) -> Result<DialectValue> {
        let (start, depth) = (self.cursor, self.depth);
        let fork = self.fork.as_mut().expect("the parser is a fork");
        let was_used_outside = mem::take(&mut fork.has_used_state);
        fork.is_in_value = true;
        let value = self.dialect_value(kind, name, definition, is_enclosed);
        let fork = self.fork.as_mut().expect("the parser is a fork");
        fork.is_in_value = false;
        if let Ok(value) = &value
            && mem::take(&mut fork.has_used_state)
        {
            let end = self.cursor.token_end.max(start.offset);
            let (name, value) = (name.into(), value.clone());
            let noted = StatefulValue { start, depth, end, kind, name, is_enclosed, value };
            fork.stateful.push(noted);
        }
        fork.has_used_state |= was_used_outside;
        value
    }

    /// Reads a fork's stateful values again. It moves the cursor.
    ///
    /// # Errors
    /// If one is invalid or different in this parser's state, or changes what other text means.
    pub(super) fn replay(
        &mut self,
        values: Vec<StatefulValue>,
        replayed: &mut Replayed<'a>,
    ) -> Result<()> {
        let (items_left, num_cache_clears) = (self.items_left, self.num_cache_clears);
        for StatefulValue { start, depth, end, kind, name, is_enclosed, value } in values {
            if replayed.insert((&self.source[start.offset..end], value.clone())) {
                (self.cursor, self.depth) = (start, depth);
                let definition =
                    self.ctx.registered_data(kind, &name).expect("the fork has read it");
                let own = self.dialect_value(kind, &name, definition, is_enclosed)?;
                if own != value || self.num_cache_clears != num_cache_clears {
                    return Err(self.error("this value must be read in order"));
                }
            }
        }
        (self.depth, self.items_left) = (0, items_left);
        Ok(())
    }
}
