//! Compiles the functions, on one thread or several.
//!
//! Each thread takes the next function that is left, and holds Cranelift's IR for that one only. The
//! calling thread is one of them. It alone touches the Cranelift module, where it defines the code in
//! program order, so neither the output nor the error depends on the number of threads.

use std::collections::BTreeMap;
use std::mem;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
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
    is_parallel: bool,
) -> Result<f64, Diagnostic> {
    // A copy, since `target` lends its own only while nothing is being defined.
    let isa = isa::Builder::from_target_isa(target.isa()).finish(target.isa().flags().clone());
    let isa = &*isa.map_err(|error| Unsupported::new(error).at(module, ir))?;
    let (bodies, next) = (symbols.bodies(), AtomicUsize::new(0));
    let (sender, receiver) = mpsc::channel();
    let work = |after_each: &mut dyn FnMut()| {
        let mut translator = Translator::new(ir, module, isa, symbols);
        let mut context = Context::new();
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let Some(&(function, id)) = bodies.get(number) else { break };
            let code = compile(function, id, &mut translator, &mut context, isa);
            if code.is_err() {
                // All earlier functions have been taken, and later ones no longer matter.
                next.store(bodies.len(), Ordering::Relaxed);
            }
            sender.send((number, code)).expect("the receiver outlives the workers");
            after_each();
        }
    };
    let mut output = Output {
        ir,
        bodies,
        target,
        frames,
        helpers: Helpers::default(),
        waiting: BTreeMap::new(),
        num_defined: 0,
        error: None,
        translation_time: Duration::ZERO,
        total_time: Duration::from_nanos(1),
    };
    let max_threads = if is_parallel { bodies.len() } else { 1 };
    on_threads(max_threads, || work(&mut || {}), || work(&mut || output.take(receiver.try_iter())));
    output.take(receiver.try_iter());
    output.error.map_or(Ok(output.translation_time.div_duration_f64(output.total_time)), Err)
}

/// Runs `here` on this thread, and `elsewhere` on each other one.
#[cfg(feature = "parallel")]
fn on_threads(max_threads: usize, elsewhere: impl Fn() + Sync, here: impl FnOnce()) {
    if max_threads <= 1 {
        return here();
    }
    rayon::in_place_scope(|scope| {
        for _ in 1..max_threads.min(rayon::current_num_threads()) {
            scope.spawn(|_| elsewhere());
        }
        here();
    });
}

#[cfg(not(feature = "parallel"))]
fn on_threads(_: usize, _: impl Fn() + Sync, here: impl FnOnce()) {
    here();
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

/// Puts code into the module in program order, up to the first error.
struct Output<'a> {
    ir: &'a Ir,
    bodies: &'a [(Func, FuncId)],
    target: &'a mut dyn Module,
    frames: &'a mut Frames,
    helpers: Helpers,
    /// The functions that were finished before an earlier one, by their position.
    waiting: BTreeMap<usize, Result<Code, Diagnostic>>,
    num_defined: usize,
    error: Option<Diagnostic>,
    translation_time: Duration,
    total_time: Duration,
}

impl Output<'_> {
    fn take(&mut self, finished: impl Iterator<Item = (usize, Result<Code, Diagnostic>)>) {
        self.waiting.extend(finished);
        while let Some(code) = self.waiting.remove(&self.num_defined) {
            let (function, id) = self.bodies[self.num_defined];
            let define = |code| self.define(id, code).map_err(|why| why.at(*function, self.ir));
            match code.and_then(define) {
                Ok(()) => self.num_defined += 1,
                Err(error) => self.error = Some(error),
            }
        }
    }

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
