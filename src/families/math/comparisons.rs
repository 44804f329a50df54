//! Comparing tensors that broadcast.

use tensorpad_kernels::Binary;

use crate::api::prelude::*;
use crate::op::elementwise::{REALS, infer_zip, pair, stretched_pair, zip};
use crate::op::{Call, Compute, Forward, Kernel, Term, Types};
use crate::tensor::{PartialShape, Spec, UNKNOWN, shape};

pub static FUNCTIONS: Functions =
    functions![Comparisons: equal, not_equal, less, less_equal, greater, greater_equal];

/// Whether x == y, element by element.
///
/// ```python
/// tf.equal([1, 2, 3], 2)  # [False, True, False]
/// ```
#[function("equal", "math.equal", nature = Nature::Broadcasts)]
fn equal(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&EQUAL, &[&x, &y], (), &name)
}

/// Whether x != y, element by element.
///
/// ```python
/// tf.not_equal([1, 2, 3], 2)  # [True, False, True]
/// ```
#[function("not_equal", "math.not_equal", nature = Nature::Broadcasts)]
fn not_equal(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&NOT_EQUAL, &[&x, &y], (), &name)
}

/// Whether x < y, element by element.
///
/// ```python
/// tf.less([1, 2, 3], 2)  # [True, False, False]
/// ```
#[function("less", "math.less", nature = Nature::Broadcasts)]
fn less(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&LESS, &[&x, &y], (), &name)
}

/// Whether x <= y, element by element.
///
/// ```python
/// tf.less_equal([1, 2, 3], 2)  # [True, True, False]
/// ```
#[function("less_equal", "math.less_equal", nature = Nature::Broadcasts)]
fn less_equal(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&LESS_EQUAL, &[&x, &y], (), &name)
}

/// Whether x > y, element by element.
///
/// ```python
/// tf.greater([1, 2, 3], 2)  # [False, False, True]
/// ```
#[function("greater", "math.greater", nature = Nature::Broadcasts)]
fn greater(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&GREATER, &[&x, &y], (), &name)
}

/// Whether x >= y, element by element.
///
/// ```python
/// tf.greater_equal([1, 2, 3], 2)  # [False, True, True]
/// ```
#[function("greater_equal", "math.greater_equal", nature = Nature::Broadcasts)]
fn greater_equal(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&GREATER_EQUAL, &[&x, &y], (), &name)
}

const fn ordering(name: &'static str, kernel: Kernel) -> Forward {
    static OPERANDS: [(&str, &Types); 2] = pair(&REALS);
    Op::pure(name, &OPERANDS, |call| infer_zip(DType::Bool, call), kernel)
}

pub static LESS: Op = ordering("Less", |call| zip(call, Binary::Less)).without_gradient();

pub static LESS_EQUAL: Op = ordering("LessEqual", |call| zip(call, Binary::LessEqual)).without_gradient();

pub static GREATER: Op = ordering("Greater", |call| zip(call, Binary::Greater)).without_gradient();

pub static GREATER_EQUAL: Op =
    ordering("GreaterEqual", |call| zip(call, Binary::GreaterEqual)).without_gradient();

static EQUATABLE: Types = Types::any("T").without_kernel("resource");

pub static EQUAL: Op = Op::pure(
    "Equal",
    &pair(&EQUATABLE),
    |call| infer_zip(DType::Bool, call),
    |call| equality(call, Binary::Equal),
)
.without_gradient();

pub static NOT_EQUAL: Op = Op::pure(
    "NotEqual",
    &pair(&EQUATABLE),
    |call| infer_zip(DType::Bool, call),
    |call| equality(call, Binary::NotEqual),
)
.without_gradient();

/// Python's `==`, for which shapes that do not broadcast are simply unequal.
pub static EQUAL_OPERATOR: Op = Op {
    compute: Compute::One { infer: infer_operator, kernel: |call| operator(call, Binary::Equal) },
    ..EQUAL
};

pub static NOT_EQUAL_OPERATOR: Op = Op {
    compute: Compute::One { infer: infer_operator, kernel: |call| operator(call, Binary::NotEqual) },
    ..NOT_EQUAL
};

fn infer_operator(call: &Call) -> Result<Spec> {
    let inferred = infer_zip(DType::Bool, call);
    let (left, right) = (call.shape(0), call.shape(1));
    let may_clash = (1..=left.rank().min(right.rank()).unwrap_or(0) as i64).any(|from_end| {
        let (left, right) = (left.dim(-from_end), right.dim(-from_end));
        left.min(right) == UNKNOWN && !matches!(left.max(right), UNKNOWN | 1)
    });
    Ok(match inferred {
        _ if may_clash => Spec::new(DType::Bool, PartialShape::UNKNOWN_RANK),
        Ok(spec) => spec,
        Err(_) => Spec::new(DType::Bool, PartialShape::SCALAR),
    })
}

fn operator(call: &Call, op: Binary) -> Result<Array> {
    match shape::broadcast(call.array(0).shape(), call.array(1).shape()) {
        Ok(_) => equality(call, op),
        Err(_) => Array::number(DType::Bool, u8::from(op == Binary::NotEqual).into()),
    }
}

fn equality(call: &Call, op: Binary) -> Result<Array> {
    let when_unequal = op == Binary::NotEqual;
    if call.dtype(0) != DType::String {
        return zip(call, op);
    }
    let [left, right] = stretched_pair(call)?;
    Array::build(DType::Bool, left.shape().to_vec(), |out| {
        for (index, out) in out.iter_mut().enumerate() {
            *out = u8::from((left.string(index) != right.string(index)) == when_unequal);
        }
        Ok(())
    })
}

impl Term {
    pub fn equal(self, other: Term) -> Term {
        self.binary(&EQUAL, other)
    }

    pub fn not_equal(self, other: Term) -> Term {
        self.binary(&NOT_EQUAL, other)
    }

    pub fn less(self, other: Term) -> Term {
        self.binary(&LESS, other)
    }

    pub fn greater(self, other: Term) -> Term {
        self.binary(&GREATER, other)
    }

    pub fn greater_equal(self, other: Term) -> Term {
        self.binary(&GREATER_EQUAL, other)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "equal",
            &[("[1, 2, 3], 2", "bool [False, True, False]"), ("['a', 'b'], 'b'", "bool [False, True]")],
        );
        check("not_equal", &[("[1, 2, 3], 2", "bool [True, False, True]")]);
        check(
            "less",
            &[
                ("[1, 2, 3], 2", "bool [True, False, False]"),
                ("[1, 2], [1, 2, 3]", "InvalidArgumentError: Incompatible shapes"),
            ],
        );
        check("less_equal", &[("[1, 2, 3], 2", "bool [True, True, False]")]);
        check("greater", &[("[1, 2, 3], 2", "bool [False, False, True]")]);
        check("greater_equal", &[("[1, 2, 3], 2", "bool [False, True, True]")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("less", &[("[None, 1]", "[1.0, 2.0]", "(None, 2)")]);
    }
}
