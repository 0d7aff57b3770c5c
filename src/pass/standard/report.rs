//! Output of the passes that print something.

use std::io;

use crate::context::Location;
use crate::diagnostic::Diagnostic;
use crate::ir::Ir;

/// Writes a report through a buffer. A broken pipe is ignored, so that compilation goes on.
pub(super) fn write_report(
    ir: &Ir,
    out: &mut dyn io::Write,
    write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    let mut out = io::BufWriter::new(out);
    match write(&mut out).and_then(|()| io::Write::flush(&mut out)) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Diagnostic::error(
            Location::unknown(ir),
            format_args!("cannot write the report: {error}"),
        )),
        _ => Ok(()),
    }
}
