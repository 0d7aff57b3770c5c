//! Reading a lambda without parameters that is called at once, in which a transformer has its
//! statements. They become nested expressions.

use super::Expr;
use super::reader::Reader;

impl<'t> Reader<'t> {
    /// Whether the lambda whose `[` has just been read is one without parameters.
    pub(super) fn at_called_block(&self) -> bool {
        let after_capture = self.rest.strip_prefix("&]").map(str::trim_start);
        after_capture.is_some_and(|rest| rest.starts_with("()") || rest.starts_with('{'))
    }

    /// The rest of `[&]() -> T { ... }()`, after its `[`.
    pub(super) fn called_block(&mut self) -> Option<Expr<'t>> {
        self.expect("&]")?;
        self.eat("()");
        if self.eat("->") {
            self.path()?;
        }
        let body = self.block()?;
        self.expect("(")?;
        self.expect(")").map(|()| body)
    }

    fn block(&mut self) -> Option<Expr<'t>> {
        self.expect("{")?;
        let body = self.nested(Self::statements)?;
        self.expect("}").map(|()| body)
    }

    /// The statements up to a `return`, as the value that they return.
    fn statements(&mut self) -> Option<Expr<'t>> {
        while self.eat(";") {}
        match self.path()? {
            "return" => {
                let value = self.expression()?;
                self.expect(";").map(|()| value)
            }
            "if" => {
                let condition = self.parenthesized()?;
                self.skip_space();
                let taken = match self.rest {
                    code if code.starts_with('{') => self.block()?,
                    code if code.starts_with("return") => self.nested(Self::statements)?,
                    _ => return None,
                };
                Some(Expr::If([condition, taken, self.nested(Self::statements)?].into()))
            }
            first => {
                let (name, value) = self.declaration(first)?;
                let body = Expr::Lambda(name, self.nested(Self::statements)?.into());
                Some(Expr::Apply(body.into(), value.into()))
            }
        }
    }

    /// `T name = value;`, `T name[] = {values};` or `T name(value);`, after its `first` word.
    fn declaration(&mut self, mut first: &'t str) -> Option<(&'t str, Expr<'t>)> {
        while matches!(first, "static" | "constexpr" | "const") {
            first = self.path()?;
        }
        // Another type could convert the value.
        let keeps_value =
            ["auto", "int64_t", "Type", "ShapedType", "VectorType", "VectorType::Builder"];
        if !keeps_value.contains(&super::unqualified(first)) {
            return None;
        }
        let name = self.path()?;
        self.eat("[]");
        let value = if self.eat("=") { self.expression()? } else { self.parenthesized()? };
        self.expect(";").map(|()| (name, value))
    }

    fn parenthesized(&mut self) -> Option<Expr<'t>> {
        self.expect("(")?;
        let value = self.expression()?;
        self.expect(")").map(|()| value)
    }
}
