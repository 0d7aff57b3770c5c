//! Loading files: several, malformed ones, and the report on them.

use ixir::context::OpName;
use ixir::definition::Trait;
use ixir::prelude::*;
use ixir::tablegen::{load, report};

use super::{OPS, read, registry_with};

const MORE_OPS: &str = include_str!("../../tablegen/more_ops.json");

/// The error for `json`, which must leave the registry without any of its dialects.
#[track_caller]
fn error_for(json: impl AsRef<[u8]>) -> String {
    let mut registry = ixir::dialects::registry();
    let error = load(&mut registry, json).unwrap_err().to_string();
    assert_eq!(registry.dialects(), ixir::dialects::registry().dialects());
    assert!(!registry.has_op("t.apply"));
    error
}

/// `OPS`, with the first `from` in the record `name` replaced.
#[track_caller]
fn edited(name: &str, from: &str, to: &str) -> String {
    let line = OPS.lines().find(|line| line.starts_with(&format!("\"{name}\":"))).unwrap();
    assert!(line.contains(from), "{line}");
    OPS.replace(line, &line.replacen(from, to, 1))
}

#[test]
fn a_dialect_that_is_registered_or_only_mentioned_is_left_alone() {
    let mut registry = ixir::dialects::registry();
    assert_eq!(load(&mut registry, OPS).unwrap(), ["old", "t"]);
    assert!(!registry.has_op("arith.extra") && !registry.has_dialect("mentioned"));
    assert_eq!(load(&mut Registry::new(), OPS).unwrap(), ["arith", "old", "t"]);
}

#[test]
fn a_second_file_adds_the_ops_that_a_loaded_dialect_lacks() {
    let mut registry = registry_with(OPS);
    let count = |registry: &Registry| report(&Context::new(registry.clone()))[1].num_ops;
    let before = count(&registry);
    assert_eq!(load(&mut registry, MORE_OPS).unwrap(), ["t"]);
    load(&mut registry, OPS).unwrap();
    assert_eq!(count(&registry), before + 1);

    let ir = &mut Ir::new(&Context::new(registry));
    read(ir, "t.later now").unwrap();
    assert!(OpName::new(ir, "t.pure").traits(ir).contains(Trait::Pure));
}

#[test]
fn the_report_says_what_stops_each_op_and_sees_what_the_user_adds() {
    let generic = |registry| {
        let own = report(&Context::new(registry)).pop().unwrap();
        let names = Vec::from_iter(own.generic_ops.iter().flat_map(|group| group.names.clone()));
        assert_eq!(own.num_ops_with_syntax() + names.len(), own.num_ops);
        (names, own.to_string())
    };
    let (mut names, text) = generic(registry_with(OPS));
    names.sort();
    let expected = "t.by_hand t.cpp_flag t.either_index t.foreign_end t.inferred_any t.own_flags \
                    t.secret t.two_lists t.unbag";
    assert_eq!(names.join(" "), expected);
    assert!(text.contains("\n  its parser is written in C++ (1): t.by_hand"), "{text}");

    let mut registry = registry_with(OPS);
    registry.attach_format_to("t.by_hand", "attr-dict").unwrap();
    assert_eq!(generic(registry).0.len(), 8);
}

#[test]
fn a_byte_order_mark_and_utf16_are_read() {
    let units = || "\u{FEFF}".encode_utf16().chain(MORE_OPS.encode_utf16());
    let little = Vec::from_iter(units().flat_map(u16::to_le_bytes));
    let big = Vec::from_iter(units().flat_map(u16::to_be_bytes));
    for file in [&format!("\u{FEFF}{MORE_OPS}\r\n").into_bytes(), &little, &big] {
        assert_eq!(load(&mut Registry::new(), file).unwrap(), ["t"]);
    }
    assert!(error_for(&little[2..]).starts_with("not the output of"));
    assert_eq!(error_for(&little[..little.len() - 1]), "this is not text in UTF-16LE");
    assert_eq!(error_for(b"{\"\xE9\": {}}"), "this is not text in UTF-8");
}

#[test]
fn other_files_get_an_error_that_says_what_is_expected() {
    let deep = format!("{{\"a\": {}", "[".repeat(1_000_000));
    let source = include_str!("../../tablegen/ops.td");
    let version = r#"{"!tablegen_json_version": 2, "!instanceof": {}}"#;
    for file in ["", "[]", "{}", r#"{"name": "x"}"#, source, &OPS[..5000], &deep, version] {
        let error = error_for(file);
        assert!(error.starts_with("not the output of 'llvm-tblgen --dump-json': "), "{error}");
    }
    assert_eq!(error_for(version.replace('2', "1")), "the records define no dialect");
}

#[test]
fn an_ill_typed_record_is_named_with_its_field() {
    let error = error_for(edited("T_ZipOp", r#""opName":"zip""#, r#""opName":7"#));
    assert!(error.starts_with("record 'T_ZipOp' (ops.td:"), "{error}");
    assert!(error.ends_with("expected a string in 'opName'"), "{error}");
    for (from, to, expected) in [
        (r#""def":"I1""#, r#""def":"Gone""#, "refers to 'Gone', which is missing"),
        (r#""def":"I1""#, r#""def":"Pure""#, "the argument 'Pure' is no type"),
        (r#""def":"SameVariadicOperandSize""#, r#""def":"I1""#, "listed as a trait"),
        (r#""args":[["#, r#""args":[[3,"#, "expected a dag in 'arguments'"),
    ] {
        let error = error_for(edited("T_ZipOp", from, to));
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn records_that_refer_to_each_other_without_end_are_refused() {
    let cyclic = edited("Pure", r#""def":"NoMemoryEffect""#, r#""def":"Pure""#);
    assert!(error_for(cyclic).ends_with("it is defined in terms of itself"));

    let chain = |length: usize, width: usize| {
        let list = |number: usize| {
            let next =
                if number == length { "Commutes".into() } else { format!("L{}", number + 1) };
            let traits = vec![format!(r#"{{"def":"{next}"}}"#); width].join(",");
            format!(r#""L{number}":{{"!superclasses":["TraitList"],"traits":[{traits}]}},"#)
        };
        let lists = String::from_iter((0..=length).map(list));
        let records = MORE_OPS.replace(r#""traits":[]"#, r#""traits":[{"def":"L0"}]"#);
        format!(r#"{{"Commutes":{{"!superclasses":["Trait"]}},{lists}{}"#, &records[1..])
    };
    load(&mut Registry::new(), chain(50, 1)).unwrap();
    assert!(error_for(chain(10_000, 1)).contains("nested in over"));
    assert!(error_for(chain(50, 2)).contains("expand too often"));
}

/// Each record of the example in turn has each of its references point at itself, or lacks a field.
#[test]
fn no_damaged_record_causes_a_panic() {
    let json = include_str!("../../../examples/tablegen/pix.json");
    let (mut errors, mut start) = (0, 0);
    for line in json.split_inclusive('\n') {
        let name = line.split('"').nth(1).unwrap();
        for (offset, _) in line.match_indices("\":").skip(1) {
            let (before, after) = json.split_at(start + offset);
            let damaged = match after.strip_prefix("\":\"").filter(|_| before.ends_with("\"def")) {
                Some(target) => {
                    format!("{before}\":\"{name}{}", &target[target.find('"').unwrap()..])
                }
                None => format!("{before}_{after}"),
            };
            let mut registry = Registry::new();
            match load(&mut registry, damaged) {
                Ok(_) => _ = report(&Context::new(registry)),
                Err(_) => errors += 1,
            }
        }
        start += line.len();
    }
    assert!(errors > 20, "{errors}");
}
