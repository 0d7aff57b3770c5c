//! The writer's entry point, and the order of the sections.
//!
//! The ops are written in one pass, and each table gives out its indices in the order of first use.

mod numbering;
mod ops;

use std::fmt;
use std::io::{self, BufWriter, Write};

use super::VERSION;
use super::data::DataWriter;
use super::dialects::OutputNames;
use super::encoder::Encoder;
use super::resources::OutputResources;
use super::sections::{Pieces, Preamble, Section};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::text::excerpt;
use ops::IrWriter;

const PRODUCER: &str = concat!("ixir ", env!("CARGO_PKG_VERSION"));

/// A file of bytecode that is ready to be written. It borrows blobs and large constants from the
/// IR, so they are copied only into the output.
pub struct Bytecode<'a>(Pieces<'a>);

/// Writing [bytecode](crate::bytecode).
impl Op {
    /// Encodes the op and all that is nested in it, with the resources that they use and the
    /// [metadata](Ir::file_metadata) of a module. The op need not be valid. Linear in its size.
    ///
    /// # Errors
    /// If the format cannot hold it: the op has results or uses a value from outside, a use has
    /// been dropped, an operand is not defined in an enclosing region inside the nearest isolated
    /// op, a successor is in another region, or an op has properties that its encoding lacks.
    #[doc(alias = "writeBytecodeToFile")]
    #[track_caller]
    pub fn to_bytecode(self, ir: &Ir) -> Result<Bytecode<'_>, Diagnostic> {
        let (mut data, mut names) = (DataWriter::new(ir), OutputNames::default());
        let ops = IrWriter::new(ir, &mut data, &mut names).write(self)?;

        let used = data.tables.resources.clone();
        let keys = Vec::from_iter(used.into_iter().map(|resource| data.resource_key(resource)));
        let (mut tables, entries) = data.finish().map_err(|problem| refusal(ir, self, &problem))?;
        let resources = OutputResources::new(ir, &mut tables, &keys, ir.file_metadata(self));
        let outermost = self.ancestors(ir).last().unwrap_or(self);
        let kept_versions = ir.file_data(outermost).map(|file| &file.dialect_versions);
        let dialects = names.write(ir, &mut tables, kept_versions);

        let mut preamble = Encoder::default();
        Preamble { version: VERSION, producer: PRODUCER.as_bytes() }.write(&mut preamble);
        let mut file = Pieces::from_iter([preamble.buffer]);
        // The last section is a required one, so that a reader notices a file that is cut anywhere.
        for (section, alignment, data) in [
            (Section::Dialects, 1, Pieces::from_iter([dialects])),
            (Section::EntryOffsets, 1, Pieces::from_iter(entries.offsets)),
            (Section::Entries, 1, Pieces::from_iter(entries.entries)),
            (Section::Ops, 1, Pieces::from_iter([ops])),
            (Section::ResourceOffsets, 1, Pieces::from_iter([resources.index.buffer])),
            (Section::Resources, resources.alignment, resources.values),
            (Section::Strings, 1, Pieces::from_iter(tables.strings.finish())),
            (Section::Properties, 1, Pieces::from_iter(entries.properties)),
        ] {
            file.push_section(section, alignment, data);
        }
        Ok(Bytecode(file))
    }
}

impl Bytecode<'_> {
    /// Writes the file and flushes `out`, which need not be buffered.
    pub fn write_to(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        self.0.pieces.iter().try_for_each(|piece| out.write_all(piece))?;
        out.flush()
    }

    /// The bytes of the file.
    pub fn to_vec(&self) -> Vec<u8> {
        self.0.pieces.concat()
    }
}

impl fmt::Debug for Bytecode<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bytecode").field("bytes", &self.0.len).finish_non_exhaustive()
    }
}

#[cold]
fn refusal(ir: &Ir, op: Op, problem: &dyn fmt::Display) -> Diagnostic {
    let name = excerpt(op.name(ir).as_str(ir).as_bytes());
    let message = format_args!("'{name}' cannot be written as bytecode: {problem}");
    Diagnostic::error(op.loc(ir), message).located(ir)
}
