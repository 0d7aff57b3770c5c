//! The generic form: `"name"(operands)[successors] <properties> (regions) {attributes} : type`.

use super::{OpParser, Parsed, Result};
use crate::context::Type;
use crate::text::parse::types::Types;

impl OpParser<'_> {
    #[inline]
    pub(super) fn generic_op(&mut self) -> Result<Parsed> {
        let no_type_yet = Type::none(self.parser.ctx);
        self.delimited_list("(", ")", |this| {
            this.operand().map(|operand| this.op.operands.push((operand, no_type_yet)))
        })?;
        if self.eat("[") {
            self.comma_list(Self::successor)?;
            self.expect("]")?;
        }
        if self.eat("<") {
            self.op.all_properties =
                Some(if self.at("{") { self.dictionary() } else { self.attribute() }?);
            self.expect(">")?;
        }
        if self.eat("(") { self.region(Vec::new(), after_region) } else { self.generic_tail() }
    }

    #[inline]
    fn generic_tail(&mut self) -> Result<Parsed> {
        self.attr_dict()?;
        self.expect(":")?;
        let (at, mut inputs, mut results) = (self.position(), Types::new(), Types::new());
        if self.at("(") {
            self.function_type_lists(&mut inputs, &mut results)?;
        } else if let Some(lists) = self.ty()?.as_function(self.parser.ctx) {
            (inputs, results) = (lists.0.into(), lists.1.into());
        } else {
            return Err(self.error_at(at, "expected a function type, such as '(i32) -> i32'"));
        }
        if inputs.len() != self.op.operands.len() {
            return Err(self.wrong_type_count(at, self.op.operands.len(), inputs.len()));
        }
        self.op.operands.iter_mut().zip(&inputs).for_each(|((_, ty), &input)| *ty = input);
        self.op.results.extend(results.iter().copied());
        self.done()
    }
}

fn after_region(parser: &mut OpParser<'_>) -> Result<Parsed> {
    if parser.eat(",") {
        return parser.region(Vec::new(), after_region);
    }
    parser.expect(")")?;
    parser.generic_tail()
}
