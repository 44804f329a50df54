//! Opening the journal, and reading which variables were written.

use std::rc::Rc;

use serde::Serialize;

use crate::api::call::Scope;
use crate::api::declaration::Structure;
use crate::api::prelude::*;
use crate::families::gradients::sources::differentiated;
use crate::runtime::journal::{self, Write, storage_key};
use crate::runtime::{Graph, Session};
use crate::tensor::ResourceHandle;

pub static FUNCTIONS: Functions =
    functions![Internal: open_journal, close_journal, brief_journal, take_writes, storage_of];

#[function("core.open_journal", internal)]
fn open_journal(step: &str) {
    journal::open(step);
}

#[function("core.close_journal", internal)]
fn close_journal() {
    journal::close();
}

/// A block within which `core.gradient_obstacles` can be asked about the block's own ops.
#[function("core.brief_journal", internal)]
fn brief_journal() -> Rc<Scope> {
    Scope::new(|| Ok((journal::open_briefly(), Value::None)))
}

#[function("core.take_writes", internal)]
fn take_writes() -> Vec<Value> {
    let described = |Write { storage, value }| {
        Value::dict(vec![("storage", storage.into()), ("value", value.map(Tensor::from).into())])
    };
    journal::with(|journal| journal.writes.take()).into_iter().map(described).collect()
}

#[derive(Serialize)]
struct Storage {
    storage: String,
    container: String,
    /// None for a variable that no other handle can name.
    name: Option<String>,
}

/// Where a variable or a handle keeps its value.
#[function("core.storage_of", internal)]
fn storage_of(handle: &Value) -> Result<Structure<Storage>> {
    let mut tensor = differentiated(handle)?;
    if let Some(graph) = Graph::of(&tensor) {
        tensor = Session::new(graph).run(&[tensor], &[], Default::default())?.remove(0);
    }
    let Some(handle) = tensor.array().and_then(Array::referent::<ResourceHandle>) else {
        bail!(InvalidArgument, "This is not a variable's handle")
    };
    Ok(Structure(Storage {
        storage: storage_key(handle),
        container: handle.container.to_string(),
        name: handle.own_slot.is_none().then(|| handle.name.to_string()),
    }))
}
