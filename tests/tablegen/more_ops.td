// A second file for the dialect of `ops.td`, with one op that both have.

include "mlir/IR/OpBase.td"

def T : Dialect { let name = "t"; }
def T_PureOp : Op<T, "pure">;
def T_LaterOp : Op<T, "later"> { let assemblyFormat = "`now` attr-dict"; }
