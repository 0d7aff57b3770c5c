//! Global buffers.

use super::types::StaticMemRef;
use super::{Alignment, MemRefType, Result};
use crate::analysis::{SymbolScope, Visibility};
use crate::context::{Attribute, AttributeKind, Context, Identifier, Type, TypeKind};
use crate::define_op;
use crate::definition::Symbol;
use crate::dialects::symbol_use::{resolve_as, unsuitable};
use crate::ir::{Build, Ir, Op};
use crate::text::{OpParser, OpPrinter, Parsed, Syntax};
use crate::verify::{SymbolUser, Verify};

define_op! {
    /// A buffer of static shape that lives as long as the program. Its initial value is the elements
    /// of a tensor of that shape, or `unit` if it is uninitialized. Without one, the buffer is
    /// defined elsewhere.
    pub struct Global = "memref.global" {
        properties: [
            sym_name / set_sym_name: Identifier,
            sym_visibility / set_sym_visibility: Optional<Visibility>,
            ty as "type" / set_ty: MemRefType,
            initial_value / set_initial_value: Optional<Attribute>,
            constant / set_constant: Flag,
            alignment / set_alignment: Optional<Alignment>,
        ],
        traits: [Symbol],
    }

    /// The buffer of a [`Global`] of the nearest symbol table.
    pub struct GetGlobal = "memref.get_global" {
        results: [result: StaticMemRef],
        properties: [global as "name" / set_global: Symbol],
        traits: [Pure],
        format: "$global `:` type($result) attr-dict",
    }
}

impl GetGlobal {
    /// Builds a reference to `global`.
    #[track_caller]
    pub fn create(builder: &mut impl Build, global: Global) -> Self {
        let symbol = Symbol::new(builder, global.sym_name(builder).as_bytes(builder));
        let ty = global.ty(builder);
        Self::build(builder, symbol, *ty)
    }
}

impl Verify for Global {
    fn verify(self, ir: &Ir) -> Result {
        let ty = self.ty(ir);
        if ty.num_dynamic_dims(ir) != 0 {
            return Err(self.op_error(ir, "needs a memref of static shape"));
        }
        let Some(value) = self.initial_value(ir).filter(|value| !value.is_unit(ir)) else {
            return Ok(());
        };
        let Some(given) = elements_type(value, ir) else {
            return Err(self.op_error(ir, "needs elements or 'unit' as its initial value"));
        };
        if given.shape(ir) != Some(ty.shape(ir))
            || given.element_type(ir) != Some(ty.element_type(ir))
        {
            let (given, ty) = (given.brief(ir), ty.brief(ir));
            let problem = format_args!("cannot initialize '{ty}' with the elements of '{given}'");
            return Err(self.op_error(ir, problem));
        }
        Ok(())
    }
}

impl Syntax for Global {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed> {
        let ctx = p.context();
        if p.at("\"") {
            let visibility = p.string()?;
            p.add_property("sym_visibility", Attribute::string(ctx, visibility));
        }
        if p.eat_keyword("constant") {
            p.add_property("constant", Attribute::unit(ctx));
        }
        let name = p.symbol_name()?;
        p.add_property("sym_name", Attribute::string(ctx, name));
        p.expect(":")?;
        let (at, ty) = (p.position(), p.ty()?);
        let ty = MemRefType::from_type(ctx, ty).filter(|ty| ty.num_dynamic_dims(ctx) == 0);
        let ty = ty.ok_or_else(|| p.error_at(at, "expected a memref of static shape"))?;
        let stored = Attribute::new(ctx, AttributeKind::Type(*ty));
        p.add_property("type", stored.map_err(|error| p.error_at(at, error))?);
        if p.eat("=") {
            let value = parse_initial_value(p, ty)?;
            p.add_property("initial_value", value);
        }
        p.attr_dict()?;
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        self.verify(ir).ok()?;
        if let Some(visibility) = self.property(ir, "sym_visibility") {
            p.text(" ");
            p.attribute(visibility);
        }
        p.text(if self.constant(ir) { " constant " } else { " " });
        p.symbol_name(self.sym_name(ir).as_bytes(ir));
        p.text(" : ");
        p.ty(*self.ty(ir));
        match self.initial_value(ir) {
            None => {}
            Some(value) if value.is_unit(ir) => p.text(" = uninitialized"),
            // The text implies the type of a plain tensor.
            Some(value) if value.ty(ir) != tensor_type(self.ty(ir), ir) => return None,
            Some(value) => {
                p.text(" = ");
                p.attribute_without_type(value);
            }
        }
        p.attr_dict(&["sym_visibility", "constant", "sym_name", "type", "initial_value"]);
        Some(())
    }
}

impl SymbolUser for GetGlobal {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolScope<'_>) -> Result {
        let reference = *self.global(ir);
        let as_global = |op: Op| op.cast::<Global>(ir);
        match resolve_as(*self, ir, symbols, reference, "a 'memref.global'", as_global)? {
            Some(global) if *global.ty(ir) != self.result(ir).ty(ir) => {
                Err(unsuitable(*self, ir, reference, *global, "has another type"))
            }
            _ => Ok(()),
        }
    }
}

fn parse_initial_value(p: &mut OpParser<'_>, ty: MemRefType) -> Result<Attribute> {
    let (ctx, at) = (p.context(), p.position());
    if p.eat_keyword("uninitialized") {
        return Ok(Attribute::unit(ctx));
    }
    let tensor = tensor_type(ty, ctx).ok_or_else(|| p.error("expected 'uninitialized'"))?;
    let value = p.attribute_of_type(tensor)?;
    if elements_type(value, ctx).is_none() {
        return Err(p.error_at(at, "expected elements or 'uninitialized'"));
    }
    Ok(value)
}

/// The tensor of the same shape and elements. There is none if those are memrefs.
fn tensor_type(ty: MemRefType, ctx: &Context) -> Option<Type> {
    let (shape, element) = (ty.shape(ctx).into(), ty.element_type(ctx));
    Type::new(ctx, TypeKind::Tensor { shape, element, encoding: None }).ok()
}

/// The type of an attribute that holds elements, as a dialect's attribute of a shaped type may.
fn elements_type(value: Attribute, ctx: &Context) -> Option<Type> {
    let is_string = matches!(value.kind(ctx), AttributeKind::String { .. });
    value.ty(ctx).filter(|ty| !is_string && ty.shape(ctx).is_some())
}
