//! Nested pipelines on several threads. `tests/fuzz/passes/threads.rs` compares their results with
//! those of one thread on random programs.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier, Mutex};
use std::thread;

use ixir::analysis::{CallGraph, SymbolTable};
use ixir::context::{Attribute, Context, Identifier};
use ixir::diagnostic::Diagnostic;
use ixir::ir::{InsertPoint, Ir, Op};
use ixir::pass::{self, Analyses, Cse, Instrumentation, Pass, PassManager, Report, Site, Timing};
use ixir::threads::Threads;

use super::{parse, symbol};

type Outcome = Result<(), Diagnostic>;

/// A function for each size, named `f0` and so on, with that many equal additions.
fn functions(sizes: impl IntoIterator<Item = usize>) -> String {
    let function = |(size, number)| {
        let sums: String =
            (0..size).map(|at| format!("%{at} = arith.addi %x, %x : i32\n")).collect();
        format!("func.func @f{number}(%x: i32) -> i32 {{\n{sums} return %0 : i32 }}\n")
    };
    sizes.into_iter().zip(0..).map(function).collect()
}

fn in_pool<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().thread_name(|_| "own".into()).num_threads(count);
    pool.build().unwrap().install(work)
}

fn on_workers(
    run: impl FnMut(&mut Ir, Op, &mut Analyses) -> Outcome + Clone + Send + 'static,
) -> impl Pass + Send {
    pass::from_fn("test", run).on_workers()
}

/// Runs `cse` and then `pass` on each function, on three threads.
fn run(ir: &mut Ir, module: Op, threads: Threads, pass: impl Pass + Send) -> Outcome {
    in_pool(3, || {
        let mut manager = PassManager::new("builtin.module");
        manager.threads(threads).nest("func.func").add(Cse::new()).add(pass);
        manager.run(ir, module)
    })
}

/// The text after `pass`, which must be the same with and without threads.
#[track_caller]
fn text_after<P: Pass + Send>(source: &str, pass: impl Fn() -> P) -> String {
    let [alone, shared] = [Threads::One, Threads::Always].map(|threads| {
        let (mut ir, module) = parse(source);
        let outcome = run(&mut ir, module, threads, pass());
        ir.check_integrity().unwrap();
        format!("{:?}\n{}", outcome.map_err(|error| error.to_string()), module.display(&ir))
    });
    assert_eq!(alone, shared);
    shared
}

fn sizes(ir: &Ir, module: Op) -> Vec<usize> {
    module.region(ir, 0).ops(ir).map(|function| function.walk(ir).count() - 2).collect()
}

fn returns(ir: &Ir, module: Op) -> Vec<Op> {
    module
        .region(ir, 0)
        .ops(ir)
        .filter_map(|function| function.region(ir, 0).ops(ir).last())
        .collect()
}

#[test]
fn only_the_handles_in_changed_functions_become_stale() {
    let (mut ir, module) = parse(&functions([2, 1]));
    let (outer, inner) = (Vec::from_iter(module.region(&ir, 0).ops(&ir)), returns(&ir, module));
    run(&mut ir, module, Threads::Always, Cse::new()).unwrap();
    assert!(module.region(&ir, 0).ops(&ir).eq(outer));
    assert_eq!([inner[0].is_live(&ir), inner[1].is_live(&ir)], [false, true]);
}

#[test]
fn nothing_is_copied_unless_it_is_asked_for_allowed_and_worth_it() {
    let is_copied = |sizes: &[usize], threads, pass: Box<dyn Pass + Send>| {
        let (mut ir, module) = parse(&functions(sizes.iter().copied()));
        let before = returns(&ir, module);
        run(&mut ir, module, threads, pass).unwrap();
        before != returns(&ir, module)
    };
    let cse = || Box::new(Cse::new());
    assert!(is_copied(&[100; 120], Threads::Pool, cse()));
    assert!(!is_copied(&[100; 120], Threads::One, cse()));
    assert!(!is_copied(&[100; 20], Threads::Pool, cse()));
    assert!(!is_copied(&[12_000, 100], Threads::Pool, cse()));
    assert!(!is_copied(
        &[100; 120],
        Threads::Pool,
        Box::new(pass::from_fn("plain", |_, _, _| Ok(())))
    ));
}

/// The first and the last function wait for each other, so they must run at the same time.
#[test]
fn a_huge_function_starts_at_once_in_the_callers_pool() {
    let (mut ir, module) = parse(&functions([3; 3000].into_iter().chain([20_000])));
    let (barrier, threads) = (Arc::new(Barrier::new(2)), Arc::new(Mutex::new(HashSet::new())));
    let seen = Arc::clone(&threads);
    let meet = on_workers(move |ir, op, _| {
        seen.lock().unwrap().insert(thread::current().name().map(String::from));
        if matches!(symbol(op, ir).as_deref(), Some("f0" | "f3000")) {
            barrier.wait();
        }
        Ok(())
    });
    run(&mut ir, module, Threads::Pool, meet).unwrap();
    assert_eq!(*threads.lock().unwrap(), HashSet::from([Some("own".into())]));
    assert_eq!(sizes(&ir, module), [1; 3001]);
}

#[test]
fn the_first_failure_stops_the_later_functions() {
    let text = text_after(&functions([2; 40]), || {
        on_workers(|ir, op, _| match symbol(op, ir).as_deref() {
            Some(name @ ("f7" | "f9")) => Err(op.error(ir, name)),
            _ => Ok(()),
        })
    });
    assert!(text.contains("f7 (in the pass 'test')"), "{text}");
    assert_eq!(text.matches("arith.addi").count(), 8 + 2 * 32);
}

#[test]
fn workers_verify_after_each_pass() {
    let text = text_after(&functions([2; 4]), || {
        on_workers(|ir, op, _| {
            ir.erase_op(op.region(ir, 0).ops(ir).last().unwrap());
            Ok(())
        })
    });
    assert!(text.contains("is not a terminator (after the pass 'test')"), "{text}");
}

#[test]
fn a_panic_reaches_the_caller_and_leaves_valid_ir() {
    let (mut ir, module) = parse(&functions([2; 5]));
    let wreck = on_workers(|ir, op, _| {
        if symbol(op, ir).unwrap() == "f2" {
            ir.erase_op(op.region(ir, 0).ops(ir).last().unwrap());
            panic!("halfway");
        }
        Ok(())
    });
    let panic = catch_unwind(AssertUnwindSafe(|| run(&mut ir, module, Threads::Always, wreck)));
    assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"halfway"));
    module.verify(&ir).unwrap();
    assert_eq!(sizes(&ir, module), [1, 1, 2, 2, 2]);
}

#[test]
fn a_rollback_undoes_the_workers_edits() {
    let (mut ir, module) = parse(&functions([3; 9]));
    let (text, ops) = (module.display(&ir).to_string(), Vec::from_iter(module.walk(&ir)));
    let mut transaction = ir.transaction();
    run(&mut transaction, module, Threads::Always, Cse::new()).unwrap();
    assert_eq!(sizes(&transaction, module), [1; 9]);
    transaction.roll_back();
    ir.check_integrity().unwrap();
    assert_eq!(module.display(&ir).to_string(), text);
    assert!(module.walk(&ir).eq(ops));
}

const CALLS: &str = "module attributes {demo.level = 3 : i32} {
    func.func private @declared()
    func.func @defined() { call @declared() : () -> ()  return }
    module @data attributes {demo.next = @more} { module @inside {} }
    module @more {}
    func.func @caller() attributes {demo.uses = @data::@inside} {
        call @defined() : () -> ()
        call @declared() : () -> ()
        return
    }
}";

#[test]
fn a_worker_sees_the_module_and_the_symbols_that_it_refers_to() {
    let text = text_after(CALLS, || {
        on_workers(|ir, op, _| {
            if symbol(op, ir).unwrap() == "caller" {
                let module = op.parent_op(ir).unwrap();
                let find = |name| {
                    SymbolTable::new(ir, module).lookup(ir, Identifier::new(ir, name)).unwrap()
                };
                assert!(find("declared").region(ir, 0).is_empty(ir));
                assert!(!find("defined").region(ir, 0).is_empty(ir));
                assert_eq!([find("data"), find("more")].map(|op| op.walk(ir).count()), [2, 1]);
                ir.set_attribute(op, "demo.level", module.attribute(ir, "demo.level").unwrap());
            }
            Ok(())
        })
    });
    assert_eq!(text.matches("demo.level = 3").count(), 2);
}

#[test]
fn analyses_of_the_module_see_all_of_it() {
    fn is_called(ir: &Ir, module: Op, name: Identifier, analyses: &mut Analyses) -> bool {
        // Only `@caller` refers to this one.
        analyses.get::<SymbolTable>(ir, module).lookup(ir, Identifier::new(ir, "data")).unwrap();
        let function = analyses.get::<SymbolTable>(ir, module).lookup(ir, name).unwrap();
        analyses.get::<CallGraph>(ir, module).calls_to(function).len() != 0
    }
    for is_direct in [true, false] {
        let text = text_after(CALLS, || {
            on_workers(move |ir, op, analyses| {
                let name = op.symbol_name(ir).unwrap();
                let answer = if is_direct {
                    is_called(ir, op.parent_op(ir).unwrap(), name, analyses)
                } else {
                    analyses.read_parent(ir, op, |ir, module, all| is_called(ir, module, name, all))
                };
                ir.set_attribute(op, "demo.called", Attribute::bool(ir, answer));
                Ok(())
            })
        });
        assert_eq!(text.matches("demo.called = true").count(), 2, "{text}");
    }
}

#[test]
fn a_symbol_that_workers_add_is_added_once_and_the_threads_go_on() {
    let declare = || {
        on_workers(|ir, op, _| {
            let module = op.parent_op(ir).unwrap();
            if SymbolTable::new(ir, module).lookup(ir, Identifier::new(ir, "hook")).is_none() {
                let parsed = ir.parse("func.func private @hook()")?;
                let hook = parsed.region(ir, 0).ops(ir).next().unwrap();
                ir.move_op(hook, InsertPoint::Before(op));
                ir.erase_op(parsed);
            }
            Ok(())
        })
    };
    let source = functions([2; 20]);
    assert_eq!(text_after(&source, declare).matches("@hook").count(), 1);

    let (mut ir, module) = parse(&source);
    let before = returns(&ir, module);
    run(&mut ir, module, Threads::Always, declare()).unwrap();
    assert_eq!(before.iter().filter(|op| op.is_live(&ir)).count(), 1);
}

#[test]
fn other_edits_outside_a_function_are_made_in_place() {
    let text = text_after(&functions([2; 20]), || {
        on_workers(|ir, op, _| {
            match &*symbol(op, ir).unwrap() {
                "f3" => ir.erase_op(op),
                "f8" => ir.set_property(op, "sym_name", Attribute::string(ir, "renamed")),
                "f15" => {
                    ir.set_attribute(op.parent_op(ir).unwrap(), "demo.seen", Attribute::unit(ir))
                }
                _ => {}
            }
            Ok(())
        })
    });
    assert!(!text.contains("@f3") && text.contains("@renamed") && text.contains("demo.seen"));
}

/// As a pass and as an instrumentation, it lists the functions that it sees.
#[derive(Default)]
struct Names(Vec<String>);

impl Names {
    fn take(&mut self) -> Option<Report> {
        self.0.pop().map(|name| Box::new(name) as _)
    }

    fn add(&mut self, report: Report) -> Outcome {
        self.0.push(*report.downcast().unwrap());
        Ok(())
    }
}

impl Pass for Names {
    fn name(&self) -> &str {
        "names"
    }

    fn run(&mut self, ir: &mut Ir, op: Op, _: &mut Analyses) -> Outcome {
        self.0.extend(symbol(op, ir));
        Ok(())
    }

    fn for_worker(&self, _: &Context) -> Option<Box<dyn Pass + Send>> {
        Some(Box::new(Self::default()))
    }

    fn take_report(&mut self) -> Option<Report> {
        self.take()
    }

    fn add_report(&mut self, _: &Context, report: Report) -> Outcome {
        self.add(report)
    }
}

impl Instrumentation for Names {
    fn after_pass(&mut self, ir: &Ir, _: &dyn Pass, site: Site<'_>) -> Outcome {
        self.0.extend(symbol(site.op, ir));
        Ok(())
    }

    fn for_worker(&mut self) -> Option<Box<dyn Instrumentation + Send>> {
        Some(Box::new(Self::default()))
    }

    fn take_report(&mut self) -> Option<Report> {
        self.take()
    }

    fn add_report(&mut self, _: &Context, report: Report) -> Outcome {
        self.add(report)
    }
}

#[test]
fn reports_reach_the_originals_in_program_order() {
    let inner = functions([2; 2]);
    let (mut ir, module) = parse(&format!("module @a {{ {inner} }} module @b {{ {inner} }}"));
    let [mut modules, mut functions, mut all] = [(); 3].map(|()| Names::default());
    let mut timing = Timing::new();
    in_pool(3, || {
        let mut manager = PassManager::new("builtin.module");
        manager.threads(Threads::Always).instrument(&mut all).instrument(&mut timing);
        manager.nest("builtin.module").add(&mut modules).nest("func.func").add(&mut functions);
        manager.run(&mut ir, module).unwrap();
    });
    assert_eq!(modules.0, ["a", "b"]);
    assert_eq!(functions.0, ["f0", "f1", "f0", "f1"]);
    assert_eq!(all.0, ["a", "f0", "f1", "b", "f0", "f1"]);
    let report = timing.to_string();
    let rows = Vec::from_iter(report.lines().filter_map(|line| Some(line.split_once("%)  ")?.1)));
    let pipelines = ["'builtin.module' Pipeline", "  names", "  'func.func' Pipeline", "    names"];
    assert_eq!(rows, [&pipelines[..], &["Rest", "Total"]].concat());
}

#[test]
fn an_instrumentation_that_makes_no_copy_keeps_the_passes_on_one_thread() {
    struct Count<'a>(&'a AtomicUsize);
    impl Instrumentation for Count<'_> {
        fn before_pass(&mut self, _: &Ir, _: &dyn Pass, _: Site<'_>) -> Outcome {
            self.0.fetch_add(1, Ordering::Relaxed);
            Ok(())
        }
    }
    let ((mut ir, module), count) = (parse(&functions([2; 5])), AtomicUsize::new(0));
    let mut manager = PassManager::new("builtin.module");
    manager.threads(Threads::Always).instrument(Count(&count)).nest("func.func").add(Cse::new());
    manager.run(&mut ir, module).unwrap();
    assert_eq!(count.load(Ordering::Relaxed), 5);
}
