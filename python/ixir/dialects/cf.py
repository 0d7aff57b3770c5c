"""The ops of the cf dialect."""

from . import _define

_define.define_built_in(globals(), "cf")
