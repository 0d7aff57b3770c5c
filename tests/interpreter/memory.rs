//! Buffers with the identity layout. A cell holds poison until it is written.

use std::collections::HashMap;

use ixir::analysis::Visibility;
use ixir::context::{AttributeKind, Dim, Type};
use ixir::ir::{Ir, Op};

use super::{Outcome, Scalar, Stop, decide, referenced};

/// The most cells in one buffer.
const MAX_CELLS: u64 = 1 << 12;

#[derive(Default)]
pub(super) struct Memory {
    /// A [`Scalar::Buffer`] is an index into these.
    buffers: Vec<Buffer>,
    /// The buffers that are on the stack, oldest first.
    stack: Vec<usize>,
    globals: HashMap<Op, usize>,
}

struct Buffer {
    shape: Vec<u64>,
    cells: Vec<Scalar>,
    storage: Storage,
}

#[derive(Clone, Copy, PartialEq)]
enum Storage {
    Stack,
    Heap,
    Global,
    ReadOnly,
    Freed,
}

impl Memory {
    /// Runs `op`, whose name is `memref.{name}`.
    pub(super) fn run(&mut self, name: &str, op: Op, ir: &Ir, operands: &[Scalar]) -> Outcome {
        let result = match name {
            "alloca" => {
                let buffer =
                    self.allocate(op.result(ir, 0).ty(ir), ir, operands, Storage::Stack)?;
                self.stack.push(buffer);
                Scalar::Buffer(buffer)
            }
            "alloc" => Scalar::Buffer(self.allocate(
                op.result(ir, 0).ty(ir),
                ir,
                operands,
                Storage::Heap,
            )?),
            "get_global" => Scalar::Buffer(self.global(referenced(op, ir, "name")?, ir)?),
            "load" => *self.buffer(operands[0])?.cell(&operands[1..])?,
            "store" => {
                let buffer = self.buffer(operands[1])?;
                if buffer.storage == Storage::ReadOnly {
                    return Err(Stop::Undefined);
                }
                *buffer.cell(&operands[2..])? = operands[0];
                return Ok(Vec::new());
            }
            "dealloc" => {
                return match std::mem::replace(
                    &mut self.buffer(operands[0])?.storage,
                    Storage::Freed,
                ) {
                    Storage::Heap => Ok(Vec::new()),
                    _ => Err(Stop::Undefined),
                };
            }
            _ => return Err(Stop::Unsupported),
        };
        Ok(vec![result])
    }

    pub(super) fn stack_height(&self) -> usize {
        self.stack.len()
    }

    /// Frees what has been put on the stack since it had this height.
    pub(super) fn unwind(&mut self, height: usize) {
        self.stack.drain(height..).for_each(|buffer| self.buffers[buffer].storage = Storage::Freed);
    }

    /// The cells of the public globals beside `function`, which other programs can read.
    pub(super) fn public_cells(&mut self, function: Op, ir: &Ir) -> Outcome {
        let mut cells = Vec::new();
        for op in function.parent_block(ir).into_iter().flat_map(|block| block.ops(ir)) {
            let is_public = op.symbol_visibility(ir) == Some(Visibility::Public);
            if op.name(ir).as_str(ir) == "memref.global" && is_public {
                let buffer = self.global(op, ir)?;
                cells.extend(&self.buffers[buffer].cells);
            }
        }
        Ok(cells)
    }

    fn allocate(
        &mut self,
        ty: Type,
        ir: &Ir,
        sizes: &[Scalar],
        storage: Storage,
    ) -> Result<usize, Stop> {
        let mut sizes = sizes.iter();
        let mut extent = |dim: &Dim| match dim.size() {
            Some(extent) => Ok(extent),
            None => decide(*sizes.next().ok_or(Stop::Unsupported)?),
        };
        let dims = ty.shape(ir).ok_or(Stop::Unsupported)?;
        let shape = dims.iter().map(&mut extent).collect::<Result<Vec<u64>, Stop>>()?;
        let len = shape.iter().fold(1, |len: u64, &extent| len.saturating_mul(extent));
        if len > MAX_CELLS {
            return Err(Stop::Unsupported);
        }
        self.buffers.push(Buffer { shape, cells: vec![Scalar::Poison; len as usize], storage });
        Ok(self.buffers.len() - 1)
    }

    /// The buffer of a `memref.global` of integers, which its first use makes.
    fn global(&mut self, global: Op, ir: &Ir) -> Result<usize, Stop> {
        if let Some(&buffer) = self.globals.get(&global) {
            return Ok(buffer);
        }
        let property = |name| global.property(ir, name).ok_or(Stop::Unsupported);
        let ty = property("type")?.as_type(ir).ok_or(Stop::Unsupported)?;
        let storage =
            if property("constant").is_ok() { Storage::ReadOnly } else { Storage::Global };
        let buffer = self.allocate(ty, ir, &[], storage)?;
        match property("initial_value")?.kind(ir) {
            AttributeKind::Unit => {}
            AttributeKind::DenseElements(elements) => {
                for (index, cell) in (0..).zip(&mut self.buffers[buffer].cells) {
                    let bits = elements.int(index).and_then(|int| int.to_u64());
                    *cell = Scalar::Int(bits.ok_or(Stop::Unsupported)?);
                }
            }
            _ => return Err(Stop::Unsupported),
        }
        self.globals.insert(global, buffer);
        Ok(buffer)
    }

    fn buffer(&mut self, scalar: Scalar) -> Result<&mut Buffer, Stop> {
        match scalar {
            Scalar::Buffer(buffer) if self.buffers[buffer].storage != Storage::Freed => {
                Ok(&mut self.buffers[buffer])
            }
            Scalar::Unspecified => Err(Stop::Ambiguous),
            _ => Err(Stop::Undefined),
        }
    }
}

impl Buffer {
    fn cell(&mut self, indices: &[Scalar]) -> Result<&mut Scalar, Stop> {
        let mut offset = 0;
        for (&index, &extent) in indices.iter().zip(&self.shape) {
            let index = decide(index)?;
            if index >= extent {
                return Err(Stop::Undefined);
            }
            offset = offset * extent + index;
        }
        Ok(&mut self.cells[offset as usize])
    }
}
