//! Every op and every pair of ops on small types, with every input, against the interpreter.

use ixir::dialects::func::Return;
use ixir::ir::{Ir, Op, Value, ValueKind};

use super::{canonicalize, expression, parse};
use crate::interpreter::{Scalar, Stop, evaluate, refines};

const BINARY: &str = "addi subi muli shli divui divsi shrui shrsi ceildivui ceildivsi floordivsi \
                      remui remsi andi ori xori maxsi maxui minsi minui";
const FLAGS: [&str; 4] = ["", "{overflow<nsw>}", "{overflow<nuw>}", "{overflow<nsw, nuw>}"];
const FLOATS: [&str; 12] = [
    "0.0",
    "-0.0",
    "1.0",
    "-1.0",
    "0.5",
    "-2.5",
    "3.0",
    "-4.0",
    "7.5",
    "0x7F800000",
    "0xFF800000",
    "0x7FC00000",
];

#[test]
fn every_defined_op_on_constants_folds_to_its_value() {
    let exact = named("divui divsi shrui shrsi", &["{exact}"]);
    let flagged = named("addi subi muli shli", &FLAGS[1..]);
    let ops = [named(BINARY, &[""]), flagged, exact, comparisons()].concat();
    for width in [1, 4] {
        let operands = constants(width);
        for op in &ops {
            check_constant(&apply(op, &operands, &operands, ""));
        }
        for op in ["addui_extended", "mulsi_extended", "mului_extended"] {
            check_constant(&["#0", "#1"].map(|n| apply(op, &operands, &operands, n)).concat());
        }
    }
    check_constant(&casts(&constants(4), 4).into_iter().map(|cast| cast.0).collect::<Vec<_>>());
}

#[test]
fn every_op_with_one_variable_keeps_its_meaning() {
    for width in 1..=4 {
        let operands = [constants(width), vec![format!("x:i{width}")]].concat();
        let variable = &operands[operands.len() - 1..];
        let plain = [named(BINARY, &[""]), comparisons()].concat().into_iter().map(|op| (op, ""));
        let extended = named("addui_extended mulsi_extended mului_extended", &[""]);
        let extended = extended.into_iter().flat_map(|op| [(op.clone(), "#0"), (op, "#1")]);
        for (op, result) in plain.chain(extended) {
            check(&apply(&op, variable, &operands, result));
            check(&apply(&op, &operands, variable, result));
        }
    }
}

#[test]
fn every_pair_of_ops_keeps_its_meaning() {
    check_pairs(&named(BINARY, &[""]), 2);
}

#[test]
fn every_pair_of_boolean_ops_keeps_its_meaning() {
    check_pairs(&[named("addi subi muli andi ori xori", &[""]), comparisons()].concat(), 1);
}

#[test]
fn no_pair_of_flags_makes_new_poison() {
    let divisions = named("divui divsi", &["", "{exact}"]);
    check_pairs(&[named("addi subi muli", &FLAGS), divisions].concat(), 2);
}

#[test]
fn no_gathered_constant_makes_new_poison() {
    for flags in &FLAGS[1..3] {
        check_pairs(&named("addi subi muli", &[flags]), 3);
    }
}

#[test]
fn every_pair_of_casts_keeps_its_meaning() {
    let mut inputs = vec!["x:i4".to_owned()];
    for shift in named("shrui shrsi", &["", "{exact}"]) {
        inputs.extend(apply(&shift, &["x:i4".into()], &constants(4)[..4], ""));
    }
    for (inner, width) in casts(&inputs, 4) {
        check(&casts(&[inner], width).into_iter().map(|cast| cast.0).collect::<Vec<_>>());
    }
}

#[test]
fn ops_on_extensions_keep_their_meaning() {
    for width in 3..=5 {
        let extend = |name| ["ui", "si"].map(|sign| format!("ext{sign}({name}:i2):i{width}"));
        let (xs, ys) = (extend("x"), extend("y"));
        for op in [named(BINARY, &[""]), comparisons()].concat() {
            check(&apply(&op, &xs, &ys, ""));
        }
        for shift in ["shrui", "shrsi"] {
            let shifted = apply(shift, &apply("muli", &xs, &ys, ""), &constants(width)[..5], "");
            check(&shifted.iter().map(|value| format!("trunci({value}):i2")).collect::<Vec<_>>());
        }
    }
}

#[test]
fn selections_keep_their_meaning() {
    for width in [1, 2] {
        let (x, y) = (format!("x:i{width}"), format!("y:i{width}"));
        let arms =
            [x.clone(), y.clone(), format!("poison:i{width}"), format!("select(c:i1, {x}, {y})")];
        let arms = [&arms[..], &constants(width)].concat();
        let compared =
            ["eq", "ne", "ult"].map(|predicate| format!("cmpi{{{predicate}}}({x}, {y})"));
        for condition in
            compared.iter().map(String::as_str).chain(["c:i1", "xori(c:i1, true)", "true"])
        {
            let heads: Vec<_> = arms.iter().map(|arm| format!("{condition}, {arm}")).collect();
            check(&apply("select", &heads, &arms, ""));
        }
    }
}

#[test]
fn float_ops_keep_their_meaning_at_the_special_values() {
    let floats = FLOATS.map(|float| format!("{float}:f32"));
    let operands = [&floats[..], &["x:f32".into(), "negf(x:f32)".into()]].concat();
    let predicates = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true";
    let comparisons: Vec<_> = predicates.split(' ').map(|name| format!("cmpf{{{name}}}")).collect();
    let arithmetic = named("addf subf mulf divf remf maximumf minimumf maxnumf minnumf", &[""]);
    for op in arithmetic.iter().chain(&comparisons) {
        check(&apply(op, &operands, &operands, ""));
    }
    for op in &comparisons {
        check(&apply(op, &["sitofp(x:i3):f32".into(), "uitofp(x:i3):f32".into()], &floats, ""));
    }
}

/// Every way to feed one op into another, with constants or variables as the other operands.
fn check_pairs(ops: &[String], width: u32) {
    let [x, y] = ["x", "y"].map(|name| vec![format!("{name}:i{width}")]);
    let (constants, variables) = (constants(width), [x.clone(), y.clone()].concat());
    let others = [constants.clone(), variables].concat();
    for inner in ops {
        let inner = [apply(inner, &x, &others, ""), apply(inner, &constants, &x, "")].concat();
        for outer in ops {
            check(&[apply(outer, &inner, &others, ""), apply(outer, &others, &inner, "")].concat());
        }
    }
}

/// The canonical form of each expression refines it, for all inputs.
fn check(expressions: &[String]) {
    compare(expressions, |text, before, after| {
        if before.is_like(after) {
            return;
        }
        let mut inputs = vec![Vec::new()];
        for argument in before.arguments() {
            let extend = |others: &Vec<_>| {
                let values = values_of(before.ir, argument.1).into_iter();
                values
                    .map(|value| [others, &[(argument.0, value)][..]].concat())
                    .collect::<Vec<_>>()
            };
            inputs = inputs.iter().flat_map(extend).collect();
        }
        for input in &inputs {
            let [old, new] = [before, after].map(|term| term.run(input).map(|result| vec![result]));
            assert_ne!(old, Err(Stop::Unsupported), "{text}");
            assert!(refines(&old, &new), "{text} on {input:?} was {old:?} and is {new:?}");
        }
    });
}

/// Each expression that has a value becomes that constant.
fn check_constant(expressions: &[String]) {
    compare(expressions, |text, before, after| match before.run(&[]) {
        Err(Stop::Undefined) | Ok(Scalar::Poison) => {}
        value => {
            assert!(after.value.constant(after.ir).is_some(), "{text} is not folded");
            assert_eq!(after.run(&[]), value, "{text}");
        }
    });
}

fn compare(expressions: &[String], judge: impl Fn(&str, Term<'_>, Term<'_>)) {
    let source = expression::to_program(&expressions.join(", "));
    let programs = [parse(&source), canonicalize(&source)];
    let [before, after] = programs.each_ref().map(|(ir, module)| {
        let end = module.walk(ir).find(|op| op.is::<Return>(ir)).unwrap();
        end.operands(ir).map(move |value| Term { ir, value })
    });
    before.zip(after).zip(expressions).for_each(|((old, new), text)| judge(text, old, new));
}

/// A value with all that computes it. Running it alone keeps others' undefined behaviour out.
#[derive(Clone, Copy)]
struct Term<'a> {
    ir: &'a Ir,
    value: Value,
}

impl<'a> Term<'a> {
    fn run(self, arguments: &[(usize, Scalar)]) -> Result<Scalar, Stop> {
        match self.source() {
            (Some(op), number) => {
                let operands: Result<Vec<_>, _> =
                    self.operands().map(|term| term.run(arguments)).collect();
                Ok(evaluate(op, self.ir, &operands?)?[number])
            }
            (None, number) => Ok(arguments.iter().find(|given| given.0 == number).unwrap().1),
        }
    }

    fn is_like(self, other: Term<'_>) -> bool {
        let head = |term: Term<'_>| {
            let ((op, number), ir) = (term.source(), term.ir);
            (op.map(|op| (op.name(ir), op.properties(ir))), number, term.value.ty(ir))
        };
        head(self) == head(other)
            && self.operands().zip(other.operands()).all(|(a, b)| a.is_like(b))
    }

    /// The arguments that it depends on, with their numbers.
    fn arguments(self) -> Vec<(usize, Value)> {
        let mut all: Vec<_> = match self.source() {
            (Some(_), _) => self.operands().flat_map(Term::arguments).collect(),
            (None, number) => vec![(number, self.value)],
        };
        all.sort_by_key(|argument| argument.0);
        all.dedup();
        all
    }

    fn operands(self) -> impl Iterator<Item = Term<'a>> {
        let values = self.source().0.into_iter().flat_map(move |op| op.operands(self.ir));
        values.map(move |value| Term { value, ..self })
    }

    fn source(self) -> (Option<Op>, usize) {
        match self.value.kind(self.ir) {
            ValueKind::Result { op, number } => (Some(op), number),
            ValueKind::Argument { number, .. } => (None, number),
        }
    }
}

fn values_of(ir: &Ir, argument: Value) -> Vec<Scalar> {
    let values: Vec<_> = match argument.ty(ir).int_width(ir) {
        Some(width) => (0..1 << width).map(Scalar::Int).collect(),
        None => [0.0, -0.0, 1.0, -2.5, f64::INFINITY, -f64::INFINITY, f64::NAN]
            .map(Scalar::Float)
            .into(),
    };
    [values, vec![Scalar::Poison]].concat()
}

/// Each cast of each input, with the width of its result. 64 stands for `index`.
fn casts(inputs: &[String], from: u32) -> Vec<(String, u32)> {
    let to_each = |input| {
        [1, 2, 3, 4, 5, 6, 64].into_iter().filter(move |&to| to != from).flat_map(move |to| {
            let ops = match (from, to) {
                (64, _) | (_, 64) => named("index_cast index_castui", &[""]),
                _ if to > from => named("extui extsi", &[""]),
                _ => named("trunci", &FLAGS),
            };
            let ty = if to == 64 { "index".into() } else { format!("i{to}") };
            ops.into_iter().map(move |op| (format!("{op}({input}):{ty}"), to))
        })
    };
    inputs.iter().flat_map(to_each).collect()
}

fn apply(op: &str, lefts: &[String], rights: &[String], suffix: &str) -> Vec<String> {
    let with = |left| rights.iter().map(move |right| format!("{op}({left}, {right}){suffix}"));
    lefts.iter().flat_map(with).collect()
}

fn named(names: &str, flags: &[&str]) -> Vec<String> {
    let with_flags = |name| flags.iter().map(move |flags| format!("{name}{flags}"));
    names.split_whitespace().flat_map(with_flags).collect()
}

fn comparisons() -> Vec<String> {
    "eq ne slt sle sgt sge ult ule ugt uge"
        .split(' ')
        .map(|name| format!("cmpi{{{name}}}"))
        .collect()
}

fn constants(width: u32) -> Vec<String> {
    (0..1 << width).map(|value| format!("{value}:i{width}")).collect()
}
