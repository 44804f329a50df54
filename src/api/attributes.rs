//! Optional arguments, most of which become an op's attributes. As in TensorFlow's generated functions, None
//! is the default.

use super::prelude::*;
use crate::ops::NamedAttr;

impl Value {
    pub(super) fn bool_attr(&self, name: &'static str) -> Result<NamedAttr> {
        match self {
            Value::None | Value::Bool(_) => Ok((name, Attr::Bool(self.flag()))),
            _ => bail!(Type, "Expected bool for argument '{name}' not {}.", self.repr()),
        }
    }

    pub(super) fn text_attr(&self, name: &'static str) -> Result<NamedAttr> {
        Ok((name, Attr::text(if self.is_none() { "" } else { self.text(name)? })))
    }

    /// One of some words, of which the first is the default.
    pub(super) fn choice(&self, op: &Op, name: &'static str, allowed: &[&str]) -> Result<NamedAttr> {
        let word = if self.is_none() { allowed[0] } else { self.text(name)? };
        if allowed.contains(&word) {
            return Ok((name, Attr::text(word)));
        }
        let listed = allowed.join("\", \"");
        if context().is_eager() {
            bail!(
                InvalidArgument,
                "Value for attr '{name}' of \"{word}\" is not in the list of allowed values: \"{listed}\""
            );
        }
        bail!(Value, "Attr '{name}' of '{}' Op passed string '{word}' not in: \"{listed}\".", op.name)
    }
}

/// An argument that may have come under an older name.
pub fn renamed<'a>(new: (&str, &'a Value), old: (&str, Option<&'a Value>)) -> Result<&'a Value> {
    match old.1.and_then(Value::given) {
        Some(_) if !new.1.is_none() => bail!(Value, "Cannot specify both '{}' and '{}'.", old.0, new.0),
        given => Ok(given.unwrap_or(new.1)),
    }
}
