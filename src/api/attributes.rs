//! Arguments that become an op's attributes. As in TensorFlow's generated functions, None is the default.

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
        Ok((name, Attr::Text(if self.is_none() { "" } else { self.text(name)? }.into())))
    }

    /// One of some words, of which the first is the default.
    pub(super) fn choice(&self, op: &Op, name: &'static str, allowed: &[&str]) -> Result<NamedAttr> {
        let word = if self.is_none() { allowed[0] } else { self.text(name)? };
        if allowed.contains(&word) {
            return Ok((name, Attr::Text(word.into())));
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
