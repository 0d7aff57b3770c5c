#!/usr/bin/env python3
"""Print a random program as a front end would emit it, with calls, stack slots, arrays and loops.

It adds memref, math and index to the dialects of gen_program.py. It has no undefined
behaviour, and `@checksum` returns an i64 that depends on every function.
"""

from gen_program import SIGNATURE, WIDTHS, Scope, Writer, main

TABLE = "memref<16xi32>"
GRID = "memref<?x?xi64>"
WINDOW = "memref<2x2xi64, strided<[?, 1], offset: ?>>"
INDEX_OPS = ["add", "sub", "mul", "and", "or", "xor", "maxs", "minu"]


class KernelWriter(Writer):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.helpers: list[str] = []
        self.slots: dict[str, str] = {}
        self.is_helper = False

    def bounded(self, scope: Scope, bound: int) -> str:
        """An index below `bound` that depends on the data."""
        wide = self.temp(scope, f"index.castu {self.pick(scope, 'i32')} : i32 to index")
        return self.temp(scope, f"index.remu {wide}, {self.temp(scope, f'index.constant {bound}')}")

    def statement(self, scope: Scope) -> None:
        ty = self.random.choice(["i8", "i32", "i64"])
        kinds = [self.load, self.store] * 6 + [
            self.table,
            self.bits,
            self.floats,
            self.indices,
            self.rounded,
        ]
        if not self.is_helper:
            kinds += [self.call] * 3
            if scope.depth < 3:
                kinds += [self.repeat, self.choose, self.grid]
        if self.random.random() < 0.35:
            self.random.choice(kinds)(scope, ty)
        else:
            super().statement(scope)

    def load(self, scope: Scope, ty: str) -> None:
        self.offer(scope, self.temp(scope, f"memref.load {self.slots[ty]}[] : memref<{ty}>"), ty)

    def store(self, scope: Scope, ty: str) -> None:
        self.line(scope, f"memref.store {self.pick(scope, ty)}, {self.slots[ty]}[] : memref<{ty}>")

    def table(self, scope: Scope, _: str) -> None:
        table = self.temp(scope, f"memref.get_global @table : {TABLE}")
        self.offer(
            scope,
            self.temp(scope, f"memref.load {table}[{self.bounded(scope, 16)}] : {TABLE}"),
            "i32",
        )

    def bits(self, scope: Scope, ty: str) -> None:
        op = self.random.choice(["ctpop", "ctlz", "cttz"])
        self.define(scope, f"math.{op} {self.pick(scope, ty)} : {ty}", ty)

    def floats(self, scope: Scope, _: str) -> None:
        a, b = (
            self.temp(scope, f"arith.sitofp {self.pick(scope, 'i8')} : i8 to f64") for _ in range(2)
        )
        root = self.temp(scope, f"math.sqrt {self.temp(scope, f'math.absf {a} : f64')} : f64")
        mixed = self.temp(
            scope,
            f"math.fma {self.temp(scope, f'math.copysign {root}, {b} : f64')}, {a}, {b} : f64",
        )
        whole = self.temp(
            scope,
            f"math.{self.random.choice(['floor', 'ceil', 'trunc', 'roundeven'])} {mixed} : f64",
        )
        self.define(scope, f"arith.fptosi {whole} : f64 to i32", "i32")

    def indices(self, scope: Scope, _: str) -> None:
        a, b = (
            self.temp(scope, f"index.casts {self.pick(scope, 'i64')} : i64 to index")
            for _ in range(2)
        )
        both = self.temp(scope, f"index.{self.random.choice(INDEX_OPS)} {a}, {b}")
        self.define(scope, f"index.casts {both} : index to i64", "i64")

    def rounded(self, scope: Scope, ty: str) -> None:
        op = self.random.choice(["floordivsi", "ceildivsi", "ceildivui"])
        a, b = self.pick(scope, ty), self.constant(scope, self.random.randint(1, 9), ty)
        self.define(scope, f"arith.{op} {a}, {b} : {ty}", ty)

    def call(self, scope: Scope, _: str) -> None:
        arguments = ", ".join(self.pick(scope, ty) for ty in WIDTHS)
        callee = self.random.choice(self.helpers[-6:])
        self.offer(
            scope, self.temp(scope, f"func.call @{callee}({arguments}) : {SIGNATURE}"), "i64"
        )

    def repeat(self, scope: Scope, ty: str) -> None:
        trips, start = self.bounded(scope, 4), self.pick(scope, ty)
        zero, one = (self.constant(scope, n, "index") for n in (0, 1))
        left, value, result = self.fresh(), self.fresh(), self.fresh()
        types = f"index, {ty}"
        inits = f"{left} = {trips}, {value} = {start}"
        self.line(scope, f"{result}:2 = scf.while ({inits}) : ({types}) -> ({types}) {{")
        inner = scope.nested()
        more = self.temp(inner, f"index.cmp ne({left}, {zero})")
        self.line(inner, f"scf.condition({more}) {left}, {value} : {types}")
        self.line(scope, "} do {")
        self.line(scope, f"^body({left}: index, {value}: {ty}):")
        self.offer(inner, value, ty)
        total = self.body(inner, self.random.randint(1, 8), ty)
        self.line(
            inner, f"scf.yield {self.temp(inner, f'index.sub {left}, {one}')}, {total} : {types}"
        )
        self.line(scope, "}")
        self.offer(scope, f"{result}#1", ty)

    def choose(self, scope: Scope, ty: str) -> None:
        result = self.temp(scope, f"scf.index_switch {self.bounded(scope, 4)} -> {ty}")
        for label in ("case 0", "case 2", "default"):
            self.line(scope, label + " {")
            arm = scope.nested()
            self.line(arm, f"scf.yield {self.body(arm, self.random.randint(0, 4), ty)} : {ty}")
            self.line(scope, "}")
        self.offer(scope, result, ty)

    def grid(self, scope: Scope, _: str) -> None:
        """Fills an array of dynamic shape in parallel, and sums a window of it."""
        zero, one, two, three = (self.constant(scope, n, "index") for n in range(4))
        rows, columns = (
            self.temp(scope, f"index.add {self.bounded(scope, 3)}, {three}") for _ in range(2)
        )
        grid, seed = (
            self.temp(scope, f"memref.alloc({rows}, {columns}) : {GRID}"),
            self.pick(scope, "i64"),
        )
        i, j, inner = self.fresh(), self.fresh(), scope.nested()
        bounds = f"({zero}, {zero}) to ({rows}, {columns}) step ({one}, {one})"
        self.line(scope, f"scf.parallel ({i}, {j}) = {bounds} {{")
        width = self.temp(inner, f"memref.dim {grid}, {one} : {GRID}")
        flat = self.temp(inner, f"index.add {self.temp(inner, f'index.mul {i}, {width}')}, {j}")
        cell = self.temp(
            inner,
            f"arith.muli {self.temp(inner, f'index.casts {flat} : index to i64')}, {seed} : i64",
        )
        self.line(inner, f"memref.store {cell}, {grid}[{i}, {j}] : {GRID}")
        self.line(scope, "}")
        corner = f"{self.bounded(scope, 2)}, {self.bounded(scope, 2)}"
        window = self.temp(
            scope, f"memref.subview {grid}[{corner}] [2, 2] [1, 1] : {GRID} to {WINDOW}"
        )
        header = (
            f"({i}, {j}) = ({zero}, {zero}) to ({two}, {two}) step ({one}, {one}) init ({seed})"
        )
        result, a, b = (
            self.temp(scope, f"scf.parallel {header} -> i64 {{"),
            self.fresh(),
            self.fresh(),
        )
        element = self.temp(inner, f"memref.load {window}[{i}, {j}] : {WINDOW}")
        self.line(inner, f"scf.reduce({element} : i64) {{")
        self.line(inner, f"^sum({a}: i64, {b}: i64):")
        self.line(
            inner, f"scf.reduce.return {self.temp(inner, f'arith.addi {a}, {b} : i64')} : i64"
        )
        self.line(inner, "}")
        self.line(scope, "}")
        self.line(scope, f"memref.dealloc {grid} : {GRID}")
        self.offer(scope, result, "i64")

    def branching_loop(self, scope: Scope) -> None:
        """A loop of plain blocks, with a switch inside and its state in memory."""
        head, step, done, *arms = (self.fresh("^b") for _ in range(6))
        count = self.fresh()
        self.line(
            scope, f"cf.br {head}({self.constant(scope, self.random.randint(1, 4), 'i32')} : i32)"
        )
        self.lines.append(f"{head}({count}: i32):")
        self.line(
            scope, f"cf.switch {count} : i32, [default: {arms[0]}, 1: {arms[1]}, 3: {arms[2]}]"
        )
        for label in arms:
            self.lines.append(f"{label}:")
            arm = scope.nested(indent=0)
            total = self.body(arm, self.random.randint(0, 5), "i64")
            self.line(arm, f"memref.store {total}, {self.slots['i64']}[] : memref<i64>")
            self.line(arm, f"cf.br {step}")
        self.lines.append(f"{step}:")
        left = self.temp(scope, f"arith.subi {count}, {self.constant(scope, 1, 'i32')} : i32")
        more = self.temp(scope, f"arith.cmpi sgt, {left}, {self.constant(scope, 0, 'i32')} : i32")
        self.line(scope, f"cf.cond_br {more}, {head}({left} : i32), {done}")
        self.lines.append(f"{done}:")
        self.load(scope, "i64")

    def function(self, name: str, statements: int) -> None:
        self.names = 0
        visibility = "private " if self.is_helper else ""
        self.lines.append(f"func.func {visibility}@{name}(%a: i8, %b: i32, %c: i64) -> i64 {{")
        scope = Scope({"i8": ["%a"], "i32": ["%b"], "i64": ["%c"]}, depth=1)
        for ty in WIDTHS:
            self.slots[ty] = self.temp(scope, f"memref.alloca() : memref<{ty}>")
            self.store(scope, ty)
        for _ in range(statements):
            if self.random.random() < 0.04:
                self.random.choice([self.diamond, self.branching_loop])(scope)
            else:
                self.statement(scope)
        self.line(scope, f"return {self.total(scope, 'i64')} : i64")
        self.lines.append("}")


def kernels(seed: int, functions: int, statements: int) -> str:
    writer = KernelWriter(seed)
    numbers = ", ".join(str(writer.random.randint(-999, 999)) for _ in range(16))
    writer.lines.append(f'memref.global "private" constant @table : {TABLE} = dense<[{numbers}]>')
    names = [f"f{n}" for n in range(functions)]
    for name in names:
        writer.is_helper = True
        writer.helpers.append(f"{name}_helper")
        writer.function(writer.helpers[-1], writer.random.randint(1, 5))
        writer.is_helper = False
        writer.function(name, statements)
    writer.entry(names)
    return "\n".join(writer.lines).replace("@main(", "@checksum(") + "\n"


if __name__ == "__main__":
    main(__doc__, kernels, functions=600, statements=80)
