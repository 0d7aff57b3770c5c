//! What bytecode stores in its tables: types, attributes, locations and properties.

mod builtin;
mod damage;
#[cfg(feature = "llvm")]
mod llvm;
mod own_encodings;
mod properties;

use ixir::bytecode::ReadOptions;
use ixir::prelude::*;
use ixir::text::{ParseOptions, PrintOptions};

fn context() -> Context {
    Context::new(ixir::dialects::all())
}

fn parse(ctx: &Context, text: &str) -> (Ir, Op) {
    let mut ir = Ir::new(ctx);
    let module = ir.parse_with(text, ParseOptions::new().allow_unregistered_dialects()).unwrap();
    (ir, module)
}

fn encode(ctx: &Context, text: &str) -> Vec<u8> {
    let (ir, module) = parse(ctx, text);
    module.to_bytecode(&ir).unwrap().to_vec()
}

fn read(ctx: &Context, file: &[u8]) -> Result<(Ir, Op), Diagnostic> {
    let mut ir = Ir::new(ctx);
    let module = ir.read_bytecode_with(file, ReadOptions::new().allow_unregistered_dialects())?;
    Ok((ir, module))
}

fn print((ir, module): &(Ir, Op)) -> String {
    module.display(ir).with_options(PrintOptions::new().generic().debug_info()).to_string()
}

/// Checks that a program is the same once it has been written, and read in another context. Returns
/// the file.
#[track_caller]
fn check_round_trip(text: &str) -> Vec<u8> {
    let file = encode(&context(), text);
    assert_eq!(print(&read(&context(), &file).unwrap()), print(&parse(&context(), text)));
    file
}

/// A program with one op, which has `attribute`.
fn holding(attribute: &str) -> String {
    format!(r#""u.op"() {{a = {attribute}}} : () -> ()"#)
}

fn contains(file: &[u8], part: &str) -> bool {
    file.windows(part.len()).any(|window| window == part.as_bytes())
}

/// What `mlir-opt-22` prints for a text or a file.
fn printed_by_mlir(input: &[u8]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let mut command = std::process::Command::new("mlir-opt-22");
    command.args(["--allow-unregistered-dialect", "--mlir-print-op-generic"]).arg(file.path());
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn check_with_mlir(text: &str) {
    assert_eq!(printed_by_mlir(&encode(&context(), text)), printed_by_mlir(text.as_bytes()));
}

/// A file with one op, whose tables are given byte by byte.
#[derive(Default)]
struct File {
    is_version_5: bool,
    /// A name, and whether the writer knew it. The default is `u.op`.
    op: Option<(&'static str, bool)>,
    /// Native entries of the builtin dialect. The op's location is the first of them, and its
    /// attributes, if there is a second, are that.
    attributes: Vec<Vec<u8>>,
    types: Vec<Vec<u8>>,
    properties: Option<Vec<u8>>,
    /// The string with the index zero.
    string: Vec<u8>,
}

impl File {
    fn bytes(&self) -> Vec<u8> {
        let (name, was_registered) = self.op.unwrap_or(("u.op", false));
        let (dialect, name) = name.split_once('.').unwrap();
        let strings = [&self.string, &b"builtin"[..], dialect.as_bytes(), name.as_bytes()];
        let lengths = strings.iter().rev().map(|string| string.len() as u64 + 1);
        let mut sizes = vec![self.attributes.len() as u64, self.types.len() as u64];
        for table in [&self.attributes, &self.types].into_iter().filter(|table| !table.is_empty()) {
            sizes.extend([0, table.len() as u64]);
            sizes.extend(table.iter().map(|entry| (entry.len() as u64) << 1 | 1));
        }
        let properties = self.properties.clone().unwrap_or_default();
        let (has_attributes, has_properties) =
            (self.attributes.len() > 1, self.properties.is_some());
        let mut op = varints([2, 0]);
        op.push(u8::from(has_attributes) | u8::from(has_properties) << 6);
        op.extend(varints([0].into_iter().chain(has_attributes.then_some(1))));
        op.extend(varints(has_properties.then_some(0)));

        let mut file = b"ML\xEFR".to_vec();
        file.extend(varints([if self.is_version_5 { 5 } else { 6 }]));
        file.push(0);
        for (id, parts) in [
            (0, vec![varints([4].into_iter().chain(lengths)), strings.join(&0), vec![0]]),
            (1, vec![varints([2, 1 << 1, 2 << 1, 1, 1, 1, 3 << 1 | u64::from(was_registered)])]),
            (3, vec![varints(sizes)]),
            (2, vec![self.attributes.concat(), self.types.concat()]),
            (8, vec![varints([1, properties.len() as u64]), properties]),
            (4, vec![op]),
        ] {
            let data = parts.concat();
            file.extend([vec![id], varints([data.len() as u64]), data].concat());
        }
        file
    }

    #[track_caller]
    fn check_error(&self, expected: &str) {
        let error = read(&context(), &self.bytes()).map(drop).unwrap_err().to_string();
        assert!(error.contains("at byte ") && error.contains(expected), "{error}");
    }
}

/// Each number in one byte if it fits, and otherwise in nine.
fn varints(numbers: impl IntoIterator<Item = u64>) -> Vec<u8> {
    let varint = |number: u64| match number {
        0..128 => vec![(number << 1 | 1) as u8],
        _ => [&[0][..], &number.to_le_bytes()].concat(),
    };
    numbers.into_iter().flat_map(varint).collect()
}

/// Without optimisation, values at the limit on nesting take more stack than a test's thread has.
fn on_large_stack(test: fn()) {
    std::thread::Builder::new().stack_size(16 << 20).spawn(test).unwrap().join().unwrap();
}
