//! Declaring the symbols, with the nearest of Cranelift's linkages.

use cranelift_codegen::settings::TlsModel;
use cranelift_module::{FuncOrDataId, Linkage as Binding, Module};
use hashbrown::HashSet;
use target_lexicon::BinaryFormat;

use super::data::check_alignment;
use super::object::Patch;
use super::{Entry, Symbols};
use crate::context::Identifier;
use crate::diagnostic::Diagnostic;
use crate::dialects::builtin;
use crate::dialects::llvm::{
    Alias, Comdat, ComdatKind, ComdatRef, ComdatSelector, Func, Global, GlobalCtors, GlobalDtors,
    IFunc, Linkage, LinkerOptions, ModuleFlags, Visibility,
};
use crate::ir::{Ir, Op};
use crate::target::Unsupported;
use crate::target::constant::Constant;
use crate::target::declarations::is_declaration;
use crate::target::native::Result;
use crate::target::native::abi::{Prototype, returns_twice};
use crate::target::native::types::Types;
use crate::target::rules::{check_is_known, require};

pub(super) struct Declarer<'d, 'a> {
    pub(super) ir: &'a Ir,
    pub(super) types: &'d mut Types<'a>,
    pub(super) target: &'d mut dyn Module,
    pub(super) symbols: Symbols,
    prototype: Prototype,
    /// The comdats of which the linker keeps all copies.
    kept_comdats: HashSet<Identifier>,
}

/// What functions, globals and aliases have in common.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) op: Op,
    pub(super) name: Identifier,
    pub(super) linkage: Linkage,
    pub(super) visibility: Visibility,
    pub(super) comdat: Option<ComdatRef>,
}

impl Symbols {
    /// Declares each function and global of `module` in `target`, and refuses any op directly in it
    /// that machine code cannot express.
    pub(crate) fn declare<'a>(
        ir: &'a Ir,
        module: builtin::Module,
        types: &mut Types<'a>,
        target: &mut dyn Module,
    ) -> Result<Self, Diagnostic> {
        for key in ["llvm.module_asm", "llvm.dependent_libraries"] {
            let list = module.attribute(ir, key);
            if list.is_some_and(|list| list.as_array(ir).is_none_or(|items| !items.is_empty())) {
                return Err(
                    Unsupported::new(format_args!("'{key}' is not supported")).at(*module, ir)
                );
            }
        }
        let ops = || module.block(ir).ops(ir);
        let kept_comdats = ops()
            .filter_map(|op| op.cast::<Comdat>(ir))
            .flat_map(|comdat| comdat.body(ir).ops(ir))
            .filter_map(|op| op.cast::<ComdatSelector>(ir))
            .filter(|selector| selector.kind(ir) == ComdatKind::NoDeduplicate)
            .map(|selector| selector.sym_name(ir))
            .collect();
        let (symbols, prototype) = Default::default();
        let mut declarer = Declarer { ir, types, target, symbols, prototype, kept_comdats };
        for op in ops() {
            declarer.declare(op).map_err(|reason| reason.at(op, ir))?;
        }
        declarer.declare_aliases(ops().filter_map(|op| op.cast(ir)).collect())?;
        let mut symbols = declarer.symbols;
        symbols.list_constructors(ir, module, target)?;
        Ok(symbols)
    }
}

impl<'a> Declarer<'_, 'a> {
    fn declare(&mut self, op: Op) -> Result {
        let ir = self.ir;
        if let Some(function) = op.cast::<Func>(ir) {
            return self.declare_function(function);
        } else if let Some(global) = op.cast::<Global>(ir) {
            return self.declare_global(global);
        }
        require(!op.is::<builtin::Module>(ir), "modules do not nest in machine code")?;
        check_is_known(op, ir)?;
        require(!op.is::<IFunc>(ir), "indirect functions are not supported")?;
        require(!op.is::<LinkerOptions>(ir), "options for the linker are not supported")?;
        let read_later = [Op::is::<Alias>, Op::is::<GlobalCtors>, Op::is::<GlobalDtors>];
        let without_code = [Op::is::<Comdat>, Op::is::<ModuleFlags>];
        let is_allowed = read_later.iter().chain(&without_code).any(|is| is(op, ir));
        require(
            is_allowed || Constant::of_op(ir, op)?.is_some(),
            "it must be in a function or an initializer",
        )
    }

    fn declare_function(&mut self, function: Func) -> Result {
        let ir = self.ir;
        let header = Header {
            op: *function,
            name: function.sym_name(ir),
            linkage: function.linkage(ir),
            visibility: function.visibility(ir),
            comdat: function.comdat(ir),
        };
        let is_defined = is_defined(ir, header);
        if header.name.as_bytes(ir).starts_with(b"llvm.") {
            return require(!is_defined, "names that start with 'llvm.' are for intrinsics");
        }
        if let Some(section) = function.section(ir).filter(|_| is_defined) {
            // Sections such as `.text.startup` only hint at an order.
            let is_text = |start: &[u8]| section.as_bytes(ir).starts_with(start);
            require(
                is_text(b".text") || is_text(b"__TEXT,"),
                "a function must be in the text section",
            )?;
        }
        let alignment = function.alignment(ir).unwrap_or(1).max(1);
        require(alignment.is_power_of_two(), "its alignment is not a power of two")?;
        check_alignment(alignment)?;
        // Each call has a signature of its own, so a declaration may have any type.
        if let Err(reason) = self.prototype.define(ir, self.target.isa(), self.types, function) {
            if is_defined {
                return Err(reason);
            }
            self.prototype = Prototype::default();
        }
        let (binding, signature) = (self.binding(header)?, &self.prototype.signature);
        let id = match self.linker_name(header, binding)? {
            None => self.target.declare_anonymous_function(signature),
            Some(name) => match self.target.get_name(name) {
                Some(FuncOrDataId::Func(id)) if !is_defined => Ok(id),
                _ => self.target.declare_function(name, binding, signature),
            },
        };
        let id = id.map_err(Unsupported::new)?;
        if is_defined {
            self.symbols.bodies.push((function, id));
        }
        self.add(header, FuncOrDataId::Func(id), binding, false);
        Ok(())
    }

    fn declare_global(&mut self, global: Global) -> Result {
        let ir = self.ir;
        let header = Header {
            op: *global,
            name: global.sym_name(ir),
            linkage: global.linkage(ir),
            visibility: global.visibility(ir),
            comdat: global.comdat(ir),
        };
        if matches!(header.name.as_bytes(ir), b"llvm.used" | b"llvm.compiler.used") {
            self.symbols.used_lists.push(global);
            return Ok(());
        }
        if global.section(ir).is_some_and(|section| section.as_bytes(ir) == b"llvm.metadata") {
            return Ok(());
        }
        let is_thread_local = global.is_thread_local(ir);
        require(
            !is_thread_local || self.target.isa().flags().tls_model() != TlsModel::None,
            "it is thread-local, and Cranelift's 'tls_model' is not set",
        )?;
        let (binding, is_writable) = (self.binding(header)?, !global.is_constant(ir));
        let id = match self.linker_name(header, binding)? {
            None => self.target.declare_anonymous_data(is_writable, is_thread_local),
            Some(name) => {
                if let Some(FuncOrDataId::Data(earlier)) = self.target.get_name(name) {
                    let agrees =
                        self.target.declarations().get_data_decl(earlier).tls == is_thread_local;
                    require(agrees, "only one of its declarations is thread-local")?;
                }
                self.target.declare_data(name, binding, is_writable, is_thread_local)
            }
        };
        let id = id.map_err(Unsupported::new)?;
        if is_defined(ir, header) {
            self.symbols.globals.push(global);
        }
        self.add(header, FuncOrDataId::Data(id), binding, is_thread_local);
        Ok(())
    }

    pub(super) fn add(
        &mut self,
        header: Header,
        id: FuncOrDataId,
        linkage: Binding,
        is_thread_local: bool,
    ) {
        let (op, is_defined) = (header.op, is_defined(self.ir, header));
        let returns_twice =
            op.cast(self.ir).is_some_and(|function| returns_twice::is_declared(self.ir, function));
        let entry =
            Entry { op, id, offset: 0, returns_twice, linkage, is_defined, is_thread_local };
        self.symbols.entries.insert(header.name, entry);
        if is_defined && linkage != Binding::Local && header.visibility != Visibility::Default {
            self.symbols.patches.push(id, Patch::Visibility(header.visibility));
        }
        if header.linkage == Linkage::Internal
            && linkage == Binding::Local
            && let Some(name) = self.valid_name(header)
        {
            self.symbols.patches.push(id, Patch::Name(name.into()));
        }
    }

    pub(super) fn binding(&self, header: Header) -> Result<Binding> {
        let ir = self.ir;
        let comdat = header.comdat.and_then(|path| path.as_symbol_ref(ir)?.last().copied());
        Ok(match header.linkage {
            Linkage::Appending => return Err(Unsupported::new("'appending' is not supported")),
            Linkage::ExternWeak => Binding::Preemptible,
            _ if !is_defined(ir, header) => Binding::Import,
            Linkage::Private | Linkage::Internal => Binding::Local,
            // The linker keeps one copy of a comdat, as it does of weak symbols.
            Linkage::External if comdat.is_none_or(|name| self.kept_comdats.contains(&name)) => {
                if header.visibility == Visibility::Hidden {
                    Binding::Hidden
                } else {
                    Binding::Export
                }
            }
            _ => Binding::Preemptible,
        })
    }

    /// The symbol's name in the target module. A local one has none there, so that it stands neither for
    /// a function of the C library that our code calls, nor for a symbol of another module in the target.
    pub(super) fn linker_name(&self, header: Header, binding: Binding) -> Result<Option<&'a str>> {
        if binding == Binding::Local {
            return Ok(None);
        }
        let name = self.valid_name(header);
        require(name.is_some(), "its name cannot be that of a symbol")?;
        Ok(name)
    }

    fn valid_name(&self, header: Header) -> Option<&'a str> {
        let name = str::from_utf8(header.name.as_bytes(self.ir)).ok()?;
        let is_macho = self.target.isa().triple().binary_format == BinaryFormat::Macho;
        // This byte asks for the name without the underscore that Mach-O puts before others.
        let name = match name.strip_prefix('\x01') {
            Some(exact) if is_macho => exact.strip_prefix('_')?,
            Some(exact) => exact,
            None => name,
        };
        (!name.is_empty() && !name.contains('\0')).then_some(name)
    }
}

fn is_defined(ir: &Ir, header: Header) -> bool {
    !matches!(header.linkage, Linkage::AvailableExternally | Linkage::ExternWeak)
        && !is_declaration(ir, header.op)
}
