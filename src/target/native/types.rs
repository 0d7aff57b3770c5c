//! How the values of each type are held in registers and laid out in memory.
//!
//! A struct, an array or a vector is a flat list of scalars. An integer is in the smallest register
//! that fits it, and **the bits above its width are zero**. So unsigned operations need no care, a
//! signed one extends its operands first, and one that can carry out clears the high bits afterwards.

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{Result, cl};
use crate::analysis::{DataLayout, TypeLayout};
use crate::context::{Attribute, FloatFormat, Type};
use crate::dialects::llvm::{
    GepIndex, GetElementPtr, PointerType, StructType, TokenType, VoidType, layout_in_memory,
};
use crate::ir::{Ir, Op};
use crate::target::Unsupported;
use crate::target::constant::{element_type, num_parts};

/// The most scalars in one value. Every use of an aggregate costs time for each of them.
const MAX_SCALARS: u64 = 1024;

/// x86 gives a meaning to address spaces from here on, such as an offset from a segment register.
const FIRST_SPECIAL_ADDRESS_SPACE: u32 = 256;

/// What one register holds. A pointer is an `Int(64)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scalar {
    /// Of 1 to 128 bits.
    Int(u32),
    F16,
    BF16,
    F32,
    F64,
    F128,
}

impl Scalar {
    /// The type of its register.
    pub(super) fn machine(self) -> cl::Type {
        match self {
            Self::Int(..=8) => cl::types::I8,
            Self::Int(..=16) => cl::types::I16,
            Self::Int(..=32) => cl::types::I32,
            Self::Int(..=64) => cl::types::I64,
            Self::Int(_) => cl::types::I128,
            Self::F16 | Self::BF16 => cl::types::F16,
            Self::F32 => cl::types::F32,
            Self::F64 => cl::types::F64,
            Self::F128 => cl::types::F128,
        }
    }

    pub(super) fn bits(self) -> u32 {
        match self {
            Self::Int(width) => width,
            float => float.machine().bits(),
        }
    }

    pub(super) fn is_float(self) -> bool {
        !matches!(self, Self::Int(_))
    }
}

/// One scalar of a value.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) scalar: Scalar,
    /// The number of bytes before it in memory.
    pub(super) offset: u64,
    /// For a lane that is not a whole number of bytes, the length of its vector. Such lanes are packed
    /// bit by bit, and all have the vector's offset.
    pub(super) packed_lanes: Option<u16>,
}

/// What a `getelementptr` adds to its base, in bytes.
#[derive(Clone, Default)]
pub(super) struct Steps {
    /// The sum for the constant indices.
    pub(super) offset: i64,
    /// The factor for each index that is an operand.
    pub(super) strides: SmallVec<[i64; 2]>,
}

/// Answers questions about types, and remembers the answers.
pub(super) struct Types<'a> {
    ir: &'a Ir,
    pub(super) data_layout: DataLayout,
    parts: HashMap<Type, Arc<[Part]>>,
    /// The type and the offset of each field.
    fields: HashMap<Type, Box<[(Type, u64)]>>,
    /// By the op's properties, which hold its element type and its constant indices.
    steps: HashMap<Option<Attribute>, Steps>,
}

impl<'a> Types<'a> {
    pub(super) fn new(ir: &'a Ir, module: Op) -> Self {
        let data_layout = DataLayout::at(ir, module);
        Self {
            ir,
            data_layout,
            parts: HashMap::new(),
            fields: HashMap::new(),
            steps: HashMap::new(),
        }
    }

    pub(super) fn scalar(&mut self, ty: Type) -> Result<Scalar> {
        let ir = self.ir;
        let scalar = if let Some(width) = ty.int_width(ir) {
            (1..=128).contains(&width).then_some(Scalar::Int(width))
        } else if let Some(pointer) = ty.cast::<PointerType>(ir) {
            let space = pointer.address_space(ir);
            let is_plain =
                space == 0 || space < FIRST_SPECIAL_ADDRESS_SPACE && self.layout(ty)?.bits == 64;
            is_plain.then_some(Scalar::Int(64))
        } else {
            match ty.float_format(ir) {
                Some(FloatFormat::F16) => Some(Scalar::F16),
                Some(FloatFormat::BF16) => Some(Scalar::BF16),
                Some(FloatFormat::F32) => Some(Scalar::F32),
                Some(FloatFormat::F64) => Some(Scalar::F64),
                Some(FloatFormat::F128) => Some(Scalar::F128),
                _ => None,
            }
        };
        scalar.ok_or_else(|| self.refuse(ty, "is not supported in machine code"))
    }

    /// The scalars of a value, in the order of their offsets.
    pub(super) fn parts(&mut self, ty: Type) -> Result<Arc<[Part]>> {
        if let Some(parts) = self.parts.get(&ty) {
            return Ok(parts.clone());
        }
        let parts: Arc<[Part]> = self.flatten(ty)?.into();
        self.parts.insert(ty, parts.clone());
        Ok(parts)
    }

    fn flatten(&mut self, ty: Type) -> Result<Vec<Part>> {
        let ir = self.ir;
        if ty.cast::<VoidType>(ir).is_some() || ty.cast::<TokenType>(ir).is_some() {
            return Ok(Vec::new());
        }
        let Some(count) = num_parts(ir, ty) else {
            return Ok(vec![Part { scalar: self.scalar(ty)?, offset: 0, packed_lanes: None }]);
        };
        let mut parts = Vec::new();
        // This also refuses a struct that contains itself.
        if self.layout(ty)?.bits == 0 {
            return Ok(parts);
        }
        let is_vector = ty.shape(ir).is_some();
        for index in 0..count {
            let (element, offset) = self.element(ty, index as i64)?;
            let inner = self.parts(element)?;
            if (parts.len() + inner.len()) as u64 > MAX_SCALARS {
                let problem = format!("has over {MAX_SCALARS} scalars: keep it in memory");
                return Err(self.refuse(ty, &problem));
            }
            parts.extend(inner.iter().map(|&part| match u64::from(part.scalar.bits()) {
                _ if !is_vector => Part { offset: part.offset + offset as u64, ..part },
                bits if bits % 8 == 0 => Part { offset: index * bits / 8, ..part },
                _ => Part { packed_lanes: Some(count as u16), ..part },
            }));
        }
        Ok(parts)
    }

    /// Which of the scalars of `ty` make up the part that `position` leads to.
    pub(super) fn scalars_at(
        &mut self,
        mut ty: Type,
        position: impl Iterator<Item = i64>,
    ) -> Result<Range<usize>> {
        let mut start = 0;
        for index in position {
            // Every scalar takes up memory, so those before the part are at lower offsets.
            let (element, offset) = self.element(ty, index)?;
            start += self.parts(ty)?.partition_point(|part| part.offset < offset as u64);
            ty = element;
        }
        Ok(start..start + self.parts(ty)?.len())
    }

    pub(super) fn layout(&mut self, ty: Type) -> Result<TypeLayout> {
        let layout = layout_in_memory(self.ir, &self.data_layout, ty);
        layout.filter(|layout| !layout.is_scalable).ok_or_else(|| self.no_size(ty))
    }

    /// The type and the offset of a field of a struct.
    pub(super) fn field(&mut self, ty: Type, index: usize) -> Result<(Type, u64)> {
        if let Some(fields) = self.fields.get(&ty) {
            return fields.get(index).copied().ok_or_else(|| self.refuse(ty, "has no such field"));
        }
        let ir = self.ir;
        let whole = ty.cast::<StructType>(ir).ok_or_else(|| self.refuse(ty, "has no parts"))?;
        let offsets = whole.field_offsets(ir, &self.data_layout).ok_or_else(|| self.no_size(ty))?;
        self.fields.insert(ty, whole.fields(ir).zip(offsets.iter().copied()).collect());
        self.field(ty, index)
    }

    /// The type and the offset of a field or an element. An element may be out of bounds.
    pub(super) fn element(&mut self, ty: Type, index: i64) -> Result<(Type, i64)> {
        match element_type(self.ir, ty) {
            Some(element) => {
                Ok((element, index.wrapping_mul(self.layout(element)?.stride() as i64)))
            }
            None => self.field(ty, index as usize).map(|(field, offset)| (field, offset as i64)),
        }
    }

    pub(super) fn steps(&mut self, op: GetElementPtr) -> Result<Steps> {
        let ir = self.ir;
        if let Some(steps) = self.steps.get(&op.properties(ir)) {
            return Ok(steps.clone());
        }
        let (mut ty, mut steps) = (op.element_type(ir), Steps::default());
        for (depth, index) in op.indices(ir).enumerate() {
            // An operand never chooses a field, so the offset of element 1 is its stride.
            let number = if let GepIndex::Constant(number) = index { number.into() } else { 1_i64 };
            let bytes;
            (ty, bytes) = match depth {
                0 => (ty, number.wrapping_mul(self.layout(ty)?.stride() as i64)),
                _ => self.element(ty, number)?,
            };
            match index {
                GepIndex::Constant(_) => steps.offset = steps.offset.wrapping_add(bytes),
                GepIndex::Dynamic(_) => steps.strides.push(bytes),
            }
        }
        self.steps.insert(op.properties(ir), steps.clone());
        Ok(steps)
    }

    fn no_size(&self, ty: Type) -> Unsupported {
        self.refuse(ty, "has no fixed size")
    }

    fn refuse(&self, ty: Type, problem: &str) -> Unsupported {
        Unsupported::new(format_args!("the type '{}' {problem}", ty.brief(self.ir)))
    }
}
