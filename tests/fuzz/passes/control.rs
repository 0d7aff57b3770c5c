//! Writing conditionals and graphs of blocks. The generator recurses, but only three regions deep.

use super::program::{BOOL, Generator, Ty, Var, declared, list, typed};

impl Generator<'_> {
    /// Writes the blocks of a region. Those without successors pass `results` to the op `exit`.
    pub(super) fn blocks(&mut self, exit: &str, results: &[Ty]) {
        let count = self.pick(&[1, 1, 2, 3, 4, 6]);
        let mut parameters = vec![Vec::new()];
        parameters.extend((1..count).map(|_| self.block_parameters()));
        let edges: Vec<_> = (0..count).map(|block| self.successors(block, count)).collect();
        let (outer, mut defined) = (self.scope.len(), Vec::<Vec<Var>>::new());
        for block in 0..count {
            let dominators = (0..block).filter(|&other| !reaches(&edges, block, other));
            self.scope.extend(dominators.flat_map(|other| &defined[other]));
            let inherited = self.scope.len();
            if block > 0 {
                let arguments = self.fresh(&parameters[block]);
                self.line(format!("^b{block}({}):", declared(&arguments)));
                self.scope.extend(arguments);
            }
            self.ops();
            let targets = Vec::from_iter(edges[block].iter().map(|&target| {
                match typed(&self.values(&parameters[target])) {
                    arguments if arguments.is_empty() => format!("^b{target}"),
                    arguments => format!("^b{target}({arguments})"),
                }
            }));
            if targets.is_empty() && !self.choices.one_in(4) {
                self.observe_buffers();
            }
            self.terminator(&targets, exit, results);
            defined.push(self.scope.split_off(inherited));
            self.scope.truncate(outer);
        }
    }

    fn block_parameters(&mut self) -> Vec<Ty> {
        let mut types = self.types();
        if self.choices.one_in(16) {
            types.push(self.buffer_type());
        }
        types
    }

    /// Mostly later blocks, so that most programs end.
    fn successors(&mut self, block: usize, count: usize) -> Vec<usize> {
        let edges = if block + 1 == count { 0 } else { self.pick(&[1, 2, 2, 1, 2, 3, 4, 0]) };
        let successor = |_| {
            let first = if self.choices.one_in(8) { 1 } else { block + 1 };
            first + self.choices.below(count - first)
        };
        (0..edges).map(successor).collect()
    }

    fn terminator(&mut self, targets: &[String], exit: &str, results: &[Ty]) {
        let op = match (targets, self.ty()) {
            ([], _) if self.choices.one_in(32) => "ub.unreachable".to_owned(),
            ([], _) => format!("{exit} {}", typed(&self.values(results))),
            ([target], _) => format!("cf.br {target}"),
            ([yes, no], _) if !self.choices.one_in(4) => {
                format!("cf.cond_br {}, {yes}, {no}", self.value(BOOL))
            }
            ([default, cases @ ..], ty) => {
                let ty = if matches!(ty, Ty::Int(3..)) { ty } else { Ty::Int(8) };
                let cases = cases.iter().enumerate().map(|(n, case)| format!("{n}: {case}"));
                format!(
                    "cf.switch {} : {ty}, [default: {default}, {}]",
                    self.value(ty),
                    list(cases)
                )
            }
        };
        self.line(op);
    }

    pub(super) fn structured(&mut self) {
        let (kind, types) = (self.choices.below(12), self.types());
        self.depth += 1;
        let results = match kind {
            0..=3 => self.conditional(&types),
            4 | 5 | 10 | 11 => self.counted_loop(&types),
            6 | 7 => self.while_loop(&types),
            8 => self.index_switch(&types),
            _ => {
                let results =
                    self.start(&types, format!("scf.execute_region -> ({}) {{", list(&types)));
                self.blocks("scf.yield", &types);
                self.line("}");
                results
            }
        };
        self.depth -= 1;
        self.scope.extend(results);
        if self.choices.one_in(4) {
            self.observe_buffers();
        }
    }

    fn conditional(&mut self, types: &[Ty]) -> Vec<Var> {
        let condition = self.value(BOOL);
        if self.choices.one_in(16) {
            self.line(format!("cf.assert {condition}, \"fails\""));
        }
        let results = self.start(types, format!("scf.if {condition} -> ({}) {{", list(types)));
        self.body(&[], types);
        if !types.is_empty() || self.choices.one_in(2) {
            self.line("else {");
            self.body(&[], types);
        }
        results
    }

    fn index_switch(&mut self, types: &[Ty]) -> Vec<Var> {
        let arrow = if types.is_empty() { "" } else { "->" };
        let op = format!("scf.index_switch {} {arrow} {}", self.value(Ty::Index), list(types));
        let results = self.start(types, op);
        for case in [1, 0, -1].iter().take(self.choices.below(4)) {
            self.line(format!("case {case} {{"));
            self.body(&[], types);
        }
        self.line("default {");
        self.body(&[], types);
        results
    }

    /// Writes a block that yields `results`, and closes its region.
    pub(super) fn body(&mut self, arguments: &[Var], results: &[Ty]) {
        let outer = self.scope.len();
        self.scope.extend(arguments);
        self.ops();
        let results = self.values(results);
        self.line(format!("scf.yield {}\n}}", typed(&results)));
        self.scope.truncate(outer);
    }
}

/// Whether a path leads from the entry block to `target` without passing `avoided`.
fn reaches(edges: &[Vec<usize>], target: usize, avoided: usize) -> bool {
    let (mut seen, mut pending) = (vec![false; edges.len()], vec![0]);
    while let Some(block) = pending.pop() {
        if block != avoided && !std::mem::replace(&mut seen[block], true) {
            pending.extend(&edges[block]);
        }
    }
    seen[target]
}
