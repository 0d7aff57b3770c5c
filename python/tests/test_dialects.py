"""The dialects that a context knows."""

import pytest
from ixir.ir import Context, MLIRError, Module

OLD_OP = '"memref.tensor_store"() : () -> ()'


def test_a_context_knows_all_dialects():
    assert "%alloc = memref.alloc()" in str(Module.parse("%0 = memref.alloc() : memref<f32>"))
    with pytest.raises(MLIRError, match="no op 'memref.tensor_store'"):
        Module.parse(OLD_OP)


def test_a_dialect_that_is_not_named_is_unknown():
    with Context(dialects=["func", "arith"]) as context:
        context.allow_unregistered_dialects = True
        assert OLD_OP in str(Module.parse(OLD_OP))


def test_naming_a_dialect_that_does_not_exist_is_an_error():
    with pytest.raises(ValueError, match="there is no dialect 'funk'"):
        Context(dialects=["funk"])
