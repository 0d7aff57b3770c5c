//! The steps of a compiler: each pass, and then reading and writing the llvm dialect with debug
//! information.

use ixir::context::{Attribute, Context, Location, LocationKind};
use ixir::ir::{Ir, Op};
use ixir::pass::{PassManager, PassRegistry};
use ixir::target::{llvm, native};
use ixir::text::PrintOptions;

use crate::program;
use crate::workloads::timed;

const FUNCTIONS: usize = 40;
const STATEMENTS: usize = 60;

pub(crate) fn run_pass(name: &str) {
    let (mut ir, module) = front_end_output();
    // These two have little to do until another pass has run.
    match name {
        "mem2reg" => manager(&ir, "sroa").run(&mut ir, module).unwrap(),
        "convert-to-llvm" => manager(&ir, "convert-scf-to-cf").run(&mut ir, module).unwrap(),
        _ => {}
    }
    count_pass(&mut ir, module, name);
}

pub(crate) fn run_on_lowered(workload: fn(&mut Ir, Op)) {
    let (mut ir, module) = front_end_output();
    let lowering = "convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts";
    manager(&ir, lowering).run(&mut ir, module).unwrap();
    for function in Vec::from_iter(module.region(&ir, 0).ops(&ir)) {
        add_debug_scope(&mut ir, function);
    }
    workload(&mut ir, module);
}

pub(crate) fn parse(ir: &mut Ir, module: Op) {
    let text = module.display(ir).with_options(PrintOptions::new().debug_info()).to_string();
    let mut fresh = new_ir();
    timed(|| fresh.parse(&text)).0.unwrap();
}

pub(crate) fn verify(ir: &mut Ir, module: Op) {
    timed(|| module.verify(ir)).0.unwrap();
}

pub(crate) fn print(ir: &mut Ir, module: Op) {
    let printed = module.display(ir).with_options(PrintOptions::new().debug_info());
    timed(|| printed.write_to(std::io::sink())).0.unwrap();
}

pub(crate) fn canonicalize(ir: &mut Ir, module: Op) {
    count_pass(ir, module, "canonicalize");
}

pub(crate) fn write_bytecode(ir: &mut Ir, module: Op) {
    timed(|| module.to_bytecode(ir)).0.unwrap();
}

pub(crate) fn read_bytecode(ir: &mut Ir, module: Op) {
    let (bytes, mut fresh) = (module.to_bytecode(ir).unwrap().to_vec(), new_ir());
    timed(|| fresh.read_bytecode(&bytes)).0.unwrap();
}

pub(crate) fn export(ir: &mut Ir, module: Op) {
    timed(|| llvm::export(ir, module)).0.unwrap();
}

pub(crate) fn object(ir: &mut Ir, module: Op) {
    let target = native::Target::new("x86_64-unknown-linux-gnu", native::OptLevel::None).unwrap();
    timed(|| native::object(ir, module, &target, native::Options::new())).0.unwrap();
}

pub(crate) fn load_dialect() {
    let (json, mut registry) =
        (include_str!("../../examples/tablegen/pix.json"), ixir::dialects::all());
    timed(|| ixir::tablegen::load(&mut registry, json)).0.unwrap();
}

fn new_ir() -> Ir {
    Ir::new(&Context::new(ixir::dialects::all()))
}

fn front_end_output() -> (Ir, Op) {
    let mut ir = new_ir();
    let module = ir.parse(program::with_slots(FUNCTIONS, STATEMENTS)).unwrap();
    (ir, module)
}

fn manager(ir: &Ir, passes: &str) -> PassManager<'static> {
    let mut registry = PassRegistry::standard();
    ixir::lower::register(&mut registry);
    let pipeline = registry.parse(ir, &format!("builtin.module({passes})")).unwrap();
    let mut manager = PassManager::from(pipeline);
    manager.skip_verification();
    manager
}

fn count_pass(ir: &mut Ir, module: Op, name: &str) {
    let (mut manager, before) = (manager(ir, name), ir.revision());
    timed(|| manager.run(ir, module)).0.unwrap();
    assert!(ir.revision() != before, "'{name}' has changed nothing");
}

/// Fuses the location of each op in `function` with a subprogram, as clang's output has it.
fn add_debug_scope(ir: &mut Ir, function: Op) {
    let file = r#"file = <"program.c" in "">"#;
    let unit = format!(
        "id = distinct[0]<>, sourceLanguage = DW_LANG_C, {file}, isOptimized = false, emissionKind = Full"
    );
    let subprogram = format!(
        r#"#llvm.di_subprogram<id = distinct[1]<>, compileUnit = <{unit}>, name = "f", {file},
           subprogramFlags = Definition, type = <callingConvention = DW_CC_normal>>"#
    );
    let metadata = Some(Attribute::parse(ir, subprogram).unwrap());
    for op in Vec::from_iter(function.walk(ir)) {
        let fused = LocationKind::Fused { locations: &[op.loc(ir)], metadata };
        ir.set_op_loc(op, Location::new(ir, fused).unwrap());
    }
}
