"""The ops of the ub dialect."""

from . import _define

_define.define_built_in(globals(), "ub")
