//! The machine that code is made for, and the check that a module suits it.

use std::fmt;

use cranelift_codegen::isa::{self, OwnedTargetIsa, TargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use target_lexicon::{
    Architecture, BinaryFormat, Endianness, OperatingSystem, PointerWidth, Triple,
};

use super::Result;
use crate::analysis::DataLayout;
use crate::dialects::llvm::PointerType;
use crate::ir::{Ir, Op};
use crate::target::Unsupported;

/// How much Cranelift optimises. Run passes to inline, to promote stack slots and to hoist out of loops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum OptLevel {
    /// Compiles as fast as it can.
    #[default]
    None,
    /// Also simplifies, removes redundant loads and orders blocks by how likely they are.
    Speed,
}

/// A processor and an operating system, with the settings of Cranelift that C programs need:
/// position-independent code, frame pointers, stack probes and LLVM's way to pass an `i128`.
#[derive(Clone)]
pub struct Target(OwnedTargetIsa);

/// The error for a triple that is malformed, or names a machine for which no code can be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownTarget(String);

impl Target {
    /// The machine that this program runs on. As with a C compiler, the code uses only the
    /// instructions that every processor of the architecture has.
    pub fn host(level: OptLevel) -> Result<Self, UnknownTarget> {
        Self::of(Triple::host(), level, false)
    }

    /// Like [`host`](Self::host), for a JIT: the code uses every extension that this processor has,
    /// and is not position-independent, which `cranelift-jit` does not allow.
    pub fn jit(level: OptLevel) -> Result<Self, UnknownTarget> {
        Self::of(Triple::host(), level, true)
    }

    /// The machine of a triple such as `aarch64-unknown-linux-gnu`, as rustc or clang writes it.
    pub fn new(triple: &str, level: OptLevel) -> Result<Self, UnknownTarget> {
        Self::of(parse_triple(triple).ok_or_else(|| UnknownTarget(triple.into()))?, level, false)
    }

    /// What a Cranelift module is built from. To change a setting, start from
    /// [`isa::Builder::from_target_isa`].
    pub fn isa(&self) -> OwnedTargetIsa {
        self.0.clone()
    }

    fn of(triple: Triple, level: OptLevel, is_jit: bool) -> Result<Self, UnknownTarget> {
        let unknown = UnknownTarget(triple.to_string());
        let tls_model = match triple.binary_format {
            _ if !is_supported(&triple) => return Err(unknown),
            BinaryFormat::Elf => "elf_gd",
            BinaryFormat::Macho => "macho",
            BinaryFormat::Coff => "coff",
            _ => return Err(unknown),
        };
        let switch = |is_on| if is_on { "true" } else { "false" };
        let mut flags = settings::builder();
        for (name, value) in [
            ("opt_level", if level == OptLevel::Speed { "speed" } else { "none" }),
            ("enable_verifier", switch(cfg!(debug_assertions))),
            ("is_pic", switch(!is_jit)),
            ("tls_model", if is_jit { "none" } else { tls_model }),
            ("log2_min_function_alignment", "4"),
            // It would hoist the constants and addresses that we have placed at their uses.
            ("enable_licm", "false"),
            ("preserve_frame_pointers", "true"),
            ("unwind_info", switch(!is_jit && triple.binary_format == BinaryFormat::Elf)),
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
            ("enable_llvm_abi_extensions", "true"),
            ("enable_multi_ret_implicit_sret", "true"),
        ] {
            flags.set(name, value).expect("Cranelift has this setting");
        }
        let builder =
            if is_jit { cranelift_native::builder().ok() } else { isa::lookup(triple).ok() };
        let isa = builder.and_then(|builder| builder.finish(settings::Flags::new(flags)).ok());
        isa.map(Self).ok_or(unknown)
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Target({})", self.0.triple())
    }
}

impl fmt::Display for UnknownTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "no code can be made for '{}': a target is x86_64, or aarch64 outside Windows, with \
             its system, as in 'x86_64-unknown-linux-gnu'",
            self.0.escape_debug()
        )
    }
}

impl std::error::Error for UnknownTarget {}

/// `Triple` knows only rustc's spellings. Clang has a few others, and may end in a version, as in
/// `x86_64-pc-windows-msvc19.33.0` or `x86_64-unknown-freebsd14.0`.
fn parse_triple(text: &str) -> Option<Triple> {
    let text = text.replace("amd64-", "x86_64-").replace("-simulator", "-sim");
    let without_version = text.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.');
    text.parse().or_else(|_| without_version.parse()).ok()
}

fn is_supported(triple: &Triple) -> bool {
    let has_back_end = match triple.architecture {
        Architecture::X86_64 => true,
        // `cranelift-object` panics on its relocations.
        Architecture::Aarch64(_) => triple.binary_format != BinaryFormat::Coff,
        _ => false,
    };
    has_back_end
        && triple.endianness() == Ok(Endianness::Little)
        && triple.pointer_width() == Ok(PointerWidth::U64)
}

/// Refuses a module that says it is for another machine. Its front end has already applied that
/// machine's sizes and calling convention.
pub(super) fn check_module(ir: &Ir, module: Op, isa: &dyn TargetIsa) -> Result {
    let target = isa.triple();
    if !is_supported(target) {
        return Err(Unsupported::new(UnknownTarget(target.to_string())));
    }
    if let Some(stated) = module.attribute(ir, "llvm.target_triple") {
        let agrees = |text: &str| {
            text.is_empty() || parse_triple(text).is_some_and(|it| is_same_machine(&it, target))
        };
        if !stated.as_str(ir).is_some_and(agrees) {
            let stated = stated.brief(ir);
            return Err(Unsupported::new(format_args!("it is for {stated}, not \"{target}\"")));
        }
    }
    let contradiction = |what: &dyn fmt::Display| {
        Unsupported::new(format_args!(
            "its data layout differs from that of \"{target}\" in {what}"
        ))
    };
    let layout = DataLayout::at(ir, module);
    match layout.is_big_endian(ir) {
        None => return Err(Unsupported::new("its data layout cannot be read")),
        Some(true) => return Err(contradiction(&"the order of bytes")),
        Some(false) => {}
    }
    let pointer = *PointerType::get(ir, 0);
    for (ty, _) in layout.type_entries() {
        let width = ty.int_width(ir).or(ty.float_format(ir).map(|format| format.width()));
        let bits = match width {
            _ if ty == pointer => 64,
            Some(width @ (8 | 16 | 32 | 64 | 128)) => u64::from(width),
            _ => continue,
        };
        if !layout.of(ir, ty).is_some_and(|of| of.bits == bits && of.abi_alignment == bits / 8) {
            return Err(contradiction(&format_args!("'{}'", ty.brief(ir))));
        }
    }
    Ok(())
}

/// The vendor and the system's version do not matter, nor does a system that is left out.
fn is_same_machine(stated: &Triple, target: &Triple) -> bool {
    let (ours, theirs) = (target.operating_system, stated.operating_system);
    let is_same_system = theirs == ours
        || theirs == OperatingSystem::Unknown
        || theirs.is_like_darwin() && ours.is_like_darwin();
    is_supported(stated) && stated.architecture == target.architecture && is_same_system
}
