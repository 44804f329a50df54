//! Telling the faces which classes there are.

use serde::Serialize;

use crate::api::call::Role;
use crate::api::declaration::Structure;
use crate::api::prelude::*;

pub static FUNCTIONS: Functions = functions![Internal: classes];

/// A class as `docs/boundary.md` describes it.
#[derive(Serialize)]
struct Entry {
    tag: u8,
    name: &'static str,
    owner: &'static str,
    role: Role,
}

#[function("core.classes", internal)]
fn classes() -> Structure<Vec<Entry>> {
    let describe = |&class: &Class| Entry {
        tag: class as u8,
        name: class.name(),
        owner: class.owner(),
        role: class.role(),
    };
    Structure(Class::ALL.iter().map(describe).collect())
}
