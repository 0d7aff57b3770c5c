//! Addresses, loads and stores. An access touches exactly the bytes that LLVM's would.

use std::iter;

use cranelift_codegen::ir::InstBuilder;
use smallvec::SmallVec;

use super::function::Translator;
use super::integers::as_signed;
use super::types::{Part, Scalar};
use super::values::{Base, Lane, Scalars, Source};
use super::{Result, cl};
use crate::context::Type;
use crate::dialects::llvm::{AtomicOrdering, GepIndex, GetElementPtr, Load, Store};
use crate::ir::{Op, Value};
use crate::target::Unsupported;

/// The flags of an access that may be removed if nothing depends on it.
pub(super) const PLAIN: cl::MemFlagsData = cl::MemFlagsData::new().with_notrap();

/// The largest offset that is kept apart from its base. Cranelift adds frame offsets to it in 32 bits.
const MAX_OFFSET: u64 = 1 << 24;

const BYTE: Scalar = Scalar::Int(8);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Plain,
    Volatile,
    Atomic,
}

impl Translator<'_> {
    pub(super) fn element_pointer(&mut self, op: GetElementPtr) -> Result {
        let ir = self.ir;
        let (mut ty, mut offset) = (op.element_type(ir), 0_i64);
        let mut scaled = SmallVec::<[(Value, i64); 2]>::new();
        for (depth, index) in op.indices(ir).enumerate() {
            // An index that is not known gives the offset of element 1, which is the stride.
            let (number, unknown) = match index {
                GepIndex::Constant(number) => (number.into(), None),
                GepIndex::Dynamic(value) => match self.known_int(value) {
                    Some(bits) => (as_signed(bits, self.index_width(value)?) as i64, None),
                    None => (1, Some(value)),
                },
            };
            let bytes;
            (ty, bytes) = match depth {
                0 => (ty, number.wrapping_mul(self.types.layout(ty)?.stride() as i64)),
                _ => self.types.element(ty, number)?,
            };
            match unknown {
                Some(value) => scaled.push((value, bytes)),
                None => offset = offset.wrapping_add(bytes),
            }
        }
        let mut lanes = SmallVec::<[Source; 1]>::new();
        for lane in 0..self.types.parts(op.result(ir).ty(ir))?.len() {
            let (mut base, start) = self.split_address(self.lane_source(op.base(ir), lane)?)?;
            for &(index, stride) in &scaled {
                let (from, to) = (Scalar::Int(self.index_width(index)?), Scalar::Int(64));
                let lane = Lane { args: [self.lane(index, lane)?; 3], from, to };
                let index = self.int_cast(true, lane);
                let bytes = self.multiply_by(index, stride as u64);
                let address = self.base_address(base)?;
                base = Base::Register(self.ins().iadd(address, bytes));
            }
            let offset = offset.wrapping_add(start.into());
            lanes.push(if offset.unsigned_abs() <= MAX_OFFSET {
                Source::Address(base, offset as i32)
            } else {
                let address = self.base_address(base)?;
                Source::Register(self.ins().iadd_imm_s(address, offset))
            });
        }
        self.values.set(op.result(ir), lanes);
        Ok(())
    }

    fn index_width(&mut self, index: Value) -> Result<u32> {
        Ok(self.types.scalar(index.ty(self.ir).scalar(self.ir))?.bits())
    }

    /// Only a shift becomes part of an addressing mode, and Cranelift may not be optimising.
    pub(super) fn multiply_by(&mut self, value: cl::Value, factor: u64) -> cl::Value {
        match factor {
            1 => value,
            _ if factor.is_power_of_two() => self.shift_left(value, factor.ilog2() as usize),
            _ => self.ins().imul_imm_s(value, factor as i64),
        }
    }

    fn split_address(&mut self, source: Source) -> Result<(Base, i32)> {
        match source {
            Source::Address(base, offset) => Ok((base, offset)),
            _ => Ok((Base::Register(self.materialize(source)?), 0)),
        }
    }

    /// A register and an offset whose sum is `pointer`.
    pub(super) fn address(&mut self, pointer: Value) -> Result<(cl::Value, i32)> {
        let (base, offset) = self.split_address(self.lane_source(pointer, 0)?)?;
        Ok((self.base_address(base)?, offset))
    }

    pub(super) fn load(&mut self, op: Load) -> Result {
        let (ir, result) = (self.ir, op.result(self.ir));
        let access = self.access(*op, || (op.ordering(ir), op.is_volatile(ir)));
        if access == Access::Atomic {
            return self.atomic(*op);
        }
        let (base, offset) = self.address(op.address(ir))?;
        let load = |t: &mut Self, flags| t.load_value(result.ty(ir), base, offset, flags);
        let scalars =
            if access == Access::Volatile { self.volatile(load) } else { load(self, PLAIN) }?;
        self.define(result, &scalars);
        Ok(())
    }

    pub(super) fn store(&mut self, op: Store) -> Result {
        let (ir, value) = (self.ir, op.value(self.ir));
        let access = self.access(*op, || (op.ordering(ir), op.is_volatile(ir)));
        if access == Access::Atomic {
            return self.atomic(*op);
        }
        let (scalars, (base, offset)) = (self.scalars(value)?, self.address(op.address(ir))?);
        let store =
            |t: &mut Self, flags| t.store_value(value.ty(ir), &scalars, base, offset, flags);
        if access == Access::Volatile { self.volatile(store) } else { store(self, PLAIN) }
    }

    /// Loads and stores are half of unoptimised code, and have few distinct properties. So `read`
    /// is called once for each dictionary of them.
    fn access(&mut self, op: Op, read: impl FnOnce() -> (AtomicOrdering, bool)) -> Access {
        *self.accesses.entry(op.properties(self.ir)).or_insert_with(|| match read() {
            (AtomicOrdering::NotAtomic, false) => Access::Plain,
            (AtomicOrdering::NotAtomic, true) => Access::Volatile,
            _ => Access::Atomic,
        })
    }

    /// Runs `access` with the flags of an access that may trap, which keep an unused load. The
    /// sequence points take no code, and Cranelift's alias analysis carries nothing across them.
    pub(super) fn volatile<T>(
        &mut self,
        access: impl FnOnce(&mut Self, cl::MemFlagsData) -> T,
    ) -> T {
        self.ins().sequence_point();
        let result = access(self, cl::MemFlagsData::new());
        self.ins().sequence_point();
        result
    }

    pub(super) fn load_value(
        &mut self,
        ty: Type,
        base: cl::Value,
        offset: i32,
        flags: cl::MemFlagsData,
    ) -> Result<Scalars> {
        let (parts, mut scalars) = (self.types.parts(ty)?, Scalars::new());
        while let Some(part) = parts.get(scalars.len()) {
            let offset = offset_of(part, offset)?;
            match part.packed_lanes {
                None => scalars.push(self.load_scalar(part.scalar, base, offset, flags)),
                Some(lanes) => {
                    let offsets = (offset..).take(packed_size(part.scalar, lanes));
                    let bytes: Scalars =
                        offsets.map(|at| self.load_scalar(BYTE, base, at, flags)).collect();
                    scalars.extend(self.regroup(&bytes, BYTE, part.scalar, lanes.into()));
                }
            }
        }
        Ok(scalars)
    }

    pub(super) fn store_value(
        &mut self,
        ty: Type,
        scalars: &[cl::Value],
        base: cl::Value,
        offset: i32,
        flags: cl::MemFlagsData,
    ) -> Result {
        let (parts, mut next) = (self.types.parts(ty)?, 0);
        while let Some(part) = parts.get(next) {
            let offset = offset_of(part, offset)?;
            let run = &scalars[next..][..part.packed_lanes.map_or(1, usize::from)];
            match part.packed_lanes {
                None => self.store_scalar(part.scalar, run[0], base, offset, flags),
                Some(lanes) => {
                    let bytes =
                        self.regroup(run, part.scalar, BYTE, packed_size(part.scalar, lanes));
                    for (byte, at) in bytes.into_iter().zip(offset..) {
                        self.store_scalar(BYTE, byte, base, at, flags);
                    }
                }
            }
            next += run.len();
        }
        Ok(())
    }

    pub(super) fn load_scalar(
        &mut self,
        scalar: Scalar,
        base: cl::Value,
        offset: i32,
        flags: cl::MemFlagsData,
    ) -> cl::Value {
        if matches!(scalar, Scalar::Int(8 | 16)) && self.layout.is_some() {
            // The hardware extends it in any case, and `resize` uses that.
            let wide = match scalar {
                BYTE => self.ins().uload8(cl::types::I64, flags, base, offset),
                _ => self.ins().uload16(cl::types::I64, flags, base, offset),
            };
            return self.ins().ireduce(scalar.machine(), wide);
        }
        let mut value = None;
        for (ty, start) in pieces(scalar) {
            let piece = self.ins().load(ty, flags, base, offset + start);
            let piece = self.resize(piece, scalar.machine(), false);
            value = Some(value.map_or(piece, |lower| {
                let piece = self.shift_left(piece, 8 * start as usize);
                self.ins().bor(lower, piece)
            }));
        }
        self.wrap(value.expect("a scalar has a byte"), scalar.bits())
    }

    pub(super) fn store_scalar(
        &mut self,
        scalar: Scalar,
        value: cl::Value,
        base: cl::Value,
        offset: i32,
        flags: cl::MemFlagsData,
    ) {
        for (ty, start) in pieces(scalar) {
            let piece =
                if start == 0 { value } else { self.shift_right(value, 8 * start as usize) };
            let piece = self.resize(piece, ty, false);
            self.ins().store(flags, piece, base, offset + start);
        }
    }
}

/// The type and the offset of each access that covers a scalar. An `i56` takes 4, 2 and 1 bytes.
fn pieces(scalar: Scalar) -> impl Iterator<Item = (cl::Type, i32)> {
    let (size, mut start) = (scalar.bits().div_ceil(8), 0);
    iter::from_fn(move || {
        let bytes = 1 << (size - start).checked_ilog2()?;
        let piece = if scalar.is_float() { scalar } else { Scalar::Int(8 * bytes) };
        start += bytes;
        Some((piece.machine(), (start - bytes) as i32))
    })
}

fn packed_size(lane: Scalar, lanes: u16) -> usize {
    (lane.bits() as usize * usize::from(lanes)).div_ceil(8)
}

fn offset_of(part: &Part, start: i32) -> Result<i32> {
    if part.offset > MAX_OFFSET {
        return Err(Unsupported::new("its value has too much padding: keep it in memory"));
    }
    Ok(start + part.offset as i32)
}
