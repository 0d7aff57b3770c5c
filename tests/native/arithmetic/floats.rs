use rustc_apfloat::ieee::{BFloat, Double, Half, Single};
use rustc_apfloat::{Float, FloatConvert};

use super::integers::{WIDTHS, Width};
use super::{Operand, Suite};

/// A type of float. Every value of each is an `f64`.
#[derive(Clone, Copy)]
pub(super) struct Format {
    ty: &'static str,
    bits: u32,
    fraction_bits: u32,
    pub(super) decode: fn(u128) -> f64,
    pub(super) round: fn(f64) -> u128,
    from_signed: fn(i128) -> u128,
    from_unsigned: fn(u128) -> u128,
}

const fn format<F: FloatConvert<Double>>(ty: &'static str) -> Format
where
    Double: FloatConvert<F>,
{
    Format {
        ty,
        bits: F::BITS as u32,
        fraction_bits: F::PRECISION as u32 - 1,
        decode: |bits| f64::from_bits(F::from_bits(bits).convert(&mut false).value.to_bits() as u64),
        round: |value| {
            Double::from_bits(value.to_bits().into()).convert(&mut false).value.to_bits()
        },
        from_signed: |value| F::from_i128(value).value.to_bits(),
        from_unsigned: |value| F::from_u128(value).value.to_bits(),
    }
}

const F32: Format = format::<Single>("f32");
const F64: Format = format::<Double>("f64");
pub(super) const FORMATS: [Format; 4] = [format::<Half>("f16"), format::<BFloat>("bf16"), F32, F64];

pub(super) fn is_nan(ty: &str, bits: u128) -> bool {
    FORMATS.iter().any(|format| format.ty == ty && (format.decode)(bits).is_nan())
}

impl Format {
    fn sign(self) -> u128 {
        1 << (self.bits - 1)
    }

    fn infinity(self) -> u128 {
        (self.round)(f64::INFINITY)
    }

    /// The edges of each class and the `numbers`, with both signs.
    pub(super) fn operand(self, numbers: &[f64]) -> Operand {
        let (infinity, normal) = (self.infinity(), 1 << self.fraction_bits);
        let edges =
            [0, 1, normal - 1, normal, infinity - 1, infinity, infinity + 1, infinity + normal / 2];
        let sizes = numbers.iter().map(|&number| (self.round)(number)).chain(edges);
        Operand {
            ty: self.ty.into(),
            values: sizes.flat_map(|size| [size, size | self.sign()]).collect(),
        }
    }

    /// The same, and the floats on both sides of the `numbers`.
    fn operand_around(self, numbers: &[f64]) -> Operand {
        let around =
            |&number: &f64| [-1, 0, 1].map(|step| (self.round)(number).saturating_add_signed(step));
        self.operand(&numbers.iter().flat_map(around).map(self.decode).collect::<Vec<_>>())
    }
}

fn minimum(a: f64, b: f64) -> f64 {
    if a.is_nan() || b.is_nan() { f64::NAN } else { std::cmp::min_by(a, b, f64::total_cmp) }
}

fn minimum_number(a: f64, b: f64) -> f64 {
    minimum(if a.is_nan() { b } else { a }, if b.is_nan() { a } else { b })
}

type Op = fn(f64, f64) -> f64;

pub(super) const BINARY: [(&str, Op); 10] = [
    ("fadd", |a, b| a + b),
    ("fsub", |a, b| a - b),
    ("fmul", |a, b| a * b),
    ("fdiv", |a, b| a / b),
    ("frem", |a, b| a % b),
    ("intr.copysign", f64::copysign),
    ("intr.minimum", minimum),
    ("intr.maximum", |a, b| -minimum(-a, -b)),
    ("intr.minnum", minimum_number),
    ("intr.maxnum", |a, b| -minimum_number(-a, -b)),
];

/// These are exact in an `f64`, or have so many digits to spare that a second rounding does no harm.
#[test]
fn arithmetic_is_rounded_correctly_in_every_format() {
    let unary: [(_, Op); 10] = [
        ("fneg", |a, _| -a),
        ("intr.fabs", |a, _| a.abs()),
        ("intr.sqrt", |a, _| a.sqrt()),
        ("intr.ceil", |a, _| a.ceil()),
        ("intr.floor", |a, _| a.floor()),
        ("intr.trunc", |a, _| a.trunc()),
        ("intr.round", |a, _| a.round()),
        ("intr.roundeven", |a, _| a.round_ties_even()),
        ("intr.rint", |a, _| a.round_ties_even()),
        ("llvm.canonicalize", |a, _| a),
    ];
    let mut suite = Suite::default();
    for format in FORMATS {
        let Format { ty, decode, round, .. } = format;
        let x =
            &format.operand_around(&[0.5, 1.5, 2.5, 1e4, 2f64.powi(format.fraction_bits as i32)]);
        for (operands, ops) in [(&[x][..], unary), (&[x, x], BINARY)] {
            for (name, op) in ops {
                suite.op((name, ""), operands, ty, |[a, b, _]| {
                    Some(round(op(decode(a), decode(b))))
                });
            }
        }
        // A predicate has a bit for each of equal, greater, less and unordered.
        let predicates = [
            "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult",
            "ule", "une",
        ];
        let few = &format.operand(&[1.0]);
        for (outcomes, predicate) in (1..).zip(predicates) {
            let code = format!("%r = llvm.fcmp \"{predicate}\" %a, %b : {ty}");
            suite.add(&code, &[few, few], "i1", |[a, b, _]| {
                let order = decode(a).partial_cmp(&decode(b));
                Some(outcomes >> order.map_or(3, |order| (order as i32).rem_euclid(3)) & 1)
            });
        }
    }
    suite.check();
}

#[test]
fn only_fma_is_fused_and_the_rest_agrees_with_the_c_library() {
    let mut suite = Suite::default();
    macro_rules! add {
        ($float:ty, $format:expr) => {{
            let (ty, x) = ($format.ty, &$format.operand(&[0.1, 1.0, 10.0]));
            let decode = |bits| <$float>::from_bits(bits as _);
            let mut add = |name: &str, count, op: fn($float, $float, $float) -> $float| {
                suite.op((&format!("intr.{name}"), ""), &[x; 3][..count], ty, |operands| {
                    let [a, b, c] = operands.map(decode);
                    Some(op(a, b, c).to_bits().into())
                });
            };
            add("fma", 3, <$float>::mul_add);
            add("fmuladd", 3, |a, b, c| a * b + c);
            add("pow", 2, |a, b, _| a.powf(b));
            add("atan2", 2, |a, b, _| a.atan2(b));
            add("tanh", 1, |a, _, _| a.tanh());
            add("exp2", 1, |a, _, _| a.exp2());
            add("log10", 1, |a, _, _| a.log10());
            let pair = |a: $float, b: $float| Some([a, b].map(|own| own.to_bits().into()));
            suite.pair("intr.sincos", &[x], [ty; 2], |[a, ..]| {
                pair(decode(a).sin(), decode(a).cos())
            });
            suite.pair("llvm.modf", &[x], [ty; 2], |[a, ..]| {
                let a = decode(a);
                pair(if a.is_infinite() { 0.0 } else { a.fract() }.copysign(a), a.trunc())
            });
            let exponent = &Width(8).operand();
            suite.op(("intr.powi", ""), &[x, exponent], ty, |[a, b, _]| {
                Some(decode(a).powi((b as i8).into()).to_bits().into())
            });
        }};
    }
    add!(f32, F32);
    add!(f64, F64);
    suite.check();
}

#[test]
fn floats_are_classified_scaled_and_taken_apart() {
    let mut suite = Suite::default();
    for format in FORMATS {
        let Format { ty, decode, round, .. } = format;
        let x = &format.operand(&[0.7, 1.0]);
        let class = |bits: u128| {
            let (size, normal) = (bits & !format.sign(), 1 << format.fraction_bits);
            let rank =
                [1, normal, format.infinity()].iter().filter(|&&start| size >= start).count();
            match (decode(bits).is_nan(), size == bits) {
                (true, _) => usize::from(bits & (normal / 2) != 0),
                (false, true) => 6 + rank,
                (false, false) => 5 - rank,
            }
        };
        for mask in (0..10).map(|class| 1 << class).chain([0, 504, 519]) {
            let op = ("intr.is.fpclass", &*format!("bit = {mask} : i32"));
            suite.op(op, &[x], "i1", |[a, ..]| Some(mask >> class(a) & 1));
        }
        let double = |bits| Double::from_bits(decode(bits).to_bits().into());
        let encode = |value: Double| round(f64::from_bits(value.to_bits() as u64));
        for width in [Width(3), Width(32), Width(65)] {
            suite.op(("intr.ldexp", ""), &[x, &width.operand()], ty, |[a, b, _]| {
                Some(encode(double(a).scalbn(width.signed(b).clamp(-5000, 5000) as i32)))
            });
        }
        suite.pair("intr.frexp", &[x], [ty, "i32"], |[a, ..]| {
            let mut exponent = 0;
            let fraction = encode(double(a).frexp(&mut exponent));
            decode(a).is_finite().then_some([fraction, u128::from(exponent as u32)])
        });
    }
    suite.check();
}

#[test]
fn conversions_round_once_and_saturate() {
    let mut suite = Suite::default();
    for format in FORMATS {
        let Format { ty, decode, .. } = format;
        for to in FORMATS.into_iter().filter(|to| to.bits != format.bits) {
            // The midpoints after an even and an odd float, near zero, one and infinity.
            let one = (to.round)(1.0);
            let steps = [0, 1, (1 << to.fraction_bits) - 1, one, one + 1]
                .map(|bits| ((to.decode)(bits) + (to.decode)(bits + 1)) / 2.0);
            let [lower, greatest] = [2, 1].map(|down| (to.decode)(to.infinity() - down));
            let x = format
                .operand_around(&[&steps[..], &[greatest + (greatest - lower) / 2.0]].concat());
            let name = if to.bits < format.bits { "fptrunc" } else { "fpext" };
            suite.op((name, ""), &[&x], to.ty, |[a, ..]| Some((to.round)(decode(a))));
        }
        for width in WIDTHS {
            // Just at and just above a midpoint between two floats.
            let mut int = width.operand();
            let top = 1u128 << width.0.saturating_sub(2);
            let midpoint = top + (top >> (format.fraction_bits + 1));
            int.values.extend([midpoint, midpoint + 1, !midpoint].map(|bits| width.wrap(bits)));
            suite.op(("sitofp", ""), &[&int], ty, |[a, ..]| {
                Some((format.from_signed)(width.signed(a)))
            });
            suite.op(("uitofp", ""), &[&int], ty, |[a, ..]| Some((format.from_unsigned)(a)));

            let end = 2f64.powi(width.0 as i32);
            let x = &format.operand_around(&[0.5, 1.0, 2.5, end / 3.0, end / 2.0, end]);
            for (s, is_signed) in [("s", true), ("u", false)] {
                let (least, greatest) = width.range(is_signed);
                let saturate = |a: f64| match is_signed {
                    true => width.wrap((a as i128).clamp(least, greatest as i128) as u128),
                    false => (a as u128).min(greatest),
                };
                let range = least as f64..least as f64 + end;
                let exact = |a: f64| range.contains(&a).then(|| saturate(a));
                let mut add = |name: &str, oracle: &dyn Fn(f64) -> Option<u128>| {
                    suite.op((name, ""), &[x], &int.ty, |[a, ..]| oracle(decode(a)));
                };
                add(&format!("fpto{s}i"), &|a| exact(a.trunc()));
                add(&format!("llvm.fpto{s}i.sat.{}.{ty}", int.ty), &|a| Some(saturate(a)));
                if is_signed && width.0 == 64 {
                    add("intr.llround", &|a| exact(a.round()));
                    add("intr.lrint", &|a| exact(a.round_ties_even()));
                }
            }
        }
    }
    suite.check();
}
