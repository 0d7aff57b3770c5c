//! Changing an op in place.

use super::Rewriter;
use crate::context::{Attribute, Location, NamedAttribute, Type};
use crate::ir::{Block, Ir, Op, Use, Value};

/// Changes in place. Each notifies the listener, so MLIR's `modifyOpInPlace` is not needed.
impl Rewriter<'_> {
    /// Sets one operand.
    #[track_caller]
    pub fn set_operand(&mut self, op: Op, number: usize, value: Value) {
        if Use::new(op, number).get(self) != Some(value) {
            self.notify_uses_removed(op, [number]);
            self.modify(op, |ir| ir.set_operand(op, number, value));
        }
    }

    /// Replaces all operands. Segment sizes stay as they are.
    #[track_caller]
    pub fn set_operands(&mut self, op: Op, values: &[Value]) {
        if !op.view(self).operands().eq(values.iter().copied().map(Some)) {
            self.notify(|listener, ir| {
                op.view(ir).operands().flatten().for_each(|value| listener.use_removed(ir, value));
            });
            self.modify(op, |ir| ir.set_operands(op, values));
        }
    }

    /// Exchanges two operands. No value loses a use, so the listener is told only of the op.
    ///
    /// # Panics
    /// If either is out of range or was dropped.
    #[track_caller]
    pub fn swap_operands(&mut self, op: Op, first: usize, second: usize) {
        let (a, b) = (op.operand(self, first), op.operand(self, second));
        if a != b {
            self.modify(op, |ir| {
                ir.set_operand(op, first, b);
                ir.set_operand(op, second, a);
            });
        }
    }

    /// Sets one successor.
    #[track_caller]
    pub fn set_successor(&mut self, op: Op, number: usize, block: Block) {
        if Use::new(op, number).get(self) != Some(block) {
            self.notify_edges_removed(op, [number]);
            self.modify(op, |ir| ir.set_successor(op, number, block));
        }
    }

    /// Replaces all successors.
    #[track_caller]
    pub fn set_successors(&mut self, op: Op, blocks: &[Block]) {
        if !op.successor_uses(self).map(|at| at.get(self)).eq(blocks.iter().copied().map(Some)) {
            self.notify_edges_removed(op, 0..op.num_successors(self));
            self.modify(op, |ir| ir.set_successors(op, blocks));
        }
    }

    /// Sets the type of a value.
    #[track_caller]
    pub fn set_type(&mut self, value: Value, ty: Type) {
        if value.ty(self) != ty {
            self.ir.set_type(value, ty);
            self.notify(|listener, ir| listener.type_changed(ir, value));
        }
    }

    /// Sets the location of an op.
    #[track_caller]
    pub fn set_op_loc(&mut self, op: Op, location: Location) {
        if op.loc(self) != location {
            self.ir.set_op_loc(op, location);
            self.notify(|listener, ir| listener.location_changed(ir, op));
        }
    }

    /// Replaces all properties of an op.
    #[track_caller]
    pub fn set_properties(&mut self, op: Op, properties: Option<Attribute>) {
        if op.properties(self) != properties {
            self.modify(op, |ir| ir.set_properties(op, properties));
        }
    }

    /// Sets one property.
    #[track_caller]
    pub fn set_property(&mut self, op: Op, name: &str, value: Attribute) {
        if op.property(self, name) != Some(value) {
            self.modify(op, |ir| ir.set_property(op, name, value));
        }
    }

    /// Replaces all attributes of an op.
    #[track_caller]
    pub fn set_attributes(&mut self, op: Op, attributes: Attribute) {
        if op.attributes(self) != attributes {
            self.modify(op, |ir| ir.set_attributes(op, attributes));
        }
    }

    /// Replaces the attributes of `to` by those of `from`, as when it takes that op's place. An
    /// attribute that is named like a property of `to` is left out, since it would make `to` invalid.
    #[track_caller]
    pub fn copy_attributes(&mut self, from: Op, to: Op) {
        let (mut attributes, name) = (from.attributes(self), to.name(self));
        let entries = attributes.as_dictionary(self).unwrap_or_default();
        let is_kept = |entry: &NamedAttribute| !name.has_property(self, entry.name);
        if !entries.iter().all(is_kept) {
            attributes = Attribute::dictionary(self, entries.iter().copied().filter(is_kept));
        }
        self.set_attributes(to, attributes);
    }

    /// Sets one attribute.
    #[track_caller]
    pub fn set_attribute(&mut self, op: Op, name: &str, value: Attribute) {
        if op.attribute(self, name) != Some(value) {
            self.modify(op, |ir| ir.set_attribute(op, name, value));
        }
    }

    /// Removes one attribute, if it is there.
    #[track_caller]
    pub fn remove_attribute(&mut self, op: Op, name: &str) {
        if op.attribute(self, name).is_some() {
            self.modify(op, |ir| _ = ir.remove_attribute(op, name));
        }
    }

    #[inline]
    pub(super) fn modify(&mut self, op: Op, edit: impl FnOnce(&mut Ir)) {
        edit(self.ir);
        self.notify(|listener, ir| listener.op_modified(ir, op));
    }

    fn notify_edges_removed(&mut self, op: Op, numbers: impl IntoIterator<Item = usize>) {
        self.notify(|listener, ir| {
            let blocks = numbers.into_iter().filter_map(|number| Use::new(op, number).get(ir));
            blocks.for_each(|block| listener.edge_removed(ir, block));
        });
    }

    pub(super) fn notify_uses_removed(&mut self, op: Op, numbers: impl IntoIterator<Item = usize>) {
        self.notify(|listener, ir| {
            let values = numbers.into_iter().filter_map(|number| Use::new(op, number).get(ir));
            values.for_each(|value| listener.use_removed(ir, value));
        });
    }
}
