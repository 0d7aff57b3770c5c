//! Entering new ops, blocks and values in the model. Only their handles come from the `Ir`, and
//! none of those may have been seen before.

use ixir::context::{Location, Type};
use ixir::ir::{Block, Ir, Mapping, Op, Value};

use super::Driver;
use super::refusal::STALE;
use super::state::{Links, Node, OpData, Place, ValueData};

impl Driver<'_> {
    pub(super) fn adopt(&mut self, node: Node) {
        assert!(!self.known.nodes.contains(&node), "{node:?} was handed out before");
        self.known.nodes.push(node);
        self.model.tree.insert(node, Links::default());
        if self.model.walks.is_empty() {
            self.focus = Some(node);
        }
    }

    pub(super) fn adopt_op(
        &mut self,
        ir: &Ir,
        op: Op,
        data: OpData,
        types: &[Type],
        regions: usize,
    ) {
        let owner = Node::Op(op);
        for number in 0..regions {
            self.adopt(Node::Region(op.region(ir, number)));
        }
        self.adopt(owner);
        let regions: Vec<_> = op.regions(ir).take(regions).map(Node::Region).collect();
        self.model.place(&regions, Place { parent: owner, next: None });
        self.model.ops.insert(op, data);
        for (number, &ty) in types.iter().enumerate() {
            self.adopt_value(
                op.result(ir, number),
                number,
                ValueData { owner, ty, location: None },
            );
        }
    }

    pub(super) fn adopt_arguments(
        &mut self,
        ir: &Ir,
        block: Block,
        first: usize,
        arguments: impl IntoIterator<Item = (Type, Location)>,
    ) {
        for (number, (ty, location)) in (first..).zip(arguments) {
            let data = ValueData { owner: Node::Block(block), ty, location: Some(location) };
            self.adopt_value(block.argument(ir, number), number, data);
        }
    }

    /// Enters a copy of `op` that has empty regions and no uses yet.
    pub(super) fn adopt_shell(&mut self, ir: &Ir, op: Op, copy: Op) {
        let (model, node) = (&self.model, Node::Op(op));
        let types: Vec<_> = model.values_of(node).iter().map(|v| model.values[v].ty).collect();
        self.adopt_op(ir, copy, model.ops[&op].clone(), &types, model.children(node).len());
    }

    pub(super) fn copy_uses(&mut self, op: Op, copy: Op, mapping: &Mapping) {
        let operands = self.model.operands.targets(op).into_iter();
        let operands = operands.map(|v| v.map(|v| *mapping.values.get(&v).unwrap_or(&v)));
        self.model.operands.splice(copy, 0..0, operands);
        let successors = self.model.successors.targets(op).into_iter();
        let successors = successors.map(|b| b.map(|b| *mapping.blocks.get(&b).unwrap_or(&b)));
        self.model.successors.splice(copy, 0..0, successors);
    }

    /// Enters deep copies of `roots`, and records them in `mapping`.
    pub(super) fn adopt_copies(
        &mut self,
        ir: &Ir,
        roots: &[Node],
        copies: &[Node],
        mapping: &mut Mapping,
    ) {
        let originals = self.model.subtrees(roots);
        for (&root, &copy) in roots.iter().zip(copies) {
            self.adopt_tree(ir, root, copy, mapping);
        }
        for (at, op) in originals.iter().enumerate().filter_map(|(at, n)| Some((at, n.op()?))) {
            self.copy_uses(op, mapping.ops[&op], mapping);
            let mut operands = self.model.operands.targets(op).into_iter().flatten();
            let is_later = |value| originals[at..].contains(&self.model.values[&value].owner);
            self.count("a forward reference is copied", operands.any(is_later));
        }
    }

    /// As `adopt_copies`, through the shared mapping, which must end up as the library's did.
    pub(super) fn adopt_mapped_copies(
        &mut self,
        ir: &Ir,
        roots: &[Node],
        copies: &[Node],
        actual: &Mapping,
    ) {
        let mut mapping = std::mem::take(&mut self.mapping);
        self.adopt_copies(ir, roots, copies, &mut mapping);
        assert_eq!(actual.values, mapping.values);
        assert_eq!(actual.blocks, mapping.blocks);
        assert_eq!(actual.ops, mapping.ops);
        self.mapping = mapping;
    }

    /// Adds stand-ins for some of what `roots` use to the shared mapping, and returns its copy.
    pub(super) fn mapping_for(&mut self, roots: &[Node]) -> Mapping {
        if self.input.one_in(2) {
            self.mapping = Mapping::default();
        }
        let ops: Vec<_> = self.model.subtrees(roots).into_iter().filter_map(Node::op).collect();
        let values = ops.iter().flat_map(|&op| self.model.operands.targets(op));
        let blocks = ops.iter().flat_map(|&op| self.model.successors.targets(op));
        let (values, blocks) = (Vec::from_iter(values.flatten()), Vec::from_iter(blocks.flatten()));
        // A stale stand-in counts only if it is still there when the copy is made.
        let refusals = self.refusals.clone();
        let (value, block) = (self.value(), self.block());
        self.refusals = refusals;
        self.mapping.values.extend(self.input.among(&values).zip(value));
        self.mapping.blocks.extend(self.input.among(&blocks).zip(block));
        // The entries for what is copied are about to be replaced, and so do not count.
        let inside = self.model.subtrees(roots);
        let defined = Vec::from_iter(inside.iter().flat_map(|&node| self.model.values_of(node)));
        // The model copies every block argument, which the library does unless it has a stand-in.
        for &block in inside.iter().filter(|node| node.block().is_some()) {
            self.mapping.values.retain(|value, _| !self.model.values_of(block).contains(value));
        }
        let values = values.iter().filter(|value| !defined.contains(value));
        let blocks = blocks.iter().filter(|&&block| !inside.contains(&Node::Block(block)));
        let mut values = values.filter_map(|value| self.mapping.values.get(value));
        let mut blocks = blocks.filter_map(|block| self.mapping.blocks.get(block));
        let is_stale = values.any(|value| !self.model.values.contains_key(value))
            || blocks.any(|&block| !self.model.is_live(Node::Block(block)));
        self.refuse_if(is_stale, STALE);
        self.mapping.clone()
    }

    fn adopt_tree(&mut self, ir: &Ir, node: Node, copy: Node, mapping: &mut Mapping) {
        let values = self.model.values_of(node).to_vec();
        let children: Vec<Node> = match (node, copy) {
            (Node::Op(op), Node::Op(copy)) => {
                self.adopt_shell(ir, op, copy);
                mapping.ops.insert(op, copy);
                copy.regions(ir).map(Node::Region).collect()
            }
            (Node::Block(block), Node::Block(copy)) => {
                let data = values.iter().map(|value| self.model.values[value]);
                let arguments: Vec<_> = data.map(|v| (v.ty, v.location.unwrap())).collect();
                self.adopt(Node::Block(copy));
                self.adopt_arguments(ir, copy, 0, arguments);
                mapping.blocks.insert(block, copy);
                copy.ops(ir).map(Node::Op).collect()
            }
            _ => copy.region().unwrap().blocks(ir).map(Node::Block).collect(),
        };
        mapping.values.extend(values.into_iter().zip(self.model.values_of(copy).iter().copied()));
        let originals = self.model.children(node).to_vec();
        assert_eq!(children.len(), originals.len());
        for (original, &child) in originals.into_iter().zip(&children) {
            self.adopt_tree(ir, original, child, mapping);
        }
        self.model.place(&children, Place { parent: copy, next: None });
    }

    fn adopt_value(&mut self, value: Value, number: usize, data: ValueData) {
        assert!(!self.known.values.contains(&value), "{value:?} was handed out before");
        self.known.values.push(value);
        self.model.values.insert(value, data);
        self.model.links(data.owner).values.insert(number, value);
    }
}
