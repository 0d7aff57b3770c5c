//! Lowers func, arith, cf, ub, index, math and memref to the llvm dialect.

mod arith;
mod build;
mod control;
mod elementwise;
mod float_casts;
mod math;
mod memref;
mod prototypes;
mod runtime;
mod small_floats;
mod types;

pub use memref::{DescriptorFields, RankedDescriptor, UnrankedDescriptor, bound_value};
pub use runtime::declare_function;
pub use types::{data_layout, index_type};

use super::{reconcile_casts, scf_to_cf};
use crate::analysis::DataLayout;
use crate::context::Type;
use crate::convert::{Conversion, Target};
use crate::diagnostic::Diagnostic;
use crate::dialects::builtin::Module;
use crate::ir::{Ir, Op};
use crate::pass::{Analyses, Pass};
use crate::rewrite::Rewriter;

type Result<T = ()> = std::result::Result<T, Diagnostic>;

/// Adds a dialect's patterns and type rules to every [`conversion`] to the llvm dialect, and so to
/// the pass and the targets. Register it with
/// [`Registry::attach_to_dialect`](crate::context::Registry::attach_to_dialect).
///
/// What it adds is tried before the library's own patterns and rules.
#[doc(alias = "ConvertToLLVMPatternInterface")]
#[derive(Clone, Copy, Debug)]
pub struct LowerToLlvm(pub fn(&mut Conversion));

/// `convert-to-llvm`: the pass that calls [`lower_nested`].
#[doc(alias = "ConvertToLLVMPass")]
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ToLlvm;

impl ToLlvm {
    /// The pass.
    pub fn new() -> Self {
        Self
    }
}

impl Pass for ToLlvm {
    fn name(&self) -> &str {
        "convert-to-llvm"
    }

    fn title(&self) -> &str {
        "ConvertToLLVMPass"
    }

    fn run(&mut self, ir: &mut Ir, op: Op, _: &mut Analyses) -> Result {
        lower_nested(ir, op)
    }
}

/// Lowers whatever in `root` is not of the llvm dialect yet, as a target does before it reads the
/// IR: scf to cf, then [to llvm](lower_nested), and then the casts that cancel out are removed. If
/// all [is lowered](is_lowered) already, it costs one walk.
///
/// # Errors
/// As [`scf_to_cf::lower_nested`] and [`lower_nested`].
#[track_caller]
pub fn lower_remaining(ir: &mut Ir, root: Op) -> Result {
    if !is_lowered(ir, root) {
        scf_to_cf::lower_nested(&mut Rewriter::new(ir), root)?;
        lower_nested(ir, root)?;
        reconcile_casts::reconcile_nested(&mut Rewriter::new(ir), root);
    }
    Ok(())
}

/// Whether `root` and all that is nested in it are modules and ops of the llvm dialect.
#[track_caller]
pub fn is_lowered(ir: &Ir, root: Op) -> bool {
    root.walk(ir).all(|op| op.name(ir).as_str(ir).starts_with("llvm.") || op.is::<Module>(ir))
}

/// Lowers the ops in `root`, which must be valid, in linear time. An op for which no pattern applies
/// stays, and casts connect it with the others.
///
/// # Errors
/// As [`conversion`], or if an op stays that a [dialect](LowerToLlvm) has made illegal.
#[track_caller]
pub fn lower_nested(ir: &mut Ir, root: Op) -> Result {
    conversion(ir, root)?.apply_partial(ir, root)
}

/// The conversion to the llvm dialect under the data layout at `root`, with the patterns of every
/// [dialect that has some](LowerToLlvm). Add your own, and apply it.
///
/// # Errors
/// If the llvm dialect is not registered, or the data layout does not tell the width of `index`.
#[doc(alias = "LLVMTypeConverter", alias = "populateConversionTargetFromOperation")]
#[track_caller]
pub fn conversion(ir: &Ir, root: Op) -> Result<Conversion> {
    let refuse =
        |reason| root.op_error(ir, format_args!("cannot be lowered: {reason}")).located(ir);
    if !ir.has_dialect("llvm") {
        return Err(refuse("the llvm dialect is not registered"));
    }
    let index_width = DataLayout::at(ir, root).index_width(ir, Type::index(ir));
    let index_width = index_width.ok_or_else(|| refuse("its data layout is unknown"))?;

    let mut conversion = Conversion::new(ir, Target::new(), types::converter(index_width));
    conversion.target().legal("llvm").legal("builtin");
    arith::add_patterns(&mut conversion);
    float_casts::add_patterns(&mut conversion);
    math::add_patterns(&mut conversion);
    control::add_patterns(&mut conversion);
    memref::add_patterns(&mut conversion);
    for LowerToLlvm(add) in ir.dialect_interfaces() {
        add(&mut conversion);
    }
    Ok(conversion)
}
