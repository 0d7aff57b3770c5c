//! Reading the text of a C++ expression, by recursive descent.

use super::{Call, Expr};

/// Bounds the recursion of the reader, and so of everything that walks its result.
const MAX_DEPTH: usize = 100;

impl<'t> Expr<'t> {
    /// Reads one expression, which a semicolon may follow.
    pub(in crate::tablegen) fn parse(text: &'t str) -> Self {
        let mut reader = Reader { rest: text, depth: 0 };
        let expr = reader.expression();
        reader.eat(";");
        reader.skip_space();
        expr.filter(|_| reader.rest.is_empty()).unwrap_or(Self::Unknown)
    }
}

/// The infix operators, from the loosest to the tightest. One comes before any that it starts with.
const OPERATORS: [&[&str]; 8] = [
    &["||"],
    &["&&"],
    &["|"],
    &["&"],
    &["==", "!="],
    &["<=", ">=", "<", ">"],
    &["+", "-"],
    &["*", "/"],
];

pub(super) struct Reader<'t> {
    pub(super) rest: &'t str,
    depth: usize,
}

impl<'t> Reader<'t> {
    pub(super) fn expression(&mut self) -> Option<Expr<'t>> {
        self.nested(|reader| reader.infix(0))
    }

    pub(super) fn nested(
        &mut self,
        read: impl FnOnce(&mut Self) -> Option<Expr<'t>>,
    ) -> Option<Expr<'t>> {
        if self.depth >= MAX_DEPTH {
            return None;
        }
        let depth = self.depth;
        self.depth += 1;
        let expr = read(self);
        self.depth = depth;
        expr
    }

    /// An expression whose operators are at least as tight as those of `OPERATORS[loosest]`.
    fn infix(&mut self, loosest: usize) -> Option<Expr<'t>> {
        let mut left = self.unary()?;
        while let Some((level, operator)) = self.operator().filter(|&(level, _)| level >= loosest) {
            let mut operands = vec![left];
            while self.operator() == Some((level, operator)) {
                self.eat(operator);
                operands.push(self.nested(|reader| reader.infix(level + 1))?);
            }
            left = Expr::Infix(operator, operands);
            self.deepen()?;
        }
        Some(left)
    }

    /// The next token, if it is an infix operator, and its place in [`OPERATORS`].
    fn operator(&mut self) -> Option<(usize, &'static str)> {
        self.skip_space();
        OPERATORS.iter().enumerate().find_map(|(level, operators)| {
            operators
                .iter()
                .find(|&known| self.rest.starts_with(known))
                .map(|&known| (level, known))
        })
    }

    /// Counts a level that a loop has added to the tree. [`Self::nested`] restores the count.
    fn deepen(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth < MAX_DEPTH).then_some(())
    }

    fn unary(&mut self) -> Option<Expr<'t>> {
        if let Some(operator) = ["!", "-", "~"].into_iter().find(|operator| self.eat(operator)) {
            self.skip_space();
            let text = self.rest;
            let operand = self.nested(Self::unary)?;
            let literal = text[..text.len() - self.rest.len()].trim_end();
            if operator == "-" && may_be_unsigned(&operand, literal) {
                return Some(Expr::Unknown);
            }
            return Some(Expr::Unary(operator, operand.into()));
        }
        let mut expr = self.primary()?;
        loop {
            let call = if self.eat(".") {
                let path = self.path()?;
                self.call(path)?
            } else if self.eat("[") {
                Call { path: "[]", template: "", arguments: self.list("]")? }
            } else {
                return Some(expr);
            };
            expr = Expr::Method(expr.into(), call);
            self.deepen()?;
        }
    }

    fn primary(&mut self) -> Option<Expr<'t>> {
        if self.eat("(") {
            let inside = self.rest;
            if let Some(expr) = self.expression().filter(|_| self.eat(")")) {
                return Some(expr);
            }
            self.rest = after_closing_parenthesis(inside)?;
            return Some(Expr::Unknown);
        } else if self.eat("{") {
            return self.list("}").map(Expr::List);
        } else if self.eat("[") {
            return if self.at_called_block() { self.called_block() } else { self.lambda() };
        } else if self.eat("\"") {
            let (text, rest) = self.rest.split_once('"')?;
            self.rest = rest;
            return (!text.contains('\\')).then_some(Expr::String(text));
        } else if self.rest.starts_with(|first: char| first.is_ascii_digit()) {
            return self.number();
        }
        let (path, after_path) = (self.path()?, self.rest);
        self.template();
        let is_call = self.eat("(");
        self.rest = after_path;
        Some(match path {
            _ if is_call => Expr::Call(self.call(path)?),
            "true" | "false" => Expr::Bool(path == "true"),
            _ => Expr::Name(path),
        })
    }

    fn call(&mut self, path: &'t str) -> Option<Call<'t>> {
        let template = self.template().unwrap_or_default();
        self.expect("(")?;
        Some(Call { path, template, arguments: self.list(")")? })
    }

    /// Consumes `<A, B>`, if that is next and holds only names.
    fn template(&mut self) -> Option<&'t str> {
        let (inside, rest) = self.rest.trim_start().strip_prefix('<')?.split_once('>')?;
        if !inside.chars().all(|c| is_in_path(c) || c.is_whitespace() || ",\".".contains(c)) {
            return None;
        }
        self.rest = rest;
        Some(inside.trim())
    }

    /// The rest of a lambda with one parameter, after its `[`.
    fn lambda(&mut self) -> Option<Expr<'t>> {
        let (_captures, rest) = self.rest.split_once(']')?;
        let (declaration, rest) = rest.trim_start().strip_prefix('(')?.split_once(')')?;
        let parameter = declaration.trim_end().rsplit([' ', '&']).next()?;
        self.rest = rest;
        self.eat("-> bool");
        self.expect("{")?;
        if declaration.contains(',') || self.path()? != "return" {
            return None;
        }
        let lambda = Expr::Lambda(parameter, self.expression()?.into());
        self.expect(";")?;
        self.expect("}")?;
        if !self.eat("(") {
            return Some(lambda);
        }
        let [argument] = self.list(")")?.try_into().ok()?;
        Some(Expr::Apply(lambda.into(), argument.into()))
    }

    fn list(&mut self, close: &str) -> Option<Vec<Expr<'t>>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(self.expression()?);
        }
        Some(items)
    }

    fn number(&mut self) -> Option<Expr<'t>> {
        let (is_hex, mut previous) = (self.rest.starts_with("0x"), ' ');
        let text = self.take_while(|c| {
            let is_exponent_sign = !is_hex && previous == 'e' && matches!(c, '+' | '-');
            previous = c;
            c.is_ascii_alphanumeric() || c == '.' || is_exponent_sign
        });
        if !is_hex && text.contains(['.', 'e']) {
            let value = match text.strip_suffix('f') {
                Some(single) => single.parse::<f32>().map(f64::from),
                None => text.parse(),
            };
            return value.ok().filter(|value| value.is_finite()).map(Expr::Float);
        }
        let digits = text.trim_end_matches(['u', 'U', 'l', 'L']);
        let value = match digits.strip_prefix("0x") {
            Some(digits) => u64::from_str_radix(digits, 16),
            None => u64::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 }),
        };
        value.ok().map(|value| Expr::Int(value.into()))
    }

    pub(super) fn path(&mut self) -> Option<&'t str> {
        self.skip_space();
        Some(self.take_while(is_in_path)).filter(|path| !path.is_empty())
    }

    fn take_while(&mut self, mut accepts: impl FnMut(char) -> bool) -> &'t str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|c| !accepts(c)).unwrap_or(self.rest.len()));
        taken
    }

    pub(super) fn eat(&mut self, token: &str) -> bool {
        self.skip_space();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    pub(super) fn expect(&mut self, token: &str) -> Option<()> {
        self.eat(token).then_some(())
    }

    pub(super) fn skip_space(&mut self) {
        loop {
            self.rest = self.rest.trim_ascii_start();
            let (comment, end) = match self.rest.split_at_checked(2) {
                Some(("/*", comment)) => (comment, "*/"),
                Some(("//", comment)) => (comment, "\n"),
                _ => return,
            };
            self.rest = comment.split_once(end).map_or("", |(_, rest)| rest);
        }
    }
}

/// Whether `expr`, which is written as `text`, is a literal that may have an unsigned type. Its
/// negation then wraps around, at a width that is not kept here.
fn may_be_unsigned(expr: &Expr<'_>, text: &str) -> bool {
    let Expr::Int(value) = *expr else { return false };
    text.contains(['u', 'U']) || (text.starts_with('0') && value > i32::MAX.into())
}

fn is_in_path(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | ':' | '$')
}

/// What follows the closing parenthesis, for a `text` that starts inside a pair.
fn after_closing_parenthesis(text: &str) -> Option<&str> {
    let (mut depth, mut quote, mut bytes) = (0, None, text.bytes().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match (quote, byte) {
            (Some(_), b'\\') => _ = bytes.next(),
            (Some(open), _) if open == byte => quote = None,
            (Some(_), _) => {}
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'(') => depth += 1,
            (None, b')') if depth == 0 => return Some(&text[at + 1..]),
            (None, b')') => depth -= 1,
            _ => {}
        }
    }
    None
}
