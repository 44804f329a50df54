//! How a variable is trained and shared among devices.

use crate::api::prelude::*;
use crate::runtime::VariableOptions;

/// One of TensorFlow's enums.
pub struct Choice {
    parameter: &'static str,
    members: &'static [&'static str],
}

pub const SYNCHRONIZATION: Choice =
    Choice { parameter: "synchronization", members: &["AUTO", "NONE", "ON_WRITE", "ON_READ"] };
pub const AGGREGATION: Choice =
    Choice { parameter: "aggregation", members: &["NONE", "SUM", "MEAN", "ONLY_FIRST_REPLICA"] };

impl Choice {
    /// The name of a member.
    pub fn member(&self, number: u8) -> Value {
        self.members[usize::from(number)].into()
    }

    pub fn read(&self, value: &Value, variable: &Value) -> Result<u8> {
        let matches = |&(number, name): &(usize, &&str)| {
            value.as_int() == Some(number as i64) || value.as_text() == Some(name)
        };
        match self.members.iter().enumerate().find(matches) {
            Some((number, _)) => Ok(number as u8),
            None if value.is_none() => Ok(0),
            None => bail!(
                Value,
                "Invalid variable {} mode: {} for variable: {}",
                self.parameter,
                value.str(),
                variable.str()
            ),
        }
    }
}

/// The options that `Variable` and `get_variable` share.
pub fn options(
    [trainable, validate_shape, synchronization, aggregation, name]: [&Value; 5],
) -> Result<VariableOptions> {
    const ON_READ: u8 = 3;
    let (synchronization, aggregation) =
        (SYNCHRONIZATION.read(synchronization, name)?, AGGREGATION.read(aggregation, name)?);
    let trainable = trainable.given().map_or(synchronization != ON_READ, Value::flag);
    Ok(VariableOptions { trainable, validate_shape: validate_shape.flag(), synchronization, aggregation })
}
