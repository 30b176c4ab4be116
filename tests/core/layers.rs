//! The core's modules use each other in one direction: that of the table in lib.rs.

use std::fs;
use std::path::{Path, PathBuf};

fn files_in(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.to_owned()] };
    entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect()
}

/// The top-level modules that the code of a file names, at this `depth` below the crate's root.
fn used_by(text: &str, depth: usize) -> Vec<String> {
    let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    assert!(!code.contains("crate::{"), "import each module on a line of its own");
    let to_root = ["crate::".to_owned(), "super::".repeat(depth)];
    // A file's own tests are one level deeper.
    let code = code.split("#[cfg(test)]").next().unwrap();
    let name = |rest: &str| rest.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    to_root.iter().flat_map(|prefix| code.split(prefix.as_str()).skip(1).map(name)).collect()
}

#[test]
fn each_module_uses_only_those_above_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(source.join("lib.rs")).unwrap();
    let listed = lib.lines().filter_map(|line| line.strip_prefix("//! | [`")?.split('`').next());
    let order: Vec<&str> = listed.chain(["wasm"]).collect();
    let rank = |module: &str| order.iter().position(|listed| *listed == module).expect(module);
    let mut uses = 0;
    for file in files_in(&source).iter().filter(|file| !file.ends_with("lib.rs")) {
        let path = file.strip_prefix(&source).unwrap().with_extension("");
        let modules: Vec<_> = path.iter().map(|part| part.to_str().unwrap()).filter(|part| *part != "mod").collect();
        for used in used_by(&fs::read_to_string(file).unwrap(), modules.len()) {
            assert!(rank(&used) <= rank(modules[0]), "{} uses {used}", file.display());
            uses += 1;
        }
    }
    assert!(uses > 100);
}
