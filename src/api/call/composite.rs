//! Values that are made of tensors.

use super::{Class, Object, Request, Value};
use crate::tensor::{PartialShape, Result, Spec, Tensor, bail};

/// A value that tapes, branches, loops, sessions and traces take apart into tensors, and put together again.
///
/// An implementer has the role `Composite` in the list of classes, and gives itself from `Object::as_composite`.
pub trait Composite: Object {
    /// Its tensors, under the names that a session gives them. None stands for an optional one that it lacks.
    fn fields(&self) -> Vec<(&'static str, Option<Tensor>)>;

    /// A value like this one, with one of these in place of each of its [`tensors`](Self::tensors).
    fn rebuilt(&self, tensors: &[Tensor]) -> Value;

    /// What is known of the shape of the whole.
    fn shape(&self) -> PartialShape;

    /// The shape of each of its tensors in a loop that has this shape invariant for it.
    fn shapes_within(&self, invariant: &PartialShape) -> Vec<PartialShape>;

    /// Tells apart the types of a class whose tensors and shapes do not.
    fn variant(&self) -> i64 {
        0
    }

    /// Whether its class has a spec that users can write. Its type is then its shape and its tensors' dtypes, and a
    /// trace knows of its tensors' shapes only what [`shapes_within`](Self::shapes_within) its shape tells.
    fn has_own_spec(&self) -> bool {
        false
    }

    /// [`rebuilt`](Self::rebuilt) as a trace, a branch or a loop does it, which knows this much of the result's shape.
    fn rebuilt_within(&self, tensors: &[Tensor], _shape: &PartialShape) -> Result<Value> {
        Ok(self.rebuilt(tensors))
    }

    /// What a function gives when this is an argument or in a list that is one. None leaves it to the function.
    fn answer(&self, _request: &Request) -> Option<Result<Value>> {
        None
    }

    /// What a session gives for it, from the values of its [`fields`](Self::fields): a named tuple.
    fn fetched(&self, fields: Vec<(&'static str, Value)>) -> Value {
        Value::Record(self.class().fetched_name(), Box::new(Value::dict(fields)))
    }

    /// Its spec as a function's signature prints it.
    fn printed_spec(&self) -> String {
        format!("{}Spec({})", self.class().name(), Value::Shape(self.shape()).repr())
    }

    /// Which of its tensors takes part in gradients when it is a target or a source, if it can be one.
    fn differentiated(&self) -> Option<usize> {
        None
    }

    /// The whole as an ordinary tensor, for an op that takes one.
    fn dense(&self) -> Result<Tensor> {
        bail!(Type, "A {} cannot be converted to a tensor.", self.class().name())
    }

    fn tensors(&self) -> Vec<Tensor> {
        self.fields().into_iter().filter_map(|(_, tensor)| tensor).collect()
    }

    fn spec(&self) -> CompositeSpec {
        if self.has_own_spec() {
            return self.spec_within(&self.shape());
        }
        let tensors = self.tensors().iter().map(Tensor::spec).collect();
        CompositeSpec { class: self.class(), variant: self.variant(), shape: self.shape(), tensors }
    }

    /// The spec of values like this one, of whose shape this much is known.
    fn spec_within(&self, invariant: &PartialShape) -> CompositeSpec {
        let mut tensors: Vec<Spec> = self.tensors().iter().map(Tensor::spec).collect();
        for (tensor, shape) in tensors.iter_mut().zip(self.shapes_within(invariant)) {
            tensor.shape = shape;
        }
        let shape = if self.has_own_spec() { invariant.clone() } else { self.shape() };
        CompositeSpec { class: self.class(), variant: self.variant(), shape, tensors }
    }
}

/// The type of a composite value.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct CompositeSpec {
    pub class: Class,
    pub variant: i64,
    pub shape: PartialShape,
    pub tensors: Vec<Spec>,
}

impl CompositeSpec {
    /// The shape of the whole, and then those of its tensors.
    pub fn shapes(&self) -> impl Iterator<Item = &PartialShape> {
        [&self.shape].into_iter().chain(self.tensors.iter().map(|tensor| &tensor.shape))
    }

    /// Changes each of its shapes, given the one that `other` has in that place.
    pub fn with_shapes(
        &self,
        other: &Self,
        change: impl Fn(&PartialShape, &PartialShape) -> PartialShape,
    ) -> Self {
        let changed = |(own, other): (&Spec, &Spec)| Spec::new(own.dtype, change(&own.shape, &other.shape));
        let tensors = self.tensors.iter().zip(&other.tensors).map(changed).collect();
        CompositeSpec { shape: change(&self.shape, &other.shape), tensors, ..*self }
    }

    /// Whether every value that fits this also fits the other.
    pub fn is_subtype_of(&self, other: &Self) -> bool {
        self.tensors.len() == other.tensors.len() && self.with_shapes(other, PartialShape::common) == *other
    }
}

impl Value {
    pub fn as_composite(&self) -> Option<&dyn Composite> {
        if let Value::Object(object) = self { object.as_composite() } else { None }
    }

    /// The leaves of a nest, with each composite's tensors in its place.
    pub fn expanded(&self) -> Vec<Value> {
        let expand = |leaf: Value| match leaf.as_composite() {
            Some(composite) => composite.tensors().into_iter().map(Value::from).collect(),
            None => vec![leaf],
        };
        self.leaves().into_iter().flat_map(expand).collect()
    }

    /// Undoes [`expanded`](Self::expanded): the same nest and composites, made of these tensors.
    pub fn refilled(&self, tensors: &[Tensor]) -> Result<Value> {
        self.refilled_beside(&Value::None, tensors)
    }

    /// The same, where the tensors may as well be those of `other`, which is a nest like this one.
    pub fn refilled_beside(&self, other: &Value, mut tensors: &[Tensor]) -> Result<Value> {
        let (wanted, given) = (self.expanded().len(), tensors.len());
        if wanted != given {
            bail!(Value, "The structure holds {wanted} tensors, but {given} were given.");
        }
        let mut others = other.leaves().into_iter();
        self.map_leaves(&mut |leaf| {
            let other = others.next().unwrap_or_default();
            let (own, rest) = tensors.split_at(leaf.expanded().len());
            tensors = rest;
            let Some(composite) = leaf.as_composite() else { return Ok(own[0].clone().into()) };
            let other = other.as_composite().unwrap_or(composite);
            composite.rebuilt_within(own, &composite.shape().common(&other.shape()))
        })
    }
}
