//! What a dialect may supply: encodings of its own, a version and an upgrade.

use std::borrow::Cow;
use std::sync::Arc;

use super::{EntryReader, EntryWriter};
use crate::bytecode::DecodeError;
use crate::context::{Attribute, Context, Int, InvalidValue, Registry, Type};
use crate::definition::OpInfo;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};

/// A dialect's own encoding of its types and attributes, and its version.
///
/// A dialect needs none: its types and attributes are then stored as text. Supply one to make large
/// values smaller and quicker to read, to read what a dialect in C++ wrote, or to keep old files
/// working after the dialect changes. [`Registry::attach_encoding`] registers it.
///
/// A `read_` method must consume exactly what the `write_` method wrote. Each is called once for
/// each distinct value.
///
/// ```
/// use ixir::bytecode::{DecodeError, DialectEncoding, EntryReader, EntryWriter};
/// use ixir::prelude::*;
///
/// ixir::define_data! {
///     pub struct Fixed: Type = "calc.fixed" { parameters: [bits: u64], }
/// }
///
/// struct CalcEncoding;
///
/// impl DialectEncoding for CalcEncoding {
///     fn version(&self) -> &[u64] {
///         &[2]
///     }
///
///     fn write_type(&self, ty: Type, w: &mut EntryWriter<'_, '_>) -> bool {
///         let Some(fixed) = ty.cast::<Fixed>(w.context()) else { return false };
///         w.varint(fixed.bits(w.context()));
///         true
///     }
///
///     fn read_type(&self, r: &mut EntryReader<'_, '_>) -> Result<Type, DecodeError> {
///         // Version 1 counted bytes.
///         let unit = if r.dialect_version() == [1] { 8 } else { 1 };
///         let bits = r.varint()?.saturating_mul(unit);
///         Ok(*r.checked(Fixed::new(r.context(), bits))?)
///     }
/// }
///
/// let mut registry = ixir::dialects::registry();
/// registry.add_data::<Fixed>();
/// registry.attach_encoding("calc", CalcEncoding);
///
/// let mut ir = Ir::new(&Context::new(registry));
/// let module = ir.parse("func.func private @f(!calc.fixed<24>)")?;
/// let file = module.to_bytecode(&ir)?.to_vec();
/// assert!(!file.windows(5).any(|bytes| bytes == b"fixed"));
/// assert!(ir.read_bytecode(&file)?.display(&ir).to_string().contains("!calc.fixed<24>"));
/// # Ok::<(), Diagnostic>(())
/// ```
#[doc(alias = "BytecodeDialectInterface")]
pub trait DialectEncoding: Send + Sync + 'static {
    /// The version that is written, with its most significant number first. It is empty by default,
    /// which is older than any other. A file that has a newer one is refused.
    #[doc(alias = "writeVersion", alias = "readVersion")]
    fn version(&self) -> &[u64] {
        &[]
    }

    /// Brings `module` up to date, once it has been read from a file with the older version `from`.
    /// The ops have not been verified. An op that the dialect has dropped must stay registered for
    /// its properties to be read.
    ///
    /// # Errors
    /// If the program cannot be upgraded. Reading then fails with this error.
    #[doc(alias = "upgradeFromVersion")]
    fn upgrade(&self, ir: &mut Ir, module: Op, from: &[u64]) -> Result<(), Diagnostic> {
        let _ = (ir, module, from);
        Ok(())
    }

    /// Writes a type of the dialect, or returns `false` to have it stored as text.
    fn write_type(&self, ty: Type, writer: &mut EntryWriter<'_, '_>) -> bool {
        let _ = (ty, writer);
        false
    }

    /// Reads what [`write_type`](Self::write_type) wrote.
    ///
    /// # Errors
    /// If the bytes stand for no type, which by default none do.
    fn read_type(&self, reader: &mut EntryReader<'_, '_>) -> Result<Type, DecodeError> {
        Err(reader.unknown_encoding("a type"))
    }

    /// Writes an attribute of the dialect, or returns `false` to have it stored as text.
    fn write_attribute(&self, attribute: Attribute, writer: &mut EntryWriter<'_, '_>) -> bool {
        let _ = (attribute, writer);
        false
    }

    /// Reads what [`write_attribute`](Self::write_attribute) wrote.
    ///
    /// # Errors
    /// If the bytes stand for no attribute, which by default none do.
    fn read_attribute(&self, reader: &mut EntryReader<'_, '_>) -> Result<Attribute, DecodeError> {
        Err(reader.unknown_encoding("an attribute"))
    }
}

/// How one property of an op is stored, in place of a reference to its attribute. It is the
/// counterpart of a property that is no attribute in MLIR.
/// [`Registry::attach_property_encoding`] registers it.
///
/// A property that a new [version](DialectEncoding::version) adds needs one too, whose `read`
/// consumes nothing if the file's [version](EntryReader::dialect_version) is older.
#[doc(alias = "readFromMlirBytecode", alias = "writeToMlirBytecode")]
pub trait PropertyEncoding: Send + Sync + 'static {
    /// Writes the value that an op has, or else the declared default, if there is one.
    ///
    /// # Errors
    /// If the value cannot be stored. Writing then fails at the op.
    fn write(
        &self,
        value: Option<Attribute>,
        writer: &mut EntryWriter<'_, '_>,
    ) -> Result<(), InvalidValue>;

    /// Reads what `write` wrote. With `None` the op gets the default, or lacks the property.
    ///
    /// # Errors
    /// If the bytes stand for no value.
    fn read(&self, reader: &mut EntryReader<'_, '_>) -> Result<Option<Attribute>, DecodeError>;
}

/// The encoding of a signless integer as one unsigned varint, which MLIR gives its enum properties.
#[doc(alias = "EnumProp")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntegerProperty {
    width: u32,
}

impl IntegerProperty {
    /// For a property that is always an integer of `width` bits.
    ///
    /// # Panics
    /// If `width` is over 64.
    #[track_caller]
    pub fn new(width: u32) -> Self {
        assert!(width <= 64, "a varint cannot hold {width} bits");
        Self { width }
    }
}

impl PropertyEncoding for IntegerProperty {
    fn write(
        &self,
        value: Option<Attribute>,
        writer: &mut EntryWriter<'_, '_>,
    ) -> Result<(), InvalidValue> {
        let (ctx, width) = (writer.context(), self.width);
        let value = value.filter(|value| value.ty(ctx) == Some(Type::integer(ctx, width)));
        let bits = value.and_then(|value| value.as_int(ctx)?.to_u64());
        writer.varint(bits.ok_or_else(|| InvalidValue::new(format_args!("it is no 'i{width}'")))?);
        Ok(())
    }

    fn read(&self, reader: &mut EntryReader<'_, '_>) -> Result<Option<Attribute>, DecodeError> {
        let (ctx, width, bits) = (reader.context(), self.width, reader.varint()?);
        let value = Int::from_u64(width, bits);
        if value.to_u64() != Some(bits) {
            return Err(reader.error(format_args!("{bits} does not fit in {width} bits")));
        }
        Ok(Some(Attribute::int(ctx, Type::integer(ctx, width), value)))
    }
}

impl Registry {
    /// Gives `dialect` its own encoding, in place of any earlier one. Registers the dialect if it is
    /// new.
    pub fn attach_encoding(
        &mut self,
        dialect: impl Into<Cow<'static, str>>,
        encoding: impl DialectEncoding,
    ) {
        self.attach_to_dialect::<SharedEncoding>(dialect, Arc::new(encoding));
    }

    /// Gives the property that `op` stores under `key` its own encoding. As in MLIR, such properties
    /// are stored after the others, in the order of their declaration.
    ///
    /// # Panics
    /// If no op is registered as `op`, or if it does not declare the property.
    #[track_caller]
    pub fn attach_property_encoding(
        &mut self,
        op: &str,
        key: &str,
        encoding: impl PropertyEncoding,
    ) {
        let properties = &self.attached::<OpInfo>(op).expect("every op has it").def.properties;
        let Some(index) = properties.iter().position(|property| property.key == key) else {
            panic!("'{op}' declares no property '{key}'");
        };
        let count = properties.len();
        let encodings = self.slot::<PropertyEncodings>(op).get_or_insert_with(|| vec![None; count]);
        encodings[index] = Some(Arc::new(encoding));
    }
}

/// What the registry stores under a dialect.
pub(super) type SharedEncoding = Arc<dyn DialectEncoding>;

/// What the registry stores under an op: an item for each declared property.
pub(super) type PropertyEncodings = Vec<Option<Arc<dyn PropertyEncoding>>>;

pub(in crate::bytecode) fn encoding_of<'c>(
    ctx: &'c Context,
    dialect: &str,
) -> Option<&'c SharedEncoding> {
    ctx.dialect_interface(dialect)
}
