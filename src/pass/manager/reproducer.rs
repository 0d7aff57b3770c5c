//! Files that repeat a run of passes: the IR, with the pipeline in an external resource.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::context::{ResourceGroup, ResourceValue};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::text::PrintOptions;

/// How to repeat a run of passes, as a file's `mlir_reproducer` resource says.
/// [`PassManager::write_reproducer_on_failure`](super::PassManager::write_reproducer_on_failure)
/// writes such files. A field is `None` if the file does not have it.
#[doc(alias = "PassReproducerOptions")]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reproducer {
    /// Text for [`PassRegistry::parse`](super::PassRegistry::parse).
    pub pipeline: Option<String>,
    /// Whether the passes ran on one thread.
    pub disable_threading: Option<bool>,
    /// Whether the IR was verified after each pass.
    pub verify_each: Option<bool>,
}

const OWNER: &str = "mlir_reproducer";
const PIPELINE: &[u8] = b"pipeline";
const DISABLE_THREADING: &[u8] = b"disable_threading";
const VERIFY_EACH: &[u8] = b"verify_each";

impl Reproducer {
    /// Reads the resource from the [metadata](Ir::file_metadata) of `module`, and removes it there so
    /// that it is not printed again. A rollback does not bring it back.
    ///
    /// # Errors
    /// For an unknown key, or a value of the wrong kind.
    #[track_caller]
    pub fn take(ir: &mut Ir, module: Op) -> Result<Self, Diagnostic> {
        let mut metadata = ir.file_metadata(module).cloned().unwrap_or_default();
        let groups = metadata.external_resources.extract_if(.., |group| group.owner == OWNER);
        let mut reproducer = Self::default();
        for (key, value) in Vec::from_iter(groups.flat_map(|group| group.entries)) {
            match (&*key, value) {
                (PIPELINE, ResourceValue::String(text)) => {
                    reproducer.pipeline = Some(String::from_utf8_lossy(&text).into_owned());
                }
                (DISABLE_THREADING, ResourceValue::Bool(value)) => {
                    reproducer.disable_threading = Some(value);
                }
                (VERIFY_EACH, ResourceValue::Bool(value)) => reproducer.verify_each = Some(value),
                _ => {
                    let message = format!(
                        "'{OWNER}' cannot have this '{}': it takes the string 'pipeline', and the \
                         booleans 'disable_threading' and 'verify_each'",
                        key.escape_ascii()
                    );
                    return Err(module.error(ir, message).located(ir));
                }
            }
        }
        ir.set_file_metadata(module, metadata);
        Ok(reproducer)
    }

    /// Writes `op` to the file `path`, with this reproducer in place of any that it had.
    pub(super) fn write(
        self,
        mut snapshot: Ir,
        op: Op,
        path: &Path,
        options: PrintOptions,
    ) -> io::Result<()> {
        let entries = [
            (PIPELINE, self.pipeline.map(|text| ResourceValue::String(text.into()))),
            (DISABLE_THREADING, self.disable_threading.map(ResourceValue::Bool)),
            (VERIFY_EACH, self.verify_each.map(ResourceValue::Bool)),
        ];
        let entries = entries.into_iter().filter_map(|(key, value)| Some((key.into(), value?)));
        let mut metadata = snapshot.file_metadata(op).cloned().unwrap_or_default();
        let groups = &mut metadata.external_resources;
        groups.retain(|group| group.owner != OWNER);
        groups.push(ResourceGroup { owner: OWNER.into(), entries: entries.collect() });
        snapshot.set_file_metadata(op, metadata);
        // Only an op without a parent is printed with resources.
        if op.parent_block(&snapshot).is_some() {
            snapshot.detach_op(op);
        }
        op.display(&snapshot).with_options(options.complete()).write_to(File::create(path)?)
    }
}
