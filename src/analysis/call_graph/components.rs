//! Strongly connected components, by Tarjan's algorithm with an explicit stack.
//!
//! As in Pearce's variant ("A space-efficient algorithm for finding strongly connected components",
//! 2016), a node waits for its component from when the search leaves it, and not from when the
//! search enters it. So the nodes of each component come out in post-order.

pub(super) struct Components {
    /// The nodes, component by component. A component comes after those that it has edges to.
    pub(super) order: Vec<usize>,
    /// Where each component starts in `order`, and then where the last ends.
    pub(super) starts: Vec<usize>,
    /// The component of each node.
    pub(super) of_node: Vec<usize>,
    /// For each component, whether it has an edge to itself.
    pub(super) is_cyclic: Vec<bool>,
}

/// A node on the search's current path.
struct Frame<I> {
    node: usize,
    /// The targets of the edges that are still to be followed.
    targets: I,
    /// The lowest pre-order number that the node reaches among the nodes without a component.
    lowest: usize,
    /// How many nodes were waiting when the search entered this one.
    num_waiting: usize,
}

const NONE: usize = usize::MAX;

impl Components {
    /// Linear in the nodes and edges.
    pub(super) fn find<I>(num_nodes: usize, targets: impl Fn(usize) -> I) -> Self
    where
        I: Iterator<Item = usize>,
    {
        let mut components = Self {
            order: Vec::with_capacity(num_nodes),
            starts: vec![0],
            of_node: vec![NONE; num_nodes],
            is_cyclic: Vec::new(),
        };
        let (mut pre_order, mut num_entered) = (vec![NONE; num_nodes], 0);
        let (mut path, mut waiting) = (Vec::<Frame<I>>::new(), Vec::new());
        let mut roots = 0..num_nodes;
        loop {
            let next = match path.last_mut() {
                Some(frame) => frame.targets.next(),
                None => roots.find(|&root| pre_order[root] == NONE),
            };
            if let Some(node) = next {
                if pre_order[node] == NONE {
                    pre_order[node] = num_entered;
                    num_entered += 1;
                    let num_waiting = waiting.len();
                    path.push(Frame { node, targets: targets(node), lowest: NONE, num_waiting });
                } else if components.of_node[node] == NONE
                    && let Some(source) = path.last_mut()
                {
                    source.lowest = source.lowest.min(pre_order[node]);
                }
                continue;
            }
            let Some(Frame { node, lowest, num_waiting, .. }) = path.pop() else {
                return components;
            };
            waiting.push(node);
            if lowest >= pre_order[node] {
                components.add(waiting.drain(num_waiting..), lowest == pre_order[node]);
            } else if let Some(parent) = path.last_mut() {
                parent.lowest = parent.lowest.min(lowest);
            }
        }
    }

    fn add(&mut self, nodes: impl Iterator<Item = usize>, is_cyclic: bool) {
        for node in nodes {
            self.of_node[node] = self.is_cyclic.len();
            self.order.push(node);
        }
        self.starts.push(self.order.len());
        self.is_cyclic.push(is_cyclic);
    }
}
