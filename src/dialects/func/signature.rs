//! Lists of input and result types in which each type may have attributes, as in
//! `(%a: i32 {x.y}) -> (i32, f32)`. The functions and calls of several dialects have them.

use smallvec::SmallVec;

use super::Dictionaries;
use crate::context::{Attribute, AttributeKind, Type};
use crate::definition::AsAttribute;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::text::{ArgumentName, OpParser, OpPrinter};

pub(in crate::dialects) const ARGUMENT_ATTRIBUTES: &str = "arg_attrs";
pub(in crate::dialects) const RESULT_ATTRIBUTES: &str = "res_attrs";

/// What a signature may have beside types and attributes.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::dialects) enum Form {
    /// Names and locations for its inputs.
    Function,
    /// Those, and `...` after the inputs.
    VariadicFunction,
    /// Nothing, and the arrow cannot be left out.
    Call,
}

/// A signature that has been read.
pub(in crate::dialects) struct Lists {
    /// Empty if the signature gives only their types.
    pub(in crate::dialects) arguments: Vec<(ArgumentName, Type)>,
    pub(in crate::dialects) inputs: SmallVec<[Type; 8]>,
    pub(in crate::dialects) results: SmallVec<[Type; 8]>,
    #[cfg_attr(not(feature = "llvm"), expect(dead_code, reason = "only llvm has such functions"))]
    pub(in crate::dialects) is_variadic: bool,
}

impl Lists {
    /// Reads a signature, and sets the properties `arg_attrs` and `res_attrs` if it has attributes.
    pub(in crate::dialects) fn parse(p: &mut OpParser<'_>, form: Form) -> Result<Self, Diagnostic> {
        let (mut inputs, mut results) = (TypeList::default(), TypeList::default());
        let (mut arguments, mut is_variadic) = (Vec::new(), false);
        p.delimited_list("(", ")", |p| {
            if is_variadic {
                return Err(p.error("'...' must come last"));
            }
            if form == Form::Call {
                return inputs.parse_item(p).map(drop);
            }
            if form == Form::VariadicFunction && p.eat("...") {
                is_variadic = true;
                return Ok(());
            }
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
        if p.at("->") || form == Form::Call {
            p.expect("->")?;
            if p.at("(") {
                p.delimited_list("(", ")", |p| results.parse_item(p).map(drop))?;
            } else {
                results.types.push(p.ty()?);
            }
        }
        inputs.store_attributes(p, ARGUMENT_ATTRIBUTES)?;
        results.store_attributes(p, RESULT_ATTRIBUTES)?;
        Ok(Self { arguments, inputs: inputs.types, results: results.types, is_variadic })
    }
}

/// The signature of an op, with its properties `arg_attrs` and `res_attrs`.
#[derive(Clone, Copy)]
pub(in crate::dialects) struct AttributedTypes<'a> {
    pub(in crate::dialects) inputs: &'a [Type],
    pub(in crate::dialects) results: &'a [Type],
    pub(in crate::dialects) input_attributes: Option<Attribute>,
    pub(in crate::dialects) result_attributes: Option<Attribute>,
}

impl AttributedTypes<'_> {
    /// Writes the signature of `function`, with the names of its entry block's arguments if it has
    /// a body. Returns `None` if those or the attributes do not match the types.
    pub(in crate::dialects) fn print_for_function(
        self,
        function: Op,
        is_variadic: bool,
        p: &mut OpPrinter<'_>,
    ) -> Option<()> {
        let ir = p.ir();
        let attributes = dictionaries(ir, self.input_attributes, self.inputs.len())?;
        p.text("(");
        match function.regions(ir).next()?.entry_block(ir) {
            Some(entry) if !entry.argument_types(ir).eq(self.inputs.iter().copied()) => {
                return None;
            }
            // Its label would clash with the arguments in the signature.
            Some(entry) if !entry.use_empty(ir) => return None,
            Some(entry) => {
                p.comma_list(entry.arguments(ir).enumerate(), |p, (number, argument)| {
                    p.argument(argument, attributes.get(number).copied());
                })
            }
            None => print_items(self.inputs, attributes, p),
        }
        if is_variadic {
            p.text(if self.inputs.is_empty() { "..." } else { ", ..." });
        }
        p.text(")");
        if self.results.is_empty() {
            return dictionaries(ir, self.result_attributes, 0).map(drop);
        }
        self.print_results(p)
    }

    /// Writes the signature of a call. Returns `None` if the attributes do not match the types.
    #[cfg(feature = "llvm")]
    pub(in crate::dialects) fn print_for_call(self, p: &mut OpPrinter<'_>) -> Option<()> {
        p.text("(");
        print_items(
            self.inputs,
            dictionaries(p.ir(), self.input_attributes, self.inputs.len())?,
            p,
        );
        p.text(")");
        self.print_results(p)
    }

    /// Checks the attributes, and the entry block of `function` if it has one, against the types.
    pub(in crate::dialects) fn check_function(
        self,
        function: Op,
        ir: &Ir,
    ) -> Result<(), Diagnostic> {
        let Self { inputs, results, input_attributes, result_attributes } = self;
        check_attributes(function, ir, (ARGUMENT_ATTRIBUTES, input_attributes), inputs.len())?;
        check_attributes(function, ir, (RESULT_ATTRIBUTES, result_attributes), results.len())?;
        let entry = function.regions(ir).next().and_then(|body| body.entry_block(ir));
        let Some(entry) = entry else { return Ok(()) };
        function.check_types(ir, ("entry arguments", entry.argument_types(ir)), ("inputs", inputs))
    }

    fn print_results(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        let attributes = dictionaries(ir, self.result_attributes, self.results.len())?;
        if attributes.iter().any(|&all| all != Attribute::empty_dictionary(ir)) {
            p.text(" -> (");
            print_items(self.results, attributes, p);
            p.text(")");
        } else {
            p.arrow_types(self.results.iter().copied());
        }
        Some(())
    }
}

/// The inputs or the results of a signature that is being read.
#[derive(Default)]
struct TypeList {
    types: SmallVec<[Type; 8]>,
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

    /// Moves the attributes, if there are any, into the property `key`.
    fn store_attributes(&mut self, p: &mut OpParser<'_>, key: &str) -> Result<(), Diagnostic> {
        let (ctx, mut all) = (p.context(), std::mem::take(&mut self.attributes));
        if !all.is_empty() {
            all.resize(self.types.len(), Attribute::empty_dictionary(ctx));
            let all = Attribute::new(ctx, AttributeKind::Array(all.into()));
            p.add_property(key, all.map_err(|error| p.error(error))?);
        }
        Ok(())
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
