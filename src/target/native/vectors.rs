//! The ops that move the lanes of vectors. A vector is a list of scalars, so most need no code.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;

use super::function::Translator;
use super::values::Scalars;
use super::{Result, cl};
use crate::dialects::llvm::{ExtractElement, InsertElement, ShuffleVector};
use crate::ir::{Op, Value};
use crate::target::Unsupported;

impl Translator<'_> {
    /// Translates an `extractelement`, an `insertelement` or a `shufflevector`. A lane that is poison gets
    /// any value that is at hand.
    pub(super) fn vector(&mut self, op: Op) -> Result {
        let ir = self.ir;
        let mut lanes = self.scalars(op.operand(ir, 0))?;
        if let Some(extract) = op.cast::<ExtractElement>(ir) {
            let mut chosen = lanes[0];
            for (number, &lane) in lanes.iter().enumerate().skip(1) {
                chosen = self.choose_at(extract.position(ir), number, lane, chosen)?;
            }
            lanes = Scalars::from_slice(&[chosen]);
        } else if let Some(insert) = op.cast::<InsertElement>(ir) {
            let value = self.scalar(insert.value(ir))?;
            for (number, lane) in lanes.iter_mut().enumerate() {
                *lane = self.choose_at(insert.position(ir), number, value, *lane)?;
            }
        } else if let Some(shuffle) = op.cast::<ShuffleVector>(ir) {
            lanes.extend(self.scalars(shuffle.second(ir))?);
            let missing = || Unsupported::new("its mask names a lane that is not there");
            let lane = |number: i32| lanes.get(number.max(0) as usize).copied().ok_or_else(missing);
            lanes = shuffle.mask(ir).values(ir).map(lane).collect::<Result<_>>()?;
            let (from, to) = (shuffle.first(ir).ty(ir), shuffle.result(ir).ty(ir));
            if from.scalar(ir) != to.scalar(ir) || self.types.parts(to)?.len() != lanes.len() {
                return Err(Unsupported::new(
                    "its result does not have the lanes that its mask names",
                ));
            }
        }
        self.define(op.result(ir, 0), &lanes);
        Ok(())
    }

    /// `chosen` if `position` is `number`, and else `other`.
    fn choose_at(
        &mut self,
        position: Value,
        number: usize,
        chosen: cl::Value,
        other: cl::Value,
    ) -> Result<cl::Value> {
        if let Some(known) = self.known_int(position) {
            return Ok(if known == number as u128 { chosen } else { other });
        }
        let position = self.scalar(position)?;
        let position = self.resize(position, cl::types::I32, false);
        let is_here = self.ins().icmp_imm_u(IntCC::Equal, position, number as i64);
        Ok(self.select(is_here, chosen, other))
    }
}
