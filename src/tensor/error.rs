//! Errors as data: TensorFlow's class and words, and the fields from which the page draws them.

use std::fmt;

use serde::Serialize;

use super::serialized::rounded;
use super::{DType, PartialShape, Spec};

pub type Result<T> = std::result::Result<T, Error>;

/// The exception that TensorFlow raises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorClass {
    Assertion,
    Attribute,
    Index,
    Key,
    Lookup,
    NotImplemented,
    Overflow,
    Runtime,
    Type,
    Value,
    ZeroDivision,
    FailedPrecondition,
    InaccessibleTensor,
    Internal,
    InvalidArgument,
    NotFound,
    OperatorNotAllowedInGraph,
    OutOfRange,
    ResourceExhausted,
    Unimplemented,
    Unknown,
    /// TensorFlow has this, and Tensorpad does not.
    NotInTensorpad,
    /// Functions that the core calls were nested too deeply.
    Recursion,
    /// A file is damaged.
    DataLoss,
}

impl ErrorClass {
    /// The class's name without its `Error`.
    pub(crate) fn stem(self) -> &'static str {
        match self {
            Self::Assertion => "Assertion",
            Self::Attribute => "Attribute",
            Self::Index => "Index",
            Self::Key => "Key",
            Self::Lookup => "Lookup",
            Self::NotImplemented => "NotImplemented",
            Self::Overflow => "Overflow",
            Self::Runtime => "Runtime",
            Self::Type => "Type",
            Self::Value => "Value",
            Self::ZeroDivision => "ZeroDivision",
            Self::FailedPrecondition => "FailedPrecondition",
            Self::InaccessibleTensor => "InaccessibleTensor",
            Self::Internal => "Internal",
            Self::InvalidArgument => "InvalidArgument",
            Self::NotFound => "NotFound",
            Self::DataLoss => "DataLoss",
            Self::OperatorNotAllowedInGraph => "OperatorNotAllowedInGraph",
            Self::OutOfRange => "OutOfRange",
            Self::ResourceExhausted => "ResourceExhausted",
            Self::Unimplemented => "Unimplemented",
            Self::Unknown => "Unknown",
            Self::NotInTensorpad => "NotInTensorpad",
            Self::Recursion => "Recursion",
        }
    }
}

/// What was at fault, in a form that can be drawn. `docs/boundary.md` says what each means.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Fault {
    Rank {
        left: PartialShape,
        right: PartialShape,
    },
    Dimension {
        left: PartialShape,
        right: PartialShape,
        left_axis: usize,
        right_axis: usize,
    },
    Broadcast {
        left: PartialShape,
        right: PartialShape,
        left_axis: usize,
        right_axis: usize,
    },
    ElementCount {
        left: PartialShape,
        right: PartialShape,
    },
    RequiredRank {
        shape: PartialShape,
        least: usize,
        most: Option<usize>,
    },
    Axis {
        shape: PartialShape,
        #[serde(serialize_with = "rounded")]
        axis: i64,
    },
    Index {
        shape: PartialShape,
        axis: usize,
        #[serde(serialize_with = "rounded")]
        index: i64,
    },
    #[serde(rename = "dtype_mismatch")]
    DTypeMismatch {
        expected: DType,
        actual: DType,
    },
    #[serde(rename = "dtype_refused")]
    DTypeRefused {
        actual: DType,
        allowed: Vec<DType>,
    },
    NeedsGraph,
    NeedsSession,
    Unfed {
        name: String,
    },
    Uninitialized {
        name: String,
    },
}

/// What went wrong, where each face has its own words for it or its own way out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum ErrorKind {
    /// A function that the face passed has thrown, and the face throws the same again.
    Thrown,
    /// The arguments do not fit the function's parameters.
    Binding {
        function: &'static str,
        parameters: Vec<&'static str>,
        problem: BindingProblem,
    },
    NotADtype,
    NoneAsTensor,
    MixedDtypes,
    EvalWhenEager,
    NoDefaultSession,
    BadFeeds,
    OutOfMemory,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "name", content = "argument", rename_all = "snake_case")]
pub enum BindingProblem {
    /// How many arguments were given.
    TooMany(usize),
    Unexpected(String),
    Repeated(String),
    Missing(&'static str),
}

#[derive(Clone, Debug)]
pub struct ErrorData {
    pub class: ErrorClass,
    /// TensorFlow's words for the cause.
    pub message: String,
    /// What TensorFlow's Python says instead, where that is an accident of its code and names no cause.
    pub python_message: Option<String>,
    /// What TensorFlow's runtime prints before and after the cause.
    pub frame: Option<(String, String)>,
    /// The way out, in our words.
    pub hint: Option<&'static str>,
    /// The op that failed and its inputs. `apply` fills these in.
    pub op: Option<&'static str>,
    pub operands: Vec<Spec>,
    pub fault: Option<Fault>,
    pub kind: Option<ErrorKind>,
}

/// Any failure. It is one pointer wide, so that every `Result` stays small.
#[derive(Clone, Debug)]
pub struct Error(Box<ErrorData>);

impl Error {
    #[cold]
    pub fn new(class: ErrorClass, message: fmt::Arguments) -> Error {
        let message = fmt::format(message);
        Error(Box::new(ErrorData {
            class,
            message,
            frame: None,
            hint: None,
            op: None,
            operands: Vec::new(),
            fault: None,
            kind: None,
            python_message: None,
        }))
    }

    pub fn at(mut self, fault: Fault) -> Error {
        self.fault = Some(fault);
        self
    }

    pub fn of_kind(mut self, kind: ErrorKind) -> Error {
        self.kind = Some(kind);
        self
    }

    pub fn in_python(mut self, message: impl Into<String>) -> Error {
        self.python_message = Some(message.into());
        self
    }

    pub fn hint(mut self, hint: &'static str) -> Error {
        self.hint = Some(hint);
        self
    }

    /// The same fault under another class and other words.
    pub fn reworded(mut self, other: Error) -> Error {
        self.class = other.class;
        self.frame = None;
        self.python_message = other.0.python_message;
        self.message = other.0.message;
        self
    }

    /// Whether TensorFlow's Python code would catch this as a `TypeError` or a `ValueError`.
    pub fn is_type_or_value(&self) -> bool {
        matches!(self.class, ErrorClass::Type | ErrorClass::Value)
    }
}

impl std::ops::Deref for Error {
    type Target = ErrorData;

    fn deref(&self) -> &ErrorData {
        &self.0
    }
}

impl std::ops::DerefMut for Error {
    fn deref_mut(&mut self) -> &mut ErrorData {
        &mut self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}Error: {}", self.class.stem(), self.message)
    }
}

impl std::error::Error for Error {}

impl From<std::collections::TryReserveError> for Error {
    fn from(_: std::collections::TryReserveError) -> Error {
        Error::out_of_memory(format_args!("memory for this operation"))
    }
}

impl Error {
    pub fn out_of_memory(wanted: fmt::Arguments) -> Error {
        Error::new(ErrorClass::ResourceExhausted, format_args!("OOM when allocating {wanted}"))
            .of_kind(ErrorKind::OutOfMemory)
            .hint("One tensor holds under 2 GiB, and all together under 4 GiB.")
    }
}

/// An [`Error`] of a class, with a formatted message: `error!(Value, "{x} is odd")`.
macro_rules! error {
    ($class:ident, $($message:tt)*) => {
        $crate::tensor::Error::new($crate::tensor::ErrorClass::$class, format_args!($($message)*))
    };
}

/// Returns an [`error!`].
macro_rules! bail {
    ($($error:tt)*) => {
        return Err($crate::tensor::error!($($error)*))
    };
}

pub(crate) use {bail, error};
