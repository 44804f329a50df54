//! `tf.debugging.Assert`, on which the other assertions are built.

use crate::api::prelude::*;
use crate::families::graphs::operations::last_operation;
use crate::format::{cell_text, formatted, summarize};
use crate::op::{Call, Compute, Effect, Gradient, Types, attributes};
use crate::runtime::apply_all;

pub static FUNCTIONS: Functions = functions![Debugging: assert];

kind!(pub Message = Type::Text);

/// However many elements are asked for, an error shows no more of one tensor than this.
const MOST_SHOWN: usize = 100_000;

/// Fails unless the condition holds, and shows the first `summarize` elements of each of `data`.
///
/// ```python
/// tf.debugging.Assert(tf.less(1, 2), ["1 is not less than 2"])  # None
/// ```
#[function("debugging.Assert", "Assert", returns = Type::Object("Operation"))]
fn assert(
    #[start("True")] condition: TensorLike,
    #[start("['it does not hold']")] data: TensorsLike,
    summarize: Option<i64>,
    name: Name,
) -> Result<Value> {
    let rows = || data.rows().map(|rows| rows.into_iter().map(Value::from).collect());
    let data = data.items().map_or_else(rows, |items| Ok(items.to_vec()))?;
    assertion(&condition, &data, summarize, &name)
}

pub fn assertion(condition: &Value, data: &[Value], summarize: Option<i64>, name: &str) -> Result<Value> {
    let tensors = || data.iter().map(|item| item.tensor("")).collect::<Result<Vec<_>>>();
    if !context().is_eager() {
        let _scope = name_scope(name, "Assert")?;
        let inputs = [vec![condition.tensor("Condition")?], tensors()?].concat();
        apply_all(
            &ASSERT,
            &inputs.iter().collect::<Vec<_>>(),
            Summary { summarize: summarize.unwrap_or(3) },
            "",
        )?;
        return Ok(last_operation());
    }
    let value = eager_value(&condition.tensor("condition")?)?;
    if value.len() != 1 {
        bail!(
            Value,
            "The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()"
        );
    }
    if if value.dtype() == DType::String {
        !value.string(0).is_empty()
    } else {
        value.cast(DType::Bool)?.bytes()[0] != 0
    } {
        return Ok(Value::None);
    }
    let mut lines = Vec::new();
    for tensor in tensors()? {
        let array = eager_value(&tensor)?;
        let mut cells = first_cells(&array, shown_count(summarize));
        cells.retain(|_| array.rank() > 0 || summarize != Some(0));
        lines.push(cells.join(", "));
    }
    bail!(InvalidArgument, "Expected '{}' to be true. Summarized data: {}", condition.str(), lines.join("\n"))
}

pub fn eager_value(tensor: &Tensor) -> Result<Array> {
    tensor
        .array()
        .cloned()
        .ok_or_else(|| error!(Type, "{} is out of scope and cannot be used here.", formatted(tensor)))
}

/// How many elements `summarize` asks for. A negative one asks for all.
pub fn shown_count(summarize: Option<i64>) -> usize {
    usize::try_from(summarize.unwrap_or(3)).unwrap_or(usize::MAX).min(MOST_SHOWN)
}

/// The first elements as NumPy prints them, and then `...` if there are more.
pub fn first_cells(array: &Array, count: usize) -> Vec<String> {
    let cells = (0..array.len().min(count)).map(|index| cell_text(array, index));
    cells.chain((count < array.len()).then(|| "...".into())).collect()
}

/// What a caller's message puts before an assertion's own words.
pub fn prefix(message: &Value) -> String {
    if message.flag() { format!("{}.  ", message.str()) } else { String::new() }
}

/// What an assertion calls a tensor.
pub fn label(tensor: &Tensor) -> String {
    match tensor.symbol() {
        Some(symbol) => symbol.name.clone(),
        None => format!("shape={} dtype={}", tensor.shape().python(), tensor.dtype()),
    }
}

attributes! { Summary { summarize: i64 } }

static ASSERT: Op<Summary> = Op {
    name: "Assert",
    inputs: &[("condition", &Types::exactly(DType::Bool)), ("data*", &Types::any(""))],
    compute: Compute::Many { infer: |_| Ok(Vec::new()), kernel: check },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

fn check(call: &Call<Summary>) -> Result<Vec<Array>> {
    call.check_rank(0, 0, Some(0), "In[0] should be a scalar: {shape}")?;
    if call.array(0).bytes()[0] != 0 {
        return Ok(Vec::new());
    }
    let mut message = String::from("assertion failed:");
    for input in 1..call.inputs.len() {
        let array = call.array(input);
        let mut outline =
            Outline { array, limit: shown_count(Some(call.attrs.summarize)).min(array.len()), next: 0 };
        let ending = if outline.limit < array.len() { "..." } else { "" };
        message += &format!(" [{}{ending}]", outline.block(0)?);
    }
    bail!(InvalidArgument, "{message}")
}

/// The first elements of a tensor, in the brackets that TensorFlow's runtime gives them.
struct Outline<'a> {
    array: &'a Array,
    limit: usize,
    next: usize,
}

impl Outline<'_> {
    fn block(&mut self, axis: usize) -> Result<String> {
        let (length, mut parts) = (self.array.shape().get(axis).copied().unwrap_or(1), Vec::new());
        let is_last = axis + 1 >= self.array.rank();
        while (parts.len() as i64) < length && self.next < self.limit {
            parts.push(if is_last { self.cell()? } else { format!("[{}]", self.block(axis + 1)?) });
        }
        let ending = if is_last && axis > 0 && (parts.len() as i64) < length { "..." } else { "" };
        Ok(parts.join(if is_last { " " } else { "" }) + ending)
    }

    fn cell(&mut self) -> Result<String> {
        let (index, width) = (self.next, self.array.dtype().width());
        self.next += 1;
        let scalar = self.array.rearranged(Vec::new(), &mut |out| {
            out.copy_from_slice(&self.array.bytes()[index * width..][..width]);
            Ok(())
        })?;
        let mut text = Vec::new();
        summarize(&scalar, 1, &mut text, usize::MAX);
        let unquoted = text.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\""));
        Ok(String::from_utf8_lossy(unquoted.unwrap_or(&text)).into())
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn a_false_condition_shows_the_data() {
        check(
            "debugging.Assert",
            &[
                ("True, [1]", "None"),
                ("False, [[1, 2, 3]], 2", "InvalidArgumentError: Summarized data: 1, 2, ..."),
            ],
        );
    }
}
