//! Writing a valid program from choices: its types, and the values in scope.

use std::fmt;

use super::super::choices::Choices;
use super::calls::{DEPTH, Function};
use super::memory::SHAPES;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ty {
    Int(u32),
    Index,
    Float(u32),
    /// A memref of integers of this width, with this shape.
    Buffer(u32, &'static [usize]),
}

pub(super) const BOOL: Ty = Ty::Int(1);

#[derive(Clone, Copy)]
pub(super) struct Var {
    number: usize,
    pub(super) ty: Ty,
}

/// How a program makes a value visible.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Observer {
    /// By a call of the declaration `@observe_TYPE`.
    Call,
    /// By `test.observe`, which stops some passes.
    UnknownOp,
}

pub(crate) struct Generator<'a> {
    pub(super) choices: Choices<'a>,
    /// The values that dominate the end of the text.
    pub(super) scope: Vec<Var>,
    /// How many regions are open in the function.
    pub(super) depth: usize,
    /// A program has few types, so that its ops often meet.
    palette: [Ty; 9],
    /// The type of most loop counters. It is narrow, so that they often wrap.
    pub(super) counter: Ty,
    /// The types of its buffers.
    pub(super) buffers: [Ty; 3],
    /// `@f0`, `@f1` and so on.
    pub(super) functions: Vec<Function>,
    /// The number of the function that is being written.
    pub(super) current: usize,
    observer: Observer,
    values: usize,
    text: String,
}

impl Ty {
    pub(crate) fn width(self) -> Option<u32> {
        match self {
            Self::Int(width) => Some(width),
            Self::Index => Some(64),
            Self::Float(_) | Self::Buffer(..) => None,
        }
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(width) => write!(f, "i{width}"),
            Self::Index => write!(f, "index"),
            Self::Float(width) => write!(f, "f{width}"),
            Self::Buffer(width, shape) => {
                let extents = String::from_iter(shape.iter().map(|extent| format!("{extent}x")));
                write!(f, "memref<{extents}i{width}>")
            }
        }
    }
}

impl fmt::Display for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%v{}", self.number)
    }
}

impl<'a> Generator<'a> {
    /// The text of a program, and its functions. The first is public, and takes each type of integer.
    pub(crate) fn program(mut choices: Choices<'a>, observer: Observer) -> (String, Vec<Function>) {
        let widths = [(); 2].map(|()| match choices.below(128) as u32 {
            n @ 0..66 => n + 1,
            127 => 128,
            n => [2, 3, 8, 32, 64][n as usize % 5],
        });
        let [a, b] = widths.map(Ty::Int);
        let counter = Ty::Int([3, 4, 3, 8][choices.below(4)]);
        let parameters = vec![DEPTH, a, a, b, BOOL, Ty::Index, Ty::Float(32), counter];
        let mut g = Self {
            palette: [a, a, a, b, counter, BOOL, Ty::Index, Ty::Float(32), Ty::Float(64)],
            counter,
            buffers: [0, 0, 1].map(|n| Ty::Buffer(widths[n], choices.among(&SHAPES).unwrap())),
            functions: vec![Function { is_public: true, parameters, results: vec![a, b, BOOL] }],
            observer,
            choices,
            scope: Vec::new(),
            depth: 0,
            current: 0,
            values: 0,
            text: String::new(),
        };
        for (number, ty) in g.palette.into_iter().enumerate() {
            if !g.palette[..number].contains(&ty) {
                g.line(format!("func.func private @observe_{ty}({ty}) -> {ty}"));
            }
        }
        g.globals();
        (0..g.choices.below(4)).for_each(|_| g.declare_function());
        // Each function gets a share of the choices, or the first would often take them all.
        let mut rest = g.choices.0;
        for number in 0..g.functions.len() {
            let (share, others) = rest.split_at(rest.len() / (g.functions.len() - number));
            (g.current, g.choices.0, rest) = (number, share, others);
            g.function();
        }
        (g.text, g.functions)
    }

    /// Writes some ops that are not terminators.
    pub(super) fn ops(&mut self) {
        for _ in 0..self.choices.below(if self.depth == 0 { 12 } else { 5 }) {
            match self.choices.below(40) {
                0..=2 => self.observe(),
                3..=6 => self.call(),
                7..=12 if self.depth < 3 => self.structured(),
                13..=21 => self.memory_op(),
                22 => self.index_op(),
                23 => self.math_op(),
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
        let op = match self.observer {
            Observer::UnknownOp => "\"test.observe\"".to_owned(),
            Observer::Call => format!("func.call @observe_{ty}"),
        };
        self.define(&[ty], format!("{op}({value}) : ({ty}) -> {ty}"));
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

    /// A value in scope, most likely a recent one, or a new constant or buffer.
    pub(super) fn value(&mut self, ty: Ty) -> Var {
        let back = self.pick(&[0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 6, 99, 99, 99, 99]);
        let mut candidates = self.scope.iter().rev().filter(|var| var.ty == ty).copied();
        match ty {
            // A buffer is of interest only once it has been accessed in several places.
            Ty::Buffer(..) => {
                let found = candidates.take(back + 1).last().filter(|_| !self.choices.one_in(8));
                found.unwrap_or_else(|| self.buffer(ty))
            }
            _ => candidates.nth(back).unwrap_or_else(|| self.constant(ty)),
        }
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

    /// A new name for a value whose type is not a [`Ty`].
    pub(super) fn temporary_name(&mut self) -> String {
        self.values += 1;
        format!("%t{}", self.values)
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
