//! What the printer looks up once for each op name.

use crate::context::names::is_bare_id;
use crate::context::{Context, OpName};
use crate::definition::OpInfo;
use crate::ir::RowMap;
use crate::text::print::Printer;
use crate::text::syntax::{SyntaxRef, can_be_default, default_dialect};

pub(super) struct Kinds<'a> {
    /// For each op name seen, its index in `kinds`.
    indices: RowMap<Option<u32>>,
    kinds: Vec<Kind<'a>>,
}

pub(super) struct Kind<'a> {
    pub(super) info: Option<&'a OpInfo>,
    pub(super) syntax: Option<SyntaxRef<'a>>,
    pub(super) has_local_syntax: bool,
    pub(super) name: &'a str,
    /// The name split at its dot, if the dialect prefix can be left out.
    pub(super) split_name: Option<(&'a str, &'a str)>,
    /// The name as the generic form shows it.
    pub(super) quoted: Box<[u8]>,
    /// The default dialect inside its custom syntax.
    pub(super) inner_dialect: &'a str,
}

impl<'a> Kinds<'a> {
    pub(super) fn new() -> Self {
        Self { indices: RowMap::new(0, None), kinds: Vec::new() }
    }

    #[inline]
    pub(super) fn get(&mut self, name: OpName, ctx: &'a Context) -> &Kind<'a> {
        let index = name.raw(ctx).index() as u32;
        let place = self.indices.get(index).unwrap_or_else(|| self.add(name, index, ctx));
        &self.kinds[place as usize]
    }

    #[cold]
    fn add(&mut self, name: OpName, index: u32, ctx: &'a Context) -> u32 {
        let (place, text, mut quoter) =
            (self.kinds.len() as u32, name.as_str(ctx), Printer::new(ctx));
        quoter.string(text.as_bytes());
        self.indices.set(index, Some(place));
        // The parser would not find a name that needs quotes.
        let syntax = SyntaxRef::of(name, ctx).filter(|_| is_bare_id(text));
        self.kinds.push(Kind {
            info: name.interface(ctx),
            syntax,
            has_local_syntax: syntax.is_some_and(|syntax| syntax.is_local(name, ctx)),
            name: text,
            split_name: text.split_once('.').filter(|&(dialect, rest)| {
                // By itself, `loc` would be read as the location of the op before.
                can_be_default(dialect, ctx)
                    && is_bare_id(rest)
                    && !rest.contains('.')
                    && rest != "loc"
            }),
            quoted: quoter.out.into(),
            inner_dialect: default_dialect(name, ctx),
        });
        place
    }
}
