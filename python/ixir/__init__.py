"""An IR engine with MLIR's model and text format. See `ixir.ir` and `ixir.passmanager`."""
