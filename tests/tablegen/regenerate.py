#!/usr/bin/env python3
"""Writes the JSON beside the named TableGen files, or all those of the tests and examples.

It needs llvm-tblgen-22 and MLIR's headers, which `cargo test` then does not. The output is cut down
to the records that the file's own definitions refer to, without their documentation.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
UNREAD = {"!anonymous", "!fields", "!name", "description", "methods", "printable", "operator"}
UNREAD_IN_INTERFACES = {"extraClassDeclaration", "extraSharedClassDeclaration", "verify"}
UNREAD_IN_INTERFACES |= {"extraTraitClassDeclaration", "extraClassOf"}


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def without(fields: set[str], value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without(fields, item) for key, item in value.items() if key not in fields}
    if isinstance(value, list):
        return [without(fields, item) for item in value]
    return value


def references(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        if value.get("kind") == "def":
            yield value["def"]
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from references(item)


def regenerate(source: Path) -> None:
    include = output_of("llvm-config-22", "--includedir").strip()
    records = json.loads(
        output_of("llvm-tblgen-22", "--dump-json", "-I", include, "-I", source.parent, source)
    )
    classes, version = records.pop("!instanceof"), records.pop("!tablegen_json_version")
    own_files = tuple(f"{file.name}:" for file in source.parent.glob("*.td"))
    pending = [
        name
        for name, record in records.items()
        if any(place.startswith(own_files) for place in record["!locs"])
    ]
    kept = {}
    while pending:
        name = pending.pop()
        if name not in kept:
            is_interface = "Interface" in records[name]["!superclasses"]
            unread = UNREAD | UNREAD_IN_INTERFACES if is_interface else UNREAD
            kept[name] = without(unread, records[name])
            pending += references(kept[name])
    classes = {key: [name for name in names if name in kept] for key, names in classes.items()}
    kept["!instanceof"] = {key: names for key, names in classes.items() if names}
    kept["!tablegen_json_version"] = version
    lines = (f'"{name}":{json.dumps(kept[name], separators=(",", ":"))}' for name in sorted(kept))
    source.with_suffix(".json").write_text("{" + ",\n".join(lines) + "}\n")


if __name__ == "__main__":
    folders = [ROOT / "tests" / "tablegen", ROOT / "examples" / "tablegen"]
    named = [Path(argument).resolve() for argument in sys.argv[1:]]
    for path in named or [path for folder in folders for path in sorted(folder.glob("*.td"))]:
        regenerate(path)
