//! Replacing types throughout an op, which is how a lowering starts.

use super::Rewriter;
use crate::analysis::ReplacementPlan;
use crate::context::{AttributeKind, Context, Interned, Replacer, Type};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};

/// Types.
impl Rewriter<'_> {
    /// Replaces types in `root` and all that is nested in it: those of results and block arguments,
    /// and those that properties and attributes name, such as a function's. An attribute keeps its
    /// own type, as in `1 : i8`, so a constant op needs a pattern too. Linear in the ops.
    ///
    /// `convert` returns the replacement for a type, or `None` to have the types inside it
    /// converted. It is called once for each distinct type. Ops may be invalid with their new types
    /// until patterns have replaced them.
    ///
    /// # Errors
    /// If a type or attribute would be invalid with the new types in it. Nothing is then changed.
    #[doc(alias = "TypeConverter", alias = "AttrTypeReplacer")]
    #[track_caller]
    pub fn replace_types(
        &mut self,
        root: Op,
        mut convert: impl FnMut(Type, &Context) -> Option<Type>,
    ) -> Result<(), Diagnostic> {
        let ir: &Ir = self;
        let mut replacer = Replacer::new(ir, |part| match part {
            Interned::Type(ty) => convert(ty, ir).map(Interned::from),
            Interned::Attribute(attribute) if can_name_types(attribute.kind(ir)) => None,
            _ => Some(part),
        });
        let mut plan = ReplacementPlan::default();
        for op in root.walk(ir) {
            plan.add(ir, op, &mut replacer).map_err(|reason| {
                op.op_error(ir, format_args!("cannot take the new types: {reason}")).located(ir)
            })?;
        }
        plan.values.into_iter().for_each(|(value, ty)| self.set_type(value, ty));
        for (op, dictionaries) in plan.ops {
            self.set_properties(op, dictionaries.properties);
            self.set_attributes(op, dictionaries.attributes);
        }
        Ok(())
    }
}

fn can_name_types(kind: &AttributeKind) -> bool {
    use AttributeKind::{Array, Dialect, Dictionary, Opaque, Type};
    matches!(
        kind,
        Type(_) | Array(_) | Dictionary(_) | Dialect { ty: None, .. } | Opaque { ty: None, .. }
    )
}
