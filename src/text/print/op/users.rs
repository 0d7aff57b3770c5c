//! The comments that name a block's predecessors and a value's users.

use smallvec::SmallVec;

use super::OpPrinter;
use super::numbering::UNKNOWN;
use crate::ir::{Block, Op, Stamped, Value};

impl OpPrinter<'_> {
    pub(super) fn predecessors_comment(&mut self, block: Block) {
        let mut predecessors = SmallVec::<[u32; 8]>::new();
        for predecessor in block.predecessors(self.ir) {
            predecessors.push(self.numbering.tables.blocks.get(predecessor.index()));
        }
        predecessors.sort_unstable();
        match predecessors.len() {
            0 if block.is_entry(self.ir) => {}
            0 => self.text("  // no predecessors"),
            1 => self.text("  // pred: "),
            count => {
                self.text("  // ");
                self.printer.decimal(count);
                self.text(" preds: ");
            }
        }
        self.comma_list(predecessors.iter().copied(), Self::block_number);
    }

    pub(super) fn argument_users_comment(&mut self, argument: Value) {
        self.text("// ");
        self.value(argument);
        self.text(if argument.use_empty(self.ir) { " is " } else { " is used by " });
        self.users(argument);
    }

    /// Prints the comment after an op that names the users of its results, in MLIR's format.
    pub(super) fn result_users_comment(&mut self, op: Op) {
        let ir = self.ir;
        let mut users = op.users(ir);
        match (op.num_results(ir), users.next()) {
            (0, _) if op.num_operands(ir) == 0 => {}
            (0, _) => {
                self.text(" // id: ");
                self.op_number(op);
            }
            (_, None) => self.text(" // unused"),
            (results, Some(first)) => {
                let is_one =
                    results == 1 && first.num_results(ir) <= 1 && users.all(|user| user == first);
                self.text(if is_one { " // user: " } else { " // users: " });
                let (open, close) = if results > 1 { ("(", ")") } else { ("", "") };
                self.comma_list(op.results(ir), |this, result| {
                    this.text(open);
                    this.users(result);
                    this.text(close);
                });
            }
        }
    }

    fn users(&mut self, value: Value) {
        if value.use_empty(self.ir) {
            self.text("unused");
        }
        self.comma_list(value.distinct_users(self.ir), |this, user| {
            match user.num_results(this.ir) {
                0 => this.op_number(user),
                _ => this.values(user.results(this.ir)),
            }
        });
    }

    fn op_number(&mut self, op: Op) {
        match self.numbering.tables.ops.get(op.index()) {
            UNKNOWN => self.text("<<UNKNOWN OPERATION>>"),
            number => {
                self.text("%");
                self.printer.decimal(number);
            }
        }
    }
}
