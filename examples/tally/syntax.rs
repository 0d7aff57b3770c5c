//! The custom syntax that format strings cannot express.

use ixir::dialects::func::function_like;
use ixir::text::{OpParser, OpPrinter, Parsed, RegionStyle, Syntax};

use crate::Result;
use crate::dialect::{Func, While};

/// `tally.while (%x = %init : type, ...) -> results { test } do { body }`
impl Syntax for While {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed> {
        let mut arguments = Vec::new();
        p.delimited_list("(", ")", |p| {
            let argument = p.argument_name()?;
            p.expect("=")?;
            let init = p.operand()?;
            p.expect(":")?;
            let ty = p.ty()?;
            p.add_operand(init, ty);
            arguments.push((argument, ty));
            Ok(())
        })?;
        let results = p.optional_arrow_types()?;
        p.add_results(&results);
        p.region(arguments, |p| {
            p.expect_keyword("do")?;
            p.region(Vec::new(), |p| {
                p.attr_dict()?;
                p.done()
            })
        })
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        let test = self.test(ir).entry_block(ir)?;
        // The syntax writes each type once. An op whose types disagree prints in generic form.
        if !self.operand_types(ir).eq(test.argument_types(ir)) {
            return None;
        }
        p.text(" (");
        p.comma_list(test.arguments(ir).zip(self.inits(ir)), |p, (argument, init)| {
            p.value(argument);
            p.text(" = ");
            p.value(init);
            p.text(" : ");
            p.ty(init.ty(ir));
        });
        p.text(")");
        if self.num_results(ir) != 0 {
            p.arrow_types(self.result_types(ir));
        }
        p.text(" ");
        p.region(self.test(ir), RegionStyle::new().hide_arguments());
        p.text(" do ");
        p.region(self.body(ir), RegionStyle::new());
        p.attr_dict(&[]);
        Some(())
    }
}

impl Syntax for Func {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed> {
        function_like::parse(p)
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        function_like::print(*self, p)
    }
}
