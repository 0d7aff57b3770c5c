//! The parameters of a `TypeDef` or `AttrDef`. A parameter's C++ type decides which attribute stores
//! it, and how it is written.

use std::rc::Rc;

use super::Constraints;
use super::classes::{Class, dense_array_element};
use super::constants::{list_text, make_type, number_text, string_text, typed_number_text};
use super::cpp::{Expr, unqualified};
use super::enums::Enum;
use super::names::{Declaration, full_name};
use crate::context::{Attribute, Context, Identifier};
use crate::definition::AttributePredicate;
use crate::tablegen::error::Result;
use crate::tablegen::records::{Field, Record};

/// Bounds the recursion on `ArrayRef<ArrayRef<...>>`.
const MAX_TEMPLATE_DEPTH: usize = 8;

pub(in crate::tablegen) struct Parameter<'r> {
    pub(in crate::tablegen) name: &'r str,
    /// The namespace of its definition.
    scope: &'r str,
    /// `None` if only C++ can read and write it.
    pub(super) kind: Option<Kind<'r>>,
    /// The C++ of its default, which is empty if it has none.
    pub(in crate::tablegen) default: &'r str,
    /// Its record, unless only its C++ type is given.
    record: Option<Record<'r>>,
}

pub(super) enum Kind<'r> {
    /// An integer or a float, which is stored with the builtin type of this name.
    Number(&'static str),
    String,
    /// `is_list` tells whether a bit enum's cases are never in quotes.
    Enum {
        info: Rc<Enum<'r>>,
        is_list: bool,
    },
    /// A type of a [`Class`], and the name that is left out of it.
    Type {
        class: String,
        stripped: Option<String>,
    },
    Attribute {
        class: String,
        stripped: Option<String>,
    },
    /// A list without brackets.
    List(Box<Self>),
    /// A `std::optional`, which is `unit` if it is empty.
    Optional(Box<Self>),
}

impl<'r> Parameter<'r> {
    pub(in crate::tablegen) fn all_of(
        def: Record<'r>,
        constraints: &Constraints<'r>,
    ) -> Result<Vec<Self>> {
        let scope = def.record("dialect")?.text("cppNamespace")?;
        let arguments = def.dag("parameters")?.into_iter();
        arguments.map(|argument| Self::read(argument, scope, constraints)).collect()
    }

    fn read(
        (field, name): (Field<'r>, &'r str),
        scope: &'r str,
        constraints: &Constraints<'r>,
    ) -> Result<Self> {
        if field.is_text() {
            let cpp_type = field.text()?;
            let kind = Kind::of(cpp_type, scope, constraints, 0)?;
            return Ok(Self { name, scope, kind, default: "", record: None });
        }
        let record = field.record()?;
        let (cpp_type, parser) = (record.text("cppType")?, record.text("parser")?);
        let printer = record.text("printer")?.trim();
        let kind = match Kind::of(cpp_type, scope, constraints, 0)? {
            kind if parser.is_empty() && printer.is_empty() => kind,
            Some(Kind::String)
                if parser.is_empty() && printer == "$_printer.printString($_self);" =>
            {
                Some(Kind::String)
            }
            // The code that `EnumAttr.td` generates for an enum.
            Some(Kind::Enum { info, .. })
                if record.is("EnumParameter") && parser.contains("<< \" to be one of: \" <<") =>
            {
                Some(Kind::Enum { info, is_list: true })
            }
            _ => None,
        };
        Ok(Self { name, scope, kind, default: record.text("defaultValue")?, record: Some(record) })
    }

    /// Whether it is the `: type` after an attribute.
    pub(in crate::tablegen) fn is_self_type(&self) -> bool {
        self.record.is_some_and(|record| record.is("AttributeSelfTypeParameter"))
    }

    /// The attributes that store it. One that is written by C++ can be any, and has no notation.
    pub(in crate::tablegen) fn predicate(
        &self,
        constraints: &Constraints<'r>,
    ) -> Result<AttributePredicate> {
        let Some(kind) = &self.kind else {
            let reason = format!("its parameter '{}' is read by C++", self.name);
            return Ok(AttributePredicate::of::<Attribute>().without_syntax(reason));
        };
        let predicate = kind.predicate();
        Ok(match self.record {
            Some(record) if record.is("TypeConstraint") => {
                let types = constraints.of_type(record)?;
                predicate.narrowed(types.summary().to_owned(), move |value, ctx| {
                    value.as_type(ctx).is_some_and(|ty| types.accepts(ty, ctx))
                })
            }
            Some(record)
                if record.is("AttrConstraint") && matches!(kind, Kind::Attribute { .. }) =>
            {
                let test = constraints.test_of_attribute(record)?;
                predicate
                    .narrowed(test.summary().to_owned(), move |value, ctx| test.accepts(value, ctx))
            }
            _ => predicate,
        })
    }

    /// The text of the attribute that stores its default. It is `unit` for a null handle or an empty
    /// `std::optional`, and also for a default that cannot be evaluated, which is then left unwritten.
    pub(in crate::tablegen) fn default_text(&self, constraints: &Constraints<'r>) -> String {
        let is_value_initialized = self.record.is_some_and(|record| {
            let storage = record.text("cppStorageType").unwrap_or_default();
            self.default.strip_suffix("()") == Some(storage)
        });
        let value =
            if is_value_initialized { Expr::List(Vec::new()) } else { Expr::parse(self.default) };
        let text =
            self.kind.as_ref().and_then(|kind| kind.stored_text(&value, self.scope, constraints));
        text.unwrap_or_else(|| "unit".into())
    }
}

impl<'r> Kind<'r> {
    fn of(cpp_type: &str, scope: &str, of: &Constraints<'r>, depth: usize) -> Result<Option<Self>> {
        let name = unqualified(cpp_type);
        if let Some((container, item)) =
            name.strip_suffix('>').and_then(|name| name.split_once('<'))
        {
            let wrap = match container {
                _ if depth == MAX_TEMPLATE_DEPTH => return Ok(None),
                "ArrayRef" | "SmallVector" | "vector" => Self::List,
                "optional" => Self::Optional,
                _ => return Ok(None),
            };
            return Ok(Self::of(item, scope, of, depth + 1)?.map(|item| wrap(item.into())));
        }
        let (unknown, stripped) = (String::new(), of.stripped_name(cpp_type, scope)?);
        Ok(Some(match of.names.find(cpp_type, scope) {
            Some(Declaration::Data(def)) => {
                let class = format!("\"{}\"", full_name(def)?);
                if def.is("TypeDef") {
                    Self::Type { class, stripped }
                } else {
                    Self::Attribute { class, stripped }
                }
            }
            Some(Declaration::Enum(info)) => {
                Self::Enum { info: of.enumeration(info)?, is_list: false }
            }
            Some(Declaration::EnumAttribute(_)) => {
                Self::Attribute { class: "IntegerAttr".into(), stripped }
            }
            Some(Declaration::TypeInterface) => Self::Type { class: unknown, stripped },
            Some(Declaration::AttributeInterface) => Self::Attribute { class: unknown, stripped },
            Some(Declaration::Op(_)) | None => match name {
                "bool" => Self::Number("i1"),
                "int16_t" | "short" => Self::Number("i16"),
                "int32_t" | "int" => Self::Number("i32"),
                "int64_t" => Self::Number("i64"),
                "uint16_t" => Self::Number("ui16"),
                "uint32_t" | "unsigned" | "unsigned int" => Self::Number("ui32"),
                "uint64_t" | "size_t" => Self::Number("ui64"),
                "float" => Self::Number("f32"),
                "double" => Self::Number("f64"),
                "StringRef" | "string" => Self::String,
                _ => match Class::named(name) {
                    Class::Types { .. } | Class::Float(_) => {
                        Self::Type { class: name.into(), stripped }
                    }
                    Class::Attributes { .. } | Class::DenseArray(_) => {
                        Self::Attribute { class: name.into(), stripped }
                    }
                    Class::Defined(_) | Class::Unknown => return Ok(None),
                },
            },
        }))
    }

    fn predicate(&self) -> AttributePredicate {
        let summary = |class: &str, what| match class.trim_matches('"') {
            "" => what,
            class => format!("a '{class}'"),
        };
        match self {
            Self::Number(name) => {
                let (make, implied) = (make_type((*name).into()), make_type((*name).into()));
                let accepts = move |value: Attribute, ctx: &Context| {
                    let is_number = value.as_int(ctx).is_some() || value.as_float(ctx).is_some();
                    is_number && value.ty(ctx) == Some(make(ctx))
                };
                AttributePredicate::new(format!("an '{name}'"), accepts).without_type(implied)
            }
            Self::String => AttributePredicate::of::<Identifier>(),
            Self::Enum { info, is_list: true } => info.written_as_list(info.test()),
            Self::Enum { info, is_list: false } => info.written_as_field(info.test()),
            Self::Type { class: name, stripped } => {
                let class = Class::named(name);
                let test =
                    AttributePredicate::new(summary(name, "a type".into()), move |value, ctx| {
                        value
                            .as_type(ctx)
                            .is_some_and(|ty| class.contains_type(ty, ctx) != Some(false))
                    });
                match stripped {
                    Some(name) => test.stripped_type(name.clone()),
                    None => test,
                }
            }
            Self::Attribute { class: name, stripped } => {
                let class = Class::named(name);
                let accepts =
                    move |value, ctx: &Context| class.contains_attribute(value, ctx) != Some(false);
                let test = AttributePredicate::new(summary(name, "an attribute".into()), accepts);
                match (stripped, dense_array_element(name)) {
                    (Some(name), _) => test.stripped(name.clone()),
                    (None, Some(element)) => test.as_list(make_type(element.into())),
                    (None, None) => test,
                }
            }
            Self::List(item) => item.predicate().repeated("", ""),
            Self::Optional(item) => item.predicate(),
        }
    }

    /// The text of the attribute that stores a C++ value, if it is not null.
    fn stored_text(&self, value: &Expr<'_>, scope: &str, of: &Constraints<'r>) -> Option<String> {
        let is_empty = matches!(value, Expr::List(items) if items.is_empty());
        match self {
            Self::Number(ty) => typed_number_text(if is_empty { &Expr::Int(0) } else { value }, ty),
            Self::String if is_empty => Some("\"\"".into()),
            Self::String => string_text(value),
            Self::Enum { info, .. } => info.attribute_text(value),
            Self::Type { .. } => of.type_text(value, scope),
            Self::Attribute { .. } => of.attribute_text(value, scope),
            Self::List(item) => {
                Some(format!("[{}]", list_text(value, |value| item.stored_text(value, scope, of))?))
            }
            Self::Optional(item) => item.stored_text(value, scope, of).filter(|_| !is_empty),
        }
    }

    /// The text of a C++ value in a format.
    pub(super) fn written_text(
        &self,
        value: &Expr<'_>,
        scope: &str,
        of: &Constraints<'r>,
    ) -> Option<String> {
        match self {
            Self::Number(ty) => number_text(value, ty),
            Self::Enum { info, .. } => info.parameter_text(value),
            Self::List(item) => list_text(value, |value| item.written_text(value, scope, of)),
            Self::Optional(item) => item.written_text(value, scope, of),
            Self::String | Self::Type { .. } | Self::Attribute { .. } => {
                self.stored_text(value, scope, of)
            }
        }
    }
}
