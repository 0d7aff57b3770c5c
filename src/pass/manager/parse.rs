//! Pipelines and options as text.
//!
//! ```text
//! pipeline ::= op-name `(` (step (`,` step)*)? `)`
//! step     ::= pipeline | pass-name (`{` option* `}`)?
//! option   ::= key (`=` value)?
//! value    ::= word | `"` text `"` | `'` text `'` | `{` balanced text `}`
//! ```
//!
//! Between quotes, a doubled quote stands for itself. A word may have spaces in brackets, as in
//! `func.func(cse{a=1 b=2})`.

use std::fmt::Display;

use super::option_text::value_len;
use super::pipeline::{Joined, check_anchor};
use super::{Options, Pass, PassInfo, PassRegistry, Pipeline};
use crate::context::limits::MAX_PIPELINE_DEPTH;
use crate::context::{Context, Location};
use crate::diagnostic::Diagnostic;

pub(super) struct Parser<'t> {
    ctx: &'t Context,
    text: &'t str,
    at: usize,
}

type Parsed<T = ()> = Result<T, Diagnostic>;

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || "-_.$".contains(c)
}

impl<'t> Parser<'t> {
    pub(super) fn new(ctx: &'t Context, text: &'t str) -> Self {
        Self { ctx, text, at: 0 }
    }

    pub(super) fn parse_pipeline<'a>(mut self, registry: &PassRegistry) -> Parsed<Pipeline<'a>> {
        let (at, anchor) = self.name("an op name, as in 'builtin.module(cse)'")?;
        if !self.eat('(') {
            let message =
                "a pipeline starts with the op that it runs on, as in 'builtin.module(cse)'";
            return Err(self.error(at, message));
        }
        self.check_anchor(at, anchor)?;
        let mut pipeline = Pipeline::new(anchor);
        self.steps(&mut pipeline, registry)?;
        self.end("the end of the pipeline").map(|()| pipeline)
    }

    pub(super) fn parse_options(mut self, pass: &mut dyn Pass) -> Parsed {
        self.options(pass)?;
        self.end("the name of an option")
    }

    /// Reads what follows a `(`.
    fn steps(&mut self, pipeline: &mut Pipeline<'_>, registry: &PassRegistry) -> Parsed {
        if self.eat(')') {
            return Ok(());
        }
        loop {
            let (at, name) = self.name("the name of a pass or an op")?;
            if !self.eat('(') {
                let pass = self.pass(at, name, registry)?;
                if let Some(own) = pass.anchor().filter(|own| !pipeline.accepts(own)) {
                    let other = pipeline.anchor();
                    let message = format_args!(
                        "'{name}' runs on '{own}', not on '{other}': write '{own}({name})'"
                    );
                    return Err(self.error(at, message));
                }
                pipeline.add_boxed(pass);
            } else if pipeline.can_nest() {
                self.check_anchor(at, name)?;
                self.steps(pipeline.nest(name), registry)?;
            } else {
                let limit = MAX_PIPELINE_DEPTH;
                return Err(
                    self.error(at, format_args!("pipelines nest past the limit of {limit}"))
                );
            }
            if !self.eat(',') {
                return self.expect(')', "',' or ')'");
            }
        }
    }

    fn check_anchor(&self, at: usize, anchor: &str) -> Parsed {
        check_anchor(self.ctx, anchor).map_err(|message| self.error(at, message))
    }

    fn pass(&mut self, at: usize, name: &str, registry: &PassRegistry) -> Parsed<Box<dyn Pass>> {
        let Some(info) = registry.get(name) else {
            let known: Vec<_> = registry.iter().map(PassInfo::name).collect();
            return Err(
                self.error(at, format_args!("there is no pass '{name}'{}", choices(&known)))
            );
        };
        let mut pass = (info.factory)();
        if self.eat('{') {
            self.options(&mut *pass)?;
            self.expect('}', "'}'")?;
        }
        Ok(pass)
    }

    /// Reads options up to a `}` or the end.
    fn options(&mut self, pass: &mut dyn Pass) -> Parsed {
        let name = pass.name().to_owned();
        let mut options = Options::of(pass);
        while self.peek().is_some_and(|next| next != '}') {
            let (at, key) = self.name("the name of an option")?;
            let Some(field) = options.field(key) else {
                let known: Vec<_> = options.describe().iter().map(|option| option.key).collect();
                let message = format_args!("'{name}' has no option '{key}'{}", choices(&known));
                return Err(self.error(at, message));
            };
            if self.eat('=') {
                let (at, value) = (self.at, self.value()?);
                field.set(&value).map_err(|problem| {
                    let message = format_args!(
                        "the option '{key}' of '{name}' cannot be '{value}': {problem}"
                    );
                    self.error(at, message)
                })?;
            } else if field.set("true").is_err() {
                let message = format_args!("the option '{key}' of '{name}' needs a value");
                return Err(self.error(at, message));
            }
        }
        Ok(())
    }

    fn value(&mut self) -> Parsed<String> {
        let (start, rest) = (self.at, self.rest());
        let unclosed = |p: &Self, open| p.error(start, format_args!("this {open} is never closed"));
        match rest.chars().next() {
            Some(quote @ ('"' | '\'')) => {
                let mut pieces = Vec::new();
                while let Some(inside) = self.rest().strip_prefix(quote) {
                    let end = inside.find(quote).ok_or_else(|| unclosed(self, "quote"))?;
                    pieces.push(&inside[..end]);
                    self.at += end + 2;
                }
                Ok(pieces.join(&rest[..1]))
            }
            Some('{') => {
                let end = 1 + value_len(&rest[1..], |c| c == '}');
                if end == rest.len() {
                    return Err(unclosed(self, "brace"));
                }
                self.at += end + 1;
                Ok(rest[1..end].into())
            }
            _ => {
                let end = value_len(rest, |c| c.is_whitespace() || c == '}');
                self.at += end;
                Ok(rest[..end].into())
            }
        }
    }

    /// A name, and where it starts.
    fn name(&mut self, what: &str) -> Parsed<(usize, &'t str)> {
        if !self.peek().is_some_and(is_name_char) {
            return Err(self.expected(what));
        }
        Ok((self.at, self.take_while(is_name_char)))
    }

    fn end(&mut self, what: &str) -> Parsed {
        self.peek().map_or(Ok(()), |_| Err(self.expected(what)))
    }

    fn expect(&mut self, token: char, what: &str) -> Parsed {
        if self.eat(token) { Ok(()) } else { Err(self.expected(what)) }
    }

    fn eat(&mut self, token: char) -> bool {
        let found = self.peek() == Some(token);
        self.at += usize::from(found);
        found
    }

    /// Skips white space.
    fn peek(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        self.rest().chars().next()
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'t str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !test(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn expected(&self, what: &str) -> Diagnostic {
        self.error(self.at, format_args!("expected {what}"))
    }

    fn error(&self, at: usize, message: impl Display) -> Diagnostic {
        let before = &self.text[..at];
        let line = before.matches('\n').count();
        let column = at - before.rfind('\n').map_or(0, |end| end + 1);
        let [line, column] = [line, column].map(|n| u32::try_from(n + 1).unwrap_or(u32::MAX));
        let location = Location::file(self.ctx, PassRegistry::FILE_NAME, line, column);
        Diagnostic::error(location, message).located(self.ctx)
    }
}

fn choices(known: &[&str]) -> String {
    if known.is_empty() { String::new() } else { format!("; try one of {}", Joined(known, ", ")) }
}
