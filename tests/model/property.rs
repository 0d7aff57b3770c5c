//! Runs the model's driver on scripts from quickcheck.
//!
//! `IXIR_SCRIPTS` and `IXIR_SEED` make a run longer or different.

use std::cell::RefCell;

use quickcheck::{Arbitrary, Gen, QuickCheck};

use crate::model::{Coverage, run};

/// Checks random scripts, and returns what they covered.
pub(crate) fn check<const MAX_TRANSACTIONS: usize>() -> Coverage {
    thread_local!(static COVERAGE: RefCell<Coverage> = RefCell::default());
    let property: fn(Script) = |script| {
        COVERAGE.with_borrow_mut(|coverage| run(&script.0, MAX_TRANSACTIONS, coverage));
    };
    let setting = |name, default| std::env::var(name).map_or(default, |n| n.parse().unwrap());
    let scripts = setting("IXIR_SCRIPTS", 24);
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(3000, setting("IXIR_SEED", 1)))
        .tests(scripts)
        .max_tests(scripts)
        .quickcheck(property);
    let coverage = COVERAGE.take();
    println!("{coverage:#?}");
    coverage
}

/// Uniform bytes: quickcheck's own favour 0, 1 and 255.
#[derive(Clone, Debug)]
struct Script(Vec<u8>);

impl Arbitrary for Script {
    fn arbitrary(g: &mut Gen) -> Self {
        let bytes: Vec<u8> = (0..=255).collect();
        Self((0..g.size()).map(|_| *g.choose(&bytes).unwrap()).collect())
    }

    /// Prefixes only, as any other cut changes the meaning of all that follows.
    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let bytes = self.0.clone();
        let cuts = std::iter::successors(Some(bytes.len() / 2), |cut| Some(cut / 2));
        let cuts = cuts.take_while(|&cut| cut > 0);
        Box::new(cuts.map(move |cut| Self(bytes[..bytes.len() - cut].to_vec())))
    }
}
