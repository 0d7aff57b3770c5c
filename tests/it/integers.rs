//! Integers of every width agree with plain 128-bit arithmetic, and with themselves at a greater
//! width.

use ixir::context::Int;
use ixir::context::limits::MAX_INTEGER_WIDTH;
use quickcheck::{Arbitrary, Gen};

fn wrap(width: u32, value: i128) -> i128 {
    value.unbounded_shl(128 - width).unbounded_shr(128 - width)
}

fn int(width: u32, value: i128) -> Int {
    Int::from_le_bytes(width, &value.to_le_bytes())
}

fn text(write: impl Fn(&mut Vec<u8>)) -> String {
    let mut out = Vec::new();
    write(&mut out);
    String::from_utf8(out).unwrap()
}

/// Runs every operation on `a` and `b`, cut to a `width` of less than 128.
fn check(width: u32, a: i128, b: i128) {
    let (a, b, mask) = (wrap(width, a), wrap(width, b), i128::MAX >> (127 - width));
    let (ua, ub, x, y) = (a & mask, b & mask, int(width, a), int(width, b));
    let int = |value| int(width, value);
    let signed = |(value, over): (i128, bool)| (int(value), over || wrap(width, value) != value);
    let unsigned = |(value, over): (i128, bool)| (int(value), over || value & mask != value);
    macro_rules! same {
        ($($ours:expr => $plain:expr,)*) => { $(assert_eq!($ours, $plain, "{} of {x:?} and {y:?}", stringify!($ours));)* };
    }
    let amount = (ub % (i128::from(width) + 2)) as u32;
    same! {
        x.overflowing_sadd(&y) => signed(a.overflowing_add(b)),
        x.overflowing_ssub(&y) => signed(a.overflowing_sub(b)),
        x.overflowing_smul(&y) => signed(a.overflowing_mul(b)),
        x.overflowing_uadd(&y) => unsigned(ua.overflowing_add(ub)),
        x.overflowing_usub(&y) => unsigned(ua.overflowing_sub(ub)),
        x.overflowing_umul(&y) => unsigned(ua.overflowing_mul(ub)),
        x.wrapping_neg() => int(-a),
        x.sdiv(&y) => a.checked_div(b).filter(|&quotient| wrap(width, quotient) == quotient).map(int),
        x.srem(&y) => a.checked_rem(b).map(int),
        x.udiv(&y) => ua.checked_div(ub).map(int),
        x.urem(&y) => ua.checked_rem(ub).map(int),
        [&x & &y, &x | &y, &x ^ &y, !&x] => [a & b, a | b, a ^ b, !a].map(int),
        x.shift_left(amount) => int(a.unbounded_shl(amount)),
        x.shift_right_signed(amount) => int(a.unbounded_shr(amount)),
        x.shift_right_unsigned(amount) => int(ua.unbounded_shr(amount)),
        (x.scmp(&y), x.ucmp(&y)) => (a.cmp(&b), ua.cmp(&ub)),
        (x.to_i64(), x.to_u64()) => (a.try_into().ok(), ua.try_into().ok()),
        (x.is_zero(), x.is_one(), x.is_all_ones()) => (a == 0, ua == 1, ua == mask),
        x.leading_zeros() => ua.leading_zeros() - (128 - width),
        x.trailing_zeros() => a.trailing_zeros().min(width),
        (x.sext(128), x.zext(128)) => (self::int(128, a), self::int(128, ua)),
        text(|out| x.write_signed(out)) => a.to_string(),
        text(|out| x.write_unsigned(out)) => ua.to_string(),
        Int::from_literal(width, a < 0, a.abs().to_string().as_bytes(), 10) => Some(int(a)),
        x.widening_smul(&y).1 => x.sext(256).wrapping_mul(&y.sext(256)).shift_right_signed(width).trunc(width),
        x.widening_umul(&y).1 => x.zext(256).wrapping_mul(&y.zext(256)).shift_right_signed(width).trunc(width),
    }
    let mut bytes = Vec::new();
    x.write_le_bytes(&mut bytes);
    assert_eq!(bytes, ua.to_le_bytes()[..width.div_ceil(8) as usize]);
}

#[test]
fn small_widths_are_right_on_every_pair() {
    for width in 0..=4 {
        (0..1 << (2 * width)).for_each(|pair| check(width, pair, pair >> width));
    }
}

#[test]
fn widths_around_a_word_are_right_on_edges_and_at_random() {
    let mut random = Gen::from_size_and_seed(100, 1);
    for width in [32, 63, 64, 65, 100, 127] {
        let top = 1 << (width - 1);
        let mut values = vec![0, 1, -1, top, top - 1, 1 << 63, -(1 << 63), (1 << 64) - 1];
        values.extend((0..16).map(|index| i128::arbitrary(&mut random) >> (index * 7)));
        values.iter().for_each(|&a| values.iter().for_each(|&b| check(width, a, b)));
        assert_eq!(
            [Int::signed_min(width), Int::signed_max(width)],
            [int(width, top), int(width, top - 1)]
        );
    }
}

#[test]
fn a_literal_must_fit_its_width() {
    assert_eq!(Int::from_literal(8, false, b"00fF", 16), Some(Int::from_i64(8, -1)));
    assert_eq!(
        Int::from_literal(65, false, b"18446744073709551616", 10),
        Some(Int::signed_min(65))
    );
    for (width, digits) in
        [(8, "256"), (0, "1"), (64, "18446744073709551616"), (99, ""), (99, "1_0"), (99, "0x")]
    {
        assert_eq!(Int::from_literal(width, false, digits.as_bytes(), 10), None, "{digits}");
    }
    assert_eq!(Int::from_literal(1 << 16, false, &vec![b'9'; 1_000_000], 10), None);
}

#[test]
fn a_long_literal_keeps_every_digit() {
    let digits = "9081726354".repeat(521);
    let value = Int::from_literal(MAX_INTEGER_WIDTH, true, digits.as_bytes(), 10).unwrap();
    assert_eq!(text(|out| value.write_signed(out)), format!("-{digits}"));
}

#[test]
#[should_panic(expected = "widths differ: 8 and 16")]
fn mixing_widths_is_misuse() {
    _ = Int::from_i64(8, 1).wrapping_add(&Int::from_i64(16, 1));
}
