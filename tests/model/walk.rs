//! The model of a walk, reading or editing: a list of what is still to do, which edits amend.

use ixir::ir::{Block, Op, Region, Stage, Visit, Walk, WalkRoot};

use super::state::{Model, Node};

/// Everything about a walk but its root.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub(super) kind: Kind,
    pre: bool,
    reverse: bool,
    dominance: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Ops,
    Blocks,
    Regions,
    Stages,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Root {
    Node(Node),
    Ops(Op, Op),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Item {
    Node(Node),
    Stage { op: Op, done: usize, is_first: bool, is_last: bool },
}

#[derive(Clone)]
pub(super) struct Agenda {
    style: Style,
    /// The next task is the last.
    tasks: Vec<Task>,
    current: Option<Task>,
}

#[derive(Clone, Copy, PartialEq)]
enum Task {
    Enter(Node),
    /// Entering a block of a dominance order, if it is still in the region.
    EnterIn(Node, Node),
    /// The stage of an op after this many regions.
    Stage(Op, usize),
    Leave(Node),
}

/// Evaluates `$body` with `$walk` as the library's `Walk` for a style and a root.
macro_rules! with_walk {
    ($style:expr, $root:expr, |$walk:ident| $body:expr) => {
        with_walk!($style, $root, $walk, $body, Ops ops Blocks blocks Regions regions Stages stages)
    };
    ($style:expr, $root:expr, $walk:ident, $body:expr, $($kind:ident $new:ident)*) => {
        match $style.kind {
            $(super::walk::Kind::$kind => {
                let $walk = $style.order(ixir::ir::Walk::$new($root));
                $body
            })*
        }
    };
}
pub(super) use with_walk;

impl Style {
    pub(super) const COUNT: usize = 32;

    pub(super) fn nth(n: usize) -> Self {
        let kind = [Kind::Ops, Kind::Blocks, Kind::Regions, Kind::Stages][n / 8];
        Self { kind, pre: n & 1 != 0, reverse: n & 2 != 0, dominance: n & 4 != 0 }
    }

    pub(super) fn order<T: Visit>(self, walk: Walk<T>) -> Walk<T> {
        let walk = if self.pre { walk.pre_order() } else { walk };
        let walk = if self.reverse { walk.reverse() } else { walk };
        if self.dominance { walk.by_dominance() } else { walk }
    }
}

impl Agenda {
    pub(super) fn new(model: &Model, style: Style, root: Root) -> Self {
        let mut nodes = match root {
            Root::Node(node) => vec![node],
            Root::Ops(first, last) => model.range(Node::Op(first), Node::Op(last)).unwrap(),
        };
        if !style.reverse {
            nodes.reverse();
        }
        Self { style, tasks: nodes.into_iter().map(Task::Enter).collect(), current: None }
    }

    pub(super) fn next(&mut self, model: &Model) -> Option<Item> {
        loop {
            if let Some(Task::Enter(node)) = self.current.take() {
                self.open(model, node);
            }
            let task = match self.tasks.pop()? {
                Task::EnterIn(block, region) if model.parent(block) == Some(region) => {
                    Task::Enter(block)
                }
                task => task,
            };
            self.current = Some(task);
            if let Some(item) = self.item(model, task) {
                return Some(item);
            }
        }
    }

    /// Leaves out the rest of the current item.
    pub(super) fn skip(&mut self) {
        if let Some(Task::Stage(op, _)) = self.current.take() {
            while self.tasks.pop() != Some(Task::Leave(Node::Op(op))) {}
        }
    }

    /// What the walk is inside, and what it has noted as still to come.
    pub(super) fn nodes(&self) -> Vec<Node> {
        let node = |task: &Task| match *task {
            Task::Enter(node) | Task::EnterIn(node, _) | Task::Leave(node) => node,
            Task::Stage(op, _) => Node::Op(op),
        };
        self.tasks.iter().map(node).collect()
    }

    pub(super) fn awaits(&self, node: Node) -> bool {
        self.tasks.contains(&Task::Enter(node))
    }

    pub(super) fn is_inside(&self, node: Node) -> bool {
        self.tasks.contains(&Task::Leave(node))
    }

    /// What leaves its place is no longer to come.
    pub(super) fn left(&mut self, node: Node) {
        self.tasks.retain(|&task| task != Task::Enter(node));
    }

    /// What lands between two that are to come is to come too.
    pub(super) fn landed(&mut self, prev: Node, node: Node, next: Node) {
        let pair = if self.style.reverse { [prev, next] } else { [next, prev] }.map(Task::Enter);
        for at in (1..self.tasks.len()).rev() {
            if self.tasks[at - 1..=at] == pair {
                self.tasks.insert(at, Task::Enter(node));
            }
        }
    }

    fn open(&mut self, model: &Model, node: Node) {
        let mut children = model.children(node).to_vec();
        let mut tasks = Vec::new();
        if self.style.dominance && node.region().is_some() {
            let (mut pre, mut post) = (Vec::new(), Vec::new());
            if let Some(&entry) = children.first() {
                search(model, entry, &mut pre, &mut post);
            }
            let blocks = if self.style.reverse { post } else { pre };
            tasks.extend(blocks.into_iter().map(|block| Task::EnterIn(block, node)));
        } else {
            if self.style.reverse {
                children.reverse();
            }
            for (number, child) in children.into_iter().enumerate() {
                tasks.push(Task::Enter(child));
                tasks.extend(node.op().map(|op| Task::Stage(op, number + 1)));
            }
        }
        self.tasks.push(Task::Leave(node));
        self.tasks.extend(tasks.into_iter().rev());
    }

    fn item(&self, model: &Model, task: Task) -> Option<Item> {
        let Style { kind, pre, .. } = self.style;
        let (node, done) = match task {
            Task::Enter(node) if kind == Kind::Stages => (node, 0),
            Task::Stage(op, done) if kind == Kind::Stages => (Node::Op(op), done),
            Task::Enter(node) if pre => (node, 0),
            Task::Leave(node) if !pre && kind != Kind::Stages => (node, 0),
            _ => return None,
        };
        let item = match (kind, node) {
            (Kind::Stages, Node::Op(op)) => {
                let is_last = done == model.children(node).len();
                Item::Stage { op, done, is_first: done == 0, is_last }
            }
            (Kind::Ops, Node::Op(_))
            | (Kind::Blocks, Node::Block(_))
            | (Kind::Regions, Node::Region(_)) => Item::Node(node),
            _ => return None,
        };
        model.is_live(node).then_some(item)
    }
}

fn search(model: &Model, block: Node, pre: &mut Vec<Node>, post: &mut Vec<Node>) {
    pre.push(block);
    for next in model.edges(block).into_iter().map(Node::Block) {
        if model.parent(next) == model.parent(block) && !pre.contains(&next) {
            search(model, next, pre, post);
        }
    }
    post.push(block);
}

impl Item {
    pub(super) fn node(self) -> Node {
        match self {
            Self::Node(node) => node,
            Self::Stage { op, .. } => Node::Op(op),
        }
    }
}

macro_rules! items {
    ($($name:ident)*) => {$(
        impl From<$name> for Item {
            fn from(handle: $name) -> Self {
                Self::Node(Node::$name(handle))
            }
        }
    )*};
}

items!(Op Block Region);

impl From<Stage> for Item {
    fn from(stage: Stage) -> Self {
        Self::Stage {
            op: stage.op(),
            done: stage.regions_done(),
            is_first: stage.is_before_all_regions(),
            is_last: stage.is_after_all_regions(),
        }
    }
}

impl From<Root> for WalkRoot {
    fn from(root: Root) -> Self {
        match root {
            Root::Node(Node::Op(op)) => op.into(),
            Root::Node(Node::Block(block)) => block.into(),
            Root::Node(Node::Region(region)) => region.into(),
            Root::Ops(first, last) => (first..=last).into(),
        }
    }
}
