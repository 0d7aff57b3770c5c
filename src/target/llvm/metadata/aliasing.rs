//! The nodes that say which accesses are independent: TBAA, alias scopes and access groups.

use super::nodes::Nodes;
use super::{write_number, write_string};
use crate::context::{Attribute, Identifier};
use crate::dialects::llvm::{
    AccessGroup, AliasScope, AliasScopeDomain, TBAARoot, TBAATag, TBAATypeDescriptor,
};
use crate::target::Unsupported;
use crate::target::llvm::text::Text;

impl Nodes<'_> {
    /// Defines the node for one of these attributes, or for an array of alias scopes.
    pub(super) fn define_aliasing_node(
        &mut self,
        attribute: Attribute,
        number: usize,
    ) -> Result<(), Unsupported> {
        let ir = self.ir;
        if let Some(tag) = attribute.cast::<TBAATag>(ir) {
            self.begin_tuple(number, false);
            self.refer(*tag.base_type(ir))?;
            self.add_node(*tag.access_type(ir))?;
            self.add_i64(tag.offset(ir));
            if tag.is_constant(ir) {
                self.add_i64(1);
            }
        } else if let Some(ty) = attribute.cast::<TBAATypeDescriptor>(ir) {
            self.begin_identified(number, Some(ty.id(ir).as_bytes(ir)));
            for member in ty.members(ir).0 {
                self.add_node(*member.member_type(ir))?;
                self.add_i64(member.offset(ir));
            }
        } else if let Some(root) = attribute.cast::<TBAARoot>(ir) {
            self.begin_identified(number, root.id(ir).map(|id| id.as_bytes(ir)));
        } else if let Some(scope) = attribute.cast::<AliasScope>(ir) {
            self.begin_identified(number, scope.id(ir).as_bytes(ir));
            self.add_node(*scope.domain(ir))?;
            self.add_description(scope.description(ir));
        } else if let Some(domain) = attribute.cast::<AliasScopeDomain>(ir) {
            self.begin_identified(number, domain.id(ir).as_bytes(ir));
            self.add_description(domain.description(ir));
        } else if attribute.cast::<AccessGroup>(ir).is_some() {
            self.begin_tuple(number, true);
        } else {
            let scopes = attribute.as_array(ir).and_then(<[_]>::split_first);
            let (&first, others) = scopes.expect("no other attribute is given a number");
            self.begin_tuple(number, false);
            self.refer(first)?;
            others.iter().try_for_each(|&scope| self.add_node(scope))?;
        }
        self.text.text("}\n");
        Ok(())
    }

    pub(super) fn begin_tuple(&mut self, number: usize, is_distinct: bool) {
        self.begin(number, is_distinct);
        self.text.text("!{");
    }

    /// Starts a tuple with its identity: a name that holds in all modules, or else the tuple itself.
    pub(super) fn begin_identified(&mut self, number: usize, name: Option<&[u8]>) {
        self.begin_tuple(number, name.is_none());
        match name {
            Some(name) => write_string(&mut self.text, name),
            None => write_number(&mut self.text, number),
        }
    }

    /// Adds a reference to a tuple that already has an item.
    pub(super) fn add_node(&mut self, attribute: Attribute) -> Result<(), Unsupported> {
        self.text.text(", ");
        self.refer(attribute)
    }

    fn add_i64(&mut self, value: i64) {
        self.text.text(", i64 ");
        self.text.decimal(value);
    }

    fn add_description(&mut self, description: Option<Identifier>) {
        if let Some(description) = description {
            self.text.text(", ");
            write_string(&mut self.text, description.as_bytes(self.ir));
        }
    }
}
