//! Actions on operands, successors, block arguments and use-lists.

use std::ops::Range;

use ixir::ir::{Block, EditErrorKind, Ir, Op, Usable, Use, Value};

use super::Driver;
use super::refusal::either;
use super::state::{Model, Node};
use super::uses::Uses;

/// What differs between operands and successors.
pub(super) trait Target: Usable {
    const PICK: fn(&mut Driver<'_>) -> Option<Self>;
    const USES: fn(&mut Model) -> &mut Uses<Self>;
    const SET: fn(&mut Ir, Op, usize, Self);
    const SET_ALL: fn(&mut Ir, Op, &[Self]);
    const INSERT: fn(&mut Ir, Op, usize, &[Self]);
    const REMOVE: fn(&mut Ir, Op, Range<usize>);
    const REMOVE_IF: fn(&mut Ir, Op, &dyn Fn(usize) -> bool);
}

macro_rules! target {
    ($name:ident: $pick:ident $uses:ident $set:ident $all:ident $insert:ident $remove:ident $if:ident) => {
        impl Target for $name {
            const PICK: fn(&mut Driver<'_>) -> Option<Self> = |driver| driver.$pick();
            const USES: fn(&mut Model) -> &mut Uses<Self> = |model| &mut model.$uses;
            const SET: fn(&mut Ir, Op, usize, Self) = Ir::$set;
            const SET_ALL: fn(&mut Ir, Op, &[Self]) = Ir::$all;
            const INSERT: fn(&mut Ir, Op, usize, &[Self]) = Ir::$insert;
            const REMOVE: fn(&mut Ir, Op, Range<usize>) = Ir::$remove;
            const REMOVE_IF: fn(&mut Ir, Op, &dyn Fn(usize) -> bool) = |ir, op, f| ir.$if(op, f);
        }
    };
}

target!(Value: value operands
    set_operand set_operands insert_operands remove_operands remove_operands_if);
target!(Block: block successors
    set_successor set_successors insert_successors remove_successors remove_successors_if);

impl Driver<'_> {
    pub(super) fn edit_list<T: Target>(&mut self, ir: &mut Ir) -> Option<()> {
        let op = self.op()?;
        let len = T::USES(&mut self.model).targets(op).len();
        match self.input.below(8) {
            choice @ (0 | 1) => {
                let (at, target) = (Use::new(op, self.number(len)), T::PICK(self)?);
                self.attempt(ir, |ir| match choice {
                    0 => T::SET(ir, op, at.number(), target),
                    _ => ir.set_use(at, target),
                })?;
                T::USES(&mut self.model).set(at, Some(target));
            }
            2 => {
                let at = Use::<T>::new(op, self.number(len));
                self.attempt(ir, |ir| ir.drop_use(at))?;
                T::USES(&mut self.model).set(at, None);
            }
            3 => {
                let targets = self.list(T::PICK);
                self.attempt(ir, |ir| T::SET_ALL(ir, op, &targets))?;
                T::USES(&mut self.model).splice(op, 0..len, targets);
            }
            4 => {
                let numbers = self.numbers(len);
                self.attempt(ir, |ir| T::REMOVE(ir, op, numbers.clone()))?;
                T::USES(&mut self.model).remove_if(op, |number| numbers.contains(&number));
            }
            5 => {
                let remove = self.input.mask();
                self.attempt(ir, |ir| T::REMOVE_IF(ir, op, &remove))?;
                T::USES(&mut self.model).remove_if(op, remove);
            }
            _ => {
                let (number, targets) = (self.number(len + 1), self.list(T::PICK));
                self.attempt(ir, |ir| T::INSERT(ir, op, number, &targets))?;
                T::USES(&mut self.model).splice(op, number..number, targets);
            }
        }
        Some(())
    }

    pub(super) fn edit_uses<T: Target>(&mut self, ir: &mut Ir) -> Option<()> {
        let uses = T::USES(&mut self.model).all();
        let old = if self.input.one_in(2) { T::PICK(self)? } else { self.input.among(&uses)?.0 };
        match self.input.below(7) {
            0 | 1 => {
                let new = T::PICK(self)?;
                self.attempt(ir, |ir| ir.replace_all_uses_with(old, new))?;
                T::USES(&mut self.model).replace_if(old, Some(new), |_| true);
            }
            2 => {
                let users = T::USES(&mut self.model).users(old);
                let (new, kept) = (T::PICK(self)?, self.kept(&users));
                self.attempt(ir, |ir| ir.replace_all_uses_except(old, new, kept.clone()))?;
                let replace = |at: Use<T>| !kept.contains(&at.owner());
                T::USES(&mut self.model).replace_if(old, Some(new), replace);
            }
            3 => {
                let (new, mask) = (T::PICK(self)?, self.input.mask());
                self.attempt(ir, |ir| {
                    ir.replace_uses_with_if(old, new, |_, at| mask(at.number()))
                })?;
                T::USES(&mut self.model).replace_if(old, Some(new), |at| mask(at.number()));
            }
            4 => {
                self.attempt(ir, |ir| ir.drop_all_uses(old))?;
                T::USES(&mut self.model).replace_if(old, None, |_| true);
            }
            _ => {
                let len = T::USES(&mut self.model).list(old).len();
                let places = self.permutation(len);
                self.attempt_try(ir, |ir| ir.shuffle_use_list(old, &places))?;
                T::USES(&mut self.model).shuffle(old, &places);
                self.count("over 8 uses are shuffled", len > 8);
            }
        }
        Some(())
    }

    pub(super) fn edit_op_uses(&mut self, ir: &mut Ir) -> Option<()> {
        let op = self.op()?;
        let old = self.model.values_of(Node::Op(op)).to_vec();
        let (choice, mask) = (self.input.below(4), self.input.mask());
        let new = if choice == 0 { Vec::new() } else { self.values_for(old.len(), "results by")? };
        let users: Vec<_> = old.iter().flat_map(|&old| self.model.operands.users(old)).collect();
        let kept = if choice == 2 { self.kept(&users) } else { Vec::new() };
        self.attempt(ir, |ir| match choice {
            0 => ir.drop_all_op_uses(op),
            1 => ir.replace_all_op_uses_with(op, new.clone()),
            2 => ir.replace_all_op_uses_except(op, new.clone(), kept.clone()),
            _ => ir.replace_op_uses_with_if(op, new.clone(), |_, at| mask(at.number())),
        })?;
        let replace = |at: Use| !kept.contains(&at.owner()) && (choice < 3 || mask(at.number()));
        for (number, old) in old.into_iter().enumerate() {
            self.model.operands.replace_if(old, new.get(number).copied(), replace);
        }
        Some(())
    }

    pub(super) fn insert_arguments(&mut self, ir: &mut Ir) -> Option<()> {
        let block = self.block()?;
        let len = self.model.values_of(Node::Block(block)).len();
        if self.input.one_in(3) {
            let (ty, location) = (self.ty(ir), self.location(ir));
            let argument = self.attempt(ir, |ir| ir.add_argument(block, ty, location))?;
            assert_eq!(argument, block.argument(ir, len));
            self.adopt_arguments(ir, block, len, [(ty, location)]);
            return Some(());
        }
        let number = self.number(len + 1);
        let arguments = self.list(|driver| Some((driver.ty(ir), driver.location(ir))));
        self.attempt(ir, |ir| ir.insert_arguments(block, number, &arguments))?;
        self.adopt_arguments(ir, block, number, arguments);
        Some(())
    }

    pub(super) fn remove_arguments(&mut self, ir: &mut Ir) -> Option<()> {
        let block = self.block()?;
        let arguments = self.model.values_of(Node::Block(block)).to_vec();
        let numbers = self.input.one_in(2).then(|| self.numbers(arguments.len()));
        let mask = self.input.mask();
        let is_removed = |n: &usize| numbers.as_ref().map_or(mask(*n), |range| range.contains(n));
        let removed: Vec<_> =
            (0..arguments.len()).filter(is_removed).map(|n| arguments[n]).collect();
        removed.iter().for_each(|&value| self.refuse_users(self.model.operands.users(value)));
        match numbers {
            Some(numbers) => self.attempt(ir, |ir| ir.remove_arguments(block, numbers))?,
            None => either!(self, ir.remove_arguments_if | try_remove_arguments_if(block, mask))?,
        }
        self.model.links(Node::Block(block)).values.retain(|value| !removed.contains(value));
        self.model.values.retain(|value, _| !removed.contains(value));
        Some(())
    }

    /// One of `users`, and any other op.
    fn kept(&mut self, users: &[Op]) -> Vec<Op> {
        self.input.among(users).into_iter().chain(self.op()).collect()
    }

    /// Mostly a permutation of `0..len`.
    fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut places: Vec<_> = (0..len).collect();
        (0..len).for_each(|n| places.swap(n, self.input.below(n + 1)));
        match self.input.below(12) {
            11 => places.push(len),
            10 => places.retain(|&place| place + 1 != len),
            9 if len > 0 => places[self.input.below(len)] = self.input.below(len + 1),
            _ => {}
        }
        let is_permutation = places.len() == len && (0..len).all(|n| places.contains(&n));
        self.refuse_if(!is_permutation, EditErrorKind::NotAPermutation);
        places
    }
}
