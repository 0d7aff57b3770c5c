//! Inferring the result types of an op that is yet to be made, where failure is no misuse.

use smallvec::{SmallVec, smallvec};

use super::infer::Inferred;
use super::{Arity, OpInfo, Part, PartialOp};
use crate::context::{Attribute, Context, OpName, Type};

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
        let mut results: SmallVec<[Option<Type>; 2]> = smallvec![None; info.def.results.len()];
        for inference in &info.result_plan().inferences {
            let source: &[Type] = match inference.source() {
                None => &[],
                Some(Part::Operand(index)) => operands.get(index)?,
                Some(Part::Result(index)) => &[results[index]?],
                Some(Part::Property(index)) => {
                    let key = info.keys(ctx)[index].as_bytes(ctx);
                    let given = properties.and_then(|all| all.get(ctx, key));
                    &[given.or(info.defaults(ctx)[index])?.ty(ctx)?]
                }
            };
            let ty = match inference.apply(ctx, source)? {
                Inferred::Each(ty) => ty,
                Inferred::List(types) => <[Type; 1]>::try_from(types).ok()?[0],
            };
            if let Part::Result(index) = inference.target {
                results[index] = Some(ty);
            }
        }
        results.into_iter().collect()
    }
}
