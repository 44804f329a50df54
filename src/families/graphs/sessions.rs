//! Opening and closing sessions, and `eval`.

use std::rc::Rc;

use super::dependencies::runnable;
use super::feeding::run;
use crate::api::call::{Object, Scope, address_repr};
use crate::api::prelude::*;
use crate::runtime::{Frame, Graph, Node, Session};

pub static FUNCTIONS: Functions = functions![
    Graphs: session, interactive_session, session_run, close, graph, as_default, enter, exit, eval, operation_run
];

kind! {
    /// A `ConfigProto`. It chooses among devices and threads, so it changes nothing here.
    Options = Type::Refused
}

/// Runs a graph, and holds the values of its variables.
///
/// ```python
/// with tf.Graph().as_default():
///     with tf.compat.v1.Session() as session:
///         session.run(tf.add(1, 2))  # 3
/// ```
#[function("compat.v1.Session", constructor, nature = Nature::Managed)]
fn session(
    #[default("")] target: Unchecked<&str>,
    graph: Option<Rc<Graph>>,
    #[default(None)] config: Options,
) -> Result<Rc<Session>> {
    if target.flag() {
        target.refuse_unless_none("target")?;
    }
    if !config.is_none() && !config.type_name().ends_with("ConfigProto") {
        bail!(Type, "Argument `config` must be a tf.ConfigProto, but got \"{}\"", config.type_name());
    }
    Ok(Rc::new(Session::new(graph.unwrap_or_else(|| context().default_graph()))))
}

/// A session that is the default one until it is closed.
///
/// ```python
/// session = tf.compat.v1.InteractiveSession(graph=tf.Graph())
/// tf.add(1, 2).eval()  # 3
/// session.close()
/// ```
#[function("compat.v1.InteractiveSession", constructor, nature = Nature::Managed)]
fn interactive_session(
    #[default("")] target: Unchecked<&str>,
    graph: Option<Rc<Graph>>,
    #[default(None)] config: Options,
) -> Result<Rc<Session>> {
    let with_graph = graph.is_some();
    session(target, graph, config).inspect(|session| become_default(session, with_graph))
}

kind!(Fetches = runnable().or(Type::Text).mirrored());

/// Computes the fetches, and gives their values in the same structure.
///
/// ```python
/// with tf.Graph().as_default():
///     x = tf.compat.v1.placeholder(tf.float32)
///     with tf.compat.v1.Session() as session:
///         session.run([x, tf.square(x)], feed_dict={x: 3})  # [3.0, 9.0]
/// ```
#[function("Session.run", method, nature = Nature::NeedsGraph, returns = Type::TENSOR.mirrored())]
fn session_run(
    this: Rc<Session>,
    fetches: Fetches,
    #[default(None)] feed_dict: Feeds,
    _options: Refused,
    _run_metadata: Refused,
) -> Result<Value> {
    run(&this, &fetches, &feed_dict)
}

/// Frees its variables. It cannot run again.
///
/// ```python
/// with tf.Graph().as_default():
///     session = tf.compat.v1.Session()
///     session.run(tf.add(1, 2))  # 3
///     session.close()
/// ```
#[function("Session.close", method, nature = Nature::Managed)]
fn close(this: Rc<Session>) {
    this.close();
}

/// The graph that it runs.
///
/// ```python
/// tf.compat.v1.Session(graph=tf.Graph()).graph.get_operations()  # []
/// ```
#[function("Session.graph", property, nature = Nature::Managed)]
fn graph(this: Rc<Session>) -> Rc<Graph> {
    this.graph.clone()
}

/// Within the block, eval and run use it.
///
/// ```python
/// with tf.Graph().as_default():
///     with tf.compat.v1.Session().as_default():
///         tf.add(1, 2).eval()  # 3
/// ```
#[function("Session.as_default", method, nature = Nature::Managed, returns = Type::Block(Box::new(Type::Object("Session"))))]
fn as_default(this: Rc<Session>) -> Rc<Scope> {
    Scope::new(move || Ok((this.make_default(), this.clone().into())))
}

#[function("Session.enter", internal)]
fn enter(this: Rc<Session>) -> Result<()> {
    if this.as_default.borrow().is_some() {
        bail!(
            Runtime,
            "Session context managers are not re-entrant. Use `Session.as_default()` if you want to enter a \
             session multiple times."
        );
    }
    become_default(&this, true);
    Ok(())
}

#[function("Session.exit", internal)]
fn exit(this: Rc<Session>) {
    this.close();
}

/// Its value in a session, by default the default one.
///
/// ```python
/// with tf.Graph().as_default():
///     tf.add(1, 2).eval(session=tf.compat.v1.Session())  # 3
/// ```
#[function("Tensor.eval", method, nature = Nature::Managed, returns = Type::TENSOR)]
fn eval(
    this: TensorLike,
    #[default(None)] feed_dict: Feeds,
    session: Unchecked<Option<Rc<Session>>>,
) -> Result<Value> {
    evaluate(this.0.clone(), &feed_dict, &session)
}

/// Runs it in a session, by default the default one.
///
/// ```python
/// with tf.Graph().as_default():
///     count = tf.Variable(7)
///     with tf.compat.v1.Session() as session:
///         count.initializer.run()
///         session.run(count)  # 7
/// ```
#[function("Operation.run", method, nature = Nature::Managed)]
fn operation_run(
    this: Unchecked<Rc<Node>>,
    #[default(None)] feed_dict: Feeds,
    session: Unchecked<Option<Rc<Session>>>,
) -> Result<()> {
    evaluate(Value::clone(&this), &feed_dict, &session).map(drop)
}

impl OfClass for Session {
    const CLASS: Class = Class::Session;
}

impl Object for Session {
    fn repr(&self) -> String {
        address_repr("tensorflow.python.client.session.Session", std::ptr::from_ref(self).addr())
    }
}

fn become_default(session: &Rc<Session>, with_graph: bool) {
    let graph = with_graph.then(|| context().enter(Frame::Graph(session.graph.clone())));
    session.as_default.replace(Some(graph.unwrap_or_default().and(session.make_default())));
}

/// `Tensor.eval` and `Operation.run`.
pub fn evaluate(element: Value, feeds: &Value, session: &Value) -> Result<Value> {
    let Some(graph) = element.graph() else {
        return Err(error!(
            NotImplemented,
            "eval is not supported when eager execution is enabled, is .numpy() what you're looking for?"
        )
        .of_kind(ErrorKind::EvalWhenEager)
        .at(Fault::NeedsGraph));
    };
    let (doing, method) =
        if element.is_tensor() { ("evaluate tensor", "eval") } else { ("execute operation", "run") };
    let default = context().session.borrow().clone();
    let Some(chosen) = session.given().map(|session| session.object()).transpose()?.or(default) else {
        return Err(error!(
            Value,
            "Cannot {doing} using `{method}()`: No default session is registered. Use `with sess.as_default(){}` or \
             pass an explicit session to `{method}(session=sess)`",
            if element.is_tensor() { "" } else { ":" }
        ).of_kind(ErrorKind::NoDefaultSession)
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
