//! The attributes of functions and calls. They are written in place, each after a space, since the
//! numbers of attribute groups would tie one function's text to another's.

use hashbrown::hash_map::Entry;

use super::text::Text;
use super::writer::Writer;
use crate::context::{Attribute, Identifier, NamedAttribute};
use crate::definition::AsAttribute;
use crate::dialects::llvm::{
    CConv, FramePointerKind, MemoryEffectsAttr, ModRefInfo, TargetFeatures, UWTableKind,
    VScaleRange,
};
use crate::ir::{Ir, Op};
use crate::target::Unsupported;

/// The keys of the properties that are flags, with LLVM's attributes.
const FLAGS: [(&str, &str); 15] = [
    ("convergent", "convergent"),
    ("no_inline", "noinline"),
    ("always_inline", "alwaysinline"),
    ("inline_hint", "inlinehint"),
    ("no_unwind", "nounwind"),
    ("will_return", "willreturn"),
    ("optimize_none", "optnone"),
    ("arm_streaming", "\"aarch64_pstate_sm_enabled\""),
    ("arm_locally_streaming", "\"aarch64_pstate_sm_body\""),
    ("arm_streaming_compatible", "\"aarch64_pstate_sm_compatible\""),
    ("arm_new_za", "\"aarch64_new_za\""),
    ("arm_in_za", "\"aarch64_in_za\""),
    ("arm_out_za", "\"aarch64_out_za\""),
    ("arm_inout_za", "\"aarch64_inout_za\""),
    ("arm_preserves_za", "\"aarch64_preserves_za\""),
];

/// The keys of the properties that become pairs of strings, where LLVM has `-` for each `_`.
const PAIRS: [&str; 12] = [
    "target_cpu",
    "tune_cpu",
    "prefer_vector_width",
    "reciprocal_estimates",
    "no_infs_fp_math",
    "no_nans_fp_math",
    "no_signed_zeros_fp_math",
    "denormal_fp_math",
    "denormal_fp_math_f32",
    "fp_contract",
    "instrument_function_entry",
    "instrument_function_exit",
];

/// The function attributes that are keywords of LLVM IR and have no value. Any other is a string.
const KEYWORDS: &str = "alwaysinline builtin cold convergent coro_elide_safe \
    coro_only_destroy_when_complete disable_sanitizer_instrumentation fn_ret_thunk_extern hot \
    hybrid_patchable inlinehint jumptable minsize mustprogress naked nobuiltin nocallback \
    nocf_check nocreateundeforpoison nodivergencesource noduplicate nofree noimplicitfloat \
    noinline nomerge nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds \
    nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone \
    optsize presplitcoroutine readnone readonly returns_twice safestack sanitize_address \
    sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag \
    sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread \
    sanitize_type shadowcallstack skipprofile speculatable speculative_load_hardening ssp sspreq \
    sspstrong strictfp willreturn writeonly";

/// The kinds of memory, in the order of their bits in LLVM's encoding. Each has its prefix in
/// `memory(...)`.
const MEMORY_KINDS: [&str; 6] =
    ["argmem: ", "inaccessiblemem: ", "errnomem: ", "", "target_mem0: ", "target_mem1: "];
const OTHER_MEMORY: usize = 3;

/// Writes a calling convention other than C's, after a space.
pub(super) fn write_calling_convention(convention: CConv, out: &mut Vec<u8>) {
    if convention != CConv::C {
        out.word("cc ");
        out.decimal(convention as u32);
    }
}

impl Writer<'_> {
    /// Writes the attributes that the properties of a function or a call stand for.
    pub(super) fn function_attributes(
        &mut self,
        op: Op,
        out: &mut Vec<u8>,
    ) -> Result<(), Unsupported> {
        let ir = self.ir;
        let all = op.properties(ir).and_then(|all| all.as_dictionary(ir)).unwrap_or_default();
        // Of two attributes with one name the last counts, so the others override `passthrough`.
        let is_passed = |entry: &&NamedAttribute| entry.name.as_bytes(ir) == b"passthrough";
        let others = all.iter().filter(|entry| !is_passed(entry));
        for &property in all.iter().find(is_passed).into_iter().chain(others) {
            match self.property_texts.entry(property) {
                Entry::Occupied(text) => out.extend_from_slice(text.get()),
                Entry::Vacant(text) => {
                    let start = out.len();
                    write_property(property, ir, out)?;
                    text.insert(out[start..].into());
                }
            }
        }
        Ok(())
    }
}

/// Writes nothing for a property that is not an attribute in LLVM IR.
fn write_property(
    NamedAttribute { name, value }: NamedAttribute,
    ir: &Ir,
    out: &mut Vec<u8>,
) -> Result<(), Unsupported> {
    let key = name.as_str(ir).unwrap_or_default();
    if key == "passthrough" {
        write_passthrough(value.as_array(ir).unwrap_or_default(), ir, out)?;
    } else if let Some((_, attribute)) = FLAGS.iter().find(|(flag, _)| *flag == key) {
        out.word(attribute);
    } else if PAIRS.contains(&key) {
        let truth: &[u8] = if value.as_bool(ir) == Some(true) { b"true" } else { b"false" };
        write_pair(key.replace('_', "-").as_bytes(), value.as_bytes(ir).unwrap_or(truth), out);
    } else if let Some(effects) = value.cast::<MemoryEffectsAttr>(ir) {
        let [argument, inaccessible] = [effects.argument(ir), effects.inaccessible(ir)];
        let [errno, other] = [effects.errno(ir), effects.other(ir)];
        let [target0, target1] = [effects.target0(ir), effects.target1(ir)];
        write_memory([argument, inaccessible, errno, other, target0, target1], out);
    } else if let Some(kind) = UWTableKind::from_attribute(ir, value) {
        write_unwind_table(kind, out);
    } else if let Some(kind) = FramePointerKind::from_attribute(ir, value) {
        write_pair(b"frame-pointer", kind.keyword().as_bytes(), out);
    } else if let Some(features) = value.cast::<TargetFeatures>(ir) {
        let all = Vec::from_iter(features.features(ir).into_iter().map(|one| one.as_bytes(ir)));
        write_pair(b"target-features", &all.join(&b','), out);
    } else if let Some(range) = value.cast::<VScaleRange>(ir) {
        let [least, most] = [range.min(ir), range.max(ir)]
            .map(|bound| u32::try_from(bound.as_int(ir)?.to_u64()?).ok());
        let bounds = least.zip(most);
        let (least, most) = bounds.ok_or_else(|| Unsupported::new("'vscale_range' is too wide"))?;
        write_numbers("vscale_range", &[least, most], out);
    }
    Ok(())
}

/// Writes attributes that are each a name, or an array of a name and a value.
pub(super) fn write_passthrough(
    attributes: &[Attribute],
    ir: &Ir,
    out: &mut Vec<u8>,
) -> Result<(), Unsupported> {
    for &attribute in attributes {
        write_passed_attribute(attribute, ir, out).ok_or_else(|| {
            Unsupported::new(format_args!("LLVM IR has no attribute '{}'", attribute.brief(ir)))
        })?;
    }
    Ok(())
}

fn write_passed_attribute(attribute: Attribute, ir: &Ir, out: &mut Vec<u8>) -> Option<()> {
    let (name, value) = match attribute.as_array(ir) {
        Some(&[name, value]) => (name.as_bytes(ir)?, value.as_bytes(ir)?),
        _ => (Identifier::from_attribute(ir, attribute)?.as_bytes(ir), &b""[..]),
    };
    let number = || str::from_utf8(value).ok()?.parse::<u64>().ok();
    let halves = || number().map(|both| [(both >> 32) as u32, both as u32]);
    match str::from_utf8(name).unwrap_or_default() {
        "alignstack" => {
            let alignment = number().filter(|bytes| bytes.is_power_of_two())?;
            write_numbers("alignstack", &[alignment.try_into().ok()?], out);
        }
        "vscale_range" => write_numbers("vscale_range", &halves()?, out),
        "allocsize" => match halves()? {
            [size, u32::MAX] => write_numbers("allocsize", &[size], out),
            both => write_numbers("allocsize", &both, out),
        },
        "allockind" => write_allocation_kind(number().filter(|bits| (1..64).contains(bits))?, out),
        "uwtable" if value.is_empty() => write_unwind_table(UWTableKind::Async, out),
        "uwtable" => write_unwind_table(UWTableKind::CASES.get(number()? as usize)?.1, out),
        "memory" => {
            use ModRefInfo::{None, Read, ReadWrite, Write};
            let bits = number().filter(|bits| bits >> (2 * MEMORY_KINDS.len()) == 0)?;
            let access = |kind| [None, Read, Write, ReadWrite][(bits >> (2 * kind)) as usize & 3];
            write_memory(std::array::from_fn(access), out);
        }
        word if KEYWORDS.split(' ').any(|keyword| keyword == word) => {
            return value.is_empty().then(|| out.word(word));
        }
        _ => write_pair(name, value, out),
    }
    Some(())
}

fn write_pair(name: &[u8], value: &[u8], out: &mut Vec<u8>) {
    out.text(" ");
    out.string(name);
    if !value.is_empty() {
        out.text("=");
        out.string(value);
    }
}

fn write_numbers(name: &str, numbers: &[u32], out: &mut Vec<u8>) {
    out.word(name);
    for (index, &number) in numbers.iter().enumerate() {
        out.text(if index == 0 { "(" } else { "," });
        out.decimal(number);
    }
    out.text(")");
}

fn write_unwind_table(kind: UWTableKind, out: &mut Vec<u8>) {
    out.flag(kind == UWTableKind::Sync, "uwtable(sync)");
    out.flag(kind == UWTableKind::Async, "uwtable");
}

fn write_allocation_kind(bits: u64, out: &mut Vec<u8>) {
    let kinds = ["alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"];
    let set = (0..).zip(kinds).filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, kind)| kind);
    out.word("allockind(");
    out.string(Vec::from_iter(set).join(",").as_bytes());
    out.text(")");
}

/// The accesses are in the order of [`MEMORY_KINDS`].
fn write_memory(accesses: [ModRefInfo; 6], out: &mut Vec<u8>) {
    let other = accesses[OTHER_MEMORY];
    out.word("memory(");
    out.text(other.keyword());
    for (kind, access) in MEMORY_KINDS.into_iter().zip(accesses) {
        if access != other {
            out.text(", ");
            out.text(kind);
            out.text(access.keyword());
        }
    }
    out.text(")");
}
