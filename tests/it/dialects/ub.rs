//! The ub dialect.

use ixir::context::Type;
use ixir::dialects::ub::{Poison, PoisonKind};
use ixir::ir::{Builder, Ir};

use super::check::{check_built, check_op, in_function, rules};
use crate::program::core;

#[test]
fn ops_round_trip() {
    check_op("%r = ub.poison : i8", r#""ub.poison"() <{value = #ub.poison}> : () -> i8"#);
    check_op("%r = ub.poison<#a.half> : i8", "<{value = #a.half}>");
    check_op("ub.unreachable {a.b} ^bb1:", r#""ub.unreachable"() {a.b} : () -> ()"#);
}

#[test]
fn built_poison_is_full() {
    let mut ir = Ir::new(&core());
    let index = Type::index(&ir);
    let poison = Poison::build(&mut Builder::new(&mut ir), index);
    assert_eq!(poison.value(&ir), PoisonKind::Full);
    check_built(*poison, &ir, "% = ub.poison : index");
}

rules! { in_function;
    poison_has_a_kind: "ub.poison <1> : i8" => "kind of poison",
    unreachable_ends_its_block: "ub.unreachable" => "must end its block",
}
