//! A module uses only the layers above it.
//!
//! The sources are searched for paths. Comments and unit tests are skipped, since they may refer to
//! anything. So are paths that start with `$crate`, which belong to the code that calls the macro.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// From the top down. `hooks` names the hooks of every layer that has any, and those layers reach it
/// only through the expansions of macros.
const LAYERS: [&str; 18] = [
    "threads",
    "context",
    "diagnostic",
    "ir",
    "definition",
    "text",
    "bytecode",
    "analysis",
    "verify",
    "rewrite",
    "convert",
    "pass",
    "dialects",
    "hooks",
    "lower",
    "target",
    "tablegen",
    "opt",
];

#[test]
fn a_module_uses_only_the_layers_above_it() {
    let modules = modules_in("src");
    let macros = exported_macros(&modules);
    let mut violations = Vec::new();
    for module in modules.iter().filter(|module| !["lib", "bin"].contains(&&*module.path[0])) {
        let Some(depth) = LAYERS.iter().position(|layer| *layer == module.path[0]) else {
            panic!("give '{}' its place in LAYERS", module.path[0]);
        };
        for path in module.used_paths() {
            let layer = macros.get(&path[0]).unwrap_or(&path[0]);
            if !LAYERS[..=depth].contains(&&**layer) {
                violations.push(format!("{} uses {}", module.path.join("::"), path.join("::")));
            }
        }
    }
    assert!(modules.len() > 200, "only {} files were found", modules.len());
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn the_modules_of_the_tool_the_formats_and_the_python_package_import_no_circle() {
    let cases = [
        ("src", &["opt"][..]),
        ("src", &["definition", "format"]),
        ("python/src", &[]),
        ("python/src", &["state"]),
    ];
    for (root, parent) in cases {
        let child_of = |path: &[String]| {
            let is_inside = path.iter().take(parent.len()).eq(parent);
            path.get(parent.len()).filter(|_| is_inside).cloned()
        };
        let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
        for module in modules_in(root) {
            let Some(child) = child_of(&module.path) else { continue };
            let used = module.used_paths().into_iter().filter_map(|path| child_of(&path));
            imports.entry(child.clone()).or_default().extend(used.filter(|used| *used != child));
        }
        assert!(imports.len() > 3, "{imports:?}");
        // Removing the modules that import no remaining one leaves the circles and their users.
        while let Some(leaf) = imports
            .keys()
            .find(|&child| imports[child].iter().all(|used| !imports.contains_key(used)))
        {
            imports.remove(&leaf.clone());
        }
        assert!(imports.is_empty(), "there is a circle among {imports:#?}");
    }
}

#[test]
fn paths_are_found_in_every_spelling() {
    let code = "
        use crate::{a::b, c::{self, d as e}};
        use super::super::f; // crate::in_comment
        fn g() { super::h::i::<u8>(); $crate::in_macro(); }
        pub(crate) fn j() {}
        pub(in crate::k) fn l() {}";
    let module = Module { path: vec!["ir".into(), "op".into()], code: code.into() };
    let found = Vec::from_iter(module.used_paths().iter().map(|path| path.join("::")));
    assert_eq!(found, ["a::b", "c::self", "c::d", "f", "ir::h::i", "k"]);
}

struct Module {
    /// From the root of the crate.
    path: Vec<String>,
    code: String,
}

impl Module {
    /// The paths that start with `crate` or `super`, from the root of the crate.
    fn used_paths(&self) -> Vec<Vec<String>> {
        let tokens = tokens(&self.code);
        let (mut rest, mut paths) = (&tokens[..], Vec::new());
        while !rest.is_empty() {
            match rest {
                ["crate" | "super", ":", ":", ..] => {
                    rest = read_tree(rest, self.path.clone(), &mut paths);
                }
                _ => rest = &rest[1..],
            }
        }
        paths
    }
}

/// Adds the paths of a tree such as `a::{b, c::d}` that follows `path`, and returns what is left.
fn read_tree<'a>(
    mut tokens: &'a [&'a str],
    mut path: Vec<String>,
    paths: &mut Vec<Vec<String>>,
) -> &'a [&'a str] {
    loop {
        match tokens[0] {
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "<" => break,
            "{" => {
                while tokens[0] != "}" {
                    tokens = match tokens {
                        ["{" | ",", next, ..] if *next != "}" => {
                            read_tree(&tokens[1..], path.clone(), paths)
                        }
                        _ => &tokens[1..],
                    };
                }
                return &tokens[1..];
            }
            name => path.push(name.to_owned()),
        }
        tokens = &tokens[1..];
        let [":", ":", rest @ ..] = tokens else { break };
        tokens = rest;
    }
    paths.push(path);
    tokens
}

/// The words, and the other characters one by one, without spaces and comments.
fn tokens(code: &str) -> Vec<&str> {
    let token = regex_lite::Regex::new(r"//.*|[\w$]+|\S").unwrap();
    let tokens = token.find_iter(code).map(|token| token.as_str());
    tokens.filter(|token| !token.starts_with("//")).collect()
}

/// The layer of each macro that is exported from the root of the crate.
fn exported_macros(modules: &[Module]) -> BTreeMap<String, String> {
    let mut layers = BTreeMap::new();
    for module in modules {
        for after_attribute in module.code.split("#[macro_export]").skip(1) {
            let (_, definition) = after_attribute.split_once("macro_rules! ").unwrap();
            let name = definition.split_whitespace().next().unwrap();
            layers.insert(name.to_owned(), module.path[0].clone());
        }
    }
    layers
}

fn modules_in(root: &str) -> Vec<Module> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(root);
    let (mut pending, mut modules): (Vec<PathBuf>, _) = (vec![root.clone()], Vec::new());
    while let Some(file) = pending.pop() {
        if file.is_dir() {
            pending.extend(fs::read_dir(file).unwrap().map(|entry| entry.unwrap().path()));
        } else if file.extension().is_some_and(|extension| extension == "rs") {
            let relative = file.strip_prefix(&root).unwrap().with_extension("");
            let names = relative.iter().map(|name| name.to_str().unwrap().to_owned());
            let path = names.filter(|name| name != "mod").collect();
            let mut code = fs::read_to_string(file).unwrap();
            code.truncate(code.find("#[cfg(test)]\nmod tests {").unwrap_or(code.len()));
            modules.push(Module { path, code });
        }
    }
    modules
}
