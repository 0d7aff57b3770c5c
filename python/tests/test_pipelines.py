"""Pipelines of the library's passes, and the options of the pass manager."""

import re

import pytest
from ixir.ir import MLIRError, Module, UnitAttr
from ixir.passmanager import PassDisplayMode, PassManager, registered_passes
from samples import FUNCTION, function


@pytest.mark.parametrize("anchor", ["func.fun", "scf.for", "fnuc.func"])
def test_a_pipeline_is_for_an_op_that_passes_can_run_on(anchor):
    message = f"passes cannot run on '{anchor}'"
    with pytest.raises(ValueError, match=message):
        PassManager(anchor)
    with pytest.raises(ValueError, match=message):
        PassManager.parse(f"builtin.module({anchor}(cse))")
    with pytest.raises(ValueError, match=message):
        PassManager("builtin.module").add(f"{anchor}(cse)")


def test_every_pass_and_lowering_can_be_named():
    passes = registered_passes()
    assert {"inline", "mem2reg", "sccp", "convert-scf-to-cf", "convert-to-llvm"} <= set(passes)
    for name in passes:
        assert name in str(PassManager.parse(f"builtin.module({name})"))
    module = Module.parse(FUNCTION)
    PassManager.parse("builtin.module(cse,convert-to-llvm)").run(module)
    assert str(module).count("llvm.add") == 1


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["After cse", "After mark", "After idle", "After cse"]),
        (
            {"print_before_all": True, "print_after_change": True},
            ["Before cse", "After cse", "Before mark", "After mark", "Before idle", "Before cse"],
        ),
        ({"print_after_failure": True}, []),
    ],
)
def test_the_ir_is_printed_around_passes(capsys, options, expected):
    manager = PassManager.parse("builtin.module(cse)")
    manager.add(mark)
    manager.add(lambda op, _: None, "idle")
    manager.add("cse")
    manager.enable_ir_printing(**options, print_generic_op_form=True)
    manager.run(Module.parse(FUNCTION))
    printed = capsys.readouterr().err
    headings = re.findall(r"IR Dump (\w+) .*\((\w+)\) //", printed)
    assert [" ".join(heading) for heading in headings] == expected
    assert printed.count('"func.return"') == len(expected)


@pytest.mark.parametrize("mode", PassDisplayMode)
def test_statistics_and_times_are_reported(capsys, mode):
    manager = PassManager.parse("builtin.module(func.func(cse))")
    manager.add(mark)
    manager.enable_statistics(mode)
    manager.enable_timing()
    manager.run(Module.parse(FUNCTION))
    statistics, times = capsys.readouterr().err.split("Execution time report")
    assert re.search(r"1 num-cse'd", statistics)
    assert ("func.func" in statistics) == (mode is PassDisplayMode.PIPELINE)
    assert "CSE" in times and "mark" in times


def test_without_the_verifier_the_input_is_still_checked():
    module, _, ops = function()
    manager = PassManager.parse("builtin.module(cse)")
    manager.enable_verifier(False)
    clone = ops[2].clone()
    with pytest.raises(MLIRError, match="uses something inside"):
        manager.run(module)
    clone.erase()
    manager.run(module)
    assert not ops[1].is_live
    ops[3].erase()
    with pytest.raises(MLIRError):
        manager.run(module)


def mark(op, _):
    op.attributes["t.marked"] = UnitAttr.get()
