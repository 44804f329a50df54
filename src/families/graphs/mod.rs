//! Graphs, and the switch between them and eager execution.

pub mod collections;
pub mod devices;
pub mod feeding;
pub mod operations;
pub mod sessions;
pub mod tracing;

use std::rc::Rc;

use crate::api::call::{Object, Scope, address_repr};
use crate::api::prelude::*;
use crate::runtime::builtin::identity::{PLACEHOLDER, PLACEHOLDER_WITH_DEFAULT, Placeholder, WithDefault};
use crate::runtime::{Frame, Graph, enter_name_scope};
use crate::tensor::PartialShape;

pub static FUNCTIONS: &[Function] = &[
    define("executing_eagerly() -> bool", "Whether ops run at once, and not in a graph.", |_| {
        Ok(context().is_eager().into())
    }),
    define("compat.v1.disable_eager_execution() -> none", "From now on, ops build a graph.", |_| {
        context().eager_disabled.set(true);
        Ok(Value::None)
    }),
    define(
        "compat.v1.disable_v2_behavior() -> none",
        "Behaves as TensorFlow 1 did: ops build a graph.",
        |_| {
            context().eager_disabled.set(true);
            Ok(Value::None)
        },
    ),
    define("python internal core.executing_eagerly_outside_functions() -> bool", "", |_| {
        let _outside = context().leave_traces();
        Ok(context().is_eager().into())
    }),
    define("name_scope(name) -> Scope", "Within the block, names start with this one.", |args| {
        match args[0].as_text() {
            Some(name) => named_scope(name, None),
            None => bail!(Value, "name for name_scope must be a string."),
        }
    }),
    define(
        "python compat.v1.name_scope(name, default_name: text = None, values: any = None) -> Scope",
        "Within the block, names start with this one.",
        |args| named_scope(args[0].given().unwrap_or(&args[1]).name()?, None),
    ),
    define(
        "method Graph.name_scope(self: Graph, name) -> Scope",
        "Within the block, names start with this one.",
        |args| named_scope(args[1].name()?, Some(this(args)?)),
    ),
    define("method Graph.get_name_scope(self: Graph) -> text", "What new names start with.", |args| {
        Ok(this(args)?.current_name_scope().into())
    }),
    define(
        "method Graph.unique_name(self: Graph, name) -> text",
        "Claims a name that no node has.",
        |args| Ok(this(args)?.unique_name(args[1].name()?).into()),
    ),
    define("method Graph.finalize(self: Graph) -> none", "Refuses any further node.", |args| {
        this(args)?.finalized.set(true);
        Ok(Value::None)
    }),
    define("property Graph.finalized(self: Graph) -> bool", "Whether it refuses further nodes.", |args| {
        Ok(this(args)?.finalized.get().into())
    }),
    define(
        "python property Graph.building_function(self: Graph) -> bool",
        "Whether it is a function's graph.",
        |args| Ok(this(args)?.traced_in.is_some().into()),
    ),
    define("constructor Graph() -> Graph", "An empty graph.", |_| Ok(Value::of_object(Graph::default()))),
    define(
        "method Graph.as_default(self: Graph) -> Scope",
        "Within the block, ops join this graph.",
        |args| {
            let graph = this(args)?;
            Scope::of(move || {
                Ok((context().enter(Frame::Graph(graph.clone())), Value::Object(graph.clone())))
            })
        },
    ),
    define("compat.v1.get_default_graph() -> Graph", "The graph that ops join.", |_| {
        Ok(Value::Object(context().default_graph()))
    }),
    define(
        "compat.v1.reset_default_graph() -> none",
        "Starts the default graph afresh.",
        reset_default_graph,
    ),
    define(
        "compat.v1.placeholder(dtype: dtype, shape: partial_shape = None, name=None)",
        "A tensor whose value is fed when a session runs the graph.",
        placeholder,
    ),
    define(
        "compat.v1.placeholder_with_default(input, shape: partial_shape, name=None)",
        "A placeholder that has a value when it is not fed.",
        |args| {
            let attrs = WithDefault { shape: shape_attr(&args[1])? };
            Ok(call_op(&PLACEHOLDER_WITH_DEFAULT, &[&args[0]], attrs, args[2].name()?)?.into())
        },
    ),
];

impl OfClass for Graph {
    const CLASS: Class = Class::Graph;
}

impl Object for Graph {
    fn repr(&self) -> String {
        address_repr("tensorflow.python.framework.ops.Graph", std::ptr::from_ref(self).addr())
    }
}

pub fn this(args: &Args) -> Result<Rc<Graph>> {
    args[0].object()
}

fn named_scope(name: &str, graph: Option<Rc<Graph>>) -> Result<Value> {
    let name = name.to_string();
    Scope::of(move || {
        let _graph = graph.clone().map(|graph| context().enter(Frame::Graph(graph)));
        let scope = enter_name_scope(&name)?;
        let name = scope.name.as_str().into();
        Ok((scope.into_guard(), name))
    })
}

fn reset_default_graph(_: &Args) -> Result<Value> {
    if let Frame::Graph(_) = *context().frame.borrow() {
        bail!(
            Assertion,
            "Do not use tf.reset_default_graph() to clear nested graphs. If you need a cleared graph, exit the \
             nesting and create a new graph."
        );
    }
    context().reset_default_graph();
    Ok(Value::None)
}

/// An op's `shape` attribute.
pub fn shape_attr(shape: &Value) -> Result<PartialShape> {
    shape.partial_shape().map_err(|mut error| {
        error.message = format!("Error converting shape to a TensorShape: {}.", error.message);
        error.hint("A dimension is a whole number from 0 up, or None where it is not known.")
    })
}

/// An op's `dtype` attribute.
pub fn dtype_attr(dtype: &Value) -> Result<DType> {
    dtype.dtype().map_err(|_| error!(Type, "Expected DataType for argument 'dtype' not {}.", dtype.repr()))
}

fn placeholder(args: &Args) -> Result<Value> {
    let [dtype, shape, name] = args.take();
    if context().is_eager() {
        return Err(error!(Runtime, "tf.placeholder() is not compatible with eager execution.")
            .at(Fault::NeedsGraph)
            .hint(
                "A placeholder needs a graph. Make it within a Graph's as_default block (asDefault in \
                 JavaScript), or disable eager execution.",
            ));
    }
    let (dtype, shape) = (dtype_attr(dtype)?, shape_attr(shape)?);
    let scope = name_scope(name.name()?, "Placeholder")?;
    let attrs = Placeholder { dtype, shape, name: scope.name.trim_end_matches('/').into() };
    Ok(apply(&PLACEHOLDER, &[], attrs, &scope.name)?.into())
}

pub static FILES: &[&crate::api::declaration::Functions] = &[];

pub static OLD: &[(crate::api::declaration::Family, &[crate::api::call::Function])] = &[
    (crate::api::declaration::Family::Variables, devices::FUNCTIONS),
    (crate::api::declaration::Family::Graphs, FUNCTIONS),
    (crate::api::declaration::Family::Graphs, operations::FUNCTIONS),
    (crate::api::declaration::Family::Graphs, sessions::FUNCTIONS),
    (crate::api::declaration::Family::Graphs, collections::FUNCTIONS),
    (crate::api::declaration::Family::Internal, tracing::FUNCTIONS),
];
