//! The properties of loaded ops in bytecode.

use super::{OPS, ir_with};

#[test]
fn native_properties_are_stored_in_their_own_encodings() {
    let ir = &mut ir_with(OPS);
    for optional in [
        "flag, label = \"a\", level = 1 : i32, limit = [7]",
        "label = \"\", level = 0 : i32, limit = []",
    ] {
        let properties = format!(
            "count = -2 : i32, {optional}, plain = 5 : i64, sizes = array<i64: -1, 4>, \
             truth = true, words = [\"x\", \"y\"]"
        );
        let module = ir.parse(format!(r#""t.native"() <{{{properties}}}> : () -> ()"#)).unwrap();
        module.verify(ir).unwrap();
        let file = module.to_bytecode(ir).unwrap().to_vec();
        // MLIR writes `count` first, as a varint of nine bytes, and then its string, flags and enum.
        let count = [0, 0xFE, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF];
        assert!(file.windows(9).any(|bytes| bytes == count));
        let copy = ir.read_bytecode(&file).unwrap();
        assert_eq!(copy.display(ir).to_string(), module.display(ir).to_string());
    }
}

#[test]
fn an_encoding_in_cpp_is_refused() {
    let ir = &mut ir_with(OPS);
    let module = ir.parse(r#""t.own_encoding"() <{plain = 1}> : () -> ()"#).unwrap();
    let error = module.to_bytecode(ir).unwrap_err();
    assert!(error.message().contains("its encoding is written in C++"), "{}", error.message());
}

#[test]
fn an_op_that_the_file_lacks_has_its_properties_where_cpp_finds_them() {
    let ir = &mut ir_with(OPS);
    let module = ir.parse(r#""t.elsewhere"() <{n = 1 : i8}> {other} : () -> ()"#).unwrap();
    let mut file = module.to_bytecode(ir).unwrap().to_vec();
    let copy = ir.read_bytecode(&file).unwrap();
    assert_eq!(copy.display(ir).to_string(), module.display(ir).to_string());

    // MLIR does not read the note that tells the properties from the attributes.
    let note = file.windows(6).position(|bytes| bytes == b"//ixir").unwrap();
    file[note] = b' ';
    let merged = ir.read_bytecode(&file).unwrap().display(ir).to_string();
    assert!(merged.contains(r#""t.elsewhere"() {n = 1 : i8, other} :"#), "{merged}");
}
