//! Reading an einsum equation, and splitting one of many operands into pairs.

use crate::api::prelude::*;
use crate::families::linalg::einsum::{EINSUM, ELLIPSIS, Einsum, subscript_list};
use crate::tensor::shape::joined;

pub static FUNCTIONS: &[Function] = &[define(
    "einsum|linalg.einsum(equation: text, *inputs, name=None, optimize: text = 'greedy')",
    "Sums products as an equation such as 'ij,jk->ik' says.",
    einsum,
)];

/// The search for the next pair takes time in the cube of this.
const MOST_OPERANDS: usize = 64;

fn lists(subscripts: &str, label: u8) -> bool {
    subscripts.as_bytes().contains(&label)
}

/// The labels that `keep` accepts, each once, in the order of their codes.
fn labels_where(keep: &dyn Fn(u8) -> bool) -> String {
    (b'0'..=b'z').filter(|&label| keep(label)).map(char::from).collect()
}

/// The operands' subscripts between commas, and the output's, with [`ELLIPSIS`] for `...`.
fn parse(equation: &str, operands: usize) -> Result<(String, String)> {
    let (mut spaceless, mut compact) = (String::new(), String::new());
    for character in equation.chars().filter(|&character| character != ' ') {
        spaceless.push(character);
        compact.push(character);
        if compact.ends_with("...") {
            compact.truncate(compact.len() - 3);
            compact.push('0');
        }
    }
    if lists(&spaceless, b'0') && compact != spaceless {
        bail!(Value, "Invalid character \"0\" in equation: {equation}.");
    }
    let (inputs, output) = match compact.split_once('-') {
        Some((inputs, rest)) => (inputs, Some(rest.strip_prefix('>').unwrap_or("-"))),
        None => (&*compact, None),
    };
    let is_label = |byte: u8| byte.is_ascii_alphabetic() || byte == ELLIPSIS as u8 && compact != spaceless;
    if !inputs.bytes().all(|byte| is_label(byte) || byte == b',')
        || !output.unwrap_or("").bytes().all(is_label)
    {
        bail!(Value, "Subscripts have incorrect format: {compact}");
    }
    let count = |text: &str, label: u8| text.bytes().filter(|&byte| byte == label).count();
    let expected = count(inputs, b',') + 1;
    if operands != expected {
        bail!(Value, "Got {operands} inputs for equation \"{equation}\", expecting {expected}");
    }
    let output = output.map_or_else(|| labels_where(&|label| count(inputs, label) == 1), String::from);
    if !labels_where(&|label| count(&output, label) > 1).is_empty() {
        bail!(Value, "Output subscripts contain a label appearing more than once: {equation}");
    }
    if let Some(label) = output.chars().find(|&label| label != ELLIPSIS && !lists(inputs, label as u8)) {
        bail!(Value, "Output subscripts contain the label {label} not present in the input subscripts.");
    }
    Ok((inputs.into(), output))
}

fn contract(operands: Value, inputs: &str, output: &str) -> Result<Tensor> {
    call_op(&EINSUM, &[&operands], Einsum { subscripts: format!("{inputs},{output}") }, "")
}

fn einsum(args: &Args) -> Result<Value> {
    let [equation, operands, name, _optimize] = args.take();
    let _scope = name_scope(name.name()?, "einsum")?;
    let items = operands.items().unwrap_or_default();
    let is_shaped = |item: &Value| item.is_tensor() || item.has_plain_numbers() || item.as_array().is_some();
    if let Some(item) = items.iter().find(|item| !is_shaped(item)) {
        return Err(error!(Attribute, "{} is not a tensor or an array.", item.repr())
            .in_python(format!("'{}' object has no attribute 'shape'", item.type_name()))
            .hint("einsum takes tensors and arrays. Wrap a list in tf.constant."));
    }
    let equation = equation.text("equation")?;
    let (inputs, output) = parse(equation, items.len())?;
    if items.len() <= 2 {
        return Ok(contract(operands.clone(), &inputs, &output)?.into());
    } else if items.len() > MOST_OPERANDS {
        bail!(Value, "einsum takes at most {MOST_OPERANDS} inputs, and got {}", items.len());
    }
    let leader = items.iter().find(|item| item.is_tensor()).unwrap_or(&items[0]);
    let mut pending = Pending { subscripts: Vec::new(), operands: Vec::new(), lengths: [1; 128] };
    for (item, subscripts) in items.iter().zip(subscript_list(&inputs)) {
        pending.admit(item.tensor_beside(leader, "")?, subscripts, equation)?;
    }
    pending.contract_all(&output)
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
    fn contract_all(mut self, output: &str) -> Result<Value> {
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
        Ok(self.operands.remove(0))
    }
}
