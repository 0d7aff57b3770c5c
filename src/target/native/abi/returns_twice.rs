//! Calls that return a second time, as `setjmp` does.
//!
//! `longjmp` restores the callee-saved registers and nothing in the frame. The register allocator
//! does not know that control comes back, so by then it may have given the spill slot of a value
//! that was live after the call to another value. Therefore nothing may be live across such a call.
//!
//! Each value that is gets a stack slot, which Cranelift never shares: it is stored where it is
//! defined and loaded where it is used. A loop may define it again before the second return, so each
//! call also copies the slots before it and restores them after it.
//!
//! This follows Cranelift's optimizer, which would merge and hoist values across the call again.

use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::entity::SecondaryMap;
use cranelift_codegen::flowgraph::ControlFlowGraph;
use cranelift_codegen::ir::{InstBuilder, StackSlotData, StackSlotKind, ValueDef};
use cranelift_codegen::isa::TargetIsa;
use cranelift_codegen::{CodegenResult, CompiledCode, Context};
use smallvec::SmallVec;

use crate::dialects::llvm::Func;
use crate::ir::Ir;
use crate::target::native::{POINTER, cl};

/// C compilers know these without an attribute.
const KNOWN: [&[u8]; 6] =
    [b"setjmp", b"_setjmp", b"sigsetjmp", b"__sigsetjmp", b"vfork", b"getcontext"];

pub(crate) fn is_declared(ir: &Ir, function: Func) -> bool {
    function.has_passthrough(ir, "returns_twice")
        || KNOWN.contains(&function.sym_name(ir).as_bytes(ir))
}

/// Does what [`Context::compile`] does, for a function with these `calls` that return twice.
pub(crate) fn compile(
    context: &mut Context,
    isa: &dyn TargetIsa,
    calls: &[cl::Inst],
) -> CodegenResult<CompiledCode> {
    let control = &mut ControlPlane::default();
    context.optimize(isa, control)?;
    context.func.dfg.resolve_all_aliases();
    context.flowgraph();
    let crossings = crossings(&context.func, &context.cfg, calls);
    move_to_slots(&mut context.func, &crossings);
    context.verify_if(isa)?;
    let Context { func, domtree, .. } = context;
    let code = isa.compile_function(func, domtree, &mut Default::default(), false, control)?;
    Ok(code.apply_params(&func.params))
}

/// Each value that is live across one of the `calls`, with that call.
///
/// It walks back from the uses of each value to its definition, so the time is linear in the sizes of
/// the live ranges.
fn crossings(
    func: &cl::Function,
    cfg: &ControlFlowGraph,
    calls: &[cl::Inst],
) -> Vec<(cl::Value, cl::Inst)> {
    let layout = &func.layout;
    let mut calls_in = SecondaryMap::<cl::Block, Vec<cl::Inst>>::new();
    // The optimizer has removed the calls that cannot be reached.
    for (block, call) in calls.iter().filter_map(|&call| Some((layout.inst_block(call)?, call))) {
        calls_in[block].push(call);
    }
    let mut users = SecondaryMap::<cl::Value, SmallVec<[cl::Inst; 2]>>::new();
    for inst in layout.blocks().flat_map(|block| layout.block_insts(block)) {
        func.dfg.inst_values(inst).for_each(|value| users[value].push(inst));
    }

    let (mut found, mut pending) = (Vec::new(), Vec::new());
    // The latest value that was found to be live into a block, and across a call.
    let mut live_into = SecondaryMap::<cl::Block, Option<cl::Value>>::new();
    let mut live_across = SecondaryMap::<cl::Inst, Option<cl::Value>>::new();
    for (value, users) in users.iter() {
        // The instructions before which the value is live.
        pending.extend_from_slice(users);
        while let Some(point) = pending.pop() {
            let block = layout.inst_block(point).expect("the instruction is in the function");
            let (is_defined_here, definition) = match func.dfg.value_def(value) {
                ValueDef::Result(inst, _) => (layout.inst_block(inst) == Some(block), Some(inst)),
                other => (other.unwrap_block() == block, None),
            };
            let start = definition.filter(|_| is_defined_here);
            for &call in &calls_in[block] {
                let is_between = start.is_none_or(|start| layout.pp_cmp(start, call).is_lt())
                    && layout.pp_cmp(call, point).is_lt();
                if is_between && live_across[call].replace(value) != Some(value) {
                    found.push((value, call));
                }
            }
            if !is_defined_here && live_into[block].replace(value) != Some(value) {
                pending.extend(cfg.pred_iter(block).map(|edge| edge.inst));
            }
        }
    }
    found
}

fn move_to_slots(func: &mut cl::Function, crossings: &[(cl::Value, cl::Inst)]) {
    let mut slots = SecondaryMap::<cl::Value, Option<cl::StackSlot>>::new();
    for &(value, _) in crossings {
        slots[value].get_or_insert_with(|| new_slot(func, value));
    }
    let mut cursor = FuncCursor::new(func);
    while cursor.next_block().is_some() {
        while let Some(inst) = cursor.next_inst() {
            let mut operands: SmallVec<[_; 8]> = cursor.func.dfg.inst_values(inst).collect();
            for operand in &mut operands {
                *operand =
                    slots[*operand].map_or(*operand, |slot| load(&mut cursor, *operand, slot));
            }
            cursor.func.dfg.overwrite_inst_values(inst, operands.into_iter());
        }
    }
    for (value, slot) in slots.iter().filter_map(|(value, slot)| Some((value, (*slot)?))) {
        match cursor.func.dfg.value_def(value) {
            ValueDef::Result(inst, _) => cursor.goto_after_inst(inst),
            other => cursor.goto_first_insertion_point(other.unwrap_block()),
        }
        cursor.ins().stack_store(POINTER, value, slot, 0);
    }
    for &(value, call) in crossings {
        let (slot, copy) = (slots[value].expect("it was just made"), new_slot(cursor.func, value));
        cursor.goto_inst(call);
        let before = load(&mut cursor, value, slot);
        cursor.ins().stack_store(POINTER, before, copy, 0);
        cursor.goto_after_inst(call);
        let after = load(&mut cursor, value, copy);
        cursor.ins().stack_store(POINTER, after, slot, 0);
    }
}

fn new_slot(func: &mut cl::Function, value: cl::Value) -> cl::StackSlot {
    let size = func.dfg.value_type(value).bytes();
    let data = StackSlotData::new(StackSlotKind::ExplicitSlot, size, size.ilog2() as u8);
    func.create_sized_stack_slot(data)
}

fn load(cursor: &mut FuncCursor<'_>, value: cl::Value, slot: cl::StackSlot) -> cl::Value {
    let ty = cursor.func.dfg.value_type(value);
    cursor.ins().stack_load(POINTER, ty, slot, 0)
}
