//! The pieces in which values cross a call, each in one register or one slot on the stack.

use cranelift_codegen::entity::packed_option::ReservedValue;
use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::types::{F64, I64, I64X2};
use smallvec::SmallVec;

use super::{Convention, refuse};
use crate::context::Type;
use crate::dialects::llvm::{ArrayType, Func, StructType};
use crate::ir::Ir;
use crate::target::native::function::Translator;
use crate::target::native::memory::plain;
use crate::target::native::types::{Part, Scalar, Types};
use crate::target::native::values::Scalars;
use crate::target::native::{Result, cl};

/// An `index` counts the scalars of all arguments, or those of the result.
#[derive(Clone, Copy)]
pub(super) enum Piece {
    Whole {
        index: usize,
        scalar: Scalar,
        is_signed: bool,
    },
    /// 64 bits of a wider integer.
    Half {
        index: usize,
        width: u32,
        is_signed: bool,
        is_high: bool,
    },
    /// The lanes of a vector that fill one register, or its start, with `stride` bits for each.
    Lanes {
        index: usize,
        count: u32,
        scalar: Scalar,
        stride: u32,
    },
    /// Up to 8 bytes of a `byval` argument.
    Word {
        index: usize,
        offset: i32,
        size: u32,
    },
    /// The memory of a `byval` argument, which Cranelift copies.
    Memory {
        index: usize,
    },
    /// Fills a register or a slot that LLVM leaves unused.
    Padding,
    /// Points to the memory for a result that the registers cannot hold.
    ResultAddress,
    /// A register that may hold a variadic argument, with its offset in the register save area.
    VariadicRegister(i32),
    /// The address of the variadic arguments on the stack.
    VariadicStack,
    /// The function to which a [`Thunk`](super::Thunk) goes on.
    Callee,
}

pub(super) type Pieces = SmallVec<[(Piece, cl::Type); 4]>;

/// Cuts values into pieces, as LLVM's type legalization does.
pub(super) struct Splitter<'s, 'a> {
    pub(super) ir: &'a Ir,
    pub(super) types: &'s mut Types<'a>,
    convention: Convention,
    function: Func,
    /// The index of the next scalar.
    pub(super) index: usize,
}

impl<'s, 'a> Splitter<'s, 'a> {
    /// For the signature of `function`, or for a call in it.
    pub(super) fn new(
        ir: &'a Ir,
        types: &'s mut Types<'a>,
        convention: Convention,
        function: Func,
    ) -> Self {
        Self { ir, types, convention, function, index: 0 }
    }

    pub(super) fn split(&mut self, ty: Type, extension: cl::ArgumentExtension) -> Result<Pieces> {
        let mut pieces = Pieces::new();
        self.add(ty, extension == cl::ArgumentExtension::Sext, &mut pieces)?;
        Ok(pieces)
    }

    fn add(&mut self, ty: Type, is_signed: bool, out: &mut Pieces) -> Result {
        let ir = self.ir;
        let parts = self.types.parts(ty)?;
        let Some(&Part { scalar, .. }) = parts.first() else { return Ok(()) };
        if let Some(fields) = ty.cast::<StructType>(ir) {
            return fields.fields(ir).try_for_each(|field| self.add(field, false, out));
        } else if let Some(array) = ty.cast::<ArrayType>(ir) {
            let element = array.element(ir);
            return (0..array.length(ir)).try_for_each(|_| self.add(element, false, out));
        }
        // A vector of one lane goes as its scalar, except that AArch64 keeps integers in a vector register.
        let stays_vector = self.convention == Convention::AArch64
            && matches!(scalar, Scalar::Int(2..=64))
            && ty.shape(ir).is_some();
        if parts.len() == 1 && !stays_vector {
            self.add_scalar(scalar, is_signed, out);
        } else if !self.add_vector(scalar, parts.len() as u32, out) {
            return refuse(format_args!("passing a '{}' on this target", ty.brief(ir)));
        }
        Ok(())
    }

    fn add_scalar(&mut self, scalar: Scalar, is_signed: bool, out: &mut Pieces) {
        let index = self.index;
        self.index += 1;
        match scalar {
            Scalar::Int(width @ 65..) => out.extend(
                [false, true]
                    .map(|is_high| (Piece::Half { index, width, is_signed, is_high }, I64)),
            ),
            _ => out.push((Piece::Whole { index, scalar, is_signed }, scalar.machine())),
        }
    }

    /// Returns whether the vector has one of the shapes that vector registers hold.
    fn add_vector(&mut self, scalar: Scalar, lanes: u32, out: &mut Pieces) -> bool {
        let is_mask = scalar == Scalar::Int(1) && self.convention == Convention::SystemV;
        let stride = if is_mask { 128 / lanes } else { scalar.bits() };
        let bits = stride * lanes;
        let is_regular = lanes.is_power_of_two() || (lanes == 3 && stride == 32);
        let fits_registers = match self.convention {
            Convention::SystemV => (bits <= 128 && !is_mask) || !self.has_avx(),
            Convention::AArch64 => bits >= 64 || lanes == 1,
            Convention::Windows => false,
        };
        if !(is_regular && fits_registers && matches!(stride, 8 | 16 | 32 | 64)) {
            return false;
        }
        let count = lanes.min(128 / stride);
        for _ in 0..lanes / count {
            let piece = Piece::Lanes { index: self.index, count, scalar, stride };
            out.push((piece, if bits <= 64 { F64 } else { I64X2 }));
            self.index += count as usize;
        }
        true
    }

    /// Whether LLVM would use wider registers, or those for masks.
    fn has_avx(&self) -> bool {
        let ir = self.ir;
        let features = self.function.target_features(ir).map(|all| all.features(ir));
        features.into_iter().flatten().any(|feature| feature.as_bytes(ir).starts_with(b"+avx"))
    }
}

impl Translator<'_> {
    /// The register that holds a piece of `scalars`.
    pub(super) fn pack(&mut self, piece: Piece, ty: cl::Type, scalars: &[cl::Value]) -> cl::Value {
        match piece {
            Piece::Whole { index, scalar: Scalar::Int(width), is_signed } => {
                let value = scalars[index];
                let value = if is_signed { self.sign_extend(value, width) } else { value };
                self.resize(value, ty, is_signed)
            }
            Piece::Whole { index, .. } | Piece::Memory { index } => scalars[index],
            Piece::Half { index, width, is_signed, is_high } => {
                let value = scalars[index];
                let value = if is_signed { self.sign_extend(value, width) } else { value };
                let (low, high) = self.ins().isplit(value);
                if is_high { high } else { low }
            }
            Piece::Lanes { index, count, stride, .. } => {
                let mut words = scalars[index..][..count as usize].chunks((64 / stride) as usize);
                let low = self.pack_word(words.next().unwrap_or_default(), stride);
                if ty == F64 {
                    return self.bitcast(low, F64);
                }
                let high = self.pack_word(words.next().unwrap_or_default(), stride);
                let vector = self.ins().scalar_to_vector(I64X2, low);
                self.ins().insertlane(vector, high, 1)
            }
            Piece::Word { index, offset, size } => {
                let word = self.load_scalar(Scalar::Int(size * 8), scalars[index], offset, plain());
                self.resize(word, I64, false)
            }
            Piece::Padding => self.zero(if ty == F64 { Scalar::F64 } else { Scalar::Int(64) }),
            _ => unreachable!("the piece is no part of a value"),
        }
    }

    fn pack_word(&mut self, lanes: &[cl::Value], stride: u32) -> cl::Value {
        let mut word = self.int(I64, 0);
        for (number, &lane) in (0..).zip(lanes) {
            let bits = self.bitcast(lane, self.type_of(lane).as_int());
            let bits = self.resize(bits, I64, false);
            let placed = self.ins().ishl_imm_u(bits, i64::from(number * stride));
            word = self.ins().bor(word, placed);
        }
        word
    }

    /// Sets the scalars that `register` holds. A low half must come before its high half.
    pub(super) fn unpack(&mut self, piece: Piece, register: cl::Value, scalars: &mut Scalars) {
        match piece {
            Piece::Whole { index, scalar, .. } => {
                scalars[index] = self.without_high_bits(register, scalar);
            }
            Piece::Memory { index } | Piece::Half { index, is_high: false, .. } => {
                scalars[index] = register;
            }
            Piece::Half { index, width, .. } => {
                let whole = self.ins().iconcat(scalars[index], register);
                scalars[index] = self.wrap(whole, width);
            }
            Piece::Lanes { index, count, scalar, stride } => {
                for (lane, start) in scalars[index..].iter_mut().zip((0..count).map(|n| n * stride))
                {
                    let word = match self.type_of(register) {
                        F64 => self.bitcast(register, I64),
                        _ => self.ins().extractlane(register, (start / 64) as u8),
                    };
                    let bits = self.ins().ushr_imm_u(word, i64::from(start % 64));
                    let bits = self.resize(bits, scalar.machine().as_int(), false);
                    let value = self.bitcast(bits, scalar.machine());
                    *lane = self.without_high_bits(value, scalar);
                }
            }
            _ => {}
        }
    }

    /// The other side of a call may leave anything above the width of an integer.
    pub(super) fn without_high_bits(&mut self, register: cl::Value, scalar: Scalar) -> cl::Value {
        match scalar {
            Scalar::Int(width) => {
                let narrow = self.resize(register, scalar.machine(), false);
                self.wrap(narrow, width)
            }
            _ => register,
        }
    }
}

/// Room for what [`Translator::unpack`] sets.
pub(super) fn unset_scalars(count: usize) -> Scalars {
    Scalars::from_elem(cl::Value::reserved_value(), count)
}
