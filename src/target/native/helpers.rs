//! The symbols that code needs and the IR does not declare, such as functions of the C library.
//!
//! A worker thread cannot declare anything. It numbers the helpers of each function, and the
//! relocations get their real targets when the function is defined.

use cranelift_codegen::ir::InstBuilder;
use cranelift_module::{
    DataDescription, FuncOrDataId, Linkage, Module, ModuleReloc, ModuleRelocTarget,
    default_libcall_names,
};
use hashbrown::HashMap;

use super::abi::Thunk;
use super::function::Translator;
use super::values::Scalars;
use super::{POINTER, Result, cl, dynamic_stack};
use crate::target::Unsupported;

/// A Cranelift module uses 0 for functions and 1 for data.
const HELPER_NAMESPACE: u32 = 2;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Helper {
    /// A function of the C library, or the module's own if it exports one of that name.
    Library(Box<str>),
    /// The table of the frames whose dynamic `alloca`s have spilled to the heap.
    FrameTable,
    Thunk(Thunk),
}

/// The helpers of one function, with their numbers.
#[derive(Default)]
pub(super) struct UsedHelpers(HashMap<Helper, u32>);

impl UsedHelpers {
    /// Removes them, and returns them in the order of their numbers.
    pub(super) fn take(&mut self) -> Vec<Helper> {
        let mut numbered = Vec::from_iter(self.0.drain());
        numbered.sort_unstable_by_key(|&(_, number)| number);
        numbered.into_iter().map(|(helper, _)| helper).collect()
    }
}

/// The helpers that have been declared in the module.
#[derive(Default)]
pub(super) struct Helpers(HashMap<Helper, FuncOrDataId>);

impl Helpers {
    /// Points the relocations of a function at the helpers that it has `used`.
    pub(super) fn resolve(
        &mut self,
        module: &mut dyn Module,
        used: &[Helper],
        relocations: &mut [ModuleReloc],
    ) -> Result {
        for relocation in relocations {
            match relocation.name {
                ModuleRelocTarget::User { namespace: HELPER_NAMESPACE, index } => {
                    relocation.name = self.id(module, &used[index as usize])?.into();
                }
                // The module resolves Cranelift's own calls by name, even to a global.
                ModuleRelocTarget::LibCall(call) => {
                    declared_function(module, &default_libcall_names()(call))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn id(&mut self, module: &mut dyn Module, helper: &Helper) -> Result<FuncOrDataId> {
        if let Some(&id) = self.0.get(helper) {
            return Ok(id);
        }
        let id = self.declare(module, helper)?;
        self.0.insert(helper.clone(), id);
        Ok(id)
    }

    fn declare(&mut self, module: &mut dyn Module, helper: &Helper) -> Result<FuncOrDataId> {
        match helper {
            Helper::Library(name) => match declared_function(module, name)? {
                Some(function) => Ok(function),
                None => {
                    // Each call has a signature of its own, so this one is never read.
                    let signature = module.make_signature();
                    let id = module.declare_function(name, Linkage::Import, &signature);
                    id.map(FuncOrDataId::Func).map_err(Unsupported::new)
                }
            },
            Helper::Thunk(thunk) => thunk.define(module).map(FuncOrDataId::Func),
            Helper::FrameTable => {
                let id = module.declare_anonymous_data(true, false).map_err(Unsupported::new)?;
                let mut table = DataDescription::new();
                table.define_zeroinit(dynamic_stack::TABLE_SIZE);
                table.set_align(16);
                module.define_data(id, &table).map_err(Unsupported::new)?;
                Ok(FuncOrDataId::Data(id))
            }
        }
    }
}

/// The function of the C library with this name, if the module has declared it.
fn declared_function(module: &dyn Module, name: &str) -> Result<Option<FuncOrDataId>> {
    match module.get_name(name) {
        Some(FuncOrDataId::Data(_)) => Err(Unsupported::new(format_args!(
            "it needs the C library's '{name}', and a global has that name"
        ))),
        function => Ok(function),
    }
}

impl Translator<'_> {
    /// The name by which this function refers to a helper.
    pub(super) fn helper(&mut self, helper: Helper) -> cl::ExternalName {
        let next = self.used_helpers.0.len() as u32;
        let index = *self.used_helpers.0.entry(helper).or_insert(next);
        self.external_name(HELPER_NAMESPACE, index)
    }

    /// The name by which this function refers to a symbol that has been declared.
    pub(super) fn symbol_name(&mut self, id: FuncOrDataId) -> cl::ExternalName {
        match id {
            FuncOrDataId::Func(id) => self.external_name(0, id.as_u32()),
            FuncOrDataId::Data(id) => self.external_name(1, id.as_u32()),
        }
    }

    fn external_name(&mut self, namespace: u32, index: u32) -> cl::ExternalName {
        let name = cl::UserExternalName { namespace, index };
        cl::ExternalName::user(self.func.declare_imported_user_function(name))
    }

    /// The address of a helper that is data.
    pub(super) fn helper_address(&mut self, helper: Helper) -> cl::Value {
        let (name, offset) = (self.helper(helper), 0.into());
        let symbol = cl::GlobalValueData::Symbol { name, offset, colocated: false, tls: false };
        let symbol = self.func.create_global_value(symbol);
        self.ins().symbol_value(POINTER, symbol)
    }

    /// Calls a function of the C library. Integers of under 32 bits are not extended.
    pub(super) fn call_library(
        &mut self,
        name: &str,
        arguments: &[cl::Value],
        results: &[cl::Type],
    ) -> Scalars {
        let mut signature = cl::Signature::new(self.isa.default_call_conv());
        signature
            .params
            .extend(arguments.iter().map(|&value| cl::AbiParam::new(self.type_of(value))));
        signature.returns.extend(results.iter().copied().map(cl::AbiParam::new));
        let signature = self.func.import_signature(signature);
        let name = self.helper(Helper::Library(name.into()));
        let callee = cl::ExtFuncData { name, signature, colocated: false, patchable: false };
        let callee = self.func.import_function(callee);
        let call = self.ins().call(callee, arguments);
        self.func.dfg.inst_results(call).into()
    }
}
