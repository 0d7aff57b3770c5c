//! From source text to the syntax tree, by recursive descent.
//!
//! ```text
//! function  = "fn" name "(" (name ":" type),* ")" "->" type "{" statement* "return" sum ";" "}"
//! type      = "int" | "dec" "(" digits ")"
//! statement = "let"? name "=" sum ";" | "while" condition block | if
//! if        = "if" condition block ("else" (block | if))?
//! block     = "{" statement* "}"
//! condition = sum ("==" | "!=" | "<" | "<=" | ">" | ">=") sum
//! sum       = product (("+" | "-") product)*
//! product   = cast (("*" | "/" | "%") cast)*
//! cast      = atom ("as" type)*
//! atom      = number | name | name "(" sum,* ")" | "(" sum ")" | "-" atom
//! ```
//!
//! A comment runs from `#` to the end of its line.

use ixir::prelude::*;

use crate::Result;
use crate::ast::{
    Condition, Expression, ExpressionKind, Function, MAX_DEPTH, Name, Operator, Statement,
};
use crate::dialect::{Decimal, Predicate};
use crate::tokens::Tokens;

const KEYWORDS: [&str; 7] = ["as", "else", "fn", "if", "let", "return", "while"];

pub(crate) fn program<'a>(
    ctx: &'a Context,
    file: &str,
    source: &'a str,
) -> Result<Vec<Function<'a>>> {
    let mut parser = Parser { ctx, tokens: Tokens::new(ctx, file, source), depth: 0 };
    let mut functions = Vec::new();
    while !parser.tokens.peek().is_empty() {
        functions.push(parser.function()?);
    }
    if !functions.iter().any(|function| function.name.text == "main") {
        return Err(parser.tokens.expected("a function called 'main'"));
    }
    Ok(functions)
}

struct Parser<'a> {
    ctx: &'a Context,
    tokens: Tokens<'a>,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn function(&mut self) -> Result<Function<'a>> {
        self.tokens.expect("fn")?;
        let name = self.name()?;
        let parameters = self.list(|this| {
            let name = this.name()?;
            this.tokens.expect(":")?;
            Ok((name, this.ty()?))
        })?;
        self.tokens.expect("->")?;
        let returns = self.ty()?;
        let body = self.block("return")?;
        let result = self.sum()?;
        self.tokens.expect(";")?;
        self.tokens.expect("}")?;
        Ok(Function { name, parameters, returns, body, result })
    }

    fn ty(&mut self) -> Result<Decimal> {
        let loc = self.tokens.loc();
        if self.tokens.eat("int") {
            return Decimal::at(self.ctx, 0, loc);
        }
        if !self.tokens.eat("dec") {
            return Err(self.tokens.expected("a type"));
        }
        self.tokens.expect("(")?;
        let scale = self.tokens.peek().parse().map_err(|_| self.tokens.expected("a scale"))?;
        self.tokens.advance();
        self.tokens.expect(")")?;
        Decimal::at(self.ctx, scale, loc)
    }

    /// The statements between `{` and `end`.
    fn block(&mut self, end: &str) -> Result<Vec<Statement<'a>>> {
        self.tokens.expect("{")?;
        let mut statements = Vec::new();
        while !matches!(self.tokens.peek(), "}" | "return" | "") {
            statements.push(self.nested(Self::statement)?);
        }
        self.tokens.expect(end)?;
        Ok(statements)
    }

    fn statement(&mut self) -> Result<Statement<'a>> {
        if self.tokens.eat("while") {
            return Ok(Statement::While(self.condition()?, self.block("}")?));
        }
        if self.tokens.eat("if") {
            let (condition, then) = (self.condition()?, self.block("}")?);
            let otherwise = match (self.tokens.eat("else"), self.tokens.peek()) {
                (true, "if") => vec![self.nested(Self::statement)?],
                (true, _) => self.block("}")?,
                (false, _) => Vec::new(),
            };
            return Ok(Statement::If(condition, then, otherwise));
        }
        let statement = if self.tokens.eat("let") { Statement::Let } else { Statement::Assign };
        let name = self.name()?;
        self.tokens.expect("=")?;
        let value = self.sum()?;
        self.tokens.expect(";")?;
        Ok(statement(name, value))
    }

    fn condition(&mut self) -> Result<Condition<'a>> {
        let (lhs, loc) = (self.sum()?, self.tokens.loc());
        let predicate = match self.tokens.peek() {
            "==" => Predicate::Eq,
            "!=" => Predicate::Ne,
            "<" => Predicate::Lt,
            "<=" => Predicate::Le,
            ">" => Predicate::Gt,
            ">=" => Predicate::Ge,
            _ => return Err(self.tokens.expected("a comparison")),
        };
        self.tokens.advance();
        Ok(Condition { predicate, lhs, rhs: self.sum()?, loc })
    }

    fn sum(&mut self) -> Result<Expression<'a>> {
        self.chain(&[("+", Operator::Add), ("-", Operator::Sub)], Self::product)
    }

    fn product(&mut self) -> Result<Expression<'a>> {
        self.chain(&[("*", Operator::Mul), ("/", Operator::Div), ("%", Operator::Rem)], Self::cast)
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Result<Expression<'a>>,
    ) -> Result<Expression<'a>> {
        let mut lhs = operand(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|each| each.0 == self.tokens.peek())
        {
            let loc = self.tokens.advance();
            lhs = Expression::new(ExpressionKind::Binary(operator, lhs, operand(self)?), loc)?;
        }
        Ok(lhs)
    }

    fn cast(&mut self) -> Result<Expression<'a>> {
        let mut value = self.nested(Self::atom)?;
        while self.tokens.peek() == "as" {
            let loc = self.tokens.advance();
            value = Expression::new(ExpressionKind::Cast(value, self.ty()?), loc)?;
        }
        Ok(value)
    }

    fn atom(&mut self) -> Result<Expression<'a>> {
        let (text, loc) = (self.tokens.peek(), self.tokens.loc());
        let kind = if self.tokens.eat("(") {
            let inner = self.sum()?;
            return self.tokens.expect(")").map(|()| inner);
        } else if self.tokens.eat("-") {
            let zero = ExpressionKind::Number(0, Decimal::at(self.ctx, 0, loc)?);
            ExpressionKind::Binary(
                Operator::Sub,
                Expression::new(zero, loc)?,
                self.nested(Self::atom)?,
            )
        } else if text.starts_with(|first: char| first.is_ascii_digit()) {
            let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
            let units = format!("{whole}{fraction}").parse();
            let units = units
                .map_err(|error| Diagnostic::error(loc, format_args!("bad number: {error}")))?;
            self.tokens.advance();
            ExpressionKind::Number(units, Decimal::at(self.ctx, fraction.len() as u32, loc)?)
        } else {
            let name = self.name().map_err(|_| self.tokens.expected("an expression"))?;
            match self.tokens.peek() {
                "(" => ExpressionKind::Call(name, self.list(Self::sum)?),
                _ => ExpressionKind::Variable(name),
            }
        };
        Expression::new(kind, loc)
    }

    fn name(&mut self) -> Result<Name<'a>> {
        let text = self.tokens.peek();
        if !text.starts_with(|first: char| first.is_alphabetic() || first == '_')
            || KEYWORDS.contains(&text)
        {
            return Err(self.tokens.expected("a name"));
        }
        Ok(Name { text, loc: self.tokens.advance() })
    }

    /// Items in parentheses, with commas between them.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.tokens.expect("(")?;
        let mut items = Vec::new();
        while !self.tokens.eat(")") {
            if !items.is_empty() {
                self.tokens.expect(",")?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            let problem = format_args!("this is nested over {MAX_DEPTH} levels deep");
            return Err(Diagnostic::error(self.tokens.loc(), problem));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}
