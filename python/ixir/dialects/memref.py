"""The ops of the memref dialect."""

from . import _define

_define.define_built_in(globals(), "memref")
