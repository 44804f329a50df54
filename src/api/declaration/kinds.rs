//! Parameters that arrive as they were given, because their conversion depends on the other arguments or adds
//! a node to the graph. Each dereferences to its [`Value`](crate::api::call::Value).

use super::Type;

/// Declares such a parameter type: `kind!(pub Loss = Type::TENSOR.or(…))`. After `integral`, JavaScript's whole
/// numbers are integers in it.
macro_rules! kind {
    ($(#[$doc:meta])* $visibility:vis $name:ident = $declared:expr) => {
        $crate::api::declaration::kind!(@ $(#[$doc])* $visibility $name, $declared, false);
    };
    ($(#[$doc:meta])* $visibility:vis $name:ident = $declared:expr, integral) => {
        $crate::api::declaration::kind!(@ $(#[$doc])* $visibility $name, $declared, true);
    };
    (@ $(#[$doc:meta])* $visibility:vis $name:ident, $declared:expr, $is_integral:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        $visibility struct $name<'a>(pub &'a $crate::api::call::Value);

        impl std::ops::Deref for $name<'_> {
            type Target = $crate::api::call::Value;

            fn deref(&self) -> &Self::Target {
                self.0
            }
        }

        impl $crate::api::declaration::Typed for $name<'_> {
            fn declared() -> $crate::api::declaration::Type {
                $declared
            }
        }

        impl<'a> $crate::api::declaration::Argument<'a> for $name<'a> {
            const IS_INTEGRAL: bool = $is_integral;

            fn convert(value: &'a $crate::api::call::Value, _: &'static str) -> $crate::tensor::Result<Self> {
                Ok($name(value))
            }
        }
    };
}

pub(crate) use kind;

kind! {
    /// Anything that converts to a tensor.
    pub TensorLike = Type::TensorLike
}

kind! {
    /// A list of things that each convert to a tensor.
    pub TensorsLike = Type::TensorLike.list()
}

kind! {
    /// Anything that converts to a tensor of integers.
    pub Indices = Type::Indices, integral
}

kind! {
    /// A shape, which may be a tensor.
    pub ShapeLike = Type::Shape, integral
}

kind! {
    /// One integer, which may be a tensor.
    pub Integer = Type::Int, integral
}

kind! {
    /// One integer or several, which may be a tensor.
    pub Integers = Type::Ints, integral
}

kind! {
    /// What stands between square brackets.
    pub Index = Type::Index, integral
}

kind! {
    /// Values for some of a graph's tensors.
    pub Feeds = Type::Feeds
}
