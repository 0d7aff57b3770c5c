//! The [`Diagnostic`] value.

use std::{error, fmt};

use crate::context::{Context, Escaped, Location};

/// A message about a place in a program, with any number of notes.
///
/// It is one pointer wide, so a `Result` that succeeds pays nothing for it. It displays as
/// `file:line:col: error: message`, and its `Debug` form is the same, for `?` in `main`. The
/// position is shown once [`located`](Self::located) has been called, as the parser and verifier
/// do. A [`Renderer`](super::Renderer) needs no such call, and shows the source line too.
///
/// ```
/// use ixir::context::{Context, Location};
/// use ixir::diagnostic::Diagnostic;
///
/// let ctx = Context::default();
/// let at = |line| Location::file(&ctx, "a.toy", line, 5);
/// let error = Diagnostic::error(at(7), "'x' is defined twice").note_at(at(2), "first here");
/// assert_eq!(
///     error.located(&ctx).to_string(),
///     "a.toy:7:5: error: 'x' is defined twice\na.toy:2:5: note: first here",
/// );
/// ```
#[must_use]
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Contents>);

/// The severity of a [`Diagnostic`], from lowest to highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// More about another diagnostic.
    Note,
    /// Something of interest.
    Remark,
    /// Something that is probably a mistake.
    Warning,
    /// Something that stops the work.
    Error,
}

impl Diagnostic {
    /// An error.
    #[doc(alias = "emitError")]
    pub fn error(location: Location, message: impl fmt::Display) -> Self {
        Self::new(Severity::Error, location, &message)
    }

    /// A warning.
    #[doc(alias = "emitWarning")]
    pub fn warning(location: Location, message: impl fmt::Display) -> Self {
        Self::new(Severity::Warning, location, &message)
    }

    /// A remark.
    #[doc(alias = "emitRemark")]
    pub fn remark(location: Location, message: impl fmt::Display) -> Self {
        Self::new(Severity::Remark, location, &message)
    }

    /// Adds a note.
    #[doc(alias = "attachNote")]
    pub fn note_at(mut self, location: Location, message: impl fmt::Display) -> Self {
        self.0.notes.push(Self::new(Severity::Note, location, &message));
        self
    }

    /// Looks up the file, line and column of the diagnostic and of the notes it has so far, so
    /// that it can be displayed with them without a context.
    ///
    /// # Panics
    /// If a location belongs to another context.
    #[track_caller]
    pub fn located(mut self, ctx: &Context) -> Self {
        self.locate(ctx);
        for note in &mut self.0.notes {
            note.locate(ctx);
        }
        self
    }

    /// The severity.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The location that it refers to.
    pub fn location(&self) -> Location {
        self.0.location
    }

    /// The text, without position and severity.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The notes in the order in which they were added. They have none of their own.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.0.notes
    }

    #[cold]
    fn new(severity: Severity, location: Location, message: &dyn fmt::Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Contents { severity, location, position: None, message, notes: Vec::new() }))
    }

    #[track_caller]
    fn locate(&mut self, ctx: &Context) {
        self.0.position = self.0.location.position(ctx).map(|position| position.to_string());
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(position) = &self.0.position {
            write!(f, "{position}: ")?;
        }
        write!(f, "{}: {}", self.0.severity, Message(&self.0.message))?;
        self.0.notes.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl error::Error for Diagnostic {}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Remark => "remark",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// Displays a message. Its later lines are indented, so that none can be mistaken for a separate
/// diagnostic.
pub(super) struct Message<'a>(pub(super) &'a str);

impl fmt::Display for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.split('\n').enumerate().try_for_each(|(index, line)| {
            write!(f, "{}{}", if index == 0 { "" } else { "\n  " }, Escaped(line.as_bytes()))
        })
    }
}

#[derive(Clone, PartialEq, Eq)]
struct Contents {
    severity: Severity,
    location: Location,
    /// `file:line:col`, once it has been looked up.
    position: Option<String>,
    message: String,
    notes: Vec<Diagnostic>,
}

const _: () = assert!(size_of::<Result<(), Diagnostic>>() == size_of::<usize>());
