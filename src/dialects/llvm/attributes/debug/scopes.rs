//! Files, functions and the other scopes.

use super::{
    DIEmissionKind, DIGlobalVariable, DINameTableKind, DINode, DIScope, DISubprogramFlags,
    DISubroutineType,
};
use crate::context::{Attribute, Identifier, Registry};
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{DistinctAttr, DwarfLanguage};
use crate::text::{DataSyntax, Parser, Printer};
use crate::{define_data, define_keyed_data};

pub(super) fn register(registry: &mut Registry) {
    add_data!(registry: DIFile, DICompileUnit, DISubprogram, DILexicalBlock);
    add_data!(registry: DILexicalBlockFile, DIModule, DINamespace, DICommonBlock);
    registry.attach_alias::<Attribute>("llvm.di_file", "di_file");
}

define_keyed_data! {
    /// What one run of a front end compiled.
    pub struct DICompileUnit: Attribute = "llvm.di_compile_unit" {
        parameters: [
            id: DistinctAttr,
            source_language as "sourceLanguage": DwarfLanguage,
            file: DIFile,
            producer: Option<Identifier> = None,
            is_optimized as "isOptimized": bool,
            emission_kind as "emissionKind": DIEmissionKind,
            name_table_kind as "nameTableKind": DINameTableKind = DINameTableKind::Default,
            split_debug_filename as "splitDebugFilename": Option<Identifier> = None,
        ],
        alias: "di_compile_unit",
    }

    /// A function.
    pub struct DISubprogram: Attribute = "llvm.di_subprogram" {
        parameters: [
            /// Its identity, if it refers to itself.
            rec_id as "recId": Option<DistinctAttr> = None,
            /// Whether it only stands for the one around it that has this `rec_id`.
            is_rec_self as "isRecSelf": bool = false,
            /// Its identity, which a definition has.
            id: Option<DistinctAttr> = None,
            compile_unit as "compileUnit": Option<DICompileUnit> = None,
            scope: Option<DIScope> = None,
            name: Option<Identifier> = None,
            linkage_name as "linkageName": Option<Identifier> = None,
            file: Option<DIFile> = None,
            line: u32 = 0,
            /// The line on which its body starts.
            scope_line as "scopeLine": u32 = 0,
            subprogram_flags as "subprogramFlags": DISubprogramFlags = DISubprogramFlags::NONE,
            source_type as "type": Option<DISubroutineType> = None,
            /// The variables and labels that are described even if no op refers to them.
            retained_nodes as "retainedNodes": Vec<DINode> = Vec::new(),
            annotations: Vec<DINode> = Vec::new(),
        ],
        alias: "di_subprogram",
    }

    /// A block of statements.
    pub struct DILexicalBlock: Attribute = "llvm.di_lexical_block" {
        parameters: [
            scope: DIScope,
            file: Option<DIFile> = None,
            line: u32 = 0,
            column: u32 = 0,
        ],
        alias: "di_lexical_block",
    }

    /// A part of a scope that is in another file, or that profiles must tell from the rest.
    pub struct DILexicalBlockFile: Attribute = "llvm.di_lexical_block_file" {
        parameters: [
            scope: DIScope,
            file: Option<DIFile> = None,
            discriminator: u32,
        ],
        alias: "di_lexical_block_file",
    }

    /// A module of the source language.
    pub struct DIModule: Attribute = "llvm.di_module" {
        parameters: [
            file: Option<DIFile> = None,
            scope: Option<DIScope> = None,
            name: Option<Identifier> = None,
            config_macros as "configMacros": Option<Identifier> = None,
            include_path as "includePath": Option<Identifier> = None,
            apinotes: Option<Identifier> = None,
            line: u32 = 0,
            is_decl as "isDecl": bool = false,
        ],
        alias: "di_module",
    }

    /// A namespace.
    pub struct DINamespace: Attribute = "llvm.di_namespace" {
        parameters: [
            name: Option<Identifier> = None,
            scope: Option<DIScope> = None,
            /// Whether its names are also those of the scope around it.
            export_symbols as "exportSymbols": bool,
        ],
        alias: "di_namespace",
    }

    /// A common block of Fortran.
    pub struct DICommonBlock: Attribute = "llvm.di_common_block" {
        parameters: [
            scope: DIScope,
            decl: Option<DIGlobalVariable> = None,
            name: Identifier,
            file: Option<DIFile> = None,
            line: u32 = 0,
        ],
        alias: "di_common_block",
    }
}

define_data! {
    /// `#llvm.di_file<"main.c" in "/src">`.
    pub struct DIFile: Attribute = "llvm.di_file" {
        parameters: [name: Identifier, directory: Identifier],
    }
}

impl DataSyntax for DIFile {
    fn parse(p: &mut Parser<'_>) -> Result<(Identifier, Identifier), Diagnostic> {
        let name = p.spelled_value()?;
        p.expect_keyword("in")?;
        Ok((name, p.spelled_value()?))
    }

    fn print(self, p: &mut Printer<'_>) {
        p.attribute(self.name(p.context()).into());
        p.text(" in ");
        p.attribute(self.directory(p.context()).into());
    }
}
