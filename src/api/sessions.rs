//! Sessions: what may be fetched and fed, and `eval`.

use std::rc::Rc;

use super::call::{Object, Scope, address_repr};
use super::convert::to_array;
use super::operations::element_named;
use super::prelude::*;
use crate::runtime::execute::Bindings;
use crate::runtime::{Frame, Graph, Node, Session};
use crate::tensor::ErrorClass;

pub static FUNCTIONS: &[Function] = &[
    define(
        "constructor compat.v1.Session(target: text = '', graph: Graph = None, config: any = None) -> Session",
        "Runs a graph, and holds the values of its variables.",
        |args| Ok(open(args)?.into()),
    ),
    define(
        "constructor compat.v1.InteractiveSession(target: text = '', graph: Graph = None, config: any = None) -> Session",
        "A session that is the default one until it is closed.",
        |args| {
            let session = open(args)?;
            become_default(&session, !args[1].is_none());
            Ok(session.into())
        },
    ),
    define(
        "method Session.run(self: Session, fetches: any, feed_dict: feeds = None, options: any = None, \
         run_metadata: any = None) -> any",
        "Computes the fetches, and gives their values in the same structure.",
        |args| {
            args[3].refuse_unless_none("options")?;
            args[4].refuse_unless_none("run_metadata")?;
            run(&*this(args)?, &args[1], &args[2])
        },
    ),
    define("method Session.close(self: Session) -> none", "Frees its variables. It cannot run again.", close),
    define("property Session.graph(self: Session) -> Graph", "The graph that it runs.", |args| {
        Ok(this(args)?.graph.clone().into())
    }),
    define(
        "method Session.as_default(self: Session) -> Scope",
        "Within the block, eval and run use it.",
        |args| {
            let session = this(args)?;
            Scope::of(move || Ok((session.make_default(), session.clone().into())))
        },
    ),
    define("internal Session.enter(self: Session) -> none", "", |args| {
        let session = this(args)?;
        if session.as_default.borrow().is_some() {
            bail!(
                Runtime,
                "Session context managers are not re-entrant. Use `Session.as_default()` if you want to enter a \
                 session multiple times."
            );
        }
        become_default(&session, true);
        Ok(Value::None)
    }),
    define("internal Session.exit(self: Session) -> none", "", close),
    define(
        "method Tensor.eval(self, feed_dict: feeds = None, session: Session = None)",
        "Its value in a session, by default the default one.",
        |args| evaluate(args[0].clone(), &args[1], &args[2]),
    ),
    define(
        "method Operation.run(self: Operation, feed_dict: feeds = None, session: Session = None) -> none",
        "Runs it in a session, by default the default one.",
        |args| evaluate(args[0].clone(), &args[1], &args[2]),
    ),
];

impl Object for Session {
    fn class(&self) -> Class {
        Class::Session
    }

    fn repr(&self) -> String {
        address_repr("tensorflow.python.client.session.Session", std::ptr::from_ref(self).addr())
    }
}

fn this(args: &Args) -> Result<Rc<Session>> {
    args[0].object(Class::Session)
}

fn open(args: &Args) -> Result<Rc<Session>> {
    let [target, graph, config] = args.take();
    config.refuse_unless_none("config")?;
    if target.flag() {
        target.refuse_unless_none("target")?;
    }
    let graph =
        graph.given().map_or_else(|| Ok(context().default_graph()), |graph| graph.object(Class::Graph))?;
    Ok(Rc::new(Session::new(graph)))
}

fn become_default(session: &Rc<Session>, with_graph: bool) {
    let graph = with_graph.then(|| context().enter(Frame::Graph(session.graph.clone())));
    session.as_default.replace(Some(graph.unwrap_or_default().and(session.make_default())));
}

fn close(args: &Args) -> Result<Value> {
    this(args)?.close();
    Ok(Value::None)
}

/// `Tensor.eval` and `Operation.run`.
pub fn evaluate(element: Value, feeds: &Value, session: &Value) -> Result<Value> {
    let Some(graph) = element.graph() else {
        return Err(error!(
            NotImplemented,
            "eval is not supported when eager execution is enabled, is .numpy() what you're looking for?"
        )
        .at(Fault::NeedsGraph));
    };
    let (doing, method) =
        if element.is_tensor() { ("evaluate tensor", "eval") } else { ("execute operation", "run") };
    let default = context().session.borrow().clone();
    let Some(chosen) = session.given().map(|session| session.object(Class::Session)).transpose()?.or(default)
    else {
        return Err(error!(
            Value,
            "Cannot {doing} using `{method}()`: No default session is registered. Use `with sess.as_default(){}` or \
             pass an explicit session to `{method}(session=sess)`",
            if element.is_tensor() { "" } else { ":" }
        )
        .at(Fault::NeedsSession));
    };
    if !Rc::ptr_eq(&chosen.graph, &graph) {
        let (which, owner) =
            (if session.is_none() { "default" } else { "given" }, doing.rsplit(' ').next().unwrap_or(doing));
        bail!(
            Value,
            "Cannot use the {which} session to {doing}: the {owner}'s graph is different from the session's graph."
        );
    }
    run(&chosen, &element, feeds)
}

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
            _ if value.is_none() => error!(Type, "Argument `fetch` = None has invalid type \"NoneType\". Cannot be None"),
            ErrorClass::Type => {
                error!(Type, "Argument `fetch` = {printed} has invalid type \"{class}\" must be a string or Tensor. ({cause})")
            }
            ErrorClass::Key => error!(Value, "Argument `fetch` = {printed} cannot be interpreted as a Tensor. (\"{cause}\")"),
            _ => error!(Value, "Argument `fetch` = {printed} cannot be interpreted as a Tensor. ({cause})"),
        }
    })
}

fn run(session: &Session, fetches: &Value, feeds: &Value) -> Result<Value> {
    session.check_usable()?;
    let mut bindings = Bindings::default();
    match feeds {
        Value::Dict(entries) => {
            entries.iter().try_for_each(|(key, value)| feed(&session.graph, key, value, &mut bindings))?
        }
        _ if feeds.flag() => bail!(Attribute, "'{}' object has no attribute 'items'", feeds.type_name()),
        _ => {}
    }
    let (mut tensors, mut targets) = (Vec::new(), Vec::new());
    let elements = fetches.map_leaves(&mut |leaf| {
        let element = fetch(&session.graph, leaf)?;
        match &element {
            Value::Tensor(tensor) => tensors.push(tensor.clone()),
            _ => targets.extend(element.as_object::<Node>().map(|node| node.index)),
        }
        Ok(element)
    })?;
    let mut values = session.run(&tensors, &targets, bindings)?.into_iter();
    elements
        .map_leaves(&mut |element| Ok(if element.is_tensor() { values.next().into() } else { Value::None }))
}

fn feed(graph: &Graph, key: &Value, value: &Value, bindings: &mut Bindings) -> Result<()> {
    if let (Some(keys), Some(values)) = (key.items(), value.items()) {
        return keys.iter().zip(values).try_for_each(|(key, value)| feed(graph, key, value, bindings));
    }
    let tensor = match element(graph, key, "Tensor") {
        Ok(Value::Tensor(tensor)) => tensor,
        Ok(_) => bail!(
            Type,
            "Cannot interpret feed_dict key as Tensor: Can not convert a Operation into a Tensor."
        ),
        Err(error) => bail!(Type, "Cannot interpret feed_dict key as Tensor: {}", error.message),
    };
    if matches!(value, Value::Tensor(fed) if fed.array().is_none() || context().speaks_python()) {
        bail!(
            Type,
            "The value of a feed cannot be a tf.Tensor object. Acceptable feed values include Python scalars, \
             strings, lists, numpy ndarrays, or TensorHandles. For reference, the tensor object was {} which was \
             passed to the argument `feed_dict` with key {}.",
            value.str(),
            key.str()
        );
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
