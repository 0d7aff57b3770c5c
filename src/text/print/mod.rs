//! The printer. It appends to a byte buffer and cannot fail.
//!
//! What it prints for a value depends only on its aliases, which are fixed when it is made, and on
//! ids and resource names, which are fixed at first use. So the text of a value can be cached.

mod affine;
mod alias_names;
mod aliases;
mod attributes;
mod bulk;
mod cache;
mod dialect_data;
mod elements;
mod locations;
mod op;
mod opaque;
mod resources;
mod tokens;
mod types;
mod value_map;

use std::fmt;

use hashbrown::HashMap;

pub(crate) use aliases::AliasCollector;
pub use op::{Names, Numbering, OpPrinter, PrintOptions, Printed, RegionStyle};

use crate::context::{Attribute, Context, Location, Type};
use alias_names::Aliases;
use bulk::Bulk;
use cache::TextCache;
use resources::ResourceNames;

/// Writes tokens, types, attributes and locations, for the driver and for dialects' syntax.
///
/// It adds no spaces of its own. Each method is linear in the text that it writes, and panics if it
/// is given a value of another context. See [`DataSyntax`](super::DataSyntax) for an example.
#[doc(alias = "AsmPrinter")]
pub struct Printer<'a> {
    ctx: &'a Context,
    /// The text since the last flush, but for the `postponed` data.
    pub(crate) out: Vec<u8>,
    /// Long data that is spelled out only when it is flushed, each with its place in `out`.
    postponed: Vec<(usize, Bulk<'a>)>,
    /// Only this many bytes of `out` will be looked at.
    wanted: usize,
    aliases: Aliases,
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
            /// Its text, without aliases. Bytes of an unknown body that are not UTF-8 are replaced.
            ///
            /// Linear in the text, which may be huge. With a precision, as in `{:.80}`, nested
            /// values past the cut are not visited.
            pub fn display(self, ctx: &Context) -> impl fmt::Display {
                fmt::from_fn(move |f| {
                    let mut printer = Printer::new(ctx);
                    if let Some(chars) = f.precision() {
                        printer.wanted = chars.saturating_mul(char::MAX_LEN_UTF8);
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
            wanted: usize::MAX,
            aliases: Aliases::default(),
            distinct_ids: HashMap::new(),
            resources: ResourceNames::default(),
            known_types: TextCache::default(),
            known_attributes: TextCache::default(),
            last_file: (&[], Vec::new()),
        }
    }

    pub(crate) fn with_aliases(ctx: &'a Context, collector: AliasCollector<'_>) -> Self {
        Self { aliases: collector.finish(), ..Self::new(ctx) }
    }

    /// Whether nested values and the items of lists may be left out from here on.
    #[inline]
    fn has_enough(&self) -> bool {
        self.out.len() > self.wanted
    }
}

impl fmt::Debug for Printer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Printer").field("context", self.ctx).finish_non_exhaustive()
    }
}

/// The most characters of a value that a message shows.
const LONGEST_BRIEF: usize = 400;
