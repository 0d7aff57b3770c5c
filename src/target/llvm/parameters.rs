//! The attributes of arguments and results, such as `noundef` and `byval(i64)`.

use smallvec::SmallVec;

use super::text::Text;
use super::writer::{Writer, write_alignment};
use crate::context::{Attribute, NamedAttribute};
use crate::dialects::llvm::ConstantRange;
use crate::ir::Ir;
use crate::target::Unsupported;

/// The attributes that decide how a value is passed.
const ABI_ATTRIBUTES: &[&str] = &[
    "zeroext",
    "signext",
    "noext",
    "inreg",
    "byval",
    "byref",
    "sret",
    "inalloca",
    "preallocated",
    "alignstack",
    "nest",
    "swiftself",
    "swiftasync",
    "swifterror",
];

/// The attributes with which `align` decides where the argument is.
const IN_MEMORY: &[&str] = &["byval", "byref", "inalloca", "preallocated"];

/// The attributes of an argument or the result at a call: its `own`, and the ABI attributes that the
/// callee has `declared` if it has none itself. LLVM needs those on both sides, and reports no mismatch.
pub(super) fn at_call_site(
    ir: &Ir,
    own: &[NamedAttribute],
    declared: &[NamedAttribute],
) -> SmallVec<[NamedAttribute; 4]> {
    let is_among = |entry: &NamedAttribute, names: &[&str]| {
        let name = entry.name.as_bytes(ir).strip_prefix(b"llvm.");
        names.iter().any(|known| name == Some(known.as_bytes()))
    };
    let mut all = SmallVec::from_slice(own);
    if own.iter().any(|entry| is_among(entry, ABI_ATTRIBUTES)) {
        return all;
    }
    if declared.iter().any(|entry| is_among(entry, IN_MEMORY)) {
        all.retain(|entry| !is_among(entry, &["align"]));
        all.extend(declared.iter().copied().filter(|entry| is_among(entry, &["align"])));
    }
    all.extend(declared.iter().copied().filter(|entry| is_among(entry, ABI_ATTRIBUTES)));
    all
}

impl Writer<'_> {
    /// Writes the entries that start with `llvm.`, each after a space.
    pub(super) fn parameter_attributes(
        &mut self,
        entries: &[NamedAttribute],
        out: &mut Vec<u8>,
    ) -> Result<(), Unsupported> {
        for entry in entries {
            if let Some(name) = entry.name.as_bytes(self.ir).strip_prefix(b"llvm.") {
                self.parameter_attribute(name, entry.value, out)?;
            }
        }
        Ok(())
    }

    /// Writes the attribute that has `name` in LLVM IR, after a space.
    pub(super) fn parameter_attribute(
        &mut self,
        name: &[u8],
        value: Attribute,
        out: &mut Vec<u8>,
    ) -> Result<(), Unsupported> {
        let ir = self.ir;
        let refusal = || {
            let (name, value) = (name.escape_ascii(), value.brief(ir));
            Unsupported::new(format_args!(
                "LLVM IR has no parameter attribute '{name}' with the value '{value}'"
            ))
        };
        let number = || value.as_int(ir).and_then(|number| number.to_u64()).ok_or_else(refusal);
        let name = str::from_utf8(name).map_err(|_| refusal())?;
        match name {
            "nocapture" if value.is_unit(ir) => out.word("captures(none)"),
            "noundef" | "noalias" | "nonnull" | "signext" | "zeroext" | "noext" | "inreg"
            | "returned" | "readonly" | "readnone" | "writeonly" | "writable" | "nest"
            | "nofree" | "allocptr" | "allocalign" | "immarg" | "dead_on_unwind"
            | "dead_on_return" | "swiftself" | "swiftasync" | "swifterror"
                if value.is_unit(ir) =>
            {
                out.word(name);
            }
            "align" => write_alignment(" align ", Some(number()?), out)?,
            "alignstack" if !number()?.is_power_of_two() => return Err(refusal()),
            "alignstack" | "dereferenceable" | "dereferenceable_or_null" | "nofpclass" => {
                // Zero promises nothing, and LLVM does not read it.
                if number()? != 0 {
                    out.word(name);
                    out.text("(");
                    out.decimal(number()?);
                    out.text(")");
                }
            }
            "sret" | "byval" | "byref" | "inalloca" | "preallocated" | "elementtype" => {
                out.word(name);
                out.text("(");
                self.types.write(value.as_type(ir).ok_or_else(refusal)?, out)?;
                out.text(")");
            }
            "range" => {
                let range = value.cast::<ConstantRange>(ir).ok_or_else(refusal)?;
                let [lower, upper] = [range.lower(ir), range.upper(ir)]
                    .map(|bound| bound.as_int(ir).expect("a bound is an integer"));
                if lower == upper && !lower.is_zero() {
                    // All values are in the range, which LLVM says by leaving it out.
                    return Ok(());
                }
                out.word("range(i");
                out.decimal(lower.width());
                out.text(" ");
                lower.write_signed(out);
                out.text(", ");
                upper.write_signed(out);
                out.text(")");
            }
            _ => return Err(refusal()),
        }
        Ok(())
    }
}
