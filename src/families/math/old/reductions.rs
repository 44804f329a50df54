//! Combining the elements along some axes.

use super::over::Over;
use crate::api::attributes::renamed;
use crate::api::prelude::*;
use crate::families::math::arithmetic::{ADD, SUB};
use crate::families::math::logic::IS_FINITE;
use crate::families::math::reduce::*;
use crate::op::Term;
use crate::runtime::builtin::identity::STOP_GRADIENT;

pub const OLDER_NAMES: &str = "TensorFlow 1's form, which also takes the arguments' older names.";

pub static FUNCTIONS: &[Function] = &[
    define(
        "reduce_sum|math.reduce_sum(input_tensor, axis: indices = None, keepdims: bool = False, \
         name=None)",
        "The sum over some axes, or all.",
        |args| reduction(&SUM, args),
    ),
    define(
        "reduce_mean|math.reduce_mean(input_tensor, axis: indices = None, keepdims: bool = False, \
         name=None)",
        "The mean over some axes, or all. Integers give integers.",
        |args| reduction(&MEAN, args),
    ),
    define(
        "reduce_prod|math.reduce_prod(input_tensor, axis: indices = None, keepdims: bool = False, \
         name=None)",
        "The product over some axes, or all.",
        |args| reduction(&PROD, args),
    ),
    define(
        "reduce_max|math.reduce_max(input_tensor, axis: indices = None, keepdims: bool = False, \
         name=None)",
        "The greatest element over some axes, or all.",
        |args| reduction(&MAX, args),
    ),
    define(
        "reduce_min|math.reduce_min(input_tensor, axis: indices = None, keepdims: bool = False, \
         name=None)",
        "The least element over some axes, or all.",
        |args| reduction(&MIN, args),
    ),
    define(
        "reduce_all|math.reduce_all(input_tensor, axis: indices = None, keepdims: bool = False, \
         name=None)",
        "Whether every element is true, over some axes or all.",
        |args| reduction(&ALL, args),
    ),
    define(
        "reduce_any|math.reduce_any(input_tensor, axis: indices = None, keepdims: bool = False, \
         name=None)",
        "Whether any element is true, over some axes or all.",
        |args| reduction(&ANY_OF, args),
    ),
    define(
        "reduce_logsumexp|math.reduce_logsumexp(input_tensor, axis: indices = None, keepdims: bool = False, \
         name=None)",
        "log(sum(exp(x))) over some axes or all, without overflow.",
        log_sum_exp,
    ),
    define(
        "math.reduce_variance(input_tensor, axis: indices = None, keepdims: bool = False, name=None)",
        "The mean squared distance from the mean, over some axes or all.",
        |args| Ok(variance(args, args[3].name()?)?.tensor()?.into()),
    ),
    define(
        "math.reduce_std(input_tensor, axis: indices = None, keepdims: bool = False, name=None)",
        "The standard deviation over some axes, or all.",
        |args| {
            let _scope = name_scope(args[3].name()?, "reduce_std")?;
            Ok(variance(args, "")?.sqrt().tensor()?.into())
        },
    ),
    define(
        "math.count_nonzero(input, axis: indices = None, keepdims: bool = None, dtype: dtype = tf.int64, \
         name=None)",
        "The number of elements that are not zero, over some axes or all.",
        |args| count_nonzero(&args[0], Over { axis: &args[1], keeps: args[2].flag() }, args),
    ),
    define(
        "python compat.v1.reduce_sum|compat.v1.math.reduce_sum(input_tensor, axis=None, keepdims=None, \
         name=None, reduction_indices=None, keep_dims=None)",
        OLDER_NAMES,
        |args| reduction(&SUM, args),
    ),
    define(
        "python compat.v1.reduce_mean|compat.v1.math.reduce_mean(input_tensor, axis=None, keepdims=None, \
         name=None, reduction_indices=None, keep_dims=None)",
        OLDER_NAMES,
        |args| reduction(&MEAN, args),
    ),
    define(
        "python compat.v1.reduce_prod|compat.v1.math.reduce_prod(input_tensor, axis=None, keepdims=None, \
         name=None, reduction_indices=None, keep_dims=None)",
        OLDER_NAMES,
        |args| reduction(&PROD, args),
    ),
    define(
        "python compat.v1.reduce_max|compat.v1.math.reduce_max(input_tensor, axis=None, keepdims=None, \
         name=None, reduction_indices=None, keep_dims=None)",
        OLDER_NAMES,
        |args| reduction(&MAX, args),
    ),
    define(
        "python compat.v1.reduce_min|compat.v1.math.reduce_min(input_tensor, axis=None, keepdims=None, \
         name=None, reduction_indices=None, keep_dims=None)",
        OLDER_NAMES,
        |args| reduction(&MIN, args),
    ),
    define(
        "python compat.v1.reduce_all|compat.v1.math.reduce_all(input_tensor, axis=None, keepdims=None, \
         name=None, reduction_indices=None, keep_dims=None)",
        OLDER_NAMES,
        |args| reduction(&ALL, args),
    ),
    define(
        "python compat.v1.reduce_any|compat.v1.math.reduce_any(input_tensor, axis=None, keepdims=None, \
         name=None, reduction_indices=None, keep_dims=None)",
        OLDER_NAMES,
        |args| reduction(&ANY_OF, args),
    ),
    define(
        "python compat.v1.reduce_logsumexp|compat.v1.math.reduce_logsumexp(input_tensor, axis=None, keepdims=None, \
         name=None, reduction_indices=None, keep_dims=None)",
        OLDER_NAMES,
        log_sum_exp,
    ),
    define(
        "python compat.v1.count_nonzero|compat.v1.math.count_nonzero(input_tensor=None, axis=None, \
         keepdims=None, dtype=tf.int64, name=None, reduction_indices=None, keep_dims=None, input=None)",
        OLDER_NAMES,
        |args| {
            let input = renamed(("input", &args[7]), ("input_tensor", args.first()))?;
            count_nonzero(input, Over::of(args, 5)?, args)
        },
    ),
];

fn reduction(op: &'static Op<Reduce>, args: &Args) -> Result<Value> {
    Ok(Over::of(args, 4)?.reduce(op, &args[0], args[3].name()?)?.into())
}

fn log_sum_exp(args: &Args) -> Result<Value> {
    let (input, over) = (&args[0], Over::of(args, 4)?);
    let scope = name_scope(args[3].name()?, "ReduceLogSumExp")?;
    let greatest = term(&over.keeping().reduce(&MAX, input, "")?);
    let is_finite = greatest.clone().unary(&IS_FINITE);
    let shift = is_finite.select(greatest.clone(), greatest.scalar(0.0)).unary(&STOP_GRADIENT);
    let shifted = call_op(&SUB, &[input, &shift.clone().tensor()?.into()], (), "")?;
    let log = over.of_term(&SUM, term(&shifted).exp()).log();
    let shift = if over.keeps { shift } else { shift.reshape(log.shape()) };
    Ok(log.apply_as(&scope.name, &ADD, &[shift], ()).tensor()?.into())
}

fn variance(args: &Args, name: &str) -> Result<Term> {
    let _scope = name_scope(name, "reduce_variance")?;
    let (input, over) = (term(&args[0].tensor("")?), Over::of(args, 4)?);
    let mean = over.keeping().of_term(&MEAN, input.clone());
    let actual = mean.get()?.dtype();
    if actual.is_integer() {
        let allowed = DType::ALL
            .into_iter()
            .filter(|dtype| dtype.is_floating() || dtype.is_complex())
            .collect::<Vec<_>>();
        return Err(error!(
            Type,
            "Input must be either real or complex. Received integer type <dtype: '{actual}'>."
        )
        .at(Fault::DTypeRefused { actual, allowed }));
    }
    let distance = input - mean;
    let squared =
        if actual.is_complex() { (distance.clone().conj() * distance).real() } else { distance.square() };
    Ok(over.of_term(&MEAN, squared))
}

fn count_nonzero(input: &Value, over: Over, args: &Args) -> Result<Value> {
    let _scope = name_scope(args[4].name()?, "count_nonzero")?;
    let input = input.tensor("input")?;
    let is_nonzero = match input.dtype() {
        DType::Bool => term(&input),
        dtype => term(&input).not_equal(term(&constant(Array::zeros(dtype, Vec::new())?, "zeros")?)),
    };
    Ok(over.of_term(&SUM, is_nonzero.cast(DType::Int64)).cast(args[3].dtype()?).tensor()?.into())
}
