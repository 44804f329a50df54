//! TensorFlow's dispatch: a function that is given a composite is answered by the composite's own version of it.

use super::{Function, Functions};
use crate::api::call::{Request, Value};
use crate::tensor::Result;

impl Function {
    /// The answer of the first composite among the arguments that has one.
    #[cold]
    pub(super) fn dispatched(&self, values: &[Value]) -> Option<Result<Value>> {
        let arguments = self.parameters.iter().map(|parameter| parameter.name).zip(values).collect();
        let request = Request { names: self.names, arguments, run: self.run };
        values.iter().flat_map(Value::composites).find_map(|composite| composite.answer(&request))
    }
}

impl Request<'_> {
    /// Runs the version that has one of the function's names, if there is one.
    ///
    /// A version is declared as any function is, but is not in the table. It gets the first argument by position
    /// and the others by name, so it lists only those that it uses, and can serve TensorFlow 1's function too.
    pub fn by_version(&self, files: &[&Functions]) -> Option<Result<Value>> {
        let mut versions = files.iter().flat_map(|file| file.list);
        let version = versions.find(|version| version.names.iter().any(|name| self.names.contains(name)))?;
        let values = version.parameters.iter().enumerate().map(|(position, parameter)| {
            let given = self.arguments.iter().find(|(name, _)| position == 0 || *name == parameter.name);
            given.map(|&(_, value)| value.clone()).or_else(|| parameter.default.value()).unwrap_or_default()
        });
        Some((version.run)(&mut values.collect::<Vec<_>>()))
    }
}
