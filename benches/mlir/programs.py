#!/usr/bin/env python3
"""Make the benchmarks' inputs under target/, and print their paths.

The C programs come with published crates, which Cargo fetches. They go through clang and
`mlir-translate --import-llvm`.
"""

import argparse
import json
import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import sides
from gen_kernels import kernels

CRATES = {
    "bzip2-sys": "0.1.13",
    "lua-src": "551.1.1",
    "libsqlite3-sys": "0.41.0",
    "rquickjs-sys": "0.15.0",
    "zstd-sys": "2.2.1",
}
UNOPTIMISED = "-O0 -Xclang -disable-O0-optnone"
STRING_OR_SYMBOL = re.compile(r'@?"[^"]*"|@[\w.$]+')


def crate_folder(name: str) -> Path:
    manifest = sides.cached("Cargo.toml")
    manifest.write_text(
        f'[package]\nname = "sources"\nedition = "2024"\n[lib]\npath = "none.rs"\n[workspace]\n'
        f'[dependencies]\n{name} = "={CRATES[name]}"\n'
    )
    metadata = sides.run(["cargo", "metadata", "--format-version=1", "--manifest-path", manifest])
    packages = json.loads(metadata)["packages"]
    return next(Path(p["manifest_path"]).parent for p in packages if p["name"] == name)


def from_c(crate: str, source: str | Path, flags: str) -> str:
    """`source` is a file in the crate, or one of ours that includes some."""
    folder, bitcode = crate_folder(crate), sides.cached("program.bc")
    options = [*flags.split(), "-w", "-D_GNU_SOURCE", "-c", "-emit-llvm", "-o", str(bitcode)]
    # The debug information should not depend on where the files are.
    options += [f"-ffile-prefix-map={folder}=.", "-fdebug-compilation-dir=."]
    sides.run([sides.tool("clang-22"), *options, "-I", folder, folder / source])
    locations = ["--mlir-print-debuginfo"] if "-g" in options else []
    return sides.run([sides.tool("mlir-translate-22"), "--import-llvm", *locations, bitcode])


def generic_sqlite() -> str:
    optimised = sides.cached("optimised.mlir")
    # Without the llvm dialect, MLIR refuses a vector of pointers.
    options = "-O2 -fno-strict-aliasing -fno-vectorize -fno-slp-vectorize"
    optimised.write_text(from_c("libsqlite3-sys", "sqlite3/sqlite3.c", options))
    flags = ["--mlir-print-op-generic", "--mlir-print-local-scope"]
    return sides.run([sides.tool("mlir-opt-22"), *flags, optimised])


def tenfold_sqlite() -> str:
    """One module with ten copies of each function and global, under different names."""
    text = path("sqlite").read_text()
    start, end = text.index("\n", text.index("module attributes")), text.rindex("\n}")
    body = re.sub(r"\n  llvm\.module_flags.*", "", text[start:end])
    copies = (STRING_OR_SYMBOL.sub(partial(renamed, number), body) for number in range(1, 10))
    return text[:end] + "".join(copies) + text[end:]


def renamed(number: int, token: re.Match[str]) -> str:
    if token[0].startswith('@"'):
        return f'{token[0][:-1]}.copy{number}"'
    return f"{token[0]}.copy{number}" if token[0].startswith("@") else token[0]


MAKERS: dict[str, Callable[[], str]] = {
    "ten-lines": (sides.HERE / "small.mlir").read_text,
    "kernels": partial(kernels, seed=2, functions=600, statements=60),
    "sqlite": partial(from_c, "libsqlite3-sys", "sqlite3/sqlite3.c", UNOPTIMISED),
    "quickjs-g": partial(from_c, "rquickjs-sys", "quickjs/quickjs.c", f"-g {UNOPTIMISED}"),
    "zstd-O2-g": partial(from_c, "zstd-sys", "zstd/lib/compress/zstd_lazy.c", "-g -O2"),
    "lua": partial(from_c, "lua-src", sides.HERE / "drivers/lua.c", UNOPTIMISED),
    "bzip2": partial(from_c, "bzip2-sys", sides.HERE / "drivers/bzip2.c", UNOPTIMISED),
    "sqlite-generic": generic_sqlite,
    "sqlite-tenfold": tenfold_sqlite,
}


def path(name: str) -> Path:
    file = sides.cached(f"{name}.mlir")
    if not file.exists():
        print(f"Making {name}", file=sys.stderr)
        file.write_text(MAKERS[name]())
    return file


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=MAKERS)
    for name in parser.parse_args().names:
        print(path(name))
