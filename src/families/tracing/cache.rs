//! The traces of one function.
//!
//! A face binds a call's arguments and flattens them. Each is a tensor, a `TensorSpec`, a variable, a composite,
//! or the number that the face gives to any other value and to the arguments' structure.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::composites::stand_in_composite;
use super::key::{Key, Part};
use super::trace::{Traced, stand_in, trace_with};
use crate::api::call::{Callable, Object};
use crate::api::prelude::*;
use crate::runtime::{Variable, placeholder_of, swap};

pub static FUNCTIONS: Functions = functions![Internal: trace_cache, find, add];

#[function("core.trace_cache", internal)]
fn trace_cache(reduce_retracing: bool) -> Rc<TraceCache> {
    Rc::new(TraceCache { reduces_retracing: reduce_retracing, ..TraceCache::default() })
}

#[function("TraceCache.find", internal)]
fn find(this: Rc<TraceCache>, arguments: &Value, is_called: bool) -> Result<Option<Rc<Traced>>> {
    Ok(this.find(&Key::of(items(arguments))?, is_called))
}

#[function("TraceCache.add", internal)]
fn add(this: Rc<TraceCache>, arguments: &Value, names: &Value, body: &Value) -> Result<Vec<Rc<Traced>>> {
    this.add(&Call { arguments: items(arguments), names: items(names), body: body.callable("body")? })
}

#[derive(Default)]
struct TraceCache {
    reduces_retracing: bool,
    traces: RefCell<FxHashMap<Key, Rc<Traced>>>,
    families: RefCell<FxHashMap<Key, Family>>,
    /// The keys whose tracing has begun and not ended.
    open: RefCell<FxHashSet<Key>>,
    /// A first trace whose variables get their first values from its arguments, until it has run.
    initializing: RefCell<Option<(Key, Rc<Traced>)>>,
}

/// The traces whose keys differ only in shapes.
struct Family {
    /// The narrowest key that all of theirs fit.
    relaxed: Key,
    /// Only these need a search, so a function that is called with many shapes stays quick.
    general: Vec<Key>,
}

struct Call<'a> {
    arguments: &'a [Value],
    /// What to call each argument's placeholder.
    names: &'a [Value],
    body: &'a Callable,
}

impl OfClass for TraceCache {
    const CLASS: Class = Class::TraceCache;
}

impl Object for TraceCache {}

fn items(list: &Value) -> &[Value] {
    list.items().unwrap_or_default()
}

impl TraceCache {
    /// The narrowest trace that fits.
    fn find(&self, key: &Key, is_called: bool) -> Option<Rc<Traced>> {
        let (traces, families) = (self.traces.borrow(), self.families.borrow());
        let (found, trace) = traces.get_key_value(key).or_else(|| {
            let fitting = families.get(&key.family())?.general.iter().filter(|general| key.fits(general));
            traces.get_key_value(fitting.reduce(|best, next| if next.fits(best) { next } else { best })?)
        })?;
        let first = self.initializing.borrow_mut().take_if(|(key, _)| is_called && key == found);
        Some(first.map_or_else(|| trace.clone(), |(_, first)| first))
    }

    /// Gives a trace for each time that it ran the body. The last is the one that it keeps.
    fn add(&self, call: &Call) -> Result<Vec<Rc<Traced>>> {
        let mut key = Key::of(call.arguments)?;
        if self.reduces_retracing
            && let Some(family) = self.families.borrow().get(&key.family())
        {
            key = key.relaxed_to(&family.relaxed);
        }
        if !self.open.borrow_mut().insert(key.clone()) {
            bail!(Recursion, "A tf.function cannot call itself with tensors: its trace would never end.");
        }
        let made = self.trace(&key, call);
        self.open.borrow_mut().remove(&key);
        let made = made?;
        let mut families = self.families.borrow_mut();
        let family = families
            .entry(key.family())
            .or_insert_with(|| Family { relaxed: key.clone(), general: Vec::new() });
        family.relaxed = family.relaxed.relaxed_to(&key);
        family.general.extend(key.is_general().then(|| key.clone()));
        self.traces.borrow_mut().extend(made.last().map(|kept| (key, kept.clone())));
        Ok(made)
    }

    /// Only a function's first trace may make variables, and a second must then find them made.
    fn trace(&self, key: &Key, call: &Call) -> Result<Vec<Rc<Traced>>> {
        let is_forbidden = *context().forbids_variables.borrow() || !self.traces.borrow().is_empty();
        let _rule = swap(context(), |context| &context.forbids_variables, is_forbidden);
        let is_outermost = context().traced_variables.borrow().is_none();
        let _list =
            is_outermost.then(|| swap(context(), |context| &context.traced_variables, Some(Vec::new())));
        let earlier = context().traced_variables.borrow().as_ref().map_or(0, Vec::len);

        let first = trace_once(key, call)?;
        let created: Vec<_> =
            context().traced_variables.borrow().iter().flatten().skip(earlier).cloned().collect();
        if created.is_empty() {
            return Ok(vec![first]);
        }
        context().forbids_variables.replace(true);
        let second = trace_once(key, call)?;
        // A graph's variable gets its value from its initializer, which is the session's business.
        let lacks_value = |variable: &Rc<Variable>| variable.graph().is_none() && variable.value().is_none();
        if created.iter().any(lacks_value) {
            self.initializing.replace(Some((key.clone(), first.clone())));
        }
        Ok(vec![first, second])
    }
}

fn trace_once(key: &Key, call: &Call) -> Result<Rc<Traced>> {
    trace_with(call.body, "", &|| {
        let mut inputs: Vec<Value> = Vec::new();
        for (position, (part, argument)) in key.0.iter().zip(call.arguments).enumerate() {
            let name = call.names.get(position).and_then(Value::as_text).unwrap_or_default();
            inputs.push(match part {
                Part::Literal(_) => Value::None,
                Part::Tensor(tensor) => {
                    placeholder_of(&tensor.spec, tensor.name.as_deref().unwrap_or(name))?.into()
                }
                Part::Composite(spec) => stand_in_composite(argument, spec, name)?,
                Part::Variable { first, .. } if *first < position => inputs[*first].clone(),
                Part::Variable { .. } => stand_in(&*argument.variable()?, name)?.into(),
            });
        }
        inputs.retain(|input| !input.is_none());
        Ok(inputs)
    })
}
