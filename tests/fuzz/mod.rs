//! What the fuzz targets check, on seeded random bytes and on the inputs that once failed.

mod broken;
#[cfg(feature = "bytecode")]
mod bytecode;
mod choices;
#[cfg(unix)]
mod compiled;
mod findings;
mod oracle;
mod passes;
#[cfg(feature = "parallel")]
pub(crate) mod pools;
mod scripts;
mod text;
#[cfg(feature = "parallel")]
pub(crate) mod text_threads;
mod transforms;

use std::fs;

use scripts::scripts;

#[test]
fn the_seeds_are_valid_and_damage_to_them_is_survived() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/seeds/text")).unwrap() {
        let path = entry.unwrap().path();
        let seed = fs::read(&path).unwrap();
        assert!(text::run(&seed), "{} is not valid", path.display());
        for script in scripts(1, 24, 24) {
            let (mut choices, mut source) = (choices::Choices(&script), seed.clone());
            let [from, to] = [(); 2].map(|()| choices.below(seed.len() - 8));
            let [added, removed] = [(); 2].map(|()| choices.below(8));
            source.splice(to..to + removed, seed[from..from + added].iter().copied());
            text::run(&source);
        }
    }
}

#[cfg(feature = "bytecode")]
#[test]
fn bytecode_keeps_the_seeds_and_damage_to_it_is_survived() {
    let (mut damaged, mut survivors) = (0, 0);
    for directory in ["/fuzz/seeds/text", "/tests/bytecode"] {
        for entry in fs::read_dir(env!("CARGO_MANIFEST_DIR").to_owned() + directory).unwrap() {
            let path = entry.unwrap().path();
            let file = bytecode::run(&fs::read(&path).unwrap());
            let file = file.unwrap_or_else(|| panic!("{} is not valid", path.display()));
            for script in scripts(1, 16, 64) {
                let (mut choices, mut file) = (choices::Choices(&script), file.clone());
                let place = choices.below(file.len());
                file[place] ^= 1 << choices.below(8);
                damaged += 1;
                survivors += usize::from(bytecode::run(&file).is_some());
            }
        }
    }
    assert!(survivors > damaged / 10 && survivors < damaged, "{survivors} of {damaged} were read");
}

#[test]
fn passes_keep_what_random_programs_compute() {
    // In a short program, more of the ops are reached.
    let scripts = scripts(1, 50, 600).chain(scripts(1, 130, 200));
    let finished: usize = scripts.map(|script| passes::run(&script)).sum();
    assert!(finished > 500, "only {finished} runs gave results to compare");
}

#[test]
fn broken_programs_are_verified_and_printed() {
    let invalid = scripts(1, 200, 60).filter(|script| !broken::run(script)).count();
    assert!(invalid > 100, "only {invalid} programs were broken");
}

#[cfg(unix)]
#[test]
#[ignore = "needs clang-22"]
fn exported_programs_compute_what_the_interpreter_does() {
    let emit = |ir: &mut ixir::ir::Ir, module, path: &std::path::Path| {
        let path = path.with_extension("ll");
        fs::write(&path, ixir::target::llvm::export(ir, module).unwrap()).unwrap();
        path
    };
    // With optimisation, a wrong `nsw` or `inbounds` changes the result.
    compiled::check(&compiled::Target {
        linker: &["clang-22", "-O1", "-Wno-override-module"],
        emit,
    });
}
