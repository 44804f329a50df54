//! `tf.print`. The core never calls back, so the op leaves its text for Python to write out.

use std::cell::RefCell;
use std::rc::Rc;

use crate::api::graphs::operations::last_operation;
use crate::api::prelude::*;
use crate::format::summarize;
use crate::ops::{Attributes, Call, Compute, Effect, Gradient, Types};
use crate::runtime::apply_all;

/// A loop in a graph can print without end, and Python collects only once the graph has run.
const MOST_WAITING_BYTES: usize = 1 << 24;

#[derive(Default)]
struct Waiting {
    text: Vec<u8>,
    /// Each stream that was printed to, in order, and where its text starts.
    starts: Vec<(Rc<str>, usize)>,
}

thread_local!(static WAITING: RefCell<Waiting> = RefCell::default());

struct Statement {
    /// The text before each tensor, and that after the last.
    pieces: Vec<String>,
    stream: Rc<str>,
    edge: usize,
    /// A string tensor that is all there is to print has no quotes.
    is_bare: bool,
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

pub static FUNCTIONS: &[Function] = &[
    define(
        "python internal core.print(pieces: any, inputs: tensors, is_alone: bool, summarize: int, stream: text, \
         name) -> Operation",
        "",
        print,
    ),
    define("python internal core.take_printed() -> any", "", |_| {
        let Waiting { text, starts } = WAITING.take();
        let end = |index: usize| starts.get(index + 1).map_or(text.len(), |next| next.1);
        Ok(Value::list(starts.iter().enumerate().map(|(index, (stream, start))| {
            Value::list([Value::from(&**stream), Value::Bytes(text[*start..end(index)].into())])
        })))
    }),
];

fn print(args: &Args) -> Result<Value> {
    let [pieces, inputs, is_alone, edge, stream, name] = args.take();
    let inputs = inputs.leaves().iter().map(|input| input.tensor("")).collect::<Result<Vec<_>>>()?;
    let edge = match edge {
        Value::None => 3,
        Value::Float(edge) => *edge as i64,
        _ => edge.int("summarize")?,
    };
    let is_text = |input: &Tensor| input.dtype() == DType::String && input.rank() == Some(0);
    let statement = Statement {
        pieces: pieces.leaves().iter().map(Value::str).collect::<Vec<_>>(),
        stream: stream.name()?.into(),
        edge: edge.try_into().unwrap_or(usize::MAX),
        is_bare: is_alone.flag() && inputs.iter().all(is_text),
    };
    let attrs = Rc::new(statement);
    apply_all(&PRINT, &inputs.iter().collect::<Vec<_>>(), attrs, name.name()?)?;
    Ok(last_operation())
}

fn write(call: &Call<Rc<Statement>>) -> Result<Vec<Array>> {
    let statement = call.attrs;
    WAITING.with_borrow_mut(|Waiting { text, starts }| {
        if text.len() >= MOST_WAITING_BYTES {
            return;
        }
        if starts.last().is_none_or(|(stream, _)| *stream != statement.stream) {
            starts.push((statement.stream.clone(), text.len()));
        }
        for (index, piece) in statement.pieces.iter().enumerate() {
            text.extend(piece.bytes().take(MOST_WAITING_BYTES));
            if index == call.inputs.len() || text.len() >= MOST_WAITING_BYTES {
                break;
            } else if statement.is_bare && call.array(index).rank() == 0 {
                text.extend(call.array(index).string(0).iter().take(MOST_WAITING_BYTES));
            } else {
                summarize(call.array(index), statement.edge, text, MOST_WAITING_BYTES);
            }
        }
        if text.len() >= MOST_WAITING_BYTES {
            text.extend(b"\n[tf.print stops here: one run prints at most 16 MB.]\n");
        }
    });
    Ok(Vec::new())
}
