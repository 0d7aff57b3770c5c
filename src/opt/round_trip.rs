//! `--verify-roundtrip`: checking that a program reads back as it was written.

use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::text::{ParseOptions, PrintOptions};

const FILE_NAME: &str = "<round trip>";

/// How many bytes before a difference its message shows.
const CONTEXT: usize = 100;

pub(super) fn verify(ir: &Ir, root: Op) -> Result<(), Diagnostic> {
    let original = generic_text(ir, root);
    let failure =
        |form, why| root.error(ir, format_args!("the round trip through {form} fails: {why}"));
    let options = ParseOptions::new().file_name(FILE_NAME);
    let options = options.allow_unregistered_dialects().no_implicit_module();
    compare(ir, &original, |copy| copy.parse_with(&original, options))
        .map_err(|why| failure("text", why))?;
    #[cfg(feature = "bytecode")]
    {
        let options = crate::bytecode::ReadOptions::new().file_name(FILE_NAME);
        let options = options.allow_unregistered_dialects().no_implicit_module();
        let read = |copy: &mut Ir| copy.read_bytecode_with(root.to_bytecode(ir)?.to_vec(), options);
        compare(ir, &original, read).map_err(|why| failure("bytecode", why))?;
    }
    Ok(())
}

/// Checks that what `read` adds to a new `Ir` has the `original` generic text.
fn compare(
    ir: &Ir,
    original: &[u8],
    read: impl FnOnce(&mut Ir) -> Result<Op, Diagnostic>,
) -> Result<(), String> {
    let mut copy = Ir::new(ir.context());
    let root = read(&mut copy).map_err(|error| error.to_string())?;
    let text = generic_text(&copy, root);
    if text == original {
        return Ok(());
    }
    let same = original.iter().zip(&text).take_while(|(old, new)| old == new).count();
    let start = memchr::memrchr(b'\n', &original[..same]).map_or(0, |end| end + 1);
    let start = start.max(same.saturating_sub(CONTEXT));
    let [old, new] = [original, &text].map(|text| {
        let line = text[start..]
            .trim_ascii_start()
            .iter()
            .take_while(|&&byte| byte != b'\n')
            .take(2 * CONTEXT);
        String::from_utf8_lossy(&Vec::from_iter(line.copied())).trim().to_owned()
    });
    Err(format!("'{old}' comes back as '{new}'"))
}

fn generic_text(ir: &Ir, root: Op) -> Vec<u8> {
    let (mut text, options) = (Vec::new(), PrintOptions::new().generic().debug_info());
    root.display(ir).with_options(options).write_to(&mut text).expect("a vector takes any bytes");
    text
}
