//! Assertions about ranks and shapes.

use rustc_hash::FxHashMap;

use super::assertion::{Message, label, prefix};
use super::shape_checks::{Ranks, Wording};
use crate::api::prelude::*;
use crate::families::graphs::dependencies::group;
use crate::tensor::UNKNOWN;

pub static FUNCTIONS: Functions = functions![Debugging: assert_rank, assert_rank_at_least, assert_shapes];

/// Fails unless x has this rank.
///
/// ```python
/// tf.debugging.assert_rank([[1, 2]], 2)  # None
/// ```
#[function("debugging.assert_rank", "assert_rank", returns = Type::Object("Operation"))]
fn assert_rank(
    #[start("[1, 2]")] x: TensorLike,
    #[start("1")] rank: Integer,
    #[default(None)] message: Message,
    name: Name,
) -> Result<Value> {
    let _scope = name_scope(&name, "assert_rank")?;
    Wording { prefix: prefix(&message), data: None, summarize: None }.rank(
        &x.tensor("x")?,
        Ranks::Exactly,
        &rank,
    )
}

/// Fails unless x has this rank or a higher one.
///
/// ```python
/// tf.debugging.assert_rank_at_least([[1, 2]], 1)  # None
/// ```
#[function("debugging.assert_rank_at_least", returns = Type::Object("Operation"))]
fn assert_rank_at_least(
    #[start("[1, 2]")] x: TensorLike,
    #[start("1")] rank: Integer,
    #[default(None)] message: Message,
    name: Name,
) -> Result<Value> {
    let _scope = name_scope(&name, "assert_rank_at_least")?;
    Wording { prefix: prefix(&message), data: None, summarize: None }.rank(
        &x.tensor("x")?,
        Ranks::AtLeast,
        &rank,
    )
}

kind!(Shapes = Type::Tuple(vec![Type::TensorLike, Type::Any]).list(), integral);

/// Fails unless each tensor has its shape. A name stands for one size wherever it appears, None or "." for any size,
/// and a first "*" for any number of axes.
///
/// ```python
/// tf.debugging.assert_shapes([(tf.ones([3, 2]), ["N", 2]), (tf.ones([3]), ["N"])])  # None
/// ```
#[function("debugging.assert_shapes", returns = Type::Object("Operation"))]
fn assert_shapes(
    #[start("[([1, 2], ['N'])]")] shapes: Shapes,
    data: Option<TensorsLike>,
    summarize: Option<i64>,
    #[default(None)] message: Message,
    name: Name,
) -> Result<Value> {
    let _scope = name_scope(&name, "assert_shapes")?;
    let wording = Wording { prefix: prefix(&message), data: data.and_then(|data| data.0.items()), summarize };
    let (claims, mut checks) = (claims(&shapes, &wording.prefix)?, Vec::new());
    for Claim { x, sizes, is_innermost } in &claims {
        let ranks = match (is_innermost, sizes.len()) {
            (true, 1) => continue,
            (true, _) => Ranks::AtLeast,
            (false, 1) => Ranks::ZeroOrOne,
            (false, _) => Ranks::Exactly,
        };
        checks.push(wording.rank(x, ranks, &sizes.len().into())?);
    }
    let mut named: FxHashMap<String, (Value, String)> = FxHashMap::default();
    for Claim { x, sizes, is_innermost } in &claims {
        for (position, symbol) in
            sizes.iter().enumerate().filter(|(_, it)| !it.is_none() && it.as_text() != Some("."))
        {
            let axis = position as i64 - if *is_innermost { sizes.len() as i64 } else { 0 };
            let (actual, number) =
                (size(x, axis)?, symbol.as_int().or_else(|| symbol.as_text()?.trim().parse().ok()));
            let explicit = number.map(|number| (Value::Int(number), "Specified explicitly".to_string()));
            let Some((wanted, source)) = explicit.or_else(|| named.get(&symbol.repr()).cloned()) else {
                named.insert(
                    symbol.repr(),
                    (actual, format!("Specified by tensor {} dimension {axis}", label(x))),
                );
                continue;
            };
            checks.push(wording.size(x, axis, [actual, wanted], source)?);
        }
    }
    checks.retain(|check| !check.is_none());
    group(&Value::List(checks), "group_deps")
}

struct Claim {
    x: Tensor,
    /// A scalar counts as a vector of one element, so there is at least one.
    sizes: Vec<Value>,
    /// Whether they are those of the last axes only.
    is_innermost: bool,
}

fn claims(shapes: &Value, prefix: &str) -> Result<Vec<Claim>> {
    let pairs = match shapes {
        Value::Dict(entries) => {
            entries.iter().map(|(x, shape)| Value::Tuple(vec![x.clone(), shape.clone()])).collect()
        }
        _ => shapes.items().map_or_else(|| vec![shapes.clone()], <[Value]>::to_vec),
    };
    let mut claims = Vec::new();
    for pair in &pairs {
        let Some([x, shape]) = pair.items() else {
            bail!(Type, "Expected a pair of a tensor and its shape, but got {}", pair.repr());
        };
        let x = x.tensor("")?;
        let (name, listed) = (
            label(&x),
            if let Value::Shape(shape) = shape { Value::dimensions(shape) } else { shape.clone() },
        );
        let mut sizes: Vec<Value> = match &listed {
            Value::None => continue,
            Value::Text(letters) => letters.chars().map(|letter| letter.to_string().into()).collect(),
            Value::List(items) | Value::Tuple(items) => items.clone(),
            _ if listed.as_array().is_some() => listed.ints("shape")?.into_iter().map(Value::Int).collect(),
            _ => bail!(
                Value,
                "{prefix}Tensor {name}.  Specified shape must be an iterable.  An iterable has the attribute \
                 `__iter__` or `__getitem__`.  Received specified shape: {}",
                shape.str()
            ),
        };
        let gap =
            sizes.iter().rposition(|size| matches!(size, Value::Ellipsis) || size.as_text() == Some("*"));
        if let Some(index @ 1..) = gap {
            bail!(
                Value,
                "{prefix}Tensor {name} specified shape index {index}.  Symbol `...` or `*` for a variable number of \
                 unspecified dimensions is only allowed as the first entry"
            );
        }
        sizes.drain(..usize::from(gap.is_some()));
        sizes.extend(sizes.is_empty().then_some(Value::Int(1)));
        claims.push(Claim { x, sizes, is_innermost: gap.is_some() });
    }
    Ok(claims)
}

/// The length of an axis: an integer if that is known, and else a tensor. A scalar's is 1.
fn size(x: &Tensor, axis: i64) -> Result<Value> {
    let known = if x.rank() == Some(0) { 1 } else { x.shape().dim(axis) };
    if known != UNKNOWN {
        return Ok(known.into());
    }
    let (dims, one) = (term(x).shape(), term(x).ints(&[1]));
    let padded = if axis < 0 { one.concat(&[dims], 0) } else { dims.concat(&[one], 0) };
    padded.at(axis).tensor().map(Value::from)
}
