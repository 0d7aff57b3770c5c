//! The types that properties can have, and ops with very many parts.

use ixir::context::{Context, Type};
use ixir::dialects::arith::Constant;
use ixir::ir::{Builder, Ir};
use ixir::{define_enum, define_op};

use crate::program::{check_invalid, check_round_trip, find, parse};

define_enum! {
    enum Linkage: i64 {
        Internal = 0 as "internal",
        Weak = 1 as "weak",
    }
}

define_op! {
    struct Tuned = "big.tuned" {
        properties: [
            seed / set_seed: u64,
            rate: f64,
            label: String,
            order: Vec<Linkage>,
            scale: f32 = 1.0,
            names: Vec<String> = vec![],
            weights / set_weights: Optional<Vec<f64>>,
        ],
        format: "$seed $rate $label $order (`scale` $scale^)? attr-dict",
    }

    struct Function = "big.function" {
        operands: [
            a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17, a18,
            a19, a20, a21, a22, a23, a24, a25, a26, a27, a28, a29, a30, a31, a32, a33, a34, a35,
            a36, a37, a38, a39,
        ],
        properties: [
            symbol: String,
            p0: Flag, p1: Optional<u64>, p2: f64 = 0.5,
            p3: Optional<String>, p4: Linkage = Linkage::Internal, p5: Optional<Vec<Linkage>>,
            p6: Flag, p7: Optional<u64>, p8: f64 = 0.5,
            p9: Optional<String>, p10: Linkage = Linkage::Internal, p11: Optional<Vec<Linkage>>,
            p12: Flag, p13: Optional<u64>, p14: f64 = 0.5,
            p15: Optional<String>, p16: Linkage = Linkage::Internal, p17: Optional<Vec<Linkage>>,
            p18: Flag, p19: Optional<u64>, p20: f64 = 0.5,
            p21: Optional<String>, p22: Linkage = Linkage::Internal, p23: Optional<Vec<Linkage>>,
            p24: Flag, p25: Optional<u64>, p26: f64 = 0.5,
            p27: Optional<String>, p28: Linkage = Linkage::Internal, p29: Optional<Vec<Linkage>>,
            p30: Flag, p31: Optional<u64>, p32: f64 = 0.5,
            p33: Optional<String>, p34: Linkage = Linkage::Internal, p35: Optional<Vec<Linkage>>,
            p36: Flag, p37: Optional<u64>, p38: f64 = 0.5,
            p39: Optional<String>, p40: Linkage = Linkage::Internal, p41: Optional<Vec<Linkage>>,
            p42: Flag, p43: Optional<u64>, p44: f64 = 0.5,
            p45: Optional<String>, p46: Linkage = Linkage::Internal, p47: Optional<Vec<Linkage>>,
            p48: Flag, p49: Optional<u64>, p50: f64 = 0.5,
            p51: Optional<String>, p52: Linkage = Linkage::Internal, p53: Optional<Vec<Linkage>>,
            p54: Flag, p55: Optional<u64>, p56: f64 = 0.5,
            sizes: Vec<u64>, last / set_last: Flag,
        ],
    }
}

macro_rules! op_with_flags {
    ($($flag:ident)*) => {
        define_op! { struct Flags = "big.flags" { properties: [$($flag: Flag,)* count: u64], } }
    };
}
op_with_flags! {
    a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 a11 a12 a13 a14 a15 a16 a17 a18 a19 a20 a21 a22 a23 a24 a25
    a26 a27 a28 a29 a30 a31 a32 a33 a34 a35 a36 a37 a38 a39 a40 a41 a42 a43 a44 a45 a46 a47 a48 a49
    b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 b10 b11 b12 b13 b14 b15 b16 b17 b18 b19 b20 b21 b22 b23 b24 b25
    b26 b27 b28 b29 b30 b31 b32 b33 b34 b35 b36 b37 b38 b39 b40 b41 b42 b43 b44 b45 b46 b47 b48 b49
    c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 c10 c11 c12 c13 c14 c15 c16 c17 c18 c19 c20 c21 c22 c23 c24 c25
    c26 c27 c28 c29 c30 c31 c32 c33 c34 c35 c36 c37 c38 c39 c40 c41 c42 c43 c44 c45 c46 c47 c48 c49
    d0 d1 d2 d3 d4 d5 d6 d7 d8 d9 d10 d11 d12 d13 d14 d15 d16 d17 d18 d19 d20 d21 d22 d23 d24 d25
    d26 d27 d28 d29 d30 d31 d32 d33 d34 d35 d36 d37 d38 d39 d40 d41 d42 d43 d44 d45 d46 d47 d48 d49
}

fn big() -> Context {
    let mut registry = ixir::dialects::registry();
    ixir::add_ops!(registry: Tuned, Function, Flags);
    Context::new(registry)
}

#[test]
fn an_op_has_sixty_properties_and_forty_operands() {
    let mut ir = Ir::new(&big());
    let b = &mut Builder::new(&mut ir);
    let byte = Type::integer(b, 8);
    let [x, y] = [1, 2].map(|value| Constant::int(b, byte, value).result(b));
    #[rustfmt::skip]
    let op = Function::build(
        b, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x,
        x, x, x, x, x, x, x, x, x, y, "main".into(), vec![3, u64::MAX],
    );
    op.set_last(b, true);
    op.verify(b).unwrap();
    assert_eq!(op.name(b).description(b).unwrap().properties.len(), 60);
    assert_eq!((op.a38(b), op.a39(b)), (x, y));
    assert_eq!((op.symbol(b), op.sizes(b)), ("main".into(), vec![3, u64::MAX]));
    assert_eq!((op.p54(b), op.p55(b), op.p56(b), op.last(b)), (false, None, 0.5, true));
}

#[test]
fn an_op_has_two_hundred_flags() {
    let mut ir = Ir::new(&big());
    let op = Flags::build(&mut Builder::new(&mut ir), 7);
    assert_eq!((op.count(&ir), op.d49(&ir)), (7, false));
}

#[test]
fn numbers_strings_and_lists_are_stored_exactly() {
    let mut ir = Ir::new(&big());
    let b = &mut Builder::new(&mut ir);
    let signaling = f64::from_bits(0x7FF0_0000_0000_0001);
    for rate in [0.1, -0.0, f64::MIN_POSITIVE, f64::NEG_INFINITY, signaling] {
        let op = Tuned::build(b, u64::MAX, rate, "é\n".into(), vec![Linkage::Weak]);
        op.set_weights(b, Some(vec![1.5, 2.0]));
        let (read, module) = parse(b.context(), &op.display(b).to_string());
        let op: Tuned = find(&read, module, "big.tuned").cast(&read).unwrap();
        assert_eq!((op.seed(&read), op.rate(&read).to_bits()), (u64::MAX, rate.to_bits()));
        assert_eq!((op.label(&read), op.order(&read)), ("é\n".into(), vec![Linkage::Weak]));
        assert_eq!((op.scale(&read), op.weights(&read)), (1.0, Some(vec![1.5, 2.0])));
    }
}

#[test]
fn a_format_writes_numbers_without_their_types() {
    let text = r#"big.tuned 18446744073709551615 -2.500000e-01 "x" [1, 0] scale 2.000000e+00"#;
    check_round_trip(&big(), text);
}

#[test]
fn a_value_of_the_wrong_kind_is_named() {
    let op = |rest| format!("big.tuned 1 1.0 {rest}");
    check_invalid(&big(), &op(r#""\FF" []"#), "needs 'label' to be a string in UTF-8");
    let list =
        "needs 'order' to be an array whose items are each an 'i64' for one of internal weak";
    check_invalid(&big(), &op(r#""x" [2]"#), list);
}
