//! Whether an op's types meet the constraints, rules and traits of its declaration.

use smallvec::SmallVec;

use super::check::{Checked, ShowType, ensure};
use super::infer::{Inferred, Part};
use super::{Arity, OpInfo, Trait};
use crate::context::{Context, Dim, Type, TypeKind};
use crate::ir::{Ir, Op};

/// Checks an op whose groups have the right sizes.
#[inline]
pub(super) fn check_types(info: &OpInfo, op: Op, ir: &Ir, show: ShowType) -> Checked {
    let mut all = SmallVec::<[Type; 8]>::new();
    op.operand_types(ir).for_each(|ty| all.push(ty));
    op.result_types(ir).for_each(|ty| all.push(ty));
    let types = Types { info, op, ir, show, all: &all };
    types.check_constraints()?;
    types.check_rules()?;
    types.check_traits()
}

struct Types<'a> {
    info: &'a OpInfo,
    op: Op,
    ir: &'a Ir,
    show: ShowType,
    /// The types of the operands, and then of the results.
    all: &'a [Type],
}

impl Types<'_> {
    fn check_constraints(&self) -> Checked {
        let def = &*self.info.def;
        for (part, value) in Part::values(def).zip(def.operands.iter().chain(&def.results)) {
            if let Some(&ty) =
                self.of(part).iter().find(|&&ty| !value.constraint.accepts(ty, self.ir))
            {
                return Err(format!(
                    "needs '{}' to be {}, but it is '{}'",
                    value.group.name,
                    value.constraint.summary(),
                    self.show(ty)
                ));
            }
        }
        Ok(())
    }

    fn check_rules(&self) -> Checked {
        let (def, ir) = (&*self.info.def, self.ir);
        for rule in &self.info.rules {
            let (mut source_type, mut target_type) = (None, None);
            let source = rule.source().map_or(&[][..], |part| self.of_any(part, &mut source_type));
            let target = self.of_any(rule.target, &mut target_type);
            let is_absent = |part: Part, types: &[Type]| {
                types.is_empty() && !(rule.gives_list() && part.arity(def) == Arity::Variadic)
            };
            let lacks_source = rule.source().is_some_and(|part| is_absent(part, source));
            if rule.is_lenient && (lacks_source || is_absent(rule.target, target)) {
                continue;
            }
            let name = rule.target.name(def);
            let (wanted, found) = match rule.apply(ir, source) {
                None if rule.is_lenient => continue,
                None => {
                    return Err(format!("has nothing suitable to take the type of '{name}' from"));
                }
                Some(Inferred::Each(wanted)) => match target.iter().find(|&&ty| ty != wanted) {
                    Some(&ty) => (self.show(wanted), self.show(ty)),
                    None => continue,
                },
                Some(Inferred::List(wanted)) if wanted == target => continue,
                Some(Inferred::List(wanted)) => (self.show_list(&wanted), self.show_list(target)),
            };
            return Err(format!("needs '{name}' to be '{wanted}', but it is '{found}'"));
        }
        Ok(())
    }

    fn check_traits(&self) -> Checked {
        let (traits, ir) = (self.info.def.traits, self.ir);
        let (operands, results) = self.all.split_at(self.op.num_operands(ir));
        let [all, operands, results] = [self.all, operands, results].map(|all| all.iter().copied());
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

    #[inline]
    fn of(&self, part: Part) -> &[Type] {
        let (def, op, ir) = (&*self.info.def, self.op, self.ir);
        match part {
            Part::Operand(index) => &self.all[def.operand_range(op, ir, index)],
            Part::Result(index) => {
                &self.all[op.num_operands(ir)..][def.result_range(op, ir, index)]
            }
            Part::Property(_) => &[],
        }
    }

    /// Like [`of`](Self::of), but also for a property, whose type is put in `buffer`.
    #[inline]
    fn of_any<'b>(&'b self, part: Part, buffer: &'b mut Option<Type>) -> &'b [Type] {
        let Part::Property(index) = part else { return self.of(part) };
        let stored = self.op.property(self.ir, &self.info.def.properties[index].key);
        *buffer = self.info.property_type(self.ir, index, stored);
        buffer.as_slice()
    }

    fn show_list(&self, types: &[Type]) -> String {
        format!("({})", Vec::from_iter(types.iter().map(|&ty| self.show(ty))).join(", "))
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
    let mut known = SmallVec::<[Dim; 4]>::from_slice(shapes.next().unwrap_or_default());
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
