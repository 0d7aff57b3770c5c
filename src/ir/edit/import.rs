//! Copies of ops from another `Ir`, which may be on another context.
//!
//! The tables hold indices into their context. Between contexts, everything that the op refers to
//! is translated first, since that may fail. The rows are then copied as they are, and the
//! translations are written over the copies.

use hashbrown::HashSet;

use super::Mapping;
use super::clone::mapped_row;
use crate::context::{InvalidValue, RawLocation, RawOpName, RawType, Translator};
use crate::ir::error::or_panic;
use crate::ir::handle::Checked;
use crate::ir::tables::{Copier, Definition, Dictionary, Journal, Node, OpData, Tables};
use crate::ir::{EditError, EditErrorKind, Ir, Op, Walk};

/// Imports. They are linear in what is copied, and a use may come before its definition.
impl Ir {
    /// A detached deep copy of an op of another `Ir`, recorded in `mapping`. The uses of what is
    /// copied keep their order.
    ///
    /// `source` may be on another context. That is how a long-running host frees what it has
    /// interned: it imports what it still needs into a fresh context, and drops the old one.
    ///
    /// - Ops and dialects' types and attributes are matched by name. An op that only this `Ir`'s
    ///   context registers is copied as it is, so verify it.
    /// - Distinct attributes and resources keep their identities, across any number of imports and
    ///   contexts. Blobs are shared, not copied.
    /// - Each value is translated once, for as long as the imports come from the same context.
    ///
    /// ```
    /// use ixir::context::Context;
    /// use ixir::ir::{Ir, Mapping};
    ///
    /// let registry = ixir::dialects::registry();
    /// let mut old = Ir::new(&Context::new(registry.clone()));
    /// let module = old.parse("func.func private @f(tensor<?xf32>) -> i7").unwrap();
    ///
    /// let mut new = Ir::new(&Context::new(registry));
    /// let copy = new.import_op(&old, module, &mut Mapping::default());
    /// assert_eq!(copy.display(&new).to_string(), module.display(&old).to_string());
    /// ```
    ///
    /// # Panics
    /// Where [`try_import_op`](Self::try_import_op) fails.
    #[track_caller]
    pub fn import_op(&mut self, source: &Ir, op: Op, mapping: &mut Mapping) -> Op {
        or_panic(self.try_import_op(source, op, mapping))
    }

    /// Like [`import_op`](Self::import_op).
    ///
    /// # Errors
    /// - `op` uses a value or block from outside itself that `mapping` does not map to a live one.
    /// - It has a registered op, type or attribute that this `Ir`'s context lacks or refuses.
    /// - It has an [unknown](crate::context::Opaque) type or attribute of a dialect that this `Ir`'s
    ///   context registers.
    #[track_caller]
    pub fn try_import_op(
        &mut self,
        source: &Ir,
        op: Op,
        mapping: &mut Mapping,
    ) -> Result<Op, EditError> {
        let root = Node::Op(op.check(source));
        if source.uses_from_outside(
            op.into(),
            |value| !self.maps_to_live(&mapping.values, value),
            |block| !self.maps_to_live(&mapping.blocks, block),
        ) {
            return Err(EditErrorKind::NoStandIn.into());
        }
        let mut copier = Copier::new(Some(&source.tables), &self.tables);
        copier.omitted = mapping.mapped_arguments(op.into(), source, self);
        let mut translated = TranslatedRows::default();
        if self.context() != source.context() {
            translated = TranslatedRows::new(source, op, &copier.omitted, self)
                .map_err(EditError::not_in_context)?;
        }

        self.sweep_files_if_due();
        let (Mapping { values, blocks, .. }, copying) = (&*mapping, &mut copier);
        edit!(self, |tables, j| {
            copying.copy(tables, j, root);
            copying.link(tables, j, mapped_row(values), mapped_row(blocks));
            copying.copy_use_order(tables, j);
            translated.write(tables, j, copying);
        });
        mapping.record(&copier, source, self);
        let copy = mapping.ops[&op];
        self.hold_blobs_in(copy);
        self.share_file_metadata(copy, source, op);
        Ok(copy)
    }
}

/// The interned data of the source's ops and values, in terms of the target's context. Each entry
/// starts with the source's row.
#[derive(Default)]
struct TranslatedRows {
    ops: Vec<(u32, RawOpName, OpData)>,
    types: Vec<(u32, RawType)>,
    argument_locations: Vec<(u32, RawLocation)>,
}

impl TranslatedRows {
    /// Translates all that is in `root`, but for the `omitted` block arguments.
    #[inline(never)]
    fn new(
        source: &Ir,
        root: Op,
        omitted: &HashSet<u32>,
        target: &Ir,
    ) -> Result<Self, InvalidValue> {
        let (mut rows, mut translator) = (Self::default(), Translator::new(source, target));
        for op in Walk::ops(root).pre_order().iter(source) {
            let name = translator.op_name(op.name(source))?.raw(target);
            let properties = op.properties(source).map(|all| translator.translate(all));
            let data = OpData {
                location: translator.translate(op.loc(source))?.raw(target),
                properties: properties.transpose()?.map(|all| all.raw(target)),
                attributes: translator.translate(op.attributes(source))?.raw(target),
            };
            rows.ops.push((op.index, name, data));
            for result in op.results(source) {
                let ty = translator.translate(result.ty(source))?;
                rows.types.push((result.index, ty.raw(target)));
            }
        }
        let arguments = Walk::blocks(root).iter(source).flat_map(|block| block.arguments(source));
        for argument in arguments.filter(|argument| !omitted.contains(&argument.index)) {
            let ty = translator.translate(argument.ty(source))?;
            let location = translator.translate(argument.loc(source))?;
            rows.types.push((argument.index, ty.raw(target)));
            rows.argument_locations.push((argument.index, location.raw(target)));
        }
        Ok(rows)
    }

    /// Overwrites the copies that `copier` has made.
    #[inline(never)]
    fn write(&self, tables: &mut Tables, j: impl Journal, copier: &Copier<'_>) {
        for &(op, name, data) in &self.ops {
            let copy = copier.copy_of_op(op);
            let head = tables.ops.edit(j, copy);
            head.set_shape(head.shape().with_name(name));
            tables.op_data.edit(j, copy).location = data.location;
            for (which, dictionary) in [
                (Dictionary::Properties, data.properties),
                (Dictionary::Attributes, Some(data.attributes)),
            ] {
                tables.drafts.remove(copy, which);
                tables.set_dictionary(j, copy, which, dictionary);
            }
        }
        for &(value, ty) in &self.types {
            tables.value_mut(j, copier.copy_of_value(value)).ty = Some(ty);
        }
        for &(argument, location) in &self.argument_locations {
            let Definition::Argument(row) = tables.definition(copier.copy_of_value(argument))
            else {
                unreachable!("the copy of a block argument is one too");
            };
            tables.arguments.edit(j, row).location = location;
        }
    }
}
