//! Native properties, which MLIR stores as C++ values. Here each is the attribute that MLIR converts
//! it to for the generic form.

use std::rc::Rc;

use super::constants::{
    dense_array_text, list_text, make_attribute, make_type, string_text, typed_number_text,
};
use super::cpp::{Expr, unqualified};
use super::enums::Enum;
use super::{Constraints, summary};
use crate::context::{Attribute, Context, Type};
use crate::definition::{AttributePredicate, PropertyDescription};
use crate::tablegen::error::Result;
use crate::tablegen::records::Record;

/// The kinds of property that `Properties.td` and `EnumAttr.td` define.
enum Native<'r> {
    Unit,
    /// Of this signless type.
    Integer(&'static str),
    String,
    /// With the keyword that comes before its brackets, if it has one.
    Enum(Rc<Enum<'r>>, &'r str),
    /// A dense array of this type.
    Integers(&'static str),
    Array(Box<Self>),
    /// Stored as an array of at most one item, which may be written inside `some<...>`.
    Optional {
        item: Box<Self>,
        is_wrapped: bool,
    },
}

impl<'r> Constraints<'r> {
    pub(super) fn native_property(
        &self,
        name: &str,
        record: Record<'r>,
    ) -> Result<PropertyDescription> {
        let in_cpp = || {
            let any = AttributePredicate::new(summary(record)?, |_, _| true);
            let any = any.without_syntax("a property is read by C++");
            Ok(PropertyDescription::new(name.to_owned(), any).optional())
        };
        let Some(native) = self.native(record)? else { return in_cpp() };
        let property = PropertyDescription::new(name.to_owned(), native.predicate());
        Ok(match record.text("defaultValue")? {
            "" => property,
            code => match native.constant(&Expr::parse(code)) {
                Some(text) => property.default(make_attribute(text)),
                // A format could not write `false`, for which it leaves the flag out.
                None if matches!(native, Native::Unit) => return in_cpp(),
                None => property.optional(),
            },
        })
    }

    /// Gives `None` if the property's conversion or syntax is not that of the base files.
    fn native(&self, record: Record<'r>) -> Result<Option<Native<'r>>> {
        let _entered = record.enter()?;
        let (storage, printer) = (record.text("storageType")?, record.text("printer")?);
        if let Some(base) = record.optional_record("baseProperty")?
            && !record.is("OptionalProp")
        {
            let is_same = |field| Ok(record.text(field)? == base.text(field)?);
            let is_inherited = is_same("parser")? && is_same("convertToAttribute")?;
            return if is_inherited { self.native(base) } else { Ok(None) };
        }
        Ok(if record.is("EnumProp") {
            let (info, keyword) =
                (self.enumeration(record.record("enum")?)?, record.text("mnemonic")?);
            let is_plain = !keyword.is_empty() || printer == "$_printer << $_storage";
            let is_integer = record.text("convertToAttribute")?.contains("IntegerAttr::get");
            (is_plain && is_integer).then_some(Native::Enum(info, keyword))
        } else if printer.contains("\"unit_absent\"") && storage == "bool" {
            Some(Native::Unit)
        } else if let Some(scalar) = Native::scalar(storage) {
            let is_plain = record.text("parser")?.contains("FieldParser<")
                && record.text("convertToAttribute")?.contains("convertToAttribute($_ctxt");
            (is_plain && scalar.is_printed_in(printer)).then_some(scalar)
        } else if record.is("ArrayProp") {
            // The record does not keep its element, whose printer is part of its own.
            let item =
                Native::item(storage, "SmallVector<").filter(|item| item.is_printed_in(printer));
            match item {
                Some(Native::Integer(ty @ ("i32" | "i64"))) if record.is("IntArrayProp") => {
                    Some(Native::Integers(ty))
                }
                _ if record.is("IntArrayProp") => None,
                item => item.map(|item| Native::Array(item.into())),
            }
        } else if record.is("OptionalProp") {
            let item =
                Native::item(storage, "optional<").filter(|item| item.is_printed_in(printer));
            let is_wrapped = printer.contains("\"some<\"");
            item.map(|item| Native::Optional { item: item.into(), is_wrapped })
        } else {
            None
        })
    }
}

impl Native<'_> {
    fn scalar(storage: &str) -> Option<Self> {
        Some(match unqualified(storage) {
            "bool" => Self::Integer("i1"),
            "int32_t" => Self::Integer("i32"),
            "int64_t" => Self::Integer("i64"),
            "string" => Self::String,
            _ => return None,
        })
    }

    /// The scalar inside a `container`, whose name ends with its opening bracket.
    fn item(storage: &str, container: &str) -> Option<Self> {
        Self::scalar(unqualified(storage).strip_prefix(container)?.strip_suffix('>')?)
    }

    /// Whether the code of `printer` prints this scalar in the usual way.
    fn is_printed_in(&self, printer: &str) -> bool {
        printer.contains(match self {
            Self::Integer("i1") => "\"true\" : \"false\"",
            Self::Integer(_) => "$_printer.printInteger(",
            _ => "$_printer.printString(",
        })
    }

    fn predicate(&self) -> AttributePredicate {
        match self {
            Self::Unit => {
                let is_flag = |value: Attribute, ctx: &Context| {
                    value.is_unit(ctx) || value.as_bool(ctx).is_some()
                };
                AttributePredicate::new("a unit attribute, true or false", is_flag).as_flag()
            }
            // MLIR converts an integer of any type, though it makes only this one.
            Self::Integer(ty) => {
                AttributePredicate::new("an integer", |value, ctx| value.as_int(ctx).is_some())
                    .without_type(make_type((*ty).into()))
            }
            Self::String => {
                AttributePredicate::new("a string", |value, ctx| value.as_bytes(ctx).is_some())
                    .without_type(Type::none)
                    .starting_with("\"")
            }
            Self::Enum(info, keyword) => {
                let integers = info.test();
                // It may also be given as the dialect's attribute for the enum.
                let accepts = move |value: Attribute, ctx: &Context| {
                    value.as_int(ctx).is_none() || integers.accepts(value, ctx)
                };
                let predicate =
                    info.written_as_field(AttributePredicate::new(info.summary(), accepts));
                if keyword.is_empty() {
                    predicate
                } else {
                    predicate.after_keyword(keyword.to_string())
                }
            }
            Self::Integers(ty) => {
                let is_array =
                    |value: Attribute, ctx: &Context| value.as_dense_array(ctx).is_some();
                AttributePredicate::new("a dense array", is_array).as_list(make_type((*ty).into()))
            }
            Self::Array(item) => item.predicate().repeated("[", "]"),
            Self::Optional { item, is_wrapped: false } => item.predicate().or_none(),
            Self::Optional { item, is_wrapped: true } => {
                item.predicate().after_keyword("some").or_none()
            }
        }
    }

    /// The text of the attribute for a C++ value.
    fn constant(&self, value: &Expr<'_>) -> Option<String> {
        match self {
            Self::Unit => (*value == Expr::Bool(false)).then(|| "false".into()),
            Self::Integer(ty) => typed_number_text(value, ty),
            Self::String => string_text(value),
            Self::Enum(info, _) => info.attribute_text(value),
            Self::Integers(ty) => dense_array_text(value, ty),
            Self::Array(item) => {
                Some(format!("[{}]", list_text(value, |value| item.constant(value))?))
            }
            Self::Optional { .. } if *value == Expr::Name("std::nullopt") => Some("[]".into()),
            Self::Optional { item, .. } => Some(format!("[{}]", item.constant(value)?)),
        }
    }
}
