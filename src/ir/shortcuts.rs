//! Reads for the inner loops of other layers. They follow links without making a handle of each
//! row, which saves the stamp checks that the public reads would repeat.

use super::handle::Checked;
use super::tables::{Definition, NONE, Place, link};
use super::{Ir, Op, Value};

impl Op {
    /// Whether all operands that are not dropped have one type.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn has_one_operand_type(self, ir: &Ir) -> bool {
        let slots = ir.tables.operand_slots(self.check(ir)).iter();
        let mut types = slots.filter_map(|slot| ir.tables.try_value(slot.target)?.ty);
        types.next().is_none_or(|first| types.all(|ty| ty == first))
    }

    /// Whether both are in one block and this op comes first.
    #[inline]
    #[track_caller]
    pub(crate) fn precedes_in_block(self, ir: &Ir, other: Op) -> bool {
        let order = |op: Op| ir.tables.op_places[op.index].order;
        let list = self.place(ir).list;
        list == other.place(ir).list && list != NONE && order(self) < order(other)
    }

    /// Tries `check` on the operands that do not come from earlier in the op's own block, with
    /// their numbers. A dropped one is `None`.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn try_distant_operands<E>(
        self,
        ir: &Ir,
        mut check: impl FnMut(usize, Option<Value>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (&Place { list, order, .. }, tables) = (self.place(ir), &ir.tables);
        for (number, slot) in tables.operand_slots(self.index).iter().enumerate() {
            let is_near = match link(slot.target).map(|value| tables.definition(value)) {
                Some(Definition::Result(op)) => {
                    let definition = &tables.op_places[op];
                    definition.list == list && definition.order < order
                }
                Some(Definition::Argument(argument)) => {
                    tables.block_lists[tables.arguments[argument].block] == list
                }
                None => false,
            };
            if !is_near {
                check(number, Value::linked(tables, slot.target))?;
            }
        }
        Ok(())
    }
}
