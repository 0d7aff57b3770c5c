"""Nothing overflows the native stack. Each script runs in a process of its own."""

import subprocess
import sys

import pytest

PRELUDE = """
import io, sys, threading
from ixir.ir import *
from ixir.passmanager import PassManager
from ixir.rewrite import *

def recurses(start):
    try:
        start()
    except RecursionError:
        return
    raise AssertionError("no RecursionError")

class Again:
    '''Calls back through C, which a plain function does not.'''
    def __init__(self, start): self.start = start
    def __call__(self, *_): self.start()
    def __iter__(self): self.start()

def walks():
    def start(*_): module.operation.walk(start)
    recurses(start)

def handlers():
    def start(*_): Location.unknown().emit_error("again")
    with Context.current.attach_diagnostic_handler(start):
        recurses(start)

def passes():
    manager = PassManager()
    manager.add(Again(lambda: manager.run(module)))
    recurses(lambda: manager.run(module))

def patterns():
    def start(): walk_and_apply_patterns(module, frozen)
    patterns = RewritePatternSet()
    patterns.add("t.use", Again(start))
    frozen = patterns.freeze()
    recurses(start)

def arguments():
    def start(): Operation.create("t.op", Again(start))
    recurses(start)

def predicates():
    value = module.body.operations[0].result
    def start(*_): value.replace_uses_with_if(value, start)
    recurses(start)

def files():
    class File:
        def write(self, _): module.operation.print(file=self)
    recurses(lambda: File().write(""))

def casters():
    def start(*_): return ComplexType.get(F32Type.get()).maybe_downcast()
    register_type_caster(ComplexType.static_typeid)(start)
    recurses(start)

def deep_constructors():
    ty, attribute, location = IndexType.get(), UnitAttr.get(), Location.unknown()
    expression = AffineDimExpr.get(0)
    for depth in range(500):
        ty, attribute = TupleType.get_tuple([ty]), ArrayAttr.get([attribute])
        location = Location.callsite(location, [Location.name("n")])
        if depth < 240:
            expression = (expression + AffineSymbolExpr.get(0)) % AffineSymbolExpr.get(1)
    map = AffineMap.get(1, 2, [expression])
    assert all(str(part) for part in (ty, attribute, location, expression, map))
    assert expression.compose(AffineMap.get_identity(1)) == expression
    attributes = {"a": attribute, "t": TypeAttr.get(ty), "m": AffineMapAttr.get(map)}
    op = Operation.create("t.op", [], [], attributes, loc=location)
    file = io.BytesIO()
    op.write_bytecode(file)
    assert str(Operation.parse(file.getvalue())) == str(op) and op.to_dot()

def destructors():
    # Python puts off deeply nested destructors, so a chain may also come to its end.
    left = [1000]
    class Walker:
        def __del__(self):
            left[0] -= 1
            try:
                if left[0]:
                    module.operation.walk(lambda op: Walker() and WalkResult.INTERRUPT)
            except RecursionError:
                left[0] = 0
    Walker()
    assert left == [0]

def chained_contexts():
    context = None
    for _ in range(300):
        context, inner = Context(dialects=[]), context
        context.attach_diagnostic_handler(inner.transaction if inner else print)

def deep_values():
    depth = 500
    ty = "tuple<" * depth + "i1" + ">" * depth
    array = "[" * depth + "dense_resource<blob> : tensor<1xi8>" + "]" * depth
    location = '"n"(' * depth + '"a.c":1:2' + ")" * depth
    assert str(Type.parse(ty)) == ty and str(Attribute.parse(array)) == array
    deep = Module.parse(f'%0 = "t.op"() {{a = {array}}} : () -> {ty} loc({location})')
    op = deep.body.operations[0]
    for part in (op, op.result, op.result.type, op.attributes["a"], op.location, deep.body):
        assert len(str(part)) > depth and repr(part)
    op.location.emit_error("deep")
    op.clone().erase()
    deep.operation.attributes["t.a"] = op.attributes["a"]
    SymbolTable.replace_all_symbol_uses("a", "b", deep.operation)
    with Context.current.transaction() as transaction:
        PassManager.parse("any(" * 120 + "cse" + ")" * 120).run(deep)
        PassManager.parse("any(symbol-dce,canonicalize,strip-debuginfo)").run(deep)
        transaction.roll_back()
    op.erase()

def deep_ops():
    depth = 2000
    deep = Module.parse('"t.op"() ({' * depth + "}) : () -> ()" * depth)
    ops = []
    deep.operation.clone().walk(ops.append)
    assert len(ops) == depth + 1

def run(scenario):
    global module
    with Context() as context, Location.unknown():
        context.allow_unregistered_dialects = True
        module = Module.parse('%0 = "t.def"() : () -> i1\\n"t.use"(%0) : (i1) -> ()')
        scenario()
        assert module.operation.verify()
    print(scenario.__name__, flush=True)
"""

SCENARIOS = [
    "walks",
    "handlers",
    "passes",
    "patterns",
    "arguments",
    "predicates",
    "files",
    "casters",
    "deep_constructors",
    "destructors",
    "chained_contexts",
    "deep_values",
    "deep_ops",
]


@pytest.mark.parametrize(
    ("stack_size", "recursion_limit"), [(None, 1000), (1 << 20, 10**7), (1 << 17, 10**7)]
)
def test_the_stack_does_not_overflow(stack_size, recursion_limit):
    script = f"{PRELUDE}\nsys.setrecursionlimit({recursion_limit})\n"
    script += f"def main(): [run(scenario) for scenario in [{', '.join(SCENARIOS)}]]\n"
    if stack_size:
        script += f"threading.stack_size({stack_size}); threading.Thread(target=main).start()"
    else:
        script += "main()"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=600
    )
    assert (done.stdout.split(), done.returncode) == (SCENARIOS, 0), done.stderr[-2000:]
