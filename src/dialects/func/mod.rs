//! The func dialect: functions, calls and returns.
//!
//! A function can be called as soon as it is created, so create all of them before filling any.
//!
//! ```
//! use ixir::context::{Context, Type};
//! use ixir::dialects::builtin::Module;
//! use ixir::dialects::func::{Call, Func, Return};
//! use ixir::ir::{Builder, Ir};
//!
//! let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
//! let b = &mut Builder::new(&mut ir);
//! let i64 = Type::integer(b, 64);
//!
//! let module = Module::build(b);
//! module.fill_body(b, |b| {
//!     let magnitude = Func::create(b, "magnitude", &[i64], &[i64]);
//!     let labs = Func::declare(b, "labs", &[i64], &[i64]);
//!     magnitude.fill_body(b, |b, arguments| {
//!         let result = Call::create(b, labs, arguments).result(b, 0);
//!         Return::build(b, &[result])
//!     });
//! });
//!
//! module.verify(&ir)?;
//! assert!(module.display(&ir).to_string().contains("%0 = call @labs(%arg0) : (i64) -> i64"));
//! # Ok::<(), ixir::diagnostic::Diagnostic>(())
//! ```
//!
//! [`function_like`] gives the syntax and checks of [`Func`] to other dialects' functions.

mod call;
mod convert;
mod fold;
pub mod function_like;
mod inline;
mod properties;
pub(super) mod signature;

pub use call::{Call, CallIndirect, Constant};
pub use convert::add_structural_conversion;
pub use properties::{Dictionaries, FunctionType};

use crate::analysis::Visibility;
use crate::context::{Attribute, Identifier, Registry, Type};
use crate::define_op;
use crate::definition::Callable;
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Build, Ir, Region, Value};
use crate::rewrite::{Inlining, MaterializeConstant};
use crate::text::{DefaultDialect, OpParser, OpPrinter, Parsed, Syntax};
use crate::verify::Verify;

/// Adds the dialect.
pub fn register(registry: &mut Registry) {
    registry.attach_to_dialect("func", MaterializeConstant(fold::materialize));
    registry.attach_to_dialect("func", Inlining(&inline::Policy));
    crate::add_ops!(registry: Func, Return, Call, CallIndirect, Constant);
}

define_op! {
    /// A function definition, or a declaration if it has no blocks.
    pub struct Func = "func.func" {
        properties: [
            sym_name / set_sym_name: Identifier,
            function_type / set_function_type: FunctionType,
            sym_visibility / set_sym_visibility: Optional<Visibility>,
            arg_attrs / set_arg_attrs: Optional<Dictionaries>,
            res_attrs / set_res_attrs: Optional<Dictionaries>,
            no_inline / set_no_inline: Flag,
        ],
        regions: [body],
        traits: [IsolatedFromAbove, Symbol, AutomaticAllocationScope],
        hooks: [Syntax, DefaultDialect, Verify],
    }

    /// Returns from a function with the given results.
    pub struct Return = "func.return" {
        operands: [values: Variadic],
        traits: [Pure, Terminator, ReturnLike],
        parents: ["func.func"],
        format: "attr-dict ($values^ `:` type($values))?",
        hooks: [Verify],
    }
}

impl Func {
    /// Builds a public function, whose body is yet to be [filled](Self::fill_body).
    #[track_caller]
    pub fn create(builder: &mut impl Build, name: &str, inputs: &[Type], results: &[Type]) -> Self {
        let ty = FunctionType::new(builder, inputs, results);
        Self::build(builder, Identifier::new(builder, name), ty)
    }

    /// Builds the declaration of a function that is defined elsewhere. It is private, as it must be.
    #[track_caller]
    pub fn declare(
        builder: &mut impl Build,
        name: &str,
        inputs: &[Type],
        results: &[Type],
    ) -> Self {
        let func = Self::create(builder, name, inputs, results);
        func.set_sym_visibility(builder, Some(Visibility::Private));
        func
    }

    /// [Fills](crate::dialects#building-ops) the entry block. `fill` gets the arguments, and ends with
    /// a [`Return`] or a branch.
    #[doc(alias = "addEntryBlock")]
    #[track_caller]
    pub fn fill_body<B: Build, R>(
        self,
        builder: &mut B,
        fill: impl FnOnce(&mut B, &[Value]) -> R,
    ) -> R {
        let inputs = self.function_type(builder).inputs(builder).to_vec();
        builder.fill_region(self.body(builder), &inputs, fill)
    }

    /// The block whose arguments are the function's. A declaration has none.
    #[doc(alias = "isExternal", alias = "isDeclaration")]
    #[track_caller]
    pub fn entry_block(self, ir: &Ir) -> Option<Block> {
        self.body(ir).entry_block(ir)
    }
}

impl Callable for Func {
    fn callable_region(self, ir: &Ir) -> Option<Region> {
        Some(self.body(ir)).filter(|body| !body.is_empty(ir))
    }

    #[cfg(feature = "llvm")]
    fn is_transparent(self, ir: &Ir) -> bool {
        !super::llvm::is_opaque_once_lowered(*self, ir)
    }

    fn parameter_types(self, ir: &Ir) -> &[Type] {
        self.function_type(ir).inputs(ir)
    }

    fn return_types(self, ir: &Ir) -> &[Type] {
        self.function_type(ir).results(ir)
    }

    fn callable_properties_without(
        self,
        ir: &Ir,
        arguments: &[usize],
        results: &[usize],
    ) -> Option<Attribute> {
        function_like::properties_without(*self, ir, arguments, results)
    }
}

impl DefaultDialect for Func {
    const DIALECT: &'static str = "func";
}

impl Syntax for Func {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        function_like::parse(p)
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        function_like::print(*self, p)
    }
}

impl Verify for Func {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        function_like::verify(*self, ir)
    }
}

impl Verify for Return {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let func = self.parent_op(ir).and_then(|parent| parent.cast::<Func>(ir));
        let func = func.expect("the declaration demands it");
        let results = func.function_type(ir).results(ir);
        self.check_types(ir, ("operands", self.operand_types(ir)), ("function's results", results))
            .map_err(|error| error.note_at(func.loc(ir), "the function is here"))
    }
}
