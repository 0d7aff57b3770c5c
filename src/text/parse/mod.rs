//! The parser. It works directly on the bytes, without a separate lexer.
//!
//! Between any two calls the cursor rests on the first byte of a token, or at the end: whatever
//! consumes a token also skips the white space and comments after it, counting lines as it goes.

mod advice;
mod affine;
mod alias_table;
mod aliases;
mod attributes;
mod cache;
mod cursor;
mod dialect_data;
mod elements;
mod fork;
#[cfg(feature = "bytecode")]
mod fragment;
mod known_names;
mod literals;
mod locations;
mod notation;
mod op;
mod opaque;
mod options;
mod resources;
mod scalars;
mod scope;
mod top_level;
mod types;

use std::fmt;
use std::sync::Arc;

use hashbrown::HashMap;

pub use cursor::Position;
pub(crate) use locations::{DeferredLocation, TrailingLocation};
pub use op::{ArgumentName, OpParser, OperandName, Parsed};
pub use options::ParseOptions;
pub(crate) use top_level::MODULE;
#[cfg(feature = "bytecode")]
pub(crate) use {
    advice::{advice_on_unknown_dialect, conversion_to_generic_form, is_mlir_dialect},
    cursor::excerpt,
    fragment::Fragment,
};

use crate::context::limits::{MAX_EXPANDED_ITEMS, MAX_NESTING, MAX_SOURCE_BYTES};
use crate::context::{
    AffineExpr, AffineOp, AnyMap, Attribute, Context, FileMetadata, FileName, Resource, Type,
};
use crate::diagnostic::Diagnostic;
use alias_table::AliasTable;
use cache::{Cache, TextCache};
use cursor::Cursor;
use fork::Fork;

type Result<T> = std::result::Result<T, Diagnostic>;

/// Reads tokens, types, attributes and locations, for the driver and for dialects' syntax.
///
/// A method that is named for a construct, such as [`ty`](Self::ty), consumes it or fails with an
/// error. Those named `at` only look ahead. Those named `eat` and `optional` consume nothing unless
/// what they ask for starts at the cursor. White space and comments are skipped. Each method is
/// linear in the text that it consumes. After an error the position of the cursor is unspecified.
///
/// See [`DataSyntax`](super::DataSyntax) for an example.
#[doc(alias = "AsmParser")]
pub struct Parser<'a> {
    ctx: &'a Context,
    source: &'a [u8],
    cursor: Cursor,
    file: FileName,
    allow_unregistered: bool,
    /// How many types, attributes and locations are open around the cursor.
    depth: usize,
    /// How many more op results and parts of fused locations may be created. Through aliases, a
    /// short text could otherwise ask for a quadratic number of them.
    items_left: usize,
    /// Shared with the forks.
    definitions: Arc<Definitions<'a>>,
    /// The dialect name of the last unknown type or attribute, so that the next can share its
    /// allocation.
    last_unregistered: Option<Arc<str>>,
    metadata: FileMetadata,
    dialect_state: AnyMap,
    known_types: TextCache<'a, Type>,
    known_dictionaries: TextCache<'a, Attribute>,
    /// The results of small affine operations, so that maps share the terms that they repeat.
    known_terms: Cache<(AffineOp, AffineExpr, AffineExpr), AffineExpr>,
    /// The last file name in a location: its text with the quotes, and what that was interned as.
    last_file: Option<(&'a [u8], FileName)>,
    /// How often the meaning of text may have changed.
    num_cache_clears: usize,
    /// Present if this parser is one.
    fork: Option<Box<Fork>>,
}

/// The names that hold throughout a file.
#[derive(Clone, Default)]
struct Definitions<'a> {
    aliases: AliasTable<'a>,
    distinct_ids: HashMap<u64, Attribute>,
    resources: HashMap<Vec<u8>, Resource>,
}

impl<'a> Parser<'a> {
    /// The context in which values are interned.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.ctx
    }

    fn new(ctx: &'a Context, source: &'a [u8], options: ParseOptions<'_>) -> Self {
        let ParseOptions { file_name, start: (line, column), allow_unregistered, .. } = options;
        let mut parser = Self {
            ctx,
            source,
            cursor: Cursor::new(line),
            file: FileName::new(ctx, file_name),
            allow_unregistered,
            depth: 0,
            items_left: item_limit(source),
            definitions: Arc::default(),
            last_unregistered: None,
            metadata: FileMetadata::default(),
            dialect_state: AnyMap::default(),
            known_types: TextCache::default(),
            known_dictionaries: TextCache::default(),
            known_terms: Cache::default(),
            last_file: None,
            num_cache_clears: 0,
            fork: None,
        };
        parser.advance((column.saturating_sub(1) as usize).min(source.len()));
        // The skipped prefix is not a token, so errors must not point at its end.
        parser.cursor.token_end = 0;
        parser
    }

    /// Checks the limit on the text's length, which lets offsets be stored in 32 bits.
    fn check_length(&self) -> Result<()> {
        if self.source.len() <= MAX_SOURCE_BYTES {
            return Ok(());
        }
        Err(self
            .error(format_args!("the text is longer than the limit of {MAX_SOURCE_BYTES} bytes")))
    }

    /// Checks that all input was consumed, and returns the content of its metadata sections.
    fn finish(&mut self) -> Result<FileMetadata> {
        if !self.at_end() {
            return Err(self.error("expected the end of the input"));
        }
        Ok(std::mem::take(&mut self.metadata))
    }

    /// Runs `parse` one level deeper. Every recursion in the parser passes through here, and a syntax
    /// that calls itself must do so too.
    ///
    /// # Errors
    /// Past [`MAX_NESTING`] levels.
    #[inline]
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth > MAX_NESTING {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// Counts `items` that are about to be created against `items_left`.
    #[inline]
    fn count_expanded_items(&mut self, at: Position, items: usize) -> Result<()> {
        self.items_left = self.items_left.checked_sub(items).ok_or_else(|| self.too_many(at))?;
        Ok(())
    }

    #[cold]
    fn too_many(&self, at: Position) -> Diagnostic {
        let what = "aliases stand for more results and parts of fused locations";
        let limit = item_limit(self.source);
        self.error_at(at, format_args!("{what} than the limit of {limit} for a text of this size"))
    }

    #[cold]
    fn too_deep(&self) -> Diagnostic {
        self.error(format_args!(
            "types, attributes and locations nest deeper than the limit of {MAX_NESTING} levels"
        ))
    }
}

impl fmt::Debug for Parser<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parser").field("position", &self.position()).finish_non_exhaustive()
    }
}

/// The limit on expanded items. Text without aliases never reaches it, since an item takes at least
/// three bytes, as `i1,` does.
fn item_limit(source: &[u8]) -> usize {
    MAX_EXPANDED_ITEMS.max(source.len() / 3)
}
