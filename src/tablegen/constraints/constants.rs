//! The types and attributes that builder calls and default values stand for.
//!
//! There is no context yet while a file is loaded, so a constant is kept as MLIR's text. That also
//! serves for the values of compiled dialects, however they store their parameters.

use super::Constraints;
use super::builders::constant_text;
use super::classes::{dense_array_element, float_format};
use super::cpp::{Call, Expr, unqualified};
use super::names::{Declaration, Names, split_last};
use crate::context::limits::MAX_INTEGER_WIDTH;
use crate::context::{Attribute, Context, DialectValue, FloatFormat, Type, TypeKind};

/// Makes the type that `text` spells. If a compiled dialect lacks it, that is `none`, which the
/// constraint then refuses.
pub(in crate::tablegen) fn make_type(
    text: String,
) -> impl Fn(&Context) -> Type + Clone + Send + Sync + 'static {
    #[derive(Clone)]
    enum Recipe {
        Index,
        None,
        Integer(u32),
        Float(FloatFormat),
        /// A dialect's type without parameters.
        Named(String),
        Text(String),
    }
    // The common types are made without the parser, since a format may need one for each op.
    let recipe = match &*text {
        "index" => Recipe::Index,
        "none" => Recipe::None,
        name if let Some(Ok(width)) = name.strip_prefix('i').map(str::parse) => {
            Recipe::Integer(width)
        }
        name if let Some(format) = FloatFormat::from_name(name) => Recipe::Float(format),
        name if name.starts_with('!') && !name.contains('<') => Recipe::Named(text),
        _ => Recipe::Text(text),
    };
    move |ctx| match &recipe {
        Recipe::Index => Type::index(ctx),
        Recipe::None => Type::none(ctx),
        Recipe::Integer(width) => Type::integer(ctx, *width),
        Recipe::Float(format) => Type::float(ctx, *format),
        Recipe::Named(name)
            if let Some(value) = DialectValue::new(ctx, &name[1..], Vec::new())
                && let Ok(ty) = Type::new(ctx, TypeKind::Dialect(value)) =>
        {
            ty
        }
        Recipe::Named(text) | Recipe::Text(text) => {
            Type::parse(ctx, text).unwrap_or_else(|_| Type::none(ctx))
        }
    }
}

/// The same for an attribute, with `unit` in place of `none`.
pub(in crate::tablegen) fn make_attribute(
    text: String,
) -> impl Fn(&Context) -> Attribute + Send + Sync + 'static {
    move |ctx| match &*text {
        "unit" => Attribute::unit(ctx),
        _ => Attribute::parse(ctx, &text).unwrap_or_else(|_| Attribute::unit(ctx)),
    }
}

/// A call that builds a value: `$_builder.getIndexType()` or `IndexType::get($_ctxt)`.
#[derive(Clone, Copy)]
struct Construction<'e, 't> {
    /// `IndexType`, or the name of the builder's method after `get`.
    class: &'t str,
    /// Whether `class` is from a builder's method, and so is builtin whatever a dialect declares.
    is_builtin: bool,
    /// The arguments after the context.
    arguments: &'e [Expr<'t>],
    has_context: bool,
}

impl<'e, 't> Construction<'e, 't> {
    fn of(expr: &'e Expr<'t>) -> Option<Self> {
        match expr {
            Expr::Method(builder, Call { path, template, arguments })
                if **builder == Expr::Name("$_builder") =>
            {
                let is_builtin = !matches!(*path, "getType" | "getAttr");
                let class = if is_builtin { path.strip_prefix("get")? } else { template };
                Some(Self { class, is_builtin, arguments, has_context: true })
            }
            Expr::Call(Call { path, arguments, .. }) => {
                let (class, "get") = split_last(path) else { return None };
                let has_context = arguments.first().is_some_and(|first| match first {
                    Expr::Method(_, call) => call.path == "getContext",
                    _ => *first == Expr::Name("$_ctxt"),
                });
                let arguments = &arguments[usize::from(has_context)..];
                Some(Self { class, is_builtin: false, arguments, has_context })
            }
            _ => None,
        }
    }

    /// Looks the class up in the namespace `scope`, which is empty if it is not known.
    fn resolve<'r>(&self, names: &Names<'r>, scope: &str) -> Resolved<'r> {
        if self.is_builtin {
            return Resolved::Builtin;
        }
        match names.find(self.class, scope) {
            Some(declaration) => Resolved::Declared(declaration),
            None if scope.is_empty() && names.is_ambiguous(self.class) => Resolved::Ambiguous,
            None => Resolved::Builtin,
        }
    }
}

/// Whose class a [`Construction`] names.
enum Resolved<'r> {
    Builtin,
    /// A dialect's.
    Declared(Declaration<'r>),
    /// It could be either.
    Ambiguous,
}

impl Constraints<'_> {
    /// The text of the type that `expr` builds in the namespace `scope`.
    pub(in crate::tablegen) fn type_text(&self, expr: &Expr<'_>, scope: &str) -> Option<String> {
        let call @ Construction { class, arguments, has_context, .. } = Construction::of(expr)?;
        match call.resolve(&self.names, scope) {
            Resolved::Declared(Declaration::Data(def)) if has_context => {
                return constant_text(def, arguments, scope, self);
            }
            Resolved::Declared(_) | Resolved::Ambiguous => return None,
            Resolved::Builtin => {}
        }
        let shaped = |keyword, shape: &Expr<'_>, element| {
            let size = |size: &Expr<'_>| Some(format!("{}x", size.integer().filter(|&n| n > 0)?));
            let sizes = shape.items()?.iter().map(size).collect::<Option<String>>()?;
            Some(format!("{keyword}<{sizes}{}>", self.type_text(element, scope)?))
        };
        let width = |width: &Expr<'_>| {
            width.integer().filter(|width| (0..=MAX_INTEGER_WIDTH.into()).contains(width))
        };
        match (unqualified(class), arguments) {
            ("IndexType", []) => Some("index".into()),
            ("NoneType", []) => Some("none".into()),
            ("IntegerType", [bits]) => Some(format!("i{}", width(bits)?)),
            ("IntegerType", [bits, Expr::Bool(true)]) => Some(format!("si{}", width(bits)?)),
            ("IntegerType", [bits, Expr::Bool(false)]) => Some(format!("ui{}", width(bits)?)),
            ("ComplexType", [part]) => Some(format!("complex<{}>", self.type_text(part, scope)?)),
            ("OpaqueType", [Expr::Method(_, dialect), Expr::String(name)]) => {
                let [Expr::String(dialect)] = dialect.arguments[..] else { return None };
                Some(format!("!{dialect}<{name}>"))
            }
            ("VectorType", [shape, element]) => shaped("vector", shape, element),
            ("RankedTensorType", [shape, element]) => shaped("tensor", shape, element),
            (class, []) => match float_format(class) {
                Some(format) => Some(format.name().into()),
                None => scalar_name(class.strip_suffix("Type")?),
            },
            _ => None,
        }
    }

    /// The text of the attribute that `expr` builds in the namespace `scope`.
    pub(super) fn attribute_text(&self, expr: &Expr<'_>, scope: &str) -> Option<String> {
        let call @ Construction { class, arguments, has_context, .. } = Construction::of(expr)?;
        match (call.resolve(&self.names, scope), arguments) {
            (Resolved::Declared(Declaration::Data(def)), _) if has_context => {
                return constant_text(def, arguments, scope, self);
            }
            (Resolved::Declared(Declaration::EnumAttribute(info)), [value]) => {
                return self.enumeration(info).ok()?.attribute_text(value);
            }
            (Resolved::Declared(_) | Resolved::Ambiguous, _) => return None,
            (Resolved::Builtin, _) => {}
        }
        let (class, ty) = (unqualified(class), |ty| self.type_text(ty, scope));
        match (class, arguments) {
            ("UnitAttr", []) => Some("unit".into()),
            ("BoolAttr", [value]) => number_text(value, "i1"),
            ("IndexAttr", [value]) => typed_number_text(value, "index"),
            ("IntegerAttr" | "FloatAttr", [of, value]) => typed_number_text(value, &ty(of)?),
            ("StringAttr", [value]) => string_text(value),
            ("TypeAttr", [value]) => ty(value),
            ("DictionaryAttr", [entries]) => entries.items()?.is_empty().then(|| "{}".into()),
            ("DenseIntElementsAttr", [of, values]) => {
                let ty = ty(of)?;
                let (count, element) =
                    ty.strip_prefix("tensor<")?.strip_suffix('>')?.split_once('x')?;
                let text = list_text(values, |value| number_text(value, element))?;
                (count.parse() == Ok(values.items()?.len()))
                    .then(|| format!("dense<[{text}]> : {ty}"))
            }
            (_, [values]) if let Some(element) = dense_array_element(class) => {
                dense_array_text(values, element)
            }
            (_, [values]) if let Some(kind) = class.strip_suffix("ArrayAttr") => {
                let text = list_text(values, |value| match kind {
                    "" => self.attribute_text(value, scope),
                    "Str" => string_text(value),
                    "Bool" => number_text(value, "i1"),
                    _ => typed_number_text(value, &scalar_name(kind)?),
                });
                Some(format!("[{}]", text?))
            }
            (_, [value]) => {
                let kind = class.strip_suffix("IntegerAttr").or(class.strip_suffix("FloatAttr"));
                typed_number_text(value, &scalar_name(kind?)?)
            }
            _ => None,
        }
    }
}

/// `i32` for the `I32` in the name of a builder's method, and so on.
fn scalar_name(part: &str) -> Option<String> {
    let name = part.to_ascii_lowercase();
    let is_integer = matches!(&*name, "i1" | "i2" | "i4" | "i8" | "i16" | "i32" | "i64" | "index");
    (is_integer || FloatFormat::from_name(&name).is_some()).then_some(name)
}

/// A literal as a number of the type `ty`, without that type.
pub(super) fn number_text(literal: &Expr<'_>, ty: &str) -> Option<String> {
    if FloatFormat::from_name(ty).is_some() {
        let value = match literal {
            Expr::Float(value) => *value,
            Expr::Unary("-", operand) if let Expr::Float(value) = **operand => -value,
            _ => literal.integer()? as f64,
        };
        return Some(format!("{value:.17e}"));
    }
    let value = if let Expr::Bool(value) = *literal { value.into() } else { literal.integer()? };
    let (signedness, width) = if ty == "index" { ("s", "64") } else { ty.split_once('i')? };
    let half = 1 << (width.parse::<u32>().ok().filter(|width| (1..=64).contains(width))? - 1);
    let range = match signedness {
        "" if half == 1 => return Some((value != 0).to_string()),
        "" => -half..2 * half,
        "s" => -half..half,
        _ => 0..2 * half,
    };
    range.contains(&value).then(|| value.to_string())
}

/// The same with its type.
pub(super) fn typed_number_text(literal: &Expr<'_>, ty: &str) -> Option<String> {
    let text = number_text(literal, ty)?;
    Some(if ty == "i1" { text } else { format!("{text} : {ty}") })
}

pub(super) fn string_text(literal: &Expr<'_>) -> Option<String> {
    let Expr::String(text) = literal else { return None };
    Some(format!("\"{text}\""))
}

/// The items of a braced list, with commas between them.
pub(super) fn list_text(
    list: &Expr<'_>,
    item: impl Fn(&Expr<'_>) -> Option<String>,
) -> Option<String> {
    Some(list.items()?.iter().map(item).collect::<Option<Vec<_>>>()?.join(", "))
}

pub(super) fn dense_array_text(list: &Expr<'_>, element: &str) -> Option<String> {
    let items = list_text(list, |item| number_text(item, element))?;
    Some(format!("array<{element}{}{items}>", if items.is_empty() { "" } else { ": " }))
}
