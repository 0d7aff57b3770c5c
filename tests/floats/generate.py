#!/usr/bin/env python3
"""Prints tables.txt: what MLIR gives for the float formats that `rustc_apfloat` lacks.

    tests/floats/generate.py > tests/floats/tables.txt

It needs `mlir-opt-22`. Each line is a format, the name of a row and its entries. Values are bits in
hexadecimal, and `-` stands for a result that the format has nothing for, or an inexact `extf`.
"""

import itertools
import math
import re
import struct
import subprocess

FORMATS = {
    "f4E2M1FN": 4,
    "f6E2M3FN": 6,
    "f6E3M2FN": 6,
    "f8E4M3": 8,
    "f8E5M2FNUZ": 8,
    "f8E4M3FNUZ": 8,
    "f8E4M3B11FNUZ": 8,
    "f8E3M4": 8,
    "f8E8M0FNU": 8,
    "tf32": 19,
}
INTEGERS = [0, 1, 2, 3, 5, 7, 9, 17, 19, 33, 100, 232, 248, 2049, 2051, 61440, 2**31 - 1]


def mlir_opt(text, *flags):
    command = ["mlir-opt-22", "--allow-unregistered-dialect", *flags]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def fold(cases, result, width):
    """The bits of each case, which is an op and the constants that it takes, or None."""
    lines = []
    for n, (op, *constants) in enumerate(filter(None, cases)):
        names = [f"%c{n}_{i}" for i in range(len(constants))]
        lines += [
            f"{name} = arith.constant {value}" for name, value in zip(names, constants, strict=True)
        ]
        lines.append(f"%r{n} = {op.format(*names)}")
        lines.append(f"%b{n} = arith.bitcast %r{n} : {result} to i{width}")
        lines.append(f'"keep.it"(%b{n}) : (i{width}) -> ()')
    text = mlir_opt("\n".join(lines), "--canonicalize")
    known = dict(re.findall(r"(%\S+) = arith.constant (-?\d+) : i", text))
    kept = re.findall(r'"keep.it"\((\S+)\)', text)
    bits = (int(known[name]) % 2**width if name in known else None for name in kept)
    return [next(bits) if case else None for case in cases]


def from_f32(bits):
    return math.nan if bits is None else struct.unpack("f", struct.pack("I", bits))[0]


def rows(name, width):
    sign = 2 ** (width - 1)
    is_unsigned, has_nan = name == "f8E8M0FNU", width > 6
    if width <= 8:
        values = list(range(2**width))
    else:
        edges = [0, 1, 0x3FF, 0x400, 0x1FC00, 0x1FC01, 0x3FBFE, 0x3FBFF, 0x3FC00, 0x3FC01, 0x3FE00]
        values = sorted({*edges, *range(5, sign, 4999), *range(0x1F000, 0x21000, 731)})
        values += [value + sign for value in values]

    def constant(bits):
        return f"0x{bits:X} : {name}"

    yield "values", values
    listed = ", ".join(map(constant, values))
    printed = mlir_opt(f'"keep.it"() {{values = [{listed}]}} : () -> ()')
    yield "text", re.findall(rf"([^\[ ]+) : {name}", printed)
    widened = fold([(f"arith.extf {{}} : {name} to f32", constant(v)) for v in values], "f32", 32)
    yield "extf", widened
    number = dict(zip(values, map(from_f32, widened), strict=True))

    # Literals at and around the halfway points, where rounding decides, and past both ends.
    steps = sorted({x for x in number.values() if 0 <= x < math.inf})
    pairs = list(itertools.pairwise(steps))
    pairs = pairs[:3] + pairs[3 : -2 : max(1, len(pairs) // 5)] + pairs[-2:]
    pairs += [(steps[-1], 2 * steps[-1] - steps[-2]), (steps[-1], 3 * steps[-1])]
    points = [(a + b) / 2 * scale for a, b in pairs for scale in (0.999, 1, 1.001)]
    points += [1e-60, 1e60] + ([] if is_unsigned else [-1e-60, -points[1], -1e60])
    # A tie is written out in full, so that it is still one for a reader that rounds only once.
    ties = {abs(a + b) / 2 for a, b in pairs}
    literals = [
        re.sub(r"0+e", "0e", f"{x:.150e}") if abs(x) in ties else f"{x:.5e}" for x in points
    ]
    yield "literals", literals
    yield "parsed", fold([(f"arith.constant {x} : {name}",) for x in literals], name, width)

    integers = INTEGERS + ([] if is_unsigned else [-1, -5, -(2**31)])
    yield "integers", [integer % 2**32 for integer in integers]
    cases = [(f"arith.sitofp {{}} : i32 to {name}", f"{integer} : i32") for integer in integers]
    yield "sitofp", fold(cases, name, width)

    half = len(values) // 2
    near_one = min(range(half), key=lambda place: abs(number[values[place]] - 1))
    places = [0, 1, 3, near_one - 1, near_one + 1, near_one + 2, half // 3, half - 9, half - 1]
    places += [half, half + 2, half + near_one, -2, -1]
    # MLIR folds `x + -0.0` and its like to `x` without computing them, which leaves a signaling NaN
    # as it is. Those are the values that do not widen exactly.
    operands = sorted({values[place] for place in places if widened[place] is not None})
    yield "operands", operands
    for op in ["addf", "subf", "mulf", "divf", "remf"]:

        def case(a, b, op=op):
            if not has_nan and op in ("divf", "remf") and number[b] == 0:
                return None
            if is_unsigned and op == "subf" and number[a] < number[b] < math.inf:
                return None
            return f"arith.{op} {{}}, {{}} : {name}", constant(a), constant(b)

        yield op, fold([case(a, b) for a in operands for b in operands], name, width)


def show(entry):
    return "-" if entry is None else entry if isinstance(entry, str) else f"{entry:X}"


for name, width in FORMATS.items():
    for row, entries in rows(name, width):
        print(name, row, *map(show, entries))
