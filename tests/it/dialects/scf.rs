//! The scf dialect: its syntax, its constructors and its rules.

use ixir::analysis::Equivalence;
use ixir::context::{Context, Type};
use ixir::dialects::scf::{
    Bound, Condition, DeviceMapping, ExecuteRegion, For, Forall, If, InParallel, IndexSwitch,
    MappingRole, Parallel, ParallelCombining, Reduce, ReduceReturn, While, Yield,
};
use ixir::ir::{Block, BlockPoint, Build, Builder, InsertPoint, Ir, Op, Value};
use ixir::rewrite::Rewriter;
use ixir::{define_data, define_op};

use crate::program::{self, check_reprint, core, find, parse};

/// Puts `body` in a function that has a value of each type to hand.
fn function(body: &str) -> String {
    let arguments = "%arg0: index, %arg1: i1, %arg2: f32, %arg3: i32, %arg4: tensor<4xf32>";
    format!("func.func @f({arguments}) {{\n{}\nreturn\n}}", body.trim())
}

#[track_caller]
fn check_invalid(body: &str, expected: &str) {
    program::check_invalid(&core(), &function(body), expected);
}

const EVERY_FORM: &str = "
    scf.for unsigned %arg5 = %arg3 to %arg3 step %arg3  : i32 {
    } {note}
    %0 = scf.for %arg5 = %arg0 to %arg0 step %arg0 iter_args(%arg6 = %arg2) -> (f32) {
      scf.yield %arg6 : f32
    }
    %1 = scf.while (%arg5 = %arg2) : (f32) -> i32 {
      scf.condition(%arg1) %arg3 : i32
    } do {
    ^bb0(%arg5: i32):
      scf.yield %arg2 : f32
    } attributes {note}
    scf.if %arg1 {
    }
    %2 = scf.if %arg1 -> (f32) {
      scf.yield %arg2 : f32
    } else {
      scf.yield %arg2 : f32
    }
    scf.index_switch %arg0 {note}
    case -2 {
      scf.yield
    }
    default {
    }
    %3 = scf.execute_region -> f32 no_inline {
      cf.br ^bb1
    ^bb1:  // pred: ^bb0
      scf.yield %arg2 : f32
    }
    scf.parallel (%arg5) = (%arg0) to (%arg0) step (%arg0) {
      scf.reduce
    }
    %4 = scf.parallel (%arg5) = (%arg0) to (%arg0) step (%arg0) init (%arg2) -> f32 {
      scf.reduce(%arg2 : f32) {
      ^bb0(%arg6: f32, %arg7: f32):
        scf.reduce.return %arg6 : f32
      }
    }
    scf.forall (%arg5, %arg6) in (%arg0, 4) {
    } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
    %5 = scf.forall (%arg5) = (1) to (%arg0) step (2) shared_outs(%arg6 = %arg4) -> (tensor<4xf32>) {
      scf.forall.in_parallel {
        \"tensor.parallel_insert_slice\"(%arg6) : (tensor<4xf32>) -> ()
      }
    }";

#[test]
fn every_form_round_trips() {
    program::check_round_trip(&core(), &function(EVERY_FORM));
}

#[test]
fn a_terminator_with_something_to_say_is_shown() {
    let body = "scf.if %arg1 {\nscf.yield {note}\n}
        scf.forall () in () {\nscf.forall.in_parallel {\n\"a.write\"() : () -> ()\n}\n}";
    program::check_round_trip(&core(), &function(body));
}

#[test]
fn the_generic_form_has_mlirs_properties() {
    let (ir, module) = parse(&core(), &function(EVERY_FORM));
    let text = program::generic(&ir, module);
    for expected in [
        "\"scf.for\"(%arg3, %arg3, %arg3) <{unsignedCmp}> (",
        "\"scf.execute_region\"() <{no_inline}> (",
        "\"scf.index_switch\"(%arg0) <{cases = array<i64: -2>}> (",
        "<{operandSegmentSizes = array<i32: 1, 1, 1, 0>}>",
        "<{operandSegmentSizes = array<i32: 0, 1, 0, 1>, staticLowerBound = array<i64: 1>, \
         staticStep = array<i64: 2>, staticUpperBound = array<i64: -9223372036854775808>}>",
    ] {
        assert!(text.contains(expected), "no {expected} in {text}");
    }
}

/// Builds eleven ops from the arguments of a [`function`].
fn build_every_op(b: &mut impl Build, entry: Block) {
    let [n, flag, x, _, tensor]: [Value; 5] =
        std::array::from_fn(|number| entry.argument(b, number));
    let float = x.ty(b);

    For::create(b, n, n, n, &[]).fill_body(b, |b, _, carried| Yield::build(b, carried));
    let sum = For::create(b, n, n, n, &[x]);
    let exit = sum.fill_body(b, |b, counter, carried| {
        assert_eq!(counter, sum.induction_var(b));
        assert_eq!(carried, Vec::from_iter(sum.iter_args(b)));
        Yield::build(b, carried)
    });
    assert_eq!(exit, sum.terminator(b));

    let spin = While::create(b, &[x]);
    let condition = spin.fill_before(b, |b, carried| Condition::build(b, flag, carried));
    let exit = spin.fill_after(b, |b, carried| Yield::build(b, carried));
    assert_eq!((condition, exit), (spin.condition_op(b), spin.yield_op(b)));
    let uneven = While::build(b, &[n], &[float]);
    uneven.fill_before(b, |b, _| Condition::build(b, flag, &[x]));
    uneven.fill_after(b, |b, _| Yield::build(b, &[n]));

    let guard = If::build(b, flag, &[]);
    guard.fill_then(b, |b| Yield::build(b, &[]));
    assert_eq!(guard.else_yield(b), None);
    let choice = If::build(b, flag, &[float]);
    assert_eq!(choice.fill_then(b, |b| Yield::build(b, &[x])), choice.then_yield(b));
    assert_eq!(Some(choice.fill_else(b, |b| Yield::build(b, &[x]))), choice.else_yield(b));

    let switch = IndexSwitch::create(b, n, &[7, 9], &[]);
    let exits = [0, 1].map(|index| switch.fill_case(b, index, |b| Yield::build(b, &[])));
    switch.fill_default(b, |b| Yield::build(b, &[]));
    assert_eq!(exits[1].parent_block(b), Some(switch.case_block(b, 1)));
    assert_eq!(switch.region_for(b, 9).entry_block(b), Some(switch.case_block(b, 1)));
    assert_eq!(switch.region_for(b, 8).entry_block(b), Some(switch.default_block(b)));
    ExecuteRegion::build(b, &[]).fill_body(b, |b| Yield::build(b, &[]));

    Parallel::create(b, &[n, n], &[n, n], &[n, n], &[]).fill_body(b, |b, counters| {
        assert_eq!(counters.len(), 2);
        Reduce::create(b, &[])
    });
    let total = Parallel::create(b, &[n], &[n], &[n], &[x]);
    let reduce = total.fill_body(b, |b, _| Reduce::create(b, &[x]));
    let exit = reduce.fill_reduction(b, 0, |b, _, rhs| ReduceReturn::build(b, rhs));
    assert_eq!(exit.value(b), reduce.block(b, 0).argument(b, 1));

    let upper = [Bound::Static(4), Bound::Dynamic(n)];
    let grid = Forall::create(b, &[Bound::Static(0); 2], &upper, &[Bound::Static(1); 2], &[tensor]);
    assert!(grid.is_normalized(b) && grid.upper_bounds(b).eq(upper));
    grid.fill_body(b, |b, counters, shared| {
        assert_eq!(counters, Vec::from_iter(grid.induction_vars(b)));
        assert_eq!(shared, Vec::from_iter(grid.shared_outs(b)));
        InParallel::build(b).fill_body(b, |_| ());
    });
}

#[test]
fn a_builder_and_a_rewriter_make_valid_ops() {
    let (mut ir, module) = parse(&core(), &function(""));
    let entry = find(&ir, module, "func.return").parent_block(&ir).unwrap();
    let start = InsertPoint::Start(entry);
    build_every_op(&mut Builder::at(&mut ir, start), entry);
    Rewriter::new(&mut ir).with_insert_point(start, |rw| build_every_op(rw, entry));
    module.verify(&ir).unwrap();
    assert_eq!(entry.ops(&ir).count(), 2 * 11 + 1);
    check_reprint(&ir, module);
}

#[test]
fn effects_are_those_of_the_nested_ops() {
    let body = "scf.if %arg1 { scf.for %i = %arg0 to %arg0 step %arg0 {} } {quiet}
        scf.if %arg1 { \"a.write\"() : () -> () } {loud}";
    let (ir, module) = parse(&core(), &function(body));
    assert!(find(&ir, module, "quiet").is_dead(&ir));
    assert!(!find(&ir, module, "loud").is_dead(&ir));
}

#[test]
fn types_must_match_along_every_edge() {
    let for_ = "%r = scf.for %i = %arg0 to %arg0 step %arg0 iter_args(%a = %arg2) -> f32";
    check_invalid(&format!("{for_} {{}}"), "there are 0 and 1");
    check_invalid(&format!("{for_} {{ scf.yield %arg3 : i32 }}"), "#0 is 'i32' and 'f32'");
    check_invalid("scf.if %arg1 {} else { scf.yield %arg3 : i32 }", "match its results");
    check_invalid("%r = scf.index_switch %arg0 -> i32 default {}", "match its results");
    check_invalid("scf.execute_region { cf.br ^b ^b: scf.yield %arg3 : i32 }", "match its results");
    let while_ = |passed, after| {
        format!("scf.while : () -> () {{ scf.condition(%arg1) {passed} }} do {{ {after} }}")
    };
    check_invalid(&while_("%arg3 : i32", "scf.yield"), "there are 1 and 0");
    check_invalid(
        &while_("", "^b(%a: i32): scf.yield"),
        "region's arguments, but there are 0 and 1",
    );
    check_invalid(
        &while_("", "scf.yield %arg3 : i32"),
        "region's arguments, but there are 1 and 0",
    );
    let generic_for = |arguments, rest| {
        format!("\"scf.for\"(%arg0, %arg0, {rest}) ({{ ^b({arguments}): scf.yield }})")
    };
    let indices = ": (index, index, index) -> ()";
    check_invalid(&(generic_for("%i: i32", "%arg0") + indices), "induction variable");
    check_invalid(&(generic_for("%i: index, %a: i1", "%arg0") + indices), "carried arguments");
    check_invalid(&(generic_for("%i: index", "%arg3") + ": (index, index, i32) -> ()"), "'step'");
    let extra = generic_for("%i: index", "%arg0, %arg1") + ": (index, index, index, i1) -> ()";
    check_invalid(&extra, "initial values");
}

#[test]
fn regions_and_terminators_must_be_in_place() {
    check_invalid("%r = scf.if %arg1 -> i32 { scf.yield %arg3 : i32 }", "needs an 'else' block");
    check_invalid("\"scf.if\"(%arg1) ({}, {}) : (i1) -> ()", "one block in region 0");
    check_invalid("\"scf.if\"(%arg1) ({ \"a.b\"() : () -> () }, {}) : (i1) -> ()", "'scf.yield'");
    check_invalid("scf.execute_region {}", "needs a block");
    check_invalid("scf.execute_region { ^b(%a: i1): scf.yield }", "cannot have arguments");
    check_invalid("scf.while : () -> () { scf.yield } do { scf.yield }", "'scf.condition'");
    check_invalid("scf.execute_region { scf.condition(%arg1) }", "directly inside 'scf.while'");
    check_invalid("scf.index_switch %arg0 case 1 {} default {}", "one block in region 1");
    let twice = "scf.index_switch %arg0 case 1 { scf.yield } case 1 { scf.yield } default {}";
    check_invalid(twice, "two cases for 1");
    let short =
        "\"scf.index_switch\"(%arg0) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> ()";
    check_invalid(short, "1 case values, but 0 case regions");
}

#[test]
fn parallel_loops_check_their_steps_and_reductions() {
    check_invalid("scf.parallel () = () to () step () {}", "at least one dimension");
    let zero = "%c = arith.constant 0 : index scf.parallel (%i) = (%c) to (%c) step (%c) {}";
    check_invalid(zero, "not positive");
    let check_reduce = |reduce, expected| {
        let head = "%r = scf.parallel (%i) = (%arg0) to (%arg0) step (%arg0) init (%arg2) -> f32";
        check_invalid(&format!("{head} {{ scf.reduce{reduce} }}"), expected);
    };
    check_reduce("", "1 results, but reduces 0");
    check_reduce("(%arg2 : f32)", "1 operands, but 0 regions");
    check_reduce("(%arg2 : f32) { ^b(%a: f32): scf.reduce.return %a : f32 }", "two arguments");
    check_reduce("(%arg2 : f32) { ^b(%a: f32, %b: f32): \"a.b\"() : () -> () }", "to end with");
    check_reduce(
        "(%arg2 : f32) { ^b(%a: f32, %b: f32): scf.reduce.return %arg3 : i32 }",
        "return 'f32'",
    );
    check_reduce(
        "(%arg3 : i32) { ^b(%a: i32, %b: i32): scf.reduce.return %a : i32 }",
        "loop's results",
    );
}

define_op! {
    struct Insert = "device.insert" { operands: [into], format: "$into `:` type($into) attr-dict", hooks: [ParallelCombining], }
}

define_data! {
    struct Lane: Attribute = "device.lane" {}
}

impl ParallelCombining for Insert {
    fn destinations(self, _: &Ir) -> std::ops::Range<usize> {
        0..1
    }
}

#[test]
fn forall_checks_its_bounds_mapping_and_writes() {
    check_invalid("scf.forall (%i) in (-9223372036854775808) {}", "in 'staticUpperBound'");
    check_invalid("%r = scf.forall () in () shared_outs(%o = %arg2) -> f32 {}", "ranked tensor");
    check_invalid("scf.forall (%i) in (1) {} {mapping = [1]}", "cannot be mapped by");
    check_invalid("scf.forall (%i, %j) in (1, 1) {} {mapping = [#a.x]}", "2 dimensions");
    let constant = "scf.forall () in () { scf.forall.in_parallel { arith.constant 0 } }";
    check_invalid(constant, "can only hold");

    let mut registry = ixir::dialects::registry();
    registry.add_op::<Insert>();
    registry.add_data::<Lane>();
    registry.attach_to_dialect("device", DeviceMapping(|_, _| Some(MappingRole::Dimension)));
    let ctx = Context::new(registry);
    let text = |target, mapping| {
        function(&format!(
            "%r = scf.forall (%i) in (1) shared_outs(%o = %arg4) -> tensor<4xf32> {{
               scf.forall.in_parallel {{ device.insert {target} : tensor<4xf32> }}
             }} {{mapping = [{mapping}]}}"
        ))
    };
    let (ir, module) = parse(&ctx, &text("%o", "#device.lane"));
    module.verify(&ir).unwrap();
    program::check_invalid(&ctx, &text("%arg4", ""), "only write to the shared outputs");
    program::check_invalid(&ctx, &text("%o", "#device.lane, #device.lane"), "1 dimensions");
}

#[test]
fn malformed_syntax_is_refused() {
    let check = |body, expected| program::check_unreadable(&core(), &function(body), expected);
    check("scf.for %i = %arg0 to %arg0 {}", "'step'");
    check("scf.for %i = %arg0 to %arg0 step %arg0 iter_args(%a = %arg2) {}", "'->'");
    check("scf.while (%a = %arg2) : () -> () {} do {}", "differ");
    check("scf.parallel (%i, %j) = (%arg0) to (%arg0) step (%arg0) {}", "expected 2 items");
    check("scf.index_switch %arg0 case 1 { scf.yield }", "'default'");
}

/// Whatever one edit breaks, no hook panics and no text reads back as another program.
#[test]
fn broken_ops_verify_and_print_without_loss() {
    fn retype(values: Vec<Value>, ir: &mut Ir) {
        values.into_iter().for_each(|value| ir.set_type(value, Type::none(ir)));
    }
    type Edit = fn(&mut Ir, Op, Block);
    let edits: [Edit; 9] = [
        |ir, _, block| ir.erase_block(block),
        |ir, _, block| block.last_op(ir).into_iter().for_each(|last| ir.erase_op(last)),
        |ir, op, block| _ = ir.add_argument(block, Type::none(ir), op.loc(ir)),
        |ir, _, block| _ = ir.try_remove_arguments_if(block, |_| true),
        |ir, op, block| _ = ir.create_block_at(BlockPoint::Before(block), &[], op.loc(ir)),
        |ir, _, block| retype(Vec::from_iter(block.arguments(ir)), ir),
        |ir, op, _| retype(Vec::from_iter(op.results(ir)), ir),
        |ir, op, _| ir.remove_operands_if(op, |number| number == 0),
        |ir, op, _| ir.set_properties(op, None),
    ];
    let (mut ir, module) = parse(&core(), &function(EVERY_FORM));
    let is_scf = |op: &Op| op.name(&ir).dialect(&ir) == "scf";
    let regions = module.walk(&ir).filter(is_scf).flat_map(|op| op.regions(&ir));
    let blocks: Vec<_> = regions.filter_map(|region| region.entry_block(&ir)).collect();
    let original = ir.clone_op(module);
    let mut refused = 0;
    for (block, edit) in blocks.iter().flat_map(|&block| edits.map(|edit| (block, edit))) {
        let (op, mut trial) = (block.parent_op(&ir).unwrap(), ir.transaction());
        edit(&mut trial, op, block);
        refused += usize::from(module.verify(&trial).is_err());
        // An op may be verified alone, in a parent that never has been.
        op.walk(&trial).for_each(|nested| _ = nested.verify(&trial));
        check_reprint(&trial, module);
        trial.roll_back();
    }
    assert!(refused > blocks.len() * 4, "only {refused} edits were refused");
    assert!(Equivalence::new().holds(&ir, module, original));
}
