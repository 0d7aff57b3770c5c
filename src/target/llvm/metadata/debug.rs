//! The nodes of debug information.

use hashbrown::HashMap;

use super::fields::{Fields, Narrow, Numbered};
use super::locations::column_or_zero;
use super::nodes::Nodes;
use crate::context::Context;
use crate::dialects::llvm::{
    DICompileUnit, DIExpression, DIExpressionElem, DIFlags, DIGlobalVariableExpression, DINode,
    DIScope, DISubprogram, DISubprogramFlags, DwarfTag,
};
use crate::target::Unsupported;
use crate::target::llvm::text::Text;

/// Writes a node: its kind, then in brackets the fields that are always written, then the others.
/// A field is LLVM's key and a getter of the node, or with `=` any value.
macro_rules! node {
    ($nodes:ident, $node:ident: $kind:ident [$($required:tt)*] $($optional:tt)*) => {{
        let mut fields = Fields::open($nodes, stringify!($kind));
        node!(@fields $node, fields.required: $($required)*);
        node!(@fields $node, fields.optional: $($optional)*);
        fields.close();
    }};
    (@fields $node:ident, $fields:ident.$method:ident:
        $($key:ident $(: $getter:ident)? $(= $value:expr)?),* $(,)?
    ) => {$(
        let value = $($node.$getter($fields.context()))? $($value)?;
        $fields.$method(stringify!($key), value)?;
    )*};
}

/// The compile units that have been met. They are defined last, since each lists its globals.
#[derive(Default)]
pub(super) struct CompileUnits {
    numbers: Vec<(DICompileUnit, usize)>,
    /// LLVM describes only the globals that a unit lists. Those under `None` have a scope that leads
    /// to no unit, as a namespace of C++ does, and go into the first.
    globals: HashMap<Option<DICompileUnit>, Vec<Numbered>>,
}

impl Nodes<'_> {
    pub(super) fn define_debug_node(
        &mut self,
        node: DINode,
        number: usize,
    ) -> Result<(), Unsupported> {
        let ir = self.ir;
        if let DINode::CompileUnit(unit) = node {
            self.units.numbers.push((unit, number));
            return Ok(());
        }
        check(ir, node)?;
        self.begin(number, is_distinct(ir, node));
        match node {
            DINode::BasicType(n) => node!(self, n: DIBasicType []
                tag: tag, name: name, size: size_in_bits, encoding: encoding),
            DINode::DerivedType(n) => node!(self, n: DIDerivedType [tag: tag, baseType: base_type]
                name: name, size: size_in_bits, align: align_in_bits, offset: offset_in_bits,
                dwarfAddressSpace: dwarf_address_space, extraData: extra_data,
                flags = implied_flags(n.tag(ir))),
            DINode::CompositeType(n) => node!(self, n: DICompositeType [tag: tag]
                name: name, scope: scope, file: file, line: line, baseType: base_type,
                size: size_in_bits, align = Narrow::<32>(n.align_in_bits(ir)), flags: flags,
                elements: elements, dataLocation: data_location, rank: rank, allocated: allocated,
                associated: associated),
            DINode::SubroutineType(n) => node!(self, n: DISubroutineType [types: types]
                cc: calling_convention),
            DINode::StringType(n) => node!(self, n: DIStringType []
                tag: tag, name: name, size: size_in_bits, align: align_in_bits, encoding: encoding,
                stringLength: string_length, stringLengthExpression: string_length_exp,
                stringLocationExpression: string_location_exp),
            DINode::Subrange(n) => node!(self, n: DISubrange []
                count: count, lowerBound: lower_bound, upperBound: upper_bound, stride: stride),
            DINode::GenericSubrange(n) => node!(self, n: DIGenericSubrange []
                count: count, lowerBound: lower_bound, upperBound: upper_bound, stride: stride),
            DINode::LocalVariable(n) => node!(self, n: DILocalVariable [scope: scope]
                name: name, arg = Narrow::<16>(n.arg(ir).into()), file: file, line: line,
                type: source_type, flags: flags, align: align_in_bits),
            DINode::GlobalVariable(n) => node!(self, n: DIGlobalVariable [isDefinition: is_defined]
                name = n.name(ir).filter(|name| !name.as_bytes(ir).is_empty()),
                linkageName: linkage_name, scope: scope, file: file, line: line, type: source_type,
                isLocal: is_local_to_unit, align: align_in_bits),
            DINode::Label(n) => node!(self, n: DILabel
                [scope: scope, name: name, file: file, line: line]),
            DINode::ImportedEntity(n) => node!(self, n: DIImportedEntity [tag: tag, scope: scope]
                entity: entity, name: name, file: file, line: line, elements: elements),
            DINode::Subprogram(n) => node!(self, n: DISubprogram [spFlags: subprogram_flags]
                name: name, linkageName: linkage_name, scope: scope, file: file, line: line,
                type: source_type, scopeLine: scope_line, unit: compile_unit,
                retainedNodes: retained_nodes, annotations: annotations),
            DINode::LexicalBlock(n) => node!(self, n: DILexicalBlock [scope: scope]
                file: file, line: line, column = column_or_zero(n.column(ir))),
            DINode::LexicalBlockFile(n) => node!(self, n: DILexicalBlockFile
                [scope: scope, discriminator: discriminator] file: file),
            DINode::File(n) => node!(self, n: DIFile [filename: name, directory: directory]),
            DINode::Module(n) => node!(self, n: DIModule [scope: scope, name: name]
                configMacros: config_macros, includePath: include_path, apinotes: apinotes,
                file: file, line: line, isDecl: is_decl),
            DINode::Namespace(n) => node!(self, n: DINamespace [scope: scope]
                name: name, exportSymbols: export_symbols),
            DINode::CommonBlock(n) => node!(self, n: DICommonBlock [scope: scope]
                declaration: decl, name: name, file: file, line: line),
            DINode::CompileUnit(_) | DINode::NullType(_) | DINode::Annotation(_) => {
                unreachable!("it is defined later, or written in place")
            }
        }
        Ok(())
    }

    pub(super) fn define_global_expression(
        &mut self,
        n: DIGlobalVariableExpression,
        number: usize,
    ) -> Result<(), Unsupported> {
        let ir = self.ir;
        let unit = n.var(ir).scope(ir).and_then(|scope| compile_unit_of(ir, scope));
        self.units.globals.entry(unit).or_default().push(Numbered(number));
        let empty = || DIExpression::new(ir, Vec::new()).expect("it has no parts");
        self.begin(number, false);
        node!(self, n: DIGlobalVariableExpression [var: var, expr = n.expr(ir).unwrap_or_else(empty)]);
        Ok(())
    }

    /// Defines the compile units, and returns their numbers.
    pub(super) fn define_compile_units(&mut self) -> Result<Vec<usize>, Unsupported> {
        let CompileUnits { numbers, mut globals } = std::mem::take(&mut self.units);
        for &(n, number) in &numbers {
            let listed = [Some(n), None].map(|unit| globals.remove(&unit).unwrap_or_default());
            self.begin(number, true);
            node!(self, n: DICompileUnit [language: source_language, file: file]
                producer: producer, isOptimized: is_optimized, emissionKind: emission_kind,
                splitDebugFilename: split_debug_filename, nameTableKind: name_table_kind,
                globals = Vec::from_iter(listed.into_iter().flatten()));
        }
        self.define_pending()?;
        Ok(numbers.into_iter().map(|(_, number)| number).collect())
    }
}

/// Writes `!DIExpression(DW_OP_plus_uconst, 8)`.
pub(super) fn write_expression(out: &mut Vec<u8>, ctx: &Context, steps: &[DIExpressionElem]) {
    out.text("!DIExpression(");
    for (index, step) in steps.iter().enumerate() {
        out.text(if index == 0 { "" } else { ", " });
        out.text(step.operation(ctx).name());
        for argument in step.arguments(ctx) {
            out.text(", ");
            out.decimal(argument);
        }
    }
    out.text(")");
}

pub(super) fn is_definition(ctx: &Context, subprogram: DISubprogram) -> bool {
    subprogram.subprogram_flags(ctx).contains(DISubprogramFlags::DEFINITION)
}

/// Whether `node` has an identity in the source program, so that an equal one is still another.
fn is_distinct(ctx: &Context, node: DINode) -> bool {
    match node {
        DINode::LexicalBlock(_) | DINode::LexicalBlockFile(_) | DINode::GlobalVariable(_) => true,
        DINode::Subprogram(subprogram) => is_definition(ctx, subprogram),
        DINode::CompositeType(ty) => matches!(
            ty.tag(ctx).and_then(|tag| tag.name().strip_prefix("DW_TAG_")),
            Some("structure_type" | "class_type" | "union_type" | "enumeration_type")
        ),
        _ => false,
    }
}

fn check(ctx: &Context, node: DINode) -> Result<(), Unsupported> {
    if let DINode::Subprogram(subprogram) = node
        && is_definition(ctx, subprogram) != subprogram.compile_unit(ctx).is_some()
    {
        return Err(Unsupported::new(
            "a subprogram needs a compile unit exactly if it has the flag 'Definition'",
        ));
    }
    Ok(())
}

/// The compile unit that holds `scope`, if the scopes around it lead to one.
fn compile_unit_of(ctx: &Context, mut scope: DIScope) -> Option<DICompileUnit> {
    loop {
        scope = match scope {
            DIScope::CompileUnit(unit) => return Some(unit),
            DIScope::Subprogram(subprogram) => return subprogram.compile_unit(ctx),
            DIScope::LexicalBlock(block) => block.scope(ctx),
            DIScope::LexicalBlockFile(block) => block.scope(ctx),
            DIScope::CommonBlock(block) => block.scope(ctx),
            DIScope::Module(module) => module.scope(ctx)?,
            DIScope::Namespace(namespace) => namespace.scope(ctx)?,
            DIScope::CompositeType(ty) => ty.scope(ctx)?,
            DIScope::File(_) | DIScope::DerivedType(_) => return None,
        };
    }
}

/// The dialect's derived types have no flags. But a variable among them is a static member of a
/// class, and LLVM discards all debug information unless a flag says so.
fn implied_flags(tag: Option<DwarfTag>) -> Option<DIFlags> {
    (tag?.name() == "DW_TAG_variable").then_some(DIFlags::STATIC_MEMBER)
}
