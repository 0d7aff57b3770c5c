//! The forms in which the tool can write a program.

use std::io::{self, Write};

use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::pass::Timing;
use crate::text::PrintOptions;

/// A value of `--emit`.
#[derive(Clone, Copy)]
pub(super) enum Emit {
    Mlir,
    #[cfg(feature = "llvm")]
    Llvm,
}

/// A program that is ready to be written. Only the writing itself can still fail.
pub(super) enum Product {
    /// It is printed as it is written.
    Module(Op),
    #[cfg(feature = "llvm")]
    Bytes(Vec<u8>),
}

impl Emit {
    /// The forms that this build has. The first is the default.
    pub(super) const ALL: &[(&str, Self)] = &[
        ("mlir", Self::Mlir),
        #[cfg(feature = "llvm")]
        ("llvm", Self::Llvm),
    ];

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(known, _)| *known == name).map(|&(_, emit)| emit)
    }

    #[cfg_attr(not(feature = "llvm"), expect(unused_variables))]
    pub(super) fn prepare(
        self,
        ir: &mut Ir,
        module: Op,
        timing: &mut Timing,
    ) -> Result<Product, Diagnostic> {
        match self {
            Self::Mlir => Ok(Product::Module(module)),
            #[cfg(feature = "llvm")]
            Self::Llvm => {
                let text = timing.measure("Export", || crate::target::llvm::export(ir, module))?;
                Ok(Product::Bytes(text.into_bytes()))
            }
        }
    }
}

impl Product {
    pub(super) fn write_to(
        &self,
        ir: &Ir,
        options: PrintOptions,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match self {
            Self::Module(module) => {
                module.display(ir).with_options(options).write_to(&mut *out)?;
                writeln!(out)
            }
            #[cfg(feature = "llvm")]
            Self::Bytes(bytes) => out.write_all(bytes),
        }
    }
}
