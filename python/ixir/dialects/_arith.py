"""The ops of the arith dialect, as their descriptions give them. `arith` adds to some."""

from . import _define

_define.define_built_in(globals(), "arith", replaced=["ConstantOp", "constant"])
