"""What TableGen's records say about a dialect's Python API, and the registry does not keep.

That is the class name of each op, the order and names of its arguments, and the enums.
"""

from collections.abc import Iterator
from typing import Any, Literal, NotRequired, TypedDict

Record = dict[str, Any]


class Argument(TypedDict):
    """A group of operands, or a property if it has a presence."""

    name: str
    presence: NotRequired[Literal["required", "optional", "flag"]]
    kinds: NotRequired[list[str]]  # The keys to try in `AttrBuilder`, the most specific first.


class OpNames(TypedDict):
    """The names of one op's parts. An unnamed part has an empty name."""

    view: str
    infers: bool  # Whether its builders infer the result types.
    arguments: list[Argument]
    results: list[str]
    successors: list[str]
    regions: list[str]


class EnumNames(TypedDict):
    """An enum, with each case's name, value and keyword."""

    cases: list[tuple[str, int, str]]
    separator: str | None  # Between the keywords of bits. Only an enum of bits has one.
    width: int
    kinds: dict[str, str | None]  # The text of each attribute for it, or None for an integer.


class Names(TypedDict):
    """A dialect's ops by name, and its enums by class name."""

    ops: dict[str, OpNames]
    enums: dict[str, EnumNames]


def read_names(records: Record, dialect: str) -> Names:
    """The names for `dialect` in the output of `llvm-tblgen --dump-json`, which it changes."""
    for name, record in records.items():
        if not name.startswith("!"):
            record["!name"] = name  # A file that has been trimmed may lack it.
    ops = {
        f"{dialect}.{op['opName']}": _op_names(records, op)
        for op in _instances(records, "Op")
        if records[op["opDialect"]["def"]]["name"] == dialect
    }
    used = {kind for op in ops.values() for own in op["arguments"] for kind in own.get("kinds", ())}
    dialects = (own for own in _instances(records, "Dialect") if own["name"] == dialect)
    scopes = tuple(own["cppNamespace"].lstrip(":") + "::" for own in dialects)
    enums = {}
    for enum in _instances(records, "EnumInfo"):
        names = _enum_names(records, enum)
        is_own = (enum["cppNamespace"].lstrip(":") + "::").startswith(scopes)
        if is_own or not used.isdisjoint(names["kinds"]):
            enums[enum["className"]] = names
    return Names(ops=ops, enums=enums)


def _instances(records: Record, class_name: str) -> list[Record]:
    return [records[name] for name in records["!instanceof"].get(class_name, ())]


def _is_a(record: Record, *class_names: str) -> bool:
    return any(name in record["!superclasses"] for name in class_names)


def _parts(records: Record, op: Record, field: str) -> Iterator[tuple[str, Record]]:
    """The name and constraint of each item of a list such as `(ins ...)`."""
    for reference, name in op[field]["args"]:
        record = records[reference["def"]]
        if _is_a(record, "OpVariable"):
            record = records[record["constraint"]["def"]]
        yield name or "", record


def _op_names(records: Record, op: Record) -> OpNames:
    prefix, _, rest = op["!name"].partition("_")
    return OpNames(
        view=rest or prefix,
        infers=_infers_results(records, op),
        arguments=[_argument(records, *part) for part in _parts(records, op, "arguments")],
        results=[name or "" for _, name in op["results"]["args"]],
        successors=[name or "" for _, name in op["successors"]["args"]],
        regions=[name or "" for _, name in op["regions"]["args"]],
    )


def _argument(records: Record, name: str, record: Record) -> Argument:
    if _is_a(record, "TypeConstraint"):
        return Argument(name=name)
    chain = [record]
    while base := chain[-1].get("baseAttr") or chain[-1].get("baseProperty"):
        if any(link["!name"] == base["def"] for link in chain):
            break
        chain.append(records[base["def"]])
    kinds = [link["!name"] for link in chain if not link["!name"].startswith("anonymous_")]
    if "UnitAttr" in kinds or "UnitProp" in kinds:
        return Argument(name=name, presence="flag")
    is_optional = record.get("isOptional") or record.get("defaultValue")
    return Argument(name=name, presence="optional" if is_optional else "required", kinds=kinds)


def _traits(records: Record, op: Record) -> Iterator[Record]:
    pending, seen = list(op["traits"]), set()
    while pending:
        name = pending.pop()["def"]
        if name not in seen:
            seen.add(name)
            pending += records[name].get("traits") or ()
            yield records[name]


def _infers_results(records: Record, op: Record) -> bool:
    """Whether MLIR's builders for the op leave out its result types."""
    results = list(_parts(records, op, "results"))
    is_fixed = not any(_is_a(result, "Variadic", "Optional") for _, result in results)
    traits = list(_traits(records, op))
    names = {trait.get("cppInterfaceName") or trait["!name"] for trait in traits}
    if not results:
        return False
    if is_fixed and names & {"SameOperandsAndResultType", "FirstAttrDerivedResultType"}:
        return True
    if op["regions"]["args"]:
        return False
    if "InferTypeOpInterface" in names:
        return True
    known = {name for name, _ in _parts(records, op, "arguments")}
    known |= {name for name, result in results if result.get("builderCall")}
    for _ in results:  # Each round finds the type of at least one more result, or none ever will.
        for trait in traits:
            if _is_a(trait, "AllTypesMatch") and not known.isdisjoint(trait["values"]):
                known.update(trait["values"])
            elif _is_a(trait, "TypesMatchWith") and trait["lhs"] in known:
                known.add(trait["rhs"])
    return is_fixed and all(name in known for name, _ in results)


def _enum_names(records: Record, enum: Record) -> EnumNames:
    kinds: dict[str, str | None] = {enum["!name"]: None}
    for holder in _instances(records, "EnumAttr") + _instances(records, "EnumProp"):
        if holder["enum"]["def"] == enum["!name"]:
            is_attribute = _is_a(holder, "EnumAttr")
            kinds[holder["!name"]] = _attribute_text(records, holder) if is_attribute else None
    cases = [records[case["def"]] for case in enum["enumerants"]]
    return EnumNames(
        cases=[(case["symbol"], case["value"], case["str"]) for case in cases],
        separator=enum.get("separator"),
        width=enum["bitwidth"],
        kinds=kinds,
    )


def _attribute_text(records: Record, attribute: Record) -> str:
    """The text of an enum's attribute, with `{}` for the keyword."""
    dialect, mnemonic = records[attribute["dialect"]["def"]]["name"], attribute["mnemonic"]
    if "`<`" in (attribute["assemblyFormat"] or ""):
        return f"#{dialect}.{mnemonic}<{{}}>"
    return f"#{dialect}<{mnemonic} {{}}>"
