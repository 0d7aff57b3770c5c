//! Random functions with branches and scf ops, which pass values of one type around.

use quickcheck::{Arbitrary, Gen};

/// For each node, the nodes that it leads to.
pub(crate) type Graph = Vec<Vec<usize>>;

pub(crate) struct Random(Gen);

/// Writes one function.
pub(crate) struct Generator {
    pub(crate) random: Random,
    ty: &'static str,
    /// Writes ops without regions.
    leaf: fn(&mut Self, &mut Scope),
    has_unknown_regions: bool,
    text: String,
    num_names: usize,
}

/// The names that may be used.
#[derive(Clone, Default)]
pub(crate) struct Scope {
    /// They have the generator's type.
    pub(crate) values: Vec<String>,
    /// They are left to the leaves.
    #[cfg(feature = "llvm")]
    pub(crate) others: Vec<String>,
}

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Gen::from_size_and_seed(100, seed))
    }

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        u32::arbitrary(&mut self.0) as usize % limit
    }

    pub(crate) fn among(&mut self, names: &[String]) -> String {
        names[self.below(names.len())].clone()
    }

    /// A graph with no edge to node 0, and none from the last.
    pub(crate) fn graph(&mut self, max_nodes: usize) -> Graph {
        let size = 1 + self.below(max_nodes);
        let mut targets = |node| {
            let count = if node + 1 == size { 0 } else { [0, 1, 1, 2, 2, 2, 2, 3][self.below(8)] };
            let near = |random: &mut Self| match random.below(3) {
                0 => node + 1,
                _ => 1 + random.below(size - 1),
            };
            (0..count).map(|_| near(self)).collect()
        };
        (0..size).map(&mut targets).collect()
    }
}

/// The nodes that can be reached from `roots` without passing `avoided`.
pub(crate) fn reach(graph: &Graph, roots: &[usize], avoided: Option<usize>) -> Vec<bool> {
    let (mut seen, mut stack) = (vec![false; graph.len()], roots.to_vec());
    while let Some(node) = stack.pop() {
        if Some(node) != avoided && !std::mem::replace(&mut seen[node], true) {
            stack.extend(&graph[node]);
        }
    }
    seen
}

impl Generator {
    pub(crate) fn new(seed: u64, ty: &'static str, leaf: fn(&mut Self, &mut Scope)) -> Self {
        let random = Random::new(seed);
        Self { random, ty, leaf, has_unknown_regions: false, text: String::new(), num_names: 0 }
    }

    pub(crate) fn with_unknown_regions(self) -> Self {
        Self { has_unknown_regions: true, ..self }
    }

    /// The text of `@f(%c: i1, %i: index, %a, %b)`.
    pub(crate) fn function(mut self) -> String {
        self.line(format!("func.func @f(%c: i1, %i: index, %a: {0}, %b: {0}) {{", self.ty));
        let mut scope = Scope::default();
        scope.values.extend(["%a".into(), "%b".into()]);
        self.blocks(&scope, 3, "return", 0);
        self.text + "}"
    }

    pub(crate) fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([line.as_ref(), "\n"]);
    }

    pub(crate) fn name(&mut self) -> String {
        self.num_names += 1;
        format!("%v{}", self.num_names)
    }

    /// `%x : ty` or nothing, for a `count` of 1 or 0.
    fn passed(&mut self, scope: &Scope, count: usize) -> String {
        format!("{} : {}", self.random.among(&scope.values), self.ty).repeat(count)
    }

    /// The blocks of a region, which `exit` leaves with `count` values.
    fn blocks(&mut self, outer: &Scope, depth: usize, exit: &str, count: usize) {
        let graph = self.random.graph(2 * depth + 2);
        let counts: Vec<_> = graph.iter().map(|_| self.random.below(2)).collect();
        let mut scopes: Vec<Scope> = Vec::new();
        for (node, targets) in graph.iter().enumerate() {
            let dominates = |&other: &usize| !reach(&graph, &[0], Some(other))[node];
            let is_reachable = reach(&graph, &[0], None)[node];
            let dominator =
                (0..node).rfind(|other| *other == 0 || (is_reachable && dominates(other)));
            let mut scope = dominator.map_or(outer, |dominator| &scopes[dominator]).clone();
            if node != 0 {
                let name = self.name();
                let argument = format!("({name}: {})", self.ty).repeat(counts[node]);
                self.line(format!("^b{node}{argument}:"));
                scope.values.extend(vec![name; counts[node]]);
            }
            self.ops(&mut scope, depth);
            let mut edge = |&to: &usize| match self.passed(&scope, counts[to]) {
                passed if passed.is_empty() => format!("^b{to}"),
                passed => format!("^b{to}({passed})"),
            };
            let terminator = match &Vec::from_iter(targets.iter().map(&mut edge))[..] {
                [] => format!("{exit} {}", self.passed(&scope, count)),
                [a] => format!("cf.br {a}"),
                [a, b] => format!("cf.cond_br %c, {a}, {b}"),
                [a, b, c, ..] => format!("cf.switch %c : i1, [default: {a}, 0: {b}, 1: {c}]"),
            };
            self.line(terminator);
            scopes.push(scope);
        }
    }

    fn ops(&mut self, scope: &mut Scope, depth: usize) {
        for _ in 0..1 + self.random.below(4) {
            if depth != 0 && self.random.below(4) == 0 {
                self.op_with_regions(scope, depth - 1);
            } else {
                (self.leaf)(self, scope);
            }
        }
    }

    /// The ops of a region of one block, with the `arguments` in scope.
    fn body(
        &mut self,
        scope: &Scope,
        depth: usize,
        arguments: &[String],
        exit: &str,
        count: usize,
    ) {
        let mut scope = scope.clone();
        scope.values.extend_from_slice(arguments);
        self.ops(&mut scope, depth);
        let passed = self.passed(&scope, count);
        self.line(format!("{exit} {passed}"));
    }

    fn op_with_regions(&mut self, scope: &mut Scope, depth: usize) {
        let (ty, count) = (self.ty, self.random.below(2));
        let [result, first, second] = [(); 3].map(|()| self.name());
        let (define, arrow) =
            (format!("{result} = ").repeat(count), format!("-> {ty}").repeat(count));
        let init = format!("{first} = {}", self.random.among(&scope.values));
        match self.random.below(5 + usize::from(self.has_unknown_regions)) {
            0 => {
                self.line(format!("{define}scf.if %c {arrow} {{"));
                self.body(scope, depth, &[], "scf.yield", count);
                if count != 0 || self.random.below(2) == 0 {
                    self.line("} else {");
                    self.body(scope, depth, &[], "scf.yield", count);
                }
            }
            1 => {
                let carried = format!("iter_args({init}) {arrow}").repeat(count);
                self.line(format!("{define}scf.for {second} = %i to %i step %i {carried} {{"));
                self.body(scope, depth, &vec![first; count], "scf.yield", count);
            }
            2 => {
                let carried = self.random.below(2);
                let types = format!("({}) -> ({})", ty.repeat(carried), ty.repeat(count));
                self.line(format!("{define}scf.while ({}) : {types} {{", init.repeat(carried)));
                self.body(scope, depth, &vec![first; carried], "scf.condition(%c)", count);
                self.line(format!("}} do {{ {}", format!("^b({second}: {ty}):").repeat(count)));
                self.body(scope, depth, &vec![second; count], "scf.yield", carried);
            }
            3 => {
                self.line(format!("{define}scf.index_switch %i {arrow} case 1 {{"));
                self.body(scope, depth, &[], "scf.yield", count);
                self.line("} default {");
                self.body(scope, depth, &[], "scf.yield", count);
            }
            4 => {
                self.line(format!("{define}scf.execute_region {arrow} {{"));
                self.blocks(scope, depth, "scf.yield", count);
            }
            _ => {
                self.line(format!("\"u.regions\"() ({{ ^b({first}: {ty}): cf.br ^next  ^next:"));
                self.body(scope, depth, &[first], "\"u.end\"() : () -> ()", 0);
                self.line("}, { cf.br ^next  ^next:");
                self.body(scope, depth, &[], "\"u.end\"() : () -> ()", 0);
                return self.line("}) : () -> ()");
            }
        }
        self.line("}");
        scope.values.extend(vec![result; count]);
    }
}
