"""A whole script. This file also passes on MLIR's bindings, with `mlir` for `ixir`."""

import io

import numpy as np
from ixir.dialects import arith, func
from ixir.ir import (
    Context,
    DenseElementsAttr,
    F32Type,
    InsertionPoint,
    Location,
    Module,
    RankedTensorType,
)
from ixir.passmanager import PassManager


def test_build_attach_weights_optimise_and_write_bytecode():
    weights = np.arange(256, dtype=np.float32).reshape(16, 16)
    file = io.BytesIO()
    with Context(), Location.unknown():
        module = Module.create()
        tensor = RankedTensorType.get(weights.shape, F32Type.get())
        with InsertionPoint(module.body):

            @func.FuncOp.from_py_func(tensor)
            def layer(x):
                scale = arith.constant(tensor, DenseElementsAttr.get(weights))
                doubled = arith.addf(scale, scale)
                return arith.addf(arith.mulf(x, doubled), arith.mulf(x, doubled))

        PassManager.parse("builtin.module(canonicalize,cse)").run(module.operation)
        module.operation.write_bytecode(file)

    with Context():
        module = Module.parse(file.getvalue())
        (function,) = module.body.operations
        constant, *rest = function.entry_block.operations
        assert function.name.value == "layer"
        assert [type(op) for op in rest] == [arith.MulFOp, arith.AddFOp, func.ReturnOp]
        assert np.array_equal(np.array(DenseElementsAttr(constant.value)), 2 * weights)
