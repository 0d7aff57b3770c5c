//! Arithmetic and comparisons on `f32` and `f64`, for which every target has instructions.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::types::{F32, F64, I8};

use super::function::Translator;
use super::types::Scalar;
use super::values::Lane;
use super::{Result, cl};
use crate::dialects::llvm::FCmpPredicate;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FloatOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Neg,
    Compare(FCmpPredicate),
    Extend,
    Truncate,
    ToSigned,
    ToUnsigned,
    FromSigned,
    FromUnsigned,
}

impl Translator<'_> {
    pub(super) fn float_lane(&mut self, kind: FloatOp, lane: Lane) -> Result<cl::Value> {
        use FloatOp::*;
        let [a, b, _] = lane.args;
        let is_emulated = |scalar| matches!(scalar, Scalar::F16 | Scalar::BF16 | Scalar::F128);
        if is_emulated(lane.from) || is_emulated(lane.to) {
            return self.emulate_float(kind, lane);
        }
        Ok(match kind {
            Add => self.ins().fadd(a, b),
            Sub => self.ins().fsub(a, b),
            Mul => self.ins().fmul(a, b),
            Div => self.ins().fdiv(a, b),
            Neg => self.ins().fneg(a),
            Compare(predicate) => self.compare_floats(predicate, a, b),
            Extend => self.ins().fpromote(F64, a),
            Truncate => self.ins().fdemote(F32, a),
            Rem | ToSigned | ToUnsigned | FromSigned | FromUnsigned => {
                self.emulate_float(kind, lane)?
            }
        })
    }

    /// Uses only the conditions that Cranelift has on AArch64 too.
    fn compare_floats(
        &mut self,
        predicate: FCmpPredicate,
        a: cl::Value,
        b: cl::Value,
    ) -> cl::Value {
        use FCmpPredicate::*;
        let holds = match predicate {
            False | True => return self.int(I8, (predicate == True).into()),
            Oeq => self.ins().fcmp(FloatCC::Equal, a, b),
            Une => self.ins().fcmp(FloatCC::NotEqual, a, b),
            Ord => self.ins().fcmp(FloatCC::Ordered, a, b),
            Uno => self.ins().fcmp(FloatCC::Unordered, a, b),
            Olt | Uge => self.ins().fcmp(FloatCC::LessThan, a, b),
            Ole | Ugt => self.ins().fcmp(FloatCC::LessThanOrEqual, a, b),
            Ogt | Ule => self.ins().fcmp(FloatCC::GreaterThan, a, b),
            Oge | Ult => self.ins().fcmp(FloatCC::GreaterThanOrEqual, a, b),
            One | Ueq => {
                let is_less = self.ins().fcmp(FloatCC::LessThan, a, b);
                let is_greater = self.ins().fcmp(FloatCC::GreaterThan, a, b);
                self.ins().bor(is_less, is_greater)
            }
        };
        let is_negated = matches!(predicate, Uge | Ugt | Ule | Ult | Ueq);
        if is_negated { self.ins().bxor_imm_u(holds, 1) } else { holds }
    }
}
