//! `tf.Variable`.

pub mod creation;
pub mod graph_variables;
pub mod handles;
pub mod initializers;
pub mod options;
pub mod scopes;
pub mod sharing;
pub mod variable_def;

use std::rc::Rc;

use self::options::{AGGREGATION, SYNCHRONIZATION};
use crate::api::prelude::*;
use crate::families::graphs::devices;
use crate::families::graphs::operations::last_operation;
use crate::families::graphs::sessions;
use crate::families::tensors::old as tensors;
use crate::op::Configured;
use crate::runtime::builtin::identity::IDENTITY;
use crate::runtime::builtin::variables::{
    ASSIGN_ADD_VARIABLE, ASSIGN_SUB_VARIABLE, ASSIGN_VARIABLE, Assign, VAR_IS_INITIALIZED,
};
use crate::runtime::{Variable, VariableNodes};
use crate::tensor::Spec;

pub static FUNCTIONS: &[Function] = &[
    define(
        "constructor Variable(initial_value=None, trainable: bool = None, validate_shape: bool = True, \
         caching_device: text = None, name=None, variable_def: any = None, dtype: dtype = None, \
         import_scope: text = None, constraint: any = None, synchronization: any = None, aggregation: any = None, \
         shape: partial_shape = None, experimental_enable_variable_lifting: bool = True) -> Variable",
        "A tensor whose value can be replaced.",
        creation::construct,
    ),
    define(
        "method Variable.assign(self, value, use_locking: bool = None, name=None, read_value: bool = True) -> Variable",
        "Replaces the value.",
        |args| assign(None, args, &args[3], args[4].flag()),
    ),
    define(
        "method Variable.assign_add(self, delta, use_locking: bool = None, name=None, read_value: bool = True) -> Variable",
        "Adds to the value.",
        |args| assign(Some(&ASSIGN_ADD_VARIABLE), args, &args[3], args[4].flag()),
    ),
    define(
        "method Variable.assign_sub(self, delta, use_locking: bool = None, name=None, read_value: bool = True) -> Variable",
        "Subtracts from the value.",
        |args| assign(Some(&ASSIGN_SUB_VARIABLE), args, &args[3], args[4].flag()),
    ),
    define(
        "compat.v1.assign(ref: Variable, value, validate_shape: bool = None, use_locking: bool = None, name=None) -> Variable",
        "Replaces a variable's value.",
        |args| assign(None, args, &args[4], true),
    ),
    define(
        "compat.v1.assign_add(ref: Variable, value, use_locking: bool = None, name=None) -> Variable",
        "Adds to a variable's value.",
        |args| assign(Some(&ASSIGN_ADD_VARIABLE), args, &Value::None, true),
    ),
    define(
        "compat.v1.assign_sub(ref: Variable, value, use_locking: bool = None, name=None) -> Variable",
        "Subtracts from a variable's value.",
        |args| assign(Some(&ASSIGN_SUB_VARIABLE), args, &Value::None, true),
    ),
    define("method Variable.value(self)", "The current value.", |args| Ok(this(args)?.read()?.into())),
    define(
        "method Variable.read_value|Variable.initialized_value(self)",
        "The current value, as a new tensor.",
        |args| {
            let value = name_scope("Read", "").and_then(|_scope| this(args)?.read())?;
            Ok(apply(&IDENTITY, &[&value], (), "")?.into())
        },
    ),
    define("method Variable.is_initialized(self, name=None)", "Whether it has a value.", |args| {
        Ok(apply(&VAR_IS_INITIALIZED, &[&this(args)?.handle], (), args[1].name()?)?.into())
    }),
    define("method Variable.eval(self, session: Session = None)", "Its value in a session.", |args| {
        graph_only("operation")?;
        sessions::evaluate(args[0].clone(), &Value::None, &args[1])
    }),
    define(
        "method Variable.set_shape(self, shape: partial_shape) -> none",
        "Adds to what is known of the shape.",
        |args| {
            let variable = this(args)?;
            let merged = crate::families::tensors::old::tensor_shape::merge(
                &variable.spec().shape,
                &args[1].partial_shape()?,
            )?;
            variable.spec.borrow_mut().shape = merged;
            Ok(Value::None)
        },
    ),
    define("property Variable.dtype(self) -> dtype", "The type of the elements.", |args| {
        Ok(tensors::spec(args)?.dtype.into())
    }),
    define("property Variable.shape(self) -> partial_shape", "The shapes that it may take.", tensors::shape),
    define(
        "python method Variable.get_shape(self) -> partial_shape",
        "The shapes that it may take.",
        tensors::shape,
    ),
    define("property Variable.name(self) -> text", "Its name.", |args| Ok(this(args)?.name.as_str().into())),
    define("property Variable.handle(self)", "The resource tensor that refers to it.", |args| {
        Ok(this(args)?.handle.clone().into())
    }),
    define("property Variable.device(self) -> text", "Where it is kept.", |args| {
        Ok(devices::device_of(&this(args)?.handle))
    }),
    define("property Variable.trainable(self) -> bool", "Whether gradient tapes watch it unasked.", |args| {
        Ok(this(args)?.options.trainable.into())
    }),
    define(
        "property Variable.synchronization(self) -> any",
        "When copies on several devices would meet.",
        |args| Ok(SYNCHRONIZATION.member(this(args)?.options.synchronization)),
    ),
    define(
        "property Variable.aggregation(self) -> any",
        "How copies on several devices would be combined.",
        |args| Ok(AGGREGATION.member(this(args)?.options.aggregation)),
    ),
    define("property Variable.graph(self) -> Graph", "The graph that it belongs to.", tensors::graph),
    define("property Variable.op(self) -> Operation", "The operation that makes or assigns it.", |args| {
        match &this(args)?.assigned {
            Some((_, node)) => Ok(node.clone().into()),
            None => tensors::operation(args),
        }
    }),
    define(
        "property Variable.initializer(self) -> Operation",
        "The operation that assigns its first value.",
        |args| Ok(this(args)?.nodes.as_ref().map(|nodes| nodes.initializer.clone()).into()),
    ),
    define("property Variable.initial_value(self)", "The tensor of its first value.", |args| {
        Ok(nodes(&*this(args)?, "property")?.initial_value.into())
    }),
];

impl Value {
    pub fn variable(&self) -> Result<Rc<Variable>> {
        if let Value::Variable(variable) = self {
            Ok(variable.clone())
        } else {
            Err(self.wrong_class(Class::Variable))
        }
    }
}

fn this(args: &Args) -> Result<Rc<Variable>> {
    args[0].variable()
}

fn graph_only(what: &str) -> Result<()> {
    if context().is_eager() {
        return Err(error!(Runtime, "This {what} is not supported when eager execution is enabled.")
            .at(Fault::NeedsGraph));
    }
    Ok(())
}

/// The nodes of a variable in a graph, for an operation or property that needs them.
pub fn nodes(variable: &Variable, what: &str) -> Result<VariableNodes> {
    graph_only(what)?;
    variable
        .nodes
        .clone()
        .ok_or_else(|| error!(Runtime, "This variable was made eagerly, and belongs to no graph."))
}

/// Replaces a variable's value, or applies `update` to it.
fn assign(update: Option<&'static Op>, args: &Args, name: &Value, reads_value: bool) -> Result<Value> {
    let variable = this(args).map_err(|_| {
        let class = args[0].type_name();
        let module = if class == "EagerTensor" { "tensorflow.python.framework.ops." } else { "" };
        error!(Attribute, "A value of type '{class}' is not a variable.")
            .in_python(format!("'{module}{class}' object has no attribute 'assign'"))
            .hint("Only a variable can be assigned to.")
    })?;
    let Spec { dtype, shape } = variable.spec();
    let value = args[1].tensor_as(dtype, "")?;
    if update.is_none() && !shape.is_compatible_with(&value.shape()) {
        let error = error!(
            Value,
            "Cannot assign value to variable ' {}': Shape mismatch.The variable shape {}, and the assigned value \
             shape {} are incompatible.",
            variable.name,
            shape.python(),
            value.shape().python()
        );
        return Err(shape.blame(&value.shape(), error));
    }
    let validate_shape = variable.options.validate_shape && shape.full().is_some();
    let op: &dyn Configured = match update {
        Some(update) => &update.with(()),
        None => &ASSIGN_VARIABLE.with(Assign { validate_shape, only_first_time: false }),
    };
    if reads_value {
        return Ok(variable.change(op, &[&value], name.name()?)?.into());
    }
    crate::runtime::all_outputs(op, &[&variable.handle, &value], name.name()?)?;
    Ok(last_operation())
}

pub static FILES: &[&crate::api::declaration::Functions] = &[];

pub static OLD: &[(crate::api::declaration::Family, &[crate::api::call::Function])] = &[
    (crate::api::declaration::Family::Variables, FUNCTIONS),
    (crate::api::declaration::Family::Variables, graph_variables::FUNCTIONS),
    (crate::api::declaration::Family::Variables, variable_def::FUNCTIONS),
    (crate::api::declaration::Family::VariableHandles, handles::FUNCTIONS),
    (crate::api::declaration::Family::Initializers, initializers::FUNCTIONS),
    (crate::api::declaration::Family::Graphs, scopes::FUNCTIONS),
];
