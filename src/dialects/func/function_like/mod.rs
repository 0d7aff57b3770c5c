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

use super::{Dictionaries, FunctionType};
use crate::analysis::{SYMBOL_NAME, SYMBOL_VISIBILITY, Visibility};
use crate::context::{Attribute, AttributeKind, InvalidValue, Type, TypeKind};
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
    check_attributes(
        op,
        ir,
        (ARGUMENT_ATTRIBUTES, properties.input_attributes),
        ty.inputs(ir).len(),
    )?;
    check_attributes(
        op,
        ir,
        (RESULT_ATTRIBUTES, properties.result_attributes),
        ty.results(ir).len(),
    )?;
    match op.regions(ir).next().and_then(|body| body.entry_block(ir)) {
        Some(entry) => op.check_types(
            ir,
            ("entry arguments", entry.argument_types(ir)),
            ("inputs", ty.inputs(ir)),
        ),
        None if op.symbol_visibility(ir) == Some(Visibility::Public) => {
            Err(op.op_error(ir, "has no body, and so cannot be public"))
        }
        None => Ok(()),
    }
}

/// A parsed signature, such as `(%a: i32 {x.y}) -> (i32, f32)`. The body is parsed next.
#[derive(Debug)]
#[must_use = "the op's region is yet to be added"]
pub struct Signature {
    /// Empty if the signature gives only their types.
    arguments: Vec<(ArgumentName, Type)>,
}

impl Signature {
    /// Reads a signature into the properties `function_type`, `arg_attrs` and `res_attrs`.
    #[doc(alias = "parseFunctionSignature")]
    pub fn parse(p: &mut OpParser<'_>) -> Result<Self, Diagnostic> {
        let (ctx, at) = (p.context(), p.position());
        let (mut arguments, mut inputs, mut results) =
            (Vec::new(), TypeList::default(), TypeList::default());
        p.delimited_list("(", ")", |p| {
            let is_named = if inputs.types.is_empty() { p.at("%") } else { !arguments.is_empty() };
            if !is_named {
                inputs.parse_item(p)?;
                return p.skip_location();
            }
            let mut name = p.argument_name()?;
            p.expect(":")?;
            let ty = inputs.parse_item(p)?;
            p.argument_location(&mut name)?;
            arguments.push((name, ty));
            Ok(())
        })?;
        if p.eat("->") {
            if p.at("(") {
                p.delimited_list("(", ")", |p| results.parse_item(p).map(drop))?;
            } else {
                results.types.push(p.ty()?);
            }
        }
        let add_properties = |p: &mut OpParser<'_>| -> Result<(), InvalidValue> {
            for (key, mut all, count) in [
                (ARGUMENT_ATTRIBUTES, inputs.attributes, inputs.types.len()),
                (RESULT_ATTRIBUTES, results.attributes, results.types.len()),
            ] {
                if !all.is_empty() {
                    all.resize(count, Attribute::empty_dictionary(ctx));
                    p.add_property(key, Attribute::new(ctx, AttributeKind::Array(all.into()))?);
                }
            }
            let kind =
                TypeKind::Function { inputs: inputs.types.into(), results: results.types.into() };
            p.add_property(TYPE, Type::new(ctx, kind)?.try_into_attribute(ctx)?);
            Ok(())
        };
        add_properties(p).map_err(|error| p.error_at(at, error))?;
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
        let (inputs, results) = (ty.inputs(ir), ty.results(ir));
        let input_attributes = dictionaries(ir, properties.input_attributes, inputs.len())?;
        let result_attributes = dictionaries(ir, properties.result_attributes, results.len())?;
        p.text("(");
        match op.regions(ir).next()?.entry_block(ir) {
            Some(entry) if !entry.argument_types(ir).eq(inputs.iter().copied()) => return None,
            // Its label would clash with the arguments in the signature.
            Some(entry) if !entry.use_empty(ir) => return None,
            Some(entry) => {
                p.comma_list(entry.arguments(ir).enumerate(), |p, (number, argument)| {
                    p.argument(argument, input_attributes.get(number).copied());
                })
            }
            None => print_items(inputs, input_attributes, p),
        }
        p.text(")");
        if result_attributes.iter().any(|&all| all != Attribute::empty_dictionary(ir)) {
            p.text(" -> (");
            print_items(results, result_attributes, p);
            p.text(")");
        } else if !results.is_empty() {
            p.arrow_types(results.iter().copied());
        }
        Some(())
    }
}

pub(super) const TYPE: &str = "function_type";
const ARGUMENT_ATTRIBUTES: &str = "arg_attrs";
const RESULT_ATTRIBUTES: &str = "res_attrs";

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
}

/// The inputs or the results of a signature that is being read.
#[derive(Default)]
struct TypeList {
    types: Vec<Type>,
    /// A dictionary for each type, up to the last that is not empty.
    attributes: Vec<Attribute>,
}

impl TypeList {
    fn parse_item(&mut self, p: &mut OpParser<'_>) -> Result<Type, Diagnostic> {
        let (ty, empty) = (p.ty()?, Attribute::empty_dictionary(p.context()));
        let attributes = if p.at("{") { p.dictionary()? } else { empty };
        if attributes != empty {
            self.attributes.resize(self.types.len(), empty);
            self.attributes.push(attributes);
        }
        self.types.push(ty);
        Ok(ty)
    }
}

fn print_items(types: &[Type], attributes: &[Attribute], p: &mut OpPrinter<'_>) {
    let empty = Attribute::empty_dictionary(p.ir());
    p.comma_list(types.iter().enumerate(), |p, (number, &ty)| {
        p.ty(ty);
        if let Some(&all) = attributes.get(number).filter(|&&all| all != empty) {
            p.text(" ");
            p.attribute(all);
        }
    });
}

/// The dictionaries in a property, or none if it is absent. `None` unless it has `count`
/// dictionaries.
fn dictionaries(ir: &Ir, property: Option<Attribute>, count: usize) -> Option<&[Attribute]> {
    let Some(all) = property else { return Some(&[]) };
    Some(Dictionaries::from_attribute(ir, all)?.as_slice(ir)).filter(|all| all.len() == count)
}

fn check_attributes(
    op: Op,
    ir: &Ir,
    (key, property): (&str, Option<Attribute>),
    count: usize,
) -> Result<(), Diagnostic> {
    let all = dictionaries(ir, property, count)
        .ok_or_else(|| op.op_error(ir, format_args!("needs {count} dictionaries in '{key}'")))?;
    let entries = all.iter().flat_map(|all| all.as_dictionary(ir).unwrap_or_default());
    match entries.map(|entry| entry.name).find(|name| !name.as_bytes(ir).contains(&b'.')) {
        Some(name) => Err(op.op_error(
            ir,
            format_args!("needs a dialect's prefix on '{}' in '{key}'", name.display(ir)),
        )),
        None => Ok(()),
    }
}
