//! Tensors of regularly spaced numbers.

use super::int32_tensor;
use super::joining::stack;
use crate::api::prelude::*;
use crate::families::array::broadcast_args::BROADCAST_ARGS;
use crate::families::array::one_hot::{ONE_HOT, OneHot};
use crate::families::array::range::RANGE;
use crate::families::math::arithmetic::MUL;
use crate::families::math::old::arithmetic::quotient_dtype;
use crate::families::tensors::broadcast::BROADCAST_TO;
use crate::families::tensors::old::constants::{Filler, full};
use crate::support::old::operators::multiply_bools;

pub static FUNCTIONS: &[Function] = &[
    define(
        "range(start, limit = None, delta = 1, dtype: dtype = None, name='range')",
        "Numbers from `start` up to `limit`, which is left out. With one argument, from 0.",
        range,
    ),
    define(
        "linspace|compat.v1.lin_space(start, stop, num: int, name=None, axis: int = 0)",
        "`num` evenly spaced numbers from `start` to `stop`, with both ends.",
        linspace,
    ),
    define(
        "eye|linalg.eye(num_rows: int, num_columns: int = None, batch_shape: shape = None, \
         dtype: dtype = tf.float32, name=None)",
        "An identity matrix, or a batch of them.",
        eye,
    ),
    define(
        "meshgrid(*args: tensors, indexing: text = 'xy', name='meshgrid') -> tensors",
        "The coordinates of each point of a grid, from the positions along each of its axes.",
        meshgrid,
    ),
];

/// Without a `dtype`, a range has the last of these that any of its bounds has.
const PROMOTION: [DType; 6] =
    [DType::Int32, DType::Int64, DType::Float16, DType::BFloat16, DType::Float32, DType::Float64];

fn range(args: &Args) -> Result<Value> {
    let [start, limit, delta, dtype, name] = args.take();
    let given = dtype.optional_dtype()?;
    let bounds = if limit.is_none() { [&Value::Int(0), start, delta] } else { [start, limit, delta] };
    let scope = name_scope(name.name()?, "Range")?;
    let (mut terms, mut widest) = (Vec::new(), Some(0));
    for (bound, (name, _)) in bounds.into_iter().zip(RANGE.inputs) {
        let tensor = match (bound, given, bound.as_int()) {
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
            _ => bound.convert(given.into(), name)?,
        };
        widest =
            widest.zip(PROMOTION.iter().position(|&dtype| dtype == tensor.dtype())).map(|(a, b)| a.max(b));
        terms.push(term(&tensor));
    }
    let Some(dtype) = given.or(widest.map(|widest| PROMOTION[widest])) else {
        return Err(error!(Assertion, "").hint("The bounds of a range are int32, int64 or floats."));
    };
    let terms = terms.into_iter().map(|bound| bound.cast(dtype)).collect::<Vec<_>>();
    Ok(terms[0].clone().apply_as(&scope.name, &RANGE, &terms[1..], ()).tensor()?.into())
}

fn linspace(args: &Args) -> Result<Value> {
    let [start, stop, num, name, axis] = args.take();
    let _scope = name_scope(name.name()?, "linspace")?;
    let start = start.tensor_beside(stop, "start")?;
    let ends = [term(&start), term(&stop.tensor_as(start.dtype(), "stop")?)];
    let (num, axis) = (int32_tensor(num, "num")?, super::constant_axis(axis)?);
    let shape = ends[0].shape().binary(&BROADCAST_ARGS, ends[1].shape());
    let dtype = quotient_dtype(start.dtype());
    let [start, stop] = ends.map(|end| end.broadcast_to(shape.clone()).expand_dims(axis));
    let steps = (num.clone() - 1.0).maximum(num.int(1));
    let delta = (stop.clone() - start.clone()).cast(dtype) / steps.clone().cast_like(&start).cast(dtype);
    let (start, shape) = (start.clone().cast(dtype), start.shape());
    let (before, after) = (shape.clone().between(0, Some(axis)), shape.between(axis, None).between(1, None));
    // A negative count fails here, as it does in TensorFlow.
    let limit = num.clone().less(num.int(0)).select(num.int(-1), steps);
    let inner = num.int(1).apply(&RANGE, &[limit, num.int(1)], ()).cast(dtype);
    let inner = inner.reshape(num.ints(&[-1]).concat(&[after.clone().ones_like()], 0));
    // The ends are exact, not computed.
    let all = start.clone().concat(&[start + delta * inner, stop.cast(dtype)], axis);
    let size = before.concat(&[num.clone().reshape(num.ints(&[1])), after], 0);
    Ok(all.slice(size.clone().zeros_like(), size).tensor()?.into())
}

fn eye(args: &Args) -> Result<Value> {
    let [rows, columns, batch_shape, dtype, name] = args.take();
    let _scope = name_scope(name.name()?, "eye")?;
    let sides = [rows, columns.given().unwrap_or(rows)];
    let has_tensor = sides.iter().any(|side| side.is_tensor());
    if !has_tensor && sides.iter().any(|side| side.as_int().is_none()) {
        let [rows, columns] = sides.map(Value::str);
        bail!(
            Type,
            "Arguments `num_rows` and `num_columns` must be positive integer values. Received: num_rows={rows}, \
             num_columns={columns}"
        );
    }
    let is_square = columns.is_none() || !has_tensor && rows.as_int() == columns.as_int();
    let dtype = dtype.dtype()?;
    // This refuses a negative side in the words of `ones`.
    let least = sides.iter().filter_map(|side| side.as_int()).fold(0, i64::min);
    full(Filler::Ones, &Value::list([least]), dtype, "")?;
    let [one, zero] =
        [Filler::Ones, Filler::Zeros].map(|filler| full(filler, &Value::List(Vec::new()), dtype, ""));
    let (rows, columns) = (int32_tensor(sides[0], "num_rows")?, int32_tensor(sides[1], "num_columns")?);
    let name = if is_square { "diag" } else { "set_diag" };
    let rest = [columns, term(&one?), term(&zero?)];
    let spread = |name| rows.clone().range().apply_as(name, &ONE_HOT, &rest, OneHot { axis: -1 });
    if batch_shape.is_none() {
        return Ok(spread(name).tensor()?.into());
    }
    let matrix = spread("");
    let shape = term(&batch_shape.tensor_as(DType::Int32, "shape")?).concat(&[matrix.shape()], 0);
    Ok(matrix.apply_as(name, &BROADCAST_TO, &[shape], ()).tensor()?.into())
}

fn meshgrid(args: &Args) -> Result<Value> {
    let [vectors, indexing, name] = args.take();
    let vectors = vectors.items().unwrap_or_default();
    let swaps = match indexing.as_text() {
        Some(known @ ("xy" | "ij")) => known == "xy" && vectors.len() > 1,
        _ => bail!(
            Value,
            "Argument `indexing` parameter must be either 'xy' or 'ij', got '{}'",
            indexing.str()
        ),
    };
    let _scope = name_scope(name.name()?, "meshgrid")?;
    let (mut lines, mut sizes) = (Vec::new(), vec![Value::None; vectors.len()]);
    for (index, vector) in vectors.iter().enumerate() {
        let (line, mut dims) = (term(&stack(vector, 0, "stack")?), vec![1; vectors.len()]);
        let axis = if swaps && index < 2 { 1 - index } else { index };
        dims[axis] = -1;
        sizes[axis] = line.clone().size().tensor()?.into();
        lines.push(line.clone().reshape(line.ints(&dims)).tensor()?);
    }
    let Some(first) = lines.first() else { return Ok(Value::List(Vec::new())) };
    let ones = full(Filler::Ones, &Value::List(sizes), first.dtype(), "")?;
    let mut grids = Vec::new();
    for line in lines {
        let scope = name_scope("mul", "")?;
        grids.push(match [line.dtype(), ones.dtype()].contains(&DType::Bool) {
            true => multiply_bools(&line.into(), &ones.clone().into(), &scope.name)?,
            false => apply(&MUL, &[&line, &ones], (), &scope.name)?,
        });
    }
    Ok(Value::list(grids))
}
