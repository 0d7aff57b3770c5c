//! Writing functions and calls.
//!
//! The first parameter of each function says how much deeper it may recurse. A call of the function
//! itself, or of an earlier one, is mostly made only if that is not zero, and passes one less.

use super::program::{BOOL, Generator, Ty, Var, declared, list, typed};

pub(super) const DEPTH: Ty = Ty::Int(2);

#[derive(Clone)]
pub(crate) struct Function {
    pub(super) is_public: bool,
    pub(crate) parameters: Vec<Ty>,
    pub(crate) results: Vec<Ty>,
}

impl Function {
    pub(crate) fn ty(&self) -> String {
        format!("({}) -> ({})", list(&self.parameters), list(&self.results))
    }
}

impl Generator<'_> {
    /// Adds a function, which may have the type of the one before. A public one takes no buffer, so
    /// that it can be run by itself.
    pub(super) fn declare_function(&mut self) {
        let is_public = self.choices.one_in(4);
        let mut function = self.functions[self.functions.len() - 1].clone();
        if self.functions.len() == 1 || !self.choices.one_in(3) {
            let mut parameters = [vec![DEPTH], self.types()].concat();
            if !is_public && self.choices.one_in(3) {
                parameters.push(self.buffer_type());
            }
            function = Function { is_public, parameters, results: self.types() };
        }
        self.functions.push(function);
    }

    /// Writes the function with the number `self.current`.
    pub(super) fn function(&mut self) {
        let Function { is_public, parameters, results } = self.functions[self.current].clone();
        let visibility = if is_public { "" } else { "private " };
        let attributes = if self.choices.one_in(16) { "attributes {no_inline}" } else { "" };
        self.scope = self.fresh(&parameters);
        let head = format!("@f{}({}) -> ({})", self.current, declared(&self.scope), list(&results));
        self.line(format!("func.func {visibility}{head} {attributes} {{"));
        self.blocks("func.return", &results);
        self.line("}");
    }

    pub(super) fn call(&mut self) {
        // Recursion is rare, since it keeps a function from being inlined.
        let first = if self.choices.one_in(4) { 0 } else { self.current + 1 };
        let callees = Vec::from_iter(first..self.functions.len());
        let Some(number) = self.choices.among(&callees) else { return };
        let depth = self.scope[0];
        if number > self.current || self.choices.one_in(16) {
            let depth = if self.choices.one_in(4) { self.value(DEPTH) } else { depth };
            let results = self.call_of(number, depth);
            return self.scope.extend(results);
        }
        let types = self.functions[number].results.clone();
        let [zero, one] =
            [0, 1].map(|n| self.define_one(DEPTH, format!("arith.constant {n} : {DEPTH}")));
        let may_recurse =
            self.define_one(BOOL, format!("arith.cmpi ne, {depth}, {zero} : {DEPTH}"));
        let results = self.start(&types, format!("scf.if {may_recurse} -> ({}) {{", list(&types)));
        let outer = self.scope.len();
        let less = self.define_one(DEPTH, format!("arith.subi {depth}, {one} : {DEPTH}"));
        let returned = self.call_of(number, less);
        self.scope.truncate(outer);
        self.line(format!("scf.yield {}\n}} else {{", typed(&returned)));
        let defaults = self.values(&types);
        self.scope.truncate(outer);
        self.line(format!("scf.yield {}\n}}", typed(&defaults)));
        self.scope.extend(results);
    }

    /// Writes a direct or indirect call, and returns its results, which are not in scope yet.
    fn call_of(&mut self, number: usize, depth: Var) -> Vec<Var> {
        let callee = self.functions[number].clone();
        let arguments = list([vec![depth], self.values(&callee.parameters[1..])].concat());
        let op = match self.choices.below(16) {
            0..=10 => format!("func.call @f{number}({arguments})"),
            11 => format!("func.call @f{number}({arguments}) {{no_inline}}"),
            12 | 13 => format!("func.call_indirect {}({arguments})", self.address_of(number)),
            _ => format!("func.call_indirect {}({arguments})", self.either(number)),
        };
        self.start(&callee.results, format!("{op} : {}", callee.ty()))
    }

    fn address_of(&mut self, number: usize) -> String {
        let name = self.temporary_name();
        self.line(format!("{name} = func.constant @f{number} : {}", self.functions[number].ty()));
        name
    }

    /// A value that holds this function or the last one of its type.
    fn either(&mut self, number: usize) -> String {
        let ty = self.functions[number].ty();
        let last = self.functions.iter().rposition(|other| other.ty() == ty).unwrap();
        let (condition, a, b) = (self.value(BOOL), self.address_of(number), self.address_of(last));
        let name = self.temporary_name();
        self.line(format!("{name} = arith.select {condition}, {a}, {b} : {ty}"));
        name
    }
}
