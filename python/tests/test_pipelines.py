"""Pipelines that could never run are refused."""

import pytest
from ixir.passmanager import PassManager


@pytest.mark.parametrize("anchor", ["func.fun", "scf.for", "fnuc.func"])
def test_a_pipeline_is_for_an_op_that_passes_can_run_on(anchor):
    message = f"passes cannot run on '{anchor}'"
    with pytest.raises(ValueError, match=message):
        PassManager(anchor)
    with pytest.raises(ValueError, match=message):
        PassManager.parse(f"builtin.module({anchor}(cse))")
    with pytest.raises(ValueError, match=message):
        PassManager("builtin.module").add(f"{anchor}(cse)")
