//! The core's errors, without the means to make or change one.

use std::fmt;

use crate::tensor::{self, ErrorClass};

/// What every fallible function of this crate returns.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure, with TensorFlow's class and words. After one, every tensor and variable is as it was.
///
/// ```
/// use tensorpad::{ErrorClass, call};
///
/// let error = call("matmul", ([[1.0, 2.0]], [[1.0, 2.0]])).unwrap_err();
/// assert_eq!(error.class(), ErrorClass::InvalidArgument);
/// assert_eq!(error.message(), "Matrix size-incompatible: In[0]: [1,2], In[1]: [1,2]");
/// assert_eq!(error.op(), Some("MatMul"));
/// assert_eq!(error.hint(), Some("The left matrix needs as many columns as the right one has rows."));
/// ```
#[derive(Clone)]
pub struct Error(pub(super) tensor::Error);

impl Error {
    /// The exception that TensorFlow raises.
    pub fn class(&self) -> ErrorClass {
        self.0.class
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The way out, where the cause does not show it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint
    }

    /// TensorFlow's name for the op that failed, if one did.
    pub fn op(&self) -> Option<&str> {
        self.0.op
    }
}

#[doc(hidden)]
impl From<tensor::Error> for Error {
    fn from(error: tensor::Error) -> Error {
        Error(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}Error: {}", self.class().stem(), self.message())
    }
}

/// With the hint, since this is what `unwrap` and a failing `main` show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self}")?;
        self.hint().map_or(Ok(()), |hint| write!(f, "\n{hint}"))
    }
}

impl std::error::Error for Error {}
