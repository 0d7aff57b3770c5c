//! What to tell the user about input that the parser cannot read.

/// The flags with which an MLIR tool prints all of a program in a form that any other can read.
const CONVERSION_FLAGS: &str =
    "--allow-unregistered-dialect --mlir-print-op-generic --mlir-print-debuginfo";

/// The dialects that `mlir-opt-22 --show-dialects` lists, without those for MLIR's own tests.
const MLIR_DIALECTS: &str = "acc affine amdgpu amx arith arm_neon arm_sme arm_sve async \
    bufferization builtin cf complex dlti emitc func gpu index irdl linalg llvm math memref \
    ml_program mpi nvgpu nvvm omp pdl pdl_interp ptr quant rocdl scf shape shard smt sparse_tensor \
    spirv tensor tosa transform ub vector wasmssa x86vector xegpu xevm";

/// Why `source` is not text that the parser can read, if its first bytes show that.
pub(super) fn unreadable_format(source: &[u8]) -> Option<String> {
    Some(match source {
        [b'M', b'L', 0xEF, b'R', ..] => {
            "this is MLIR bytecode; 'Ir::read_bytecode' reads it, in a build with ixir's Cargo \
             feature 'bytecode'"
                .into()
        }
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            "this text is in UTF-32; convert it to UTF-8".into()
        }
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "this text is in UTF-16; convert it to UTF-8".into(),
        [1..=0xFF, 0, _, 0, ..] | [0, _, 0, 1..=0xFF, ..] => {
            "this text has the zero bytes of UTF-16 or UTF-32; convert it to UTF-8".into()
        }
        _ => return None,
    })
}

/// Whether `dialect` comes with MLIR.
pub(crate) fn is_mlir_dialect(dialect: &str) -> bool {
    MLIR_DIALECTS.split(' ').any(|known| known == dialect)
}

/// How to read ops of `dialect` that are not registered.
pub(crate) fn advice_on_unknown_dialect(dialect: &str) -> String {
    let conversion = conversion_to_generic_form(dialect);
    if !cfg!(feature = "tablegen") {
        return conversion;
    }
    format!(
        "'--load-dialect' or 'tablegen::load' registers its TableGen definition, or {conversion}"
    )
}

/// How to get a file with the custom syntax or the encodings of `dialect` into the generic form.
pub(crate) fn conversion_to_generic_form(dialect: &str) -> String {
    if is_mlir_dialect(dialect) {
        format!("'mlir-opt {CONVERSION_FLAGS}' converts a file to the generic form")
    } else {
        format!(
            "the 'opt' tool of the project that defines the dialect converts a file to the generic \
             form, with the flags '{CONVERSION_FLAGS}'"
        )
    }
}
