//! The built-in directive `custom<DynamicIndexList>`: `[1, %a, [4]]`.

use smallvec::SmallVec;

use super::parse::{Gathered, Result};
use crate::context::{Attribute, AttributeKind, DenseArray, Type};
use crate::definition::format::{Format, IndexList};
use crate::definition::{AsAttribute, Bound, I64Array};
use crate::ir::Op;
use crate::text::{OpParser, OpPrinter};

impl IndexList {
    pub(super) fn parse(&self, gathered: &mut Gathered, p: &mut OpParser<'_>) -> Result<()> {
        let (ctx, at) = (p.context(), p.position());
        let (first_name, first_type) = (gathered.names.len(), gathered.types.len());
        let (mut numbers, mut flags) = (SmallVec::<[i64; 8]>::new(), SmallVec::<[u8; 16]>::new());
        p.delimited_list(self.brackets[0], self.brackets[1], |p| {
            let is_scalable = self.scalable.is_some() && p.eat("[");
            if p.at("%") {
                gathered.names.push(p.operand()?);
                numbers.push(Bound::DYNAMIC);
                if self.has_types {
                    p.expect(":")?;
                    gathered.types.push(p.ty()?);
                }
            } else {
                numbers.push(p.integer()?);
            }
            flags.push(is_scalable.into());
            if is_scalable { p.expect("]") } else { Ok(()) }
        })?;
        gathered.groups[self.operands][0] = first_name..gathered.names.len();
        if self.has_types {
            gathered.groups[self.operands][1] = first_type..gathered.types.len();
        }
        gathered.properties[self.numbers] = Some(p.int_array(64, &numbers, at)?);
        if let Some(index) = self.scalable {
            let flags = DenseArray::from_bytes(ctx, Type::integer(ctx, 1), flags.into_vec());
            let flags =
                flags.and_then(|flags| Attribute::new(ctx, AttributeKind::DenseArray(flags)));
            gathered.properties[index] = Some(p.checked(at, flags)?);
        }
        Ok(())
    }

    pub(super) fn print(&self, format: &Format, op: Op, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        let operands = format.def.operand_range(op, ir, self.operands).map(|n| op.operand(ir, n));
        let numbers = I64Array::from_attribute(ir, format.property(op, p, self.numbers)?)?;
        if Bound::count_dynamic(ir, numbers) != operands.len() {
            return None;
        }
        let mut flags = SmallVec::<[bool; 16]>::new();
        if let Some(index) = self.scalable {
            let array = format.property(op, p, index)?.as_dense_array(ir)?;
            if array.element_type() != Type::integer(ir, 1)
                || array.values().len() != numbers.values(ir).len()
            {
                return None;
            }
            flags.extend(array.values().ints().map(|flag| !flag.is_zero()));
        }
        p.text(self.brackets[0]);
        p.comma_list(Bound::join(ir, numbers, operands).enumerate(), |p, (place, bound)| {
            let is_scalable = flags.get(place) == Some(&true);
            if is_scalable {
                p.text("[");
            }
            p.bound(bound);
            if let (Bound::Dynamic(value), true) = (bound, self.has_types) {
                p.text(" : ");
                p.ty(value.ty(ir));
            }
            if is_scalable {
                p.text("]");
            }
        });
        p.text(self.brackets[1]);
        Some(())
    }
}

impl OpPrinter<'_> {
    /// A number, or the name of the operand that gives it.
    pub fn bound(&mut self, bound: Bound) {
        match bound {
            Bound::Static(number) => self.integer(number),
            Bound::Dynamic(value) => self.value(value),
        }
    }
}
