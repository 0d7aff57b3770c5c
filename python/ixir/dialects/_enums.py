"""A dialect's enums, and the builders of the attributes that hold them."""

import enum
from functools import partial
from typing import Any

from ..ir import AttrBuilder, Attribute, Context, IntegerAttr, IntegerType
from ._records import EnumNames
from ._signatures import python_name


def define_enum(module: str, name: str, names: EnumNames) -> type[enum.Enum]:
    """An `IntEnum`, or an `IntFlag` for bits, whose `str` is what the IR's text has."""
    separator = names["separator"]
    keywords = {value: keyword for _, value, keyword in reversed(names["cases"])}

    def text(member: Any) -> str:
        if separator is None or member in keywords:
            return keywords[member]
        return separator.join(keywords[bit] for bit in member)

    base: Any = enum.IntEnum if separator is None else enum.IntFlag
    cases = [(python_name(case), value) for case, value, _ in names["cases"]]
    made: Any = base(name, cases, module=module)
    made.__doc__ = f"The cases of {name}, which builders take for a property."
    made.__str__ = text
    made.__format__ = enum.Enum.__format__
    for kind, template in names["kinds"].items():
        AttrBuilder.insert(kind, partial(_attribute, made, names["width"], template), replace=True)
    enum_class: type[enum.Enum] = made
    return enum_class


def _attribute(
    cases: type[enum.IntEnum], width: int, template: str | None, value: int, context: Context
) -> Attribute:
    if template is None:
        return IntegerAttr.get(IntegerType.get_signless(width, context=context), int(value))
    return Attribute.parse(template.format(cases(value)), context=context)
