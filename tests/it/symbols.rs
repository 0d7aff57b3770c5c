//! Symbol tables, and the scopes in which references are resolved.

use ixir::analysis::{
    RenameError, Resolution, SymbolLiveness, SymbolScope, SymbolTable, SymbolUse, Visibility,
};
use ixir::context::{Attribute, Identifier};
use ixir::ir::{Ir, Op};

use crate::program::{core, find, parse};

const PROGRAM: &str = r#"
    func.func private @f() attributes {a.outer}
    "a.top"() {refs = [@f, {deep = @lib::@f}]} : () -> ()
    module @lib attributes {a.lib} {
      func.func nested @f() attributes {a.inner}
      "a.local"() <{callee = @f}> : () -> ()
    }
    "a.box"() <{sym_name = "box"}> ({
      "a.item"() {sym_name = "item"} : () -> ()
      "a.boxed"() {body = #a.wrap<@f>} : () -> ()
    }) : () -> ()"#;

fn start() -> (Ir, Op, SymbolTable) {
    let (ir, module) = parse(&core(), PROGRAM);
    let table = SymbolTable::new(&ir, module);
    (ir, module, table)
}

fn lookup(table: &mut SymbolTable, ir: &Ir, name: &str) -> Option<Op> {
    table.lookup(ir, Identifier::new(ir, name))
}

#[test]
fn a_table_has_the_symbols_directly_in_it() {
    let (ir, module, mut table) = start();
    assert_eq!(lookup(&mut table, &ir, "f"), Some(find(&ir, module, "a.outer")));
    assert_eq!(lookup(&mut table, &ir, "box"), Some(find(&ir, module, "a.box")));
    assert_eq!(lookup(&mut table, &ir, "item"), None);
    let stated =
        ["a.outer", "a.inner", "a.item"].map(|op| find(&ir, module, op).symbol_visibility(&ir));
    assert_eq!(stated, [Visibility::Private, Visibility::Nested, Visibility::Public].map(Some));
}

#[test]
fn references_resolve_from_the_nearest_table() {
    let (ir, module, _) = start();
    let found = |name| Resolution::Found(find(&ir, module, name));
    for (user, reference, expected) in [
        ("a.top", "@f", found("a.outer")),
        ("a.top", "@lib::@f", found("a.inner")),
        ("a.top", "@box::@item", found("a.item")),
        ("a.top", "@item", Resolution::Missing),
        ("a.top", "@lib::@g", Resolution::Missing),
        ("a.top", "@f::@f", Resolution::Missing),
        ("a.top", "\"f\"", Resolution::Missing),
        ("a.top", "@box::@g", Resolution::Unknown),
        ("a.local", "@f", found("a.inner")),
        ("a.local", "@box", Resolution::Missing),
        ("a.boxed", "@item", found("a.item")),
        ("a.boxed", "@f", found("a.outer")),
        ("a.boxed", "@g", Resolution::Unknown),
    ] {
        let mut scope = SymbolScope::around(&ir, find(&ir, module, user));
        let actual = scope.resolve(Attribute::parse(&ir, reference).unwrap());
        assert_eq!(actual, expected, "{reference} from {user}");
    }
}

#[test]
fn uses_are_found_at_any_depth_and_respect_shadowing() {
    let (ir, module, table) = start();
    let users = |symbol| {
        let uses = table.uses(&ir, find(&ir, module, symbol));
        Vec::from_iter(uses.iter().map(|at| at.user.name(&ir).as_str(&ir)))
    };
    assert_eq!(users("a.outer"), ["a.top", "a.boxed"]);
    assert_eq!(users("a.inner"), ["a.top", "a.local"]);
    assert_eq!(users("a.lib"), ["a.top"]);
    assert!(users("a.item").is_empty());
}

#[test]
fn inserting_a_taken_name_makes_it_unique() {
    let (mut ir, module, mut table) = start();
    for expected in ["f_0", "f_1"] {
        let copy = ir.clone_op(find(&ir, module, "a.outer"));
        assert_eq!(table.insert(&mut ir, copy).as_bytes(&ir), expected.as_bytes());
        assert_eq!(lookup(&mut table, &ir, expected), Some(copy));
    }
    module.verify(&ir).unwrap();
}

#[test]
fn renaming_updates_every_reference_and_no_other() {
    let (mut ir, module, mut table) = start();
    let [outer, inner, lib] = ["a.outer", "a.inner", "a.lib"].map(|name| find(&ir, module, name));
    let [g, h, taken] = ["g", "h", "lib"].map(|name| Identifier::new(&ir, name));
    assert_eq!(table.rename(&mut ir, outer, taken), Err(RenameError::Taken(lib)));
    table.rename(&mut ir, outer, g).unwrap();
    SymbolTable::new(&ir, lib).rename(&mut ir, inner, h).unwrap();
    let text = module.display(&ir).to_string();
    for expected in ["[@g, {deep = @lib::@h}]", "callee = @h", "#a.wrap<@g>", "private @g()"] {
        assert!(text.contains(expected), "no {expected} in {text}");
    }
    assert_eq!((lookup(&mut table, &ir, "f"), table.lookup(&ir, g)), (None, Some(outer)));
}

#[test]
fn a_table_follows_erasure_and_rollback() {
    let (mut ir, module, mut table) = start();
    let [outer, lib] = ["a.outer", "a.lib"].map(|name| find(&ir, module, name));
    let (before, g) = (module.display(&ir).to_string(), Identifier::new(&ir, "g"));
    let mut trial = ir.transaction();
    table.rename(&mut trial, outer, g).unwrap();
    trial.erase_op(lib);
    assert_eq!(lookup(&mut table, &trial, "lib"), None);
    trial.roll_back();
    let found = ["f", "g", "lib"].map(|name| lookup(&mut table, &ir, name));
    assert_eq!(found, [Some(outer), None, Some(lib)]);
    assert_eq!(module.display(&ir).to_string(), before);
}

#[test]
fn references_in_the_types_of_values_are_found_and_renamed() {
    let source = r#"func.func private @old()
        %0 = "a.make"() : () -> !a.t<@old>
        func.func @user(%x: tuple<!a.t<@old>>) { return }
        "a.holder"() ({ ^bb0(%x: !a.t<@old>): "a.end"() : () -> () }) : () -> ()"#;
    let (mut ir, module) = parse(&core(), source);
    let mut table = SymbolTable::new(&ir, module);
    let symbol = lookup(&mut table, &ir, "old").unwrap();
    let users: Vec<Op> = table.uses(&ir, symbol).iter().map(|at| at.user).collect();
    assert!(["a.make", "a.holder"].iter().all(|name| users.contains(&find(&ir, module, name))));

    let name = Identifier::new(&ir, "new");
    table.rename(&mut ir, symbol, name).unwrap();
    module.verify(&ir).unwrap();
    let (expected, root) = parse(&core(), &source.replace("@old", "@new"));
    assert_eq!(module.display(&ir).to_string(), root.display(&expected).to_string());
}

#[test]
fn a_name_that_is_too_long_for_one_user_changes_nothing() {
    let (mut ir, module, mut table) = start();
    let many =
        (0..20).fold(Attribute::symbol_ref(&ir, "f"), |all, _| Attribute::array(&ir, &[all; 2]));
    let [symbol, last_user] = ["a.outer", "a.boxed"].map(|name| find(&ir, module, name));
    ir.set_attribute(last_user, "many", many);
    let (before, name) = (ir.revision(), Identifier::new(&ir, "g".repeat(2000)));
    assert!(matches!(table.rename(&mut ir, symbol, name), Err(RenameError::Invalid(_))));
    assert_eq!(ir.revision(), before);
    assert_eq!(lookup(&mut table, &ir, "f"), Some(symbol));
}

#[test]
fn symbols_that_are_renamed_at_once_may_swap_their_names() {
    let (mut ir, module, mut table) = start();
    let [outer, lib, boxed] = ["a.outer", "a.lib", "a.box"].map(|name| find(&ir, module, name));
    let [f, library, taken] = ["f", "lib", "box"].map(|name| Identifier::new(&ir, name));
    let before = ir.revision();
    assert_eq!(table.rename_all(&mut ir, &[(outer, f), (lib, f)]), Err(RenameError::Taken(outer)));
    let refused = table.rename_all(&mut ir, &[(outer, library), (lib, taken)]);
    assert_eq!((refused, ir.revision()), (Err(RenameError::Taken(boxed)), before));

    table.rename_all(&mut ir, &[(outer, library), (lib, f)]).unwrap();
    let text = module.display(&ir).to_string();
    for expected in ["[@lib, {deep = @f::@f}]", "callee = @f", "#a.wrap<@lib>", "module @f"] {
        assert!(text.contains(expected), "no {expected} in {text}");
    }
    assert_eq!([f, library].map(|name| table.lookup(&ir, name)), [Some(lib), Some(outer)]);
}

#[test]
fn a_shared_list_is_resolved_and_renamed_in_each_table_by_itself() {
    let source = r#"#list = [@f, [@f]]
        func.func private @f() attributes {a.outer}
        "a.before"() {to = #list} : () -> ()
        module { func.func private @f()  "a.inside"() {to = #list} : () -> () }
        "a.after"() {to = #list} : () -> ()"#;
    let (mut ir, module) = parse(&core(), source);
    let [symbol, before, inside, after] =
        ["a.outer", "a.before", "a.inside", "a.after"].map(|name| find(&ir, module, name));
    let mut table = SymbolTable::new(&ir, module);
    assert!(table.uses(&ir, symbol).iter().map(|at| at.user).eq([before, after]));
    let name = Identifier::new(&ir, "g");
    table.rename(&mut ir, symbol, name).unwrap();
    let list = |op: Op| op.attribute(&ir, "to").unwrap().display(&ir).to_string();
    assert_eq!([before, inside, after].map(list), ["[@g, [@g]]", "[@f, [@f]]", "[@g, [@g]]"]);
}

#[test]
fn one_scope_finds_the_uses_in_each_op_of_its_table() {
    let (ir, module, _) = start();
    let (mut whole, mut by_op) = (Vec::new(), Vec::new());
    SymbolUse::for_each(&ir, module, |at, path| whole.push((at, path.to_vec())));
    let mut scope = SymbolScope::around(&ir, find(&ir, module, "a.top"));
    for op in module.region(&ir, 0).ops(&ir) {
        scope.for_each_use(op, |at, path| by_op.push((at, path.to_vec())));
    }
    assert_eq!((whole.len(), &whole), (4, &by_op));
}

#[test]
fn replacing_uses_renames_no_symbol_and_enters_no_nested_table() {
    let (mut ir, module, mut table) = start();
    let [f, lib, new] = ["f", "lib", "new"].map(|name| Identifier::new(&ir, name));
    SymbolTable::replace_all_uses(&mut ir, module, f, new).unwrap();
    SymbolTable::replace_all_uses(&mut ir, module, lib, new).unwrap();
    let text = module.display(&ir).to_string();
    for expected in ["[@new, {deep = @new::@f}]", "callee = @f", "#a.wrap<@new>"] {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
    assert_eq!(lookup(&mut table, &ir, "f"), Some(find(&ir, module, "a.outer")));
}

#[test]
fn a_reference_counts_once_the_candidate_around_it_is_live() {
    let text = r#"
        "a.root"() {ref = @used} : () -> ()
        func.func @used() { return }
        func.func @a() { "a.ref"() {refs = [@b]} : () -> ()  return }
        func.func @b() { "a.ref"() {refs = [@b]} : () -> ()  call @a() : () -> ()  return }
        func.func @c() { call @used() : () -> ()  return }"#;
    let (ir, module) = parse(&core(), text);
    let [_, used, a, b, c] = Vec::from_iter(module.region(&ir, 0).ops(&ir))[..] else { panic!() };
    let mut liveness = SymbolLiveness::new(&ir, module, |op| op.symbol_name(&ir).is_some());
    assert!(liveness.dead().eq([a, b, c]) && !liveness.is_dead(used));
    liveness.keep(b);
    assert!(liveness.dead().eq([c]));
}
