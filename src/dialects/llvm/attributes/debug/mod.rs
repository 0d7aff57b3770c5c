//! Debug information: the source program's types, scopes and variables.
//!
//! An op gets its scope from the metadata of a fused location. Attributes have no cycles, so a type
//! or subprogram that refers to itself has a `rec_id`. Inside it, one with the same `rec_id` and
//! with `is_rec_self` stands for it.

mod entities;
mod expression;
mod flags;
mod scopes;
mod types;

pub use entities::*;
pub use expression::*;
pub use flags::*;
pub use scopes::*;
pub use types::*;

use crate::context::Registry;

pub(super) fn register(registry: &mut Registry) {
    entities::register(registry);
    expression::register(registry);
    scopes::register(registry);
    types::register(registry);
}

one_of! {
    /// Any entry of debug information.
    pub enum DINode: "an entry of debug information" {
        DerivedType(DIDerivedType),
        BasicType(DIBasicType),
        CompositeType(DICompositeType),
        NullType(DINullType),
        StringType(DIStringType),
        SubroutineType(DISubroutineType),
        LocalVariable(DILocalVariable),
        GlobalVariable(DIGlobalVariable),
        Label(DILabel),
        Subrange(DISubrange),
        GenericSubrange(DIGenericSubrange),
        Annotation(DIAnnotation),
        ImportedEntity(DIImportedEntity),
        Subprogram(DISubprogram),
        LexicalBlock(DILexicalBlock),
        LexicalBlockFile(DILexicalBlockFile),
        File(DIFile),
        CompileUnit(DICompileUnit),
        Module(DIModule),
        Namespace(DINamespace),
        CommonBlock(DICommonBlock),
    }

    /// A source type.
    pub enum DIType: "a type of debug information" {
        Derived(DIDerivedType),
        Basic(DIBasicType),
        Composite(DICompositeType),
        Null(DINullType),
        String(DIStringType),
        Subroutine(DISubroutineType),
    }

    /// What a name can be declared in.
    pub enum DIScope: "a scope of debug information" {
        LexicalBlock(DILexicalBlock),
        Subprogram(DISubprogram),
        LexicalBlockFile(DILexicalBlockFile),
        File(DIFile),
        CompileUnit(DICompileUnit),
        CompositeType(DICompositeType),
        DerivedType(DIDerivedType),
        Module(DIModule),
        Namespace(DINamespace),
        CommonBlock(DICommonBlock),
    }

    /// A scope that holds code.
    pub enum DILocalScope: "a subprogram or a lexical block" {
        LexicalBlock(DILexicalBlock),
        Subprogram(DISubprogram),
        LexicalBlockFile(DILexicalBlockFile),
    }

    /// A source variable.
    pub enum DIVariable: "a variable of debug information" {
        Local(DILocalVariable),
        Global(DIGlobalVariable),
    }
}
