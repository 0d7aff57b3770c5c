//! The templates of the calls of functions and of inline assembly, and what all calls share.

use std::ops::Range;

use super::function_attributes::write_calling_convention;
use super::parameters::at_call_site;
use super::templates::Draft;
use super::templates::Hole::{Bare, Label, StrictFp, TypeOf, Typed};
use super::text::Text;
use crate::context::NamedAttribute;
use crate::definition::{CallLike, Symbol};
use crate::dialects::llvm::{
    AsmDialect, CConv, Call, Func, FunctionType, IFunc, InlineAsm, Invoke, OperandBundle,
    PointerType, TailCallKind,
};
use crate::ir::{Ir, Op};
use crate::target::Unsupported;
use crate::target::declarations::dictionary_at;
use crate::target::rules::require;

impl Draft<'_, '_> {
    pub(super) fn call(&mut self, call: Call) -> Result<(), Unsupported> {
        let ir = self.ir;
        self.call_opcode(call.tail_call_kind(ir));
        let (convention, variadic) = (call.calling_convention(ir), call.variadic_type(ir));
        self.call_site(convention, variadic, call.callee(ir), call.call_operands(ir))
    }

    pub(super) fn invoke(&mut self, call: Invoke) -> Result<(), Unsupported> {
        let ir = self.ir;
        self.out.text("invoke");
        let (convention, variadic) = (call.calling_convention(ir), call.variadic_type(ir));
        self.call_site(convention, variadic, call.callee(ir), call.call_operands(ir))?;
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
        self.then(")", StrictFp);
        Ok(())
    }

    fn call_opcode(&mut self, kind: TailCallKind) {
        if kind != TailCallKind::None {
            self.out.text(kind.keyword());
            self.out.text(" ");
        }
        self.opcode_with_flags("call");
    }

    /// Without a `callee`, the first operand is the address that is called.
    fn call_site(
        &mut self,
        convention: CConv,
        mut variadic: Option<FunctionType>,
        callee: Option<Symbol>,
        arguments: Range<usize>,
    ) -> Result<(), Unsupported> {
        let (ir, symbols) = (self.ir, self.writer.symbols);
        write_calling_convention(convention, self.out);
        let resolved = callee.map(|callee| symbols.resolve(callee)).transpose()?;
        let declaration = resolved.and_then(|(symbol, _)| symbol.cast::<Func>(ir));
        self.result_attributes(declaration)?;
        let space = if let Some((function, space)) = resolved {
            // The ABI of a call depends on which arguments are variadic, so the callee's type counts.
            if let Some(ty) = function_type(function, ir) {
                self.check_callee(ty)?;
                variadic = ty.is_variadic(ir).then_some(ty);
            }
            space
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
        self.arguments(arguments, declaration)?;
        self.writer.function_attributes(self.op, self.out)?;
        self.bundles();
        Ok(())
    }

    /// The verifier compares a call with its callee, but not an invoke.
    fn check_callee(&mut self, ty: FunctionType) -> Result<(), Unsupported> {
        let Some(invoke) = self.op.cast::<Invoke>(self.ir) else { return Ok(()) };
        self.depend_on_operand_types();
        let fits = invoke.check_callee_type(self.ir, ty).is_ok();
        require(fits, "its arguments and its result do not suit its callee's type")
    }

    pub(super) fn result_attributes(&mut self, callee: Option<Func>) -> Result<(), Unsupported> {
        let ir = self.ir;
        let lists = [self.property("res_attrs"), callee.and_then(|callee| callee.res_attrs(ir))];
        let [own, declared] = lists.map(|list| dictionary_at(ir, list, 0));
        self.writer.parameter_attributes(&at_call_site(ir, own, declared), self.out)
    }

    pub(super) fn arguments(
        &mut self,
        operands: Range<usize>,
        callee: Option<Func>,
    ) -> Result<(), Unsupported> {
        let ir = self.ir;
        let lists = [self.property("arg_attrs"), callee.and_then(|callee| callee.arg_attrs(ir))];
        self.out.text("(");
        for (index, operand) in operands.enumerate() {
            self.out.text(if index == 0 { "" } else { ", " });
            let [own, declared] = lists.map(|list| dictionary_at(ir, list, index));
            self.argument(operand, &at_call_site(ir, own, declared))?;
        }
        self.then(")", StrictFp);
        Ok(())
    }

    pub(super) fn argument(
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

    pub(super) fn bundles(&mut self) {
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

/// The type of a function or an ifunc.
fn function_type(symbol: Op, ir: &Ir) -> Option<FunctionType> {
    match symbol.cast::<Func>(ir) {
        Some(function) => Some(function.function_type(ir)),
        None => symbol.cast::<IFunc>(ir)?.function_type(ir).cast(ir),
    }
}
