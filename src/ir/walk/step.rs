//! The return values with which a callback controls an editing walk.

/// How an editing walk continues after its callback.
#[doc(alias = "WalkResult")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step<B = ()> {
    /// Continue with the next item.
    Advance,
    /// Skip what is nested in the current item and not yet visited. In post-order this has no
    /// effect.
    #[doc(alias = "wasSkipped")]
    Skip,
    /// Stop, and return this value from the walk.
    #[doc(alias = "wasInterrupted")]
    Interrupt(B),
}

/// What the callback of an [editing walk](crate::ir::Ir::walk) can return.
///
/// | The callback returns | The walk | It returns |
/// |---|---|---|
/// | `()` | Visits everything | `()` |
/// | [`Step<B>`] | Advances, skips or stops | `Option<B>`: the value of an interrupt |
/// | `Result<(), E>` | Stops at the first error | `Result<(), E>` |
pub trait IntoStep {
    /// What the walk returns.
    type Output;

    /// How the walk continues.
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
