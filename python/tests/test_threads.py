"""Long calls release the interpreter lock, and other threads wait for the context."""

import io
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from ixir.ir import Module
from ixir.passmanager import PassManager
from samples import FUNCTION

LARGE = FUNCTION * 100

LONG_CALLS = {
    "parse": lambda module: Module.parse(LARGE, module.context),
    "print": str,
    "bytecode": lambda module: module.operation.write_bytecode(io.BytesIO()),
    "export": lambda module: module.body.operations[0].to_dot(),
    "verify": lambda module: module.operation.verify(),
    "passes": lambda module: PassManager.parse("any(any(cse))", module.context).run(module),
}


@pytest.fixture
def no_preemption():
    """Another thread then runs only when the interpreter lock is released on purpose."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    yield
    sys.setswitchinterval(interval)


@pytest.mark.parametrize("name", LONG_CALLS)
def test_another_thread_runs_during_a_long_call_and_waits_for_the_context(name, no_preemption):
    module = Module.parse(LARGE)
    go, seen = threading.Event(), []
    thread = threading.Thread(target=lambda: go.wait() and seen.append(len(module.body.operations)))
    thread.start()
    go.set()
    for _ in range(200):
        LONG_CALLS[name](module)
        if seen:
            break
    ran_meanwhile = list(seen)
    thread.join()
    assert ran_meanwhile == [100]


def test_threads_share_a_context(context):
    def work(_):
        module = Module.parse(FUNCTION, context)
        PassManager.parse("builtin.module(cse)", context).run(module)
        return str(module).count("arith.addi")

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(200))) == {1}
    assert context.num_operations == 0


def test_a_pass_in_python_can_wait_for_a_thread_that_uses_the_context(context):
    module = Module.parse(FUNCTION)
    manager = PassManager()

    def delegate(op, _):
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(str, op).result() == FUNCTION
            with pytest.raises(RuntimeError, match="another thread"):
                pool.submit(manager.run, module).result()

    manager.add(delegate)
    manager.run(module)
