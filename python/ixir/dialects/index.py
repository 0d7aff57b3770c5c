"""The ops of the index dialect."""

from . import _define

_define.define_built_in(globals(), "index")
