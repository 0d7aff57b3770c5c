//! The integration tests, linked as one binary.

mod affine;
mod attribute_text;
#[cfg(feature = "bytecode")]
mod bytecode_files;
#[cfg(feature = "bytecode")]
mod bytecode_values;
mod canonical;
mod conversion;
mod data_formats;
mod data_layout;
mod dataflow;
mod definitions;
mod diagnostics;
mod dialect_data;
mod dialect_mistakes;
mod dialects;
mod display_loops;
mod dominance;
mod equivalence;
#[cfg(feature = "llvm")]
mod export;
mod files;
mod float_tables;
mod floats;
mod flow;
mod front_ends;
#[cfg(feature = "llvm")]
#[path = "../fuzz/mod.rs"]
mod fuzz;
mod integers;
mod interning;
#[path = "../interpreter/mod.rs"]
mod interpreter;
mod ir;
mod keyed_data;
mod large_text;
mod layers;
#[cfg(feature = "llvm")]
mod llvm_data;
#[cfg(feature = "llvm")]
mod llvm_ops;
#[cfg(feature = "llvm")]
mod llvm_passes;
#[cfg(feature = "llvm")]
mod math_and_index;
#[cfg(feature = "llvm")]
mod memref;
#[cfg(feature = "llvm")]
mod memref_to_llvm;
#[path = "../model/mod.rs"]
mod model;
mod nested_values;
#[cfg(all(feature = "llvm", feature = "parallel"))]
mod on_threads;
#[cfg(feature = "cli")]
mod opt;
mod pass;
mod program;
#[path = "../model/property.rs"]
mod property;
mod readable_text;
mod reconcile_casts;
mod rewrite;
mod scf_to_cf;
mod slots;
mod symbols;
#[cfg(feature = "tablegen")]
mod tablegen;
mod tables;
#[cfg(feature = "llvm")]
mod to_llvm;
mod typed_ops;
mod unwinding;
mod value_limits;
mod verifier;
