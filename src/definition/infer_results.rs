//! Inferring the result types of an op that is yet to be made.

use smallvec::{SmallVec, smallvec};

use super::infer::{Inference, Inferred};
use super::{Arity, OpInfo, OpParts, Part, PartialOp};
use crate::context::{Attribute, Context, OpName, Type};
use crate::ir::Ir;

type Types = SmallVec<[Type; 2]>;

impl OpName {
    /// The result types of an op of this name, for a front end that cannot trust its input.
    /// `operands` has the types of each group of the op's [description](Self::description), and
    /// `properties` is its dictionary of properties. Linear in the operands and the description.
    ///
    /// `None` if the op is not registered, if its results vary in number and it has no
    /// [hook](crate::context::Registry::attach_result_types), or if a type does not follow.
    #[doc(alias = "inferReturnTypes")]
    pub fn infer_result_types(
        self,
        ctx: &Context,
        operands: &[&[Type]],
        properties: Option<Attribute>,
    ) -> Option<SmallVec<[Type; 2]>> {
        let info = self.interface::<OpInfo>(ctx)?;
        if let Some(hook) = &info.infer_results {
            let partial = PartialOp { operand_types: &operands.concat(), properties };
            return hook(ctx, &partial).map(SmallVec::from_vec);
        }
        if info.def.results.iter().any(|result| result.group.arity != Arity::Single) {
            return None;
        }
        let given = |part| match part {
            Part::Operand(index) => operands.get(index).map(|&types| types.into()),
            Part::Property(index) => {
                let key = info.keys(ctx)[index].as_bytes(ctx);
                let value = properties.and_then(|all| all.get(ctx, key));
                Some(smallvec![info.property_type(ctx, index, value)?])
            }
            Part::Result(_) => None,
        };
        (0..info.def.results.len()).map(|result| info.infer_result(ctx, result, &given)).collect()
    }
}

impl OpInfo {
    /// The type of a result for which `parts` has none.
    ///
    /// # Panics
    /// If it does not follow from them.
    #[track_caller]
    pub(super) fn missing_result_type(&self, ir: &Ir, parts: &OpParts<'_>, result: usize) -> Type {
        let given = |part| match part {
            Part::Operand(index) => {
                Some(parts.operands[index].iter().map(|value| value.ty(ir)).collect())
            }
            Part::Property(index) => {
                Some(smallvec![self.property_type(ir, index, parts.properties[index])?])
            }
            Part::Result(index) => parts.results[index].map(Types::from),
        };
        let Some(ty) = self.infer_result(ir, result, &given) else {
            let def = &self.def;
            panic!(
                "cannot infer the type of '{}' in '{}'",
                def.results[result].group.name, def.name
            );
        };
        ty
    }

    /// The type of the property at `index`, which has this `value` or else its default.
    #[inline]
    pub(super) fn property_type(
        &self,
        ctx: &Context,
        index: usize,
        value: Option<Attribute>,
    ) -> Option<Type> {
        value.or(self.defaults(ctx)[index])?.ty(ctx)
    }

    /// The one type of the group of results at `index`. `given` has the types of the parts that
    /// are known.
    fn infer_result(
        &self,
        ctx: &Context,
        index: usize,
        given: &impl Fn(Part) -> Option<Types>,
    ) -> Option<Type> {
        let is_own = |inference: &&Inference| inference.target == Part::Result(index);
        // The plan covers the results that follow from operands and properties alone. The others
        // may have a rule that refers to a given result.
        let planned = self.result_plan().inferences.iter().find(is_own);
        let inference = planned.or_else(|| self.rules.iter().find(is_own))?;
        let source = match inference.source().map(|part| (part, given(part))) {
            None => Types::new(),
            Some((_, Some(types))) => types,
            // A plan has no cycles. Without one, the order of the results bounds the recursion.
            Some((Part::Result(other), None)) if planned.is_some() || other < index => {
                smallvec![self.infer_result(ctx, other, given)?]
            }
            Some((_, None)) => return None,
        };
        match inference.apply(ctx, &source)? {
            Inferred::Each(ty) => Some(ty),
            Inferred::List(types) => (types.len() == 1).then(|| types[0]),
        }
    }
}
