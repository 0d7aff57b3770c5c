//! MLIR's text format: reading it, writing it, and giving a dialect its own syntax.
//!
//! [`Ir::parse`](crate::ir::Ir::parse) reads a file and [`Op::display`](crate::ir::Op::display)
//! writes one, with [`ParseOptions`] and [`PrintOptions`]. Types and attributes have a `parse` and
//! a `display` of their own. Neither direction runs the verifier.
//!
//! ```
//! use ixir::context::Context;
//! use ixir::ir::Ir;
//! use ixir::text::PrintOptions;
//!
//! let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
//! let module = ir.parse("%x = arith.constant 7 : i8")?;
//! assert_eq!(module.display(&ir).to_string(), "module {\n  %c7_i8 = arith.constant 7 : i8\n}\n");
//!
//! let generic = module.display(&ir).with_options(PrintOptions::new().generic()).to_string();
//! assert!(generic.contains(r#"%0 = "arith.constant"() <{value = 7 : i8}> : () -> i8"#));
//! # Ok::<(), ixir::diagnostic::Diagnostic>(())
//! ```
//!
//! # Custom syntax
//!
//! Every op has the generic form. It is printed if the op has no [`Syntax`], format string or
//! [`DialectSyntax`], or is in a state that its custom syntax cannot show.
//!
//! | To choose | Use |
//! |---|---|
//! | An op's syntax, by hand | [`Syntax`], which works with an [`OpParser`] and an [`OpPrinter`] |
//! | An op's syntax, by declaration | A [format string](#format-strings), unless it has a [`Syntax`] |
//! | The syntax of a dialect's other ops | [`DialectSyntax`] |
//! | The syntax of a type or attribute | [`DataSyntax`], which works with a [`Parser`] and a [`Printer`] |
//! | `key = value` pairs as that syntax | [`define_keyed_data!`](crate::define_keyed_data) |
//! | Aliases for a type or attribute | [`attach_alias`](crate::context::Registry::attach_alias) |
//! | The names of values | [`NameValues`] |
//! | The dialect whose prefix is left out | [`DefaultDialect`] |
//!
//! # Format strings
//!
//! The `format` of a [`define_op!`](crate::define_op) gives what follows the op's name, in the
//! style of MLIR's `assemblyFormat`. White space between elements means nothing: the printer spaces
//! them by MLIR's rules.
//!
//! | Element | Stands for |
//! |---|---|
//! | `` `to` `` | A keyword |
//! | `` `,` `` | Punctuation: one of `-> : , = < > ( ) { } [ ] ? + *` and the vertical bar |
//! | ``` `` ```, `` ` ` ``, `` `\n` `` | No space, a space, a new line. The parser ignores them |
//! | `$name` | Operands, successors or regions, with commas between them, or a property in its [`Spelling`](crate::definition::Spelling). The name is that of the accessor |
//! | `type($name)` | The types of operands or results, with commas between them |
//! | `functional-type($in, $out)` | `(in) -> out` |
//! | `operands`, `results` | As an argument of `functional-type`, all groups of that kind, of which at most one may vary in size. Of `type`, the only one |
//! | `custom<DynamicIndexList>($operands, $numbers)` | `[1, %a]`: a list of [`Bound`](crate::definition::Bound)s, kept as `Variadic` operands and an `I64Array` |
//! | `attr-dict` | `{...}`, with the attributes, and the properties that have no other place and differ from their defaults. Nothing if there are none |
//! | `attr-dict-with-keyword` | The same as `attributes {...}` |
//! | `(elements)?` | An optional group. One variable or `type` in it is marked with `^` as its anchor |
//! | `(elements):(others)?` | The same, with an alternative for when it is left out |
//!
//! Optional groups nest at most 32 deep. One is printed if its anchor is present: a list that is not empty, a single region
//! that has blocks, or a property that is set and not to its default. The parser decides by the
//! group's first element whether the group is there.
//!
//! A region shows the arguments of its entry block in that block's label, and leaves out the op's
//! declared `terminator` if that is just as the parser would add it. To name the arguments before
//! the region, use a [`Syntax`].
//!
//! ```
//! use ixir::context::Context;
//! use ixir::definition::Index;
//! use ixir::ir::Ir;
//!
//! ixir::define_op! {
//!     pub struct Alloc = "demo.alloc" {
//!         operands: [sizes: Variadic<Index>],
//!         results: [buffer: Index],
//!         properties: [align: i64 = 1, zeroed: Flag],
//!         format: "(`zeroed` $zeroed^)? `[` $sizes `]` (`align` $align^)? attr-dict",
//!     }
//! }
//!
//! let mut registry = ixir::dialects::registry();
//! registry.add_op::<Alloc>();
//! let mut ir = Ir::new(&Context::new(registry));
//! let module = ir.parse("%a = demo.alloc [] align 1  %b = demo.alloc zeroed [%a, %a] align 8")?;
//! assert_eq!(
//!     module.display(&ir).to_string(),
//!     "module {\n  %0 = demo.alloc[]\n  %1 = demo.alloc zeroed[%0, %0] align 8\n}\n"
//! );
//! # Ok::<(), ixir::diagnostic::Diagnostic>(())
//! ```
//!
//! Registering the op panics unless its format keeps these rules:
//!
//! - It has one `attr-dict` of either kind, and each group of operands, successors and regions
//!   once, the last two in their declared order. A property or a `type` appears at most once.
//! - Each type that it leaves out follows from the rest: by a
//!   [`TypeRule`](crate::definition::TypeRule), by the traits `SameOperandsAndResultType` or
//!   `SameTypeOperands`, or from a constraint that has only one type. Results that vary in number
//!   need their `type`.
//! - An optional group starts with a literal, or with its anchor unless that is a `Flag`. It holds
//!   no directive but `type`. All its variables can be absent, except that a single
//!   region may be its anchor.
//! - An `Optional` or `Flag` property appears only as an anchor.
//! - No line starts with operands or successors that may be absent.
//! - No comma follows a `Variadic` group, and nothing that may be absent starts with the same token
//!   as what follows it, except that regions may stand before `attr-dict`.
//!
//! The last rule leaves out properties, and keywords such as `index` that also start a type, since
//! whether those are ambiguous depends on the op. An op whose text would be misread is printed in
//! generic form: one that lacks an optional number before another number, say, or has a string
//! attribute before a `:`, which would be read as the start of the string's type.

mod backoff;
mod chars;
mod chunk;
mod data_format;
mod data_syntax;
mod format;
mod keyed;
mod parse;
mod print;
mod syntax;

pub use crate::definition::format::ArgumentKind;
pub use data_format::DataFormat;
pub use data_syntax::{DataSyntax, FlagSyntax};
pub use format::DirectiveArgument;
pub use parse::{ArgumentName, OpParser, OperandName, ParseOptions, Parsed, Parser, Position};
pub use print::{Names, Numbering, OpPrinter, PrintOptions, Printed, Printer, RegionStyle};
pub use syntax::{AnyNameValues, DefaultDialect, DialectSyntax, NameValues, Syntax};

#[cfg(feature = "bytecode")]
pub(crate) use {
    chars::is_bare_identifier,
    parse::Fragment,
    parse::{MODULE, conversion_to_generic_form, excerpt, is_mlir_dialect},
};
