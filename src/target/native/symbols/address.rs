//! Constant expressions, reduced to what a relocation can say: a symbol plus a number.

use crate::context::{Identifier, Type};
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{Add, GetElementPtr, PointerType, Sub, XOr};
use crate::ir::Ir;
use crate::target::Unsupported;
use crate::target::constant::{Constant, Evaluated, Expression, Kind};
use crate::target::native::Result;
use crate::target::native::branches::block_address;
use crate::target::native::types::{Steps, Types};

/// Without a `base` it is a number, which is zero above the width of its type.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub(super) base: Option<Identifier>,
    pub(super) offset: i64,
}

/// The value of each expression of a constant.
pub(super) struct Addresses(Vec<Address>);

impl Addresses {
    pub(super) fn evaluate(
        ir: &Ir,
        types: &mut Types<'_>,
        constant: &Evaluated<'_>,
    ) -> Result<Self, Diagnostic> {
        let mut known = Self(Vec::with_capacity(constant.expressions.len()));
        for expression in &constant.expressions {
            let address = known.compute(ir, types, expression);
            known.0.push(address.map_err(|reason| reason.at(expression.op, ir))?);
        }
        Ok(known)
    }

    pub(super) fn of(&self, ir: &Ir, constant: &Constant<'_>) -> Result<Address> {
        width(ir, constant.ty)?;
        let number = |offset| Address { base: None, offset };
        match &constant.kind {
            Kind::Zero | Kind::Undef | Kind::Poison => Ok(number(0)),
            Kind::Int(value) => Ok(number(value.to_u64().ok_or_else(inexpressible)? as i64)),
            Kind::Address(symbol) | Kind::LocalEquivalent(symbol) => {
                Ok(Address { base: Some(symbol.name(ir)), offset: 0 })
            }
            &Kind::Expression(index) => Ok(self.0[index]),
            &Kind::BlockAddress(block) => Ok(number(block_address(ir, block) as i64)),
            _ => Err(inexpressible()),
        }
    }

    fn compute(
        &self,
        ir: &Ir,
        types: &mut Types<'_>,
        expression: &Expression<'_>,
    ) -> Result<Address> {
        let Expression { op, ref operands } = *expression;
        let first = self.of(ir, &operands[0])?;
        let (base, offset) = if let Some(gep) = op.cast::<GetElementPtr>(ir) {
            let Steps { mut offset, strides } = types.steps(gep)?;
            for (index, stride) in operands[1..].iter().zip(strides) {
                offset = offset.wrapping_add(self.signed_number(ir, index)?.wrapping_mul(stride));
            }
            (first.base, first.offset.wrapping_add(offset))
        } else if let Some(second) = operands.get(1) {
            let second = self.of(ir, second)?;
            if op.is::<Add>(ir) && first.base.and(second.base).is_none() {
                (first.base.or(second.base), first.offset.wrapping_add(second.offset))
            } else if op.is::<Sub>(ir) && (second.base.is_none() || second.base == first.base) {
                (first.base.xor(second.base), first.offset.wrapping_sub(second.offset))
            } else if op.is::<XOr>(ir) && first.base.or(second.base).is_none() {
                (None, first.offset ^ second.offset)
            } else {
                return Err(inexpressible());
            }
        } else {
            (first.base, first.offset)
        };
        match width(ir, op.result(ir, 0).ty(ir))? {
            64 => Ok(Address { base, offset }),
            _ if base.is_some() => Err(inexpressible()),
            width => Ok(Address { base, offset: offset & !(-1 << width) }),
        }
    }

    fn signed_number(&self, ir: &Ir, constant: &Constant<'_>) -> Result<i64> {
        let Address { base: None, offset } = self.of(ir, constant)? else {
            return Err(inexpressible());
        };
        let unused = 64 - width(ir, constant.ty)?;
        Ok(offset << unused >> unused)
    }
}

/// The bits of a pointer, or of an integer that is no wider.
fn width(ir: &Ir, ty: Type) -> Result<u32> {
    let width = ty.cast::<PointerType>(ir).map(|_| 64).or(ty.int_width(ir));
    width.filter(|width| (1..=64).contains(width)).ok_or_else(inexpressible)
}

fn inexpressible() -> Unsupported {
    Unsupported::new("a constant must be a number, or the whole address of a symbol plus a number")
}
