//! The attributes that say which memory accesses are independent.

use super::DistinctAttr;
use crate::context::{Attribute, Context, Identifier, InvalidValue, Registry};
use crate::definition::{AsAttribute, Spelling};
use crate::diagnostic::Diagnostic;
use crate::text::{DataSyntax, Parser, Printer};
use crate::{define_data, define_keyed_data};

pub(super) fn register(registry: &mut Registry) {
    add_data!(registry: AliasScopeDomain, AliasScope, AccessGroup, MMRATag);
    add_data!(registry: TBAARoot, TBAAMember, TBAATypeDescriptor, TBAATag);
    registry.attach_alias::<Attribute>("llvm.tbaa_root", "tbaa_root");
    registry.attach_alias::<Attribute>("llvm.mmra_tag", "mmra_tag");
}

define_keyed_data! {
    /// A family of [`AliasScope`]s, such as those of one inlined call.
    pub struct AliasScopeDomain: Attribute = "llvm.alias_scope_domain" {
        parameters: [id: Attribute, description: Option<Identifier> = None],
        alias: "alias_scope_domain",
    }

    /// A set of accesses, which others can declare that they do not alias.
    pub struct AliasScope: Attribute = "llvm.alias_scope" {
        parameters: [
            /// A distinct attribute, or a string that names the scope in every module.
            id: Attribute,
            domain: AliasScopeDomain,
            description: Option<Identifier> = None,
        ],
        alias: "alias_scope",
        verify: check_scope,
    }

    /// A set of accesses, which a [`LoopAnnotation`](super::LoopAnnotation) can declare to have no
    /// dependence between iterations.
    pub struct AccessGroup: Attribute = "llvm.access_group" {
        parameters: [id: DistinctAttr],
        alias: "access_group",
    }

    /// A source type, for type-based alias analysis. A scalar has its parent as its one member.
    pub struct TBAATypeDescriptor: Attribute = "llvm.tbaa_type_desc" {
        parameters: [id: Identifier, members: TBAAMembers],
        alias: "tbaa_type_desc",
    }

    /// The source type that an access reads or writes, and its place in the object around it.
    pub struct TBAATag: Attribute = "llvm.tbaa_tag" {
        parameters: [
            base_type: TBAATypeDescriptor,
            access_type: TBAATypeDescriptor,
            offset: i64,
            is_constant as "constant": bool = false,
        ],
        alias: "tbaa_tag",
    }
}

define_data! {
    /// The root of one language's tree of types. Types with different roots may alias.
    pub struct TBAARoot: Attribute = "llvm.tbaa_root" { parameters: [id: Option<Identifier>], }

    /// A member of a [`TBAATypeDescriptor`], at an offset in bytes.
    pub struct TBAAMember: Attribute = "llvm.tbaa_member" {
        parameters: [member_type: TBAANode, offset: i64],
    }

    /// `#llvm.mmra_tag<"prefix":"suffix">`, which relaxes the memory model between accesses.
    pub struct MMRATag: Attribute = "llvm.mmra_tag" {
        parameters: [prefix: Identifier, suffix: Identifier],
    }
}

one_of! {
    /// A node in the tree of types.
    pub enum TBAANode: "a TBAA root or type descriptor" { Root(TBAARoot), Type(TBAATypeDescriptor) }
}

/// The members of a [`TBAATypeDescriptor`], which are written in braces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TBAAMembers(pub Vec<TBAAMember>);

impl AsAttribute for TBAAMembers {
    const SUMMARY: &'static str = "an array of TBAA members";
    const SPELLING: Spelling = Spelling::Items("{", &TBAAMember::SPELLING, "}");

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        Vec::from_attribute(ctx, attribute).map(Self)
    }

    fn try_into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
        self.0.try_into_attribute(ctx)
    }
}

fn check_scope(
    ctx: &Context,
    id: Attribute,
    _: AliasScopeDomain,
    _: Option<Identifier>,
) -> Result<(), InvalidValue> {
    if id.as_bytes(ctx).is_some() || id.cast::<DistinctAttr>(ctx).is_some() {
        return Ok(());
    }
    Err(InvalidValue::new("its id needs to be a string or a distinct attribute"))
}

impl DataSyntax for TBAARoot {
    fn parse(p: &mut Parser<'_>) -> Result<(Option<Identifier>,), Diagnostic> {
        if !p.eat_keyword("id") {
            return Ok((None,));
        }
        p.expect("=")?;
        Ok((Some(p.spelled_value()?),))
    }

    fn print(self, p: &mut Printer<'_>) {
        if let Some(id) = self.id(p.context()) {
            p.text("id = ");
            p.attribute(id.into());
        }
    }
}

impl DataSyntax for MMRATag {
    fn parse(p: &mut Parser<'_>) -> Result<(Identifier, Identifier), Diagnostic> {
        let prefix = p.string_identifier()?;
        p.expect(":")?;
        Ok((prefix, p.string_identifier()?))
    }

    fn print(self, p: &mut Printer<'_>) {
        p.attribute(self.prefix(p.context()).into());
        p.text(":");
        p.attribute(self.suffix(p.context()).into());
    }
}
