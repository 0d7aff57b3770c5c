//! The templates of the instructions that allocate, address and access memory.

use super::constants::write_gep_flags;
use super::rules::check_has_size;
use super::templates::Draft;
use super::templates::Hole::Typed;
use super::text::Text;
use super::types::write_address_space;
use super::writer::write_alignment;
use crate::context::Identifier;
use crate::dialects::llvm::{
    Alloca, AtomicCmpXchg, AtomicOrdering, AtomicRMW, Fence, GepIndex, GetElementPtr, Load,
    PointerType, Store,
};
use crate::target::Unsupported;

impl Draft<'_, '_> {
    pub(super) fn alloca(&mut self, alloca: Alloca) -> Result<(), Unsupported> {
        let ir = self.ir;
        check_has_size(ir, alloca.element_type(ir))?;
        self.out.text("alloca");
        self.out.flag(alloca.inalloca(ir), "inalloca");
        self.ty(" ", alloca.element_type(ir))?;
        self.then(", ", Typed(0));
        self.alignment(alloca.alignment(ir))?;
        let pointer = alloca.result(ir).ty(ir).cast::<PointerType>(ir);
        let space = pointer.map_or(0, |pointer| pointer.address_space(ir));
        self.out.text(if space == 0 { "" } else { "," });
        write_address_space(space, self.out)
    }

    pub(super) fn element_pointer(&mut self, gep: GetElementPtr) -> Result<(), Unsupported> {
        let (ir, mut last_operand) = (self.ir, 0);
        check_has_size(ir, gep.element_type(ir))?;
        self.out.text("getelementptr");
        write_gep_flags(gep.no_wrap(ir), self.out);
        self.ty(" ", gep.element_type(ir))?;
        self.then(", ", Typed(0));
        for index in gep.indices(ir) {
            if let GepIndex::Constant(index) = index {
                self.out.text(", i32 ");
                self.out.decimal(index);
            } else {
                last_operand += 1;
                self.then(", ", Typed(last_operand));
            }
        }
        Ok(())
    }

    pub(super) fn load(&mut self, load: Load) -> Result<(), Unsupported> {
        let ir = self.ir;
        self.out.text("load");
        self.out.flag(load.ordering(ir) != AtomicOrdering::NotAtomic, "atomic");
        self.out.flag(load.is_volatile(ir), "volatile");
        self.result_type(" ")?;
        self.then(", ", Typed(0));
        self.ordering(load.syncscope(ir), load.ordering(ir));
        self.alignment(load.alignment(ir))
    }

    pub(super) fn store(&mut self, store: Store) -> Result<(), Unsupported> {
        let ir = self.ir;
        self.out.text("store");
        self.out.flag(store.ordering(ir) != AtomicOrdering::NotAtomic, "atomic");
        self.out.flag(store.is_volatile(ir), "volatile");
        self.operands();
        self.ordering(store.syncscope(ir), store.ordering(ir));
        self.alignment(store.alignment(ir))
    }

    pub(super) fn read_modify_write(&mut self, atomic: AtomicRMW) -> Result<(), Unsupported> {
        let ir = self.ir;
        self.out.text("atomicrmw");
        self.out.flag(atomic.is_volatile(ir), "volatile");
        self.out.word(atomic.operation(ir).keyword().trim_start_matches('_'));
        self.operands();
        self.ordering(atomic.syncscope(ir), atomic.ordering(ir));
        self.alignment(atomic.alignment(ir))
    }

    pub(super) fn compare_exchange(&mut self, atomic: AtomicCmpXchg) -> Result<(), Unsupported> {
        let ir = self.ir;
        self.out.text("cmpxchg");
        self.out.flag(atomic.is_weak(ir), "weak");
        self.out.flag(atomic.is_volatile(ir), "volatile");
        self.operands();
        self.ordering(atomic.syncscope(ir), atomic.success_ordering(ir));
        self.ordering(None, atomic.failure_ordering(ir));
        self.alignment(atomic.alignment(ir))
    }

    pub(super) fn fence(&mut self, fence: Fence) {
        self.out.text("fence");
        self.ordering(fence.syncscope(self.ir), fence.ordering(self.ir));
    }

    fn ordering(&mut self, scope: Option<Identifier>, ordering: AtomicOrdering) {
        if let Some(scope) = scope {
            self.out.word("syncscope(");
            self.out.string(scope.as_bytes(self.ir));
            self.out.text(")");
        }
        self.out.flag(ordering != AtomicOrdering::NotAtomic, ordering.keyword());
    }

    fn alignment(&mut self, alignment: Option<u64>) -> Result<(), Unsupported> {
        write_alignment(", align ", alignment, self.out)
    }
}
