//! The attributes of an argument or a result that decide how it is passed.

use super::refuse;
use crate::context::{NamedAttribute, Type};
use crate::ir::Ir;
use crate::target::native::{Result, cl};

#[derive(Clone, Copy)]
pub(super) struct Passing {
    pub(super) extension: cl::ArgumentExtension,
    /// The type of the memory that is passed in place of the pointer.
    pub(super) byval: Option<Type>,
    pub(super) is_sret: bool,
    pub(super) is_inreg: bool,
    pub(super) alignment: Option<u64>,
    pub(super) stack_alignment: Option<u64>,
}

impl Passing {
    /// Of two entries with one name, the later counts.
    pub(super) fn read<'a>(
        ir: &Ir,
        entries: impl IntoIterator<Item = &'a NamedAttribute>,
    ) -> Result<Self> {
        let mut passing = Self {
            extension: cl::ArgumentExtension::None,
            byval: None,
            is_sret: false,
            is_inreg: false,
            alignment: None,
            stack_alignment: None,
        };
        for entry in entries {
            let Some(name) = entry.name.as_bytes(ir).strip_prefix(b"llvm.") else { continue };
            let number = || entry.value.as_int(ir)?.to_u64().filter(|&number| number != 0);
            match name {
                b"signext" => passing.extension = cl::ArgumentExtension::Sext,
                b"zeroext" => passing.extension = cl::ArgumentExtension::Uext,
                b"byval" => passing.byval = entry.value.as_type(ir),
                b"sret" => passing.is_sret = true,
                b"inreg" => passing.is_inreg = true,
                b"align" => passing.alignment = number(),
                b"alignstack" => passing.stack_alignment = number(),
                b"nest" | b"inalloca" | b"preallocated" | b"swiftself" | b"swiftasync"
                | b"swifterror" => {
                    return refuse(format_args!("the attribute '{}'", entry.name.display(ir)));
                }
                _ => {}
            }
        }
        Ok(passing)
    }
}
