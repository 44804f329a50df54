//! Einstein summation. The op takes one or two operands, so more are multiplied in pairs.

use tensorpad_kernels as kernels;

use super::contraction::{Lengths, Operand, distinct};
use super::equation::{
    ELLIPSIS, FIRST_UNNAMED, LABELS, axis_labels, labels, labels_where, lists, parse, subscript_list,
};
use super::stage::{Stage, same_length};
use crate::api::prelude::*;
use crate::op::{Backward, Call, Compute, Effect, Gradient, Term, Types, attributes};
use crate::tensor::shape::{bracketed, joined};
use crate::tensor::{PartialShape, Spec, UNKNOWN, shape};

pub static FUNCTIONS: Functions = functions![LinearAlgebra: einsum];

/// Sums products as an equation such as 'ij,jk->ik' says.
///
/// ```python
/// m = tf.constant([[1, 2], [3, 4]])
/// tf.einsum("ij->ji", m)  # [[1, 3], [2, 4]]
/// tf.einsum("ij,jk->ik", m, m)  # [[7, 10], [15, 22]]
/// ```
#[function("einsum", "linalg.einsum")]
fn einsum(
    #[start("ij->ji")] equation: Unchecked<&str>,
    #[variadic] inputs: TensorLike,
    name: Name,
    #[default("greedy")] _optimize: Unchecked<&str>,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "einsum")?;
    let items = inputs.items().unwrap_or_default();
    let is_shaped = |item: &Value| item.is_tensor() || item.has_plain_numbers() || item.as_array().is_some();
    if let Some(item) = items.iter().find(|item| !is_shaped(item)) {
        return Err(error!(Attribute, "{} is not a tensor or an array.", item.repr())
            .in_python(format!("'{}' object has no attribute 'shape'", item.type_name()))
            .hint("einsum takes tensors and arrays. Wrap a list in tf.constant."));
    }
    let equation = equation.checked()?;
    let (subscripts, output) = parse(equation, items.len())?;
    if items.len() <= 2 {
        return contract(inputs.0.clone(), &subscripts, &output);
    } else if items.len() > MOST_OPERANDS {
        bail!(Value, "einsum takes at most {MOST_OPERANDS} inputs, and got {}", items.len());
    }
    let leader = items.iter().find(|item| item.is_tensor()).unwrap_or(&items[0]);
    let mut pending = Pending { subscripts: Vec::new(), operands: Vec::new(), lengths: [1; 128] };
    for (item, subscripts) in items.iter().zip(subscript_list(&subscripts)) {
        pending.admit(item.tensor_beside(leader, "")?, subscripts, equation)?;
    }
    pending.contract_all(&output)
}

/// The search for the next pair takes time in the cube of this.
const MOST_OPERANDS: usize = 64;

fn contract(operands: Value, inputs: &str, output: &str) -> Result<Tensor> {
    call_op(&EINSUM, &[&operands], Einsum { subscripts: format!("{inputs},{output}") }, "")
}

/// The operands that are still to be multiplied.
struct Pending {
    subscripts: Vec<String>,
    operands: Vec<Value>,
    /// By each letter's code, as far as it is known.
    lengths: [i64; 128],
}

impl Pending {
    fn admit(&mut self, operand: Tensor, subscripts: &str, equation: &str) -> Result<()> {
        let (shape, index) = (operand.shape(), self.operands.len());
        let (before, after) = subscripts.split_once(ELLIPSIS).unwrap_or((subscripts, ""));
        let named = before.len() + after.len();
        shape.require_rank(named, (named == subscripts.len()).then_some(named)).map_err(|error| {
            let dims = joined(shape.dims().unwrap_or_default(), ", ", "None");
            error.reworded(error!(
                Value,
                "Number of named labels in input #{index} of equation {equation} must be equal to the number of \
                 dimensions in shape [{dims}]"
            ))
        })?;
        for (axis, label) in (0..).zip(before.bytes()).chain((-(after.len() as i64)..).zip(after.bytes())) {
            let length = &mut self.lengths[usize::from(label)];
            *length = shape.dim(axis).max(*length);
        }
        self.subscripts.push(subscripts.into());
        self.operands.push(operand.into());
        Ok(())
    }

    /// The labels of two operands that another operand or the output still needs.
    fn kept(&self, pair: [usize; 2], output: &str) -> String {
        labels_where(&|label| {
            let has = |index: usize| lists(&self.subscripts[index], label);
            let elsewhere = || (0..self.operands.len()).any(|index| !pair.contains(&index) && has(index));
            (has(pair[0]) || has(pair[1])) && (label == ELLIPSIS as u8 || lists(output, label) || elsewhere())
        })
    }

    fn size(&self, subscripts: &str) -> f64 {
        subscripts.bytes().map(|label| self.lengths[usize::from(label)] as f64).product()
    }

    /// Greedily takes the pair whose product frees the most memory.
    fn contract_all(mut self, output: &str) -> Result<Tensor> {
        while self.operands.len() > 1 {
            let (mut best, mut least) = ([1, 0], f64::INFINITY);
            for later in 1..self.operands.len() {
                for earlier in 0..later {
                    let freed = self.size(&self.subscripts[later]) + self.size(&self.subscripts[earlier]);
                    let growth = self.size(&self.kept([later, earlier], output)) - freed;
                    if growth < least {
                        (best, least) = ([later, earlier], growth);
                    }
                }
            }
            let kept = if self.operands.len() == 2 { output.into() } else { self.kept(best, output) };
            let inputs = best.map(|index| self.subscripts.remove(index)).join(",");
            let product =
                contract(Value::list(best.map(|index| self.operands.remove(index))), &inputs, &kept)?;
            self.subscripts.push(kept);
            self.operands.push(product.into());
        }
        self.operands[0].tensor("")
    }
}

attributes! { Einsum { subscripts: String } }

/// The attribute `subscripts` has those of each operand and then the output's, between commas, with
/// [`ELLIPSIS`] for `...`. An input after the operands dictates the output's shape, so that the output
/// may repeat a label or have one of its own. That makes this op its own gradient.
pub static EINSUM: Op<Einsum> = Op {
    name: "Einsum",
    inputs: &[(
        "inputs*",
        &Types::any("T").without_kernel(
            "uint8, int16, int8, string, bool, qint8, quint8, qint32, qint16, quint16, uint16, resource, uint32, uint64",
        ),
    )],
    compute: Compute::One { infer: |call| Ok(Spec::new(call.dtype(0), output_shape(call, Stage::Inference)?)), kernel },
    effect: Effect::Pure,
    gradient: Gradient::Each(gradient),
};

fn check_rank(subscripts: &str, shape: &PartialShape, index: usize, stage: Stage) -> Result<()> {
    let ellipses = subscripts.bytes().filter(|&letter| letter == ELLIPSIS as u8).count();
    if ellipses > 1 {
        let cause = format_args!("Expected at most one ellipsis (...) in the subscripts of input {index}");
        return Err(stage.words(error!(Value, "{cause}"), cause));
    }
    let (named, rank) = (subscripts.len() - ellipses, shape.rank().unwrap_or(0));
    let (most, bound) = if ellipses == 0 { (Some(named), "") } else { (None, "at least ") };
    let cause = format_args!("Expected input {index} to have rank {bound}{named} but got: {rank}");
    stage.check(shape.require_rank(named, most), cause)
}

fn output_shape(call: &Call<Einsum>, stage: Stage) -> Result<PartialShape> {
    let list = subscript_list(&call.attrs.subscripts);
    let count = list.len() - 1;
    if call.inputs.len() > count {
        return Ok(call.shape(count));
    }
    let mut lengths = vec![UNKNOWN; LABELS];
    // The input and the axis from which each letter has its length.
    let mut sources = vec![(0, 0); FIRST_UNNAMED];
    let mut batch = Some(Vec::new());
    for (index, &subscripts) in list[..count].iter().enumerate() {
        let shape = call.shape(index);
        check_rank(subscripts, &shape, index, stage)?;
        let Some(dims) = shape.dims() else {
            batch = batch.filter(|_| !subscripts.contains(ELLIPSIS));
            continue;
        };
        let mut unnamed = Vec::new();
        for (axis, label) in axis_labels(subscripts, dims.len()).into_iter().enumerate() {
            let (dim, length) = (dims[axis], lengths[label.min(LABELS - 1)]);
            if label >= FIRST_UNNAMED {
                unnamed.push(dim);
            } else if length == UNKNOWN {
                (lengths[label], sources[label]) = (dim, (index, axis as i64));
            } else {
                let (source, source_axis) = sources[label];
                stage.check(
                    same_length(&call.shape(source), source_axis, &shape, axis as i64).map(drop),
                    format_args!(
                        "Expected dimension {length} at axis {axis} of the input shaped {shape} but got dimension {dim}"
                    ),
                )?;
            }
        }
        if let Some(batch) = &mut batch {
            *batch = shape::broadcast(batch, &unnamed).map_err(|error| {
                let (left, right) = (bracketed(batch), bracketed(&unnamed));
                stage.words(error, format_args!("Invalid broadcasting dimensions: {left} vs. {right}"))
            })?;
        }
    }
    let batch = PartialShape(batch);
    let rank = batch.rank().unwrap_or(0);
    if !list[count].contains(ELLIPSIS) {
        stage.check(
            batch.require_rank_at_most(0),
            format_args!(
                "Output contains {rank} broadcasting dimension(s) but no ellipsis (...) was found in the output \
                 subscripts."
            ),
        )?;
    } else if batch.rank().is_none() {
        return Ok(batch);
    }
    let length = |&label: &usize| match label.checked_sub(FIRST_UNNAMED) {
        Some(from_end) => batch.dim(-1 - from_end as i64),
        None => lengths[label],
    };
    Ok(labels(list[count], rank).iter().map(length).collect::<Vec<_>>().into())
}

fn kernel(call: &Call<Einsum>) -> Result<Array> {
    let (dtype, dims) = (call.dtype(0), output_shape(call, Stage::Kernel)?.0.unwrap_or_default());
    if call.inputs.iter().any(|input| input.array().is_some_and(Array::is_empty)) {
        return Array::zeros(dtype, dims);
    }
    shape::element_count(&dims)?;
    let list = subscript_list(&call.attrs.subscripts);
    let mut lengths = Lengths(vec![1; LABELS]);
    let output = lengths.note(list[list.len() - 1], &dims);
    let mut operand = |index: usize| {
        let array = call.array(index).clone();
        Operand { labels: lengths.note(list[index], array.shape()), array }
    };
    let mut product = operand(0);
    if list.len() > 2 {
        let right = operand(1);
        product = lengths.contract(&product, &right, &output)?;
    }
    let order = distinct(&output, &|_| true);
    let values = lengths.grouped(&product, &[&order])?;
    if order == output {
        return Ok(values.reshaped(dims));
    }
    Array::build(dtype, dims, |out| {
        out.fill(0);
        let (values, strides) = (values.reshaped(lengths.of(&order)), lengths.strides(&output, &order));
        kernels::write_strided(dtype.width(), out, 0, &strides, values.view());
        Ok(())
    })
}

/// The gradient takes the operand's place, and the operand the output's.
fn gradient(backward: &Backward<Einsum>, input: usize) -> Term {
    let list = subscript_list(&backward.attrs.subscripts);
    let (mut subscripts, mut rest) = (vec![list[list.len() - 1]], Vec::new());
    if input == list.len() - 1 {
        return backward.nothing();
    }
    if list.len() > 2 {
        subscripts.push(list[1 - input]);
        rest.push(backward.input(1 - input).conj());
    }
    subscripts.push(list[input]);
    rest.push(backward.input(input));
    backward.grad().apply(&EINSUM, &rest, Einsum { subscripts: subscripts.join(",") })
}

#[cfg(test)]
mod tests {
    use crate::api::call::Value;
    use crate::api::typed_text::parse;
    use crate::table::call;
    use crate::tensor::Result;

    /// With this many copies of one matrix for operands. Literals will not do, as einsum takes only tensors.
    fn einsum(equation: &str, count: usize) -> Result<Vec<i64>> {
        let matrix = call("constant", &[parse("[[1, 2], [3, 4]]")?])?;
        let result = call("einsum", &[equation.into(), Value::List(vec![matrix; count])])?;
        result.as_array().unwrap().ints()
    }

    #[test]
    fn labels_that_the_output_lacks_are_summed() {
        assert_eq!(einsum("ii", 1).unwrap(), [5]);
        assert_eq!(einsum("...j->j...", 1).unwrap(), [1, 3, 2, 4]);
        assert_eq!(einsum("ij,jk", 2).unwrap(), [7, 10, 15, 22]);
        assert_eq!(einsum("ij,jk,kl->il", 3).unwrap(), [37, 54, 81, 118]);
    }

    #[test]
    fn the_equation_must_fit_the_operands() {
        assert!(einsum("ij,jk", 1).unwrap_err().message.contains("expecting 2"));
        assert!(einsum("ijk", 1).unwrap_err().message.contains("to have rank 3"));
    }

    #[test]
    fn a_graph_infers_what_it_can() -> Result<()> {
        call("compat.v1.disable_eager_execution", &[])?;
        let input = call("compat.v1.placeholder", &["float32".into(), parse("[None, 2, 3]")?])?;
        let result = call("einsum", &["...ij->j...".into(), Value::List(vec![input])])?;
        assert_eq!(result.tensor("")?.shape().python(), "(3, None)");
        Ok(())
    }

    #[test]
    fn the_gradient_of_a_trace_of_a_square_is_twice_the_transpose() -> Result<()> {
        let (tape, m) =
            (call("GradientTape", &[])?, call("constant", &[parse("[[1.0, 2.0], [3.0, 4.0]]")?])?);
        call("GradientTape.enter", std::slice::from_ref(&tape))?;
        call("GradientTape.watch", &[tape.clone(), m.clone()])?;
        let trace = call("einsum", &["ij,ji".into(), Value::List(vec![m.clone(); 2])])?;
        let gradient = call("GradientTape.gradient", &[tape, trace, m])?;
        assert_eq!(gradient.as_array().unwrap().floats()?, [2.0, 6.0, 4.0, 8.0]);
        Ok(())
    }
}
