//! A one-line notation for the data flow of arith ops.
//!
//! - `x:i8` is an argument if it is named by one letter. `poison:i8` and `5:i8` are constants.
//! - `name{words}(a, b)` is an op. The words are its flags or predicate, and may be left out.
//! - A cast is followed by `:type`, and an op with two results by `#0` or `#1`.
//! - Several expressions are separated by `, `. Equal ones are one value.

use std::fmt::Write;

use ixir::dialects::func::Return;
use ixir::ir::{Ir, Op, Value};

/// A function that returns the expressions.
pub(super) fn to_program(expressions: &str) -> String {
    let mut writer = Writer::default();
    let (values, types): (Vec<_>, Vec<_>) =
        split(expressions).into_iter().map(|text| writer.value(text)).unzip();
    let (values, types, Writer { arguments, body, .. }) =
        (values.join(", "), types.join(", "), writer);
    let arguments = arguments.join(", ");
    format!("func.func @f({arguments}) -> ({types}) {{\n{body}return {values} : {types}\n}}")
}

/// What the module's function returns.
pub(super) fn of_program(ir: &Ir, module: Op) -> String {
    operands(ir, module.walk(ir).find(|op| op.is::<Return>(ir)).unwrap())
}

#[derive(Default)]
struct Writer<'a> {
    arguments: Vec<String>,
    body: String,
    /// The text of each expression so far, which its number names, and its type.
    known: Vec<(&'a str, String)>,
}

impl<'a> Writer<'a> {
    /// The name and type of an expression's value.
    fn value(&mut self, text: &'a str) -> (String, String) {
        let (text, result) =
            text.rsplit_once(")#").map_or((text, ""), |(head, _)| text.split_at(head.len() + 1));
        let number = self.known.iter().position(|known| known.0 == text);
        let number = number.unwrap_or_else(|| self.define(text));
        let is_carry = text.starts_with("addui_extended") && result == "#1";
        let ty = &self.known[number].1;
        (format!("%v{number}{result}"), if is_carry { bool_like(ty) } else { ty.clone() })
    }

    fn define(&mut self, text: &'a str) -> usize {
        let (op, ty) = match text.split_once('(') {
            Some((head, rest)) => self.op(head, rest),
            None => {
                let (literal, ty) = text.rsplit_once(':').unwrap_or((text, "i1"));
                let op = match literal.as_bytes() {
                    [b'a'..=b'z'] => {
                        let number = self.known.len();
                        self.arguments.push(format!("%v{number}: {ty} loc(\"{literal}\")"));
                        self.known.push((text, ty.into()));
                        return number;
                    }
                    b"poison" => format!(" = ub.poison : {ty}"),
                    _ => format!(" = arith.constant {text}"),
                };
                (op, ty.into())
            }
        };
        writeln!(self.body, "%v{}{op}", self.known.len()).unwrap();
        self.known.push((text, ty));
        self.known.len() - 1
    }

    /// The op's text after its name, and its type.
    fn op(&mut self, head: &str, rest: &'a str) -> (String, String) {
        let (name, words) = head.trim_end_matches('}').split_once('{').unwrap_or((head, ""));
        let (inner, cast) = rest.rsplit_once(')').unwrap();
        let (values, types): (Vec<_>, Vec<_>) =
            split(inner).into_iter().map(|text| self.value(text)).unzip();
        let (values, ty) = (values.join(", "), types.last().unwrap().clone());
        let plain = format!(" = arith.{name} {values} {words} : {ty}");
        match (name, cast.strip_prefix(':')) {
            (_, Some(to)) => (format!("{plain} to {to}"), to.into()),
            ("cmpi" | "cmpf", _) => {
                (format!(" = arith.{name} {words}, {values} : {ty}"), bool_like(&ty))
            }
            ("select", _) => (format!(" = arith.select {values} : {}, {ty}", types[0]), ty),
            ("addui_extended", _) => (format!(":2{plain}, {}", bool_like(&ty)), ty),
            ("mulsi_extended" | "mului_extended", _) => (format!(":2{plain}"), ty),
            _ => (plain, ty),
        }
    }
}

fn operands(ir: &Ir, op: Op) -> String {
    op.operands(ir).map(|value| of_value(ir, value)).collect::<Vec<_>>().join(", ")
}

fn of_value(ir: &Ir, value: Value) -> String {
    let ty = value.ty(ir).display(ir);
    let Some(op) = value.defining_op(ir) else {
        let location = value.loc(ir).display(ir).to_string();
        return format!("{}:{ty}", location.split('"').nth(1).unwrap());
    };
    let (name, text) =
        (op.name(ir).as_str(ir).split_once('.').unwrap().1, op.display(ir).to_string());
    let syntax = text.split_once(name).unwrap().1.trim();
    let (before_type, types) = syntax.rsplit_once(':').unwrap_or((syntax, ""));
    let words = before_type.split_whitespace().filter(|word| !word.starts_with('%'));
    let words = words.collect::<Vec<_>>().join(" ");
    let words = match (name, words.trim_end_matches(',')) {
        ("poison", _) => return format!("poison:{ty}"),
        ("constant", _) => return syntax.replace(" : ", ":"),
        (_, "") => String::new(),
        (_, words) => format!("{{{words}}}"),
    };
    let suffix = match op.num_results(ir) {
        2 => format!("#{}", usize::from(op.result(ir, 1) == value)),
        _ if types.contains(" to ") => format!(":{ty}"),
        _ => String::new(),
    };
    format!("{name}{words}({}){suffix}", operands(ir, op))
}

/// Splits at the commas that are in no brackets.
fn split(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = list.split(|c| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        c == ',' && depth == 0
    });
    parts.map(str::trim).collect()
}

fn bool_like(ty: &str) -> String {
    match ty.strip_suffix('>').and_then(|shaped| shaped.rsplit_once('x')) {
        Some((shape, _)) => format!("{shape}xi1>"),
        None => "i1".into(),
    }
}
