//! The templates of the instructions, except for calls and those that deal with memory.

use hashbrown::HashSet;

use super::templates::Draft;
use super::templates::Hole::{Bare, Label, Typed};
use super::text::Text;
use super::types::MAX_UNNAMED_FIELDS;
use crate::context::Type;
use crate::definition::{AsAttribute, I64Array};
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{
    ArrayType, FCmp, FastMath, ICmp, Intrinsic, LandingPad, Overflow, ShuffleVector, StructType,
    Switch, is_compatible_float,
};
use crate::ir::{FromOp, Ir};
use crate::target::Unsupported;
use crate::target::constant::{Evaluated, num_parts};
use crate::target::rules::{check_cast, opcode, require};

const FAST_MATH: [(FastMath, &str); 7] = [
    (FastMath::REASSOC, "reassoc"),
    (FastMath::NNAN, "nnan"),
    (FastMath::NINF, "ninf"),
    (FastMath::NSZ, "nsz"),
    (FastMath::ARCP, "arcp"),
    (FastMath::CONTRACT, "contract"),
    (FastMath::AFN, "afn"),
];

impl Draft<'_, '_> {
    /// Writes the instruction from its opcode up to its metadata.
    pub(super) fn instruction(&mut self) -> Result<(), Unsupported> {
        let (ir, op) = (self.ir, self.op);
        let opcode = opcode(op, ir);
        match opcode {
            "add" | "sub" | "mul" | "udiv" | "sdiv" | "urem" | "srem" | "and" | "or" | "xor"
            | "shl" | "lshr" | "ashr" | "fadd" | "fsub" | "fmul" | "fdiv" | "frem" => {
                self.opcode_with_flags(opcode);
                self.operand_pair();
            }
            "icmp" | "fcmp" => {
                self.opcode_with_flags(opcode);
                self.out.word(match op.cast::<ICmp>(ir) {
                    Some(compare) => compare.predicate(ir).keyword(),
                    None => self.as_op::<FCmp>().predicate(ir).keyword().trim_start_matches('_'),
                });
                self.operand_pair();
            }
            "fneg" | "freeze" | "extractelement" | "insertelement" | "resume" | "unreachable" => {
                self.opcode_and_operands(opcode)
            }
            "select" => {
                self.depend_on_operand_types();
                let lanes = op.operand(ir, 0).ty(ir).shape(ir);
                let fits = lanes.is_none() || lanes == op.result(ir, 0).ty(ir).shape(ir);
                require(fits, "its condition and its result differ in shape")?;
                self.opcode_and_operands(opcode);
            }
            // The verifier has checked the types of these two.
            "zext" | "sext" => self.cast(opcode)?,
            "trunc" | "fptrunc" | "fpext" | "fptoui" | "fptosi" | "uitofp" | "sitofp"
            | "ptrtoint" | "inttoptr" | "bitcast" | "addrspacecast" => {
                self.depend_on_operand_types();
                let (from, to) = (op.operand(ir, 0).ty(ir), op.result(ir, 0).ty(ir));
                // LLVM has only one cast that changes nothing.
                if from == to {
                    self.then("bitcast ", Typed(0));
                    return self.result_type(" to ");
                }
                check_cast(ir, opcode, from, to)?;
                self.cast(opcode)?;
            }
            "va_arg" => {
                self.opcode_and_operands(opcode);
                self.result_type(", ")?;
            }
            "extractvalue" | "insertvalue" => self.aggregate_access(opcode)?,
            "shufflevector" => self.shuffle(self.as_op())?,
            "alloca" => self.alloca(self.as_op())?,
            "getelementptr" => self.element_pointer(self.as_op())?,
            "load" => self.load(self.as_op())?,
            "store" => self.store(self.as_op())?,
            "atomicrmw" => self.read_modify_write(self.as_op())?,
            "cmpxchg" => self.compare_exchange(self.as_op())?,
            "fence" => self.fence(self.as_op()),
            "return" if op.num_operands(ir) == 0 => self.out.text("ret void"),
            "return" => self.then("ret ", Typed(0)),
            "br" => self.then("br ", Label(0)),
            "cond_br" => {
                self.then("br ", Typed(0));
                self.then(", ", Label(0));
                self.then(", ", Label(1));
            }
            "switch" => self.switch(self.as_op())?,
            "indirectbr" => {
                self.then("indirectbr ", Typed(0));
                self.out.text(", [");
                for successor in 0..op.num_successors(ir) {
                    self.then(if successor == 0 { "" } else { ", " }, Label(successor));
                }
                self.out.text("]");
            }
            "landingpad" => {
                self.result_type("landingpad ")?;
                self.out.flag(self.as_op::<LandingPad>().is_cleanup(ir), "cleanup");
            }
            "call" => self.call(self.as_op())?,
            "invoke" => self.invoke(self.as_op())?,
            "inline_asm" => self.inline_assembly(self.as_op())?,
            "call_intrinsic" => self.intrinsic_by_name(self.as_op())?,
            "intr.assume" => self.assume()?,
            _ => match Intrinsic::of(op, ir) {
                Some(intrinsic) => self.intrinsic(intrinsic)?,
                None => return Err(Unsupported::new("it cannot be in a function")),
            },
        }
        Ok(())
    }

    /// Writes what a landing pad catches and filters.
    pub(super) fn clauses(&mut self, pad: LandingPad) -> Result<(), Diagnostic> {
        let ir = self.ir;
        for clause in pad.clauses(ir) {
            let is_filter = clause.ty(ir).cast::<ArrayType>(ir).is_some();
            self.out.word(if is_filter { "filter " } else { "catch " });
            let constant = Evaluated::of_operand(ir, *pad, clause)?;
            self.writer
                .typed_constant(&constant, self.out)
                .map_err(|reason| reason.at(*pad, ir))?;
        }
        Ok(())
    }

    /// Writes the opcode and the flags. All ops store each kind of flag under the same key.
    pub(super) fn opcode_with_flags(&mut self, opcode: &str) {
        let (ir, op) = (self.ir, self.op);
        self.out.text(opcode);
        let overflow = self.property("overflowFlags").unwrap_or(Overflow::NONE);
        self.out.flag(overflow.contains(Overflow::NUW), "nuw");
        self.out.flag(overflow.contains(Overflow::NSW), "nsw");
        for (key, flag) in [("isExact", "exact"), ("isDisjoint", "disjoint"), ("nonNeg", "nneg")] {
            self.out.flag(op.property(ir, key).is_some(), flag);
        }
        // The flags promise nothing of other types, and LLVM allows none there.
        if op.is::<FCmp>(ir) || op.result_types(ir).any(|ty| holds_floats(ir, ty)) {
            let set = self.property("fastmathFlags").unwrap_or(FastMath::NONE);
            FAST_MATH.iter().for_each(|&(flag, name)| self.out.flag(set.contains(flag), name));
        }
    }

    pub(super) fn property<T: AsAttribute>(&self, key: &str) -> Option<T> {
        T::from_attribute(self.ir, self.op.property(self.ir, key)?)
    }

    fn as_op<T: FromOp>(&self) -> T {
        self.op.cast(self.ir).expect("the op has the name of this wrapper")
    }

    fn cast(&mut self, opcode: &str) -> Result<(), Unsupported> {
        self.opcode_and_operands(opcode);
        self.result_type(" to ")
    }

    fn operand_pair(&mut self) {
        self.then(" ", Typed(0));
        self.then(", ", Bare(1));
    }

    fn opcode_and_operands(&mut self, opcode: &str) {
        self.opcode_with_flags(opcode);
        self.operands();
    }

    pub(super) fn operands(&mut self) {
        for number in 0..self.op.num_operands(self.ir) {
            self.then(if number == 0 { " " } else { ", " }, Typed(number));
        }
    }

    fn aggregate_access(&mut self, opcode: &str) -> Result<(), Unsupported> {
        let position = self.property::<I64Array>("position").expect("the op has a position");
        if position.values(self.ir).len() == 0 {
            return Err(Unsupported::new("its position is empty"));
        }
        self.opcode_and_operands(opcode);
        for index in position.values(self.ir) {
            self.out.text(", ");
            let index = u32::try_from(index).map_err(|_| Unsupported::new("an index is too large"));
            self.out.decimal(index?);
        }
        Ok(())
    }

    fn shuffle(&mut self, shuffle: ShuffleVector) -> Result<(), Unsupported> {
        let (ir, ty) = (self.ir, shuffle.result(self.ir).ty(self.ir));
        self.opcode_and_operands("shufflevector");
        let mask_type = ty.with_element_type(ir, Type::integer(ir, 32));
        self.ty(", ", mask_type.map_err(Unsupported::new)?)?;
        let (input, mask) = (shuffle.first(ir).ty(ir), shuffle.mask(ir).values(ir));
        self.depend_on_operand_types();
        let fits = ty.scalar(ir) == input.scalar(ir)
            && num_parts(ir, ty).is_none_or(|lanes| lanes == mask.len() as u64);
        require(fits, "its result must have one of its operands' lanes for each index")?;
        if mask.clone().all(|lane| lane == 0) {
            self.out.word("zeroinitializer");
            return Ok(());
        }
        if num_parts(ir, ty).is_none() {
            return Err(Unsupported::new("a scalable vector can only be shuffled into a splat"));
        }
        let lanes = 2 * num_parts(ir, input).unwrap_or(0);
        for (number, lane) in mask.enumerate() {
            require(lane < 0 || (lane as u64) < lanes, "its mask names a lane that is not there")?;
            self.out.text(if number == 0 { " <i32 " } else { ", i32 " });
            if lane < 0 { self.out.text("poison") } else { self.out.decimal(lane) }
        }
        self.out.text(">");
        Ok(())
    }

    fn switch(&mut self, switch: Switch) -> Result<(), Unsupported> {
        let (ir, mut seen) = (self.ir, HashSet::new());
        self.then("switch ", Typed(0));
        self.then(", ", Label(0));
        self.out.text(" [");
        let values = switch.case_values(ir).into_iter().flat_map(|values| values.values(ir));
        for (successor, value) in (1..).zip(values) {
            self.out.text("\n    i");
            self.out.decimal(value.width());
            self.out.text(" ");
            self.out.int(&value);
            self.then(", ", Label(successor));
            if !seen.insert(value) {
                return Err(Unsupported::new("two of its cases have the same value"));
            }
        }
        self.out.text("\n  ]");
        Ok(())
    }
}

/// Whether `ty` is a float, or a vector, an array or an unnamed struct of one type of floats.
fn holds_floats(ir: &Ir, mut ty: Type) -> bool {
    if let Some(fields) = ty.cast::<StructType>(ir) {
        let Some(first) = fields.field(ir, 0) else { return false };
        let is_unnamed = fields.name(ir).is_none() && fields.num_fields(ir) <= MAX_UNNAMED_FIELDS;
        let is_uniform = is_unnamed && fields.fields(ir).all(|field| field == first);
        return is_uniform && is_compatible_float(ir, first.scalar(ir));
    }
    while let Some(array) = ty.cast::<ArrayType>(ir) {
        ty = array.element(ir);
    }
    is_compatible_float(ir, ty.scalar(ir))
}
