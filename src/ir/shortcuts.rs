//! Reads for the inner loops of other layers. They follow links without making a handle of each
//! row, which saves the stamp checks that the public reads would repeat.

use super::handle::Checked;
use super::tables::{Definition, NONE, OpDetail};
use super::{Ir, Op, Value};

impl Op {
    /// Whether all operands that are not dropped have one type.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn has_one_operand_type(self, ir: &Ir) -> bool {
        let slots = ir.tables.operands.run(self.row(ir).operands).iter();
        let mut types = slots.filter_map(|slot| Some(ir.tables.values.get(slot.target)?.ty));
        types.next().is_none_or(|first| types.all(|ty| ty == first))
    }

    /// Whether both are in one block and this op comes first.
    #[inline]
    #[track_caller]
    pub(crate) fn precedes_in_block(self, ir: &Ir, other: Op) -> bool {
        let order = |op: Op| ir.tables.op_details[op.index].order;
        let list = self.details(ir).list;
        list == other.details(ir).list && list != NONE && order(self) < order(other)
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
        let (operands, tables) = (self.row(ir).operands, &ir.tables);
        let OpDetail { list, order, .. } = tables.op_details[self.index];
        for (number, slot) in tables.operands.run(operands).iter().enumerate() {
            let is_near = match tables.values.get(slot.target).map(|value| value.definition.get()) {
                Some(Definition::Result(op)) => {
                    let definition = &tables.op_details[op];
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
