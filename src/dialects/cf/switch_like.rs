//! What `cf.switch` shares with the multi-way branches of other dialects.
//!
//! A switch has three groups of operands: the flag, the default's arguments, and the arguments of
//! all cases, which `case_operand_segments` divides. Its first successor is the default.

use std::ops::Range;

use super::segments::{ParsedSegments, add_up_to, consecutive_ranges};
use super::{Case, CaseValues};
use crate::context::{Attribute, Context, DenseElements, Type};
use crate::definition::{
    AsAttribute, I32Array, OPERAND_SEGMENTS, SuccessorOperands, grow_segment, shrink_segments,
};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Edit, Ir, Op, Value};
use crate::text::OpParser;

pub(in crate::dialects) const VALUES: &str = "case_values";
pub(in crate::dialects) const SEGMENTS: &str = "case_operand_segments";

/// An op that is declared like `cf.switch`, and has that shape.
#[derive(Clone, Copy)]
pub(in crate::dialects) struct SwitchLike(pub(in crate::dialects) Op);

/// Gives the wrapper of such an op its builder and its cases, and implements `Branch` for it.
macro_rules! switch_methods {
    ($switch:ident) => {
        impl $switch {
            /// Builds a switch from its cases. Linear.
            ///
            /// # Panics
            /// If a case's value does not have the width of `flag`, or there is a case and `flag` is not an
            /// integer.
            #[track_caller]
            pub fn create(
                builder: &mut impl $crate::ir::Build,
                flag: $crate::ir::Value,
                default_target: $crate::ir::Block,
                default_arguments: &[$crate::ir::Value],
                cases: &[Case],
            ) -> Self {
                use $crate::dialects::cf::switch_like::CaseLists;

                let CaseLists { values, sizes, arguments, targets } =
                    CaseLists::new(builder, flag.ty(builder), cases);
                let switch = Self::build(
                    builder,
                    flag,
                    default_arguments,
                    &arguments,
                    sizes,
                    default_target,
                    &targets,
                );
                switch.set_case_values(builder, values);
                switch
            }

            /// The cases of a valid switch, without the default.
            #[track_caller]
            pub fn cases(self, ir: &Ir) -> impl Iterator<Item = Case> {
                SwitchLike(*self).cases(ir)
            }
        }

        impl Branch for $switch {
            fn successor_operands(self, ir: &Ir) -> $crate::definition::SuccessorOperands {
                SwitchLike(*self).successor_operands(ir)
            }

            fn operands_of_successor(
                self,
                ir: &Ir,
                successor: usize,
            ) -> Option<std::ops::Range<usize>> {
                SwitchLike(*self).operands_of_successor(ir, successor)
            }

            fn taken_successor(
                self,
                ir: &Ir,
                known: $crate::definition::KnownConstants<'_>,
            ) -> Option<usize> {
                SwitchLike(*self).successor_for(ir, known(self.operand(ir, 0))?)
            }

            fn properties_without(self, ir: &Ir, removed: &[usize]) -> Option<Attribute> {
                SwitchLike(*self).properties_without(ir, removed)
            }

            fn properties_with(self, ir: &Ir, successor: usize, added: usize) -> Option<Attribute> {
                SwitchLike(*self).properties_with(ir, successor, added)
            }

            fn grow_successor(
                self,
                editor: &mut dyn $crate::ir::Edit,
                successor: usize,
                added: usize,
            ) {
                SwitchLike(*self).grow_successor(editor, successor, added);
            }
        }
    };
}
pub(in crate::dialects) use switch_methods;

impl SwitchLike {
    /// The cases of a valid switch, without the default.
    #[track_caller]
    pub(in crate::dialects) fn cases(self, ir: &Ir) -> impl Iterator<Item = Case> {
        let values = self.values(ir).into_iter().flat_map(|values| values.values(ir));
        let edges = self.0.successors(ir).skip(1).zip(self.case_ranges(ir));
        values.zip(edges).map(move |(value, (target, numbers))| Case {
            value,
            target,
            arguments: numbers.map(|number| self.0.operand(ir, number)).collect(),
        })
    }

    /// The number of the successor that a constant flag chooses.
    pub(in crate::dialects) fn successor_for(self, ir: &Ir, flag: Attribute) -> Option<usize> {
        let flag = flag.as_int(ir)?;
        let mut values = self.values(ir).into_iter().flat_map(|values| values.values(ir));
        Some(values.position(|value| value == *flag).map_or(0, |case| case + 1))
    }

    pub(in crate::dialects) fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        self.problem(ir).map_or(Ok(()), |problem| Err(self.0.op_error(ir, problem)))
    }

    /// What is wrong with the cases, if anything.
    pub(in crate::dialects) fn problem(self, ir: &Ir) -> Option<&'static str> {
        let (cases, flag) = (self.0.num_successors(ir) - 1, self.0.operand(ir, 0));
        let values = self.values(ir).map(|values| values.elements(ir));
        let sizes = self.0.segment_sizes(ir, SEGMENTS).unwrap_or_default();
        let arguments = self.0.num_operands(ir) - self.first_case_operand(ir);
        if values.map_or(0, DenseElements::len) != cases as u64 {
            Some("needs one value for each case")
        } else if values.is_some_and(|all| all.ty().element_type(ir) != Some(flag.ty(ir))) {
            Some("needs the values of its cases to have the type of its flag")
        } else if sizes.len() != cases || !add_up_to(sizes, arguments) {
            Some("needs 'case_operand_segments' to divide its case operands among its cases")
        } else {
            None
        }
    }

    pub(in crate::dialects) fn successor_operands(self, ir: &Ir) -> SuccessorOperands {
        std::iter::once(1..self.first_case_operand(ir)).chain(self.case_ranges(ir)).collect()
    }

    pub(in crate::dialects) fn operands_of_successor(
        self,
        ir: &Ir,
        successor: usize,
    ) -> Option<Range<usize>> {
        let first_case = self.first_case_operand(ir);
        let Some(case) = successor.checked_sub(1) else { return Some(1..first_case) };
        let numbers = self.0.segment(ir, SEGMENTS, case)?;
        Some(first_case + numbers.start..first_case + numbers.end)
    }

    pub(in crate::dialects) fn properties_without(
        self,
        ir: &Ir,
        removed: &[usize],
    ) -> Option<Attribute> {
        let properties = shrink_segments(ir, self.0.properties(ir)?, OPERAND_SEGMENTS, 0, removed);
        Some(shrink_segments(ir, properties, SEGMENTS, self.first_case_operand(ir), removed))
    }

    pub(in crate::dialects) fn properties_with(
        self,
        ir: &Ir,
        successor: usize,
        added: usize,
    ) -> Option<Attribute> {
        segments_of(successor).try_fold(self.0.properties(ir)?, |properties, (key, segment)| {
            Some(grow_segment(ir, properties, key, segment, added))
        })
    }

    pub(in crate::dialects) fn grow_successor(
        self,
        editor: &mut dyn Edit,
        successor: usize,
        added: usize,
    ) {
        for (key, segment) in segments_of(successor) {
            editor.grow_segment(self.0, key, segment, added);
        }
    }

    fn values(self, ir: &Ir) -> Option<CaseValues> {
        CaseValues::from_attribute(ir, self.0.property(ir, VALUES)?)
    }

    #[track_caller]
    fn first_case_operand(self, ir: &Ir) -> usize {
        let default_arguments = self.0.segment(ir, OPERAND_SEGMENTS, 1);
        default_arguments.expect("the switch lacks its 'operandSegmentSizes'").end
    }

    /// The numbers of each case's operands.
    fn case_ranges(self, ir: &Ir) -> impl Iterator<Item = Range<usize>> {
        let sizes = self.0.segment_sizes(ir, SEGMENTS).into_iter().flatten();
        consecutive_ranges(self.first_case_operand(ir), sizes)
    }
}

/// The segment sizes that count a successor's operands, each as a property and an index.
fn segments_of(successor: usize) -> impl Iterator<Item = (&'static str, usize)> {
    let group = if successor == 0 { 1 } else { 2 };
    let case = successor.checked_sub(1).map(|case| (SEGMENTS, case));
    std::iter::once((OPERAND_SEGMENTS, group)).chain(case)
}

/// The cases of a new switch, as the op stores them.
pub(in crate::dialects) struct CaseLists {
    pub(in crate::dialects) values: Option<CaseValues>,
    pub(in crate::dialects) sizes: I32Array,
    pub(in crate::dialects) arguments: Vec<Value>,
    pub(in crate::dialects) targets: Vec<Block>,
}

impl CaseLists {
    /// Panics if a case's value is not an integer of the type `flag`.
    #[track_caller]
    pub(in crate::dialects) fn new(ctx: &Context, flag: Type, cases: &[Case]) -> Self {
        let values = (!cases.is_empty()).then(|| {
            let values = cases.iter().map(|case| Attribute::int(ctx, flag, case.value.clone()));
            CaseValues::new(ctx, flag, values).unwrap_or_else(|error| panic!("{error}"))
        });
        let sizes: Vec<_> = cases.iter().map(|case| case.arguments.len() as i32).collect();
        Self {
            values,
            sizes: I32Array::new(ctx, &sizes),
            arguments: cases.iter().flat_map(|case| &case.arguments).copied().collect(),
            targets: cases.iter().map(|case| case.target).collect(),
        }
    }
}

/// The cases of a switch that have been read.
#[derive(Default)]
pub(in crate::dialects) struct ParsedCases {
    values: Vec<Attribute>,
    edges: ParsedSegments,
}

impl ParsedCases {
    /// Reads `1: ^block(%a : i32)`, for a flag of the type that [`parse_flag`] gave.
    pub(in crate::dialects) fn parse_case(
        &mut self,
        p: &mut OpParser<'_>,
        flag: Type,
    ) -> Result<(), Diagnostic> {
        let ctx = p.context();
        let width = flag.int_width(ctx).expect("the flag is an integer");
        // As in MLIR, any 64-bit literal is accepted, and is truncated to the flag's width.
        let (at, literal) = (p.position(), Type::integer(ctx, width.max(64)));
        let value = p.attribute_of_type(literal)?.as_int(ctx);
        let value = value.filter(|value| value.width() >= width.max(64));
        let value = value.ok_or_else(|| p.error_at(at, "expected an integer"))?;
        self.values.push(Attribute::int(ctx, flag, value.trunc(width)));
        p.expect(":")?;
        self.edges.parse_edge(p)
    }

    /// Adds the cases' operands and properties to the op.
    pub(in crate::dialects) fn finish(
        self,
        p: &mut OpParser<'_>,
        flag: Type,
    ) -> Result<(), Diagnostic> {
        let ctx = p.context();
        if !self.values.is_empty() {
            let values = CaseValues::new(ctx, flag, self.values.into_iter());
            p.add_property(VALUES, values.map_err(|error| p.op_error(error))?.into_attribute(ctx));
        }
        self.edges.finish(p, SEGMENTS)
    }
}

/// Reads `%flag : i32,` as the op's first operand, and returns its type.
pub(in crate::dialects) fn parse_flag(p: &mut OpParser<'_>) -> Result<Type, Diagnostic> {
    let flag = p.operand()?;
    p.expect(":")?;
    let (at, ty) = (p.position(), p.ty()?);
    ty.int_width(p.context()).ok_or_else(|| p.error_at(at, "expected an integer type"))?;
    p.add_operand(flag, ty);
    p.expect(",").map(|()| ty)
}
