//! The builtin dialect's ops.

use super::check::{check_forms, check_op, rules};

#[test]
fn modules_round_trip() {
    let source = r#"module @m attributes {a.b, sym_visibility = "private"} { }"#;
    let generic = r#"<{sym_name = "m", sym_visibility = "private"}> ({ ^bb0: }) {a.b}"#;
    check_forms(source, source, generic);
}

#[test]
fn casts_round_trip() {
    check_op("builtin.unrealized_conversion_cast to i8", "() : () -> i8");
    check_op(
        "builtin.unrealized_conversion_cast %i, %f : i32, f32 to i1, i2 {a.b}",
        "(%, %) {a.b} : (i32, f32) -> (i1, i2)",
    );
}

rules! { String::from;
    a_modules_attributes_have_a_prefix: "module attributes {b} {}" => "prefix",
    a_module_has_a_block: r#""builtin.module"() ({}) : () -> ()"# => "one block",
    a_module_has_no_arguments: "module { ^a(%x: i8): }" => "arguments",
    symbols_are_distinct: "module @a {} module @a {}" => "defined twice",
    a_cast_has_a_result: r#""builtin.unrealized_conversion_cast"() : () -> ()"# => "needs a result",
}
