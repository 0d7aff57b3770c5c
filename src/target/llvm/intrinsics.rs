//! The templates of the calls of intrinsics.
//!
//! No intrinsic is declared. LLVM's parser declares those that are called, with their attributes.

use super::rules::check_intrinsic;
use super::templates::Draft;
use super::templates::Hole::{Bare, StrictFp, TypeOf};
use super::text::Text;
use super::writer::write_alignment;
use crate::context::{Dim, FloatFormat, Identifier, Type};
use crate::dialects::llvm::{
    CallIntrinsic, Intrinsic, IntrinsicArgument, PointerType, PpcFp128Type,
};
use crate::ir::Ir;
use crate::target::Unsupported;
use crate::target::constant::Constant;
use crate::target::declarations::dictionary_at;

/// The intrinsics that are variadic, by how their names start, with their numbers of fixed arguments.
const VARIADIC_INTRINSICS: [(&str, usize); 18] = [
    ("amdgcn.call.whole.wave", 1),
    ("amdgcn.cs.chain", 5),
    ("coro.end.async", 2),
    ("coro.end.results", 0),
    ("coro.suspend.async", 3),
    ("coro.suspend.retcon", 0),
    ("experimental.deoptimize", 0),
    ("experimental.gc.statepoint", 5),
    ("experimental.guard", 1),
    ("experimental.patchpoint", 4),
    ("experimental.stackmap", 2),
    ("fake.use", 0),
    ("icall.branch.funnel", 0),
    ("localescape", 0),
    ("objc.clang.arc.noop.use", 0),
    ("objc.clang.arc.use", 0),
    ("ppc.maxf", 3),
    ("ppc.minf", 3),
];

impl Draft<'_, '_> {
    /// A name may lack the suffixes for its types, which LLVM's parser then adds.
    pub(super) fn intrinsic_by_name(&mut self, call: CallIntrinsic) -> Result<(), Unsupported> {
        let ir = self.ir;
        let (name, count) = (call.intrinsic(ir).as_bytes(ir), call.arguments(ir).len());
        self.intrinsic_result()?;
        let has_name = |start: &str| name["llvm.".len()..].starts_with(start.as_bytes());
        if let Some(&(_, fixed)) = VARIADIC_INTRINSICS.iter().find(|(start, _)| has_name(start)) {
            self.out.word("(");
            for number in 0..fixed.min(count) {
                self.hole(TypeOf(number));
                self.out.text(", ");
            }
            self.out.text("...)");
        }
        self.out.text(" ");
        self.out.name(b'@', name)?;
        self.arguments(0..count, None)?;
        self.bundles();
        Ok(())
    }

    pub(super) fn assume(&mut self) -> Result<(), Unsupported> {
        self.out.text("call void @llvm.assume");
        self.arguments(0..1, None)?;
        if self.property::<Vec<Identifier>>("op_bundle_tags").is_some_and(|tags| !tags.is_empty()) {
            // LLVM allows bundles only where the condition is `true`.
            self.then("\n  call void @llvm.assume(i1 true)", StrictFp);
            self.bundles();
        }
        Ok(())
    }

    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic) -> Result<(), Unsupported> {
        let (ir, op) = (self.ir, self.op);
        self.depend_on_operand_types();
        check_intrinsic(op, ir, intrinsic.llvm_name())?;
        self.intrinsic_result()?;
        self.out.word("@");
        self.out.text(intrinsic.llvm_name());
        intrinsic.overloaded_types(op, ir).for_each(|ty| write_suffix(ir, ty, self.out));
        self.out.text("(");
        let (attributes, mut next_operand) = (self.property("arg_attrs"), 0);
        for (number, argument) in intrinsic.arguments(op, ir).enumerate() {
            self.out.text(if number == 0 { "" } else { ", " });
            match argument {
                IntrinsicArgument::Value(_) => {
                    self.argument(next_operand, dictionary_at(ir, attributes, next_operand))?;
                    next_operand += 1;
                }
                IntrinsicArgument::Aligned(_, alignment) => {
                    self.hole(TypeOf(next_operand));
                    write_alignment(" align ", Some(alignment.into()), self.out)?;
                    self.then(" ", Bare(next_operand));
                    next_operand += 1;
                }
                IntrinsicArgument::Immediate(value) => {
                    let ty = value.ty(ir).expect("an immediate argument is a number");
                    let constant = Constant::of_attribute(ir, value, ty)?;
                    self.writer.typed_constant(&constant.into(), self.out)?;
                }
                IntrinsicArgument::Poison(ty) => {
                    self.ty("", ty)?;
                    self.out.word("poison");
                }
                IntrinsicArgument::Metadata(text) => {
                    self.out.text("metadata !");
                    self.out.string(text.as_bytes(ir));
                    self.is_constrained = true;
                }
            }
        }
        self.then(")", StrictFp);
        Ok(())
    }

    fn intrinsic_result(&mut self) -> Result<(), Unsupported> {
        self.opcode_with_flags("call");
        self.result_attributes(None)?;
        self.result_type(" ")
    }
}

/// Writes what an overloaded type adds to the name of an intrinsic, as in `.v4f32`. That of an
/// aggregate is left to LLVM's parser, since it may hold the name of a struct.
fn write_suffix(ir: &Ir, ty: Type, out: &mut Vec<u8>) {
    let scalar = ty.scalar(ir);
    let (letters, number) = if let Some(pointer) = scalar.cast::<PointerType>(ir) {
        ("p", pointer.address_space(ir))
    } else if let Some(format) = scalar.float_format(ir) {
        (if format == FloatFormat::BF16 { "bf" } else { "f" }, format.width())
    } else if let Some(width) = scalar.int_width(ir) {
        ("i", width)
    } else if scalar.cast::<PpcFp128Type>(ir).is_some() {
        ("ppcf", 128)
    } else {
        return;
    };
    out.text(".");
    for dim in ty.shape(ir).unwrap_or_default() {
        out.text(if matches!(dim, Dim::Scalable(_)) { "nxv" } else { "v" });
        out.decimal(dim.size().unwrap_or_default());
    }
    out.text(letters);
    out.decimal(number);
}
