//! Structs that contain themselves.
//!
//! Interned types have no cycles, so such a struct is stored as its text is written: a named struct
//! is a reference wherever it is inside itself, and has its fields everywhere else. That form is
//! unique, but a field that is taken out of the struct has to be brought into it again.

use hashbrown::HashMap;

use super::{ArrayType, StructKind, StructType, TargetExtType};
use crate::context::limits::MAX_NESTING;
use crate::context::{Context, Identifier, InvalidValue, Type};

type Result<T> = std::result::Result<T, InvalidValue>;

/// Whether `ty` is or holds a reference. It does not enter structs, which know that of themselves.
pub(super) fn has_reference(ctx: &Context, ty: Type) -> bool {
    if let Some(array) = ty.cast::<ArrayType>(ctx) {
        has_reference(ctx, array.element(ctx))
    } else if let Some(target) = ty.cast::<TargetExtType>(ctx) {
        target.types(ctx).into_iter().any(|part| has_reference(ctx, part))
    } else {
        let kind = ty.cast::<StructType>(ctx).map(|inner| inner.struct_kind(ctx));
        matches!(kind, Some(StructKind::Recursive | StructKind::Reference))
    }
}

/// `ty`, with a reference wherever a struct is inside itself.
pub(super) fn canonical(ctx: &Context, ty: StructType) -> Result<StructType> {
    if ty.struct_kind(ctx) != StructKind::Recursive {
        return Ok(ty);
    }
    Expansion::of(ctx, ty).expand(ty)
}

/// The stored `field` of `outer`, as a type that stands by itself.
pub(super) fn resolve(ctx: &Context, outer: StructType, field: Type) -> Result<Type> {
    let mut expansion = Expansion::of(ctx, outer);
    map_recursive(ctx, field, &mut |inner| expansion.expand(inner))
}

/// `ty`, with a reference for each named struct that is recursive. Two texts of one struct's field
/// give the same result, whichever structs are around them.
pub(super) fn by_name(ctx: &Context, ty: Type) -> Result<Type> {
    map_recursive(ctx, ty, &mut |inner| match inner.name(ctx) {
        Some(name) => Ok(StructType::without_fields(ctx, name, StructKind::Reference)),
        None => map_fields(ctx, inner, |field| by_name(ctx, field)),
    })
}

struct Expansion<'a> {
    ctx: &'a Context,
    definitions: HashMap<Identifier, StructType>,
    /// The names of the structs around the one that is being expanded.
    enclosing: Vec<Option<Identifier>>,
}

impl<'a> Expansion<'a> {
    fn of(ctx: &'a Context, outer: StructType) -> Self {
        let mut definitions = HashMap::new();
        for ty in outer.walk(ctx).filter_map(|value| Type::try_from(value).ok()) {
            if let Some(inner) = ty.cast::<StructType>(ctx)
                && let (Some(name), StructKind::Recursive) =
                    (inner.name(ctx), inner.struct_kind(ctx))
            {
                definitions.entry(name).or_insert(inner);
            }
        }
        Self { ctx, definitions, enclosing: Vec::new() }
    }

    fn expand(&mut self, ty: StructType) -> Result<StructType> {
        let (ctx, name) = (self.ctx, ty.name(self.ctx));
        let definition = match name {
            Some(name) if self.enclosing.contains(&Some(name)) => None,
            Some(name) => self.definitions.get(&name).copied(),
            None => Some(ty),
        };
        let Some(definition) = definition else {
            let name = name.expect("a struct without a name is its own definition");
            return Ok(StructType::without_fields(ctx, name, StructKind::Reference));
        };
        if self.enclosing.len() > MAX_NESTING {
            return Err(InvalidValue::new("the structs nest too deeply"));
        }
        self.enclosing.push(name);
        let expanded = map_fields(ctx, definition, |field| {
            map_recursive(ctx, field, &mut |inner| self.expand(inner))
        });
        self.enclosing.pop();
        expanded
    }
}

fn map_fields(
    ctx: &Context,
    ty: StructType,
    map: impl FnMut(Type) -> Result<Type>,
) -> Result<StructType> {
    let fields = ty.stored_fields(ctx).into_iter().map(map).collect::<Result<_>>()?;
    StructType::with_fields(ctx, ty.name(ctx), fields, ty.is_packed(ctx))
}

/// Replaces the outermost structs in `ty` that are or hold references.
fn map_recursive(
    ctx: &Context,
    ty: Type,
    map: &mut dyn FnMut(StructType) -> Result<StructType>,
) -> Result<Type> {
    if !has_reference(ctx, ty) {
        Ok(ty)
    } else if let Some(array) = ty.cast::<ArrayType>(ctx) {
        Ok(*ArrayType::new(ctx, map_recursive(ctx, array.element(ctx), map)?, array.length(ctx))?)
    } else if let Some(target) = ty.cast::<TargetExtType>(ctx) {
        let types = target.types(ctx).into_iter().map(|part| map_recursive(ctx, part, map));
        Ok(*TargetExtType::new(
            ctx,
            target.name(ctx),
            types.collect::<Result<_>>()?,
            target.integers(ctx),
        )?)
    } else {
        Ok(*map(ty.cast(ctx).expect("only these types hold references"))?)
    }
}
