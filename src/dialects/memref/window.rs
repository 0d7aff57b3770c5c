//! The three lists of static or dynamic numbers that `subview` and `reinterpret_cast` have.

use smallvec::SmallVec;

use super::Result;
use super::layout::dim_of_size;
use crate::context::Dim;
use crate::definition::{Bound, I64Array};
use crate::ir::{Ir, Op};

pub(super) type Bounds = SmallVec<[Bound; 4]>;
pub(super) type Shape = SmallVec<[Dim; 4]>;

/// Offsets, sizes and strides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Window {
    pub(super) offsets: Bounds,
    pub(super) sizes: Bounds,
    pub(super) strides: Bounds,
}

/// Gives an op the accessors that combine its `static_` properties with its `dynamic_` operands, and
/// the private methods on its [`Window`].
macro_rules! window_methods {
    ($op:ty) => {
        impl $op {
            /// The offsets, static and dynamic.
            #[doc(alias = "getMixedOffsets")]
            #[track_caller]
            pub fn offsets(self, ir: &Ir) -> impl ExactSizeIterator<Item = Bound> + Clone {
                Bound::join(ir, self.static_offsets(ir), self.dynamic_offsets(ir))
            }

            /// The sizes, static and dynamic.
            #[doc(alias = "getMixedSizes")]
            #[track_caller]
            pub fn sizes(self, ir: &Ir) -> impl ExactSizeIterator<Item = Bound> + Clone {
                Bound::join(ir, self.static_sizes(ir), self.dynamic_sizes(ir))
            }

            /// The strides, static and dynamic.
            #[doc(alias = "getMixedStrides")]
            #[track_caller]
            pub fn strides(self, ir: &Ir) -> impl ExactSizeIterator<Item = Bound> + Clone {
                Bound::join(ir, self.static_strides(ir), self.dynamic_strides(ir))
            }

            pub(super) fn window(self, ir: &Ir) -> Window {
                Window {
                    offsets: self.offsets(ir).collect(),
                    sizes: self.sizes(ir).collect(),
                    strides: self.strides(ir).collect(),
                }
            }

            #[track_caller]
            pub(super) fn from_window(
                builder: &mut impl Build,
                source: Value,
                window: &Window,
                ty: MemRefType,
            ) -> Self {
                let (static_offsets, offsets) = Bound::split(builder, &window.offsets);
                let (static_sizes, sizes) = Bound::split(builder, &window.sizes);
                let (static_strides, strides) = Bound::split(builder, &window.strides);
                Self::build(
                    builder,
                    source,
                    &offsets,
                    &sizes,
                    &strides,
                    static_offsets,
                    static_sizes,
                    static_strides,
                    *ty,
                )
            }

            /// The window, if it has `num_offsets` offsets and `rank` sizes and strides, and no
            /// negative offset or size.
            fn checked_window(self, ir: &Ir, num_offsets: usize, rank: usize) -> Result<Window> {
                let lists = [
                    (
                        "offsets",
                        self.static_offsets(ir),
                        self.dynamic_offsets(ir).len(),
                        num_offsets,
                    ),
                    ("sizes", self.static_sizes(ir), self.dynamic_sizes(ir).len(), rank),
                    ("strides", self.static_strides(ir), self.dynamic_strides(ir).len(), rank),
                ];
                for (name, numbers, operands, len) in lists {
                    super::window::check_list(*self, ir, name, numbers, operands, len)?;
                }
                let window = self.window(ir);
                require!(self, ir, !window.has_negative_extent(), "has a negative offset or size");
                Ok(window)
            }
        }
    };
}
pub(super) use window_methods;

impl Window {
    pub(super) fn new(offsets: &[Bound], sizes: &[Bound], strides: &[Bound]) -> Self {
        Self { offsets: offsets.into(), sizes: sizes.into(), strides: strides.into() }
    }

    /// The offsets, the sizes and the strides, in that order.
    pub(super) fn bounds(&self) -> impl Iterator<Item = Bound> {
        self.offsets.iter().chain(&self.sizes).chain(&self.strides).copied()
    }

    pub(super) fn has_negative_extent(&self) -> bool {
        self.offsets.iter().chain(&self.sizes).any(|bound| matches!(bound, Bound::Static(..0)))
    }

    /// The same window with its constant operands made static, if that is allowed for any.
    pub(super) fn with_constants(&self, ir: &Ir) -> Option<Self> {
        let new = Self {
            offsets: fold_extents(self.offsets.iter().copied(), ir),
            sizes: fold_extents(self.sizes.iter().copied(), ir),
            strides: self.strides.iter().map(|&own| fold(own, Bound::DYNAMIC + 1, ir)).collect(),
        };
        (new != *self).then_some(new)
    }
}

/// The shape with these sizes, unless one is negative.
pub(super) fn shape_of(sizes: &[Bound]) -> Option<Shape> {
    sizes.iter().map(|&size| dim_of_size(size)).collect()
}

/// The number that `bound` is known to be.
pub(super) fn constant_of(bound: Bound, ir: &Ir) -> Option<i64> {
    match bound {
        Bound::Static(number) => Some(number),
        Bound::Dynamic(value) => value.constant_int(ir)?.to_i64(),
    }
}

/// Makes the sizes or offsets static that are constant and not negative.
pub(super) fn fold_extents(extents: impl Iterator<Item = Bound>, ir: &Ir) -> Bounds {
    extents.map(|extent| fold(extent, 0, ir)).collect()
}

fn fold(bound: Bound, least: i64, ir: &Ir) -> Bound {
    constant_of(bound, ir).filter(|&number| number >= least).map_or(bound, Bound::Static)
}

/// Checks that a list has `len` numbers, and one of its `operands` for each that is dynamic.
pub(super) fn check_list(
    op: Op,
    ir: &Ir,
    name: &str,
    numbers: I64Array,
    operands: usize,
    len: usize,
) -> Result {
    let (given, dynamic) = (numbers.values(ir).len(), Bound::count_dynamic(ir, numbers));
    require!(op, ir, given == len, "has the wrong number of {name}: expected {len}, found {given}");
    require!(
        op,
        ir,
        operands == dynamic,
        "needs an operand for each of its dynamic {name}: expected {dynamic}, found {operands}"
    );
    Ok(())
}
