//! TensorFlow's dispatch: a function that is given a composite is answered by the composite's own version of it.

use std::rc::Rc;

use super::{Argument, Function, Functions, Type, Typed};
use crate::api::call::{Callable, Request, Value};
use crate::tensor::Result;

impl Function {
    /// The answer of the first composite among the arguments that has one.
    #[cold]
    pub(super) fn dispatched(&self, values: &[Value]) -> Option<Result<Value>> {
        let arguments = self.parameters.iter().map(|parameter| parameter.name).zip(values).collect();
        let request = Request { names: self.names, arguments, run: self.run };
        values.iter().flat_map(Value::composites).find_map(|composite| composite.answer(&request))
    }

    /// The version that has one of these names.
    pub fn version_of(names: &[&str], files: &[&Functions]) -> Option<&'static Function> {
        let mut versions = files.iter().flat_map(|file| file.list);
        versions.find(|version| version.names.iter().any(|name| names.contains(name)))
    }
}

impl Request<'_> {
    /// Runs the version that has one of the function's names, if there is one.
    ///
    /// A version is declared as any function is, but is not in the table. It gets the first argument by position
    /// and the others by name, so it lists only those that it uses, and can serve TensorFlow 1's function too.
    pub fn by_version(&self, files: &[&Functions]) -> Option<Result<Value>> {
        let version = Function::version_of(self.names, files)?;
        let values = version.parameters.iter().enumerate().map(|(position, parameter)| {
            if parameter.name == "ordinary" {
                return self.as_callable();
            }
            let given = self.arguments.iter().find(|(name, _)| position == 0 || *name == parameter.name);
            given.map(|&(_, value)| value.clone()).or_else(|| parameter.default.value()).unwrap_or_default()
        });
        Some((version.run)(&mut values.collect::<Vec<_>>()))
    }

    fn as_callable(&self) -> Value {
        let (run, given): (_, Vec<_>) =
            (self.run, self.arguments.iter().map(|&(_, value)| value.clone()).collect());
        let run = move |first: &[Value]| run(&mut [first, &given[first.len()..]].concat());
        let (type_name, printed) = ("function".into(), self.names[0].into());
        Value::Callable(Rc::new(Callable { type_name, printed, original: Value::None, run: Box::new(run) }))
    }
}

/// The type of a version's parameter called `ordinary`: the function that it stands in for.
pub struct Ordinary<'a>(&'a Callable);

impl Ordinary<'_> {
    pub fn name(&self) -> &str {
        &self.0.printed
    }

    /// Runs its own body, with these in place of the call's first arguments.
    pub fn run(&self, first: &[Value]) -> Result<Value> {
        (self.0.run)(first)
    }
}

impl Typed for Ordinary<'_> {
    fn declared() -> Type {
        Type::Any
    }
}

impl<'a> Argument<'a> for Ordinary<'a> {
    fn convert(value: &'a Value, parameter: &'static str) -> Result<Self> {
        Ok(Ordinary(value.callable(parameter)?))
    }
}
