//! Choosing the dialects that the tool knows.

use super::{check, check_fails, feed, opt};

#[test]
fn a_dialect_that_is_not_named_is_unknown() {
    let op = r#"%0 = "arith.constant"() <{value = #arith.no_such<1>}> : () -> i32"#;
    check(&mut opt(&["--dialects=func,cf"]), op, &format!("module {{\n  {op}\n}}\n\n"));
    check(&mut opt(&["--dialects="]), op, &format!("module {{\n  {op}\n}}\n\n"));
    check_fails(&mut opt(&["--dialects=func,arith"]), op, "no_such");
    check_fails(&mut opt(&["--dialects=func"]), "arith.constant 1", "is not registered");
}

#[test]
fn naming_a_dialect_that_the_tool_lacks_is_an_error() {
    let error = "there is no dialect 'funk': choose from arith, builtin, cf, dlti, func";
    check_fails(&mut opt(&["--dialects=arith,funk"]), "", error);
}

#[test]
fn a_pattern_may_create_ops_of_a_dialect_that_is_not_named() {
    let source = "func.func @f(%c: i1, %a: i8, %b: i8) -> i8 {
        %r = scf.if %c -> i8 { scf.yield %a : i8 } else { scf.yield %b : i8 }
        return %r : i8
    }";
    let output = feed(&mut opt(&["--dialects=func,scf", "--canonicalize"]), source);
    assert!(output.status.success());
    assert!(String::from_utf8(output.stdout).unwrap().contains("arith.select"));
}

#[cfg(feature = "llvm")]
#[test]
fn an_op_of_another_version_opens_with_the_flag_that_its_error_names() {
    const FLAG: &str = "--dialects=arith,builtin,cf,func,scf,ub";
    for op in [r#""memref.tensor_store"() : () -> ()"#, r#"%0 = "memref.alloc"() : () -> i8"#] {
        check_fails(&mut opt(&[]), op, FLAG);
        check(&mut opt(&[FLAG]), op, &format!("module {{\n  {op}\n}}\n\n"));
    }
    let output = feed(&mut opt(&[]), r#""arith.addi"() : () -> ()"#);
    assert!(!String::from_utf8(output.stderr).unwrap().contains("--dialects"));
}
