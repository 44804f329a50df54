//! What the page asks in order to explain a result: what was written, what a cast changed, and why a
//! gradient is None.

mod changes;
mod no_gradient;

use crate::api::prelude::*;
use crate::families::gradients::differentiated;
use crate::runtime::journal::{self, Write, storage_key};
use crate::runtime::{Graph, Session};
use crate::tensor::ResourceHandle;
use crate::tensor::shape::MAX_RANK;

pub static FUNCTIONS: &[Function] = &[
    define("page internal core.open_journal(step: text) -> none", "", |args| {
        journal::open(args[0].name()?);
        Ok(Value::None)
    }),
    define("page internal core.close_journal() -> none", "", |_| {
        journal::close();
        Ok(Value::None)
    }),
    define("page internal core.take_writes() -> any", "", |_| {
        let writes = journal::with(|journal| journal.writes.take());
        Ok(Value::list(writes.into_iter().map(|Write { storage, value }| {
            Value::dict(vec![("storage", storage.into()), ("value", value.map(Tensor::from).into())])
        })))
    }),
    define("page internal core.storage_of(handle: any) -> any", "", storage_of),
    define(
        "page internal core.gradient_obstacles(tape: any, targets: any, sources: any, stops: any = None) -> any",
        "",
        no_gradient::obstacles,
    ),
    define(
        "page internal core.cast_changes(before, after, function: text, most: int) -> any",
        "",
        changes::of_cast,
    ),
    define("page internal core.changed_cells(before, after, most: int) -> any", "", changes::changed_cells),
    define("page internal core.limits() -> any", "", |_| Ok(limits())),
];

/// Where a variable or a handle keeps its value.
fn storage_of(args: &Args) -> Result<Value> {
    let mut tensor = differentiated(&args[0])?;
    if let Some(graph) = Graph::of(&tensor) {
        tensor = Session::new(graph).run(&[tensor], &[], Default::default())?.remove(0);
    }
    let Some(handle) = tensor.array().and_then(Array::referent::<ResourceHandle>) else {
        bail!(InvalidArgument, "This is not a variable's handle")
    };
    Ok(Value::dict(vec![
        ("storage", storage_key(handle).into()),
        ("container", handle.container.clone().into()),
        ("name", handle.own_slot.is_none().then(|| handle.name.clone()).into()),
    ]))
}

fn limits() -> Value {
    let integers = DType::ALL.into_iter().filter(|dtype| dtype.unquantized().is_integer());
    let ranges = integers.filter_map(|dtype| {
        let (least, greatest) = dtype.limits()?;
        Some((dtype.name(), Value::list([least, greatest])))
    });
    Value::dict(vec![("max_rank", MAX_RANK.into()), ("integer_ranges", Value::dict(ranges.collect()))])
}
