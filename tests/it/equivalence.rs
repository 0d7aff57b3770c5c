//! Structural equivalence of ops.

use std::hash::{DefaultHasher, Hasher};

use ixir::analysis::{Equivalence, Outside};
use ixir::context::{Location, OpName};
use ixir::ir::{BlockPoint, InsertPoint, Ir, NewOp, Op};
use quickcheck::Gen;

use crate::program::{core, find, parse};

/// Compares two ops, in both directions. They can use `%p`, `%q` and `%wide` from outside.
#[track_caller]
fn check(how: Equivalence, a: &str, b: &str, expected: bool) {
    let text = format!(
        r#"%p, %q, %wide = "a.values"() : () -> (i1, i1, i8)
           "a.pair"() ({{ {a} }}, {{ {b} }}) : () -> ()"#
    );
    let (ir, module) = parse(&core(), &text);
    let [x, y] =
        [0, 1].map(|n| find(&ir, module, "a.pair").region(&ir, n).ops(&ir).next().unwrap());
    assert_eq!([how.holds(&ir, x, y), how.holds(&ir, y, x)], [expected; 2], "{a} and {b}");
    assert_eq!(how.hash_op(&ir, x) == how.hash_op(&ir, y), expected, "hashes of {a} and {b}");
}

const MODEL: &str = r#"%r = "a.op"(%p) <{key = 1}> ({
    ^entry(%x: i1, %y: i1):
      "a.br"(%x, %later, %r)[^one, ^two] : (i1, i1, i1) -> ()
    ^one:
      %later, %other = "a.def"(%q) {note} : (i1) -> (i1, i1)
    ^two:
      %end = "a.end"() ({}, { ^b(%unused: f32): }) : () -> f64
    }) : (i1) -> i1"#;

#[test]
fn every_part_counts_but_the_names_of_values() {
    let how = Equivalence::new();
    check(how, MODEL, &MODEL.replace("%later", "%renamed").replace("^one", "^first"), true);
    for (old, new) in [
        ("a.def", "a.other"),
        ("key = 1", "key = 2"),
        ("{note}", ""),
        ("f64", "f16"),
        ("f32", "f16"),
        ("(%p)", "(%q)"),
        ("(%q)", "(%x)"),
        ("(%x, ", "(%y, "),
        ("%later, %r", "%other, %r"),
        ("%r)", "%p)"),
        ("[^one, ^two]", "[^two, ^one]"),
        ("[^one, ^two]", "[^one]"),
        ("({}, ", "("),
        ("({}, ", "({ ^empty: }, "),
        ("f32): ", "f32): \"a.more\"() : () -> ()"),
    ] {
        check(how, MODEL, &MODEL.replace(old, new), false);
    }
}

#[test]
fn locations_count_on_request() {
    let op = |argument, own| {
        format!(r#""a.op"() ({{ ^b(%x: i1 loc("{argument}")): }}) : () -> () loc("{own}")"#)
    };
    let strict = Equivalence::new().locations();
    check(strict, &op("a", "b"), &op("a", "b"), true);
    check(strict, &op("a", "b"), &op("c", "b"), false);
    check(strict, &op("a", "b"), &op("a", "c"), false);
    check(Equivalence::new(), &op("a", "b"), &op("c", "d"), true);
}

#[test]
fn operands_commute_on_request() {
    let (any_order, op) =
        (Equivalence::new().commutative(), |name, pair| format!("arith.{name} {pair} : i1"));
    check(any_order, &op("andi", "%p, %q"), &op("andi", "%q, %p"), true);
    check(any_order, &op("andi", "%p, %q"), &op("andi", "%p, %p"), false);
    check(any_order, &op("subi", "%p, %q"), &op("subi", "%q, %p"), false);
    check(Equivalence::new(), &op("andi", "%p, %q"), &op("andi", "%q, %p"), false);
    let nested =
        |pair| format!(r#""a.op"() ({{ ^b(%x: i1, %y: i1): {} }}) : () -> ()"#, op("andi", pair));
    check(any_order, &nested("%x, %p"), &nested("%p, %x"), true);
    check(any_order, &nested("%x, %p"), &nested("%p, %y"), false);
}

#[test]
fn a_function_relates_what_is_outside() {
    let text = r#"func.func @f(%p: i1, %q: i1) { "a.br"(%p, %q)[^b] : (i1, i1) -> () ^b: return }"#;
    let ctx = core();
    let ((left, a), (right, b)) = (parse(&ctx, text), parse(&ctx, text));
    let how = Equivalence::new();
    assert!(how.holds_with((&left, a), (&right, b), |_| false));
    let (a, b) = (find(&left, a, "a.br"), find(&right, b, "a.br"));
    let mut asked = Vec::new();
    assert!(how.holds_with((&left, a), (&right, b), |pair| {
        asked.push(pair);
        true
    }));
    let values = |n| Outside::Values(a.operand(&left, n), b.operand(&right, n));
    let blocks = Outside::Blocks(a.successor(&left, 0), b.successor(&right, 0));
    assert_eq!(asked, [blocks, values(0), values(1)]);
    assert!(!how.holds_with((&left, a), (&right, b), |pair| pair != values(1)));
}

#[test]
fn deep_nests_and_dropped_operands_compare() {
    let (mut ir, module) = parse(&core(), r#"%x = "a.def"() : () -> i1"#);
    let mut op = find(&ir, module, "a.def");
    let (operands, mut point) = ([op.result(&ir, 0)], InsertPoint::After(op));
    let new = NewOp::new(OpName::new(&ir, "a.nest")).operands(&operands).regions(1);
    for _ in 0..20_000 {
        op = ir.create_op_at(point, new);
        let end = BlockPoint::End(op.region(&ir, 0));
        point = InsertPoint::End(ir.create_block_at(end, &[], Location::unknown(&ir)));
    }
    let holds = |ir: &Ir, copy| Equivalence::new().holds(ir, module, copy);
    let copy = ir.clone_op(module);
    assert!(holds(&ir, copy));
    assert_eq!(Equivalence::new().hash_op(&ir, module), Equivalence::new().hash_op(&ir, copy));
    ir.drop_use(op.operand_uses(&ir).next().unwrap());
    assert!(!holds(&ir, copy));
    let copy = ir.clone_op(module);
    assert!(holds(&ir, copy));
}

fn hash_by(write: impl FnOnce(&mut DefaultHasher)) -> u64 {
    let mut hasher = DefaultHasher::new();
    write(&mut hasher);
    hasher.finish()
}

/// An op that defines `%name`. There are so few choices that many ops come out equivalent.
fn random_op(random: &mut Gen, name: &str, visible: &[&str], depth: usize) -> String {
    let own = format!("%{name}");
    let visible = [visible, &[&own]].concat();
    let kind = *random.choose(&["arith.andi", "a.op"]).unwrap();
    let count = *random.choose(&[0, 1, 2, 2, 2, 3]).unwrap();
    let operands = Vec::from_iter((0..count).map(|_| *random.choose(&visible).unwrap())).join(", ");
    let types = vec!["i1"; count].join(", ");
    let mut region = String::new();
    if kind == "a.op" && depth > 0 && count < 2 {
        let (argument, place) = (format!("%{name}_argument"), random.choose(&["a", "b"]).unwrap());
        let nested = random_op(random, &format!("{name}_nested"), &["%p", &argument], depth - 1);
        region = format!(r#"({{ ^b({argument}: i1 loc("{place}")): {nested} }})"#);
    }
    let place = random.choose(&["a", "b"]).unwrap();
    if *random.choose(&[false, false, false, true]).unwrap() {
        return format!(
            r#"{own}:2 = "{kind}"({operands}) {region} : ({types}) -> (i1, i1) loc("{place}")"#
        );
    }
    format!(r#"{own} = "{kind}"({operands}) {region} : ({types}) -> i1 loc("{place}")"#)
}

#[test]
fn random_ops_hash_alike_exactly_if_they_are_equivalent() {
    let random = &mut Gen::from_size_and_seed(1, 1);
    let ops = (0..300).map(|number| random_op(random, &format!("v{number}"), &["%p", "%q"], 2));
    let text =
        format!(r#"%p, %q = "a.values"() : () -> (i1, i1) {}"#, Vec::from_iter(ops).join("\n"));
    let (ir, module) = parse(&core(), &text);
    let plain = Equivalence::new();
    let mut counts = Vec::new();
    for how in [plain.locations(), plain, plain.commutative(), plain.commutative().locations()] {
        let hashes = |op: Op| {
            let shallow = hash_by(|hasher| how.hash_shallow(op.view(&ir), hasher));
            let shape = hash_by(|hasher| how.hash_op_with(&ir, op, hasher, |_| 0));
            (op, how.hash_op(&ir, op), shallow, shape)
        };
        let ops = Vec::from_iter(module.region(&ir, 0).ops(&ir).map(hashes));
        let mut equivalent = 0;
        for (index, &(a, full, shallow, shape)) in ops.iter().enumerate() {
            for &(b, other_full, other_shallow, other_shape) in &ops[..index] {
                let holds = how.holds(&ir, a, b);
                let pair = || format!("{how:?}\n{}\n{}", a.display(&ir), b.display(&ir));
                assert_eq!(full == other_full, holds, "{}", pair());
                assert!(!holds || shallow == other_shallow, "{}", pair());
                let same_shape = how.holds_with((&ir, a), (&ir, b), |_| true);
                assert_eq!(shape == other_shape, same_shape, "{}", pair());
                equivalent += usize::from(holds);
            }
        }
        counts.push(equivalent);
    }
    // Each option made a difference.
    assert!(100 < counts[0] && counts[0] < counts[1] && counts[1] < counts[2], "{counts:?}");
}

#[test]
fn a_hash_depends_on_no_stamp_or_seed() {
    let hashes = || {
        let text = format!(r#"%p, %q = "a.values"() : () -> (i1, i1) {MODEL}"#);
        let (ir, module) = parse(&core(), &text);
        Vec::from_iter(module.walk(&ir).map(|op| Equivalence::new().hash_op(&ir, op)))
    };
    assert_eq!(hashes(), hashes());
}
