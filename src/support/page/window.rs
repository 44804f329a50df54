//! What the page needs to read typed values and to show a tensor as a table.

use std::rc::Rc;

use serde::Serialize;

use crate::api::call::Scope;
use crate::api::declaration::Structure;
use crate::api::prelude::*;
use crate::api::reading::read;
use crate::format::cell_text;
use crate::runtime::{Frame, swap};
use crate::tensor::shape::{strides, tupled};

const MOST_CELLS: usize = 1 << 20;

/// The text of each cell, row by row.
#[derive(Default, Serialize)]
struct Window(Vec<Vec<String>>);

pub static FUNCTIONS: Functions = functions![Internal: parse, eagerly, window];

/// The boundary has parsed a `SOURCE` cell already.
#[function("core.parse", internal)]
fn parse(source: &Value) -> Value {
    source.clone()
}

/// Within the block, ops neither add to a graph nor reach a tape, so looking at a value changes nothing.
#[function("core.eagerly", internal, python)]
fn eagerly() -> Rc<Scope> {
    Scope::new(|| {
        let no_tapes = swap(context(), |context| &context.tapes, Vec::new());
        Ok((no_tapes.and(context().enter(Frame::Eager)), Value::None))
    })
}

/// Rows of cell texts, from the index `position` to the tensor's edge at most.
#[function("core.window", internal)]
fn window(
    tensor: TensorLike,
    row_axis: Option<i64>,
    column_axis: Option<i64>,
    position: Integers,
    rows: Unchecked<i64>,
    columns: Unchecked<i64>,
) -> Result<Structure<Window>> {
    let array = read(&tensor)?;
    let (dims, position) = (array.shape(), position.ints("position")?);
    if array.is_empty() {
        return Ok(Structure(Window::default()));
    }
    if position.len() != dims.len()
        || position.iter().zip(dims).any(|(index, &dim)| !(0..dim).contains(index))
    {
        bail!(Index, "The position {} lies outside the shape {}.", tupled(&position), tupled(dims));
    }
    let strides = strides(dims);
    let count_and_stride = |axis: Option<i64>, wanted: Unchecked<i64>| -> Result<(usize, usize)> {
        let Some(axis) = axis else { return Ok((1, 0)) };
        if !(0..dims.len() as i64).contains(&axis) || row_axis == column_axis {
            bail!(Value, "Rows and columns need two different axes of the shape {}.", tupled(dims));
        }
        let axis = axis as usize;
        Ok((wanted.checked()?.clamp(0, dims[axis] - position[axis]) as usize, strides[axis] as usize))
    };
    let (rows, row_stride) = count_and_stride(row_axis, rows)?;
    let (columns, column_stride) = count_and_stride(column_axis, columns)?;
    if rows * columns.max(1) > MOST_CELLS {
        bail!(Value, "A window holds at most {MOST_CELLS} cells.");
    }
    let first: usize =
        position.iter().zip(&strides).map(|(&index, &stride)| index as usize * stride as usize).sum();
    let cell = |row, column| cell_text(&array, first + row * row_stride + column * column_stride);
    let row = |row| (0..columns).map(|column| cell(row, column)).collect();
    Ok(Structure(Window((0..rows).map(row).collect())))
}

#[cfg(not(target_arch = "wasm32"))]
#[cfg(test)]
mod tests {
    use crate::api::typed_text::parse;
    use crate::table::call;

    fn window(arguments: &str) -> String {
        let outcome = call("core.window", parse(arguments).unwrap().items().unwrap());
        outcome.map_or_else(|error| error.message.clone(), |rows| rows.repr())
    }

    #[test]
    fn a_window_is_clipped_to_its_tensor() {
        let cube = "[[[0, 1], [2, 3]], [[4, 5], [6, 7]]]";
        assert_eq!(window(&format!("{cube}, 2, 0, [0, 1, 0], 9, 9")), "[['2', '6'], ['3', '7']]");
        assert_eq!(window(&format!("{cube}, None, 1, [1, 1, 1], 9, 9")), "[['7']]");
        assert_eq!(window("0.1, None, None, [], 1, 1"), "[['0.1']]");
        assert_eq!(window("[], None, 0, [0], 1, 1"), "[]");
        assert!(window(&format!("{cube}, 1, 1, [0, 0, 0], 1, 1")).contains("different axes"));
        assert!(window(&format!("{cube}, 0, 1, [0, 2, 0], 1, 1")).contains("outside the shape (2, 2, 2)"));
    }
}
