//! The syntax and checks of a function, for any op that is declared like one.
//!
//! Such an op is a symbol with one region and the properties below. Its hooks call [`parse`],
//! [`print()`] and [`verify`]. An op with its own syntax around the signature can use
//! [`Signature`].
//!
//! ```
//! use ixir::analysis::Visibility;
//! use ixir::context::{Context, Identifier};
//! use ixir::diagnostic::Diagnostic;
//! use ixir::dialects::func::{Dictionaries, FunctionType, function_like};
//! use ixir::ir::Ir;
//! use ixir::text::{OpParser, OpPrinter, Parsed, Syntax};
//! use ixir::verify::Verify;
//!
//! ixir::define_op! {
//!     pub struct Kernel = "demo.kernel" {
//!         properties: [
//!             sym_name: Identifier,
//!             function_type: FunctionType,
//!             sym_visibility: Optional<Visibility>,
//!             arg_attrs: Optional<Dictionaries>,
//!             res_attrs: Optional<Dictionaries>,
//!         ],
//!         regions: [body],
//!         traits: [IsolatedFromAbove, Symbol],
//!         hooks: [Syntax, Verify],
//!     }
//! }
//!
//! impl Syntax for Kernel {
//!     fn parse(parser: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
//!         function_like::parse(parser)
//!     }
//!
//!     fn print(self, printer: &mut OpPrinter<'_>) -> Option<()> {
//!         function_like::print(*self, printer)
//!     }
//! }
//!
//! impl Verify for Kernel {
//!     fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
//!         function_like::verify(*self, ir)
//!     }
//! }
//!
//! let mut registry = ixir::dialects::registry();
//! registry.add_op::<Kernel>();
//! let mut ir = Ir::new(&Context::new(registry));
//! let module = ir.parse("demo.kernel @blur(f32) -> f32")?;
//! assert!(module.verify(&ir).unwrap_err().message().contains("cannot be public"));
//! # Ok::<(), Diagnostic>(())
//! ```

mod shrink;

pub use shrink::{attributes_without, properties_without};

use super::FunctionType;
use super::signature::{ARGUMENT_ATTRIBUTES, AttributedTypes, Form, Lists, RESULT_ATTRIBUTES};
use crate::analysis::{SYMBOL_NAME, SYMBOL_VISIBILITY, Visibility};
use crate::context::{Attribute, Type, TypeKind};
use crate::definition::AsAttribute;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::text::{ArgumentName, OpParser, OpPrinter, Parsed, RegionStyle};

/// Reads `private @name(%a: i32) -> i32 attributes {...} {...}`, and ends the op.
#[doc(alias = "parseFunctionOp")]
pub fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
    let ctx = p.context();
    if let Some(visibility) = Visibility::ALL.into_iter().find(|case| p.eat_keyword(case.keyword()))
    {
        p.add_property(SYMBOL_VISIBILITY, visibility.into_attribute(ctx));
    }
    let name = Attribute::string(ctx, p.symbol_name()?);
    p.add_property(SYMBOL_NAME, name);
    let signature = Signature::parse(p)?;
    let at = p.position();
    p.attr_dict_with_keyword()?;
    let is_written =
        |key: &&str| p.written_attributes().is_some_and(|all| all.get(ctx, key).is_some());
    if let Some(key) = [SYMBOL_NAME, SYMBOL_VISIBILITY, TYPE].into_iter().find(is_written) {
        return Err(p.error_at(at, format_args!("'{key}' has its own place in the syntax")));
    }
    signature.parse_body(p)
}

/// Writes what [`parse`] reads, as a [`Syntax::print`](crate::text::Syntax::print) hook does.
#[doc(alias = "printFunctionOp")]
pub fn print(op: Op, p: &mut OpPrinter<'_>) -> Option<()> {
    let (ir, properties) = (p.ir(), Properties::of(op, p.ir()));
    p.text(" ");
    if let Some(visibility) = properties.visibility {
        p.text(Visibility::from_attribute(ir, visibility)?.keyword());
        p.text(" ");
    }
    p.symbol_name(op.symbol_name(ir)?.as_bytes(ir));
    Signature::print_with(op, &properties, p)?;
    p.attr_dict_with_keyword(&[
        SYMBOL_NAME,
        SYMBOL_VISIBILITY,
        TYPE,
        ARGUMENT_ATTRIBUTES,
        RESULT_ATTRIBUTES,
    ]);
    let body = op.regions(ir).next()?;
    if !body.is_empty(ir) {
        p.text(" ");
        p.region(body, RegionStyle::new().hide_arguments());
    }
    Some(())
}

/// Checks the entry block and the attributes of arguments and results against the function's
/// type, and that a declaration is not public. Linear in the signature.
pub fn verify(op: Op, ir: &Ir) -> Result<(), Diagnostic> {
    let properties = Properties::of(op, ir);
    let ty = properties
        .ty
        .and_then(|ty| FunctionType::from_attribute(ir, ty))
        .ok_or_else(|| op.op_error(ir, format_args!("needs a function type as its '{TYPE}'")))?;
    properties.with_types(ty, ir).check_function(op, ir)?;
    let is_declaration = op.regions(ir).next().is_none_or(|body| body.is_empty(ir));
    if is_declaration && op.symbol_visibility(ir) == Some(Visibility::Public) {
        return Err(op.op_error(ir, "has no body, and so cannot be public"));
    }
    Ok(())
}

/// A parsed signature, such as `(%a: i32 {x.y}) -> (i32, f32)`. The body is parsed next.
#[derive(Debug)]
#[must_use = "the op's region is yet to be added"]
pub struct Signature {
    /// Empty if the signature gives only their types.
    pub(in crate::dialects) arguments: Vec<(ArgumentName, Type)>,
}

impl Signature {
    /// Reads a signature into the properties `function_type`, `arg_attrs` and `res_attrs`.
    #[doc(alias = "parseFunctionSignature")]
    pub fn parse(p: &mut OpParser<'_>) -> Result<Self, Diagnostic> {
        let (ctx, at) = (p.context(), p.position());
        let Lists { arguments, inputs, results, .. } = Lists::parse(p, Form::Function)?;
        let kind = TypeKind::Function { inputs: inputs[..].into(), results: results[..].into() };
        let ty = Type::new(ctx, kind).and_then(|ty| ty.try_into_attribute(ctx));
        p.add_property(TYPE, ty.map_err(|error| p.error_at(at, error))?);
        Ok(Self { arguments })
    }

    /// Reads the function's body, if one is next, and ends the op.
    pub fn parse_body(self, p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        if !p.at("{") {
            p.add_empty_region();
            return p.done();
        }
        let at = p.position();
        p.region(self.arguments, move |p| match p.is_last_region_empty() {
            true => Err(p.error_at(at, "a function's body cannot be empty")),
            false => p.done(),
        })
    }

    /// Writes the signature of `op`, with the names of its entry block's arguments if it has a
    /// body. Returns `None` if the op does not match its function type.
    #[doc(alias = "printFunctionSignature")]
    pub fn print(op: Op, p: &mut OpPrinter<'_>) -> Option<()> {
        Self::print_with(op, &Properties::of(op, p.ir()), p)
    }

    fn print_with(op: Op, properties: &Properties, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        let ty = FunctionType::from_attribute(ir, properties.ty?)?;
        properties.with_types(ty, ir).print_for_function(op, false, p)
    }
}

pub(super) const TYPE: &str = "function_type";

/// What a function declares besides its name, read in one pass over its properties.
#[derive(Default)]
struct Properties {
    ty: Option<Attribute>,
    visibility: Option<Attribute>,
    input_attributes: Option<Attribute>,
    result_attributes: Option<Attribute>,
}

impl Properties {
    fn of(op: Op, ir: &Ir) -> Self {
        let mut found = Self::default();
        for entry in op.properties(ir).and_then(|all| all.as_dictionary(ir)).unwrap_or_default() {
            let place = match entry.name.as_bytes(ir) {
                key if key == TYPE.as_bytes() => &mut found.ty,
                key if key == SYMBOL_VISIBILITY.as_bytes() => &mut found.visibility,
                key if key == ARGUMENT_ATTRIBUTES.as_bytes() => &mut found.input_attributes,
                key if key == RESULT_ATTRIBUTES.as_bytes() => &mut found.result_attributes,
                _ => continue,
            };
            *place = Some(entry.value);
        }
        found
    }

    fn with_types<'a>(&self, ty: FunctionType, ir: &'a Ir) -> AttributedTypes<'a> {
        AttributedTypes {
            inputs: ty.inputs(ir),
            results: ty.results(ir),
            input_attributes: self.input_attributes,
            result_attributes: self.result_attributes,
        }
    }
}
