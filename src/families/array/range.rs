//! Evenly spaced numbers.

use tensorpad_kernels::{self as kernels, Binary, Element};

use crate::api::prelude::*;
use crate::format::{Notation, printf};
use crate::op::checks::while_running;
use crate::op::{Call, Compute, Effect, Gradient, Term, Types};
use crate::tensor::{Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Constants: range];

/// Numbers from `start` up to `limit`, which is left out. With one argument, from 0.
///
/// ```python
/// tf.range(4)  # [0, 1, 2, 3]
/// tf.range(10, 0, -3)  # [10, 7, 4, 1]
/// ```
#[function(step = "numbers")]
fn range(
    #[start("0")] start: TensorLike,
    #[start("12")] limit: Option<TensorLike>,
    #[default(1)]
    #[start("")]
    delta: TensorLike,
    dtype: Option<DType>,
    #[default("range")] name: Name,
) -> Result<Tensor> {
    let bounds: [&Value; 3] = match &limit {
        Some(limit) => [&start, limit, &delta],
        None => [&Value::Int(0), &start, &delta],
    };
    let scope = name_scope(&name, "Range")?;
    let (mut terms, mut widest) = (Vec::new(), Some(0));
    for (bound, (name, _)) in bounds.into_iter().zip(RANGE.inputs) {
        let tensor = match (bound, dtype, bound.as_int()) {
            (Value::Tensor(tensor), ..) => tensor.clone(),
            (Value::Number(_), None, Some(whole)) if i32::try_from(whole).is_ok() => {
                Value::Int(whole).tensor_as(DType::Int32, name)?
            }
            (Value::Number(_), None, _) => {
                return Err(error!(
                    Type,
                    "range() counts in int32, which cannot hold the {name} {}.",
                    bound.repr()
                )
                .hint("Give a dtype, such as float32 or int64."));
            }
            _ => bound.convert(dtype.into(), name)?,
        };
        widest =
            widest.zip(PROMOTION.iter().position(|&dtype| dtype == tensor.dtype())).map(|(a, b)| a.max(b));
        terms.push(term(&tensor));
    }
    let Some(dtype) = dtype.or(widest.map(|widest| PROMOTION[widest])) else {
        return Err(error!(Assertion, "").hint("The bounds of a range are int32, int64 or floats."));
    };
    let terms = terms.into_iter().map(|bound| bound.cast(dtype)).collect::<Vec<_>>();
    terms[0].clone().apply_as(&scope.name, &RANGE, &terms[1..], ()).tensor()
}

/// Without a `dtype`, a range has the last of these that any of its bounds has.
const PROMOTION: [DType; 6] =
    [DType::Int32, DType::Int64, DType::Float16, DType::BFloat16, DType::Float32, DType::Float64];

static STEPPED: Types =
    Types::of("Tidx", "bfloat16, half, float, double, int8, int16, int32, int64, uint16, uint32, uint64")
        .without_kernel("int8, int16, uint16, uint32, uint64");

pub static RANGE: Op = Op {
    name: "Range",
    inputs: &[("start", &STEPPED), ("limit", &STEPPED), ("delta", &STEPPED)],
    compute: Compute::One { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

impl Term {
    /// The int32 numbers from 0 up to this one.
    pub fn range(self) -> Term {
        let step = self.int(1);
        self.int(0).apply(&RANGE, &[self, step], ())
    }
}

/// A number as TensorFlow's runtime prints it, with six digits at most.
fn printed(bound: &Array) -> Result<String> {
    if bound.dtype().is_floating() {
        return Ok(printf(bound.floats()?[0], Notation::General, 6, false));
    }
    Ok(bound.ints()?[0].to_string())
}

fn length([start, limit, delta]: [&Array; 3], is_running: bool) -> Result<i64> {
    let dtype = start.dtype();
    let (from, to, step) = (start.floats()?[0], limit.floats()?[0], delta.floats()?[0]);
    let (first, last) = (start.ints()?[0], limit.ints()?[0]);
    let order = if dtype.is_floating() { from.partial_cmp(&to) } else { Some(first.cmp(&last)) };
    if step == 0.0 {
        bail!(Value, "Requires delta != 0{}", if is_running { ": 0" } else { "" });
    }
    if !order.is_some_and(|order| if step > 0.0 { order.is_le() } else { order.is_ge() }) {
        let (bound, sign) = if step > 0.0 { ('<', '>') } else { ('>', '<') };
        bail!(
            Value,
            "Requires start {bound}= limit when delta {sign} 0: {}/{}",
            printed(start)?,
            printed(limit)?
        );
    }
    let length = if dtype.is_floating() {
        // Each step is rounded to the dtype, which decides whether a last number just fits.
        let rounded = |value: f64| Array::number(dtype, value)?.floats().map(|values| values[0]);
        let length = rounded(rounded(to - from)? / step)?.abs().ceil();
        (length < i64::MAX as f64).then_some(length as i64)
    } else {
        last.abs_diff(first).div_ceil(delta.ints()?[0].unsigned_abs()).try_into().ok()
    };
    match length {
        Some(length) => Ok(length),
        None => bail!(Value, "Requires ((limit - start) / delta) <= {}", i64::MAX),
    }
}

fn infer(call: &Call) -> Result<Spec> {
    for input in 0..3 {
        call.shape(input).with_rank(0)?;
    }
    let length = match [0, 1, 2].map(|input| call.inputs[input].static_value()) {
        [Some(start), Some(_), Some(_)] if start.dtype() == DType::Float16 => {
            return Err(
                error!(Value, "Unsupported dtype19").hint("In a graph, make a float32 range and cast it.")
            );
        }
        [Some(start), Some(limit), Some(delta)] => length([start, limit, delta], false)?,
        _ => UNKNOWN,
    };
    Ok(Spec::new(call.dtype(0), vec![length]))
}

fn kernel(call: &Call) -> Result<Array> {
    let bounds @ [start, _, delta] = [call.array(0), call.array(1), call.array(2)];
    for (input, (name, _)) in RANGE.inputs.iter().enumerate() {
        if bounds[input].rank() > 1 || bounds[input].len() != 1 {
            bail!(InvalidArgument, "{name} must be a scalar, not shape {}", call.shape(input));
        }
    }
    let (dims, element) = (vec![length(bounds, true).map_err(while_running)?], start.dtype().element());
    let count_up = |out: &mut [u8]| {
        bytemuck::cast_slice_mut(out).iter_mut().zip(0_i32..).for_each(|(out, step)| *out = step);
        Ok(())
    };
    Array::build(start.dtype(), dims.clone(), |out| {
        if element == Element::I32 {
            count_up(out)?;
        } else {
            kernels::cast(
                Element::I32,
                Array::build(DType::Int32, dims.clone(), count_up)?.bytes(),
                element,
                out,
            );
        }
        for (op, operand, neutral) in [(Binary::Mul, delta, 1.0), (Binary::Add, start, 0.0)] {
            // Adding zero still turns the first product of a falling range, −0, into 0.
            if operand.floats()? != [neutral] || delta.floats()?[0] < 0.0 {
                kernels::binary_assign(op, element, out, operand.bytes())?;
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn counts_up_to_the_limit() {
        check(
            "range",
            &[
                ("1, 8, 3", "int32 [1, 4, 7]"),
                ("2, 2", "int32 []"),
                ("0, 4, 0", "InvalidArgumentError: Requires delta != 0"),
            ],
        );
    }

    #[test]
    fn the_bounds_are_scalars() {
        check_inferred("range", &[("[]", "5.0", "(None,)"), ("[2]", "5.0", "ValueError: must be rank 0")]);
    }
}
