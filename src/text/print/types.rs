//! Builtin types.

use super::Printer;
use super::attributes::TypeSuffix;
use crate::context::{Attribute, DataKind, Dim, Signedness, Type, TypeKind};

impl Printer<'_> {
    /// A type, or its alias.
    #[doc(alias = "printType")]
    #[inline]
    pub fn ty(&mut self, ty: Type) {
        let key = ty.raw(self.ctx).bits();
        if !self.known_types.copy_to(key, &mut self.out) {
            self.print_and_cache(|p| (&mut p.known_types, &p.out), key, |p| p.uncached_type(ty));
        }
    }

    fn uncached_type(&mut self, ty: Type) {
        if !self.alias(ty.into()) {
            self.type_in_full(ty);
        }
    }

    /// Prints the type itself even if it has an alias. Its parts may still use theirs.
    pub(super) fn type_in_full(&mut self, ty: Type) {
        if self.is_past_limit() {
            return;
        }
        match *ty.kind(self.ctx) {
            TypeKind::None => self.text("none"),
            TypeKind::Index => self.text("index"),
            TypeKind::Integer { width, signedness } => {
                self.text(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                self.decimal(width);
            }
            TypeKind::Float(format) => self.text(format.name()),
            TypeKind::Complex(part) => self.container("complex<", Some(&[]), part, &[]),
            TypeKind::Tuple(ref types) => {
                self.text("tuple<");
                self.types(types.iter().copied());
                self.text(">");
            }
            TypeKind::Function { ref inputs, ref results } => {
                self.function_type(inputs.iter().copied(), results.iter().copied());
            }
            TypeKind::Vector { ref shape, element } => {
                self.container("vector<", Some(shape), element, &[])
            }
            TypeKind::Tensor { ref shape, element, encoding } => {
                self.container("tensor<", Some(shape), element, &[(encoding, TypeSuffix::Always)]);
            }
            TypeKind::UnrankedTensor { element } => self.container("tensor<", None, element, &[]),
            TypeKind::MemRef { ref shape, element, layout, memory_space } => {
                let extras = [layout, memory_space].map(|extra| (extra, TypeSuffix::UnlessDefault));
                self.container("memref<", Some(shape), element, &extras);
            }
            TypeKind::UnrankedMemRef { element, memory_space } => {
                self.container(
                    "memref<",
                    None,
                    element,
                    &[(memory_space, TypeSuffix::UnlessDefault)],
                );
            }
            TypeKind::Dialect(ref value) => self.dialect_value(DataKind::Type, value, ty.into()),
            TypeKind::Opaque(ref opaque) => self.opaque("!", opaque, ty.into()),
        }
    }

    fn container(
        &mut self,
        open: &str,
        shape: Option<&[Dim]>,
        element: Type,
        extras: &[(Option<Attribute>, TypeSuffix)],
    ) {
        self.text(open);
        match shape {
            Some(shape) => {
                shape.iter().take(self.length_limit).for_each(|&dim| self.dimension(dim))
            }
            None => self.text("*x"),
        }
        self.ty(element);
        for &(extra, suffix) in extras {
            if let Some(extra) = extra {
                self.text(", ");
                self.attribute_with(extra, suffix);
            }
        }
        self.text(">");
    }

    fn dimension(&mut self, dim: Dim) {
        match dim {
            Dim::Fixed(size) => self.decimal(size),
            Dim::Dynamic => self.text("?"),
            Dim::Scalable(size) => {
                self.text("[");
                self.decimal(size);
                self.text("]");
            }
        }
        self.text("x");
    }
}
