//! The ops that refer to functions.

use std::ops::Range;

use super::{Dictionaries, Func, FunctionType, function_like};
use crate::analysis::SymbolScope;
use crate::context::Attribute;
use crate::definition::{AnyType, CallLike, Callee, Symbol};
use crate::diagnostic::Diagnostic;
use crate::dialects::symbol_use::resolve_as;
use crate::ir::{Build, Ir, Op, Value};
use crate::rewrite::{Canonicalize, Fold};
use crate::text::{NameValues, Names, OpParser, OpPrinter, Parsed, Syntax};
use crate::verify::{SymbolUser, Verify};
use crate::{define_constraint, define_op};

define_op! {
    /// Calls a function of the nearest symbol table.
    pub struct Call = "func.call" {
        operands: [arguments: Variadic],
        results: [results: Variadic],
        properties: [
            callee / set_callee: Symbol,
            arg_attrs / set_arg_attrs: Optional<Dictionaries>,
            res_attrs / set_res_attrs: Optional<Dictionaries>,
            no_inline / set_no_inline: Flag,
        ],
        format: "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $results)",
        hooks: [SymbolUser],
    }

    /// Calls a value of a function type.
    pub struct CallIndirect = "func.call_indirect" {
        operands: [callee: Function, arguments: Variadic],
        results: [results: Variadic],
        properties: [
            arg_attrs / set_arg_attrs: Optional<Dictionaries>,
            res_attrs / set_res_attrs: Optional<Dictionaries>,
        ],
        hooks: [Syntax, Verify, Canonicalize],
    }

    /// A function of the nearest symbol table, as a value.
    pub struct Constant = "func.constant" {
        results: [result: AnyType],
        properties: [value / set_value: Symbol],
        traits: [Constant],
        format: "attr-dict $value `:` type($result)",
        hooks: [SymbolUser, NameValues, Fold],
    }
}

impl Call {
    /// Builds a call of `callee`, with the results that its type states.
    #[track_caller]
    pub fn create(builder: &mut impl Build, callee: Func, arguments: &[Value]) -> Self {
        let results = callee.function_type(builder).results(builder).to_vec();
        let symbol = reference(callee, builder);
        Self::build(builder, arguments, symbol, &results)
    }
}

impl CallIndirect {
    /// Builds a call of `callee`, with the results that its type states.
    ///
    /// # Panics
    /// If `callee` is not of a function type.
    #[track_caller]
    pub fn create(builder: &mut impl Build, callee: Value, arguments: &[Value]) -> Self {
        let ty = callee.ty(builder).as_function(builder);
        let results = ty.expect("the callee is not of a function type").1.to_vec();
        Self::build(builder, callee, arguments, &results)
    }

    fn check_signature(self, ir: &Ir) -> Result<(), Diagnostic> {
        let ty = FunctionType::from_type(ir, self.callee(ir).ty(ir));
        check_call(*self, ir, self.arguments(ir), ty.expect("the declaration demands it"))
    }
}

impl Constant {
    /// Builds a value that refers to `function`.
    #[track_caller]
    pub fn create(builder: &mut impl Build, function: Func) -> Self {
        let (symbol, ty) = (reference(function, builder), function.function_type(builder));
        Self::build(builder, symbol, *ty)
    }
}

impl CallLike for Call {
    fn call_target(self, ir: &Ir) -> Callee {
        Callee::Symbol(*self.callee(ir))
    }

    fn call_operands(self, ir: &Ir) -> Range<usize> {
        0..self.num_operands(ir)
    }

    fn call_properties_without(
        self,
        ir: &Ir,
        arguments: &[usize],
        results: &[usize],
    ) -> Option<Attribute> {
        Some(function_like::attributes_without(ir, self.properties(ir)?, arguments, results))
    }
}

impl CallLike for CallIndirect {
    fn call_target(self, ir: &Ir) -> Callee {
        Callee::Value(self.callee(ir))
    }

    fn call_operands(self, ir: &Ir) -> Range<usize> {
        1..self.num_operands(ir)
    }
}

impl SymbolUser for Call {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolScope<'_>) -> Result<(), Diagnostic> {
        let Some(callee) = resolve(*self, ir, self.callee(ir), symbols)? else { return Ok(()) };
        check_call(*self, ir, self.arguments(ir), callee.function_type(ir))
            .map_err(|error| error.note_at(callee.loc(ir), "the function is here"))
    }
}

impl Verify for CallIndirect {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        self.check_signature(ir)
    }
}

impl Syntax for CallIndirect {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        let callee = p.operand()?;
        p.expect("(")?;
        let arguments = p.operands()?;
        p.expect(")")?;
        p.attr_dict()?;
        p.expect(":")?;
        let (at, ty) = (p.position(), p.ty()?);
        let (inputs, results) = ty
            .as_function(p.context())
            .ok_or_else(|| p.error_at(at, "expected a function type"))?;
        p.add_operand(callee, ty);
        p.add_operands(&arguments, inputs)?;
        p.add_results(results);
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        self.check_signature(ir).ok()?;
        p.text(" ");
        p.value(self.callee(ir));
        p.text("(");
        p.values(self.arguments(ir));
        p.text(")");
        p.attr_dict(&[]);
        p.text(" : ");
        p.ty(self.callee(ir).ty(ir));
        Some(())
    }
}

impl SymbolUser for Constant {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolScope<'_>) -> Result<(), Diagnostic> {
        match resolve(*self, ir, self.value(ir), symbols)? {
            Some(function) if *function.function_type(ir) != self.result(ir).ty(ir) => Err(self
                .op_error(ir, "does not have the type of its function")
                .note_at(function.loc(ir), "the function is here")),
            _ => Ok(()),
        }
    }
}

impl NameValues for Constant {
    fn name_results(self, ir: &Ir, names: &mut Names) {
        names.set(self.result(ir), "f");
    }
}

define_constraint! {
    struct Function = "a function", |ty, ctx| ty.as_function(ctx).is_some();
}

#[track_caller]
fn reference(function: Func, ir: &Ir) -> Symbol {
    Symbol::new(ir, function.sym_name(ir).as_bytes(ir))
}

/// The function that `user` refers to, or `None` if an unknown op makes that impossible to tell.
fn resolve(
    user: Op,
    ir: &Ir,
    symbol: Symbol,
    symbols: &mut SymbolScope<'_>,
) -> Result<Option<Func>, Diagnostic> {
    resolve_as(user, ir, symbols, *symbol, "a 'func.func'", |op| op.cast(ir))
}

fn check_call(
    call: Op,
    ir: &Ir,
    arguments: impl ExactSizeIterator<Item = Value>,
    callee: FunctionType,
) -> Result<(), Diagnostic> {
    let arguments = ("arguments", arguments.map(|value| value.ty(ir)));
    call.check_types(ir, arguments, ("callee's inputs", callee.inputs(ir)))?;
    call.check_types(
        ir,
        ("results", call.result_types(ir)),
        ("callee's results", callee.results(ir)),
    )
}
