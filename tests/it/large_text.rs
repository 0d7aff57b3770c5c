//! Long data and long files, which take other paths through the parser and the printer than short
//! ones do.

use std::io;

use ixir::context::{Attribute, AttributeKind, Context, DenseElements, Dim, Type};
use ixir::ir::{Ir, Op};
use ixir::text::{ParseOptions, PrintOptions};

fn parse(text: &str) -> (Ir, Op) {
    let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
    let module = ir.parse_with(text, ParseOptions::new().allow_unregistered_dialects()).unwrap();
    (ir, module)
}

/// Hexadecimal data that does not repeat after an element.
fn hex(bytes: usize) -> String {
    (0..bytes).map(|n| format!("{:02X}", n % 251)).collect()
}

#[derive(Default)]
struct Pieces {
    text: Vec<u8>,
    longest: usize,
}

impl io::Write for Pieces {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        self.longest = self.longest.max(piece.len());
        self.text.write(piece)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn long_data_is_written_in_pieces_wherever_it_stands() {
    let (data, string) = (hex(200_000), "a\\22b\\\\".repeat(80_000));
    let dense = format!("dense<\"0x{data}\"> : tensor<200000xi8>");
    let text = format!(
        "!wide = tensor<1xi8, \"{string}\">\n\
         module {{\n  \
           \"t.twice\"() {{a = {dense}, b = [{dense}]}} : () -> ()\n  \
           \"t.twice\"() {{a = {dense}, b = [{dense}]}} : () -> ()\n  \
           \"t.around\"() <{{before = {dense}}}> ({{\n    \
             \"t.inside\"() {{s = \"{string}\", t = !t.of<!wide>}} : () -> ()\n  \
           }}) {{after = {dense}, r = dense_resource<w> : tensor<200000xi8>}} : () -> ()\n\
         }}\n\n\
         {{-#\n  dialect_resources: {{\n    builtin: {{\n      w: \"0x01000000{data}\"\n    }}\n  }}\n#-}}\n"
    );
    let ((ir, module), mut pieces) = (parse(&text), Pieces::default());
    module.display(&ir).write_to(&mut pieces).unwrap();
    assert!(pieces.text == text.as_bytes());
    assert!(pieces.longest < 200_000, "a piece has {} bytes", pieces.longest);
}

#[test]
fn long_data_is_taken_back_with_custom_syntax_that_fails() {
    // The body lacks the terminator that the custom form would imply.
    let note = "n".repeat(5000);
    let text = format!(
        "%0 = arith.constant true\n\
         \"scf.if\"(%0) ({{ %1 = \"t.a\"() : () -> i1 }}, {{}}) : (i1) -> tensor<1xi8, \"{note}\">"
    );
    let (ir, module) = parse(&text);
    let printed = module.display(&ir).to_string();
    assert!(printed.contains("\"scf.if\"(%true)"));
    assert_eq!(printed.matches("nnnn").count(), note.len() / 4);
}

#[test]
fn escapes_are_kept_at_every_offset() {
    let ctx = &Context::default();
    for (byte, escape) in
        [(b'"', "\\22"), (b'\\', "\\\\"), (0, "\\00"), (0x7F, "\\7F"), (0xFF, "\\FF")]
    {
        for (before, after) in (0..70).flat_map(|before| [0, 31, 32].map(|after| (before, after))) {
            let (before, after) = (" ".repeat(before), "~".repeat(after));
            let string =
                Attribute::string(ctx, [before.as_bytes(), &[byte], after.as_bytes()].concat());
            let text = format!("\"{before}{escape}{after}\"");
            assert_eq!(string.display(ctx).to_string(), text);
            assert_eq!(Attribute::parse(ctx, &text).unwrap(), string);
            assert!(Attribute::parse(ctx, &text[..text.len() - 1]).is_err());
        }
    }
}

#[test]
fn a_number_in_a_list_means_what_it_does_alone() {
    let ctx = &Context::default();
    let numbers = "0 -0 1 -1 2 -2 007 63 64 -64 -65 127 128 -128 -129 255 256 65535 65536 9999999 \
                   -9999999 10000000 0x7F 1.5";
    for ty in "i0 i1 si1 ui1 i7 i8 si8 ui8 i16 i24 si24 ui32 i64 index i65 f32".split(' ') {
        for number in numbers.split_whitespace() {
            let alone = Attribute::parse(ctx, format!("{number} : {ty}"));
            let listed = Attribute::parse(ctx, format!("dense<[{number}]> : tensor<1x{ty}>"));
            let alone = alone.ok().map(|alone| (alone.as_int(ctx).cloned(), alone.as_float(ctx)));
            let listed = listed.ok().map(|all| (all.uniform_int(ctx), all.uniform_float(ctx)));
            assert_eq!(listed, alone, "{number} : {ty}");
        }
    }
}

#[test]
fn lines_are_counted_through_lists_of_elements() {
    let ctx = &Context::default();
    for (text, place) in [
        ("dense<[1,\n2,\n 3]> : tensor<3xbad>", "3:17"),
        ("dense<[1,\n 300,\n3]> : tensor<3xi8>", "2:2"),
        ("dense<[1,\n2] 3> : tensor<2xi8>", "2:4"),
        ("dense<[1,\n2 : tensor<2xi8>", "2:3"),
        ("dense<[1, // >\n2]> : tensor<3xi8>", "1:7"),
    ] {
        let error = Attribute::parse(ctx, text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("<text>:{place}: ")), "{text} gave {error}");
    }
}

#[test]
fn a_name_ends_at_the_same_byte_however_long_the_text() {
    let ctx = &Context::default();
    for start in ["t.a", "t.abcdefghijklm", "t.abcdefghijklmnopq"] {
        for byte in (0..=u8::MAX).filter(|byte| !byte.is_ascii_whitespace() && *byte != 0) {
            let text = [b"#", start.as_bytes(), &[byte]].concat();
            let is_in_name = byte.is_ascii_alphanumeric() || b"_$.-".contains(&byte);
            for padding in [&b"z"[..], b"z                "] {
                let is_read = Attribute::parse(ctx, [&text, padding].concat()).is_ok();
                assert_eq!(is_read, is_in_name, "{}", text.escape_ascii());
            }
        }
    }
}

#[test]
fn bits_are_packed_but_read_as_bytes() {
    let ctx = &Context::default();
    let bit = Type::integer(ctx, 1);
    let patterns: [fn(usize, usize) -> bool; 4] =
        [|n, _| n % 3 == 0, |n, _| n % 2 == 0, |n, len| n + 1 < len, |_, _| true];
    for (len, pattern) in
        [63, 64, 65, 101, 104].into_iter().flat_map(|len| patterns.map(|p| (len, p)))
    {
        let bytes = Vec::from_iter((0..len).map(|n| u8::from(pattern(n, len))));
        let ty = Type::tensor(ctx, &[Dim::Fixed(len as u64)], bit);
        let elements = DenseElements::from_bytes(ctx, ty, bytes.clone()).unwrap();
        let stored = if bytes.contains(&0) { &bytes[..] } else { &[1] };
        assert_eq!((elements.values().as_bytes(), elements.values().len()), (stored, stored.len()));
        let read = (0..).map_while(|n| elements.int(n)).map(|int| u8::from(!int.is_zero()));
        assert!(read.eq(bytes));

        let attribute = Attribute::new(ctx, AttributeKind::DenseElements(elements)).unwrap();
        assert_eq!(Attribute::parse(ctx, attribute.display(ctx).to_string()).unwrap(), attribute);
    }
    let mask = |last| {
        Attribute::parse(ctx, format!("dense<\"0x{}{last}\"> : tensor<80001xi1>", hex(10_000)))
    };
    let before = ctx.memory_usage().attributes;
    assert_eq!(mask("01").unwrap(), mask("FF").unwrap(), "bits past the end do not count");
    assert!(ctx.memory_usage().attributes - before < 20_000);
}

#[test]
fn a_file_may_start_to_repeat_after_more_lines_than_a_cache_holds() {
    let mut text = String::from("module {\n  %0 = \"t.first\"() : () -> i1\n");
    // Enough lines repeat for the caches to fill up, then too few for them to be tried, then all.
    let keys = (0..12_000).map(|n| n / 3).chain(5000..6000).chain((0..1000).map(|n| n % 5));
    for (n, key) in keys.enumerate() {
        let ty = format!("vector<{}xi1>", key + 1);
        text += &format!("  %{} = \"t.op\"(%0) {{key = {key} : i32}} : (i1) -> {ty}\n", n + 1);
    }
    text += "}\n";
    let (ir, module) = parse(&text);
    assert!(module.display(&ir).to_string() == text);
}

#[test]
fn like_branches_keep_their_own_operands_and_successors() {
    let text = "\"t.f\"() ({\n\
        ^bb0(%arg0: i1, %arg1: i1):\n  \"t.br\"(%arg0)[^bb1, ^bb2] : (i1) -> ()\n\
        ^bb1:  // 3 preds: ^bb0, ^bb1, ^bb2\n  \"t.br\"(%arg1)[^bb2, ^bb1] : (i1) -> ()\n\
        ^bb2:  // 2 preds: ^bb0, ^bb1\n  \"t.br\"(%arg1)[^bb1] : (i1) -> ()\n\
        }) : () -> ()";
    let (ir, module) = parse(text);
    let op = module.walk(&ir).find(|op| op.name(&ir).as_str(&ir) == "t.f").unwrap();
    assert_eq!(op.display(&ir).with_options(PrintOptions::new().local_scope()).to_string(), text);
}

#[test]
fn a_precision_cuts_long_lists_and_data() {
    let ctx = &Context::default();
    let list = Attribute::array(ctx, &[Attribute::symbol_ref(ctx, "f"); 1000]);
    assert_eq!(format!("{:.10}", list.display(ctx)), "[@f, @f, @");
    let string = Attribute::string(ctx, "ab".repeat(5000));
    assert_eq!(format!("{:.4}", string.display(ctx)), "\"aba");
}
