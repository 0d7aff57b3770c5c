//! Inline assembly.

use super::constraints::Compatible;
use super::memory::ANY_ACCESS;
use crate::context::{Attribute, Identifier};
use crate::define_op;
use crate::definition::{Effect, MemoryEffects};
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{AsmDialect, TailCallKind};
use crate::ir::Ir;
use crate::verify::Verify;

define_op! {
    /// Assembly code, with LLVM's constraints for its operands and its result.
    pub struct InlineAsm = "llvm.inline_asm" {
        operands: [arguments: Variadic<Compatible>],
        results: [result: Optional<Compatible>],
        properties: [
            asm_string / set_asm_string: Identifier,
            constraints / set_constraints: Identifier,
            has_side_effects / set_side_effects: Flag,
            is_align_stack / set_align_stack: Flag,
            tail_call_kind / set_tail_call_kind: TailCallKind = TailCallKind::None,
            asm_dialect / set_asm_dialect: Optional<AsmDialect>,
            operand_attrs / set_operand_attrs: Optional<Vec<Attribute>>,
        ],
        traits: [LocalVerify],
        format: "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)? \
                 (`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)? \
                 (`operand_attrs` `=` $operand_attrs^)? attr-dict \
                 $asm_string `,` $constraints $arguments `:` functional-type($arguments, $result)",
    }
}

impl Verify for InlineAsm {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        if self.tail_call_kind(ir) == TailCallKind::MustTail {
            return Err(self.op_error(ir, "cannot be 'musttail'"));
        }
        Ok(())
    }
}

impl MemoryEffects for InlineAsm {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        // A `*` marks an operand that the code reads or writes through.
        let mut constraints = self.constraints(ir).as_bytes(ir).split(|&byte| byte == b',');
        let touches_memory =
            constraints.any(|constraint| constraint.contains(&b'*') || constraint == b"~{memory}");
        if touches_memory || self.has_side_effects(ir) { ANY_ACCESS.to_vec() } else { Vec::new() }
    }
}
