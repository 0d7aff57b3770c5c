//! Conversions of a value to another type.

use super::constraints::{Floats, Integers, NonAggregate, Pointers, is_pointer, lane};
use super::memory::check_dereferenceable;
use super::syntax::{OVERFLOW, colon_type, parse_overflow, print_colon_type, print_overflow};
use crate::define_op;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{Dereferenceable, Overflow};
use crate::ir::{Ir, Op};
use crate::text::{OpParser, OpPrinter, Parsed, Syntax};
use crate::verify::Verify;

/// Declares casts. The ops of one call share the properties and the format.
macro_rules! casts {
    ($properties:tt, $format:literal, $($(#[$doc:meta])* $name:ident = $op:literal $from:ident -> $to:ident;)*) => {$(
        define_op! {
            $(#[$doc])*
            pub struct $name = $op {
                operands: [input: $from],
                results: [result: $to],
                properties: $properties,
                traits: [Pure, LocalVerify, LocalFold],
                format: $format,
            }
        }
    )*};
}

casts! {
    [],
    "$input attr-dict `:` type($input) `to` type($result)",
    /// The same bits as another type.
    Bitcast = "llvm.bitcast" NonAggregate -> NonAggregate;
    /// A pointer to the same place in another address space.
    AddrSpaceCast = "llvm.addrspacecast" Pointers -> Pointers;
    /// The address in a pointer.
    PtrToInt = "llvm.ptrtoint" Pointers -> Integers;
    /// Widens an integer with copies of its sign.
    SExt = "llvm.sext" Integers -> Integers;
    /// The float nearest to a signed integer.
    SIToFP = "llvm.sitofp" Integers -> Floats;
    /// Rounds a float towards zero, to a signed integer. It is poison if that does not fit.
    FPToSI = "llvm.fptosi" Floats -> Integers;
    /// Rounds a float towards zero, to an unsigned integer. It is poison if that does not fit.
    FPToUI = "llvm.fptoui" Floats -> Integers;
    /// Widens a float.
    FPExt = "llvm.fpext" Floats -> Floats;
    /// Rounds a float to a narrower type.
    FPTrunc = "llvm.fptrunc" Floats -> Floats;
}

casts! {
    [is_non_negative as "nonNeg" / set_non_negative: Flag],
    "(`nneg` $is_non_negative^)? $input attr-dict `:` type($input) `to` type($result)",
    /// Widens an integer with zeros. With `nneg`, a negative one gives poison.
    ZExt = "llvm.zext" Integers -> Integers;
    /// The float nearest to an unsigned integer. With `nneg`, a set top bit gives poison.
    UIToFP = "llvm.uitofp" Integers -> Floats;
}

casts! {
    [dereferenceable / set_dereferenceable: Optional<Dereferenceable>],
    "$input (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($input) `to` type($result)",
    /// A pointer with the given address.
    IntToPtr = "llvm.inttoptr" Integers -> Pointers;
}

define_op! {
    /// The low bits of an integer.
    pub struct Trunc = "llvm.trunc" {
        operands: [input: Integers],
        results: [result: Integers],
        properties: [overflow as "overflowFlags" / set_overflow: Overflow = Overflow::NONE],
        traits: [Pure, LocalSyntax],
    }
}

impl Syntax for Trunc {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        let input = p.operand()?;
        parse_overflow(p)?;
        p.attr_dict()?;
        let from = colon_type(p)?;
        p.expect_keyword("to")?;
        let to = p.ty()?;
        p.add_operand(input, from);
        p.add_results(&[to]);
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        p.text(" ");
        p.value(self.input(ir));
        print_overflow(p, self.overflow(ir));
        p.attr_dict(&[OVERFLOW]);
        print_colon_type(p, self.input(ir));
        p.text(" to ");
        p.ty(self.result(ir).ty(ir));
        Some(())
    }
}

impl Verify for Bitcast {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (from, to) = (self.input(ir).ty(ir), self.result(ir).ty(ir));
        let (from_lane, to_lane) = (lane(ir, from), lane(ir, to));
        let problem = match (is_pointer(ir, from_lane), is_pointer(ir, to_lane)) {
            (false, false) => return Ok(()),
            (true, true) if (from == from_lane) != (to == to_lane) => {
                "cannot cast between a pointer and a vector"
            }
            (true, true) if from_lane != to_lane => {
                "cannot change the address space, as 'llvm.addrspacecast' does"
            }
            (true, true) => return Ok(()),
            _ => "cannot cast between a pointer and another type",
        };
        Err(self.op_error(ir, problem))
    }
}

impl Verify for SExt {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        check_extension(*self, ir)
    }
}

impl Verify for ZExt {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        check_extension(*self, ir)
    }
}

impl Verify for IntToPtr {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        check_dereferenceable(*self, ir, self.dereferenceable(ir))
    }
}

fn check_extension(op: Op, ir: &Ir) -> Result<(), Diagnostic> {
    let (from, to) = (op.operand(ir, 0).ty(ir), op.result(ir, 0).ty(ir));
    if from.shape(ir) != to.shape(ir) {
        Err(op.op_error(ir, "needs one shape for its operand and its result"))
    } else if lane(ir, from).int_width(ir) >= lane(ir, to).int_width(ir) {
        Err(op.op_error(ir, "needs a result that is wider than its operand"))
    } else {
        Ok(())
    }
}
