//! The words that TensorFlow's runtime puts around an error's cause. Programs print them.

use crate::op::{Attributes, Configured, Signature};
use crate::tensor::shape::bracketed;
use crate::tensor::{Error, Known, Tensor, UNKNOWN};

/// Ends the frame of an eager error, unless an argument needed Python's slower conversion.
pub const NAME_MARK: &str = " name: ";

fn list_length(op: &Signature, inputs: &[&Tensor]) -> Option<usize> {
    op.inputs.iter().any(|(name, _)| name.ends_with('*')).then(|| inputs.len() + 1 - op.inputs.len())
}

#[cold]
pub fn eager(mut error: Error, op: &dyn Configured, inputs: &[&Tensor], is_from_kernel: bool) -> Error {
    let (name, op) = (op.attributes().call_name(), &op.signature());
    let mut before = String::new();
    if is_from_kernel {
        let count = list_length(op, inputs).map(|count| format!("_N_{count}")).unwrap_or_default();
        before = format!(
            "{{{{function_node __wrapped__{}{count}_device_/job:localhost/replica:0/task:0/device:CPU:0}}}} ",
            op.name
        );
    }
    error.frame.get_or_insert((before, format!(" [Op:{}]{NAME_MARK}{name}", op.name)));
    error
}

/// A node's attributes, as in `T=DT_FLOAT, keep_dims=false`.
pub fn settings(op: &Signature, inputs: &[&Tensor], attrs: &dyn Attributes) -> String {
    let mut settings: Vec<String> = Vec::new();
    let mut set = |setting: String| {
        if let Err(place) =
            settings.binary_search_by(|known| known.split('=').next().cmp(&setting.split('=').next()))
        {
            settings.insert(place, setting);
        }
    };
    list_length(op, inputs).inspect(|count| set(format!("N={count}")));
    attrs.list(&mut |key, setting| {
        if let Some(shown) = setting.shown().filter(|_| !key.is_empty()) {
            set(format!("{key}={shown}"));
        }
    });
    for (index, input) in inputs.iter().enumerate() {
        let types = op.inputs[op.declared_input(index, inputs.len())].1;
        if !types.attr.is_empty() {
            set(format!("{}={}", types.attr, input.dtype().enum_name()));
        }
    }
    settings.join(", ")
}

#[cold]
pub fn inference(mut error: Error, op: &dyn Configured, inputs: &[&Tensor], name: &str) -> Error {
    let (attrs, op) = (op.attributes(), &op.signature());
    let (mut names, mut shapes, mut computed) = (Vec::new(), Vec::new(), String::new());
    for (index, input) in inputs.iter().enumerate() {
        let parameter = op.inputs[op.declared_input(index, inputs.len())].0;
        names.push(input.symbol().map_or("", |symbol| symbol.name.trim_end_matches(":0")));
        shapes.push(input.shape().to_string());
        if let ("shape" | "dims", Some(Ok(dims))) =
            (parameter, input.partial_value().map(|value| value.ints()))
        {
            let dims: Vec<i64> =
                dims.iter().map(|&dim| if dim == Known::GAP { UNKNOWN } else { dim }).collect();
            computed = format!(
                " and with input tensors computed as partial shapes: input[{index}] = {}",
                bracketed(&dims)
            );
        }
    }
    let (settings, names, shapes) = (settings(op, inputs, attrs), names.join(", "), shapes.join(", "));
    let after = format!(
        " for '{{{{node {name}}}}} = {}[{settings}]({names})' with input shapes: {shapes}{computed}.",
        op.name
    );
    error.frame = Some((String::new(), after));
    error
}
