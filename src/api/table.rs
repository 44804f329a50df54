//! The API table: every public function, once.

use super::call::{Function, SCOPE_FUNCTIONS, Value};
use crate::tensor::{Result, error};

/// Each list of functions under its family's name. `core.find` comes first: it is function 0.
static FAMILIES: &[(&str, &[Function])] = &[
    ("Internal", super::faces::internals::FUNCTIONS),
    ("Internal", SCOPE_FUNCTIONS),
    ("Internal", super::faces::window::FUNCTIONS),
    ("Internal", super::faces::operators::FUNCTIONS),
    ("Tensors", super::tensors::FUNCTIONS),
    ("Constants", super::tensors::constants::FUNCTIONS),
    ("Constants", super::array::sequences::FUNCTIONS),
    ("Dtypes", super::tensors::dtypes::FUNCTIONS),
    ("Dtypes", super::tensors::casts::FUNCTIONS),
    ("Shapes", super::tensors::shapes::FUNCTIONS),
    ("Shapes", super::tensors::tensor_shape::FUNCTIONS),
    ("Shapes", super::array::axes::FUNCTIONS),
    ("Indexing", super::array::indexing::FUNCTIONS),
    ("Indexing", super::array::masking::FUNCTIONS),
    ("Indexing", super::array::gathering::FUNCTIONS),
    ("Rearranging", super::array::rearranging::FUNCTIONS),
    ("Sorting", super::array::sorting::FUNCTIONS),
    ("Joining and splitting", super::array::joining::FUNCTIONS),
    ("Variables", super::variables::FUNCTIONS),
    ("Variables", super::variables::graph_variables::FUNCTIONS),
    ("Variables", super::array::updates::FUNCTIONS),
    ("Variables", super::variables::variable_def::FUNCTIONS),
    ("Variables", super::graphs::devices::FUNCTIONS),
    ("Variable handles", super::variables::handles::FUNCTIONS),
    ("Dtypes", super::tensors::quantization::FUNCTIONS),
    ("Strings", super::tensors::strings::FUNCTIONS),
    ("Random", super::random::FUNCTIONS),
    ("Random", super::random::generator::FUNCTIONS),
    ("Initializers", super::variables::initializers::FUNCTIONS),
    ("Graphs", super::graphs::FUNCTIONS),
    ("Graphs", super::graphs::operations::FUNCTIONS),
    ("Graphs", super::graphs::sessions::FUNCTIONS),
    ("Graphs", super::graphs::collections::FUNCTIONS),
    ("Graphs", super::variables::scopes::FUNCTIONS),
    ("Gradients", super::gradients::tapes::FUNCTIONS),
    ("Gradients", super::gradients::FUNCTIONS),
    ("Gradients", super::gradients::optimizer::FUNCTIONS),
    ("Internal", super::graphs::tracing::FUNCTIONS),
    ("Internal", super::explain::FUNCTIONS),
    ("Internal", super::faces::printing::FUNCTIONS),
    ("Arithmetic", super::math::arithmetic::FUNCTIONS),
    ("Arithmetic", super::math::unary::FUNCTIONS),
    ("Arithmetic", super::math::clipping::FUNCTIONS),
    ("Complex numbers", super::math::complex::FUNCTIONS),
    ("Comparisons", super::math::logic::FUNCTIONS),
    ("Reductions", super::math::reductions::FUNCTIONS),
    ("Reductions", super::math::scans::FUNCTIONS),
    ("Linear algebra", super::linalg::products::FUNCTIONS),
    ("Linear algebra", super::linalg::einsum::FUNCTIONS),
    ("Linear algebra", super::linalg::matrices::FUNCTIONS),
    ("Linear algebra", super::linalg::norm::FUNCTIONS),
    ("Activations", super::math::softmax::FUNCTIONS),
];

/// Every function with its family, in the order of their numbers.
pub fn functions() -> Vec<(&'static str, &'static Function)> {
    let mut all = Vec::new();
    for &(family, functions) in FAMILIES {
        all.extend(functions.iter().map(|function| (family, function)));
    }
    all
}

/// The number of the function with this name or alias.
pub fn find(name: &str) -> Result<usize> {
    let found = functions().iter().position(|(_, function)| function.names().any(|known| known == name));
    found.ok_or_else(|| error!(Attribute, "Tensorpad has no function '{name}'"))
}

/// Calls a function by TensorFlow's name for it.
pub fn call(name: &str, arguments: &[Value]) -> Result<Value> {
    functions()[find(name)?]
        .1
        .declaration()
        .call(arguments.iter().cloned().map(Some).collect::<Vec<_>>(), Vec::new())
}

/// The table as `docs/boundary.md` describes it.
pub fn describe() -> Value {
    Value::list(functions().into_iter().map(|(family, function)| {
        let declaration = function.declaration();
        let parameters = declaration.parameters.iter().map(|parameter| {
            Value::dict(vec![
                ("name", parameter.name.into()),
                ("kind", parameter.kind.into()),
                ("default", parameter.default_source.into()),
                ("keyword_only", parameter.keyword_only.into()),
                ("variadic", parameter.variadic.into()),
            ])
        });
        Value::dict(vec![
            ("name", declaration.names[0].into()),
            ("aliases", Value::list(declaration.names[1..].iter().copied())),
            ("form", declaration.form.into()),
            ("family", family.into()),
            ("python_only", declaration.python_only.into()),
            ("summary", function.summary.into()),
            ("parameters", Value::list(parameters)),
            ("returns", declaration.returns.into()),
        ])
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_is_defined_twice() {
        for (number, (_, function)) in functions().iter().enumerate() {
            function.names().for_each(|name| assert_eq!(find(name).unwrap(), number, "{name}"));
        }
    }

    #[test]
    fn every_function_survives_none_for_each_argument() {
        for (_, function) in functions() {
            let declaration = function.declaration();
            let outcome = declaration.call(vec![Some(Value::None); declaration.parameters.len()], Vec::new());
            let class = outcome.err().map(|error| error.class);
            assert_ne!(class, Some(crate::tensor::ErrorClass::Internal), "{}", declaration.names[0]);
            crate::runtime::context().reset();
        }
    }
}
