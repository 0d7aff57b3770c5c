//! Every op and intrinsic on numbers, applied to edge values, against Rust's own arithmetic.

mod atomics;
mod floats;
mod integers;

use std::fmt::Write;

use ixir::target::native::{OptLevel, Target};

use crate::run::{LEVELS, link_and_run, object};

/// Reads records of a function's number and three operands, and prints each result.
const DRIVER: &str = r#"
    #include <stdio.h>
    int main(void) {
        FILE *file = fopen(PATH, "rb");
        unsigned long long record[8], result[2];
        while (fread(record, sizeof record, 1, file)) {
            result[0] = result[1] = 0;
            functions[record[0]](record + 2, record + 4, record + 6, result);
            printf("%016llx%016llx\n", result[1], result[0]);
        }
    }"#;

/// Functions of one op each, with the operands to try and the results to expect.
#[derive(Default)]
struct Suite {
    functions: Vec<Function>,
    trials: Vec<Trial>,
}

struct Function {
    body: String,
    result: String,
}

struct Trial {
    function: usize,
    operands: [u128; 3],
    expected: u128,
}

/// A type, and the bits of the values to try.
#[derive(Clone)]
struct Operand {
    ty: String,
    values: Vec<u128>,
}

impl Suite {
    /// Adds a function whose `code` computes `%r` from `%a`, `%b` and `%c`, and tries it on each
    /// combination of values for which `oracle` has an answer.
    fn add(
        &mut self,
        code: &str,
        operands: &[&Operand],
        result: &str,
        oracle: impl Fn([u128; 3]) -> Option<u128>,
    ) {
        let mut body = String::new();
        let mut combinations = vec![[0; 3]];
        for (number, (name, operand)) in ["a", "b", "c"].iter().zip(operands).enumerate() {
            let ty = &operand.ty;
            writeln!(body, "%{name} = llvm.load %p{name} {{alignment = 8}} : !llvm.ptr -> {ty}")
                .unwrap();
            let with_each_value = |earlier: [u128; 3]| {
                operand.values.iter().map(move |&value| {
                    let mut operands = earlier;
                    operands[number] = value;
                    operands
                })
            };
            combinations = combinations.into_iter().flat_map(with_each_value).collect();
        }
        // An integer is stored with its whole register, to show a stray bit above it.
        let store = match result.strip_prefix('i') {
            Some("128") | None => format!("llvm.store %r, %out {{alignment = 8}} : {result}"),
            Some(_) => format!(
                "%wide = llvm.zext %r : {result} to i128\nllvm.store %wide, %out {{alignment = 8}} : i128"
            ),
        };
        writeln!(body, "{code}\n{store}, !llvm.ptr").unwrap();
        let function = self.functions.len();
        self.functions.push(Function { body, result: result.into() });
        let before = self.trials.len();
        self.trials.extend(combinations.into_iter().filter_map(|operands| {
            Some(Trial { function, operands, expected: oracle(operands)? })
        }));
        assert!(self.trials.len() > before, "nothing tries {code}");
    }

    /// Adds an op that is written in generic form, with `properties` after its operands.
    fn op(
        &mut self,
        (name, properties): (&str, &str),
        operands: &[&Operand],
        result: &str,
        oracle: impl Fn([u128; 3]) -> Option<u128>,
    ) {
        self.add(
            &format!("%r = {}", generic(name, properties, operands, result)),
            operands,
            result,
            oracle,
        );
    }

    /// Adds an op that gives a pair, once for each field.
    fn pair(
        &mut self,
        name: &str,
        operands: &[&Operand],
        fields: [&str; 2],
        oracle: impl Fn([u128; 3]) -> Option<[u128; 2]>,
    ) {
        let ty = format!("!llvm.struct<({})>", fields.join(", "));
        for (number, field) in fields.into_iter().enumerate() {
            let op = generic(name, "", operands, &ty);
            let code = format!("%pair = {op}\n%r = llvm.extractvalue %pair[{number}] : {ty}");
            self.add(&code, operands, field, |operands| Some(oracle(operands)?[number]));
        }
    }

    fn check(self) {
        let (mut mlir, mut declarations, mut names) = (String::new(), String::new(), String::new());
        for (number, Function { body, .. }) in self.functions.iter().enumerate() {
            let parameters = "%pa: !llvm.ptr, %pb: !llvm.ptr, %pc: !llvm.ptr, %out: !llvm.ptr";
            writeln!(mlir, "llvm.func @f{number}({parameters}) {{\n{body}llvm.return\n}}").unwrap();
            writeln!(declarations, "function f{number};").unwrap();
            write!(names, "f{number}, ").unwrap();
        }
        let records = tempfile::NamedTempFile::new().unwrap();
        let words = self.trials.iter().flat_map(|trial| {
            let [a, b, c] = trial.operands;
            [trial.function as u128, a, b, c]
        });
        std::fs::write(&records, words.flat_map(u128::to_le_bytes).collect::<Vec<_>>()).unwrap();
        let c = format!(
            "#define PATH {:?}\ntypedef void function(void *, void *, void *, void *);\n\
             {declarations}function *functions[] = {{{names}}};\n{DRIVER}",
            records.path()
        );

        for level in LEVELS {
            self.compare(&link_and_run(&object(&mlir, &Target::host(level).unwrap()), &c));
        }
        // Cranelift panics on an instruction that a back end lacks.
        object(&mlir, &Target::new("aarch64-unknown-linux-gnu", OptLevel::Speed).unwrap());
    }

    fn compare(&self, printed: &str) {
        assert_eq!(printed.lines().count(), self.trials.len());
        for (line, &Trial { function, operands, expected }) in printed.lines().zip(&self.trials) {
            let Function { body, result } = &self.functions[function];
            let found = u128::from_str_radix(line, 16).unwrap();
            let are_nans = [found, expected].iter().all(|&bits| floats::is_nan(result, bits));
            assert!(
                found == expected || are_nans,
                "{body}gives {found:#x} and not {expected:#x} for {operands:#x?}"
            );
        }
    }
}

/// A name that starts with `llvm.` is that of an intrinsic without an op.
fn generic(name: &str, properties: &str, operands: &[&Operand], result: &str) -> String {
    let names = ["%a", "%b", "%c"][..operands.len()].join(", ");
    let types = operands.iter().map(|operand| &*operand.ty).collect::<Vec<_>>().join(", ");
    if name.starts_with("llvm.") {
        format!("llvm.call_intrinsic \"{name}\"({names}) : ({types}) -> {result}")
    } else {
        format!("\"llvm.{name}\"({names}) <{{{properties}}}> : ({types}) -> {result}")
    }
}
