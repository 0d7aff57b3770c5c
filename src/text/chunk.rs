//! Searching and copying text a fixed number of bytes at a time.
//!
//! Most runs of text are short and of random length. A call to `memchr` or `memcpy` costs more than
//! the work on such a run, and a loop over its bytes ends in a mispredicted branch.

use wide::{CmpEq, u8x32};

/// The bytes at the start of some text, in a vector register.
#[derive(Clone, Copy)]
pub(super) struct Chunk(u8x32);

impl Chunk {
    pub(super) const LEN: usize = 32;

    /// Loads the first [`Self::LEN`] bytes of `text`, padded with zeros if it is shorter.
    #[inline(always)]
    pub(super) fn at(text: &[u8]) -> Self {
        Self(u8x32::new(text.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; Self::LEN];
            padded[..text.len()].copy_from_slice(text);
            padded
        })))
    }

    /// A bit mask of the bytes that are one of `stops`. The lowest bit is for the first byte.
    #[inline(always)]
    pub(super) fn positions_of<const N: usize>(self, stops: [u8; N]) -> u32 {
        self.mask_of(stops).to_bitmask()
    }

    /// How many bytes come before the first of `stops`, or [`Self::LEN`] if it has none.
    #[inline(always)]
    pub(super) fn len_before<const N: usize>(self, stops: [u8; N]) -> usize {
        self.positions_of(stops).trailing_zeros() as usize
    }

    /// As [`Self::len_before`], but all that is not printable ASCII is a stop too.
    #[inline(always)]
    pub(super) fn printable_len_before<const N: usize>(self, stops: [u8; N]) -> usize {
        let unprintable = !self.0.max(u8x32::splat(b' ')).min(u8x32::splat(b'~')).simd_eq(self.0);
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

/// The index of the first byte in `text` that is one of `stops`, none of which may be zero.
#[inline(always)]
pub(super) fn find_any(text: &[u8], stops: [u8; 3]) -> Option<usize> {
    match Chunk::at(text).len_before(stops) {
        Chunk::LEN => memchr::memchr3(stops[0], stops[1], stops[2], text),
        near => Some(near),
    }
}

/// Appends the first `len` bytes of `array`, by copying all of it and then truncating.
#[inline(always)]
pub(super) fn append_start<const N: usize>(out: &mut Vec<u8>, array: &[u8; N], len: usize) {
    let end = out.len() + len;
    out.extend_from_slice(array);
    out.truncate(end);
}

/// Appends the first `len` bytes of `text`. If `len` is at most `N` and `text` has `N` bytes, this
/// is a fixed-size copy, which needs no call to `memcpy`.
#[inline(always)]
pub(super) fn append_short<const N: usize>(out: &mut Vec<u8>, text: &[u8], len: usize) {
    match text.first_chunk::<N>() {
        Some(array) if len <= N => append_start(out, array, len),
        _ => out.extend_from_slice(&text[..len]),
    }
}
