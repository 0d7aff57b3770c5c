use num_bigint::BigInt;

use super::{Operand, Suite};

pub(super) const WIDTHS: [Width; 11] = [
    Width(1),
    Width(3),
    Width(8),
    Width(16),
    Width(24),
    Width(32),
    Width(33),
    Width(64),
    Width(65),
    Width(96),
    Width(128),
];

#[derive(Clone, Copy)]
pub(super) struct Width(pub(super) u32);

impl Width {
    pub(super) fn ty(self) -> String {
        format!("i{}", self.0)
    }

    pub(super) fn wrap(self, bits: u128) -> u128 {
        bits & (u128::MAX >> (128 - self.0))
    }

    pub(super) fn signed(self, bits: u128) -> i128 {
        (bits << (128 - self.0)) as i128 >> (128 - self.0)
    }

    /// The least and the greatest value.
    pub(super) fn range(self, is_signed: bool) -> (i128, u128) {
        let all_ones = self.wrap(u128::MAX);
        if is_signed { (-1 << (self.0 - 1), all_ones >> 1) } else { (0, all_ones) }
    }

    pub(super) fn operand(self) -> Operand {
        let (width, pattern) = (u128::from(self.0), 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        let (sign, root) = (1 << (width - 1), 1 << (width / 2));
        let small = [0, 1, 2, 7, width - 1, root - 1, root, root + 1, sign >> 1, sign - 1, sign];
        let others =
            [sign + 1, !0, !1, !root, pattern, pattern >> 33, pattern >> 70, pattern >> 97];
        let mut values: Vec<_> = small.iter().chain(&others).map(|&bits| self.wrap(bits)).collect();
        values.sort_unstable();
        values.dedup();
        Operand { ty: self.ty(), values }
    }

    fn exact(self, bits: u128, is_signed: bool) -> BigInt {
        if is_signed { self.signed(bits).into() } else { bits.into() }
    }

    fn wrap_exact(self, exact: &BigInt) -> u128 {
        (exact & BigInt::from(self.wrap(u128::MAX))).try_into().unwrap()
    }

    fn clamp(self, exact: BigInt, is_signed: bool) -> BigInt {
        let (least, greatest) = self.range(is_signed);
        exact.clamp(least.into(), greatest.into())
    }
}

/// An operation on integers without bounds. It has no answer where LLVM's is poison or undefined.
type Exact = fn(BigInt, BigInt, Width) -> Option<BigInt>;

fn amount(b: BigInt, width: Width) -> Option<u32> {
    u32::try_from(width.wrap_exact(&b)).ok().filter(|&amount| amount < width.0)
}

fn divisor(a: &BigInt, b: BigInt, width: Width) -> Option<BigInt> {
    let overflows = b == BigInt::from(-1) && *a == BigInt::from(width.range(true).0);
    (b != BigInt::ZERO && !overflows).then_some(b)
}

const ADD: Exact = |a, b, _| Some(a + b);
const SUB: Exact = |a, b, _| Some(a - b);
const MUL: Exact = |a, b, _| Some(a * b);
const SHL: Exact = |a, b, width| Some(a << amount(b, width)?);
const SHR: Exact = |a, b, width| Some(a >> amount(b, width)?);
const DIV: Exact = |a, b, width| Some(&a / divisor(&a, b, width)?);
const REM: Exact = |a, b, width| Some(&a % divisor(&a, b, width)?);
const MIN: Exact = |a, b, _| Some(a.min(b));
const MAX: Exact = |a, b, _| Some(a.max(b));

#[test]
fn arithmetic_wraps_saturates_and_reports_overflow_at_every_width() {
    let mut suite = Suite::default();
    for width in WIDTHS {
        let (x, ty) = (&width.operand(), &*width.ty());
        let mut wrapping = |name: &str, is_signed, op: Exact| {
            suite.op((name, ""), &[x, x], ty, |[a, b, _]| {
                let exact = op(width.exact(a, is_signed), width.exact(b, is_signed), width)?;
                Some(width.wrap_exact(&exact))
            });
        };
        for (name, op) in [("add", ADD), ("sub", SUB), ("mul", MUL), ("shl", SHL), ("lshr", SHR)] {
            wrapping(name, false, op);
        }
        wrapping("ashr", true, SHR);
        wrapping("and", false, |a, b, _| Some(a & b));
        wrapping("or", false, |a, b, _| Some(a | b));
        wrapping("xor", false, |a, b, _| Some(a ^ b));
        for (s, is_signed) in [("s", true), ("u", false)] {
            wrapping(&format!("{s}div"), is_signed, DIV);
            wrapping(&format!("{s}rem"), is_signed, REM);
            wrapping(&format!("intr.{s}min"), is_signed, MIN);
            wrapping(&format!("intr.{s}max"), is_signed, MAX);
        }
        for (s, is_signed) in [("s", true), ("u", false)] {
            let exact =
                |op: Exact, a, b| op(width.exact(a, is_signed), width.exact(b, is_signed), width);
            for (name, op) in [("add", ADD), ("sub", SUB), ("shl", SHL)] {
                suite.op((&format!("intr.{s}{name}.sat"), ""), &[x, x], ty, |[a, b, _]| {
                    Some(width.wrap_exact(&width.clamp(exact(op, a, b)?, is_signed)))
                });
            }
            for (name, op) in [("add", ADD), ("sub", SUB), ("mul", MUL)] {
                let name = format!("intr.{s}{name}.with.overflow");
                suite.pair(&name, &[x, x], [ty, "i1"], |[a, b, _]| {
                    let exact = exact(op, a, b)?;
                    let overflows = width.clamp(exact.clone(), is_signed) != exact;
                    Some([width.wrap_exact(&exact), overflows.into()])
                });
            }
        }
    }
    suite.check();
}

#[test]
fn bits_are_counted_reversed_and_shifted_at_every_width() {
    let mut suite = Suite::default();
    for width in WIDTHS {
        let (x, ty, bits) = (&width.operand(), &*width.ty(), width.0);
        let mut unary = |name, properties, op: &dyn Fn(u128) -> u128| {
            suite.op((name, properties), &[x], ty, |[a, ..]| Some(width.wrap(op(a))));
        };
        let (padding, defined) = (128 - bits, "is_zero_poison = false");
        unary("intr.ctpop", "", &|a| a.count_ones().into());
        unary("intr.ctlz", defined, &|a| (a.leading_zeros() - padding).into());
        unary("intr.cttz", defined, &|a| a.trailing_zeros().min(bits).into());
        unary("intr.abs", "is_int_min_poison = false", &|a| width.signed(a).unsigned_abs());
        unary("intr.bitreverse", "", &|a| a.reverse_bits() >> padding);
        if bits % 16 == 0 {
            unary("intr.bswap", "", &|a| a.swap_bytes() >> padding);
        }

        let few = &Operand { values: x.values.iter().copied().step_by(3).collect(), ty: ty.into() };
        let reduced = |amount: u128| (amount % u128::from(bits)) as u32;
        let left =
            |a: u128, b: u128, by| width.wrap(a.unbounded_shl(by) | b.unbounded_shr(bits - by));
        for name in ["intr.fshl", "intr.fshr"] {
            let shift = |a, b, c| {
                left(a, b, if name == "intr.fshl" { reduced(c) } else { bits - reduced(c) })
            };
            suite.op((name, ""), &[few, few, x], ty, |[a, b, c]| Some(shift(a, b, c)));
            let rotation = format!("%r = llvm.{name}(%a, %a, %b) : ({ty}, {ty}, {ty}) -> {ty}");
            suite.add(&rotation, &[x, x], ty, |[a, b, _]| Some(shift(a, a, b)));
        }
    }
    suite.check();
}

#[test]
fn integers_are_compared_and_resized_at_every_width() {
    let mut suite = Suite::default();
    for width in WIDTHS {
        let (x, ty) = (&width.operand(), &*width.ty());
        for (s, is_signed) in [("s", true), ("u", false)] {
            let order = |a, b| width.exact(a, is_signed).cmp(&width.exact(b, is_signed));
            let code = format!("%r = llvm.icmp \"{s}lt\" %a, %b : {ty}");
            suite.add(&code, &[x, x], "i1", |[a, b, _]| Some(order(a, b).is_lt().into()));
            // Cranelift's optimiser makes a maximum of this, which it has only up to 64 bits.
            let code = format!(
                "%c = llvm.icmp \"{s}ge\" %a, %b : {ty}\n%r = llvm.select %c, %a, %b : i1, {ty}"
            );
            suite
                .add(&code, &[x, x], ty, |[a, b, _]| Some(if order(a, b).is_ge() { a } else { b }));
            let result = Width(width.0.max(2));
            suite.op((&format!("intr.{s}cmp"), ""), &[x, x], &result.ty(), |[a, b, _]| {
                Some(result.wrap(order(a, b) as i128 as u128))
            });
        }
        for to in WIDTHS {
            if to.0 < width.0 {
                suite.op(("trunc", ""), &[x], &to.ty(), |[a, ..]| Some(to.wrap(a)));
            } else if to.0 > width.0 {
                let extend = |[a, ..]: [u128; 3]| Some(to.wrap(width.signed(a) as u128));
                suite.op(("sext", ""), &[x], &to.ty(), extend);
            }
        }
    }
    suite.check();
}

#[test]
fn a_reduction_combines_all_lanes() {
    type Combine = fn(u8, u8) -> u8;
    let reductions: [(_, Combine); 9] = [
        ("add", u8::wrapping_add),
        ("mul", u8::wrapping_mul),
        ("and", |a, b| a & b),
        ("or", |a, b| a | b),
        ("xor", |a, b| a ^ b),
        ("umin", u8::min),
        ("umax", u8::max),
        ("smin", |a, b| (a as i8).min(b as i8) as u8),
        ("smax", |a, b| (a as i8).max(b as i8) as u8),
    ];
    let mut suite = Suite::default();
    let lanes = &Operand { ty: "vector<4xi8>".into(), ..Width(32).operand() };
    for (name, combine) in reductions {
        suite.op((&format!("intr.vector.reduce.{name}"), ""), &[lanes], "i8", |[a, ..]| {
            (a as u32).to_le_bytes().into_iter().reduce(combine).map(u128::from)
        });
    }
    suite.check();
}
