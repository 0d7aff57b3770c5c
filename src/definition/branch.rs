//! Ops that pass operands to their successors.

use std::ops::{Deref, Range};

use smallvec::SmallVec;

use super::{KnownConstants, OPERAND_SEGMENTS, grow_segment};
use crate::context::{Attribute, Context};
use crate::define_interface;
use crate::ir::{Edit, Ir, Value};

define_interface! {
    /// A terminator that passes some of its operands to the arguments of its successors. The
    /// verifier compares them, and passes may remove arguments that nothing needs. Without this
    /// hook, neither happens.
    ///
    /// ```
    /// use ixir::definition::{AnyBranch, Branch, SuccessorOperands};
    /// use ixir::prelude::*;
    ///
    /// ixir::define_op! {
    ///     pub struct Jump = "demo.jump" {
    ///         operands: [arguments: Variadic],
    ///         successors: [target],
    ///         traits: [Terminator],
    ///         format: "$target (`(` $arguments^ `:` type($arguments) `)`)? attr-dict",
    ///         hooks: [Branch],
    ///     }
    /// }
    ///
    /// impl Branch for Jump {
    ///     fn successor_operands(self, ir: &Ir) -> SuccessorOperands {
    ///         (0..self.num_operands(ir)).into()
    ///     }
    /// }
    ///
    /// let mut registry = ixir::dialects::registry();
    /// registry.add_op::<Jump>();
    /// let mut ir = Ir::new(&Context::new(registry));
    /// let module = ir.parse("func.func @f(%x: i8) { demo.jump ^next  ^next(%y: i8): return }")?;
    /// assert!(module.verify(&ir).is_err());
    ///
    /// let jump = module.walk(&ir).find_map(|op| op.cast::<AnyBranch>(&ir)).unwrap();
    /// let x = jump.parent_block(&ir).unwrap().argument(&ir, 0);
    /// jump.append_successor_operands(&mut ir, 0, &[x]);
    /// module.verify(&ir)?;
    /// # Ok::<(), Diagnostic>(())
    /// ```
    #[doc(alias = "BranchOpInterface")]
    pub trait Branch as AnyBranch {
        /// For each successor, the numbers of the operands that it gets. No two share an operand.
        /// They may depend only on the op's properties, attributes and types, and its number of successors.
        #[doc(alias = "getSuccessorOperands")]
        fn successor_operands(self, ir: &Ir) -> SuccessorOperands;

        /// The numbers of the operands that one successor gets, or `None` if there is no such
        /// successor. The default asks for those of all successors.
        fn operands_of_successor(self, ir: &Ir, successor: usize) -> Option<Range<usize>> {
            Branch::successor_operands(self, ir).get(successor).cloned()
        }

        /// The number of the successor that the op goes to, if the `known` constants decide that.
        /// Dataflow analyses then leave out the others. The default is `None`.
        #[doc(alias = "getSuccessorForOperands")]
        fn taken_successor(self, _ir: &Ir, _known: KnownConstants<'_>) -> Option<usize> {
            None
        }

        /// The op's properties once the operands with the given numbers, in rising order, are
        /// removed. The default updates the segment sizes.
        fn properties_without(self, ir: &Ir, removed: &[usize]) -> Option<Attribute> {
            Some(shrink_segments(ir, self.properties(ir)?, OPERAND_SEGMENTS, 0, removed))
        }

        /// The op's properties once a successor gets `added` more operands. The default updates the
        /// segment sizes, and takes the last groups of operands for the successors', one each.
        fn properties_with(self, ir: &Ir, successor: usize, added: usize) -> Option<Attribute> {
            let properties = self.properties(ir)?;
            if properties.get(ir, OPERAND_SEGMENTS).is_none() {
                return Some(properties);
            }
            let def = self.name(ir).description(ir).expect("only a registered op has hooks");
            let range = &Branch::successor_operands(self, ir)[successor];
            let group = (def.operands.len() + successor).checked_sub(self.num_successors(ir));
            let group = group.filter(|&group| def.operand_range(*self, ir, group) == *range);
            let Some(group) = group else {
                panic!("'{}' needs a 'Branch::properties_with' of its own", def.name)
            };
            Some(grow_segment(ir, properties, OPERAND_SEGMENTS, group, added))
        }

        /// Changes the op's properties for a successor that is about to get `added` more operands.
        /// The default stores what `properties_with` gives. An op with many successors saves time
        /// and memory by calling [`Edit::grow_segment`] instead.
        fn grow_successor(self, editor: &mut dyn Edit, successor: usize, added: usize) {
            let properties = Branch::properties_with(self, editor.ir(), successor, added);
            editor.set_properties(*self, properties);
        }
    }
}

/// One range of operand numbers for each successor. A range, an array or an iterator makes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SuccessorOperands(SmallVec<[Range<usize>; 2]>);

impl AnyBranch {
    /// Passes more values to a successor, after those that it gets already. Linear in the operands
    /// that come after them, so to extend all cases of a wide `cf.switch`, use
    /// [`edit_successor_operands`](crate::rewrite::Rewriter::edit_successor_operands).
    ///
    /// # Panics
    /// If there is no such successor.
    #[doc(alias = "MutableOperandRange")]
    #[track_caller]
    pub fn append_successor_operands(
        self,
        editor: &mut impl Edit,
        successor: usize,
        values: &[Value],
    ) {
        let ir = editor.ir();
        let old = self.operands_of_successor(ir, successor).expect("there is no such successor");
        assert!(values.iter().all(|value| value.is_live(ir)), "stale handle among the values");
        self.grow_successor(editor, successor, values.len());
        editor.insert_operands(*self, old.end, values);
    }
}

impl Deref for SuccessorOperands {
    type Target = [Range<usize>];

    #[inline]
    fn deref(&self) -> &[Range<usize>] {
        &self.0
    }
}

impl FromIterator<Range<usize>> for SuccessorOperands {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Range<usize>>>(ranges: I) -> Self {
        Self(ranges.into_iter().collect())
    }
}

impl<const N: usize> From<[Range<usize>; N]> for SuccessorOperands {
    #[inline]
    fn from(ranges: [Range<usize>; N]) -> Self {
        Self::from_iter(ranges)
    }
}

impl From<Range<usize>> for SuccessorOperands {
    #[inline]
    fn from(only: Range<usize>) -> Self {
        Self::from([only])
    }
}

/// An op's `properties` once the `removed` operands, in rising order, are gone from the segment
/// sizes under `key`, whose first segment starts at operand `start`. Linear.
pub fn shrink_segments(
    ctx: &Context,
    properties: Attribute,
    key: &str,
    mut start: usize,
    removed: &[usize],
) -> Attribute {
    let sizes = properties.get(ctx, key).and_then(|sizes| sizes.as_i32_array(ctx));
    let Some(sizes) = sizes else { return properties };
    let before = |number| removed.partition_point(|&gone| gone < number);
    let shrink = |size: i32| {
        let end = start + size as usize;
        size - (before(end) - before(std::mem::replace(&mut start, end))) as i32
    };
    let sizes: Vec<i32> = sizes.map(shrink).collect();
    properties.with(ctx, key, Attribute::i32_array(ctx, &sizes))
}
