//! What the compiler says of a mistake in a declaration.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The declarations are compiled together, so that the compiler starts once.
const CASES: &[(&str, &str)] = &[
    ("operand: [a],", "there is no key `operand`. The keys are operands, results, properties,"),
    (
        "results: [r], operands: [a],",
        "`operands` is repeated or out of order. The order is operands,",
    ),
    ("traits: [Pure], traits: [Pure],", "`traits` is repeated or out of order"),
    ("operands: [a] results: [r],", "a comma is missing between `]` and `results`"),
    ("operands: [a: I1 b: I1],", "a comma is missing between `I1` and `b`"),
    ("operands: [a: Variadic<I1> b],", "a comma is missing between `>` and `b`"),
    (r#"properties: [a as "é" / set: u64 = 1 b: Flag],"#, "a comma is missing between `1` and `b`"),
    (r#"format: "`\"` attr-dict" hooks: [],"#, "and `hooks`"),
    ("traits: [Pure]", "a comma is missing after the value of `traits`"),
    ("properties: [a],", "an entry has none of the forms"),
    (
        r#"operands: [lhs: I1], format: "`a$b` $lsh attr-dict","#,
        "the format has `$lsh`, which the op does not",
    ),
];

const OTHER_CASES: &[(&str, &str)] = &[
    (
        r#"define_op! { struct A = "d.a" { operands: [a: Variadc<I1>], } }"#,
        "`Variadc<..>` is neither",
    ),
    (
        r#"define_op! { struct B = "d.b" { properties: [p: Option<u64>], } }"#,
        "write `Optional<..>`",
    ),
    (
        r#"define_data! { struct C: Type = "d.c" { parameter: [], } }"#,
        "'d.c', there is no key `parameter`",
    ),
    (
        "define_data! { struct D: Type = \"d.d\" { parameters: [\n/// A.\na: u32\n/// B.\nb: u32], } }",
        "'d.d', a comma is missing between `u32` and `#`",
    ),
    (
        r#"define_data! { struct E: Type = "d.e" { verify: |_, a| Ok(()), hook: [], } }"#,
        "'d.e', there is no key `hook`",
    ),
];

/// The newest build of the library beside this test.
fn library(directory: &Path) -> PathBuf {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let builds = paths.filter(|path| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with("libixir-") && name.ends_with(".rlib")
    });
    builds.max_by_key(|path| path.metadata().unwrap().modified().unwrap()).unwrap()
}

fn compiler_errors(source: &str) -> String {
    let (scratch, test) = (tempfile::tempdir().unwrap(), std::env::current_exe().unwrap());
    let dependencies = test.parent().unwrap();
    fs::write(scratch.path().join("mistakes.rs"), source).unwrap();
    let output = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"))
        .current_dir(&scratch)
        .args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "--error-format=short"])
        .arg(format!("--extern=ixir={}", library(dependencies).display()))
        .arg(format!("-Ldependency={}", dependencies.display()))
        .arg("mistakes.rs")
        .output()
        .unwrap();
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_mistake_in_a_declaration_is_named_at_compile_time() {
    let mut source = String::from("use ixir::{define_data, define_op, definition::I1};\n");
    for (number, (body, _)) in CASES.iter().enumerate() {
        source += &format!("define_op! {{ struct Op{number} = \"d.op{number}\" {{ {body} }} }}\n");
    }
    source.extend(OTHER_CASES.iter().map(|(declaration, _)| format!("{declaration}\n")));
    let errors = compiler_errors(&source);

    for (number, (body, message)) in CASES.iter().enumerate() {
        let start = format!("in the declaration of 'd.op{number}', ");
        let is_reported =
            errors.lines().any(|line| line.contains(&start) && line.contains(message));
        assert!(is_reported, "{body}\n{errors}");
    }
    for (declaration, message) in OTHER_CASES {
        assert!(errors.contains(message), "{declaration}\n{errors}");
    }
}
