"""Making a dialect's module: a class and a function for each op, and the enums."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ..ir import AttrBuilder, Attribute, Context, InsertionPoint, OpView, UnitAttr
from ..ir._ops import _Accessor, _Builder, _describe_ops, _register_view
from ._enums import define_enum
from ._records import Argument, Names
from ._signatures import Signature, built_in_names, signature, snake_case

# An `ip` argument. `None` is the current insertion point, and `False` leaves the op detached.
_Point: TypeAlias = InsertionPoint | Literal[False] | None

if TYPE_CHECKING:
    from ..ir._ops import _Description


def define_built_in(module: dict[str, Any], dialect: str, replaced: Collection[str] = ()) -> None:
    """Fills in the globals of a module. Its `__all__` leaves out the names in `replaced`."""
    define(module, dialect, _describe_ops(dialect, []), built_in_names(dialect))
    module["__all__"] = [name for name in module["__all__"] if name not in replaced]


def define(module: dict[str, Any], dialect: str, ops: list[_Description], names: Names) -> None:
    """Fills in the globals of a module, and registers its classes."""
    public_name = f"ixir.dialects.{dialect}"
    members: dict[str, object] = {"DIALECT_NAMESPACE": dialect}
    for name, enum in names["enums"].items():
        members[name] = define_enum(public_name, name, enum)
    for description in ops:
        op = signature(description, names)
        members[op.class_name] = _view_class(public_name, op)
        members[op.function_name] = _function(public_name, op)
    module.update(members, __all__=sorted(members))


def _view_class(module: str, op: Signature) -> type[OpView]:
    members: dict[str, object] = {
        part.name: _Accessor(part.kind, part.index_or_key) for part in op.parts
    }
    members.update(
        __doc__=f"{op.class_name}{_python_signature(op, str)}\n\nA `{op.op_name}` op.",
        __module__=module,
        __slots__=(),
        OPERATION_NAME=op.op_name,
        _builder=_builder(op, str),
        _infers_results=op.infers,
    )
    view_class = type(op.class_name, (OpView,), members)
    _register_view(view_class)
    return view_class


def _function(module: str, op: Signature) -> _Builder:
    function = _builder(op, snake_case)
    vars(function).update(
        __doc__=f"Builds a `{op.op_name}`. Returns its result or results, or else the op.",
        __module__=module,
        __name__=op.function_name,
        __qualname__=op.function_name,
        __signature__=_python_signature(op, snake_case),
    )
    return function


def _builder(op: Signature, spell: Callable[[str], str]) -> _Builder:
    parameters = [
        (
            spell(own.name),
            own.role,
            own.is_positional,
            own.attribute and (own.attribute["name"], partial(_to_attribute, own.attribute)),
        )
        for own in op.parameters
    ]
    return _Builder(op.op_name, parameters, op.num_regions)


def _python_signature(op: Signature, spell: Callable[[str], str]) -> inspect.Signature:
    make = inspect.Parameter
    positional = [spell(own.name) for own in op.parameters if own.is_positional]
    keywords = [spell(own.name) for own in op.parameters if not own.is_positional]
    return inspect.Signature(
        [make(name, make.POSITIONAL_OR_KEYWORD) for name in positional]
        + [make(name, make.KEYWORD_ONLY, default=None) for name in (*keywords, "loc", "ip")]
    )


def _to_attribute(argument: Argument, value: object, context: Context) -> Attribute | None:
    """The attribute for a plain Python value, or `None` for a flag that is not set."""
    if argument["presence"] == "flag":
        return UnitAttr.get(context) if value else None
    for kind in argument.get("kinds", ()):
        if AttrBuilder.contains(kind):
            attribute: Attribute = AttrBuilder.get(kind)(value, context=context)
            return attribute
    raise TypeError(f"'{argument['name']}' must be an Attribute, not {type(value).__name__}")
