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

__all__ = ["AllocOp", "AllocaOp", "AllocaScopeOp", "AllocaScopeReturnOp", "AssumeAlignmentOp", "AtomicRMWKind", "AtomicRMWOp", "AtomicYieldOp", "CastOp", "CollapseShapeOp", "CopyOp", "DIALECT_NAMESPACE", "DeallocOp", "DimOp", "DistinctObjectsOp", "DmaStartOp", "DmaWaitOp", "ExpandShapeOp", "ExtractAlignedPointerAsIndexOp", "ExtractStridedMetadataOp", "GenericAtomicRMWOp", "GetGlobalOp", "GlobalOp", "LoadOp", "MemorySpaceCastOp", "PrefetchOp", "RankOp", "ReallocOp", "ReinterpretCastOp", "ReshapeOp", "StoreOp", "SubViewOp", "TransposeOp", "ViewOp", "alloc", "alloca", "alloca_scope", "alloca_scope_return", "assume_alignment", "atomic_rmw", "atomic_yield", "cast", "collapse_shape", "copy", "dealloc", "dim", "distinct_objects", "dma_start", "dma_wait", "expand_shape", "extract_aligned_pointer_as_index", "extract_strided_metadata", "generic_atomic_rmw", "get_global", "global_", "load", "memory_space_cast", "prefetch", "rank", "realloc", "reinterpret_cast", "reshape", "store", "subview", "transpose", "view"]

DIALECT_NAMESPACE: _b.str

class AtomicRMWKind(_enum.IntEnum):
    addf = 0
    addi = 1
    andi = 2
    assign = 3
    maximumf = 4
    maxnumf = 5
    maxs = 6
    maxu = 7
    minimumf = 8
    minnumf = 9
    mins = 10
    minu = 11
    mulf = 12
    muli = 13
    ori = 14
    xori = 15

class AllocOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    dynamicSizes: _Part[_b.list[_ir.Value]]
    symbolOperands: _Part[_b.list[_ir.Value]]
    memref: _Part[_ir.OpResult]
    alignment: _Part[_ir.Attribute | None]
    def __new__(cls, memref: _ir.Type, dynamicSizes: _Operands, symbolOperands: _Operands, *, alignment: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def alloc(memref: _ir.Type, dynamic_sizes: _Operands, symbol_operands: _Operands, *, alignment: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AllocaOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    dynamicSizes: _Part[_b.list[_ir.Value]]
    symbolOperands: _Part[_b.list[_ir.Value]]
    memref: _Part[_ir.OpResult]
    alignment: _Part[_ir.Attribute | None]
    def __new__(cls, memref: _ir.Type, dynamicSizes: _Operands, symbolOperands: _Operands, *, alignment: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def alloca(memref: _ir.Type, dynamic_sizes: _Operands, symbol_operands: _Operands, *, alignment: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AllocaScopeOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    results_: _Part[_b.list[_ir.OpResult]]
    bodyRegion: _Part[_ir.Region]
    def __new__(cls, results_: _t.Iterable[_ir.Type], *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def alloca_scope(results_: _t.Iterable[_ir.Type], *, loc: _Loc = None, ip: _Point = None) -> _t.Any: ...

class AllocaScopeReturnOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    results_: _Part[_b.list[_ir.Value]]
    def __new__(cls, results_: _Operands, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def alloca_scope_return(results_: _Operands, *, loc: _Loc = None, ip: _Point = None) -> AllocaScopeReturnOp: ...

class AssumeAlignmentOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    memref: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    alignment: _Part[_ir.Attribute]
    def __new__(cls, memref: _Operand, alignment: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def assume_alignment(memref: _Operand, alignment: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AtomicRMWOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    value: _Part[_ir.Value]
    memref: _Part[_ir.Value]
    indices: _Part[_b.list[_ir.Value]]
    result: _Part[_ir.OpResult]
    kind: _Part[_ir.Attribute]
    def __new__(cls, kind: _t.Any, value: _Operand, memref: _Operand, indices: _Operands, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def atomic_rmw(kind: _t.Any, value: _Operand, memref: _Operand, indices: _Operands, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AtomicYieldOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    result: _Part[_ir.Value]
    def __new__(cls, result: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def atomic_yield(result: _Operand, *, loc: _Loc = None, ip: _Point = None) -> AtomicYieldOp: ...

class CastOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    source: _Part[_ir.Value]
    dest: _Part[_ir.OpResult]
    def __new__(cls, dest: _ir.Type, source: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def cast(dest: _ir.Type, source: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CollapseShapeOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    src: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    reassociation: _Part[_ir.Attribute]
    def __new__(cls, result: _ir.Type, src: _Operand, reassociation: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def collapse_shape(result: _ir.Type, src: _Operand, reassociation: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CopyOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    source: _Part[_ir.Value]
    target: _Part[_ir.Value]
    def __new__(cls, source: _Operand, target: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def copy(source: _Operand, target: _Operand, *, loc: _Loc = None, ip: _Point = None) -> CopyOp: ...

class DeallocOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    memref: _Part[_ir.Value]
    def __new__(cls, memref: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def dealloc(memref: _Operand, *, loc: _Loc = None, ip: _Point = None) -> DeallocOp: ...

class DimOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    source: _Part[_ir.Value]
    index: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, source: _Operand, index: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def dim(source: _Operand, index: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class DistinctObjectsOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operands_: _Part[_b.list[_ir.Value]]
    results_: _Part[_b.list[_ir.OpResult]]
    def __new__(cls, operands_: _Operands, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def distinct_objects(operands_: _Operands, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Any: ...

class DmaStartOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operands_: _Part[_b.list[_ir.Value]]
    def __new__(cls, operands_: _Operands, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def dma_start(operands_: _Operands, *, loc: _Loc = None, ip: _Point = None) -> DmaStartOp: ...

class DmaWaitOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    tagMemRef: _Part[_ir.Value]
    tagIndices: _Part[_b.list[_ir.Value]]
    numElements: _Part[_ir.Value]
    def __new__(cls, tagMemRef: _Operand, tagIndices: _Operands, numElements: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def dma_wait(tag_mem_ref: _Operand, tag_indices: _Operands, num_elements: _Operand, *, loc: _Loc = None, ip: _Point = None) -> DmaWaitOp: ...

class ExpandShapeOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    src: _Part[_ir.Value]
    output_shape: _Part[_b.list[_ir.Value]]
    result: _Part[_ir.OpResult]
    reassociation: _Part[_ir.Attribute]
    static_output_shape: _Part[_ir.Attribute]
    def __new__(cls, result: _ir.Type, src: _Operand, reassociation: _t.Any, output_shape: _Operands, static_output_shape: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def expand_shape(result: _ir.Type, src: _Operand, reassociation: _t.Any, output_shape: _Operands, static_output_shape: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ExtractAlignedPointerAsIndexOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    source: _Part[_ir.Value]
    aligned_pointer: _Part[_ir.OpResult]
    def __new__(cls, source: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def extract_aligned_pointer_as_index(source: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ExtractStridedMetadataOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    source: _Part[_ir.Value]
    base_buffer: _Part[_ir.OpResult]
    offset: _Part[_ir.OpResult]
    sizes_and_strides: _Part[_b.list[_ir.OpResult]]
    def __new__(cls, source: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def extract_strided_metadata(source: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Any: ...

class GenericAtomicRMWOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    memref: _Part[_ir.Value]
    indices: _Part[_b.list[_ir.Value]]
    result: _Part[_ir.OpResult]
    atomic_body: _Part[_ir.Region]
    def __new__(cls, result: _ir.Type, memref: _Operand, indices: _Operands, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def generic_atomic_rmw(result: _ir.Type, memref: _Operand, indices: _Operands, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class GetGlobalOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    result: _Part[_ir.OpResult]
    name: _Part[_ir.Attribute]
    def __new__(cls, result: _ir.Type, name: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def get_global(result: _ir.Type, name: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class GlobalOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    sym_name: _Part[_ir.Attribute]
    sym_visibility: _Part[_ir.Attribute | None]
    type_: _Part[_ir.Attribute]
    initial_value: _Part[_ir.Attribute | None]
    constant: _Part[_b.bool]
    alignment: _Part[_ir.Attribute | None]
    def __new__(cls, sym_name: _t.Any, type_: _t.Any, *, sym_visibility: _t.Any = None, initial_value: _t.Any = None, constant: _t.Any = None, alignment: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def global_(sym_name: _t.Any, type_: _t.Any, *, sym_visibility: _t.Any = None, initial_value: _t.Any = None, constant: _t.Any = None, alignment: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> GlobalOp: ...

class LoadOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    memref: _Part[_ir.Value]
    indices: _Part[_b.list[_ir.Value]]
    result: _Part[_ir.OpResult]
    nontemporal: _Part[_ir.Attribute | None]
    alignment: _Part[_ir.Attribute | None]
    def __new__(cls, memref: _Operand, indices: _Operands, *, nontemporal: _t.Any = None, alignment: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def load(memref: _Operand, indices: _Operands, *, nontemporal: _t.Any = None, alignment: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MemorySpaceCastOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    source: _Part[_ir.Value]
    dest: _Part[_ir.OpResult]
    def __new__(cls, dest: _ir.Type, source: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def memory_space_cast(dest: _ir.Type, source: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class PrefetchOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    memref: _Part[_ir.Value]
    indices: _Part[_b.list[_ir.Value]]
    isWrite: _Part[_ir.Attribute]
    localityHint: _Part[_ir.Attribute]
    isDataCache: _Part[_ir.Attribute]
    def __new__(cls, memref: _Operand, indices: _Operands, isWrite: _t.Any, localityHint: _t.Any, isDataCache: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def prefetch(memref: _Operand, indices: _Operands, is_write: _t.Any, locality_hint: _t.Any, is_data_cache: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> PrefetchOp: ...

class RankOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    memref: _Part[_ir.Value]
    def __new__(cls, memref: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def rank(memref: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ReallocOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    source: _Part[_ir.Value]
    dynamicResultSize: _Part[_ir.Value | None]
    alignment: _Part[_ir.Attribute | None]
    def __new__(cls, result: _ir.Type, source: _Operand, *, dynamicResultSize: _Operand | None = None, alignment: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def realloc(result: _ir.Type, source: _Operand, *, dynamic_result_size: _Operand | None = None, alignment: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ReinterpretCastOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    source: _Part[_ir.Value]
    offsets: _Part[_b.list[_ir.Value]]
    sizes: _Part[_b.list[_ir.Value]]
    strides: _Part[_b.list[_ir.Value]]
    result: _Part[_ir.OpResult]
    static_offsets: _Part[_ir.Attribute]
    static_sizes: _Part[_ir.Attribute]
    static_strides: _Part[_ir.Attribute]
    def __new__(cls, result: _ir.Type, source: _Operand, offsets: _Operands, sizes: _Operands, strides: _Operands, static_offsets: _t.Any, static_sizes: _t.Any, static_strides: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def reinterpret_cast(result: _ir.Type, source: _Operand, offsets: _Operands, sizes: _Operands, strides: _Operands, static_offsets: _t.Any, static_sizes: _t.Any, static_strides: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ReshapeOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    source: _Part[_ir.Value]
    shape: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, result: _ir.Type, source: _Operand, shape: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def reshape(result: _ir.Type, source: _Operand, shape: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class StoreOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    value: _Part[_ir.Value]
    memref: _Part[_ir.Value]
    indices: _Part[_b.list[_ir.Value]]
    nontemporal: _Part[_ir.Attribute | None]
    alignment: _Part[_ir.Attribute | None]
    def __new__(cls, value: _Operand, memref: _Operand, indices: _Operands, *, nontemporal: _t.Any = None, alignment: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def store(value: _Operand, memref: _Operand, indices: _Operands, *, nontemporal: _t.Any = None, alignment: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> StoreOp: ...

class SubViewOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    source: _Part[_ir.Value]
    offsets: _Part[_b.list[_ir.Value]]
    sizes: _Part[_b.list[_ir.Value]]
    strides: _Part[_b.list[_ir.Value]]
    result: _Part[_ir.OpResult]
    static_offsets: _Part[_ir.Attribute]
    static_sizes: _Part[_ir.Attribute]
    static_strides: _Part[_ir.Attribute]
    def __new__(cls, result: _ir.Type, source: _Operand, offsets: _Operands, sizes: _Operands, strides: _Operands, static_offsets: _t.Any, static_sizes: _t.Any, static_strides: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def subview(result: _ir.Type, source: _Operand, offsets: _Operands, sizes: _Operands, strides: _Operands, static_offsets: _t.Any, static_sizes: _t.Any, static_strides: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class TransposeOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    permutation: _Part[_ir.Attribute]
    def __new__(cls, result: _ir.Type, in_: _Operand, permutation: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def transpose(result: _ir.Type, in_: _Operand, permutation: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ViewOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    source: _Part[_ir.Value]
    byte_shift: _Part[_ir.Value]
    sizes: _Part[_b.list[_ir.Value]]
    def __new__(cls, result: _ir.Type, source: _Operand, byte_shift: _Operand, sizes: _Operands, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def view(result: _ir.Type, source: _Operand, byte_shift: _Operand, sizes: _Operands, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...
