//! The syntax, checks, folds and patterns of index.

use ixir::context::Attribute;
use ixir::ir::Ir;

use super::{canonical, canonical_op, context, in_function};
use crate::program::{check_invalid, check_round_trip, check_unreadable, find, parse};

/// Numbers at which the two widths, or the signed and the unsigned order, part.
const NOTABLE: [i64; 11] =
    [0, 1, -1, 4, -7, 31, i32::MIN as i64, 1 << 31, 1 << 32, (1 << 32) + 5, i64::MIN];

fn folded(body: &str, ty: &str) -> Option<i64> {
    let (ir, op) = canonical_op(body, ty);
    op?.result(&ir, 0).constant_int(&ir)?.to_i64()
}

fn signed(value: i128, width: u32) -> i128 {
    value << (128 - width) >> (128 - width)
}

fn unsigned(value: i128, width: u32) -> i128 {
    value & ((1 << width) - 1)
}

/// What an op or predicate gives on a target of this width, unless that is undefined or poison.
fn compute(name: &str, a: i64, b: i64, width: u32) -> Option<i128> {
    let is_unsigned = name.starts_with('u') || name.ends_with('u');
    let [a, b] = [a, b].map(|x| if is_unsigned { unsigned } else { signed }(x.into(), width));
    let floor = |a: i128, b: i128| (a * b.signum()).checked_div_euclid(b.abs());
    let distance = (0..width.into()).contains(&b).then_some(b);
    let result = match name {
        "add" => a + b,
        "sub" => a - b,
        "mul" => a * b,
        "divs" | "divu" => a.checked_div(b)?,
        "ceildivs" | "ceildivu" => -floor(-a, b)?,
        "floordivs" => floor(a, b)?,
        "rems" | "remu" => a.checked_rem(b)?,
        "maxs" | "maxu" => a.max(b),
        "mins" | "minu" => a.min(b),
        "shl" => a << distance?,
        "shrs" | "shru" => a >> distance?,
        "and" => a & b,
        "or" => a | b,
        "xor" => a ^ b,
        "eq" => (a == b).into(),
        "ne" => (a != b).into(),
        "slt" | "ult" => (a < b).into(),
        "sle" | "ule" => (a <= b).into(),
        "sgt" | "ugt" => (a > b).into(),
        "sge" | "uge" => (a >= b).into(),
        _ => unreachable!("{name}"),
    };
    let overflows = name.ends_with("divs") && signed(result, width) != result;
    (!overflows).then_some(signed(result, width))
}

fn on_both(name: &str, a: i64, b: i64) -> Option<i64> {
    let (wide, narrow) = (compute(name, a, b, 64)?, compute(name, a, b, 32)?);
    (signed(wide, 32) == narrow).then_some(wide as i64)
}

fn pairs() -> impl Iterator<Item = (i64, i64, String)> {
    let constants = |a, b| (a, b, format!("%a = index.constant {a}  %b = index.constant {b}"));
    NOTABLE.into_iter().flat_map(move |a| NOTABLE.map(|b| constants(a, b)))
}

#[test]
fn each_form_of_op_round_trips() {
    check_round_trip(
        &context(),
        "func.func @f(%arg0: index) {
           %idx-4 = index.constant {a} -4
           %true = index.bool.constant true
           %0 = index.sizeof
           %1 = index.ceildivs %arg0, %0
           %2 = index.cmp ule(%arg0, %1) {other = #index<cmp_predicate sgt>}
           %3 = index.casts %arg0 : index to si32
           %4 = index.castu %2 : i1 to index
           return
         }",
    );
}

#[test]
fn the_name_of_a_predicate_is_inside_its_brackets() {
    let ctx = context();
    for text in ["#index.cmp_predicate<eq>", "#index.cmp_predicate eq", "#index<cmp_predicate>"] {
        assert!(Attribute::parse(&ctx, text).is_err(), "{text}");
    }
    let whole = "%r = index.cmp #index<cmp_predicate eq>(%x, %y)";
    assert_eq!(canonical(whole, "i1"), "index.cmp eq(%arg0, %arg1)");
    check_unreadable(&ctx, &in_function("index.cmp lt(%x, %y)"), "expected one of eq, ne");
}

#[test]
fn types_are_checked() {
    for (op, message) in [
        ("index.casts %x : index to index", "exactly one side"),
        ("index.castu %i : i32 to i64", "exactly one side"),
        ("index.casts %f : f32 to index", "an integer or index"),
        (r#""index.add"(%x, %i) : (index, i32) -> index"#, "'index'"),
        (r#""index.constant"() <{value = 1 : i64}> : () -> index"#, "an 'index'"),
        (r#""index.cmp"(%x, %x) <{pred = 0}> : (index, index) -> i1"#, "cmp_predicate"),
    ] {
        check_invalid(&context(), &in_function(op), message);
    }
}

#[test]
fn arithmetic_folds_where_both_targets_agree() {
    let names = "add sub mul divs divu ceildivs ceildivu floordivs rems remu maxs maxu mins minu \
                 shl shrs shru and or xor";
    for name in names.split(' ') {
        for (a, b, constants) in pairs() {
            let actual = folded(&format!("{constants}  %r = index.{name} %a, %b"), "index");
            // The remainder of a quotient that overflows is undefined, and so may be anything.
            if name != "rems" || compute("divs", a, b, 32).and(compute("divs", a, b, 64)).is_some()
            {
                assert_eq!(actual, on_both(name, a, b), "{name} {a}, {b}");
            }
        }
    }
}

#[test]
fn the_least_index_divided_and_rounded_up_is_negative() {
    let body = "%a = index.constant -9223372036854775808  %b = index.constant 4
                %r = index.ceildivs %a, %b";
    assert_eq!(folded(body, "index"), Some(-1 << 61));
}

const PREDICATES: [&str; 10] = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

#[test]
fn comparisons_fold_where_both_targets_agree() {
    for name in PREDICATES {
        for (a, b, constants) in pairs() {
            let actual = folded(&format!("{constants}  %r = index.cmp {name}(%a, %b)"), "i1");
            assert_eq!(actual.map(i64::abs), on_both(name, a, b), "{name} {a}, {b}");
        }
        let with_itself = folded(&format!("%r = index.cmp {name}(%x, %x)"), "i1");
        assert_eq!(with_itself.map(i64::abs), on_both(name, 0, 0));
    }
}

#[test]
fn a_minimum_or_maximum_compares_by_its_range() {
    let limits = [0, 4, -7, 1 << 31, (1 << 32) + 5];
    let extremes = [i64::MAX, i32::MAX.into()];
    for (op, name) in
        ["maxs", "maxu", "mins", "minu"].into_iter().flat_map(|op| PREDICATES.map(|p| (op, p)))
    {
        for (a, b, constants) in
            pairs().filter(|(a, b, _)| limits.contains(a) && limits.contains(b))
        {
            let inputs = NOTABLE.into_iter().chain(extremes).chain([b - 1, b, b + 1]);
            let result = |x, width| compute(name, compute(op, x, a, width)? as i64, b, width);
            let results = Vec::from_iter(inputs.flat_map(|x| [result(x, 32), result(x, 64)]));
            let expected = results[0].filter(|_| results.iter().all(|&other| other == results[0]));
            let body =
                format!("{constants}  %m = index.{op} %x, %a  %r = index.cmp {name}(%m, %b)");
            assert_eq!(folded(&body, "i1").map(|bit| bit.abs().into()), expected, "{body}");
        }
    }
}

#[test]
fn casts_fold_where_both_targets_agree() {
    assert_eq!(
        folded("%c = arith.constant -3 : i8  %r = index.casts %c : i8 to index", "index"),
        Some(-3)
    );
    assert_eq!(
        folded("%c = arith.constant -3 : i8  %r = index.castu %c : i8 to index", "index"),
        Some(253)
    );

    let fold = |cast: &str, value: i64, ty: &str| {
        let body = format!("%c = index.constant {value}  %r = index.{cast} %c : index to {ty}");
        let (ir, module): (Ir, _) = parse(&context(), &body);
        let op = find(&ir, module, &format!("index.{cast}"));
        let constants = [op.operand(&ir, 0).constant(&ir)];
        let hook = op.cast::<ixir::rewrite::AnyFold>(&ir).unwrap();
        let wanted = |text| Attribute::parse(&ir, format!("{text} : {ty}")).unwrap().into();
        hook.fold(&ir, &constants).map(|folded| folded == wanted(value as i32))
    };
    assert_eq!(fold("casts", (1 << 32) + 5, "i32"), Some(true));
    assert_eq!(fold("casts", (1 << 32) + 5, "i48"), None);
    assert_eq!(fold("casts", -1, "i128"), Some(true));
    assert_eq!(fold("castu", -1, "i64"), None);
}

#[test]
fn identities_and_patterns_apply() {
    let constants = "%0 = index.constant 0  %1 = index.constant 1  %5 = index.constant 5
                     %big = index.constant 4294967296";
    for (ops, expected) in [
        ("%r = index.add %0, %x", "argument"),
        ("%r = index.sub %x, %0", "argument"),
        ("%r = index.mul %x, %1", "argument"),
        ("%r = index.mul %x, %0", "index.constant 0"),
        ("%a = index.add %5, %x  %r = index.add %a, %1", "index.add %arg0, %idx6"),
        ("%a = index.minu %x, %5  %r = index.minu %a, %1", "index.minu %arg0, %idx1"),
        ("%a = index.minu %x, %5  %r = index.minu %a, %big", "index.minu %0, %idx4294967296"),
        ("%a = index.sub %x, %y  %r = index.cmp eq(%a, %0)", "index.cmp eq(%arg0, %arg1)"),
        ("%a = index.sub %x, %y  %r = index.cmp ne(%0, %a)", "index.cmp ne(%arg1, %arg0)"),
        ("%a = index.sub %x, %y  %r = index.cmp slt(%a, %0)", "index.cmp slt(%0, %idx0)"),
    ] {
        let ty = if ops.contains("cmp") { "i1" } else { "index" };
        assert_eq!(canonical(&format!("{constants}  {ops}"), ty), expected);
    }
}

#[test]
fn a_division_is_speculatable_if_its_divisor_is_safe_on_both_targets() {
    for (name, divisor, expected) in [
        ("divu", 3, true),
        ("divu", -1, true),
        ("remu", 0, false),
        ("divu", 1_i64 << 32, false),
        ("rems", -1, false),
        ("divs", (1 << 32) - 1, false),
    ] {
        let body = format!("%c = index.constant {divisor}  %r = index.{name} %x, %c {{it}}");
        let (ir, module) = parse(&context(), &in_function(&body));
        assert_eq!(find(&ir, module, "it").is_speculatable(&ir), expected, "{body}");
    }
}
