"""Writes the stubs of `ixir.dialects`, from the installed package.

With `--names`, it instead renews `ixir/dialects/_names` from MLIR's TableGen definitions.
Install the package again after that, and then write the stubs.
"""

import argparse
import importlib
import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from ixir.dialects._records import Names, read_names
from ixir.dialects._signatures import (
    BUILT_IN,
    Parameter,
    Part,
    Signature,
    built_in_names,
    python_name,
    signature,
    snake_case,
)
from ixir.ir._ops import _describe_ops

PACKAGE = Path(__file__).parent / "ixir" / "dialects"
DEFINITIONS = {
    "arith": "Dialect/Arith/IR/ArithOps.td",
    "builtin": "IR/BuiltinOps.td",
    "cf": "Dialect/ControlFlow/IR/ControlFlowOps.td",
    "func": "Dialect/Func/IR/FuncOps.td",
    "index": "Dialect/Index/IR/IndexOps.td",
    "llvm": "Dialect/LLVMIR/LLVMOps.td Dialect/LLVMIR/LLVMIntrinsicOps.td",
    "math": "Dialect/Math/IR/MathOps.td",
    "memref": "Dialect/MemRef/IR/MemRefOps.td",
    "scf": "Dialect/SCF/IR/SCFOps.td",
    "ub": "Dialect/UB/IR/UBOps.td",
}
HEADER = """\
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
"""
MEMBER_TYPES = {
    "operand": "_ir.Value",
    "result": "_ir.OpResult",
    "successor": "_ir.Block",
    "region": "_ir.Region",
    "required": "_ir.Attribute",
    "optional": "_ir.Attribute | None",
    "flag": "_b.bool",
}


def names_text(dialect: str, tblgen: str, include: Path) -> str:
    """The JSON for `_names`, with a line for each op and enum."""
    source = "".join(f'include "mlir/{file}"\n' for file in DEFINITIONS[dialect].split())
    command = [tblgen, "--dump-json", f"-I{include}"]
    records = subprocess.run(command, input=source.encode(), stdout=subprocess.PIPE, check=True)
    names: Names = read_names(json.loads(records.stdout), dialect)
    known = {op["name"] for op in _describe_ops(dialect, [])}
    ops = {name: op for name, op in names["ops"].items() if name in known}
    tables = [
        ",\n".join(f"{json.dumps(name)}: {json.dumps(table[name])}" for name in sorted(table))
        for table in (ops, names["enums"])
    ]
    return f'{{"ops": {{\n{tables[0]}\n}}, "enums": {{\n{tables[1]}\n}}}}\n'


def stub_path(dialect: str) -> Path:
    """A dialect with hand-written parts has the generated ones in a private module."""
    private = PACKAGE / f"_{dialect}.py"
    return (private if private.exists() else PACKAGE / dialect).with_suffix(".pyi")


def stub_text(dialect: str) -> str:
    """The stub for what is generated of a dialect."""
    module = importlib.import_module(f"ixir.dialects.{stub_path(dialect).stem}")
    names = built_in_names(dialect)
    lines = [HEADER, f"__all__ = {json.dumps(module.__all__)}", "", "DIALECT_NAMESPACE: _b.str"]
    for name, enum in names["enums"].items():
        lines += ["", f"class {name}(_enum.{'IntFlag' if enum['separator'] else 'IntEnum'}):"]
        lines += [f"    {python_name(case)} = {value}" for case, value, _ in enum["cases"]]
    for op in sorted(_describe_ops(dialect, []), key=lambda op: op["name"]):
        lines += op_stub(signature(op, names))
    return "\n".join(lines) + "\n"


def op_stub(op: Signature) -> Iterator[str]:
    yield f"\nclass {op.class_name}(_ir.OpView):"
    yield "    OPERATION_NAME: _t.ClassVar[_b.str]"
    yield from (f"    {part.name}: _Part[{part_type(part)}]" for part in op.parts)
    yield f"    def __new__(cls, {parameter_list(op, str)}) -> _t.Self: ..."
    if any(op.result_arities):
        returned = "_t.Any"
    else:
        by_count = {0: op.class_name, 1: "_ir.OpResult"}
        returned = by_count.get(len(op.result_arities), "_ir.OpResultList")
    yield f"def {op.function_name}({parameter_list(op, snake_case)}) -> {returned}: ..."


def part_type(part: Part) -> str:
    return with_arity(MEMBER_TYPES[part.kind], part.arity, "_b.list")


def with_arity(member: str, arity: str, container: str) -> str:
    return {"": member, "?": f"{member} | None", "*": f"{container}[{member}]"}[arity]


def parameter_type(parameter: Parameter) -> str:
    return {
        "results": with_arity("_ir.Type", parameter.arity, "_t.Iterable"),
        "all results": "_t.Iterable[_ir.Type] | None",
        "operand": "_Operand",
        "optional operand": "_Operand | None",
        "operands": "_Operands",
        "attribute": "_t.Any",
        "successors": with_arity("_ir.Block", parameter.arity, "_t.Iterable"),
        "regions": "_b.int",
    }[parameter.role]


def parameter_list(op: Signature, spell: Callable[[str], str]) -> str:
    typed = [(f"{spell(own.name)}: {parameter_type(own)}", own) for own in op.parameters]
    positional = [text for text, own in typed if own.is_positional]
    keywords = [f"{text} = None" for text, own in typed if not own.is_positional]
    return ", ".join([*positional, "*", *keywords, "loc: _Loc = None", "ip: _Point = None"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--names", type=Path, metavar="INCLUDE", help="MLIR's include directory")
    parser.add_argument("--tblgen", default="llvm-tblgen-22", help="the TableGen program")
    options = parser.parse_args()
    for dialect in BUILT_IN:
        if options.names:
            text = names_text(dialect, options.tblgen, options.names)
            (PACKAGE / "_names" / f"{dialect}.json").write_text(text)
        else:
            stub_path(dialect).write_text(stub_text(dialect))
    return 0


if __name__ == "__main__":
    sys.exit(main())
