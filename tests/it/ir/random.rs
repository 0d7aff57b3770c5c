//! Random edits, misuse and editing walks against the naive model.

#[test]
fn random_edits_match_the_model() {
    let mut coverage = crate::property::check::<0>();
    coverage.retain(|situation, count| *count == 0 && !situation.starts_with("transaction"));
    assert!(coverage.is_empty(), "no script reached {coverage:?}");
}
