//! TensorFlow 1's variable scopes.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::api::call::{Object, Scope, address_repr};
use crate::api::prelude::*;
use crate::runtime::{Variable, enter_name_scope, swap};

pub static FUNCTIONS: Functions =
    functions![Graphs: variable_scope, get_variable_scope, name, original_name_scope, reuse, reuse_variables];

kind!(NameOrScope = Type::Text.or(Type::Object("VariableScope")).or(Type::None));
kind!(ReuseLike = Type::Bool.or(Type::Choice(vec![AUTO_REUSE])));
kind!(pub InitializerLike = Type::Object("Initializer").or(Type::TensorLike));

/// Within the block, get_variable puts this name first and may reuse variables.
///
/// ```python
/// with tf.Graph().as_default():
///     with tf.compat.v1.variable_scope("layer"):
///         tf.compat.v1.get_variable("w", [2]).name  # "layer/w:0"
/// ```
#[function("compat.v1.variable_scope", returns = Type::Block(Box::new(Type::Object("VariableScope"))))]
fn variable_scope(
    #[start("\"layer\"")] name_or_scope: NameOrScope,
    default_name: Unchecked<Name>,
    _values: Option<&Value>,
    initializer: Option<InitializerLike>,
    _regularizer: Refused,
    _caching_device: Unchecked<Option<&str>>,
    _partitioner: Refused,
    _custom_getter: Refused,
    #[default(None)] reuse: ReuseLike,
    dtype: Option<DType>,
    _use_resource: Option<bool>,
    _constraint: Refused,
    #[default(true)] auxiliary_name_scope: bool,
) -> Result<Rc<Scope>> {
    if name_or_scope.is_none() && default_name.is_none() {
        bail!(Type, "If default_name is None then name_or_scope is required");
    }
    // Python's AUTO_REUSE is an enum member with the value 1.
    let reuse = match *reuse {
        _ if context().is_eager()
            || matches!(*reuse, Value::Int(1))
            || reuse.as_text() == Some(AUTO_REUSE) =>
        {
            Some(Reuse::Auto)
        }
        Value::None | Value::Bool(false) => None,
        Value::Bool(true) => Some(Reuse::Always),
        _ => bail!(Value, "The reuse parameter must be True or False or None."),
    };
    let (reopened, is_unique) = (name_or_scope.as_object::<VariableScope>(), name_or_scope.is_none());
    let label = match &reopened {
        Some(scope) => scope.name.rsplit('/').next().unwrap_or_default().to_string(),
        None => name_or_scope.given().unwrap_or(&default_name).name()?.into(),
    };
    let initializer = initializer.as_deref().cloned();
    Ok(Scope::new(move || {
        let registry = current();
        let outer = registry.scope.borrow().clone();
        let names = (auxiliary_name_scope && !label.is_empty())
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
    }))
}

/// The variable scope that is open.
///
/// ```python
/// with tf.Graph().as_default():
///     with tf.compat.v1.variable_scope("layer"):
///         tf.compat.v1.get_variable_scope().name  # "layer"
/// ```
#[function("compat.v1.get_variable_scope")]
fn get_variable_scope() -> Rc<VariableScope> {
    current().scope.borrow().clone()
}

/// What its variables' names start with.
///
/// ```python
/// with tf.Graph().as_default():
///     with tf.compat.v1.variable_scope("model"):
///         with tf.compat.v1.variable_scope("layer") as scope:
///             scope.name  # "model/layer"
/// ```
#[function("VariableScope.name", property)]
fn name(this: Rc<VariableScope>) -> String {
    this.name.clone()
}

/// The name scope that was opened with it.
///
/// ```python
/// with tf.Graph().as_default():
///     with tf.compat.v1.variable_scope("layer") as scope:
///         scope.original_name_scope  # "layer/"
/// ```
#[function("VariableScope.original_name_scope", property)]
fn original_name_scope(this: Rc<VariableScope>) -> String {
    this.name_scope.clone()
}

/// Whether it finds existing variables.
///
/// ```python
/// with tf.Graph().as_default():
///     with tf.compat.v1.variable_scope("layer", reuse=True) as scope:
///         scope.reuse  # True
/// ```
#[function("VariableScope.reuse", property, returns = Type::of::<ReuseLike>())]
fn reuse(this: Rc<VariableScope>) -> Value {
    match this.reuse.get() {
        Reuse::Auto => AUTO_REUSE.into(),
        reuse => (reuse == Reuse::Always).into(),
    }
}

/// From now on it finds existing variables, and makes none.
///
/// ```python
/// with tf.Graph().as_default():
///     with tf.compat.v1.variable_scope("layer") as scope:
///         tf.compat.v1.get_variable("w", [2])
///         scope.reuse_variables()
///         tf.compat.v1.get_variable("w").name  # "layer/w:0"
/// ```
#[function("VariableScope.reuse_variables", method)]
fn reuse_variables(this: Rc<VariableScope>) {
    this.reuse.set(Reuse::Always);
}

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

/// What variable scopes keep with a graph.
#[derive(Default)]
pub struct Registry {
    pub scope: RefCell<Rc<VariableScope>>,
    /// The full name of each variable scope that has been opened.
    opened_scopes: RefCell<BTreeSet<String>>,
    /// What `get_variable` has made, by full name.
    pub shared: RefCell<FxHashMap<String, Rc<Variable>>>,
}

pub fn current() -> Rc<Registry> {
    let _outside = context().leave_traces();
    let graph = context().default_graph();
    graph.variable_scopes.get_or_init(|| Rc::new(Registry::default())).clone().downcast().unwrap_or_default()
}
