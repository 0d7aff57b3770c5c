//! How the dimensions of an expanded memref are grouped into those of a collapsed one, and the
//! layouts that follow from that.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::layout::{may_be_equal, mul, size_of_dim};
use super::window::Shape;
use super::{MemRefType, StridedLayout};
use crate::context::{Attribute, Context, Dim, InvalidValue, Type};
use crate::definition::AsAttribute;

/// For each dimension of a collapsed memref, the consecutive dimensions of the expanded one that it
/// stands for, as in `[[0, 1], [2]]`. It is empty if the collapsed memref has rank 0.
#[doc(alias = "ReassociationIndices")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reassociation(Attribute);

/// A reassociation as the end of each group: `[2, 3]` for `[[0, 1], [2]]`.
pub(super) type Ends = SmallVec<[usize; 4]>;

impl Reassociation {
    /// Interns groups with these numbers of dimensions: `[2, 1]` gives `[[0, 1], [2]]`. Linear in
    /// their sum.
    ///
    /// # Panics
    /// If one is 0.
    #[track_caller]
    pub fn new(ctx: &Context, group_sizes: &[usize]) -> Self {
        assert!(!group_sizes.contains(&0), "a group of a reassociation cannot be empty");
        let (i64, mut dims) = (Type::integer(ctx, 64), 0..);
        let group = |&size: &usize| {
            let members = dims.by_ref().take(size).map(|dim| Attribute::from_i64(ctx, i64, dim));
            Attribute::array(ctx, &Vec::from_iter(members))
        };
        Self(Attribute::array(ctx, &Vec::from_iter(group_sizes.iter().map(group))))
    }

    /// The expanded dimensions of each collapsed one.
    #[track_caller]
    pub fn groups(self, ctx: &Context) -> impl ExactSizeIterator<Item = Range<usize>> + Clone {
        let mut end = 0;
        self.0.as_array(ctx).expect("it was checked on creation").iter().map(move |group| {
            let start = end;
            end += group.as_array(ctx).expect("it was checked on creation").len();
            start..end
        })
    }

    pub(super) fn from_ends(ctx: &Context, ends: &[usize]) -> Self {
        let starts = [0].iter().chain(ends);
        Self::new(ctx, &Ends::from_iter(ends.iter().zip(starts).map(|(end, start)| end - start)))
    }

    pub(super) fn ends(self, ctx: &Context) -> Ends {
        self.groups(ctx).map(|group| group.end).collect()
    }

    /// The shape that `expanded` collapses to. `None` if the groups do not cover it, or a size
    /// overflows.
    pub(super) fn collapse_shape(self, ctx: &Context, expanded: &[Dim]) -> Option<Shape> {
        let is_covered = match self.groups(ctx).last() {
            Some(last) => last.end == expanded.len(),
            None => expanded.iter().all(|&dim| dim == Dim::Fixed(1)),
        };
        if !is_covered {
            return None;
        }
        self.groups(ctx).map(|group| product(&expanded[group])).collect()
    }

    /// The type that `expanded` collapses to. `None` if the groups do not cover its dimensions, or
    /// its layout is not strided or shows that a group is not contiguous. Linear in the rank.
    #[doc(alias = "computeCollapsedType")]
    #[track_caller]
    pub fn collapse(self, ctx: &Context, expanded: MemRefType) -> Option<MemRefType> {
        let sizes = expanded.shape(ctx);
        let shape = self.collapse_shape(ctx, sizes)?;
        if expanded.has_identity_layout(ctx) {
            return expanded.with_shape_and_layout(ctx, &shape, None).ok();
        }
        let StridedLayout { offset, strides } = expanded.strided_layout(ctx)?;
        let stride = |group: Range<usize>| group_stride(&sizes[group.clone()], &strides[group]);
        let strides = self.groups(ctx).map(stride).collect::<Option<_>>()?;
        expanded.with_strides(ctx, &shape, &StridedLayout { offset, strides })
    }

    /// The type of `collapsed` expanded to `shape`. `None` if that does not collapse to its shape,
    /// or its layout is not strided. Linear in the rank.
    #[doc(alias = "computeExpandedType")]
    #[track_caller]
    pub fn expand(self, ctx: &Context, collapsed: MemRefType, shape: &[Dim]) -> Option<MemRefType> {
        if self.collapse_shape(ctx, shape)?[..] != *collapsed.shape(ctx) {
            return None;
        }
        if collapsed.has_identity_layout(ctx) {
            return collapsed.with_shape_and_layout(ctx, shape, None).ok();
        }
        let StridedLayout { offset, strides: outer } = collapsed.strided_layout(ctx)?;
        let mut strides: SmallVec<_> = smallvec![Some(1); shape.len()];
        for (group, mut stride) in self.groups(ctx).zip(outer) {
            for dim in group.rev() {
                strides[dim] = stride;
                stride = mul(stride, size_of_dim(shape[dim]));
            }
        }
        collapsed.with_strides(ctx, shape, &StridedLayout { offset, strides })
    }
}

impl AsAttribute for Reassociation {
    const SUMMARY: &'static str = "groups of consecutive 'i64's from 0 on, none of them empty";

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        let mut dims = 0..;
        for group in attribute.as_array(ctx)? {
            let members = group.as_array(ctx).filter(|members| !members.is_empty())?;
            if !members.iter().all(|&member| i64::from_attribute(ctx, member) == dims.next()) {
                return None;
            }
        }
        Some(Self(attribute))
    }

    fn try_into_attribute(self, _: &Context) -> Result<Attribute, InvalidValue> {
        Ok(self.0)
    }
}

/// The size of several dimensions together, unless it overflows.
fn product(dims: &[Dim]) -> Option<Dim> {
    if dims.contains(&Dim::Dynamic) {
        return Some(Dim::Dynamic);
    }
    if dims.contains(&Dim::Fixed(0)) {
        return Some(Dim::Fixed(0));
    }
    let size = dims.iter().try_fold(1, |size, &dim| mul(Some(size), size_of_dim(dim)))?;
    Some(Dim::Fixed(size.cast_unsigned()))
}

/// The stride of several dimensions together, unless their strides show a gap between them.
fn group_stride(sizes: &[Dim], strides: &[Option<i64>]) -> Option<Option<i64>> {
    // The stride of a dimension of size 1 means nothing, and a dynamic size may turn out to be 1.
    let innermost = sizes.iter().rposition(|&size| size != Dim::Fixed(1)).unwrap_or(0);
    let is_known = innermost == 0 || sizes[innermost] != Dim::Dynamic;
    let stride = strides[innermost].filter(|_| is_known);
    let mut expected = stride;
    for outer in (0..innermost).rev() {
        expected = mul(expected, size_of_dim(sizes[outer + 1]));
        if sizes[outer] != Dim::Fixed(1) && !may_be_equal(expected, strides[outer]) {
            return None;
        }
    }
    Some(stride)
}
