//! Writing globals, allocations, loads and stores.

use super::program::{BOOL, Generator, Ty, Var, list};

/// The shapes of buffers. Most are single cells, as a front end's variables are.
pub(super) const SHAPES: [&[usize]; 6] = [&[], &[], &[], &[1], &[3], &[2, 2]];

impl Generator<'_> {
    /// Writes the public variable `@g0` and the private constant `@g1`, of the first two buffer types.
    pub(super) fn globals(&mut self) {
        let [variable, constant, ..] = self.buffers;
        let initial = self.pick(&["dense<1>", "dense<0>", "dense<1>", "uninitialized"]);
        self.line(format!("memref.global @g0 : {variable} = {initial}"));
        let elements = match parts(constant).1 {
            [3] => "[1, 0, 1]",
            [2, 2] => "[[0, 1], [1, 1]]",
            _ => "1",
        };
        self.line(format!(
            "memref.global \"private\" constant @g1 : {constant} = dense<{elements}>"
        ));
    }

    pub(super) fn buffer_type(&mut self) -> Ty {
        self.buffers[self.choices.below(self.buffers.len())]
    }

    /// A new buffer in scope, which is mostly on the stack and initialized.
    pub(super) fn buffer(&mut self, ty: Ty) -> Var {
        let op = match self.choices.below(8) {
            6 if ty == self.buffers[0] => {
                return self.define_one(ty, format!("memref.get_global @g0 : {ty}"));
            }
            7 => "alloc",
            _ => "alloca",
        };
        let buffer = self.define_one(ty, format!("memref.{op}() : {ty}"));
        if !self.choices.one_in(16) {
            self.fill(buffer);
        }
        buffer
    }

    pub(super) fn memory_op(&mut self) {
        let (kind, ty) = (self.choices.below(32), self.buffer_type());
        match kind {
            0..=26 => {
                let buffer = self.value(ty);
                if kind % 2 == 0 { self.store(buffer) } else { self.load(buffer) }
            }
            27 | 28 => {
                // It stays out of scope, so that nothing stores to it.
                let ty = self.buffers[1];
                let table = self.start(&[ty], format!("memref.get_global @g1 : {ty}"))[0];
                self.load(table);
            }
            29 => {
                let (condition, [a, b]) = (self.value(BOOL), [(); 2].map(|()| self.value(ty)));
                self.define(&[ty], format!("arith.select {condition}, {a}, {b} : {ty}"));
            }
            30 => self.temporary(ty),
            _ => self.dynamic_buffer(parts(ty).0),
        }
    }

    /// A buffer on the heap that is freed after a few accesses.
    fn temporary(&mut self, ty: Ty) {
        let buffer = self.start(&[ty], format!("memref.alloc() : {ty}"))[0];
        self.fill(buffer);
        self.store(buffer);
        self.load(buffer);
        self.line(format!("memref.dealloc {buffer} : {ty}"));
    }

    /// A buffer on the stack whose size is not a constant, and whose last cell is written and read.
    fn dynamic_buffer(&mut self, element: Ty) {
        let (last, one, value) = (self.index_below(4), self.index(1), self.value(element));
        let size = self.define_one(Ty::Index, format!("arith.addi {last}, {one} : index"));
        let ty = format!("memref<?x{element}>");
        let buffer = self.temporary_name();
        self.line(format!("{buffer} = memref.alloca({size}) : {ty}"));
        self.line(format!("memref.store {value}, {buffer}[{last}] : {ty}"));
        self.define(&[element], format!("memref.load {buffer}[{last}] : {ty}"));
    }

    /// Observes all cells of the latest buffers in scope, since few stores are loaded otherwise.
    pub(super) fn observe_buffers(&mut self) {
        let buffers = self.scope.iter().rev().filter(|var| matches!(var.ty, Ty::Buffer(..)));
        for buffer in Vec::from_iter(buffers.take(3).copied()) {
            for cell in self.cells(buffer) {
                let value = self.define_one(parts(buffer.ty).0, format!("memref.load {cell}"));
                self.observe_value(value);
            }
        }
    }

    fn fill(&mut self, buffer: Var) {
        for cell in self.cells(buffer) {
            let value = self.value(parts(buffer.ty).0);
            self.line(format!("memref.store {value}, {cell}"));
        }
    }

    /// `%buffer[%i, %j] : type` for each cell.
    fn cells(&mut self, buffer: Var) -> Vec<String> {
        let shape = parts(buffer.ty).1;
        let cell = |mut number: usize| {
            let indices = list(shape.iter().map(|&extent| {
                let index = number % extent;
                number /= extent;
                self.index(index)
            }));
            format!("{buffer}[{indices}] : {}", buffer.ty)
        };
        (0..shape.iter().product()).map(cell).collect()
    }

    fn store(&mut self, buffer: Var) {
        let (value, indices) = (self.value(parts(buffer.ty).0), self.indices(buffer));
        self.line(format!("memref.store {value}, {buffer}[{indices}] : {}", buffer.ty));
    }

    fn load(&mut self, buffer: Var) {
        let op = format!("memref.load {buffer}[{}] : {}", self.indices(buffer), buffer.ty);
        let value = self.define_one(parts(buffer.ty).0, op);
        // A wrong value in memory seldom reaches the results.
        if !self.choices.one_in(3) {
            self.observe_value(value);
        }
    }

    /// Indices that are mostly constants, and rarely out of bounds.
    fn indices(&mut self, buffer: Var) -> String {
        list(parts(buffer.ty).1.iter().map(|&extent| match self.choices.below(64) {
            63 => self.index(extent),
            54.. => self.index_below(extent),
            number => self.index(number % extent),
        }))
    }

    fn index(&mut self, number: usize) -> Var {
        self.start(&[Ty::Index], format!("arith.constant {number} : index"))[0]
    }

    fn index_below(&mut self, bound: usize) -> Var {
        let (value, bound) = (self.value(Ty::Index), self.index(bound));
        self.define_one(Ty::Index, format!("arith.remui {value}, {bound} : index"))
    }
}

/// The element type and the shape of a buffer type.
fn parts(ty: Ty) -> (Ty, &'static [usize]) {
    let Ty::Buffer(width, shape) = ty else { panic!("{ty} is no buffer") };
    (Ty::Int(width), shape)
}
