"""MLIR's Python API for building, reading and editing IR, on handles that are checked."""

# ruff: noqa: F403, I001
from . import _native as _native  # Defines the native modules below.
from ._core import *
from ._ops import *
from ._values import *
