"""Passes and rewrite patterns that are written in Python."""

import pytest
from ixir.ir import IntegerAttr, MLIRError, Module, Operation
from ixir.passmanager import PassManager
from ixir.rewrite import (
    RewritePatternSet,
    apply_patterns_and_fold_greedily,
    walk_and_apply_patterns,
)
from samples import FUNCTION, function, i32, names

DRIVERS = [apply_patterns_and_fold_greedily, walk_and_apply_patterns]


def frozen(root, pattern):
    patterns = RewritePatternSet()
    patterns.add(root, pattern)
    return patterns.freeze()


def replace_by(name):
    def pattern(op, rewriter):
        rewriter.replace_op(op, Operation.create(name, [i32()], list(op.operands)))

    return pattern


def test_a_pass_runs_in_its_place_in_the_pipeline():
    seen = []
    manager = PassManager("builtin.module")
    manager.add(lambda op, _: seen.append(str(op).count("addi")), "count")
    manager.add("cse")
    manager.add(
        lambda op, _: seen.append(names(op.regions[0].blocks[0])), "ls", op_name="func.func"
    )
    assert str(manager) == "builtin.module(count,cse,func.func(ls))"
    manager.run(Module.parse(FUNCTION))
    assert seen == [2, ["arith.addi", "arith.muli", "func.return"]]


def erase_terminator(func, context):
    func.regions[0].blocks[0].operations[-1].erase()


def erase_module(func, context):
    func.parent.erase()


def invalidate_a_sibling(func, context):
    Operation.create("arith.addi", ip=False).move_before(func)


def raise_after_an_edit(func, context):
    func.erase()
    raise KeyError


def leave_a_transaction_open(func, context):
    context.transaction().__enter__()
    erase_terminator(func, context)


def run_passes_on_invalid_ir(func, context):
    erase_terminator(func, context)
    PassManager.parse("func.func(canonicalize)").run(func)


MISDEEDS = [
    (erase_terminator, MLIRError),
    (erase_module, RuntimeError),
    (invalidate_a_sibling, MLIRError),
    (raise_after_an_edit, KeyError),
    (leave_a_transaction_open, MLIRError),
    (run_passes_on_invalid_ir, MLIRError),
]


@pytest.mark.parametrize(("misdeed", "error"), MISDEEDS)
@pytest.mark.parametrize("verifies", [False, True])
def test_a_pass_that_goes_wrong_is_rolled_back(context, misdeed, error, verifies):
    module, _, ops = function()
    manager = PassManager("builtin.module")
    manager.enable_verifier(verifies)
    manager.add(lambda func, _: misdeed(func, context), "wrong", op_name="func.func")
    manager.add("canonicalize")
    with pytest.raises(error, match="in the pass 'wrong'"):
        manager.run(module)
    assert str(module) == FUNCTION and all(op.is_live for op in ops)


@pytest.mark.parametrize(("misdeed", "error"), MISDEEDS)
@pytest.mark.parametrize("driver", DRIVERS)
def test_a_pattern_that_goes_wrong_is_rolled_back(context, misdeed, error, driver):
    module = Module.parse(FUNCTION)
    with pytest.raises(error):
        driver(module, frozen("func.func", lambda func, _: misdeed(func, context)))
    assert str(module) == FUNCTION


def test_a_pass_that_signals_failure_stops_the_pipeline(capsys):
    module = Module.parse(FUNCTION)
    manager = PassManager()
    manager.add(lambda op, state: state.signal_pass_failure(), "refuse")
    manager.add("cse")
    manager.enable_ir_printing(print_after_failure=True)
    with pytest.raises(MLIRError, match="'refuse' signalled a failure"):
        manager.run(module)
    assert str(module) == FUNCTION
    assert "IR Dump After refuse Failed" in capsys.readouterr().err


def test_later_passes_refuse_uses_that_a_pass_left_outside():
    module, _, ops = function()
    clones = []
    manager = PassManager()
    manager.add(lambda op, _: clones.append(ops[2].clone()))
    manager.add("cse")
    with pytest.raises(MLIRError, match="uses something inside"):
        manager.run(module)


def test_the_greedy_driver_alternates_patterns_and_folds():
    module, func, _ = function()
    patterns = RewritePatternSet()
    patterns.add("arith.addi", replace_by("arith.xori"))
    patterns.add("arith.addi", replace_by("arith.subi"), benefit=2)
    patterns.add("arith.addi", lambda op, _: True, benefit=3)

    def to_seven(op, rewriter):
        seven = Operation.create(
            "arith.constant", [i32()], [], {"value": IntegerAttr.get(i32(), 7)}
        )
        rewriter.replace_op(op, [seven.result])

    patterns.add("arith.subi", to_seven)
    apply_patterns_and_fold_greedily(module, patterns.freeze())
    assert names(func.regions[0].blocks[0]) == ["arith.constant", "func.return"]
    assert "arith.constant 49" in str(module)


def test_the_walk_tries_each_op_once():
    module, func, _ = function()
    walk_and_apply_patterns(module, frozen("arith.muli", replace_by("arith.muli")))
    walk_and_apply_patterns(module, frozen("arith.addi", replace_by("arith.subi")))
    assert str(module) == FUNCTION.replace("addi", "subi")


@pytest.mark.parametrize("driver", DRIVERS)
def test_the_edits_of_a_pattern_that_declines_are_undone(driver):
    module = Module.parse(FUNCTION)
    driver(module, frozen("arith.addi", lambda *arguments: not replace_by("t.x")(*arguments)))
    assert str(module) == FUNCTION


def test_patterns_that_do_not_converge_are_rolled_back():
    module, _, ops = function()
    with pytest.raises(RuntimeError, match="did not converge"):
        apply_patterns_and_fold_greedily(module, frozen("arith.muli", replace_by("arith.muli")))
    assert ops[2].is_live


def test_the_greedy_driver_needs_an_isolated_op():
    _, _, ops = function()
    with pytest.raises(ValueError, match="isolated from above"):
        apply_patterns_and_fold_greedily(ops[0], RewritePatternSet().freeze())


def test_the_greedy_driver_keeps_what_a_detached_op_uses():
    module, _, ops = function()
    clone = ops[2].clone()
    ops[3].operands[0] = ops[0].operands[0]
    apply_patterns_and_fold_greedily(module, RewritePatternSet().freeze())
    assert not ops[2].is_live and all(value.is_live for value in clone.operands)
