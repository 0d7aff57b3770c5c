//! Whether an op has the shape and the types that its declaration states.
//!
//! The check looks at the op alone, not at its place or at the ops nested in it. An op that passes
//! can be read through its accessors.

use std::hash::Hash;

use hashbrown::HashSet;

use super::check_types::check_types;
use super::op_description::num_varying;
use super::{
    Arity, AsAttribute, I32Array, OPERAND_SEGMENTS, OpInfo, RESULT_SEGMENTS, Trait,
    ValueDescription,
};
use crate::context::{Context, NamedAttribute, Type};
use crate::ir::{Ir, Op, OpView, Signature, WideSignature};

/// The error is the rest of a sentence that starts with the op's name.
pub(super) type Checked = Result<(), String>;

/// Writes a type for a message. The caller supplies it, since this layer cannot use the printer.
pub(crate) type ShowType = fn(Type, &Context) -> String;

macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(format!($($message)*));
        }
    };
}
pub(super) use ensure;

/// The initial capacity of a [`ShapeCache`]: about as many signatures as a small function has.
const USUAL_SIGNATURES: usize = 28;

/// Remembers the signatures that have passed the check. Most ops repeat an earlier one's.
#[derive(Default)]
pub(crate) struct ShapeCache {
    small: HashSet<Signature>,
    /// Those of the other ops. They do not cover the blocks in an op's regions.
    wide: HashSet<WideSignature>,
}

impl ShapeCache {
    /// As [`OpInfo::check`]. Returns whether an op with the same signature has passed before.
    #[inline(always)]
    pub(crate) fn check(
        &mut self,
        info: &OpInfo,
        op: Op,
        ir: &Ir,
        show: ShowType,
    ) -> Result<bool, String> {
        if self.knows(op.view(ir)) { Ok(true) } else { self.check_new(info, op, ir, show) }
    }

    /// Whether an op with the same signature has passed.
    #[inline(always)]
    pub(crate) fn knows(&self, op: OpView<'_>) -> bool {
        let Some(signature) = op.signature() else { return false };
        self.small.contains(&signature)
    }

    fn check_new(
        &mut self,
        info: &OpInfo,
        op: Op,
        ir: &Ir,
        show: ShowType,
    ) -> Result<bool, String> {
        if let Some(signature) = op.signature(ir) {
            info.check(op, ir, show)?;
            remember(&mut self.small, signature);
            return Ok(false);
        }
        let signature = op.view(ir).wide_signature();
        if signature.is_some_and(|signature| self.wide.contains(&signature)) {
            return info.check_regions(op, ir).map(|()| true);
        }
        info.check(op, ir, show)?;
        if let Some(signature) = signature {
            remember(&mut self.wide, signature);
        }
        Ok(false)
    }
}

fn remember<S: Hash + Eq>(passed: &mut HashSet<S>, signature: S) {
    match passed.len() {
        0 => passed.reserve(USUAL_SIGNATURES),
        Signature::WORTH_KEEPING => passed.clear(),
        _ => {}
    }
    passed.insert(signature);
}

impl OpInfo {
    pub(crate) fn check(&self, op: Op, ir: &Ir, show: ShowType) -> Checked {
        let def = &*self.def;
        ensure!(!op.has_dropped_uses(ir), "has a dropped operand or successor");
        self.check_properties(op, ir)?;
        let [operands, results, successors, regions] = self.counts;
        operands.check("operand", op.num_operands(ir))?;
        if self.has_operand_segments {
            check_segments(
                op,
                ir,
                "operand",
                &def.operands,
                op.num_operands(ir),
                OPERAND_SEGMENTS,
            )?;
        } else if def.traits.contains(Trait::SameVariadicOperandSize) {
            check_same_sizes("operand", &def.operands, op.num_operands(ir))?;
        }
        results.check("result", op.num_results(ir))?;
        if self.has_result_segments {
            check_segments(op, ir, "result", &def.results, op.num_results(ir), RESULT_SEGMENTS)?;
        } else if def.traits.contains(Trait::SameVariadicResultSize) {
            check_same_sizes("result", &def.results, op.num_results(ir))?;
        }
        successors.check("successor", op.num_successors(ir))?;
        regions.check("region", op.num_regions(ir))?;

        for &(group, sizes) in &self.divided {
            self.check_lists(op, ir, group, sizes)?;
        }
        check_types(self, op, ir, show)?;
        self.check_regions(op, ir)
    }

    /// Checks that the property at index `sizes` divides the operands of `group` into lists.
    fn check_lists(&self, op: Op, ir: &Ir, group: usize, sizes: usize) -> Checked {
        let (key, count) =
            (&self.def.properties[sizes].key, self.def.operand_range(op, ir, group).len());
        let sizes = op.property(ir, key).and_then(|sizes| I32Array::from_attribute(ir, sizes));
        let total = sizes.and_then(|sizes| {
            sizes.values(ir).try_fold(0usize, |sum, size| sum.checked_add(size.try_into().ok()?))
        });
        ensure!(
            total == Some(count),
            "needs '{key}' to be an 'array<i32>' of sizes that add up to {count}"
        );
        Ok(())
    }

    fn check_properties(&self, op: Op, ir: &Ir) -> Checked {
        let entries = op.properties(ir).map_or(Some(&[][..]), |all| all.as_dictionary(ir));
        let entries = entries.ok_or("needs a dictionary as its properties")?;
        if !self.are_valid_properties(entries, ir) {
            self.find_invalid_property(entries, ir)?;
        }
        // Verifying an op checks its parent too, so this must not read all of a module's attributes.
        if op.has_attributes(ir) {
            let declared = self.def.properties.iter().map(|def| &*def.key);
            let operands = self.has_operand_segments.then_some(OPERAND_SEGMENTS);
            let results = self.has_result_segments.then_some(RESULT_SEGMENTS);
            for key in declared.chain(operands).chain(results) {
                let is_misplaced = op.attribute(ir, key).is_some();
                ensure!(!is_misplaced, "has its property '{key}' among its attributes");
            }
        }
        Ok(())
    }

    /// Both the entries and the keys are sorted, so one pass over them decides.
    #[inline]
    fn are_valid_properties(&self, mut entries: &[NamedAttribute], ir: &Ir) -> bool {
        for &(key, index) in self.sorted_keys(ir) {
            let def = index.map(|index| &self.def.properties[index]);
            let is_valid = match entries {
                [entry, rest @ ..] if entry.name == key => {
                    entries = rest;
                    def.is_none_or(|def| def.constraint.accepts(entry.value, ir))
                }
                _ => def.is_none_or(|def| !def.is_required()),
            };
            if !is_valid {
                return false;
            }
        }
        entries.is_empty()
    }

    /// Reports the first fault in the order of the declaration.
    #[cold]
    fn find_invalid_property(&self, entries: &[NamedAttribute], ir: &Ir) -> Checked {
        for (def, &key) in self.def.properties.iter().zip(self.keys(ir)) {
            match entries.iter().find(|entry| entry.name == key) {
                Some(entry) => ensure!(
                    def.constraint.accepts(entry.value, ir),
                    "needs '{}' to be {}",
                    def.key,
                    def.constraint.summary()
                ),
                None => ensure!(!def.is_required(), "needs the property '{}'", def.key),
            }
        }
        match entries.iter().find(|entry| !self.is_property(ir, entry.name)) {
            Some(entry) => Err(format!("has no property '{}'", entry.name.display(ir))),
            None => Ok(()),
        }
    }

    /// Checks the regions against the traits that restrict them.
    fn check_regions(&self, op: Op, ir: &Ir) -> Checked {
        let traits = self.def.traits;
        for (number, region) in op.regions(ir).enumerate() {
            let Some(entry) = region.entry_block(ir) else { continue };
            ensure!(
                self.def.accepts_several_blocks() || entry.next(ir).is_none(),
                "cannot have several blocks in region {number}"
            );
            let may_have_arguments = !traits.contains(Trait::NoRegionArguments);
            ensure!(
                may_have_arguments || entry.num_arguments(ir) == 0,
                "cannot have arguments in region {number}"
            );
        }
        if traits.contains(Trait::SymbolTable) {
            let has_block = op.num_regions(ir) == 1 && !op.region(ir, 0).is_empty(ir);
            ensure!(has_block, "is a symbol table, and so needs one region with one block");
        }
        Ok(())
    }
}

/// The least and the most members that some groups can have together.
#[derive(Clone, Copy)]
pub(super) struct Count {
    least: usize,
    most: usize,
}

impl Count {
    pub(super) fn of(arities: impl ExactSizeIterator<Item = Arity> + Clone) -> Self {
        let with = |arity| arities.clone().filter(|&own| own == arity).count();
        let most = if with(Arity::Variadic) == 0 { arities.len() } else { usize::MAX };
        Self { least: with(Arity::Single), most }
    }

    #[inline]
    fn check(self, noun: &str, count: usize) -> Checked {
        if (self.least..=self.most).contains(&count) {
            Ok(())
        } else {
            Err(self.fault(noun, count))
        }
    }

    #[cold]
    fn fault(self, noun: &str, count: usize) -> String {
        let (demand, bound) = if self.least == self.most {
            ("needs", self.least)
        } else if count < self.least {
            ("needs at least", self.least)
        } else {
            ("takes at most", self.most)
        };
        format!("{demand} {bound} {noun}{}, but has {count}", plural(bound))
    }
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// Checks that `count` values, enough for the single ones, divide evenly among the groups that vary.
fn check_same_sizes(noun: &str, defs: &[ValueDescription], count: usize) -> Checked {
    let varying = num_varying(defs);
    let shared = count - (defs.len() - varying);
    let has_optional = defs.iter().any(|def| def.group.arity == Arity::Optional);
    ensure!(
        shared.is_multiple_of(varying) && !(has_optional && shared > varying),
        "cannot divide {shared} {noun}{} evenly among its {varying} groups that vary in size",
        plural(shared)
    );
    Ok(())
}

/// Checks that the property `key` divides `count` values among the groups `defs`.
fn check_segments(
    op: Op,
    ir: &Ir,
    noun: &str,
    defs: &[ValueDescription],
    count: usize,
    key: &str,
) -> Checked {
    let groups = defs.iter().map(|def| &def.group);
    let sizes = op.property(ir, key).and_then(|sizes| I32Array::from_attribute(ir, sizes));
    let sizes = sizes.map(|sizes| sizes.values(ir)).filter(|sizes| sizes.len() == groups.len());
    let sizes = sizes
        .ok_or_else(|| format!("needs '{key}' to be an 'array<i32>' of {} sizes", groups.len()))?;
    for (group, size) in groups.zip(sizes.clone()) {
        let fits = match group.arity {
            Arity::Single => size == 1,
            Arity::Optional => size == 0 || size == 1,
            Arity::Variadic => size >= 0,
        };
        ensure!(fits, "cannot have {size} {noun}s as '{}'", group.name);
    }
    let total: i64 = sizes.map(i64::from).sum();
    ensure!(
        total == count as i64,
        "has {count} {noun}{}, but '{key}' adds up to {total}",
        plural(count)
    );
    Ok(())
}
