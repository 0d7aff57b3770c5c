//! Reading and writing elements.

use super::types::element_of;
use super::{Alignment, MemRefType, RankedMemRef, Result};
use crate::define_op;
use crate::definition::Index;
use crate::ir::{Ir, Op, Value};
use crate::verify::Verify;

define_op! {
    /// Reads an element.
    pub struct Load = "memref.load" {
        operands: [memref: RankedMemRef, indices: Variadic<Index>],
        results: [result = element_of(memref)],
        properties: [
            nontemporal / set_nontemporal: Optional<bool>,
            alignment / set_alignment: Optional<Alignment>,
        ],
        traits: [LocalVerify],
        format: "$memref `[` $indices `]` attr-dict `:` type($memref)",
    }

    /// Writes an element.
    pub struct Store = "memref.store" {
        operands: [value = element_of(memref), memref: RankedMemRef, indices: Variadic<Index>],
        properties: [
            nontemporal / set_nontemporal: Optional<bool>,
            alignment / set_alignment: Optional<Alignment>,
        ],
        traits: [LocalVerify],
        format: "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
    }
}

memory_effects! {
    Load: Read(memref);
    Store: Write(memref);
}

impl Verify for Load {
    fn verify(self, ir: &Ir) -> Result {
        check_indices(*self, ir, self.memref(ir), self.indices(ir).len())
    }
}

impl Verify for Store {
    fn verify(self, ir: &Ir) -> Result {
        check_indices(*self, ir, self.memref(ir), self.indices(ir).len())
    }
}

pub(super) fn check_indices(op: Op, ir: &Ir, memref: Value, given: usize) -> Result {
    let rank = MemRefType::of(memref, ir).rank(ir);
    if given != rank {
        let problem =
            format_args!("needs an index for each dimension: expected {rank}, found {given}");
        return Err(op.op_error(ir, problem));
    }
    Ok(())
}
