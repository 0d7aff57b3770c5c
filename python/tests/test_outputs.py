"""LLVM IR, graphs, files, and the printing options that MLIR 19 lacks."""

import io
import shutil
from xml.etree import ElementTree

import pytest
from ixir.ir import MLIRError, Module, Operation

TWICE = "func.func @twice(%x: i32) -> i32 { %0 = arith.addi %x, %x : i32  return %0 : i32 }"


def test_exporting_leaves_the_module_as_it_was():
    module = Module.parse(TWICE)
    before = str(module)
    assert "%2 = add i32 %0, %0" in module.to_llvm_ir()
    assert str(module) == before


def test_what_llvm_ir_cannot_express_is_refused():
    with pytest.raises(MLIRError, match="x.y"):
        Module.parse('"x.y"() : () -> ()').to_llvm_ir()


def test_bytecode_is_read_from_a_file(tmp_path):
    module, path = Module.parse(TWICE), tmp_path / "twice.mlirbc"
    with path.open("wb") as file:
        module.operation.write_bytecode(file)
    assert str(Module.parseFile(path)) == str(module)
    with pytest.raises(MLIRError):
        Module.parse(path.read_bytes()[:-3])
    with pytest.raises(FileNotFoundError):
        Module.parseFile(tmp_path / "missing")


def test_an_op_with_outside_operands_has_no_bytecode():
    add = Module.parse(TWICE).body.operations[0].entry_block.operations[0]
    with pytest.raises(MLIRError, match="bytecode"):
        add.write_bytecode(io.BytesIO())


def test_resources_can_be_elided_and_values_named_after_locations():
    op = Operation.parse("""
        module { %0 = arith.constant dense_resource<w> : tensor<4xi8> loc("weights") }
        {-# dialect_resources: { builtin: { w: "0x0100000001020304" } } #-}""")
    assert "01020304" in op.get_asm() and "01020304" not in op.get_asm(large_resource_limit=4)
    assert "%weights = " in op.get_asm(use_name_loc_as_prefix=True)
    with pytest.raises(ValueError):
        op.get_asm(enable_debug_info=True, pretty_debug_info=True)


def test_a_block_knows_its_neighbours(capsys):
    module = Module.parse("func.func @f() { cf.br ^a  ^a: return }")
    entry, last = module.body.operations[0].regions[0]
    assert (entry.successors, entry.predecessors, last.predecessors) == ([last], [], [entry])
    module.dump()
    assert capsys.readouterr().err == str(module)


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_a_notebook_shows_markup_in_the_ir_as_text():
    svg = Operation.parse('"x.<script>"() {a = "<b>&amp;</b>"} : () -> ()')._repr_svg_()
    root = ElementTree.fromstring(svg)
    assert not [node for node in root.iter() if node.tag.endswith(("}script", "}b"))]
    text = "".join(root.itertext())
    assert "x.<script>" in text and "<b>&amp;</b>" in text


def test_without_graphviz_a_notebook_gets_no_picture(monkeypatch):
    monkeypatch.setenv("PATH", "")
    module = Module.parse(TWICE)
    assert module._repr_svg_() is None
    assert module.operation.to_dot().startswith("digraph")
