//! The API table: every public function, once.

use std::sync::LazyLock;

use serde::Serialize;

use crate::api::call::Value;
use crate::api::declaration::{
    Family, Form, Function, Functions, Nature, Parameter, Structure, Type, function, functions,
};
use crate::families::{
    array, checkpoints, gradients, graphs, images, linalg, math, ragged, random, sparse, strings, tensors,
    tracing, variables,
};
use crate::support;
use crate::tensor::{Result, error};

static FUNCTIONS: Functions = functions![Internal: find, describe, signatures];

static FILES: &[&[&Functions]] = &[
    &[&FUNCTIONS],
    support::FILES,
    tensors::FILES,
    array::FILES,
    checkpoints::FILES,
    crate::families::files::FILES,
    ragged::FILES,
    variables::FILES,
    strings::FILES,
    sparse::FILES,
    images::FILES,
    random::FILES,
    graphs::FILES,
    tracing::FILES,
    gradients::FILES,
    crate::families::debugging::FILES,
    math::FILES,
    linalg::FILES,
    crate::families::networks::FILES,
];

/// Every function with its family, in the order of their numbers.
pub fn functions() -> &'static [(Family, &'static Function)] {
    static ALL: LazyLock<Vec<(Family, &Function)>> = LazyLock::new(|| {
        let files = FILES.iter().copied().flatten();
        let mut all: Vec<_> = files.flat_map(|file| file.list.iter().map(|it| (file.family, it))).collect();
        all.sort_by_key(|&(family, _)| family);
        all
    });
    &ALL
}

/// The number of the function with this name or alias. It is function 0 itself.
#[function("core.find", internal)]
pub fn find(name: &str) -> Result<usize> {
    let found = functions().iter().position(|(_, function)| function.names.contains(&name));
    found.ok_or_else(|| error!(Attribute, "Tensorpad has no function '{name}'"))
}

/// Calls a function by TensorFlow's name for it.
#[cfg(test)]
pub fn call(name: &str, arguments: &[Value]) -> Result<Value> {
    functions()[find(name)?].1.call(arguments.iter().cloned().map(Some).collect(), Vec::new())
}

/// A function as `docs/boundary.md` describes it.
#[derive(Serialize)]
struct Entry {
    name: &'static str,
    aliases: &'static [&'static str],
    form: Form,
    family: Family,
    python_only: bool,
    summary: &'static str,
    example: &'static str,
    nature: Option<Nature>,
    step: Option<&'static str>,
    module: Option<&'static str>,
    parameters: Vec<EntryParameter>,
    returns: String,
    result: Type,
    ragged: Option<ragged::Overload>,
    sparse: Vec<sparse::forms::Form>,
}

#[derive(Serialize)]
struct EntryParameter {
    name: &'static str,
    kind: String,
    r#type: Type,
    default: Option<String>,
    takes_none: bool,
    keyword_only: bool,
    variadic: bool,
    start: Option<&'static str>,
}

#[function("core.describe", internal)]
fn describe() -> Structure<Vec<Entry>> {
    let describe_parameter = |parameter: &Parameter| EntryParameter {
        name: parameter.name,
        kind: (parameter.declared)().kind(),
        r#type: (parameter.declared)(),
        default: parameter.default.value().as_ref().map(Value::repr),
        takes_none: parameter.takes_none,
        keyword_only: parameter.keyword_only,
        variadic: parameter.variadic,
        start: parameter.start,
    };
    let describe_function = |&(family, function): &(Family, &Function)| Entry {
        name: function.names[0],
        aliases: &function.names[1..],
        form: function.form,
        family,
        python_only: function.python_only,
        summary: function.summary,
        example: function.example,
        nature: function.nature,
        step: function.step,
        module: function.module,
        parameters: function.parameters.iter().map(describe_parameter).collect(),
        returns: (function.returns)().kind(),
        result: (function.returns)(),
        ragged: ragged::overload_of(function),
        sparse: sparse::forms::forms_of(function),
    };
    Structure(functions().iter().map(describe_function).collect())
}

/// For the fuzzer, which runs inside the core's memory and so cannot read a face's structures: each function's
/// name, whether it is internal, and each parameter's name, kind and whether it has a default.
#[function("core.signatures", internal)]
fn signatures() -> Value {
    Value::list(functions().iter().map(|(_, function)| {
        let parameters = function.parameters.iter().map(|Parameter { name, declared, default, .. }| {
            Value::List(vec![(*name).into(), declared().kind().into(), default.value().is_some().into()])
        });
        let is_internal = function.form == Form::Internal;
        Value::List(vec![function.names[0].into(), is_internal.into(), Value::list(parameters)])
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_is_defined_twice() {
        for (number, (_, function)) in functions().iter().enumerate() {
            function.names.iter().for_each(|name| assert_eq!(find(name).unwrap(), number, "{name}"));
        }
    }

    #[test]
    fn the_function_that_finds_the_others_is_the_first() {
        assert_eq!(find("core.find").unwrap(), 0);
    }

    #[test]
    fn every_function_survives_none_for_each_argument() {
        for (_, function) in functions() {
            let outcome = function.call(vec![Some(Value::None); function.parameters.len()], Vec::new());
            let class = outcome.err().map(|error| error.class);
            assert_ne!(class, Some(crate::tensor::ErrorClass::Internal), "{}", function.names[0]);
            crate::runtime::context().reset();
        }
    }
}
