//! The enums that are stored as attributes of the dialect, as in `#llvm.linkage<weak>`.

use crate::context::{Attribute, Context, InvalidValue, Registry};
use crate::define_data;
use crate::definition::{AsAttribute, Spelling};
use crate::diagnostic::Diagnostic;
use crate::text::{DataSyntax, Parser, Printer};

/// Declares enums, the private attributes that store them, and the function that registers those.
macro_rules! keywords {
    ($(
        $(#[$meta:meta])*
        pub enum $name:ident in $stored:ident = $attribute:literal {
            $($(#[$doc:meta])* $case:ident = $value:literal as $keyword:literal,)*
        }
    )*) => {
        pub(super) fn register(registry: &mut Registry) {
            $(registry.add_data::<$stored>();)*
        }
    $(
        $(#[$meta])*
        #[doc = concat!("\nAs an [attribute](AsAttribute), it is `#", $attribute, "<...>`.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$doc])* $case = $value,)*
        }

        impl $name {
            /// Each case with its keyword, for [`Parser::one_of`].
            pub const CASES: &'static [(&'static str, Self)] = &[$(($keyword, Self::$case)),*];

            /// How custom syntax writes it.
            pub fn keyword(self) -> &'static str {
                match self {
                    $(Self::$case => $keyword,)*
                }
            }

            fn from_code(code: u32) -> Option<Self> {
                match code {
                    $($value => Some(Self::$case),)*
                    _ => None,
                }
            }
        }

        impl AsAttribute for $name {
            const SUMMARY: &'static str = concat!("an '#", $attribute, "'");
            const SPELLING: Spelling = Spelling::Body($attribute);

            fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
                Self::from_code(attribute.cast::<$stored>(ctx)?.code(ctx))
            }

            fn try_into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
                $stored::new(ctx, self as u32).map(|stored| *stored)
            }
        }

        define_data! {
            struct $stored: Attribute = $attribute {
                parameters: [code: u32],
                verify: |_, code| match $name::from_code(code) {
                    Some(_) => Ok(()),
                    None => Err(InvalidValue::new("the number stands for no keyword")),
                },
            }
        }

        impl DataSyntax for $stored {
            fn parse(parser: &mut Parser<'_>) -> Result<(u32,), Diagnostic> {
                Ok((parser.one_of($name::CASES)? as u32,))
            }

            fn print(self, printer: &mut Printer<'_>) {
                let case = $name::from_code(self.code(printer.context()));
                printer.keyword_or_string(case.expect("it has been verified").keyword().as_bytes());
            }
        }
    )*};
}

keywords! {
    /// How the linker treats a global or a function.
    pub enum Linkage in StoredLinkage = "llvm.linkage" {
        /// Other modules can refer to it.
        External = 0 as "external",
        /// The definition is a copy for the optimiser, and is not emitted.
        AvailableExternally = 1 as "available_externally",
        /// It is merged with others of its name, and may be dropped if it is unused.
        Linkonce = 2 as "linkonce",
        /// The same, and all of those are equivalent.
        LinkonceOdr = 3 as "linkonce_odr",
        /// It is merged with others of its name, and is always kept.
        Weak = 4 as "weak",
        /// The same, and all of those are equivalent.
        WeakOdr = 5 as "weak_odr",
        /// It is an array that is joined to others of its name.
        Appending = 6 as "appending",
        /// Only this module can refer to it.
        Internal = 7 as "internal",
        /// The same, and the object file has no symbol for it.
        Private = 8 as "private",
        /// It is a declaration whose address is null if nothing defines it.
        ExternWeak = 9 as "extern_weak",
        /// It is a tentative definition, as C has them.
        Common = 10 as "common",
    }

    /// Whether a call reuses the frame of its caller.
    pub enum TailCallKind in StoredTailCallKind = "llvm.tailcallkind" {
        /// Nothing is known.
        None = 0 as "none",
        /// It may.
        Tail = 1 as "tail",
        /// It must.
        MustTail = 2 as "musttail",
        /// It must not.
        NoTail = 3 as "notail",
    }

    /// When a function keeps a frame pointer.
    pub enum FramePointerKind in StoredFramePointerKind = "llvm.framePointerKind" {
        /// Only if it needs one.
        None = 0 as "none",
        /// If it calls another.
        NonLeaf = 1 as "non-leaf",
        /// Always.
        All = 2 as "all",
        /// It need not, but uses the register for nothing else.
        Reserved = 3 as "reserved",
        /// If it calls another. Otherwise the register is free.
        NonLeafNoReserve = 4 as "non-leaf-no-reserve",
    }

    /// Which unwind tables a function gets.
    pub enum UWTableKind in StoredUWTableKind = "llvm.uwtableKind" {
        /// No tables.
        None = 0 as "none",
        /// Tables that hold at calls.
        Sync = 1 as "sync",
        /// Tables that hold at every instruction.
        Async = 2 as "async",
    }

    /// A calling convention, with LLVM's number for it.
    pub enum CConv in StoredCConv = "llvm.cconv" {
        /// The C convention.
        C = 0 as "ccc",
        /// LLVM's `Fast`.
        Fast = 8 as "fastcc",
        /// LLVM's `Cold`.
        Cold = 9 as "coldcc",
        /// LLVM's `GHC`.
        Ghc = 10 as "cc_10",
        /// LLVM's `HiPE`.
        Hipe = 11 as "cc_11",
        /// LLVM's `AnyReg`.
        AnyReg = 13 as "anyregcc",
        /// LLVM's `PreserveMost`.
        PreserveMost = 14 as "preserve_mostcc",
        /// LLVM's `PreserveAll`.
        PreserveAll = 15 as "preserve_allcc",
        /// LLVM's `Swift`.
        Swift = 16 as "swiftcc",
        /// LLVM's `CXX_FAST_TLS`.
        CxxFastTls = 17 as "cxx_fast_tlscc",
        /// LLVM's `Tail`.
        Tail = 18 as "tailcc",
        /// LLVM's `CFGuard_Check`.
        CfGuardCheck = 19 as "cfguard_checkcc",
        /// LLVM's `SwiftTail`.
        SwiftTail = 20 as "swifttailcc",
        /// LLVM's `X86_StdCall`.
        X86StdCall = 64 as "x86_stdcallcc",
        /// LLVM's `X86_FastCall`.
        X86FastCall = 65 as "x86_fastcallcc",
        /// LLVM's `ARM_APCS`.
        ArmApcs = 66 as "arm_apcscc",
        /// LLVM's `ARM_AAPCS`.
        ArmAapcs = 67 as "arm_aapcscc",
        /// LLVM's `ARM_AAPCS_VFP`.
        ArmAapcsVfp = 68 as "arm_aapcs_vfpcc",
        /// LLVM's `MSP430_INTR`.
        Msp430Intr = 69 as "msp430_intrcc",
        /// LLVM's `X86_ThisCall`.
        X86ThisCall = 70 as "x86_thiscallcc",
        /// LLVM's `PTX_Kernel`.
        PtxKernel = 71 as "ptx_kernelcc",
        /// LLVM's `PTX_Device`.
        PtxDevice = 72 as "ptx_devicecc",
        /// LLVM's `SPIR_FUNC`.
        SpirFunc = 75 as "spir_funccc",
        /// LLVM's `SPIR_KERNEL`.
        SpirKernel = 76 as "spir_kernelcc",
        /// LLVM's `Intel_OCL_BI`.
        IntelOclBi = 77 as "intel_ocl_bicc",
        /// LLVM's `X86_64_SysV`.
        X8664SysV = 78 as "x86_64_sysvcc",
        /// LLVM's `Win64`.
        Win64 = 79 as "win64cc",
        /// LLVM's `X86_VectorCall`.
        X86VectorCall = 80 as "x86_vectorcallcc",
        /// LLVM's `DUMMY_HHVM`.
        Hhvm = 81 as "hhvmcc",
        /// LLVM's `DUMMY_HHVM_C`.
        HhvmC = 82 as "hhvm_ccc",
        /// LLVM's `X86_INTR`.
        X86Intr = 83 as "x86_intrcc",
        /// LLVM's `AVR_INTR`.
        AvrIntr = 84 as "avr_intrcc",
        /// LLVM's `AVR_BUILTIN`.
        AvrBuiltin = 86 as "avr_builtincc",
        /// LLVM's `AMDGPU_VS`.
        AmdgpuVs = 87 as "amdgpu_vscc",
        /// LLVM's `AMDGPU_GS`.
        AmdgpuGs = 88 as "amdgpu_gscc",
        /// LLVM's `AMDGPU_CS`.
        AmdgpuCs = 90 as "amdgpu_cscc",
        /// LLVM's `AMDGPU_KERNEL`.
        AmdgpuKernel = 91 as "amdgpu_kernelcc",
        /// LLVM's `X86_RegCall`.
        X86RegCall = 92 as "x86_regcallcc",
        /// LLVM's `AMDGPU_HS`.
        AmdgpuHs = 93 as "amdgpu_hscc",
        /// LLVM's `MSP430_BUILTIN`.
        Msp430Builtin = 94 as "msp430_builtincc",
        /// LLVM's `AMDGPU_LS`.
        AmdgpuLs = 95 as "amdgpu_lscc",
        /// LLVM's `AMDGPU_ES`.
        AmdgpuEs = 96 as "amdgpu_escc",
        /// LLVM's `AArch64_VectorCall`.
        AArch64VectorCall = 97 as "aarch64_vectorcallcc",
        /// LLVM's `AArch64_SVE_VectorCall`.
        AArch64SveVectorCall = 98 as "aarch64_sve_vectorcallcc",
        /// LLVM's `WASM_EmscriptenInvoke`.
        WasmEmscriptenInvoke = 99 as "wasm_emscripten_invokecc",
        /// LLVM's `AMDGPU_Gfx`.
        AmdgpuGfx = 100 as "amdgpu_gfxcc",
        /// LLVM's `M68k_INTR`.
        M68kIntr = 101 as "m68k_intrcc",
    }
}
