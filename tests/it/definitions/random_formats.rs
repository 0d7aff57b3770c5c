//! Random formats with every kind of element, however ambiguous. Each op must be read back as it was.

use ixir::context::{Attribute, Context, OpName, Type};
use ixir::definition::{
    Arity, AttributePredicate, I32Array, I64Array, OpDescription, PropertyDescription,
    TypePredicate, ValueDescription,
};
use ixir::ir::Ir;
use ixir::text::ParseOptions;

use super::directives::add_keyed;
use super::foreign_formats::{any, op, optional, registry_with};
use crate::flow::generate::Random;
use crate::program::{generic, parse};

/// The optional properties, each with some values.
fn properties() -> Vec<(PropertyDescription, &'static [&'static str])> {
    let zero = |ctx: &Context| Attribute::from_i64(ctx, Type::integer(ctx, 32), 0);
    let mode = any().as_keywords(32, [("to", 0), ("index", 1), ("two words", 2)]);
    vec![
        (optional("flag", any().as_flag()), &["unit"]),
        (optional("any", any()), &["1", "\"x\"", "{x}", "[]", "i8", "#d.level<1>"]),
        (optional("size", any().without_type(Type::index)), &["1 : index", "1 : i8"]),
        (optional("array", any().without_type(Type::none).starting_with("[")), &["[1]"]),
        (optional("name", any().as_symbol_name()), &["\"x\""]),
        (optional("level", any().stripped("d.level")), &["#d.level<1>", "#u.x"]),
        (optional("list", any().as_list(|ctx| Type::integer(ctx, 8))), &["array<i8: 1>"]),
        (optional("bits", any().as_flags(32, "|", [("if", 1), ("b", 2)])), &["1 : i32", "3 : i32"]),
        (PropertyDescription::new("mode", mode).default(zero), &["1 : i32", "2 : i32"]),
    ]
}

fn description() -> OpDescription {
    let ring = TypePredicate::dialect_type("d.ring").stripped("d.ring");
    let mut op = op("maybe? many* dynamic*", "results*")
        .operand(ValueDescription::new("ring", Arity::Single).constraint(ring))
        .operand(ValueDescription::new("lists", Arity::Variadic).divided_by("sizes"))
        .property(PropertyDescription::new("sizes", AttributePredicate::of::<I32Array>()))
        .property(PropertyDescription::new("numbers", AttributePredicate::of::<I64Array>()))
        .successor("targets", Arity::Variadic)
        .region("body", Arity::Single)
        .region("others", Arity::Variadic);
    op.properties.extend(properties().into_iter().map(|(property, _)| property));
    op
}

struct Generator(Random);

impl Generator {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.0.below(choices.len())]
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.0.below(odds) == 0
    }

    /// Mostly a keyword of its own, and sometimes a token that something else may start with.
    fn literal(&mut self) -> String {
        if self.one_in(4) {
            format!(
                "`{}`",
                self.pick(&["to", "if", "index", ",", ":", "(", "[", "<", "{", "=", "->"])
            )
        } else {
            format!("`k{}`", self.0.below(1000))
        }
    }

    /// Arranges parts that may be absent, in each of which an `@` shows the place for an anchor.
    fn optional_piece(&mut self, parts: &mut Vec<String>) -> String {
        let part = parts.swap_remove(self.0.below(parts.len()));
        let (plain, anchored, literal) =
            (part.replace('@', ""), part.replace('@', "^"), self.literal());
        match self.0.below(12) {
            0 => plain,
            1 => format!("({anchored})?"),
            2 => format!("({literal}):({} {anchored})?", self.literal()),
            3 => format!("({literal} {anchored}):({})?", self.literal()),
            4 if !parts.is_empty() => {
                format!("({literal} {anchored} {})?", self.optional_piece(parts))
            }
            5 if !parts.is_empty() => format!(
                "oilist({literal} {plain} | {} {})",
                self.literal(),
                parts.swap_remove(0).replace('@', "")
            ),
            6 => format!("oilist({literal} {plain})"),
            _ => format!("({literal} {anchored})?"),
        }
    }

    fn format(&mut self) -> String {
        let mut fixed =
            vec![self.pick(&["attr-dict", "attr-dict-with-keyword", "prop-dict attr-dict"])];
        let mut parts = Vec::new();
        match self.0.below(4) {
            0 => fixed.extend(["`(` operands `)`", "functional-type(operands, results)"]),
            1 => {
                fixed.extend([
                    "$ring",
                    "custom<DynamicIndexList>($dynamic, $numbers)",
                    "type(operands)",
                ]);
                parts.extend(["$maybe@", "$many@", "$lists@", "type($results)@"]);
            }
            _ => {
                fixed.extend(["$ring", self.pick(&["type($ring)", "qualified(type($ring))"])]);
                fixed.push("custom<DynamicIndexList>($dynamic, $numbers, type($dynamic))");
                parts.push(self.pick(&[
                    "$maybe@ `:` type($maybe)",
                    "custom<Keyed>(\"keyed\", $maybe, type($maybe))@",
                ]));
                parts.extend([
                    "$many@ `:` type($many)",
                    "$lists@ `:` type($lists)",
                    "type($results)@",
                ]);
            }
        }
        if self.one_in(4) {
            fixed.extend(["`[` successors `]`", "regions"]);
        } else {
            parts.extend(["$targets@", "$body@", "$others@"]);
        }
        let mut parts = Vec::from_iter(parts.into_iter().map(String::from));
        for (property, _) in properties() {
            match self.0.below(6) {
                0 | 1 => parts.push(format!("${}@", property.name)),
                2 => parts.push(format!("qualified(${})@", property.name)),
                _ => {}
            }
        }
        let mut pieces = Vec::from_iter(fixed.into_iter().map(String::from));
        while !parts.is_empty() {
            pieces.push(self.optional_piece(&mut parts));
        }
        let mut format = String::new();
        while !pieces.is_empty() {
            format += &pieces.swap_remove(self.0.below(pieces.len()));
            format += &match self.0.below(12) {
                0..3 => format!(" {} ", self.literal()),
                3 => " `\\n` ".into(),
                _ => " ".into(),
            };
        }
        format
    }

    fn op(&mut self, number: usize) -> String {
        let [maybe, many, dynamic, lists, results, targets, others] =
            [2, 3, 2, 3, 3, 3, 3].map(|limit| self.0.below(limit));
        let sizes =
            if lists == 0 { self.pick(&["", ": 0"]).into() } else { format!(": 0, {lists}") };
        let mut entries = vec![
            format!("operandSegmentSizes = array<i32: {maybe}, {many}, {dynamic}, 1, {lists}>"),
            format!("sizes = array<i32{sizes}>"),
            format!("numbers = array<i64: {}>", [7, i64::MIN][dynamic]),
        ];
        for (property, values) in properties() {
            if self.one_in(2) {
                entries.push(format!("{} = {}", property.name, self.pick(values)));
            }
        }
        let list = |item, count| vec![item; count].join(", ");
        let around_ring = |other, ring| {
            [vec![other; maybe + many + dynamic], vec![ring], vec![other; lists]]
                .concat()
                .join(", ")
        };
        let regions =
            Vec::from_iter((0..=others).map(|_| self.pick(&["{}", "{ \"u.x\"() : () -> () }"])));
        format!(
            "{}\"d.op\"({}){} <{{{}}}> ({}) {} : ({}) -> ({})\n",
            if results == 0 { String::new() } else { format!("%r{number}:{results} = ") },
            around_ring("%a", "%ring"),
            if targets == 0 { String::new() } else { format!("[{}]", list("^next", targets)) },
            entries.join(", "),
            regions.join(", "),
            self.pick(&["", "{note}"]),
            around_ring("i8", "!d.ring<4>"),
            list(self.pick(&["index", "() -> ()"]), results),
        )
    }
}

/// Returns how many of the ops are printed in their custom form.
fn check_random_format(seed: u64, num_ops: usize) -> usize {
    let mut generator = Generator(Random::new(seed));
    let format = generator.format();
    let mut registry = registry_with(description(), &format);
    add_keyed(&mut registry);
    let ctx = Context::new(registry);
    OpName::new(&ctx, "d.op").check_syntax(&ctx).expect(&format);

    let ops: String = (0..num_ops).map(|number| generator.op(number)).collect();
    let (ir, module) = parse(
        &ctx,
        &format!("func.func @f(%a: i8, %ring: !d.ring<4>) {{\n{ops}^next:\nreturn\n}}"),
    );
    let (printed, mut other) = (module.display(&ir).to_string(), Ir::new(&ctx));
    let copy = other.parse_with(&printed, ParseOptions::new().allow_unregistered_dialects());
    let copy = copy.unwrap_or_else(|error| panic!("{error} with {format}\n{printed}"));
    for (read, written) in generic(&other, copy).lines().zip(generic(&ir, module).lines()) {
        assert_eq!(read, written, "with {format}\n{printed}");
    }
    num_ops - printed.matches("\"d.op\"").count()
}

#[test]
fn every_op_is_read_back_and_many_have_their_custom_form() {
    let num_custom: usize = (0..150).map(|seed| check_random_format(seed, 20)).sum();
    assert!(num_custom > 150 * 20 / 5, "{num_custom}");
}
