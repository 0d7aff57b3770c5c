"""The extension module. Its classes are in `_core`, `_ops` and `_values`."""
