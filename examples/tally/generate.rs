//! From the syntax tree to ops of the `tally` dialect, checking names and scales on the way.
//!
//! A variable is the value that was last assigned to it. An `if` or `while` has a result for each
//! variable that it assigns, so the IR is in SSA form from the start.

use std::collections::{BTreeSet, HashMap};

use ixir::analysis::Visibility;
use ixir::context::Identifier;
use ixir::definition::Symbol;
use ixir::dialects::builtin::Module;
use ixir::dialects::func::FunctionType;
use ixir::prelude::*;

use crate::Result;
use crate::ast::{Condition, Expression, ExpressionKind, Function, Name, Operator, Statement};
use crate::dialect::{
    Add, Call, Cmp, Const, Decimal, Div, Func, If, Mul, Rem, Sub, While, Yield, scale,
};

pub(crate) fn module(ir: &mut Ir, functions: &[Function<'_>]) -> Result<Op> {
    let mut generator = Generator { functions: HashMap::new(), variables: HashMap::new() };
    for function in functions {
        if let Some(first) = generator.functions.insert(function.name.text, function) {
            return Err(defined_twice(function.name, first.name));
        }
    }
    let b = &mut Builder::new(ir);
    let module = Module::build(b);
    module.fill_body(b, |b| functions.iter().try_for_each(|each| generator.function(b, each)))?;
    Ok(*module)
}

struct Generator<'a> {
    functions: HashMap<&'a str, &'a Function<'a>>,
    /// The declaration and the present value of each variable in scope.
    variables: HashMap<&'a str, (Name<'a>, Value)>,
}

impl<'a> Generator<'a> {
    fn function(&mut self, b: &mut Builder<'_>, function: &Function<'a>) -> Result<()> {
        b.set_loc(function.name.loc);
        let inputs: Vec<Type> = function.parameters.iter().map(|&(_, ty)| *ty).collect();
        let ty = FunctionType::new(b, &inputs, &[*function.returns]);
        let func = Func::build(b, Identifier::new(b, function.name.text), ty);
        if function.name.text != "main" {
            func.set_sym_visibility(b, Some(Visibility::Private));
        }
        b.fill_region(func.body(b), &inputs, |b, arguments| {
            self.variables.clear();
            for (&(name, _), &value) in function.parameters.iter().zip(arguments) {
                self.declare(name, value)?;
            }
            function.body.iter().try_for_each(|statement| self.statement(b, statement))?;
            let result =
                self.converted(b, &function.result, function.returns.scale(b), function.name)?;
            Yield::build(b, &[result]);
            Ok(())
        })
    }

    fn statement(&mut self, b: &mut Builder<'_>, statement: &Statement<'a>) -> Result<()> {
        match statement {
            Statement::Let(name, value) => self.declare(*name, self.expression(b, value)?)?,
            Statement::Assign(name, value) => {
                let (declaration, old) = self.variable(*name)?;
                let new = self.converted(b, value, scale(old, b), declaration)?;
                self.assign(&[name.text], [new]);
            }
            Statement::If(condition, then, otherwise) => {
                let names = self.assigned_by(statement);
                let (before, types) = self.values(&names, b);
                let condition = self.condition(b, condition)?;
                let op = If::build(b, condition, &types);
                for (region, body) in [(op.then(b), then), (op.otherwise(b), otherwise)] {
                    self.assign(&names, before.iter().copied());
                    b.fill_region(region, &[], |b, _| self.block(b, body, &names))?;
                }
                self.assign(&names, op.results(b));
            }
            Statement::While(condition, body) => {
                let names = self.assigned_by(statement);
                let (inits, types) = self.values(&names, b);
                b.set_loc(condition.loc);
                let op = While::build(b, &inits, &types);
                b.fill_region(op.test(b), &types, |b, carried| {
                    self.assign(&names, carried.iter().copied());
                    self.condition(b, condition).map(|holds| Yield::build(b, &[holds]))
                })?;
                b.fill_region(op.body(b), &types, |b, carried| {
                    self.assign(&names, carried.iter().copied());
                    self.block(b, body, &names)
                })?;
                self.assign(&names, op.results(b));
            }
        }
        Ok(())
    }

    /// Builds statements in a scope of their own, and yields the variables called `names`.
    fn block(&mut self, b: &mut Builder<'_>, body: &[Statement<'a>], names: &[&str]) -> Result<()> {
        body.iter().try_for_each(|statement| self.statement(b, statement))?;
        for statement in body {
            if let Statement::Let(name, _) = statement {
                self.variables.remove(name.text);
            }
        }
        Yield::build(b, &self.values(names, b).0);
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
            ExpressionKind::Variable(name) => Ok(self.variable(*name)?.1),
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

    fn declare(&mut self, name: Name<'a>, value: Value) -> Result<()> {
        match self.variables.insert(name.text, (name, value)) {
            Some((first, _)) => Err(defined_twice(name, first)),
            None => Ok(()),
        }
    }

    fn variable(&self, name: Name<'a>) -> Result<(Name<'a>, Value)> {
        self.variables.get(name.text).copied().ok_or_else(|| undefined(name))
    }

    fn values(&self, names: &[&str], ir: &Ir) -> (Vec<Value>, Vec<Type>) {
        names.iter().map(|name| self.variables[name].1).map(|value| (value, value.ty(ir))).unzip()
    }

    fn assign(&mut self, names: &[&'a str], values: impl IntoIterator<Item = Value>) {
        for (&name, value) in names.iter().zip(values) {
            self.variables.entry(name).and_modify(|variable| variable.1 = value);
        }
    }

    /// The variables in scope that a statement assigns, at any depth.
    fn assigned_by(&self, statement: &Statement<'a>) -> Vec<&'a str> {
        let (mut names, mut pending) = (BTreeSet::new(), vec![statement]);
        while let Some(statement) = pending.pop() {
            match statement {
                Statement::Let(..) => {}
                Statement::Assign(name, _) => _ = names.insert(name.text),
                Statement::If(_, then, otherwise) => pending.extend(then.iter().chain(otherwise)),
                Statement::While(_, body) => pending.extend(body),
            }
        }
        names.into_iter().filter(|name| self.variables.contains_key(name)).collect()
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
