//! Converting between dtypes.

use crate::op::{Call, Compute, Effect, Gradient, Op, Term, Types, attributes};
use crate::tensor::{Array, DType, Fault, Result, Spec, error};

attributes! { Cast { dtype as "DstT": DType } }

pub static CAST: Op<Cast> = Op {
    name: "Cast",
    inputs: &[("x", &Types::any("SrcT"))],
    compute: Compute::One { infer: |call| Ok(Spec::new(call.attrs.dtype, call.shape(0))), kernel: cast },
    effect: Effect::Moves,
    gradient: Gradient::Each(|backward, _| backward.grad().cast_like(&backward.input(0))),
};

fn cast(call: &Call<Cast>) -> Result<Array> {
    let (from, to) = (call.dtype(0), call.attrs.dtype);
    let castable = |dtype: &DType| !matches!(dtype, DType::String | DType::Resource);
    if let Some(actual) = [from, to].into_iter().find(|dtype| from != to && !castable(dtype)) {
        let allowed = DType::ALL.into_iter().filter(castable).collect::<Vec<_>>();
        return Err(error!(
            Unimplemented,
            "Cast {} to {} is not supported",
            from.kernel_name(),
            to.kernel_name()
        )
        .at(Fault::DTypeRefused { actual, allowed })
        .hint("Between strings and numbers, use the tf.strings functions."));
    }
    call.array(0).cast(to)
}

impl Term {
    pub fn cast(self, dtype: DType) -> Term {
        match self.get() {
            Ok(tensor) if tensor.dtype() == dtype => self,
            _ => self.apply(&CAST, &[], Cast { dtype }),
        }
    }

    /// Casts to the dtype of `other`.
    pub fn cast_like(self, other: &Term) -> Term {
        other.get().map_or_else(|_| other.clone(), |other| self.cast(other.dtype()))
    }
}
