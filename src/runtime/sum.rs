//! Adding up the gradients that reach one tensor.

use std::rc::Rc;

use super::term;
use crate::op::{Flow, IndexedSlices};
use crate::tensor::{DType, Result, Tensor, bail};

#[derive(Default)]
pub(super) struct Sum {
    dense: Option<Tensor>,
    /// These wait to be joined all at once, since joining them one by one would copy each many times.
    sparse: Vec<Rc<IndexedSlices>>,
}

impl Sum {
    pub fn add(&mut self, flow: Flow) -> Result<()> {
        match flow {
            Flow::Slices(slices) => self.sparse.push(slices),
            Flow::Dense(tensor) => self.add_dense(tensor)?,
        }
        Ok(())
    }

    fn add_dense(&mut self, tensor: Tensor) -> Result<()> {
        self.dense = Some(match self.dense.take() {
            // Only the list of a `TensorArray` has a gradient of this dtype.
            Some(earlier) if tensor.dtype() == DType::Resource => {
                term(&earlier).add_lists(term(&tensor)).tensor()?
            }
            Some(earlier) => (term(&earlier) + term(&tensor)).tensor()?,
            None => tensor,
        });
        Ok(())
    }

    /// The sum so far, which is sparse if all of its terms are. Asking again costs nothing.
    pub fn total(&mut self) -> Result<Option<Flow>> {
        if self.sparse.len() > 1 {
            self.sparse = vec![Rc::new(joined(&self.sparse)?)];
        }
        if self.dense.is_none() {
            return Ok(self.sparse.first().cloned().map(Flow::Slices));
        }
        if let Some(slices) = self.sparse.pop() {
            self.add_dense(dense(&Flow::Slices(slices))?)?;
        }
        Ok(self.dense.clone().map(Flow::Dense))
    }
}

/// Rows at a repeated index add up, so joining sparse gradients is their sum.
fn joined(parts: &[Rc<IndexedSlices>]) -> Result<IndexedSlices> {
    let join = |field: fn(&IndexedSlices) -> &Tensor| {
        let first = field(&parts[0]);
        let rest: Vec<_> = parts[1..].iter().map(|part| term(field(part)).cast(first.dtype())).collect();
        term(first).concat(&rest, 0).tensor()
    };
    let dense_shape = parts[parts.len() - 1].dense_shape.clone();
    Ok(IndexedSlices {
        values: join(|part| &part.values)?,
        indices: join(|part| &part.indices)?,
        dense_shape,
    })
}

/// A gradient as an ordinary tensor.
pub fn dense(flow: &Flow) -> Result<Tensor> {
    match flow {
        Flow::Dense(tensor) => Ok(tensor.clone()),
        Flow::Slices(slices) => match &slices.dense_shape {
            Some(shape) => term(&slices.values).scatter_rows(term(&slices.indices), term(shape)).tensor(),
            None => bail!(
                Value,
                "Tensor conversion requested for IndexedSlices for argument `value` without dense_shape"
            ),
        },
    }
}
