//! Files that are cut short, corrupt, or of another version.

use super::*;

#[track_caller]
fn check_error(file: &[u8], expected: &str) {
    let error = read(file).unwrap_err().to_string();
    assert!(error.starts_with("in.bc:0:0: error: cannot read the bytecode at byte "), "{error}");
    assert!(error.contains(expected), "{error}");
}

#[test]
fn a_file_that_is_cut_anywhere_is_an_error() {
    let file = encode(include_str!("../../bytecode/core.mlir"));
    (0..file.len()).for_each(|len| check_error(&file[..len], ""));
}

#[test]
fn another_version_is_named() {
    check_error(b"ML\xEFR\x09Old\0", "at byte 4: the file has version 4 and is from 'Old'");
    check_error(b"ML\xEFR\x0fNew\x1b\0", "version 7");
    check_error(b"module {}", "at byte 0: this is not MLIR's bytecode");
}

#[test]
fn an_error_has_the_offset_and_the_producer() {
    let file = file_with_ops(&[2, 0, byte(0x80), 0]);
    check_error(&file, &format!("at byte {}: an op has a part", file.len() - 1));
    check_error(&file, "note: the file has version 6 and is from 'test'");
}

#[test]
fn sections_are_known_and_come_once() {
    let file = file_with_ops(&[0]);
    read(&file).unwrap();
    for (more, expected) in [
        (&b"\x04\x01"[..], "a second section of ops"),
        (b"\x09\x01", "no section has the id 9"),
        (b"\x05\x01", "the section of offsets of resources is missing"),
        (b"\x85\x01\x07", "an alignment of 3 is no power of two"),
    ] {
        check_error(&[&file, more].concat(), expected);
    }
}

#[test]
fn numbers_that_refer_to_nothing_are_errors() {
    check_error(&file_with_ops(&[2, 1, NO_PARTS, 0]), "no op name number 1");
    check_error(&file_with_ops(&[2, 0, SUCCESSORS, 0, 1, 0]), "no block number 0");
    check_error(&file_with_ops(&[2, 0, NO_PARTS, 0, 0]), "bytes left over after the ops");
    check_error(&file_with_region(&[1, 0, 2, 0, OPERANDS, 0, 1, 0]), "no value number 0");
    check_error(&file_with_region(&[1, 0, 2, 0, SUCCESSORS, 0, 1, 1]), "no block number 1");
    check_error(&file_with_region(&[1, 0, 2, 0, RESULTS, 0, 1, 0]), "more values than");
    check_error(&file_with_region(&[1, 1, 2, 0, OPERANDS, 0, 1, 0]), "fewer values than");
}

#[test]
fn an_order_must_fit_the_uses() {
    let with_order = |order: &[u16]| {
        let definition = [1, 1, 4, 0, RESULTS | ORDERS, 0, 1, 0];
        file_with_region(&[&definition, order, &[0, OPERANDS, 0, 2, 0, 0]].concat())
    };
    read(&with_order(&[4, 1, 0])).unwrap();
    for order in
        [&[2, 0][..], &[4, 1, 1], &[4, 0, 2], &[6, 2, 1, 0], &[3, 0], &[5, 0, 2], &[5, 0, 1]]
    {
        check_error(&with_order(order), "the order does not fit the uses");
    }
    let twice = [1, 2, 2, 0, RESULTS | ORDERS, 0, 2, 0, 0, 2, 1, 0, 1, 0];
    check_error(&file_with_region(&twice), "two orders");
}

#[test]
fn counts_are_checked_against_the_bytes_before_anything_is_allocated() {
    let huge = [byte(0), byte(0), byte(0), byte(0), byte(0), byte(0), byte(0), byte(0), byte(64)];
    for start in [&[][..], &[1], &[1, 0], &[1, 0, 2, 0, OPERANDS, 0], &[1, 0, 2, 0, REGIONS, 0]] {
        check_error(&file_with_region(&[start, &huge].concat()), "cannot fit");
    }
    // Each of these regions could hold its values, but not all of them together.
    let level = [1, 100, 2, 0, REGIONS, 0, 2];
    check_error(&file_with_region(&level.repeat(100)), "are declared than can follow");
}

#[test]
fn a_false_count_of_blocks_creates_none() {
    // The count is 2¹⁶, and the first block is invalid.
    let count = [byte(0b100), byte(0), byte(8)];
    let region = [&count[..], &[0, 2, 1, NO_PARTS], &vec![0; 1 << 16]].concat();
    let mut ir = Ir::new(&core());
    let error = ir.read_bytecode_with(file_with_region(&region), options()).unwrap_err();
    assert!(error.message().contains("no op name number 1"), "{error}");
    assert!(ir.memory_usage().blocks < 1 << 16, "{:?}", ir.memory_usage());
}

#[test]
fn names_cannot_multiply_a_long_string() {
    let dialect = "d".repeat(20_000);
    let ops = |count| -> String {
        (0..count).map(|i| format!("\"{dialect}.op{i}\"() : () -> ()\n")).collect()
    };
    read(&encode(&ops(10))).unwrap();
    check_error(&encode(&ops(100)), "the limit of 16 times the file's size");
}

#[test]
fn dialects_must_be_registered_unless_that_is_waived() {
    let error = |text| Ir::new(&core()).read_bytecode(encode(text)).unwrap_err().to_string();
    for text in [r#""u.a"() : () -> ()"#, "{-# dialect_resources: {u: {k: true}} #-}"] {
        assert!(error(text).contains("is not registered; --allow-unregistered-dialect"), "{text}");
    }
    let mut file = encode("%a = arith.constant 1 : i8");
    let name = find(&file, b"constant\0");
    file[name] = b'k';
    check_error(&file, "the dialect 'arith' has no op 'arith.konstant'");
}
