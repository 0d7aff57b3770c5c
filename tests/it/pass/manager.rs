//! Scheduling, verification, analyses and instrumentation.

use std::cell::RefCell;

use ixir::analysis::{Dominance, SymbolTable};
use ixir::context::{Attribute, Identifier, Location};
use ixir::diagnostic::Diagnostic;
use ixir::ir::{Ir, Op};
use ixir::pass::{self, Analyses, Analysis, Instrumentation, Pass, PassManager, Site, Timing};

use super::{parse, symbol};

const PROGRAM: &str = "func.func @f() {
  call @g() : () -> ()
  return
}
func.func @g() { return }
module @m { func.func @h() { return } }
\"u.op\"() ({}) {sym_name = \"u\"} : () -> ()";

/// A pass that logs `name:symbol` for each op.
struct Spy<'a> {
    name: &'static str,
    anchor: Option<&'static str>,
    log: &'a RefCell<Vec<String>>,
}

impl Pass for Spy<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn anchor(&self) -> Option<&str> {
        self.anchor
    }

    fn run(&mut self, ir: &mut Ir, op: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        self.log.borrow_mut().push(format!("{}:{}", self.name, symbol(op, ir).unwrap_or_default()));
        Ok(())
    }
}

impl Instrumentation for Spy<'_> {
    fn before_pass(&mut self, ir: &Ir, _: &dyn Pass, site: Site<'_>) -> Result<(), Diagnostic> {
        self.log.borrow_mut().push(format!("<{}", self.name));
        if self.name == "veto" { Err(site.op.error(ir, "no")) } else { Ok(()) }
    }

    fn after_pass(&mut self, _: &Ir, _: &dyn Pass, site: Site<'_>) -> Result<(), Diagnostic> {
        let mark = site.failure.map_or("", |_| "!");
        self.log.borrow_mut().push(format!("{}{mark}>", self.name));
        Ok(())
    }
}

fn edit(edit: fn(&mut Ir, Op)) -> impl Pass {
    pass::from_fn("edit", move |ir, op, _| {
        edit(ir, op);
        Ok(())
    })
}

/// Runs what `build` adds on `PROGRAM`, and checks the spies' log, followed by any error.
#[track_caller]
fn check(
    build: impl for<'a> FnOnce(&mut PassManager<'a>, &dyn Fn(&'static str) -> Spy<'a>),
    expected: &str,
) {
    let (mut ir, module) = parse(PROGRAM);
    let log = RefCell::default();
    let mut manager = PassManager::new("builtin.module");
    build(&mut manager, &|name| Spy { name, anchor: None, log: &log });
    let error = manager.run(&mut ir, module).err();
    log.borrow_mut().extend(error.map(|error| error.to_string()));
    let log = log.take().join(" ");
    let (start, end) = expected.split_once('…').unwrap_or((expected, expected));
    let fits = expected.contains('…') && log.starts_with(start) && log.ends_with(end);
    assert!(fits || log == expected, "{log}");
    ir.check_integrity().unwrap();
}

fn erase_terminator(ir: &mut Ir, function: Op) {
    let last = function.region(ir, 0).ops(ir).next_back().unwrap();
    ir.erase_op(last);
}

#[test]
fn each_op_goes_through_all_neighbouring_pipelines_in_turn() {
    check(
        |manager, spy| {
            manager.nest("builtin.module").nest("func.func").add(spy("inner"));
            manager.nest("func.func").add(spy("a"));
            manager.nest("func.func").add(spy("b"));
            manager.add(spy("top")).nest("func.func").add(spy("c"));
        },
        "a:f b:f a:g b:g inner:h top: c:f c:g",
    );
}

#[test]
fn any_means_the_isolated_ops_that_suit_every_pass() {
    check(|manager, spy| _ = manager.nest("any").add(spy("a")), "a:f a:g a:m");
    check(
        |manager, spy| {
            manager
                .nest("any")
                .add(spy("a"))
                .add(Spy { anchor: Some("builtin.module"), ..spy("b") });
        },
        "a:m b:m",
    );
}

#[test]
fn a_pass_for_another_op_is_nested() {
    check(|manager, spy| _ = manager.add(Spy { anchor: Some("func.func"), ..spy("a") }), "a:f a:g");
}

#[test]
fn a_pipeline_must_suit_its_op() {
    check(|manager, _| *manager = PassManager::new("func.func"), "in:…a pipeline for 'func.func'");
    check(
        |manager, spy| {
            *manager = PassManager::new("any");
            manager.add(Spy { anchor: Some("func.func"), ..spy("a") });
        },
        "in:…cannot run 'a', a pass for 'func.func'",
    );
}

#[test]
fn a_pipeline_that_could_never_run_is_refused_before_any_pass() {
    for (anchor, reason) in [
        ("func.fun", "the dialect 'func' has no such op"),
        ("scf.for", "it is not isolated from above"),
        ("fnuc.func", "so it is not known to be isolated from above"),
        ("u.op", "so it is not known to be isolated from above"),
        ("func", "as in 'func.func'"),
    ] {
        let expected = &format!("in:0:0: error: passes cannot run on '{anchor}': …{reason}");
        check(|manager, spy| _ = manager.add(spy("a")).nest(anchor), expected);
        check(|manager, _| _ = manager.nest("func.func").nest("any").nest(anchor), expected);
        let anchor = Some(anchor);
        check(|manager, spy| _ = manager.add(Spy { anchor, ..spy("a") }), expected);
        check(|manager, spy| _ = manager.nest("any").add(Spy { anchor, ..spy("a") }), expected);
    }
    check(
        |manager, spy| {
            manager
                .nest("any")
                .add(Spy { anchor: Some("func.func"), ..spy("a") })
                .add(Spy { anchor: Some("builtin.module"), ..spy("b") });
        },
        "in:0:0: error: no op suits both 'a', …a pass for 'builtin.module'",
    );
}

#[test]
fn a_failing_pass_stops_the_pipeline_and_is_named() {
    check(
        |manager, spy| {
            let fail = pass::from_fn("fail", |ir, op, _| {
                Err(op.warning(ir, "no").note_at(op.loc(ir), "why"))
            });
            manager.nest("func.func").add(spy("a")).add(fail).add(spy("b"));
        },
        "a:f in:1:1: error: no (in the pass 'fail')\nin:1:1: note: why",
    );
}

#[test]
fn what_a_pass_breaks_is_caught_before_the_next() {
    check(
        |manager, spy| _ = manager.nest("func.func").add(edit(erase_terminator)).add(spy("a")),
        "in:…(after the pass 'edit')",
    );
}

#[test]
fn only_a_change_is_verified_and_only_if_wanted() {
    check(
        |manager, spy| {
            manager.skip_verification().nest("func.func").add(edit(erase_terminator)).add(spy("a"));
        },
        "a:f a:g",
    );
    let (mut ir, module) = parse(PROGRAM);
    let function = module.region(&ir, 0).ops(&ir).next().unwrap();
    erase_terminator(&mut ir, function);
    let mut manager = PassManager::new("any");
    manager.add(edit(|_, _| {})).nest("any").add(edit(|_, _| {}));
    assert_eq!(manager.run(&mut ir, module), Ok(()));
}

#[test]
fn a_nested_pass_that_breaks_a_call_is_caught() {
    let rename = edit(|ir, op| {
        let name = Attribute::string(ir, symbol(op, ir).unwrap() + "2");
        ir.set_property(op, "sym_name", name);
    });
    check(
        |manager, spy| {
            manager.nest("func.func").add(rename);
            manager.add(spy("later"));
        },
        "in:2:3: error: …(after 'func.func(edit)')",
    );
}

#[test]
fn an_op_that_is_erased_or_detached_gets_no_more_passes() {
    type Edit = fn(&mut Ir, Op);
    let edits: [(Edit, _); 5] = [
        (|ir, op| ir.erase_op(op), "a:f a:g top:"),
        (|ir, op| ir.detach_op(op), "a:f a:g top:"),
        (|ir, op| ir.erase_op(op.parent_op(ir).unwrap()), "a:f"),
        (|ir, op| ir.clear_region(op.parent_region(ir).unwrap()), "a:f in:0:0: error: …"),
        (|ir, op| ir.detach_op(op.next(ir).unwrap()), "a:f b:f in:2:3: error: …"),
    ];
    for (change, expected) in edits {
        check(
            |manager, spy| {
                manager.instrument(Timing::new());
                manager.instrument(pass::PrintIr::after_all().with_writer(std::io::sink()));
                manager.nest("func.func").add(spy("a")).add(edit(change)).add(spy("b"));
                manager.add(spy("top"));
            },
            expected,
        );
    }
}

#[test]
fn an_analysis_lasts_until_an_edit_or_a_rollback() {
    struct Uses(usize);
    impl Analysis for Uses {
        fn compute(_: &Ir, _: Op, _: &mut Analyses) -> Self {
            Self(0)
        }
    }
    fn count(analyses: &mut Analyses, ir: &Ir, op: Op) -> usize {
        analyses.get::<Uses>(ir, op).0 += 1;
        analyses.get::<Uses>(ir, op).0
    }

    let (mut ir, module) = parse(PROGRAM);
    let mut manager = PassManager::new("any");
    manager.add(pass::from_fn("first", |ir, op, analyses| {
        assert_eq!(count(analyses, ir, op), 1);
        Ok(())
    }));
    manager.add(pass::from_fn("second", |ir, op, analyses| {
        let table = analyses.get::<SymbolTable>(ir, op);
        let f = table.lookup(ir, Identifier::new(ir, "f")).unwrap();
        assert!(analyses.take::<Dominance>(ir, op).dominates(ir, op, f));
        assert_eq!((count(analyses, ir, op), count(analyses, ir, f)), (2, 1));
        let checkpoint = ir.checkpoint();
        ir.set_op_loc(f, Location::unknown(ir));
        assert_eq!(count(analyses, ir, op), 1);
        ir.roll_back(checkpoint);
        assert_eq!(count(analyses, ir, op), 1);
        Ok(())
    }));
    manager.run(&mut ir, module).unwrap();
}

#[test]
fn instrumentations_nest_around_a_pass_even_if_it_fails() {
    check(
        |manager, spy| {
            manager.instrument(spy("x")).instrument(spy("y"));
            manager.nest("func.func").add(spy("a")).add(edit(erase_terminator));
        },
        "<x <y a:f y> x> <x <y y!> x!> in:…",
    );
}

#[test]
fn an_instrumentation_that_fails_ends_those_before_it() {
    check(
        |manager, spy| {
            manager.instrument(spy("x")).instrument(spy("veto")).instrument(spy("y")).add(spy("a"));
        },
        "<x <veto x!> in:…error: no",
    );
}

#[test]
fn the_last_pass_of_a_nested_pipeline_is_named_for_what_it_breaks() {
    let break_and_detach: fn(&mut Ir, Op) = |ir, op| {
        erase_terminator(ir, op);
        ir.detach_op(op);
    };
    for change in [erase_terminator, break_and_detach] {
        check(
            |manager, _| _ = manager.nest("func.func").add(edit(change)),
            "in:2:3: error: …(after the pass 'edit')",
        );
    }
}

#[test]
fn a_pass_never_sees_a_sibling_that_it_has_broken() {
    let (mut ir, module) = parse("func.func @f() { return } func.func @g() { return }");
    let mut runs = 0;
    let mut manager = PassManager::new("builtin.module");
    manager.nest("func.func").add(pass::from_fn("break", |ir, op, _| {
        runs += 1;
        ir.remove_property(op, "function_type");
        Ok(())
    }));
    let error = manager.run(&mut ir, module).unwrap_err();
    drop(manager);
    assert!(error.message().ends_with("(after the pass 'break')"), "{error}");
    assert_eq!(runs, 1);
}

#[test]
fn passes_do_not_run_while_a_detached_op_uses_what_they_may_erase() {
    let (mut ir, module) = parse("func.func private @f(%x: i8) -> i8 { return %x : i8 }");
    let clone = ir.clone_op(module.walk(&ir).next().unwrap());
    let mut manager = PassManager::new("builtin.module");
    manager.add(pass::SymbolDce::new());
    let error = manager.run(&mut ir, module).unwrap_err();
    assert!(error.message().starts_with("'func.return' op is outside the op"), "{error}");
    ir.erase_op(clone);
    manager.run(&mut ir, module).unwrap();
    assert_eq!(ir.num_ops(), 1);
}
