"""IR that several test files start from."""

from ixir.ir import IntegerType, Module, Operation, WalkOrder, WalkResult

FUNCTION = """\
module {
  func.func @f(%arg0: i32, %arg1: i32) -> i32 {
    %0 = arith.addi %arg0, %arg1 : i32
    %1 = arith.addi %arg0, %arg1 : i32
    %2 = arith.muli %0, %1 : i32
    return %2 : i32
  }
}
"""

TREE = """
"t.a"() ({ "t.b"() : () -> ()  "t.c"() : () -> () }) : () -> ()
"t.d"() : () -> ()
"""

FAN = """
%0 = "t.def"() : () -> i32
%1 = "t.other"() : () -> i32
"t.a"(%0) : (i32) -> ()
"t.b"(%0, %0) : (i32, i32) -> ()
"t.c"(%0) : (i32) -> ()
"""


def function():
    """`FUNCTION`'s module, its function and the ops in that."""
    module = Module.parse(FUNCTION)
    func = module.body.operations[0]
    return module, func, list(func.entry_block)


def fan():
    """`FAN`'s module, its two values and the users of the first."""
    module = Module.parse(FAN)
    first, second, *users = module.body
    return module, first.result, second.result, users


def i32():
    return IntegerType.get_signless(32)


def source(**options):
    return Operation.create("t.source", [i32()], **options)


def names(ops):
    return [op.operation.name for op in ops]


def uses(value):
    return [(use.owner.name, use.operand_number) for use in value.uses]


def walked(module, answer=lambda op: WalkResult.ADVANCE, order=WalkOrder.POST_ORDER):
    """The names of the ops that a walk visits, as one string."""
    seen = []

    def visit(op):
        seen.append(op.name.split(".")[1])
        return answer(op)

    module.operation.walk(visit, order)
    return " ".join(seen)
