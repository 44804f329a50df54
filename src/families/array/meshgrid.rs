//! The coordinates of a grid.

use super::stack::stacked;
use crate::api::prelude::*;
use crate::families::math::arithmetic::MUL;
use crate::families::math::arithmetic::multiply_bools;
use crate::families::tensors::fill::{Filler, full};
use crate::op::words;

pub static FUNCTIONS: Functions = functions![Constants: meshgrid];

/// The coordinates of each point of a grid, from the positions along each of its axes.
///
/// ```python
/// x, y = tf.meshgrid([1, 2, 3], [4, 5])
/// x  # [[1, 2, 3], [1, 2, 3]]
/// y  # [[4, 4, 4], [5, 5, 5]]
/// ```
#[function]
fn meshgrid(
    #[variadic] args: TensorsLike,
    #[default("xy")] indexing: Unchecked<Indexing>,
    #[default("meshgrid")] name: Name,
) -> Result<Vec<Tensor>> {
    let vectors = args.items().unwrap_or_default();
    let swaps = match indexing.checked() {
        Ok(known) => known == Indexing::Cartesian && vectors.len() > 1,
        _ => bail!(
            Value,
            "Argument `indexing` parameter must be either 'xy' or 'ij', got '{}'",
            indexing.str()
        ),
    };
    let _scope = name_scope(&name, "meshgrid")?;
    let (mut lines, mut sizes) = (Vec::new(), vec![Value::None; vectors.len()]);
    for (index, vector) in vectors.iter().enumerate() {
        let (line, mut dims) = (term(&stacked(vector, 0, "stack")?), vec![1; vectors.len()]);
        let axis = if swaps && index < 2 { 1 - index } else { index };
        dims[axis] = -1;
        sizes[axis] = line.clone().size().tensor()?.into();
        lines.push(line.clone().reshape(line.ints(&dims)).tensor()?);
    }
    let Some(first) = lines.first() else { return Ok(Vec::new()) };
    let ones = full(Filler::Ones, &Value::List(sizes), first.dtype(), "")?;
    let mut grids = Vec::new();
    for line in lines {
        let scope = name_scope("mul", "")?;
        grids.push(match [line.dtype(), ones.dtype()].contains(&DType::Bool) {
            true => multiply_bools(&line.into(), &ones.clone().into(), &scope.name)?,
            false => apply(&MUL, &[&line, &ones], (), &scope.name)?,
        });
    }
    Ok(grids)
}

words! { Indexing { Cartesian = "xy", Matrix = "ij" } }
