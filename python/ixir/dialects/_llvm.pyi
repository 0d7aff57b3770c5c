# Written by python/generate_dialects.py.
# fmt: off
# ruff: noqa
# mypy: disable-error-code="assignment, misc"
import builtins as _b
import enum as _enum
import typing as _t

from .. import ir as _ir
from ..ir._ops import _Accessor as _Part
from ._define import _Point

_Operand: _t.TypeAlias = _ir.Value | _ir.Operation | _ir.OpResultList
_Operands: _t.TypeAlias = _Operand | _t.Iterable[_Operand | _t.Iterable[_Operand]]
_Loc: _t.TypeAlias = _ir.Location | None

__all__ = ["ACosOp", "AShrOp", "ASinOp", "ATan2Op", "ATanOp", "AbsOp", "AddOp", "AddrSpaceCastOp", "AddressOfOp", "AliasOp", "AllocaOp", "AndOp", "Annotation", "AsmDialect", "AssumeOp", "AtomicBinOp", "AtomicCmpXchgOp", "AtomicOrdering", "AtomicRMWOp", "BitReverseOp", "BitcastOp", "BlockAddressOp", "BlockTagOp", "BrOp", "ByteSwapOp", "CConv", "CallIntrinsicOp", "CallOp", "Comdat", "ComdatOp", "ComdatSelectorOp", "CondBrOp", "ConstantOp", "ConstrainedFPExtIntr", "ConstrainedFPTruncIntr", "ConstrainedSIToFP", "ConstrainedUIToFP", "CopySignOp", "CoroAlignOp", "CoroBeginOp", "CoroEndOp", "CoroFreeOp", "CoroIdOp", "CoroPromiseOp", "CoroResumeOp", "CoroSaveOp", "CoroSizeOp", "CoroSuspendOp", "CosOp", "CoshOp", "CountLeadingZerosOp", "CountTrailingZerosOp", "CtPopOp", "DIALECT_NAMESPACE", "DIEmissionKind", "DIFlags", "DINameTableKind", "DISubprogramFlags", "DSOLocalEquivalentOp", "DbgDeclareOp", "DbgLabelOp", "DbgValueOp", "DebugTrap", "EhTypeidForOp", "Exp10Op", "Exp2Op", "ExpOp", "ExpectOp", "ExpectWithProbabilityOp", "ExtractElementOp", "ExtractValueOp", "FAbsOp", "FAddOp", "FCeilOp", "FCmpOp", "FCmpPredicate", "FDivOp", "FFloorOp", "FMAOp", "FMulAddOp", "FMulOp", "FNegOp", "FPExceptionBehavior", "FPExtOp", "FPToSIOp", "FPToUIOp", "FPTruncOp", "FRemOp", "FSubOp", "FTruncOp", "FastmathFlags", "FenceOp", "FractionExpOp", "FramePointerKind", "FreezeOp", "FshlOp", "FshrOp", "GEPNoWrapFlags", "GEPOp", "GetActiveLaneMaskOp", "GlobalCtorsOp", "GlobalDtorsOp", "GlobalOp", "ICmpOp", "ICmpPredicate", "IFuncOp", "IndirectBrOp", "InlineAsmOp", "InsertElementOp", "InsertValueOp", "IntToPtrOp", "IntegerOverflowFlags", "InvariantEndOp", "InvariantStartOp", "InvokeOp", "IsConstantOp", "IsFPClass", "LLVMFuncOp", "LShrOp", "LandingpadOp", "LaunderInvariantGroupOp", "LifetimeEndOp", "LifetimeStartOp", "Linkage", "LinkerOptionsOp", "LlrintOp", "LlroundOp", "LoadExpOp", "LoadOp", "Log10Op", "Log2Op", "LogOp", "LrintOp", "LroundOp", "MaskedLoadOp", "MaskedStoreOp", "MatrixColumnMajorLoadOp", "MatrixColumnMajorStoreOp", "MatrixMultiplyOp", "MatrixTransposeOp", "MaxNumOp", "MaximumOp", "MemcpyInlineOp", "MemcpyOp", "MemmoveOp", "MemsetInlineOp", "MemsetOp", "MinNumOp", "MinimumOp", "ModFlagBehavior", "ModRefInfo", "ModuleFlagsOp", "MulOp", "NearbyintOp", "NoAliasScopeDeclOp", "NoneTokenOp", "OrOp", "PoisonOp", "PowIOp", "PowOp", "Prefetch", "ProfileSummaryFormatKind", "PtrAnnotation", "PtrMaskOp", "PtrToIntOp", "ResumeOp", "ReturnOp", "RintOp", "RoundEvenOp", "RoundOp", "RoundingMode", "SAddSat", "SAddWithOverflowOp", "SCmpOp", "SDivOp", "SExtOp", "SIToFPOp", "SMaxOp", "SMinOp", "SMulWithOverflowOp", "SRemOp", "SSACopyOp", "SSHLSat", "SSubSat", "SSubWithOverflowOp", "SelectOp", "ShlOp", "ShuffleVectorOp", "SinOp", "SincosOp", "SinhOp", "SqrtOp", "StackRestoreOp", "StackSaveOp", "StepVectorOp", "StoreOp", "StripInvariantGroupOp", "SubOp", "SwitchOp", "TailCallKind", "TanOp", "TanhOp", "ThreadlocalAddressOp", "Trap", "TruncOp", "UAddSat", "UAddWithOverflowOp", "UBSanTrap", "UCmpOp", "UDivOp", "UIToFPOp", "UMaxOp", "UMinOp", "UMulWithOverflowOp", "URemOp", "USHLSat", "USubSat", "USubWithOverflowOp", "UWTableKind", "UndefOp", "UnnamedAddr", "UnreachableOp", "VPAShrOp", "VPAddOp", "VPAndOp", "VPFAddOp", "VPFDivOp", "VPFMulAddOp", "VPFMulOp", "VPFNegOp", "VPFPExtOp", "VPFPToSIOp", "VPFPToUIOp", "VPFPTruncOp", "VPFRemOp", "VPFSubOp", "VPFmaOp", "VPIntToPtrOp", "VPLShrOp", "VPLoadOp", "VPMergeMinOp", "VPMulOp", "VPOrOp", "VPPtrToIntOp", "VPReduceAddOp", "VPReduceAndOp", "VPReduceFAddOp", "VPReduceFMaxOp", "VPReduceFMinOp", "VPReduceFMulOp", "VPReduceMulOp", "VPReduceOrOp", "VPReduceSMaxOp", "VPReduceSMinOp", "VPReduceUMaxOp", "VPReduceUMinOp", "VPReduceXorOp", "VPSDivOp", "VPSExtOp", "VPSIToFPOp", "VPSMaxOp", "VPSMinOp", "VPSRemOp", "VPSelectMinOp", "VPShlOp", "VPStoreOp", "VPStridedLoadOp", "VPStridedStoreOp", "VPSubOp", "VPTruncOp", "VPUDivOp", "VPUIToFPOp", "VPUMaxOp", "VPUMinOp", "VPURemOp", "VPXorOp", "VPZExtOp", "VaArgOp", "VaCopyOp", "VaEndOp", "VaStartOp", "VarAnnotation", "Visibility", "XOrOp", "ZExtOp", "ZeroOp", "add", "addrspacecast", "alloca", "and_", "ashr", "atomicrmw", "bitcast", "blockaddress", "blocktag", "br", "call", "call_intrinsic", "cmpxchg", "comdat", "comdat_selector", "cond_br", "dso_local_equivalent", "extractelement", "extractvalue", "fadd", "fcmp", "fdiv", "fence", "fmul", "fneg", "fpext", "fptosi", "fptoui", "fptrunc", "freeze", "frem", "fsub", "func", "getelementptr", "icmp", "indirectbr", "inline_asm", "insertelement", "insertvalue", "intr_abs", "intr_acos", "intr_annotation", "intr_asin", "intr_assume", "intr_atan", "intr_atan2", "intr_bitreverse", "intr_bswap", "intr_ceil", "intr_copysign", "intr_coro_align", "intr_coro_begin", "intr_coro_end", "intr_coro_free", "intr_coro_id", "intr_coro_promise", "intr_coro_resume", "intr_coro_save", "intr_coro_size", "intr_coro_suspend", "intr_cos", "intr_cosh", "intr_ctlz", "intr_ctpop", "intr_cttz", "intr_dbg_declare", "intr_dbg_label", "intr_dbg_value", "intr_debugtrap", "intr_eh_typeid_for", "intr_exp", "intr_exp10", "intr_exp2", "intr_expect", "intr_expect_with_probability", "intr_experimental_constrained_fpext", "intr_experimental_constrained_fptrunc", "intr_experimental_constrained_sitofp", "intr_experimental_constrained_uitofp", "intr_experimental_noalias_scope_decl", "intr_experimental_vp_strided_load", "intr_experimental_vp_strided_store", "intr_fabs", "intr_floor", "intr_fma", "intr_fmuladd", "intr_frexp", "intr_fshl", "intr_fshr", "intr_get_active_lane_mask", "intr_invariant_end", "intr_invariant_start", "intr_is_constant", "intr_is_fpclass", "intr_launder_invariant_group", "intr_ldexp", "intr_lifetime_end", "intr_lifetime_start", "intr_llrint", "intr_llround", "intr_log", "intr_log10", "intr_log2", "intr_lrint", "intr_lround", "intr_masked_compressstore", "intr_masked_expandload", "intr_masked_gather", "intr_masked_load", "intr_masked_scatter", "intr_masked_store", "intr_matrix_column_major_load", "intr_matrix_column_major_store", "intr_matrix_multiply", "intr_matrix_transpose", "intr_maximum", "intr_maxnum", "intr_memcpy", "intr_memcpy_inline", "intr_memmove", "intr_memset", "intr_memset_inline", "intr_minimum", "intr_minnum", "intr_nearbyint", "intr_pow", "intr_powi", "intr_prefetch", "intr_ptr_annotation", "intr_ptrmask", "intr_rint", "intr_round", "intr_roundeven", "intr_sadd_sat", "intr_sadd_with_overflow", "intr_scmp", "intr_sin", "intr_sincos", "intr_sinh", "intr_smax", "intr_smin", "intr_smul_with_overflow", "intr_sqrt", "intr_ssa_copy", "intr_sshl_sat", "intr_ssub_sat", "intr_ssub_with_overflow", "intr_stackrestore", "intr_stacksave", "intr_stepvector", "intr_strip_invariant_group", "intr_tan", "intr_tanh", "intr_threadlocal_address", "intr_trap", "intr_trunc", "intr_uadd_sat", "intr_uadd_with_overflow", "intr_ubsantrap", "intr_ucmp", "intr_umax", "intr_umin", "intr_umul_with_overflow", "intr_ushl_sat", "intr_usub_sat", "intr_usub_with_overflow", "intr_vacopy", "intr_vaend", "intr_var_annotation", "intr_vastart", "intr_vector_deinterleave2", "intr_vector_extract", "intr_vector_insert", "intr_vector_interleave2", "intr_vector_reduce_add", "intr_vector_reduce_and", "intr_vector_reduce_fadd", "intr_vector_reduce_fmax", "intr_vector_reduce_fmaximum", "intr_vector_reduce_fmin", "intr_vector_reduce_fminimum", "intr_vector_reduce_fmul", "intr_vector_reduce_mul", "intr_vector_reduce_or", "intr_vector_reduce_smax", "intr_vector_reduce_smin", "intr_vector_reduce_umax", "intr_vector_reduce_umin", "intr_vector_reduce_xor", "intr_vp_add", "intr_vp_and", "intr_vp_ashr", "intr_vp_fadd", "intr_vp_fdiv", "intr_vp_fma", "intr_vp_fmul", "intr_vp_fmuladd", "intr_vp_fneg", "intr_vp_fpext", "intr_vp_fptosi", "intr_vp_fptoui", "intr_vp_fptrunc", "intr_vp_frem", "intr_vp_fsub", "intr_vp_inttoptr", "intr_vp_load", "intr_vp_lshr", "intr_vp_merge", "intr_vp_mul", "intr_vp_or", "intr_vp_ptrtoint", "intr_vp_reduce_add", "intr_vp_reduce_and", "intr_vp_reduce_fadd", "intr_vp_reduce_fmax", "intr_vp_reduce_fmin", "intr_vp_reduce_fmul", "intr_vp_reduce_mul", "intr_vp_reduce_or", "intr_vp_reduce_smax", "intr_vp_reduce_smin", "intr_vp_reduce_umax", "intr_vp_reduce_umin", "intr_vp_reduce_xor", "intr_vp_sdiv", "intr_vp_select", "intr_vp_sext", "intr_vp_shl", "intr_vp_sitofp", "intr_vp_smax", "intr_vp_smin", "intr_vp_srem", "intr_vp_store", "intr_vp_sub", "intr_vp_trunc", "intr_vp_udiv", "intr_vp_uitofp", "intr_vp_umax", "intr_vp_umin", "intr_vp_urem", "intr_vp_xor", "intr_vp_zext", "intr_vscale", "inttoptr", "invoke", "landingpad", "linker_options", "load", "lshr", "masked_compressstore", "masked_expandload", "masked_gather", "masked_scatter", "mlir_addressof", "mlir_alias", "mlir_global", "mlir_global_ctors", "mlir_global_dtors", "mlir_ifunc", "mlir_none", "mlir_poison", "mlir_undef", "mlir_zero", "module_flags", "mul", "or_", "ptrtoint", "resume", "return_", "sdiv", "select", "sext", "shl", "shufflevector", "sitofp", "srem", "store", "sub", "switch", "trunc", "udiv", "uitofp", "unreachable", "urem", "va_arg", "vector_deinterleave2", "vector_extract", "vector_insert", "vector_interleave2", "vector_reduce_add", "vector_reduce_and", "vector_reduce_fadd", "vector_reduce_fmax", "vector_reduce_fmaximum", "vector_reduce_fmin", "vector_reduce_fminimum", "vector_reduce_fmul", "vector_reduce_mul", "vector_reduce_or", "vector_reduce_smax", "vector_reduce_smin", "vector_reduce_umax", "vector_reduce_umin", "vector_reduce_xor", "vscale", "xor", "zext"]

DIALECT_NAMESPACE: _b.str

class AsmDialect(_enum.IntEnum):
    AD_ATT = 0
    AD_Intel = 1

class AtomicBinOp(_enum.IntEnum):
    xchg = 0
    add = 1
    sub = 2
    _and = 3
    nand = 4
    _or = 5
    _xor = 6
    max = 7
    min = 8
    umax = 9
    umin = 10
    fadd = 11
    fsub = 12
    fmax = 13
    fmin = 14
    uinc_wrap = 15
    udec_wrap = 16
    usub_cond = 17
    usub_sat = 18
    fmaximum = 19
    fminimum = 20

class AtomicOrdering(_enum.IntEnum):
    not_atomic = 0
    unordered = 1
    monotonic = 2
    acquire = 4
    release = 5
    acq_rel = 6
    seq_cst = 7

class CConv(_enum.IntEnum):
    C = 0
    Fast = 8
    Cold = 9
    GHC = 10
    HiPE = 11
    AnyReg = 13
    PreserveMost = 14
    PreserveAll = 15
    Swift = 16
    CXX_FAST_TLS = 17
    Tail = 18
    CFGuard_Check = 19
    SwiftTail = 20
    X86_StdCall = 64
    X86_FastCall = 65
    ARM_APCS = 66
    ARM_AAPCS = 67
    ARM_AAPCS_VFP = 68
    MSP430_INTR = 69
    X86_ThisCall = 70
    PTX_Kernel = 71
    PTX_Device = 72
    SPIR_FUNC = 75
    SPIR_KERNEL = 76
    Intel_OCL_BI = 77
    X86_64_SysV = 78
    Win64 = 79
    X86_VectorCall = 80
    DUMMY_HHVM = 81
    DUMMY_HHVM_C = 82
    X86_INTR = 83
    AVR_INTR = 84
    AVR_BUILTIN = 86
    AMDGPU_VS = 87
    AMDGPU_GS = 88
    AMDGPU_CS = 90
    AMDGPU_KERNEL = 91
    X86_RegCall = 92
    AMDGPU_HS = 93
    MSP430_BUILTIN = 94
    AMDGPU_LS = 95
    AMDGPU_ES = 96
    AArch64_VectorCall = 97
    AArch64_SVE_VectorCall = 98
    WASM_EmscriptenInvoke = 99
    AMDGPU_Gfx = 100
    M68k_INTR = 101

class Comdat(_enum.IntEnum):
    Any = 0
    ExactMatch = 1
    Largest = 2
    NoDeduplicate = 3
    SameSize = 4

class DIEmissionKind(_enum.IntEnum):
    None_ = 0
    Full = 1
    LineTablesOnly = 2
    DebugDirectivesOnly = 3

class DIFlags(_enum.IntFlag):
    Zero = 0
    Bit0 = 1
    Bit1 = 2
    Private = 1
    Protected = 2
    Public = 3
    FwdDecl = 4
    AppleBlock = 8
    ReservedBit4 = 16
    Virtual = 32
    Artificial = 64
    Explicit = 128
    Prototyped = 256
    ObjcClassComplete = 512
    ObjectPointer = 1024
    Vector = 2048
    StaticMember = 4096
    LValueReference = 8192
    RValueReference = 16384
    ExportSymbols = 32768
    SingleInheritance = 65536
    MultipleInheritance = 65536
    VirtualInheritance = 65536
    IntroducedVirtual = 262144
    BitField = 524288
    NoReturn = 1048576
    TypePassByValue = 4194304
    TypePassByReference = 8388608
    EnumClass = 16777216
    Thunk = 33554432
    NonTrivial = 67108864
    BigEndian = 134217728
    LittleEndian = 268435456
    AllCallsDescribed = 536870912

class DINameTableKind(_enum.IntEnum):
    Default = 0
    GNU = 1
    None_ = 2
    Apple = 3

class DISubprogramFlags(_enum.IntFlag):
    Virtual = 1
    PureVirtual = 2
    LocalToUnit = 4
    Definition = 8
    Optimized = 16
    Pure = 32
    Elemental = 64
    Recursive = 128
    MainSubprogram = 256
    Deleted = 512
    ObjCDirect = 2048

class FCmpPredicate(_enum.IntEnum):
    _false = 0
    oeq = 1
    ogt = 2
    oge = 3
    olt = 4
    ole = 5
    one = 6
    ord = 7
    ueq = 8
    ugt = 9
    uge = 10
    ult = 11
    ule = 12
    une = 13
    uno = 14
    _true = 15

class FPExceptionBehavior(_enum.IntEnum):
    Ignore = 0
    MayTrap = 1
    Strict = 2

class FastmathFlags(_enum.IntFlag):
    none = 0
    nnan = 1
    ninf = 2
    nsz = 4
    arcp = 8
    contract = 16
    afn = 32
    reassoc = 64
    fast = 127

class FramePointerKind(_enum.IntEnum):
    None_ = 0
    NonLeaf = 1
    All = 2
    Reserved = 3
    NonLeafNoReserve = 4

class GEPNoWrapFlags(_enum.IntFlag):
    none = 0
    inboundsFlag = 1
    nusw = 2
    nuw = 4
    inbounds = 3

class ICmpPredicate(_enum.IntEnum):
    eq = 0
    ne = 1
    slt = 2
    sle = 3
    sgt = 4
    sge = 5
    ult = 6
    ule = 7
    ugt = 8
    uge = 9

class IntegerOverflowFlags(_enum.IntFlag):
    none = 0
    nsw = 1
    nuw = 2

class Linkage(_enum.IntEnum):
    External = 0
    AvailableExternally = 1
    Linkonce = 2
    LinkonceODR = 3
    Weak = 4
    WeakODR = 5
    Appending = 6
    Internal = 7
    Private = 8
    ExternWeak = 9
    Common = 10

class ModFlagBehavior(_enum.IntEnum):
    Error = 1
    Warning = 2
    Require = 3
    Override = 4
    Append = 5
    AppendUnique = 6
    Max = 7
    Min = 8

class ModRefInfo(_enum.IntEnum):
    NoModRef = 0
    Ref = 1
    Mod = 2
    ModRef = 3

class ProfileSummaryFormatKind(_enum.IntEnum):
    SampleProfile = 0
    InstrProf = 1
    CSInstrProf = 2

class RoundingMode(_enum.IntEnum):
    TowardZero = 0
    NearestTiesToEven = 1
    TowardPositive = 2
    TowardNegative = 3
    NearestTiesToAway = 4
    Dynamic = 7
    Invalid = -1

class TailCallKind(_enum.IntEnum):
    None_ = 0
    NoTail = 3
    MustTail = 2
    Tail = 1

class UWTableKind(_enum.IntEnum):
    None_ = 0
    Sync = 1
    Async = 2

class UnnamedAddr(_enum.IntEnum):
    None_ = 0
    Local = 1
    Global = 2

class Visibility(_enum.IntEnum):
    Default = 0
    Hidden = 1
    Protected = 2

class AddOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    overflowFlags: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, overflowFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def add(lhs: _Operand, rhs: _Operand, *, overflow_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AddrSpaceCastOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def addrspacecast(res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AllocaOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arraySize: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    alignment: _Part[_ir.Attribute | None]
    elem_type: _Part[_ir.Attribute]
    inalloca: _Part[_b.bool]
    def __new__(cls, res: _ir.Type, arraySize: _Operand, elem_type: _t.Any, *, alignment: _t.Any = None, inalloca: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def alloca(res: _ir.Type, array_size: _Operand, elem_type: _t.Any, *, alignment: _t.Any = None, inalloca: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AndOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def and_(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AShrOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    isExact: _Part[_b.bool]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, isExact: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def ashr(lhs: _Operand, rhs: _Operand, *, is_exact: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AtomicRMWOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    ptr: _Part[_ir.Value]
    val: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    bin_op: _Part[_ir.Attribute]
    ordering: _Part[_ir.Attribute]
    syncscope: _Part[_ir.Attribute | None]
    alignment: _Part[_ir.Attribute | None]
    volatile_: _Part[_b.bool]
    access_groups: _Part[_ir.Attribute | None]
    alias_scopes: _Part[_ir.Attribute | None]
    noalias_scopes: _Part[_ir.Attribute | None]
    tbaa: _Part[_ir.Attribute | None]
    def __new__(cls, bin_op: _t.Any, ptr: _Operand, val: _Operand, ordering: _t.Any, *, syncscope: _t.Any = None, alignment: _t.Any = None, volatile_: _t.Any = None, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def atomicrmw(bin_op: _t.Any, ptr: _Operand, val: _Operand, ordering: _t.Any, *, syncscope: _t.Any = None, alignment: _t.Any = None, volatile_: _t.Any = None, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class BitcastOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def bitcast(res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class BlockAddressOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    block_addr: _Part[_ir.Attribute]
    def __new__(cls, res: _ir.Type, block_addr: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def blockaddress(res: _ir.Type, block_addr: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class BlockTagOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    tag: _Part[_ir.Attribute]
    def __new__(cls, tag: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def blocktag(tag: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> BlockTagOp: ...

class BrOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    destOperands: _Part[_b.list[_ir.Value]]
    dest: _Part[_ir.Block]
    loop_annotation: _Part[_ir.Attribute | None]
    def __new__(cls, destOperands: _Operands, dest: _ir.Block, *, loop_annotation: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def br(dest_operands: _Operands, dest: _ir.Block, *, loop_annotation: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> BrOp: ...

class CallOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    callee_operands: _Part[_b.list[_ir.Value]]
    op_bundle_operands: _Part[_b.list[_ir.Value]]
    result: _Part[_ir.OpResult | None]
    var_callee_type: _Part[_ir.Attribute | None]
    callee: _Part[_ir.Attribute | None]
    fastmathFlags: _Part[_ir.Attribute | None]
    CConv: _Part[_ir.Attribute | None]
    TailCallKind: _Part[_ir.Attribute | None]
    memory_effects: _Part[_ir.Attribute | None]
    convergent: _Part[_b.bool]
    no_unwind: _Part[_b.bool]
    will_return: _Part[_b.bool]
    op_bundle_sizes: _Part[_ir.Attribute]
    op_bundle_tags: _Part[_ir.Attribute | None]
    arg_attrs: _Part[_ir.Attribute | None]
    res_attrs: _Part[_ir.Attribute | None]
    no_inline: _Part[_b.bool]
    always_inline: _Part[_b.bool]
    inline_hint: _Part[_b.bool]
    access_groups: _Part[_ir.Attribute | None]
    alias_scopes: _Part[_ir.Attribute | None]
    noalias_scopes: _Part[_ir.Attribute | None]
    tbaa: _Part[_ir.Attribute | None]
    def __new__(cls, result: _ir.Type | None, callee_operands: _Operands, op_bundle_operands: _Operands, op_bundle_sizes: _t.Any, *, var_callee_type: _t.Any = None, callee: _t.Any = None, fastmathFlags: _t.Any = None, CConv: _t.Any = None, TailCallKind: _t.Any = None, memory_effects: _t.Any = None, convergent: _t.Any = None, no_unwind: _t.Any = None, will_return: _t.Any = None, op_bundle_tags: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, no_inline: _t.Any = None, always_inline: _t.Any = None, inline_hint: _t.Any = None, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def call(result: _ir.Type | None, callee_operands: _Operands, op_bundle_operands: _Operands, op_bundle_sizes: _t.Any, *, var_callee_type: _t.Any = None, callee: _t.Any = None, fastmath_flags: _t.Any = None, c_conv: _t.Any = None, tail_call_kind: _t.Any = None, memory_effects: _t.Any = None, convergent: _t.Any = None, no_unwind: _t.Any = None, will_return: _t.Any = None, op_bundle_tags: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, no_inline: _t.Any = None, always_inline: _t.Any = None, inline_hint: _t.Any = None, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Any: ...

class CallIntrinsicOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    args: _Part[_b.list[_ir.Value]]
    op_bundle_operands: _Part[_b.list[_ir.Value]]
    results_: _Part[_ir.OpResult | None]
    intrin: _Part[_ir.Attribute]
    fastmathFlags: _Part[_ir.Attribute | None]
    op_bundle_sizes: _Part[_ir.Attribute]
    op_bundle_tags: _Part[_ir.Attribute | None]
    arg_attrs: _Part[_ir.Attribute | None]
    res_attrs: _Part[_ir.Attribute | None]
    def __new__(cls, results_: _ir.Type | None, intrin: _t.Any, args: _Operands, op_bundle_operands: _Operands, op_bundle_sizes: _t.Any, *, fastmathFlags: _t.Any = None, op_bundle_tags: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def call_intrinsic(results_: _ir.Type | None, intrin: _t.Any, args: _Operands, op_bundle_operands: _Operands, op_bundle_sizes: _t.Any, *, fastmath_flags: _t.Any = None, op_bundle_tags: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Any: ...

class AtomicCmpXchgOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    ptr: _Part[_ir.Value]
    cmp: _Part[_ir.Value]
    val: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    success_ordering: _Part[_ir.Attribute]
    failure_ordering: _Part[_ir.Attribute]
    syncscope: _Part[_ir.Attribute | None]
    alignment: _Part[_ir.Attribute | None]
    weak: _Part[_b.bool]
    volatile_: _Part[_b.bool]
    access_groups: _Part[_ir.Attribute | None]
    alias_scopes: _Part[_ir.Attribute | None]
    noalias_scopes: _Part[_ir.Attribute | None]
    tbaa: _Part[_ir.Attribute | None]
    def __new__(cls, ptr: _Operand, cmp: _Operand, val: _Operand, success_ordering: _t.Any, failure_ordering: _t.Any, *, syncscope: _t.Any = None, alignment: _t.Any = None, weak: _t.Any = None, volatile_: _t.Any = None, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def cmpxchg(ptr: _Operand, cmp: _Operand, val: _Operand, success_ordering: _t.Any, failure_ordering: _t.Any, *, syncscope: _t.Any = None, alignment: _t.Any = None, weak: _t.Any = None, volatile_: _t.Any = None, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ComdatOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    body: _Part[_ir.Region]
    sym_name: _Part[_ir.Attribute]
    def __new__(cls, sym_name: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def comdat(sym_name: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> ComdatOp: ...

class ComdatSelectorOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    sym_name: _Part[_ir.Attribute]
    comdat: _Part[_ir.Attribute]
    def __new__(cls, sym_name: _t.Any, comdat: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def comdat_selector(sym_name: _t.Any, comdat: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> ComdatSelectorOp: ...

class CondBrOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    condition: _Part[_ir.Value]
    trueDestOperands: _Part[_b.list[_ir.Value]]
    falseDestOperands: _Part[_b.list[_ir.Value]]
    trueDest: _Part[_ir.Block]
    falseDest: _Part[_ir.Block]
    branch_weights: _Part[_ir.Attribute | None]
    loop_annotation: _Part[_ir.Attribute | None]
    def __new__(cls, condition: _Operand, trueDestOperands: _Operands, falseDestOperands: _Operands, trueDest: _ir.Block, falseDest: _ir.Block, *, branch_weights: _t.Any = None, loop_annotation: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def cond_br(condition: _Operand, true_dest_operands: _Operands, false_dest_operands: _Operands, true_dest: _ir.Block, false_dest: _ir.Block, *, branch_weights: _t.Any = None, loop_annotation: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> CondBrOp: ...

class DSOLocalEquivalentOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    function_name: _Part[_ir.Attribute]
    def __new__(cls, res: _ir.Type, function_name: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def dso_local_equivalent(res: _ir.Type, function_name: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ExtractElementOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    vector: _Part[_ir.Value]
    position: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, vector: _Operand, position: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def extractelement(vector: _Operand, position: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ExtractValueOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    container: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    position: _Part[_ir.Attribute]
    def __new__(cls, res: _ir.Type, container: _Operand, position: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def extractvalue(res: _ir.Type, container: _Operand, position: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FAddOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def fadd(lhs: _Operand, rhs: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FCmpOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    predicate: _Part[_ir.Attribute]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, predicate: _t.Any, lhs: _Operand, rhs: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def fcmp(predicate: _t.Any, lhs: _Operand, rhs: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FDivOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def fdiv(lhs: _Operand, rhs: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FenceOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    ordering: _Part[_ir.Attribute]
    syncscope: _Part[_ir.Attribute | None]
    def __new__(cls, ordering: _t.Any, *, syncscope: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def fence(ordering: _t.Any, *, syncscope: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> FenceOp: ...

class FMulOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def fmul(lhs: _Operand, rhs: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FNegOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def fneg(operand: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FPExtOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def fpext(res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FPToSIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def fptosi(res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FPToUIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def fptoui(res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FPTruncOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def fptrunc(res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FreezeOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    val: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, val: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def freeze(val: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FRemOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def frem(lhs: _Operand, rhs: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FSubOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def fsub(lhs: _Operand, rhs: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class LLVMFuncOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    body: _Part[_ir.Region]
    sym_name: _Part[_ir.Attribute]
    sym_visibility: _Part[_ir.Attribute | None]
    function_type: _Part[_ir.Attribute]
    linkage: _Part[_ir.Attribute | None]
    dso_local: _Part[_b.bool]
    CConv: _Part[_ir.Attribute | None]
    comdat: _Part[_ir.Attribute | None]
    convergent: _Part[_b.bool]
    personality: _Part[_ir.Attribute | None]
    garbageCollector: _Part[_ir.Attribute | None]
    passthrough: _Part[_ir.Attribute | None]
    arg_attrs: _Part[_ir.Attribute | None]
    res_attrs: _Part[_ir.Attribute | None]
    function_entry_count: _Part[_ir.Attribute | None]
    memory_effects: _Part[_ir.Attribute | None]
    visibility_: _Part[_ir.Attribute | None]
    arm_streaming: _Part[_b.bool]
    arm_locally_streaming: _Part[_b.bool]
    arm_streaming_compatible: _Part[_b.bool]
    arm_new_za: _Part[_b.bool]
    arm_in_za: _Part[_b.bool]
    arm_out_za: _Part[_b.bool]
    arm_inout_za: _Part[_b.bool]
    arm_preserves_za: _Part[_b.bool]
    section: _Part[_ir.Attribute | None]
    unnamed_addr: _Part[_ir.Attribute | None]
    alignment: _Part[_ir.Attribute | None]
    vscale_range: _Part[_ir.Attribute | None]
    frame_pointer: _Part[_ir.Attribute | None]
    target_cpu: _Part[_ir.Attribute | None]
    tune_cpu: _Part[_ir.Attribute | None]
    reciprocal_estimates: _Part[_ir.Attribute | None]
    prefer_vector_width: _Part[_ir.Attribute | None]
    target_features: _Part[_ir.Attribute | None]
    no_infs_fp_math: _Part[_ir.Attribute | None]
    no_nans_fp_math: _Part[_ir.Attribute | None]
    no_signed_zeros_fp_math: _Part[_ir.Attribute | None]
    denormal_fp_math: _Part[_ir.Attribute | None]
    denormal_fp_math_f32: _Part[_ir.Attribute | None]
    fp_contract: _Part[_ir.Attribute | None]
    instrument_function_entry: _Part[_ir.Attribute | None]
    instrument_function_exit: _Part[_ir.Attribute | None]
    no_inline: _Part[_b.bool]
    always_inline: _Part[_b.bool]
    inline_hint: _Part[_b.bool]
    no_unwind: _Part[_b.bool]
    will_return: _Part[_b.bool]
    optimize_none: _Part[_b.bool]
    vec_type_hint: _Part[_ir.Attribute | None]
    work_group_size_hint: _Part[_ir.Attribute | None]
    reqd_work_group_size: _Part[_ir.Attribute | None]
    intel_reqd_sub_group_size: _Part[_ir.Attribute | None]
    uwtable_kind: _Part[_ir.Attribute | None]
    def __new__(cls, sym_name: _t.Any, function_type: _t.Any, *, sym_visibility: _t.Any = None, linkage: _t.Any = None, dso_local: _t.Any = None, CConv: _t.Any = None, comdat: _t.Any = None, convergent: _t.Any = None, personality: _t.Any = None, garbageCollector: _t.Any = None, passthrough: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, function_entry_count: _t.Any = None, memory_effects: _t.Any = None, visibility_: _t.Any = None, arm_streaming: _t.Any = None, arm_locally_streaming: _t.Any = None, arm_streaming_compatible: _t.Any = None, arm_new_za: _t.Any = None, arm_in_za: _t.Any = None, arm_out_za: _t.Any = None, arm_inout_za: _t.Any = None, arm_preserves_za: _t.Any = None, section: _t.Any = None, unnamed_addr: _t.Any = None, alignment: _t.Any = None, vscale_range: _t.Any = None, frame_pointer: _t.Any = None, target_cpu: _t.Any = None, tune_cpu: _t.Any = None, reciprocal_estimates: _t.Any = None, prefer_vector_width: _t.Any = None, target_features: _t.Any = None, no_infs_fp_math: _t.Any = None, no_nans_fp_math: _t.Any = None, no_signed_zeros_fp_math: _t.Any = None, denormal_fp_math: _t.Any = None, denormal_fp_math_f32: _t.Any = None, fp_contract: _t.Any = None, instrument_function_entry: _t.Any = None, instrument_function_exit: _t.Any = None, no_inline: _t.Any = None, always_inline: _t.Any = None, inline_hint: _t.Any = None, no_unwind: _t.Any = None, will_return: _t.Any = None, optimize_none: _t.Any = None, vec_type_hint: _t.Any = None, work_group_size_hint: _t.Any = None, reqd_work_group_size: _t.Any = None, intel_reqd_sub_group_size: _t.Any = None, uwtable_kind: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def func(sym_name: _t.Any, function_type: _t.Any, *, sym_visibility: _t.Any = None, linkage: _t.Any = None, dso_local: _t.Any = None, c_conv: _t.Any = None, comdat: _t.Any = None, convergent: _t.Any = None, personality: _t.Any = None, garbage_collector: _t.Any = None, passthrough: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, function_entry_count: _t.Any = None, memory_effects: _t.Any = None, visibility_: _t.Any = None, arm_streaming: _t.Any = None, arm_locally_streaming: _t.Any = None, arm_streaming_compatible: _t.Any = None, arm_new_za: _t.Any = None, arm_in_za: _t.Any = None, arm_out_za: _t.Any = None, arm_inout_za: _t.Any = None, arm_preserves_za: _t.Any = None, section: _t.Any = None, unnamed_addr: _t.Any = None, alignment: _t.Any = None, vscale_range: _t.Any = None, frame_pointer: _t.Any = None, target_cpu: _t.Any = None, tune_cpu: _t.Any = None, reciprocal_estimates: _t.Any = None, prefer_vector_width: _t.Any = None, target_features: _t.Any = None, no_infs_fp_math: _t.Any = None, no_nans_fp_math: _t.Any = None, no_signed_zeros_fp_math: _t.Any = None, denormal_fp_math: _t.Any = None, denormal_fp_math_f32: _t.Any = None, fp_contract: _t.Any = None, instrument_function_entry: _t.Any = None, instrument_function_exit: _t.Any = None, no_inline: _t.Any = None, always_inline: _t.Any = None, inline_hint: _t.Any = None, no_unwind: _t.Any = None, will_return: _t.Any = None, optimize_none: _t.Any = None, vec_type_hint: _t.Any = None, work_group_size_hint: _t.Any = None, reqd_work_group_size: _t.Any = None, intel_reqd_sub_group_size: _t.Any = None, uwtable_kind: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> LLVMFuncOp: ...

class GEPOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    base: _Part[_ir.Value]
    dynamicIndices: _Part[_b.list[_ir.Value]]
    res: _Part[_ir.OpResult]
    rawConstantIndices: _Part[_ir.Attribute]
    elem_type: _Part[_ir.Attribute]
    noWrapFlags: _Part[_ir.Attribute | None]
    def __new__(cls, res: _ir.Type, base: _Operand, dynamicIndices: _Operands, rawConstantIndices: _t.Any, elem_type: _t.Any, *, noWrapFlags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def getelementptr(res: _ir.Type, base: _Operand, dynamic_indices: _Operands, raw_constant_indices: _t.Any, elem_type: _t.Any, *, no_wrap_flags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ICmpOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    predicate: _Part[_ir.Attribute]
    def __new__(cls, predicate: _t.Any, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def icmp(predicate: _t.Any, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class IndirectBrOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    addr: _Part[_ir.Value]
    succOperands: _Part[_b.list[_ir.Value]]
    successors: _Part[_b.list[_ir.Block]]
    indbr_operand_segments: _Part[_ir.Attribute]
    def __new__(cls, addr: _Operand, succOperands: _Operands, indbr_operand_segments: _t.Any, successors: _t.Iterable[_ir.Block], *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def indirectbr(addr: _Operand, succ_operands: _Operands, indbr_operand_segments: _t.Any, successors: _t.Iterable[_ir.Block], *, loc: _Loc = None, ip: _Point = None) -> IndirectBrOp: ...

class InlineAsmOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operands_: _Part[_b.list[_ir.Value]]
    res: _Part[_ir.OpResult | None]
    asm_string: _Part[_ir.Attribute]
    constraints: _Part[_ir.Attribute]
    has_side_effects: _Part[_b.bool]
    is_align_stack: _Part[_b.bool]
    tail_call_kind: _Part[_ir.Attribute | None]
    asm_dialect: _Part[_ir.Attribute | None]
    operand_attrs: _Part[_ir.Attribute | None]
    def __new__(cls, res: _ir.Type | None, operands_: _Operands, asm_string: _t.Any, constraints: _t.Any, *, has_side_effects: _t.Any = None, is_align_stack: _t.Any = None, tail_call_kind: _t.Any = None, asm_dialect: _t.Any = None, operand_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def inline_asm(res: _ir.Type | None, operands_: _Operands, asm_string: _t.Any, constraints: _t.Any, *, has_side_effects: _t.Any = None, is_align_stack: _t.Any = None, tail_call_kind: _t.Any = None, asm_dialect: _t.Any = None, operand_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Any: ...

class InsertElementOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    vector: _Part[_ir.Value]
    value: _Part[_ir.Value]
    position: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, vector: _Operand, value: _Operand, position: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def insertelement(vector: _Operand, value: _Operand, position: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class InsertValueOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    container: _Part[_ir.Value]
    value: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    position: _Part[_ir.Attribute]
    def __new__(cls, container: _Operand, value: _Operand, position: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def insertvalue(container: _Operand, value: _Operand, position: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AbsOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    is_int_min_poison: _Part[_ir.Attribute]
    def __new__(cls, res: _ir.Type, in_: _Operand, is_int_min_poison: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_abs(res: _ir.Type, in_: _Operand, is_int_min_poison: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ACosOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_acos(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class Annotation(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    integer: _Part[_ir.Value]
    annotation: _Part[_ir.Value]
    fileName: _Part[_ir.Value]
    line: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, integer: _Operand, annotation: _Operand, fileName: _Operand, line: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_annotation(integer: _Operand, annotation: _Operand, file_name: _Operand, line: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ASinOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_asin(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AssumeOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    cond: _Part[_ir.Value]
    op_bundle_operands: _Part[_b.list[_ir.Value]]
    op_bundle_sizes: _Part[_ir.Attribute]
    op_bundle_tags: _Part[_ir.Attribute | None]
    def __new__(cls, cond: _Operand, op_bundle_operands: _Operands, op_bundle_sizes: _t.Any, *, op_bundle_tags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_assume(cond: _Operand, op_bundle_operands: _Operands, op_bundle_sizes: _t.Any, *, op_bundle_tags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> AssumeOp: ...

class ATanOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_atan(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ATan2Op(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, a: _Operand, b: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_atan2(a: _Operand, b: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class BitReverseOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, in_: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_bitreverse(in_: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ByteSwapOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, in_: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_bswap(in_: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FCeilOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_ceil(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CopySignOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, a: _Operand, b: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_copysign(a: _Operand, b: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CoroAlignOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_coro_align(res: _ir.Type, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CoroBeginOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    token: _Part[_ir.Value]
    mem: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, token: _Operand, mem: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_coro_begin(res: _ir.Type, token: _Operand, mem: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CoroEndOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    handle: _Part[_ir.Value]
    unwind: _Part[_ir.Value]
    retvals: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, handle: _Operand, unwind: _Operand, retvals: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_coro_end(res: _ir.Type, handle: _Operand, unwind: _Operand, retvals: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CoroFreeOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    id: _Part[_ir.Value]
    handle: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, id: _Operand, handle: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_coro_free(res: _ir.Type, id: _Operand, handle: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CoroIdOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    align: _Part[_ir.Value]
    promise: _Part[_ir.Value]
    coroaddr: _Part[_ir.Value]
    fnaddrs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, align: _Operand, promise: _Operand, coroaddr: _Operand, fnaddrs: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_coro_id(res: _ir.Type, align: _Operand, promise: _Operand, coroaddr: _Operand, fnaddrs: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CoroPromiseOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    handle: _Part[_ir.Value]
    align: _Part[_ir.Value]
    from_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, handle: _Operand, align: _Operand, from_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_coro_promise(res: _ir.Type, handle: _Operand, align: _Operand, from_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CoroResumeOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    handle: _Part[_ir.Value]
    def __new__(cls, handle: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_coro_resume(handle: _Operand, *, loc: _Loc = None, ip: _Point = None) -> CoroResumeOp: ...

class CoroSaveOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    handle: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, handle: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_coro_save(res: _ir.Type, handle: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CoroSizeOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_coro_size(res: _ir.Type, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CoroSuspendOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    save: _Part[_ir.Value]
    final: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, save: _Operand, final: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_coro_suspend(res: _ir.Type, save: _Operand, final: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CosOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_cos(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CoshOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_cosh(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CountLeadingZerosOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    is_zero_poison: _Part[_ir.Attribute]
    def __new__(cls, in_: _Operand, is_zero_poison: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_ctlz(in_: _Operand, is_zero_poison: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CtPopOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, in_: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_ctpop(in_: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CountTrailingZerosOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    is_zero_poison: _Part[_ir.Attribute]
    def __new__(cls, in_: _Operand, is_zero_poison: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_cttz(in_: _Operand, is_zero_poison: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class DbgDeclareOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    addr: _Part[_ir.Value]
    varInfo: _Part[_ir.Attribute]
    locationExpr: _Part[_ir.Attribute | None]
    def __new__(cls, addr: _Operand, varInfo: _t.Any, *, locationExpr: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_dbg_declare(addr: _Operand, var_info: _t.Any, *, location_expr: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> DbgDeclareOp: ...

class DbgLabelOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    label: _Part[_ir.Attribute]
    def __new__(cls, label: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_dbg_label(label: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> DbgLabelOp: ...

class DbgValueOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    value: _Part[_ir.Value]
    varInfo: _Part[_ir.Attribute]
    locationExpr: _Part[_ir.Attribute | None]
    def __new__(cls, value: _Operand, varInfo: _t.Any, *, locationExpr: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_dbg_value(value: _Operand, var_info: _t.Any, *, location_expr: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> DbgValueOp: ...

class DebugTrap(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    def __new__(cls, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_debugtrap(*, loc: _Loc = None, ip: _Point = None) -> DebugTrap: ...

class EhTypeidForOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    type_info: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, type_info: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_eh_typeid_for(res: _ir.Type, type_info: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ExpOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_exp(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class Exp10Op(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_exp10(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class Exp2Op(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_exp2(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ExpectOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    val: _Part[_ir.Value]
    expected: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, val: _Operand, expected: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_expect(val: _Operand, expected: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ExpectWithProbabilityOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    val: _Part[_ir.Value]
    expected: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    prob: _Part[_ir.Attribute]
    def __new__(cls, val: _Operand, expected: _Operand, prob: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_expect_with_probability(val: _Operand, expected: _Operand, prob: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ConstrainedFPExtIntr(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg_0: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fpExceptionBehavior: _Part[_ir.Attribute]
    def __new__(cls, res: _ir.Type, arg_0: _Operand, fpExceptionBehavior: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_experimental_constrained_fpext(res: _ir.Type, arg_0: _Operand, fp_exception_behavior: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ConstrainedFPTruncIntr(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg_0: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    roundingmode: _Part[_ir.Attribute]
    fpExceptionBehavior: _Part[_ir.Attribute]
    def __new__(cls, res: _ir.Type, arg_0: _Operand, roundingmode: _t.Any, fpExceptionBehavior: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_experimental_constrained_fptrunc(res: _ir.Type, arg_0: _Operand, roundingmode: _t.Any, fp_exception_behavior: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ConstrainedSIToFP(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg_0: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    roundingmode: _Part[_ir.Attribute]
    fpExceptionBehavior: _Part[_ir.Attribute]
    def __new__(cls, res: _ir.Type, arg_0: _Operand, roundingmode: _t.Any, fpExceptionBehavior: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_experimental_constrained_sitofp(res: _ir.Type, arg_0: _Operand, roundingmode: _t.Any, fp_exception_behavior: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ConstrainedUIToFP(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg_0: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    roundingmode: _Part[_ir.Attribute]
    fpExceptionBehavior: _Part[_ir.Attribute]
    def __new__(cls, res: _ir.Type, arg_0: _Operand, roundingmode: _t.Any, fpExceptionBehavior: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_experimental_constrained_uitofp(res: _ir.Type, arg_0: _Operand, roundingmode: _t.Any, fp_exception_behavior: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class NoAliasScopeDeclOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    scope: _Part[_ir.Attribute]
    def __new__(cls, scope: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_experimental_noalias_scope_decl(scope: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> NoAliasScopeDeclOp: ...

class VPStridedLoadOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    ptr: _Part[_ir.Value]
    stride: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, ptr: _Operand, stride: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_experimental_vp_strided_load(res: _ir.Type, ptr: _Operand, stride: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPStridedStoreOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    val: _Part[_ir.Value]
    ptr: _Part[_ir.Value]
    stride: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    def __new__(cls, val: _Operand, ptr: _Operand, stride: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_experimental_vp_strided_store(val: _Operand, ptr: _Operand, stride: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> VPStridedStoreOp: ...

class FAbsOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_fabs(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FFloorOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_floor(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FMAOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    c: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, a: _Operand, b: _Operand, c: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_fma(a: _Operand, b: _Operand, c: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FMulAddOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    c: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, a: _Operand, b: _Operand, c: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_fmuladd(a: _Operand, b: _Operand, c: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FractionExpOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    val: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, res: _ir.Type, val: _Operand, *, fastmathFlags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_frexp(res: _ir.Type, val: _Operand, *, fastmath_flags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FshlOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    c: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, a: _Operand, b: _Operand, c: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_fshl(a: _Operand, b: _Operand, c: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FshrOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    c: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, a: _Operand, b: _Operand, c: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_fshr(a: _Operand, b: _Operand, c: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class GetActiveLaneMaskOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    base: _Part[_ir.Value]
    n: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, base: _Operand, n: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_get_active_lane_mask(res: _ir.Type, base: _Operand, n: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class InvariantEndOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    start: _Part[_ir.Value]
    ptr: _Part[_ir.Value]
    size: _Part[_ir.Attribute]
    def __new__(cls, start: _Operand, size: _t.Any, ptr: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_invariant_end(start: _Operand, size: _t.Any, ptr: _Operand, *, loc: _Loc = None, ip: _Point = None) -> InvariantEndOp: ...

class InvariantStartOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    ptr: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    size: _Part[_ir.Attribute]
    def __new__(cls, size: _t.Any, ptr: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_invariant_start(size: _t.Any, ptr: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class IsConstantOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    val: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, val: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_is_constant(val: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class IsFPClass(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    bit: _Part[_ir.Attribute]
    def __new__(cls, res: _ir.Type, in_: _Operand, bit: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_is_fpclass(res: _ir.Type, in_: _Operand, bit: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class LaunderInvariantGroupOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    ptr: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, ptr: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_launder_invariant_group(ptr: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class LoadExpOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    val: _Part[_ir.Value]
    power: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, res: _ir.Type, val: _Operand, power: _Operand, *, fastmathFlags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_ldexp(res: _ir.Type, val: _Operand, power: _Operand, *, fastmath_flags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class LifetimeEndOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    ptr: _Part[_ir.Value]
    def __new__(cls, ptr: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_lifetime_end(ptr: _Operand, *, loc: _Loc = None, ip: _Point = None) -> LifetimeEndOp: ...

class LifetimeStartOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    ptr: _Part[_ir.Value]
    def __new__(cls, ptr: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_lifetime_start(ptr: _Operand, *, loc: _Loc = None, ip: _Point = None) -> LifetimeStartOp: ...

class LlrintOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    val: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, val: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_llrint(res: _ir.Type, val: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class LlroundOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    val: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, val: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_llround(res: _ir.Type, val: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class LogOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_log(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class Log10Op(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_log10(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class Log2Op(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_log2(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class LrintOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    val: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, val: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_lrint(res: _ir.Type, val: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class LroundOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    val: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, val: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_lround(res: _ir.Type, val: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class masked_compressstore(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    value: _Part[_ir.Value]
    ptr: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    arg_attrs: _Part[_ir.Attribute | None]
    res_attrs: _Part[_ir.Attribute | None]
    def __new__(cls, value: _Operand, ptr: _Operand, mask: _Operand, *, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_masked_compressstore(value: _Operand, ptr: _Operand, mask: _Operand, *, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> masked_compressstore: ...

class masked_expandload(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    ptr: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    passthru: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    arg_attrs: _Part[_ir.Attribute | None]
    res_attrs: _Part[_ir.Attribute | None]
    def __new__(cls, res: _ir.Type, ptr: _Operand, mask: _Operand, passthru: _Operand, *, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_masked_expandload(res: _ir.Type, ptr: _Operand, mask: _Operand, passthru: _Operand, *, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class masked_gather(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    ptrs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    pass_thru: _Part[_b.list[_ir.Value]]
    res: _Part[_ir.OpResult]
    alignment: _Part[_ir.Attribute]
    def __new__(cls, res: _ir.Type, ptrs: _Operand, mask: _Operand, pass_thru: _Operands, alignment: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_masked_gather(res: _ir.Type, ptrs: _Operand, mask: _Operand, pass_thru: _Operands, alignment: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MaskedLoadOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    data: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    pass_thru: _Part[_ir.Value | None]
    res: _Part[_ir.OpResult]
    alignment: _Part[_ir.Attribute]
    nontemporal: _Part[_b.bool]
    def __new__(cls, res: _ir.Type, data: _Operand, mask: _Operand, alignment: _t.Any, *, pass_thru: _Operand | None = None, nontemporal: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_masked_load(res: _ir.Type, data: _Operand, mask: _Operand, alignment: _t.Any, *, pass_thru: _Operand | None = None, nontemporal: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class masked_scatter(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    value: _Part[_ir.Value]
    ptrs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    alignment: _Part[_ir.Attribute]
    def __new__(cls, value: _Operand, ptrs: _Operand, mask: _Operand, alignment: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_masked_scatter(value: _Operand, ptrs: _Operand, mask: _Operand, alignment: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> masked_scatter: ...

class MaskedStoreOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    value: _Part[_ir.Value]
    data: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    alignment: _Part[_ir.Attribute]
    def __new__(cls, value: _Operand, data: _Operand, mask: _Operand, alignment: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_masked_store(value: _Operand, data: _Operand, mask: _Operand, alignment: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> MaskedStoreOp: ...

class MatrixColumnMajorLoadOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    data: _Part[_ir.Value]
    stride: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    isVolatile: _Part[_ir.Attribute]
    rows: _Part[_ir.Attribute]
    columns: _Part[_ir.Attribute]
    def __new__(cls, res: _ir.Type, data: _Operand, stride: _Operand, isVolatile: _t.Any, rows: _t.Any, columns: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_matrix_column_major_load(res: _ir.Type, data: _Operand, stride: _Operand, is_volatile: _t.Any, rows: _t.Any, columns: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MatrixColumnMajorStoreOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    matrix: _Part[_ir.Value]
    data: _Part[_ir.Value]
    stride: _Part[_ir.Value]
    isVolatile: _Part[_ir.Attribute]
    rows: _Part[_ir.Attribute]
    columns: _Part[_ir.Attribute]
    def __new__(cls, matrix: _Operand, data: _Operand, stride: _Operand, isVolatile: _t.Any, rows: _t.Any, columns: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_matrix_column_major_store(matrix: _Operand, data: _Operand, stride: _Operand, is_volatile: _t.Any, rows: _t.Any, columns: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> MatrixColumnMajorStoreOp: ...

class MatrixMultiplyOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    lhs_rows: _Part[_ir.Attribute]
    lhs_columns: _Part[_ir.Attribute]
    rhs_columns: _Part[_ir.Attribute]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, lhs_rows: _t.Any, lhs_columns: _t.Any, rhs_columns: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_matrix_multiply(res: _ir.Type, lhs: _Operand, rhs: _Operand, lhs_rows: _t.Any, lhs_columns: _t.Any, rhs_columns: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MatrixTransposeOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    matrix: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    rows: _Part[_ir.Attribute]
    columns: _Part[_ir.Attribute]
    def __new__(cls, res: _ir.Type, matrix: _Operand, rows: _t.Any, columns: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_matrix_transpose(res: _ir.Type, matrix: _Operand, rows: _t.Any, columns: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MaximumOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, a: _Operand, b: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_maximum(a: _Operand, b: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MaxNumOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, a: _Operand, b: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_maxnum(a: _Operand, b: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MemcpyOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    dst: _Part[_ir.Value]
    src: _Part[_ir.Value]
    len: _Part[_ir.Value]
    isVolatile: _Part[_ir.Attribute]
    access_groups: _Part[_ir.Attribute | None]
    alias_scopes: _Part[_ir.Attribute | None]
    noalias_scopes: _Part[_ir.Attribute | None]
    tbaa: _Part[_ir.Attribute | None]
    arg_attrs: _Part[_ir.Attribute | None]
    res_attrs: _Part[_ir.Attribute | None]
    def __new__(cls, dst: _Operand, src: _Operand, len: _Operand, isVolatile: _t.Any, *, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_memcpy(dst: _Operand, src: _Operand, len: _Operand, is_volatile: _t.Any, *, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> MemcpyOp: ...

class MemcpyInlineOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    dst: _Part[_ir.Value]
    src: _Part[_ir.Value]
    len: _Part[_ir.Attribute]
    isVolatile: _Part[_ir.Attribute]
    access_groups: _Part[_ir.Attribute | None]
    alias_scopes: _Part[_ir.Attribute | None]
    noalias_scopes: _Part[_ir.Attribute | None]
    tbaa: _Part[_ir.Attribute | None]
    arg_attrs: _Part[_ir.Attribute | None]
    res_attrs: _Part[_ir.Attribute | None]
    def __new__(cls, dst: _Operand, src: _Operand, len: _t.Any, isVolatile: _t.Any, *, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_memcpy_inline(dst: _Operand, src: _Operand, len: _t.Any, is_volatile: _t.Any, *, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> MemcpyInlineOp: ...

class MemmoveOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    dst: _Part[_ir.Value]
    src: _Part[_ir.Value]
    len: _Part[_ir.Value]
    isVolatile: _Part[_ir.Attribute]
    access_groups: _Part[_ir.Attribute | None]
    alias_scopes: _Part[_ir.Attribute | None]
    noalias_scopes: _Part[_ir.Attribute | None]
    tbaa: _Part[_ir.Attribute | None]
    arg_attrs: _Part[_ir.Attribute | None]
    res_attrs: _Part[_ir.Attribute | None]
    def __new__(cls, dst: _Operand, src: _Operand, len: _Operand, isVolatile: _t.Any, *, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_memmove(dst: _Operand, src: _Operand, len: _Operand, is_volatile: _t.Any, *, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> MemmoveOp: ...

class MemsetOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    dst: _Part[_ir.Value]
    val: _Part[_ir.Value]
    len: _Part[_ir.Value]
    isVolatile: _Part[_ir.Attribute]
    access_groups: _Part[_ir.Attribute | None]
    alias_scopes: _Part[_ir.Attribute | None]
    noalias_scopes: _Part[_ir.Attribute | None]
    tbaa: _Part[_ir.Attribute | None]
    arg_attrs: _Part[_ir.Attribute | None]
    res_attrs: _Part[_ir.Attribute | None]
    def __new__(cls, dst: _Operand, val: _Operand, len: _Operand, isVolatile: _t.Any, *, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_memset(dst: _Operand, val: _Operand, len: _Operand, is_volatile: _t.Any, *, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> MemsetOp: ...

class MemsetInlineOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    dst: _Part[_ir.Value]
    val: _Part[_ir.Value]
    len: _Part[_ir.Attribute]
    isVolatile: _Part[_ir.Attribute]
    access_groups: _Part[_ir.Attribute | None]
    alias_scopes: _Part[_ir.Attribute | None]
    noalias_scopes: _Part[_ir.Attribute | None]
    tbaa: _Part[_ir.Attribute | None]
    arg_attrs: _Part[_ir.Attribute | None]
    res_attrs: _Part[_ir.Attribute | None]
    def __new__(cls, dst: _Operand, val: _Operand, len: _t.Any, isVolatile: _t.Any, *, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_memset_inline(dst: _Operand, val: _Operand, len: _t.Any, is_volatile: _t.Any, *, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> MemsetInlineOp: ...

class MinimumOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, a: _Operand, b: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_minimum(a: _Operand, b: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MinNumOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, a: _Operand, b: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_minnum(a: _Operand, b: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class NearbyintOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_nearbyint(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class PowOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, a: _Operand, b: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_pow(a: _Operand, b: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class PowIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    val: _Part[_ir.Value]
    power: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, res: _ir.Type, val: _Operand, power: _Operand, *, fastmathFlags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_powi(res: _ir.Type, val: _Operand, power: _Operand, *, fastmath_flags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class Prefetch(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    addr: _Part[_ir.Value]
    rw: _Part[_ir.Attribute]
    hint: _Part[_ir.Attribute]
    cache: _Part[_ir.Attribute]
    def __new__(cls, addr: _Operand, rw: _t.Any, hint: _t.Any, cache: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_prefetch(addr: _Operand, rw: _t.Any, hint: _t.Any, cache: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> Prefetch: ...

class PtrAnnotation(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    ptr: _Part[_ir.Value]
    annotation: _Part[_ir.Value]
    fileName: _Part[_ir.Value]
    line: _Part[_ir.Value]
    attr: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, ptr: _Operand, annotation: _Operand, fileName: _Operand, line: _Operand, attr: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_ptr_annotation(ptr: _Operand, annotation: _Operand, file_name: _Operand, line: _Operand, attr: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class PtrMaskOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    ptr: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, ptr: _Operand, mask: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_ptrmask(ptr: _Operand, mask: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class RintOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_rint(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class RoundOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_round(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class RoundEvenOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_roundeven(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SAddSat(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_sadd_sat(a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SAddWithOverflowOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, _gen_arg_0: _Operand, _gen_arg_1: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_sadd_with_overflow(res: _ir.Type, _gen_arg_0: _Operand, _gen_arg_1: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SCmpOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, a: _Operand, b: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_scmp(res: _ir.Type, a: _Operand, b: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SinOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_sin(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SincosOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    val: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, res: _ir.Type, val: _Operand, *, fastmathFlags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_sincos(res: _ir.Type, val: _Operand, *, fastmath_flags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SinhOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_sinh(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SMaxOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_smax(a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SMinOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_smin(a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SMulWithOverflowOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, _gen_arg_0: _Operand, _gen_arg_1: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_smul_with_overflow(res: _ir.Type, _gen_arg_0: _Operand, _gen_arg_1: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SqrtOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_sqrt(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SSACopyOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, operand: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_ssa_copy(operand: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SSHLSat(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_sshl_sat(a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SSubSat(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_ssub_sat(a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SSubWithOverflowOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, _gen_arg_0: _Operand, _gen_arg_1: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_ssub_with_overflow(res: _ir.Type, _gen_arg_0: _Operand, _gen_arg_1: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class StackRestoreOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    ptr: _Part[_ir.Value]
    def __new__(cls, ptr: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_stackrestore(ptr: _Operand, *, loc: _Loc = None, ip: _Point = None) -> StackRestoreOp: ...

class StackSaveOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_stacksave(res: _ir.Type, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class StepVectorOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_stepvector(res: _ir.Type, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class StripInvariantGroupOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    ptr: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, ptr: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_strip_invariant_group(ptr: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class TanOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_tan(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class TanhOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_tanh(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ThreadlocalAddressOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    global_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, global_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_threadlocal_address(res: _ir.Type, global_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class Trap(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    def __new__(cls, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_trap(*, loc: _Loc = None, ip: _Point = None) -> Trap: ...

class FTruncOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, in_: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_trunc(in_: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class UAddSat(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_uadd_sat(a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class UAddWithOverflowOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, _gen_arg_0: _Operand, _gen_arg_1: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_uadd_with_overflow(res: _ir.Type, _gen_arg_0: _Operand, _gen_arg_1: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class UBSanTrap(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    failureKind: _Part[_ir.Attribute]
    def __new__(cls, failureKind: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_ubsantrap(failure_kind: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> UBSanTrap: ...

class UCmpOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, a: _Operand, b: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_ucmp(res: _ir.Type, a: _Operand, b: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class UMaxOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_umax(a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class UMinOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_umin(a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class UMulWithOverflowOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, _gen_arg_0: _Operand, _gen_arg_1: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_umul_with_overflow(res: _ir.Type, _gen_arg_0: _Operand, _gen_arg_1: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class USHLSat(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_ushl_sat(a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class USubSat(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_usub_sat(a: _Operand, b: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class USubWithOverflowOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, _gen_arg_0: _Operand, _gen_arg_1: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_usub_with_overflow(res: _ir.Type, _gen_arg_0: _Operand, _gen_arg_1: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VaCopyOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    dest_list: _Part[_ir.Value]
    src_list: _Part[_ir.Value]
    def __new__(cls, dest_list: _Operand, src_list: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vacopy(dest_list: _Operand, src_list: _Operand, *, loc: _Loc = None, ip: _Point = None) -> VaCopyOp: ...

class VaEndOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg_list: _Part[_ir.Value]
    def __new__(cls, arg_list: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vaend(arg_list: _Operand, *, loc: _Loc = None, ip: _Point = None) -> VaEndOp: ...

class VarAnnotation(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    val: _Part[_ir.Value]
    annotation: _Part[_ir.Value]
    fileName: _Part[_ir.Value]
    line: _Part[_ir.Value]
    attr: _Part[_ir.Value]
    def __new__(cls, val: _Operand, annotation: _Operand, fileName: _Operand, line: _Operand, attr: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_var_annotation(val: _Operand, annotation: _Operand, file_name: _Operand, line: _Operand, attr: _Operand, *, loc: _Loc = None, ip: _Point = None) -> VarAnnotation: ...

class VaStartOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg_list: _Part[_ir.Value]
    def __new__(cls, arg_list: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vastart(arg_list: _Operand, *, loc: _Loc = None, ip: _Point = None) -> VaStartOp: ...

class vector_deinterleave2(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    vec: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, vec: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_deinterleave2(res: _ir.Type, vec: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_extract(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    srcvec: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    pos: _Part[_ir.Attribute]
    def __new__(cls, res: _ir.Type, srcvec: _Operand, pos: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_extract(res: _ir.Type, srcvec: _Operand, pos: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_insert(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    dstvec: _Part[_ir.Value]
    srcvec: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    pos: _Part[_ir.Attribute]
    def __new__(cls, dstvec: _Operand, srcvec: _Operand, pos: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_insert(dstvec: _Operand, srcvec: _Operand, pos: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_interleave2(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    vec1: _Part[_ir.Value]
    vec2: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, vec1: _Operand, vec2: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_interleave2(res: _ir.Type, vec1: _Operand, vec2: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_reduce_add(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_reduce_add(res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_reduce_and(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_reduce_and(res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_reduce_fadd(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    start_value: _Part[_ir.Value]
    input: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, res: _ir.Type, start_value: _Operand, input: _Operand, *, fastmathFlags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_reduce_fadd(res: _ir.Type, start_value: _Operand, input: _Operand, *, fastmath_flags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_reduce_fmax(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, res: _ir.Type, in_: _Operand, *, fastmathFlags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_reduce_fmax(res: _ir.Type, in_: _Operand, *, fastmath_flags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_reduce_fmaximum(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, res: _ir.Type, in_: _Operand, *, fastmathFlags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_reduce_fmaximum(res: _ir.Type, in_: _Operand, *, fastmath_flags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_reduce_fmin(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, res: _ir.Type, in_: _Operand, *, fastmathFlags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_reduce_fmin(res: _ir.Type, in_: _Operand, *, fastmath_flags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_reduce_fminimum(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, res: _ir.Type, in_: _Operand, *, fastmathFlags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_reduce_fminimum(res: _ir.Type, in_: _Operand, *, fastmath_flags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_reduce_fmul(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    start_value: _Part[_ir.Value]
    input: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, res: _ir.Type, start_value: _Operand, input: _Operand, *, fastmathFlags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_reduce_fmul(res: _ir.Type, start_value: _Operand, input: _Operand, *, fastmath_flags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_reduce_mul(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_reduce_mul(res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_reduce_or(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_reduce_or(res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_reduce_smax(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_reduce_smax(res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_reduce_smin(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_reduce_smin(res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_reduce_umax(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_reduce_umax(res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_reduce_umin(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_reduce_umin(res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vector_reduce_xor(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vector_reduce_xor(res: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPAddOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_add(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPAndOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_and(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPAShrOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_ashr(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPFAddOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_fadd(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPFDivOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_fdiv(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPFmaOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    op1: _Part[_ir.Value]
    op2: _Part[_ir.Value]
    op3: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, op1: _Operand, op2: _Operand, op3: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_fma(res: _ir.Type, op1: _Operand, op2: _Operand, op3: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPFMulOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_fmul(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPFMulAddOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    op1: _Part[_ir.Value]
    op2: _Part[_ir.Value]
    op3: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, op1: _Operand, op2: _Operand, op3: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_fmuladd(res: _ir.Type, op1: _Operand, op2: _Operand, op3: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPFNegOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    op: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, op: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_fneg(res: _ir.Type, op: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPFPExtOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    src: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_fpext(res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPFPToSIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    src: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_fptosi(res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPFPToUIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    src: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_fptoui(res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPFPTruncOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    src: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_fptrunc(res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPFRemOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_frem(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPFSubOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_fsub(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPIntToPtrOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    src: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_inttoptr(res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPLoadOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    ptr: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, ptr: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_load(res: _ir.Type, ptr: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPLShrOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_lshr(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPMergeMinOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    cond: _Part[_ir.Value]
    true_val: _Part[_ir.Value]
    false_val: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, cond: _Operand, true_val: _Operand, false_val: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_merge(res: _ir.Type, cond: _Operand, true_val: _Operand, false_val: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPMulOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_mul(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPOrOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_or(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPPtrToIntOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    src: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_ptrtoint(res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPReduceAddOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    satrt_value: _Part[_ir.Value]
    val: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_reduce_add(res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPReduceAndOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    satrt_value: _Part[_ir.Value]
    val: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_reduce_and(res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPReduceFAddOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    satrt_value: _Part[_ir.Value]
    val: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_reduce_fadd(res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPReduceFMaxOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    satrt_value: _Part[_ir.Value]
    val: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_reduce_fmax(res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPReduceFMinOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    satrt_value: _Part[_ir.Value]
    val: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_reduce_fmin(res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPReduceFMulOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    satrt_value: _Part[_ir.Value]
    val: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_reduce_fmul(res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPReduceMulOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    satrt_value: _Part[_ir.Value]
    val: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_reduce_mul(res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPReduceOrOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    satrt_value: _Part[_ir.Value]
    val: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_reduce_or(res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPReduceSMaxOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    satrt_value: _Part[_ir.Value]
    val: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_reduce_smax(res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPReduceSMinOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    satrt_value: _Part[_ir.Value]
    val: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_reduce_smin(res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPReduceUMaxOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    satrt_value: _Part[_ir.Value]
    val: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_reduce_umax(res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPReduceUMinOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    satrt_value: _Part[_ir.Value]
    val: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_reduce_umin(res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPReduceXorOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    satrt_value: _Part[_ir.Value]
    val: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_reduce_xor(res: _ir.Type, satrt_value: _Operand, val: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPSDivOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_sdiv(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPSelectMinOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    cond: _Part[_ir.Value]
    true_val: _Part[_ir.Value]
    false_val: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, cond: _Operand, true_val: _Operand, false_val: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_select(res: _ir.Type, cond: _Operand, true_val: _Operand, false_val: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPSExtOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    src: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_sext(res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPShlOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_shl(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPSIToFPOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    src: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_sitofp(res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPSMaxOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_smax(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPSMinOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_smin(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPSRemOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_srem(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPStoreOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    val: _Part[_ir.Value]
    ptr: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    def __new__(cls, val: _Operand, ptr: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_store(val: _Operand, ptr: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> VPStoreOp: ...

class VPSubOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_sub(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPTruncOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    src: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_trunc(res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPUDivOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_udiv(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPUIToFPOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    src: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_uitofp(res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPUMaxOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_umax(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPUMinOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_umin(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPURemOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_urem(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPXorOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_xor(res: _ir.Type, lhs: _Operand, rhs: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VPZExtOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    src: _Part[_ir.Value]
    mask: _Part[_ir.Value]
    evl: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vp_zext(res: _ir.Type, src: _Operand, mask: _Operand, evl: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class vscale(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def intr_vscale(res: _ir.Type, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class IntToPtrOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    dereferenceable: _Part[_ir.Attribute | None]
    def __new__(cls, res: _ir.Type, arg: _Operand, *, dereferenceable: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def inttoptr(res: _ir.Type, arg: _Operand, *, dereferenceable: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class InvokeOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    callee_operands: _Part[_b.list[_ir.Value]]
    normalDestOperands: _Part[_b.list[_ir.Value]]
    unwindDestOperands: _Part[_b.list[_ir.Value]]
    op_bundle_operands: _Part[_b.list[_ir.Value]]
    result: _Part[_ir.OpResult | None]
    normalDest: _Part[_ir.Block]
    unwindDest: _Part[_ir.Block]
    var_callee_type: _Part[_ir.Attribute | None]
    callee: _Part[_ir.Attribute | None]
    arg_attrs: _Part[_ir.Attribute | None]
    res_attrs: _Part[_ir.Attribute | None]
    branch_weights: _Part[_ir.Attribute | None]
    CConv: _Part[_ir.Attribute | None]
    op_bundle_sizes: _Part[_ir.Attribute]
    op_bundle_tags: _Part[_ir.Attribute | None]
    def __new__(cls, result: _ir.Type | None, callee_operands: _Operands, normalDestOperands: _Operands, unwindDestOperands: _Operands, op_bundle_operands: _Operands, op_bundle_sizes: _t.Any, normalDest: _ir.Block, unwindDest: _ir.Block, *, var_callee_type: _t.Any = None, callee: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, branch_weights: _t.Any = None, CConv: _t.Any = None, op_bundle_tags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def invoke(result: _ir.Type | None, callee_operands: _Operands, normal_dest_operands: _Operands, unwind_dest_operands: _Operands, op_bundle_operands: _Operands, op_bundle_sizes: _t.Any, normal_dest: _ir.Block, unwind_dest: _ir.Block, *, var_callee_type: _t.Any = None, callee: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, branch_weights: _t.Any = None, c_conv: _t.Any = None, op_bundle_tags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Any: ...

class LandingpadOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    cleanup: _Part[_b.bool]
    def __new__(cls, res: _ir.Type, _gen_arg_1: _Operands, *, cleanup: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def landingpad(res: _ir.Type, _gen_arg_1: _Operands, *, cleanup: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class LinkerOptionsOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    options: _Part[_ir.Attribute]
    def __new__(cls, options: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def linker_options(options: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> LinkerOptionsOp: ...

class LoadOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    addr: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    alignment: _Part[_ir.Attribute | None]
    volatile_: _Part[_b.bool]
    nontemporal: _Part[_b.bool]
    invariant: _Part[_b.bool]
    invariantGroup: _Part[_b.bool]
    ordering: _Part[_ir.Attribute | None]
    syncscope: _Part[_ir.Attribute | None]
    dereferenceable: _Part[_ir.Attribute | None]
    access_groups: _Part[_ir.Attribute | None]
    alias_scopes: _Part[_ir.Attribute | None]
    noalias_scopes: _Part[_ir.Attribute | None]
    tbaa: _Part[_ir.Attribute | None]
    def __new__(cls, res: _ir.Type, addr: _Operand, *, alignment: _t.Any = None, volatile_: _t.Any = None, nontemporal: _t.Any = None, invariant: _t.Any = None, invariantGroup: _t.Any = None, ordering: _t.Any = None, syncscope: _t.Any = None, dereferenceable: _t.Any = None, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def load(res: _ir.Type, addr: _Operand, *, alignment: _t.Any = None, volatile_: _t.Any = None, nontemporal: _t.Any = None, invariant: _t.Any = None, invariant_group: _t.Any = None, ordering: _t.Any = None, syncscope: _t.Any = None, dereferenceable: _t.Any = None, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class LShrOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    isExact: _Part[_b.bool]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, isExact: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def lshr(lhs: _Operand, rhs: _Operand, *, is_exact: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AddressOfOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    global_name: _Part[_ir.Attribute]
    def __new__(cls, res: _ir.Type, global_name: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def mlir_addressof(res: _ir.Type, global_name: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AliasOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    initializer: _Part[_ir.Region]
    alias_type: _Part[_ir.Attribute]
    sym_name: _Part[_ir.Attribute]
    linkage: _Part[_ir.Attribute]
    dso_local: _Part[_b.bool]
    thread_local_: _Part[_b.bool]
    unnamed_addr: _Part[_ir.Attribute | None]
    visibility_: _Part[_ir.Attribute | None]
    def __new__(cls, alias_type: _t.Any, sym_name: _t.Any, linkage: _t.Any, *, dso_local: _t.Any = None, thread_local_: _t.Any = None, unnamed_addr: _t.Any = None, visibility_: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def mlir_alias(alias_type: _t.Any, sym_name: _t.Any, linkage: _t.Any, *, dso_local: _t.Any = None, thread_local_: _t.Any = None, unnamed_addr: _t.Any = None, visibility_: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> AliasOp: ...

class ConstantOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    value: _Part[_ir.Attribute]
    def __new__(cls, res: _ir.Type, value: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def mlir_constant(res: _ir.Type, value: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class GlobalOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    initializer: _Part[_ir.Region]
    global_type: _Part[_ir.Attribute]
    constant: _Part[_b.bool]
    sym_name: _Part[_ir.Attribute]
    linkage: _Part[_ir.Attribute]
    dso_local: _Part[_b.bool]
    thread_local_: _Part[_b.bool]
    externally_initialized: _Part[_b.bool]
    value: _Part[_ir.Attribute | None]
    alignment: _Part[_ir.Attribute | None]
    addr_space: _Part[_ir.Attribute | None]
    unnamed_addr: _Part[_ir.Attribute | None]
    section: _Part[_ir.Attribute | None]
    comdat: _Part[_ir.Attribute | None]
    dbg_exprs: _Part[_ir.Attribute | None]
    visibility_: _Part[_ir.Attribute | None]
    target_specific_attrs: _Part[_ir.Attribute | None]
    def __new__(cls, global_type: _t.Any, sym_name: _t.Any, linkage: _t.Any, *, constant: _t.Any = None, dso_local: _t.Any = None, thread_local_: _t.Any = None, externally_initialized: _t.Any = None, value: _t.Any = None, alignment: _t.Any = None, addr_space: _t.Any = None, unnamed_addr: _t.Any = None, section: _t.Any = None, comdat: _t.Any = None, dbg_exprs: _t.Any = None, visibility_: _t.Any = None, target_specific_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def mlir_global(global_type: _t.Any, sym_name: _t.Any, linkage: _t.Any, *, constant: _t.Any = None, dso_local: _t.Any = None, thread_local_: _t.Any = None, externally_initialized: _t.Any = None, value: _t.Any = None, alignment: _t.Any = None, addr_space: _t.Any = None, unnamed_addr: _t.Any = None, section: _t.Any = None, comdat: _t.Any = None, dbg_exprs: _t.Any = None, visibility_: _t.Any = None, target_specific_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> GlobalOp: ...

class GlobalCtorsOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    ctors: _Part[_ir.Attribute]
    priorities: _Part[_ir.Attribute]
    data: _Part[_ir.Attribute]
    def __new__(cls, ctors: _t.Any, priorities: _t.Any, data: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def mlir_global_ctors(ctors: _t.Any, priorities: _t.Any, data: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> GlobalCtorsOp: ...

class GlobalDtorsOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    dtors: _Part[_ir.Attribute]
    priorities: _Part[_ir.Attribute]
    data: _Part[_ir.Attribute]
    def __new__(cls, dtors: _t.Any, priorities: _t.Any, data: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def mlir_global_dtors(dtors: _t.Any, priorities: _t.Any, data: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> GlobalDtorsOp: ...

class IFuncOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    sym_name: _Part[_ir.Attribute]
    i_func_type: _Part[_ir.Attribute]
    resolver: _Part[_ir.Attribute]
    resolver_type: _Part[_ir.Attribute]
    linkage: _Part[_ir.Attribute]
    dso_local: _Part[_b.bool]
    address_space: _Part[_ir.Attribute | None]
    unnamed_addr: _Part[_ir.Attribute | None]
    visibility_: _Part[_ir.Attribute | None]
    def __new__(cls, sym_name: _t.Any, i_func_type: _t.Any, resolver: _t.Any, resolver_type: _t.Any, linkage: _t.Any, *, dso_local: _t.Any = None, address_space: _t.Any = None, unnamed_addr: _t.Any = None, visibility_: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def mlir_ifunc(sym_name: _t.Any, i_func_type: _t.Any, resolver: _t.Any, resolver_type: _t.Any, linkage: _t.Any, *, dso_local: _t.Any = None, address_space: _t.Any = None, unnamed_addr: _t.Any = None, visibility_: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> IFuncOp: ...

class NoneTokenOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    def __new__(cls, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def mlir_none(*, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class PoisonOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def mlir_poison(res: _ir.Type, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class UndefOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def mlir_undef(res: _ir.Type, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ZeroOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def mlir_zero(res: _ir.Type, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ModuleFlagsOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    flags: _Part[_ir.Attribute]
    def __new__(cls, flags: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def module_flags(flags: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> ModuleFlagsOp: ...

class MulOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    overflowFlags: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, overflowFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def mul(lhs: _Operand, rhs: _Operand, *, overflow_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class OrOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    isDisjoint: _Part[_b.bool]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, isDisjoint: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def or_(lhs: _Operand, rhs: _Operand, *, is_disjoint: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class PtrToIntOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def ptrtoint(res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ResumeOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    value: _Part[_ir.Value]
    def __new__(cls, value: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def resume(value: _Operand, *, loc: _Loc = None, ip: _Point = None) -> ResumeOp: ...

class ReturnOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg: _Part[_ir.Value | None]
    def __new__(cls, *, arg: _Operand | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def return_(*, arg: _Operand | None = None, loc: _Loc = None, ip: _Point = None) -> ReturnOp: ...

class SDivOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    isExact: _Part[_b.bool]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, isExact: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def sdiv(lhs: _Operand, rhs: _Operand, *, is_exact: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SelectOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    condition: _Part[_ir.Value]
    trueValue: _Part[_ir.Value]
    falseValue: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    fastmathFlags: _Part[_ir.Attribute | None]
    def __new__(cls, condition: _Operand, trueValue: _Operand, falseValue: _Operand, *, fastmathFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def select(condition: _Operand, true_value: _Operand, false_value: _Operand, *, fastmath_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SExtOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def sext(res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ShlOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    overflowFlags: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, overflowFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def shl(lhs: _Operand, rhs: _Operand, *, overflow_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ShuffleVectorOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    v1: _Part[_ir.Value]
    v2: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    mask: _Part[_ir.Attribute]
    def __new__(cls, res: _ir.Type, v1: _Operand, v2: _Operand, mask: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def shufflevector(res: _ir.Type, v1: _Operand, v2: _Operand, mask: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SIToFPOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def sitofp(res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SRemOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def srem(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class StoreOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    value: _Part[_ir.Value]
    addr: _Part[_ir.Value]
    alignment: _Part[_ir.Attribute | None]
    volatile_: _Part[_b.bool]
    nontemporal: _Part[_b.bool]
    invariantGroup: _Part[_b.bool]
    ordering: _Part[_ir.Attribute | None]
    syncscope: _Part[_ir.Attribute | None]
    access_groups: _Part[_ir.Attribute | None]
    alias_scopes: _Part[_ir.Attribute | None]
    noalias_scopes: _Part[_ir.Attribute | None]
    tbaa: _Part[_ir.Attribute | None]
    def __new__(cls, value: _Operand, addr: _Operand, *, alignment: _t.Any = None, volatile_: _t.Any = None, nontemporal: _t.Any = None, invariantGroup: _t.Any = None, ordering: _t.Any = None, syncscope: _t.Any = None, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def store(value: _Operand, addr: _Operand, *, alignment: _t.Any = None, volatile_: _t.Any = None, nontemporal: _t.Any = None, invariant_group: _t.Any = None, ordering: _t.Any = None, syncscope: _t.Any = None, access_groups: _t.Any = None, alias_scopes: _t.Any = None, noalias_scopes: _t.Any = None, tbaa: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> StoreOp: ...

class SubOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    overflowFlags: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, overflowFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def sub(lhs: _Operand, rhs: _Operand, *, overflow_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SwitchOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    value: _Part[_ir.Value]
    defaultOperands: _Part[_b.list[_ir.Value]]
    caseOperands: _Part[_b.list[_ir.Value]]
    defaultDestination: _Part[_ir.Block]
    caseDestinations: _Part[_b.list[_ir.Block]]
    case_values: _Part[_ir.Attribute | None]
    case_operand_segments: _Part[_ir.Attribute]
    branch_weights: _Part[_ir.Attribute | None]
    def __new__(cls, value: _Operand, defaultOperands: _Operands, caseOperands: _Operands, case_operand_segments: _t.Any, defaultDestination: _ir.Block, caseDestinations: _t.Iterable[_ir.Block], *, case_values: _t.Any = None, branch_weights: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def switch(value: _Operand, default_operands: _Operands, case_operands: _Operands, case_operand_segments: _t.Any, default_destination: _ir.Block, case_destinations: _t.Iterable[_ir.Block], *, case_values: _t.Any = None, branch_weights: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> SwitchOp: ...

class TruncOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    overflowFlags: _Part[_ir.Attribute | None]
    def __new__(cls, res: _ir.Type, arg: _Operand, *, overflowFlags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def trunc(res: _ir.Type, arg: _Operand, *, overflow_flags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class UDivOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    isExact: _Part[_b.bool]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, isExact: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def udiv(lhs: _Operand, rhs: _Operand, *, is_exact: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class UIToFPOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    nonNeg: _Part[_b.bool]
    def __new__(cls, res: _ir.Type, arg: _Operand, *, nonNeg: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def uitofp(res: _ir.Type, arg: _Operand, *, non_neg: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class UnreachableOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    def __new__(cls, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def unreachable(*, loc: _Loc = None, ip: _Point = None) -> UnreachableOp: ...

class URemOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def urem(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class VaArgOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def va_arg(res: _ir.Type, arg: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class XOrOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def xor(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ZExtOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg: _Part[_ir.Value]
    res: _Part[_ir.OpResult]
    nonNeg: _Part[_b.bool]
    def __new__(cls, res: _ir.Type, arg: _Operand, *, nonNeg: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def zext(res: _ir.Type, arg: _Operand, *, non_neg: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...
