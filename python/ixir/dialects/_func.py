"""The ops of the func dialect, as their descriptions give them. `func` adds to some."""

from . import _define

_define.define_built_in(globals(), "func", replaced=["CallOp", "FuncOp", "func"])
