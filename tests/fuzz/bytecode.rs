//! Any bytes give an error or an IR, whether they are read at once or lazily, and an IR survives
//! being written as bytecode. Bytes without the magic number are text, which reaches more of the
//! writer.

use std::collections::HashMap;

use ixir::bytecode::{LazyModule, ReadOptions, is_bytecode};
use ixir::context::{AttributeKind, Context, Interned, Piece, TypeKind, Walker};
use ixir::diagnostic::Diagnostic;
use ixir::ir::{Ir, Op, Value, Walk};
use ixir::text::{ParseOptions, PrintOptions};

/// Padding for a blob's alignment can make the file of a short text longer than this.
const LONGEST_FILE: usize = 1 << 18;

/// Checks `source`. Returns the program as bytecode, if it can be read and written.
pub(crate) fn run(source: &[u8]) -> Option<Vec<u8>> {
    thread_local!(static DIALECTS: ixir::context::Registry = ixir::dialects::all());
    let mut ir = Ir::new(&Context::new(DIALECTS.with(Clone::clone)));
    let module = if is_bytecode(source) {
        read_both_ways(&mut ir, source).ok()?
    } else {
        ir.parse_with(source, ParseOptions::new().allow_unregistered_dialects()).ok()?
    };
    let is_valid = module.verify(&ir).is_ok();
    let file = match write(&ir, module) {
        Ok(file) => file?,
        Err(error) => {
            assert!(!is_valid, "{error}");
            return None;
        }
    };
    let mut other = Ir::new(&ir);
    let copy = read_both_ways(&mut other, &file).unwrap();
    if !is_bytecode(source) && has_alias_in_unknown_body(&ir, module) {
        // Writing expands the alias, after which nothing changes.
        assert_eq!(use_lists(&other, copy), use_lists(&ir, module));
        return run(&file);
    }
    let text = print(&ir, module);
    if text.contains("affine_") && print(&other, copy) != text {
        // Affine expressions are stored as text, and as in MLIR a sum may simplify further when it
        // is read again. The result must then be that of reading the printed program.
        assert_eq!(use_lists(&other, copy), use_lists(&ir, module));
        let reread = ir.parse_with(text, ParseOptions::new().allow_unregistered_dialects()).ok()?;
        assert_eq!(print(&other, copy), print(&ir, reread));
        return Some(file);
    }
    assert_same((&other, copy), (&ir, module));
    Some(file)
}

fn has_alias_in_unknown_body(ir: &Ir, module: Op) -> bool {
    let mut roots = Vec::<Interned>::new();
    for op in module.walk(ir) {
        roots.extend(op.properties(ir).into_iter().chain([op.attributes(ir)]).map(Interned::from));
        roots.push(op.loc(ir).into());
    }
    for value in values(ir, module) {
        roots.extend([Interned::from(value.ty(ir)), value.loc(ir).into()]);
    }
    let has_alias = |value| {
        let body = match value {
            Interned::Type(ty) => match ty.kind(ir) {
                TypeKind::Opaque(opaque) => opaque.body(),
                _ => &[],
            },
            Interned::Attribute(attribute) => match attribute.kind(ir) {
                AttributeKind::Opaque { opaque, .. } => opaque.body(),
                _ => &[],
            },
            Interned::Location(_) => &[],
        };
        body.iter().any(|piece| matches!(piece, Piece::TypeAlias(..) | Piece::AttributeAlias(..)))
    };
    let mut walker = Walker::new(ir);
    roots.into_iter().any(|root| walker.walk(root).any(has_alias))
}

fn write(ir: &Ir, module: Op) -> Result<Option<Vec<u8>>, Diagnostic> {
    let mut file = vec![0; LONGEST_FILE];
    let mut rest = &mut file[..];
    let fits = module.to_bytecode(ir)?.write_to(&mut rest).is_ok();
    let len = LONGEST_FILE - rest.len();
    file.truncate(len);
    Ok(fits.then_some(file))
}

fn read_both_ways(ir: &mut Ir, file: &[u8]) -> Result<Op, Diagnostic> {
    let options = ReadOptions::new().allow_unregistered_dialects();
    let module = ir.read_bytecode_with(file, options);
    check_tables(ir, module.as_ref().ok().copied());

    let mut other = Ir::new(ir);
    let mut opened = None;
    let loaded = LazyModule::open(&mut other, file, options).and_then(|mut lazy| {
        opened = Some(lazy.module());
        Vec::from_iter(lazy.unloaded()).into_iter().try_for_each(|op| lazy.load(&mut other, op))?;
        Ok(lazy.module())
    });
    check_tables(&other, opened);

    match (&module, &loaded) {
        (Ok(module), Ok(loaded)) => assert_same((&other, *loaded), (ir, *module)),
        (Err(a), Err(b)) => {
            assert!([a, b].iter().all(|error| error.message().contains(" at byte ")), "{a}\n{b}");
        }
        (Err(error), _) | (_, Err(error)) => panic!("laziness decides whether it fails: {error}"),
    }
    module
}

/// The IR is intact, and holds nothing but `module`.
fn check_tables(ir: &Ir, module: Option<Op>) {
    ir.check_integrity().unwrap();
    assert_eq!(ir.num_ops(), module.map_or(0, |module| module.walk(ir).count()));
}

#[track_caller]
fn assert_same((a, actual): (&Ir, Op), (b, expected): (&Ir, Op)) {
    let (text, expected_text) = (print(a, actual), print(b, expected));
    assert!(text == expected_text, "expected\n{expected_text}\nbut it is\n{text}");
    assert_eq!(use_lists(a, actual), use_lists(b, expected), "in\n{text}");
}

fn print(ir: &Ir, module: Op) -> String {
    let text = module.display(ir).with_options(PrintOptions::new().generic().debug_info());
    // Bytecode does not tell these two alignments of an empty blob apart.
    text.to_string().replace("\"0x01000000\"", "\"0x00000000\"")
}

/// For each value, the position of each user among the ops, and the number of its operand.
fn use_lists(ir: &Ir, module: Op) -> Vec<Vec<(usize, usize)>> {
    let positions: HashMap<Op, usize> = module.walk(ir).zip(0..).collect();
    let lists = values(ir, module).map(|value| value.uses(ir));
    lists.map(|uses| uses.map(|at| (positions[&at.owner()], at.number())).collect()).collect()
}

fn values(ir: &Ir, module: Op) -> impl Iterator<Item = Value> {
    let arguments = Walk::blocks(module).iter(ir).flat_map(|block| block.arguments(ir));
    module.walk(ir).flat_map(|op| op.results(ir)).chain(arguments)
}
