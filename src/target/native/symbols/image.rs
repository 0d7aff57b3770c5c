//! The bytes and relocations of an initializer.
//!
//! The time is linear in the size of the constant as it is written, or in its bytes if any is not zero.

use cranelift_module::DataDescription;

use super::Symbols;
use super::address::{Address, Addresses};
use crate::context::Type;
use crate::dialects::llvm::primitive_bits;
use crate::ir::Ir;
use crate::target::Unsupported;
use crate::target::constant::{Constant, Kind, num_parts};
use crate::target::native::Result;
use crate::target::native::types::Types;
use crate::target::rules::require;

pub(super) struct Image<'i, 'a> {
    pub(super) ir: &'a Ir,
    pub(super) types: &'i mut Types<'a>,
    pub(super) symbols: &'i Symbols,
    pub(super) addresses: Addresses,
    pub(super) size: u64,
    /// It stays empty while all bytes are zero.
    pub(super) bytes: Vec<u8>,
    /// Gets the relocations.
    pub(super) description: &'i mut DataDescription,
}

impl Image<'_, '_> {
    /// Writes `constant` at `offset`. Like the nesting of types, the recursion is bounded.
    pub(super) fn write(&mut self, constant: &Constant<'_>, offset: u64) -> Result {
        match &constant.kind {
            Kind::Zero | Kind::Undef | Kind::Poison => Ok(()),
            Kind::Bytes(bytes) => self.write_bytes(bytes, offset),
            Kind::Int(value) => match value.to_u64() {
                Some(small) => self.write_bytes(&small.to_le_bytes(), offset),
                None => {
                    let mut bytes = Vec::new();
                    value.write_le_bytes(&mut bytes);
                    self.write_bytes(&bytes, offset)
                }
            },
            Kind::Float(value) => self.write_bytes(&value.bits().to_le_bytes(), offset),
            Kind::Parts(parts) if matches!(parts.rest, Kind::Zero | Kind::Undef | Kind::Poison) => {
                let mut given = parts.given.iter();
                given.try_for_each(|(&index, part)| {
                    self.write_part(constant.ty, index, part, offset)
                })
            }
            Kind::Parts(_) | Kind::Numbers(_) => {
                if self.types.layout(constant.ty)?.size() == 0 {
                    return Ok(());
                }
                // A splat may stand for more elements than could ever be visited.
                self.allocate()?;
                (0..num_parts(self.ir, constant.ty).unwrap_or(0)).try_for_each(|index| {
                    self.write_part(constant.ty, index, &constant.part(self.ir, index)?, offset)
                })
            }
            _ => self.write_address(self.addresses.of(self.ir, constant)?, offset),
        }
    }

    fn write_part(&mut self, whole: Type, index: u64, part: &Constant<'_>, offset: u64) -> Result {
        let is_lane = whole.shape(self.ir).is_some();
        match primitive_bits(self.ir, part.ty).filter(|_| is_lane) {
            // The lanes of a vector have no padding between them.
            Some(width) if width % 8 == 0 => self.write(part, offset + index * width / 8),
            Some(width) => {
                let bits = self.addresses.of(self.ir, part)?.offset as u128;
                let start = index * width;
                self.write_bytes(&(bits << (start % 8)).to_le_bytes(), offset + start / 8)
            }
            None => {
                let (_, inner) = self.types.element(whole, index as i64)?;
                self.write(part, offset + inner as u64)
            }
        }
    }

    fn write_address(&mut self, address: Address, offset: u64) -> Result {
        let Some(base) = address.base else {
            return self.write_bytes(&address.offset.to_le_bytes(), offset);
        };
        let entry = self.symbols.resolve(self.ir, base)?;
        require(!entry.is_thread_local, "the address of a thread-local global is not a constant")?;
        self.allocate()?;
        let target = self.description.import_global_value(entry.id.into());
        let addend = entry.offset.wrapping_add(address.offset);
        self.description.write_data_addr(offset as u32, target, addend);
        Ok(())
    }

    /// Sets the bits that are set in `bytes`, so these may have any number of zeros at their end.
    fn write_bytes(&mut self, bytes: &[u8], offset: u64) -> Result {
        if bytes.iter().any(|&byte| byte != 0) {
            self.allocate()?;
            self.bytes[offset as usize..].iter_mut().zip(bytes).for_each(|(old, new)| *old |= new);
        }
        Ok(())
    }

    pub(super) fn allocate(&mut self) -> Result {
        if self.size > i32::MAX as u64 {
            return Err(Unsupported::new("a global of 2 GiB or more must be all zero"));
        }
        self.bytes.resize(self.size as usize, 0);
        Ok(())
    }
}
