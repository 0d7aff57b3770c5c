//! Global variables.

use super::constraints::target_name;
use super::linkage::{
    COMDAT, LINKAGE, UNNAMED_ADDR, VISIBILITY, check_comdat, check_is_in_module, parse_comdat,
    parse_linkage, parse_symbol_name, parse_unnamed_addr, print_comdat, print_symbol_name,
    print_unnamed_addr,
};
use super::syntax::{colon_type, parse_flag_keyword, print_keyword, set};
use crate::analysis::{SYMBOL_NAME, SymbolScope};
use crate::context::{Attribute, AttributeKind, Context, Identifier, Type};
use crate::define_op;
use crate::definition::TypeConstraint;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{
    ArrayType, ComdatRef, DIGlobalVariableExpression, LabelType, Linkage, MetadataType, Return,
    TokenType, UnnamedAddr, Visibility, VoidType, is_compatible_outer_type,
};
use crate::ir::{Block, Build, Ir, Op};
use crate::text::{OpParser, OpPrinter, Parsed, RegionStyle, Syntax};
use crate::verify::{SymbolUser, Verify};

define_op! {
    /// A global variable or constant. Its initial value is `value`, or what the initializer returns.
    /// With neither, it is defined elsewhere.
    pub struct Global = "llvm.mlir.global" {
        properties: [
            sym_name / set_sym_name: Identifier,
            global_type / set_global_type: Type,
            linkage / set_linkage: Linkage,
            value / set_value: Optional<Attribute>,
            is_constant as "constant" / set_constant: Flag,
            visibility as "visibility_" / set_visibility: Visibility = Visibility::Default,
            unnamed_addr / set_unnamed_addr: Optional<UnnamedAddr>,
            is_thread_local as "thread_local_" / set_thread_local: Flag,
            dso_local / set_dso_local: Flag,
            externally_initialized / set_externally_initialized: Flag,
            alignment / set_alignment: Optional<u64>,
            address_space as "addr_space" / set_address_space: i32 = 0,
            section / set_section: Optional<Identifier>,
            comdat / set_comdat: Optional<ComdatRef>,
            dbg_exprs / set_dbg_exprs: Optional<Vec<DIGlobalVariableExpression>>,
            target_specific_attrs / set_target_specific_attrs: Optional<Vec<Attribute>>,
        ],
        regions: [initializer],
        traits: [IsolatedFromAbove, Symbol],
        terminator: "llvm.return",
    }
}

impl Global {
    /// Builds a variable. Without a `value` it is a declaration, unless its initializer is
    /// [filled](Self::fill_initializer).
    #[track_caller]
    pub fn create(
        builder: &mut impl Build,
        name: &str,
        ty: Type,
        linkage: Linkage,
        value: Option<Attribute>,
    ) -> Self {
        let global = Self::build(builder, Identifier::new(builder, name), ty, linkage);
        global.set_value(builder, value);
        global
    }

    /// Builds a private constant that is an array of `bytes`. No zero byte is added.
    #[track_caller]
    pub fn string(builder: &mut impl Build, name: &str, bytes: &[u8]) -> Self {
        let (ty, value) = (byte_array(builder, bytes.len()), Attribute::string(builder, bytes));
        let global = Self::create(builder, name, ty, Linkage::Private, Some(value));
        global.set_constant(builder, true);
        global
    }

    /// [Fills](crate::dialects#building-ops) the initializer. `fill` builds ops without effects, and
    /// ends with a [`Return`] of the value.
    #[track_caller]
    pub fn fill_initializer<B: Build, R>(
        self,
        builder: &mut B,
        fill: impl FnOnce(&mut B) -> R,
    ) -> R {
        builder.fill_region(self.initializer(builder), &[], |builder, _| fill(builder))
    }

    /// What is wrong with the properties, if anything.
    fn problem(self, ir: &Ir) -> Option<&'static str> {
        let (ty, value, linkage) = (self.global_type(ir), self.value(ir), self.linkage(ir));
        let string = value.and_then(|value| value.as_bytes(ir));
        Some(if self.address_space(ir) < 0 {
            "cannot have a negative 'addr_space'"
        } else if !can_be_global(ir, ty)
            || target_name(ir, ty).is_some_and(|name| !name.starts_with(b"spirv."))
        {
            "needs a type that a global of LLVM can have"
        } else if string.is_some_and(|bytes| !is_byte_array(ir, ty, bytes.len())) {
            "holds a string, and so needs an array of as many 'i8'"
        } else if value.is_some() && target_name(ir, ty).is_some() {
            "has a type of the target, and so cannot have a 'value'"
        } else if linkage == Linkage::Common && value.is_some_and(|value| !is_zero(ir, value)) {
            "has the linkage 'common', and so must be zero"
        } else if linkage == Linkage::Appending && !ArrayType::accepts(ty, ir) {
            "has the linkage 'appending', and so must be an array"
        } else if self.alignment(ir).is_some_and(|alignment| !alignment.is_power_of_two()) {
            "needs its alignment to be a power of two"
        } else if value.is_some() && !self.initializer(ir).is_empty(ir) {
            "cannot have both a value and an initializer"
        } else {
            return None;
        })
    }
}

impl Verify for Global {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        check_is_in_module(*self, ir)?;
        self.problem(ir).map_or(Ok(()), |problem| Err(self.op_error(ir, problem)))
    }

    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic> {
        let Some(block) = self.initializer(ir).entry_block(ir) else { return Ok(()) };
        let returned = initializer_type(*self, block, ir)?;
        self.check_types(
            ir,
            ("initializer's results", [returned]),
            ("type", [self.global_type(ir)]),
        )
    }
}

impl SymbolUser for Global {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolScope<'_>) -> Result<(), Diagnostic> {
        check_comdat(*self, ir, symbols, self.comdat(ir))
    }
}

impl Syntax for Global {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        parse_linkage(p)?;
        parse_flag_keyword(p, "thread_local", THREAD_LOCAL);
        parse_unnamed_addr(p)?;
        parse_flag_keyword(p, "constant", "constant");
        parse_symbol_name(p)?;
        p.expect("(")?;
        let value = if p.at(")") { None } else { Some(p.attribute()?) };
        p.expect(")")?;
        value.into_iter().for_each(|value| p.add_property("value", value));
        parse_comdat(p)?;
        p.attr_dict()?;
        let ty = match value.and_then(|value| value.as_bytes(p.context())) {
            Some(bytes) if !p.at(":") => byte_array(p.context(), bytes.len()),
            _ => colon_type(p)?,
        };
        set(p, "global_type", ty)?;
        if p.at("{") {
            return p.region_as_written(Vec::new(), |p| p.done());
        }
        p.add_empty_region();
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        let (value, ty, initializer) = (self.value(ir), self.global_type(ir), self.initializer(ir));
        print_keyword(p, self.linkage(ir).keyword());
        print_keyword(p, self.visibility(ir).keyword());
        print_keyword(p, if self.is_thread_local(ir) { "thread_local" } else { "" });
        print_unnamed_addr(p, self.unnamed_addr(ir));
        print_keyword(p, if self.is_constant(ir) { "constant" } else { "" });
        print_symbol_name(p, self.sym_name(ir));
        p.text("(");
        value.into_iter().for_each(|value| p.attribute(value));
        p.text(")");
        print_comdat(p, self.comdat(ir));
        p.attr_dict_with_defaults(&[
            SYMBOL_NAME,
            "global_type",
            "constant",
            "value",
            LINKAGE,
            VISIBILITY,
            UNNAMED_ADDR,
            THREAD_LOCAL,
            COMDAT,
        ]);
        // A string implies the type.
        if let Some(bytes) = value.and_then(|value| value.as_bytes(ir)) {
            return (is_byte_array(ir, ty, bytes.len()) && initializer.is_empty(ir)).then_some(());
        }
        p.text(" : ");
        p.ty(ty);
        if !initializer.is_empty(ir) {
            p.text(" ");
            p.region(initializer, RegionStyle::new());
        }
        Some(())
    }
}

pub(super) const THREAD_LOCAL: &str = "thread_local_";

/// The type of a string of `length` bytes.
fn byte_array(ctx: &Context, length: usize) -> Type {
    *ArrayType::new(ctx, Type::integer(ctx, 8), length as u64).expect("an array can hold bytes")
}

pub(super) fn is_byte_array(ctx: &Context, ty: Type, length: usize) -> bool {
    ty.cast::<ArrayType>(ctx).is_some_and(|array| {
        array.length(ctx) == length as u64 && array.element(ctx) == Type::integer(ctx, 8)
    })
}

pub(super) fn can_be_global(ctx: &Context, ty: Type) -> bool {
    let has_no_values_in_memory =
        [VoidType::accepts, TokenType::accepts, MetadataType::accepts, LabelType::accepts];
    is_compatible_outer_type(ctx, ty)
        && !has_no_values_in_memory.iter().any(|accepts| accepts(ty, ctx))
}

/// The type that the verified initializer of a global or an alias returns. It must have no effects.
pub(super) fn initializer_type(owner: Op, block: Block, ir: &Ir) -> Result<Type, Diagnostic> {
    if let Some(op) =
        block.ops(ir).find(|op| !op.is_effect_free(ir) && !op.name(ir).may_lack_interfaces(ir))
    {
        return Err(op.op_error(ir, "has effects, and so cannot be in an initializer"));
    }
    let value = block.last_op(ir).and_then(|last| last.cast::<Return>(ir)?.value(ir));
    value
        .map(|value| value.ty(ir))
        .ok_or_else(|| owner.op_error(ir, "needs its initializer to return a value"))
}

fn is_zero(ctx: &Context, value: Attribute) -> bool {
    match value.kind(ctx) {
        AttributeKind::Int { value, .. } => value.is_zero(),
        AttributeKind::Float(value) => value.is_zero(),
        AttributeKind::DenseElements(elements) => {
            elements.values().ints().all(|value| value.is_zero())
                && elements.values().floats().all(|value| value.is_zero())
        }
        &AttributeKind::Sparse { values, .. } => is_zero(ctx, values),
        AttributeKind::Array(items) => items.iter().all(|&item| is_zero(ctx, item)),
        _ => false,
    }
}
