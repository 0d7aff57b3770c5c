//! What the callback of an editing walk answers.

/// How an editing walk goes on.
#[doc(alias = "WalkResult")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step<B = ()> {
    /// To the next item.
    Advance,
    /// Past whatever of the current item has not been visited. In post-order that is nothing.
    #[doc(alias = "wasSkipped")]
    Skip,
    /// Not at all: the walk returns this value.
    #[doc(alias = "wasInterrupted")]
    Interrupt(B),
}

/// What the callback of an [editing walk](crate::ir::Ir::walk) can return.
///
/// | The callback returns | The walk | It returns |
/// |---|---|---|
/// | `()` | Visits everything | `()` |
/// | [`Step<B>`] | Goes on as told | `Option<B>`: the value of an interrupt |
/// | `Result<(), E>` | Stops at the first error | `Result<(), E>` |
pub trait IntoStep {
    /// What the walk returns.
    type Output;

    /// How the walk goes on.
    fn into_step(self) -> Step<Self::Output>;

    /// What the walk returns if it is not interrupted.
    fn finished() -> Self::Output;
}

impl IntoStep for () {
    type Output = ();

    #[inline]
    fn into_step(self) -> Step {
        Step::Advance
    }

    #[inline]
    fn finished() {}
}

impl<B> IntoStep for Step<B> {
    type Output = Option<B>;

    #[inline]
    fn into_step(self) -> Step<Option<B>> {
        match self {
            Self::Advance => Step::Advance,
            Self::Skip => Step::Skip,
            Self::Interrupt(value) => Step::Interrupt(Some(value)),
        }
    }

    #[inline]
    fn finished() -> Option<B> {
        None
    }
}

impl<E> IntoStep for Result<(), E> {
    type Output = Self;

    #[inline]
    fn into_step(self) -> Step<Self> {
        if self.is_ok() { Step::Advance } else { Step::Interrupt(self) }
    }

    #[inline]
    fn finished() -> Self {
        Ok(())
    }
}
