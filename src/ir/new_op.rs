//! Describing an op that is to be created.

use super::{Block, Value};
use crate::context::{Attribute, Location, OpName, Type};

/// The parts of an op that is about to be created. It borrows its lists and allocates nothing.
#[doc(alias = "OperationState")]
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct NewOp<'a> {
    pub(super) name: OpName,
    pub(super) location: Option<Location>,
    pub(super) operands: &'a [Value],
    pub(super) results: &'a [Type],
    pub(super) successors: &'a [Block],
    pub(super) regions: usize,
    pub(super) properties: Option<Attribute>,
    pub(super) attributes: Option<Attribute>,
}

impl<'a> NewOp<'a> {
    /// An op with nothing but a name.
    #[inline]
    pub fn new(name: OpName) -> Self {
        Self {
            name,
            location: None,
            operands: &[],
            results: &[],
            successors: &[],
            regions: 0,
            properties: None,
            attributes: None,
        }
    }

    /// Sets the location, which is otherwise the builder's, or unknown.
    #[inline]
    pub fn loc(self, location: Location) -> Self {
        Self { location: Some(location), ..self }
    }

    /// Sets the operands.
    #[inline]
    pub fn operands(self, operands: &'a [Value]) -> Self {
        Self { operands, ..self }
    }

    /// Sets the types of the results.
    #[inline]
    pub fn results(self, results: &'a [Type]) -> Self {
        Self { results, ..self }
    }

    /// Sets the successors.
    #[inline]
    pub fn successors(self, successors: &'a [Block]) -> Self {
        Self { successors, ..self }
    }

    /// Sets the number of regions. They start empty.
    #[inline]
    pub fn regions(self, regions: usize) -> Self {
        Self { regions, ..self }
    }

    /// Sets the properties.
    #[inline]
    pub fn properties(self, properties: impl Into<Option<Attribute>>) -> Self {
        Self { properties: properties.into(), ..self }
    }

    /// Sets the attributes, which must be a dictionary.
    #[inline]
    pub fn attributes(self, attributes: impl Into<Option<Attribute>>) -> Self {
        Self { attributes: attributes.into(), ..self }
    }

    #[inline]
    pub(crate) fn or_loc(self, location: Location) -> Self {
        Self { location: self.location.or(Some(location)), ..self }
    }
}
