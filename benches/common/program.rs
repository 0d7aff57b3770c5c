//! A random program in the func, arith, scf and cf dialects, the same on every run.

use std::fmt::Write;

use ixir::context::Context;
use ixir::ir::Ir;
use ixir::text::PrintOptions;

/// The program in custom form.
pub(crate) fn custom(functions: usize, statements: usize) -> String {
    Writer::default().module(functions, statements)
}

/// Such a program as a front end would emit it: with variables in memory, and most functions private.
pub(crate) fn with_slots(functions: usize, statements: usize) -> String {
    Writer { has_slots: true, ..Writer::default() }.module(functions, statements)
}

/// The same program in generic form, with its ops moved into dialects that nobody knows.
pub(crate) fn generic(functions: usize, statements: usize) -> String {
    let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
    let module = ir.parse(custom(functions, statements)).expect("the program does not parse");
    let text = module.display(&ir).with_options(PrintOptions::new().generic()).to_string();
    ["func", "arith", "scf", "cf"].iter().fold(text, |text, dialect| {
        text.replace(&format!("\"{dialect}."), &format!("\"other_{dialect}."))
    })
}

const TYPES: [&str; 3] = ["i8", "i32", "i64"];
const BINARY: [&str; 8] = ["addi", "addi", "addi", "subi", "muli", "andi", "xori", "maxsi"];
const PREDICATES: [&str; 4] = ["eq", "ne", "slt", "uge"];

#[derive(Default)]
struct Writer {
    has_slots: bool,
    text: String,
    seed: u64,
    names: usize,
    /// The names and types of the values that dominate the next line.
    values: Vec<(String, &'static str)>,
    depth: usize,
}

impl Writer {
    fn module(mut self, functions: usize, statements: usize) -> String {
        self.seed = 1;
        (0..functions).for_each(|number| self.function(number, statements));
        self.text
    }

    fn function(&mut self, number: usize, statements: usize) {
        self.names = 0;
        self.values = TYPES.map(|ty| (format!("%{ty}"), ty)).into();
        let visibility = if self.has_slots && number % 4 != 3 { " private" } else { "" };
        self.line(format!(
            "func.func{visibility} @f{number}(%i8: i8, %i32: i32, %i64: i64) -> i64 {{"
        ));
        self.depth = 1;
        if self.has_slots {
            TYPES
                .iter()
                .for_each(|ty| self.line(format!("%slot_{ty} = memref.alloca() : memref<2x{ty}>")));
        }
        for _ in 0..statements {
            match self.below(50) {
                0 => self.diamond(),
                1 => self.call(number),
                _ => self.statement(),
            }
        }
        let result = self.pick("i64");
        self.line(format!("return {result} : i64"));
        self.depth = 0;
        self.line("}".into());
    }

    fn statement(&mut self) {
        let ty = self.choose(&TYPES);
        let value = match self.below(100) {
            70.. if self.has_slots => self.exchange(ty),
            0..3 if self.depth < 4 => self.conditional(ty),
            3..5 if self.depth < 4 => self.counted_loop(ty),
            5..13 => {
                let (test, a, b) = (self.condition(), self.pick(ty), self.pick(ty));
                self.define(format!("arith.select {test}, {a}, {b} : {ty}"))
            }
            13..25 => {
                let (op, from) = if ty == "i64" { ("extsi", "i32") } else { ("trunci", "i64") };
                let value = self.pick(from);
                self.define(format!("arith.{op} {value} : {from} to {ty}"))
            }
            _ => {
                let (op, a, b) = (self.choose(&BINARY), self.pick(ty), self.pick(ty));
                self.define(format!("arith.{op} {a}, {b} : {ty}"))
            }
        };
        self.values.push((value, ty));
    }

    /// Stores to an element of a slot, and loads one.
    fn exchange(&mut self, ty: &str) -> String {
        let [stored, loaded] = [(); 2].map(|()| {
            let index = self.below(2);
            let index = self.define(format!("arith.constant {index} : index"));
            format!("%slot_{ty}[{index}] : memref<2x{ty}>")
        });
        let value = self.pick(ty);
        self.line(format!("memref.store {value}, {stored}"));
        self.define(format!("memref.load {loaded}"))
    }

    fn conditional(&mut self, ty: &'static str) -> String {
        let test = self.condition();
        let result = self.define(format!("scf.if {test} -> ({ty}) {{"));
        self.region(ty, "} else {");
        self.region(ty, "}");
        result
    }

    fn counted_loop(&mut self, ty: &'static str) -> String {
        let [low, high, step] =
            [0, self.below(6), 1].map(|n| self.define(format!("arith.constant {n} : index")));
        let (index, carried, start) = (self.fresh("%v"), self.fresh("%v"), self.pick(ty));
        let result = self.define(format!(
            "scf.for {index} = {low} to {high} step {step} iter_args({carried} = {start}) -> ({ty}) {{"
        ));
        self.values.push((carried, ty));
        self.region(ty, "}");
        self.values.pop();
        result
    }

    fn diamond(&mut self) {
        let (test, [left, right, join]) = (self.condition(), ["^b"; 3].map(|b| self.fresh(b)));
        self.line(format!("cf.cond_br {test}, {left}, {right}"));
        for label in [left, right] {
            self.line(format!("{label}:"));
            let value = self.body("i32");
            self.line(format!("cf.br {join}({value} : i32)"));
        }
        let merged = self.fresh("%v");
        self.line(format!("{join}({merged}: i32):"));
        self.values.push((merged, "i32"));
    }

    fn call(&mut self, caller: usize) {
        let (callee, arguments) =
            (self.below(caller + 1), TYPES.map(|ty| self.pick(ty)).join(", "));
        let result = self.define(format!("call @f{callee}({arguments}) : (i8, i32, i64) -> i64"));
        self.values.push((result, "i64"));
    }

    fn region(&mut self, ty: &'static str, closing: &str) {
        self.depth += 1;
        let value = self.body(ty);
        self.line(format!("scf.yield {value} : {ty}"));
        self.depth -= 1;
        self.line(closing.into());
    }

    /// A few statements in a scope of their own, and a value that they leave.
    fn body(&mut self, ty: &'static str) -> String {
        let outer = self.values.len();
        (0..self.below(9)).for_each(|_| self.statement());
        let value = self.pick(ty);
        self.values.truncate(outer);
        value
    }

    fn condition(&mut self) -> String {
        let (predicate, ty) = (self.choose(&PREDICATES), self.choose(&TYPES));
        let (a, b) = (self.pick(ty), self.pick(ty));
        self.define(format!("arith.cmpi {predicate}, {a}, {b} : {ty}"))
    }

    /// A new constant, or one of the latest values of this type.
    fn pick(&mut self, ty: &str) -> String {
        if self.below(7) == 0 {
            let value = self.choose(&[0, 1, -1, 2, 7, 100]);
            return self.define(format!("arith.constant {value} : {ty}"));
        }
        let age = self.below(4);
        let latest = self.values.iter().rev().filter(|value| value.1 == ty).take(age + 1);
        latest.last().expect("there is an argument of each type").0.clone()
    }

    fn define(&mut self, expression: String) -> String {
        let name = self.fresh("%v");
        self.line(format!("{name} = {expression}"));
        name
    }

    fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn line(&mut self, text: String) {
        writeln!(self.text, "{}{text}", "  ".repeat(self.depth)).expect("a string takes any text");
    }

    fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn below(&mut self, bound: usize) -> usize {
        self.seed = self.seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.seed >> 33) as usize % bound
    }
}
