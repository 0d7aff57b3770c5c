//! Struct types, with and without names.

use super::{check_element, recursion, stored_type, type_list};
use crate::context::{Context, Identifier, InvalidValue, Type};
use crate::{define_data, define_enum};

define_data! {
    /// `!llvm.struct<(i32, ptr)>`, `!llvm.struct<"name", packed (i8, i32)>` or
    /// `!llvm.struct<"name", opaque>`. Make one with [`literal`](Self::literal),
    /// [`named`](Self::named) or [`opaque`](Self::opaque).
    ///
    /// Unlike in MLIR, the fields are part of a named struct's identity, and are never set later. So
    /// two programs in one context may give a name different fields. One text may not.
    #[doc(alias = "LLVMStructType")]
    pub struct StructType: Type = "llvm.struct" {
        parameters: [
            name: Option<Identifier>,
            /// In a [recursive](StructKind::Recursive) struct they hold references, which
            /// [`fields`](Self::fields) resolves.
            stored_fields: Vec<Type>,
            is_packed: bool,
            struct_kind: StructKind,
        ],
        verify: check,
    }
}

define_enum! {
    /// What a [`StructType`] says of its fields.
    pub enum StructKind: i32 {
        /// It lists them.
        Plain = 0 as "plain",
        /// It lists them, and a reference is nested in one.
        Recursive = 1 as "recursive",
        /// They are unknown.
        Opaque = 2 as "opaque",
        /// It is `struct<"name">`, and stands for the struct of that name around it.
        Reference = 3 as "reference",
    }
}

impl StructType {
    /// A struct without a name.
    ///
    /// # Errors
    /// If a field cannot be a part of an aggregate, as `void` cannot.
    #[doc(alias = "getLiteral")]
    #[track_caller]
    pub fn literal(ctx: &Context, fields: &[Type]) -> Result<Self, InvalidValue> {
        Self::with_fields(ctx, None, fields.to_vec(), false)
    }

    /// A struct with a name. Its fields may hold a [`reference`](Self::reference) to it.
    ///
    /// # Errors
    /// As for [`literal`](Self::literal).
    #[doc(alias = "getIdentified")]
    #[track_caller]
    pub fn named(
        ctx: &Context,
        name: impl AsRef<[u8]>,
        fields: &[Type],
    ) -> Result<Self, InvalidValue> {
        let ty = Self::with_fields(ctx, Some(Identifier::new(ctx, name)), fields.to_vec(), false)?;
        recursion::canonical(ctx, ty)
    }

    /// A struct whose fields are unknown.
    #[doc(alias = "getOpaque")]
    #[track_caller]
    pub fn opaque(ctx: &Context, name: impl AsRef<[u8]>) -> Self {
        Self::without_fields(ctx, Identifier::new(ctx, name), StructKind::Opaque)
    }

    /// What stands for a named struct inside its own fields, and is valid nowhere else. LLVM IR has no
    /// such struct, since its pointers do not say what they point to.
    #[track_caller]
    pub fn reference(ctx: &Context, name: impl AsRef<[u8]>) -> Self {
        Self::without_fields(ctx, Identifier::new(ctx, name), StructKind::Reference)
    }

    /// This struct without padding between its fields.
    ///
    /// # Panics
    /// If it is opaque or a reference.
    #[track_caller]
    pub fn packed(self, ctx: &Context) -> Self {
        let (name, fields) = (self.name(ctx), self.stored_fields(ctx));
        Self::new(ctx, name, fields, true, self.struct_kind(ctx)).expect("the struct has fields")
    }

    /// Whether its fields are unknown.
    #[track_caller]
    pub fn is_opaque(self, ctx: &Context) -> bool {
        self.struct_kind(ctx) == StructKind::Opaque
    }

    /// The number of fields.
    #[track_caller]
    pub fn num_fields(self, ctx: &Context) -> usize {
        type_list(ctx, *self, 1).len()
    }

    /// The type of a field, if there is one at `index`. It takes constant time, unless the struct is
    /// recursive.
    #[track_caller]
    pub fn field(self, ctx: &Context, index: usize) -> Option<Type> {
        let stored = stored_type(ctx, *type_list(ctx, *self, 1).get(index)?);
        if self.struct_kind(ctx) == StructKind::Recursive {
            // Past the limits on types, the references stay as they are.
            return Some(recursion::resolve(ctx, self, stored).unwrap_or(stored));
        }
        Some(stored)
    }

    /// The types of the fields.
    #[doc(alias = "getBody")]
    #[track_caller]
    pub fn fields(
        self,
        ctx: &Context,
    ) -> impl DoubleEndedIterator<Item = Type> + ExactSizeIterator + Clone {
        (0..self.num_fields(ctx)).map(move |index| self.field(ctx, index).expect("it is in range"))
    }

    #[track_caller]
    pub(super) fn with_fields(
        ctx: &Context,
        name: Option<Identifier>,
        fields: Vec<Type>,
        is_packed: bool,
    ) -> Result<Self, InvalidValue> {
        let kind = kind_of_fields(ctx, &fields);
        Self::new(ctx, name, fields, is_packed, kind)
    }

    #[track_caller]
    pub(super) fn without_fields(ctx: &Context, name: Identifier, kind: StructKind) -> Self {
        Self::new(ctx, Some(name), Vec::new(), false, kind).expect("a name is all that it needs")
    }
}

pub(super) fn kind_of_fields(ctx: &Context, fields: &[Type]) -> StructKind {
    let is_recursive = fields.iter().any(|&field| recursion::has_reference(ctx, field));
    if is_recursive { StructKind::Recursive } else { StructKind::Plain }
}

fn check(
    ctx: &Context,
    name: Option<Identifier>,
    fields: Vec<Type>,
    is_packed: bool,
    kind: StructKind,
) -> Result<(), InvalidValue> {
    let problem = match kind {
        StructKind::Opaque | StructKind::Reference if name.is_none() => {
            "it needs a name, or fields"
        }
        StructKind::Opaque | StructKind::Reference if is_packed || !fields.is_empty() => {
            "an opaque struct or a reference has only a name"
        }
        StructKind::Plain | StructKind::Recursive if kind != kind_of_fields(ctx, &fields) => {
            "it is recursive exactly if a field holds a reference"
        }
        _ => return fields.into_iter().try_for_each(|field| check_element(ctx, field)),
    };
    Err(InvalidValue::new(problem))
}
