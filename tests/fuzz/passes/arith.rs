//! Writing constants, and arith, index and math ops.

use super::program::{BOOL, Generator, Ty, Var, list};

pub(super) const FLOATS: [f32; 13] = [
    0.0,
    1.0,
    -0.0,
    -1.0,
    2.0,
    0.1,
    -2.5,
    16_777_216.0,
    f32::MAX,
    f32::from_bits(1),
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NAN,
];

/// The bits of one of the integers at which arithmetic changes its ways.
pub(super) fn notable_integer(width: u32, number: usize) -> u128 {
    let (ones, width) = (u128::MAX >> (128 - width), u128::from(width));
    let all = [0, 1, ones, 2, 3, ones / 2, ones / 2 + 1, ones - 1, 4, 7, width - 1, width, 0x5a5a5];
    all[number % all.len()] & ones
}

const PREDICATES: &str = "eq ne slt sle sgt sge ult ule ugt uge";

const OVERFLOW: [&str; 5] = ["", "", "overflow<nsw>", "overflow<nuw>", "overflow<nsw, nuw>"];

impl Generator<'_> {
    pub(super) fn constant(&mut self, ty: Ty) -> Var {
        let number = self.choices.below(256);
        let float = FLOATS[number % FLOATS.len()];
        let op = match (ty, notable_integer(ty.width().unwrap_or(1), number)) {
            _ if number == 255 => format!("ub.poison : {ty}"),
            (Ty::Float(32), _) => format!("arith.constant {:#x} : f32", float.to_bits()),
            (Ty::Float(_), _) => format!("arith.constant {:#x} : f64", f64::from(float).to_bits()),
            (Ty::Index, bits) => format!("arith.constant {} : index", bits as i64),
            (_, bits) => format!("arith.constant {bits} : {ty}"),
        };
        self.define_one(ty, op)
    }

    pub(super) fn arith(&mut self) {
        let (kind, ty) = (self.choices.below(8), self.ty());
        let a = self.value(ty);
        if kind >= 6 {
            return self.cast(a);
        }
        let b = self.value(ty);
        match (kind, ty) {
            (5, _) => {
                let condition = self.value(BOOL);
                self.define(&[ty], format!("arith.select {condition}, {a}, {b} : {ty}"));
            }
            (4, Ty::Float(_)) => {
                let predicate =
                    self.word("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true");
                self.define(&[BOOL], format!("arith.cmpf {predicate}, {a}, {b} : {ty}"));
            }
            (4, _) => {
                let predicate = self.word(PREDICATES);
                self.define(&[BOOL], format!("arith.cmpi {predicate}, {a}, {b} : {ty}"));
            }
            (_, Ty::Float(_)) => {
                let name =
                    self.word("addf subf mulf divf remf maximumf minimumf maxnumf minnumf negf");
                let operands = if name == "negf" { a.to_string() } else { format!("{a}, {b}") };
                let flags = if self.choices.one_in(32) { "fastmath<fast>" } else { "" };
                self.define(&[ty], format!("arith.{name} {operands} {flags} : {ty}"));
            }
            _ => self.integer_op(a, b),
        }
    }

    fn integer_op(&mut self, a: Var, b: Var) {
        let name = self.word(
            "addi subi muli andi ori xori addi subi muli andi ori xori shli shrui shrsi divui divsi \
             ceildivui ceildivsi floordivsi remui remsi maxsi minsi maxui minui \
             addui_extended mulsi_extended mului_extended",
        );
        let (ty, flags) = (
            a.ty,
            match name {
                "addi" | "subi" | "muli" | "shli" => self.pick(&OVERFLOW),
                "shrui" | "shrsi" | "divui" | "divsi" => self.pick(&["", "exact"]),
                _ => "",
            },
        );
        let op = format!("arith.{name} {a}, {b} {flags} : {ty}");
        match name {
            "addui_extended" => self.define(&[ty, BOOL], format!("{op}, i1")),
            "mulsi_extended" | "mului_extended" => self.define(&[ty, ty], op),
            _ => self.define(&[ty], op),
        }
    }

    fn cast(&mut self, value: Var) {
        let (from, to) = (value.ty, self.ty());
        let name = match (from, to) {
            (Ty::Index, Ty::Int(_)) | (Ty::Int(_), Ty::Index) => {
                self.word("index_cast index_castui")
            }
            (Ty::Index, _) | (_, Ty::Index) => return,
            (Ty::Int(a), Ty::Int(b)) if a < b => self.word("extsi extui"),
            (Ty::Int(a), Ty::Int(b)) if a > b => "trunci",
            (Ty::Float(a), Ty::Float(b)) if a < b => "extf",
            (Ty::Float(a), Ty::Float(b)) if a > b => "truncf",
            (Ty::Int(a), Ty::Float(b)) if a != b || self.choices.one_in(2) => {
                self.word("sitofp uitofp")
            }
            (Ty::Float(a), Ty::Int(b)) if a != b || self.choices.one_in(2) => {
                self.word("fptosi fptoui")
            }
            _ => "bitcast",
        };
        let flags = if name == "trunci" { self.pick(&OVERFLOW) } else { "" };
        self.define(&[to], format!("arith.{name} {value} {flags} : {from} to {to}"));
    }

    pub(super) fn index_op(&mut self) {
        let (kind, ty) = (self.choices.below(8), self.ty());
        let [a, b] = [(); 2].map(|()| self.value(Ty::Index));
        let (ty, op) = match (kind, ty) {
            (0, _) => (
                Ty::Index,
                format!("constant {}", notable_integer(64, self.choices.below(256)) as i64),
            ),
            (1, _) => (BOOL, format!("cmp {}({a}, {b})", self.word(PREDICATES))),
            (2, Ty::Int(_)) => (ty, format!("{} {a} : index to {ty}", self.word("casts castu"))),
            (3, Ty::Int(_)) => (
                Ty::Index,
                format!("{} {} : {ty} to index", self.word("casts castu"), self.value(ty)),
            ),
            _ => {
                let name = self.word(
                    "add sub mul add mul and or xor shl shrs shru maxs maxu mins minu \
                     divs divu ceildivs ceildivu floordivs rems remu",
                );
                (Ty::Index, format!("{name} {a}, {b}"))
            }
        };
        self.define(&[ty], format!("index.{op}"));
    }

    /// An op whose result is exact or correctly rounded, so that every host agrees on it.
    pub(super) fn math_op(&mut self) {
        let ty = self.ty();
        let name = self.word(match ty {
            Ty::Float(_) => "absf ceil floor trunc round roundeven sqrt copysign",
            _ => "absi ctlz cttz ctpop",
        });
        let operands = self.values(&vec![ty; if name == "copysign" { 2 } else { 1 }]);
        self.define(&[ty], format!("math.{name} {} : {ty}", list(operands)));
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        self.pick(&Vec::from_iter(words.split_whitespace()))
    }
}
