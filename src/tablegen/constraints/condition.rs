//! Evaluating a predicate's C++ on a type or an attribute.
//!
//! The logic has three values. `None` stands for "unknown": `unknown && false` is false,
//! `unknown || true` is true, and a constraint rejects a value only if its predicate is false.

use std::sync::{Arc, OnceLock};

use super::classes::Class;
use super::cpp::{Call, Expr, unqualified};
use super::methods::{self, Method, Value};
use crate::context::Context;

/// A predicate, which is compiled when it is first evaluated.
pub(super) struct Condition {
    text: Arc<str>,
    compiled: OnceLock<Node>,
}

impl Condition {
    pub(super) fn new(text: Arc<str>) -> Self {
        Self { text, compiled: OnceLock::new() }
    }

    /// Whether the predicate is true or unknown of `subject`, which stands for `$_self`.
    pub(super) fn may_hold<'c>(&self, subject: Value<'c>, ctx: &'c Context) -> bool {
        let node = self.compiled.get_or_init(|| Node::compile(&Expr::parse(&self.text), ""));
        node.truth(&Scope { ctx, subject, local: None }) != Some(false)
    }
}

enum Node {
    Unknown,
    Constant(Value<'static>),
    Subject,
    /// The parameter of the innermost lambda.
    Local,
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
    /// Whether the value is of one of the classes.
    Is(Box<Self>, Vec<Class>),
    Method(Box<Self>, Method),
    /// An operator, or a method with one argument.
    Binary(Box<[Self; 2]>, methods::Binary),
    /// Whether a list has exactly these numbers.
    HasItems(Box<Self>, Vec<i128>),
    /// Evaluates `body` with `value` as the local.
    Let {
        value: Box<Self>,
        body: Box<Self>,
    },
    /// Whether `body` holds with each item of `list` as the local.
    Each {
        list: Box<Self>,
        body: Box<Self>,
    },
}

#[derive(Clone, Copy)]
struct Scope<'c> {
    ctx: &'c Context,
    subject: Value<'c>,
    local: Option<Value<'c>>,
}

impl Node {
    /// `local` is the name of the innermost lambda's parameter.
    fn compile(expr: &Expr<'_>, local: &str) -> Self {
        Self::try_compile(expr, local).unwrap_or(Self::Unknown)
    }

    fn try_compile(expr: &Expr<'_>, local: &str) -> Option<Self> {
        let node = |expr| Self::compile(expr, local);
        if let Some(value) = expr.integer() {
            return Some(Self::Constant(Value::Int(value)));
        }
        Some(match expr {
            Expr::Bool(value) => Self::Constant(Value::Bool(*value)),
            Expr::Name("$_self") => Self::Subject,
            Expr::Name(name) if *name == local => Self::Local,
            Expr::Unary("!", operand) => node(operand).negated(),
            Expr::Unary("~", operand) => Self::Method(node(operand).into(), methods::complement),
            Expr::Infix("&&", operands) => Self::All(operands.iter().map(node).collect()),
            Expr::Infix("||", operands) => Self::Any(operands.iter().map(node).collect()),
            Expr::Infix("|", operands) => {
                let bits = operands.iter().try_fold(0, |all, bits| Some(all | bits.integer()?));
                Self::Constant(Value::Int(bits?))
            }
            Expr::Infix(operator, operands) => {
                let [left, right] = &operands[..] else { return None };
                match right.items() {
                    Some(items) if *operator == "==" => {
                        let items = items.iter().map(Expr::integer).collect::<Option<_>>()?;
                        Self::HasItems(node(left).into(), items)
                    }
                    _ => Self::binary(operator, node(left), node(right))?,
                }
            }
            Expr::Apply(lambda, value) => {
                Self::Let { value: node(value).into(), body: Self::body(lambda)?.into() }
            }
            Expr::Call(call) => Self::function(call, local)?,
            Expr::Method(object, Call { path, template, arguments }) => {
                match (*path, unqualified(template), &arguments[..]) {
                    ("hasTrait", trait_name @ "ValueSemantics", []) => {
                        Self::Is(node(object).into(), vec![Class::named(trait_name)])
                    }
                    (_, "", []) => Self::Method(node(object).into(), methods::method(path)?),
                    (_, "", [argument]) => Self::binary(path, node(object), node(argument))?,
                    _ => return None,
                }
            }
            _ => return None,
        })
    }

    fn function(call: &Call<'_>, local: &str) -> Option<Self> {
        let node = |expr| Self::compile(expr, local);
        let each = |list, body: Self| Self::Each { list: node(list).into(), body: body.into() };
        Some(match (unqualified(call.path), &call.arguments[..]) {
            ("isa", [value]) => {
                Self::Is(node(value).into(), call.template.split(',').map(Class::named).collect())
            }
            // A method gives no answer on a value of the wrong class.
            ("cast", [value]) => node(value),
            ("getElementTypeOrSelf", [value]) => Self::Method(node(value).into(), methods::scalar),
            ("is_sorted", [list]) => Self::Method(node(list).into(), methods::is_sorted),
            ("APInt", [width, value]) => {
                let unused = 128 - width.integer().filter(|width| (1..=64).contains(width))?;
                Self::Constant(Value::Int(value.integer()? << unused >> unused))
            }
            ("all_of", [list, lambda]) => each(list, Self::body(lambda)?),
            ("none_of", [list, lambda]) => each(list, Self::body(lambda)?.negated()),
            ("any_of", [list, lambda]) => each(list, Self::body(lambda)?.negated()).negated(),
            ("is_contained", [list, item]) => match list.items() {
                Some(items) => {
                    let equals = |known| Self::binary("==", Self::Local, Self::compile(known, ""));
                    let body = Self::Any(items.iter().map(equals).collect::<Option<_>>()?);
                    Self::Let { value: node(item).into(), body: body.into() }
                }
                None => {
                    each(list, Self::binary("!=", Self::Local, Self::compile(item, ""))?).negated()
                }
            },
            _ => return None,
        })
    }

    fn body(lambda: &Expr<'_>) -> Option<Self> {
        let Expr::Lambda(parameter, body) = lambda else { return None };
        Some(Self::compile(body, parameter))
    }

    fn binary(name: &str, left: Self, right: Self) -> Option<Self> {
        Some(Self::Binary([left, right].into(), methods::binary(name)?))
    }

    fn negated(self) -> Self {
        Self::Not(self.into())
    }

    fn truth(&self, scope: &Scope<'_>) -> Option<bool> {
        match self {
            Self::Not(operand) => operand.truth(scope).map(|holds| !holds),
            Self::All(operands) => all(operands.iter().map(|operand| operand.truth(scope))),
            Self::Any(operands) => any(operands.iter().map(|operand| operand.truth(scope))),
            Self::Is(value, classes) => {
                let value = value.value(scope)?;
                any(classes.iter().map(|class| class.contains(value, scope.ctx)))
            }
            Self::HasItems(list, expected) => {
                let list = list.value(scope)?.as_list(scope.ctx)?;
                let is_same = |(index, &number)| Some(list.item(index)?.integer()? == number);
                if list.len(scope.ctx)? != expected.len() {
                    return Some(false);
                }
                all(expected.iter().enumerate().map(is_same))
            }
            Self::Let { value, body } => body.truth(&Scope { local: value.value(scope), ..*scope }),
            Self::Each { list, body } => {
                let list = list.value(scope)?.as_list(scope.ctx)?;
                let holds = |index| body.truth(&Scope { local: list.item(index), ..*scope });
                all((0..list.len(scope.ctx)?).map(holds))
            }
            _ => self.value(scope)?.truth(),
        }
    }

    fn value<'c>(&self, scope: &Scope<'c>) -> Option<Value<'c>> {
        match self {
            Self::Unknown => None,
            Self::Constant(value) => Some(*value),
            Self::Subject => Some(scope.subject),
            Self::Local => scope.local,
            Self::Method(object, method) => method(object.value(scope)?, scope.ctx),
            Self::Binary(operands, apply) => {
                apply(operands[0].value(scope)?, operands[1].value(scope)?, scope.ctx)
            }
            Self::Let { value, body } => body.value(&Scope { local: value.value(scope), ..*scope }),
            _ => self.truth(scope).map(Value::Bool),
        }
    }
}

fn all(operands: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(true);
    for operand in operands {
        match operand {
            Some(false) => return operand,
            Some(true) => {}
            None => result = None,
        }
    }
    result
}

fn any(operands: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    all(operands.map(|operand| operand.map(|holds| !holds))).map(|none| !none)
}
