//! Reading the bodies of functions only when they are asked for.

use std::fmt;

use super::ReadOptions;
use super::file::{Contents, Extent, File};
use crate::bytecode::decoder::Decoder;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, SparseMap};

/// A module of bytecode in which only the functions that are asked for get their bodies.
///
/// A *function* here is an op that is directly in a symbol table, is none itself, and uses no value
/// from outside. Until it is loaded it has its name, type and other attributes, and its regions are
/// empty. So it looks like a declaration, and may not verify: load or erase it first.
///
/// ```
/// use ixir::bytecode::{LazyModule, ReadOptions};
/// use ixir::context::Identifier;
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// # let mut ir = ixir::ir::Ir::new(&ctx);
/// let module = ir.parse("func.func @a() { return }  func.func @b() { return }")?;
/// let bytes = module.to_bytecode(&ir)?.to_vec();
///
/// let mut lazy = LazyModule::open(&mut ir, &bytes, ReadOptions::new())?;
/// for function in Vec::from_iter(lazy.unloaded()) {
///     if function.symbol_name(&ir) == Some(Identifier::new(&ir, "b")) {
///         lazy.load(&mut ir, function)?;
///     } else {
///         ir.erase_op(function);
///     }
/// }
/// let text = lazy.module().display(&ir).to_string();
/// assert_eq!(text.trim_end(), "module {\n  func.func @b() {\n    return\n  }\n}");
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[doc(alias = "BytecodeReader")]
pub struct LazyModule<'a> {
    file: File<'a>,
    module: Op,
    /// The functions that were skipped, in the order of the file.
    functions: Vec<Op>,
    /// The bodies that have not been loaded.
    bodies: SparseMap<Op, Decoder<'a>>,
}

impl<'a> LazyModule<'a> {
    /// Like [`Ir::read_bytecode_with`], but skips the bodies of functions, with the types,
    /// attributes and blobs that only they use. Of the rest of the file, it reads just the sizes of
    /// the strings and table entries.
    ///
    /// If a dialect has to upgrade the file from an older version, everything is read at once.
    #[doc(alias = "readTopLevel")]
    pub fn open(
        ir: &mut Ir,
        bytes: &'a [u8],
        options: ReadOptions<'_>,
    ) -> Result<Self, Diagnostic> {
        let Contents { file, module, skipped } =
            File::read(ir, bytes, options, Extent::WithoutBodies)?;
        let functions = skipped.iter().map(|&(op, _)| op).collect();
        Ok(Self { file, module, functions, bodies: skipped.into_iter().collect() })
    }

    /// The detached `builtin.module` that the file is read into.
    pub fn module(&self) -> Op {
        self.module
    }

    /// The functions whose bodies are still in the file, in its order. One that has been erased
    /// stays in this list. Linear in the file's functions.
    pub fn unloaded(&self) -> impl Iterator<Item = Op> {
        self.functions.iter().copied().filter(|&op| self.is_unloaded(op))
    }

    /// Whether `op` is among the [`unloaded`](Self::unloaded) functions.
    #[doc(alias = "isMaterializable")]
    pub fn is_unloaded(&self, op: Op) -> bool {
        self.bodies.contains_key(&op)
    }

    /// Gives an unloaded function its whole body, and does nothing for any other op. Linear in the
    /// body, and in the types, attributes and blobs that it is the first to use.
    ///
    /// # Errors
    /// As [`Ir::read_bytecode`]. The function then stays unloaded.
    ///
    /// # Panics
    /// If an unloaded function has been erased or given blocks, or is not in `ir`.
    #[doc(alias = "materialize")]
    #[track_caller]
    pub fn load(&mut self, ir: &mut Ir, function: Op) -> Result<(), Diagnostic> {
        let Some(&body) = self.bodies.get(&function) else { return Ok(()) };
        assert!(
            function.regions(ir).all(|region| region.is_empty(ir)),
            "cannot load the body of a function that has been given blocks"
        );
        self.file.read_skipped(ir, (function, body))?;
        self.bodies.remove(&function);
        Ok(())
    }
}

impl fmt::Debug for LazyModule<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("LazyModule");
        fields.field("module", &self.module).field("unloaded", &self.bodies.len());
        fields.finish_non_exhaustive()
    }
}
