"""Diagnostic handlers, dialect descriptors and insertion points, as in MLIR's bindings."""

import pytest
from ixir.ir import (
    DiagnosticInfo,
    DiagnosticSeverity,
    Dialect,
    DialectRegistry,
    InsertionPoint,
    Location,
    MLIRError,
    Module,
)


def recorder(seen, name, consumes):
    def handle(diagnostic):
        seen.append((name, diagnostic.message))
        return consumes

    return handle


def test_handlers_are_asked_newest_first_until_one_consumes(context):
    seen = []
    with (
        context.attach_diagnostic_handler(recorder(seen, "oldest", True)),
        context.attach_diagnostic_handler(recorder(seen, "middle", True)),
        context.attach_diagnostic_handler(recorder(seen, "newest", False)),
    ):
        Location.unknown().emit_error("wrong")
    assert seen == [("newest", "wrong"), ("middle", "wrong")]


def test_a_handler_sees_the_whole_diagnostic_until_it_is_detached(context):
    seen = []

    def handle(diagnostic):
        seen.append((DiagnosticInfo(diagnostic), diagnostic.notes, str(diagnostic)))
        return True

    handler = context.attach_diagnostic_handler(handle)
    location = Location.file("a.c", 1, 2)
    location.emit_error("first")
    assert handler.attached and not handler.had_error
    handler.detach()
    handler.detach()
    location.emit_error("second")
    ((info, notes, text),) = seen
    assert not handler.attached
    assert (info.location, info.message, notes, text) == (location, "first", (), "first")
    assert info.severity == DiagnosticSeverity.ERROR
    assert (info.severity.name, info.severity.value) == ("ERROR", 0)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_handler_that_raises_passes_the_diagnostic_on(context):
    seen = []
    with (
        context.attach_diagnostic_handler(recorder(seen, "next", True)),
        context.attach_diagnostic_handler(lambda diagnostic: 1 // 0) as handler,
    ):
        Location.unknown().emit_error("wrong")
        assert handler.had_error
    assert seen == [("next", "wrong")]


@pytest.mark.parametrize("emits", [False, True])
def test_an_error_goes_into_the_exception_or_to_the_handlers(context, emits):
    seen = []
    context.emit_error_diagnostics = emits
    with (
        context.attach_diagnostic_handler(recorder(seen, "handler", True)),
        pytest.raises(MLIRError) as caught,
    ):
        Module.parse("}")
    assert (len(seen), len(caught.value.error_diagnostics)) == ((1, 0) if emits else (0, 1))


def test_dialects_are_found_by_name(context):
    context.append_dialect_registry(DialectRegistry())
    descriptor = context.get_dialect_descriptor("func")
    assert repr(descriptor) == "<DialectDescriptor func>"
    assert Dialect(descriptor).descriptor.namespace == "func"
    assert context.dialects["cf"].descriptor.namespace == context.d.cf.descriptor.namespace == "cf"
    with pytest.raises(ValueError):
        context.get_dialect_descriptor("none")
    with pytest.raises(IndexError):
        context.dialects["none"]
    assert not hasattr(context.dialects, "none")


@pytest.mark.parametrize("text", ["", '"t.last"() : () -> ()', "%0 = arith.constant 1 : i8"])
def test_only_a_registered_terminator_is_a_terminator(text):
    module = Module.parse(text)
    with pytest.raises(ValueError, match="has no terminator"):
        InsertionPoint.at_block_terminator(module.body)
