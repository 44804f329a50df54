//! Fourier transforms along the last axis.

use tensorpad_kernels as kernels;

use crate::api::prelude::*;
use crate::families::linalg::stage::with_tail;
use crate::op::{Backward, Call, Inputs, Term, Types};
use crate::tensor::{Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Complex: fft, ifft, rfft, irfft];

/// The discrete Fourier transform of each row of complex numbers.
///
/// ```python
/// z = tf.complex([1.0, 2.0, 3.0, 4.0], 0.0)
/// tf.math.real(tf.signal.fft(z))  # [10.0, -2.0, -2.0, -2.0]
/// ```
#[function("signal.fft", "compat.v1.fft", "compat.v1.spectral.fft")]
fn fft(#[start("[1.0, 2.0, 3.0, 4.0]")] input: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&FFT, &[&complex_operand(&input)?], (), &name)
}

/// The inverse of fft.
///
/// ```python
/// z = tf.complex([8.0, 0.0, 4.0, 0.0], 0.0)
/// tf.math.real(tf.signal.ifft(z))  # [3.0, 1.0, 3.0, 1.0]
/// ```
#[function("signal.ifft", "compat.v1.ifft", "compat.v1.spectral.ifft")]
fn ifft(#[start("[8.0, 0.0, 4.0, 0.0]")] input: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&IFFT, &[&complex_operand(&input)?], (), &name)
}

/// The first n // 2 + 1 frequencies of each real row, which is cut or padded to the n in fft_length.
///
/// ```python
/// tf.math.real(tf.signal.rfft([1.0, 2.0, 3.0, 4.0]))  # [10.0, -2.0, -2.0]
/// ```
#[function("signal.rfft", "compat.v1.spectral.rfft")]
fn rfft(input_tensor: TensorLike, fft_length: Option<Indices>, name: Name) -> Result<Tensor> {
    let scope = name_scope(&name, "rfft")?;
    let input = input_tensor.tensor_like(DType::Float32, "")?;
    check_dtype(&RFFT, &input)?;
    let length = length_operand(&input, fft_length, |given| given)?;
    apply(&RFFT, &[&input, &length], (), &scope.name)
}

/// The inverse of rfft. Without fft_length, the rows are taken to have had an even length.
///
/// ```python
/// tf.signal.irfft(tf.signal.rfft([1.0, 2.0, 3.0, 4.0]))  # [1.0, 2.0, 3.0, 4.0]
/// ```
#[function("signal.irfft", "compat.v1.spectral.irfft")]
fn irfft(
    #[start("[8.0, 0.0, 4.0]")] input_tensor: TensorLike,
    fft_length: Option<Indices>,
    name: Name,
) -> Result<Tensor> {
    let scope = name_scope(&name, "irfft")?;
    let input = input_tensor.tensor_like(DType::Complex64, "")?;
    let length =
        length_operand(&input, fft_length, |given| ((given.clone() - 1.0) * 2.0).maximum(given.int(0)))?;
    check_dtype(&IRFFT, &input)?;
    apply(&IRFFT, &[&input, &length], (), &scope.name)
}

/// Plain numbers are complex64, the op's default, but eagerly Python's complex numbers stay complex128.
fn complex_operand(input: &Value) -> Result<Value> {
    let own =
        context().is_eager().then(|| input.tensor("")).transpose()?.filter(|own| own.dtype().is_complex());
    own.map_or_else(|| input.tensor_like(DType::Complex64, "input"), Ok).map(Value::from)
}

fn check_dtype(op: &Op, input: &Tensor) -> Result<()> {
    let (actual, allowed) = (input.dtype(), op.inputs[0].1.usable());
    if allowed.contains(&actual) {
        return Ok(());
    }
    let (name, [narrow, wide]) = (op.name, [allowed[0], allowed[1]]);
    Err(error!(
        Value,
        "{name} requires tf.{narrow} or tf.{wide} inputs, got: {}",
        Value::from(input.clone()).str()
    )
    .at(Fault::DTypeRefused { actual, allowed }))
}

/// The signal's length as a vector: the one that is asked for, or one that follows from the input's.
fn length_operand(input: &Tensor, asked: Option<Indices>, implied: fn(Term) -> Term) -> Result<Tensor> {
    input
        .shape()
        .require_rank(1, None)
        .map_err(|error| error.reworded(error!(Value, "Shape () must have rank at least 1")))?;
    match (asked, input.shape().dim(-1)) {
        (Some(asked), _) => asked.tensor_as(DType::Int32, ""),
        (None, UNKNOWN) => implied(term(input).shape().between(-1, None)).tensor(),
        (None, given) => implied(term(input).ints(&[given])).tensor(),
    }
}

static SPECTRA: Types = Types::of("Tcomplex", "complex64, complex128");
static COMPLEX_ROWS: Inputs = &[("input", &SPECTRA)];
static LENGTH: Types = Types::exactly(DType::Int32);

static FFT: Op = Op::pure("FFT", COMPLEX_ROWS, infer, |call| transform(call, false))
    .with_gradient(|backward, _| backward.grad().unary(&IFFT) * row_length(&backward.grad()));

static IFFT: Op = Op::pure("IFFT", COMPLEX_ROWS, infer, |call| transform(call, true))
    .with_gradient(|backward, _| backward.grad().unary(&FFT) / row_length(&backward.grad()));

static RFFT: Op = Op::pure(
    "RFFT",
    &[("input", &Types::of("Treal", "float, double")), ("fft_length", &LENGTH)],
    infer_real,
    transform_real,
)
.with_gradient(|backward, _| {
    let (grad, length) = (backward.grad(), backward.input(1));
    let weighted = grad.clone() / copies(backward).cast_like(&grad) * length.clone().cast_like(&grad);
    fitted(weighted.binary(&IRFFT, length), &backward.input(0))
});

static IRFFT: Op =
    Op::pure("IRFFT", &[("input", &SPECTRA), ("fft_length", &LENGTH)], infer_real, transform_real)
        .with_gradient(|backward, _| {
            let (input, length) = (backward.input(0), backward.input(1));
            let weights = copies(backward).cast_like(&input) / length.clone().cast_like(&input);
            fitted(backward.grad().binary(&RFFT, length) * weights, &input)
        });

fn row_length(rows: &Term) -> Term {
    rows.shape().at(-1).cast_like(rows)
}

/// How often each frequency of a half spectrum stands in the whole: twice, unless it is its own mirror image.
fn copies(backward: &Backward) -> Term {
    let length = backward.input(1).at(0);
    let frequencies = (length.clone().floor_div(length.int(2)) + 1.0).range();
    (length.clone() - frequencies.clone() * 2.0).minimum(frequencies).minimum(length.int(1)) + 1.0
}

/// Rows cut, or padded with zeros, to the length of those of `like`.
fn fitted(rows: Term, like: &Term) -> Term {
    let (places, length) = (like.shape().at(-1).range(), rows.shape().at(-1));
    let zero = rows.clone().sum(rows.int(-1), true).zeros_like();
    rows.concat(&[zero], -1).gather(places.minimum(length), -1, 0).reshape(like.shape())
}

fn infer(call: &Call) -> Result<Spec> {
    call.shape(0).require_rank(1, None).map(|()| call.inputs[0].spec())
}

fn transform(call: &Call, is_inverse: bool) -> Result<Array> {
    call.check_rank(0, 1, None, "Input must have rank of at least 1 but got: {shape}")?;
    let wide = call.array(0).cast(DType::Complex128)?;
    let transformed = Array::build(DType::Complex128, wide.shape().to_vec(), |out| {
        out.copy_from_slice(wide.bytes());
        Ok(kernels::fourier(is_inverse, call.shape(0).dim(-1) as usize, out)?)
    })?;
    transformed.cast(call.dtype(0))
}

/// The result of either real transform, for a signal of this length.
fn real_result(call: &Call, length: i64) -> Spec {
    let (dtype, count) = match call.dtype(0) {
        spectra if spectra.is_complex() => (spectra.real(), length),
        signals => {
            let dtype = if signals == DType::Float32 { DType::Complex64 } else { DType::Complex128 };
            (dtype, if length > 0 { length / 2 + 1 } else { length })
        }
    };
    Spec::new(dtype, with_tail(&call.shape(0), 1, &[count]))
}

fn infer_real(call: &Call) -> Result<Spec> {
    call.shape(0).require_rank(1, None)?;
    if let [count] = call.shape(1).with_rank(1)?[..]
        && !matches!(count, 1 | UNKNOWN)
    {
        bail!(Value, "Dimension must be 1 but is {count}");
    }
    Ok(real_result(call, call.static_int(1).map_or(UNKNOWN, |length| length.max(UNKNOWN))))
}

fn transform_real(call: &Call) -> Result<Array> {
    call.check_rank(0, 1, None, "Input must have rank of at least 1 but got: {shape}")?;
    let length = match call.array(1).ints()?[..] {
        [length @ (0..)] if call.array(1).rank() == 1 => length,
        [length @ ..0] => bail!(InvalidArgument, "fft_length[0] must >= 0, but got: {length}"),
        _ => bail!(InvalidArgument, "fft_length must have shape [1]"),
    };
    let result = real_result(call, length);
    type Transform = fn(usize, &[u8], &mut [u8]) -> std::result::Result<(), tensorpad_kernels::Failure>;
    let (from, to, kernel): (_, _, Transform) = match result.dtype.is_complex() {
        true => (DType::Float64, DType::Complex128, kernels::half_spectrum),
        false => (DType::Complex128, DType::Float64, kernels::from_half_spectrum),
    };
    let (input, dims) = (call.array(0).cast(from)?, result.shape.0.unwrap_or_default());
    Array::build(to, dims, |out| Ok(kernel(length as usize, input.bytes(), out)?))?.cast(result.dtype)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn lengths() {
        check("signal.irfft", &[("[3.0], [3]", "float32 [1.0, 1.0, 1.0]"), ("[3.0]", "float32 []")]);
        check("signal.rfft", &[("[1.0], [-1]", "InvalidArgumentError: fft_length[0] must >= 0")]);
        check_inferred("signal.rfft", &[("[None, 7]", "", "(None, 4)"), ("[2, None]", "[8]", "(2, 5)")]);
    }
}
