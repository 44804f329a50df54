//! The imports of `src/` point the way that `docs/architecture.md` says.

#![cfg(not(target_arch = "wasm32"))]

use std::fs;
use std::path::Path;

/// Each may use only those before it.
const LAYERS: [&str; 7] = ["tensor", "format", "ops", "runtime", "api", "rust", "wasm"];

fn assert_uses_none_of(path: &Path, layers: &[&str]) {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .for_each(|entry| assert_uses_none_of(&entry.unwrap().path(), layers));
    }
    let source = fs::read_to_string(path).unwrap();
    let without_tests = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    for layer in layers {
        assert!(!without_tests.contains(&format!("crate::{layer}::")), "{} uses {layer}", path.display());
    }
}

#[test]
fn imports_point_one_way() {
    for (level, layer) in LAYERS.iter().enumerate() {
        assert_uses_none_of(&Path::new("src").join(layer), &LAYERS[level + 1..]);
    }
    assert_uses_none_of(Path::new("src/wasm"), &["rust"]);
}
