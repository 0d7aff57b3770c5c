//! The bounds on types, attributes and locations.
//!
//! They keep recursion shallow and keep a small input from standing for a huge value. Going past
//! one is an [`InvalidValue`](super::InvalidValue), or a diagnostic when parsing.

/// How deeply types, attributes and locations may nest in each other, also through aliases.
pub const MAX_NESTING: usize = 512;

/// How large one type, attribute or location may be with its aliases expanded. Each nested value
/// counts one, and so does each [`BYTES_PER_SIZE_UNIT`] of strings and element data. Resources
/// do not count, nor do aliases inside unknown dialects' bodies, which are printed as aliases.
pub const MAX_EXPANDED_SIZE: usize = 1 << 26;

/// How many bytes of data count as one towards [`MAX_EXPANDED_SIZE`].
pub const BYTES_PER_SIZE_UNIT: usize = 16;

/// The widest integer type, in bits, as in MLIR.
pub const MAX_INTEGER_WIDTH: u32 = (1 << 24) - 1;

/// The widest integer attribute, in bits.
pub const MAX_CONSTANT_WIDTH: u32 = 1 << 16;

/// The widest integer in a dense array or dense elements, in bits.
pub const MAX_ELEMENT_WIDTH: u32 = 1 << 12;

/// The longest text that can be parsed, in bytes. What it holds then fits the tables of an empty IR.
pub const MAX_SOURCE_BYTES: usize = 1 << 31;
