//! Adding a placeholder to the graph that is being built.

use super::builtin::identity::{PLACEHOLDER, Placeholder};
use super::{apply, name_scope};
use crate::tensor::{Result, Spec, Tensor};

pub fn placeholder_of(spec: &Spec, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, "Placeholder")?;
    let attrs = Placeholder {
        dtype: spec.dtype,
        shape: spec.shape.clone(),
        name: scope.name.trim_end_matches('/').into(),
    };
    apply(&PLACEHOLDER, &[], attrs, &scope.name)
}
