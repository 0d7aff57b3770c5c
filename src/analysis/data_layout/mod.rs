//! Data layout: how large types are in memory, and how they are aligned.

mod builtin;

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::context::{Attribute, Context, Identifier, InvalidValue, Type};
use crate::define_interface;
use crate::definition::AsAttribute;
use crate::ir::{Ir, Op};

define_interface! {
    /// A dialect's type that has a size in memory.
    #[doc(alias = "DataLayoutTypeInterface")]
    pub trait SizedType as AnySizedType for Type {
        /// Its size and alignments, or `None` if it has none. `layout` gives those of its parts,
        /// and the [entries](DataLayout::type_entries) that the target has for types like it.
        fn type_layout(self, ctx: &Context, layout: &DataLayout) -> Option<TypeLayout>;

        /// For a pointer, the number of bits in an offset from it.
        #[doc(alias = "getIndexBitwidth")]
        fn index_width(self, _ctx: &Context, _layout: &DataLayout) -> Option<u32> {
            None
        }

        /// Checks the value of an entry that has this type as its key. The reason for an error
        /// follows "the entry for the type", as in "needs to be an integer".
        #[doc(alias = "verifyEntries")]
        fn check_layout_entry(self, _ctx: &Context, _value: Attribute) -> Result<(), InvalidValue> {
            Ok(())
        }
    }

    /// An op that can set the data layout for itself and what is in it. It must be isolated from
    /// above. `builtin.module` does so with its attribute `dlti.dl_spec`.
    #[doc(alias = "DataLayoutOpInterface")]
    pub trait HasDataLayout as AnyHasDataLayout {
        /// Its [`LayoutSpec`], if it has one. With any other attribute the layout is unknown.
        #[doc(alias = "getDataLayoutSpec")]
        fn layout_spec(self, ir: &Ir) -> Option<Attribute>;
    }

    /// An attribute that describes a target's data layout.
    #[doc(alias = "DataLayoutSpecInterface")]
    pub trait LayoutSpec as AnyLayoutSpec for Attribute {
        /// Its entries. They replace those with the same keys in the specs around it.
        #[doc(alias = "getEntries")]
        fn layout_entries(self, ctx: &Context) -> Vec<(LayoutKey, Attribute)>;
    }
}

/// What an entry of a [`LayoutSpec`] is about.
#[doc(alias = "DataLayoutEntryKey")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LayoutKey {
    /// A type. For `index`, the value is its width. For an integer or float type, it is a dense
    /// vector with the ABI alignment and perhaps the preferred one, in bits.
    Type(Type),
    /// A property of the target, such as `dlti.endianness`.
    Name(Identifier),
}

/// The size and alignments of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeLayout {
    /// The number of bits in a value.
    #[doc(alias = "getTypeSizeInBits")]
    pub bits: u64,
    /// Whether the size is a multiple of `bits` that the hardware sets.
    pub is_scalable: bool,
    /// The alignment that a value must have, in bytes.
    #[doc(alias = "getTypeABIAlignment")]
    pub abi_alignment: u64,
    /// The alignment that is best for it, in bytes.
    #[doc(alias = "getTypePreferredAlignment")]
    pub preferred_alignment: u64,
}

/// The data layout that holds at some op. It remembers the layout of each type that it is asked
/// about. Builtin types have MLIR's defaults, unless an entry says otherwise.
///
/// If an op around has a spec that no registered dialect can read, the layout is unknown, and every
/// query gives `None`.
///
/// ```
/// use ixir::analysis::DataLayout;
/// use ixir::prelude::*;
///
/// let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
/// let module = ir.parse("module {}")?;
/// let layout = DataLayout::at(&ir, module);
/// let triple = layout.of(&ir, Type::parse(&ir, "vector<3xf32>")?).unwrap();
/// assert_eq!((triple.size(), triple.abi_alignment), (16, 16));
/// assert_eq!(layout.index_width(&ir, Type::index(&ir)), Some(64));
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct DataLayout {
    /// The specs in force, from the innermost outwards.
    specs: SmallVec<[Attribute; 2]>,
    is_unknown: bool,
    /// No two have the same key.
    entries: Vec<(LayoutKey, Attribute)>,
    types: RefCell<HashMap<Type, Option<TypeLayout>>>,
    offsets: RefCell<HashMap<Type, Option<Arc<[u64]>>>>,
}

/// Stored as a type attribute or a string.
impl AsAttribute for LayoutKey {
    const SUMMARY: &'static str = "a type or a string";

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        attribute.as_type(ctx).map(Self::Type).or(attribute.as_identifier(ctx).map(Self::Name))
    }

    fn try_into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
        match self {
            Self::Type(ty) => ty.try_into_attribute(ctx),
            Self::Name(name) => Ok(name.into()),
        }
    }
}

impl TypeLayout {
    /// A size that is not scalable, with one alignment in bytes as both.
    pub fn new(bits: u64, alignment: u64) -> Self {
        Self { bits, is_scalable: false, abi_alignment: alignment, preferred_alignment: alignment }
    }

    /// The number of bytes that a store writes.
    #[doc(alias = "getTypeSize")]
    pub fn size(self) -> u64 {
        self.bits.div_ceil(8)
    }

    /// The number of bytes from one element of an array to the next: the size, rounded up to the ABI
    /// alignment.
    pub fn stride(self) -> u64 {
        self.size().next_multiple_of(self.abi_alignment.max(1))
    }
}

impl DataLayout {
    /// The layout without any entries.
    pub fn new() -> Self {
        Self::default()
    }

    /// Checks that a [`LayoutSpec`] can have `value` as its entry for `ty`. Any entry for an unknown
    /// type passes.
    #[track_caller]
    pub fn check_entry(ctx: &Context, ty: Type, value: Attribute) -> Result<(), InvalidValue> {
        match ty.cast::<AnySizedType>(ctx) {
            Some(sized) => sized.check_layout_entry(ctx, value),
            None if ty.may_lack_interfaces(ctx) => Ok(()),
            None => builtin::check_entry(ctx, ty, value),
        }
    }

    /// Checks an entry such as `dense<[32, 64]> : vector<2xi64>`, for
    /// [`SizedType::check_layout_entry`]. It has one of these `lengths`, and its ABI alignment at the
    /// index `abi` is no greater than the preferred one after it.
    #[track_caller]
    pub fn check_alignments(
        ctx: &Context,
        value: Attribute,
        abi: u64,
        lengths: RangeInclusive<u64>,
    ) -> Result<(), InvalidValue> {
        let numbers = value.as_dense_elements(ctx).filter(|numbers| {
            numbers.ty().element_type(ctx) == Some(Type::integer(ctx, 64))
                && lengths.contains(&numbers.len())
        });
        let Some(numbers) = numbers else {
            let (least, most) = lengths.into_inner();
            return Err(InvalidValue::new(format_args!(
                "needs to have {least} to {most} dense 'i64' elements"
            )));
        };
        let number =
            |index| (index < numbers.len()).then(|| numbers.int(index)?.to_u64()).flatten();
        if number(abi + 1).is_some_and(|preferred| Some(preferred) < number(abi)) {
            return Err(InvalidValue::new("has a preferred alignment below its ABI alignment"));
        }
        Ok(())
    }

    /// The layout that `op` and the ops around it set. Linear in their number and their entries.
    #[doc(alias = "closest", alias = "DataLayoutAnalysis")]
    #[track_caller]
    pub fn at(ir: &Ir, op: Op) -> Self {
        let mut layout = Self::new();
        layout.move_to(ir, op);
        layout
    }

    /// Changes to the layout [at](Self::at) `op`. If that has the same specs, what has been computed
    /// is kept, so a pass can use one layout for function after function. Linear in the depth.
    #[track_caller]
    pub fn move_to(&mut self, ir: &Ir, op: Op) {
        let carriers = op.ancestors(ir).filter_map(|op| op.cast::<AnyHasDataLayout>(ir));
        let specs: SmallVec<[Attribute; 2]> =
            carriers.filter_map(|op| op.layout_spec(ir)).collect();
        if specs == self.specs {
            return;
        }
        let readable: Option<Vec<AnyLayoutSpec>> = specs.iter().map(|spec| spec.cast(ir)).collect();
        *self = Self { specs, is_unknown: readable.is_none(), ..Self::default() };
        let mut keys = hashbrown::HashSet::new();
        let entries = readable.iter().flatten().flat_map(|spec| spec.layout_entries(ir));
        self.entries.extend(entries.filter(|&(key, _)| keys.insert(key)));
    }

    /// The size and alignments of a type. `None` if it has none, as a tensor or a type that contains
    /// itself, or if its size does not fit.
    #[track_caller]
    pub fn of(&self, ctx: &Context, ty: Type) -> Option<TypeLayout> {
        if self.is_unknown {
            return None;
        }
        if let Some(&known) = self.types.borrow().get(&ty) {
            return known;
        }
        // A type that contains itself finds this.
        self.types.borrow_mut().insert(ty, None);
        let layout = match ty.cast::<AnySizedType>(ctx) {
            Some(sized) => sized.type_layout(ctx, self),
            None => builtin::type_layout(ctx, ty, self),
        };
        self.types.borrow_mut().insert(ty, layout);
        layout
    }

    /// The offsets of the parts of an aggregate type. Its dialect supplies `compute`, which is called
    /// only the first time.
    pub fn offsets_in(
        &self,
        ty: Type,
        compute: impl FnOnce() -> Option<Vec<u64>>,
    ) -> Option<Arc<[u64]>> {
        if let Some(known) = self.offsets.borrow().get(&ty) {
            return known.clone();
        }
        let offsets = compute().map(Arc::from);
        self.offsets.borrow_mut().insert(ty, offsets.clone());
        offsets
    }

    /// The number of bits in `index`, or in an offset from a pointer of the type `ty`.
    #[doc(alias = "getTypeIndexBitwidth")]
    #[track_caller]
    pub fn index_width(&self, ctx: &Context, ty: Type) -> Option<u32> {
        if self.is_unknown {
            None
        } else if ty.is_index(ctx) {
            builtin::index_width(ctx, self)
        } else {
            ty.cast::<AnySizedType>(ctx)?.index_width(ctx, self)
        }
    }

    /// Whether the most significant byte comes first. Unless `dlti.endianness` says so, it does not.
    #[doc(alias = "getEndianness")]
    pub fn is_big_endian(&self, ctx: &Context) -> Option<bool> {
        let order = self.named_entry(ctx, "dlti.endianness").and_then(|order| order.as_str(ctx));
        (!self.is_unknown).then_some(order == Some("big"))
    }

    /// The value of the entry with this name. Linear in the entries.
    pub fn named_entry(&self, ctx: &Context, name: &str) -> Option<Attribute> {
        self.entries.iter().find_map(|&(key, value)| match key {
            LayoutKey::Name(key) if key.as_bytes(ctx) == name.as_bytes() => Some(value),
            _ => None,
        })
    }

    /// Whether it describes a target, by an entry for some other type than `index`.
    pub fn is_stated(&self, ctx: &Context) -> bool {
        self.type_entries().any(|(key, _)| !key.is_index(ctx))
    }

    /// The entries that are about types, those of the innermost spec first.
    pub fn type_entries(&self) -> impl Iterator<Item = (Type, Attribute)> + Clone {
        self.entries.iter().filter_map(|&(key, value)| match key {
            LayoutKey::Type(ty) => Some((ty, value)),
            LayoutKey::Name(_) => None,
        })
    }
}
