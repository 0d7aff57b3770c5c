//! Branches, assertions and poison.

use super::evaluate::call;
use super::{check, check_partial, lower};

#[test]
fn a_block_that_nothing_reaches_is_lowered_too() {
    let (ir, module) = lower(
        "func.func @f() -> index {
           %twelve = arith.constant 12 : index
           cf.br ^exit(%twelve : index)
         ^orphan(%stray: index):
           %square = arith.muli %stray, %square : index
           cf.br ^exit(%square : index)
         ^exit(%size: index):
           return %size : index
         }",
    );
    assert_eq!(call(&ir, module, "f", &[]), 12);
}

#[test]
fn a_switch_compares_all_bits_of_an_index() {
    let (ir, module) = lower(
        "func.func @f(%key: index) -> index {
           %r = scf.index_switch %key -> index
           case 5 { %0 = index.constant 1  scf.yield %0 : index }
           case 0x300000005 { %0 = index.constant 2  scf.yield %0 : index }
           default { %0 = index.constant 3  scf.yield %0 : index }
           return %r : index
         }",
    );
    let keys = [5, 0x3_0000_0005, 0x7_0000_0005];
    assert_eq!(keys.map(|key| call(&ir, module, "f", &[key])), [1, 2, 3]);
}

#[test]
fn branches_keep_their_weights_and_loop_annotations() {
    check(
        "func.func @f(%c: i1, %n: index, %s: si8) {
           scf.for %i = %n to %n step %n {} {llvm.loop_annotation = #llvm.loop_annotation<mustProgress = true>}
           cf.cond_br %c weights([1, 9]), ^a(%n : index), ^b
         ^a(%m: index):
           cf.switch %s : si8, [default: ^b, 3: ^a(%m : index)]
         ^b:
           %p = ub.poison : index
           ub.unreachable
         }",
        &["{loop_annotation = #", "weights([1, 9])", "llvm.switch %arg2 : i8", "poison : i64", "unreachable"],
    );
}

#[test]
fn a_failed_assertion_prints_its_message_and_aborts() {
    check(
        r#"func.func private @assert_msg_0()
           func.func private @puts(!llvm.ptr)
           func.func @f(%c: i1) { cf.assert %c, "no"  cf.assert %c, "no"  return }"#,
        &[
            r#"@assert_msg_1("no\00")"#,
            "llvm.cond_br %arg0, ^bb1, ^bb3",
            "addressof @assert_msg_1",
            "llvm.call @puts(%0) : (!llvm.ptr) -> ()",
            "llvm.call @fflush",
            "llvm.call @abort()",
            "addressof @assert_msg_1",
        ],
    );
}

#[test]
fn what_cannot_become_a_branch_stays() {
    let assertion = r#"cf.assert %c, "no""#;
    let function = |body: &str| format!("func.func @f(%c: i1) {{ {body} return }}");
    check_partial(&function(&format!("scf.if %c {{ {assertion} }}")), &[assertion.split_at(9).0]);
    check_partial(&(function(assertion) + "func.func private @abort(i8)"), &["cf.assert"]);
    check_partial(
        &function(
            "%t = ub.poison : tensor<1xi8>  cf.br ^a(%t : tensor<1xi8>) ^a(%u: tensor<1xi8>):",
        ),
        &["ub.poison", "cf.br", "llvm.return"],
    );
}
