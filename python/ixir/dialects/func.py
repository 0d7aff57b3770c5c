"""The ops of the func dialect."""

import functools
import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self, cast

from .. import ir
from . import _func, register_operation
from ._define import _Point
from ._func import *  # noqa: F403

_Operands = Iterable[ir.Value | ir.Operation]


@register_operation
class FuncOp(_func.FuncOp):
    """A `func.func`. Its type is a `FunctionType`, or a pair of input and result types.

    It starts without a body, unless `body_builder` is given. That is called with the op, and with
    the insertion point in a new entry block.
    """

    __slots__ = ()

    def __new__(
        cls,
        name: str,
        type: ir.FunctionType | tuple[Sequence[ir.Type], Sequence[ir.Type]],
        *,
        visibility: str | None = None,
        body_builder: Callable[[Self], object] | None = None,
        loc: ir.Location | None = None,
        ip: _Point = None,
    ) -> Self:
        if isinstance(type, tuple):
            type = ir.FunctionType.get(*type, context=loc.context if loc else None)
        function = super().__new__(
            cls, name, ir.TypeAttr.get(type), sym_visibility=visibility, loc=loc, ip=ip
        )
        if body_builder:
            with ir.InsertionPoint(function.add_entry_block()):
                body_builder(function)
        return function

    @property
    def name(self) -> ir.StringAttr:  # type: ignore[override]
        """The symbol. The op's own name is `operation.name`."""
        return ir.StringAttr(self.sym_name)

    @property
    def type(self) -> ir.FunctionType:
        """The types of the arguments and results."""
        return ir.FunctionType(ir.TypeAttr(self.function_type).value)

    @property
    def visibility(self) -> ir.Attribute:
        """The visibility. Raises `KeyError` if it has none."""
        return self.attributes["sym_visibility"]

    @property
    def is_external(self) -> bool:
        """Whether it has no body."""
        return not self.body.blocks

    @property
    def arguments(self) -> ir.BlockArgumentList:
        """The arguments of the entry block."""
        return self.entry_block.arguments

    @property
    def arg_attrs(self) -> ir.ArrayAttr:
        """A dictionary for each argument. It can be set to a list of them."""
        stored = self.attributes.get("arg_attrs")
        if stored is not None:
            return ir.ArrayAttr(stored)
        empty = ir.DictAttr.get({}, self.context)
        return ir.ArrayAttr.get([empty] * len(self.type.inputs), self.context)

    @arg_attrs.setter  # type: ignore[override]
    def arg_attrs(self, value: ir.ArrayAttr | Sequence[ir.Attribute]) -> None:
        self.attributes["arg_attrs"] = self._to_array(value)

    @property
    def result_attrs(self) -> ir.ArrayAttr:
        """A dictionary for each result. Raises `KeyError` if there are none."""
        return ir.ArrayAttr(self.attributes["res_attrs"])

    @result_attrs.setter
    def result_attrs(self, value: ir.ArrayAttr | Sequence[ir.Attribute]) -> None:
        self.attributes["res_attrs"] = self._to_array(value)

    def add_entry_block(self, arg_locs: Sequence[ir.Location] | None = None) -> ir.Block:
        """Adds a block with the function's arguments. Raises `IndexError` if it has a body."""
        if not self.is_external:
            raise IndexError("only a function without a body can be given an entry block")
        return self.body.blocks.append(*self.type.inputs, arg_locs=arg_locs)

    @classmethod
    def from_py_func(
        cls, *inputs: ir.Type, results: Sequence[ir.Type] | None = None, name: str | None = None
    ) -> Callable[[Callable[..., Any]], Any]:
        """A decorator that builds a function by calling the Python function on its arguments.

        Without `results`, the function returns what the Python function does. With them, that must
        build the `ReturnOp` itself. It also gets the op, if it takes the keyword `func_op`.
        The decorated name builds a call, and has the op as `func_op`.
        """

        def decorate(body: Callable[..., Any]) -> Any:
            function = cls(name or body.__name__, (inputs, results or ()))
            keywords = {"func_op": function} if _takes_func_op(body) else {}
            with ir.InsertionPoint(function.add_entry_block()):
                returned = body(*function.arguments, **keywords)
                if results is None:
                    types = [value.type for value in _func.ReturnOp(returned).operands]
                    function.function_type = ir.TypeAttr.get(ir.FunctionType.get(inputs, types))
                elif returned is not None:
                    raise ValueError("with `results`, the Python function must return None")

            @functools.wraps(body)
            def call(*arguments: ir.Value | ir.Operation) -> ir.OpResult | ir.OpResultList:
                values = CallOp(function, arguments).results
                return values[0] if len(values) == 1 else values

            vars(call)["func_op"] = function
            return call

        return decorate

    def _to_array(self, items: ir.ArrayAttr | Sequence[ir.Attribute]) -> ir.ArrayAttr:
        return items if isinstance(items, ir.ArrayAttr) else ir.ArrayAttr.get(items, self.context)


func = FuncOp.from_py_func


@register_operation
class CallOp(_func.CallOp):
    """A `func.call`: `CallOp(function, arguments)`, or `CallOp(result_types, name, arguments)`."""

    __slots__ = ()

    def __new__(
        cls,
        calleeOrResults: FuncOp | Iterable[ir.Type],
        argumentsOrCallee: _Operands | ir.FlatSymbolRefAttr | str,
        arguments: _Operands | None = None,
        *,
        loc: ir.Location | None = None,
        ip: _Point = None,
    ) -> Self:
        is_named = isinstance(argumentsOrCallee, str | ir.FlatSymbolRefAttr)
        if not isinstance(calleeOrResults, FuncOp):
            if not is_named:
                raise ValueError("the result types must be followed by the callee's name")
            return super().__new__(
                cls, calleeOrResults, argumentsOrCallee, arguments or (), loc=loc, ip=ip
            )
        if is_named or arguments is not None:
            raise ValueError("a function must be followed by just the list of arguments")
        types, name = calleeOrResults.type.results, calleeOrResults.name.value
        return super().__new__(cls, types, name, cast(_Operands, argumentsOrCallee), loc=loc, ip=ip)


def _takes_func_op(body: Callable[..., Any]) -> bool:
    parameters = inspect.signature(body).parameters
    return "func_op" in parameters or any(
        own.kind == own.VAR_KEYWORD for own in parameters.values()
    )
