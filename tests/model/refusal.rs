//! Misuse: what the model expects to be refused, and catching the panics quietly.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use ixir::ir::{EditError, EditErrorKind, Ir, Op};

use super::Driver;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Refusal {
    /// An error from a `try_` form, and a panic from the other.
    Error(EditErrorKind),
    /// A panic from either form, with these words in its message.
    Panic(&'static str),
}

pub(super) const STALE: Refusal = Refusal::Panic("stale handle");
pub(super) const FOREIGN: Refusal = Refusal::Panic("another Context");
pub(super) const OUT_OF_RANGE: Refusal = Refusal::Panic("out of range");

/// Makes an edit through its panicking or its `try_` form, as the script says.
macro_rules! either {
    ($driver:ident, $ir:ident.$plain:ident | $try:ident($($argument:expr),*)) => {
        if $driver.input.one_in(2) {
            $driver.attempt($ir, |ir| ir.$plain($($argument),*))
        } else {
            $driver.attempt_try($ir, |ir| ir.$try($($argument),*))
        }
    };
}
pub(super) use either;

impl Driver<'_> {
    pub(super) fn refuse_if(&mut self, condition: bool, refusal: impl Into<Refusal>) {
        self.refusals.extend(condition.then(|| refusal.into()));
    }

    pub(super) fn refuse_users(&mut self, users: Vec<Op>) {
        self.refusals.extend(users.into_iter().map(EditErrorKind::StillUsed).map(Refusal::Error));
    }

    /// Makes an edit that must panic exactly if there are refusals, and name one of them.
    pub(super) fn attempt<T>(&mut self, ir: &mut Ir, edit: impl FnOnce(&mut Ir) -> T) -> Option<T> {
        if self.refusals.is_empty() {
            return Some(edit(ir));
        }
        expect_panic();
        let message = catch(|| edit(ir)).err();
        self.refused(|refusal| message.as_ref().is_some_and(|m| m.contains(refusal.words())));
        None
    }

    /// Like `attempt`, for a form that returns errors.
    pub(super) fn attempt_try(
        &mut self,
        ir: &mut Ir,
        edit: impl FnOnce(&mut Ir) -> Result<(), EditError>,
    ) -> Option<()> {
        if self.refusals.is_empty() {
            edit(ir).unwrap();
            return Some(());
        }
        expect_panic();
        let outcome = catch(|| edit(ir));
        self.refused(|refusal| match (&outcome, refusal) {
            (Ok(Err(error)), Refusal::Error(kind)) => error.kind() == kind,
            (Err(message), Refusal::Panic(words)) => message.contains(words),
            _ => false,
        });
        None
    }

    #[track_caller]
    fn refused(&mut self, was_given: impl Fn(Refusal) -> bool) {
        let refusals = std::mem::take(&mut self.refusals);
        let given = refusals.iter().find(|&&refusal| was_given(refusal));
        let given = given.unwrap_or_else(|| panic!("expected a refusal among {refusals:?}"));
        self.count(given.words(), true);
    }
}

impl Refusal {
    fn words(self) -> &'static str {
        match self {
            Self::Panic(words) => words,
            Self::Error(EditErrorKind::StillUsed(_)) => "still has uses",
            Self::Error(EditErrorKind::InsideItself) => "inside itself",
            Self::Error(EditErrorKind::Attached) => "already has a parent",
            Self::Error(EditErrorKind::Detached) => "has no parent",
            Self::Error(EditErrorKind::NotARange) => "range must go forward",
            Self::Error(EditErrorKind::NotAPermutation) => "not a permutation",
            Self::Error(EditErrorKind::NoStandIn) => "has no stand-in",
            Self::Error(kind) => panic!("the model does not know {kind:?}"),
        }
    }
}

impl From<EditErrorKind> for Refusal {
    fn from(kind: EditErrorKind) -> Self {
        Self::Error(kind)
    }
}

thread_local!(static IS_EXPECTED: Cell<bool> = const { Cell::new(false) });

/// Keeps this thread's panics from the panic hook until the enclosing [`catch`] returns.
pub(super) fn expect_panic() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_EXPECTED.get() {
                hook(info);
            }
        }));
    });
    IS_EXPECTED.set(true);
}

/// Returns the message of an expected panic, and lets any other through.
pub(super) fn catch<T>(body: impl FnOnce() -> T) -> Result<T, String> {
    let outcome = panic::catch_unwind(AssertUnwindSafe(body));
    let is_expected = IS_EXPECTED.replace(false);
    outcome.map_err(|payload| match payload.downcast_ref::<&str>() {
        _ if !is_expected => panic::resume_unwind(payload),
        Some(message) => message.to_string(),
        None => *payload.downcast::<String>().unwrap(),
    })
}
