"""A module for each dialect, with an `OpView` class and a builder function for each op.

The names and signatures are those of MLIR's `mlir.dialects`.
"""

import importlib
import json
import os
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from ..ir import OpView
from ..ir._ops import _describe_ops, _register_view
from ._define import define
from ._records import Names, read_names
from ._signatures import BUILT_IN

__all__ = ["load", "register_operation"]

_View = TypeVar("_View", bound=type[OpView])


def load(dialect: str, *files: str | os.PathLike[str] | bytes) -> ModuleType:
    """The module for a dialect that `llvm-tblgen --dump-json` has described.

    Each of `files` is the path of such JSON, or its bytes. Pass the module to `Context(load=...)`
    to get a context that knows the dialect. Raises `ValueError` if the files are not TableGen's,
    or do not define the dialect.
    """
    if dialect in BUILT_IN:
        raise ValueError(f"'{dialect}' is built in: import ixir.dialects.{dialect}")
    texts = [file if isinstance(file, bytes) else Path(file).read_bytes() for file in files]
    descriptions = _describe_ops(dialect, texts)
    names = Names(ops={}, enums={})
    for text in texts:
        try:
            own = read_names(json.loads(text), dialect)
        except (LookupError, TypeError, AttributeError) as error:
            raise ValueError(f"a record lacks a field, or has a wrong one: {error}") from error
        names["ops"] |= own["ops"]
        names["enums"] |= own["enums"]
    module = ModuleType(f"{__name__}.{dialect}", f"The ops of the {dialect} dialect.")
    define(vars(module), dialect, descriptions, names)
    vars(module)["_tablegen_json"] = texts
    return module


def register_operation(view_class: _View) -> _View:
    """A class decorator that makes the ops of its `OPERATION_NAME` instances of the class.

    It replaces any earlier class. To take other arguments, the class overrides `__new__`.
    """
    _register_view(view_class)
    return view_class


def _import_dialect_of(op_name: str) -> None:
    dialect = op_name.partition(".")[0]
    if dialect in BUILT_IN:
        importlib.import_module(f"{__name__}.{dialect}")
