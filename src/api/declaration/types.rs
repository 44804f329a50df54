//! The types of parameters and results, in terms that each face can spell in its own language.

use std::rc::Rc;

use serde::Serialize;

use crate::api::call::{Class, OfClass, Value};
use crate::op::Word;
use crate::runtime::Variable;
use crate::tensor::{DType, PartialShape, Result, Tensor};

#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "is", content = "of", rename_all = "snake_case")]
#[allow(clippy::enum_variant_names, reason = "DType is the name everywhere")]
pub enum Type {
    Any,
    None,
    /// An argument for distribution, compilers or experiments, which takes only its default.
    Refused,
    Bool,
    Int,
    /// One integer, or several.
    Ints,
    Float,
    /// A plain number, and never a tensor.
    Number,
    Text,
    /// One of these words.
    Choice(Vec<&'static str>),
    #[serde(rename = "dtype")]
    DType,
    /// Anything that converts to a tensor.
    TensorLike,
    /// The same, where plain numbers are integers.
    Indices,
    Shape,
    PartialShape,
    /// What stands between square brackets.
    Index,
    Feeds,
    /// An object of the class that has this name.
    Object(&'static str),
    /// A `with` block, and the value that it is given.
    Block(Box<Type>),
    List(Box<Type>),
    Tuple(Vec<Type>),
    /// A named tuple.
    Record(Vec<(&'static str, Type)>),
    Dict,
    /// These leaves in any nest of lists, tuples and dicts.
    Nest(Box<Type>),
    /// A nest whose structure the function's result has too. It stands for both.
    Mirrored(Box<Type>),
    Union(Vec<Type>),
    /// A function of the user's: its parameters and its result.
    Callable(Vec<Type>, Box<Type>),
    /// Whether the first argument has this type.
    Test(Box<Type>),
}

impl Type {
    pub const TENSOR: Type = Type::Object("Tensor");
    pub const VARIABLE: Type = Type::Object("Variable");
    pub const RAGGED: Type = Type::Object("RaggedTensor");

    pub fn of<T: Typed>() -> Type {
        T::declared()
    }

    pub fn list(self) -> Type {
        Type::List(Box::new(self))
    }

    pub fn nest(self) -> Type {
        Type::Nest(Box::new(self))
    }

    pub fn mirrored(self) -> Type {
        Type::Mirrored(Box::new(self))
    }

    pub fn or(self, other: Type) -> Type {
        match self {
            Type::Union(members) => Type::Union([members, vec![other]].concat()),
            _ => Type::Union(vec![self, other]),
        }
    }

    pub fn callable(parameters: Vec<Type>, result: Type) -> Type {
        Type::Callable(parameters, Box::new(result))
    }

    /// Whether it is a ragged tensor or has one among its members or items.
    pub fn admits_ragged(&self) -> bool {
        match self {
            Type::List(item) => item.admits_ragged(),
            Type::Union(members) => members.contains(&Type::RAGGED),
            _ => *self == Type::RAGGED,
        }
    }

    /// The type in one word, which chooses its field in the Workbench.
    pub fn kind(&self) -> String {
        let word = match self {
            Type::None => "none",
            Type::Bool | Type::Test(_) => "bool",
            Type::Int => "int",
            Type::Ints => "ints",
            Type::Float => "float",
            Type::Text | Type::Choice(_) => "text",
            Type::DType => "dtype",
            Type::TensorLike | Type::Object("Tensor") => "tensor",
            Type::Indices => "indices",
            Type::Shape => "shape",
            Type::PartialShape | Type::Object("TensorShape") => "partial_shape",
            Type::Index => "index",
            Type::Feeds => "feeds",
            Type::Object(class) => class,
            Type::Block(_) => "Scope",
            Type::List(item) => match **item {
                Type::TensorLike | Type::Object("Tensor") => "tensors",
                Type::Union(_) if item.admits_ragged() => "tensors",
                Type::Object(class) => return format!("{class}[]"),
                _ => "any",
            },
            Type::Union(members) => match &members[..] {
                // A field can hold neither of these, so it is that of the other member.
                [only, Type::None | Type::Callable(..)] => return only.kind(),
                [only @ (Type::TensorLike | Type::Indices), Type::Object("RaggedTensor")] => {
                    return only.kind();
                }
                _ => "any",
            },
            _ => "any",
        };
        word.into()
    }
}

/// A Rust type that can be a parameter or a result.
pub trait Typed {
    fn declared() -> Type;
}

macro_rules! typed {
    ($($rust:ty => $declared:expr),* $(,)?) => {$(
        impl Typed for $rust {
            fn declared() -> Type {
                $declared
            }
        }
    )*};
}

typed! {
    () => Type::None,
    Value => Type::Any,
    &Value => Type::Any,
    bool => Type::Bool,
    i64 => Type::Int,
    usize => Type::Int,
    f64 => Type::Float,
    &str => Type::Text,
    String => Type::Text,
    DType => Type::DType,
    PartialShape => Type::PartialShape,
    Tensor => Type::TENSOR,
    Rc<Variable> => Type::VARIABLE,
}

impl<T: OfClass> Typed for Rc<T> {
    fn declared() -> Type {
        match T::CLASS {
            Class::Scope => Type::Block(Box::new(Type::None)),
            class => Type::Object(class.name()),
        }
    }
}

impl<W: Word> Typed for W {
    fn declared() -> Type {
        Type::Choice(W::ALL.iter().map(|&(_, word)| word).collect())
    }
}

impl<T: Typed> Typed for Vec<T> {
    fn declared() -> Type {
        T::declared().list()
    }
}

/// As in TensorFlow's own annotations, None is not part of the type. A parameter's default shows it.
impl<T: Typed> Typed for Option<T> {
    fn declared() -> Type {
        T::declared()
    }
}

impl<T: Typed> Typed for Result<T> {
    fn declared() -> Type {
        T::declared()
    }
}
