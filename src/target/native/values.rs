//! What stands for each value of the IR, and the ops that only rearrange scalars.
//!
//! Constants and addresses get no instruction where they are defined, but one at each use. Front ends
//! put them all in the entry block, from where each would hold a register or a spill slot throughout
//! the function.

use std::ops::Range;

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::immediates::{Ieee16, Ieee32, Ieee64};
use hashbrown::HashMap;
use smallvec::SmallVec;

use super::branches::block_address;
use super::function::{Translator, reset};
use super::types::Scalar;
use super::{POINTER, Result, cl};
use crate::context::Int;
use crate::definition::Symbol;
use crate::dialects::llvm::{ExtractValue, InsertValue};
use crate::ir::{Op, Value};
use crate::target::Unsupported;
use crate::target::constant::{Constant, Kind, num_parts};

pub(super) type Scalars = SmallVec<[cl::Value; 4]>;

/// How to get one scalar into a register.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Register(cl::Value),
    /// The low and the high half of its bits. A `u128` would double the alignment.
    Number(cl::Type, [u64; 2]),
    /// An address with a constant offset, which a load or a store adds for free.
    Address(Base, i32),
}

#[derive(Clone, Copy)]
pub(super) enum Base {
    Register(cl::Value),
    /// With its address, which all loads and stores share. That saves translating an instruction for
    /// each, and most fold it into their addressing mode, so that it needs no register.
    Slot(cl::StackSlot, cl::Value),
    Symbol(Symbol),
}

#[derive(Default)]
pub(super) struct Values {
    /// Where the sources of each value start and end.
    ranges: HashMap<Value, (u32, u32)>,
    sources: Vec<Source>,
}

/// The operands of an op for one lane of its result. A scalar op has one lane.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    /// Those that the op lacks repeat the first.
    pub(super) args: [cl::Value; 3],
    /// The type of the first operand.
    pub(super) from: Scalar,
    pub(super) to: Scalar,
}

impl Source {
    fn number(ty: cl::Type, bits: u128) -> Self {
        Self::Number(ty, [bits as u64, (bits >> 64) as u64])
    }
}

impl Values {
    pub(super) fn clear(&mut self) {
        reset(&mut self.ranges);
        self.sources.clear();
    }

    pub(super) fn of(&self, value: Value) -> &[Source] {
        &self.sources[self.range(value)]
    }

    pub(super) fn set(&mut self, value: Value, sources: impl IntoIterator<Item = Source>) {
        let start = self.sources.len();
        self.sources.extend(sources);
        self.set_range(value, start..self.sources.len());
    }

    /// Makes `value` a copy of these scalars of `whole`.
    fn copy(&mut self, value: Value, whole: Value, part: Range<usize>) {
        let (start, first) = (self.sources.len(), self.range(whole).start);
        self.sources.extend_from_within(first + part.start..first + part.end);
        self.set_range(value, start..self.sources.len());
    }

    fn range(&self, value: Value) -> Range<usize> {
        let (start, end) = *self.ranges.get(&value).expect("a definition dominates its uses");
        start as usize..end as usize
    }

    fn set_range(&mut self, value: Value, range: Range<usize>) {
        let end = u32::try_from(range.end).expect("a function has under 2^32 scalars");
        self.ranges.insert(value, (range.start as u32, end));
    }
}

impl Translator<'_> {
    pub(super) fn define(&mut self, value: Value, scalars: &[cl::Value]) {
        self.values.set(value, scalars.iter().copied().map(Source::Register));
    }

    /// The register of a value that is one scalar.
    pub(super) fn scalar(&mut self, value: Value) -> Result<cl::Value> {
        match *self.values.of(value) {
            [source] => self.materialize(source),
            _ => Err(Unsupported::new("it needs a scalar operand")),
        }
    }

    pub(super) fn scalars(&mut self, value: Value) -> Result<Scalars> {
        self.values.range(value).map(|index| self.materialize(self.values.sources[index])).collect()
    }

    /// The bits of an integer constant.
    pub(super) fn known_int(&self, value: Value) -> Option<u128> {
        match *self.values.of(value) {
            [Source::Number(ty, halves)] if ty.is_int() => Some(join(halves)),
            _ => None,
        }
    }

    /// The symbol whose address `value` is.
    pub(super) fn known_symbol(&self, value: Value) -> Option<Symbol> {
        match *self.values.of(value) {
            [Source::Address(Base::Symbol(symbol), 0)] => Some(symbol),
            _ => None,
        }
    }

    pub(super) fn materialize(&mut self, source: Source) -> Result<cl::Value> {
        Ok(match source {
            Source::Register(value) => value,
            Source::Number(ty, halves) => self.number(ty, join(halves)),
            Source::Address(Base::Slot(slot, _), offset @ 0..) => {
                self.ins().stack_addr(POINTER, slot, offset)
            }
            Source::Address(base, offset) => {
                let base = self.base_address(base)?;
                if offset == 0 { base } else { self.ins().iadd_imm_s(base, i64::from(offset)) }
            }
        })
    }

    pub(super) fn base_address(&mut self, base: Base) -> Result<cl::Value> {
        match base {
            Base::Register(value) => Ok(value),
            Base::Slot(slot, _) => Ok(self.ins().stack_addr(POINTER, slot, 0)),
            Base::Symbol(symbol) => self.symbol_address(symbol),
        }
    }

    pub(super) fn zero(&mut self, scalar: Scalar) -> cl::Value {
        self.number(scalar.machine(), 0)
    }

    fn number(&mut self, ty: cl::Type, bits: u128) -> cl::Value {
        match ty {
            cl::types::F16 => self.ins().f16const(Ieee16::with_bits(bits as u16)),
            cl::types::F32 => self.ins().f32const(Ieee32::with_bits(bits as u32)),
            cl::types::F64 => self.ins().f64const(Ieee64::with_bits(bits as u64)),
            cl::types::F128 => {
                let constant = self.func.dfg.constants.insert(bits.to_le_bytes()[..].into());
                self.ins().f128const(constant)
            }
            _ => self.int(ty, bits),
        }
    }

    /// Defines the result of `op` lane by lane. An operand that is not a vector is given to each.
    pub(super) fn for_each_lane(
        &mut self,
        op: Op,
        mut compute: impl FnMut(&mut Self, Lane) -> Result<cl::Value>,
    ) -> Result {
        let (ir, result) = (self.ir, op.result(self.ir, 0));
        let from = self.types.parts(op.operand(ir, 0).ty(ir))?;
        let to = self.types.parts(result.ty(ir))?;
        let mut scalars = Scalars::new();
        for (lane, to_part) in to.iter().enumerate() {
            let mut args = [self.lane(op.operand(ir, 0), lane)?; 3];
            for (arg, operand) in args.iter_mut().zip(op.operands(ir)).skip(1) {
                *arg = self.lane(operand, lane)?;
            }
            scalars.push(compute(self, Lane { args, from: from[0].scalar, to: to_part.scalar })?);
        }
        self.define(result, &scalars);
        Ok(())
    }

    pub(super) fn lane(&mut self, value: Value, lane: usize) -> Result<cl::Value> {
        self.materialize(self.lane_source(value, lane)?)
    }

    pub(super) fn lane_source(&self, value: Value, lane: usize) -> Result<Source> {
        let sources = self.values.of(value);
        let source = sources.get(if sources.len() == 1 { 0 } else { lane });
        source.copied().ok_or_else(|| Unsupported::new("its operands differ in shape"))
    }

    /// Translates a constant op.
    pub(super) fn constant(&mut self, op: Op) -> Result {
        let constant = Constant::of_op(self.ir, op)?.expect("the op is a constant");
        let start = self.values.sources.len();
        self.push_constant(&constant)?;
        self.values.set_range(op.result(self.ir, 0), start..self.values.sources.len());
        Ok(())
    }

    fn push_constant(&mut self, constant: &Constant<'_>) -> Result {
        let parts = self.types.parts(constant.ty)?;
        let Some(first) = parts.first() else { return Ok(()) };
        let source = match &constant.kind {
            Kind::Zero | Kind::Undef | Kind::Poison => {
                let zeros = parts.iter().map(|part| Source::number(part.scalar.machine(), 0));
                self.values.sources.extend(zeros);
                return Ok(());
            }
            Kind::Bytes(_) | Kind::Numbers(_) | Kind::Parts(_) => {
                let mut indices = 0..num_parts(self.ir, constant.ty).unwrap_or(0);
                return indices
                    .try_for_each(|index| self.push_constant(&constant.part(self.ir, index)?));
            }
            Kind::Int(value) => Source::number(first.scalar.machine(), unsigned_bits(value)),
            Kind::Float(value) => Source::number(first.scalar.machine(), value.bits()),
            Kind::Address(symbol) | Kind::LocalEquivalent(symbol) => {
                Source::Address(Base::Symbol(*symbol), 0)
            }
            Kind::BlockAddress(address) => {
                Source::number(POINTER, block_address(self.ir, *address).into())
            }
            Kind::Expression(_) => unreachable!("a constant op has no operands"),
        };
        self.values.sources.push(source);
        Ok(())
    }

    /// Translates an op whose result has the scalars of its first operand.
    pub(super) fn forward(&mut self, op: Op) -> Result {
        let (operand, result) = (op.operand(self.ir, 0), op.result(self.ir, 0));
        self.types.parts(result.ty(self.ir))?;
        self.values.copy(result, operand, 0..self.values.of(operand).len());
        Ok(())
    }

    pub(super) fn extract_value(&mut self, op: ExtractValue) -> Result {
        let (ir, whole) = (self.ir, op.container(self.ir));
        let part = self.types.scalars_at(whole.ty(ir), op.position(ir).values(ir))?;
        self.values.copy(op.result(ir), whole, part);
        Ok(())
    }

    /// An aggregate that has no other use is edited in place, so a chain of these ops is linear.
    pub(super) fn insert_value(&mut self, op: InsertValue) -> Result {
        let (ir, whole, result) = (self.ir, op.container(self.ir), op.result(self.ir));
        let part = self.types.scalars_at(whole.ty(ir), op.position(ir).values(ir))?;
        let values = &mut self.values;
        if whole.has_one_use(ir) {
            values.set_range(result, values.range(whole));
        } else {
            values.copy(result, whole, 0..values.of(whole).len());
        }
        let (from, to) = (values.range(op.value(ir)), values.range(result).start + part.start);
        values.sources.copy_within(from, to);
        Ok(())
    }
}

fn join([low, high]: [u64; 2]) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

/// The bits of an integer of at most 128.
pub(super) fn unsigned_bits(value: &Int) -> u128 {
    let half = |half: Int| half.to_u64().expect("it has 64 bits");
    match value.to_u64() {
        Some(small) => small.into(),
        None => join([half(value.trunc(64)), half(value.shift_right_unsigned(64))]),
    }
}
