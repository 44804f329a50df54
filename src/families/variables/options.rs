//! How a variable is trained and shared among devices.

use crate::api::prelude::*;
use crate::op::{Word, words};
use crate::runtime::VariableOptions;

words! { Synchronization { Auto = "AUTO", None = "NONE", OnWrite = "ON_WRITE", OnRead = "ON_READ" } }
words! { Aggregation { None = "NONE", Sum = "SUM", Mean = "MEAN", OnlyFirstReplica = "ONLY_FIRST_REPLICA" } }

kind!(pub SynchronizationLike = Type::of::<Synchronization>().or(Type::Number));
kind!(pub AggregationLike = Type::of::<Aggregation>().or(Type::Number));

/// The name of an enum's member.
pub fn member<W: Word>(number: u8) -> Value {
    W::ALL[usize::from(number)].1.into()
}

/// The number of the member that is given by its name or its number. None is the first.
fn number_of<W: Word>(value: &Value, parameter: &str, variable: &Value) -> Result<u8> {
    let matches = |(&(_, name), number)| {
        (value.is_none() || value.as_int() == Some(i64::from(number)) || value.as_text() == Some(name))
            .then_some(number)
    };
    W::ALL.iter().zip(0_u8..).find_map(matches).ok_or_else(|| {
        error!(Value, "Invalid variable {parameter} mode: {} for variable: {}", value.str(), variable.str())
    })
}

/// The options that `Variable` and `get_variable` share.
pub fn options(
    [trainable, validate_shape, synchronization, aggregation, name]: [&Value; 5],
) -> Result<VariableOptions> {
    let synchronization = number_of::<Synchronization>(synchronization, "synchronization", name)?;
    let aggregation = number_of::<Aggregation>(aggregation, "aggregation", name)?;
    let trainable = trainable.given().map_or(synchronization != Synchronization::OnRead as u8, Value::flag);
    Ok(VariableOptions { trainable, validate_shape: validate_shape.flag(), synchronization, aggregation })
}
