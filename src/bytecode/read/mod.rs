//! The reader's entry points.

mod file;
mod lazy;
mod ops;
mod regions;
mod values;

pub use lazy::LazyModule;

use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use file::{Extent, File};

/// How to read bytecode.
#[doc(alias = "ParserConfig")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct ReadOptions<'a> {
    file_name: &'a [u8],
    allow_unregistered: bool,
    implicit_module: bool,
}

impl<'a> ReadOptions<'a> {
    /// The defaults: the file is called `<bytecode>`, and all its dialects must be registered.
    pub fn new() -> Self {
        Self { file_name: b"<bytecode>", allow_unregistered: false, implicit_module: true }
    }

    /// Sets the file name for diagnostics. Ops keep the locations that the file has for them.
    pub fn file_name(self, name: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { file_name: name.as_ref(), ..self }
    }

    /// Accepts the ops, types and attributes of dialects that are not registered, unless they are
    /// in an encoding that only their dialect knows.
    pub fn allow_unregistered_dialects(self) -> Self {
        Self { allow_unregistered: true, ..self }
    }

    /// Requires the file to have exactly one top-level op, of any name, which takes the module's place.
    pub fn no_implicit_module(self) -> Self {
        Self { implicit_module: false, ..self }
    }
}

impl Default for ReadOptions<'_> {
    fn default() -> Self {
        Self::new()
    }
}

/// Reading [bytecode](crate::bytecode).
impl Ir {
    /// Reads a file of bytecode into a detached `builtin.module`. Unless the file holds a single
    /// module, its ops are wrapped in a new one. [`LazyModule`] reads only part of a file.
    ///
    /// Linear in the file. It does not [verify](Op::verify) what it reads.
    ///
    /// # Errors
    /// If the file is cut short or corrupt, has a version that is not supported, or goes past the
    /// [`limits`](crate::context::limits). The message has the byte offset, and nothing of the file
    /// is left in the IR.
    #[doc(alias = "readBytecodeFile")]
    pub fn read_bytecode(&mut self, bytes: impl AsRef<[u8]>) -> Result<Op, Diagnostic> {
        self.read_bytecode_with(bytes, ReadOptions::new())
    }

    /// Like [`read_bytecode`](Self::read_bytecode), with options.
    pub fn read_bytecode_with(
        &mut self,
        bytes: impl AsRef<[u8]>,
        options: ReadOptions<'_>,
    ) -> Result<Op, Diagnostic> {
        File::read(self, bytes.as_ref(), options, Extent::All).map(|contents| contents.module)
    }
}
