//! Where each piece of the arguments and of the result goes.

use cranelift_codegen::ir::types::{F16, F32, F64, F128, I8, I16, I32};
use cranelift_codegen::ir::{AbiParam, ArgumentExtension, ArgumentPurpose};
use cranelift_codegen::isa::{CallConv, TargetIsa};

use super::attributes::Passing;
use super::pieces::{Piece, Pieces, Splitter};
use super::{Convention, refuse};
use crate::context::Type;
use crate::dialects::llvm::{ArrayType, CConv, Func};
use crate::ir::Ir;
use crate::target::declarations::dictionary_at;
use crate::target::native::types::Types;
use crate::target::native::{POINTER, Result, cl};
use crate::target::rules::require;

/// The plan for one side of a call. [`start`](Self::start) it, give it the result and then each
/// argument, and [`finish`](Self::finish) it.
pub(crate) struct Prototype {
    pub(crate) signature: cl::Signature,
    pub(super) convention: Convention,
    /// What each of the signature's parameters holds.
    pub(super) params: Vec<Piece>,
    /// What each of the signature's results holds.
    pub(super) results: Vec<Piece>,
    /// The floats that LLVM returns on the x87 stack once `xmm0` and `xmm1` are taken, top first.
    pub(super) x87_results: Pieces,
    pub(super) is_result_in_memory: bool,
    /// The index of the scalar that is marked `sret`.
    pub(super) sret: Option<usize>,
    /// The numbers of argument registers that are taken.
    pub(super) ints: u32,
    pub(super) floats: u32,
    /// On System V, the arguments on the stack. They become the last parameters.
    pub(super) on_stack: Vec<(Piece, AbiParam)>,
    pub(super) stack_bytes: u32,
    pub(super) stack_alignment: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Caller,
    Callee,
}

impl Default for Prototype {
    fn default() -> Self {
        Self {
            signature: cl::Signature::new(CallConv::SystemV),
            convention: Convention::SystemV,
            params: Vec::new(),
            results: Vec::new(),
            x87_results: Pieces::new(),
            is_result_in_memory: false,
            sret: None,
            ints: 0,
            floats: 0,
            on_stack: Vec::new(),
            stack_bytes: 0,
            stack_alignment: 0,
        }
    }
}

impl Prototype {
    /// Becomes the plan for the body of `function`. Returns the number of scalars in its arguments.
    pub(crate) fn define<'a>(
        &mut self,
        ir: &'a Ir,
        isa: &dyn TargetIsa,
        types: &mut Types<'a>,
        function: Func,
    ) -> Result<usize> {
        let ty = function.function_type(ir);
        self.start(isa, function.calling_convention(ir))?;
        let mut splitter = Splitter::new(ir, types, self.convention, function);
        if let Some(result) = ty.non_void_result(ir) {
            let passing = Passing::read(ir, dictionary_at(ir, function.res_attrs(ir), 0))?;
            self.add_result(&mut splitter, result, passing)?;
        }
        let attributes = function.arg_attrs(ir);
        for (number, input) in ty.input_types(ir).enumerate() {
            let passing = Passing::read(ir, dictionary_at(ir, attributes, number))?;
            self.add_argument(&mut splitter, input, passing, Side::Callee)?;
        }
        let has_result_address = self.is_result_in_memory || self.sret.is_some();
        if has_result_address && self.convention != Convention::AArch64 {
            self.results.push(Piece::ResultAddress);
            self.signature.returns.push(AbiParam::new(POINTER));
        }
        if ty.is_variadic(ir) {
            self.check_variadic()?;
            self.add_variadic_parameters();
        }
        self.finish(isa)?;
        Ok(splitter.index)
    }

    pub(super) fn start(&mut self, isa: &dyn TargetIsa, stated: CConv) -> Result {
        let (convention, name) = Convention::of(isa, stated)?;
        self.signature.clear(name);
        self.params.clear();
        self.results.clear();
        self.x87_results.clear();
        self.on_stack.clear();
        (self.convention, self.is_result_in_memory, self.sret) = (convention, false, None);
        (self.ints, self.floats, self.stack_bytes, self.stack_alignment) = (0, 0, 0, 16);
        Ok(())
    }

    pub(super) fn check_variadic(&self) -> Result {
        match self.convention {
            Convention::SystemV => Ok(()),
            _ => refuse("a variadic function outside x86-64 System V"),
        }
    }

    pub(super) fn add_result(
        &mut self,
        splitter: &mut Splitter<'_, '_>,
        ty: Type,
        passing: Passing,
    ) -> Result {
        let pieces = splitter.split(ty, passing.extension)?;
        splitter.index = 0;
        let (mut ints, mut floats) = (0, 0);
        for (piece, machine) in pieces {
            let is_plain_float = matches!((piece, machine), (Piece::Whole { .. }, F32 | F64));
            if self.convention != Convention::AArch64 && floats >= 2 && is_plain_float {
                self.x87_results.push((piece, machine));
                continue;
            }
            *(if machine.is_int() { &mut ints } else { &mut floats }) += 1;
            self.results.push(piece);
            self.signature.returns.push(parameter(machine, passing.extension));
        }
        // The registers that LLVM has for a result, and those that Cranelift has.
        let (wanted, available) = match self.convention {
            Convention::SystemV => ((3, 4), (3, 2)),
            Convention::Windows => ((3, 4), (2, 1)),
            Convention::AArch64 => ((8, 8), (8, 8)),
        };
        if ints > wanted.0 || floats > wanted.1 || self.x87_results.len() > 2 {
            self.results.clear();
            self.x87_results.clear();
            self.signature.returns.clear();
            self.is_result_in_memory = true;
            self.add_result_address(Piece::ResultAddress);
        } else if ints > available.0 || floats > available.1 {
            return refuse(format_args!("returning a '{}' on this target", ty.brief(splitter.ir)));
        }
        Ok(())
    }

    fn add_result_address(&mut self, piece: Piece) {
        if self.convention == Convention::AArch64 {
            self.push(piece, AbiParam::special(POINTER, ArgumentPurpose::StructReturn));
        } else {
            self.place(piece, AbiParam::new(POINTER));
        }
    }

    pub(super) fn add_argument(
        &mut self,
        splitter: &mut Splitter<'_, '_>,
        ty: Type,
        passing: Passing,
        side: Side,
    ) -> Result {
        let (ir, index) = (splitter.ir, splitter.index);
        let pieces = splitter.split(ty, passing.extension)?;
        let is_pointer = matches!(*pieces, [(Piece::Whole { .. }, POINTER)]);
        if passing.is_inreg && self.convention == Convention::AArch64 {
            return refuse("'inreg' on AArch64");
        }
        if let Some(pointee) = passing.byval.filter(|_| is_pointer) {
            let layout = splitter.types.layout(pointee)?;
            let stated = passing.stack_alignment.or(passing.alignment);
            return self.add_byval(
                index,
                layout.stride(),
                stated.unwrap_or(layout.abi_alignment),
                side,
            );
        }
        if passing.is_sret && is_pointer {
            let has_result = self.is_result_in_memory || !self.results.is_empty();
            if has_result || self.sret.replace(index).is_some() {
                return refuse("'sret' beside another result");
            }
            self.add_result_address(pieces[0].0);
            return Ok(());
        }
        if self.convention == Convention::AArch64 {
            return self.add_on_aarch64(&pieces, ty.cast::<ArrayType>(ir).is_some(), passing);
        }
        self.add_on_x64(ir, ty, pieces, passing)
    }

    pub(super) fn finish(&mut self, isa: &dyn TargetIsa) -> Result {
        self.append_stack_arguments();
        let cl::Signature { params, returns, call_conv } = &self.signature;
        let needs_extensions = if self.convention == Convention::SystemV {
            returns.iter().filter(|result| result.value_type.is_int()).count() == 3
        } else {
            let is_rare = |param: &AbiParam| matches!(param.value_type, F16 | F128);
            *call_conv != CallConv::SystemV && params.iter().chain(returns).any(is_rare)
        };
        require(
            !needs_extensions || isa.flags().enable_llvm_abi_extensions(),
            "its type needs Cranelift's setting 'enable_llvm_abi_extensions'",
        )
    }

    pub(super) fn push(&mut self, piece: Piece, param: AbiParam) {
        self.params.push(piece);
        self.signature.params.push(param);
    }
}

/// An integer is extended to 32 bits when it is packed. Cranelift's own extension does nothing on
/// most AArch64 systems.
pub(super) fn parameter(machine: cl::Type, extension: ArgumentExtension) -> AbiParam {
    let is_extended = extension != ArgumentExtension::None && matches!(machine, I8 | I16);
    AbiParam::new(if is_extended { I32 } else { machine })
}
