//! The dialect's native encodings in bytecode: most of debug information, the annotations of loops,
//! and the properties that are no attributes in MLIR.

use crate::bytecode::{DecodeError, DialectEncoding, EntryReader, EntryWriter, IntegerProperty};
use crate::context::{Attribute, AttributeKind, Context, DialectValue, Registry};
use crate::definition::AsAttribute;

pub(super) fn register(registry: &mut Registry) {
    registry.attach_encoding("llvm", Encoding);
    let flags = IntegerProperty::new(32);
    for op in ["llvm.add", "llvm.sub", "llvm.mul", "llvm.shl", "llvm.trunc"] {
        registry.attach_property_encoding(op, "overflowFlags", flags);
    }
    registry.attach_property_encoding("llvm.getelementptr", "noWrapFlags", flags);
}

/// How one parameter is stored. One that is absent is `unit` in memory.
#[derive(Clone, Copy)]
enum Field {
    Number,
    /// A DWARF constant, which is zero if it is absent.
    Code,
    /// A number with a flag that is set, or zero.
    MaybeNumber,
    Bool,
    /// A reference to the table of strings.
    Name,
    /// A reference to an attribute.
    Ref,
    MaybeRef,
    /// Whether the list has items, and if so the list of them.
    Refs,
    Numbers,
    /// Not at all. MLIR loses such a parameter, so a value that has it is written as text.
    Omitted,
}

use Field::{Bool, Code, MaybeNumber, MaybeRef, Name, Number, Numbers, Omitted, Ref, Refs};

/// By their codes, the attributes that have an encoding, with a field for each of their parameters.
#[rustfmt::skip]
const ATTRIBUTES: [(&str, &[Field]); 19] = [
    ("llvm.di_basic_type", &[Code, Name, Number, Code]),
    ("llvm.di_compile_unit", &[Ref, Number, Ref, MaybeRef, Bool, Number, Number, Omitted]),
    ("llvm.di_composite_type", &[
        MaybeRef, Bool, Code, MaybeRef, MaybeRef, Number, MaybeRef, MaybeRef, Number, Number, Number,
        MaybeRef, MaybeRef, MaybeRef, MaybeRef, Refs,
    ]),
    ("llvm.di_derived_type", &[Code, MaybeRef, MaybeRef, Number, Number, Number, MaybeNumber, MaybeRef]),
    ("llvm.di_expression_elem", &[Number, Numbers]),
    ("llvm.di_expression", &[Refs]),
    ("llvm.di_file", &[Name, Name]),
    ("llvm.di_global_variable", &[MaybeRef, MaybeRef, MaybeRef, Ref, Number, Ref, Bool, Bool, Number]),
    ("llvm.di_global_variable_expression", &[Ref, MaybeRef]),
    ("llvm.di_imported_entity", &[Code, Ref, Ref, MaybeRef, Number, MaybeRef, Refs]),
    ("llvm.di_label", &[Ref, MaybeRef, MaybeRef, Number]),
    ("llvm.di_lexical_block", &[Ref, MaybeRef, Number, Number]),
    ("llvm.di_lexical_block_file", &[Ref, MaybeRef, Number]),
    ("llvm.di_local_variable", &[Ref, MaybeRef, MaybeRef, Number, Number, Number, MaybeRef, Number]),
    ("llvm.di_namespace", &[MaybeRef, MaybeRef, Bool]),
    ("llvm.di_subprogram", &[
        MaybeRef, Bool, MaybeRef, MaybeRef, MaybeRef, MaybeRef, MaybeRef, MaybeRef, Number, Number,
        Number, MaybeRef, Refs, Refs,
    ]),
    ("llvm.di_subrange", &[MaybeRef; 4]),
    ("llvm.di_subroutine_type", &[Code, Refs]),
    ("llvm.loop_annotation", &[
        MaybeRef, MaybeRef, MaybeRef, MaybeRef, MaybeRef, MaybeRef, MaybeRef, MaybeRef, MaybeRef,
        MaybeRef, MaybeRef, MaybeRef, MaybeRef, MaybeRef, Refs,
    ]),
];

struct Encoding;

impl DialectEncoding for Encoding {
    fn write_attribute(&self, attribute: Attribute, w: &mut EntryWriter<'_, '_>) -> bool {
        let ctx = w.context();
        let AttributeKind::Dialect { value, .. } = attribute.kind(ctx) else { return false };
        let name = value.name(ctx);
        let Some(code) = ATTRIBUTES.iter().position(|&(own, _)| own == name) else { return false };
        w.varint(code as u64);
        let mut fields = ATTRIBUTES[code].1.iter().zip(value.parameters());
        fields.all(|(field, &parameter)| field.write(parameter, w).is_some())
    }

    fn read_attribute(&self, r: &mut EntryReader<'_, '_>) -> Result<Attribute, DecodeError> {
        let (ctx, code) = (r.context(), r.varint()?);
        let Some(&(name, fields)) = usize::try_from(code).ok().and_then(|at| ATTRIBUTES.get(at))
        else {
            return Err(r.error(format_args!("no llvm attribute has the code {code}")));
        };
        let mut parameters = Vec::with_capacity(fields.len());
        for field in fields {
            parameters.push(field.read(r)?.unwrap_or(Attribute::unit(ctx)));
        }
        let value = DialectValue::new(ctx, name, parameters).expect("the dialect registers it");
        r.checked(Attribute::new(ctx, AttributeKind::Dialect { value, ty: None }))
    }
}

impl Field {
    /// Writes a parameter, unless it would not read back the same.
    fn write(self, value: Attribute, w: &mut EntryWriter<'_, '_>) -> Option<()> {
        let ctx = w.context();
        let number = || u64::from_attribute(ctx, value);
        match self {
            Omitted => return value.is_unit(ctx).then_some(()),
            Code | MaybeNumber | MaybeRef if value.is_unit(ctx) => w.varint(0),
            Number => w.varint(number()?),
            Code => w.varint(number().filter(|&code| code != 0)?),
            MaybeNumber => w.varint(number()? << 1 | 1),
            Bool => w.bool(value.as_bool(ctx)?),
            Name => w.string(value.as_bytes(ctx)?),
            Ref => w.attribute(value),
            MaybeRef => w.optional_attribute(Some(value)),
            Refs => write_list(w, value.as_array(ctx)?, |w, item| w.optional_attribute(Some(item))),
            Numbers => write_list(w, &Vec::from_attribute(ctx, value)?, EntryWriter::varint),
        }
        Some(())
    }

    fn read(self, r: &mut EntryReader<'_, '_>) -> Result<Option<Attribute>, DecodeError> {
        let ctx = r.context();
        Ok(match self {
            Omitted => None,
            Number => Some(number(ctx, r.varint()?)),
            Code => Some(r.varint()?).filter(|&code| code != 0).map(|code| number(ctx, code)),
            MaybeNumber => {
                Some(r.varint()?).filter(|bits| bits & 1 == 1).map(|bits| number(ctx, bits >> 1))
            }
            Bool => Some(Attribute::bool(ctx, r.bool()?)),
            Name => Some(r.identifier()?.into()),
            Ref => Some(r.attribute()?),
            MaybeRef => r.optional_attribute()?,
            Refs => Some(read_list(r, MaybeRef)?),
            Numbers => Some(read_list(r, Number)?),
        })
    }
}

fn number(ctx: &Context, value: u64) -> Attribute {
    value.into_attribute(ctx)
}

fn write_list<'w, 'a, T: Copy>(
    w: &mut EntryWriter<'w, 'a>,
    items: &[T],
    write: impl FnMut(&mut EntryWriter<'w, 'a>, T),
) {
    w.bool(!items.is_empty());
    if !items.is_empty() {
        w.list(items.iter().copied(), write);
    }
}

fn read_list(r: &mut EntryReader<'_, '_>, item: Field) -> Result<Attribute, DecodeError> {
    let read = |r: &mut EntryReader<'_, '_>| {
        item.read(r)?.ok_or_else(|| r.error("an item of a list is absent"))
    };
    let items = if r.bool()? { r.list(read)? } else { Vec::new() };
    r.checked(Attribute::new(r.context(), AttributeKind::Array(items.into())))
}
