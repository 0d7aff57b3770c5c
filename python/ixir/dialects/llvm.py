"""The ops of the llvm dialect."""

from . import _define

_define.define_built_in(globals(), "llvm")
