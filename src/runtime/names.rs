//! Name scopes and unique names.

use super::{Graph, Guard, context, swap};
use crate::tensor::{Result, bail};

impl Graph {
    /// `name` under the current scope, with a suffix if it was asked for before.
    pub fn unique_name(&self, name: &str) -> String {
        let full = join(&self.name_scope.borrow(), name);
        let key = full.to_ascii_lowercase();
        let mut counts = self.name_counts.borrow_mut();
        let mut suffix = counts.get(&key).copied().unwrap_or(0);
        counts.insert(key.clone(), suffix + 1);
        if suffix == 0 {
            return full;
        }
        while counts.contains_key(&format!("{key}_{suffix}")) {
            suffix += 1;
        }
        counts.insert(format!("{key}_{suffix}"), 1);
        format!("{full}_{suffix}")
    }

    pub fn current_name_scope(&self) -> String {
        self.name_scope.borrow().clone()
    }
}

fn join(scope: &str, name: &str) -> String {
    if scope.is_empty() { name.into() } else { format!("{scope}/{name}") }
}

/// The full name for a node or a scope. One that ends in a slash was claimed before.
pub(super) fn claim(graph: &Graph, name: &str) -> Result<String> {
    let is_root = graph.name_scope.borrow().is_empty();
    let is_valid = name.bytes().enumerate().all(|(position, byte)| {
        byte.is_ascii_alphanumeric()
            || byte == b'.'
            || (position > 0 || !is_root) && b"_\\/>-".contains(&byte)
    });
    match (is_valid, is_root) {
        (true, _) => Ok(name.strip_suffix('/').map_or_else(|| graph.unique_name(name), String::from)),
        (false, true) => bail!(
            Value,
            "'{name}' is not a valid root scope name. A root scope name has to match the following pattern: \
             ^[A-Za-z0-9.][A-Za-z0-9_.\\\\/>-]*$"
        ),
        (false, false) => bail!(
            Value,
            "'{name}' is not a valid scope name. A scope name has to match the following pattern: \
             ^[A-Za-z0-9_.\\\\/>-]*$"
        ),
    }
}

/// An open name scope.
#[derive(Default)]
pub struct NameScope(Option<Box<(ScopeName, Guard)>>);

pub struct ScopeName {
    /// The scope with a slash at its end. As a node's name, it names the node after the scope.
    pub name: String,
}

impl NameScope {
    /// What closes the scope when it is dropped.
    pub fn into_guard(self) -> Guard {
        self.0.map(|open| open.1).unwrap_or_default()
    }
}

impl std::ops::Deref for NameScope {
    type Target = ScopeName;

    fn deref(&self) -> &ScopeName {
        static UNNAMED: ScopeName = ScopeName { name: String::new() };
        self.0.as_ref().map_or(&UNNAMED, |open| &open.0)
    }
}

/// The scope in which a function puts its nodes. Eager calls name nothing, and pay nothing.
pub fn name_scope(name: &str, default: &str) -> Result<NameScope> {
    if context().is_eager() {
        return Ok(NameScope::default());
    }
    enter_name_scope(if name.is_empty() { default } else { name })
}

/// Opens a scope in either mode. An empty name returns to the top level.
pub fn enter_name_scope(name: &str) -> Result<NameScope> {
    let building = context().building();
    let full = match (&building, name.strip_suffix('/')) {
        _ if name.is_empty() => String::new(),
        (Some(graph), _) => claim(graph, name)?,
        (None, Some(full)) => full.into(),
        (None, None) => join(&context().eager_name_scope.borrow(), name),
    };
    let name = if full.is_empty() { String::new() } else { format!("{full}/") };
    let guard = match building {
        Some(graph) => swap(graph, |graph| &graph.name_scope, full),
        None => swap(context(), |context| &context.eager_name_scope, full),
    };
    Ok(NameScope(Some(Box::new((ScopeName { name }, guard)))))
}
