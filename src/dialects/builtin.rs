//! The builtin dialect's ops. Its types and attributes are part of every context.

use crate::analysis::{HasDataLayout, Visibility};
use crate::context::{Attribute, Context, Identifier, InvalidValue, NamedAttribute, Registry};
use crate::define_op;
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Build, Ir};
use crate::rewrite::{Fold, FoldResult, Folded, Inlining};
use crate::text::{DefaultDialect, OpParser, OpPrinter, Parsed, RegionStyle, Syntax};
use crate::verify::Verify;

/// Adds the dialect.
pub fn register(registry: &mut Registry) {
    crate::add_ops!(registry: Module, UnrealizedConversionCast);
    registry.attach("builtin.unrealized_conversion_cast", Inlining::ALLOWED);
}

define_op! {
    /// A container of symbols and other ops, and the root of a file.
    #[doc(alias = "ModuleOp")]
    pub struct Module = "builtin.module" {
        properties: [
            sym_name / set_sym_name: Optional<Identifier>,
            sym_visibility / set_sym_visibility: Optional<Visibility>,
        ],
        regions: [body],
        traits: [IsolatedFromAbove, NoRegionArguments, NoTerminator, SingleBlock, GraphRegion, Symbol, SymbolTable],
        hooks: [Syntax, DefaultDialect, Verify],
    }

    /// Stands in for a conversion between types while a lowering is under way.
    pub struct UnrealizedConversionCast = "builtin.unrealized_conversion_cast" {
        operands: [inputs: Variadic],
        results: [outputs: Variadic],
        traits: [Pure],
        format: "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
        hooks: [Verify, Fold],
    }
}

/// Checks those attributes of a [`Module`] whose names start with a dialect's. Register it with
/// [`Registry::attach_to_dialect`].
#[derive(Clone, Copy, Debug)]
pub struct VerifyModuleAttribute(pub fn(&Context, NamedAttribute) -> Result<(), InvalidValue>);

/// Gives the [layout spec](HasDataLayout::layout_spec) that a dialect's own attributes on a [`Module`]
/// stand for, if they do. It takes the place of `dlti.dl_spec`. Register it with
/// [`Registry::attach_to_dialect`].
#[derive(Clone, Copy, Debug)]
pub struct ModuleLayout(pub fn(&Ir, Module) -> Option<Attribute>);

impl Module {
    /// [Fills](crate::dialects#building-ops) the module. It needs no terminator.
    #[track_caller]
    pub fn fill_body<B: Build, R>(self, builder: &mut B, fill: impl FnOnce(&mut B) -> R) -> R {
        builder.fill_region(self.body(builder), &[], |builder, _| fill(builder))
    }

    /// The module's only block.
    ///
    /// # Panics
    /// If the module has none.
    #[doc(alias = "getBody")]
    #[track_caller]
    pub fn block(self, ir: &Ir) -> Block {
        self.body(ir).entry_block(ir).expect("the module has no block")
    }
}

impl HasDataLayout for Module {
    fn layout_spec(self, ir: &Ir) -> Option<Attribute> {
        let entries = self.attributes(ir).as_dictionary(ir).unwrap_or_default();
        let of_dialect = entries.iter().find_map(|entry| {
            let (dialect, _) = entry.name.as_str(ir)?.split_once('.')?;
            let ModuleLayout(layout) = ir.dialect_interface(dialect)?;
            layout(ir, self)
        });
        of_dialect.or_else(|| self.attribute(ir, "dlti.dl_spec"))
    }
}

impl Verify for Module {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        for &entry in self.attributes(ir).as_dictionary(ir).unwrap_or_default() {
            let (bytes, key) = (entry.name.as_bytes(ir), entry.name.display(ir));
            let Some(dot) = bytes.iter().position(|&byte| byte == b'.') else {
                let problem = format_args!("needs a dialect's prefix on its attribute '{key}'");
                return Err(self.op_error(ir, problem));
            };
            let dialect = str::from_utf8(&bytes[..dot]).unwrap_or_default();
            if let Some(VerifyModuleAttribute(check)) = ir.dialect_interface(dialect) {
                check(ir, entry).map_err(|reason| {
                    self.op_error(ir, format_args!("has an invalid attribute '{key}': {reason}"))
                })?;
            }
        }
        Ok(())
    }
}

impl Verify for UnrealizedConversionCast {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        if self.num_results(ir) == 0 { Err(self.op_error(ir, "needs a result")) } else { Ok(()) }
    }
}

/// A cast to the same types folds away, and so does a cast back to the types before the previous
/// cast.
impl Fold for UnrealizedConversionCast {
    fn fold(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        let inputs_of = |cast: Self| {
            let fit = cast.operand_types(ir).eq(self.result_types(ir));
            fit.then(|| Folded::Many(cast.inputs(ir).map(FoldResult::from).collect()))
        };
        inputs_of(self).or_else(|| {
            let inner = self.inputs(ir).next()?.defined_by::<Self>(ir)?;
            inner.outputs(ir).eq(self.inputs(ir)).then(|| inputs_of(inner))?
        })
    }
}

impl DefaultDialect for Module {
    const DIALECT: &'static str = "builtin";
}

impl Syntax for Module {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        if p.at("@") {
            let name = Attribute::string(p.context(), p.symbol_name()?);
            p.add_property("sym_name", name);
        }
        p.attr_dict_with_keyword()?;
        p.region(Vec::new(), |p| p.done())
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        if let Some(name) = self.sym_name(ir) {
            p.text(" ");
            p.symbol_name(name.as_bytes(ir));
        }
        p.attr_dict_with_keyword(&["sym_name"]);
        p.text(" ");
        p.region(self.body(ir), RegionStyle::new());
        Some(())
    }
}
