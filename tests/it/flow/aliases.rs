//! Alias queries, against what happens when the function runs.

use std::collections::HashMap;

use ixir::analysis::{Alias, AliasAnalysis, ModRef};

use super::generate::{Generator, Scope};
use super::parse_function;
use super::walker::walk;
use crate::program::find;

const TYPE: &str = "memref<?xi8, strided<[1], offset: ?>>";

fn leaf(generator: &mut Generator, scope: &mut Scope) {
    let name = generator.name();
    let recent = &scope.values[scope.values.len().saturating_sub(4)..];
    let [a, b] = [(); 2].map(|()| generator.random.among(recent));
    let definition = match generator.random.below(8) {
        0 => format!("memref.alloc(%i)[%i] : {TYPE}"),
        1 => format!("memref.alloca(%i)[%i] : {TYPE}"),
        2 => format!("memref.cast {a} : {TYPE} to {TYPE}"),
        3 => format!("memref.subview {a}[1] [%i] [1] : {TYPE} to {TYPE}"),
        4 => format!("\"u.first\"({a}) : ({TYPE}) -> {TYPE}"),
        _ => return generator.line(format!("\"u.compare\"({a}, {b}) : ({TYPE}, {TYPE}) -> ()")),
    };
    generator.line(format!("{name} = {definition}"));
    scope.values.push(name);
}

#[test]
fn answers_hold_on_random_paths() {
    let mut counts = HashMap::<Alias, usize>::new();
    for seed in 0..200 {
        let text = Generator::new(seed, TYPE, leaf).function();
        let (ir, function) = &parse_function(&text);
        let mut aliases = AliasAnalysis::new();
        for path in 0..6 {
            // A pointer is the number of an allocation, and an offset. The arguments have the same.
            let mut num_allocations = 0;
            walk(ir, *function, path, &[], |op, operands: &[(usize, usize)]| {
                match op.name(ir).as_str(ir) {
                    "memref.alloc" | "memref.alloca" => num_allocations += 1,
                    "memref.subview" => return vec![(operands[0].0, operands[0].1 + 1)],
                    "u.compare" => {
                        let (a, b) = (op.operand(ir, 0), op.operand(ir, 1));
                        let answer = aliases.alias(ir, a, b);
                        assert_eq!(answer, aliases.alias(ir, b, a));
                        assert!(answer != Alias::No || operands[0].0 != operands[1].0, "{text}");
                        assert!(answer != Alias::Must || operands[0] == operands[1], "{text}");
                        *counts.entry(answer).or_default() += usize::from(a != b);
                    }
                    _ => return vec![operands[0]],
                }
                vec![(num_allocations, 0)]
            });
        }
    }
    assert!(counts.len() == 3 && counts.values().all(|&count| count > 100), "{counts:?}");
}

const POINTERS: &str = r#"
    func.func @f(%c: i1, %i: index, %x: i8, %given: memref<4xi8>, %other: memref<4xi8>) {
      %heap = memref.alloc() : memref<4xi8>
      %stack = memref.alloca() : memref<4xi8>
      %third = memref.alloca() : memref<4xi8>
      %cast = memref.cast %heap : memref<4xi8> to memref<?xi8>
      %part = memref.subview %heap[1] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: 1>>
      %unknown = "u.pointer"() : () -> memref<4xi8>
      %either = scf.if %c -> memref<4xi8> { scf.yield %heap : memref<4xi8> } else { scf.yield %stack : memref<4xi8> }
      %carried = scf.for %k = %i to %i step %i iter_args(%p = %third) -> memref<4xi8> {
        memref.store %x, %p[%k] : memref<4xi8>
        %y = memref.load %heap[%k] : memref<4xi8>
        scf.yield %p : memref<4xi8>
      }
      cf.cond_br %c, ^join(%heap, %heap : memref<4xi8>, memref<4xi8>), ^join(%heap, %given : memref<4xi8>, memref<4xi8>)
    ^join(%same: memref<4xi8>, %mixed: memref<4xi8>):
      memref.dealloc %same : memref<4xi8>
      PAIR
      return
    }"#;

#[test]
fn pointers_are_followed_through_views_regions_and_branches() {
    let cases = [
        (Alias::No, "heap stack, heap given, part stack, either third, carried heap, mixed stack"),
        (Alias::May, "given other, part heap, unknown heap, either heap, mixed heap, mixed other"),
        (Alias::Must, "cast heap, carried third, same cast"),
    ];
    for (expected, pairs) in cases {
        for (a, b) in pairs.split(", ").map(|pair| pair.split_once(' ').unwrap()) {
            let ty = |name| match name {
                "cast" => "memref<?xi8>",
                "part" => "memref<2xi8, strided<[1], offset: 1>>",
                _ => "memref<4xi8>",
            };
            let pair = format!("\"u.pair\"(%{a}, %{b}) : ({}, {}) -> ()", ty(a), ty(b));
            let (ir, function) = parse_function(&POINTERS.replace("PAIR", &pair));
            let [x, y] = [0, 1].map(|number| find(&ir, function, "u.pair").operand(&ir, number));
            assert_eq!(AliasAnalysis::new().alias(&ir, x, y), expected, "{a}, {b}");
        }
    }
}

#[test]
fn effects_tell_what_an_op_does_to_a_pointer() {
    let (ir, function) = parse_function(&POINTERS.replace("PAIR", ""));
    let entry = function.region(&ir, 0).entry_block(&ir).unwrap();
    let [heap, stack, third] = [0, 1, 2].map(|n| entry.ops(&ir).nth(n).unwrap().result(&ir, 0));
    let mut aliases = AliasAnalysis::new();
    for (name, pointer, may_read, may_write) in [
        ("scf.for", heap, true, false),
        ("scf.for", third, false, true),
        ("scf.for", stack, false, false),
        ("memref.dealloc", heap, false, true),
        ("memref.dealloc", stack, false, false),
        ("memref.alloc", heap, false, false),
        ("u.pointer", stack, true, true),
    ] {
        let found = aliases.mod_ref(&ir, find(&ir, function, name), pointer);
        assert_eq!(found, ModRef { may_read, may_write }, "{name}");
    }
}

#[test]
fn a_callee_s_argument_may_be_its_caller_s_allocation() {
    let (ir, callee) = parse_function(
        "func.func @g(%p: memref<i8>) { return }
         func.func @f() { %m = memref.alloc() : memref<i8>  call @g(%m) : (memref<i8>) -> ()  return }",
    );
    let argument = callee.region(&ir, 0).entry_block(&ir).unwrap().argument(&ir, 0);
    let allocation = find(&ir, callee.next(&ir).unwrap(), "memref.alloc").result(&ir, 0);
    assert_eq!(AliasAnalysis::new().alias(&ir, argument, allocation), Alias::May);
}

#[test]
fn the_search_gives_up_on_a_long_chain() {
    let cast = |i| format!("%p{} = memref.cast %p{i} : memref<i8> to memref<i8>\n", i + 1);
    let (ir, function) = parse_function(&format!(
        "func.func @f() {{ %p0 = memref.alloc() : memref<i8> {} return }}",
        String::from_iter((0..200).map(cast))
    ));
    let values: Vec<_> = function.walk(&ir).flat_map(|op| op.results(&ir)).collect();
    let answers = [128, 129].map(|n| AliasAnalysis::new().alias(&ir, values[0], values[n]));
    assert_eq!(answers, [Alias::Must, Alias::May]);
}
