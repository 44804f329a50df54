//! A composite that nothing but the list of classes knows of.

use std::rc::Rc;

use crate::api::call::{Callable, Class, Composite, Object, OfClass, Value};
use crate::api::typed_text::parse;
use crate::runtime::context;
use crate::tensor::{PartialShape, Tensor};

/// Values, of which some count. Those that are differentiated come second, to show that the place is free.
struct Masked {
    mask: Tensor,
    values: Tensor,
}

impl OfClass for Masked {
    const CLASS: Class = Class::Masked;
}

impl Object for Masked {
    fn as_composite(&self) -> Option<&dyn Composite> {
        Some(self)
    }
}

impl Composite for Masked {
    fn fields(&self) -> Vec<(&'static str, Option<Tensor>)> {
        vec![("mask", Some(self.mask.clone())), ("values", Some(self.values.clone()))]
    }

    fn rebuilt(&self, tensors: &[Tensor]) -> Value {
        Value::of_object(Masked { mask: tensors[0].clone(), values: tensors[1].clone() })
    }

    fn shape(&self) -> PartialShape {
        self.values.shape()
    }

    fn shapes_within(&self, invariant: &PartialShape) -> Vec<PartialShape> {
        vec![invariant.clone(); 2]
    }

    fn differentiated(&self) -> Option<usize> {
        Some(1)
    }
}

fn call<const N: usize>(name: &str, arguments: [&Value; N]) -> Value {
    crate::table::call(name, &arguments.map(Value::clone)).unwrap()
}

fn list<const N: usize>(items: [&Value; N]) -> Value {
    Value::list(items.map(Value::clone))
}

fn first(list: Value) -> Value {
    list.items().unwrap()[0].clone()
}

fn masked(mask: &str, values: &str) -> Value {
    let tensor = |source| parse(source).unwrap().tensor("").unwrap();
    Value::of_object(Masked { mask: tensor(mask), values: tensor(values) })
}

fn values(masked: &Value) -> Value {
    masked.object::<Masked>().unwrap().values.clone().into()
}

fn floats(tensor: &Value) -> Vec<f64> {
    tensor.as_array().unwrap().floats().unwrap()
}

fn squared(masked: &Value) -> Value {
    let mask = masked.object::<Masked>().unwrap().mask.clone();
    Value::of_object(Masked { mask, values: call("square", [&values(masked)]).tensor("").unwrap() })
}

/// What a face passes to be traced: a function from a list of inputs to one result.
fn body(run: impl Fn(&[Value]) -> Value + 'static) -> Value {
    let run = Box::new(move |given: &[Value]| Ok(list([&run(given[1].items().unwrap())])));
    Value::Callable(Rc::new(Callable {
        type_name: "".into(),
        printed: "".into(),
        original: Value::None,
        run,
    }))
}

fn trace(specs: Value, run: impl Fn(&[Value]) -> Value + 'static) -> Value {
    call("core.trace", [&body(run), &specs, &Value::None])
}

#[test]
fn a_tape_watches_it_and_takes_it_as_target_source_and_seed() {
    let (x, tape) = (masked("[True, False]", "[2.0, 3.0]"), call("GradientTape", [&true.into()]));
    call("GradientTape.enter", [&tape]);
    call("GradientTape.watch", [&tape, &x]);
    let y = squared(&x);
    call("GradientTape.exit", [&tape]);
    assert_eq!(floats(&values(&call("GradientTape.gradient", [&tape, &y, &x]))), [4.0, 6.0]);
    assert_eq!(floats(&values(&call("GradientTape.gradient", [&tape, &y, &x, &x]))), [8.0, 18.0]);
}

#[test]
fn a_trace_takes_and_gives_it_and_serves_others_of_its_spec() {
    let (cache, x) = (call("core.trace_cache", [&false.into()]), list([&masked("[True]", "[2.0]")]));
    call("TraceCache.add", [&cache, &x, &list([]), &body(|inputs| squared(&inputs[0]))]);
    let find = |arguments: &Value| call("TraceCache.find", [&cache, arguments, &true.into()]);
    let other = list([&masked("[False]", "[5.0]")]);
    assert_eq!(floats(&values(&first(call("Trace.call", [&find(&other), &other])))), [25.0]);
    assert!(find(&list([&masked("[True]", "[2]")])).is_none());
    assert!(find(&list([&masked("[True, True]", "[2.0, 3.0]")])).is_none());
}

#[test]
fn a_session_feeds_and_fetches_it_around_a_branch_and_a_loop() {
    call("compat.v1.disable_eager_execution", []);
    let (x, flag) = (masked("[True]", "[2.0]"), call("constant", [&true.into()]));
    let branch = |run: fn(&Value) -> Value| {
        let x = x.clone();
        trace(list([]), move |_| run(&x))
    };
    let chosen = call("core.cond", [&flag, &branch(squared), &branch(Value::clone)]);
    let is_small = |inputs: &[Value]| call("less", [&values(&inputs[0]), &Value::Float(20.0)]);
    let (test, step) = (trace(chosen.clone(), is_small), trace(chosen.clone(), |inputs| squared(&inputs[0])));
    let grown = call("core.while_loop", [&test, &step, &chosen]);

    let session = call("compat.v1.Session", []);
    let fetch = |fetches: &Value, feeds| {
        let Value::Record(class, fields) =
            first(call("Session.run", [&session, fetches, &Value::Dict(feeds)]))
        else {
            panic!("it is fetched as a named tuple");
        };
        assert_eq!(class, "MaskedValue");
        floats(&fields.leaves()[1])
    };
    assert_eq!(fetch(&chosen, vec![]), [4.0]);
    assert_eq!(fetch(&chosen, vec![(flag.clone(), false.into())]), [2.0]);
    assert_eq!(fetch(&grown, vec![]), [256.0]);
    assert_eq!(fetch(&grown, vec![(x.clone(), parse("[[True], [3.0]]").unwrap())]), [81.0]);
    let awaited = call("Operation.control_inputs", [&call("group", [&list([&x])])]);
    assert_eq!(awaited.leaves().len(), 2);

    let unlike = crate::table::call("core.cond", &[flag, branch(squared), branch(values)]);
    assert!(unlike.is_err_and(|error| error.message.contains("same number, type, and overall structure")));
    context().reset();
}
