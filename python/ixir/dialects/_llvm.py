"""The ops of the llvm dialect, as their descriptions give them. `llvm` adds to some."""

from . import _define

_define.define_built_in(globals(), "llvm", replaced=["mlir_constant"])
