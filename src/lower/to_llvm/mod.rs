//! Lowers func, arith, cf, ub, index, math and memref to the llvm dialect.
//!
//! [`lower_remaining`] does all that a target needs. A dialect of your own joins in through
//! [`LowerToLlvm`]:
//!
//! ```
//! use ixir::convert::{Converter, Operands};
//! use ixir::dialects::arith::MulI;
//! use ixir::lower::to_llvm::{self, LowerToLlvm};
//! use ixir::prelude::*;
//!
//! ixir::define_op! {
//!     pub struct Square = "demo.square" {
//!         operands: [input],
//!         results: [result = input],
//!         format: "$input attr-dict `:` type($input)",
//!     }
//! }
//!
//! /// A pattern may build ops of the other dialects, which are lowered in turn.
//! fn square(op: Square, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
//!     let product = MulI::build(cx, operands.single(0), operands.single(0));
//!     cx.replace_op_with(*op, product);
//!     Some(())
//! }
//!
//! let mut registry = ixir::dialects::all();
//! registry.add_op::<Square>();
//! registry.attach_to_dialect("demo", LowerToLlvm(|conversion| _ = conversion.add(square)));
//!
//! let mut ir = Ir::new(&Context::new(registry));
//! let module = ir.parse("func.func @f(%x: index) -> index {
//!     %0 = demo.square %x : index
//!     return %0 : index
//! }")?;
//! to_llvm::lower_remaining(&mut ir, module)?;
//! assert!(module.display(&ir).to_string().contains("llvm.mul %arg0, %arg0 : i64"));
//! # Ok::<(), Diagnostic>(())
//! ```
//!
//! # Types
//!
//! | Type | Becomes |
//! |---|---|
//! | `index` | The integer of its width in the [data layout](DataLayout) |
//! | `si8`, `ui8` | `i8` |
//! | A float of at most 8 bits | The integer of its width |
//! | `complex<f32>` | A struct of two `f32` |
//! | A function type | `!llvm.ptr` |
//! | `vector<f32>`, `vector<2x4xf32>` | `vector<1xf32>`, `!llvm.array<2 x vector<4xf32>>` |
//! | A memref | A [ranked](RankedDescriptor) or [unranked](UnrankedDescriptor) descriptor |
//!
//! LLVM's own types stay. No other type can be converted, and neither can an op that has one.
//!
//! # Functions
//!
//! The calling convention is MLIR's. A memref is passed as the fields of its descriptor, and returned
//! as the descriptor. Several results are returned as one struct. These attributes change a function:
//!
//! | Attribute | Effect |
//! |---|---|
//! | `llvm.emit_c_interface` | Adds `_mlir_ciface_NAME`, which takes pointers to descriptors, and first one for a result that is a struct. It calls a definition, and a declaration calls it |
//! | `llvm.bareptr` | A memref, whose shape and layout must be static, is passed and returned as one pointer. A `func.constant` of such a function is not lowered, since `func.call_indirect` always passes descriptors |
//! | `func.varargs = true` | The function is variadic |
//! | `llvm.linkage`, `llvm.readnone` | Set the linkage and the memory effects |
//! | One that is named like a property of `llvm.func` | Sets that property |

mod arith;
mod build;
mod c_interface;
mod calls;
mod control;
mod convention;
mod elementwise;
mod float_casts;
mod function;
mod math;
mod memref;
mod pass;
mod prototypes;
mod small_floats;
mod symbols;
mod types;

pub use memref::{DescriptorFields, RankedDescriptor, UnrankedDescriptor, bound_value};
pub use pass::ToLlvm;
pub use symbols::declare_function;
pub use types::index_type;

use super::{reconcile_casts, scf_to_cf};
use crate::analysis::{AnyHasDataLayout, DataLayout};
use crate::context::Type;
use crate::convert::{Conversion, Target};
use crate::definition::{Trait, TypedOp};
use crate::diagnostic::Diagnostic;
use crate::dialects::builtin::{Module, UnrealizedConversionCast};
use crate::ir::{Ir, Op};
use crate::pass::edit_in_batches;
use crate::rewrite::Rewriter;
use crate::threads::Threads;

type Result<T = ()> = std::result::Result<T, Diagnostic>;

/// The dialects for which the library has patterns.
const OWN_DIALECTS: [&str; 7] = ["arith", "cf", "func", "index", "math", "memref", "ub"];

/// Adds a dialect's patterns and type rules to every [`conversion`] to the llvm dialect, and so to
/// the pass and the targets. Register it with
/// [`Registry::attach_to_dialect`](crate::context::Registry::attach_to_dialect).
///
/// What it adds is tried before the library's own patterns and rules. With threads, patterns run on
/// workers' copies of the functions, and must keep the promises of [`Pass::for_worker`](crate::pass::Pass::for_worker).
#[doc(alias = "ConvertToLLVMPatternInterface")]
#[derive(Clone, Copy, Debug)]
pub struct LowerToLlvm(pub fn(&mut Conversion));

/// Lowers whatever in `root` is not of the llvm dialect yet, as a target does before it reads the
/// IR: scf to cf, then [to llvm](lower_nested), and then the casts that cancel out are removed. If
/// all [is lowered](is_lowered) already, it costs one walk. An op for which no pattern applies stays.
///
/// # Errors
/// As [`scf_to_cf::lower_nested`] and [`lower_nested`].
#[track_caller]
pub fn lower_remaining(ir: &mut Ir, root: Op) -> Result {
    lower_remaining_on(ir, root, Threads::One)
}

/// Like [`lower_remaining`], and with the same result, but shares the functions of a module among
/// `threads`. The handles of all that is nested in the module's ops may then become stale.
#[track_caller]
pub fn lower_remaining_on(ir: &mut Ir, root: Op, threads: Threads) -> Result {
    if is_lowered(ir, root) {
        return Ok(());
    }
    // An scf op may be in the single block of an op that has to be lowered first, or come from a
    // pattern. A second round takes those, and reports any that still cannot be lowered.
    let lower_scf = |ir: &mut Ir, op| _ = scf_to_cf::lower_nested(&mut Rewriter::new(ir), op);
    if index_scopes(ir, root) == [root] {
        // A worker takes both steps on one copy.
        convert(ir, root, &[], threads, lower_scf)?;
    } else {
        lower_scf(ir, root);
        lower_dialects(ir, root, &[], threads)?;
    }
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
/// stays, and casts connect it with the others. So do the ops of func, unless `root` is a symbol
/// table: a function has to be lowered together with its callers.
///
/// # Errors
/// As [`conversion`], or if an op stays that a [dialect](LowerToLlvm) has made illegal.
#[track_caller]
pub fn lower_nested(ir: &mut Ir, root: Op) -> Result {
    lower_dialects(ir, root, &[], Threads::One)
}

/// Lowers the ops of these `dialects`, or of all if none is named.
#[track_caller]
fn lower_dialects(ir: &mut Ir, root: Op, dialects: &[String], threads: Threads) -> Result {
    for scope in index_scopes(ir, root).into_iter().rev() {
        convert(ir, scope, dialects, threads, |_, _| {})?;
    }
    Ok(())
}

/// Applies the [`conversion`] at `scope`, after a call of `prepare` on it or on each op in it.
#[track_caller]
fn convert(
    ir: &mut Ir,
    scope: Op,
    dialects: &[String],
    threads: Threads,
    prepare: impl Fn(&mut Ir, Op) + Sync,
) -> Result {
    let mut conversion = conversion_of(ir, scope, dialects)?;
    if !scope.is::<Module>(ir) || !conversion.target().is_always_legal(ir, scope.name(ir)) {
        prepare(ir, scope);
        return conversion.apply_partial(ir, scope);
    }
    // A worker sees only the symbols that its functions refer to, and would miss a clash of names.
    // An illegal cast is reported only if no op of any batch fails.
    let can_split = threads.is_parallel()
        && !c_interface::has_wrapper_names(ir, scope)
        && conversion.target().is_always_legal(ir, UnrealizedConversionCast::op_name(ir));
    let threads = if can_split { threads } else { Threads::One };
    let outcomes = edit_in_batches(ir, scope, threads, |ir, ops| {
        ops.iter().for_each(|&op| prepare(ir, op));
        conversion.apply_partial_to_all(ir, ops)
    });
    outcomes.into_iter().collect()
}

/// The conversion to the llvm dialect under the data layout at `root`, with the patterns of every
/// [dialect that has some](LowerToLlvm). Add your own, and apply it. It has patterns for func only if
/// `root` is a symbol table.
///
/// # Errors
/// If the llvm dialect is not registered, or the data layout does not tell the width of `index`.
#[doc(alias = "LLVMTypeConverter", alias = "populateConversionTargetFromOperation")]
#[track_caller]
pub fn conversion(ir: &Ir, root: Op) -> Result<Conversion> {
    conversion_of(ir, root, &[])
}

/// Like [`conversion`], but if any `dialects` are named, the ops of all others are legal.
#[track_caller]
fn conversion_of(ir: &Ir, root: Op, dialects: &[String]) -> Result<Conversion> {
    let refuse =
        |reason| root.op_error(ir, format_args!("cannot be lowered: {reason}")).located(ir);
    if !ir.has_dialect("llvm") {
        return Err(refuse("the llvm dialect is not registered"));
    }
    let index_width = index_width(ir, root).ok_or_else(|| refuse("its data layout is unknown"))?;

    let mut conversion = Conversion::new(ir, Target::new(), types::converter(index_width));
    conversion.target().legal("llvm").legal("builtin");
    if root.has_trait(ir, Trait::SymbolTable) {
        function::add_patterns(&mut conversion);
        calls::add_patterns(&mut conversion);
    }
    arith::add_patterns(&mut conversion);
    float_casts::add_patterns(&mut conversion);
    math::add_patterns(&mut conversion);
    control::add_patterns(&mut conversion);
    memref::add_patterns(&mut conversion);
    if dialects.is_empty() {
        ir.dialect_interfaces().for_each(|LowerToLlvm(add)| add(&mut conversion));
        return Ok(conversion);
    }
    for name in OWN_DIALECTS.into_iter().filter(|&own| !dialects.iter().any(|name| name == own)) {
        conversion.target().legal(name);
    }
    for LowerToLlvm(add) in dialects.iter().filter_map(|name| ir.dialect_interface(name)) {
        add(&mut conversion);
    }
    Ok(conversion)
}

fn index_width(ir: &Ir, op: Op) -> Option<u32> {
    DataLayout::at(ir, op).index_width(ir, Type::index(ir))
}

/// `root`, and the modules in it whose `index` is not as wide as that around them. Each comes before
/// those in it, and needs a conversion of its own.
fn index_scopes(ir: &Ir, root: Op) -> Vec<Op> {
    let (mut scopes, mut stack) = (vec![root], vec![(root, index_width(ir, root))]);
    while let Some((parent, outer)) = stack.pop() {
        let blocks = parent.regions(ir).flat_map(|region| region.blocks(ir));
        for op in blocks.flat_map(|block| block.ops(ir)) {
            let Some(module) = op.cast::<AnyHasDataLayout>(ir) else { continue };
            let width = module.layout_spec(ir).map_or(outer, |_| index_width(ir, op));
            if width != outer {
                scopes.push(op);
            }
            stack.push((op, width));
        }
    }
    scopes
}
