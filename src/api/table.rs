//! The API table: every public function, once.

use std::sync::LazyLock;

use serde::Serialize;

use super::call::{Function, SCOPE_FUNCTIONS, Value};
use super::declaration::{self, Family, Form, Functions, Nature, Parameter, Type};
use crate::tensor::{Result, error};

/// Each list of functions under its family's name. `core.find` comes first: it is function 0.
static FAMILIES: &[(Family, &[Function])] = &[
    (Family::Internal, super::faces::internals::FUNCTIONS),
    (Family::Internal, SCOPE_FUNCTIONS),
    (Family::Internal, super::faces::window::FUNCTIONS),
    (Family::Internal, super::faces::shapes::FUNCTIONS),
    (Family::Internal, super::functions::cache::FUNCTIONS),
    (Family::Internal, super::functions::tensor_spec::FUNCTIONS),
    (Family::Internal, super::faces::operators::FUNCTIONS),
    (Family::Tensors, super::tensors::FUNCTIONS),
    (Family::Constants, super::tensors::constants::FUNCTIONS),
    (Family::Constants, super::array::sequences::FUNCTIONS),
    (Family::Dtypes, super::tensors::dtypes::FUNCTIONS),
    (Family::Dtypes, super::tensors::casts::FUNCTIONS),
    (Family::Shapes, super::tensors::shapes::FUNCTIONS),
    (Family::Shapes, super::tensors::tensor_shape::FUNCTIONS),
    (Family::Shapes, super::array::axes::FUNCTIONS),
    (Family::Indexing, super::array::indexing::FUNCTIONS),
    (Family::Indexing, super::array::masking::FUNCTIONS),
    (Family::Indexing, super::array::gathering::FUNCTIONS),
    (Family::Rearranging, super::array::rearranging::FUNCTIONS),
    (Family::Sorting, super::array::sorting::FUNCTIONS),
    (Family::Joining, super::array::joining::FUNCTIONS),
    (Family::Variables, super::variables::FUNCTIONS),
    (Family::Variables, super::variables::graph_variables::FUNCTIONS),
    (Family::Variables, super::array::updates::FUNCTIONS),
    (Family::Variables, super::variables::variable_def::FUNCTIONS),
    (Family::Variables, super::graphs::devices::FUNCTIONS),
    (Family::VariableHandles, super::variables::handles::FUNCTIONS),
    (Family::Dtypes, super::tensors::quantization::FUNCTIONS),
    (Family::Strings, super::tensors::strings::FUNCTIONS),
    (Family::Random, super::random::FUNCTIONS),
    (Family::Random, super::random::generator::FUNCTIONS),
    (Family::Initializers, super::variables::initializers::FUNCTIONS),
    (Family::Graphs, super::graphs::FUNCTIONS),
    (Family::Graphs, super::graphs::operations::FUNCTIONS),
    (Family::Graphs, super::graphs::sessions::FUNCTIONS),
    (Family::Graphs, super::graphs::collections::FUNCTIONS),
    (Family::Graphs, super::variables::scopes::FUNCTIONS),
    (Family::Gradients, super::gradients::tapes::FUNCTIONS),
    (Family::Gradients, super::gradients::FUNCTIONS),
    (Family::Gradients, super::gradients::optimizer::FUNCTIONS),
    (Family::Internal, super::graphs::tracing::FUNCTIONS),
    (Family::Internal, super::explain::FUNCTIONS),
    (Family::Internal, super::faces::printing::FUNCTIONS),
    (Family::Arithmetic, super::math::arithmetic::FUNCTIONS),
    (Family::Arithmetic, super::math::unary::FUNCTIONS),
    (Family::Arithmetic, super::math::clipping::FUNCTIONS),
    (Family::Complex, super::math::complex::FUNCTIONS),
    (Family::Comparisons, super::math::logic::FUNCTIONS),
    (Family::Reductions, super::math::reductions::FUNCTIONS),
    (Family::Reductions, super::math::scans::FUNCTIONS),
    (Family::LinearAlgebra, super::linalg::products::FUNCTIONS),
    (Family::LinearAlgebra, super::linalg::einsum::FUNCTIONS),
    (Family::LinearAlgebra, super::linalg::matrices::FUNCTIONS),
    (Family::LinearAlgebra, super::linalg::norm::FUNCTIONS),
    (Family::Activations, super::math::softmax::FUNCTIONS),
];

/// The typed functions, by file.
static FILES: &[&[&Functions]] = &[];

/// Every function with its family, in the order of their numbers.
pub fn functions() -> &'static [(Family, &'static declaration::Function)] {
    static ALL: LazyLock<Vec<(Family, &declaration::Function)>> = LazyLock::new(|| {
        let old =
            FAMILIES.iter().flat_map(|&(family, list)| list.iter().map(move |it| (family, it.parsed())));
        let typed =
            FILES.iter().copied().flatten().flat_map(|file| file.list.iter().map(|it| (file.family, it)));
        let mut all: Vec<_> = old.chain(typed).collect();
        all.sort_by_key(|&(family, function)| (family, function.names != ["core.find"]));
        all
    });
    &ALL
}

/// The number of the function with this name or alias.
pub fn find(name: &str) -> Result<usize> {
    let found = functions().iter().position(|(_, function)| function.names.contains(&name));
    found.ok_or_else(|| error!(Attribute, "Tensorpad has no function '{name}'"))
}

/// Calls a function by TensorFlow's name for it.
pub fn call(name: &str, arguments: &[Value]) -> Result<Value> {
    functions()[find(name)?].1.call(arguments.iter().cloned().map(Some).collect(), Vec::new())
}

/// A function as `docs/boundary.md` describes it.
#[derive(Serialize)]
pub struct Entry {
    name: &'static str,
    aliases: &'static [&'static str],
    form: Form,
    family: Family,
    python_only: bool,
    summary: &'static str,
    example: &'static str,
    nature: Option<Nature>,
    step: Option<&'static str>,
    parameters: Vec<EntryParameter>,
    returns: String,
    result: Type,
    legacy: bool,
}

#[derive(Serialize)]
struct EntryParameter {
    name: &'static str,
    kind: String,
    r#type: Type,
    default: Option<String>,
    keyword_only: bool,
    variadic: bool,
    start: Option<&'static str>,
}

pub fn describe() -> Value {
    let forms = ["function", "constructor", "method", "property", "static", "internal"];
    Value::list(entries().into_iter().map(|entry| {
        let parameters = entry.parameters.into_iter().map(|parameter| {
            Value::dict(vec![
                ("name", parameter.name.into()),
                ("kind", parameter.kind.into()),
                ("default", parameter.default.into()),
                ("keyword_only", parameter.keyword_only.into()),
                ("variadic", parameter.variadic.into()),
            ])
        });
        Value::dict(vec![
            ("name", entry.name.into()),
            ("aliases", Value::list(entry.aliases.iter().copied())),
            ("form", forms[entry.form as usize].into()),
            ("family", format!("Family {}", entry.family as usize).into()),
            ("python_only", entry.python_only.into()),
            ("summary", entry.summary.into()),
            ("parameters", Value::list(parameters)),
            ("returns", entry.returns.into()),
        ])
    }))
}

fn entries() -> Vec<Entry> {
    let describe_parameter = |parameter: &Parameter| EntryParameter {
        name: parameter.name,
        kind: (parameter.declared)().kind(),
        r#type: (parameter.declared)(),
        default: parameter.default.value().as_ref().map(Value::repr),
        keyword_only: parameter.keyword_only,
        variadic: parameter.variadic,
        start: parameter.start,
    };
    let describe_function = |&(family, function): &(Family, &declaration::Function)| Entry {
        name: function.names[0],
        aliases: &function.names[1..],
        form: function.form,
        family,
        python_only: function.python_only,
        summary: function.summary,
        example: function.example,
        nature: function.nature,
        step: function.step,
        parameters: function.parameters.iter().map(describe_parameter).collect(),
        returns: (function.returns)().kind(),
        result: (function.returns)(),
        legacy: function.legacy.is_some(),
    };
    functions().iter().map(describe_function).collect()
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
    fn every_function_survives_none_for_each_argument() {
        for (_, function) in functions() {
            let outcome = function.call(vec![Some(Value::None); function.parameters.len()], Vec::new());
            let class = outcome.err().map(|error| error.class);
            assert_ne!(class, Some(crate::tensor::ErrorClass::Internal), "{}", function.names[0]);
            crate::runtime::context().reset();
        }
    }
}
