//! Loads and stores. An access touches exactly the bytes that LLVM's would.

use std::iter;

use cranelift_codegen::ir::InstBuilder;

use super::addresses::MAX_OFFSET;
use super::function::Translator;
use super::types::{Part, Scalar};
use super::values::Scalars;
use super::{Result, cl};
use crate::context::Type;
use crate::dialects::llvm::{AtomicOrdering, Load, Store};
use crate::ir::Op;
use crate::target::Unsupported;

const BYTE: Scalar = Scalar::Int(8);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Plain,
    Volatile,
    Atomic,
}

/// The flags of an access that may be removed if nothing depends on it.
///
/// All such accesses are in one alias region. Cranelift 0.135 overlooks the calls that may read a
/// store without a region, and removes it if a later store overwrites it, as one after a loop does.
pub(super) fn plain() -> cl::MemFlagsData {
    cl::MemFlagsData::new().with_notrap().with_alias_region(Some(cl::AliasRegion::from_u32(0)))
}

/// Declares the region of [`plain`] in an empty function.
pub(super) fn declare_alias_region(func: &mut cl::Function) {
    func.dfg.alias_regions.push(cl::AliasRegionData { user_id: 0, description: "memory".into() });
}

impl Translator<'_> {
    pub(super) fn load(&mut self, op: Load) -> Result {
        let (ir, result) = (self.ir, op.result(self.ir));
        let access = self.access(*op, || (op.ordering(ir), op.is_volatile(ir)));
        if access == Access::Atomic {
            return self.atomic(*op);
        }
        let (base, offset) = self.address(op.address(ir))?;
        let load = |t: &mut Self, flags| t.load_value(result.ty(ir), base, offset, flags);
        let scalars =
            if access == Access::Volatile { self.volatile(load) } else { load(self, plain()) }?;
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
        if access == Access::Volatile { self.volatile(store) } else { store(self, plain()) }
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
        if matches!(scalar, Scalar::Int(8 | 16)) && self.is_optimising() {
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
