"""The ops of the arith dialect."""

from __future__ import annotations

from array import array
from typing import Any, Self

from .. import ir
from . import _arith, register_operation
from ._arith import *  # noqa: F403
from ._define import _Point


@register_operation
class ConstantOp(_arith.ConstantOp):
    """An `arith.constant`, from an attribute, or from a type and a number or `array.array`."""

    __slots__ = ()

    def __new__(
        cls,
        result: ir.Type | ir.Attribute | None,
        value: float | array[Any] | ir.Attribute | None = None,
        *,
        loc: ir.Location | None = None,
        ip: _Point = None,
    ) -> Self:
        return super().__new__(cls, _to_attribute(result, value), loc=loc, ip=ip)

    @classmethod
    def create_index(cls, value: int, *, loc: ir.Location | None = None, ip: _Point = None) -> Self:
        """A constant of type `index`."""
        return cls(ir.IndexType.get(loc.context if loc else None), value, loc=loc, ip=ip)

    @property
    def type(self) -> ir.Type:
        """The type of the result."""
        return self.result.type

    @property
    def literal_value(self) -> float:
        """The number. Raises `ValueError` for any other constant."""
        if isinstance(self.value, ir.IntegerAttr | ir.FloatAttr):
            return self.value.value
        raise ValueError("the constant is not an integer or a float")


def constant(
    result: ir.Type | ir.Attribute | None,
    value: float | array[Any] | ir.Attribute | None = None,
    *,
    loc: ir.Location | None = None,
    ip: _Point = None,
) -> ir.OpResult:
    """The result of a new `ConstantOp`."""
    return _arith.constant(_to_attribute(result, value), loc=loc, ip=ip)


def _to_attribute(
    result: ir.Type | ir.Attribute | None, value: float | array[Any] | ir.Attribute | None
) -> ir.Attribute:
    if isinstance(result, ir.Type):
        if isinstance(value, int | float) and isinstance(result, ir.FloatType):
            return ir.FloatAttr.get(result, value)
        if isinstance(value, int):
            return ir.IntegerAttr.get(result, value)
        if isinstance(value, array):
            _check_items(value, ir.ShapedType(result).element_type)
            return ir.DenseElementsAttr.get(value, type=result)
    attribute = result if value is None else value
    if not isinstance(attribute, ir.Attribute):
        raise TypeError("a constant takes an attribute, or a type and a value of that type")
    return attribute


def _check_items(values: array[Any], element: ir.Type) -> None:
    """Raises `ValueError` unless the bytes of each item are the same number as an `element`."""
    width = 8 * values.itemsize
    if values.typecode in "fd":
        fits = ir.FloatType.isinstance(element) and ir.FloatType(element).width == width
    elif ir.IntegerType.isinstance(element):
        fits = ir.IntegerType(element).width == width
    else:
        fits = ir.IndexType.isinstance(element) and width == 64
    if not fits:
        raise ValueError(f"an array of '{values.typecode}' cannot hold elements of {element}")
