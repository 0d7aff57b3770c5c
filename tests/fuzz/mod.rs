//! What the fuzz targets check, on seeded random bytes and on the inputs that once failed.

mod broken;
mod choices;
#[cfg(unix)]
mod compiled;
mod findings;
mod oracle;
mod passes;
mod text;
mod transforms;

use std::fs;

use quickcheck::Gen;

/// Uniform bytes, the same on every run.
fn scripts(count: usize, longest: usize) -> impl Iterator<Item = Vec<u8>> {
    scripts_from(1, count, longest)
}

fn scripts_from(seed: u64, count: usize, longest: usize) -> impl Iterator<Item = Vec<u8>> {
    let (mut random, bytes) = (Gen::from_size_and_seed(1, seed), Vec::from_iter(0..=u8::MAX));
    (1..=count).map(move |number| {
        (0..longest * number / count).map(|_| *random.choose(&bytes).unwrap()).collect()
    })
}

#[test]
fn the_seeds_are_valid_and_damage_to_them_is_survived() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/seeds/text")).unwrap() {
        let path = entry.unwrap().path();
        let seed = fs::read(&path).unwrap();
        assert!(text::run(&seed), "{} is not valid", path.display());
        for script in scripts(24, 24) {
            let (mut choices, mut source) = (choices::Choices(&script), seed.clone());
            let [from, to] = [(); 2].map(|()| choices.below(seed.len() - 8));
            let [added, removed] = [(); 2].map(|()| choices.below(8));
            source.splice(to..to + removed, seed[from..from + added].iter().copied());
            text::run(&source);
        }
    }
}

#[test]
fn passes_keep_what_random_programs_compute() {
    // In a short program, more of the ops are reached.
    let scripts = scripts(150, 600).chain(scripts(400, 200));
    let finished: usize = scripts.map(|script| passes::run(&script)).sum();
    assert!(finished > 2000, "only {finished} runs gave results to compare");
}

#[test]
fn broken_programs_are_verified_and_printed() {
    let invalid = scripts(200, 60).filter(|script| !broken::run(script)).count();
    assert!(invalid > 100, "only {invalid} programs were broken");
}
