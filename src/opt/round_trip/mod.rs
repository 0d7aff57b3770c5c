//! `--verify-roundtrip`: checking that a program reads back as it was written.

#[cfg(feature = "bytecode")]
mod bytecode;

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
    through_text(ir, &original).map_err(|why| failure("text", why))?;
    #[cfg(feature = "bytecode")]
    bytecode::through_bytecode(ir, root, &original).map_err(|why| failure("bytecode", why))?;
    Ok(())
}

fn through_text(ir: &Ir, original: &[u8]) -> Result<(), String> {
    let options = ParseOptions::new().file_name(FILE_NAME);
    let options = options.allow_unregistered_dialects().no_implicit_module();
    let mut copy = Ir::new(ir.context());
    let root = copy.parse_with(original, options).map_err(|error| error.to_string())?;
    compare(original, &generic_text(&copy, root))
}

/// Fails with the first line that differs.
fn compare(old: &[u8], new: &[u8]) -> Result<(), String> {
    if old == new {
        return Ok(());
    }
    let same = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let line_start = memchr::memrchr(b'\n', &old[..same]).map_or(0, |end| end + 1);
    let start = line_start.max(same.saturating_sub(CONTEXT));
    let [old, new] = [old, new].map(|text| {
        let rest = text[start..].trim_ascii_start();
        let len = memchr::memchr(b'\n', rest).unwrap_or(rest.len()).min(2 * CONTEXT);
        String::from_utf8_lossy(rest[..len].trim_ascii_end())
    });
    Err(format!("'{old}' comes back as '{new}'"))
}

fn generic_text(ir: &Ir, root: Op) -> Vec<u8> {
    let (mut text, options) = (Vec::new(), PrintOptions::new().generic().debug_info());
    root.display(ir).with_options(options).write_to(&mut text).expect("a vector takes any bytes");
    text
}
