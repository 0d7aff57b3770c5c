//! The `Attr`s among an op's arguments: their tests, their notations and their defaults.

use super::classes::dense_array_element;
use super::constants::{make_attribute, make_type};
use super::cpp::{Expr, unqualified};
use super::{Constraints, cached};
use crate::definition::{AttributePredicate, PropertyDescription};
use crate::tablegen::error::Result;
use crate::tablegen::records::Record;

impl<'r> Constraints<'r> {
    /// The property `name` that an `Attr` or a native `Property` describes.
    ///
    /// A default that cannot be evaluated makes the property optional. An op without it then stays
    /// so, and MLIR fills the default in when it reads the op.
    pub(in crate::tablegen) fn property(
        &self,
        name: &str,
        record: Record<'r>,
    ) -> Result<PropertyDescription> {
        if record.is("Property") {
            return self.native_property(name, record);
        }
        let predicate = cached(&self.attributes, record, || self.of_attribute(record))?;
        let property = PropertyDescription::new(name.to_owned(), predicate);
        let (default, is_optional) = (record.text("defaultValue")?, record.flag("isOptional")?);
        if default.is_empty() {
            return Ok(if is_optional { property.optional() } else { property });
        }
        let code = record.text("constBuilderCall")?.replace("$0", default);
        Ok(match self.attribute_text(&Expr::parse(&code), "").map(make_attribute) {
            Some(make) if is_optional => property.implied(make),
            Some(make) => property.default(make),
            None => property.optional(),
        })
    }

    /// The test of an `Attr`, and the notation that `mlir-tblgen` chooses for it.
    fn of_attribute(&self, attribute: Record<'r>) -> Result<AttributePredicate> {
        let base = innermost(attribute)?;
        if base.is("EnumAttrInfo") {
            let info = self.enumeration(base)?;
            // An enum's own predicate has a record for each case, and says no more than they do.
            let is_plain =
                attribute.record("predicate")?.index() == base.record("predicate")?.index();
            let test = if is_plain { info.test() } else { self.test_of_attribute(attribute)? };
            return Ok(info.written_as_one_token(test));
        }
        let test = self.test_of_attribute(attribute)?;
        if base.name() == "SymbolNameAttr" {
            return Ok(test.as_symbol_name());
        }
        let storage = attribute.text("storageType")?;
        let test = match unqualified(storage) {
            "UnitAttr" => return Ok(test.as_flag()),
            "ArrayAttr" => test.starting_with("["),
            "StringAttr" => test.starting_with("\""),
            "SymbolRefAttr" => test.starting_with("@"),
            _ => test,
        };
        let value_type = attribute.optional_record("valueType")?;
        let builder = value_type.map_or(Ok(""), |ty| ty.text("builderCall"))?;
        Ok(if !builder.is_empty() {
            match self.cpp_type(builder) {
                Some(make) => test.without_type(make),
                None => test.without_syntax("the type of an attribute is built in C++"),
            }
        } else if let Some(element) = dense_array_element(unqualified(storage)) {
            test.as_list(make_type(element.into()))
        } else if let Some(name) = self.stripped_name(storage, "")? {
            test.stripped(name)
        } else {
            test
        })
    }
}

/// The attribute inside `OptionalAttr`, `ConfinedAttr` and the like.
fn innermost(attribute: Record<'_>) -> Result<Record<'_>> {
    let _entered = attribute.enter()?;
    attribute.optional_record("baseAttr")?.map_or(Ok(attribute), innermost)
}
