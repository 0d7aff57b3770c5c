//! The order in which a registered op's properties are stored, which follows from its declaration.

use std::sync::Arc;

use hashbrown::HashMap;

use super::dialect::{PropertyEncoding, PropertyEncodings};
use crate::context::{Attribute, Context, Identifier, OpName};
use crate::definition::{OPERAND_SEGMENTS, OpInfo};

/// The first version of the format in which segment sizes are not an attribute.
const INLINE_SEGMENTS: u64 = 6;

/// The fields of each op name that has occurred in a file.
pub(super) struct Layouts {
    version: u64,
    known: HashMap<OpName, Arc<[Field]>>,
}

/// One property of an op.
pub(super) struct Field {
    pub(super) key: Identifier,
    /// The place of the key among the op's keys, in the order of a dictionary.
    pub(super) rank: usize,
    pub(super) form: Form,
}

/// How a property is stored.
pub(super) enum Form {
    /// The index of an attribute.
    Required,
    /// The index of an attribute with a flag that is set, or zero.
    Optional,
    Custom {
        encoding: Arc<dyn PropertyEncoding>,
        default: Option<Attribute>,
    },
    /// The sizes of this many groups of operands or results.
    Segments(usize),
}

impl Layouts {
    /// For a file of this version of the format.
    pub(super) fn new(version: u64) -> Self {
        Self { version, known: HashMap::new() }
    }

    /// The properties that are references to attributes come first, sorted by their keys. Those with
    /// encodings of their own follow in the order of their declaration, and then the segment sizes.
    pub(super) fn get(&mut self, ctx: &Context, name: OpName, info: &OpInfo) -> Arc<[Field]> {
        self.known.entry(name).or_insert_with(|| fields(ctx, name, info, self.version)).clone()
    }
}

fn fields(ctx: &Context, name: OpName, info: &OpInfo, version: u64) -> Arc<[Field]> {
    let encodings = name.interface::<PropertyEncodings>(ctx).map_or(&[][..], Vec::as_slice);
    let field = |(rank, &(key, declaration)): (usize, &(Identifier, Option<usize>))| {
        let (order, form) = match declaration {
            Some(index) if let Some(Some(encoding)) = encodings.get(index) => {
                let default = info.defaults(ctx)[index];
                (1 + index, Form::Custom { encoding: encoding.clone(), default })
            }
            Some(index) if !info.def.properties[index].is_required() => (0, Form::Optional),
            None if version >= INLINE_SEGMENTS => {
                let is_operands = key.as_bytes(ctx) == OPERAND_SEGMENTS.as_bytes();
                let groups = if is_operands { &info.def.operands } else { &info.def.results };
                (usize::MAX, Form::Segments(groups.len()))
            }
            _ => (0, Form::Required),
        };
        (order, Field { key, rank, form })
    };
    let mut fields = Vec::from_iter(info.sorted_keys(ctx).iter().enumerate().map(field));
    fields.sort_by_key(|&(order, _)| order);
    fields.into_iter().map(|(_, field)| field).collect()
}
