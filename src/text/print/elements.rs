//! `dense`, `sparse` and `array` attributes.

use smallvec::SmallVec;

use super::Printer;
use crate::context::{
    Attribute, AttributeKind, DenseArray, DenseElements, Scalars, Type, scalar_type,
};

/// What stands for elided elements: a resource that has no data.
const ELIDED: &str = "dense_resource<__elided__>";

impl<'a> Printer<'a> {
    pub(super) fn dense_array(&mut self, array: &DenseArray) {
        self.text("array<");
        self.ty(array.element_type());
        if !array.values().is_empty() {
            self.text(": ");
            self.array_elements(array);
        }
        self.text(">");
    }

    pub(super) fn array_elements(&mut self, array: &DenseArray) {
        let (element, values) = (array.element_type(), array.values());
        self.comma_list(0..values.len(), |p, index| p.scalar(values, index, element));
    }

    pub(super) fn dense(&mut self, dense: Attribute) {
        if self.is_elided(dense) {
            return self.text(ELIDED);
        }
        self.text("dense<");
        self.literal(dense);
        self.text(">");
    }

    pub(super) fn sparse(&mut self, indices: Attribute, values: Attribute) {
        if self.is_elided(indices) || self.is_elided(values) {
            return self.text(ELIDED);
        }
        self.text("sparse<");
        let indices = indices.as_dense_elements(self.ctx).expect("sparse indices are numbers");
        let count = values.ty(self.ctx).and_then(|ty| ty.element_count(self.ctx));
        if count != Some(0) {
            match count {
                // For a type of rank zero, each index is an empty list. Several are written as a
                // splat.
                Some(1) if indices.is_empty() => self.text("[[]]"),
                _ if indices.is_empty() => self.text("0"),
                // MLIR would read a splat as a single index, which is too few for values that
                // differ.
                Some(2..) if indices.is_splat() && !is_splat(values.kind(self.ctx)) => {
                    let (ty, len) = (indices.ty(), indices.len() as usize);
                    let index = Type::integer(self.ctx, 64);
                    self.lists(ty, len, |p, _| p.scalar(indices.values(), 0, index));
                }
                _ => self.numbers(indices),
            }
            self.text(", ");
            self.literal(values);
        }
        self.text(">");
    }

    fn is_elided(&self, dense: Attribute) -> bool {
        let len = match dense.kind(self.ctx) {
            kind if is_splat(kind) => return false,
            AttributeKind::DenseElements(all) => all.len(),
            AttributeKind::DenseStrings { values, .. } => values.len() as u64,
            _ => unreachable!("the parts of a sparse attribute are dense"),
        };
        len > self.data_limits.elements
    }

    fn literal(&mut self, dense: Attribute) {
        let longest_list = self.data_limits.listed_elements;
        match dense.kind(self.ctx) {
            AttributeKind::DenseElements(all) if all.len() > longest_list && !all.is_splat() => {
                self.hex_data(all);
            }
            AttributeKind::DenseElements(all) => self.numbers(all),
            AttributeKind::DenseStrings { ty, values } => match &**values {
                [splat] => self.string(splat),
                _ => self.lists(*ty, values.len(), |p, index| p.string(&values[index])),
            },
            _ => unreachable!("the parts of a sparse attribute are dense"),
        }
    }

    fn hex_data(&mut self, elements: &'a DenseElements) {
        let values = elements.values();
        if values.width() != 1 || elements.is_complex() {
            self.hex_string(&[], values.as_bytes());
        } else if let Some(packed) = values.as_packed_bits() {
            self.hex_string(&[], packed);
        } else {
            self.hex_string(&Scalars::pack_bits(values.as_bytes()), &[]);
        }
    }

    fn numbers(&mut self, elements: &DenseElements) {
        let (ty, values) = (elements.ty(), elements.values());
        let element = ty.element_type(self.ctx).expect("elements have a shaped type");
        let (scalar, is_complex) = scalar_type(self.ctx, element);
        let print = |p: &mut Self, index: usize| {
            if is_complex {
                p.text("(");
                p.scalar(values, 2 * index, scalar);
                p.text(",");
                p.scalar(values, 2 * index + 1, scalar);
                p.text(")");
            } else {
                p.scalar(values, index, scalar);
            }
        };
        if elements.is_splat() {
            print(self, 0)
        } else {
            self.lists(ty, elements.len() as usize, print)
        }
    }

    /// The `len` elements of `ty` in nested brackets, or nothing if there are none.
    fn lists(&mut self, ty: Type, len: usize, mut element: impl FnMut(&mut Self, usize)) {
        let shape = ty.shape(self.ctx).unwrap_or_default();
        let mut coordinates = SmallVec::<[u64; 4]>::from_elem(0, shape.len());
        let mut closed = shape.len();
        self.comma_list(0..len, |p, index| {
            p.out.extend(std::iter::repeat_n(b'[', closed));
            element(p, index);
            closed = 0;
            for (coordinate, dim) in coordinates.iter_mut().zip(shape).rev() {
                *coordinate += 1;
                if Some(*coordinate) < dim.size() {
                    break;
                }
                *coordinate = 0;
                closed += 1;
            }
            p.out.extend(std::iter::repeat_n(b']', closed));
        });
    }

    fn scalar(&mut self, values: &Scalars, index: usize, ty: Type) {
        match values.int(index) {
            Some(bit) if bit.width() == 1 => self.boolean(!bit.is_zero()),
            Some(int) => self.int(&int, ty.signedness(self.ctx)),
            None => {
                values
                    .float(index)
                    .expect("there is a number for each element")
                    .write(&mut self.out);
            }
        }
    }
}

fn is_splat(dense: &AttributeKind) -> bool {
    match dense {
        AttributeKind::DenseElements(all) => all.is_splat(),
        _ => matches!(dense, AttributeKind::DenseStrings { values, .. } if values.len() == 1),
    }
}
