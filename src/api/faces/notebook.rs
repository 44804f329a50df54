//! What only the Python face needs: `tf.print`, and a way for the inspector to compute unseen.

use std::cell::RefCell;

use crate::api::call::{Origin, Scope};
use crate::api::prelude::*;
use crate::ops::{Call, Compute, Effect, Types};
use crate::runtime::{Frame, apply_all, swap};

/// A loop in a graph can print without end, and Python collects only once the graph has run.
const MOST_WAITING: usize = 100_000;

thread_local!(static PRINTED: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) });

static MIXED: Types = Types::any("");

/// The core never calls back, so this leaves its values for Python to write out.
static PRINT: Op = Op {
    name: "PrintV2",
    inputs: &[("inputs*", &MIXED)],
    compute: Compute::Many { infer: |_| Ok(Vec::new()), kernel: leave_for_python },
    effect: Effect::Stateful,
    gradient: None,
};

pub static FUNCTIONS: &[Function] = &[
    define("python internal core.print(layout: text, inputs: tensors, name=None) -> Operation", "", print),
    define("python internal core.take_printed() -> any", "", |_| Ok(Value::list(PRINTED.take()))),
    define("python internal core.eagerly() -> Scope", "", |_| {
        Scope::of(|| {
            let no_tapes = swap(context(), |context| &context.tapes, Vec::new());
            Ok((no_tapes.and(context().enter(Frame::Eager)), Value::None))
        })
    }),
];

fn print(args: &Args) -> Result<Value> {
    let [layout, inputs, name] = args.take();
    let inputs = inputs.leaves().iter().map(|input| input.tensor("")).try_into_vec()?;
    let attrs = [("layout", Attr::Text(layout.name()?.into()))];
    apply_all(&PRINT, &inputs.iter().into_vec(), &attrs, name.name()?)?;
    Ok(context().building().map(|graph| graph.last_node()).into())
}

fn leave_for_python(call: &Call) -> Result<Vec<Array>> {
    let mut entry = vec![call.attrs.text("layout").into()];
    entry.extend((0..call.inputs.len()).map(|input| Value::Array(call.array(input).clone(), Origin::NumPy)));
    PRINTED.with_borrow_mut(|printed| {
        if printed.len() < MOST_WAITING {
            printed.push(Value::list(entry));
        }
    });
    Ok(Vec::new())
}
