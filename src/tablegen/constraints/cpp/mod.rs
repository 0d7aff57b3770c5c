//! The C++ expressions in predicates, builder calls and default values.
//!
//! Only a small part of the language is understood. Anything else becomes [`Expr::Unknown`], which
//! covers the text up to the nearest enclosing parentheses, so that the rest keeps its meaning.

mod reader;
mod statements;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::tablegen) enum Expr<'t> {
    Unknown,
    Bool(bool),
    Int(i128),
    Float(f64),
    /// A string without escapes, and without its quotes.
    String(&'t str),
    /// A variable, a placeholder such as `$_self`, or a path such as `Kind::add`.
    Name(&'t str),
    /// `{a, b}`.
    List(Vec<Self>),
    /// `path<template>(arguments)`.
    Call(Call<'t>),
    /// `object.path<template>(arguments)`. Indexing is the method `[]`.
    Method(Box<Self>, Call<'t>),
    /// `[](T parameter) { return body; }`.
    Lambda(&'t str, Box<Self>),
    /// A lambda that is called at once, and its argument.
    Apply(Box<Self>, Box<Self>),
    /// A condition, and the results if it holds and if it does not.
    If(Box<[Self; 3]>),
    Unary(&'static str, Box<Self>),
    /// Two operands or more, with one operator between them.
    Infix(&'static str, Vec<Self>),
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::tablegen) struct Call<'t> {
    pub(in crate::tablegen) path: &'t str,
    /// The text between the angle brackets, if there are any.
    pub(in crate::tablegen) template: &'t str,
    pub(in crate::tablegen) arguments: Vec<Expr<'t>>,
}

impl<'t> Expr<'t> {
    /// The value of an integer literal, which may be negated or cast.
    pub(in crate::tablegen) fn integer(&self) -> Option<i128> {
        match self {
            Self::Int(value) => Some(*value),
            Self::Unary("-", operand) => Some(-operand.integer()?),
            Self::Call(Call { path: "static_cast", template, arguments }) => {
                let [operand] = &arguments[..] else { return None };
                let value = operand.integer()?;
                match *template {
                    "int64_t" => Some((value as i64).into()),
                    "uint64_t" => Some((value as u64).into()),
                    "int32_t" | "int" => Some((value as i32).into()),
                    "uint32_t" | "unsigned" => Some((value as u32).into()),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The items of `{a, b}`, which may be wrapped in an `ArrayRef`.
    pub(in crate::tablegen) fn items(&self) -> Option<&[Self]> {
        match self {
            Self::List(items) => Some(items),
            Self::Call(call) if matches!(unqualified(call.path), "ArrayRef" | "SmallVector") => {
                match &call.arguments[..] {
                    [] => Some(&[]),
                    [list] => list.items(),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

/// A path without the namespace `mlir`, `llvm` or `std` at its start.
pub(in crate::tablegen) fn unqualified(path: &str) -> &str {
    let path = path.trim().trim_start_matches("::");
    ["mlir::", "llvm::", "std::"].iter().find_map(|known| path.strip_prefix(known)).unwrap_or(path)
}
