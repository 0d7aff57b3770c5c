//! Integers of every kind of width, against Rust's arithmetic.

use std::fmt::Write;

use ixir::target::native::Target;

use crate::run::{LEVELS, object, output};

const WIDTHS: [u32; 12] = [1, 3, 8, 13, 16, 24, 32, 33, 56, 64, 100, 128];

/// Functions from two `i128`s to one, and calls of them.
#[derive(Default)]
struct Cases {
    mlir: String,
    declarations: String,
    calls: String,
    expected: Vec<(String, u128)>,
    num_functions: usize,
}

impl Cases {
    /// `body` computes `%r` of the type `i{to}` from `%a` and `%b`. Inputs for which `oracle` gives
    /// nothing are left out.
    fn add(
        &mut self,
        width: u32,
        to: u32,
        body: &str,
        oracle: impl Fn(u128, u128) -> Option<u128>,
    ) {
        let name = format!("f{}", self.num_functions);
        self.num_functions += 1;
        let widen =
            if to == 128 { "llvm.freeze %r :".into() } else { format!("llvm.zext %r : i{to} to") };
        let narrow = if width == 128 { "llvm.bitcast" } else { "llvm.trunc" };
        _ = writeln!(
            self.mlir,
            "llvm.func @{name}(%p: !llvm.ptr, %q: !llvm.ptr) {{
               %x = llvm.load %p : !llvm.ptr -> i128
               %y = llvm.load %q : !llvm.ptr -> i128
               %a = {narrow} %x : i128 to i{width}
               %b = {narrow} %y : i128 to i{width}
               {body}
               %wide = {widen} i128
               llvm.store %wide, %p : i128, !llvm.ptr
               llvm.return
             }}"
        );
        _ = writeln!(self.declarations, "void {name}(wide *, wide *);");
        let (all, top) = (mask(width), 1 << (width - 1));
        let samples = [
            0,
            1,
            all,
            top,
            top - 1,
            (width / 2).into(),
            0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835 & all,
        ];
        for (a, b) in samples.into_iter().flat_map(|a| samples.map(|b| (a, b))) {
            let Some(result) = oracle(a, b) else { continue };
            // The bits that the function cuts off are set.
            let halves = [a | !all, b | !all].map(|n| format!("{}u, {}u", n >> 64, n as u64));
            _ = writeln!(self.calls, "{{{name}, {}}},", halves.join(", "));
            self.expected.push((format!("{body} of {a:#x} and {b:#x}"), result & mask(to)));
        }
    }

    #[track_caller]
    fn check(self) {
        let Self { mlir, declarations, calls, expected, .. } = self;
        let c = format!(
            r#"#include <stdio.h>
            typedef unsigned __int128 wide;
            typedef unsigned long half;
            {declarations}
            struct {{ void (*f)(wide *, wide *); half a1, a0, b1, b0; }} calls[] = {{ {calls} }};
            int main(void) {{
              for (int i = 0; i < sizeof calls / sizeof *calls; i++) {{
                wide a = (wide)calls[i].a1 << 64 | calls[i].a0, b = (wide)calls[i].b1 << 64 | calls[i].b0;
                calls[i].f(&a, &b);
                printf("%016lx%016lx\n", (half)(a >> 64), (half)a);
              }}
            }}"#
        );
        let printed = output(&mlir, &c);
        assert_eq!(printed.lines().count(), expected.len());
        for (line, (case, result)) in printed.lines().zip(expected) {
            assert_eq!(line, format!("{result:032x}"), "{case}");
        }
        for level in LEVELS {
            assert!(object(&mlir, &Target::new("aarch64-linux-gnu", level).unwrap()).len() > 1000);
        }
    }
}

fn mask(width: u32) -> u128 {
    u128::MAX >> (128 - width)
}

fn signed(bits: u128, width: u32) -> i128 {
    (bits << (128 - width)) as i128 >> (128 - width)
}

#[test]
fn constant_operands_give_the_same_results() {
    let mut cases = Cases::default();
    for w in WIDTHS.into_iter().filter(|&w| w < 128) {
        for constant in [1, 1 << (w / 2), 1 << (w - 1), mask(w) >> 1] {
            let number = signed(constant, w);
            let start = format!("%k = llvm.mlir.constant({number} : i{w}) : i{w}\n");
            let body =
                format!("{start}%m = llvm.and %a, %k : i{w}\n%r = llvm.sext %m : i{w} to i128");
            cases.add(w, 128, &body, |a, b| (b == 0).then(|| signed(a & constant, w) as u128));
            if w > 1 {
                let body = format!("{start}%r = llvm.sdiv exact %a, %k : i{w}");
                let is_exact = |a| signed(a, w) % number == 0;
                cases.add(w, w, &body, |a, b| {
                    (b == 0 && is_exact(a)).then(|| (signed(a, w) / number) as u128)
                });
            }
        }
    }
    cases.check();
}

#[test]
fn comparisons_and_casts_find_the_sign() {
    let mut cases = Cases::default();
    for w in WIDTHS {
        let s = |bits| signed(bits, w);
        let mut compare = |predicate: &str, holds: &dyn Fn(u128, u128) -> bool| {
            let body = format!("%r = llvm.icmp \"{predicate}\" %a, %b : i{w}");
            cases.add(w, 1, &body, |a, b| Some(holds(a, b).into()));
        };
        compare("eq", &|a, b| a == b);
        compare("ne", &|a, b| a != b);
        compare("ult", &|a, b| a < b);
        compare("ule", &|a, b| a <= b);
        compare("ugt", &|a, b| a > b);
        compare("uge", &|a, b| a >= b);
        compare("slt", &|a, b| s(a) < s(b));
        compare("sle", &|a, b| s(a) <= s(b));
        compare("sgt", &|a, b| s(a) > s(b));
        compare("sge", &|a, b| s(a) >= s(b));
        let least =
            format!("%c = llvm.icmp \"slt\" %a, %b : i{w}\n%r = llvm.select %c, %a, %b : i1, i{w}");
        cases.add(w, w, &least, |a, b| Some(s(a).min(s(b)) as u128));
        for to in WIDTHS.into_iter().filter(|&to| to != w) {
            let op = if to < w { "trunc" } else { "sext" };
            let body = format!("%r = llvm.{op} %a : i{w} to i{to}");
            cases.add(w, to, &body, |a, b| (b == 0).then(|| s(a) as u128));
        }
    }
    cases.check();
}

#[test]
fn an_access_touches_only_its_own_bytes() {
    let mut cases = Cases::default();
    for w in WIDTHS.into_iter().chain([40, 48, 72, 120]) {
        let stored = mask(w.next_multiple_of(8));
        let store =
            format!("llvm.store %b, %p : i{w}, !llvm.ptr\n%r = llvm.load %p : !llvm.ptr -> i128");
        cases.add(w, 128, &store, |_, b| Some(!stored | b));
        cases.add(w, w, &format!("%r = llvm.load %q : !llvm.ptr -> i{w}"), |_, b| Some(b));
    }
    cases.check();
}

#[test]
fn lanes_are_packed_bit_by_bit() {
    let mut cases = Cases::default();
    for (lanes, lane) in [(8, 1), (13, 1), (5, 3), (3, 8), (4, 24), (2, 33), (2, 64)] {
        let (w, vector) = (lanes * lane, format!("vector<{lanes}xi{lane}>"));
        let sum = |a: u128, b: u128| {
            let starts = (0..lanes).map(|index| index * lane);
            Some(starts.map(|at| ((a >> at).wrapping_add(b >> at) & mask(lane)) << at).sum())
        };
        let body = format!(
            "%u = llvm.bitcast %a : i{w} to {vector}
             %v = llvm.load %q : !llvm.ptr -> {vector}
             %s = llvm.add %u, %v : {vector}
             llvm.store %s, %p : {vector}, !llvm.ptr"
        );
        cases.add(w, w, &format!("{body}\n%r = llvm.load %p : !llvm.ptr -> i{w}"), sum);
        cases.add(w, w, &format!("{body}\n%r = llvm.bitcast %s : {vector} to i{w}"), sum);
    }
    cases.check();
}

#[test]
fn a_switch_finds_its_case_among_dense_and_sparse_ones() {
    let mut cases = Cases::default();
    for w in [3, 8, 13, 32, 33, 64, 100, 128] {
        let top = 1_u128 << (w - 1);
        let around = |middle: u128| (0..7).map(move |n| middle.wrapping_add(n).wrapping_sub(3));
        let lists: [Vec<u128>; 4] = [
            vec![1],
            around(0).filter(|&value| value != 1).collect(),
            around(top).chain(around(4)).collect(),
            (0..w.min(64)).map(|bit| 1 << bit).chain([mask(w)]).collect(),
        ];
        for mut values in lists {
            // The syntax of a case has only 64 bits.
            values = values
                .iter()
                .map(|&value| signed(value & mask(w), w.min(64)) as u128 & mask(w))
                .collect();
            values.sort();
            values.dedup();
            let mut body = String::new();
            for number in 0..=values.len() {
                _ = writeln!(body, "%n{number} = llvm.mlir.constant({number} : i8) : i8");
            }
            let edges = (1..)
                .zip(&values)
                .map(|(number, &value)| format!("{}: ^end(%n{number} : i8)", signed(value, w)));
            let edges = Vec::from_iter(edges).join(",\n");
            _ = write!(body, "llvm.switch %a : i{w}, ^end(%n0 : i8) [\n{edges}\n]\n^end(%r: i8):");
            let position = |a| values.iter().position(|&value| value == a);
            cases.add(w, 8, &body, |a, b| {
                (b == 0).then(|| position(a).map_or(0, |at| at as u128 + 1))
            });
        }
    }
    cases.check();
}
