//! Searching and copying text a fixed number of bytes at a time.
//!
//! Most runs of text are short and of random length. A call to `memchr` or `memcpy` costs more than
//! the work on such a run, and a loop over its bytes ends in a mispredicted branch.

use wide::u8x32;

/// The bytes at the start of some text, in a vector register.
#[derive(Clone, Copy)]
pub(super) struct Chunk(u8x32);

impl Chunk {
    pub(super) const LEN: usize = 32;

    /// Pads a `text` that is too short with zeros.
    #[inline(always)]
    pub(super) fn at(text: &[u8]) -> Self {
        Self(u8x32::from_array(text.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; Self::LEN];
            padded[..text.len()].copy_from_slice(text);
            padded
        })))
    }

    /// A bit for each byte that is one of `stops`, the lowest for the first.
    #[inline(always)]
    pub(super) fn places_of<const N: usize>(self, stops: [u8; N]) -> u32 {
        self.mask_of(stops).to_bitmask()
    }

    /// How many bytes come before the first of `stops`, or [`Self::LEN`] if it has none.
    #[inline(always)]
    pub(super) fn len_before<const N: usize>(self, stops: [u8; N]) -> usize {
        self.places_of(stops).trailing_zeros() as usize
    }

    /// As [`Self::len_before`], but all that is not printable ASCII is a stop too.
    #[inline(always)]
    pub(super) fn printable_len_before<const N: usize>(self, stops: [u8; N]) -> usize {
        let unprintable = self.0.max(u8x32::splat(b' ')).min(u8x32::splat(b'~')).simd_ne(self.0);
        (self.mask_of(stops) | unprintable).to_bitmask().trailing_zeros() as usize
    }

    /// Appends its first `len` bytes.
    #[inline(always)]
    pub(super) fn append_to(self, out: &mut Vec<u8>, len: usize) {
        append_start(out, &self.0.to_array(), len);
    }

    #[inline(always)]
    fn mask_of<const N: usize>(self, stops: [u8; N]) -> u8x32 {
        let is = |stop| self.0.simd_eq(u8x32::splat(stop));
        stops.into_iter().fold(u8x32::splat(0), |mask, stop| mask | is(stop))
    }
}

/// The place of the first of `stops` in `text`. None of them is zero.
#[inline(always)]
pub(super) fn find_any(text: &[u8], stops: [u8; 3]) -> Option<usize> {
    match Chunk::at(text).len_before(stops) {
        Chunk::LEN => memchr::memchr3(stops[0], stops[1], stops[2], text),
        near => Some(near),
    }
}

/// Appends the first `len` bytes of `array`, by copying all of it and cutting back.
#[inline(always)]
pub(super) fn append_start<const N: usize>(out: &mut Vec<u8>, array: &[u8; N], len: usize) {
    let end = out.len() + len;
    out.extend_from_slice(array);
    out.truncate(end);
}

/// Appends the first `len` bytes of `text`, without a call if they are at most `N` and `text` has
/// that many.
#[inline(always)]
pub(super) fn append_short<const N: usize>(out: &mut Vec<u8>, text: &[u8], len: usize) {
    match text.first_chunk::<N>() {
        Some(array) if len <= N => append_start(out, array, len),
        _ => out.extend_from_slice(&text[..len]),
    }
}
