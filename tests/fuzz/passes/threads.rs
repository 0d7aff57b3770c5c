//! Nothing that a pipeline does depends on the number of threads.

use std::io::{self, Write};
use std::sync::{Arc, LazyLock, Mutex};

use ixir::context::Attribute;
use ixir::ir::{Ir, Op};
use ixir::pass::{self, Pass, PassManager, PassRegistry, PrintIr, PrintOpStats};
use ixir::text::PrintOptions;
use ixir::threads::Threads;

use super::super::pools::{POOLS, use_lists};

static REGISTRY: LazyLock<PassRegistry> = LazyLock::new(|| {
    let mut passes = PassRegistry::standard();
    ixir::lower::register(&mut passes);
    passes
});

/// Runs those of `passes` that workers can run on each function, and then perhaps the lowering.
/// `salt` chooses whether a pass fails, and where.
pub(crate) fn compare(ir: &Ir, module: Op, passes: &[&str], salt: usize) {
    let passes = Vec::from_iter(
        passes.iter().copied().filter(|pass| create(ir, pass).for_worker(ir).is_some()),
    );
    let expected = observe(ir, module, &passes, salt, Threads::One);
    for pool in &*POOLS {
        let found = pool.install(|| observe(ir, module, &passes, salt, Threads::Always));
        assert!(
            found == expected,
            "{passes:?} on\n{}\ngive\n{expected}\nbut on {} threads\n{found}",
            module.display(ir),
            pool.current_num_threads()
        );
    }
    compare_with_flat(ir, module, &passes);
}

/// The passes that say so have the same result on a module as on each of its functions.
fn compare_with_flat(ir: &Ir, module: Op, passes: &[&str]) {
    let can_be_nested = |pass: &&str| {
        let pass = create(ir, pass);
        module.region(ir, 0).ops(ir).all(|child| pass.can_be_nested(ir, child))
    };
    let list = Vec::from_iter(passes.iter().copied().filter(can_be_nested)).join(",");
    let [flat, nested] = [format!("any({list})"), format!("any(any({list}))")].map(|pipeline| {
        let ir = &mut ir.clone();
        PassManager::from(REGISTRY.parse(ir, &pipeline).unwrap()).run(ir, module).unwrap();
        text(ir, module)
    });
    assert!(
        flat == nested,
        "{list} on\n{}\ngive\n{flat}\nbut nested\n{nested}",
        module.display(ir)
    );
}

fn create(ir: &Ir, pass: &str) -> Box<dyn Pass> {
    let (name, options) = pass.trim_end_matches('}').split_once('{').unwrap_or((pass, ""));
    REGISTRY.get(name).unwrap().create(ir, options).unwrap()
}

/// All that can be seen of a run on a copy of `ir`.
fn observe(ir: &Ir, module: Op, passes: &[&str], salt: usize, threads: Threads) -> String {
    let (ir, log) = (&mut ir.clone(), Log::default());
    let sink = log.clone();
    let _scope = ir.handlers_mut().push(move |_, diagnostic| {
        writeln!(sink.clone(), "{diagnostic}").unwrap();
        None
    });
    let mut manager = PassManager::new("builtin.module");
    manager.threads(threads);
    if salt.is_multiple_of(16) {
        manager.instrument(PrintIr::after_all().with_writer(log.clone()));
    }
    let nested = manager.nest("any");
    for pass in passes {
        nested.add(create(ir, pass));
    }
    let count_ops = pass::from_fn("count", move |ir, op, _| {
        let count = op.walk(ir).count();
        ir.emit(op.remark(ir, format_args!("has {count} ops")));
        ir.set_attribute(op, "demo.odd", Attribute::bool(ir, count % 2 == 1));
        if count % 8 == salt % 16 { Err(op.error(ir, "is unlucky")) } else { Ok(()) }
    });
    nested.add(count_ops.on_workers()).add(PrintOpStats::new().with_writer(log.clone()));
    if (salt / 16).is_multiple_of(4) {
        nested.add(create(ir, "convert-scf-to-cf"));
        manager.add(create(ir, "convert-to-llvm"));
    }
    let mut outcome = manager.run(ir, module);
    if salt / 16 % 4 == 1 {
        outcome = outcome.and(ixir::lower::to_llvm::lower_remaining_on(ir, module, threads));
    }
    ir.check_integrity().unwrap();
    let failure = outcome.err().map(|error| error.to_string());
    let log = String::from_utf8(log.0.lock().unwrap().clone()).unwrap();
    format!("{failure:?}\n{log}{}{}", text(ir, module), use_lists(ir, module))
}

fn text(ir: &Ir, module: Op) -> String {
    module.display(ir).with_options(PrintOptions::new().debug_info()).to_string()
}

/// One stream for diagnostics, dumps and statistics, so that their order counts too.
#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<u8>>>);

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
