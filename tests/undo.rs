//! Transactions: a rollback restores everything, however edits, walks and transactions nest.

mod model;
#[path = "model/property.rs"]
mod property;

#[test]
fn random_edits_in_random_transactions_match_the_model() {
    let coverage = property::check::<4>();
    let missed: Vec<_> = coverage.iter().filter(|&(_, &count)| count == 0).collect();
    assert!(missed.is_empty(), "no script reached {missed:?}");
    assert!(coverage.contains_key("transaction: left open by a callback"));
}
