//! `tf.print`. Its op gives each line to a function of the face's, as it runs.

use std::rc::Rc;

use crate::api::call::Callable;
use crate::api::prelude::*;
use crate::families::graphs::operations::last_operation;
use crate::format::summarize;
use crate::op::{Attributes, Call, Compute, Effect, Gradient, Types};
use crate::runtime::apply_all;

const MOST_BYTES: usize = 1 << 24;

struct Statement {
    /// The text before each tensor, and that after the last.
    pieces: Vec<String>,
    write: Rc<Callable>,
    edge: usize,
    /// Which tensors are text without quotes: a string that is all there is to print, and a ragged tensor's text.
    are_bare: Vec<bool>,
}

static MIXED: Types = Types::any("");

impl Attributes for Rc<Statement> {}

static PRINT: Op<Rc<Statement>> = Op {
    name: "PrintV2",
    inputs: &[("inputs*", &MIXED)],
    compute: Compute::Many { infer: |_| Ok(Vec::new()), kernel: write },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

pub static FUNCTIONS: Functions = functions![Internal: print];

/// Each input is text, a tensor, or a nest of those that the face has laid out for one of its own values.
#[function("core.print", internal, python)]
fn print(
    inputs: &Value,
    write: &Value,
    summarize: Unchecked<i64>,
    sep: &str,
    #[required] end: Option<&str>,
    name: Name,
) -> Result<Value> {
    let given = inputs.items().unwrap_or_default();
    let edge = match *summarize {
        Value::None => 3,
        Value::Float(edge) => edge as i64,
        _ => summarize.checked()?,
    };
    let is_text = |input: &Tensor| input.dtype() == DType::String && input.rank() == Some(0);
    let mut are_bare = Vec::new();
    let (mut pieces, mut piece, mut inputs) = (Vec::new(), String::new(), Vec::new());
    for (position, input) in given.iter().enumerate() {
        piece.push_str(if position > 0 { sep } else { "" });
        for leaf in input.leaves() {
            if leaf.is_tensor() || leaf.is_ragged() {
                let rows = leaf.ragged("")?;
                are_bare
                    .push(rows.is_ragged() || given.len() == 1 && input.is_tensor() && is_text(&rows.flat));
                inputs.push(if rows.is_ragged() { rows.as_text(edge)? } else { rows.flat });
                pieces.push(std::mem::take(&mut piece));
            } else {
                piece.push_str(&leaf.str());
            }
        }
    }
    pieces.push(piece + end.unwrap_or("\n"));
    let statement = Statement {
        pieces,
        write: write.callable("write")?.clone(),
        edge: edge.try_into().unwrap_or(usize::MAX),
        are_bare,
    };
    let attrs = Rc::new(statement);
    apply_all(&PRINT, &inputs.iter().collect::<Vec<_>>(), attrs, &name)?;
    Ok(last_operation())
}

fn write(call: &Call<Rc<Statement>>) -> Result<Vec<Array>> {
    let statement = call.attrs;
    let mut text = Vec::new();
    for (index, piece) in statement.pieces.iter().enumerate() {
        text.extend(piece.bytes().take(MOST_BYTES));
        if index == call.inputs.len() || text.len() >= MOST_BYTES {
            break;
        } else if statement.are_bare[index] && call.array(index).rank() == 0 {
            text.extend(call.array(index).string(0).iter().take(MOST_BYTES));
        } else {
            summarize(call.array(index), statement.edge, &mut text, MOST_BYTES);
        }
    }
    if text.len() >= MOST_BYTES {
        text.extend(b"\n[tf.print stops here: one call prints at most 16 MB.]\n");
    }
    statement.write.call(&[Value::Bytes(text.into())])?;
    Ok(Vec::new())
}
