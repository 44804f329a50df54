//! Operations on booleans, and tests of single numbers.

use tensorpad_kernels::{Binary, Unary};

use crate::api::prelude::*;
use crate::op::elementwise::{BOOL, FLOATS, map, map_to, pair, zip};
use crate::op::{Forward, Kernel, Types};
use crate::tensor::Spec;

pub static FUNCTIONS: Functions =
    functions![Comparisons: logical_and, logical_or, logical_xor, logical_not, is_nan, is_inf, is_finite];

/// Whether both are true, element by element.
///
/// ```python
/// tf.logical_and([True, True, False], [True, False, False])  # [True, False, False]
/// ```
#[function("logical_and", "math.logical_and", nature = Nature::Broadcasts)]
fn logical_and(
    #[start("[True, False]")] x: TensorLike,
    #[start("[True, False]")] y: TensorLike,
    name: Name,
) -> Result<Tensor> {
    call_op(&LOGICAL_AND, &[&x, &y], (), &name)
}

/// Whether either is true, element by element.
///
/// ```python
/// tf.logical_or([True, True, False], [True, False, False])  # [True, True, False]
/// ```
#[function("logical_or", "math.logical_or", nature = Nature::Broadcasts)]
fn logical_or(
    #[start("[True, False]")] x: TensorLike,
    #[start("[True, False]")] y: TensorLike,
    name: Name,
) -> Result<Tensor> {
    call_op(&LOGICAL_OR, &[&x, &y], (), &name)
}

/// Whether just one is true, element by element.
///
/// ```python
/// tf.math.logical_xor([True, True, False], [True, False, False])  # [False, True, False]
/// ```
#[function("math.logical_xor", "compat.v1.logical_xor", nature = Nature::Broadcasts)]
fn logical_xor(
    #[start("[True, False]")] x: TensorLike,
    #[start("[True, False]")] y: TensorLike,
    #[default("LogicalXor")] name: Name,
) -> Result<Tensor> {
    exclusive_or(&x, &y, &name)
}

pub fn exclusive_or(x: &Value, y: &Value, name: &str) -> Result<Tensor> {
    let either = call_op(&LOGICAL_OR, &[x, y], (), "")?;
    let not_both = apply(&LOGICAL_NOT, &[&call_op(&LOGICAL_AND, &[x, y], (), "")?], (), "")?;
    apply(&LOGICAL_AND, &[&either, &not_both], (), name)
}

/// Whether each element is false.
///
/// ```python
/// tf.logical_not([True, False])  # [False, True]
/// ```
#[function("logical_not", "math.logical_not")]
fn logical_not(#[start("[True, False]")] x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&LOGICAL_NOT, &[&x], (), &name)
}

/// Whether each element is NaN.
///
/// ```python
/// tf.math.is_nan([1.0, float("inf"), float("nan")])  # [False, False, True]
/// ```
#[function("math.is_nan", "compat.v1.is_nan", "compat.v1.debugging.is_nan")]
fn is_nan(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&IS_NAN, &[&x], (), &name)
}

/// Whether each element is infinite.
///
/// ```python
/// tf.math.is_inf([1.0, float("inf"), float("nan")])  # [False, True, False]
/// ```
#[function("math.is_inf", "compat.v1.is_inf", "compat.v1.debugging.is_inf")]
fn is_inf(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&IS_INF, &[&x], (), &name)
}

/// Whether each element is neither infinite nor NaN.
///
/// ```python
/// tf.math.is_finite([1.0, float("inf"), float("nan")])  # [True, False, False]
/// ```
#[function("math.is_finite", "compat.v1.is_finite", "compat.v1.debugging.is_finite")]
fn is_finite(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&IS_FINITE, &[&x], (), &name)
}

pub static LOGICAL_AND: Op =
    Op::zipping("LogicalAnd", &pair(&BOOL), |call| zip(call, Binary::And)).without_gradient();

pub static LOGICAL_OR: Op =
    Op::zipping("LogicalOr", &pair(&BOOL), |call| zip(call, Binary::Or)).without_gradient();

pub static LOGICAL_NOT: Op =
    Op::mapping("LogicalNot", &[("x", &BOOL)], |call| map(call, Unary::Not)).without_gradient();

const fn testing(name: &'static str, kernel: Kernel) -> Forward {
    static OPERAND: [(&str, &Types); 1] = [("x", &FLOATS)];
    Op::pure(name, &OPERAND, |call| Ok(Spec::new(DType::Bool, call.shape(0))), kernel)
}

pub static IS_NAN: Op =
    testing("IsNan", |call| map_to(DType::Bool, call.array(0), Unary::IsNan)).without_gradient();

pub static IS_INF: Op =
    testing("IsInf", |call| map_to(DType::Bool, call.array(0), Unary::IsInf)).without_gradient();

pub static IS_FINITE: Op =
    testing("IsFinite", |call| map_to(DType::Bool, call.array(0), Unary::IsFinite)).without_gradient();

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn results_and_errors() {
        check("logical_and", &[("[True, True, False], [True, False, False]", "bool [True, False, False]")]);
        check("logical_or", &[("[True, True, False], [True, False, False]", "bool [True, True, False]")]);
        check(
            "math.logical_xor",
            &[("[True, True, False], [True, False, False]", "bool [False, True, False]")],
        );
        check("logical_not", &[("[True, False]", "bool [False, True]")]);
        check("math.is_nan", &[("[1.0, 1e999]", "bool [False, False]")]);
        check("math.is_inf", &[("[1.0, 1e999]", "bool [False, True]")]);
        check(
            "math.is_finite",
            &[
                ("[1.0, 1e999]", "bool [True, False]"),
                ("1", "InvalidArgumentError: not in the list of allowed values"),
            ],
        );
        check(
            "core.operator",
            &[("'and', 6, 3", "int32 2"), ("'or', 6, 3", "int32 7"), ("'xor', 6, 3", "int32 5")],
        );
        check("core.unary_operator", &[("'invert', 6", "int32 -7")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("math.is_nan", &[("[None, 2]", "", "(None, 2)")]);
    }
}
