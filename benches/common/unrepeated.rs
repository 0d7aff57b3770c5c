//! Files of the kinds that front ends write, in which few lines repeat. They are the same on every
//! run.

use crate::steps::Random;

/// Makes a file whose size is in proportion to the given scale.
type Generator = fn(usize) -> String;

pub(crate) const KINDS: &[(&str, Generator)] = &[
    ("own_attributes", own_attributes),
    ("nested_locations", nested_locations),
    ("tensor_graph", tensor_graph),
    ("tiny_functions", tiny_functions),
    ("affine_maps", affine_maps),
    ("opaque_bodies", opaque_bodies),
    ("float_constants", float_constants),
    ("small_halves", small_halves),
    ("decimal_weights", decimal_weights),
    ("hex_weights", hex_weights),
    ("masks", masks),
    ("resources", resources),
    ("long_strings", long_strings),
];

/// Additions that each have a number and a name of their own.
fn own_attributes(scale: usize) -> String {
    additions(scale * OPS, |n, random| {
        format!(r#"{{id = {n} : i32, name = "{}.{n}"}} : i32"#, word(random))
    })
}

fn nested_locations(scale: usize) -> String {
    additions(scale * OPS, |_, random| {
        let [callee, first, second] = [(); 3].map(|()| {
            let (line, column) = (1 + random.below(9000), 1 + random.below(80));
            format!(r#""{}"("model.py":{line}:{column})"#, word(random))
        });
        format!(": i32 loc(callsite({callee} at fused[{first}, {second}]))")
    })
}

/// Ops of an unknown dialect, whose results each have a shape of their own.
fn tensor_graph(scale: usize) -> String {
    let shapes = list(scale * OPS + 1, "\n", |_, random| {
        format!("tensor<{}x{}x{}xf32>", random.below(64), random.below(999), random.below(999))
    });
    let types = Vec::from_iter(shapes.lines());
    let body = list(scale * OPS, "\n", |n, random| {
        let (name, other) = (word(random), n - random.below(n.min(30) + 1));
        let (left, right, result) = (types[n], types[other], types[n + 1]);
        let head = format!(r#"%v{} = "hlo.{name}"(%v{n}, %v{other})"#, n + 1);
        format!("{head} <{{dims = array<i64: {}>}}> : ({left}, {right}) -> {result}", n % 7)
    });
    format!("func.func @main(%v0: {}) {{\n{body}\nreturn\n}}", types[0])
}

fn tiny_functions(scale: usize) -> String {
    list(scale * OPS / 2, "\n", |n, random| {
        format!("func.func private @{}{n}(%a: i{}) {{\nreturn\n}}", word(random), n % 64 + 1)
    })
}

fn affine_maps(scale: usize) -> String {
    constants(scale * OPS, |_, random| {
        let (factor, divisor) = (2 + random.below(999), 2 + random.below(999));
        format!("affine_map<(d0, d1)[s0] -> (d0 * {factor} + s0, d1 floordiv {divisor})>")
    })
}

fn opaque_bodies(scale: usize) -> String {
    constants(scale * OPS, |n, random| {
        let (name, size) = (word(random), random.below(999));
        format!(r#"#u.field<name = "{name}{n}", size = {size}, in = !u.row<{n}>>"#)
    })
}

fn float_constants(scale: usize) -> String {
    list(scale * OPS, "\n", |n, random| {
        format!("%v{n} = arith.constant {:.9e} : f{}", 100.0 * float(random), 32 << (n % 2))
    })
}

fn small_halves(scale: usize) -> String {
    constants(scale * OPS / 10, |_, random| {
        let numbers = Vec::from_iter((0..50).map(|_| format!("{:.4e}", float(random))));
        format!("dense<[{}]> : tensor<50xf16>", numbers.join(", "))
    })
}

fn decimal_weights(scale: usize) -> String {
    let numbers = list(scale * BYTES / 10, ", ", |_, random| (random.below(256) as i8).to_string());
    constants(1, |_, _| format!("dense<[{numbers}]> : tensor<{}xi8>", scale * BYTES / 10))
}

fn hex_weights(scale: usize) -> String {
    constants(1, |_, _| {
        format!(r#"dense<"0x{}"> : tensor<{}xi32>"#, hex(scale * BYTES), scale * BYTES / 4)
    })
}

fn masks(scale: usize) -> String {
    constants(1, |_, _| {
        format!(r#"dense<"0x{}"> : tensor<{}xi1>"#, hex(scale * BYTES), scale * BYTES * 8)
    })
}

fn resources(scale: usize) -> String {
    let user =
        constants(1, |_, _| format!("dense_resource<w> : tensor<{}xi32>", scale * BYTES / 4));
    format!(
        r#"{user} {{-# dialect_resources: {{builtin: {{w: "0x04000000{}"}}}} #-}}"#,
        hex(scale * BYTES)
    )
}

fn long_strings(scale: usize) -> String {
    let text = list(scale * BYTES / 4, "", |_, random| {
        [word(random), word(random), word(random), " ", r"\0A", r"\22"][random.below(6)].into()
    });
    constants(1, |_, _| format!(r#""{text}""#))
}

/// Enough, at a scale of one, for the caches of lines to give up, as they do on a large file.
const OPS: usize = 5000;
const BYTES: usize = 1 << 19;

fn list(
    count: usize,
    separator: &str,
    mut item: impl FnMut(usize, &mut Random) -> String,
) -> String {
    let mut random = Random(1);
    (0..count)
        .map(|n| [if n == 0 { "" } else { separator }, &item(n, &mut random)].concat())
        .collect()
}

/// A function of additions, each with `tail` after its operands.
fn additions(count: usize, mut tail: impl FnMut(usize, &mut Random) -> String) -> String {
    let body = list(count, "\n", |n, random| {
        format!("%v{} = arith.addi %v{n}, %v{} {}", n + 1, random.below(n + 1), tail(n, random))
    });
    format!("func.func @main(%v0: i32) -> i32 {{\n{body}\nreturn %v{count} : i32\n}}")
}

fn constants(count: usize, mut value: impl FnMut(usize, &mut Random) -> String) -> String {
    list(count, "\n", |n, random| {
        format!(r#""u.constant"() {{value = {}}} : () -> ()"#, value(n, random))
    })
}

fn word(random: &mut Random) -> &'static str {
    ["conv", "dot", "gather", "norm", "reduce", "scan", "slice", "softmax"][random.below(8)]
}

fn float(random: &mut Random) -> f64 {
    random.below(1 << 30) as f64 / f64::from(1 << 28) - 2.0
}

fn hex(bytes: usize) -> String {
    list(bytes, "", |_, random| format!("{:02X}", random.below(256)))
}
