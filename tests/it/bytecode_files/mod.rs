//! Whole files of bytecode: ops, use-list orders, resources, lazy loading and bad input.

mod damage;
mod lazy;
mod round_trips;
mod stored;

use ixir::bytecode::ReadOptions;
use ixir::diagnostic::Diagnostic;
use ixir::ir::{Ir, Op};
use ixir::text::PrintOptions;

use crate::program::{core, parse};

fn options() -> ReadOptions<'static> {
    ReadOptions::new().file_name("in.bc").allow_unregistered_dialects()
}

fn read(file: &[u8]) -> Result<(Ir, Op), Diagnostic> {
    let mut ir = Ir::new(&core());
    let module = ir.read_bytecode_with(file, options());
    ir.check_integrity().unwrap();
    assert!(module.is_ok() || ir.num_ops() == 0);
    Ok((ir, module?))
}

fn encode(text: &str) -> Vec<u8> {
    let (ir, module) = parse(&core(), text);
    module.to_bytecode(&ir).unwrap().to_vec()
}

/// With all that bytecode keeps.
fn print(ir: &Ir, module: Op) -> String {
    module.display(ir).with_options(PrintOptions::new().debug_info().value_users()).to_string()
}

/// Where `part` is in `file`.
fn find(file: &[u8], part: &[u8]) -> usize {
    file.windows(part.len()).position(|window| window == part).unwrap()
}

/// A file with one op name, `u.a`, one attribute, the unknown location, and one type, `index`.
/// Each of `ops` is below 128, and is stored as a varint unless it is a [`byte`].
fn file_with_ops(ops: &[u16]) -> Vec<u8> {
    let section = |id: u8, data: &[u8]| {
        let len = (u32::try_from(data.len()).unwrap() << 4 | 0b1000).to_le_bytes();
        [&[id], &len[..], data].concat()
    };
    let varints = |numbers: &[u16]| {
        Vec::from_iter(numbers.iter().map(|&n| if n < 128 { n << 1 | 1 } else { n } as u8))
    };
    [
        b"ML\xEFR\x0dtest\0".to_vec(),
        section(0, &[&varints(&[3, 2, 2, 8])[..], b"builtin\0u\0a\0"].concat()),
        section(1, &varints(&[2, 0, 2, 1, 1, 1, 4])),
        section(3, &varints(&[1, 1, 0, 1, 26, 0, 1, 12])),
        section(2, b"loc(unknown)\0index\0"),
        section(8, &varints(&[0])),
        section(4, &varints(ops)),
    ]
    .concat()
}

/// A number that [`file_with_ops`] stores as it is.
const fn byte(value: u16) -> u16 {
    0x100 | value
}

// The bytes that say which parts an op has.
const NO_PARTS: u16 = byte(0);
const RESULTS: u16 = byte(2);
const OPERANDS: u16 = byte(4);
const SUCCESSORS: u16 = byte(8);
const REGIONS: u16 = byte(16);
const ORDERS: u16 = byte(32);

/// A file whose only op has one region, with the given data.
fn file_with_region(region: &[u16]) -> Vec<u8> {
    file_with_ops(&[&[2, 0, REGIONS, 0, 2], region].concat())
}
