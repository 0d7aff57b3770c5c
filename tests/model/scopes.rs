//! Actions that take further actions inside them: editing walks and transactions.

use ixir::ir::{Ir, Step};

use super::Driver;
use super::refusal::{Refusal, catch, expect_panic};
use super::state::{Model, Node};
use super::walk::{Agenda, Item, Root, Style, with_walk};

const MAX_WALKS: usize = 3;
/// Callbacks that keep inserting can keep a walk going for ever.
const MOST_EDITS_IN_A_WALK: usize = 12;
const ON_PURPOSE: &str = "the script panics";

/// How a callback has ended its walk.
#[derive(Debug)]
enum Ending {
    Interrupt(usize),
    Panic(&'static str),
}

impl Driver<'_> {
    pub(super) fn editing_walk(&mut self, ir: &mut Ir) -> Option<()> {
        let root = self.root().filter(|_| self.model.walks.len() < MAX_WALKS)?;
        let style = Style::nth(self.input.below(Style::COUNT));
        if !self.refusals.is_empty() {
            return self.attempt(ir, |ir| {
                with_walk!(style, root, |walk| ir.walk(walk, |_, _| ()));
            });
        }
        self.count("walk: nested", !self.model.walks.is_empty());
        self.model.walks.push(Agenda::new(&self.model, style, root));
        let (last_edit, mut ending) = (self.steps + MOST_EDITS_IN_A_WALK, None);
        let outcome = catch(|| {
            with_walk!(style, root, |walk| ir.walk(walk, |ir, item| self.visit(
                ir,
                item.into(),
                last_edit,
                &mut ending
            )))
        });
        let mut agenda = self.model.walks.pop().unwrap();
        match (outcome, ending) {
            (Ok(None), None) => assert_eq!(agenda.next(&self.model), None, "{style:?} ends early"),
            (Ok(Some(value)), Some(Ending::Interrupt(wanted))) => assert_eq!(value, wanted),
            (Err(message), Some(Ending::Panic(words))) => assert!(message.contains(words)),
            other => panic!("the walk ends wrongly: {other:?}"),
        }
        Some(())
    }

    pub(super) fn transaction(&mut self, ir: &mut Ir) -> Option<()> {
        if self.open.len() >= self.max_transactions {
            return None;
        }
        self.count("transaction: 3 deep", self.open.len() >= 2);
        let (saved, choice) = (self.model.clone(), self.input.below(7));
        let mut revision = ir.revision();
        if choice < 2 {
            let checkpoint = ir.checkpoint();
            self.open.push((Some(checkpoint), self.model.walks.len()));
            self.some_steps(ir);
            // Ending a transaction ends those inside it.
            let inner = self.input.one_in(3).then(|| ir.checkpoint());
            self.some_steps(ir);
            revision = ir.revision();
            assert!(ir.can_end(checkpoint));
            if choice == 0 {
                ir.commit(checkpoint)
            } else {
                ir.roll_back(checkpoint)
            }
            self.ended.extend(inner.into_iter().chain([checkpoint]));
        } else {
            self.open.push((None, self.model.walks.len()));
            let outcome = catch(|| {
                let mut transaction = ir.transaction();
                self.some_steps(&mut transaction);
                revision = transaction.revision();
                match choice {
                    2 | 3 => transaction.commit(),
                    4 => transaction.roll_back(),
                    5 => drop(transaction),
                    _ => panic_on_purpose(),
                }
            });
            assert_eq!(outcome.err().as_deref(), (choice == 6).then_some(ON_PURPOSE));
        }
        self.open.pop();
        if !matches!(choice, 0 | 2 | 3) {
            assert_ne!(ir.revision(), revision);
            self.roll_back(saved);
        }
        Some(())
    }

    /// Ends a transaction that is over, or one that is older than a walk in progress.
    pub(super) fn end_out_of_turn(&mut self, ir: &mut Ir) -> Option<()> {
        let older = self.open.iter().filter(|open| open.1 < self.model.walks.len());
        let older: Vec<_> = older.filter_map(|open| open.0).collect();
        self.count("transaction: ended from a younger walk", !older.is_empty());
        let checkpoint = self.input.among(if older.is_empty() { &self.ended } else { &older })?;
        assert!(!ir.can_end(checkpoint));
        self.refusals = vec![Refusal::Panic("the transaction has ended")];
        let end = if self.input.one_in(2) { Ir::commit } else { Ir::roll_back };
        self.attempt(ir, |ir| end(ir, checkpoint));
        Some(())
    }

    fn visit(
        &mut self,
        ir: &mut Ir,
        item: Item,
        last_edit: usize,
        ending: &mut Option<Ending>,
    ) -> Step<usize> {
        let mut agenda = self.model.walks.pop().unwrap();
        assert_eq!(Some(item), agenda.next(&self.model), "the editing walk goes astray");
        assert!(ending.is_none(), "the walk goes on after {ending:?}");
        self.model.walks.push(agenda);
        while self.steps < last_edit && !self.input.one_in(3) && !self.input.is_empty() {
            self.focus = Some(item.node());
            self.step(ir);
        }
        match self.input.below(96) {
            91 => self.end_out_of_turn(ir).unwrap_or_default(),
            95 => {
                *ending = Some(Ending::Panic(ON_PURPOSE));
                panic_on_purpose();
            }
            94 if self.open.len() < self.max_transactions => {
                let (saved, checkpoint) = (self.model.clone(), ir.checkpoint());
                self.open.push((Some(checkpoint), self.model.walks.len()));
                self.some_steps(ir);
                self.open.pop();
                self.ended.push(checkpoint);
                self.roll_back(saved);
                self.count("transaction: left open by a callback", true);
                *ending = Some(Ending::Panic("left a transaction open"));
                expect_panic();
            }
            92 | 93 => {
                *ending = Some(Ending::Interrupt(self.steps));
                return Step::Interrupt(self.steps);
            }
            80.. => {
                self.model.walks.last_mut().unwrap().skip();
                return Step::Skip;
            }
            _ => {}
        }
        Step::Advance
    }

    /// Mostly something high up, so that there is much to visit.
    fn root(&mut self) -> Option<Root> {
        let node = Node::Op(self.op()?);
        let outward: Vec<_> = self.model.ancestors(node).collect();
        let skipped = if self.input.one_in(3) { 0 } else { outward.len().saturating_sub(4) };
        match self.input.among(&outward[skipped..])? {
            Node::Op(first) if self.input.one_in(2) => {
                let last = self.range_end(Node::Op(first), Node::op)?;
                self.range(Node::Op(first), Node::Op(last));
                Some(Root::Ops(first, last))
            }
            node => Some(Root::Node(node)),
        }
    }

    fn some_steps(&mut self, ir: &mut Ir) {
        (0..self.input.below(8)).for_each(|_| self.step(ir));
    }

    fn roll_back(&mut self, saved: Model) {
        let revives = saved.tree.keys().any(|&node| !self.model.is_live(node));
        self.count("transaction: an erasure is undone", revives);
        self.count("transaction: undone inside a walk", !saved.walks.is_empty());
        self.model = saved;
    }
}

fn panic_on_purpose() -> ! {
    expect_panic();
    panic!("{ON_PURPOSE}")
}
