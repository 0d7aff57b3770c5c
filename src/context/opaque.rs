//! Types and attributes of dialects that are not registered.
//!
//! A body is text that we cannot interpret, but the aliases, distinct ids, resources and symbols in
//! it refer to things outside it, so they are kept as references. Its brackets and quotes balance.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use smallvec::SmallVec;

use super::error::require;
use super::limits::BYTES_PER_SIZE_UNIT;
use super::names::{continues_suffix_id, is_bare_id};
use super::nested::{LocalSummary, nested};
use super::{
    Attribute, AttributeKind, Context, DataKind, Identifier, Interned, InvalidValue, Resource,
    Type, TypeKind,
};

/// The dialect and body of `!dialect.body` or `#dialect<body>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opaque {
    dialect: Arc<str>,
    body: Box<[Piece]>,
}

/// Lets a dialect have types and attributes that it does not register. They stay [`Opaque`].
/// [`Registry::attach_to_dialect`](super::Registry::attach_to_dialect) registers it.
#[doc(alias = "allowUnknownTypes")]
#[derive(Clone, Copy, Debug)]
pub struct OpenData;

/// A part of the body of an [`Opaque`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// Text that is printed as it is.
    Text(Vec<u8>),
    /// An attribute that is written out in place, such as a symbol or a distinct id.
    Attribute(Attribute),
    /// `dense_resource<name>`.
    Resource(Resource),
    /// `#name`.
    AttributeAlias(AliasName, Attribute),
    /// `!name`.
    TypeAlias(AliasName, Type),
}

/// The name that an alias had, which printing keeps where it can. It is not part of a value's
/// identity: all names compare equal.
#[derive(Clone, Copy, Debug)]
pub struct AliasName(pub Identifier);

impl Opaque {
    /// Joins adjacent pieces of text. Interning refuses the result if brackets or quotes do not
    /// balance, or if the dialect's name is not an identifier. A registered dialect must have
    /// [`OpenData`], and no definition with the name that starts the body.
    pub fn new(dialect: &str, pieces: impl IntoIterator<Item = Piece>) -> Self {
        Self::with_shared_name(dialect.into(), pieces)
    }

    pub(crate) fn with_shared_name(
        dialect: Arc<str>,
        pieces: impl IntoIterator<Item = Piece>,
    ) -> Self {
        let pieces = pieces.into_iter();
        let mut body = Vec::with_capacity(pieces.size_hint().0);
        for piece in pieces {
            match (body.last_mut(), piece) {
                (_, Piece::Text(text)) if text.is_empty() => {}
                (Some(Piece::Text(last)), Piece::Text(text)) => last.extend(text),
                (_, piece) => body.push(piece),
            }
        }
        Self { dialect, body: body.into() }
    }

    /// The name of the dialect.
    pub fn dialect(&self) -> &str {
        &self.dialect
    }

    /// The name that starts the body, as `ptr` does in `!toy.ptr<i8>`. It may be empty.
    pub fn mnemonic(&self) -> &str {
        let Some(Piece::Text(text)) = self.body.first() else { return "" };
        let text = text.trim_ascii_start();
        let len = text.iter().take_while(|&&byte| continues_suffix_id(byte)).count();
        str::from_utf8(&text[..len]).expect("a name is ASCII")
    }

    /// All that follows the dialect's name and its dot, or is in its angle brackets.
    pub fn body(&self) -> &[Piece] {
        &self.body
    }

    /// Each `#name` or `!name` that is kept in the body as text, because no alias had that name.
    /// Printing must not define one, or the text would read back as a reference.
    pub(crate) fn unresolved_aliases(&self) -> impl Iterator<Item = &[u8]> {
        self.texts().flat_map(alias_names)
    }

    /// Whether `ctx` lets the value stay unknown.
    pub(super) fn is_unknown_to(&self, ctx: &Context, kind: DataKind) -> bool {
        let dialect = self.dialect();
        if ctx.dialect_interface::<OpenData>(dialect).is_none() {
            return !ctx.has_dialect(dialect);
        }
        ctx.registered_data(kind, &format!("{dialect}.{}", self.mnemonic())).is_none()
    }

    pub(super) fn check(&self, ctx: &Context, kind: DataKind) -> Result<(), InvalidValue> {
        let dialect = self.dialect();
        require!(
            is_bare_id(dialect) && !dialect.contains('.'),
            "'{}' cannot be the name of a dialect",
            dialect.escape_default()
        );
        require!(
            dialect != "builtin" && self.is_unknown_to(ctx, kind),
            "the dialect '{dialect}' is registered, and has no such type or attribute"
        );
        require!(is_balanced(self.texts()), "the brackets or quotes in the body do not balance");
        let ends_in_dash =
            matches!(self.body.last(), Some(Piece::Text(text)) if text.ends_with(b"-"));
        require!(!ends_in_dash, "a body cannot end in '-', which would turn its '>' into an arrow");
        Ok(())
    }

    pub(super) fn local_summary(&self, ctx: &Context) -> LocalSummary {
        let mut local = LocalSummary { bytes: self.dialect.len(), ..LocalSummary::default() };
        local.bytes += self.texts().map(<[u8]>::len).sum::<usize>();
        local.needs_print_state = self.unresolved_aliases().next().is_some();
        for (name, value) in self.body.iter().filter_map(Piece::as_alias) {
            local.bytes += name.as_bytes(ctx).len() + BYTES_PER_SIZE_UNIT;
            local.aliased_size += value.summary(ctx).size();
            local.needs_print_state = true;
        }
        for piece in &self.body {
            if let Piece::Resource(resource) = piece {
                local.bytes += resource.name(ctx).len() + BYTES_PER_SIZE_UNIT;
                local.has_resources = true;
                local.needs_print_state = true;
            }
        }
        local
    }

    fn texts(&self) -> impl Iterator<Item = &[u8]> {
        self.body.iter().filter_map(|piece| match piece {
            Piece::Text(text) => Some(&text[..]),
            _ => None,
        })
    }
}

impl Interned {
    /// The dialect and body of an unknown type or attribute.
    pub(crate) fn as_opaque(self, ctx: &Context) -> Option<&Opaque> {
        match self {
            Self::Type(ty) if let TypeKind::Opaque(opaque) = ty.kind(ctx) => Some(opaque),
            Self::Attribute(attribute)
                if let AttributeKind::Opaque { opaque, .. } = attribute.kind(ctx) =>
            {
                Some(opaque)
            }
            _ => None,
        }
    }
}

impl Piece {
    pub(crate) fn as_alias(&self) -> Option<(Identifier, Interned)> {
        match *self {
            Self::AttributeAlias(name, attribute) => Some((name.0, attribute.into())),
            Self::TypeAlias(name, ty) => Some((name.0, ty.into())),
            Self::Text(_) | Self::Attribute(_) | Self::Resource(_) => None,
        }
    }
}

impl PartialEq for AliasName {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for AliasName {}

impl Hash for AliasName {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

nested!(Opaque { Self { body, .. } => [body], });
nested!(Piece {
    Self::Text(_) | Self::Resource(_) => [],
    Self::Attribute(attribute) | Self::AttributeAlias(_, attribute) => [attribute],
    Self::TypeAlias(_, ty) => [ty],
});

/// The bracket that closes `open`, if that is an opening one.
pub(crate) fn closing_bracket(open: u8) -> Option<u8> {
    match open {
        b'<' => Some(b'>'),
        b'(' => Some(b')'),
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        _ => None,
    }
}

/// Whether each bracket is closed, and each string within its own text.
pub(crate) fn is_balanced<'a>(texts: impl IntoIterator<Item = &'a [u8]>) -> bool {
    let mut open = SmallVec::new();
    texts.into_iter().all(|text| track_brackets(text, &mut open).is_some()) && open.is_empty()
}

/// Updates `open`, the stack of expected closing brackets. Fails on a wrong one or an unclosed
/// string.
fn track_brackets(mut text: &[u8], open: &mut SmallVec<[u8; 16]>) -> Option<()> {
    while let Some(place) = text.iter().position(|&byte| IS_PUNCTUATION[usize::from(byte)]) {
        let (byte, rest) = (&text[place], &text[place + 1..]);
        text = rest;
        match byte {
            b'-' => text = rest.strip_prefix(b">").unwrap_or(rest),
            b'>' | b')' | b']' | b'}' => _ = open.pop().filter(|expected| expected == byte)?,
            b'"' => text = after_string(rest)?,
            _ => open.push(closing_bracket(*byte)?),
        }
    }
    Some(())
}

/// The bytes that [`track_brackets`] stops at.
static IS_PUNCTUATION: [bool; 256] = {
    let (mut table, mut rest) = ([false; 256], b"-\"<>()[]{}".as_slice());
    while let [byte, others @ ..] = rest {
        table[*byte as usize] = true;
        rest = others;
    }
    table
};

/// The names outside strings, with their sigils, that have neither a dot nor a body of their own.
fn alias_names(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        loop {
            text = &text[memchr::memchr3(b'#', b'!', b'"', text)?..];
            if let [b'"', rest @ ..] = text {
                text = after_string(rest)?;
                continue;
            }
            let name_len = text[1..].iter().take_while(|&&byte| continues_suffix_id(byte)).count();
            let name = text.split_off(..1 + name_len)?;
            if name.len() > 1 && !name.contains(&b'.') && !text.starts_with(b"<") {
                return Some(name);
            }
        }
    })
}

/// What follows the closing quote, for a `text` that starts inside a string.
fn after_string(mut text: &[u8]) -> Option<&[u8]> {
    loop {
        match &text[memchr::memchr2(b'"', b'\\', text)?..] {
            [b'"', rest @ ..] => return Some(rest),
            escape => text = escape.get(2..)?,
        }
    }
}
