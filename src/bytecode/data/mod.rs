//! The tables of types, attributes and properties that a file's ops refer to by index.
//!
//! Locations are in the table of attributes. An *entry* of those two tables is either in its
//! dialect's native encoding, which may refer to other entries, or is the value's text with a zero
//! byte after it. One section has the entries back to back. Another has their sizes, in groups of
//! one dialect, each with a flag for the native encoding.
//!
//! An entry of the third table holds the properties of a registered op in the order that
//! [`layout`] gives, or one attribute for an op that was unknown to the
//! writer.
//!
//! # Notes
//!
//! Two things that ixir keeps have no place in the format. They go in a *note*: an entry that is
//! flagged as text, starts with [`NOTE`](codes::NOTE), and says something about the entry before it.
//! Nothing refers to a note, so MLIR never decodes one.
//!
//! | After | The note's varints |
//! |---|---|
//! | Text with distinct attributes in it | For each, its id in the text and the index of its own entry. Without a note, ids mean nothing outside their entry |
//! | The attributes of an unknown op, with its properties mixed in | The indices of the two dictionaries that the op has |

mod codes;
mod dialect;
mod layout;
mod read;
mod write;

pub use dialect::{DialectEncoding, IntegerProperty, PropertyEncoding};
pub use read::EntryReader;
pub use write::EntryWriter;

pub(super) use dialect::encoding_of;
pub(super) use read::DataReader;
pub(super) use write::DataWriter;
