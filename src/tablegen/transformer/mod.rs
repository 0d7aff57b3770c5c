//! The transformers of `TypesMatchWith`: C++ expressions that compute one type from another.
//!
//! This runs the subset of C++ in which they are usually written: calls to the accessors and builders
//! of MLIR's builtin types, integer arithmetic, and a lambda of declarations, `if`s and `return`s.
//! Code that uses anything else is not compiled at all.

mod compile;
mod evaluate;

use self::compile::Compiler;
use self::evaluate::Operand;
use super::constraints::Constraints;
use super::constraints::cpp::Expr;
use super::constraints::methods::{Binary, Method, Value};
use crate::context::{Context, Type};

/// The most types that are made from an element count, which a program can make huge.
const MAX_TYPES: u64 = 1 << 24;

/// A compiled transformer. Applying it gives `None` if its input is not of the kind that it expects,
/// or if the answer depends on C++ of the input's dialect.
pub(super) struct Transformer(Node);

enum Node {
    /// `$_self` is the variable 0, and each `Let` adds one.
    Variable(usize),
    Integer(i128),
    Fixed(Box<dyn Fn(&Context) -> Type + Send + Sync>),
    /// `{a, b}`, of integers or truth values.
    List(Vec<Node>),
    Method(Box<Node>, Method),
    Binary(Box<[Node; 2]>, Binary),
    /// The object of a method is its first argument.
    Build(Builder, Vec<Node>),
    /// The dialect type of this name, with types as its parameters.
    Data(String, Vec<Node>),
    /// The parameter of this name, of a dialect's type.
    Parameter(Box<Node>, String),
    /// A new variable's value, and the code that can use it.
    Let(Box<[Node; 2]>),
    /// A condition, and the results if it holds and if it does not.
    If(Box<[Node; 3]>),
}

/// A function that makes types. A `VectorType::Builder` is represented by the type that it would build.
#[derive(Clone, Copy)]
enum Builder {
    Integer,
    Complex,
    Vector,
    Tensor,
    WithElementType,
    SetDim,
    DropDim,
    SetShape,
    Repeat,
}

impl Transformer {
    /// `scope` is the namespace of the op.
    pub(super) fn compile(code: &str, scope: &str, constraints: &Constraints<'_>) -> Option<Self> {
        Compiler::new(scope, constraints).result(&Expr::parse(code)).map(Self)
    }

    /// For a single source and a single target.
    pub(super) fn ty(&self, ctx: &Context, source: Type) -> Option<Type> {
        self.apply(ctx, Value::Type(source))?.ty()
    }

    /// For a variadic target.
    pub(super) fn types<'c>(&self, ctx: &'c Context, source: Value<'c>) -> Option<Vec<Type>> {
        self.apply(ctx, source)?.into_types(ctx)
    }

    fn apply<'c>(&self, ctx: &'c Context, source: Value<'c>) -> Option<Operand<'c>> {
        self.0.evaluate(ctx, &mut smallvec::smallvec![Operand::Plain(source)])
    }
}

/// A list of `count` times `ty`, unless that is too many.
pub(super) fn repeat_type(ty: Type, count: u64) -> Option<Vec<Type>> {
    (count <= MAX_TYPES).then(|| vec![ty; count as usize])
}

/// Whether TableGen names the getter of `name` so: `getElementType` for `element_type`.
pub(super) fn is_getter_of(getter: &str, name: &str) -> bool {
    let words = name.split('_').flat_map(|word| {
        let mut letters = word.chars();
        letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters)
    });
    getter.strip_prefix("get").is_some_and(|rest| rest.chars().eq(words))
}
