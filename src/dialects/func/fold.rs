//! Function constants, and calling them directly.

use super::{Call, CallIndirect, Constant};
use crate::context::{Attribute, Type};
use crate::definition::{AsAttribute, Symbol};
use crate::ir::{Ir, Op};
use crate::rewrite::{Canonicalize, Fold, Folded, PatternSet, Rewriter};

impl Fold for Constant {
    fn fold(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        Some(self.value(ir).into_attribute(ir).into())
    }
}

impl Canonicalize for CallIndirect {
    const STAYS_INSIDE: bool = true;

    fn add_patterns(patterns: &mut PatternSet) {
        patterns.add(call_directly);
    }
}

pub(super) fn materialize(rw: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<Op> {
    let symbol = ty.as_function(rw).and(Symbol::from_attribute(rw, value))?;
    Some(*Constant::build(rw, symbol, ty))
}

fn call_directly(op: CallIndirect, rw: &mut Rewriter<'_>) -> Option<()> {
    let callee = op.callee(rw).defined_by::<Constant>(rw)?.value(rw);
    let arguments: Vec<_> = op.arguments(rw).collect();
    let results: Vec<_> = op.result_types(rw).collect();
    let call = Call::build(rw, &arguments, callee, &results);
    call.set_arg_attrs(rw, op.arg_attrs(rw));
    call.set_res_attrs(rw, op.res_attrs(rw));
    rw.copy_attributes(*op, *call);
    rw.replace_op_with(*op, call);
    Some(())
}
