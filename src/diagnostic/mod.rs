//! Messages with a severity, a location and notes, and what becomes of them.
//!
//! An error is returned, as the `Err` of a `Result`. A warning or remark is emitted to
//! [`Handlers`]. A [`Renderer`] shows either to a person, and [`Expectations`] checks them in a
//! test.

mod escape;
mod expectations;
mod handlers;
mod message;
mod render;
mod source;

pub(crate) use escape::Escaped;
pub use expectations::Expectations;
pub use handlers::{Collector, HandlerScope, Handlers};
pub use message::{Diagnostic, Severity};
pub use render::Renderer;
pub(crate) use source::BYTE_ORDER_MARK;
