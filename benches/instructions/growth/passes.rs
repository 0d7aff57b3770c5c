//! Programs for the standard passes and the pass manager.

use ixir::context::Context;
use ixir::pass::{PassManager, PassRegistry, ViewOpGraph};

use crate::support::{
    call_ring, counted, function, lines, list, load, named, parse, shared_list, store,
};

/// Counts `steps` on the module `text`, which must then have `left` ops called `name`.
pub(crate) fn run(steps: &str, text: &str, name: &str, left: usize) {
    let (mut ir, module) = parse(text);
    let mut passes = PassRegistry::standard();
    ixir::lower::register(&mut passes);
    let pipeline = passes.parse(&ir, &format!("builtin.module({steps})"));
    let mut manager = PassManager::from(pipeline.unwrap());
    counted(|| manager.run(&mut ir, module)).unwrap();
    assert_eq!(named(&ir, module, name).len(), left);
}

/// Products of the first value with the last, the second with the last but one, and so on.
pub(crate) fn cse_mirrored_operands(n: usize) {
    let product = |i| {
        format!("%p{i} = arith.muli %v{i}, %v{} : i32\n", 2 * n - 1 - i) + &store(&format!("p{i}"))
    };
    let body = lines(2 * n, |i| load(&format!("v{i}"))) + &lines(n, product);
    run("cse", &function(&body), "arith.muli", n);
}

/// Nests that differ only in a value from outside that their innermost op uses.
pub(crate) fn cse_like_nests(n: usize) {
    let choose = |name: &str, then: &str| {
        format!("%{name} = scf.if %c -> i32 {{ {then} }} else {{ scf.yield %x : i32 }}\n")
    };
    let nest = |i| {
        let inner = choose("in", &format!("scf.yield %v{i} : i32")) + "scf.yield %in : i32";
        load(&format!("v{i}")) + &choose(&format!("r{i}"), &inner) + &store(&format!("r{i}"))
    };
    run("cse", &function(&lines(n, nest)), "scf.if", 2 * n);
}

/// Bodies that differ only in which of their own values they use: the bits of their number say.
pub(crate) fn cse_like_bodies(n: usize) {
    let body = |i: usize| {
        let step = |bit| format!("%s{} = arith.subi %s{bit}, %k{} : i32", bit + 1, i >> bit & 1);
        format!(
            "%r{i} = scf.for %k0 = %zero to %x step %one iter_args(%k1 = %x) -> i32 : i32 {{
               %s0 = arith.muli %k0, %k1 : i32
               {}
               scf.yield %s12 : i32
             }}\n",
            lines(12, step)
        ) + &store(&format!("r{i}"))
    };
    run("cse", &function(&lines(n, body)), "scf.for", n);
}

/// One deep nest without effects, with a small op of the same kind before each level.
pub(crate) fn cse_deep_nest(n: usize) {
    let open = |i| {
        format!(
            "%s{i} = scf.if %c -> i32 {{ scf.yield %x : i32 }} else {{ scf.yield %one : i32 }}
             %r{i} = scf.if %c -> i32 {{ scf.yield %s{i} : i32 }} else {{"
        )
    };
    let close = |i| format!("scf.yield %r{} : i32 }}", n - i);
    let innermost = format!("%r{n} = arith.muli %x, %x : i32\n");
    let body = lines(n, open) + &innermost + &lines(n, close) + &store("r0");
    run("cse", &function(&body), "scf.if", n + 1);
}

/// In a graph region, equal constants that one large op before them uses.
pub(crate) fn cse_graph_user(n: usize) {
    let text = format!(
        "%r = scf.execute_region -> i32 {{ {} scf.yield %s{n} : i32 }}\n{}{}",
        lines(n, |i| format!("%s{} = arith.subi %s{i}, %k{i} : i32", i + 1)),
        load("s0") + &store("r"),
        lines(n, |i| format!("%k{i} = arith.constant 1 : i32")),
    );
    run("cse", &text, "arith.constant", 1);
}

pub(crate) fn symbol_dce_shared_list(n: usize) {
    run("symbol-dce", &(shared_list(n) + "func.func private @unused()"), "func.func", 2 * n);
}

/// A nest of unknown ops that all have one name, so that each may or may not hide the one around it.
pub(crate) fn symbol_dce_hidden_names(n: usize) {
    let text = "\"u.scope\"() ({\n".repeat(n) + &"}) {sym_name = \"s\"} : () -> ()\n".repeat(n);
    run("symbol-dce", &text, "u.scope", n);
}

/// Conditionals in a row that can be merged once their conditions have been folded.
pub(crate) fn canonicalize_guards(n: usize) {
    let guarded =
        |i| format!("%g{i} = arith.andi %c, %true : i1 scf.if %g{i} {{ {} }}", store("x"));
    run("canonicalize", &function(&lines(n, guarded)), "scf.if", 1);
}

/// A loop that carries many constants, and one op that uses what each of its results folds to.
pub(crate) fn canonicalize_wide_loop(n: usize) {
    let types = list(n, |_| "i32".into());
    let body = format!(
        "{}
         %r:{n} = scf.for %i = %zero to %x step %one iter_args({}) -> ({types}) : i32 {{
           {} {} scf.yield {} : {types}
         }}
         {}
         \"u.store\"({}) : ({types}) -> ()",
        lines(n, |i| format!("%k{i} = arith.constant {i} : i32")),
        list(n, |i| format!("%a{i} = %k{i}")),
        store("i"),
        lines(n, |i| format!("%b{i} = arith.muli %a{i}, %one : i32")),
        list(n, |i| format!("%b{i}")),
        lines(n, |i| format!("%s{i} = arith.addi %r#{i}, %one : i32")),
        list(n, |i| format!("%s{i}")),
    );
    run("canonicalize", &function(&body), "arith.muli", 0);
}

/// A chain of blocks that runs against their order.
pub(crate) fn canonicalize_block_chain(n: usize) {
    let block = |i| {
        format!("^b{}(%a{i}: i32): {} cf.br ^b{i}(%a{i} : i32)", i + 1, store(&format!("a{i}")))
    };
    let body = format!("cf.br ^b{n}(%x : i32)\n{}^b0(%last: i32):", lines(n, block));
    run("canonicalize", &function(&body), "cf.br", 0);
}

/// A function pass that changes each function of a module that has an attribute for each.
pub(crate) fn nested_in_annotated_module(n: usize) {
    let attributes = list(n, |i| format!("u.size{i} = {i}"));
    let text = format!("module attributes {{{attributes}}} {{ {} }}", call_ring(n));
    run("func.func(canonicalize,cse)", &text, "arith.ori", 0);
}

/// Each argument becomes redundant only once the one before it is gone and an op has folded.
pub(crate) fn canonicalize_redundant_arguments(n: usize) {
    let join = |i| {
        let previous = if i == 0 { "x".to_owned() } else { format!("a{}", i - 1) };
        format!(
            "%o{i} = arith.ori %{previous}, %x : i32
             cf.cond_br %c, ^side{i}, ^join{i}(%o{i} : i32)
             ^side{i}: {} cf.br ^join{i}(%x : i32)
             ^join{i}(%a{i}: i32): {}",
            store("x"),
            store(&format!("a{i}"))
        )
    };
    run("canonicalize{region-simplify=aggressive}", &function(&lines(n, join)), "arith.ori", 0);
}

/// A nest of loops, each with a product that depends on none of them.
pub(crate) fn hoist_from_deep_nest(n: usize) {
    let level = |i| {
        format!("scf.for %i{i} = %zero to %x step %one : i32 {{ %v{i} = arith.muli %x, %x : i32 ")
            + &store(&format!("v{i}"))
    };
    run(
        "loop-invariant-code-motion,cse",
        &function(&(lines(n, level) + &"}".repeat(n))),
        "arith.muli",
        1,
    );
}

/// A nest of loops without effects, whose innermost op captures every counter.
pub(crate) fn hoist_deep_captures(n: usize) {
    let loops = lines(n, |i| format!("scf.for %i{i} = %zero to %one step %one : i32 {{"));
    let uses = lines(n, |i| format!("%v{i} = arith.muli %i{i}, %x : i32"));
    let nest = format!("{loops} scf.if %true {{ {uses} }} {}", "}".repeat(n));
    run("loop-invariant-code-motion", &function(&nest), "scf.for", n);
}

/// Conditionals one after another, each of which splits the same long block.
pub(crate) fn lower_many_ifs(n: usize) {
    let guard = |_| format!("scf.if %c {{ {} }}", store("x"));
    run("convert-scf-to-cf", &function(&lines(n, guard)), "cf.cond_br", n);
}

/// Conditionals that each hold all the rest.
pub(crate) fn lower_deep_ifs(n: usize) {
    let nest = "scf.if %c {".repeat(n) + &lines(n, |_| store("x") + "}");
    run("convert-scf-to-cf", &function(&nest), "cf.cond_br", n);
}

/// Each op has attributes of its own, which all hold the same long values.
pub(crate) fn draw_shared_values(n: usize) {
    let (path, shape, body) = ("@a::".repeat(n), "1x".repeat(n), "[text] ".repeat(n));
    let op = |i| {
        format!(r#""u.op"() {{a = [#path, {i}], b = [!shaped, {i}], c = [#body, {i}]}} : () -> ()"#)
    };
    let aliases = format!("#path = {path}@a  !shaped = tensor<{shape}i8>  #body = #u<{body}>\n");
    let (mut ir, module) = parse(&(aliases + &lines(n, op)));
    let mut picture = Vec::new();
    let mut manager = PassManager::new("builtin.module");
    manager.add(ViewOpGraph::new().with_writer(&mut picture));
    counted(|| manager.run(&mut ir, module)).unwrap();
    drop(manager);
    assert_eq!(String::from_utf8(picture).unwrap().matches("u.op").count(), n);
}

pub(crate) fn unclosed_brackets_in_options(n: usize) {
    let (ctx, passes) = (Context::new(ixir::dialects::registry()), PassRegistry::standard());
    let text = format!("builtin.module(symbol-privatize{{exclude={}}})", "f(,".repeat(n));
    let pipeline = counted(|| passes.parse(&ctx, &text)).unwrap();
    assert_eq!(pipeline.to_string().matches("f(").count(), n);
}
