//! Dynamic `alloca`, although Cranelift cannot move the stack pointer.
//!
//! A frame has a stack of its own, whose *height* is the number of bytes allocated. `stacksave` gives
//! the height, and `stackrestore` and every return lower it. An allocation that ends within
//! [`BUFFER_SIZE`] is in a buffer in the frame. Any other is a block from `malloc`, in a list with the
//! latest first. So the list has blocks exactly while the height exceeds the buffer's size, and the
//! common case calls nothing.
//!
//! A `longjmp` can leave a frame without a return. So the head of the list is not in the frame, but in
//! an entry of a hash table that all threads share, under the frame's address. A frame that finds its
//! own address there knows that the earlier owner is gone, and frees its blocks. What is left behind
//! thus grows with the number of distinct frame addresses, and not with the number of `longjmp`s.
//!
//! Each bucket is a chain of entries. It takes no lock, since entries are reused and never removed.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;

use super::function::Translator;
use super::helpers::Helper;
use super::memory::plain;
use super::stack::STACK_ALIGNMENT;
use super::{POINTER, cl};

// The fields of the frame's slot.
const HEIGHT: i32 = 0;
const ENTRY_ADDRESS: i32 = 8;
const BUFFER: i32 = 16;
const BUFFER_SIZE: i64 = 512;

// The fields of an entry. One that has no owner has no blocks.
const OWNER: i64 = 0;
const LATEST_BLOCK: i32 = 8;
const NEXT_ENTRY: i64 = 16;
const ENTRY_SIZE: u64 = 24;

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
        let below = self.stack_height();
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

    pub(super) fn stack_height(&mut self) -> cl::Value {
        let slot = self.dynamic_slot();
        self.ins().stack_load(POINTER, POINTER, slot, HEIGHT)
    }

    /// Frees what has been allocated since the stack had this height.
    pub(super) fn lower_stack_to(&mut self, height: cl::Value) {
        let (slot, old_height) = (self.dynamic_slot(), self.stack_height());
        self.ins().stack_store(POINTER, height, slot, HEIGHT);
        let has_blocks = self.exceeds_buffer(old_height);
        self.only_if(has_blocks, |t| {
            let entry = t.ins().stack_load(POINTER, POINTER, slot, ENTRY_ADDRESS);
            t.free_blocks(entry, height);
            let is_empty = t.ins().icmp_imm_u(IntCC::UnsignedLessThanOrEqual, height, BUFFER_SIZE);
            t.only_if(is_empty, |t| {
                let (nobody, owner) = (t.int(POINTER, 0), t.ins().iadd_imm_s(entry, OWNER));
                t.ins().atomic_store(plain(), nobody, owner);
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
            self.lower_stack_to(empty);
            let end = self.current_block();
            self.func.layout.append_inst(last, end);
        }
        let mut cursor = FuncCursor::new(&mut self.func).at_first_insertion_point(entry);
        let empty = cursor.ins().iconst(POINTER, 0);
        cursor.ins().stack_store(POINTER, empty, slot, HEIGHT);
    }

    /// It has no room for the buffer until something is allocated.
    fn dynamic_slot(&mut self) -> cl::StackSlot {
        if let Some(slot) = self.frame.dynamic {
            return slot;
        }
        let slot = self.new_slot(BUFFER as u32, STACK_ALIGNMENT);
        self.frame.dynamic = Some(slot);
        slot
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
        let earlier = self.ins().load(POINTER, plain(), entry, LATEST_BLOCK);
        self.ins().store(plain(), earlier, block, EARLIER_BLOCK);
        self.ins().store(plain(), below, block, HEIGHT_BELOW);
        self.ins().store(plain(), block, entry, LATEST_BLOCK);
        self.ins().iadd_imm_s(block, CONTENTS)
    }

    /// Takes the first entry of the frame's bucket that is free or has the frame's address, or else a
    /// new one, and empties its list.
    fn claim_entry(&mut self) {
        let slot = self.dynamic_slot();
        let (frame, zero) = (self.ins().stack_addr(POINTER, slot, 0), self.int(POINTER, 0));
        let hash = self.multiply_by(frame, HASH_FACTOR);
        let index = self.shift_right(hash, 64 - TABLE_BITS);
        let (table, offset) =
            (self.helper_address(Helper::FrameTable), self.multiply_by(index, ENTRY_SIZE));
        let first = self.ins().iadd(table, offset);
        let [probe, follow, extend, done] = [(); 4].map(|()| self.new_block());
        let [candidate, entry] =
            [probe, done].map(|block| self.func.dfg.append_block_param(block, POINTER));
        self.ins().jump(probe, &[first.into()]);

        self.switch_to(probe);
        let owner = self.ins().iadd_imm_s(candidate, OWNER);
        let owner = self.ins().atomic_cas(plain(), owner, zero, frame);
        let was_free = self.ins().icmp(IntCC::Equal, owner, zero);
        let was_left = self.ins().icmp(IntCC::Equal, owner, frame);
        let is_ours = self.ins().bor(was_free, was_left);
        self.ins().brif(is_ours, done, &[candidate.into()], follow, &[]);

        self.switch_to(follow);
        let link = self.ins().iadd_imm_s(candidate, NEXT_ENTRY);
        let next = self.ins().atomic_load(POINTER, plain(), link);
        self.ins().brif(next, probe, &[next.into()], extend, &[]);

        self.switch_to(extend);
        let added = self.insert_entry(link, frame);
        self.ins().jump(done, &[added.into()]);

        self.switch_to(done);
        self.ins().stack_store(POINTER, entry, slot, ENTRY_ADDRESS);
        self.free_blocks(entry, zero);
    }

    /// Makes `link` point to a new entry, followed by any that another thread has just put there.
    /// For a moment the chain seems to end early, which at worst makes a third thread add an entry too.
    fn insert_entry(&mut self, link: cl::Value, owner: cl::Value) -> cl::Value {
        let arguments = [self.int(POINTER, 1), self.int(POINTER, ENTRY_SIZE.into())];
        let entry = self.call_library("calloc", &arguments, &[POINTER])[0];
        self.ins().trapz(entry, OUT_OF_MEMORY);
        self.ins().store(plain(), owner, entry, OWNER as i32);
        let rest = self.ins().atomic_rmw(POINTER, plain(), cl::AtomicRmwOp::Xchg, link, entry);
        let own_link = self.ins().iadd_imm_s(entry, NEXT_ENTRY);
        self.ins().atomic_store(plain(), rest, own_link);
        entry
    }

    /// Frees the blocks of `entry` that start at `height` or above.
    fn free_blocks(&mut self, entry: cl::Value, height: cl::Value) {
        let [next, compare, free, done] = [(); 4].map(|()| self.new_block());
        self.ins().jump(next, &[]);
        self.switch_to(next);
        let block = self.ins().load(POINTER, plain(), entry, LATEST_BLOCK);
        self.ins().brif(block, compare, &[], done, &[]);
        self.switch_to(compare);
        let below = self.ins().load(POINTER, plain(), block, HEIGHT_BELOW);
        let is_above = self.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, below, height);
        self.ins().brif(is_above, free, &[], done, &[]);
        self.switch_to(free);
        let earlier = self.ins().load(POINTER, plain(), block, EARLIER_BLOCK);
        self.ins().store(plain(), earlier, entry, LATEST_BLOCK);
        self.call_library("free", &[block], &[]);
        self.ins().jump(next, &[]);
        self.switch_to(done);
    }
}
