//! Sums, differences and products of tensors that broadcast.

use tensorpad_kernels::{self as kernels, Binary};

use super::division::REAL_DIV;
use super::two_operands::{FACTORS, difference_gradient, operands};
use crate::api::prelude::*;
use crate::api::shortcut::Shortcut;
use crate::families::strings::join::ADD_STRINGS;
use crate::families::tensors::cast::{CAST, Cast};
use crate::op::elementwise::{QUANTIZED, pair, zip};
use crate::op::{Call, Lanewise, Term, Types, pass_through};
use crate::runtime::builtin::identity::IDENTITY;
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Arithmetic: add, subtract, multiply, squared_difference, add_n];

/// Adds element by element, with broadcasting.
///
/// ```python
/// tf.add([[1, 2], [3, 4]], [10, 20])  # [[11, 22], [13, 24]]
/// ```
#[function("add", "math.add", nature = Nature::Broadcasts, shortcut = Shortcut::Binary(&ADD, Binary::Add))]
fn add(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    sum_of(&x, &y, &name)
}

pub fn sum_of(x: &Value, y: &Value, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, "Add")?;
    let [x, y] = operands(x, y)?;
    apply(if x.dtype() == DType::String { &ADD_STRINGS } else { &ADD }, &[&x, &y], (), &scope.name)
}

/// Subtracts element by element, with broadcasting.
///
/// ```python
/// tf.subtract([5, 7], 2)  # [3, 5]
/// ```
#[function(
    "subtract",
    "math.subtract",
    nature = Nature::Broadcasts, shortcut = Shortcut::Binary(&SUB, Binary::Sub)
)]
fn subtract(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&SUB, &[&x, &y], (), &name)
}

/// Multiplies element by element, with broadcasting.
///
/// ```python
/// tf.multiply([[1], [2]], [3, 4])  # [[3, 4], [6, 8]]
/// ```
#[function(
    "multiply",
    "math.multiply",
    nature = Nature::Broadcasts, shortcut = Shortcut::Binary(&MUL, Binary::Mul)
)]
fn multiply(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&MUL, &[&x, &y], (), &name)
}

/// The square of x - y, element by element.
///
/// ```python
/// tf.math.squared_difference([1, 5], 3)  # [4, 4]
/// ```
#[function("math.squared_difference", "compat.v1.squared_difference", nature = Nature::Broadcasts)]
fn squared_difference(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&SQUARED_DIFFERENCE, &[&x, &y], (), &name)
}

/// Adds a list of tensors of one shape.
///
/// ```python
/// tf.add_n([tf.constant([1, 2]), tf.constant([3, 4]), tf.constant([5, 6])])  # [9, 12]
/// ```
#[function("add_n", "math.add_n")]
fn add_n(inputs: TensorsLike, name: Unchecked<Name>) -> Result<Tensor> {
    let tensors = match (inputs.items(), inputs.as_array()) {
        (Some(items), _) => {
            let leader =
                items.iter().find(|item| item.inner_tensor_dtype().is_some()).unwrap_or(&Value::None);
            items.iter().map(|item| item.tensor_beside(leader, "")).collect::<Result<Vec<_>>>()?
        }
        (_, Some(array)) if array.rank() > 0 => inputs.rows()?,
        _ => Vec::new(),
    };
    let op = match &tensors[..] {
        [] => bail!(
            Value,
            "Inputs must be an iterable of at least one Tensor/IndexedSlices with the same dtype and shape."
        ),
        [only] if name.is_none() => return Ok(only.clone()),
        [_] => &IDENTITY,
        _ => &ADD_N,
    };
    apply(op, &tensors.iter().collect::<Vec<_>>(), (), &name.checked()?)
}

static ADDABLE: Types = Types::of(
    "T",
    "bfloat16, half, float, double, uint8, uint16, uint32, uint64, int8, int16, int32, int64, complex64, \
     complex128",
);

pub static ADD: Op = Op::zipping("AddV2", &pair(&ADDABLE), |call| zip(call, Binary::Add))
    .lanewise(Lanewise::Zip(Binary::Add))
    .with_gradient(|backward, input| backward.summed_to(input, backward.grad()));

static SUBTRACTABLE: Types = Types::of(
    "T",
    "bfloat16, half, float, double, uint8, int8, uint16, int16, int32, int64, complex64, complex128, uint32, \
     uint64",
);

pub static SUB: Op = Op::zipping("Sub", &pair(&SUBTRACTABLE), |call| zip(call, Binary::Sub))
    .lanewise(Lanewise::Zip(Binary::Sub))
    .with_gradient(|backward, input| difference_gradient(backward, input, backward.grad()));

static SQUARABLE: Types =
    Types::of("T", "bfloat16, half, float, double, int32, int64, complex64, complex128");

pub static SQUARED_DIFFERENCE: Op =
    Op::zipping("SquaredDifference", &pair(&SQUARABLE), |call| zip(call, Binary::SquaredDifference))
        .lanewise(Lanewise::Zip(Binary::SquaredDifference))
        .with_gradient(|backward, input| {
            difference_gradient(
                backward,
                input,
                backward.grad() * 2.0 * (backward.input(0) - backward.input(1)),
            )
        });

pub static MUL: Op = Op::zipping("Mul", &pair(&FACTORS), |call| zip(call, Binary::Mul))
    .lanewise(Lanewise::Zip(Binary::Mul))
    .with_gradient(|backward, input| {
        backward.summed_to(input, backward.grad() * backward.conj_input(1 - input))
    });

static SUMMANDS: Types = Types::of(
    "T",
    "float, double, int32, uint8, int16, int8, complex64, int64, qint8, quint8, qint32, bfloat16, qint16, \
     quint16, uint16, complex128, half, uint32, uint64, variant",
)
.without_kernel(QUANTIZED);

pub static ADD_N: Op = Op::pure(
    "AddN",
    &[("inputs*", &SUMMANDS)],
    |call| Ok(Spec::new(call.dtype(0), call.merged_shape()?)),
    add_n_kernel,
)
.with_gradient(pass_through);

fn add_n_kernel(call: &Call) -> Result<Array> {
    let (first, expected) = (call.array(0), call.shape(0));
    if let Some(index) = (1..call.inputs.len()).find(|&index| call.array(index).shape() != first.shape()) {
        let actual = call.shape(index);
        let error = error!(
            InvalidArgument,
            "Inputs to operation AddN of type AddN must have the same size and shape.  Input 0: {expected} != \
             input {index}: {actual}"
        );
        return Err(expected.blame(&actual, error));
    }
    first.rearranged(first.shape().to_vec(), &mut |total| {
        total.copy_from_slice(first.bytes());
        for index in 1..call.inputs.len() {
            kernels::binary_assign(Binary::Add, first.dtype().element(), total, call.array(index).bytes())?;
        }
        Ok(())
    })
}

macro_rules! operator {
    ($trait:ident, $method:ident, $op:ident) => {
        impl std::ops::$trait for Term {
            type Output = Term;
            fn $method(self, right: Term) -> Term {
                self.binary(&$op, right)
            }
        }

        impl std::ops::$trait<f64> for Term {
            type Output = Term;
            fn $method(self, right: f64) -> Term {
                let right = self.scalar(right);
                self.binary(&$op, right)
            }
        }

        impl std::ops::$trait<Term> for f64 {
            type Output = Term;
            fn $method(self, right: Term) -> Term {
                right.scalar(self).binary(&$op, right)
            }
        }
    };
}

operator!(Add, add, ADD);
operator!(Sub, sub, SUB);
operator!(Mul, mul, MUL);
operator!(Div, div, REAL_DIV);

/// With a boolean tensor on either side, `*` multiplies as int32 and gives booleans.
pub fn multiply_bools(left: &Value, right: &Value, name: &str) -> Result<Tensor> {
    let integers = |operand| call_op(&CAST, &[operand], Cast { dtype: DType::Int32 }, "");
    term(&apply(&MUL, &[&integers(left)?, &integers(right)?], (), name)?).cast(DType::Bool).tensor()
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "add",
            &[
                ("[[1], [2]], [10, 20]", "int32 [[11, 21], [12, 22]]"),
                ("[1, 2], [1, 2, 3]", "InvalidArgumentError: Incompatible shapes"),
            ],
        );
        check("subtract", &[("[5, 7], 2", "int32 [3, 5]")]);
        check("multiply", &[("[2, 3], [4, -1]", "int32 [8, -3]")]);
        check("math.squared_difference", &[("[1, 6], 3", "int32 [4, 9]")]);
        check(
            "add_n",
            &[
                ("[[1, 2], [3, 4], [5, 6]]", "int32 [9, 12]"),
                ("[[1, 2], [3]]", "InvalidArgumentError: must have the same size and shape"),
            ],
        );
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("add", &[("[None, 1]", "[1.0, 2.0]", "(None, 2)")]);
        check_inferred("multiply", &[("[3]", "[1.0, 2.0]", "ValueError: Dimensions must be equal")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("add", "[[1.0], [2.0]], [0.5, 3.0]");
        check_gradient("subtract", "[[1.0], [2.0]], [0.5, 3.0]");
        check_gradient("multiply", "[[1.0], [2.0]], [0.5, 3.0]");
        check_gradient("math.squared_difference", "[[1.0], [2.0]], [0.5, 3.0]");
    }
}
