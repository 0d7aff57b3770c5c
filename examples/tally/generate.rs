//! From the syntax tree to ops of the `tally` dialect, checking names and scales on the way.
//!
//! Each variable is a slot on the stack, which is stored to and loaded from. `mem2reg` turns those
//! into values later.

use std::collections::HashMap;

use ixir::analysis::Visibility;
use ixir::context::Identifier;
use ixir::definition::Symbol;
use ixir::dialects::builtin::Module;
use ixir::dialects::func::FunctionType;
use ixir::dialects::memref::{Alloca, Load, Store};
use ixir::prelude::*;

use crate::Result;
use crate::ast::{Condition, Expression, ExpressionKind, Function, Name, Operator, Statement};
use crate::dialect::{
    Add, Call, Cmp, Const, Decimal, Div, Func, If, Mul, Rem, Return, Sub, While, Yield, scale,
};

type Functions<'a> = HashMap<&'a str, &'a Function<'a>>;

pub(crate) fn module(ir: &mut Ir, functions: &[Function<'_>]) -> Result<Op> {
    let mut by_name = Functions::new();
    for function in functions {
        if let Some(first) = by_name.insert(function.name.text, function) {
            return Err(defined_twice(function.name, first.name));
        }
    }
    let b = &mut Builder::new(ir);
    let module = Module::build(b);
    module.fill_body(b, |b| functions.iter().try_for_each(|each| function(b, each, &by_name)))?;
    Ok(*module)
}

fn function<'a>(
    b: &mut Builder<'_>,
    function: &Function<'a>,
    functions: &'a Functions<'a>,
) -> Result<()> {
    b.set_loc(function.name.loc);
    let inputs: Vec<Type> = function.parameters.iter().map(|&(_, ty)| *ty).collect();
    let ty = FunctionType::new(b, &inputs, &[*function.returns]);
    let func = Func::build(b, Identifier::new(b, function.name.text), ty);
    if function.name.text != "main" {
        func.set_sym_visibility(b, Some(Visibility::Private));
    }
    b.fill_region(func.body(b), &inputs, |b, arguments| {
        let entry = func.body(b).entry_block(b).expect("it is being filled");
        let next_slot = InsertPoint::Start(entry);
        let mut generator = Generator { functions, variables: HashMap::new(), next_slot };
        for (&(name, _), &value) in function.parameters.iter().zip(arguments) {
            generator.declare(b, name, value)?;
        }
        function.body.iter().try_for_each(|statement| generator.statement(b, statement))?;
        let result =
            generator.converted(b, &function.result, function.returns.scale(b), function.name)?;
        Return::build(b, &[result]);
        Ok(())
    })
}

/// Builds the body of one function.
struct Generator<'a> {
    functions: &'a Functions<'a>,
    variables: HashMap<&'a str, Variable<'a>>,
    /// All slots are allocated at the start of the function, so that none is in a loop.
    next_slot: InsertPoint,
}

#[derive(Clone, Copy)]
struct Variable<'a> {
    declaration: Name<'a>,
    scale: u32,
    slot: Value,
}

impl<'a> Generator<'a> {
    fn statement(&mut self, b: &mut Builder<'_>, statement: &Statement<'a>) -> Result<()> {
        match statement {
            Statement::Let(name, value) => {
                let value = self.expression(b, value)?;
                self.declare(b, *name, value)?;
            }
            Statement::Assign(name, value) => {
                let Variable { declaration, scale, slot } = self.variable(*name)?;
                let value = self.converted(b, value, scale, declaration)?;
                Store::build(b, value, slot, &[]);
            }
            Statement::If(condition, then, otherwise) => {
                let condition = self.condition(b, condition)?;
                let op = If::build(b, condition, &[]);
                b.fill_region(op.then(b), &[], |b, _| self.block(b, then))?;
                b.fill_region(op.otherwise(b), &[], |b, _| self.block(b, otherwise))?;
            }
            Statement::While(condition, body) => {
                b.set_loc(condition.loc);
                let op = While::build(b, &[], &[]);
                b.fill_region(op.test(b), &[], |b, _| {
                    self.condition(b, condition).map(|holds| Yield::build(b, &[holds]))
                })?;
                b.fill_region(op.body(b), &[], |b, _| self.block(b, body))?;
            }
        }
        Ok(())
    }

    /// Builds statements in a scope of their own.
    fn block(&mut self, b: &mut Builder<'_>, body: &[Statement<'a>]) -> Result<()> {
        body.iter().try_for_each(|statement| self.statement(b, statement))?;
        for statement in body {
            if let Statement::Let(name, _) = statement {
                self.variables.remove(name.text);
            }
        }
        Yield::build(b, &[]);
        Ok(())
    }

    fn condition(&self, b: &mut Builder<'_>, condition: &Condition<'a>) -> Result<Value> {
        let (lhs, rhs) = (self.expression(b, &condition.lhs)?, self.expression(b, &condition.rhs)?);
        b.set_loc(condition.loc);
        let (lhs, rhs) = align(b, lhs, rhs)?;
        Ok(Cmp::build(b, lhs, rhs, condition.predicate).holds(b))
    }

    fn expression(&self, b: &mut Builder<'_>, expression: &Expression<'a>) -> Result<Value> {
        match &*expression.kind {
            ExpressionKind::Number(units, ty) => {
                b.set_loc(expression.loc);
                Ok(Const::build(b, *units, **ty).result(b))
            }
            ExpressionKind::Variable(name) => {
                b.set_loc(expression.loc);
                Ok(Load::build(b, self.variable(*name)?.slot, &[]).result(b))
            }
            ExpressionKind::Call(name, arguments) => self.call(b, *name, arguments),
            ExpressionKind::Binary(operator, lhs, rhs) => {
                let (lhs, rhs) = (self.expression(b, lhs)?, self.expression(b, rhs)?);
                b.set_loc(expression.loc);
                binary(b, *operator, lhs, rhs)
            }
            ExpressionKind::Cast(value, ty) => {
                let value = self.expression(b, value)?;
                b.set_loc(expression.loc);
                rescale(b, value, ty.scale(b))
            }
        }
    }

    fn call(
        &self,
        b: &mut Builder<'_>,
        name: Name<'a>,
        arguments: &[Expression<'a>],
    ) -> Result<Value> {
        let callee = *self.functions.get(name.text).ok_or_else(|| undefined(name))?;
        if arguments.len() != callee.parameters.len() {
            let error = Diagnostic::error(name.loc, "the call has the wrong number of arguments");
            return Err(error.note_at(callee.name.loc, "the function is here"));
        }
        let mut values = Vec::new();
        for (argument, &(parameter, ty)) in arguments.iter().zip(&callee.parameters) {
            values.push(self.converted(b, argument, ty.scale(b), parameter)?);
        }
        b.set_loc(name.loc);
        Ok(Call::build(b, &values, Symbol::new(b, name.text), *callee.returns).result(b))
    }

    /// The value of an expression at the scale of `target`. Only `as` may drop digits.
    fn converted(
        &self,
        b: &mut Builder<'_>,
        expression: &Expression<'a>,
        to: u32,
        target: Name<'a>,
    ) -> Result<Value> {
        let value = self.expression(b, expression)?;
        let from = scale(value, b);
        if from > to {
            let problem = format_args!("this dec({from}) would lose digits; write 'as dec({to})'");
            let note = format_args!("'{}' is a dec({to})", target.text);
            return Err(Diagnostic::error(expression.loc, problem).note_at(target.loc, note));
        }
        rescale(b, value, to)
    }

    fn declare(&mut self, b: &mut Builder<'_>, name: Name<'a>, value: Value) -> Result<()> {
        b.set_loc(name.loc);
        let ty = Type::memref(b, &[], value.ty(b));
        let slot = b.with_insert_point(self.next_slot, |b| Alloca::create(b, ty, &[]).memref(b));
        self.next_slot = InsertPoint::after_value(b, slot);
        Store::build(b, value, slot, &[]);
        let variable = Variable { declaration: name, scale: scale(value, b), slot };
        match self.variables.insert(name.text, variable) {
            Some(first) => Err(defined_twice(name, first.declaration)),
            None => Ok(()),
        }
    }

    fn variable(&self, name: Name<'a>) -> Result<Variable<'a>> {
        self.variables.get(name.text).copied().ok_or_else(|| undefined(name))
    }
}

/// A product keeps all its digits, a quotient those of the dividend, and the rest those of the
/// operand that has more.
fn binary(b: &mut Builder<'_>, operator: Operator, lhs: Value, rhs: Value) -> Result<Value> {
    let exact = scale(lhs, b) + scale(rhs, b);
    Ok(match operator {
        Operator::Mul => Mul::build(b, lhs, rhs, *Decimal::at(b, exact, b.loc())?).product(b),
        Operator::Div => {
            let dividend = rescale(b, lhs, exact)?;
            Div::build(b, dividend, rhs, lhs.ty(b)).quotient(b)
        }
        Operator::Add => align(b, lhs, rhs).map(|(lhs, rhs)| Add::build(b, lhs, rhs))?.sum(b),
        Operator::Sub => {
            align(b, lhs, rhs).map(|(lhs, rhs)| Sub::build(b, lhs, rhs))?.difference(b)
        }
        Operator::Rem => align(b, lhs, rhs).map(|(lhs, rhs)| Rem::build(b, lhs, rhs))?.remainder(b),
    })
}

fn align(b: &mut Builder<'_>, lhs: Value, rhs: Value) -> Result<(Value, Value)> {
    let common = scale(lhs, b).max(scale(rhs, b));
    Ok((rescale(b, lhs, common)?, rescale(b, rhs, common)?))
}

/// Multiplying by 1.00 adds two digits, and dividing by it drops two.
fn rescale(b: &mut Builder<'_>, value: Value, to: u32) -> Result<Value> {
    let (from, ty) = (scale(value, b), *Decimal::at(b, to, b.loc())?);
    if from == to {
        return Ok(value);
    }
    let digits = from.abs_diff(to);
    let one = Const::build(b, 10_i64.pow(digits), *Decimal::at(b, digits, b.loc())?).result(b);
    Ok(match from < to {
        true => Mul::build(b, value, one, ty).product(b),
        false => Div::build(b, value, one, ty).quotient(b),
    })
}

fn undefined(name: Name<'_>) -> Diagnostic {
    Diagnostic::error(name.loc, format_args!("'{}' is not defined", name.text))
}

fn defined_twice(name: Name<'_>, first: Name<'_>) -> Diagnostic {
    Diagnostic::error(name.loc, format_args!("'{}' is defined twice", name.text))
        .note_at(first.loc, "first here")
}
