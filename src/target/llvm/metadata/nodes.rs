//! Numbering the nodes of a module, and defining each one once.
//!
//! A node gets its number when it is first referred to, and waits in a queue for its definition.
//! LLVM allows references to later nodes, so neither long chains nor cycles need recursion.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};

use super::attachments::{References, Target};
use super::debug::{CompileUnits, is_definition};
use super::locations::{Locations, Position};
use super::write_number;
use crate::context::Attribute;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{DICompositeType, DINode, DISubprogram, DistinctAttr};
use crate::ir::{Ir, Op};
use crate::target::Unsupported;
use crate::target::llvm::exported::Section;
use crate::target::llvm::text::Text;

/// The numbered metadata of a module.
pub(crate) struct Nodes<'a> {
    pub(super) ir: &'a Ir,
    /// The definitions so far.
    pub(super) text: Vec<u8>,
    count: usize,
    numbers: HashMap<Attribute, usize>,
    /// The numbers of the subprograms, by their `id`.
    subprograms: HashMap<DistinctAttr, usize>,
    /// The numbers of the nodes that refer to themselves, by their `rec_id`.
    recursive: HashMap<DistinctAttr, usize>,
    /// The numbers of the subprograms that have a function's body.
    attached: HashSet<usize>,
    undefined: VecDeque<(Attribute, usize)>,
    pub(super) units: CompileUnits,
    /// For the ends of loops.
    pub(super) locations: Locations<'a>,
    /// The ops that add to the module's named metadata.
    pub(super) module_ops: Vec<Op>,
}

impl<'a> Nodes<'a> {
    pub(crate) fn new(ir: &'a Ir) -> Self {
        Self {
            ir,
            text: Vec::new(),
            count: 0,
            numbers: HashMap::new(),
            subprograms: HashMap::new(),
            recursive: HashMap::new(),
            attached: HashSet::new(),
            undefined: VecDeque::new(),
            units: CompileUnits::default(),
            locations: Locations::new(ir),
            module_ops: Vec::new(),
        }
    }

    /// Fills the holes that one function or global has left in `section`.
    pub(crate) fn fill(
        &mut self,
        References { holes, positions, subprogram }: References,
        section: &mut Section,
    ) -> Result<(), Diagnostic> {
        let ir = self.ir;
        let first_position = self.reserve(positions.len());
        let mut defined_positions = 0;
        for hole in &holes {
            let mut fill = || {
                let number = match hole.target {
                    Target::Node(attribute) => self.number(attribute)?,
                    Target::Position(index) => {
                        while defined_positions <= index {
                            let position = positions[defined_positions];
                            self.define_position(position, first_position, defined_positions)?;
                            defined_positions += 1;
                        }
                        first_position + index
                    }
                };
                self.define_pending().map(|()| number)
            };
            let number = fill().map_err(|error| error.at(hole.user, ir))?;
            write_number(section.insert_at(hole.offset), number);
        }
        if let Some(subprogram) = subprogram
            && is_definition(ir, subprogram)
            && !self.attached.insert(self.numbers[&*subprogram])
        {
            let function = holes[0].user;
            return Err(Unsupported::new("another function has its subprogram").at(function, ir));
        }
        Ok(())
    }

    /// Takes `count` numbers in a row, and returns the first.
    pub(super) fn reserve(&mut self, count: usize) -> usize {
        self.count += count;
        self.count - count
    }

    /// Writes `!number` for the node that `attribute` stands for.
    pub(super) fn refer(&mut self, attribute: Attribute) -> Result<(), Unsupported> {
        let number = self.number(attribute)?;
        write_number(&mut self.text, number);
        Ok(())
    }

    /// Starts a definition. A distinct node is never merged with an equal one.
    pub(super) fn begin(&mut self, number: usize, is_distinct: bool) {
        write_number(&mut self.text, number);
        self.text.text(if is_distinct { " = distinct " } else { " = " });
    }

    /// Defines the position at `index` in a list whose numbers start at `first`.
    pub(super) fn define_position(
        &mut self,
        position: Position,
        first: usize,
        index: usize,
    ) -> Result<(), Unsupported> {
        self.begin(first + index, false);
        self.text.text("!DILocation(line: ");
        self.text.decimal(position.line);
        self.text.text(", column: ");
        self.text.decimal(position.column);
        self.text.text(", scope: ");
        self.refer(position.scope)?;
        if let Some(call) = position.inlined_at {
            self.text.text(", inlinedAt: ");
            write_number(&mut self.text, first + call);
        }
        self.text.text(")\n");
        Ok(())
    }

    /// Defines the nodes that have been referred to, and those that they refer to.
    pub(super) fn define_pending(&mut self) -> Result<(), Unsupported> {
        let ir = self.ir;
        while let Some((attribute, number)) = self.undefined.pop_front() {
            if let Some(node) = attribute.cast::<DINode>(ir) {
                self.define_debug_node(node, number)?;
            } else if let Some(expression) = attribute.cast(ir) {
                self.define_global_expression(expression, number)?;
            } else if let Some(annotation) = attribute.cast(ir) {
                self.define_loop(annotation, number)?;
            } else {
                self.define_aliasing_node(attribute, number)?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn number(&mut self, attribute: Attribute) -> Result<usize, Unsupported> {
        match self.numbers.get(&attribute) {
            Some(&number) => Ok(number),
            None => self.assign_number(attribute),
        }
    }

    /// A cycle is unrolled differently from each of its members, so several attributes may stand
    /// for one node. Their identities tell, and only the first is defined.
    fn assign_number(&mut self, attribute: Attribute) -> Result<usize, Unsupported> {
        let ir = self.ir;
        let (id, rec_id, is_rec_self) = if let Some(node) = attribute.cast::<DISubprogram>(ir) {
            (node.id(ir), node.rec_id(ir), node.is_rec_self(ir))
        } else if let Some(node) = attribute.cast::<DICompositeType>(ir) {
            (None, node.rec_id(ir), node.is_rec_self(ir))
        } else {
            (None, None, false)
        };
        let known = match id {
            Some(id) => self.subprograms.get(&id),
            None => rec_id.and_then(|rec_id| self.recursive.get(&rec_id)),
        };
        let number = match known {
            Some(&number) => number,
            None if is_rec_self => {
                return Err(Unsupported::new(
                    "'isRecSelf' stands outside the entry with that 'recId'",
                ));
            }
            None => {
                let number = self.reserve(1);
                self.undefined.push_back((attribute, number));
                number
            }
        };
        self.subprograms.extend(id.map(|id| (id, number)));
        self.recursive.extend(rec_id.map(|rec_id| (rec_id, number)));
        self.numbers.insert(attribute, number);
        Ok(number)
    }
}
