//! Expressions that compute a variable's value or place from what the program has.

use crate::context::Registry;
use crate::define_data;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{DwarfEncoding, DwarfOperation};
use crate::text::{DataSyntax, Parser, Printer};

pub(super) fn register(registry: &mut Registry) {
    add_data!(registry: DIExpression, DIExpressionElem);
}

define_data! {
    /// `#llvm.di_expression<[DW_OP_plus_uconst(8), DW_OP_deref]>`: a program for DWARF's stack
    /// machine.
    pub struct DIExpression: Attribute = "llvm.di_expression" {
        parameters: [operations: Vec<DIExpressionElem>],
    }

    /// One operation of a [`DIExpression`].
    pub struct DIExpressionElem: Attribute = "llvm.di_expression_elem" {
        parameters: [operation: DwarfOperation, arguments: Vec<u64>],
    }
}

impl DataSyntax for DIExpression {
    const KEEPS_EMPTY_BRACKETS: bool = true;

    fn parse(p: &mut Parser<'_>) -> Result<(Vec<DIExpressionElem>,), Diagnostic> {
        let mut operations = Vec::new();
        if p.eat("[") {
            p.comma_list(|p| p.data_body().map(|operation| operations.push(operation)))?;
            p.expect("]")?;
        }
        Ok((operations,))
    }

    fn print(self, p: &mut Printer<'_>) {
        let operations = self.operations(p.context());
        if !operations.is_empty() {
            p.text("[");
            p.comma_list(operations, Printer::data_body);
            p.text("]");
        }
    }
}

impl DataSyntax for DIExpressionElem {
    const NAME_IN_BRACKETS: bool = true;

    fn parse(p: &mut Parser<'_>) -> Result<(DwarfOperation, Vec<u64>), Diagnostic> {
        let (at, name, mut arguments) = (p.position(), p.keyword(), Vec::new());
        let operation = name.and_then(DwarfOperation::from_name);
        let operation = operation.ok_or_else(|| p.error_at(at, "expected a 'DW_OP_' constant"))?;
        if p.eat("(") {
            p.comma_list(|p| {
                let is_named = is_encoding(operation, arguments.len()) && p.peek() == b'D';
                arguments.push(if is_named {
                    p.spelled_value::<DwarfEncoding>()?.code()
                } else {
                    p.spelled_value()?
                });
                Ok(())
            })?;
            p.expect(")")?;
        }
        Ok((operation, arguments))
    }

    fn print(self, p: &mut Printer<'_>) {
        let (operation, arguments) = (self.operation(p.context()), self.arguments(p.context()));
        p.text(operation.name());
        if arguments.is_empty() {
            return;
        }
        p.text("(");
        p.comma_list(arguments.into_iter().enumerate(), |p, (index, argument)| {
            match DwarfEncoding::from_code(argument).filter(|_| is_encoding(operation, index)) {
                Some(encoding) => p.text(encoding.name()),
                None => p.text(itoa::Buffer::new().format(argument)),
            }
        });
        p.text(")");
    }
}

/// Whether the argument at `index` is the code of a [`DwarfEncoding`].
fn is_encoding(operation: DwarfOperation, index: usize) -> bool {
    index > 0 && operation.name() == "DW_OP_LLVM_convert"
}
