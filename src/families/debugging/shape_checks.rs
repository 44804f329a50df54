//! One check of a rank or of a size: at once if it is known, and else when the graph runs.

use super::assertion::{assertion, label};
use crate::api::prelude::*;
use crate::families::graphs::dependencies::group;

pub enum Ranks {
    Exactly,
    AtLeast,
    ZeroOrOne,
}

pub struct Wording<'a> {
    pub prefix: String,
    /// What the caller wants shown in place of our words, when a graph runs.
    pub data: Option<&'a [Value]>,
    pub summarize: Option<i64>,
}

impl Wording<'_> {
    fn at_run_time(&self, holds: Tensor, x: &Tensor, words: Vec<Value>) -> Result<Value> {
        let received = vec!["Received shape: ".into(), term(x).shape().tensor()?.into()];
        let own = [vec![self.prefix.as_str().into()], words, received].concat();
        assertion(&holds.into(), self.data.unwrap_or(&own), self.summarize, "")
    }

    pub fn rank(&self, x: &Tensor, ranks: Ranks, rank: &Value) -> Result<Value> {
        let rank = rank.tensor("rank")?;
        if rank.dtype() != DType::Int32 {
            let name = rank.symbol().map_or("tensor", |symbol| &symbol.name);
            bail!(Type, "{name} must be of type tf.int32; got tf.{}", rank.dtype());
        }
        if rank.rank().is_some_and(|rank| rank > 0) {
            bail!(Value, "Rank must be a scalar.");
        }
        let name = x.symbol().map_or("", |symbol| &symbol.name);
        let known = rank.static_value().map(Array::ints).transpose()?.map(|values| values[0]);
        if let (Some(actual), Some(wanted)) = (x.rank(), known) {
            let number = usize::try_from(wanted).unwrap_or_default();
            let (holds, words, least, most) = match ranks {
                Ranks::Exactly => (actual as i64 == wanted, wanted.to_string(), number, Some(number)),
                Ranks::AtLeast => (actual >= number, format!("at least {wanted}"), number, None),
                Ranks::ZeroOrOne => (actual <= 1, "in (0, 1)".into(), 0, Some(1)),
            };
            if holds {
                return group(&Value::List(Vec::new()), "static_checks_determined_all_ok");
            }
            let (prefix, shape) = (&self.prefix, x.shape().python());
            let error = error!(
                Value,
                "{prefix}Tensor {name} must have rank {words}.  Received rank {actual}, shape {shape}"
            );
            return Err(error.at(Fault::RequiredRank { shape: x.shape(), least, most }));
        }
        let (actual, wanted) = (term(x).shape().size(), term(&rank));
        let (holds, words, shown) = match ranks {
            Ranks::Exactly => (actual.equal(wanted), "", vec![rank.into()]),
            Ranks::AtLeast => (actual.greater_equal(wanted), " at least", vec![rank.into()]),
            Ranks::ZeroOrOne => (wanted.greater_equal(actual), " in", vec![Value::Int(0), Value::Int(1)]),
        };
        let heading = format!("Tensor {name} must have rank{words}").into();
        self.at_run_time(holds.tensor()?, x, [vec![heading], shown].concat())
    }

    pub fn size(&self, x: &Tensor, axis: i64, [actual, wanted]: [Value; 2], source: String) -> Result<Value> {
        let (prefix, name, shape) = (&self.prefix, label(x), x.shape().python());
        match (&actual, &wanted) {
            (Value::Int(actual), Value::Int(wanted)) if actual == wanted => Ok(Value::None),
            (Value::Int(actual), Value::Int(wanted)) => bail!(
                Value,
                "{prefix}{source}.  Tensor {name} dimension {axis} must have size {wanted}.  Received size {actual}, \
                 shape {shape}"
            ),
            _ => {
                let holds = term(&actual.tensor("")?).equal(term(&wanted.tensor("")?)).tensor()?;
                let heading = format!("Tensor {name} dimension").into();
                self.at_run_time(
                    holds,
                    x,
                    vec![source.into(), heading, axis.into(), "must have size".into(), wanted],
                )
            }
        }
    }
}
