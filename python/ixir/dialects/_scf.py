"""The ops of the scf dialect, as their descriptions give them. `scf` adds to some."""

from . import _define

_define.define_built_in(globals(), "scf", replaced=["ForOp", "IfOp", "for_"])
