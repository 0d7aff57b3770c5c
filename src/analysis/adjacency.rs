//! The edges of a graph with numbered nodes, grouped by their source.

/// For each node, the targets of its edges, in the order in which the edges were given.
#[derive(Debug, Default)]
pub(super) struct Adjacency {
    /// Where the targets of each node start, and then where the last ones end.
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Adjacency {
    /// Replaces the graph, and keeps the memory. Linear.
    #[track_caller]
    pub(super) fn fill(
        &mut self,
        num_nodes: usize,
        edges: impl Iterator<Item = (usize, usize)> + Clone,
    ) {
        assert!(u32::try_from(num_nodes).is_ok(), "the graph has too many nodes");
        // The counts are stored two places up, so that placing the targets moves each start into
        // its own place.
        self.starts.clear();
        self.starts.resize(num_nodes + 2, 0);
        for (source, target) in edges.clone() {
            assert!(source.max(target) < num_nodes, "an edge names a node that does not exist");
            self.starts[source + 2] += 1;
        }
        for node in 2..self.starts.len() {
            self.starts[node] += self.starts[node - 1];
        }
        self.targets.resize(self.starts[num_nodes + 1] as usize, 0);
        for (source, target) in edges {
            self.targets[self.starts[source + 1] as usize] = target as u32;
            self.starts[source + 1] += 1;
        }
        self.starts.pop();
    }

    #[inline]
    #[track_caller]
    pub(super) fn of(
        &self,
        node: usize,
    ) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone {
        let numbers = self.starts[node] as usize..self.starts[node + 1] as usize;
        self.targets[numbers].iter().map(|&target| target as usize)
    }

    /// All nodes in a depth-first post-order, and the position of each node in it. Those that node 0
    /// reaches come first. An edge leads to an earlier node unless it closes a cycle.
    pub(super) fn post_order(&self) -> (Vec<usize>, Vec<usize>) {
        let num_nodes = self.starts.len() - 1;
        let (mut order, mut ranks) = (Vec::with_capacity(num_nodes), vec![0; num_nodes]);
        let (mut is_seen, mut path) = (vec![false; num_nodes], Vec::new());
        let mut is_new = |node: usize| !std::mem::replace(&mut is_seen[node], true);
        for root in 0..num_nodes {
            if is_new(root) {
                path.push((root, self.of(root)));
            }
            while let Some((node, targets)) = path.last_mut() {
                if let Some(next) = targets.find(|&target| is_new(target)) {
                    path.push((next, self.of(next)));
                } else {
                    ranks[*node] = order.len();
                    order.push(*node);
                    path.pop();
                }
            }
        }
        (order, ranks)
    }
}
