//! The start of an op: the names of its results, and its own.

use super::{OpParser, Parsed, Result};
use crate::context::{Context, OpName};
use crate::definition::format::Format;
use crate::definition::{OpInfo, OpenDialect};
use crate::diagnostic::Diagnostic;
use crate::text::chunk::find_any;
use crate::text::parse::Position;
use crate::text::parse::advice::{advice_on_unknown_dialect, conversion_to_generic_form};
use crate::text::parse::cursor::excerpt;
use crate::text::syntax::SyntaxRef;

/// An op name with what the context knows about it.
#[derive(Clone, Copy)]
pub(super) struct Kind<'a> {
    pub(super) name: OpName,
    pub(super) info: Option<&'a OpInfo>,
    pub(super) syntax: Option<SyntaxRef<'a>>,
}

impl<'a> Kind<'a> {
    pub(super) fn of(name: OpName, ctx: &'a Context) -> Self {
        Self { name, info: name.interface(ctx), syntax: SyntaxRef::of(name, ctx) }
    }

    /// For an op from the line cache. Its parts are all known, so only its name is needed.
    #[inline]
    pub(super) fn bare(name: OpName) -> Self {
        Self { name, info: None, syntax: None }
    }

    pub(super) fn format(self) -> Option<&'a Format> {
        if let Some(SyntaxRef::Format(format)) = self.syntax { Some(format) } else { None }
    }
}

impl<'a> OpParser<'a> {
    /// Reads what stands before the op's name.
    #[inline(always)]
    pub(super) fn result_names(&mut self) -> Result<()> {
        if self.at("%") {
            self.result_name()?;
            while self.eat(",") {
                self.result_name()?;
            }
            self.expect("=")?;
        }
        self.op.position = self.position();
        Ok(())
    }

    /// Whether an operand is next, and not the results of an op that starts a new line. So an
    /// op's syntax may end with operands that can be absent.
    #[inline]
    pub fn at_operand(&mut self) -> bool {
        self.at("%") && !(self.parser.cursor.starts_line() && self.would_parse(Self::result_names))
    }

    /// Whether a successor is next, and not the label of a block that starts a new line.
    #[inline]
    pub fn at_successor(&mut self) -> bool {
        let label = |this: &mut Self| {
            this.name_after(b'^', "a label")?;
            if this.at("(") { Ok(()) } else { this.expect(":") }
        };
        self.at("^") && !(self.parser.cursor.starts_line() && self.would_parse(label))
    }

    /// Whether a new line starts here with the name of an op, in generic or custom form.
    pub(in crate::text) fn at_next_op(&mut self) -> bool {
        let name = |this: &mut Self| {
            if this.peek() == b'"' {
                this.string()?;
                return this.expect("(");
            }
            let at = this.position();
            let name = this.custom_name(at)?;
            if name.is_registered(this.ir) { Ok(()) } else { Err(this.expected("an op")) }
        };
        self.parser.cursor.starts_line() && self.would_parse(name)
    }

    /// Whether `read` would succeed. It consumes nothing.
    #[cold]
    pub(in crate::text) fn would_parse(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<()>,
    ) -> bool {
        // The line cache's key covers only the next line's first token, so this op must not be
        // cached.
        self.line.pending_end = None;
        let (cursor, position) = (self.parser.cursor, self.op.position);
        let names = self.op.result_names.len();
        let found = read(self).is_ok();
        (self.parser.cursor, self.op.position) = (cursor, position);
        self.op.result_names.truncate(names);
        found
    }

    /// Reads an op from its name up to its location or its first region.
    #[inline(never)]
    pub(super) fn start_op(&mut self) -> Result<Parsed> {
        self.op.is_generic = self.peek() == b'"';
        self.op.kind = self.kind()?;
        match self.op.kind.syntax {
            _ if self.op.is_generic => self.generic_op(),
            Some(SyntaxRef::Format(format)) => format.parse(self),
            Some(SyntaxRef::Hooks(hooks)) => (hooks.parse)(self),
            None => Err(self.no_custom_syntax()),
        }
    }

    #[cold]
    fn no_custom_syntax(&self) -> Diagnostic {
        match Format::of(self.name(), self.ir) {
            Some(Err(reason)) => self.op_error(format_args!(
                "cannot be read in its custom form, because {reason}; {}",
                conversion_to_generic_form(self.name().dialect(self.ir))
            )),
            _ if !self.name().is_registered(self.ir) => self.op_error(
                "is not among the registered ops of its dialect: correct the name, or write it in generic form",
            ),
            _ => self.op_error("has no custom syntax: write it in generic form"),
        }
    }

    /// An error at the name of the op that is being read, which starts with that name.
    #[cold]
    pub fn op_error(&self, problem: impl std::fmt::Display) -> Diagnostic {
        let name = excerpt(self.name().as_str(self.ir).as_bytes());
        self.error_at(self.op.position, format_args!("'{name}' {problem}"))
    }

    #[inline(always)]
    fn result_name(&mut self) -> Result<()> {
        let name = self.name_after(b'%', "the name of a result, such as '%0'")?;
        let count = if self.eat(":") { self.parser.integer_as()? } else { 1 };
        if count == 0 {
            return Err(self.name_error(name, "must name at least one result"));
        }
        self.op.result_names.push((name, count));
        Ok(())
    }

    #[inline]
    fn kind(&mut self) -> Result<Kind<'a>> {
        let rest = self.parser.rest();
        let text = match rest {
            [b'"', name @ ..] => &rest[..find_any(name, *b"\"\\\n").map_or(0, |len| len + 2)],
            _ => self.parser.peek_word(),
        };
        if let Some(&(kind, dialect)) = self.kinds.get(text)
            && dialect.is_none_or(|dialect| dialect == self.default_dialect)
        {
            self.parser.advance(text.len());
            return Ok(kind);
        }
        self.new_kind(text)
    }

    fn new_kind(&mut self, text: &'a [u8]) -> Result<Kind<'a>> {
        let (ctx, at) = (self.parser.ctx, self.position());
        let name = if self.op.is_generic { self.generic_name(at)? } else { self.custom_name(at)? };
        let kind = Kind::of(name, ctx);
        if at.offset + text.len() == self.parser.cursor.token_end {
            let dialect = if text.contains(&b'.') { None } else { Some(self.default_dialect) };
            self.kinds.insert(text, (kind, dialect));
        }
        Ok(kind)
    }

    fn generic_name(&mut self, at: Position) -> Result<OpName> {
        let text = self.string()?;
        OpName::from_file(self.parser.ctx, &text, self.parser.allow_unregistered)
            .map_err(|message| self.error_at(at, message))
    }

    fn custom_name(&mut self, at: Position) -> Result<OpName> {
        let (ctx, word) = (self.parser.ctx, self.keyword().ok_or_else(|| self.expected("an op"))?);
        let prefixed = format!("{}.{word}", self.default_dialect);
        let text = if word.contains('.') { word } else { &prefixed };
        let name = self.checked(at, OpName::try_new(ctx, text))?;
        let shown = excerpt(word.as_bytes());
        let dialect = name.dialect(ctx);
        let message = if name.is_registered(ctx)
            || ctx.dialect_interface::<OpenDialect>(dialect).is_some()
        {
            return Ok(name);
        } else if !word.contains('.') {
            format!("there is no op '{shown}' here: its name may need the prefix of its dialect")
        } else if ctx.has_dialect(dialect) {
            format!("the dialect '{dialect}' has no op '{shown}'")
        } else {
            format!(
                "cannot read the custom syntax of '{shown}', whose dialect is not registered; {}",
                advice_on_unknown_dialect(dialect)
            )
        };
        Err(self.error_at(at, message))
    }
}
