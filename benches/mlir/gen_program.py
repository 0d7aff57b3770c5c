#!/usr/bin/env python3
"""Print a random program in the func, arith, scf and cf dialects.

The program has no undefined behaviour, and `@main` returns an i64 that depends
on every function, so running it before and after a pass checks that pass.
"""

import argparse
import random
from collections.abc import Callable
from dataclasses import dataclass, field

WIDTHS = {"i8": 8, "i32": 32, "i64": 64}
INT_OPS = ["addi"] * 4 + ["subi", "muli"] * 2 + ["andi", "ori", "xori", "maxsi", "minui"]
BY_CONSTANT = ["shli", "shrsi", "shrui", "divsi", "divui", "remsi", "remui"]
INT_PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
FLOAT_PREDICATES = ["oeq", "olt", "oge", "une", "ugt"]
SIGNATURE = "(i8, i32, i64) -> i64"


@dataclass
class Scope:
    """The values that dominate the point being written."""

    values: dict[str, list[str]]
    depth: int
    expressions: list[tuple[str, str]] = field(default_factory=list)
    unused: dict[str, str] = field(default_factory=dict)

    def nested(self, indent: int = 1) -> "Scope":
        values = {ty: names[-16:] for ty, names in self.values.items()}
        return Scope(values, self.depth + indent, self.expressions[-16:])


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.lines: list[str] = []
        self.names = 0

    def fresh(self, prefix: str = "%v") -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def line(self, scope: Scope, text: str) -> None:
        self.lines.append("  " * scope.depth + text)

    def temp(self, scope: Scope, expression: str) -> str:
        name = self.fresh()
        self.line(scope, f"{name} = {expression}")
        return name

    def offer(self, scope: Scope, name: str, ty: str) -> None:
        scope.values[ty].append(name)
        scope.unused[name] = ty

    def define(self, scope: Scope, expression: str, ty: str) -> None:
        scope.expressions.append((expression, ty))
        self.offer(scope, self.temp(scope, expression), ty)

    def constant(self, scope: Scope, value: int, ty: str) -> str:
        return self.temp(scope, f"arith.constant {value} : {ty}")

    def pick(self, scope: Scope, ty: str) -> str:
        if self.random.random() < 0.15:
            value = self.random.choice([0, 1, -1, 2, self.random.randint(-128, 127)])
            return self.constant(scope, value, ty)
        recent = scope.values[ty][-16:]
        name = self.random.choice([v for v in recent if v in scope.unused] or recent)
        scope.unused.pop(name, None)
        return name

    def condition(self, scope: Scope) -> str:
        roll = self.random.random()
        if roll < 0.1:
            return self.temp(scope, "arith.constant " + self.random.choice(["true", "false"]))
        if roll < 0.25:
            a, b = (
                self.temp(scope, f"arith.sitofp {self.pick(scope, 'i32')} : i32 to f32")
                for _ in range(2)
            )
            op = self.random.choice(["addf", "subf", "mulf", "divf"])
            c = self.temp(scope, f"arith.{op} {a}, {b} : f32")
            return self.temp(
                scope, f"arith.cmpf {self.random.choice(FLOAT_PREDICATES)}, {c}, {a} : f32"
            )
        ty = self.random.choice(list(WIDTHS))
        a, b = self.pick(scope, ty), self.pick(scope, ty)
        return self.temp(scope, f"arith.cmpi {self.random.choice(INT_PREDICATES)}, {a}, {b} : {ty}")

    def cast(self, value: str, source: str, target: str) -> str:
        op = "trunci" if WIDTHS[target] < WIDTHS[source] else self.random.choice(["extsi", "extui"])
        return f"arith.{op} {value} : {source} to {target}"

    def total(self, scope: Scope, ty: str) -> str:
        """Combine most unused values into one; the rest stay as dead code."""
        result = self.pick(scope, ty)
        for name, source in scope.unused.items():
            if self.random.random() < 0.9:
                value = name if source == ty else self.temp(scope, self.cast(name, source, ty))
                result = self.temp(scope, f"arith.addi {result}, {value} : {ty}")
        scope.unused.clear()
        return result

    def body(self, scope: Scope, statements: int, ty: str) -> str:
        for _ in range(statements):
            self.statement(scope)
        return self.total(scope, ty)

    def statement(self, scope: Scope) -> None:
        ty = self.random.choice(["i8", "i32", "i32", "i64", "i64"])
        roll = self.random.random()
        if roll < 0.03 and scope.depth < 4:
            self.structured_if(scope, ty)
        elif roll < 0.05 and scope.depth < 4:
            self.loop(scope, ty)
        elif roll < 0.15 and scope.expressions:
            self.define(scope, *self.random.choice(scope.expressions[-16:]))
        elif roll < 0.22:
            test, a, b = self.condition(scope), self.pick(scope, ty), self.pick(scope, ty)
            self.define(scope, f"arith.select {test}, {a}, {b} : {ty}", ty)
        elif roll < 0.32:
            source = self.random.choice([t for t in WIDTHS if t != ty])
            self.define(scope, self.cast(self.pick(scope, source), source, ty), ty)
        elif roll < 0.40:
            a, b = self.pick(scope, ty), self.constant(scope, self.random.randint(1, 7), ty)
            self.define(scope, f"arith.{self.random.choice(BY_CONSTANT)} {a}, {b} : {ty}", ty)
        else:
            a, b = self.pick(scope, ty), self.pick(scope, ty)
            self.define(scope, f"arith.{self.random.choice(INT_OPS)} {a}, {b} : {ty}", ty)

    def structured_if(self, scope: Scope, ty: str) -> None:
        result = self.temp(scope, f"scf.if {self.condition(scope)} -> ({ty}) {{")
        for closing in ("} else {", "}"):
            arm = scope.nested()
            self.line(arm, f"scf.yield {self.body(arm, self.random.randint(0, 8), ty)} : {ty}")
            self.line(scope, closing)
        self.offer(scope, result, ty)

    def loop(self, scope: Scope, ty: str) -> None:
        low, high, step = (
            self.constant(scope, n, "index") for n in (0, self.random.randint(0, 5), 1)
        )
        index, carried, start = self.fresh(), self.fresh(), self.pick(scope, ty)
        header = f"scf.for {index} = {low} to {high} step {step} iter_args({carried} = {start})"
        result = self.temp(scope, f"{header} -> ({ty}) {{")
        inner = scope.nested()
        self.offer(inner, carried, ty)
        self.define(inner, f"arith.index_cast {index} : index to {ty}", ty)
        self.line(inner, f"scf.yield {self.body(inner, self.random.randint(1, 12), ty)} : {ty}")
        self.line(scope, "}")
        self.offer(scope, result, ty)

    def diamond(self, scope: Scope) -> None:
        left, right, join = (self.fresh("^b") for _ in range(3))
        self.line(scope, f"cf.cond_br {self.condition(scope)}, {left}, {right}")
        for label in (left, right):
            self.lines.append(f"{label}:")
            arm = scope.nested(indent=0)
            self.line(
                arm, f"cf.br {join}({self.body(arm, self.random.randint(0, 8), 'i32')} : i32)"
            )
        merged = self.fresh()
        self.lines.append(f"{join}({merged}: i32):")
        self.offer(scope, merged, "i32")

    def function(self, name: str, statements: int) -> None:
        self.names = 0
        self.lines.append(f"func.func @{name}(%a: i8, %b: i32, %c: i64) -> i64 {{")
        scope = Scope({"i8": ["%a"], "i32": ["%b"], "i64": ["%c"]}, depth=1)
        for _ in range(statements):
            if self.random.random() < 0.02:
                self.diamond(scope)
            else:
                self.statement(scope)
        self.line(scope, f"return {self.total(scope, 'i64')} : i64")
        self.lines.append("}")

    def entry(self, functions: list[str]) -> None:
        self.lines.append("func.func @main() -> i64 {")
        scope = Scope({}, depth=1)
        result = self.constant(scope, 1, "i64")
        for name in functions:
            a = self.constant(scope, self.random.randint(-128, 127), "i8")
            b = self.constant(scope, self.random.randint(-(2**31), 2**31 - 1), "i32")
            returned = self.temp(scope, f"call @{name}({a}, {b}, {result}) : {SIGNATURE}")
            result = self.temp(scope, f"arith.addi {result}, {returned} : i64")
        self.line(scope, f"return {result} : i64")
        self.lines.append("}")


def program(seed: int, functions: int, statements: int) -> str:
    writer = Writer(seed)
    names = [f"f{n}" for n in range(functions)]
    for name in names:
        writer.function(name, statements)
    writer.entry(names)
    return "\n".join(writer.lines) + "\n"


def main(doc: str, make: Callable[[int, int, int], str], functions: int, statements: int) -> None:
    """Prints what `make` gives for the command line, which defaults to these sizes."""
    parser = argparse.ArgumentParser(description=doc)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--functions", type=int, default=functions)
    parser.add_argument("--statements", type=int, default=statements, help="in each function")
    args = parser.parse_args()
    print(make(args.seed, args.functions, args.statements), end="")


if __name__ == "__main__":
    main(__doc__, program, functions=1000, statements=100)
