//! The syntax tree. Each node has its location in the source.

use ixir::prelude::*;

use crate::Result;
use crate::dialect::{Decimal, Predicate};

/// The tree is parsed and walked recursively, so its height is bounded.
pub(crate) const MAX_DEPTH: usize = 200;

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
    height: usize,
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

impl<'a> Expression<'a> {
    pub(crate) fn new(kind: ExpressionKind<'a>, loc: Location) -> Result<Self> {
        let below = match &kind {
            ExpressionKind::Number(..) | ExpressionKind::Variable(_) => 0,
            ExpressionKind::Call(_, arguments) => {
                arguments.iter().map(|each| each.height).max().unwrap_or(0)
            }
            ExpressionKind::Binary(_, lhs, rhs) => lhs.height.max(rhs.height),
            ExpressionKind::Cast(value, _) => value.height,
        };
        if below == MAX_DEPTH {
            let problem =
                format_args!("this chains over {MAX_DEPTH} operations; split it with 'let'");
            return Err(Diagnostic::error(loc, problem));
        }
        Ok(Self { kind: kind.into(), loc, height: below + 1 })
    }
}
