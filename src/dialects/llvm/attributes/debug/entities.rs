//! Variables, labels and imports.

use super::{DIExpression, DIFile, DIFlags, DINode, DIScope, DIType};
use crate::context::{Identifier, Registry};
use crate::define_keyed_data;
use crate::dialects::llvm::DwarfTag;

pub(super) fn register(registry: &mut Registry) {
    add_data!(registry: DILocalVariable, DIGlobalVariable, DIGlobalVariableExpression, DILabel);
    add_data!(registry: DIImportedEntity, DIAnnotation);
}

define_keyed_data! {
    /// A local variable or an argument.
    pub struct DILocalVariable: Attribute = "llvm.di_local_variable" {
        parameters: [
            scope: DIScope,
            name: Option<Identifier> = None,
            file: Option<DIFile> = None,
            line: u32 = 0,
            /// For an argument, its number, counted from one.
            arg: u32 = 0,
            align_in_bits as "alignInBits": u32 = 0,
            source_type as "type": Option<DIType> = None,
            flags: DIFlags = DIFlags::NONE,
        ],
        alias: "di_local_variable",
    }

    /// A global variable.
    pub struct DIGlobalVariable: Attribute = "llvm.di_global_variable" {
        parameters: [
            scope: Option<DIScope> = None,
            name: Option<Identifier> = None,
            linkage_name as "linkageName": Option<Identifier> = None,
            file: DIFile,
            line: u32,
            source_type as "type": DIType,
            is_local_to_unit as "isLocalToUnit": bool = false,
            is_defined as "isDefined": bool = false,
            align_in_bits as "alignInBits": u32 = 0,
        ],
        alias: "di_global_variable",
    }

    /// A global variable, and how to compute it from the global that has this attribute.
    pub struct DIGlobalVariableExpression: Attribute = "llvm.di_global_variable_expression" {
        parameters: [
            var: DIGlobalVariable,
            expr: Option<DIExpression> = None,
        ],
        alias: "di_global_variable_expression",
    }

    /// A label.
    pub struct DILabel: Attribute = "llvm.di_label" {
        parameters: [
            scope: DIScope,
            name: Option<Identifier> = None,
            file: Option<DIFile> = None,
            line: u32 = 0,
        ],
        alias: "di_label",
    }

    /// A name that a scope imports.
    pub struct DIImportedEntity: Attribute = "llvm.di_imported_entity" {
        parameters: [
            tag: Option<DwarfTag> = None,
            scope: DIScope,
            entity: DINode,
            file: Option<DIFile> = None,
            line: u32 = 0,
            name: Option<Identifier> = None,
            elements: Vec<DINode> = Vec::new(),
        ],
        alias: "di_imported_entity",
    }

    /// A named string that the source attaches to a declaration.
    pub struct DIAnnotation: Attribute = "llvm.di_annotation" {
        parameters: [
            name: Identifier,
            value: Identifier,
        ],
    }
}
