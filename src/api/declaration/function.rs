//! An entry of the API table. The `#[function]` attribute makes one from a Rust function.

use serde::Serialize;

use super::{Fallback, Family, Type};
use crate::api::call::Value;
use crate::api::shortcut::Shortcut;
use crate::op::modules::Module;
use crate::tensor::Result;

/// The functions of one file.
pub struct Functions {
    pub family: Family,
    pub list: &'static [Function],
}

#[derive(Clone, Copy)]
pub struct Function {
    /// TensorFlow's name without `tf.`, and then its aliases.
    pub names: &'static [&'static str],
    pub parameters: &'static [Parameter],
    pub returns: fn() -> Type,
    /// Takes one value for each parameter.
    pub(super) run: fn(&mut [Value]) -> Result<Value>,
    pub summary: &'static str,
    pub example: &'static str,
    pub form: Form,
    pub python_only: bool,
    pub nature: Option<Nature>,
    /// The name that a new step of the Workbench gives its result, if not the function's own.
    pub step: Option<&'static str>,
    pub shortcut: Option<Shortcut>,
    /// The second module that its op needs.
    pub module: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: &'static str,
    pub declared: fn() -> Type,
    pub default: Fallback,
    /// Whether its type has None as a default, even if this parameter has another or none.
    pub takes_none: bool,
    pub keyword_only: bool,
    pub variadic: bool,
    /// The text that its field starts with in the Workbench. An empty one puts an optional field in sight.
    pub start: Option<&'static str>,
}

/// How a face offers a function.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    Function,
    Constructor,
    Method,
    Property,
    Static,
    Internal,
}

/// What the Workbench must know of a function to offer it as a step and to explain it.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Nature {
    /// It belongs to the mode or the session, which a document looks after itself, or no form can hold its
    /// arguments. So it is no step.
    Managed,
    /// It works only in a graph.
    NeedsGraph,
    /// It draws random numbers, or changes which are drawn.
    Random,
    /// It only moves the cells of its first argument about.
    Moves,
    /// It works element by element on its first two arguments, which broadcast.
    Broadcasts,
    /// It gives its first argument in another dtype.
    Casts,
    /// Each cell of its result combines cells of the one or two tensors that come first.
    Combines,
}

/// What `#[function(...)]` can say.
impl Function {
    pub const fn new(
        names: &'static [&'static str],
        parameters: &'static [Parameter],
        returns: fn() -> Type,
        run: fn(&mut [Value]) -> Result<Value>,
    ) -> Function {
        Function {
            names,
            parameters,
            returns,
            run,
            summary: "",
            example: "",
            form: Form::Function,
            python_only: false,
            nature: None,
            step: None,
            shortcut: None,
            module: None,
        }
    }

    pub const fn documented(self, summary: &'static str, example: &'static str) -> Function {
        Function { summary, example, ..self }
    }

    /// It makes an object of the class that it returns.
    pub const fn constructor(self) -> Function {
        Function { form: Form::Constructor, ..self }
    }

    /// It is named `Class.name`, and its first parameter is `this`.
    pub const fn method(self) -> Function {
        Function { form: Form::Method, ..self }
    }

    /// It is named `Class.name`, and its only parameter is `this`.
    pub const fn property(self) -> Function {
        Function { form: Form::Property, ..self }
    }

    /// It is named `Class.name`, and takes no object.
    pub const fn class_function(self) -> Function {
        Function { form: Form::Static, ..self }
    }

    /// The faces call it for their own ends, and do not offer it.
    pub const fn internal(self) -> Function {
        Function { form: Form::Internal, ..self }
    }

    /// JavaScript does not get it.
    pub const fn python(self) -> Function {
        Function { python_only: true, ..self }
    }

    pub const fn nature(self, nature: Nature) -> Function {
        Function { nature: Some(nature), ..self }
    }

    pub const fn step(self, name: &'static str) -> Function {
        Function { step: Some(name), ..self }
    }

    pub const fn module(self, module: Module) -> Function {
        Function { module: Some(module.name), ..self }
    }

    pub const fn shortcut(self, shortcut: Shortcut) -> Function {
        Function { shortcut: Some(shortcut), ..self }
    }
}
