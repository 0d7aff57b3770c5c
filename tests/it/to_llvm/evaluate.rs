//! Runs lowered functions on integers of up to 64 bits, `f32` and `f64`, all given as their bits. It
//! panics on undefined behaviour, and on a shift that gives poison.

use std::collections::HashMap;

use ixir::context::FloatFormat;
use ixir::definition::AnyBranch;
use ixir::dialects::llvm::{Call, FCmp, Func, ICmp, Switch};
use ixir::prelude::*;

pub(super) fn call(ir: &Ir, module: Op, name: &str, arguments: &[u64]) -> u64 {
    let mut functions = module.walk(ir).filter_map(|op| op.cast::<Func>(ir));
    let function = functions.find(|own| own.sym_name(ir).as_str(ir) == Some(name)).unwrap();
    let (mut block, mut passed) = (function.entry_block(ir).unwrap(), arguments.to_vec());
    let mut values = HashMap::new();
    loop {
        for (argument, &bits) in block.arguments(ir).zip(&passed) {
            values.insert(argument, bits & mask(argument, ir));
        }
        for op in block.ops(ir) {
            let inputs = Vec::from_iter(op.operands(ir).map(|operand| values[&operand]));
            let successor = match op.name(ir).as_str(ir) {
                "llvm.return" => return inputs[0],
                "llvm.br" => 0,
                "llvm.cond_br" => usize::from(inputs[0] == 0),
                "llvm.switch" => {
                    let mut cases = op.cast::<Switch>(ir).unwrap().cases(ir);
                    cases.position(|own| own.value.to_u64() == Some(inputs[0])).map_or(0, |n| n + 1)
                }
                _ => {
                    let result = op.result(ir, 0);
                    values.insert(result, evaluate(ir, module, op, &inputs) & mask(result, ir));
                    continue;
                }
            };
            let numbers = op.cast::<AnyBranch>(ir).unwrap().successor_operands(ir);
            passed = inputs[numbers[successor].clone()].to_vec();
            block = op.successor(ir, successor);
        }
    }
}

pub(super) fn signed(bits: u64, width: u32) -> i64 {
    ((bits << (64 - width)) as i64) >> (64 - width)
}

fn evaluate(ir: &Ir, module: Op, op: Op, inputs: &[u64]) -> u64 {
    let int = |n: usize| signed(inputs[n], width(op.operand(ir, n), ir));
    let float = |n: usize| match width(op.operand(ir, n), ir) {
        32 => f64::from(f32::from_bits(inputs[n] as u32)),
        _ => f64::from_bits(inputs[n]),
    };
    let bits = width(op.result(ir, 0), ir);
    let rounded = |x: f64| if bits == 32 { (x as f32).to_bits().into() } else { x.to_bits() };
    let shift = || Some(inputs[1]).filter(|&by| by < bits.into()).expect("the shift is poison");
    match op.name(ir).as_str(ir).strip_prefix("llvm.").unwrap() {
        "mlir.constant" => {
            let value = op.property(ir, "value").unwrap();
            let float = || value.as_float(ir).unwrap().bits() as u64;
            value.as_int(ir).map_or_else(float, |int| int.to_u64().unwrap())
        }
        "call" => {
            let callee = op.cast::<Call>(ir).unwrap().callee(ir).unwrap().name(ir);
            call(ir, module, callee.as_str(ir).unwrap(), inputs)
        }
        "add" => inputs[0].wrapping_add(inputs[1]),
        "sub" => inputs[0].wrapping_sub(inputs[1]),
        "mul" => inputs[0].wrapping_mul(inputs[1]),
        "udiv" => inputs[0] / inputs[1],
        "sdiv" => {
            let quotient = int(0) / int(1);
            assert_eq!(signed(quotient as u64, bits), quotient, "the division overflows");
            quotient as u64
        }
        "and" => inputs[0] & inputs[1],
        "or" => inputs[0] | inputs[1],
        "xor" => inputs[0] ^ inputs[1],
        "shl" => inputs[0] << shift(),
        "lshr" => inputs[0] >> shift(),
        "trunc" | "zext" | "bitcast" => inputs[0],
        "sext" => int(0) as u64,
        "select" => inputs[if inputs[0] == 1 { 1 } else { 2 }],
        "fpext" | "fptrunc" => rounded(float(0)),
        "sitofp" => rounded(int(0) as f64),
        "fneg" => rounded(-float(0)),
        "fadd" => rounded(float(0) + float(1)),
        "fsub" => rounded(float(0) - float(1)),
        "fmul" => rounded(float(0) * float(1)),
        "fdiv" => rounded(float(0) / float(1)),
        "intr.fabs" => rounded(float(0).abs()),
        "intr.pow" => rounded(float(0).powf(float(1))),
        "intr.copysign" => rounded(float(0).copysign(float(1))),
        "icmp" => u64::from(match op.cast::<ICmp>(ir).unwrap().predicate(ir).keyword() {
            "eq" => inputs[0] == inputs[1],
            "ne" => inputs[0] != inputs[1],
            "slt" => int(0) < int(1),
            "sge" => int(0) >= int(1),
            "ult" => inputs[0] < inputs[1],
            "ugt" => inputs[0] > inputs[1],
            "uge" => inputs[0] >= inputs[1],
            other => panic!("'{other}' is not modelled"),
        }),
        "fcmp" => u64::from(match op.cast::<FCmp>(ir).unwrap().predicate(ir).keyword() {
            "oeq" => float(0) == float(1),
            "olt" => float(0) < float(1),
            "ogt" => float(0) > float(1),
            "uno" => float(0).is_nan() || float(1).is_nan(),
            other => panic!("'{other}' is not modelled"),
        }),
        other => panic!("'{other}' is not modelled"),
    }
}

fn width(value: Value, ir: &Ir) -> u32 {
    let ty = value.ty(ir);
    ty.int_width(ir).or(ty.float_format(ir).map(FloatFormat::width)).unwrap()
}

fn mask(value: Value, ir: &Ir) -> u64 {
    u64::MAX >> (64 - width(value, ir))
}
