//! The printer. It appends to a byte buffer and cannot fail.
//!
//! What it prints for a value depends only on its aliases, which are fixed when it is made, and on
//! ids and resource names, which are fixed at first use. So the text of a value can be cached.

mod affine;
mod aliases;
mod attributes;
mod dialect_data;
mod elements;
mod locations;
mod op;
mod opaque;
mod resources;
mod tokens;
mod types;

use std::fmt;
use std::hash::Hash;
use std::ops::Range;

use hashbrown::HashMap;

pub(crate) use aliases::AliasCollector;
pub use op::{Names, Numbering, OpPrinter, PrintOptions, Printed, RegionStyle};

use crate::context::{Attribute, Context, Location, RawAttribute, RawType, Type};
use aliases::Aliases;
use resources::ResourceNames;

/// Writes tokens, types, attributes and locations, for the driver and for dialects' syntax.
///
/// It adds no spaces of its own. Each method is linear in the text that it writes, and panics if it
/// is given a value of another context. See [`DataSyntax`](super::DataSyntax) for an example.
#[doc(alias = "AsmPrinter")]
pub struct Printer<'a> {
    ctx: &'a Context,
    /// The text so far. Its owner may drain or truncate it between calls.
    pub(crate) out: Vec<u8>,
    /// Only this many bytes of `out` will be looked at.
    wanted: usize,
    aliases: Aliases,
    distinct_ids: HashMap<Attribute, usize>,
    resources: ResourceNames,
    /// The text that the ranges of the two maps below refer to.
    known_text: Vec<u8>,
    known_types: TextCache<RawType>,
    known_attributes: TextCache<RawAttribute>,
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
                    f.pad(&String::from_utf8_lossy(&printer.out))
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
            wanted: usize::MAX,
            aliases: Aliases::default(),
            distinct_ids: HashMap::new(),
            resources: ResourceNames::default(),
            known_text: Vec::new(),
            known_types: HashMap::new(),
            known_attributes: HashMap::new(),
        }
    }

    pub(crate) fn with_aliases(ctx: &'a Context, collector: AliasCollector<'_>) -> Self {
        Self { aliases: collector.finish(), ..Self::new(ctx) }
    }

    /// Whether nested values may be left out from here on.
    fn has_enough(&self) -> bool {
        self.out.len() > self.wanted
    }

    /// Copies the text that `key` had before, or else runs `print` and remembers what it wrote.
    #[inline(always)]
    fn cached<K: Hash + Eq>(
        &mut self,
        cache: impl Fn(&mut Self) -> &mut TextCache<K>,
        key: K,
        print: impl FnOnce(&mut Self),
    ) {
        if let Some(range) = cache(self).get(&key).cloned() {
            return self.out.extend_from_slice(&self.known_text[range]);
        }
        let start = self.out.len();
        print(self);
        let text = &self.out[start..];
        if text.len() <= LONGEST_CACHED {
            self.known_text.extend_from_slice(text);
            let range = self.known_text.len() - text.len()..self.known_text.len();
            cache(self).insert(key, range);
        }
    }
}

impl fmt::Debug for Printer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Printer").field("context", self.ctx).finish_non_exhaustive()
    }
}

type TextCache<K> = HashMap<K, Range<usize>>;

/// Longer text is rarely repeated, and would be stored again at each level of its nesting.
const LONGEST_CACHED: usize = 1024;

/// The most characters of a value that a message shows.
const LONGEST_BRIEF: usize = 400;
