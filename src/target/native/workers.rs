//! Compiles the functions, on one thread or several.
//!
//! Each thread holds Cranelift's IR for one function only. The calling thread alone touches the
//! Cranelift module, where it defines the code in program order, so neither the output nor the error
//! depends on the number of threads.

use std::mem;
use std::time::{Duration, Instant};

use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::isa::unwind::{UnwindInfo, systemv};
use cranelift_codegen::isa::{self, TargetIsa};
use cranelift_codegen::{CodegenError, CodegenResult, CompiledCode, Context};
use cranelift_module::{FuncId, Module, ModuleError, ModuleReloc};

use super::abi::returns_twice;
use super::function::Translator;
use super::helpers::{Helper, Helpers};
use super::symbols::{Entry, Symbols};
use super::unwind::Frames;
use super::{Result, cl};
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::Func;
use crate::ir::{Ir, Op};
use crate::target::Unsupported;
use crate::threads::Threads;

/// Fewer ops than this do not pay for starting threads.
const MIN_PARALLEL_OPS: usize = 200;

/// A compiled function that is not in the module yet.
struct Code {
    bytes: Vec<u8>,
    alignment: u64,
    is_weak: bool,
    relocations: Vec<ModuleReloc>,
    unwind_info: Option<systemv::UnwindInfo>,
    helpers: Vec<Helper>,
    translation_time: Duration,
    total_time: Duration,
}

/// Defines every function that has a body. Returns the share of the work that was ours and not
/// Cranelift's.
pub(super) fn define_functions(
    ir: &Ir,
    module: Op,
    symbols: &Symbols,
    target: &mut dyn Module,
    frames: &mut Frames,
    threads: Threads,
) -> Result<f64, Diagnostic> {
    // A copy, since `target` lends its own only while nothing is being defined.
    let isa = isa::Builder::from_target_isa(target.isa()).finish(target.isa().flags().clone());
    let isa = &*isa.map_err(|error| Unsupported::new(error).at(module, ir))?;
    let mut output = Output {
        target,
        frames,
        helpers: Helpers::default(),
        translation_time: Duration::ZERO,
        total_time: Duration::from_nanos(1),
    };
    let bodies = symbols.bodies();
    let threads = threads.for_work(ir.num_ops(), MIN_PARALLEL_OPS);
    threads.split(bodies.iter().map(|_| 1), 1).run(
        || (Translator::new(ir, module, isa, symbols), Context::new()),
        |(translator, context), batch| {
            let (function, id) = bodies[batch.start];
            (function, id, compile(function, id, translator, context, isa))
        },
        |(function, id, code)| output.define(id, code?).map_err(|why| why.at(*function, ir)),
    )?;
    Ok(output.translation_time.div_duration_f64(output.total_time))
}

fn compile(
    function: Func,
    id: FuncId,
    translator: &mut Translator<'_>,
    context: &mut Context,
    isa: &dyn TargetIsa,
) -> Result<Code, Diagnostic> {
    let start = Instant::now();
    translator.translate(function)?;
    let translation_time = start.elapsed();
    context.clear();
    mem::swap(&mut context.func, &mut translator.func);
    let at_function = |error| {
        let reason = match error {
            CodegenError::Verifier(errors) => errors.to_string(),
            other => other.to_string(),
        };
        let reason = Unsupported::new(format_args!("Cranelift fails: {}", reason.trim_end()));
        reason.at(*function, translator.ir)
    };
    let compiled =
        generate(context, isa, &translator.abi.calls_returning_twice).map_err(at_function)?;
    let unwind_info = match compiled.create_unwind_info(isa).map_err(at_function)? {
        Some(UnwindInfo::SystemV(info)) if isa.flags().unwind_info() => Some(info),
        _ => None,
    };
    let symbol = translator.symbols.resolve(translator.ir, function.sym_name(translator.ir));
    let buffer = &compiled.buffer;
    let relocation = |machine| ModuleReloc::from_mach_reloc(machine, &context.func, id);
    Ok(Code {
        bytes: buffer.data().to_vec(),
        alignment: function.alignment(translator.ir).unwrap_or(1).max(buffer.alignment.into()),
        relocations: buffer.relocs().iter().map(relocation).collect(),
        is_weak: symbol.is_ok_and(Entry::is_weak),
        unwind_info,
        helpers: translator.used_helpers.take(),
        translation_time,
        total_time: start.elapsed(),
    })
}

fn generate(
    context: &mut Context,
    isa: &dyn TargetIsa,
    calls_returning_twice: &[cl::Inst],
) -> CodegenResult<CompiledCode> {
    if !calls_returning_twice.is_empty() {
        return returns_twice::compile(context, isa, calls_returning_twice);
    }
    context.compile(isa, &mut ControlPlane::default()).map_err(|error| error.inner)?;
    Ok(context.take_compiled_code().expect("it has just been compiled"))
}

/// Puts code into the module.
struct Output<'a> {
    target: &'a mut dyn Module,
    frames: &'a mut Frames,
    helpers: Helpers,
    translation_time: Duration,
    total_time: Duration,
}

impl Output<'_> {
    fn define(&mut self, id: FuncId, mut code: Code) -> Result {
        self.translation_time += code.translation_time;
        self.total_time += code.total_time;
        self.helpers.resolve(self.target, &code.helpers, &mut code.relocations)?;
        match self.target.define_function_bytes(id, code.alignment, &code.bytes, &code.relocations)
        {
            Ok(()) => self.frames.add(id, code.unwind_info),
            // An earlier module has brought its own copy.
            Err(ModuleError::DuplicateDefinition(_)) if code.is_weak => {}
            Err(error) => return Err(Unsupported::new(error)),
        }
        Ok(())
    }
}
