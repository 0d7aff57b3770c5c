//! The order in which a registered op's properties are stored, which follows from its declaration.

use smallvec::SmallVec;

use super::dialect::{PropertyEncoding, PropertyEncodings};
use crate::context::{Attribute, Context, Identifier, OpName};
use crate::definition::{OPERAND_SEGMENTS, OpInfo};

/// The first version of the format in which segment sizes are not an attribute.
const INLINE_SEGMENTS: u64 = 6;

/// The key and the form of each property. Those that are references to attributes come first,
/// sorted by their keys, then those with encodings of their own, and then the segment sizes.
pub(super) type PropertyLayout<'c> = SmallVec<[(Identifier, Field<'c>); 8]>;

/// How one property is stored.
#[derive(Clone, Copy)]
pub(super) enum Field<'c> {
    /// The index of an attribute.
    Required,
    /// The index of an attribute with a flag that is set, or zero.
    Optional,
    Custom {
        encoding: &'c dyn PropertyEncoding,
        default: Option<Attribute>,
    },
    /// The sizes of this many groups of operands or results.
    Segments(usize),
}

pub(super) fn property_layout<'c>(
    ctx: &'c Context,
    name: OpName,
    info: &OpInfo,
    version: u64,
) -> PropertyLayout<'c> {
    let encodings = name.interface::<PropertyEncodings>(ctx).map_or(&[][..], Vec::as_slice);
    let (mut layout, mut segments) = (PropertyLayout::new(), PropertyLayout::new());
    for &(key, declaration) in info.sorted_keys(ctx) {
        match declaration {
            Some(index) if encodings.get(index).is_some_and(Option::is_some) => {}
            Some(index) if !info.def.properties[index].is_required() => {
                layout.push((key, Field::Optional));
            }
            None if version >= INLINE_SEGMENTS => {
                let is_operands = key.as_bytes(ctx) == OPERAND_SEGMENTS.as_bytes();
                let groups = if is_operands { &info.def.operands } else { &info.def.results };
                segments.push((key, Field::Segments(groups.len())));
            }
            _ => layout.push((key, Field::Required)),
        }
    }
    for (index, encoding) in encodings.iter().enumerate() {
        if let Some(encoding) = encoding.as_deref() {
            let default = info.defaults(ctx)[index];
            layout.push((info.keys(ctx)[index], Field::Custom { encoding, default }));
        }
    }
    layout.extend(segments);
    layout
}
