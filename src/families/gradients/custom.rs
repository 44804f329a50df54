//! `tf.custom_gradient`: a function whose gradient is another function of the user's.

use std::cell::Cell;
use std::rc::Rc;

use crate::api::call::Callable;
use crate::api::prelude::*;
use crate::op::{Attributes, Backward, Compute, Effect, Gradient, IndexedSlices, Term, Types};
use crate::runtime::builtin::identity::IDENTITY;
use crate::runtime::{Tape, Trace, Variable, apply_all, placeholder_of, value_of};

pub static FUNCTIONS: Functions = functions![Internal: custom_gradient];

/// A gradient function may itself call functions with custom gradients, even its own.
const MOST_TRACED_AHEAD: usize = 3;

/// Calls `f`, which gives its results and their gradient function. The reply is the results, and the variables
/// that `f` read apart from those among `arguments` and `keywords`.
///
/// The gradient function takes a gradient for each result, and gives one for each argument. If there are
/// variables, it takes their list last, and gives a pair: the arguments' gradients, and theirs.
#[function("core.custom_gradient", internal)]
fn custom_gradient(f: &Value, arguments: &Value, #[default(None)] keywords: &Value) -> Result<Value> {
    let arguments = if context().is_eager() { arguments.clone() } else { as_tensors(arguments)? };
    let watcher = Rc::new(Tape::new(true));
    watcher.set_recording(true);
    let outcome = f.callable("f").and_then(|f| f.call(arguments.items().unwrap_or_default()));
    watcher.set_recording(false);
    let outcome = outcome?;
    let Some([results, Value::Callable(function)]) = outcome.items() else {
        bail!(
            Type,
            "A function with a custom gradient must return a pair of its result and its gradient function."
        );
    };

    let given = [arguments.leaves(), keywords.leaves()].concat();
    let is_given = |read: &Rc<Variable>| {
        given.iter().any(|it| matches!(it, Value::Variable(it) if Rc::ptr_eq(it, read)))
    };
    let mut variables: Vec<_> = watcher.variables.take().into_iter().filter(|read| !is_given(read)).collect();
    if !context().is_eager() {
        variables.sort_by(|left, right| left.name.cmp(&right.name));
    }
    let results = as_tensors(results)?;
    let (outputs, mut sources) = (differentiable_parts(&results)?, differentiable_parts(&arguments)?);
    let mut custom = Custom {
        function: function.clone(),
        results: outputs.len(),
        layouts: results
            .leaves()
            .into_iter()
            .map(|leaf| leaf.as_composite().is_some().then_some(leaf))
            .collect(),
        arguments: sources.len(),
        variables: variables.clone(),
        traced: None,
    };
    sources.extend(variables.iter().map(|variable| variable.handle.clone()));
    custom.traced = custom.traced_ahead(&outputs);
    let captures = custom.traced.as_ref().map_or(&[][..], |(trace, _)| &trace.captures).to_vec();
    let inputs: Vec<&Tensor> = outputs.iter().chain(&sources).chain(&captures).collect();
    let mut outputs = apply_all(&CUSTOM, &inputs, Rc::new(custom), "")?.into_iter();
    let results = results.map_leaves(&mut |leaf| with_part(leaf, outputs.next()))?;
    Ok(Value::Tuple(vec![results, Value::list(variables)]))
}

fn as_tensors(nest: &Value) -> Result<Value> {
    nest.map_leaves(&mut |leaf| {
        leaf.as_composite().map_or_else(|| leaf.tensor("").map(Value::from), |_| Ok(leaf.clone()))
    })
}

/// The tensor that stands for each leaf in a gradient.
fn differentiable_parts(nest: &Value) -> Result<Vec<Tensor>> {
    nest.leaves().iter().map(differentiable_part).collect()
}

fn differentiable_part(leaf: &Value) -> Result<Tensor> {
    match leaf.as_composite().and_then(|composite| Some((composite.tensors(), composite.differentiated()?))) {
        Some((mut tensors, position)) => Ok(tensors.swap_remove(position)),
        None => leaf.tensor(""),
    }
}

/// The leaf with another tensor in place of its [`differentiable_part`].
fn with_part(leaf: &Value, part: Option<Tensor>) -> Result<Value> {
    let position =
        leaf.as_composite().and_then(|composite| Some((composite.tensors(), composite.differentiated()?)));
    let (Some((mut tensors, position)), Some(part)) = (position, part.clone()) else {
        return Ok(part.into());
    };
    tensors[position] = part;
    leaf.refilled(&tensors)
}

struct Custom {
    function: Rc<Callable>,
    results: usize,
    /// Each result that is a composite, whose gradient is another like it.
    layouts: Vec<Option<Value>>,
    arguments: usize,
    variables: Vec<Rc<Variable>>,
    /// The gradient function as a trace, and the gradients that its outputs make up.
    traced: Option<(Trace, Vec<Value>)>,
}

impl Attributes for Rc<Custom> {}

static MIXED: Types = Types::any("");

/// Hands the results on. After them come the arguments, the variables and what a traced gradient captures.
static CUSTOM: Op<Rc<Custom>> = Op {
    name: "IdentityN",
    inputs: &[("input*", &MIXED)],
    compute: Compute::Many {
        infer: |call| Ok(call.inputs[..call.attrs.results].iter().map(|result| result.spec()).collect()),
        kernel: |call| Ok((0..call.attrs.results).map(|result| call.array(result).clone()).collect()),
    },
    effect: Effect::Pure,
    gradient: Gradient::Together(gradient),
};

impl Custom {
    /// The gradient of each argument and variable: None, a tensor or some rows.
    fn gradients(&self, upstream: Vec<Tensor>) -> Result<Vec<Value>> {
        let like_result = |(layout, gradient): (&Option<Value>, Tensor)| {
            with_part(layout.as_ref().unwrap_or(&Value::None), Some(gradient))
        };
        let mut given = self.layouts.iter().zip(upstream).map(like_result).collect::<Result<Vec<_>>>()?;
        given.extend((!self.variables.is_empty()).then(|| Value::list(self.variables.clone())));
        let reply = self.function.call(&given)?;
        let (of_arguments, of_variables) = match reply.items() {
            _ if self.variables.is_empty() => (reply.leaves(), Vec::new()),
            Some([first, second]) if second.leaves().len() == self.variables.len() => {
                (first.leaves(), second.leaves())
            }
            _ => bail!(Value, "Must return gradient for each variable from @custom_gradient grad_fn."),
        };
        if of_arguments.len() != self.arguments {
            bail!(
                Value,
                "custom_gradient function expected to return {} gradients, but returned {} instead.",
                self.arguments,
                of_arguments.len()
            );
        }
        let as_gradient = |value: &Value| match value {
            _ if value.is_none() || value.as_object::<IndexedSlices>().is_some() => Ok(value.clone()),
            _ => differentiable_part(value).map(Value::from),
        };
        of_arguments.iter().chain(&of_variables).map(as_gradient).collect()
    }

    /// A function's nodes are applied anew at each call, when the tensors that the gradient function closes over
    /// are out of scope. So it is traced now, and those become inputs. If that fails, the failure comes again
    /// when the function is called for a gradient, which is when TensorFlow reports it.
    fn traced_ahead(&self, results: &[Tensor]) -> Option<(Trace, Vec<Value>)> {
        thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });
        context().building().filter(|graph| graph.traced_in.is_some() && DEPTH.get() < MOST_TRACED_AHEAD)?;
        let (_tracing, graph) = Trace::begin();
        let inputs = results
            .iter()
            .map(|result| placeholder_of(&result.spec(), ""))
            .collect::<Result<Vec<_>>>()
            .ok()?;
        DEPTH.set(DEPTH.get() + 1);
        let gradients = self.gradients(inputs.clone());
        DEPTH.set(DEPTH.get() - 1);
        let gradients = gradients.ok()?;
        // A gradient that is itself a captured tensor must pass through a node to count as captured.
        let passed = |part: &Value| call_op(&IDENTITY, &[part], (), "");
        let parts = Value::List(gradients.clone()).expanded();
        let outputs = parts.iter().filter_map(Value::given).map(passed).collect::<Result<_>>().ok()?;
        Some((Trace::new(graph, inputs, outputs), gradients))
    }
}

fn gradient(backward: &Backward<Rc<Custom>>) -> Result<Vec<Term>> {
    let custom = backward.attrs;
    let upstream =
        (0..custom.results).map(|result| backward.grad_of(result).tensor()).collect::<Result<Vec<_>>>()?;
    let gradients = match &custom.traced {
        None => custom.gradients(upstream)?,
        Some((trace, layout)) => {
            let captured = &backward.inputs[backward.inputs.len() - trace.captures.len()..];
            let present = Value::list(layout.iter().filter_map(Value::given).cloned());
            let mut filled = present.refilled(&trace.run(&upstream, captured)?)?.leaves().into_iter();
            layout
                .iter()
                .map(|gradient| gradient.given().and_then(|_| filled.next()).unwrap_or_default())
                .collect()
        }
    };
    backward.each(&|input| match input.checked_sub(custom.results).and_then(|source| gradients.get(source)) {
        Some(Value::Tensor(gradient)) => term(gradient),
        Some(other) if let Some(rows) = other.as_object::<IndexedSlices>() => {
            let shape = rows
                .dense_shape
                .as_ref()
                .map_or_else(|| backward.input(input).with(value_of(&backward.inputs[input])).shape(), term);
            term(&rows.values).at_rows(term(&rows.indices), shape)
        }
        _ => backward.nothing(),
    })
}
