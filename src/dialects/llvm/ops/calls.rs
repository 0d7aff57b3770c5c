//! Calls of functions and of intrinsics by name.

use std::ops::Range;

use smallvec::SmallVec;

use super::bundles::check_bundles;
use super::call_site::{CallSite, call_site_methods};
use super::constraints::Compatible;
use super::function::parent_function;
use super::memory::define_access;
use crate::analysis::SymbolScope;
use crate::context::{Attribute, Identifier, Type};
use crate::define_op;
use crate::definition::{CallLike, Callee, I1, I32Array, Symbol};
use crate::diagnostic::Diagnostic;
use crate::dialects::func::Dictionaries;
use crate::dialects::llvm::transform::functions;
use crate::dialects::llvm::{
    CConv, FastMath, Func, FunctionType, IFunc, MemoryEffectsAttr, TailCallKind,
};
use crate::dialects::symbol_use::resolve_as;
use crate::ir::{Build, Ir, Op, Value};
use crate::verify::{SymbolUser, Verify};

define_access! {
    /// Calls the function `callee`, or without one the pointer that is its first operand. The call of
    /// a variadic function states that function's type.
    pub struct Call = "llvm.call" {
        operands: [callee_operands: Variadic<Compatible>, bundle_operands: Variadic<Compatible>],
        results: [result: Optional<Compatible>],
        properties: [
            bundle_sizes as "op_bundle_sizes": I32Array,
            bundle_tags as "op_bundle_tags" / set_bundle_tags: Optional<Vec<Identifier>>,
            callee / set_callee: Optional<Symbol>,
            variadic_type as "var_callee_type" / set_variadic_type: Optional<FunctionType>,
            fastmath as "fastmathFlags" / set_fastmath: FastMath = FastMath::NONE,
            calling_convention as "CConv" / set_calling_convention: CConv = CConv::C,
            tail_call_kind as "TailCallKind" / set_tail_call_kind: TailCallKind = TailCallKind::None,
            memory_effects / set_memory_effects: Optional<MemoryEffectsAttr>,
            convergent / set_convergent: Flag,
            no_unwind / set_no_unwind: Flag,
            will_return / set_will_return: Flag,
            no_inline / set_no_inline: Flag,
            always_inline / set_always_inline: Flag,
            inline_hint / set_inline_hint: Flag,
            arg_attrs / set_arg_attrs: Optional<Dictionaries>,
            res_attrs / set_res_attrs: Optional<Dictionaries>,
        ],
        traits: [LocalVerify, LocalSyntax],
    }
}

define_op! {
    /// Calls any of LLVM's intrinsics, by a name that may lack the suffixes for its types.
    pub struct CallIntrinsic = "llvm.call_intrinsic" {
        operands: [arguments: Variadic<Compatible>, bundle_operands: Variadic<Compatible>],
        results: [result: Optional<Compatible>],
        properties: [
            intrinsic as "intrin" / set_intrinsic: Identifier,
            bundle_sizes as "op_bundle_sizes": I32Array,
            bundle_tags as "op_bundle_tags" / set_bundle_tags: Optional<Vec<Identifier>>,
            fastmath as "fastmathFlags" / set_fastmath: FastMath = FastMath::NONE,
            arg_attrs / set_arg_attrs: Optional<Dictionaries>,
            res_attrs / set_res_attrs: Optional<Dictionaries>,
        ],
        traits: [LocalVerify, LocalSyntax],
    }

    /// Promises that the condition holds, and whatever its operand bundles state.
    pub struct Assume = "llvm.intr.assume" {
        operands: [condition: I1, bundle_operands: Variadic<Compatible>],
        properties: [
            bundle_sizes as "op_bundle_sizes": I32Array,
            bundle_tags as "op_bundle_tags" / set_bundle_tags: Optional<Vec<Identifier>>,
        ],
        traits: [LocalVerify, LocalSyntax],
    }
}

impl Call {
    /// Builds a call of `callee`, with its result type and calling convention.
    #[track_caller]
    pub fn create(builder: &mut impl Build, callee: Func, arguments: &[Value]) -> Self {
        let (symbol, ty) = (callee.symbol(builder), callee.function_type(builder));
        let call = Self::direct(builder, symbol, ty, arguments);
        let convention = callee.calling_convention(builder);
        if convention != CConv::C {
            call.set_calling_convention(builder, convention);
        }
        call
    }

    /// Builds a call of the function that has the name `callee` and the type `ty`.
    #[track_caller]
    pub fn direct(
        builder: &mut impl Build,
        callee: Symbol,
        ty: FunctionType,
        arguments: &[Value],
    ) -> Self {
        let call = Self::of_type(builder, ty, arguments);
        call.set_callee(builder, Some(callee));
        call
    }

    /// Builds a call through a pointer to a function of the type `ty`.
    #[track_caller]
    pub fn indirect(
        builder: &mut impl Build,
        callee: Value,
        ty: FunctionType,
        arguments: &[Value],
    ) -> Self {
        let operands: SmallVec<[_; 8]> = [callee].iter().chain(arguments).copied().collect();
        Self::of_type(builder, ty, &operands)
    }

    #[track_caller]
    fn of_type(builder: &mut impl Build, ty: FunctionType, operands: &[Value]) -> Self {
        let (no_bundles, result) = (I32Array::new(builder, &[]), ty.non_void_result(builder));
        let call = Self::build(builder, operands, &[], no_bundles, result);
        if ty.is_variadic(builder) {
            call.set_variadic_type(builder, Some(ty));
        }
        call
    }
}

impl CallIntrinsic {
    /// Builds a call of the intrinsic `name`, which starts with `llvm.`.
    #[track_caller]
    pub fn create(
        builder: &mut impl Build,
        name: &str,
        arguments: &[Value],
        result: Option<Type>,
    ) -> Self {
        let (name, no_bundles) = (Identifier::new(builder, name), I32Array::new(builder, &[]));
        Self::build(builder, arguments, &[], name, no_bundles, result)
    }
}

impl Assume {
    /// Builds the op without operand bundles.
    #[track_caller]
    pub fn create(builder: &mut impl Build, condition: Value) -> Self {
        Self::build(builder, condition, &[], I32Array::new(builder, &[]))
    }
}

call_site_methods!(Call);

impl CallLike for Call {
    fn call_target(self, ir: &Ir) -> Callee {
        self.site(ir).target(ir)
    }

    fn call_operands(self, ir: &Ir) -> Range<usize> {
        self.site(ir).argument_numbers()
    }

    fn can_be_followed(self, ir: &Ir) -> bool {
        functions::can_be_followed(self, ir)
    }

    fn call_properties_without(
        self,
        ir: &Ir,
        arguments: &[usize],
        results: &[usize],
    ) -> Option<Attribute> {
        functions::call_properties_without(self, ir, arguments, results)
    }
}

impl Verify for Call {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        self.site(ir).verify(ir, self.variadic_type(ir))?;
        check_bundles(*self, ir, self.bundle_operands(ir).len())
    }
}

impl SymbolUser for Call {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolScope<'_>) -> Result<(), Diagnostic> {
        let site = self.site(ir);
        let Some(symbol) = site.callee else { return Ok(()) };
        let with_type = |op: Op| match op.cast::<Func>(ir) {
            Some(function) => Some((op, function.function_type(ir))),
            None => Some((op, op.cast::<IFunc>(ir)?.function_type(ir).cast(ir)?)),
        };
        let wanted = "an 'llvm.func', or an 'llvm.mlir.ifunc' of a function type";
        let Some((callee, ty)) = resolve_as(*self, ir, symbols, *symbol, wanted, with_type)? else {
            return Ok(());
        };
        let checked = if ty.is_variadic(ir) && self.variadic_type(ir).is_none() {
            Err(self.op_error(ir, "calls a variadic function, and so needs 'vararg(...)'"))
        } else if lacks_debug_location(*self, callee, ir) {
            Err(self.op_error(
                ir,
                "needs a location, since it and its callee are in functions with debug information",
            ))
        } else {
            site.check_against(ir, ty)
        };
        checked.map_err(|error| error.note_at(callee.loc(ir), "the function is here"))
    }
}

/// LLVM needs the location of a call in order to inline a function that has debug information.
fn lacks_debug_location(call: Op, callee: Op, ir: &Ir) -> bool {
    let has_subprogram = |function: Func| {
        function.entry_block(ir).is_some() && functions::subprogram(*function, ir).is_some()
    };
    call.loc(ir).is_unknown()
        && callee.cast(ir).is_some_and(has_subprogram)
        && parent_function(call, ir).is_some_and(has_subprogram)
}

impl Verify for CallIntrinsic {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        if !self.intrinsic(ir).as_bytes(ir).starts_with(b"llvm.") {
            return Err(self.op_error(ir, "needs a name that starts with 'llvm.'"));
        }
        check_bundles(*self, ir, self.bundle_operands(ir).len())
    }
}

impl Verify for Assume {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        check_bundles(*self, ir, self.bundle_operands(ir).len())
    }
}
