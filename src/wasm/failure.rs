//! An error as a dict.

use crate::api::call::Value;
use crate::tensor::{Error, Fault, PartialShape};

pub fn describe(error: &Error) -> Value {
    let operands = error.operands.iter().map(|operand| {
        Value::dict(vec![
            ("dtype", operand.dtype.name().into()),
            ("shape", Value::dimensions(&operand.shape)),
        ])
    });
    Value::dict(vec![
        ("class", format!("{}Error", error.class.stem()).into()),
        ("message", error.message.as_str().into()),
        (
            "printed",
            error.frame.as_ref().map(|(before, after)| format!("{before}{}{after}", error.message)).into(),
        ),
        ("hint", error.hint.into()),
        ("op", error.op.into()),
        ("operands", Value::list(operands)),
        ("fault", error.fault.as_ref().map(fault).into()),
    ])
}

fn fault(fault: &Fault) -> Value {
    let mut fields = Vec::new();
    let mut put = |key: &'static str, value: Value| fields.push((key, value));
    let shape = |shape: &PartialShape| Value::dimensions(shape);
    if let Fault::Rank { left, right }
    | Fault::Dimension { left, right, .. }
    | Fault::Broadcast { left, right, .. }
    | Fault::ElementCount { left, right } = fault
    {
        put("left", shape(left));
        put("right", shape(right));
    }
    let kind = match fault {
        Fault::Rank { .. } => "rank",
        Fault::Dimension { left_axis, right_axis, .. } | Fault::Broadcast { left_axis, right_axis, .. } => {
            put("left_axis", (*left_axis).into());
            put("right_axis", (*right_axis).into());
            if let Fault::Dimension { .. } = fault { "dimension" } else { "broadcast" }
        }
        Fault::ElementCount { .. } => "element_count",
        Fault::RequiredRank { shape: actual, least, most } => {
            put("shape", shape(actual));
            put("least", (*least).into());
            put("most", (*most).into());
            "required_rank"
        }
        Fault::Axis { shape: actual, axis } => {
            put("shape", shape(actual));
            put("axis", (*axis).into());
            "axis"
        }
        Fault::Index { shape: actual, axis, index } => {
            put("shape", shape(actual));
            put("axis", (*axis).into());
            put("index", (*index).into());
            "index"
        }
        Fault::DTypeMismatch { expected, actual } => {
            put("expected", expected.name().into());
            put("actual", actual.name().into());
            "dtype_mismatch"
        }
        Fault::DTypeRefused { actual, allowed } => {
            put("actual", actual.name().into());
            put("allowed", Value::list(allowed.iter().map(|dtype| dtype.name())));
            "dtype_refused"
        }
        Fault::NeedsGraph => "needs_graph",
        Fault::NeedsSession => "needs_session",
        Fault::Unfed { name } | Fault::Uninitialized { name } => {
            put("name", name.as_str().into());
            if let Fault::Unfed { .. } = fault { "unfed" } else { "uninitialized" }
        }
    };
    put("kind", kind.into());
    Value::dict(fields)
}
