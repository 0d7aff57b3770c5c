//! Writing the format's primitives, as `decoder` describes them.

/// What fills the gap before aligned data.
pub(super) const PADDING: u8 = 0xCB;

/// A growing buffer.
#[derive(Default)]
pub(super) struct Encoder {
    pub(super) buffer: Vec<u8>,
}

impl Encoder {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.buffer.len()
    }

    #[inline]
    pub(super) fn byte(&mut self, byte: u8) {
        self.buffer.push(byte);
    }

    #[inline]
    pub(super) fn bytes(&mut self, bytes: &[u8]) {
        self.buffer.extend_from_slice(bytes);
    }

    #[inline(always)]
    pub(super) fn varint(&mut self, value: u64) {
        let len = varint_len(value);
        if len > 8 {
            return self.widest_varint(value);
        }
        // Storing a whole word and cutting it is quicker than copying a varying number of bytes.
        let end = self.len() + len;
        self.bytes(&varint_bytes(value, len));
        self.buffer.truncate(end);
    }

    #[cold]
    fn widest_varint(&mut self, value: u64) {
        self.byte(0);
        self.bytes(&value.to_le_bytes());
    }

    /// A count or an index.
    #[inline(always)]
    pub(super) fn usize(&mut self, value: usize) {
        self.varint(value as u64);
    }

    /// A varint in zigzag encoding.
    #[inline]
    pub(super) fn signed_varint(&mut self, value: i64) {
        self.varint((value << 1 ^ value >> 63) as u64);
    }

    /// A varint whose lowest bit is `flag`. The highest bit of `value` must be clear.
    #[inline(always)]
    pub(super) fn varint_with_flag(&mut self, value: u64, flag: bool) {
        self.varint(value << 1 | u64::from(flag));
    }
}

/// The number of bytes in the shortest varint for `value`.
#[inline(always)]
pub(super) fn varint_len(value: u64) -> usize {
    ((value | 1).ilog2() as usize / 7 + 1).min(9)
}

/// The varint of `len` bytes for `value`, followed by zeros. `len` is at most eight.
#[inline(always)]
pub(super) fn varint_bytes(value: u64, len: usize) -> [u8; 8] {
    ((value << 1 | 1) << (len - 1)).to_le_bytes()
}
