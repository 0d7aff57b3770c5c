//! The generic form, which every op has, whatever state it is in.

use smallvec::SmallVec;

use super::{OpPrinter, RegionStyle};
use crate::context::{Attribute, Interned, NamedAttribute};
use crate::ir::{Op, Use};
use crate::text::print::aliases::Visit;

impl OpPrinter<'_> {
    /// Everything after the op's name.
    pub(super) fn generic_op(&mut self, op: Op) {
        let ir = self.ir;
        if self.collector.is_some() {
            return self.visit_generic_op(op);
        }
        self.text("(");
        self.comma_list(op.operand_uses(ir), |this, at| match at.get(ir) {
            Some(value) => this.value(value),
            None => this.text("<<NULL VALUE>>"),
        });
        self.text(")");
        if op.num_successors(ir) != 0 {
            self.text("[");
            self.comma_list(op.successor_uses(ir), |this, at| match at.get(ir) {
                Some(block) => this.successor(block),
                None => this.text("^INVALIDBLOCK"),
            });
            self.text("]");
        }
        if let Some(properties) = op.properties(ir) {
            self.text(" <");
            self.attribute(properties);
            self.text(">");
        }
        if op.num_regions(ir) != 0 {
            self.text(" (");
            self.generic_regions(op);
            self.text(")");
        }
        if op.attributes(ir) != Attribute::empty_dictionary(ir) {
            self.text(" ");
            self.attribute(op.attributes(ir));
        }
        self.text(" : (");
        self.comma_list(op.operand_uses(ir), Self::operand_type);
        self.text(")");
        self.arrow_types(op.result_types(ir));
    }

    /// The alias pass for an op in generic form. It visits the parts in MLIR's order, which is not
    /// the order of printing. The properties of an unknown op are searched only for the aliases of
    /// dialects' values.
    pub(super) fn visit_generic_op(&mut self, op: Op) {
        let ir = self.ir;
        self.generic_regions(op);
        op.operand_uses(ir).filter_map(|at| at.get(ir)).for_each(|value| self.ty(value.ty(ir)));
        op.result_types(ir).for_each(|ty| self.ty(ty));
        let is_registered = op.name(ir).is_registered(ir);
        let (own, unknown) =
            if is_registered { (op.properties(ir), None) } else { (None, op.properties(ir)) };
        let mut entries = SmallVec::<[&NamedAttribute; 8]>::new();
        for all in [own, Some(op.attributes(ir))] {
            let all = all.and_then(|all| all.as_dictionary(ir)).unwrap_or_default();
            entries.extend(
                all.iter().filter(|entry| Interned::from(entry.value).needs_print_state(ir)),
            );
        }
        entries.sort_by_key(|entry| entry.name.as_bytes(ir));
        entries.iter().for_each(|entry| self.attribute(entry.value));
        if let (Some(properties), Some(collector)) = (unknown, &mut self.collector) {
            collector.add(Visit::UnknownBodies(properties));
        }
    }

    fn generic_regions(&mut self, op: Op) {
        let style = RegionStyle { label_empty_block: true, ..RegionStyle::new() };
        self.comma_list(op.regions(self.ir), |this, region| this.region(region, style));
    }

    #[inline]
    fn operand_type(&mut self, at: Use) {
        match at.get(self.ir) {
            Some(value) => self.ty(value.ty(self.ir)),
            None => self.text("<<NULL TYPE>>"),
        }
    }
}
