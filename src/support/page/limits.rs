//! The bounds that the page states and draws.

use crate::api::prelude::*;
use crate::tensor::shape::MAX_RANK;

pub static FUNCTIONS: Functions = functions![Internal: limits];

#[function("core.limits", internal)]
fn limits() -> Value {
    let integers = DType::ALL.into_iter().filter(|dtype| dtype.unquantized().is_integer());
    let ranges = integers.filter_map(|dtype| {
        let (least, greatest) = dtype.limits()?;
        Some((dtype.name(), Value::list([least, greatest])))
    });
    Value::dict(vec![("max_rank", MAX_RANK.into()), ("integer_ranges", Value::dict(ranges.collect()))])
}
