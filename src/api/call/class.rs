//! The classes of the objects that the faces hold by handle. This is their only list.

use serde::Serialize;

/// What a face must know of a class to look after its objects.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// State, or a part of a graph. It outlives JavaScript's `tidy`.
    Lasting,
    /// A value of one step, which `tidy` frees.
    Intermediate,
    /// An intermediate that is made of tensors. Its Rust type implements `Composite`.
    Composite,
}

macro_rules! classes {
    ($($(#[$condition:meta])? $class:ident $(= $tag:literal)?: $role:ident,)*) => {
        /// The discriminants are the boundary's tags.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Class {
            $($(#[$condition])? $class $(= $tag)?,)*
        }

        impl Class {
            pub const ALL: &[Class] = &[$($(#[$condition])? Class::$class,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $($(#[$condition])? Class::$class => stringify!($class),)*
                }
            }

            /// The name of the named tuple that a session gives for a composite.
            pub fn fetched_name(self) -> &'static str {
                match self {
                    $($(#[$condition])? Class::$class => concat!(stringify!($class), "Value"),)*
                }
            }

            pub fn role(self) -> Role {
                match self {
                    $($(#[$condition])? Class::$class => Role::$role,)*
                }
            }
        }
    };
}

classes! {
    EagerTensor = 32: Intermediate,
    SymbolicTensor: Lasting,
    Variable: Lasting,
    Operation: Lasting,
    Graph: Lasting,
    Session: Lasting,
    Scope: Lasting,
    Generator: Lasting,
    Initializer: Lasting,
    GradientTape: Intermediate,
    IndexedSlices: Composite,
    SparseTensor: Composite,
    KeyValueTensorInitializer: Intermediate,
    StaticHashTable: Lasting,
    StaticVocabularyTable: Lasting,
    MutableHashTable: Lasting,
    TensorArray: Composite,
    VariableScope: Lasting,
    Optimizer: Lasting,
    KerasOptimizer: Lasting,
    Trace: Lasting,
    TraceCache: Lasting,
    Dataset: Composite,
    Iterator: Composite,
    Optional: Composite,
    RaggedTensor: Composite,
    DynamicRaggedShape: Composite,
    #[cfg(test)]
    Masked: Composite,
}

impl Class {
    /// The name that its members have before their dot in the API table.
    pub fn owner(self) -> &'static str {
        match self {
            Class::EagerTensor | Class::SymbolicTensor => "Tensor",
            _ => self.name(),
        }
    }

    /// What TensorFlow's errors call it.
    pub fn type_name(self) -> &'static str {
        if self == Class::Variable { "ResourceVariable" } else { self.name() }
    }
}
