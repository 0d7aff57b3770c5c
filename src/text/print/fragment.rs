//! One type or attribute of a bytecode file, which holds as text whatever has no native encoding.

use super::Printer;
use crate::context::{Attribute, Interned};

impl Printer<'_> {
    /// Appends the text of `value`. Distinct ids and the names of resources carry on from earlier calls.
    pub(crate) fn fragment(&mut self, value: Interned, out: &mut Vec<u8>) {
        self.value_in_full(value);
        self.flush(out).expect("writing to memory does not fail");
    }

    /// The id of a distinct attribute, if it has been printed.
    pub(crate) fn distinct_id(&self, attribute: Attribute) -> Option<usize> {
        self.distinct_ids.get(&attribute).copied()
    }
}
