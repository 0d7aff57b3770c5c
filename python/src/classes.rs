//! The classes whose methods take and return each other. Each has its methods in a module of its
//! own, and those modules import the classes from here.

use ixir::context as core;
use ixir::ir::{self, Op};
use pyo3::prelude::*;

use crate::state::{Held, Interned};

/// An op. A detached one lives as long as there is an object for it or for anything in it, or a
/// use of them.
#[pyclass(frozen, subclass, eq, module = "ixir.ir")]
#[derive(PartialEq)]
pub(crate) struct Operation(pub(crate) Held<Op>);

/// A list of blocks inside an op. Iterating gives the blocks.
#[pyclass(frozen, eq, module = "ixir.ir")]
#[derive(PartialEq)]
pub(crate) struct Region(pub(crate) Held<ir::Region>);

/// A list of ops with arguments. Iterating gives the ops.
#[pyclass(frozen, eq, module = "ixir.ir")]
#[derive(PartialEq)]
pub(crate) struct Block(pub(crate) Held<ir::Block>);

/// An SSA value: an `OpResult` or a `BlockArgument`.
#[pyclass(frozen, subclass, eq, module = "ixir.ir")]
#[derive(PartialEq)]
pub(crate) struct Value(pub(crate) Held<ir::Value>);

/// A type. It cannot be changed, and lives as long as its context.
#[pyclass(frozen, subclass, eq, hash, module = "ixir.ir")]
#[derive(PartialEq, Hash)]
pub(crate) struct Type(pub(crate) Interned<core::Type>);

/// A constant. It cannot be changed, and lives as long as its context.
#[pyclass(frozen, subclass, eq, hash, module = "ixir.ir")]
#[derive(PartialEq, Hash)]
pub(crate) struct Attribute(pub(crate) Interned<core::Attribute>);

/// Where an op comes from. In a `with` block, it is the default for `loc` arguments.
#[pyclass(frozen, eq, hash, module = "ixir.ir")]
#[derive(PartialEq, Hash)]
pub(crate) struct Location(pub(crate) Interned<core::Location>);

/// The end of a block, or the place before an op. In a `with` block, new ops go there.
#[pyclass(frozen, module = "ixir.ir")]
pub(crate) struct InsertionPoint(pub(crate) Place);

pub(crate) enum Place {
    End(Held<ir::Block>),
    Before(Held<Op>),
}
