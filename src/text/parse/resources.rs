//! References to resources, and the `{-# ... #-}` section that holds their data.

use super::cursor::excerpt;
use super::literals::decode_hex;
use super::{Parser, Result};
use crate::context::{AttributeKind, Blob, Resource, ResourceGroup, ResourceValue, Type};

impl<'a> Parser<'a> {
    /// `{-# dialect_resources: {...}, external_resources: {...} #-}`.
    pub(crate) fn file_metadata(&mut self) -> Result<()> {
        self.delimited_list("{-#", "#-}", |p| {
            let group = if p.eat_keyword("dialect_resources") {
                Self::dialect_resources
            } else if p.eat_keyword("external_resources") {
                Self::external_resources
            } else {
                return Err(p.error("expected 'dialect_resources' or 'external_resources'"));
            };
            p.expect(":")?;
            p.delimited_list("{", "}", group)
        })
    }

    /// `<name> : type`.
    pub(super) fn dense_resource(&mut self, ty: Option<Type>) -> Result<AttributeKind> {
        let resource = self.resource_reference()?;
        Ok(AttributeKind::DenseResource { ty: self.elements_type(ty)?, resource })
    }

    /// `<name>`.
    pub(super) fn resource_reference(&mut self) -> Result<Resource> {
        self.expect("<")?;
        let resource = self.resource()?;
        self.expect(">")?;
        Ok(resource)
    }

    /// A name stands for one resource throughout the file.
    fn resource(&mut self) -> Result<Resource> {
        let (ctx, name) = (self.ctx, self.keyword_or_string()?);
        if let Some(&known) = self.definitions.resources.get(&*name) {
            return Ok(known);
        }
        let resources = &mut self.definitions_mut()?.resources;
        Ok(*resources.entry(name.to_vec()).or_insert(Resource::from_file(ctx, &name)))
    }

    fn dialect_resources(&mut self) -> Result<()> {
        if self.eat_keyword("builtin") {
            self.expect(":")?;
            return self.delimited_list("{", "}", Self::builtin_resource);
        }
        let (at, group) = (self.position(), self.resource_group(Self::check_unregistered)?);
        if self.ctx.has_dialect(&group.owner) && !group.entries.is_empty() {
            return Err(
                self.error_at(at, format_args!("the dialect '{}' has no resources", group.owner))
            );
        }
        self.metadata.dialect_resources.push(group);
        Ok(())
    }

    fn external_resources(&mut self) -> Result<()> {
        let group = self.resource_group(|_, _| Ok(()))?;
        self.metadata.external_resources.push(group);
        Ok(())
    }

    fn builtin_resource(&mut self) -> Result<()> {
        let (at, resource) = (self.position(), self.resource()?);
        self.expect(":")?;
        resource.set_blob(self.ctx, self.blob()?).map_err(|_| {
            let name = excerpt(resource.name(self.ctx));
            self.error_at(at, format_args!("the resource '{name}' is defined twice"))
        })
    }

    fn resource_group(
        &mut self,
        check_owner: fn(&Self, &str) -> Result<()>,
    ) -> Result<ResourceGroup> {
        let owner = String::from_utf8_lossy(self.peek_word()).into_owned();
        if owner.is_empty() {
            return Err(self.error("expected the name of a group of resources"));
        }
        check_owner(self, &owner)?;
        self.advance(owner.len());
        self.expect(":")?;
        let mut entries = Vec::new();
        self.delimited_list("{", "}", |p| {
            let key = p.keyword_or_string()?.into_owned();
            p.expect(":")?;
            let value = match p.boolean() {
                Some(value) => ResourceValue::Bool(value),
                None if p.rest().starts_with(b"\"0x") => ResourceValue::Blob(p.blob()?),
                None => ResourceValue::String(p.string()?.into_owned()),
            };
            entries.push((key, value));
            Ok(())
        })?;
        Ok(ResourceGroup { owner, entries })
    }

    /// Hexadecimal data whose first four bytes are its alignment.
    fn blob(&mut self) -> Result<Blob> {
        let at = self.position();
        let mut bytes = decode_hex(&self.string()?).unwrap_or_default();
        let Some(&alignment) = bytes.first_chunk::<4>() else {
            return Err(self.error_at(
                at,
                "expected \"0x\", four bytes of alignment and the data, in hexadecimal",
            ));
        };
        bytes.drain(..alignment.len());
        self.checked(at, Blob::new(u32::from_le_bytes(alignment), bytes))
    }
}
