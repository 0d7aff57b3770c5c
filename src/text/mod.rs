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
//! language of MLIR's `assemblyFormat`. White space between elements means nothing: the printer
//! spaces them by MLIR's rules.
//!
//! | Element | Stands for |
//! |---|---|
//! | `` `to` `` | A keyword |
//! | `` `,` `` | Punctuation: one of `-> ... : , = < > ( ) { } [ ] ? + - *` and the vertical bar |
//! | ``` `` ```, `` ` ` ``, `` `\n` `` | No space, a space, a new line. The parser ignores them |
//! | `$name` | Operands, successors or regions, with commas between them, or a property in its [`Spelling`](crate::definition::Spelling). The name is that of the accessor. Operands that are [divided into lists](crate::definition::ValueDescription::divided_by) are `(%a, %b), (%c)` |
//! | `operands`, `successors`, `regions` | All of that kind, in one list |
//! | `type($name)`, `type(operands)`, `type(results)` | The types of operands or results, with commas between them |
//! | `functional-type($in, $out)` | `(in) -> out`. Its arguments are those that `type` takes |
//! | `qualified($name)`, `qualified(type($name))` | A dialect's attribute or type, or a dense array, in full |
//! | `attr-dict` | `{...}`, with the attributes, and the properties that have no other place and differ from their defaults. Nothing if there are none |
//! | `attr-dict-with-keyword` | The same as `attributes {...}` |
//! | `prop-dict` | `<{...}>`, which takes those properties from the `attr-dict` |
//! | `(elements)?` | An optional group. One variable, `type` or `custom` in it is marked with `^` as its anchor |
//! | `(elements):(others)?` | The same, with an alternative for when it is left out. The anchor may be in either |
//! | `` oilist(`a` elements \| `b` others) `` | Clauses, each of which may be there once, in any order |
//! | `custom<DynamicIndexList>($operands, $numbers)` | `[1, %a]`: a list of [`Bound`](crate::definition::Bound)s, kept as `Variadic` operands and an `I64Array`. Further arguments may be an `array<i1>` property for scalable entries such as `[4]`, `type($operands)` for `%a : index`, and `"Paren"`, `"Braces"` or `"LessGreater"` for other brackets |
//! | `custom<Name>(arguments)` | What a [directive of your own](crate::context::Registry::add_directive) reads and writes. In `ref(...)`, an argument is one that the format has shown before |
//!
//! A group is printed if its anchor is present, and a clause if any of its variables is: a list that
//! is not empty, a single region that has blocks, or a property that is set and not to its default.
//! The parser decides by the first element whether it is there. A `Flag` has no text if it is the
//! anchor after a literal or is alone in a clause, and is written as `unit` elsewhere.
//!
//! If several groups vary in size, `operands` and `type(results)` cannot show their sizes, so those
//! are in the dictionary.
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
//!   once. A property or a `type` appears at most once.
//! - Each type that it leaves out follows from the rest: by a
//!   [`TypeRule`](crate::definition::TypeRule) or a
//!   [rule of the op](crate::definition::OpDescription::same_types), by the traits
//!   `SameOperandsAndResultType` or `SameTypeOperands`, from a constraint that has only one type or a
//!   [buildable](crate::definition::TypePredicate::buildable) one, or from a
//!   [hook](crate::context::Registry::attach_result_types).
//! - An optional group or a clause holds no dictionary, and no operand, type or successor that
//!   cannot be absent. A group does not start with another.
//! - It has at most 1,024 elements, and groups nest at most 32 deep.
//! - It is not ambiguous. No comma follows a list, no line starts with operands or successors that
//!   may be absent, and nothing that may be absent starts with the same token as what follows it,
//!   except that regions may stand before `attr-dict`.
//!
//! The last rule leaves out properties, and keywords such as `index` that also start a type, since
//! whether those are ambiguous depends on the op. An op whose text would be misread is printed in
//! generic form: one that lacks an optional number before another number, say, or has a string
//! attribute before a `:`, which would be read as the start of the string's type. A format that is
//! [attached lazily](crate::context::Registry::attach_format_lazily) need not keep that rule at all.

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
    parse::{
        MODULE, advice_on_unknown_dialect, conversion_to_generic_form, excerpt, is_mlir_dialect,
    },
    print::ValueMap,
};
