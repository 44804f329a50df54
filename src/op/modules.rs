//! The second modules: heavy libraries that few programs need, and that our wasm module therefore leaves out.
//! Each is a crate with one function, from a serialized request to a serialized reply. A face provides it, or
//! else, in any other build, it is linked. `docs/boundary.md` describes them.

use serde::{Deserialize, Serialize};
use tensorpad_kernels::Buffer;

use crate::tensor::{Error, Result, error};

pub struct Module {
    pub name: &'static str,
    /// How a JavaScript program loads it.
    #[cfg(tensorpad_module)]
    hint: &'static str,
    #[cfg(not(tensorpad_module))]
    linked: fn(&[u8]) -> Vec<u8>,
}

macro_rules! module {
    ($name:literal, $linked:path) => {
        Module {
            name: $name,
            #[cfg(tensorpad_module)]
            hint: concat!("Load it first: `import { ready } from \"tensorpad/", $name, "\"; await ready();`"),
            #[cfg(not(tensorpad_module))]
            linked: $linked,
        }
    };
}

pub const CODECS: Module = module!("codecs", tensorpad_codecs::answer);
pub const REGEX: Module = module!("regex", tensorpad_regex::answer);

/// A module's reply, from which what is read may borrow.
#[cfg(tensorpad_module)]
pub struct Answer(Buffer);
#[cfg(not(tensorpad_module))]
pub struct Answer(Vec<u8>);

impl Answer {
    pub fn read<'a, R: Deserialize<'a>>(&'a self) -> Result<R> {
        postcard::from_bytes(&self.0).map_err(|_| mismatch())
    }
}

/// For a reply that does not fit its request.
pub fn mismatch() -> Error {
    error!(FailedPrecondition, "A second module comes from another version of Tensorpad than the core.")
}

pub fn message_buffer(bytes: usize) -> Result<Buffer> {
    Buffer::new(bytes).ok_or_else(|| Error::out_of_memory(format_args!("{bytes} bytes for a second module")))
}

impl Module {
    pub fn ask(&self, request: &impl Serialize) -> Result<Answer> {
        let bytes = postcard::experimental::serialized_size(request).map_err(|_| mismatch())?;
        let mut message = message_buffer(bytes)?;
        postcard::to_slice(request, &mut message).map_err(|_| mismatch())?;
        self.send(&message).map(Answer)
    }

    #[cfg(not(tensorpad_module))]
    fn send(&self, message: &[u8]) -> Result<Vec<u8>> {
        Ok((self.linked)(message))
    }
}

#[cfg(tensorpad_module)]
pub mod provided {
    use std::cell::RefCell;

    use super::{Buffer, Module, Result, error};

    type Exchange = Box<dyn Fn(&[u8]) -> Result<Buffer>>;

    thread_local!(static PROVIDED: RefCell<Vec<(String, Exchange)>> = RefCell::default());

    /// The function must not call the core.
    pub fn provide(name: String, exchange: Exchange) {
        PROVIDED.with_borrow_mut(|provided| provided.push((name, exchange)));
    }

    impl Module {
        pub(super) fn send(&self, message: &[u8]) -> Result<Buffer> {
            let module = self.name;
            PROVIDED.with_borrow(|provided| match provided.iter().find(|(name, _)| name == module) {
                Some((_, exchange)) => exchange(message),
                None => Err(error!(
                    FailedPrecondition,
                    "This op needs Tensorpad's {module} module, which is not loaded."
                )
                .hint(self.hint)),
            })
        }
    }
}
