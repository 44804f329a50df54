//! Optional arguments, most of which become an op's attributes. As in TensorFlow's generated functions, None
//! is the default.

use super::prelude::*;
use crate::op::Word;

impl Value {
    pub fn bool_attr(&self, name: &str) -> Result<bool> {
        match self {
            Value::None | Value::Bool(_) => Ok(self.flag()),
            _ => bail!(Type, "Expected bool for argument '{name}' not {}.", self.repr()),
        }
    }

    pub fn text_attr(&self, name: &str) -> Result<String> {
        Ok(if self.is_none() { "" } else { self.text(name)? }.into())
    }

    /// One of some words, for the attribute `name` of the op `op`.
    pub fn choice<W: Word>(&self, op: &str, name: &str, default: W) -> Result<W> {
        let word = if self.is_none() { default.word() } else { self.text(name)? };
        if let Some(chosen) = W::parse(word) {
            return Ok(chosen);
        }
        let listed = W::ALL.iter().map(|(_, word)| *word).collect::<Vec<_>>().join("\", \"");
        if context().is_eager() {
            bail!(
                InvalidArgument,
                "Value for attr '{name}' of \"{word}\" is not in the list of allowed values: \"{listed}\""
            );
        }
        bail!(Value, "Attr '{name}' of '{op}' Op passed string '{word}' not in: \"{listed}\".")
    }
}

/// An argument that may have come under an older name.
pub fn renamed<'a>(new: (&str, &'a Value), old: (&str, Option<&'a Value>)) -> Result<&'a Value> {
    match old.1.and_then(Value::given) {
        Some(_) if !new.1.is_none() => bail!(Value, "Cannot specify both '{}' and '{}'.", old.0, new.0),
        given => Ok(given.unwrap_or(new.1)),
    }
}
