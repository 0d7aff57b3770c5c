//! Names and their scopes, aliases, resources and syntax errors.

use ixir::context::limits::MAX_EXPANDED_ITEMS;
use ixir::ir::Ir;
use ixir::text::{ParseOptions, PrintOptions};

use super::{check, find, new_ir, parse, reprint, try_parse};

/// Checks the error's `line:column` and a part of its message, and that nothing is left behind.
#[track_caller]
fn check_error(source: impl AsRef<[u8]>, place: &str, part: &str) {
    let mut ir = new_ir();
    let error = try_parse(&mut ir, source).unwrap_err().to_string();
    assert!(error.starts_with(&format!("a:{place}: error: ")) && error.contains(part), "{error}");
    assert_eq!(ir.num_ops(), 0);
    ir.check_integrity().unwrap();
}

#[test]
fn forward_references_have_mlirs_use_list_order() {
    let (ir, module) = parse(
        r#""u.a"(%x) : (i1) -> ()
           "u.b"(%x) : (i1) -> ()
           %x = "u.def"() : () -> i1
           "u.c"(%x) : (i1) -> ()
           "u.d"(%x) : (i1) -> ()"#,
    );
    let users = find(&ir, module, "u.def").result(&ir, 0).users(&ir);
    assert_eq!(
        Vec::from_iter(users.map(|op| op.name(&ir).as_str(&ir))),
        ["u.d", "u.c", "u.a", "u.b"]
    );
}

#[test]
fn results_are_named_in_groups_before_or_after_their_uses() {
    check(
        r#""u.a"(%x#1, %y, %x) : (i2, i3, i1) -> ()  %x:2, %y = "u.b"() : () -> (i1, i2, i3)"#,
        PrintOptions::new(),
        r#"
module {
  "u.a"(%0#1, %0#2, %0#0) : (i2, i3, i1) -> ()
  %0:3 = "u.b"() : () -> (i1, i2, i3)
}
"#,
    );
}

#[test]
fn a_name_must_be_defined_once_and_used_at_its_type() {
    let def = "%x = \"u.a\"() : () -> i1\n";
    check_error("\"u.b\"(%x) : (i1) -> ()", "1:7", "%x");
    check_error(format!("{def}{def}"), "2:1", "%x");
    check_error(format!("{def}\"u.b\"(%x) : (i2) -> ()"), "2:7", "i2");
    check_error(format!("\"u.b\"(%x) : (i2) -> ()\n{def}"), "2:1", "i2");
    check_error(format!("{def}\"u.b\"(%x#1) : (i1) -> ()"), "2:7", "%x");
    check_error("%x:2 = \"u.a\"() : () -> i1", "1:8", "2 results");
}

#[test]
fn a_name_ends_with_its_region() {
    let region = "\"u.r\"() ({ %x = \"u.a\"() : () -> i1 }) : () -> ()\n";
    let (ir, _) = parse(&format!("{region}{region}%x = \"u.a\"() : () -> i1"));
    assert_eq!(ir.num_ops(), 6);
    check_error(format!("{region}\"u.b\"(%x) : (i1) -> ()"), "2:7", "%x");
    check_error(format!("%x = \"u.a\"() : () -> i1\n{region}"), "2:12", "%x");
}

#[test]
fn not_even_an_isolated_op_may_reuse_outer_names() {
    let source = r#"%x = "u.outer"() : () -> i1
module { %x = "u.inner"() : () -> i2 }"#;
    check_error(source, "2:10", "'%x' is defined twice");
}

#[test]
fn blocks_stand_in_the_order_of_their_labels() {
    check(
        r#""u.r"() ({
             "u.br"()[^z, ^y] : () -> ()
           ^y(%a: i1): "u.br"()[^z] : () -> ()
           ^z: "u.r"() ({ ^z: "u.end"() : () -> () }) : () -> ()
           }) : () -> ()"#,
        PrintOptions::new(),
        r#"
module {
  "u.r"() ({
    "u.br"()[^bb2, ^bb1] : () -> ()
  ^bb1(%0: i1):  // pred: ^bb0
    "u.br"()[^bb2] : () -> ()
  ^bb2:  // 2 preds: ^bb0, ^bb1
    "u.r"() ({
      "u.end"() : () -> ()
    }) : () -> ()
  }) : () -> ()
}
"#,
    );
}

#[test]
fn a_label_is_defined_once_in_the_region_that_uses_it() {
    check_error("\"u.r\"() ({\n^a:\n^a:\n}) : () -> ()", "3:1", "^a");
    check_error("\"u.br\"()[^a] : () -> ()", "1:10", "^a");
    check_error(
        "\"u.r\"() ({ ^a: \"u.r\"() ({\n\"u.br\"()[^a] : () -> () }) : () -> () }) : () -> ()",
        "2:10",
        "^a",
    );
}

#[test]
fn aliases_are_expanded_and_printed_in_order_of_use() {
    check(
        r#"#late = affine_map<(i) -> (i + 1)>  #early = affine_map<(i) -> (i)>
           !int = i7  !buffer = memref<2x!int, #late>
           "u.a"() {m = #early, s = affine_set<(i) : (i >= 0)>} : () -> ()
           "u.b"() : () -> !buffer"#,
        PrintOptions::new(),
        r#"
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (d0 + 1)>
#set = affine_set<(d0) : (d0 >= 0)>
module {
  "u.a"() {m = #map, s = #set} : () -> ()
  %0 = "u.b"() : () -> memref<2xi7, #map1>
}
"#,
    );
}

#[test]
fn aliases_that_differ_only_in_their_last_digits_are_told_apart() {
    let names = ["a", "a7", "a07", "a007", "a70", "a170", "a1700", "b170", "7", "07", "170"];
    let definitions =
        names.map(|name| format!("#{name} = \"{name}\" !{name} = !u.t<\"{name}\">\n"));
    let definitions = definitions.concat();
    for name in names {
        let source = format!("{definitions} \"u.a\"() {{a = #{name}}} : () -> !{name}");
        let expected = format!("{{a = \"{name}\"}} : () -> !u.t<\"{name}\">");
        assert!(reprint(&source, PrintOptions::new()).contains(&expected), "{name}");
    }
    let undefined = format!("{definitions} \"u.a\"() {{a = #a171}} : () -> ()");
    let error = try_parse(&mut new_ir(), undefined).unwrap_err();
    assert_eq!(error.message(), "the alias '#a171' is not defined");
}

#[test]
fn an_alias_is_defined_once_at_the_top_level_before_its_uses() {
    check_error("!t = i1\n!t = i1", "2:1", "!t");
    check_error("#a = [#b]\n#b = 1", "1:7", "#b");
    check_error("module { #a = 1 }", "1:10", "expected");
}

#[test]
fn a_location_may_be_defined_after_its_uses() {
    check(
        r#""u.r"() ({ ^a(%a: i1 loc(#p)): "u.a"() : () -> () loc(#q) }) : () -> () loc(#p)
           #p = loc("p":1:2)  #q = loc("q"(#p))"#,
        PrintOptions::new().debug_info(),
        r#"
#loc1 = loc("p":1:2)
module {
  "u.r"() ({
  ^bb0(%arg0: i1 loc("p":1:2)):
    "u.a"() : () -> () loc(#loc2)
  }) : () -> () loc(#loc1)
} loc(#loc)
#loc = loc("a":0:0)
#loc2 = loc("q"(#loc1))
"#,
    );
    check_error("\"u.a\"() : () -> () loc(#p)", "1:24", "#p");
    check_error("\"u.a\"() : () -> () loc(#p)\n#p = 1", "1:24", "location");
}

#[test]
fn resources_that_are_used_or_belong_to_tools_are_kept() {
    check(
        r#""u.a"() {r = dense_resource<used> : tensor<1xi8>} : () -> ()
           {-# dialect_resources: { builtin: { spare: "0x0100000002", used: "0x0100000007" } },
               external_resources: { tool: { on: true } } #-}"#,
        PrintOptions::new(),
        r#"
module {
  "u.a"() {r = dense_resource<used> : tensor<1xi8>} : () -> ()
}

{-#
  dialect_resources: {
    builtin: {
      used: "0x0100000007"
    }
  },
  external_resources: {
    tool: {
      on: true
    }
  }
#-}
"#,
    );
}

#[test]
fn what_is_missing_is_reported_where_it_belongs() {
    check_error("\"u.a\"() : () ->\n\n", "1:16", "expected");
    check_error("module {\n  module {}\n", "2:12", "'}'");
    check_error("\"u.a\"() : (i1) -> ()", "1:11", "operand");
}

#[test]
fn a_file_cut_off_anywhere_leaves_the_ir_as_it_was() {
    let source = r#"module { %a:2 = "u.r"(%late) ({ "u.br"(%a#1)[^b] : (i2) -> ()
        ^b(%x: i1 loc("l")): "u.r"(%x) ({}, { "u.use"(%x, %late) : (i1, i3) -> () }) : (i1) -> ()
        }) : (i3) -> (i1, i2)  %late = "u.def"() : () -> i3 }"#;
    let (mut ir, module) = parse(source);
    let (text, ops) = (module.display(&ir).to_string(), ir.num_ops());
    let fail_everywhere = |ir: &mut Ir| {
        for end in 1..source.len() {
            assert!(try_parse(ir, &source[..end]).is_err(), "{}", &source[..end]);
            assert_eq!(ir.num_ops(), ops);
            ir.check_integrity().unwrap();
        }
        ir.memory_usage()
    };
    // Blocks and values that leaked would make the tables grow in later rounds.
    let memory = fail_everywhere(&mut ir);
    (0..3).for_each(|_| assert_eq!(fail_everywhere(&mut ir), memory));
    assert_eq!(module.display(&ir).to_string(), text);
}

#[test]
fn a_byte_order_mark_takes_no_column() {
    check("\u{feff}module {}", PrintOptions::new(), "module {\n}\n");
    check_error("\u{feff} ?", "1:2", "expected");
}

#[test]
fn bytecode_and_utf16_are_named() {
    check_error(b"ML\xEFR\x0d", "1:1", "bytecode");
    check_error(b"\xFF\xFEm\0", "1:1", "UTF-16");
}

#[test]
fn colour_codes_are_named() {
    check_error("\x1B[1mmodule\x1B[0m {}", "1:1", "ANSI escape code");
    check_error("module {\n  %0 = \x1B[32marith.constant 1\n}", "2:8", "ANSI escape code");
}

#[test]
fn characters_that_start_no_token_are_named_where_they_stand() {
    check_error("module {\n\u{a0} module {}\n}", "2:1", "found the character U+00A0");
    check_error("module {\n  “u.a”() : () -> ()\n}", "2:3", "found the character U+201C");
    check_error("module {}\n\u{feff}module {}", "2:1", "found the character U+FEFF");
    check_error("module {}\n\x1A", "2:1", "found the character U+001A");
    check_error(b"module {\n\xA0}", "2:1", "found the byte 0xA0");
}

#[test]
fn unsigned_numbers_have_no_minus() {
    check_error(r#"module {} loc("a":-0:1)"#, "1:19", "out of range");
}

#[test]
fn aliases_stand_for_a_limited_number_of_results_and_fused_locations() {
    let refusal = |source: String| try_parse(&mut new_ir(), source).unwrap_err().to_string();
    let (side, limit) = (1100, format!("limit of {MAX_EXPANDED_ITEMS}"));
    let (types, ops) = (vec!["i1"; side].join(","), r#""u.a"() : !f "#.repeat(side));
    assert!(refusal(format!("!f = () -> ({types}) {ops}")).contains(&limit));
    let parts: Vec<_> = (0..side).map(|line| format!(r#""a":{line}"#)).collect();
    let (parts, uses) = (parts.join(","), vec!["#f"; side].join(","));
    assert!(refusal(format!("#f = loc(fused[{parts}]) #g = loc(fused[{uses}])")).contains(&limit));
}

#[test]
fn text_cut_from_a_file_keeps_its_places() {
    let options = ParseOptions::new().starting_at(7, 4);
    let error = new_ir().parse_with("not ?", options).unwrap_err();
    assert!(error.to_string().starts_with("<text>:7:5: "), "{error}");
}
