//! Opening and closing sessions, and `eval`.

use std::rc::Rc;

use super::feeding::run;
use crate::api::call::{Object, Scope, address_repr};
use crate::api::prelude::*;
use crate::runtime::{Frame, Session};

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

impl OfClass for Session {
    const CLASS: Class = Class::Session;
}

impl Object for Session {
    fn repr(&self) -> String {
        address_repr("tensorflow.python.client.session.Session", std::ptr::from_ref(self).addr())
    }
}

fn this(args: &Args) -> Result<Rc<Session>> {
    args[0].object()
}

fn open(args: &Args) -> Result<Rc<Session>> {
    let [target, graph, config] = args.take();
    config.refuse_unless_none("config")?;
    if target.flag() {
        target.refuse_unless_none("target")?;
    }
    let graph = graph.given().map_or_else(|| Ok(context().default_graph()), |graph| graph.object())?;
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
