//! Whether an op has the shape and the types that its declaration states.
//!
//! The check looks at the op alone, not at its place or at the ops nested in it. An op that passes
//! can be read through its accessors.

use hashbrown::HashSet;

use super::infer::Part;
use super::{
    Absence, Arity, AsAttribute, Group, I32Array, OPERAND_SEGMENTS, OpInfo, RESULT_SEGMENTS, Trait,
    Traits, ValueDef,
};
use crate::context::{Context, Dim, Type, TypeKind};
use crate::ir::{Ir, Op, Signature};

/// What is wrong, as the rest of a sentence that starts with the op's name.
type Checked = Result<(), String>;

/// Writes a type for a message. That is the text layer's job.
pub(crate) type ShowType = fn(Type, &Context) -> String;

macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(format!($($message)*));
        }
    };
}

/// Remembers the signatures that have passed the check. Most ops repeat an earlier one's.
#[derive(Default)]
pub(crate) struct ShapeCache(HashSet<Signature>);

impl ShapeCache {
    /// As [`OpInfo::check`].
    #[inline(always)]
    pub(crate) fn check(&mut self, info: &OpInfo, op: Op, ir: &Ir, show: ShowType) -> Checked {
        let signature = op.signature(ir);
        if signature.is_some_and(|signature| self.0.contains(&signature)) {
            return Ok(());
        }
        self.check_new(signature, info, op, ir, show)
    }

    fn check_new(
        &mut self,
        signature: Option<Signature>,
        info: &OpInfo,
        op: Op,
        ir: &Ir,
        show: ShowType,
    ) -> Checked {
        info.check(op, ir, show)?;
        if self.0.len() == Signature::WORTH_KEEPING {
            self.0.clear();
        }
        self.0.extend(signature);
        Ok(())
    }
}

impl OpInfo {
    pub(crate) fn check(&self, op: Op, ir: &Ir, show: ShowType) -> Checked {
        let def = self.def;
        ensure!(!op.has_dropped_uses(ir), "has a dropped operand or successor");
        self.check_properties(op, ir)?;
        let groups = |defs: &'static [ValueDef]| defs.iter().map(|def| def.group);
        let operand_segments = self.has_operand_segments.then_some(OPERAND_SEGMENTS);
        let result_segments = self.has_result_segments.then_some(RESULT_SEGMENTS);
        check_count(
            op,
            ir,
            "operand",
            groups(def.operands),
            op.num_operands(ir),
            operand_segments,
        )?;
        check_count(op, ir, "result", groups(def.results), op.num_results(ir), result_segments)?;
        check_count(
            op,
            ir,
            "successor",
            def.successors.iter().copied(),
            op.num_successors(ir),
            None,
        )?;
        check_count(op, ir, "region", def.regions.iter().copied(), op.num_regions(ir), None)?;
        let types = Types { info: self, op, ir, show };
        types.check_constraints()?;
        types.check_rules()?;
        types.check_traits()?;
        self.check_regions(op, ir)
    }

    fn check_properties(&self, op: Op, ir: &Ir) -> Checked {
        let entries = op.properties(ir).map_or(Some(&[][..]), |all| all.as_dictionary(ir));
        let entries = entries.ok_or("needs a dictionary as its properties")?;
        for (def, &key) in self.def.properties.iter().zip(self.keys(ir)) {
            match entries.iter().find(|entry| entry.name == key) {
                Some(entry) => ensure!(
                    (def.accepts)(entry.value, ir),
                    "needs '{}' to be {}",
                    def.key,
                    def.summary
                ),
                None => ensure!(
                    !matches!(def.absence, Absence::Invalid),
                    "needs the property '{}'",
                    def.key
                ),
            }
        }
        for entry in entries {
            ensure!(
                self.is_property(ir, entry.name),
                "has no property '{}'",
                entry.name.display(ir)
            );
        }
        // Verifying an op checks its parent too, so this must not read all of a module's attributes.
        if op.has_attributes(ir) {
            let declared = self.def.properties.iter().map(|def| def.key);
            let operands = self.has_operand_segments.then_some(OPERAND_SEGMENTS);
            let results = self.has_result_segments.then_some(RESULT_SEGMENTS);
            for key in declared.chain(operands).chain(results) {
                let is_misplaced = op.attribute(ir, key).is_some();
                ensure!(!is_misplaced, "has its property '{key}' among its attributes");
            }
        }
        Ok(())
    }

    /// What the traits say of the regions.
    fn check_regions(&self, op: Op, ir: &Ir) -> Checked {
        const ONE_BLOCK: Traits =
            Traits::of(&[Trait::SingleBlock, Trait::GraphRegion, Trait::SymbolTable]);
        let traits = self.def.traits;
        for (number, region) in op.regions(ir).enumerate() {
            let Some(entry) = region.entry_block(ir) else { continue };
            let may_branch = !traits.intersects(ONE_BLOCK) && self.def.terminator.is_none();
            ensure!(
                may_branch || entry.next(ir).is_none(),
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

fn check_count(
    op: Op,
    ir: &Ir,
    noun: &str,
    groups: impl ExactSizeIterator<Item = Group> + Clone,
    count: usize,
    segments: Option<&str>,
) -> Checked {
    let with = |arity| groups.clone().filter(|group| group.arity == arity).count();
    let (least, plural) = (with(Arity::Single), |n| if n == 1 { "" } else { "s" });
    if least == groups.len() {
        ensure!(count == least, "needs {least} {noun}{}, but has {count}", plural(least));
    }
    ensure!(count >= least, "needs at least {least} {noun}{}, but has {count}", plural(least));
    let most = if with(Arity::Variadic) == 0 { groups.len() } else { usize::MAX };
    ensure!(count <= most, "takes at most {most} {noun}{}, but has {count}", plural(most));

    let Some(key) = segments else { return Ok(()) };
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

/// The checks on the types of an op whose groups have the right sizes.
struct Types<'a> {
    info: &'a OpInfo,
    op: Op,
    ir: &'a Ir,
    show: ShowType,
}

impl Types<'_> {
    fn check_constraints(&self) -> Checked {
        let def = self.info.def;
        for (part, value) in Part::values(def).zip(def.operands.iter().chain(def.results)) {
            let mut types = self.of(part);
            if let Some(ty) = types.find(|&ty| !(value.accepts)(ty, self.ir)) {
                return Err(format!(
                    "needs '{}' to be {}, but it is '{}'",
                    value.group.name,
                    value.summary,
                    self.show(ty)
                ));
            }
        }
        Ok(())
    }

    fn check_rules(&self) -> Checked {
        let (def, ir) = (self.info.def, self.ir);
        for rule in &self.info.rules {
            let name = rule.target.name(def);
            let wanted = rule.apply(ir, |part| match part {
                Part::Property(index) => {
                    let stored = self.op.property(ir, def.properties[index].key);
                    stored.or(self.info.defaults(ir)[index])?.ty(ir)
                }
                _ => self.of(part).next(),
            });
            let wanted = wanted
                .ok_or_else(|| format!("has nothing suitable to take the type of '{name}' from"))?;
            if let Some(ty) = self.of(rule.target).find(|&ty| ty != wanted) {
                return Err(format!(
                    "needs '{name}' to be '{}', but it is '{}'",
                    self.show(wanted),
                    self.show(ty)
                ));
            }
        }
        Ok(())
    }

    fn check_traits(&self) -> Checked {
        let (traits, ir) = (self.info.def.traits, self.ir);
        let (operands, results) = (self.op.operand_types(ir), self.op.result_types(ir));
        let all = operands.clone().chain(results.clone());
        let Some(first) = all.clone().next() else { return Ok(()) };
        let Some(other) = all.clone().find(|&ty| ty != first) else { return Ok(()) };
        let both = |other| format!("'{}' and '{}'", self.show(first), self.show(other));
        if traits.contains(Trait::SameOperandsAndResultType)
            && !(results.clone().all(|ty| ty == first) && are_compatible_tensors(all.clone(), ir))
        {
            return Err(format!(
                "needs one type for all operands and results, but has {}",
                both(other)
            ));
        }
        if traits.contains(Trait::SameTypeOperands)
            && let Some(other) = operands.clone().find(|&ty| ty != first)
        {
            return Err(format!("needs one type for all operands, but has {}", both(other)));
        }
        if traits.contains(Trait::SameOperandsAndResultShape) {
            let all_alike = all
                .clone()
                .all(|ty| ty.element_type(ir).is_some() == first.element_type(ir).is_some());
            ensure!(
                all_alike && have_compatible_shapes(all.clone(), ir),
                "needs one shape for all operands and results"
            );
        }
        if traits.contains(Trait::Elementwise) {
            let is_mapped = |ty: &Type| ty.scalar(ir) != *ty;
            let mapped = all.filter(is_mapped);
            let Some(model) = mapped.clone().next() else { return Ok(()) };
            ensure!(
                operands.clone().any(|ty| is_mapped(&ty)),
                "has only scalar operands, and so needs scalar results"
            );
            ensure!(
                results.clone().all(|ty| is_mapped(&ty)),
                "has a vector or tensor operand, and so cannot have a scalar result"
            );
            let kind = |ty: Type| std::mem::discriminant::<TypeKind>(ty.kind(ir));
            let one_kind = mapped.clone().all(|ty| kind(ty) == kind(model));
            ensure!(
                one_kind && have_compatible_shapes(mapped, ir),
                "needs one kind and shape for all its vectors or tensors"
            );
        }
        Ok(())
    }

    fn of(&self, part: Part) -> impl Iterator<Item = Type> {
        part.types(self.info.def, self.op, self.ir)
    }

    fn show(&self, ty: Type) -> String {
        (self.show)(ty, self.ir)
    }
}

/// Whether all are tensors of one element type and compatible shapes, and have the encoding of the
/// first if it has one.
fn are_compatible_tensors(types: impl Iterator<Item = Type> + Clone, ctx: &Context) -> bool {
    let mut parts = types.clone().map(|ty| match *ty.kind(ctx) {
        TypeKind::Tensor { element, encoding, .. } => Some((element, encoding)),
        TypeKind::UnrankedTensor { element } => Some((element, None)),
        _ => None,
    });
    let Some((element, encoding)) = parts.next().flatten() else { return false };
    parts.all(|other| {
        other.is_some_and(|other| other.0 == element && (encoding.is_none() || other.1 == encoding))
    }) && have_compatible_shapes(types, ctx)
}

/// Whether the ranked types agree on their rank and on every size that is known.
fn have_compatible_shapes(types: impl Iterator<Item = Type>, ctx: &Context) -> bool {
    let mut shapes = types.filter_map(|ty| ty.shape(ctx));
    let mut known = smallvec::SmallVec::<[Dim; 4]>::from_slice(shapes.next().unwrap_or_default());
    shapes.all(|shape| {
        shape.len() == known.len()
            && known.iter_mut().zip(shape).all(|(known, &dim)| {
                if *known == Dim::Dynamic {
                    *known = dim;
                }
                dim == Dim::Dynamic || dim == *known
            })
    })
}
