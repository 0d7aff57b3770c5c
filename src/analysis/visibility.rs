//! The visibility of a symbol, which is stored as a string.

use crate::context::{Attribute, Context, InvalidValue};
use crate::definition::{AsAttribute, Spelling};

/// Who may refer to a symbol. An op declares it as `sym_visibility: Optional<Visibility>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Visibility {
    /// Anything may, including code outside this IR.
    Public,
    /// Only ops in its symbol table may.
    Private,
    /// Any op in this IR may.
    Nested,
}

impl Visibility {
    /// All cases.
    pub const ALL: [Self; 3] = [Self::Public, Self::Private, Self::Nested];

    /// The keyword in MLIR's syntax.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Private => "private",
            Self::Nested => "nested",
        }
    }
}

impl AsAttribute for Visibility {
    const SUMMARY: &'static str = r#""public", "private" or "nested""#;
    const SPELLING: Spelling = Spelling::String;

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        let stated = attribute.as_identifier(ctx)?.as_bytes(ctx);
        Self::ALL.into_iter().find(|case| case.keyword().as_bytes() == stated)
    }

    fn try_into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
        Ok(Attribute::string(ctx, self.keyword()))
    }
}
