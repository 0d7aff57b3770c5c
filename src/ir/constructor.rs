//! Calling a function that builds an op, with its arguments in a tuple.

/// A function that takes a builder and then up to 12 arguments, such as a typed op's `build`.
/// `A` is the tuple of those arguments. [`Build::make`](super::Build::make) calls it.
pub trait Constructor<B: ?Sized, A> {
    /// What the function returns.
    type Output;

    /// Calls the function.
    fn construct(self, builder: &mut B, arguments: A) -> Self::Output;
}

/// Implements [`Constructor`] for the given list of arguments and for each of its suffixes.
macro_rules! constructors {
    ($($argument:ident: $ty:ident),*) => {
        impl<B: ?Sized, F, R, $($ty),*> Constructor<B, ($($ty,)*)> for F
        where
            F: FnOnce(&mut B, $($ty),*) -> R,
        {
            type Output = R;

            #[inline]
            fn construct(self, builder: &mut B, ($($argument,)*): ($($ty,)*)) -> R {
                self(builder, $($argument),*)
            }
        }
        constructors!(@shorter $($argument: $ty),*);
    };
    (@shorter) => {};
    (@shorter $first:ident: $first_ty:ident $(, $argument:ident: $ty:ident)*) => {
        constructors!($($argument: $ty),*);
    };
}

constructors!(
    a: A1, b: A2, c: A3, d: A4, e: A5, f: A6, g: A7, h: A8, i: A9, j: A10, k: A11, l: A12
);
