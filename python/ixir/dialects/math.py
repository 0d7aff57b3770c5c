"""The ops of the math dialect."""

from . import _define

_define.define_built_in(globals(), "math")
