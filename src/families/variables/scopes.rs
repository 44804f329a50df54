//! TensorFlow 1's variable scopes.

use std::cell::Cell;
use std::rc::Rc;

use crate::api::call::{Object, Scope, address_repr};
use crate::api::prelude::*;
use crate::families::graphs::collections::{Registry, registry};
use crate::runtime::{enter_name_scope, swap};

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
        super::sharing::get_variable,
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
pub enum Reuse {
    #[default]
    Never,
    Always,
    Auto,
}

#[derive(Clone, Default)]
pub struct VariableScope {
    name: String,
    name_scope: String,
    pub reuse: Cell<Reuse>,
    pub initializer: Value,
    pub dtype: Option<DType>,
}

impl OfClass for VariableScope {
    const CLASS: Class = Class::VariableScope;
}

impl Object for VariableScope {
    fn repr(&self) -> String {
        address_repr("tensorflow.python.ops.variable_scope.VariableScope", std::ptr::from_ref(self).addr())
    }
}

impl VariableScope {
    pub fn child(&self, name: &str) -> String {
        if self.name.is_empty() { name.into() } else { format!("{}/{name}", self.name) }
    }
}

fn this(args: &Args) -> Result<Rc<VariableScope>> {
    args[0].object()
}

pub fn current() -> Rc<Registry> {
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
        let mut opened = registry.opened_scopes.borrow_mut();
        while let Some(name) =
            opened.range(inside.clone()..).next().filter(|name| name.starts_with(&inside)).cloned()
        {
            opened.remove(&name);
        }
        opened.insert(scope.name.clone());
        drop(opened);
        let scope = Rc::new(scope);
        Ok((names.into_guard().and(swap(registry, |registry| &registry.scope, scope.clone())), scope.into()))
    })
}
