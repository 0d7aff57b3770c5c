//! Which symbols `symbol-dce` keeps.

use ixir::pass::{Pass, PassManager, SymbolDce};

use super::{parse, symbol};

/// Runs the pass on the modules `depth` levels down, and lists the symbols that are left.
#[track_caller]
fn check(depth: usize, text: &str, kept: &str) {
    let (mut ir, module) = parse(text);
    let mut manager = PassManager::new("builtin.module");
    (0..depth).fold(&mut *manager, |outer, _| outer.nest("builtin.module")).add(SymbolDce::new());
    manager.run(&mut ir, module).unwrap();
    let mut left: Vec<_> = module.walk(&ir).filter_map(|op| symbol(op, &ir)).collect();
    left.sort();
    assert_eq!(left.join(" "), kept);
}

#[test]
fn only_references_from_what_is_live_count() {
    let calls =
        |head, callee| format!("func.func {head}() {{ call @{callee}() : () -> () return }}\n");
    let functions = [
        ("private @b", "b"),
        ("private @a", "b"),
        ("@main", "a"),
        ("private @x", "y"),
        ("nested @y", "x"),
    ];
    check(0, &functions.map(|(head, callee)| calls(head, callee)).concat(), "a b main");
}

#[test]
fn references_in_unknown_properties_and_bodies_count() {
    let text = r#"
        "u.keep"() <{callee = @property}> {target = #u.ref<@body>} : () -> !u.of<@result>
        "u.keep"() ({ ^bb0(%a: !u.of<@argument>): "u.keep"() {to = [@inner]} : () -> () }) : () -> ()
        func.func private @property()
        func.func private @body()
        func.func private @result()
        func.func private @argument()
        func.func private @inner()
        func.func private @unused()"#;
    check(0, text, "argument body inner property result");
}

#[test]
fn unknown_ops_and_their_symbols_stay() {
    let text = r#""u.table"() ({
        func.func private @f()
    }) {sym_name = "t", sym_visibility = "private"} : () -> ()"#;
    check(0, text, "f t");
}

#[test]
fn a_name_means_the_symbol_of_the_nearest_table() {
    let text = r#"
        func.func private @f()
        module @gone attributes {sym_visibility = "private"} { func.func private @x() }
        module @m attributes {sym_visibility = "private"} {
          func.func nested @g() attributes {u.to = @f}
          func.func private @f()
          func.func nested @h()
        }
        "u.keep"() {to = @m::@g} : () -> ()"#;
    check(0, text, "f g m");
}

#[test]
fn nested_symbols_stay_if_they_can_be_seen_from_outside() {
    let text = r#"
        module @open { func.func nested @a() func.func private @b() }
        module @shut attributes {sym_visibility = "private"} { func.func nested @c() }
        module { func.func nested @d() }"#;
    check(1, text, "a c open shut");
    check(0, text, "open");
}

#[test]
fn depth_and_long_chains_need_no_stack() {
    const N: usize = 20_000;
    check(0, &("module {".repeat(N) + "func.func private @f()" + &"}".repeat(N)), "");
    let link = |n| format!("func.func private @f{n}() attributes {{u.to = @f{}}}\n", n + 1);
    let (mut ir, module) =
        parse(&((0..N).map(link).collect::<String>() + r#""u.keep"() {to = @f1} : () -> ()"#));
    let mut manager = PassManager::new("any");
    manager.add(SymbolDce::new());
    manager.run(&mut ir, module).unwrap();
    assert_eq!(ir.num_ops(), N + 1);
}

#[test]
fn it_runs_only_on_a_symbol_table() {
    let (mut ir, module) = parse("func.func private @f()");
    let mut manager = PassManager::new("any");
    manager.nest("any").add(SymbolDce::new());
    let error = manager.run(&mut ir, module).unwrap_err();
    assert_eq!(error.message(), "'func.func' op is not a symbol table (in the pass 'symbol-dce')");
}

#[test]
fn a_name_in_an_unknown_op_may_not_hide_the_symbol_outside() {
    let text = r#"func.func private @f() { return }
                  func.func private @unused() { return }
                  "u.wrap"() ({
                    "u.label"() {sym_name = "f"} : () -> ()
                    func.call @f() : () -> ()
                  }) : () -> ()"#;
    check(0, text, "f f");
}

#[test]
fn a_sibling_can_refer_into_a_private_module() {
    let text = r#"
        module @lib attributes {sym_visibility = "private"} {
          func.func nested @used()
          func.func private @spare()
          module @inner attributes {sym_visibility = "nested"} { func.func nested @deep() }
        }
        "u.keep"() {to = [@lib::@used, @lib::@inner::@deep]} : () -> ()"#;
    check(0, text, "deep inner lib used");
    check(1, text, "deep inner lib used");
}

#[test]
fn a_shared_list_means_other_symbols_in_another_table() {
    let text = r#"#list = [[@a], @b]
        func.func private @dead() attributes {u.to = #list}
        module @m {
          func.func private @a()
          func.func private @c()
          "u.wrap"() ({ "u.keep"() {to = #list} : () -> () }) : () -> ()
        }
        func.func private @b()
        "u.keep"() {to = #list} : () -> ()"#;
    check(0, text, "a b m");
}

#[test]
fn a_symbol_stays_while_a_detached_op_uses_a_value_in_it() {
    let (mut ir, module) = parse(
        r#"module @m attributes {sym_visibility = "private"} {
             func.func private @f(%x: i8) -> i8 attributes {u.to = @g} { return %x : i8 }
             func.func private @g()
           }
           func.func private @h(%x: i8) -> i8 attributes {u.to = @needed} { return %x : i8 }
           func.func private @needed()
           func.func private @unused()"#,
    );
    let returns: Vec<_> = module.walk(&ir).filter(|op| op.num_operands(&ir) == 1).collect();
    returns.into_iter().for_each(|op| _ = ir.clone_op(op));
    SymbolDce::new().run(&mut ir, module, &mut Default::default()).unwrap();
    let left: Vec<_> = module.walk(&ir).filter_map(|op| symbol(op, &ir)).collect();
    assert_eq!(left, ["f", "g", "m", "h", "needed"]);
    ir.check_integrity().unwrap();
}
