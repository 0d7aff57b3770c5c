//! A program as it is written. Each node has its place in the source.

use ixir::prelude::*;

use crate::dialect::{Decimal, Predicate};

pub(crate) struct Function<'a> {
    pub(crate) name: Name<'a>,
    pub(crate) parameters: Vec<(Name<'a>, Decimal)>,
    pub(crate) returns: Decimal,
    pub(crate) body: Vec<Statement<'a>>,
    pub(crate) result: Expression<'a>,
}

#[derive(Clone, Copy)]
pub(crate) struct Name<'a> {
    pub(crate) text: &'a str,
    pub(crate) loc: Location,
}

pub(crate) enum Statement<'a> {
    Let(Name<'a>, Expression<'a>),
    Assign(Name<'a>, Expression<'a>),
    If(Condition<'a>, Vec<Statement<'a>>, Vec<Statement<'a>>),
    While(Condition<'a>, Vec<Statement<'a>>),
}

pub(crate) struct Condition<'a> {
    pub(crate) predicate: Predicate,
    pub(crate) lhs: Expression<'a>,
    pub(crate) rhs: Expression<'a>,
    pub(crate) loc: Location,
}

pub(crate) struct Expression<'a> {
    pub(crate) kind: Box<ExpressionKind<'a>>,
    pub(crate) loc: Location,
}

pub(crate) enum ExpressionKind<'a> {
    /// The digits without the point: `19.99` is 1999 units of `dec(2)`.
    Number(i64, Decimal),
    Variable(Name<'a>),
    Call(Name<'a>, Vec<Expression<'a>>),
    Binary(Operator, Expression<'a>, Expression<'a>),
    Cast(Expression<'a>, Decimal),
}

#[derive(Clone, Copy)]
pub(crate) enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
}
