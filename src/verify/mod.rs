//! The verifier: [`Op::verify`], and the hooks that it calls.
//!
//! It makes one pass, and checks each op in this order: its operands' dominance, its declaration,
//! its [`Verify::verify`] hook, the ops nested in it, and [`Verify::verify_regions`]. Symbol uses
//! come last, when every symbol is known to be valid.
//!
//! ```
//! # let ctx = ixir::context::Context::new(ixir::dialects::registry());
//! # let mut ir = ixir::ir::Ir::new(&ctx);
//! let module = ir.parse("func.func @f() -> i32 { return }")?;
//! let error = module.verify(&ir).unwrap_err();
//! assert!(error.message().starts_with("'func.return' op"));
//! # Ok::<(), ixir::diagnostic::Diagnostic>(())
//! ```

mod branches;
mod closures;
mod needs;
mod operands;
mod parallel;
mod placement;
mod region_edges;
mod symbols;
mod types;
mod walk;

use self::walk::{CheckedSoFar, Verifier};
use crate::analysis::SymbolScope;
use crate::context::Attribute;
use crate::define_interface;
use crate::definition::OpInfo;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::threads::Threads;

define_interface! {
    /// The checks of an op that its declaration cannot state.
    pub trait Verify as AnyVerify {
        /// Checks the op itself. It has its declared shape and an allowed parent. That parent has
        /// its declared shape too, as have all ancestors that are being verified. The ops inside
        /// and after it may be in any state. With [threads](Op::verify_on), so may all other ops of a
        /// graph region around it, such as the other functions of its module.
        fn verify(self, _ir: &Ir) -> Result<(), Diagnostic> {
            Ok(())
        }

        /// Checks the op once all ops nested in it have been verified.
        #[doc(alias = "verifyRegions")]
        fn verify_regions(self, _ir: &Ir) -> Result<(), Diagnostic> {
            Ok(())
        }
    }

    /// An op that refers to symbols, and checks what they resolve to.
    #[doc(alias = "SymbolUserOpInterface")]
    pub trait SymbolUser as AnySymbolUser {
        /// Checks the op's references. A symbol that is found matches its declaration.
        fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolScope<'_>) -> Result<(), Diagnostic>;
    }
}

impl Op {
    /// Checks the op and all that is nested in it. Linear in their size, however deep. If the op
    /// has regions and is not isolated from above, it is also linear in the blocks of the regions
    /// around it, whose dominance it needs: verify their function once instead of each such op.
    ///
    /// The op's own operands may come from anywhere, and symbols outside it are
    /// [unknown](crate::analysis::Resolution::Unknown). An unknown op is assumed to have any trait
    /// that a check requires. As in the parser, an unknown op is an error if its dialect is
    /// registered and is not an [`OpenDialect`](crate::definition::OpenDialect).
    ///
    /// # Errors
    /// The first fault that is found.
    #[track_caller]
    pub fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        self.verify_on(ir, Threads::One)
    }

    /// Like [`verify`](Self::verify), and with the same error, but shares the ops of a module among
    /// `threads`.
    #[track_caller]
    pub fn verify_on(self, ir: &Ir, threads: Threads) -> Result<(), Diagnostic> {
        VerifyCache::default().verify_on(ir, self, Extent::Whole, threads)
    }

    /// Checks only that the op has the parts, types and terminators that it declares, so that its
    /// accessors can read it. A transformation can call this on each op that it rewrites, to answer
    /// malformed IR with an error. Linear in the op's parts, whatever is nested in it.
    ///
    /// # Errors
    /// The first fault that is found. An unknown op has none.
    #[track_caller]
    pub fn verify_declaration(self, ir: &Ir) -> Result<(), Diagnostic> {
        walk::check_shape(self, ir)?;
        let info = self.name(ir).interface::<OpInfo>(ir);
        let terminator = info.and_then(|info| info.def.terminator.as_deref());
        terminator.map_or(Ok(()), |name| placement::check_terminators(self, name, ir))
    }
}

/// How much of an op to verify.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    Whole,
    /// The insides of the nested ops that are isolated from above are known to be valid by
    /// themselves. Only their uses of symbols are checked.
    Shallow,
}

/// Keeps the op names and signatures that have passed their checks from one verification to the
/// next.
#[derive(Default)]
pub(crate) struct VerifyCache {
    /// The attribute identifies the context that the entries belong to, without keeping it alive.
    checked: Option<(Attribute, CheckedSoFar)>,
}

impl VerifyCache {
    /// As [`Op::verify_on`].
    #[track_caller]
    pub(crate) fn verify_on(
        &mut self,
        ir: &Ir,
        op: Op,
        extent: Extent,
        threads: Threads,
    ) -> CheckResult {
        let context = Attribute::unit(ir);
        let known = self.checked.take().filter(|(own, _)| *own == context);
        let mut checked = known.map(|(_, checked)| checked).unwrap_or_default();
        let split = parallel::split(ir, op, threads);
        let verifier = Verifier::new(ir, op, extent, &mut checked);
        verifier.run(split.as_ref()).map_err(|error| error.located(ir))?;
        self.checked = Some((context, checked));
        Ok(())
    }
}

type CheckResult = Result<(), Diagnostic>;
