//! How MLIR's bytecode stores a native property, recognised from the C++ that writes it.
//!
//! A property whose encoding is not recognised is refused by both the reader and the writer. Any
//! other treatment would shift all the bytes after it.

use super::parts::Parts;
use crate::bytecode::{DecodeError, EntryReader, EntryWriter, IntegerProperty, PropertyEncoding};
use crate::context::{Attribute, Context, Int, InvalidValue, Registry, Type};
use crate::definition::{AsAttribute, I32Array, I64Array};
use crate::tablegen::error::Result;
use crate::tablegen::records::Record;

const UNKNOWN: &str = "its encoding is written in C++, so the program has to be exchanged as text";

/// Gives each native property of the op `name` its encoding.
pub(super) fn attach(
    op: Record<'_>,
    parts: &Parts<'_>,
    name: &str,
    registry: &mut Registry,
) -> Result<()> {
    if parts.are_in_attributes {
        return Ok(());
    }
    let is_custom = op.flag("useCustomPropertiesEncoding")?;
    for part in &parts.properties {
        if is_custom {
            registry.attach_property_encoding(name, part.name, Encoding::Unknown);
        } else if part.constraint.is("Property") {
            registry.attach_property_encoding(name, part.name, Encoding::read(part.constraint)?);
        }
    }
    Ok(())
}

enum Encoding {
    Scalar(Scalar),
    /// A flag and then the value, if there is one. Its attribute is an array of none or one.
    Optional(Scalar),
    /// A count and then the values. Its attribute is an array.
    List(Scalar),
    /// Likewise, for integers whose attribute is a dense array.
    DenseList(u32),
    Unknown,
}

#[derive(Clone, Copy)]
enum Scalar {
    /// A flag, whose attribute is `unit` if it is set.
    Unit,
    Bool,
    /// An integer of this width, extended to 64 bits by its sign.
    Signed(u32),
    Enum(IntegerProperty),
    String,
    /// A reference to its attribute.
    Attribute,
}

impl Encoding {
    fn read(property: Record<'_>) -> Result<Self> {
        let compact = |field| Ok(String::from_iter(property.text(field)?.split_whitespace()));
        let (writer, convert) = (compact("writeToMlirBytecode")?, compact("convertToAttribute")?);
        Ok(Self::recognise(&writer, &convert, property.text("storageType")?)
            .unwrap_or(Self::Unknown))
    }

    /// The code of `writer` and `convert` has no spaces.
    fn recognise(writer: &str, convert: &str, storage: &str) -> Option<Self> {
        let member = |code: &str, spelling| {
            let (_, argument) = storage.strip_suffix('>')?.split_once('<')?;
            Scalar::recognise(&code.replace(spelling, "$_storage"), convert, argument)
        };
        let optional = "$_writer.writeOwnedBool($_storage.has_value());if($_storage.has_value()){";
        let list = "$_writer.writeVarInt($_storage.size());for(constauto&elemVal:$_storage){[&](){";
        if let Some(code) = writer.strip_prefix(optional) {
            member(code.strip_suffix('}')?, "(*($_storage))").map(Self::Optional)
        } else if let Some(code) = writer.strip_prefix(list) {
            match member(code.strip_suffix(";}();}")?, "elemVal")? {
                scalar if convert.contains("ArrayAttr::get") => Some(Self::List(scalar)),
                Scalar::Signed(width) => Some(Self::DenseList(width)),
                _ => None,
            }
        } else {
            Scalar::recognise(writer, convert, storage).map(Self::Scalar)
        }
    }
}

impl Scalar {
    fn recognise(writer: &str, convert: &str, storage: &str) -> Option<Self> {
        Some(match (writer.strip_prefix("$_writer.")?.trim_end_matches(';'), storage) {
            ("writeOwnedBool($_storage)", _) if convert.contains("UnitAttr") => Self::Unit,
            ("writeOwnedBool($_storage)", _) => Self::Bool,
            ("writeOwnedString($_storage)", _) => Self::String,
            ("writeVarInt($_storage)", "int32_t") => Self::Signed(32),
            ("writeVarInt($_storage)", "int64_t") => Self::Signed(64),
            ("writeVarInt(static_cast<uint64_t>($_storage))", _) => {
                let (_, rest) = convert.split_once("IntegerType::get($_ctxt,")?;
                let width = rest.split_once(')')?.0.parse().ok().filter(|&width| width <= 64)?;
                Self::Enum(IntegerProperty::new(width))
            }
            ("writeAttribute(convertToAttribute($_ctxt,$_storage))", _) => Self::Attribute,
            _ => return None,
        })
    }

    fn write(self, value: Attribute, writer: &mut EntryWriter<'_, '_>) -> Result<(), InvalidValue> {
        let ctx = writer.context();
        match self {
            Self::Unit if value.is_unit(ctx) => writer.bool(true),
            Self::Unit | Self::Bool => writer.bool(value.as_bool(ctx).ok_or_else(wrong_kind)?),
            Self::Signed(_) => writer.varint(value.as_i64(ctx).ok_or_else(wrong_kind)? as u64),
            Self::Enum(encoding) => encoding.write(Some(value), writer)?,
            Self::String => writer.string(value.as_bytes(ctx).ok_or_else(wrong_kind)?),
            Self::Attribute => writer.attribute(value),
        }
        Ok(())
    }

    fn read(self, reader: &mut EntryReader<'_, '_>) -> Result<Attribute, DecodeError> {
        let ctx = reader.context();
        Ok(match self {
            Self::Unit if reader.bool()? => Attribute::unit(ctx),
            Self::Unit => Attribute::bool(ctx, false),
            Self::Bool => Attribute::bool(ctx, reader.bool()?),
            Self::Signed(width) => Attribute::int(
                ctx,
                Type::integer(ctx, width),
                Int::from_u64(width, reader.varint()?),
            ),
            Self::Enum(encoding) => encoding.read(reader)?.expect("an integer is never absent"),
            Self::String => Attribute::string(ctx, reader.string()?),
            Self::Attribute => reader.attribute()?,
        })
    }
}

impl PropertyEncoding for Encoding {
    fn write(
        &self,
        value: Option<Attribute>,
        writer: &mut EntryWriter<'_, '_>,
    ) -> Result<(), InvalidValue> {
        let ctx = writer.context();
        let value = match (self, value) {
            (Self::Unknown, _) => return Err(InvalidValue::new(UNKNOWN)),
            (_, Some(value)) => value,
            (Self::Scalar(Scalar::Unit), None) => Attribute::bool(ctx, false),
            (_, None) => return Err(InvalidValue::new("it is missing")),
        };
        match (self, value.as_array(ctx)) {
            (Self::Scalar(scalar), _) => scalar.write(value, writer),
            (Self::Optional(scalar), Some(items @ ([] | [_]))) => {
                writer.bool(!items.is_empty());
                items.iter().try_for_each(|&item| scalar.write(item, writer))
            }
            (Self::List(scalar), Some(items)) => {
                writer.varint(items.len() as u64);
                items.iter().try_for_each(|&item| scalar.write(item, writer))
            }
            (Self::DenseList(_), _) => {
                let items = dense_integers(value, ctx).ok_or_else(wrong_kind)?;
                writer.list(items, |writer, item| writer.varint(item as u64));
                Ok(())
            }
            _ => Err(wrong_kind()),
        }
    }

    fn read(&self, reader: &mut EntryReader<'_, '_>) -> Result<Option<Attribute>, DecodeError> {
        let ctx = reader.context();
        Ok(Some(match *self {
            Self::Scalar(Scalar::Unit) => return Ok(reader.bool()?.then(|| Attribute::unit(ctx))),
            Self::Scalar(scalar) => scalar.read(reader)?,
            Self::Optional(scalar) => {
                let item = if reader.bool()? { Some(scalar.read(reader)?) } else { None };
                Attribute::array(ctx, item.as_slice())
            }
            Self::List(scalar) => {
                Attribute::array(ctx, &reader.list(|reader| scalar.read(reader))?)
            }
            Self::DenseList(32) => {
                Attribute::i32_array(ctx, &reader.list(|reader| Ok(reader.varint()? as i32))?)
            }
            Self::DenseList(_) => {
                Attribute::i64_array(ctx, &reader.list(|reader| Ok(reader.varint()? as i64))?)
            }
            Self::Unknown => return Err(reader.error(UNKNOWN)),
        }))
    }
}

fn dense_integers(value: Attribute, ctx: &Context) -> Option<Vec<i64>> {
    match I32Array::from_attribute(ctx, value) {
        Some(array) => Some(array.values(ctx).map(i64::from).collect()),
        None => Some(I64Array::from_attribute(ctx, value)?.values(ctx).collect()),
    }
}

fn wrong_kind() -> InvalidValue {
    InvalidValue::new("it is an attribute of the wrong kind")
}
