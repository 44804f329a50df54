//! The imports of `src/` point the way that `docs/architecture.md` says.

#![cfg(not(target_arch = "wasm32"))]

use std::fs;
use std::path::Path;

/// Each may use only those before it.
const LAYERS: [&str; 10] =
    ["tensor", "format", "op", "runtime", "api", "families", "support", "table", "rust", "wasm"];

fn assert_uses_none_of(path: &Path, layers: &[&str]) {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .for_each(|entry| assert_uses_none_of(&entry.unwrap().path(), layers));
    }
    if path.ends_with("tests.rs") {
        return;
    }
    let source = fs::read_to_string(path).unwrap();
    let without_tests = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    // A group would hide the layers that it names from this check.
    assert!(!without_tests.contains("use crate::{"), "{} groups its imports", path.display());
    for layer in layers {
        let is_used = ["::", ";"].iter().any(|end| without_tests.contains(&format!("crate::{layer}{end}")));
        assert!(!is_used, "{} uses {layer}", path.display());
    }
}

#[test]
fn imports_point_one_way() {
    for (level, layer) in LAYERS.iter().enumerate() {
        let folder = Path::new("src").join(layer);
        assert_uses_none_of(
            &if folder.exists() { folder } else { folder.with_extension("rs") },
            &LAYERS[level + 1..],
        );
    }
    assert_uses_none_of(Path::new("src/wasm"), &["rust"]);
}
