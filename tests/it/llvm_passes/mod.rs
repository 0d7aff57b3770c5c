//! The standard passes on the llvm dialect.

mod functions;
mod inline;
mod promote;
mod split;

use ixir::context::Context;
use ixir::pass::{PassManager, PassRegistry};

use crate::program::parse;

fn context() -> Context {
    thread_local!(static CONTEXT: Context = Context::new(ixir::dialects::all()));
    CONTEXT.with(Context::clone)
}

/// The program after `passes`, which must leave it valid, with single spaces and no comments.
#[track_caller]
fn run(passes: &str, text: &str) -> String {
    let (mut ir, module) = parse(&context(), text);
    module.verify(&ir).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    let pipeline = PassRegistry::standard().parse(&ir, &format!("builtin.module({passes})"));
    PassManager::from(pipeline.unwrap()).run(&mut ir, module).unwrap();
    module.verify(&ir).unwrap();
    let printed = module.display(&ir).to_string();
    let code = printed.lines().map(|line| line.split("//").next().unwrap());
    code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// Checks that `text` has these pieces, in this order.
#[track_caller]
fn check_order(text: &str, pieces: &[&str]) {
    pieces.iter().fold(text, |rest, piece| {
        rest.split_once(piece).unwrap_or_else(|| panic!("no `{piece}` in its place in\n{text}")).1
    });
}

#[track_caller]
fn check_lacks(text: &str, piece: &str) {
    assert!(!text.contains(piece), "`{piece}` is in\n{text}");
}

/// A function with `body`, in which `%slot` points to a `ty` and `%arg0` to `%arg3` have other names.
fn with_slot(ty: &str, body: &str) -> String {
    format!(
        "llvm.func @f(%p: !llvm.ptr, %byte: i8, %int: i32, %long: i64) {{
           %one = llvm.mlir.constant(1 : i32) : i32
           %slot = llvm.alloca %one x {ty} {{alignment = 16 : i64}} : (i32) -> !llvm.ptr
           {body}
           llvm.return
         }}"
    )
}

/// A `memcpy` of `length` bytes, or a `memset` if the source is `%byte`.
fn write_range(destination: &str, source: &str, length: u32) -> String {
    let (name, ty) = if source == "%byte" { ("memset", "i8") } else { ("memcpy", "!llvm.ptr") };
    format!(
        r#""llvm.intr.{name}.inline"({destination}, {source}) <{{isVolatile = false, len = {length}}}> : (!llvm.ptr, {ty}) -> ()
        "#
    )
}

/// Keeps `%x` in use.
fn use_x(ty: &str) -> String {
    format!("\n\"u.use\"(%x) : ({ty}) -> ()\n")
}

/// The attributes `#callee` and `#caller` for two functions, and `#variable` in the first.
const DEBUG_INFO: &str = r#"
    #file = #llvm.di_file<"a.c" in "/">
    #unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
    #callee = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "callee", file = #file, subprogramFlags = Definition>
    #caller = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "caller", file = #file, subprogramFlags = Definition>
    #variable = #llvm.di_local_variable<scope = #callee, name = "v">
"#;
