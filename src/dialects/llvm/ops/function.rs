//! `llvm.func`.

use smallvec::SmallVec;

use super::call_syntax::{CALLING_CONVENTION, parse_calling_convention, print_calling_convention};
use super::exceptions::check_exception_types;
use super::linkage::{
    COMDAT, LINKAGE, UNNAMED_ADDR, VISIBILITY, check_comdat, parse_comdat, parse_linkage,
    parse_symbol_name, parse_unnamed_addr, print_comdat, print_symbol_name, print_unnamed_addr,
};
use super::parameter_attributes::check_parameter_attributes;
use super::syntax::{print_keyword, set};
use crate::analysis::{SYMBOL_NAME, SymbolScope};
use crate::context::{Attribute, Context, Identifier, InvalidValue, Type};
use crate::define_op;
use crate::definition::{AsAttribute, Callable, I32Array, Symbol};
use crate::diagnostic::Diagnostic;
use crate::dialects::func::Dictionaries;
use crate::dialects::func::function_like::Signature;
use crate::dialects::func::signature::{
    ARGUMENT_ATTRIBUTES, AttributedTypes, Form, Lists, RESULT_ATTRIBUTES,
};
use crate::dialects::llvm::transform::functions;
use crate::dialects::llvm::{
    CConv, ComdatRef, FramePointerKind, FunctionType, Linkage, MemoryEffectsAttr, TargetFeatures,
    UWTableKind, UnnamedAddr, VScaleRange, VecTypeHint, Visibility, VoidType, is_compatible_type,
};
use crate::ir::{Block, Build, Ir, Op, Region, Value};
use crate::text::{OpParser, OpPrinter, Parsed, RegionStyle, Syntax};
use crate::verify::{SymbolUser, Verify};

define_op! {
    /// A function definition, or a declaration if it has no blocks. Most properties are LLVM's
    /// function attributes of the same names, and `passthrough` holds any others.
    #[doc(alias = "LLVMFuncOp")]
    pub struct Func = "llvm.func" {
        properties: [
            sym_name / set_sym_name: Identifier,
            function_type / set_function_type: FunctionType,
            sym_visibility / set_sym_visibility: Optional<crate::analysis::Visibility>,
            linkage / set_linkage: Linkage = Linkage::External,
            visibility as "visibility_" / set_visibility: Visibility = Visibility::Default,
            unnamed_addr / set_unnamed_addr: Optional<UnnamedAddr>,
            calling_convention as "CConv" / set_calling_convention: CConv = CConv::C,
            dso_local / set_dso_local: Flag,
            comdat / set_comdat: Optional<ComdatRef>,
            section / set_section: Optional<Identifier>,
            alignment / set_alignment: Optional<u64>,
            personality / set_personality: Optional<Symbol>,
            garbage_collector as "garbageCollector" / set_garbage_collector: Optional<Identifier>,
            arg_attrs / set_arg_attrs: Optional<Dictionaries>,
            res_attrs / set_res_attrs: Optional<Dictionaries>,
            passthrough / set_passthrough: Optional<Vec<Attribute>>,
            function_entry_count / set_function_entry_count: Optional<u64>,
            memory_effects / set_memory_effects: Optional<MemoryEffectsAttr>,
            convergent / set_convergent: Flag,
            no_inline / set_no_inline: Flag,
            always_inline / set_always_inline: Flag,
            inline_hint / set_inline_hint: Flag,
            no_unwind / set_no_unwind: Flag,
            will_return / set_will_return: Flag,
            optimize_none / set_optimize_none: Flag,
            frame_pointer / set_frame_pointer: Optional<FramePointerKind>,
            uwtable_kind / set_uwtable_kind: Optional<UWTableKind>,
            target_cpu / set_target_cpu: Optional<Identifier>,
            tune_cpu / set_tune_cpu: Optional<Identifier>,
            target_features / set_target_features: Optional<TargetFeatures>,
            vscale_range / set_vscale_range: Optional<VScaleRange>,
            prefer_vector_width: Optional<Identifier>,
            reciprocal_estimates: Optional<Identifier>,
            no_infs_fp_math: Optional<bool>,
            no_nans_fp_math: Optional<bool>,
            no_signed_zeros_fp_math: Optional<bool>,
            denormal_fp_math: Optional<Identifier>,
            denormal_fp_math_f32: Optional<Identifier>,
            fp_contract: Optional<Identifier>,
            instrument_function_entry: Optional<Identifier>,
            instrument_function_exit: Optional<Identifier>,
            arm_streaming: Flag,
            arm_locally_streaming: Flag,
            arm_streaming_compatible: Flag,
            arm_new_za: Flag,
            arm_in_za: Flag,
            arm_out_za: Flag,
            arm_inout_za: Flag,
            arm_preserves_za: Flag,
            vec_type_hint: Optional<VecTypeHint>,
            work_group_size_hint: Optional<I32Array>,
            reqd_work_group_size: Optional<I32Array>,
            intel_reqd_sub_group_size: Optional<i32>,
        ],
        regions: [body],
        traits: [IsolatedFromAbove, Symbol, AutomaticAllocationScope],
    }
}

impl Func {
    /// Builds a function with external linkage. It is a declaration until it is
    /// [filled](Self::fill_body).
    #[track_caller]
    pub fn create(builder: &mut impl Build, name: &str, ty: FunctionType) -> Self {
        Self::build(builder, Identifier::new(builder, name), ty)
    }

    /// [Fills](crate::dialects#building-ops) the entry block. `fill` gets the arguments, and ends with
    /// a terminator.
    #[doc(alias = "addEntryBlock")]
    #[track_caller]
    pub fn fill_body<B: Build, R>(
        self,
        builder: &mut B,
        fill: impl FnOnce(&mut B, &[Value]) -> R,
    ) -> R {
        let inputs = self.function_type(builder).inputs(builder);
        builder.fill_region(self.body(builder), &inputs, fill)
    }

    /// The block whose arguments are the function's. A declaration has none.
    #[doc(alias = "isExternal", alias = "isDeclaration")]
    #[track_caller]
    pub fn entry_block(self, ir: &Ir) -> Option<Block> {
        self.body(ir).entry_block(ir)
    }

    /// A reference to the function.
    #[track_caller]
    pub fn symbol(self, ir: &Ir) -> Symbol {
        Symbol::new(ir, self.sym_name(ir).as_bytes(ir))
    }

    /// Whether [`passthrough`](Self::passthrough) has the attribute `name`, with or without a value.
    /// Linear in its entries.
    #[track_caller]
    pub fn has_passthrough(self, ir: &Ir, name: &str) -> bool {
        functions::passthrough_entry(*self, ir, name).is_some()
    }

    /// The types of the inputs and of the result, if any. An `!llvm.func` holds attributes, so the
    /// slices are those of an equivalent builtin type.
    #[track_caller]
    fn types(self, ir: &Ir) -> (&[Type], &[Type]) {
        let ty = self.function_type(ir);
        let inputs: SmallVec<[_; 8]> = ty.input_types(ir).collect();
        let builtin = Type::function(ir, &inputs, ty.non_void_result(ir).as_slice());
        builtin.as_function(ir).expect("it is a function type")
    }

    fn attributed_types(self, ir: &Ir) -> AttributedTypes<'_> {
        let (inputs, results) = self.types(ir);
        let [input_attributes, result_attributes] =
            [ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES].map(|key| self.property(ir, key));
        AttributedTypes { inputs, results, input_attributes, result_attributes }
    }

    /// What is wrong with the linkage or the function attributes, if anything.
    fn problem(self, ir: &Ir) -> Option<&'static str> {
        match self.linkage(ir) {
            Linkage::Common => Some("cannot have the linkage 'common'"),
            Linkage::External | Linkage::ExternWeak if self.entry_block(ir).is_none() => None,
            _ if self.entry_block(ir).is_none() => {
                Some("has no body, and so needs the linkage 'external' or 'extern_weak'")
            }
            _ if self.no_inline(ir) => {
                self.always_inline(ir).then_some("cannot have both 'no_inline' and 'always_inline'")
            }
            _ => self.optimize_none(ir).then_some("has 'optimize_none', and so needs 'no_inline'"),
        }
    }
}

/// The function that `op` is directly in.
pub(super) fn parent_function(op: Op, ir: &Ir) -> Option<Func> {
    op.parent_op(ir)?.cast(ir)
}

impl Callable for Func {
    fn callable_region(self, ir: &Ir) -> Option<Region> {
        Some(self.body(ir)).filter(|body| !body.is_empty(ir))
    }

    fn parameter_types(self, ir: &Ir) -> &[Type] {
        self.types(ir).0
    }

    fn return_types(self, ir: &Ir) -> &[Type] {
        self.types(ir).1
    }

    fn is_transparent(self, ir: &Ir) -> bool {
        functions::is_transparent(self, ir)
    }

    fn has_local_linkage(self, ir: &Ir) -> bool {
        self.linkage(ir).is_local()
    }

    fn callable_properties_without(
        self,
        ir: &Ir,
        arguments: &[usize],
        results: &[usize],
    ) -> Option<Attribute> {
        functions::properties_without(self, ir, arguments, results)
    }
}

impl Verify for Func {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let types = self.attributed_types(ir);
        types.check_function(*self, ir)?;
        check_parameter_attributes(*self, ir, types)?;
        if self.entry_block(ir).is_some()
            && !types.inputs.iter().all(|&ty| is_compatible_type(ir, ty))
        {
            return Err(self.op_error(ir, "needs its arguments to have types of LLVM"));
        }
        self.problem(ir).map_or(Ok(()), |problem| Err(self.op_error(ir, problem)))
    }

    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic> {
        // Without a personality, the function has no landing pad.
        self.personality(ir).map_or(Ok(()), |_| check_exception_types(self.body(ir), ir))
    }
}

impl SymbolUser for Func {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolScope<'_>) -> Result<(), Diagnostic> {
        check_comdat(*self, ir, symbols, self.comdat(ir))
    }
}

impl Syntax for Func {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        parse_linkage(p)?;
        parse_unnamed_addr(p)?;
        parse_calling_convention(p)?;
        parse_symbol_name(p)?;
        let (at, lists) = (p.position(), Lists::parse(p, Form::VariadicFunction)?);
        let ty = function_type_of(p.context(), &lists).map_err(|error| p.error_at(at, error))?;
        set(p, "function_type", ty)?;
        parse_vscale_range(p)?;
        parse_comdat(p)?;
        p.attr_dict_with_keyword()?;
        Signature { arguments: lists.arguments }.parse_body(p)
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let (ir, types) = (p.ir(), self.attributed_types(p.ir()));
        if !types.inputs.iter().chain(types.results).all(|&ty| is_compatible_type(ir, ty)) {
            return None;
        }
        if self.linkage(ir) != Linkage::External {
            print_keyword(p, self.linkage(ir).keyword());
        }
        print_keyword(p, self.visibility(ir).keyword());
        print_unnamed_addr(p, self.unnamed_addr(ir));
        print_calling_convention(p, self.calling_convention(ir));
        print_symbol_name(p, self.sym_name(ir));
        types.print_for_function(*self, self.function_type(ir).is_variadic(ir), p)?;
        if let Some(range) = self.vscale_range(ir) {
            let bounds =
                [range.min(ir), range.max(ir)].map(|bound| i32::from_attribute(ir, *bound));
            p.text(" vscale_range(");
            p.comma_list([bounds[0]?, bounds[1]?].map(i64::from), OpPrinter::integer);
            p.text(")");
        }
        print_comdat(p, self.comdat(ir));
        p.attr_dict_with_keyword(&[
            SYMBOL_NAME,
            "function_type",
            ARGUMENT_ATTRIBUTES,
            RESULT_ATTRIBUTES,
            LINKAGE,
            VISIBILITY,
            UNNAMED_ADDR,
            CALLING_CONVENTION,
            COMDAT,
            VSCALE_RANGE,
        ]);
        if self.entry_block(ir).is_some() {
            p.text(" ");
            p.region(self.body(ir), RegionStyle::new().hide_arguments());
        }
        Some(())
    }
}

const VSCALE_RANGE: &str = "vscale_range";

fn function_type_of(ctx: &Context, lists: &Lists) -> Result<FunctionType, InvalidValue> {
    if let Some(ty) =
        lists.inputs.iter().chain(&lists.results).find(|&&ty| !is_compatible_type(ctx, ty))
    {
        return Err(InvalidValue::new(format_args!("'{}' is not a type of LLVM", ty.brief(ctx))));
    }
    let result = match lists.results[..] {
        [] => *VoidType::get(ctx),
        [result] => result,
        _ => return Err(InvalidValue::new("a function of LLVM has at most one result")),
    };
    FunctionType::new(ctx, result, lists.inputs.to_vec(), lists.is_variadic)
}

/// Reads `vscale_range(1, 16)`, if it is next.
fn parse_vscale_range(p: &mut OpParser<'_>) -> Result<(), Diagnostic> {
    if !p.eat_keyword(VSCALE_RANGE) {
        return Ok(());
    }
    let (ctx, at) = (p.context(), p.position());
    p.expect("(")?;
    let least = p.attribute_of_type(Type::integer(ctx, 32))?;
    p.expect(",")?;
    let most = p.attribute_of_type(Type::integer(ctx, 32))?;
    p.expect(")")?;
    let (Some(least), Some(most)) = (least.cast(ctx), most.cast(ctx)) else {
        return Err(p.error_at(at, "expected two integers"));
    };
    let range = VScaleRange::new(ctx, least, most).map_err(|error| p.error_at(at, error))?;
    set(p, VSCALE_RANGE, range)
}
