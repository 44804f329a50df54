//! TensorFlow 1's way to share variables by name.

use std::cell::Cell;
use std::rc::Rc;

use super::call::{Object, Scope, address_repr};
use super::collections::{Registry, registry};
use super::initializers::initial_value;
use super::prelude::*;
use super::variables::{create, options};
use crate::runtime::{Variable, enter_name_scope, swap};

pub static FUNCTIONS: &[Function] = &[
    define(
        "compat.v1.variable_scope(name_or_scope: any, default_name: text = None, values: any = None, \
         initializer: any = None, regularizer: any = None, caching_device: text = None, partitioner: any = None, \
         custom_getter: any = None, reuse: any = None, dtype: dtype = None, use_resource: bool = None, \
         constraint: any = None, auxiliary_name_scope: bool = True) -> Scope",
        "Within the block, get_variable puts this name first and may reuse variables.",
        variable_scope,
    ),
    define("compat.v1.get_variable_scope() -> VariableScope", "The variable scope that is open.", |_| {
        Ok(current().scope.borrow().clone().into())
    }),
    define(
        "compat.v1.get_variable(name, shape: partial_shape = None, dtype: dtype = None, initializer: any = None, \
         regularizer: any = None, trainable: bool = None, collections: any = None, caching_device: text = None, \
         partitioner: any = None, validate_shape: bool = True, use_resource: bool = None, custom_getter: any = None, \
         constraint: any = None, synchronization: any = None, aggregation: any = None) -> Variable",
        "Makes the variable of this name, or finds it if the scope reuses variables.",
        get_variable,
    ),
    define(
        "property VariableScope.name(self: VariableScope) -> text",
        "What its variables' names start with.",
        |args| Ok(this(args)?.name.as_str().into()),
    ),
    define(
        "property VariableScope.original_name_scope(self: VariableScope) -> text",
        "The name scope that was opened with it.",
        |args| Ok(this(args)?.name_scope.as_str().into()),
    ),
    define(
        "property VariableScope.reuse(self: VariableScope) -> any",
        "Whether it finds existing variables.",
        |args| {
            Ok(match this(args)?.reuse.get() {
                Reuse::Auto if context().speaks_python() => {
                    Value::Record("_ReuseMode", Box::new(Value::dict(vec![("value", 1_i64.into())])))
                }
                Reuse::Auto => AUTO_REUSE.into(),
                reuse => (reuse == Reuse::Always).into(),
            })
        },
    ),
    define(
        "method VariableScope.reuse_variables(self: VariableScope) -> none",
        "From now on it reuses.",
        |args| {
            this(args)?.reuse.set(Reuse::Always);
            Ok(Value::None)
        },
    ),
];

const AUTO_REUSE: &str = "AUTO_REUSE";

#[derive(Clone, Copy, Default, PartialEq)]
enum Reuse {
    #[default]
    Never,
    Always,
    Auto,
}

#[derive(Clone, Default)]
pub struct VariableScope {
    name: String,
    name_scope: String,
    reuse: Cell<Reuse>,
    initializer: Value,
    dtype: Option<DType>,
}

impl Object for VariableScope {
    fn class(&self) -> Class {
        Class::VariableScope
    }

    fn repr(&self) -> String {
        address_repr("tensorflow.python.ops.variable_scope.VariableScope", std::ptr::from_ref(self).addr())
    }
}

impl VariableScope {
    fn child(&self, name: &str) -> String {
        if self.name.is_empty() { name.into() } else { format!("{}/{name}", self.name) }
    }
}

fn this(args: &Args) -> Result<Rc<VariableScope>> {
    args[0].object(Class::VariableScope)
}

fn current() -> Rc<Registry> {
    let _outside = context().leave_traces();
    registry(&context().default_graph())
}

fn variable_scope(args: &Args) -> Result<Value> {
    let [
        given,
        default_name,
        _,
        initializer,
        regularizer,
        _,
        partitioner,
        getter,
        reuse,
        dtype,
        _,
        constraint,
        opens_names,
    ] = args.take();
    for (value, name) in [
        (regularizer, "regularizer"),
        (partitioner, "partitioner"),
        (getter, "custom_getter"),
        (constraint, "constraint"),
    ] {
        value.refuse_unless_none(name)?;
    }
    if given.is_none() && default_name.is_none() {
        bail!(Type, "If default_name is None then name_or_scope is required");
    }
    // Python's AUTO_REUSE is an enum member with the value 1.
    let reuse = match reuse {
        _ if context().is_eager()
            || matches!(reuse, Value::Int(1))
            || reuse.as_text() == Some(AUTO_REUSE) =>
        {
            Some(Reuse::Auto)
        }
        Value::None | Value::Bool(false) => None,
        Value::Bool(true) => Some(Reuse::Always),
        _ => bail!(Value, "The reuse parameter must be True or False or None."),
    };
    let (reopened, is_unique) = (given.as_object::<VariableScope>(), given.is_none());
    let label = match &reopened {
        Some(scope) => scope.name.rsplit('/').next().unwrap_or_default().to_string(),
        None => given.given().unwrap_or(default_name).name()?.into(),
    };
    let (initializer, dtype, opens_names) =
        (initializer.given().cloned(), dtype.optional_dtype()?, opens_names.flag());
    Scope::of(move || {
        let registry = current();
        let outer = registry.scope.borrow().clone();
        let names = (opens_names && !label.is_empty())
            .then(|| enter_name_scope(&label))
            .transpose()?
            .unwrap_or_default();
        let mut scope = VariableScope::clone(reopened.as_ref().unwrap_or(&outer));
        if reopened.is_none() {
            (scope.name, scope.name_scope) = (outer.child(&label), names.name.clone());
        }
        let mut suffix = 0;
        while is_unique && registry.opened_scopes.borrow().contains(&scope.name) {
            suffix += 1;
            scope.name = outer.child(&format!("{label}_{suffix}"));
        }
        scope.reuse.set(reuse.unwrap_or(scope.reuse.get()));
        scope.initializer = initializer.clone().unwrap_or(scope.initializer);
        scope.dtype = dtype.or(scope.dtype);
        // Leaving a scope frees the default names that were taken inside it, so a reuse finds them again.
        let inside = format!("{}/", scope.name);
        registry.opened_scopes.borrow_mut().retain(|name| !name.starts_with(&inside) && *name != scope.name);
        registry.opened_scopes.borrow_mut().push(scope.name.clone());
        let scope = Rc::new(scope);
        Ok((names.into_guard().and(swap(registry, |registry| &registry.scope, scope.clone())), scope.into()))
    })
}

fn get_variable(args: &Args) -> Result<Value> {
    let [
        name,
        shape,
        dtype,
        initializer,
        regularizer,
        trainable,
        collections,
        _,
        partitioner,
        validate_shape,
        _,
        getter,
        _,
        synchronization,
        aggregation,
    ] = args.take();
    for (value, name) in [
        (regularizer, "regularizer"),
        (collections, "collections"),
        (partitioner, "partitioner"),
        (getter, "custom_getter"),
    ] {
        value.refuse_unless_none(name)?;
    }
    let (registry, is_eager) = (current(), context().is_eager());
    let scope = registry.scope.borrow().clone();
    let (full_name, asked) = (scope.child(name.text("name")?), dtype.optional_dtype()?);
    let initializer = initializer.given().unwrap_or(&scope.initializer);
    let is_value = !initializer.is_none() && initializer.class() != Some(Class::Initializer);
    if is_value && !shape.is_none() {
        bail!(Value, "If initializer is a constant, do not specify shape.");
    }
    if let (Some(given), Some(asked)) = (initializer.tensor_dtype(), asked)
        && given != asked
    {
        bail!(
            Value,
            "Initializer type '<dtype: '{given}'>' and explicit dtype '<dtype: '{asked}'>' don't match."
        );
    }
    let dtype = asked.or(initializer.tensor_dtype()).or(scope.dtype).unwrap_or(DType::Float32);
    let existing = registry
        .shared
        .borrow()
        .iter()
        .find(|(known, _)| *known == full_name)
        .map(|(_, variable)| variable.clone());
    match (existing, scope.reuse.get()) {
        _ if is_eager => {}
        (Some(_), Reuse::Never) => bail!(
            Value,
            "Variable {full_name} already exists, disallowed. Did you mean to set reuse=True or reuse=tf.AUTO_REUSE in VarScope?"
        ),
        (Some(variable), _) => return share(variable, &full_name, shape, dtype),
        (None, Reuse::Always) => bail!(
            Value,
            "Variable {full_name} does not exist, or was not created with tf.get_variable(). Did you mean to set \
             reuse=tf.AUTO_REUSE in VarScope?"
        ),
        (None, _) => {}
    }
    let options = options([trainable, validate_shape, synchronization, aggregation, name])?;
    let declared = shape.partial_shape()?;
    let initial = &mut || match declared.full() {
        _ if is_value => initializer.convert(asked.into(), "initial_value"),
        Some(dims) => initial_value(initializer, dims, dtype),
        None if shape.is_none() && initializer.is_none() => {
            bail!(
                Value,
                "Variable {full_name} did not get an initializer, so its `shape` argument must be specified."
            )
        }
        None => bail!(
            Value,
            "The initializer passed is not valid. It should be a callable with no arguments and the shape should not \
             be provided or an instance of `tf.keras.initializers.*' and `shape` should be fully defined."
        ),
    };
    // The variable scope alone names it.
    let _top_level = enter_name_scope("")?;
    let variable = create(&full_name, initial, &Value::None, options)?;
    if !is_eager {
        registry.shared.borrow_mut().push((full_name, variable.clone()));
    }
    Ok(variable.into())
}

fn share(variable: Rc<Variable>, name: &str, shape: &Value, dtype: DType) -> Result<Value> {
    let (found, asked) = (variable.spec(), shape.partial_shape()?);
    asked.merged(&found.shape).map_err(|clash| {
        let (asked, found) = (asked.python(), found.shape.python());
        clash.reworded(error!(
            Value,
            "Trying to share variable {name}, but specified shape {asked} and found shape {found}."
        ))
    })?;
    if dtype != found.dtype {
        return Err(error!(
            Value,
            "Trying to share variable {name}, but specified dtype {dtype} and found dtype {}.", found.dtype
        )
        .at(Fault::DTypeMismatch { expected: found.dtype, actual: dtype }));
    }
    Ok(variable.into())
}
