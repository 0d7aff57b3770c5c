"""The ops of the builtin dialect, as their descriptions give them. `builtin` adds to some."""

from . import _define

_define.define_built_in(globals(), "builtin", replaced=["ModuleOp"])
