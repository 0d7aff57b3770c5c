//! Types. Each is checked and spelled once, and copied from then on.

use std::collections::BTreeMap;
use std::ops::Range;

use hashbrown::HashMap;

use super::text::Text;
use crate::context::{Context, Dim, FloatFormat, Signedness, Type, TypeKind};
use crate::dialects::llvm::{
    ArrayType, FunctionType, PointerType, StructKind, StructType, TargetExtType,
    is_compatible_vector,
};
use crate::target::Unsupported;

/// LLVM's widest integer type, in bits.
const MAX_INTEGER_WIDTH: u32 = 1 << 23;
/// LLVM's address spaces have 24 bits.
const ADDRESS_SPACES: u32 = 1 << 24;
/// A struct with more fields gets a name. LLVM repeats a value's type at each use, so the text for
/// taking a call's n results apart would otherwise be quadratic. No intrinsic returns as many.
pub(super) const MAX_UNNAMED_FIELDS: usize = 256;

/// Writes types, and collects the definitions of the named structs among them.
pub(super) struct Types<'a> {
    ctx: &'a Context,
    text: Vec<u8>,
    spelled: HashMap<Type, Range<usize>>,
    /// Each named struct and its body, by its name in the output.
    bodies: BTreeMap<Vec<u8>, (Type, Vec<u8>)>,
    /// Whether a struct has got a number after its name, which depends on what was written before.
    has_renamed: bool,
}

impl<'a> Types<'a> {
    pub(super) fn new(ctx: &'a Context) -> Self {
        let (text, spelled, bodies) = Default::default();
        Self { ctx, text, spelled, bodies, has_renamed: false }
    }

    /// Adds the structs that `other` has written. Fails if their names might have been different,
    /// had `self` written them.
    pub(super) fn merge(mut self, other: Self) -> Option<Self> {
        if self.has_renamed || other.has_renamed {
            return None;
        }
        for (name, (ty, body)) in other.bodies {
            if self.bodies.entry(name).or_insert((ty, body)).0 != ty {
                return None;
            }
        }
        Some(self)
    }

    pub(super) fn write(&mut self, ty: Type, out: &mut Vec<u8>) -> Result<(), Unsupported> {
        if let Some(range) = self.spelled.get(&ty) {
            out.extend_from_slice(&self.text[range.clone()]);
            return Ok(());
        }
        let start = out.len();
        self.spell(ty, out)?;
        let cached = self.text.len();
        self.text.extend_from_slice(&out[start..]);
        self.spelled.insert(ty, cached..self.text.len());
        Ok(())
    }

    /// Writes `%name = type ...` for each named struct that has been written.
    pub(super) fn write_definitions(&self, out: &mut Vec<u8>) {
        for (name, (_, body)) in &self.bodies {
            out.extend_from_slice(name);
            out.text(" = type ");
            out.extend_from_slice(body);
            out.text("\n");
        }
    }

    fn spell(&mut self, ty: Type, out: &mut Vec<u8>) -> Result<(), Unsupported> {
        let ctx = self.ctx;
        match *ty.kind(ctx) {
            TypeKind::Integer {
                width: width @ 1..=MAX_INTEGER_WIDTH,
                signedness: Signedness::Signless,
            } => {
                out.text("i");
                out.decimal(width);
            }
            TypeKind::Float(format) => out.text(float_name(format).ok_or_else(|| self.lacks(ty))?),
            TypeKind::Vector { ref shape, element } if is_compatible_vector(ctx, ty) => {
                let lanes = shape[0].size().and_then(|lanes| u32::try_from(lanes).ok());
                out.text(if matches!(shape[0], Dim::Scalable(_)) { "<vscale x " } else { "<" });
                out.decimal(lanes.ok_or_else(|| self.lacks(ty))?);
                out.text(" x ");
                self.write(element, out)?;
                out.text(">");
            }
            TypeKind::Dialect(ref value) => match value.name(ctx) {
                "llvm.void" => out.text("void"),
                "llvm.token" => out.text("token"),
                "llvm.label" => out.text("label"),
                "llvm.metadata" => out.text("metadata"),
                "llvm.x86_amx" => out.text("x86_amx"),
                "llvm.ppc_fp128" => out.text("ppc_fp128"),
                _ => self.spell_parameterized(ty, out)?,
            },
            _ => return Err(self.lacks(ty)),
        }
        Ok(())
    }

    fn spell_parameterized(&mut self, ty: Type, out: &mut Vec<u8>) -> Result<(), Unsupported> {
        let ctx = self.ctx;
        if let Some(pointer) = ty.cast::<PointerType>(ctx) {
            out.text("ptr");
            write_address_space(pointer.address_space(ctx), out)?;
        } else if let Some(array) = ty.cast::<ArrayType>(ctx) {
            out.text("[");
            out.decimal(array.length(ctx));
            out.text(" x ");
            self.write(array.element(ctx), out)?;
            out.text("]");
        } else if let Some(fields) = ty.cast::<StructType>(ctx) {
            match fields.name(ctx) {
                Some(name) => self.define(fields, name.as_bytes(ctx).to_vec(), out)?,
                None if fields.num_fields(ctx) > MAX_UNNAMED_FIELDS => {
                    self.define(fields, format!("fields.{}", fields.num_fields(ctx)).into(), out)?;
                }
                None => self.spell_body(fields, out)?,
            }
        } else if let Some(function) = ty.cast::<FunctionType>(ctx) {
            self.write(function.result(ctx), out)?;
            out.text(" (");
            out.list(function.input_types(ctx), |out, input| self.write(input, out))?;
            close_parameters(ctx, function, out);
        } else if let Some(target) = ty.cast::<TargetExtType>(ctx) {
            out.text("target(");
            out.string(target.name(ctx).as_bytes(ctx));
            for part in target.types(ctx) {
                out.text(", ");
                self.write(part, out)?;
            }
            for number in target.integers(ctx) {
                out.text(", ");
                out.decimal(number);
            }
            out.text(")");
        } else {
            return Err(self.lacks(ty));
        }
        Ok(())
    }

    fn spell_body(&mut self, ty: StructType, out: &mut Vec<u8>) -> Result<(), Unsupported> {
        let ctx = self.ctx;
        match ty.struct_kind(ctx) {
            StructKind::Opaque => out.text("opaque"),
            StructKind::Plain => {
                let (open, close) = struct_brackets(ctx, ty);
                out.text(open);
                out.list(ty.fields(ctx), |out, field| self.write(field, out))?;
                out.text(close);
            }
            StructKind::Recursive | StructKind::Reference => {
                return Err(Unsupported::new("a struct in LLVM IR cannot contain itself"));
            }
        }
        Ok(())
    }

    /// Records the body of a struct and writes its name, with a number if another struct has it.
    fn define(
        &mut self,
        ty: StructType,
        mut name: Vec<u8>,
        out: &mut Vec<u8>,
    ) -> Result<(), Unsupported> {
        let mut body = Vec::new();
        self.spell_body(ty, &mut body)?;
        let mut spelled = Vec::new();
        while spelled.is_empty() || self.bodies.contains_key(&spelled) {
            if name.is_empty() || !spelled.is_empty() {
                self.has_renamed = true;
                name.text(".");
                name.decimal(self.bodies.len());
            }
            spelled.clear();
            spelled.name(b'%', &name)?;
        }
        out.extend_from_slice(&spelled);
        self.bodies.insert(spelled, (*ty, body));
        Ok(())
    }

    fn lacks(&self, ty: Type) -> Unsupported {
        Unsupported::new(format_args!("LLVM IR has no type '{}'", ty.brief(self.ctx)))
    }
}

/// Writes ` addrspace(3)`, or nothing for the default address space.
pub(super) fn write_address_space(number: u32, out: &mut Vec<u8>) -> Result<(), Unsupported> {
    if number >= ADDRESS_SPACES {
        return Err(Unsupported::new(format_args!("LLVM IR has no address space {number}")));
    }
    if number != 0 {
        out.text(" addrspace(");
        out.decimal(number);
        out.text(")");
    }
    Ok(())
}

/// Ends the parameters of a function, with `...` if it is variadic.
pub(super) fn close_parameters(ctx: &Context, ty: FunctionType, out: &mut Vec<u8>) {
    out.text(match (ty.is_variadic(ctx), ty.input_types(ctx).len()) {
        (false, _) => ")",
        (true, 0) => "...)",
        (true, _) => ", ...)",
    });
}

/// What the fields of a struct are between, in its type and in its constants.
pub(super) fn struct_brackets(ctx: &Context, ty: StructType) -> (&'static str, &'static str) {
    if ty.is_packed(ctx) { ("<{ ", " }>") } else { ("{ ", " }") }
}

fn float_name(format: FloatFormat) -> Option<&'static str> {
    Some(match format {
        FloatFormat::F16 => "half",
        FloatFormat::BF16 => "bfloat",
        FloatFormat::F32 => "float",
        FloatFormat::F64 => "double",
        FloatFormat::F80 => "x86_fp80",
        FloatFormat::F128 => "fp128",
        _ => return None,
    })
}
