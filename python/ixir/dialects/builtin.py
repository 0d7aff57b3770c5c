"""The ops of the builtin dialect."""

from typing import Self

from .. import ir
from . import _builtin, register_operation
from ._builtin import *  # noqa: F403
from ._define import _Point


@register_operation
class ModuleOp(_builtin.ModuleOp):
    """A `builtin.module`, which starts with an empty block."""

    __slots__ = ()

    def __new__(
        cls,
        *,
        sym_name: str | ir.Attribute | None = None,
        loc: ir.Location | None = None,
        ip: _Point = None,
    ) -> Self:
        module = super().__new__(cls, sym_name=sym_name, loc=loc, ip=ip)
        module.regions[0].blocks.append()
        return module

    @property
    def body(self) -> ir.Block:
        """The block with the module's ops."""
        return self.entry_block
