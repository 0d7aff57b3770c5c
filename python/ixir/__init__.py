"""An IR engine with MLIR's model and text format. Start with `ixir.ir`."""
