//! The C++ classes of types and attributes, as `isa<...>` names them.

use super::cpp::unqualified;
use super::methods::{Value, is_scalable};
use crate::context::{
    Attribute, AttributeKind, Context, DialectValue, FloatFormat, Opaque, Type, TypeKind,
};

pub(super) enum Class {
    Unknown,
    /// A set of builtin types. If it is an interface, a dialect's type may be in it too.
    Types {
        contains: fn(&TypeKind) -> bool,
        is_interface: bool,
    },
    Float(FloatFormat),
    /// The same for attributes.
    Attributes {
        contains: fn(&AttributeKind, &Context) -> bool,
        is_interface: bool,
    },
    /// The dense arrays whose elements have the type of this name.
    DenseArray(&'static str),
    /// The values of a `TypeDef` or `AttrDef`: its dialect, a dot and its mnemonic, if it has one.
    Defined(Box<str>),
}

impl Class {
    /// A builtin class, or the name of a definition in quotes.
    pub(super) fn named(path: &str) -> Self {
        let name = unqualified(path);
        if let Some(quoted) = name.strip_prefix('"') {
            return Self::Defined(quoted.trim_end_matches('"').into());
        }
        let is_interface = matches!(
            name,
            "FloatType"
                | "ShapedType"
                | "ValueSemantics"
                | "ElementsAttr"
                | "TypedAttr"
                | "LocationAttr"
        );
        if let Some(contains) = types(name) {
            Self::Types { contains, is_interface }
        } else if let Some(contains) = attributes(name) {
            Self::Attributes { contains, is_interface }
        } else if let Some(element) = dense_array_element(name) {
            Self::DenseArray(element)
        } else {
            float_format(name).map_or(Self::Unknown, Self::Float)
        }
    }

    /// Whether `value` is of the class, if that can be known.
    pub(super) fn contains(&self, value: Value<'_>, ctx: &Context) -> Option<bool> {
        match value {
            Value::Type(ty) => self.contains_type(ty, ctx),
            Value::Attribute(attribute) => self.contains_attribute(attribute, ctx),
            _ => None,
        }
    }

    pub(super) fn contains_type(&self, ty: Type, ctx: &Context) -> Option<bool> {
        match (self, ty.kind(ctx)) {
            (
                Self::Types { is_interface: true, .. },
                TypeKind::Dialect(_) | TypeKind::Opaque(_),
            ) => None,
            (Self::Types { contains, .. }, kind) => Some(contains(kind)),
            (Self::Float(format), kind) => Some(*kind == TypeKind::Float(*format)),
            (Self::Defined(name), TypeKind::Dialect(value)) => defines_value(name, value, ctx),
            (Self::Defined(name), TypeKind::Opaque(opaque)) => defines_opaque(name, opaque),
            (Self::Defined(_), _) => Some(false),
            _ => None,
        }
    }

    pub(super) fn contains_attribute(&self, attribute: Attribute, ctx: &Context) -> Option<bool> {
        use AttributeKind::{DenseArray, Dialect, Opaque};
        match (self, attribute.kind(ctx)) {
            (Self::Attributes { is_interface: true, .. }, Dialect { .. } | Opaque { .. }) => None,
            (Self::Attributes { contains, .. }, kind) => Some(contains(kind, ctx)),
            (Self::DenseArray(element), DenseArray(array)) => {
                Some(match *array.element_type().kind(ctx) {
                    TypeKind::Float(format) => format.name() == *element,
                    _ if !array.element_type().is_signless_integer(ctx) => false,
                    _ => {
                        let width = element.strip_prefix('i').and_then(|bits| bits.parse().ok());
                        array.element_type().int_width(ctx) == width
                    }
                })
            }
            (Self::Defined(name), Dialect { value, .. }) => defines_value(name, value, ctx),
            (Self::Defined(name), Opaque { opaque, .. }) => defines_opaque(name, opaque),
            (Self::Defined(_) | Self::DenseArray(_), _) => Some(false),
            _ => None,
        }
    }
}

fn defines_value(name: &str, value: &DialectValue, ctx: &Context) -> Option<bool> {
    let actual = value.name(ctx);
    let lacks_mnemonic = name.ends_with('.');
    if lacks_mnemonic && actual.starts_with(name) { None } else { Some(actual == name) }
}

/// Under another name of the same dialect, a hand-written parser may still make such a value.
fn defines_opaque(name: &str, opaque: &Opaque) -> Option<bool> {
    match name.split_once('.')? {
        (dialect, _) if dialect != opaque.dialect() => Some(false),
        (_, mnemonic) => (!mnemonic.is_empty() && mnemonic == opaque.mnemonic()).then_some(true),
    }
}

fn types(class: &str) -> Option<fn(&TypeKind) -> bool> {
    use TypeKind::{MemRef, Tensor, UnrankedMemRef, UnrankedTensor, Vector};
    Some(match class {
        "Type" => |_| true,
        "NoneType" => |kind| matches!(kind, TypeKind::None),
        "IndexType" => |kind| matches!(kind, TypeKind::Index),
        "IntegerType" => |kind| matches!(kind, TypeKind::Integer { .. }),
        "FloatType" => |kind| matches!(kind, TypeKind::Float(_)),
        "ComplexType" => |kind| matches!(kind, TypeKind::Complex(_)),
        "TupleType" => |kind| matches!(kind, TypeKind::Tuple(_)),
        "FunctionType" => |kind| matches!(kind, TypeKind::Function { .. }),
        "VectorType" => |kind| matches!(kind, Vector { .. }),
        "FixedVectorType" => {
            |kind| matches!(kind, Vector { shape, .. } if !shape.iter().any(is_scalable))
        }
        "ScalableVectorType" => {
            |kind| matches!(kind, Vector { shape, .. } if shape.iter().any(is_scalable))
        }
        "RankedTensorType" => |kind| matches!(kind, Tensor { .. }),
        "UnrankedTensorType" => |kind| matches!(kind, UnrankedTensor { .. }),
        "TensorType" => |kind| matches!(kind, Tensor { .. } | UnrankedTensor { .. }),
        "MemRefType" => |kind| matches!(kind, MemRef { .. }),
        "UnrankedMemRefType" => |kind| matches!(kind, UnrankedMemRef { .. }),
        "BaseMemRefType" => |kind| matches!(kind, MemRef { .. } | UnrankedMemRef { .. }),
        "ValueSemantics" => {
            |kind| matches!(kind, Vector { .. } | Tensor { .. } | UnrankedTensor { .. })
        }
        "ShapedType" => |kind| {
            matches!(kind, Vector { .. } | Tensor { .. } | UnrankedTensor { .. })
                || matches!(kind, MemRef { .. } | UnrankedMemRef { .. })
        },
        _ => return None,
    })
}

fn attributes(class: &str) -> Option<fn(&AttributeKind, &Context) -> bool> {
    use AttributeKind::{DenseElements, DenseResource, DenseStrings, Float, Int, Sparse, String};
    Some(match class {
        "Attribute" => |_, _| true,
        "UnitAttr" => |kind, _| matches!(kind, AttributeKind::Unit),
        "BoolAttr" => |kind, ctx| matches!(kind, Int { ty, .. } if *ty == Type::integer(ctx, 1)),
        "IntegerAttr" => |kind, _| matches!(kind, Int { .. }),
        "FloatAttr" => |kind, _| matches!(kind, Float(_)),
        "StringAttr" => |kind, _| matches!(kind, String { .. }),
        "TypeAttr" => |kind, _| matches!(kind, AttributeKind::Type(_)),
        "ArrayAttr" => |kind, _| matches!(kind, AttributeKind::Array(_)),
        "DictionaryAttr" => |kind, _| matches!(kind, AttributeKind::Dictionary(_)),
        "SymbolRefAttr" => |kind, _| matches!(kind, AttributeKind::SymbolRef(_)),
        "FlatSymbolRefAttr" => {
            |kind, _| matches!(kind, AttributeKind::SymbolRef(path) if path.len() == 1)
        }
        "AffineMapAttr" => |kind, _| matches!(kind, AttributeKind::AffineMap(_)),
        "IntegerSetAttr" => |kind, _| matches!(kind, AttributeKind::IntegerSet(_)),
        "StridedLayoutAttr" => |kind, _| matches!(kind, AttributeKind::Strided { .. }),
        "DistinctAttr" => |kind, _| matches!(kind, AttributeKind::Distinct(_)),
        "LocationAttr" => |kind, _| matches!(kind, AttributeKind::Location(_)),
        "DenseArrayAttr" => |kind, _| matches!(kind, AttributeKind::DenseArray(_)),
        "DenseElementsAttr" => |kind, _| matches!(kind, DenseElements(_) | DenseStrings { .. }),
        "DenseStringElementsAttr" => |kind, _| matches!(kind, DenseStrings { .. }),
        "DenseResourceElementsAttr" => |kind, _| matches!(kind, DenseResource { .. }),
        "DenseIntElementsAttr" => |kind, ctx| {
            matches!(dense_element(kind, ctx), Some(TypeKind::Integer { .. } | TypeKind::Index))
        },
        "DenseFPElementsAttr" => {
            |kind, ctx| matches!(dense_element(kind, ctx), Some(TypeKind::Float(_)))
        }
        "ElementsAttr" => |kind, _| {
            matches!(kind, DenseElements(_) | DenseStrings { .. })
                || matches!(kind, Sparse { .. } | DenseResource { .. })
        },
        "TypedAttr" => |kind, _| {
            matches!(kind, Int { .. } | Float(_) | String { .. } | Sparse { .. })
                || matches!(kind, DenseElements(_) | DenseStrings { .. } | DenseResource { .. })
        },
        _ => return None,
    })
}

fn dense_element<'c>(kind: &AttributeKind, ctx: &'c Context) -> Option<&'c TypeKind> {
    let AttributeKind::DenseElements(elements) = kind else { return None };
    Some(elements.ty().element_type(ctx)?.kind(ctx))
}

/// The name of the element type of a class such as `DenseI32ArrayAttr`.
pub(super) fn dense_array_element(class: &str) -> Option<&'static str> {
    Some(match class.strip_prefix("Dense")?.strip_suffix("ArrayAttr")? {
        "Bool" => "i1",
        "I8" => "i8",
        "I16" => "i16",
        "I32" => "i32",
        "I64" => "i64",
        "F32" => "f32",
        "F64" => "f64",
        _ => return None,
    })
}

/// The format of a class such as `Float8E5M2Type`.
pub(super) fn float_format(class: &str) -> Option<FloatFormat> {
    match class.strip_suffix("Type")? {
        "BFloat16" => Some(FloatFormat::BF16),
        "FloatTF32" => Some(FloatFormat::TF32),
        name => FloatFormat::from_name(format!("f{}", name.strip_prefix("Float")?)),
    }
}
