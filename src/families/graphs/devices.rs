//! Devices. There is one, so a request for another is noted and runs on it all the same.

use crate::api::call::Scope;
use crate::api::prelude::*;
use crate::runtime::{Graph, swap};

const CPU: &str = "/job:localhost/replica:0/task:0/device:CPU:0";

pub static FUNCTIONS: &[Function] = &[
    define("device(device_name: text) -> Scope", "Within the block, ops ask for this device.", |args| {
        let name = canonical(args[0].name()?)?;
        Scope::of(move || Ok((swap(context(), |context| &context.device, name.clone()), Value::None)))
    }),
    define(
        "config.list_physical_devices|config.experimental.list_physical_devices(device_type: text = None) -> any",
        "The devices that there are: one CPU.",
        |args| {
            let fields =
                Value::dict(vec![("name", "/physical_device:CPU:0".into()), ("device_type", "CPU".into())]);
            let is_listed = args[0].is_none() || args[0].as_text() == Some("CPU");
            Ok(Value::list(is_listed.then(|| Value::Record("PhysicalDevice", Box::new(fields)))))
        },
    ),
];

pub fn device_of(tensor: &Tensor) -> Value {
    Graph::producer(tensor).map_or_else(|| CPU.into(), |node| node.device.as_str().into())
}

/// A device's name in its full spelling: `/device:CPU:0` for `cpu:0`.
fn canonical(name: &str) -> Result<String> {
    let mut full = String::new();
    for part in name.split('/').filter(|part| !part.is_empty()) {
        let device = part.strip_prefix("device:").unwrap_or(part).to_ascii_uppercase();
        let (kind, index) = device.split_once(':').unwrap_or((&device, "*"));
        full += &match kind {
            "JOB" | "REPLICA" | "TASK" => format!("/{part}"),
            "CPU" | "GPU" | "TPU" if index == "*" || index.parse::<u64>().is_ok() => {
                format!("/device:{kind}:{index}")
            }
            _ => bail!(
                Value,
                "Unknown attribute '{part}' is encountered while parsing the device spec: '{name}'."
            ),
        };
    }
    Ok(full)
}
