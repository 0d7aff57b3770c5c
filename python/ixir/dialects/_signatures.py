"""The parameters and named parts of each op, from its description and its names."""

from __future__ import annotations

import json
import keyword
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from importlib import resources
from typing import TYPE_CHECKING, TypeVar

from ._records import Argument, Names, OpNames

if TYPE_CHECKING:
    from ..ir._ops import _Description

BUILT_IN = ("arith", "builtin", "cf", "func", "index", "llvm", "math", "memref", "scf", "ub")

# A part with one of these names gets a trailing underscore, as in MLIR.
_RESERVED = frozenset(
    ("attributes", "callable", "context", "create", "get_asm", "ip", "issubclass", "loc")
    + ("operands", "operation", "print", "regions", "results", "self", "type", "verify")
    + ("DIALECT_NAMESPACE", "OPERATION_NAME", *keyword.kwlist)
)
_OPERAND_ROLES = {"": "operand", "?": "optional operand", "*": "operands"}


@dataclass(frozen=True)
class Parameter:
    """A parameter of an op's constructor."""

    name: str
    role: str  # As `_Builder` takes it.
    is_positional: bool  # And so required.
    arity: str = ""  # "", "?" or "*".
    attribute: Argument | None = None


@dataclass(frozen=True)
class Part:
    """A named member of a view."""

    name: str
    kind: str  # As `_Accessor` takes it.
    index_or_key: int | str
    arity: str = ""


@dataclass(frozen=True)
class Signature:
    """All that is needed to make an op's class and function, or their stubs."""

    op_name: str
    class_name: str
    function_name: str
    infers: bool
    parameters: list[Parameter]
    parts: list[Part]
    result_arities: list[str]
    num_regions: int


_Named = TypeVar("_Named", Parameter, Part)


def built_in_names(dialect: str) -> Names:
    """The names that `python/generate_dialects.py` has taken from MLIR's definitions."""
    file = resources.files("ixir.dialects") / "_names" / f"{dialect}.json"
    names: Names = json.loads(file.read_bytes())
    return names


def python_name(name: str) -> str:
    """`name` as an identifier that is free to use."""
    name = re.sub(r"\W", "_", name, flags=re.ASCII)
    if name[:1].isdigit():
        return f"_{name}"
    return f"{name}_" if name in _RESERVED else name


def snake_case(name: str) -> str:
    """A constructor's parameter, as the builder function calls it."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def signature(op: _Description, dialect: Names) -> Signature:
    """The description gives the shape. Names that do not fit it give way to its own."""
    own_name = op["name"].partition(".")[2]
    names = dialect["ops"].get(op["name"]) or _default_names(own_name)
    results = _renamed(op["results"], names["results"])
    successors = _renamed(op["successors"], names["successors"])
    regions = _renamed(op["regions"], names["regions"])
    arguments = _arguments(op, names)
    operands = _renamed(op["operands"], [own["name"] for own in arguments if "presence" not in own])

    parameters = []
    if not names["infers"]:
        for index, (name, arity) in enumerate(results):
            unnamed = "result" if len(results) == 1 else f"_gen_res_{index}"
            parameters.append(Parameter(python_name(name or unnamed), "results", True, arity))
    arities = (arity for _, arity in operands)
    for index, argument in enumerate(arguments):
        name = python_name(argument["name"] or f"_gen_arg_{index}")
        if "presence" in argument:
            is_required = argument["presence"] == "required"
            parameters.append(Parameter(name, "attribute", is_required, attribute=argument))
        else:
            arity = next(arities)
            parameters.append(Parameter(name, _OPERAND_ROLES[arity], arity != "?", arity))
    for index, (name, arity) in enumerate(successors):
        name = python_name(name or f"_gen_successor_{index}")
        parameters.append(Parameter(name, "successors", True, arity))
    for name, arity in regions:
        if arity:
            parameters.append(Parameter(python_name(f"num_{name}"), "regions", True))
    # The builder function has these parameters too, and spells all in snake case.
    parameters = _distinct(parameters, snake_case, ["loc", "ip", "results", *keyword.kwlist])
    if names["infers"]:
        parameters.append(Parameter("results", "all results", False))

    kinds = {"operand": operands, "result": results, "successor": successors, "region": regions}
    parts = [
        Part(python_name(name), kind, index, arity)
        for kind, groups in kinds.items()
        for index, (name, arity) in enumerate(groups)
        if name
    ]
    parts += [
        Part(python_name(own["name"]), own["presence"], own["name"])
        for own in arguments
        if "presence" in own
    ]
    return Signature(
        op_name=op["name"],
        class_name=python_name(names["view"]),
        function_name=python_name(own_name),
        infers=names["infers"],
        parameters=parameters,
        parts=_distinct(parts, str, []),
        result_arities=[arity for _, arity in results],
        num_regions=sum(not arity for _, arity in regions),
    )


def _distinct(
    items: list[_Named], spell: Callable[[str], str], reserved: Iterable[str]
) -> list[_Named]:
    """Appends underscores to each name that is spelled like an earlier or a reserved one."""
    taken, renamed = set(reserved), []
    for item in items:
        name = item.name
        while spell(name) in taken:
            name += "_"
        taken.add(spell(name))
        renamed.append(replace(item, name=name))
    return renamed


def _default_names(own_name: str) -> OpNames:
    view = "".join(word.capitalize() for word in re.split(r"[._]", own_name)) + "Op"
    return OpNames(view=view, infers=False, arguments=[], results=[], successors=[], regions=[])


def _renamed(groups: list[tuple[str, str]], names: list[str]) -> list[tuple[str, str]]:
    if len(names) != len(groups):
        return groups
    return [(name, arity) for name, (_, arity) in zip(names, groups, strict=True)]


def _arguments(op: _Description, names: OpNames) -> list[Argument]:
    """The op's groups of operands and its properties, in the order of MLIR's builders."""
    arguments = list(names["arguments"])
    properties = [own for own in arguments if "presence" in own]
    if len(arguments) - len(properties) != len(op["operands"]):
        arguments = [Argument(name=name) for name, _ in op["operands"]] + properties
    named = {own["name"] for own in arguments}
    return arguments + [
        Argument(name=key, presence="required" if is_required else "optional")
        for key, is_required in op["properties"]
        if key not in named
    ]
