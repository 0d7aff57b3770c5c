//! Writing a valid program from choices: its types, its functions and the values in scope.

use std::fmt;

use super::super::choices::Choices;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ty {
    Int(u32),
    Index,
    Float(u32),
}

pub(super) const BOOL: Ty = Ty::Int(1);

#[derive(Clone, Copy)]
pub(super) struct Var {
    number: usize,
    pub(super) ty: Ty,
}

pub(super) struct Generator<'a> {
    pub(super) choices: Choices<'a>,
    /// The values that dominate the end of the text.
    pub(super) scope: Vec<Var>,
    /// How many regions are open in the function.
    pub(super) depth: usize,
    /// A program has few types, so that its ops often meet.
    palette: [Ty; 9],
    /// The type of most loop counters. It is narrow, so that they often wrap.
    pub(super) counter: Ty,
    /// The parameters and results of `@f0`, `@f1` and so on.
    functions: Vec<(Vec<Ty>, Vec<Ty>)>,
    values: usize,
    text: String,
}

impl Ty {
    pub(super) fn width(self) -> Option<u32> {
        match self {
            Self::Int(width) => Some(width),
            Self::Index => Some(64),
            Self::Float(_) => None,
        }
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(width) => write!(f, "i{width}"),
            Self::Index => write!(f, "index"),
            Self::Float(width) => write!(f, "f{width}"),
        }
    }
}

impl fmt::Display for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%v{}", self.number)
    }
}

impl<'a> Generator<'a> {
    /// The text of a program, and the parameters of its first function, the only public one.
    pub(super) fn program(mut choices: Choices<'a>) -> (String, Vec<Ty>) {
        let [a, b] = [(); 2].map(|()| match choices.below(128) as u32 {
            n @ 0..66 => Ty::Int(n + 1),
            127 => Ty::Int(128),
            n => Ty::Int([2, 3, 8, 32, 64][n as usize % 5]),
        });
        let counter = Ty::Int([3, 4, 3, 8][choices.below(4)]);
        let palette = [a, a, a, b, counter, BOOL, Ty::Index, Ty::Float(32), Ty::Float(64)];
        let (scope, functions, text) = Default::default();
        let mut g = Self { choices, scope, depth: 0, palette, counter, functions, values: 0, text };
        let parameters = vec![a, a, b, BOOL, Ty::Index, Ty::Float(32), counter];
        g.functions.push((parameters, vec![a, b, BOOL]));
        for _ in 0..g.choices.below(3) {
            let signature = (g.types(), g.types());
            g.functions.push(signature);
        }
        for (number, (parameters, results)) in g.functions.clone().into_iter().enumerate() {
            let visibility = if number == 0 { "" } else { "private " };
            g.scope = g.fresh(&parameters);
            let (parameters, types) = (declared(&g.scope), list(&results));
            g.line(format!("func.func {visibility}@f{number}({parameters}) -> ({types}) {{"));
            g.blocks("func.return", &results);
            g.line("}");
        }
        (g.text, g.functions.swap_remove(0).0)
    }

    /// Writes some ops that are not terminators.
    pub(super) fn ops(&mut self) {
        for _ in 0..self.choices.below(if self.depth == 0 { 12 } else { 5 }) {
            match self.choices.below(32) {
                0..=2 => self.observe(),
                3 if self.choices.one_in(2) => self.call(),
                4..=9 if self.depth < 3 => self.structured(),
                _ => self.arith(),
            }
        }
    }

    fn observe(&mut self) {
        let ty = self.ty();
        let value = self.value(ty);
        self.observe_value(value);
    }

    pub(super) fn observe_value(&mut self, value: Var) {
        let ty = value.ty;
        self.define(&[ty], format!("\"test.observe\"({value}) : ({ty}) -> {ty}"));
    }

    fn call(&mut self) {
        let number = self.functions.len() - 1 - self.choices.below(self.functions.len());
        let (parameters, results) = self.functions[number].clone();
        let arguments = list(self.values(&parameters));
        let ty = format!("({}) -> ({})", list(&parameters), list(&results));
        if self.choices.one_in(2) {
            self.values += 1;
            let callee = format!("%f{}", self.values);
            self.line(format!("{callee} = func.constant @f{number} : {ty}"));
            self.define(&results, format!("func.call_indirect {callee}({arguments}) : {ty}"));
        } else {
            self.define(&results, format!("func.call @f{number}({arguments}) : {ty}"));
        }
    }

    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        self.choices.among(items).unwrap()
    }

    pub(super) fn ty(&mut self) -> Ty {
        self.palette[self.choices.below(self.palette.len())]
    }

    pub(super) fn types(&mut self) -> Vec<Ty> {
        (0..self.choices.below(4)).map(|_| self.ty()).collect()
    }

    /// A value in scope, most likely a recent one, or a new constant.
    pub(super) fn value(&mut self, ty: Ty) -> Var {
        let back = self.pick(&[0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 6, 99, 99, 99, 99]);
        let found = self.scope.iter().rev().filter(|var| var.ty == ty).nth(back).copied();
        found.unwrap_or_else(|| self.constant(ty))
    }

    pub(super) fn values(&mut self, types: &[Ty]) -> Vec<Var> {
        types.iter().map(|&ty| self.value(ty)).collect()
    }

    /// New names, which are not in scope yet.
    pub(super) fn fresh(&mut self, types: &[Ty]) -> Vec<Var> {
        self.values += types.len();
        types
            .iter()
            .zip(self.values - types.len()..)
            .map(|(&ty, number)| Var { number, ty })
            .collect()
    }

    /// Writes the first line of an op, and returns its results, which are not in scope yet.
    pub(super) fn start(&mut self, results: &[Ty], op: String) -> Vec<Var> {
        let results = self.fresh(results);
        self.line(if results.is_empty() { op } else { format!("{} = {op}", list(&results)) });
        results
    }

    pub(super) fn define(&mut self, results: &[Ty], op: String) {
        let results = self.start(results, op);
        self.scope.extend(results);
    }

    /// Writes an op with one result.
    pub(super) fn define_one(&mut self, ty: Ty, op: String) -> Var {
        self.define(&[ty], op);
        self.scope[self.scope.len() - 1]
    }

    pub(super) fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([line.as_ref(), "\n"]);
    }
}

/// `a, b`
pub(super) fn list(items: impl IntoIterator<Item: fmt::Display>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

/// `%a: i1, %b: i8`
pub(super) fn declared(vars: &[Var]) -> String {
    list(vars.iter().map(|var| format!("{var}: {}", var.ty)))
}

/// `%a, %b : i1, i8`, or nothing.
pub(super) fn typed(vars: &[Var]) -> String {
    let types = list(vars.iter().map(|var| var.ty));
    if vars.is_empty() { types } else { format!("{} : {types}", list(vars)) }
}
