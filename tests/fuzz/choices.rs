//! Bytes read as a series of decisions.

/// Past their end the bytes read as zeros, so the first alternative must lead to an end.
pub(crate) struct Choices<'a>(pub(crate) &'a [u8]);

impl Choices<'_> {
    /// Takes one byte, or two if `n` needs them.
    pub(crate) fn below(&mut self, n: usize) -> usize {
        let mut byte = || self.0.split_off_first().map_or(0, |&byte| usize::from(byte));
        if n <= 256 { byte() % n } else { (byte() | byte() << 8) % n }
    }

    pub(crate) fn one_in(&mut self, n: usize) -> bool {
        self.below(n) == n - 1
    }

    pub(crate) fn among<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len().max(1))).copied()
    }
}
