//! The product of a sparse matrix and a dense one.

use tensorpad_kernels::{Binary, Unary};

use super::add::SparseOrDense;
use super::entries::{Entries, INT64, dense_size, picked, put};
use super::tensor::SparseTensor;
use crate::api::prelude::*;
use crate::families::array::rows::take;
use crate::families::array::transpose::TRANSPOSE;
use crate::op::elementwise::{combine, map_to};
use crate::op::{Backward, Call, Term, Types, attributes, shape_argument};
use crate::tensor::{PartialShape, Spec};

pub static FUNCTIONS: Functions = functions![Sparse: sparse_dense_matmul];

/// How many products are held at once.
const SCRATCH: usize = 1 << 14;

/// The product of two matrices, of which one is sparse. The result is dense.
///
/// ```python
/// tf.sparse.sparse_dense_matmul(tf.SparseTensor([[0, 1]], [7], [2, 2]), [[1], [2]])  # [[14], [0]]
/// ```
#[function(
    "sparse.sparse_dense_matmul",
    "compat.v1.sparse.matmul",
    "compat.v1.sparse_tensor_dense_matmul",
    step = "product"
)]
fn sparse_dense_matmul(
    sp_a: SparseOrDense,
    #[start("[[1], [2], [3]]")] b: SparseOrDense,
    #[default(false)] adjoint_a: bool,
    #[default(false)] adjoint_b: bool,
    name: Name,
) -> Result<Tensor> {
    let Some(sparse) = b.as_object::<SparseTensor>() else {
        return product(&*SparseTensor::of(&sp_a)?, &b, Adjoints { adjoint_a, adjoint_b }, &name);
    };
    if sp_a.as_object::<SparseTensor>().is_some() {
        bail!(Type, "Only one of the two matrices may be sparse. Pass the other through tf.sparse.to_dense.");
    }
    // As in TensorFlow, the operands are swapped by transposing, although that conjugates complex ones.
    let swapped =
        term(&product(&sparse, &sp_a, Adjoints { adjoint_a: !adjoint_b, adjoint_b: !adjoint_a }, "")?);
    transposed(swapped).tensor()
}

fn product(a: &SparseTensor, b: &Value, attrs: Adjoints, name: &str) -> Result<Tensor> {
    let _scope = name_scope(name, MATMUL.name)?;
    let b = b.tensor_beside(&a.values.clone().into(), "b")?;
    apply(&MATMUL, &[&a.indices, &a.values, &a.dense_shape, &b], attrs, "")
}

fn transposed(matrix: Term) -> Term {
    let axes = matrix.ints(&[1, 0]);
    matrix.apply_as("transpose", &TRANSPOSE, &[axes], ())
}

attributes! { Adjoints { adjoint_a: bool, adjoint_b: bool } }

static FACTORS: Types = Types::any("T").without_kernel(
    "int8, int16, int64, uint8, uint16, uint32, uint64, bool, string, resource, qint8, quint8, qint32, qint16, quint16",
);

static MATMUL: Op<Adjoints> = Op::pure(
    "SparseTensorDenseMatMul",
    &[
        ("a_indices", &Types::of("Tindices", "int64")),
        ("a_values", &FACTORS),
        ("a_shape", &INT64),
        ("b", &FACTORS),
    ],
    infer,
    kernel,
)
.with_gradient(gradient);

impl Adjoints {
    /// The axes of `a` and of `b` that the product sums over.
    fn inner_axes(&self) -> (usize, usize) {
        (usize::from(!self.adjoint_a), usize::from(self.adjoint_b))
    }
}

fn infer(call: &Call<Adjoints>) -> Result<Spec> {
    let (a, b) = (shape_argument(call, 2)?.with_rank(2)?, call.shape(3).with_rank(2)?);
    let (inner_a, inner_b) = call.attrs.inner_axes();
    if a[inner_a] != b[inner_b] && a[inner_a].min(b[inner_b]) >= 0 {
        bail!(Value, "Dimensions must be equal, but are {} and {}", a[inner_a], b[inner_b]);
    }
    Ok(Spec::new(call.dtype(1), vec![a[1 - inner_a], b[1 - inner_b]]))
}

fn kernel(call: &Call<Adjoints>) -> Result<Array> {
    call.check_rank(3, 2, Some(2), "Tensor 'b' is not a matrix")?;
    let (Entries { indices, values, dims }, b) = (Entries::read(call, [0, 1, 2])?, call.array(3));
    if dims.len() != 2 {
        bail!(InvalidArgument, "Tensor 'a_shape' must have 2 elements");
    }
    let (inner_a, inner_b) = call.attrs.inner_axes();
    let (rows, inner, columns) = (dims[1 - inner_a], b.shape()[inner_b], b.shape()[1 - inner_b]);
    if dims[inner_a] != inner {
        bail!(
            InvalidArgument,
            "Cannot multiply A and B because inner dimension does not match: {} vs. {inner}.  Did you forget a \
             transpose?  Dimensions of A: [{}, {}).  Dimensions of B: {}",
            dims[inner_a],
            dims[0],
            dims[1],
            PartialShape::from(b.shape())
        );
    }
    dense_size(&[rows, columns])?;
    // As in TensorFlow, half precision is summed in float32.
    let wide = if values.dtype().width() == 2 { DType::Float32 } else { values.dtype() };
    let mut sums = Array::zeros(wide, vec![rows, columns])?;
    if sums.is_empty() || b.is_empty() {
        return sums.cast(values.dtype());
    }
    let (mut factors, mut b) = (values.cast(wide)?.reshaped(vec![values.len() as i64, 1]), b.cast(wide)?);
    let conjugated =
        |array: Array| if wide.is_complex() { map_to(wide, &array, Unary::Conj) } else { Ok(array) };
    if call.attrs.adjoint_a {
        factors = conjugated(factors)?;
    }
    if call.attrs.adjoint_b {
        let flat = b.reshaped(vec![inner * columns]);
        let flipped = take(&flat, 0, inner * columns, &mut |at| at % columns * inner + at / columns)?;
        b = conjugated(flipped.reshaped(vec![inner, columns]))?;
    }
    let step = SCRATCH.div_ceil(columns as usize);
    for first in (0..indices.count).step_by(step) {
        let entries: Vec<u32> = (first..indices.count.min(first + step)).map(|entry| entry as u32).collect();
        let (mut sources, mut targets) = (Vec::new(), Vec::new());
        for &entry in &entries {
            let checked = |letter: char, axis: usize, size: i64| match indices.at(entry as usize)[axis] {
                at if (0..size).contains(&at) => Ok(at as u32),
                at => Err(error!(
                    InvalidArgument,
                    "{letter} ({at}) from index[{entry},{axis}] out of bounds (>={size})"
                )),
            };
            sources.push(checked('k', inner_a, inner)?);
            targets.push(checked('m', 1 - inner_a, rows)?);
        }
        let products = combine(&picked(&factors, &entries)?, &picked(&b, &sources)?, Binary::Mul)?;
        sums = put(sums, &targets, &products, Some(Binary::Add))?;
    }
    sums.cast(values.dtype())
}

fn gradient(backward: &Backward<Adjoints>, input: usize) -> Term {
    let (&Adjoints { adjoint_a, adjoint_b }, grad) = (backward.attrs, backward.grad());
    let adjoint = |matrix: Term| if adjoint_b { transposed(matrix).conj() } else { matrix };
    match input {
        1 => {
            let inner = i64::from(!adjoint_a);
            let along = |axis: i64| backward.input(0).gather(grad.int(axis), 1, 0);
            let of_b = adjoint(backward.input(3)).gather(along(inner), 0, 0);
            let dots = (grad.clone().gather(along(1 - inner), 0, 0) * of_b.conj()).sum(grad.int(1), false);
            if adjoint_a { dots.conj() } else { dots }
        }
        3 => {
            let attrs = Adjoints { adjoint_a: !adjoint_a, adjoint_b: false };
            adjoint(backward.input(0).apply(&MATMUL, &[backward.input(1), backward.input(2), grad], attrs))
        }
        _ => backward.nothing(),
    }
}
