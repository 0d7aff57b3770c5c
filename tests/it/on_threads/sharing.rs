//! That work reaches other threads when it is large, and only then.

use std::io;
use std::sync::{Condvar, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use ixir::context::{Attribute, Context, Type};
use ixir::diagnostic::Diagnostic;
use ixir::ir::Ir;
use ixir::text::{OpParser, OpPrinter, ParseOptions, Parsed, Syntax};
use ixir::threads::Threads;
use ixir::verify::Verify;

use super::{functions, repeat};
use crate::fuzz::pools::POOLS;
use crate::program::parse;

ixir::define_op! {
    /// Its hooks note the threads that call them.
    pub struct Probe = "demo.probe" {
        hooks: [Syntax, Verify],
    }
}

/// The threads that have been seen, and how many to wait for.
static SEEN: Mutex<(Vec<ThreadId>, usize)> = Mutex::new((Vec::new(), 0));
static ARRIVAL: Condvar = Condvar::new();

/// Waits for the other threads, which could otherwise be too late to get any work.
fn arrive() {
    let (mut seen, own) = (SEEN.lock().unwrap(), thread::current().id());
    if !seen.0.contains(&own) {
        seen.0.push(own);
        ARRIVAL.notify_all();
        let patience = Duration::from_secs(60);
        drop(ARRIVAL.wait_timeout_while(seen, patience, |(seen, wanted)| seen.len() < *wanted));
    }
}

impl Syntax for Probe {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        arrive();
        p.done()
    }

    fn print(self, _: &mut OpPrinter<'_>) -> Option<()> {
        arrive();
        Some(())
    }
}

impl Verify for Probe {
    fn verify(self, _: &Ir) -> Result<(), Diagnostic> {
        arrive();
        Ok(())
    }
}

#[test]
fn only_a_large_module_is_shared() {
    let mut registry = ixir::dialects::registry();
    registry.add_op::<Probe>();
    let ctx = Context::new(registry);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    for (num_functions, num_threads) in [(100, 1), (9000, 2)] {
        let step = |run: &mut (dyn FnMut() + Send)| {
            *SEEN.lock().unwrap() = (Vec::new(), num_threads);
            pool.install(run);
            assert_eq!(SEEN.lock().unwrap().0.len(), num_threads);
        };
        let function =
            |i| format!("func.func private @function{i}() {{\n  demo.probe\n  return\n}}");
        let (source, mut ir, mut module) = (repeat(num_functions, function), Ir::new(&ctx), None);
        step(&mut || {
            module = ir.parse_with(&source, ParseOptions::new().threads(Threads::Pool)).ok()
        });
        let module = module.unwrap();
        step(&mut || module.verify_on(&ir, Threads::Pool).unwrap());
        step(&mut || module.display(&ir).threads(Threads::Pool).write_to(io::sink()).unwrap());
    }
}

#[test]
fn printing_stops_at_an_error_of_the_writer() {
    let (ir, module) = parse(&Context::new(ixir::dialects::all()), &functions(50, |_| "".into()));
    let whole = module.display(&ir).to_string();
    for pool in &*POOLS {
        let mut room = [0; 1000];
        let printed = module.display(&ir).threads(Threads::Always);
        let error = pool.install(|| printed.write_to(&mut room[..])).unwrap_err();
        assert_eq!(
            (error.kind(), &room[..]),
            (io::ErrorKind::WriteZero, &whole.as_bytes()[..1000])
        );
    }
}

#[test]
fn structs_that_share_a_name_are_numbered_in_program_order() {
    let slot = "%p = llvm.alloca %x x i8 : (i32) -> !llvm.ptr";
    let (mut ir, module) =
        parse(&Context::new(ixir::dialects::all()), &functions(40, |_| slot.into()));
    let slots =
        Vec::from_iter(module.walk(&ir).filter(|op| op.property(&ir, "elem_type").is_some()));
    // One text may give a name only one list of fields.
    for (slot, width) in slots.into_iter().zip(1..) {
        let ty = Type::parse(&ir, format!("!llvm.struct<\"s\", (i{width})>")).unwrap();
        ir.set_property(slot, "elem_type", Attribute::from_type(&ir, ty));
    }
    let expected = ixir::target::llvm::export(&mut ir, module).unwrap();
    assert!(expected.contains("%s.39 = type { i40 }"), "{expected}");
    for pool in &*POOLS {
        let mut found = Vec::new();
        let text = pool.install(|| ixir::target::llvm::export_on(&mut ir, module, Threads::Always));
        text.unwrap().write_to(&mut found).unwrap();
        assert_eq!(String::from_utf8(found).unwrap(), expected);
    }
}
