//! Evaluates a transformer. What would be an assertion failure or an overflow in C++ gives `None`.

use smallvec::SmallVec;

use super::{Builder, Node, repeat_type};
use crate::context::{Attribute, Context, DialectValue, Dim, Signedness, Type, TypeKind};
use crate::tablegen::constraints::methods::{Value, is_scalable};

/// How MLIR's shapes write a dynamic size.
const DYNAMIC: i64 = i64::MIN;

/// A value that predicates have too, or a list that the transformer has made.
#[derive(Clone)]
pub(super) enum Operand<'c> {
    Plain(Value<'c>),
    Integers(Vec<i64>),
    Types(Vec<Type>),
}

type Operands<'c> = SmallVec<[Operand<'c>; 4]>;

impl<'c> Operand<'c> {
    pub(super) fn ty(&self) -> Option<Type> {
        if let Value::Type(ty) = self.plain()? { Some(ty) } else { None }
    }

    pub(super) fn into_types(self, ctx: &Context) -> Option<Vec<Type>> {
        match self {
            Self::Types(types) => Some(types),
            Self::Plain(Value::Types(types)) => Some(types.to_vec()),
            Self::Plain(Value::Attributes(items)) => {
                items.iter().map(|item| item.as_type(ctx)).collect()
            }
            _ => None,
        }
    }

    fn plain(&self) -> Option<Value<'c>> {
        if let Self::Plain(value) = self { Some(*value) } else { None }
    }

    fn integer(&self) -> Option<i64> {
        self.plain()?.integer()?.try_into().ok()
    }

    fn integers(&self, ctx: &'c Context) -> Option<Vec<i64>> {
        if let Self::Integers(items) = self {
            return Some(items.clone());
        }
        let list = self.plain()?;
        (0..list.len(ctx)?).map(|index| Self::Plain(list.item(index)?).integer()).collect()
    }
}

impl Node {
    pub(super) fn evaluate<'c>(
        &self,
        ctx: &'c Context,
        variables: &mut Operands<'c>,
    ) -> Option<Operand<'c>> {
        let mut plain = |node: &Self| node.evaluate(ctx, variables)?.plain();
        let value = match self {
            Self::Integer(value) => Value::Int(*value),
            Self::Fixed(make) => Value::Type(make(ctx)),
            Self::Method(object, method) => method(plain(object)?, ctx)?,
            Self::Binary(operands, apply) => {
                apply(plain(&operands[0])?, plain(&operands[1])?, ctx)?
            }
            Self::Parameter(object, name) => parameter(plain(object)?, name, ctx)?,
            Self::Data(name, parameters) => {
                let parameters = parameters.iter().map(|parameter| {
                    Some(Attribute::from_type(ctx, parameter.evaluate(ctx, variables)?.ty()?))
                });
                let value = DialectValue::new(ctx, name, parameters.collect::<Option<_>>()?)?;
                Value::Type(Type::new(ctx, TypeKind::Dialect(value)).ok()?)
            }
            Self::Variable(index) => return variables.get(*index).cloned(),
            Self::List(items) => {
                let items = items.iter().map(|item| item.evaluate(ctx, variables)?.integer());
                return items.collect::<Option<_>>().map(Operand::Integers);
            }
            Self::Build(builder, arguments) => {
                let arguments = arguments.iter().map(|argument| argument.evaluate(ctx, variables));
                return build(*builder, &arguments.collect::<Option<Operands<'c>>>()?, ctx);
            }
            Self::Let(parts) => {
                let value = parts[0].evaluate(ctx, variables)?;
                variables.push(value);
                let result = parts[1].evaluate(ctx, variables);
                variables.pop();
                return result;
            }
            Self::If(parts) => {
                // A type is no condition here: it may be the null result of a `dyn_cast`.
                let holds = plain(&parts[0])?.integer()? != 0;
                let taken = if holds { &parts[1] } else { &parts[2] };
                return taken.evaluate(ctx, variables);
            }
        };
        Some(Operand::Plain(value))
    }
}

fn build<'c>(builder: Builder, arguments: &[Operand<'c>], ctx: &'c Context) -> Option<Operand<'c>> {
    let kind = match (builder, arguments) {
        (Builder::Repeat, [count, ty]) => {
            return repeat_type(ty.ty()?, count.integer()?.try_into().ok()?).map(Operand::Types);
        }
        (Builder::WithElementType, [container, element]) => {
            let container = container.ty()?;
            // Such a type may be a container, but only C++ knows of what.
            if matches!(container.kind(ctx), TypeKind::Dialect(_) | TypeKind::Opaque(_)) {
                return None;
            }
            let ty = container.with_element_type(ctx, element.ty()?).ok()?;
            return Some(Operand::Plain(Value::Type(ty)));
        }
        (Builder::Integer, [width]) => {
            let width = width.integer()?.try_into().ok()?;
            TypeKind::Integer { width, signedness: Signedness::Signless }
        }
        (Builder::Complex, [element]) => TypeKind::Complex(element.ty()?),
        (Builder::Vector, [sizes, element, scalable @ ..]) => {
            TypeKind::Vector { shape: vector_shape(sizes, scalable, ctx)?, element: element.ty()? }
        }
        (Builder::Tensor, [sizes, element]) => {
            let dim = |size| match size {
                DYNAMIC => Some(Dim::Dynamic),
                _ => size.try_into().ok().map(Dim::Fixed),
            };
            let shape = sizes.integers(ctx)?.into_iter().map(dim).collect::<Option<_>>()?;
            TypeKind::Tensor { shape, element: element.ty()?, encoding: None }
        }
        (Builder::SetDim | Builder::DropDim | Builder::SetShape, [vector, rest @ ..]) => {
            let TypeKind::Vector { ref shape, element } = *vector.ty()?.kind(ctx) else {
                return None;
            };
            TypeKind::Vector { shape: reshape(builder, shape, rest, ctx)?, element }
        }
        _ => return None,
    };
    Some(Operand::Plain(Value::Type(Type::new(ctx, kind).ok()?)))
}

/// The shape after a method of `VectorType::Builder`.
fn reshape<'c>(
    method: Builder,
    old: &[Dim],
    arguments: &[Operand<'c>],
    ctx: &'c Context,
) -> Option<Box<[Dim]>> {
    let position = |index: &Operand<'_>| {
        usize::try_from(index.integer()?).ok().filter(|&index| index < old.len())
    };
    let mut shape = old.to_vec();
    match (method, arguments) {
        (Builder::SetShape, [sizes, scalable @ ..]) => return vector_shape(sizes, scalable, ctx),
        (Builder::DropDim, [index]) => _ = shape.remove(position(index)?),
        (Builder::SetDim, [index, size]) => {
            let dim = &mut shape[position(index)?];
            *dim = vector_dim(size.integer()?, is_scalable(dim))?;
        }
        _ => return None,
    }
    Some(shape.into())
}

/// `scalable` is the optional argument that has a flag for each size, or none.
fn vector_shape<'c>(
    sizes: &Operand<'c>,
    scalable: &[Operand<'c>],
    ctx: &'c Context,
) -> Option<Box<[Dim]>> {
    let sizes = sizes.integers(ctx)?;
    let flags = scalable.first().map_or(Some(Vec::new()), |flags| flags.integers(ctx))?;
    if !flags.is_empty() && flags.len() != sizes.len() {
        return None;
    }
    let has_flag = |index: usize| flags.get(index).is_some_and(|&flag| flag != 0);
    sizes.iter().enumerate().map(|(index, &size)| vector_dim(size, has_flag(index))).collect()
}

fn vector_dim(size: i64, is_scalable: bool) -> Option<Dim> {
    let size = size.try_into().ok()?;
    Some(if is_scalable { Dim::Scalable(size) } else { Dim::Fixed(size) })
}

/// A parameter of a dialect's type that is a type or a list.
fn parameter<'c>(object: Value<'c>, name: &str, ctx: &'c Context) -> Option<Value<'c>> {
    let Value::Type(ty) = object else { return None };
    let TypeKind::Dialect(value) = ty.kind(ctx) else { return None };
    let declared = &ctx.data_description::<Type>(value.name(ctx))?.parameters;
    let parameter = *value.parameters().get(declared.iter().position(|(own, _)| own == name)?)?;
    match parameter.as_type(ctx) {
        Some(ty) => Some(Value::Type(ty)),
        None => Value::Attribute(parameter).as_list(ctx),
    }
}
