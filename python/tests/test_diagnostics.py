"""What diagnostics and their handlers do beyond MLIR's."""

import gc
import pickle
import weakref
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from ixir.ir import Context, Location, MLIRError, Module, Operation, get_dialect_registry

TWICE = "func.func private @f()\nfunc.func private @f()"


def contents(info):
    return info.severity, str(info.location), info.message, [contents(note) for note in info.notes]


def test_an_error_pickles_with_its_diagnostics():
    with pytest.raises(MLIRError) as caught:
        Module.parse(TWICE)
    error, copy = caught.value, pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), copy.message) == (MLIRError, str(error), error.message)
    assert contents(copy.error_diagnostics[0]) == contents(error.error_diagnostics[0])
    assert str(copy.error_diagnostics[0].notes[0].location) == 'loc("-":1:1)'


def test_a_composite_location_survives_pickling():
    location = Location.callsite(Location.name("f"), [Location.file("a.c", 1, 2)])
    with pytest.raises(MLIRError) as caught:
        Operation.create("arith.addi", loc=location).verify()
    copy = pickle.loads(pickle.dumps(caught.value))
    assert str(copy.error_diagnostics[0].location) == str(location)


def test_an_error_comes_back_from_a_process_pool():
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        error = pool.submit(exec, f"from ixir.ir import *; Module.parse({TWICE!r}, Context())", {})
        assert len(error.exception().error_diagnostics[0].notes) == 1


def test_what_no_handler_consumes_is_printed(capsys):
    Location.file("a.c", 1, 2).emit_error("wrong")
    assert capsys.readouterr().err == "a.c:1:2: error: wrong\n"


def test_a_handler_may_use_the_context_and_detach_others(context):
    seen = []
    context.attach_diagnostic_handler(lambda diagnostic: seen.append(diagnostic) or True)
    skipped = context.attach_diagnostic_handler(lambda _: seen.append("skipped"))
    context.attach_diagnostic_handler(lambda _: (Module.parse(""), skipped.detach())[1])
    context.emit_error_diagnostics = True
    with pytest.raises(MLIRError):
        Module.parse(TWICE)
    assert [len(diagnostic.notes) for diagnostic in seen] == [1]


def test_an_interrupt_in_a_handler_is_not_swallowed(context):
    def interrupt(diagnostic):
        raise KeyboardInterrupt

    with context.attach_diagnostic_handler(interrupt), pytest.raises(KeyboardInterrupt):
        Location.unknown().emit_error("wrong")


def test_a_context_that_its_handler_refers_to_is_freed():
    context = Context()
    context.attach_diagnostic_handler(lambda diagnostic, context=context: True)
    reference = weakref.ref(context)
    del context
    gc.collect()
    assert reference() is None


def test_a_context_cannot_gain_the_dialects_of_a_registry(context):
    registry = get_dialect_registry()
    assert {"builtin", "arith", "llvm"} <= set(registry.dialect_names)
    context.append_dialect_registry(registry)
    with pytest.raises(ValueError, match="has no dialect"):
        Context(dialects=["func"]).append_dialect_registry(registry)


def test_a_diagnostic_keeps_the_resources_of_its_location(context):
    text = """
        "t.a"() : () -> () loc(fused<dense_resource<b> : tensor<1xi8>>["a"])
        {-# dialect_resources: {builtin: {b: "0x0100000007"}} #-}"""
    with pytest.raises(MLIRError) as raised, context.transaction():
        Operation.create("arith.addi", loc=Operation.parse(text).location).verify()
    op = Operation.create("t.b", loc=raised.value.error_diagnostics[0].location)
    assert "0x0100000007" in op.get_asm(enable_debug_info=True)
