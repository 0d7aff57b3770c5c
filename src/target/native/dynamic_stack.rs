//! Dynamic `alloca`, although Cranelift cannot move the stack pointer.
//!
//! A frame has a stack of its own, whose *height* is the number of bytes allocated. `stacksave` gives
//! the height, and `stackrestore` and every return lower it. An allocation that ends within
//! [`BUFFER_SIZE`] is in a buffer in the frame. Any other is a block from `malloc`, in a list with the
//! latest first. So the list has blocks exactly while the height exceeds the buffer's size, and the
//! common case calls nothing.
//!
//! A `longjmp` can leave a frame without a return. So the head of the list is not in the frame, but in
//! a table that all threads share, in the entry that the frame's address hashes to. A frame that finds
//! its own address there knows that the earlier owner is gone, and frees its blocks. A program that
//! fails and retries thus keeps its memory flat. If another frame has the entry, a spare one in the
//! frame is used, and only then does a `longjmp` leak.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;

use super::function::Translator;
use super::helpers::Helper;
use super::memory::PLAIN;
use super::stack::STACK_ALIGNMENT;
use super::{POINTER, cl};

// The fields of the frame's slot.
const HEIGHT: i32 = 0;
const ENTRY_ADDRESS: i32 = 8;
const SPARE_ENTRY: i32 = 16;
const BUFFER: i32 = 32;
const BUFFER_SIZE: i64 = 512;

// The fields of an entry. One that has no owner has no blocks.
const OWNER: i32 = 0;
const LATEST_BLOCK: i32 = 8;
const ENTRY_SIZE: u64 = 16;

// The fields of a block.
const EARLIER_BLOCK: i32 = 0;
const HEIGHT_BELOW: i32 = 8;
const CONTENTS: i64 = 16;

const TABLE_BITS: usize = 10;
pub(super) const TABLE_SIZE: usize = (ENTRY_SIZE as usize) << TABLE_BITS;

/// 2^64 divided by the golden ratio, for Fibonacci hashing.
const HASH_FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;

const OUT_OF_MEMORY: cl::TrapCode = cl::TrapCode::STACK_OVERFLOW;

impl Translator<'_> {
    pub(super) fn allocate_dynamically(&mut self, size: cl::Value, alignment: u64) -> cl::Value {
        let slot = self.dynamic_slot();
        self.func.sized_stack_slots[slot].size = BUFFER as u32 + BUFFER_SIZE as u32;
        // It is never zero, and has room to align a start that is aligned as the stack is.
        let padded = self.ins().iadd_imm_s(size, alignment.max(STACK_ALIGNMENT) as i64);
        let padded = self.ins().band_imm_s(padded, -(STACK_ALIGNMENT as i64));
        let below = self.save_stack();
        let height = self.ins().iadd(below, padded);
        self.ins().stack_store(POINTER, height, slot, HEIGHT);
        let buffer = self.ins().stack_addr(POINTER, slot, BUFFER);
        let in_buffer = self.ins().iadd(buffer, below);

        let (on_heap, done) = (self.new_block(), self.new_block());
        let start = self.func.dfg.append_block_param(done, POINTER);
        let is_beyond = self.exceeds_buffer(height);
        self.ins().brif(is_beyond, on_heap, &[], done, &[in_buffer.into()]);
        self.switch_to(on_heap);
        let contents = self.push_block(below, padded);
        self.ins().jump(done, &[contents.into()]);
        self.switch_to(done);
        if alignment > STACK_ALIGNMENT { self.align_up(start, alignment) } else { start }
    }

    /// The height.
    pub(super) fn save_stack(&mut self) -> cl::Value {
        let slot = self.dynamic_slot();
        self.ins().stack_load(POINTER, POINTER, slot, HEIGHT)
    }

    /// Frees what has been allocated since the stack had this height.
    pub(super) fn restore_stack(&mut self, height: cl::Value) {
        let (slot, old_height) = (self.dynamic_slot(), self.save_stack());
        self.ins().stack_store(POINTER, height, slot, HEIGHT);
        let has_blocks = self.exceeds_buffer(old_height);
        self.only_if(has_blocks, |t| {
            let entry = t.ins().stack_load(POINTER, POINTER, slot, ENTRY_ADDRESS);
            t.free_blocks(entry, height);
            let is_empty = t.ins().icmp_imm_u(IntCC::UnsignedLessThanOrEqual, height, BUFFER_SIZE);
            t.only_if(is_empty, |t| {
                let (nobody, owner) =
                    (t.int(POINTER, 0), t.ins().iadd_imm_s(entry, i64::from(OWNER)));
                t.ins().atomic_store(cl::MemFlagsData::trusted(), nobody, owner);
            });
        });
    }

    /// If the function has turned out to need the stack, makes it empty at the entry and at each return.
    pub(super) fn finish_dynamic_stack(&mut self) {
        let Some(slot) = self.frame.dynamic else { return };
        let layout = &self.func.layout;
        let entry = layout.entry_block().expect("the function has a body");
        let terminators =
            layout.blocks().filter_map(|block| Some((block, layout.last_inst(block)?)));
        let returns =
            terminators.filter(|&(_, last)| self.func.dfg.insts[last].opcode().is_return());
        for (block, last) in Vec::from_iter(returns) {
            self.func.layout.remove_inst(last);
            self.switch_to(block);
            let empty = self.int(POINTER, 0);
            self.restore_stack(empty);
            let end = self.current_block();
            self.func.layout.append_inst(last, end);
        }
        let mut cursor = FuncCursor::new(&mut self.func).at_first_insertion_point(entry);
        let empty = cursor.ins().iconst(POINTER, 0);
        cursor.ins().stack_store(POINTER, empty, slot, HEIGHT);
    }

    fn dynamic_slot(&mut self) -> cl::StackSlot {
        let slot =
            self.frame.dynamic.unwrap_or_else(|| self.new_slot(BUFFER as u32, STACK_ALIGNMENT));
        *self.frame.dynamic.insert(slot)
    }

    fn exceeds_buffer(&mut self, height: cl::Value) -> cl::Value {
        self.ins().icmp_imm_u(IntCC::UnsignedGreaterThan, height, BUFFER_SIZE)
    }

    /// Adds a block to the list, and returns the address of its `size` bytes.
    fn push_block(&mut self, below: cl::Value, size: cl::Value) -> cl::Value {
        let slot = self.dynamic_slot();
        let is_first = self.ins().icmp_imm_u(IntCC::UnsignedLessThanOrEqual, below, BUFFER_SIZE);
        self.only_if(is_first, Self::claim_entry);
        let size = self.ins().iadd_imm_s(size, CONTENTS);
        let block = self.call_library("malloc", &[size], &[POINTER])[0];
        self.ins().trapz(block, OUT_OF_MEMORY);
        let entry = self.ins().stack_load(POINTER, POINTER, slot, ENTRY_ADDRESS);
        let earlier = self.ins().load(POINTER, PLAIN, entry, LATEST_BLOCK);
        self.ins().store(PLAIN, earlier, block, EARLIER_BLOCK);
        self.ins().store(PLAIN, below, block, HEIGHT_BELOW);
        self.ins().store(PLAIN, block, entry, LATEST_BLOCK);
        self.ins().iadd_imm_s(block, CONTENTS)
    }

    /// Chooses the entry for the frame's list, and empties it.
    fn claim_entry(&mut self) {
        let slot = self.dynamic_slot();
        let (frame, zero) = (self.ins().stack_addr(POINTER, slot, 0), self.int(POINTER, 0));
        let hash = self.multiply_by(frame, HASH_FACTOR);
        let index = self.shift_right(hash, 64 - TABLE_BITS);
        let (table, offset) =
            (self.helper_address(Helper::FrameTable), self.multiply_by(index, ENTRY_SIZE));
        let shared = self.ins().iadd(table, offset);
        let owner = self.ins().iadd_imm_s(shared, i64::from(OWNER));
        let owner = self.ins().atomic_cas(cl::MemFlagsData::trusted(), owner, zero, frame);
        let was_free = self.ins().icmp(IntCC::Equal, owner, zero);
        let was_left = self.ins().icmp(IntCC::Equal, owner, frame);
        let is_ours = self.ins().bor(was_free, was_left);
        let spare = self.ins().stack_addr(POINTER, slot, SPARE_ENTRY);
        self.ins().store(PLAIN, zero, spare, LATEST_BLOCK);
        let entry = self.ins().select(is_ours, shared, spare);
        self.ins().stack_store(POINTER, entry, slot, ENTRY_ADDRESS);
        self.free_blocks(entry, zero);
    }

    /// Frees the blocks of `entry` that start at `height` or above.
    fn free_blocks(&mut self, entry: cl::Value, height: cl::Value) {
        let [next, compare, free, done] = [(); 4].map(|()| self.new_block());
        self.ins().jump(next, &[]);
        self.switch_to(next);
        let block = self.ins().load(POINTER, PLAIN, entry, LATEST_BLOCK);
        self.ins().brif(block, compare, &[], done, &[]);
        self.switch_to(compare);
        let below = self.ins().load(POINTER, PLAIN, block, HEIGHT_BELOW);
        let is_above = self.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, below, height);
        self.ins().brif(is_above, free, &[], done, &[]);
        self.switch_to(free);
        let earlier = self.ins().load(POINTER, PLAIN, block, EARLIER_BLOCK);
        self.ins().store(PLAIN, earlier, entry, LATEST_BLOCK);
        self.call_library("free", &[block], &[]);
        self.ins().jump(next, &[]);
        self.switch_to(done);
    }
}
