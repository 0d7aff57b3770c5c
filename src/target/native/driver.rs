//! The steps from a module to machine code: lower, declare the symbols, define the data, and compile
//! the functions.

use std::time::{Duration, Instant};

use cranelift_module::{DataId, FuncId, FuncOrDataId, Module, default_libcall_names};
use cranelift_object::{ObjectBuilder, ObjectModule, ObjectProduct};
use hashbrown::HashMap;

use super::machine::{self, Target};
use super::symbols::{Patches, Symbols};
use super::types::Types;
use super::unwind::Frames;
use super::{Result, workers};
use crate::diagnostic::Diagnostic;
use crate::dialects::builtin;
use crate::ir::{Ir, Op};
use crate::lower::to_llvm::{is_lowered, lower_remaining_on};
use crate::pass::Timing;
use crate::target::Unsupported;
use crate::target::rules::left_over;
use crate::threads::Threads;

/// The rows of the timing report.
const LOWERING: &str = "Lowering";
const TRANSLATION: &str = "Translation";
const CRANELIFT: &str = "Cranelift";

/// How the work is done. No option changes the code.
#[derive(Debug, Default)]
pub struct Options<'a> {
    threads: Threads,
    timing: Option<&'a mut Timing>,
}

impl<'a> Options<'a> {
    /// One thread, and no timing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Compiles functions on these threads.
    pub fn threads(self, threads: Threads) -> Self {
        Self { threads, ..self }
    }

    /// Adds the rows `Lowering`, `Translation` and `Cranelift` to `timing`. On several threads, the
    /// last two share the wall time in proportion to their work.
    pub fn timing(self, timing: &'a mut Timing) -> Self {
        Self { timing: Some(timing), ..self }
    }

    fn record(&mut self, row: &str, time: Duration) {
        if let Some(timing) = &mut self.timing {
            timing.add(row, time);
        }
    }
}

/// The ids that a module's symbols have in the Cranelift module.
#[derive(Clone, Debug)]
pub struct Compiled {
    ids: HashMap<Box<[u8]>, FuncOrDataId>,
    constructors: Vec<FuncId>,
    destructors: Vec<FuncId>,
    patches: Patches,
    frames: Frames,
}

impl Compiled {
    /// The function of this name in the IR.
    pub fn function(&self, name: impl AsRef<[u8]>) -> Option<FuncId> {
        match *self.ids.get(name.as_ref())? {
            FuncOrDataId::Func(id) => Some(id),
            FuncOrDataId::Data(_) => None,
        }
    }

    /// The global of this name in the IR.
    pub fn data(&self, name: impl AsRef<[u8]>) -> Option<DataId> {
        match *self.ids.get(name.as_ref())? {
            FuncOrDataId::Data(id) => Some(id),
            FuncOrDataId::Func(_) => None,
        }
    }

    /// The functions to call, in this order, before any other. They take and return nothing. A JIT
    /// must call them itself, while an object file lists them for the loader.
    pub fn constructors(&self) -> &[FuncId] {
        &self.constructors
    }

    /// Like [`constructors`](Self::constructors), for the functions to call at the end.
    pub fn destructors(&self) -> &[FuncId] {
        &self.destructors
    }

    /// Adds to an object file what Cranelift's modules cannot express: aliases, common symbols, the
    /// names of internal symbols, the visibility of weak and protected ones, and unwind tables. Call it
    /// once, between [`ObjectModule::finish`] and [`ObjectProduct::emit`]. [`object`] does so.
    ///
    /// # Panics
    /// It may, if `product` is not of the module that was compiled into.
    pub fn finish_object(&self, product: &mut ObjectProduct) {
        self.patches.apply(product);
        self.frames.write(product);
    }
}

/// Defines the functions and globals of `module` in `target`, which the caller then finishes.
/// Whatever is not of the llvm dialect yet is [lowered](lower_remaining_on) first, in place.
///
/// Build `target` from [`Target::isa`]. Other settings work too, but code that needs one of ours is
/// then refused.
///
/// # Errors
/// At the first op for which no code can be made, or if `module` is not a `builtin.module` or states
/// another machine's triple or data layout. `target` may then hold a part of the program, and should
/// be dropped. What has been lowered stays so.
///
/// # Panics
/// It may, if `module` does not pass [`Op::verify`].
#[doc(alias = "ExecutionEngine")]
#[track_caller]
pub fn compile(
    ir: &mut Ir,
    module: Op,
    target: &mut dyn Module,
    mut options: Options<'_>,
) -> Result<Compiled, Diagnostic> {
    lower_and_define(ir, module, target, &mut options)
}

/// The bytes of an object file for `module`, which a C compiler can link into an executable or a
/// shared library. It lowers, fails and panics as [`compile`] does.
///
/// ```
/// use ixir::prelude::*;
/// use ixir::target::native::{self, OptLevel, Options, Target};
///
/// let mut ir = Ir::new(&Context::new(ixir::dialects::all()));
/// let module = ir.parse("func.func @same(%x: i32) -> i32 { return %x : i32 }")?;
/// module.verify(&ir)?;
/// let target = Target::new("aarch64-unknown-linux-gnu", OptLevel::Speed).unwrap();
/// let bytes = native::object(&mut ir, module, &target, Options::new())?;
/// assert!(bytes.starts_with(b"\x7FELF"));
/// # Ok::<(), Diagnostic>(())
/// ```
#[track_caller]
pub fn object(
    ir: &mut Ir,
    module: Op,
    target: &Target,
    mut options: Options<'_>,
) -> Result<Vec<u8>, Diagnostic> {
    let builder = ObjectBuilder::new(target.isa(), "ixir", default_libcall_names());
    let mut file = ObjectModule::new(builder.expect("a `Target` has a known object format"));
    let compiled = lower_and_define(ir, module, &mut file, &mut options)?;
    let start = Instant::now();
    let mut product = file.finish();
    compiled.finish_object(&mut product);
    let bytes = product.emit().map_err(|error| Unsupported::new(error).at(module, ir));
    options.record(CRANELIFT, start.elapsed());
    bytes
}

#[track_caller]
fn lower_and_define(
    ir: &mut Ir,
    module: Op,
    target: &mut dyn Module,
    options: &mut Options<'_>,
) -> Result<Compiled, Diagnostic> {
    let Some(root) = module.cast::<builtin::Module>(ir) else {
        return Err(Unsupported::new("it is not a module").at(module, ir));
    };
    machine::check_module(ir, module, target.isa()).map_err(|reason| reason.at(module, ir))?;
    let start = Instant::now();
    if !is_lowered(ir, module) {
        lower_remaining_on(ir, module, options.threads)?;
        left_over(ir, module).map_or(Ok(()), Err)?;
    }
    options.record(LOWERING, start.elapsed());

    let start = Instant::now();
    let mut types = Types::new(ir, module);
    let mut symbols = Symbols::declare(ir, root, &mut types, target)?;
    symbols.define_data(ir, &mut types, target)?;
    options.record(TRANSLATION, start.elapsed());

    let start = Instant::now();
    let mut frames = Frames::new(target.isa());
    let our_share =
        workers::define_functions(ir, module, &symbols, target, &mut frames, options.threads)?;
    let elapsed = start.elapsed();
    options.record(TRANSLATION, elapsed.mul_f64(our_share));
    options.record(CRANELIFT, elapsed.mul_f64(1.0 - our_share));
    let ids = symbols.ids().map(|(name, id)| (name.as_bytes(ir).into(), id)).collect();
    let Symbols { constructors, destructors, patches, .. } = symbols;
    Ok(Compiled { ids, constructors, destructors, patches, frames })
}
