//! What `--list-passes` and `--show-dialects` print.

use std::io::{self, Write};

use crate::context::Context;
use crate::pass::PassRegistry;

/// The width of a name with its indentation, as in MLIR.
const NAME_WIDTH: usize = 57;

pub(super) fn write_passes(passes: &PassRegistry, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "Passes:")?;
    for pass in passes.iter() {
        writeln!(out, "{:NAME_WIDTH$} -   {}", format!("  --{}", pass.name()), pass.summary())?;
        for option in pass.options() {
            let value = if option.value.parse::<bool>().is_ok() { "" } else { "=<value>" };
            let name = format!("    --{}{value}", option.key);
            writeln!(out, "{name:NAME_WIDTH$} - {}", option.summary)?;
        }
    }
    Ok(())
}

/// `names` are sorted.
#[cfg_attr(not(feature = "tablegen"), expect(unused_variables))]
pub(super) fn write_dialects(names: &[&str], ctx: &Context, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "Available Dialects: {}", names.join(","))?;
    #[cfg(feature = "tablegen")]
    for report in crate::tablegen::report(ctx) {
        writeln!(out, "{report}")?;
    }
    Ok(())
}
