//! The float formats that `rustc_apfloat` lacks agree with tables that MLIR made.
//! `tests/floats/generate.py` prints the tables.

use ixir::context::{Float, FloatFormat, Int, RoundingMode};

const TABLES: &str = include_str!("../floats/tables.txt");

fn formats() -> Vec<FloatFormat> {
    let mut names = Vec::from_iter(TABLES.lines().filter_map(|line| line.split(' ').next()));
    names.dedup();
    assert_eq!(names.len(), 10);
    names.into_iter().map(|name| FloatFormat::from_name(name).unwrap()).collect()
}

fn row(format: FloatFormat, name: &str) -> Vec<&'static str> {
    let start = format!("{format} {name} ");
    TABLES.lines().find_map(|line| line.strip_prefix(&start)).unwrap().split(' ').collect()
}

fn bits(entry: &str) -> u128 {
    u128::from_str_radix(entry, 16).unwrap()
}

fn floats(format: FloatFormat, name: &str) -> Vec<Float> {
    row(format, name).into_iter().map(|entry| Float::from_bits(format, bits(entry))).collect()
}

fn entry(float: Option<Float>) -> String {
    float.map_or("-".into(), |float| format!("{:X}", float.bits()))
}

/// Checks for each format that `compute` gives the row `name`, each entry with its input.
#[track_caller]
fn check(name: &str, compute: impl Fn(FloatFormat) -> Vec<(String, String)>) {
    let mut differences = Vec::new();
    for format in formats() {
        let (computed, expected) = (compute(format), row(format, name));
        assert_eq!(computed.len(), expected.len());
        for ((input, ours), theirs) in computed.into_iter().zip(expected) {
            // MLIR widens this format's NaN to an infinity.
            let is_mlir_wrong = (format, name, &*input) == (FloatFormat::F8E8M0FNU, "extf", "FF");
            if ours != if is_mlir_wrong { "7FC00000" } else { theirs } {
                differences.push(format!("{format} {name} {input}: {ours}, but MLIR has {theirs}"));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn values_are_spelled_as_in_mlir() {
    check("text", |format| {
        let spell = |value| (entry(Some(value)), Float::to_string(&value));
        floats(format, "values").into_iter().map(spell).collect()
    });
}

#[test]
fn values_widen_as_in_mlir() {
    check("extf", |format| {
        let widen = |value: Float| {
            let wide = value.convert(FloatFormat::F32, RoundingMode::default()).unwrap();
            (entry(Some(value)), entry(wide.exact.then_some(wide.value)))
        };
        floats(format, "values").into_iter().map(widen).collect()
    });
}

#[test]
fn literals_round_as_in_mlir() {
    check("parsed", |format| {
        let read = |text: &str| (text.into(), entry(Float::from_decimal(format, text)));
        row(format, "literals").into_iter().map(read).collect()
    });
}

#[test]
fn integers_round_as_in_mlir() {
    check("sitofp", |format| {
        let convert = |text: &str| {
            let int = Int::from_u64(32, bits(text) as u64);
            let rounded = Float::from_signed(format, &int, RoundingMode::default());
            (text.into(), entry(rounded.map(|rounded| rounded.value)))
        };
        row(format, "integers").into_iter().map(convert).collect()
    });
}

#[test]
fn arithmetic_is_as_in_mlir() {
    type Operation = fn(Float, Float) -> Option<Float>;
    let operations: [(&str, Operation); 5] = [
        ("addf", Float::checked_add),
        ("subf", Float::checked_sub),
        ("mulf", Float::checked_mul),
        ("divf", Float::checked_div),
        ("remf", Float::checked_rem),
    ];
    for (name, operation) in operations {
        check(name, |format| {
            let operands = floats(format, "operands");
            let pairs = operands.iter().flat_map(|&a| operands.iter().map(move |&b| (a, b)));
            pairs.map(|(a, b)| (format!("{a}, {b}"), entry(operation(a, b)))).collect()
        });
    }
}
