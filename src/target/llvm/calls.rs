//! The templates of calls: of functions, of inline assembly and of intrinsics.
//!
//! No intrinsic is declared. LLVM's parser declares those that are called, with their attributes.

use std::ops::Range;

use super::function_attributes::write_calling_convention;
use super::rules::check_intrinsic;
use super::templates::Draft;
use super::templates::Hole::{Bare, Label, TypeOf, Typed};
use super::text::Text;
use super::writer::write_alignment;
use crate::context::{Dim, FloatFormat, Identifier, NamedAttribute, Type};
use crate::definition::Symbol;
use crate::dialects::llvm::{
    AsmDialect, CConv, Call, CallIntrinsic, FunctionType, InlineAsm, Intrinsic, IntrinsicArgument,
    Invoke, OperandBundle, PointerType, PpcFp128Type, TailCallKind,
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
    pub(super) fn call(&mut self, call: Call) -> Result<(), Unsupported> {
        let ir = self.ir;
        self.call_opcode(call.tail_call_kind(ir));
        let (convention, variadic) = (call.calling_convention(ir), call.variadic_type(ir));
        self.call_site(convention, variadic, call.callee(ir), call.callee_operands(ir).len())
    }

    pub(super) fn invoke(&mut self, call: Invoke) -> Result<(), Unsupported> {
        let ir = self.ir;
        self.out.text("invoke");
        let (convention, variadic) = (call.calling_convention(ir), call.variadic_type(ir));
        self.call_site(convention, variadic, call.callee(ir), call.callee_operands(ir).len())?;
        self.then(" to ", Label(0));
        self.then(" unwind ", Label(1));
        Ok(())
    }

    pub(super) fn inline_assembly(&mut self, assembly: InlineAsm) -> Result<(), Unsupported> {
        let ir = self.ir;
        self.call_opcode(assembly.tail_call_kind(ir));
        self.result_type(" ")?;
        self.out.word("asm");
        self.out.flag(assembly.has_side_effects(ir), "sideeffect");
        self.out.flag(assembly.is_align_stack(ir), "alignstack");
        self.out.flag(assembly.asm_dialect(ir) == Some(AsmDialect::Intel), "inteldialect");
        self.out.text(" ");
        self.out.string(assembly.asm_string(ir).as_bytes(ir));
        self.out.text(", ");
        self.out.string(assembly.constraints(ir).as_bytes(ir));
        self.out.text("(");
        let attributes = assembly.operand_attrs(ir).unwrap_or_default();
        for number in 0..assembly.num_operands(ir) {
            self.then(if number == 0 { "" } else { ", " }, TypeOf(number));
            let own = attributes.get(number).and_then(|own| own.as_dictionary(ir));
            for entry in own.unwrap_or_default() {
                let name = entry.name.as_bytes(ir);
                let name = name.strip_prefix(b"llvm.").unwrap_or(name);
                self.writer.parameter_attribute(name, entry.value, self.out)?;
            }
            self.then(" ", Bare(number));
        }
        self.out.text(")");
        Ok(())
    }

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
        self.arguments(0..count)?;
        self.bundles();
        Ok(())
    }

    pub(super) fn assume(&mut self) -> Result<(), Unsupported> {
        self.out.text("call void @llvm.assume");
        self.arguments(0..1)?;
        if self.property::<Vec<Identifier>>("op_bundle_tags").is_some_and(|tags| !tags.is_empty()) {
            // LLVM allows bundles only where the condition is `true`.
            self.out.text("\n  call void @llvm.assume(i1 true)");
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
        let mut is_constrained = false;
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
                    is_constrained = true;
                }
            }
        }
        self.out.text(")");
        self.out.flag(is_constrained, "strictfp");
        Ok(())
    }

    fn call_opcode(&mut self, kind: TailCallKind) {
        if kind != TailCallKind::None {
            self.out.text(kind.keyword());
            self.out.text(" ");
        }
        self.opcode_with_flags("call");
    }

    /// Without a `callee`, the first of the `callee_operands` is the address that is called.
    fn call_site(
        &mut self,
        convention: CConv,
        variadic: Option<FunctionType>,
        callee: Option<Symbol>,
        callee_operands: usize,
    ) -> Result<(), Unsupported> {
        let (ir, symbols) = (self.ir, self.writer.symbols);
        write_calling_convention(convention, self.out);
        self.result_attributes()?;
        let space = if let Some(callee) = callee {
            symbols.resolve(callee)?.1
        } else {
            self.depend_on_operand_types();
            let pointer = self.op.operand(ir, 0).ty(ir).cast::<PointerType>(ir);
            pointer.expect("an indirect call goes through a pointer").address_space(ir)
        };
        if space != symbols.program_space {
            self.out.word("addrspace(");
            self.out.decimal(space);
            self.out.text(")");
        }
        match variadic {
            Some(ty) => self.ty(" ", *ty)?,
            None => self.result_type(" ")?,
        }
        self.out.text(" ");
        match callee {
            Some(callee) => symbols.write_name(callee, self.out)?,
            None => self.hole(Bare(0)),
        }
        self.arguments(usize::from(callee.is_none())..callee_operands)?;
        self.writer.function_attributes(self.op, self.out)?;
        self.bundles();
        Ok(())
    }

    fn intrinsic_result(&mut self) -> Result<(), Unsupported> {
        self.opcode_with_flags("call");
        self.result_attributes()?;
        self.result_type(" ")
    }

    fn result_attributes(&mut self) -> Result<(), Unsupported> {
        let attributes = dictionary_at(self.ir, self.property("res_attrs"), 0);
        self.writer.parameter_attributes(attributes, self.out)
    }

    fn arguments(&mut self, operands: Range<usize>) -> Result<(), Unsupported> {
        let attributes = self.property("arg_attrs");
        self.out.text("(");
        for (index, operand) in operands.enumerate() {
            self.out.text(if index == 0 { "" } else { ", " });
            self.argument(operand, dictionary_at(self.ir, attributes, index))?;
        }
        self.out.text(")");
        Ok(())
    }

    fn argument(
        &mut self,
        operand: usize,
        attributes: &[NamedAttribute],
    ) -> Result<(), Unsupported> {
        if attributes.is_empty() {
            self.hole(Typed(operand));
        } else {
            self.hole(TypeOf(operand));
            self.writer.parameter_attributes(attributes, self.out)?;
            self.then(" ", Bare(operand));
        }
        Ok(())
    }

    fn bundles(&mut self) {
        let bundles = OperandBundle::all_of(self.op, self.ir);
        let total: usize = bundles.iter().map(|bundle| bundle.operands.len()).sum();
        let mut next_operand = self.op.num_operands(self.ir) - total;
        for (number, bundle) in bundles.iter().enumerate() {
            self.out.text(if number == 0 { " [ " } else { ", " });
            self.out.string(bundle.tag.as_bytes(self.ir));
            self.out.text("(");
            for index in 0..bundle.operands.len() {
                self.then(if index == 0 { "" } else { ", " }, Typed(next_operand));
                next_operand += 1;
            }
            self.out.text(")");
        }
        self.out.flag(!bundles.is_empty(), "]");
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
