//! Messages with a severity, a location and notes, and their handlers and rendering.
//!
//! An error is returned, as the `Err` of a `Result`. A warning or remark is emitted to
//! [`Handlers`]. A [`Renderer`] shows either to a person, and [`Expectations`] checks them in a
//! test. A front end gets its locations from a [`LineIndex`]:
//!
//! ```
//! use ixir::context::Context;
//! use ixir::diagnostic::{Diagnostic, LineIndex, Renderer};
//!
//! let (ctx, source) = (Context::default(), "let x = 1\nprint(total)\n");
//! let lines = LineIndex::new(&ctx, "a.toy", source);
//! let error = Diagnostic::error(lines.range(16..21), "'total' is not defined");
//!
//! let mut renderer = Renderer::new();
//! renderer.add_source("a.toy", source);
//! let expected = "\
//! a.toy:2:7: error: 'total' is not defined
//! print(total)
//!       ^~~~~
//! ";
//! assert_eq!(renderer.display(&ctx, &error).to_string(), expected);
//! ```

mod expectations;
mod handlers;
mod line_index;
mod message;
mod render;
mod source;

pub use expectations::Expectations;
pub use handlers::{Collector, HandlerScope, Handlers};
pub use line_index::LineIndex;
pub use message::{Diagnostic, Severity};
pub use render::Renderer;

pub(crate) use source::BYTE_ORDER_MARK;
