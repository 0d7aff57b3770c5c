//! The module's named metadata, such as `!llvm.module.flags = !{!0, !1}`.

use hashbrown::HashSet;

use super::nodes::Nodes;
use super::{integer_value, write_i32, write_number, write_string, write_strings, write_tuple};
use crate::analysis::SymbolTable;
use crate::context::{Attribute, Context, FloatFormat, Identifier};
use crate::definition::{AsAttribute, Symbol};
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{
    CallGraphProfileEntry, DependentLibraries, Func, LinkerOptions, ModFlagBehavior, ModuleFlag,
    ModuleFlags, ProfileSummary,
};
use crate::ir::Op;
use crate::target::Unsupported;
use crate::target::llvm::text::Text;

/// Writes `ptr @name`.
type WriteAddress<'w> = dyn FnMut(&mut Vec<u8>, Identifier) -> Result<(), Unsupported> + 'w;

impl Nodes<'_> {
    /// Takes `op` if it only adds to the named metadata, and says whether it did.
    pub(crate) fn module_op(&mut self, op: Op) -> bool {
        let is_metadata = op.is::<ModuleFlags>(self.ir) || op.is::<LinkerOptions>(self.ir);
        if is_metadata {
            self.module_ops.push(op);
        }
        is_metadata
    }

    /// Writes the named metadata and the definitions of all nodes. `write_address` writes the
    /// address of a function, with its type.
    pub(crate) fn finish(
        mut self,
        module: Op,
        out: &mut Vec<u8>,
        mut write_address: impl FnMut(&mut Vec<u8>, Identifier) -> Result<(), Unsupported>,
    ) -> Result<(), Diagnostic> {
        let ir = self.ir;
        let at_module = |error: Unsupported| error.at(module, ir);
        out.text("\n");
        write_named(out, "llvm.dbg.cu", &self.define_compile_units().map_err(at_module)?);
        self.write_attributes(module, out).map_err(at_module)?;

        let (mut options, mut flags, mut keys) = (Vec::new(), Vec::new(), HashSet::new());
        for op in std::mem::take(&mut self.module_ops) {
            if let Some(list) = op.cast::<LinkerOptions>(ir) {
                options.push(self.define_strings(&list.options(ir)));
            }
            for flag in op.cast::<ModuleFlags>(ir).map(|list| list.flags(ir)).unwrap_or_default() {
                let is_new = keys.insert(flag.key(ir).as_bytes(ir));
                let number = check_flag(ir, flag, is_new)
                    .and_then(|()| self.define_flag(flag, module, &mut write_address));
                flags.push(number.map_err(|error| error.at(op, ir))?);
            }
        }
        // Without the first LLVM discards debug information. The second asks for Microsoft's format.
        let code_view = is_msvc(ir, module.attribute(ir, "llvm.target_triple"));
        let implied = [Some(("Debug Info Version", 3)), code_view.then_some(("CodeView", 1))];
        for (key, value) in implied.into_iter().flatten() {
            if !keys.contains(key.as_bytes()) {
                flags.push(self.begin_flag(ModFlagBehavior::Warning, key.as_bytes()));
                self.text.text("i32 ");
                self.text.decimal(value);
                self.text.text("}\n");
            }
        }
        write_named(out, "llvm.linker.options", &options);
        write_named(out, "llvm.module.flags", &flags);
        out.text("\n");
        out.extend_from_slice(&self.text);
        Ok(())
    }

    fn write_attributes(&mut self, module: Op, out: &mut Vec<u8>) -> Result<(), Unsupported> {
        let ir = self.ir;
        for name in ["llvm.ident", "llvm.commandline"] {
            let Some(value) = module.attribute(ir, name) else { continue };
            let Some(value) = value.as_identifier(ir) else {
                return Err(Unsupported::new(format_args!("'{name}' needs to be a string")));
            };
            write_named(out, name, &[self.define_strings(&[value])]);
        }
        if let Some(value) = module.attribute(ir, "llvm.dependent_libraries") {
            let wrapped = value.cast::<DependentLibraries>(ir).map(|list| list.libraries(ir));
            let Some(libraries) = wrapped.or_else(|| Vec::from_attribute(ir, value)) else {
                return Err(Unsupported::new("'llvm.dependent_libraries' needs to list strings"));
            };
            let numbers: Vec<_> =
                libraries.chunks(1).map(|name| self.define_strings(name)).collect();
            write_named(out, "llvm.dependent-libraries", &numbers);
        }
        Ok(())
    }

    fn define_strings(&mut self, strings: &[Identifier]) -> usize {
        let number = self.reserve(1);
        self.begin(number, false);
        write_strings(&mut self.text, self.ir, strings);
        self.text.text("\n");
        number
    }

    /// Writes a flag up to its value, and returns its number.
    fn begin_flag(&mut self, behavior: ModFlagBehavior, key: &[u8]) -> usize {
        let number = self.reserve(1);
        self.begin_tuple(number, false);
        self.text.text("i32 ");
        self.text.decimal(behavior as i32);
        self.text.text(", ");
        write_string(&mut self.text, key);
        self.text.text(", ");
        number
    }

    fn define_flag(
        &mut self,
        flag: ModuleFlag,
        module: Op,
        write_address: &mut WriteAddress<'_>,
    ) -> Result<usize, Unsupported> {
        let (ir, value) = (self.ir, flag.value(self.ir));
        let number = self.begin_flag(flag.behavior(ir), flag.key(ir).as_bytes(ir));
        if let Some(string) = value.as_bytes(ir) {
            write_string(&mut self.text, string);
        } else if let Some(summary) = value.cast(ir) {
            write_profile_summary(&mut self.text, ir, summary)?;
        } else if let Some(calls) = Vec::<CallGraphProfileEntry>::from_attribute(ir, value) {
            let (list, mut symbols) = (self.reserve(1), SymbolTable::new(ir, module));
            write_number(&mut self.text, list);
            self.text.text("}\n");
            self.begin_tuple(list, true);
            self.text.list(calls, |out, call| {
                out.text("!{");
                for function in [call.caller(ir), call.callee(ir)] {
                    // As in LLVM, a function that has been removed is null.
                    let exists = |function: &Symbol| {
                        symbols.lookup(ir, function.name(ir)).is_some_and(|op| op.is::<Func>(ir))
                    };
                    match function.filter(exists) {
                        Some(function) => write_address(out, function.name(ir))?,
                        None => out.text("null"),
                    }
                    out.text(", ");
                }
                write_i64(out, call.count(ir));
                out.text("}");
                Ok(())
            })?;
        } else {
            write_i32(&mut self.text, ir, value)?;
        }
        self.text.text("}\n");
        Ok(number)
    }
}

/// Writes `!name = !{!1, !2}`, unless there are no nodes.
fn write_named(out: &mut Vec<u8>, name: &str, numbers: &[usize]) {
    if !numbers.is_empty() {
        out.text("!");
        out.text(name);
        out.text(" = ");
        write_tuple(out, numbers, |out, &number| write_number(out, number));
        out.text("\n");
    }
}

/// LLVM needs a flag to have a key of its own, and a value that its behavior can merge.
fn check_flag(ctx: &Context, flag: ModuleFlag, is_new: bool) -> Result<(), Unsupported> {
    let (key, value, behavior) = (flag.key(ctx).display(ctx), flag.value(ctx), flag.behavior(ctx));
    if !is_new {
        return Err(Unsupported::new(format_args!("the module has two flags '{key}'")));
    }
    let is_suitable = match behavior {
        ModFlagBehavior::Error | ModFlagBehavior::Warning | ModFlagBehavior::Override => true,
        ModFlagBehavior::Max => value.as_int(ctx).is_some(),
        ModFlagBehavior::Min => integer_value(ctx, value).is_some_and(|value| value >= 0),
        ModFlagBehavior::Append | ModFlagBehavior::AppendUnique => value.as_array(ctx).is_some(),
        // Its value is a pair of a key and a value, which the dialect cannot hold.
        ModFlagBehavior::Require => false,
    };
    if is_suitable {
        return Ok(());
    }
    let behavior = behavior.keyword();
    Err(Unsupported::new(format_args!("the value of the flag '{key}' does not suit '{behavior}'")))
}

/// Whether `triple` is a string such as `x86_64-pc-windows-msvc`.
fn is_msvc(ctx: &Context, triple: Option<Attribute>) -> bool {
    let triple = triple.and_then(|triple| triple.as_str(ctx)).unwrap_or_default();
    let mut parts = triple.split('-').skip(2);
    parts.next().is_some_and(|system| system.starts_with("windows") || system.starts_with("win32"))
        && parts.next().is_some_and(|environment| environment.starts_with("msvc"))
}

fn write_profile_summary(
    out: &mut Vec<u8>,
    ctx: &Context,
    summary: ProfileSummary,
) -> Result<(), Unsupported> {
    let begin_entry = |out: &mut Vec<u8>, key: &str| {
        out.text("}, !{");
        write_string(out, key.as_bytes());
        out.text(", ");
    };
    out.text("!{!{!\"ProfileFormat\", ");
    write_string(out, summary.format(ctx).keyword().as_bytes());
    let counts = [
        ("TotalCount", summary.total_count(ctx)),
        ("MaxCount", summary.max_count(ctx)),
        ("MaxInternalCount", summary.max_internal_count(ctx)),
        ("MaxFunctionCount", summary.max_function_count(ctx)),
        ("NumCounts", summary.num_counts(ctx)),
        ("NumFunctions", summary.num_functions(ctx)),
    ];
    let is_partial = summary.is_partial_profile(ctx).map(|value| ("IsPartialProfile", value));
    for (key, count) in counts.into_iter().chain(is_partial) {
        begin_entry(out, key);
        write_i64(out, count);
    }
    if let Some(ratio) = summary.partial_profile_ratio(ctx).and_then(|ratio| ratio.as_float(ctx)) {
        if ratio.format() != FloatFormat::F64 {
            return Err(Unsupported::new("the ratio of a partial profile needs to be an 'f64'"));
        }
        begin_entry(out, "PartialProfileRatio");
        out.text("double ");
        out.float(ratio);
    }
    begin_entry(out, "DetailedSummary");
    write_tuple(out, summary.detailed_summary(ctx), |out, detail| {
        let counts =
            [detail.cut_off(ctx).into(), detail.min_count(ctx), detail.num_counts(ctx).into()];
        write_tuple(out, counts, write_i64);
    });
    out.text("}}");
    Ok(())
}

fn write_i64(out: &mut Vec<u8>, value: u64) {
    out.text("i64 ");
    out.decimal(value);
}
