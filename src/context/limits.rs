//! The limits on what ixir stores and parses.
//!
//! They keep recursion shallow and keep a small input from expanding to a huge value. Text that
//! goes past one gets a diagnostic. Through the API, a value past one is an
//! [`InvalidValue`](super::InvalidValue) from a function that returns a `Result`, and a panic from
//! any other. A full table is a panic.

/// How deeply types, attributes and locations may nest in each other, also through aliases.
pub const MAX_NESTING: usize = 512;

/// How large one type, attribute or location may be with its aliases expanded. Each nested value
/// counts one, and so does each [`BYTES_PER_SIZE_UNIT`] of strings and element data. Resources
/// do not count, nor does what is printed as an alias inside an unknown dialect's body, or because
/// its dialect [asks for one](super::Registry::attach_alias).
pub const MAX_EXPANDED_SIZE: usize = 1 << 26;

/// How many bytes of data count as one towards [`MAX_EXPANDED_SIZE`].
pub const BYTES_PER_SIZE_UNIT: usize = 16;

/// The widest integer type or [`Int`](super::Int), in bits, as in MLIR.
pub const MAX_INTEGER_WIDTH: u32 = (1 << 24) - 1;

/// The widest integer attribute, in bits.
pub const MAX_CONSTANT_WIDTH: u32 = 1 << 16;

/// The widest integer in a dense array or dense elements, in bits.
pub const MAX_ELEMENT_WIDTH: u32 = 1 << 12;

/// The most operations in one affine expression, and so also its greatest depth.
pub const MAX_AFFINE_OPERATIONS: u32 = 1024;

/// The most pass pipelines that can be inside one another.
pub const MAX_PIPELINE_DEPTH: usize = 128;

/// The longest text that can be parsed, in bytes.
pub const MAX_SOURCE_BYTES: usize = 2_000_000_000;

/// How many op results and parts of fused locations any text may expand to. A longer text may
/// expand to one for every three bytes, which only aliases can exceed.
pub const MAX_EXPANDED_ITEMS: usize = 1 << 20;

/// The most rows in each table of an IR. The top bits of a link are left for tags.
pub const MAX_ROWS: usize = 1 << 29;

/// The most op names in a context.
pub const MAX_OP_NAMES: usize = 1 << 25;

/// The most regions of one op, which must fit in consecutive rows of one table.
pub const MAX_REGIONS: usize = MAX_ROWS;

/// The most values in each table of a context. It leaves room for handles to offset an index.
pub const MAX_INTERNED: usize = 1 << 31;
