//! Writing loops. Many make no trip or one, or have a counter that wraps.

use super::program::{BOOL, Generator, Ty, Var, declared, list, typed};

impl Generator<'_> {
    pub(super) fn counted_loop(&mut self, types: &[Ty]) -> Vec<Var> {
        let ty = if self.choices.one_in(3) { self.ty() } else { self.counter };
        let ty = if ty.width() > Some(2) { ty } else { Ty::Index };
        let sign = self.pick(&["", "unsigned"]);
        let (from, to) = self.bounds(ty, if sign.is_empty() { "nsw" } else { "nuw" });
        let step = if self.choices.one_in(8) { self.value(ty) } else { self.distance(ty) };
        let (arguments, carried) = self.carried(types);
        let carried = match types {
            [] => String::new(),
            _ => format!("iter_args({carried}) -> ({})", list(types)),
        };
        let counter = self.fresh(&[ty])[0];
        let op =
            format!("scf.for {sign} {counter} = {from} to {to} step {step} {carried} : {ty} {{");
        let (results, outer) = (self.start(types, op), self.scope.len());
        // A wrong number of trips seldom shows in the results.
        if !self.choices.one_in(4) {
            self.observe_value(counter);
        }
        self.body(&[&arguments[..], &[counter]].concat(), types);
        self.scope.truncate(outer);
        results
    }

    /// Two bounds, of which one is mostly a constant distance from the other. `no_wrap` is the flag
    /// that goes with the loop's comparison.
    fn bounds(&mut self, ty: Ty, no_wrap: &str) -> (Var, Var) {
        // The oldest value in scope is most likely a parameter, which no fold can know.
        let oldest = self.scope.iter().find(|var| var.ty == ty).copied();
        let base = oldest.filter(|_| !self.choices.one_in(3)).unwrap_or_else(|| self.value(ty));
        if self.choices.one_in(4) {
            return (base, self.value(ty));
        }
        let distance = if self.choices.one_in(8) { self.value(ty) } else { self.distance(ty) };
        let flags = self.pick(&[no_wrap, no_wrap, no_wrap, "nsw, nuw", "nsw", "nuw", "none"]);
        let kind = self.choices.below(8);
        let op = match kind {
            0..=4 => format!("addi {base}, {distance}"),
            5 => format!("addi {distance}, {base}"),
            _ => format!("subi {base}, {distance}"),
        };
        let other = self.define_one(ty, format!("arith.{op} overflow<{flags}> : {ty}"));
        if matches!(kind, 4 | 6) { (other, base) } else { (base, other) }
    }

    /// A constant that is small, or a large part of the type's range.
    fn distance(&mut self, ty: Ty) -> Var {
        let half = 1u64 << (ty.width().unwrap_or(64).min(64) - 1);
        let size = self.pick(&[1, 1, 2, 3, half / 2 + 1, half - 1, half - 1, half + 1]);
        let size = if ty == Ty::Index { i128::from(size.cast_signed()) } else { size.into() };
        self.define_one(ty, format!("arith.constant {size} : {ty}"))
    }

    pub(super) fn while_loop(&mut self, types: &[Ty]) -> Vec<Var> {
        let inputs = if self.choices.one_in(2) { self.types() } else { types.to_vec() };
        let (arguments, carried) = self.carried(&inputs);
        let op = format!("scf.while ({carried}) : ({}) -> ({}) {{", list(&inputs), list(types));
        let (results, outer) = (self.start(types, op), self.scope.len());
        self.scope.extend(arguments);
        self.ops();
        let (condition, passed) = (self.value(BOOL), self.values(types));
        self.scope.truncate(outer);
        let arguments = self.fresh(types);
        self.line(format!("scf.condition({condition}) {}", typed(&passed)));
        self.line(format!("}} do {{\n^body({}):", declared(&arguments)));
        self.body(&arguments, &inputs);
        results
    }

    /// A loop's arguments, and the text that gives them their first values.
    fn carried(&mut self, types: &[Ty]) -> (Vec<Var>, String) {
        let (initial, arguments) = (self.values(types), self.fresh(types));
        let text = list(arguments.iter().zip(initial).map(|(a, b)| format!("{a} = {b}")));
        (arguments, text)
    }
}
