//! The `alg` argument.

use crate::api::prelude::*;

kind! {
    /// An algorithm's name or number.
    pub AlgorithmLike = Type::Choice(vec!["philox", "threefry", "auto_select"])
}

/// The discriminants are TensorFlow's.
#[derive(Clone, Copy, PartialEq)]
pub enum Algorithm {
    Philox = 1,
    ThreeFry,
    AutoSelect,
}

impl Algorithm {
    pub fn read(value: &Value) -> Result<Algorithm> {
        let mut name = Vec::new();
        for letter in value.as_text().unwrap_or_default().bytes().filter(u8::is_ascii_alphanumeric) {
            name.push(letter.to_ascii_lowercase());
        }
        let [philox, threefry, automatic] = match (value.as_int(), &name[..]) {
            _ if value.is_none() => return Ok(Algorithm::Philox),
            (Some(1), _) | (_, b"philox") => return Ok(Algorithm::Philox),
            (Some(2), _) | (_, b"threefry") => return Ok(Algorithm::ThreeFry),
            (Some(3), _) | (_, b"autoselect") => return Ok(Algorithm::AutoSelect),
            (Some(_), _) => ["1", "2", "3"],
            _ if value.as_text().is_some() => ["philox", "threefry", "auto_select"],
            _ => bail!(
                Type,
                "Can't convert argument `alg` (of value {} and type <class '{}'>) to int.",
                value.str(),
                value.type_name()
            ),
        };
        bail!(
            Value,
            "Argument `alg` got unsupported value {}. Supported values are {philox} for the Philox algorithm, \
             {threefry} for the ThreeFry algorithm, and {automatic} for auto-selection.",
            value.str()
        )
    }

    /// The 64-bit words of a generator's counter and key.
    pub fn state_size(self) -> usize {
        if self == Algorithm::ThreeFry { 2 } else { 3 }
    }
}
