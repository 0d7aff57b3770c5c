//! The steps from a module to machine code: lower, declare the symbols, define the data, and compile
//! the functions.

use std::time::{Duration, Instant};

use cranelift_module::{DataId, FuncId, FuncOrDataId, Module, default_libcall_names};
use cranelift_object::{ObjectBuilder, ObjectModule};
use hashbrown::HashMap;

use super::machine::{self, Target};
use super::symbols::Symbols;
use super::types::Types;
use super::{Result, workers};
use crate::diagnostic::Diagnostic;
use crate::dialects::builtin;
use crate::ir::{Ir, Op};
use crate::lower::to_llvm::{is_lowered, lower_remaining};
use crate::pass::Timing;
use crate::target::Unsupported;
use crate::target::rules::left_over;

/// The rows of the timing report.
const LOWERING: &str = "Lowering";
const TRANSLATION: &str = "Translation";
const CRANELIFT: &str = "Cranelift";

/// How the work is done. No option changes the code.
#[derive(Debug, Default)]
pub struct Options<'a> {
    is_parallel: bool,
    timing: Option<&'a mut Timing>,
}

impl<'a> Options<'a> {
    /// One thread, and no timing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Compiles functions on the threads of the current rayon pool. Without the Cargo feature
    /// `parallel`, it has no effect.
    pub fn parallel(self) -> Self {
        Self { is_parallel: true, ..self }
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
}

/// Defines the functions and globals of `module` in `target`, which the caller then finishes.
/// Whatever is not of the llvm dialect yet is [lowered](lower_remaining) first, in place.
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
    let symbols = lower_and_define(ir, module, target, &mut options)?;
    Ok(Compiled { ids: symbols.ids().map(|(name, id)| (name.as_bytes(ir).into(), id)).collect() })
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
    lower_and_define(ir, module, &mut file, &mut options)?;
    let start = Instant::now();
    let bytes = file.finish().emit().map_err(|error| Unsupported::new(error).at(module, ir));
    options.record(CRANELIFT, start.elapsed());
    bytes
}

#[track_caller]
fn lower_and_define(
    ir: &mut Ir,
    module: Op,
    target: &mut dyn Module,
    options: &mut Options<'_>,
) -> Result<Symbols, Diagnostic> {
    let Some(root) = module.cast::<builtin::Module>(ir) else {
        return Err(Unsupported::new("it is not a module").at(module, ir));
    };
    machine::check_module(ir, module, target.isa()).map_err(|reason| reason.at(module, ir))?;
    let start = Instant::now();
    if !is_lowered(ir, module) {
        lower_remaining(ir, module)?;
        left_over(ir, module).map_or(Ok(()), Err)?;
    }
    options.record(LOWERING, start.elapsed());

    let start = Instant::now();
    let mut types = Types::new(ir, module);
    let symbols = Symbols::declare(ir, root, &mut types, target)?;
    symbols.define_data(ir, &mut types, target)?;
    options.record(TRANSLATION, start.elapsed());

    let start = Instant::now();
    let our_share = workers::define_functions(ir, module, &symbols, target, options.is_parallel)?;
    let elapsed = start.elapsed();
    options.record(TRANSLATION, elapsed.mul_f64(our_share));
    options.record(CRANELIFT, elapsed.mul_f64(1.0 - our_share));
    Ok(symbols)
}
