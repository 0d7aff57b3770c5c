//! The classes for the types and attributes of dialects that are not registered.

use ixir::context::{self as core, AttributeKind, Opaque, Piece, TypeKind};
use ixir::text::ParseOptions;
use pyo3::prelude::*;

use crate::arguments::{OptionalContext, Text};
use crate::buffer::Buffer;
use crate::classes::{Attribute, Type};
use crate::errors::value_error;
use crate::interning::context_of;
use crate::subclass::{Object, kind, wrong_kind};
use crate::{scope, stack};

kind! {
    /// A type of a dialect that is not registered.
    OpaqueType: Type;

    /// `!dialect_namespace<buffer>`. Its brackets and quotes must balance.
    #[staticmethod]
    #[pyo3(signature = (dialect_namespace, buffer, context=None))]
    fn get(
        py: Python<'_>,
        dialect_namespace: &str,
        buffer: Text,
        context: OptionalContext<'_>,
    ) -> Object {
        let context = scope::context(py, context)?;
        let opaque = opaque(&context.get().interner, dialect_namespace, buffer.as_ref());
        Type::make(&context, TypeKind::Opaque(opaque))
    }

    /// The name of the dialect.
    #[getter]
    fn dialect_namespace(slf: &Bound<'_, Self>) -> PyResult<String> {
        Ok(Self::opaque(slf)?.dialect().into())
    }

    /// The text after the dialect's name.
    #[getter]
    fn data(slf: &Bound<'_, Self>) -> PyResult<String> {
        String::from_utf8(body(slf.as_super().get().0.interner(), Self::opaque(slf)?))
            .map_err(value_error)
    }
}

impl OpaqueType {
    fn opaque<'a>(slf: &'a Bound<'_, Self>) -> PyResult<&'a Opaque> {
        let TypeKind::Opaque(opaque) = slf.as_super().get().kind() else {
            return Err(wrong_kind());
        };
        Ok(opaque)
    }
}

kind! {
    /// An attribute of a dialect that is not registered.
    OpaqueAttr: Attribute;

    /// `#dialect_namespace<buffer> : type`. Its brackets and quotes must balance.
    #[staticmethod]
    #[pyo3(signature = (dialect_namespace, buffer, r#type, context=None))]
    fn get(
        dialect_namespace: &str,
        buffer: &Bound<'_, PyAny>,
        r#type: &Type,
        context: OptionalContext<'_>,
    ) -> Object {
        let context = context_of(buffer.py(), &r#type.0.context, context)?;
        let opaque =
            opaque(&context.get().interner, dialect_namespace, &Buffer::read(buffer)?.bytes);
        Attribute::make(&context, AttributeKind::Opaque { opaque, ty: Some(r#type.0.value) })
    }

    /// The name of the dialect.
    #[getter]
    fn dialect_namespace(slf: &Bound<'_, Self>) -> PyResult<String> {
        Ok(Self::opaque(slf)?.dialect().into())
    }

    /// The text after the dialect's name.
    #[getter]
    fn data(slf: &Bound<'_, Self>) -> PyResult<Vec<u8>> {
        Ok(body(slf.as_super().get().0.interner(), Self::opaque(slf)?))
    }
}

impl OpaqueAttr {
    fn opaque<'a>(slf: &'a Bound<'_, Self>) -> PyResult<&'a Opaque> {
        match slf.as_super().get().kind() {
            AttributeKind::Opaque { opaque, .. } => Ok(opaque),
            _ => Err(wrong_kind()),
        }
    }
}

/// A body as the parser reads it, with the symbols in it as references. One that does not parse
/// stays text, which interning then checks.
fn opaque(interner: &core::Context, dialect: &str, body: &[u8]) -> Opaque {
    let plain = Opaque::new(dialect, [Piece::Text(body.into())]);
    // A body that closes the bracket early could parse as something else.
    if core::Attribute::new(interner, AttributeKind::Opaque { opaque: plain.clone(), ty: None })
        .is_err()
    {
        return plain;
    }
    let text = [b"#", dialect.as_bytes(), b"<", body, b">"].concat();
    let options = ParseOptions::new().allow_unregistered_dialects();
    let parsed = stack::with_room(|| core::Attribute::parse_with(interner, &text, options));
    match parsed.map(|parsed| parsed.kind(interner)) {
        Ok(AttributeKind::Opaque { opaque, .. }) => opaque.clone(),
        _ => plain,
    }
}

/// The text of a body, with its aliases written out.
fn body(interner: &core::Context, opaque: &Opaque) -> Vec<u8> {
    let text = |piece: &Piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Attribute(value) | Piece::AttributeAlias(_, value) => {
            value.display(interner).to_string().into()
        }
        Piece::TypeAlias(_, ty) => ty.display(interner).to_string().into(),
        Piece::Resource(resource) => [b"dense_resource<", resource.name(interner), b">"].concat(),
        _ => Vec::new(),
    };
    stack::with_room(|| opaque.body().iter().flat_map(text).collect())
}
