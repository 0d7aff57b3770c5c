//! Chooses the translation of each op.

use super::Result;
use super::floats::FloatOp;
use super::function::Translator;
use super::integers::IntOp;
use super::values::Lane;
use crate::dialects::llvm::{FCmp, ICmp};
use crate::ir::{FromOp, Ir, Op};
use crate::target::Unsupported;
use crate::target::rules::{check_is_known, opcode};

/// The ops that are translated alike. It is found once for each name.
#[derive(Clone, Copy)]
pub(super) enum Opcode {
    Constant,
    Int(IntOp),
    Float(FloatOp),
    FloatCast(FloatOp),
    IntCast {
        is_signed: bool,
    },
    Bitcast,
    ICmp,
    FCmp,
    Select,
    Freeze,
    ExtractValue,
    InsertValue,
    Vector,
    Alloca,
    ElementPointer,
    Load,
    Store,
    Atomic,
    Br,
    CondBr,
    Switch,
    IndirectBr,
    Unreachable,
    Call,
    Return,
    VaArg,
    Intrinsic,
    /// It needs no code.
    Marker,
}

impl Opcode {
    fn of(op: Op, ir: &Ir) -> Result<Self> {
        check_is_known(op, ir)?;
        Ok(match opcode(op, ir) {
            "mlir.constant"
            | "mlir.addressof"
            | "mlir.zero"
            | "mlir.none"
            | "mlir.undef"
            | "mlir.poison"
            | "dso_local_equivalent"
            | "blockaddress" => Self::Constant,
            "add" => Self::Int(IntOp::Add),
            "sub" => Self::Int(IntOp::Sub),
            "mul" => Self::Int(IntOp::Mul),
            "udiv" => Self::Int(IntOp::UDiv),
            "sdiv" => Self::Int(IntOp::SDiv),
            "urem" => Self::Int(IntOp::URem),
            "srem" => Self::Int(IntOp::SRem),
            "and" => Self::Int(IntOp::And),
            "or" => Self::Int(IntOp::Or),
            "xor" => Self::Int(IntOp::XOr),
            "shl" => Self::Int(IntOp::Shl),
            "lshr" => Self::Int(IntOp::LShr),
            "ashr" => Self::Int(IntOp::AShr),
            "fadd" => Self::Float(FloatOp::Add),
            "fsub" => Self::Float(FloatOp::Sub),
            "fmul" => Self::Float(FloatOp::Mul),
            "fdiv" => Self::Float(FloatOp::Div),
            "frem" => Self::Float(FloatOp::Rem),
            "fneg" => Self::Float(FloatOp::Neg),
            "fpext" => Self::FloatCast(FloatOp::Extend),
            "fptrunc" => Self::FloatCast(FloatOp::Truncate),
            "fptosi" => Self::FloatCast(FloatOp::ToSigned),
            "fptoui" => Self::FloatCast(FloatOp::ToUnsigned),
            "sitofp" => Self::FloatCast(FloatOp::FromSigned),
            "uitofp" => Self::FloatCast(FloatOp::FromUnsigned),
            "sext" => Self::IntCast { is_signed: true },
            "zext" | "trunc" | "ptrtoint" | "inttoptr" | "addrspacecast" => {
                Self::IntCast { is_signed: false }
            }
            "bitcast" => Self::Bitcast,
            "icmp" => Self::ICmp,
            "fcmp" => Self::FCmp,
            "select" => Self::Select,
            "freeze" => Self::Freeze,
            "extractvalue" => Self::ExtractValue,
            "insertvalue" => Self::InsertValue,
            "extractelement" | "insertelement" | "shufflevector" => Self::Vector,
            "alloca" => Self::Alloca,
            "getelementptr" => Self::ElementPointer,
            "load" => Self::Load,
            "store" => Self::Store,
            "atomicrmw" | "cmpxchg" | "fence" => Self::Atomic,
            "br" => Self::Br,
            "cond_br" => Self::CondBr,
            "switch" => Self::Switch,
            "indirectbr" => Self::IndirectBr,
            "unreachable" => Self::Unreachable,
            "call" => Self::Call,
            "return" => Self::Return,
            "va_arg" => Self::VaArg,
            "blocktag"
            | "intr.lifetime.start"
            | "intr.lifetime.end"
            | "intr.dbg.declare"
            | "intr.dbg.value"
            | "intr.dbg.label" => Self::Marker,
            name if name.starts_with("intr.") || name == "call_intrinsic" => Self::Intrinsic,
            "invoke" | "landingpad" | "resume" => {
                return Err(Unsupported::new("exceptions are not supported in machine code"));
            }
            "inline_asm" => return Err(Unsupported::new("Cranelift has no assembler")),
            _ => return Err(Unsupported::new("it cannot be in a function")),
        })
    }
}

impl Translator<'_> {
    pub(super) fn translate_op(&mut self, op: Op) -> Result {
        let (ir, name) = (self.ir, op.name(self.ir));
        let opcode = match self.opcodes.get(&name) {
            Some(&opcode) => opcode,
            None => *self.opcodes.entry(name).or_insert(Opcode::of(op, ir)?),
        };
        match opcode {
            Opcode::Constant => self.constant(op),
            Opcode::Int(IntOp::SDiv) => self.signed_division(op),
            Opcode::Int(kind) => self.for_each_lane(op, |t, lane| Ok(t.int_lane(kind, lane))),
            Opcode::Float(kind) => self.for_each_lane(op, |t, lane| t.float_lane(kind, lane)),
            Opcode::FloatCast(kind) => self.cast(op, |t, lane| t.float_lane(kind, lane)),
            Opcode::IntCast { is_signed } => {
                self.cast(op, |t, lane| Ok(t.int_cast(is_signed, lane)))
            }
            Opcode::Bitcast => self.reinterpret(op),
            Opcode::ICmp => {
                let predicate = as_op::<ICmp>(op, ir).predicate(ir);
                self.for_each_lane(op, |t, lane| Ok(t.compare_ints(predicate, lane)))
            }
            Opcode::FCmp => {
                let kind = FloatOp::Compare(as_op::<FCmp>(op, ir).predicate(ir));
                self.for_each_lane(op, |t, lane| t.float_lane(kind, lane))
            }
            Opcode::Select => self.for_each_lane(op, |t, Lane { args: [is_first, a, b], .. }| {
                Ok(t.select(is_first, a, b))
            }),
            // No register holds poison: an op that would give it gives some value.
            Opcode::Freeze => self.forward(op),
            Opcode::ExtractValue => self.extract_value(as_op(op, ir)),
            Opcode::InsertValue => self.insert_value(as_op(op, ir)),
            Opcode::Vector => self.vector(op),
            Opcode::Alloca => self.alloca(as_op(op, ir)),
            Opcode::ElementPointer => self.element_pointer(as_op(op, ir)),
            Opcode::Load => self.load(as_op(op, ir)),
            Opcode::Store => self.store(as_op(op, ir)),
            Opcode::Atomic => self.atomic(op),
            Opcode::Br => self.branch(as_op(op, ir)),
            Opcode::CondBr => self.conditional_branch(as_op(op, ir)),
            Opcode::Switch => self.switch(as_op(op, ir)),
            Opcode::IndirectBr => self.indirect_branch(as_op(op, ir)),
            Opcode::Unreachable => {
                self.unreachable();
                Ok(())
            }
            Opcode::Call => self.call(as_op(op, ir)),
            Opcode::Return => self.ret(op),
            Opcode::VaArg => self.next_argument(as_op(op, ir)),
            Opcode::Intrinsic => self.intrinsic(op),
            Opcode::Marker => Ok(()),
        }
    }
}

fn as_op<T: FromOp>(op: Op, ir: &Ir) -> T {
    op.cast(ir).expect("the op has the name of this wrapper")
}
