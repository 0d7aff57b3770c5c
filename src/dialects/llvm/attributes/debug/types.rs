//! Source types.

use super::{DIExpression, DIFile, DIFlags, DINode, DIScope, DIType, DIVariable};
use crate::context::{Attribute, Identifier, Registry};
use crate::dialects::llvm::{DistinctAttr, DwarfConvention, DwarfEncoding, DwarfTag};
use crate::{define_data, define_keyed_data};

pub(super) fn register(registry: &mut Registry) {
    add_data!(registry: DINullType, DIBasicType, DIDerivedType, DICompositeType);
    add_data!(registry: DISubroutineType, DIStringType, DISubrange, DIGenericSubrange);
    registry.attach_alias::<Attribute>("llvm.di_null_type", "di_null_type");
}

define_keyed_data! {
    /// A type without parts, such as `int`.
    pub struct DIBasicType: Attribute = "llvm.di_basic_type" {
        parameters: [
            tag: Option<DwarfTag> = None,
            name: Identifier,
            size_in_bits as "sizeInBits": u64 = 0,
            encoding: Option<DwarfEncoding> = None,
        ],
        alias: "di_basic_type",
    }

    /// A type made from one other, such as a pointer or a typedef, or a member of a struct.
    pub struct DIDerivedType: Attribute = "llvm.di_derived_type" {
        parameters: [
            tag: Option<DwarfTag> = None,
            name: Option<Identifier> = None,
            base_type as "baseType": Option<DIType> = None,
            size_in_bits as "sizeInBits": u64 = 0,
            align_in_bits as "alignInBits": u32 = 0,
            offset_in_bits as "offsetInBits": u64 = 0,
            dwarf_address_space as "dwarfAddressSpace": Option<u32> = None,
            extra_data as "extraData": Option<DINode> = None,
        ],
        alias: "di_derived_type",
    }

    /// A struct, union, enum or array.
    pub struct DICompositeType: Attribute = "llvm.di_composite_type" {
        parameters: [
            /// Its identity, if it refers to itself.
            rec_id as "recId": Option<DistinctAttr> = None,
            /// Whether it only stands for the one around it that has this `rec_id`.
            is_rec_self as "isRecSelf": bool = false,
            tag: Option<DwarfTag> = None,
            name: Option<Identifier> = None,
            file: Option<DIFile> = None,
            line: u32 = 0,
            scope: Option<DIScope> = None,
            base_type as "baseType": Option<DIType> = None,
            flags: DIFlags = DIFlags::NONE,
            size_in_bits as "sizeInBits": u64 = 0,
            align_in_bits as "alignInBits": u64 = 0,
            data_location as "dataLocation": Option<DIExpression> = None,
            rank: Option<DIExpression> = None,
            allocated: Option<DIExpression> = None,
            associated: Option<DIExpression> = None,
            /// Its members, or the ranges of its dimensions.
            elements: Vec<DINode> = Vec::new(),
        ],
        alias: "di_composite_type",
    }

    /// The type of a function.
    pub struct DISubroutineType: Attribute = "llvm.di_subroutine_type" {
        parameters: [
            calling_convention as "callingConvention": Option<DwarfConvention> = None,
            /// That of the result, and then those of the arguments.
            types: Vec<DIType> = Vec::new(),
        ],
        alias: "di_subroutine_type",
    }

    /// A string, as Fortran has them.
    pub struct DIStringType: Attribute = "llvm.di_string_type" {
        parameters: [
            tag: Option<DwarfTag> = None,
            name: Identifier,
            size_in_bits as "sizeInBits": u64 = 0,
            align_in_bits as "alignInBits": u32 = 0,
            string_length as "stringLength": Option<DIVariable> = None,
            string_length_exp as "stringLengthExp": Option<DIExpression> = None,
            string_location_exp as "stringLocationExp": Option<DIExpression> = None,
            encoding: Option<DwarfEncoding> = None,
        ],
        alias: "di_string_type",
    }

    /// The range of one dimension of an array. Each parameter is an integer, a variable or an
    /// expression.
    pub struct DISubrange: Attribute = "llvm.di_subrange" {
        parameters: [
            count: Option<Attribute> = None,
            lower_bound as "lowerBound": Option<Attribute> = None,
            upper_bound as "upperBound": Option<Attribute> = None,
            stride: Option<Attribute> = None,
        ],
    }

    /// The range of every dimension of an array whose rank is not fixed.
    pub struct DIGenericSubrange: Attribute = "llvm.di_generic_subrange" {
        parameters: [
            count: Option<Attribute> = None,
            lower_bound as "lowerBound": Attribute,
            upper_bound as "upperBound": Option<Attribute> = None,
            stride: Attribute,
        ],
    }
}

define_data! {
    /// No type, as for the result of a function that returns nothing.
    pub struct DINullType: Attribute = "llvm.di_null_type" {}
}
