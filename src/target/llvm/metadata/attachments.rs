//! The metadata of one function or global, and of its instructions.

use super::debug::{is_definition, write_expression};
use super::locations::{Locations, Position, find_subprogram, has_no_scope, subprogram_identity};
use super::tuples::{write_dereferenceable, write_kernel_hints, write_relaxations, write_weights};
use crate::analysis::SymbolTable;
use crate::context::{Attribute, LocationKind};
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{
    Call, DISubprogram, DbgDeclare, DbgLabel, DbgValue, Func, Global, Invoke, NoAliasScopeDecl,
};
use crate::ir::{Ir, Op, Value};
use crate::target::Unsupported;
use crate::target::llvm::text::Text;
use crate::target::llvm::types::Types;

/// A place in the text where the number of a node belongs.
pub(super) struct Hole {
    pub(super) offset: usize,
    pub(super) target: Target,
    /// The op that an error in the node is reported on.
    pub(super) user: Op,
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    Node(Attribute),
    /// An index into the function's [`Locations`].
    Position(usize),
}

/// What one function or global refers to, for [`Nodes::fill`](super::Nodes::fill).
pub(crate) struct References {
    pub(super) holes: Vec<Hole>,
    pub(super) positions: Vec<Position>,
    pub(super) subprogram: Option<DISubprogram>,
}

/// Writes references to metadata. The text has holes, so it may only be appended to.
pub(crate) struct Attachments<'a> {
    ir: &'a Ir,
    holes: Vec<Hole>,
    locations: Locations<'a>,
    /// That of the function that is being written.
    subprogram: Option<DISubprogram>,
    /// The scope that was last found to lie in `subprogram`.
    checked_scope: Option<Attribute>,
    symbols: Option<SymbolTable>,
}

impl<'a> Attachments<'a> {
    pub(crate) fn new(ir: &'a Ir) -> Self {
        let (holes, locations) = (Vec::new(), Locations::new(ir));
        Self { ir, holes, locations, subprogram: None, checked_scope: None, symbols: None }
    }

    /// Starts on `function`, and writes ` !dbg !7` and the like. They stand before the body of a
    /// definition, and after the word `declare`.
    pub(crate) fn function(
        &mut self,
        function: Func,
        types: &mut Types<'_>,
        out: &mut Vec<u8>,
    ) -> Result<(), Diagnostic> {
        self.write_function(function, types, out).map_err(|error| error.at(*function, self.ir))
    }

    /// Writes `, !dbg !7` for each source variable that lives in `global`.
    pub(crate) fn global(&mut self, global: Global, out: &mut Vec<u8>) {
        for expression in global.dbg_exprs(self.ir).unwrap_or_default() {
            out.text(", !dbg ");
            self.hole(Target::Node(*expression), *global, out);
        }
    }

    /// Writes `, !dbg !7` after an instruction, if it has a position.
    #[inline(always)]
    pub(crate) fn location(&mut self, op: Op, out: &mut Vec<u8>) -> Result<(), Diagnostic> {
        if self.subprogram.is_none() && has_no_scope(self.ir, op.loc(self.ir)) {
            return Ok(());
        }
        self.write_location(op, out).map_err(|error| error.at(op, self.ir))
    }

    /// Writes `, !tbaa !8` and the like after an instruction. They follow from its properties and
    /// attributes alone.
    pub(crate) fn hints(&mut self, op: Op, out: &mut Vec<u8>) -> Result<(), Unsupported> {
        let ir = self.ir;
        let properties = op.properties(ir).and_then(|properties| properties.as_dictionary(ir));
        for property in properties.unwrap_or_default() {
            self.write_property(op, property.name.as_bytes(ir), property.value, out)?;
        }
        match op.attribute(ir, "llvm.mmra") {
            Some(tags) => write_relaxations(ir, tags, out),
            None => Ok(()),
        }
    }

    /// Whether [`hints`](Self::hints) writes anything for `op`.
    pub(crate) fn has_hints(op: Op, ir: &'a Ir) -> Result<bool, Unsupported> {
        let mut text = Vec::new();
        Self::new(ir).hints(op, &mut text)?;
        Ok(!text.is_empty())
    }

    /// Writes the line of an `llvm.intr.dbg` op. `write_value` writes a value with its type.
    ///
    /// LLVM has no record without a position. So, as in MLIR, one that has none is left out. That
    /// is what inlining into a function without debug information leaves.
    pub(crate) fn debug_record(
        &mut self,
        op: Op,
        out: &mut Vec<u8>,
        write_value: impl FnOnce(&mut Vec<u8>, Value) -> Result<(), Unsupported>,
    ) -> Result<(), Diagnostic> {
        self.write_record(op, out, write_value).map_err(|error| error.at(op, self.ir))
    }

    /// Writes the call that a [`NoAliasScopeDecl`] stands for, up to its location.
    pub(crate) fn scope_declaration(&mut self, op: Op, out: &mut Vec<u8>) {
        let declaration = op.cast::<NoAliasScopeDecl>(self.ir).expect("the op declares a scope");
        out.text("  call void @llvm.experimental.noalias.scope.decl(metadata !{");
        self.hole(Target::Node(*declaration.scope(self.ir)), op, out);
        out.text("})");
    }

    /// What has been referred to, if anything. It gets ready for the next function or global.
    pub(crate) fn take(&mut self) -> Option<References> {
        let references = References {
            holes: std::mem::take(&mut self.holes),
            positions: self.locations.positions().to_vec(),
            subprogram: self.subprogram.take(),
        };
        self.locations.clear();
        self.checked_scope = None;
        let is_empty = references.holes.is_empty() && references.positions.is_empty();
        (!is_empty).then_some(references)
    }

    fn hole(&mut self, target: Target, user: Op, out: &[u8]) {
        self.holes.push(Hole { offset: out.len(), target, user });
    }

    fn write_function(
        &mut self,
        function: Func,
        types: &mut Types<'_>,
        out: &mut Vec<u8>,
    ) -> Result<(), Unsupported> {
        let (ir, has_body) = (self.ir, function.entry_block(self.ir).is_some());
        self.subprogram = find_subprogram(ir, function.loc(ir));
        if let Some(subprogram) = self.subprogram {
            if is_definition(ir, subprogram) != has_body {
                return Err(Unsupported::new(
                    "its subprogram needs the flag 'Definition' exactly if it has a body",
                ));
            }
            out.text(" !dbg ");
            self.hole(Target::Node(*subprogram), *function, out);
        }
        if let Some(count) = function.function_entry_count(ir) {
            if !has_body {
                return Err(Unsupported::new("a declaration cannot have an entry count"));
            }
            out.text(" !prof !{!\"function_entry_count\", i64 ");
            out.decimal(count);
            out.text("}");
        }
        write_kernel_hints(ir, function, types, out)
    }

    fn write_location(&mut self, op: Op, out: &mut Vec<u8>) -> Result<(), Unsupported> {
        if let Some(position) = self.position(op)?.or_else(|| self.position_for_call(op)) {
            out.text(", !dbg ");
            self.hole(Target::Position(position), op, out);
        }
        Ok(())
    }

    /// Writes the attachment that a property stands for, if any. All ops use the same names.
    #[inline]
    fn write_property(
        &mut self,
        op: Op,
        name: &[u8],
        value: Attribute,
        out: &mut Vec<u8>,
    ) -> Result<(), Unsupported> {
        let ir = self.ir;
        let items = || value.as_array(ir).unwrap_or_default();
        match name {
            b"nontemporal" => out.text(", !nontemporal !{i32 1}"),
            b"invariant" => out.text(", !invariant.load !{}"),
            b"invariantGroup" => out.text(", !invariant.group !{}"),
            b"loop_annotation" => self.write_nodes(", !llvm.loop ", &[value], op, out),
            b"access_groups" => self.write_nodes(", !llvm.access.group ", items(), op, out),
            b"alias_scopes" if !items().is_empty() => {
                self.write_nodes(", !alias.scope ", &[value], op, out);
            }
            b"noalias_scopes" if !items().is_empty() => {
                self.write_nodes(", !noalias ", &[value], op, out);
            }
            b"tbaa" if items().len() > 1 => {
                return Err(Unsupported::new("an instruction can have only one TBAA tag"));
            }
            b"tbaa" => self.write_nodes(", !tbaa ", items(), op, out),
            b"branch_weights" => write_weights(ir, value, out),
            b"dereferenceable" => write_dereferenceable(ir, value, out),
            _ => {}
        }
        Ok(())
    }

    /// Writes `key` and one node, or a tuple of several. Writes nothing for none.
    fn write_nodes(&mut self, key: &str, nodes: &[Attribute], user: Op, out: &mut Vec<u8>) {
        let Some((&first, others)) = nodes.split_first() else { return };
        let (open, close) = if others.is_empty() { ("", "") } else { ("!{", "}") };
        out.text(key);
        out.text(open);
        self.hole(Target::Node(first), user, out);
        for &node in others {
            out.text(", ");
            self.hole(Target::Node(node), user, out);
        }
        out.text(close);
    }

    fn write_record(
        &mut self,
        op: Op,
        out: &mut Vec<u8>,
        write_value: impl FnOnce(&mut Vec<u8>, Value) -> Result<(), Unsupported>,
    ) -> Result<(), Unsupported> {
        let ir = self.ir;
        let Some(position) = self.position(op)? else { return Ok(()) };
        let (start, entity, scope, steps) = if let Some(record) = op.cast::<DbgValue>(ir) {
            let variable = record.variable(ir);
            ("    #dbg_value(", *variable, variable.scope(ir), Some(record.expression(ir)))
        } else if let Some(record) = op.cast::<DbgDeclare>(ir) {
            let variable = record.variable(ir);
            ("    #dbg_declare(", *variable, variable.scope(ir), Some(record.expression(ir)))
        } else {
            let label = op.cast::<DbgLabel>(ir).expect("the op is a debug record").label(ir);
            ("    #dbg_label(", *label, label.scope(ir), None)
        };
        let position_scope = self.locations.positions()[position].scope;
        if self.locations.subprogram(*scope) != self.locations.subprogram(position_scope) {
            // Inlining and merging can leave a record with only the position of a call.
            return match op.loc(ir).kind(ir) {
                LocationKind::CallSite { .. } | LocationKind::Fused { metadata: None, .. } => {
                    Ok(())
                }
                _ => Err(Unsupported::new("it and its location are in different subprograms")),
            };
        }
        out.text(start);
        if let Some(steps) = steps {
            write_value(out, op.operand(ir, 0))?;
            out.text(", ");
            self.hole(Target::Node(entity), op, out);
            out.text(", ");
            write_expression(out, ir, &steps.0);
        } else {
            self.hole(Target::Node(entity), op, out);
        }
        out.text(", ");
        self.hole(Target::Position(position), op, out);
        out.text(")\n");
        Ok(())
    }

    #[inline]
    fn position(&mut self, op: Op) -> Result<Option<usize>, Unsupported> {
        let own = self.subprogram.map(|subprogram| *subprogram);
        let Some(position) = self.locations.position(op.loc(self.ir), own) else { return Ok(None) };
        let scope = self.locations.outermost_scope(position);
        if self.checked_scope != Some(scope) {
            let Some(found) = self.locations.subprogram(scope) else {
                return Err(Unsupported::new("the scope of its location is in no subprogram"));
            };
            if self.subprogram.is_some_and(|own| subprogram_identity(self.ir, own) != found) {
                return Err(Unsupported::new("its location is in another function's subprogram"));
            }
            self.checked_scope = Some(scope);
        }
        Ok(Some(position))
    }

    /// LLVM needs a position on a call between two definitions that have debug information, since
    /// it may inline the call. One that has none gets line 0.
    #[inline]
    fn position_for_call(&mut self, op: Op) -> Option<usize> {
        let (ir, subprogram) = (self.ir, self.subprogram?);
        let callee = match op.cast::<Call>(ir) {
            Some(call) => call.callee(ir)?,
            None => op.cast::<Invoke>(ir)?.callee(ir)?,
        };
        let module = op.parent_op(ir)?.parent_op(ir)?;
        let symbols = self.symbols.get_or_insert_with(|| SymbolTable::new(ir, module));
        let callee = symbols.lookup(ir, callee.name(ir))?;
        let can_be_inlined = is_definition(ir, find_subprogram(ir, callee.loc(ir))?);
        can_be_inlined.then(|| self.locations.line_zero(*subprogram))
    }
}
