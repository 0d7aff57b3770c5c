//! The printer. It appends to a byte buffer and cannot fail.
//!
//! The text of a type or attribute depends only on the options and aliases, which are fixed when the printer is
//! created, and on distinct ids and resource names, which are fixed when their first use is flushed.
//! So it can be cached.

mod affine;
mod alias_names;
mod alias_text;
mod aliases;
mod attributes;
mod bulk;
mod cache;
pub(super) mod dialect_data;
mod elements;
#[cfg(feature = "bytecode")]
mod fragment;
mod locations;
mod notation;
mod op;
mod opaque;
mod options;
mod parallel;
mod resources;
mod tokens;
mod types;
mod unique_names;
mod value_map;

use std::fmt;

use hashbrown::HashMap;

pub use op::{Names, Numbering, OpPrinter, Printed, RegionStyle};
pub use options::PrintOptions;
#[cfg(feature = "bytecode")]
pub(crate) use value_map::ValueMap;

use crate::context::{Attribute, Context, Location, Type};
use alias_names::Aliases;
use aliases::AliasCollector;
use bulk::{PIECE, Postponed};
use cache::TextCache;
use options::DataLimits;
use resources::ResourceNames;

/// Writes tokens, types, attributes and locations, for the driver and for dialects' syntax.
///
/// It adds no spaces of its own. Each method is linear in the text that it writes, and panics if it
/// is given a value of another context. See [`DataSyntax`](super::DataSyntax) for an example.
#[doc(alias = "AsmPrinter")]
pub struct Printer<'a> {
    ctx: &'a Context,
    /// The text since the last flush, except for the `postponed` data.
    pub(crate) out: Vec<u8>,
    /// What is written only during a flush, each with its offset in `out`.
    postponed: Vec<(usize, Postponed<'a>)>,
    /// The length at which `out` is full.
    full_len: usize,
    /// The caller will cut the text after this many bytes, so what lies beyond them need not be
    /// complete.
    length_limit: usize,
    data_limits: DataLimits,
    /// `None` if no value has one.
    aliases: Option<&'a Aliases>,
    distinct_ids: HashMap<Attribute, usize>,
    resources: ResourceNames,
    known_types: TextCache,
    known_attributes: TextCache,
    /// The name of the file that was printed last, and its text in quotes.
    last_file: (&'a [u8], Vec<u8>),
}

macro_rules! display_methods {
    ($($handle:ident => $print:ident),+) => {$(
        impl $handle {
            /// Its text, without aliases. Invalid UTF-8 in an unknown dialect's body is replaced.
            /// What would be past the [size limit](crate::context::limits::MAX_EXPANDED_SIZE) without
            /// aliases is left out, with a mark that does not parse.
            ///
            /// Linear in the text, which may be huge. With a precision, as in `{:.80}`, nested
            /// values beyond that many characters are not visited.
            pub fn display(self, ctx: &Context) -> impl fmt::Display {
                fmt::from_fn(move |f| {
                    let mut printer = Printer::new(ctx);
                    if let Some(chars) = f.precision() {
                        printer.length_limit = chars.saturating_mul(char::MAX_LEN_UTF8);
                    }
                    printer.$print(self);
                    let mut text = Vec::new();
                    printer.flush(&mut text).map_err(|_| fmt::Error)?;
                    f.pad(&String::from_utf8_lossy(&text))
                })
            }

            /// Its text for a message: as [`display`](Self::display), but cut short if it is long.
            pub fn brief(self, ctx: &Context) -> impl fmt::Display {
                fmt::from_fn(move |f| {
                    let text = format!("{:.*}", LONGEST_BRIEF + 1, self.display(ctx));
                    match text.char_indices().nth(LONGEST_BRIEF) {
                        Some((end, _)) => write!(f, "{}...", &text[..end]),
                        None => f.write_str(&text),
                    }
                })
            }
        }
    )+};
}
display_methods!(Type => ty, Attribute => attribute, Location => location);

impl<'a> Printer<'a> {
    /// The context of the values that are printed.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.ctx
    }

    /// A printer that uses no aliases. It allocates nothing until it prints.
    pub(crate) fn new(ctx: &'a Context) -> Self {
        Self {
            ctx,
            out: Vec::new(),
            postponed: Vec::new(),
            full_len: PIECE,
            length_limit: usize::MAX,
            data_limits: DataLimits::default(),
            aliases: None,
            distinct_ids: HashMap::new(),
            resources: ResourceNames::default(),
            known_types: TextCache::default(),
            known_attributes: TextCache::default(),
            last_file: (&[], Vec::new()),
        }
    }

    fn with_options(ctx: &'a Context, options: PrintOptions) -> Self {
        Self { data_limits: options.data, ..Self::new(ctx) }
    }

    fn with_aliases(self, aliases: &'a Aliases) -> Self {
        Self { aliases: Some(aliases).filter(|all| !all.nodes.is_empty()), ..self }
    }

    /// Whether the text is past `length_limit`, so that nested values and list items may be left
    /// out.
    #[inline]
    fn is_past_limit(&self) -> bool {
        self.out.len() > self.length_limit
    }
}

impl fmt::Debug for Printer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Printer").field("context", self.ctx).finish_non_exhaustive()
    }
}

/// The most characters of a value that a message shows.
const LONGEST_BRIEF: usize = 400;
