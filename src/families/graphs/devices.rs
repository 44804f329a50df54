//! Devices. There is one, so a request for another is noted and runs on it all the same.

use std::rc::Rc;

use crate::api::call::Scope;
use crate::api::prelude::*;
use crate::runtime::{Graph, swap};

const CPU: &str = "/job:localhost/replica:0/task:0/device:CPU:0";

pub static FUNCTIONS: Functions = functions![Variables: device, list_physical_devices];

/// Within the block, ops ask for this device.
///
/// ```python
/// with tf.Graph().as_default():
///     with tf.device("cpu:0"):
///         tf.constant(1).device  # "/device:CPU:0"
/// ```
#[function]
fn device(
    #[required]
    #[start("/CPU:0")]
    device_name: Name,
) -> Result<Rc<Scope>> {
    let name = canonical(&device_name)?;
    Ok(Scope::new(move || Ok((swap(context(), |context| &context.device, name.clone()), Value::None))))
}

named_tuple!(PhysicalDevice { name: &'static str, device_type: &'static str });

/// The devices that there are: one CPU.
///
/// ```python
/// tf.config.list_physical_devices("CPU")[0].name  # "/physical_device:CPU:0"
/// ```
#[function("config.list_physical_devices", "config.experimental.list_physical_devices")]
fn list_physical_devices(device_type: Unchecked<Option<&str>>) -> Vec<PhysicalDevice> {
    let is_listed = device_type.is_none() || device_type.as_text() == Some("CPU");
    Vec::from_iter(is_listed.then_some(PhysicalDevice { name: "/physical_device:CPU:0", device_type: "CPU" }))
}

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

#[cfg(test)]
mod tests {
    use super::canonical;

    #[test]
    fn a_name_is_spelled_in_full() {
        assert_eq!(canonical("cpu:0").unwrap(), "/device:CPU:0");
        assert_eq!(canonical("/job:a/GPU").unwrap(), "/job:a/device:GPU:*");
        assert!(canonical("/abacus:0").is_err());
    }
}
