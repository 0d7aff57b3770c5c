//! Entries that are corrupt.

use super::*;

// The codes of builtin entries.
const ARRAY: u64 = 0;
const DICTIONARY: u64 = 1;
const STRING: u64 = 2;
const TYPE: u64 = 6;
const UNIT: u64 = 7;
const INTEGER: u64 = 8;
const FILE_POSITION: u64 = 11;
const FUSED: u64 = 12;
const UNKNOWN: u64 = 15;
const DENSE_RESOURCE: u64 = 16;
const DENSE_ARRAY: u64 = 17;
const DENSE_ELEMENTS: u64 = 18;
const DENSE_STRINGS: u64 = 19;
const SPARSE: u64 = 20;
const INTEGER_TYPE: u64 = 0;
const TENSOR_TYPE: u64 = 13;
const TUPLE_TYPE: u64 = 15;

const I8: &[u64] = &[INTEGER_TYPE, 8 << 2];

/// A file whose op has an attribute that is the first of `attributes`. Its index is 3, and that of
/// the string attribute is 2.
fn file(attributes: &[&[u64]], types: &[&[u64]]) -> File {
    let fixed: [&[u64]; 3] = [&[UNKNOWN], &[DICTIONARY, 1, 2, 3], &[STRING, 0]];
    let entry = |numbers: &&[u64]| varints(numbers.iter().copied());
    File {
        attributes: fixed.iter().chain(attributes).map(entry).collect(),
        types: types.iter().map(entry).collect(),
        string: b"a".into(),
        ..File::default()
    }
}

#[test]
fn an_error_has_the_offset_in_the_entry() {
    let file = file(&[&[ARRAY, 2, 2, 99]], &[]);
    let offset = file.bytes().iter().position(|&byte| byte == varints([99])[0]).unwrap();
    file.check_error(&format!("at byte {offset}: there is no attribute number 99"));
}

#[test]
fn an_entry_that_nothing_uses_is_not_decoded() {
    read(&context(), &file(&[&[UNIT], &[99]], &[&[99]]).bytes()).unwrap();
}

#[test]
fn an_entry_must_be_one_valid_value() {
    let huge_tensor: &[u64] = &[TENSOR_TYPE, 1, 1 << 60, 1];
    let check =
        |attribute: &[u64], types: &[&[u64]], error| file(&[attribute], types).check_error(error);
    check(&[], &[], "cut short");
    check(&[99], &[], "no builtin attribute has the code 99");
    check(&[UNIT, 0], &[], "bytes left over after an attribute");
    check(&[STRING, 9], &[], "no string number 9");
    check(&[DICTIONARY, 1, 0, 0], &[], "expected a string");
    check(&[DICTIONARY, 2, 2, 0, 2, 0], &[], "appears twice");
    check(&[FUSED, 1, 2], &[], "attribute number 2 is not a location");
    check(&[FILE_POSITION, 2, 1 << 32, 1], &[], "does not fit in 32 bits");
    check(&[DENSE_RESOURCE, 0, 0], &[I8], "no resource number 0");
    check(&[INTEGER, 0, 0], &[&[TUPLE_TYPE, 0]], "needs an integer type");
    check(&[INTEGER, 0, 1, 0], &[&[INTEGER_TYPE, 1 << 22]], "wider than the limit");
    check(&[TYPE, 1], &[I8], "no type number 1");
    check(&[TYPE, 0], &[&[99]], "no builtin type has the code 99");
    check(&[TYPE, 0], &[&[INTEGER_TYPE, 3]], "both signed and unsigned");
    check(&[TYPE, 0], &[&[INTEGER_TYPE, 1 << 60]], "wider than the limit");
    check(&[TYPE, 0], &[&[TENSOR_TYPE, 1, 1, 1], I8], "the sizes of a tensor");
    check(&[ARRAY, 1 << 60], &[], "cannot fit");
    check(&[DENSE_ARRAY, 0, 1 << 60, 0], &[I8], "the data is not that of");
    check(&[DENSE_ELEMENTS, 0, 1 << 60], &[huge_tensor, I8], "cut short");
    check(&[DENSE_ELEMENTS, 0, 2, 0, 0], &[huge_tensor, I8], "neither one element nor");
    check(&[DENSE_STRINGS, 0, 0], &[huge_tensor, I8], "cannot fit");
}

#[test]
fn a_cycle_is_refused() {
    file(&[&[ARRAY, 1, 3]], &[]).check_error("attribute number 3 contains itself");
    file(&[&[FUSED, 1, 4], &[FUSED, 1, 3]], &[]).check_error("contains itself");
    file(&[&[TYPE, 0]], &[&[TUPLE_TYPE, 1, 0]]).check_error("type number 0 contains itself");
}

#[test]
fn a_long_chain_is_refused() {
    on_large_stack(|| {
        for (code, len) in [(ARRAY, 513), (ARRAY, 50_000), (FUSED, 50_000)] {
            let mut file = file(&[], &[]);
            file.attributes.extend((3..3 + len).map(|index| varints([code, 1, index + 1])));
            file.attributes.push(varints([UNKNOWN]));
            file.check_error("nest deeper than the limit of 512 levels");
        }
    });
}

#[test]
fn shared_entries_cannot_multiply() {
    let mut doubling = file(&[], &[]);
    doubling.attributes.extend((3..60).map(|index| varints([ARRAY, 2, index + 1, index + 1])));
    doubling.attributes.push(varints([UNIT]));
    doubling.check_error("expanded size is past the limit");

    let strings = [&[DENSE_STRINGS, 0, 0][..], &[0; 1000]].concat();
    let tensor: &[u64] = &[TENSOR_TYPE, 1, 2 * 1000, 1];
    let file_of_strings = File { string: vec![b'a'; 10_000], ..file(&[&strings], &[tensor, I8]) };
    file_of_strings.check_error("times the file's size");

    // Each of 2,000 locations copies the 2,000 parts of entry 4.
    let mut fused = file(&[], &[]);
    fused.attributes.push(varints([ARRAY, 2000].into_iter().chain(2005..4005)));
    fused.attributes.push(varints([FUSED, 2000].into_iter().chain(5..2005)));
    fused.attributes.extend((0..2000).map(|line| varints([FILE_POSITION, 2, line, 1])));
    fused.attributes.extend((0..2000).map(|_| varints([FUSED, 1, 4])));
    fused.check_error("for a file of this size");
}

#[test]
fn a_long_key_or_shape_cannot_be_checked_over_and_over() {
    let repeating = |mut file: File, entry: &[u64]| {
        file.attributes.insert(3, varints([ARRAY, 2000].into_iter().chain(6..2006)));
        file.attributes.extend((0..2000).map(|_| varints(entry.iter().copied())));
        file.check_error("for a file of this size");
    };
    let long_key = File { string: vec![b'a'; 200_000], ..file(&[&[UNIT], &[UNIT]], &[]) };
    repeating(long_key, &[DICTIONARY, 1, 2, 4]);

    // No indices and no values, for a tensor of rank 10,000.
    let high_rank = [&[TENSOR_TYPE, 10_000][..], &[2; 10_000], &[3]].concat();
    let (indices, values) = ([TENSOR_TYPE, 2, 0, 2 * 10_000, 3], [TENSOR_TYPE, 1, 0, 3]);
    let types: [&[u64]; 4] = [&high_rank, &indices, &values, &[INTEGER_TYPE, 64 << 2]];
    let parts: [&[u64]; 2] = [&[DENSE_ELEMENTS, 1, 0], &[DENSE_ELEMENTS, 2, 0]];
    repeating(file(&parts, &types), &[SPARSE, 0, 4, 5]);
}

#[test]
fn bad_text_is_an_error() {
    let mut file = encode(&context(), &holding("affine_map<(i) -> (i)>"));
    let place = file.windows(2).position(|bytes| bytes == b"->").unwrap();
    file[place] = b'+';
    let error = read(&context(), &file).map(drop).unwrap_err().to_string();
    assert!(error.contains("in the text of an attribute: expected '->'"), "{error}");

    let file = encode(&context(), "func.func private @f(!u.t)");
    let error = Ir::new(&context()).read_bytecode(file).unwrap_err().to_string();
    assert!(error.contains("the dialect 'u' is not registered"), "{error}");
}
