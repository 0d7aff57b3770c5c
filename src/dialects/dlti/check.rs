//! The rules for lists of entries, and for the dialect's attributes on a module.

use hashbrown::HashSet;

use super::{DataLayoutEntry, DataLayoutSpec, Map, TargetDeviceSpec, TargetSystemSpec};
use crate::analysis::{DataLayout, LayoutKey};
use crate::context::{Attribute, Context, Identifier, InvalidValue, NamedAttribute};
use crate::definition::AsAttribute;

type Result = std::result::Result<(), InvalidValue>;

pub(super) fn keys(ctx: &Context, entries: Vec<DataLayoutEntry>) -> Result {
    let mut seen = HashSet::new();
    for key in entries.into_iter().map(|entry| entry.key(ctx)) {
        if matches!(key, LayoutKey::Name(name) if name.as_bytes(ctx).is_empty()) {
            return Err(InvalidValue::new("a key cannot be empty"));
        }
        if !seen.insert(key) {
            let key = key.into_attribute(ctx).brief(ctx);
            return Err(InvalidValue::new(format_args!("the key {key} appears twice")));
        }
    }
    Ok(())
}

pub(super) fn names(ctx: &Context, entries: Vec<DataLayoutEntry>) -> Result {
    if entries.iter().any(|entry| matches!(entry.key(ctx), LayoutKey::Type(_))) {
        return Err(InvalidValue::new("a key cannot be a type"));
    }
    keys(ctx, entries)
}

pub(super) fn devices(ctx: &Context, entries: Vec<DataLayoutEntry>) -> Result {
    if entries.iter().any(|entry| entry.value(ctx).cast::<TargetDeviceSpec>(ctx).is_none()) {
        return Err(InvalidValue::new("each value needs to be a '#dlti.target_device_spec'"));
    }
    names(ctx, entries)
}

pub(super) fn module_attribute(
    ctx: &Context,
    NamedAttribute { name, value }: NamedAttribute,
) -> Result {
    let is_of_its_name = match name.as_bytes(ctx) {
        b"dlti.dl_spec" => match value.cast::<DataLayoutSpec>(ctx) {
            Some(spec) => {
                return spec
                    .entries(ctx)
                    .into_iter()
                    .try_for_each(|entry| layout_entry(ctx, entry));
            }
            None => false,
        },
        b"dlti.map" => value.cast::<Map>(ctx).is_some(),
        b"dlti.target_system_spec" => value.cast::<TargetSystemSpec>(ctx).is_some(),
        _ => return Err(InvalidValue::new("the dialect has none of this name")),
    };
    if is_of_its_name {
        return Ok(());
    }
    Err(InvalidValue::new(format_args!("it needs to be a '#{}'", name.display(ctx))))
}

fn layout_entry(ctx: &Context, entry: DataLayoutEntry) -> Result {
    let (key, value) = (entry.key(ctx), entry.value(ctx));
    let outcome = match key {
        LayoutKey::Type(ty) => DataLayout::check_entry(ctx, ty, value),
        LayoutKey::Name(name) => named_entry(ctx, name, value),
    };
    outcome.map_err(|reason| {
        InvalidValue::new(format_args!(
            "the entry for {} {reason}",
            key.into_attribute(ctx).brief(ctx)
        ))
    })
}

/// The names of other dialects mean nothing here, and pass.
fn named_entry(ctx: &Context, name: Identifier, value: Attribute) -> Result {
    match name.as_bytes(ctx).strip_prefix(b"dlti.") {
        Some(b"endianness") if !matches!(value.as_str(ctx), Some("big" | "little")) => {
            Err(InvalidValue::new("needs to be \"big\" or \"little\""))
        }
        None
        | Some(
            b"endianness"
            | b"default_memory_space"
            | b"alloca_memory_space"
            | b"program_memory_space"
            | b"global_memory_space"
            | b"stack_alignment"
            | b"function_pointer_alignment"
            | b"legal_int_widths"
            | b"mangling_mode",
        ) => Ok(()),
        Some(_) => Err(InvalidValue::new("is unknown")),
    }
}
