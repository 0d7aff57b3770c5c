//! Sequences of numbers, as dense arrays and dense elements hold them.
//!
//! Each number takes a whole number of bytes, at least one, in little-endian order, with its
//! unused high bits clear. Only a long sequence of one-bit integers has eight in a byte.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::error::require;
use super::limits::MAX_ELEMENT_WIDTH;
use super::{Context, Float, FloatFormat, Int, InvalidValue, Type};

/// A packed sequence of integers or floats of one type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scalars {
    data: Data,
    width: u32,
    format: Option<FloatFormat>,
}

impl Scalars {
    /// How many numbers there are.
    pub fn len(&self) -> usize {
        match &self.data {
            Data::Bytes(bytes) => bytes.len() / self.stride(),
            Data::Bits(bits) => bits.len,
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number at `index`, if there is one and it is an integer.
    pub fn int(&self, index: usize) -> Option<Int> {
        let bytes = self.bytes_at(index).filter(|_| self.format.is_none())?;
        Some(Int::from_le_bytes(self.width, bytes))
    }

    /// The number at `index`, if there is one and it is a float.
    pub fn float(&self, index: usize) -> Option<Float> {
        let (format, bytes) = (self.format?, self.bytes_at(index)?);
        let mut bits = [0; 16];
        bits[..bytes.len()].copy_from_slice(bytes);
        Some(Float::from_bits(format, u128::from_le_bytes(bits)))
    }

    /// All the numbers, or none if they are floats.
    pub fn ints(&self) -> impl Iterator<Item = Int> {
        (0..).map_while(|index| self.int(index))
    }

    /// All the numbers, or none if they are integers.
    pub fn floats(&self) -> impl Iterator<Item = Float> {
        (0..).map_while(|index| self.float(index))
    }

    /// The numbers in little-endian order, each in as few whole bytes as hold it, and at least one.
    ///
    /// A long sequence of one-bit integers is stored with eight in a byte. For those the first call
    /// is linear, and makes a copy that is kept. [`int`](Self::int) needs none.
    #[doc(alias = "getRawData")]
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        match &self.data {
            Data::Bytes(bytes) => bytes,
            Data::Bits(bits) => bits.unpacked.get_or_init(|| unpack(&bits.packed, bits.len)),
        }
    }

    /// The length of [`as_bytes`](Self::as_bytes), without the copy that it may make.
    pub fn byte_len(&self) -> usize {
        match &self.data {
            Data::Bytes(bytes) => bytes.len(),
            Data::Bits(bits) => bits.len,
        }
    }

    /// The data of a long sequence of one-bit integers: eight in a byte, the lowest bit first.
    pub(crate) fn as_packed_bits(&self) -> Option<&[u8]> {
        if let Data::Bits(bits) = &self.data { Some(&bits.packed) } else { None }
    }

    /// The bytes that one number of `width` bits takes.
    pub(crate) fn stride_of(width: u32) -> usize {
        width.div_ceil(8).max(1) as usize
    }

    /// The width of the numbers of type `ty`, if they can be packed.
    pub(crate) fn width_of(ctx: &Context, ty: Type) -> Result<u32, InvalidValue> {
        let width = ty.constant_width(ctx).or(ty.float_format(ctx).map(FloatFormat::width));
        let width =
            width.ok_or_else(|| InvalidValue::new("the elements must be integers or floats"))?;
        require!(
            width <= MAX_ELEMENT_WIDTH,
            "the elements are wider than the limit of {MAX_ELEMENT_WIDTH} bits"
        );
        Ok(width)
    }

    pub(super) fn new(ctx: &Context, ty: Type, mut bytes: Vec<u8>) -> Result<Self, InvalidValue> {
        let width = Self::width_of(ctx, ty)?;
        let stride = Self::stride_of(width);
        require!(bytes.len().is_multiple_of(stride), "the data ends in the middle of an element");
        if width == 0 || !width.is_multiple_of(8) {
            let mask = (1 << (width % 8)) - 1;
            bytes.chunks_exact_mut(stride).for_each(|number| number[stride - 1] &= mask);
        }
        let data = if width == 1 && bytes.len() >= MIN_PACKED_BITS {
            Data::Bits(Bits::new(Self::pack_bits(&bytes), bytes.len()))
        } else {
            Data::Bytes(bytes.into())
        };
        Ok(Self { data, width, format: ty.float_format(ctx) })
    }

    /// Packs bytes that are zero or one: eight in a byte, the lowest bit first.
    pub(crate) fn pack_bits(bits: &[u8]) -> Vec<u8> {
        bits.chunks(8).map(|bits| bits.iter().rfold(0, |byte, bit| byte << 1 | bit)).collect()
    }

    /// `len` one-bit integers, from just enough bytes that have eight each, the lowest bit first.
    pub(crate) fn from_packed_bits(packed: Vec<u8>, len: usize) -> Self {
        let data = match len {
            MIN_PACKED_BITS.. => Data::Bits(Bits::new(packed, len)),
            _ => Data::Bytes(unpack(&packed, len)),
        };
        Self { data, width: 1, format: None }
    }

    /// Keeps only the first `count` numbers, if the rest only repeats them. `count` is
    /// one or two, and divides the length.
    pub(super) fn drop_repeats(&mut self, count: usize) {
        let repeats =
            |bytes: &[u8], size| bytes.len() > size && bytes[size..] == bytes[..bytes.len() - size];
        let first = match &self.data {
            Data::Bytes(bytes) if repeats(bytes, count * self.stride()) => {
                bytes[..count * self.stride()].into()
            }
            Data::Bits(bits) if repeats(&bits.packed[..bits.len / 8], 1) => {
                // The whole bytes are equal, so the last two hold all the other comparisons.
                let tail = &bits.packed[bits.len / 8 - 1..];
                if !repeats(&unpack(tail, 8 + bits.len % 8), count) {
                    return;
                }
                unpack(tail, count)
            }
            _ => return,
        };
        self.data = Data::Bytes(first);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        match &self.data {
            Data::Bytes(bytes) => bytes.len(),
            Data::Bits(bits) => {
                size_of::<Bits>() + bits.packed.len() + bits.unpacked.get().map_or(0, |_| bits.len)
            }
        }
    }

    pub(crate) fn width(&self) -> u32 {
        self.width
    }

    fn stride(&self) -> usize {
        Self::stride_of(self.width)
    }

    /// The part of [`as_bytes`](Self::as_bytes) that is the number at `index`, without the copy that
    /// it may make.
    pub fn bytes_at(&self, index: usize) -> Option<&[u8]> {
        match &self.data {
            Data::Bytes(bytes) => {
                bytes.get(index.checked_mul(self.stride())?..)?.get(..self.stride())
            }
            Data::Bits(bits) if index >= bits.len => None,
            Data::Bits(bits) => Some(if bit(&bits.packed, index) == 0 { &[0] } else { &[1] }),
        }
    }
}

/// The width and the number of numbers decide the variant, so equal sequences are stored alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Data {
    Bytes(Box<[u8]>),
    Bits(Box<Bits>),
}

/// Fewer one-bit integers than this take less memory with a byte each.
const MIN_PACKED_BITS: usize = 64;

#[derive(Clone, Debug)]
struct Bits {
    /// The lowest bit of each byte comes first, and those past the end are clear.
    packed: Box<[u8]>,
    len: usize,
    /// A byte for each bit, made on first use.
    unpacked: OnceLock<Box<[u8]>>,
}

impl Bits {
    fn new(mut packed: Vec<u8>, len: usize) -> Box<Self> {
        if !len.is_multiple_of(8) {
            packed[len / 8] &= (1 << (len % 8)) - 1;
        }
        Box::new(Self { packed: packed.into(), len, unpacked: OnceLock::new() })
    }
}

impl PartialEq for Bits {
    fn eq(&self, other: &Self) -> bool {
        (self.len, &self.packed) == (other.len, &other.packed)
    }
}

impl Eq for Bits {}

impl Hash for Bits {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.len, &self.packed).hash(state);
    }
}

fn bit(packed: &[u8], index: usize) -> u8 {
    packed[index / 8] >> (index % 8) & 1
}

fn unpack(packed: &[u8], len: usize) -> Box<[u8]> {
    (0..len).map(|index| bit(packed, index)).collect()
}
