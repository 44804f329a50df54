//! What a session may be fed, and what may be fetched from it.

use super::operations::element_named;
use crate::api::call::Composite;
use crate::api::convert::to_array;
use crate::api::prelude::*;
use crate::runtime::execute::Bindings;
use crate::runtime::{Graph, Node, Session};
use crate::tensor::ErrorClass;

/// The tensor or operation of `graph` that a value stands for.
fn element(graph: &Graph, value: &Value, wanted: &str) -> Result<Value> {
    let element = match value {
        Value::Text(name) => return element_named(graph, name),
        Value::Variable(variable) => {
            variable.nodes.as_ref().map_or(&variable.handle, |nodes| &nodes.snapshot).clone().into()
        }
        _ if value.is_tensor() || value.class() == Some(Class::Operation) => value.clone(),
        _ => bail!(Type, "Can not convert a {} into a {wanted}.", value.type_name()),
    };
    if !element.graph().is_some_and(|own| std::ptr::eq(&*own, graph)) {
        let class = if element.is_tensor() { "Tensor" } else { "Operation" };
        bail!(Value, "{class} {} is not an element of this graph.", element.str());
    }
    Ok(element)
}

fn fetch(graph: &Graph, value: &Value) -> Result<Value> {
    element(graph, value, "Tensor or Operation").map_err(|error| {
        let (printed, class, cause) = (value.str(), value.type_name(), &error.message);
        match error.class {
            _ if value.is_none() => error!(Type, "Argument `fetch` = None has invalid type \"NoneType\". Cannot be None").of_kind(ErrorKind::NoneAsTensor),
            ErrorClass::Type => {
                error!(Type, "Argument `fetch` = {printed} has invalid type \"{class}\" must be a string or Tensor. ({cause})")
            }
            ErrorClass::Key => error!(Value, "Argument `fetch` = {printed} cannot be interpreted as a Tensor. (\"{cause}\")"),
            _ => error!(Value, "Argument `fetch` = {printed} cannot be interpreted as a Tensor. ({cause})"),
        }
    })
}

pub fn run(session: &Session, fetches: &Value, feeds: &Value) -> Result<Value> {
    session.check_usable()?;
    let mut bindings = Bindings::default();
    match feeds {
        Value::Dict(entries) => {
            entries.iter().try_for_each(|(key, value)| feed(&session.graph, key, value, &mut bindings))?
        }
        _ if feeds.flag() => {
            let error = error!(Attribute, "The feeds are a {}, and not a dict.", feeds.type_name());
            let words = format!("'{}' object has no attribute 'items'", feeds.type_name());
            return Err(error.in_python(words).of_kind(ErrorKind::BadFeeds));
        }
        _ => {}
    }
    let (mut tensors, mut targets, mut are_tensors) = (Vec::new(), Vec::new(), Vec::new());
    for leaf in fetches.expanded() {
        match fetch(&session.graph, &leaf)? {
            Value::Tensor(tensor) => {
                tensors.push(tensor);
                are_tensors.push(true);
            }
            operation => {
                targets.extend(operation.as_object::<Node>().map(|node| node.index));
                are_tensors.push(false);
            }
        }
    }
    let mut values = session.run(&tensors, &targets, bindings)?.into_iter();
    let mut results = are_tensors.into_iter().map(|is_tensor| is_tensor.then(|| values.next()).flatten());
    let mut next = || Value::from(results.next().flatten());
    fetches.map_leaves(&mut |leaf| {
        Ok(match leaf.as_composite() {
            Some(composite) => fetched(composite, &mut next),
            None => next(),
        })
    })
}

fn fetched(composite: &dyn Composite, next: &mut dyn FnMut() -> Value) -> Value {
    let fields = composite.fields().into_iter().map(|(name, tensor)| (name, tensor.map(|_| next()).into()));
    composite.fetched(fields.collect())
}

pub fn tensor_as_feed(key: &Value, value: &Value) -> crate::tensor::Error {
    error!(
        Type,
        "The value of a feed cannot be a tf.Tensor object. Acceptable feed values include Python scalars, \
         strings, lists, numpy ndarrays, or TensorHandles. For reference, the tensor object was {} which was \
         passed to the argument `feed_dict` with key {}.",
        value.str(),
        key.str()
    )
}

fn feed(graph: &Graph, key: &Value, value: &Value, bindings: &mut Bindings) -> Result<()> {
    if let (Some(keys), Some(values)) = (key.items(), value.items()) {
        return keys.iter().zip(values).try_for_each(|(key, value)| feed(graph, key, value, bindings));
    }
    if key.as_composite().is_some() {
        if value.items().is_none() {
            let error = error!(
                Type,
                "The feed for this {} is a list with a value for each of its tensors.",
                key.type_name()
            );
            return Err(error.in_python(format!("'{}' object is not iterable", value.type_name())));
        }
        return feed(graph, &Value::List(key.expanded()), value, bindings);
    }
    let tensor = match element(graph, key, "Tensor") {
        Ok(Value::Tensor(tensor)) => tensor,
        Ok(_) => bail!(
            Type,
            "Cannot interpret feed_dict key as Tensor: Can not convert a Operation into a Tensor."
        ),
        Err(error) => {
            let error = error!(Type, "Cannot interpret feed_dict key as Tensor: {}", error.message);
            return Err(error.of_kind(ErrorKind::BadFeeds));
        }
    };
    if matches!(value, Value::Tensor(fed) if fed.array().is_none()) {
        return Err(tensor_as_feed(key, value));
    }
    let array = fed_array(value, tensor.dtype())?;
    let (declared, actual) = (tensor.shape(), array.spec().shape);
    if !declared.is_compatible_with(&actual) {
        let name = tensor.symbol().map_or("", |symbol| &symbol.name);
        let error = error!(
            Value,
            "Cannot feed value of shape {} for Tensor {name}, which has shape {}",
            actual.python(),
            declared.python()
        );
        return Err(declared.blame(&actual, error));
    }
    bindings.insert(tensor.id(), array.into());
    Ok(())
}

/// A feed goes through NumPy, which casts any number to the dtype.
fn fed_array(value: &Value, dtype: DType) -> Result<Array> {
    let mut array = value.as_array().cloned().map_or_else(|| to_array(value, Want::Preferably(dtype)), Ok)?;
    if array.dtype() != dtype && value.as_array().is_none() {
        array = to_array(value, Want::Preferably(DType::Float64))?;
    }
    let (expected, actual) = (dtype, array.dtype());
    if expected != actual
        && [expected, actual].iter().any(|dtype| matches!(dtype, DType::String | DType::Resource))
    {
        return Err(error!(Value, "could not convert {actual} to {expected}: {}", value.repr())
            .at(Fault::DTypeMismatch { expected, actual }));
    }
    let array = array.cast(dtype)?;
    if let Value::Int(int) = value
        && !dtype.is_floating()
        && array.ints()? != [*int]
    {
        bail!(
            Type,
            "Type of feed value {int} with type <class 'int'> is not compatible with Tensor type <class \
             'numpy.{dtype}'>. Try explicitly setting the type of the feed tensor to a larger type (e.g. int64)."
        );
    }
    Ok(array)
}
