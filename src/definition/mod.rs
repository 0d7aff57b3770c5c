//! What a dialect author declares.

mod data;
mod parameter;

pub use data::{CheckedData, DataDefinition, DataHandle};
pub use parameter::{Parameter, Parameters};

pub(crate) use data::{cast_interned, interned, sort_of};
