//! What is written reads back the same, and what the format cannot hold is refused.

use ixir::context::{AttributeKind, OpName};
use ixir::ir::{InsertPoint, Ir, NewOp, Op};

use super::*;
use crate::program::find as find_op;

#[track_caller]
fn check(ir: &Ir, module: Op) -> Vec<u8> {
    let file = module.to_bytecode(ir).unwrap().to_vec();
    let (other, copy) = read(&file).unwrap();
    assert_eq!(print(&other, copy), print(ir, module));
    assert_eq!(copy.to_bytecode(&other).unwrap().to_vec(), file);
    file
}

/// The operand numbers of the uses of the first result of `u.def`, in the order of its list.
fn use_numbers(ir: &Ir, module: Op) -> Vec<usize> {
    let value = find_op(ir, module, "u.def").result(ir, 0);
    value.uses(ir).map(|at| at.number()).collect()
}

#[test]
fn any_order_of_uses_is_kept() {
    let list = |item: &str, count| vec![item; count].join(", ");
    let rotation = [1, 2, 0, 3, 4, 5, 6, 7, 8];
    for places in [&[1, 0][..], &[1, 2, 0], &[3, 0, 2, 1], &[0, 1, 5, 3, 4, 2, 6], &rotation] {
        let (operands, types) = (list("%a#0", places.len()), list("i1", places.len()));
        let user = format!("\"u.use\"({operands}) : ({types}) -> ()\n");
        for results in [1, 3] {
            let definition =
                format!("%a:{results} = \"u.def\"() : () -> ({})\n", list("i1", results));
            for text in [format!("{definition}{user}"), format!("{user}{definition}")] {
                let (mut ir, module) = parse(&core(), &text);
                let value = find_op(&ir, module, "u.def").result(&ir, 0);
                ir.shuffle_use_list(value, places).unwrap();
                let (other, copy) = read(&check(&ir, module)).unwrap();
                assert_eq!(use_numbers(&other, copy), use_numbers(&ir, module), "{text}");
            }
        }
    }
}

#[test]
fn an_order_that_is_stored_as_pairs_is_not_inverted() {
    // Uses 0, 1 and 2 of the default order move to the places 1, 2 and 0.
    let definition = [0, RESULTS | ORDERS, 0, 1, 0, 13, 1, 0, 2, 1, 0, 2];
    let user = [0, OPERANDS, 0, 4, 0, 0, 0, 0];
    let (ir, module) =
        read(&file_with_region(&[&[1, 1, 4], &definition[..], &user].concat())).unwrap();
    let value = module.walk(&ir).find_map(|op| op.results(&ir).next()).unwrap();
    assert!(value.uses(&ir).map(|at| at.number()).eq([1, 3, 2, 0]));
}

#[test]
fn a_use_by_an_op_that_is_not_written_is_left_out() {
    let text = r#"%a = "u.def"() : () -> i1  "u.use"(%a, %a, %a) : (i1, i1, i1) -> ()"#;
    let (mut ir, module) = parse(&core(), text);
    let value = find_op(&ir, module, "u.def").result(&ir, 0);
    ir.create_op(NewOp::new(OpName::new(&ir, "u.detached")).operands(&[value]));
    ir.shuffle_use_list(value, &[1, 3, 0, 2]).unwrap();
    let (other, copy) = read(&module.to_bytecode(&ir).unwrap().to_vec()).unwrap();
    assert_eq!(use_numbers(&other, copy), [1, 0, 2]);
}

#[test]
fn a_name_keeps_its_dots() {
    let ops = ["arith", "plain", "u.", ".a", "u..a.", "u.a.b"]
        .map(|name| format!("\"{name}\"() : () -> ()"));
    let (ir, module) = parse(&core(), &ops.join("\n"));
    check(&ir, module);
}

#[test]
fn a_blob_is_aligned_in_the_file_wherever_that_is_in_memory() {
    let text = r#""u.a"() {a = dense_resource<page> : tensor<3xi8>, b = dense_resource<absent> : tensor<i8>,
                           c = dense_resource<empty> : tensor<0xi8>} : () -> ()
        {-# dialect_resources: {builtin: {page: "0x00100000ABCDEF", empty: "0x00000000"}, u: {k: "v"}},
            external_resources: {tool: {first: "0x0200000012", flag: false}} #-}"#;
    let (ir, module) = parse(&core(), text);
    let file = check(&ir, module);
    assert_eq!(find(&file, b"\xAB\xCD\xEF") % 4096, 0);

    let (other, copy) = read(&[&[0], &file[..]].concat()[1..]).unwrap();
    let attribute = find_op(&other, copy, "u.a").attribute(&other, "a").unwrap();
    let AttributeKind::DenseResource { resource, .. } = attribute.kind(&other) else { panic!() };
    assert_eq!(resource.blob(&other).unwrap().alignment(), 4096);
}

#[test]
fn regions_nest_to_any_depth() {
    // With and without values, since only ops that can see none get a section of their own.
    for level in ["\"u.a\"() ({\n", "\"u.a\"() ({ ^b(%v$: i1):\n"] {
        let depth = 30_000;
        let open: String = (0..depth).map(|i| level.replace('$', &i.to_string())).collect();
        let file = encode(&(open + &"}) : () -> ()\n".repeat(depth)));
        let (ir, module) = read(&file).unwrap();
        assert_eq!(module.walk(&ir).next().unwrap().ancestors(&ir).count(), depth + 1);
        assert!(module.to_bytecode(&ir).unwrap().to_vec() == file);
    }
}

#[test]
fn an_op_that_is_no_module_is_wrapped_in_one() {
    let (ir, module) = parse(&core(), "func.func @f(%a: i1) -> i1 { return %a : i1 }");
    let function = find_op(&ir, module, "func.func");
    let (other, copy) = read(&function.to_bytecode(&ir).unwrap().to_vec()).unwrap();
    assert_eq!(copy.display(&other).to_string(), module.display(&ir).to_string());
}

#[test]
fn what_the_format_cannot_hold_is_refused() {
    let text = r#"%a = "u.def"() : () -> i1
                  "u.use"(%a) : (i1) -> ()
                  func.func @f() { cf.br ^next  ^next: return }"#;
    let check = |edit: &dyn Fn(&mut Ir, [Op; 4]) -> Op, expected: &str| {
        let (mut ir, module) = parse(&core(), text);
        let [def, user, branch] =
            ["u.def", "u.use", "cf.br"].map(|name| find_op(&ir, module, name));
        let root = edit(&mut ir, [module, def, user, branch]);
        let error = root.to_bytecode(&ir).unwrap_err().to_string();
        assert!(
            error.contains("cannot be written as bytecode") && error.contains(expected),
            "{error}"
        );
    };
    check(&|_, [_, def, ..]| def, "cannot have results");
    check(&|_, [_, _, user, _]| user, "operand #0 is not visible");
    check(&|_, [.., branch]| branch, "successor #0 is not visible");
    check(
        &|ir, [module, def, ..]| {
            ir.drop_all_op_uses(def);
            module
        },
        "operand #0 has been dropped",
    );
    check(
        &|ir, [module, _, user, branch]| {
            ir.move_op(user, InsertPoint::Before(branch));
            module
        },
        "operand #0 is not visible",
    );
    check(
        &|ir, [module, _, user, branch]| {
            ir.move_op(branch, InsertPoint::Before(user));
            module
        },
        "successor #0 is not visible",
    );
}

#[test]
fn values_far_up_in_a_long_region_may_be_used_early_and_their_numbers_reused() {
    let nested = r#""u.b"() ({
        "u.use"(%inner, %late) : (i8, i1) -> ()
        %inner = "u.c"() : () -> i8
    }) : () -> ()"#;
    let text = format!(
        r#""u.graph"() ({{
            %many:70000 = "u.a"(%late) : (i1) -> ({}index)
            {nested}
            {nested}
            %late = "u.d"(%many#69999) : (index) -> i1
        }}) : () -> ()"#,
        "i1, ".repeat(69_999)
    );
    let (ir, module) = parse(&core(), &text);
    let (copy_ir, copy) = read(&module.to_bytecode(&ir).unwrap().to_vec()).unwrap();
    assert!(copy.display(&copy_ir).to_string() == module.display(&ir).to_string());
}
