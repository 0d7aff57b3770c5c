//! Runs the ops that compute a constant, one after the other.
//!
//! An aggregate is moved into its last use, so a chain of `llvm.insertvalue` edits it in place.

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use super::fold::fold;
use super::{Constant, Kind, num_parts};
use crate::definition::I64Array;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{
    self, Add, AddrSpaceCast, AddressOf, Bitcast, BlockAddress, DSOLocalEquivalent, ExtractElement,
    ExtractValue, GetElementPtr, Global, InsertElement, InsertValue, IntToPtr, Linkage, NoneToken,
    Poison, PtrToInt, Select, ShuffleVector, Sub, Trunc, Undef, XOr, Zero,
};
use crate::ir::{Block, Ir, Op, Value};
use crate::target::Unsupported;
use crate::target::declarations::is_declaration;

/// A constant, with the expressions that it refers to.
pub(in crate::target) struct Evaluated<'a> {
    pub(in crate::target) value: Constant<'a>,
    /// Each refers only to earlier ones.
    pub(in crate::target) expressions: Vec<Expression<'a>>,
}

/// An op whose result only the linker or the data layout can give: `getelementptr`, `add`, `sub`,
/// `xor`, `trunc`, `bitcast`, or a cast of pointers.
pub(in crate::target) struct Expression<'a> {
    pub(in crate::target) op: Op,
    pub(in crate::target) operands: Operands<'a>,
}

type Operands<'a> = SmallVec<[Constant<'a>; 2]>;

impl<'a> From<Constant<'a>> for Evaluated<'a> {
    fn from(value: Constant<'a>) -> Self {
        Self { value, expressions: Vec::new() }
    }
}

impl<'a> Evaluated<'a> {
    /// The initial value of `global`, unless it is only declared.
    pub(in crate::target) fn of_global(
        ir: &'a Ir,
        global: Global,
    ) -> Result<Option<Self>, Diagnostic> {
        let ty = global.global_type(ir);
        if let Some(block) = global.initializer(ir).entry_block(ir) {
            Self::of_initializer(ir, block).map(Some)
        } else if let Some(value) = global.value(ir) {
            let value = Constant::of_attribute(ir, value, ty);
            Ok(Some(value.map_err(|reason| reason.at(*global, ir))?.into()))
        } else {
            let kind = if global.linkage(ir) == Linkage::Common { Kind::Zero } else { Kind::Undef };
            Ok((!is_declaration(ir, *global)).then(|| Constant { ty, kind }.into()))
        }
    }

    /// What the block of a global or an alias returns.
    pub(in crate::target) fn of_initializer(ir: &'a Ir, block: Block) -> Result<Self, Diagnostic> {
        let mut ops = block.ops(ir);
        let last = ops.next_back().expect("an initializer ends with 'llvm.return'");
        Self::run(ir, ops, last, last.operand(ir, 0))
    }

    /// The operand `value` of `user`, which needs it to be a constant.
    pub(in crate::target) fn of_operand(
        ir: &'a Ir,
        user: Op,
        value: Value,
    ) -> Result<Self, Diagnostic> {
        let (mut order, mut seen) = (Vec::new(), HashSet::new());
        let mut pending = Vec::from_iter(value.defining_op(ir).map(|op| (op, false)));
        while let Some((op, has_operands_ready)) = pending.pop() {
            if has_operands_ready {
                order.push(op);
            } else if seen.insert(op) {
                pending.push((op, true));
                let producers = op.operands(ir).filter_map(|operand| operand.defining_op(ir));
                pending.extend(producers.map(|op| (op, false)));
            }
        }
        Self::run(ir, order.into_iter(), user, value)
    }

    fn run(
        ir: &'a Ir,
        ops: impl Iterator<Item = Op>,
        user: Op,
        wanted: Value,
    ) -> Result<Self, Diagnostic> {
        let mut evaluator = Evaluator { ir, values: HashMap::new(), expressions: Vec::new() };
        for op in ops {
            evaluator.step(op).map_err(|reason| reason.at(op, ir))?;
        }
        let value = evaluator.take(wanted).map_err(|reason| reason.at(user, ir))?;
        Ok(Self { value, expressions: evaluator.expressions })
    }
}

impl<'a> Constant<'a> {
    /// The result of `op`, if it is one of the llvm dialect's constant ops.
    pub(in crate::target) fn of_op(ir: &'a Ir, op: Op) -> Result<Option<Self>, Unsupported> {
        let Some(ty) = op.result_types(ir).next() else { return Ok(None) };
        let kind = if let Some(constant) = op.cast::<llvm::Constant>(ir) {
            return Self::of_attribute(ir, constant.value(ir), ty).map(Some);
        } else if let Some(address) = op.cast::<AddressOf>(ir) {
            Kind::Address(address.global(ir))
        } else if op.is::<Zero>(ir) || op.is::<NoneToken>(ir) {
            Kind::Zero
        } else if op.is::<Undef>(ir) {
            Kind::Undef
        } else if op.is::<Poison>(ir) {
            Kind::Poison
        } else if let Some(equivalent) = op.cast::<DSOLocalEquivalent>(ir) {
            Kind::LocalEquivalent(equivalent.function(ir))
        } else if let Some(block) = op.cast::<BlockAddress>(ir) {
            Kind::BlockAddress(block.address(ir))
        } else {
            return Ok(None);
        };
        Ok(Some(Self { ty, kind }))
    }
}

struct Evaluator<'a> {
    ir: &'a Ir,
    /// Each result, with the number of its uses that are still to come if moving it saves a copy.
    values: HashMap<Value, (Constant<'a>, Option<usize>)>,
    expressions: Vec<Expression<'a>>,
}

impl<'a> Evaluator<'a> {
    fn step(&mut self, op: Op) -> Result<(), Unsupported> {
        let ir = self.ir;
        if op.num_results(ir) != 1 || !op.name(ir).is_registered(ir) {
            return Err(not_constant());
        }
        let result = op.result(ir, 0);
        let kind = match Constant::of_op(ir, op)? {
            Some(constant) => constant.kind,
            None => {
                let operands = op.operands(ir).map(|operand| self.take(operand));
                let operands = operands.collect::<Result<_, _>>()?;
                self.compute(op, operands)?
            }
        };
        let uses = matches!(kind, Kind::Parts(_)).then(|| result.num_uses(ir));
        self.values.insert(result, (Constant { ty: result.ty(ir), kind }, uses));
        Ok(())
    }

    fn take(&mut self, value: Value) -> Result<Constant<'a>, Unsupported> {
        let (constant, uses) = self.values.get_mut(&value).ok_or_else(not_constant)?;
        *uses = uses.map(|left| left - 1);
        let taken = constant.clone();
        if *uses == Some(0) {
            self.values.remove(&value);
        }
        Ok(taken)
    }

    fn compute(&mut self, op: Op, mut operands: Operands<'a>) -> Result<Kind<'a>, Unsupported> {
        let ir = self.ir;
        let indices = |position: I64Array| position.values(ir).map(|index| index as u64);
        if let Some(insert) = op.cast::<InsertValue>(ir) {
            let position: SmallVec<[_; 4]> = indices(insert.position(ir)).collect();
            let (value, mut whole) = (operands.remove(1), operands.remove(0));
            whole.insert(ir, &position, value)?;
            Ok(whole.kind)
        } else if let Some(extract) = op.cast::<ExtractValue>(ir) {
            let mut position = indices(extract.position(ir));
            Ok(position.try_fold(operands.remove(0), |whole, index| whole.part(ir, index))?.kind)
        } else if op.is::<InsertElement>(ir) {
            let Some(lane) = lane(ir, &operands[0], &operands[2])? else { return Ok(Kind::Poison) };
            let (value, mut whole) = (operands.remove(1), operands.remove(0));
            whole.insert(ir, &[lane], value)?;
            Ok(whole.kind)
        } else if op.is::<ExtractElement>(ir) {
            let Some(lane) = lane(ir, &operands[0], &operands[1])? else { return Ok(Kind::Poison) };
            Ok(operands[0].part(ir, lane)?.kind)
        } else if let Some(shuffle) = op.cast::<ShuffleVector>(ir) {
            shuffled(ir, shuffle, &operands)
        } else if op.is::<Select>(ir) {
            let condition = operands[0].as_int(ir).ok_or_else(not_constant)?;
            Ok(operands.remove(if condition.is_zero() { 2 } else { 1 }).kind)
        } else if (op.is::<AddrSpaceCast>(ir) || op.is::<Bitcast>(ir))
            && operands[0].ty == op.result(ir, 0).ty(ir)
        {
            Ok(operands.remove(0).kind)
        } else if let Some(number) = fold(ir, op, &operands) {
            Ok(number)
        } else if can_stay_symbolic(ir, op) {
            self.expressions.push(Expression { op, operands });
            Ok(Kind::Expression(self.expressions.len() - 1))
        } else {
            Err(not_constant())
        }
    }
}

fn not_constant() -> Unsupported {
    Unsupported::new("a constant is needed, and it does not give one")
}

fn can_stay_symbolic(ir: &Ir, op: Op) -> bool {
    let arithmetic = [Op::is::<GetElementPtr>, Op::is::<Add>, Op::is::<Sub>, Op::is::<XOr>];
    let resizing = [Op::is::<Trunc>, Op::is::<Bitcast>];
    let of_pointers = [Op::is::<PtrToInt>, Op::is::<IntToPtr>, Op::is::<AddrSpaceCast>];
    arithmetic.iter().chain(&resizing).chain(&of_pointers).any(|is| is(op, ir))
}

/// The lane of `vector` that `position` chooses, unless it is out of range.
fn lane(ir: &Ir, vector: &Constant, position: &Constant) -> Result<Option<u64>, Unsupported> {
    let (lanes, position) =
        num_parts(ir, vector.ty).zip(position.as_int(ir)).ok_or_else(not_constant)?;
    Ok(position.to_u64().filter(|&lane| lane < lanes))
}

fn shuffled<'a>(
    ir: &Ir,
    op: ShuffleVector,
    vectors: &[Constant<'a>],
) -> Result<Kind<'a>, Unsupported> {
    let lanes = num_parts(ir, vectors[0].ty).ok_or_else(not_constant)?;
    let mut whole = Constant { ty: op.result(ir).ty(ir), kind: Kind::Poison };
    for (lane, chosen) in (0..).zip(op.mask(ir).values(ir)) {
        let Ok(chosen) = u64::try_from(chosen) else { continue };
        let vector = vectors.get((chosen / lanes) as usize).ok_or_else(not_constant)?;
        whole.insert(ir, &[lane], vector.part(ir, chosen % lanes)?)?;
    }
    Ok(whole.kind)
}
