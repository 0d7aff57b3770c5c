"""Seeded sequences of calls over all public names. Only ordinary exceptions may come out.

A panic is a `BaseException`, so it fails the test. The surface is found by reflection, and what a
call returns becomes an argument of later ones. Set IXIR_SEEDS to run more sequences.
"""

import array
import contextlib
import importlib
import inspect
import io
import itertools
import operator
import os
import pickle
import pkgutil
import random
import re
from concurrent.futures import ThreadPoolExecutor

import ixir
import pytest
from ixir import ir, passmanager, rewrite

PROGRAM = """
func.func private @g(tensor<2xf32>, memref<?xi8>) attributes {
  t.all = [dense<[1, 2]> : tensor<2xi32>, array<i64: 1, 2>, affine_map<(d0)[s0] -> (d0 + s0)>,
    affine_set<(d0) : (d0 >= 0)>, 1.5 : f16, @a::@b, {k = unit}, strided<[1]>, vector<[2]xi1>]}
func.func @f(%a: i32, %n: index, %c: i1) -> i32 {
  %one = arith.constant 1 : i32
  %r = scf.for %i = %n to %n step %n iter_args(%x = %a) -> i32 {
    %y = arith.addi %x, %one : i32
    scf.yield %y : i32
  }
  cf.cond_br %c, ^exit(%r : i32), ^exit(%a : i32)
^exit(%z: i32):
  %w = func.call @f(%z, %n, %c) : (i32, index, i1) -> i32
  return %w : i32
}
"""

PLAIN = [
    *(None, True, False, 0, 1, 2, 3, -1, 64, 2**31, -(2**63), 2**64, 0.5, float("nan")),
    *("", "f", "\0", "é", "\ud800", "i32", "1 : i8", "value", "sym_name", "private", "func"),
    *("arith.addi", "func.func", "builtin.module", "t.op", "cse", "inline", PROGRAM),
    *("any(canonicalize,sccp)", "any(convert-scf-to-cf,convert-to-llvm)", "any(inline,mem2reg)"),
    *(b"", b"ML\xefR", bytearray(8), array.array("i", [1, 2]), array.array("f"), slice(None, 1)),
]

PROTOCOLS = [
    *(str, repr, hash, len, bool, int, float, memoryview, pickle.dumps, next),
    lambda sequence: list(itertools.islice(sequence, 8)),
]
BINARY = [operator.getitem, operator.delitem, operator.contains, operator.eq, operator.add]
BINARY += [operator.mul, operator.mod, operator.sub]

# These change the whole process, or open the file that an argument names.
LEFT_OUT = re.compile(r"register_(?!ed)|load_|parseFile|parse_file|add_note")


def modules():
    found = pkgutil.walk_packages(ixir.__path__, "ixir.")
    return [importlib.import_module(each.name) for each in found if "._" not in each.name]


def is_ours(value):
    owner = value if isinstance(value, type) or inspect.isroutine(value) else type(value)
    return (getattr(owner, "__module__", None) or "").startswith("ixir")


def public(owner):
    names = [name for name in dir(owner) if not name.startswith("_") and not LEFT_OUT.match(name)]
    return [name for name in names if (owner, name) != (ir.AttrBuilder, "insert")]


class Session:
    """The objects that a sequence has got so far, by class."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.objects = {}
        self.depth = self.successes = 0
        self.globals = [
            [getattr(module, name) for name in public(module) if is_ours(getattr(module, name))]
            for module in [ir, ir, ir, ir, passmanager, rewrite, *modules()]
        ]
        self.globals = [names for names in self.globals if names]
        # The kinds of argument with which each function has succeeded.
        self.accepted = {}

    def keep(self, value):
        if isinstance(value, list | tuple):
            for item in value[:8]:
                self.keep(item)
        elif is_ours(value) and not callable(value):
            for kind in type(value).__mro__[:-1]:
                self.objects.setdefault(kind.__name__, []).append(value)

    def add_program(self):
        module = ir.Module.parse(PROGRAM)
        ops = []
        module.operation.walk(ops.append)
        self.keep([module, module.context, ir.InsertionPoint(module.body), ir.Location.unknown()])
        for op in ops:
            self.keep([op, op.opview, *op.results, *(result.type for result in op.results)])
            self.keep([*op.regions, *(block for region in op.regions for block in region)])
            self.keep(op.attributes.values())
        for attribute in ops[0].attributes["t.all"]:
            self.keep(attribute)
        self.keep([passmanager.PassManager(), rewrite.RewritePatternSet()])

    def object(self, kind=None):
        return self.random.choice(self.objects[kind or self.random.choice(list(self.objects))])

    def argument(self, kind):
        if kind == "plain":
            return self.random.choice(PLAIN)
        if kind == "small":
            return self.random.randrange(4)
        if kind == "callback":
            return self.callback
        if kind == "file":
            return self.random.choice([io.StringIO, io.BytesIO])()
        if kind == "dict":
            return {self.random.choice(["value", "k"]): self.object("Attribute")}
        if kind.startswith("["):
            return [self.argument(kind[1:]) for _ in range(self.random.randrange(3))]
        return self.object(kind)

    def kind(self):
        common = ["plain", "plain", "small", "Type", "Attribute", "Value", "Operation", "Block"]
        rare = ["callback", "file", "dict", *self.objects]
        kind = self.random.choice(common if self.random.random() < 0.75 else rare)
        return "[" + kind if self.random.random() < 0.2 else kind

    def callback(self, *arguments, **_):
        self.keep(arguments)
        if self.depth < 2:
            self.depth += 1
            self.step()
            self.depth -= 1
        return self.random.choice([None, None, True, ir.WalkResult.SKIP])

    def call(self, function):
        """Tries arguments until the function takes some: most are refused at once."""
        key = getattr(function, "__qualname__", None)
        known = self.accepted.setdefault(key, [])
        for _ in range(40):
            kinds = [self.kind() for _ in range(self.random.choice([0, 1, 1, 1, 2, 2, 3, 4]))]
            if known and self.random.random() < 0.5:
                kinds = self.random.choice(known)
            with contextlib.suppress(TypeError):
                result = function(*map(self.argument, kinds))
                known.append(kinds)
                return result
        raise TypeError

    def act(self):
        choice, roll = self.random.choice, self.random.random()
        target = choice(choice(self.globals)) if roll < 0.3 else self.object()
        if roll < 0.1 or inspect.isroutine(target):
            return self.call(target)
        if roll > 0.97:
            with target:
                return self.callback()
        if roll > 0.94:
            return operator.setitem(target, self.argument("plain"), self.argument(self.kind()))
        if roll > 0.91:
            return setattr(target, choice(public(type(target))), self.argument(self.kind()))
        if roll > 0.83:
            return choice(BINARY)(target, self.argument(self.kind()))
        if roll > 0.75:
            return choice(PROTOCOLS)(target)
        member = getattr(target, choice(public(target)))
        return self.call(member) if callable(member) else member

    def step(self):
        with contextlib.suppress(Exception):
            self.keep(self.act())
            self.successes += 1


def run(seed):
    session = Session(seed)
    for _ in range(2):
        context = ir.Context()
        context.allow_unregistered_dialects = True
        context.__enter__()
        ir.Location.unknown().__enter__()
        session.add_program()
    for step in range(1500):
        if step % 100 == 0:
            session.add_program()
        session.step()
    return session.successes


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("seed", range(int(os.environ.get("IXIR_SEEDS", 8))))
def test_random_calls_raise_only_ordinary_exceptions(seed, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    # A thread has its own stack of `with` blocks, which the sequence may leave unbalanced.
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(run, seed).result() > 400
    # A panic in a destructor is only printed.
    assert "panicked at" not in capfd.readouterr().err
