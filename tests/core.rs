//! The core as a Rust crate, natively and in the browser.

use tensorpad::{DType, Element, ErrorClass, Value, call, named};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

fn new_graph() -> Value {
    call("Graph", ()).unwrap().call("as_default", ()).unwrap()
}

#[test]
fn a_placeholder_refuses_another_shape_and_reshapes_to_it() {
    let ran = new_graph().with(|| {
        let grid = call("compat.v1.placeholder", (DType::Float32, [None, Some(4)]))?;
        assert_eq!(grid.shape(), Some(vec![None, Some(4)]));
        assert_eq!(grid.call("set_shape", ([2, 2],)).unwrap_err().class(), ErrorClass::Value);

        let square = call("cast", (call("reshape", (&grid, [2, 2]))?, "int8"))?;
        call("compat.v1.Session", ())?.call("run", (square, Value::dict([(grid, [[1.5, -2.5, 3.0, 4.0]])])))
    });
    assert_eq!(ran.unwrap().to_string(), "tf.Tensor(\n[[ 1 -2]\n [ 3  4]], shape=(2, 2), dtype=int8)");
}

#[test]
fn seeds_give_the_numbers_that_tensorflow_gives() {
    call("random.set_seed", (42,)).unwrap();
    assert_eq!(call("random.uniform", ([2],)).unwrap().to_vec::<f32>().unwrap(), [0.6645621, 0.44100678]);
}

#[test]
fn a_block_that_fails_is_left() {
    assert!(new_graph().with(|| call("no_such_function", ())).is_err());
    assert_eq!(call("executing_eagerly", ()).unwrap().to_string(), "True");
}

#[test]
fn an_error_of_a_closure_comes_out_of_the_call_that_ran_it() {
    let initial = Value::function(|_| call("reshape", ([1, 2], [3])));
    assert_eq!(call("Variable", (initial,)).unwrap_err().op(), Some("Reshape"));
}

#[test]
fn elements_come_back_as_they_went_in() {
    fn reversed<T: Element>(elements: &[T]) -> Vec<T> {
        Value::tensor(elements, &[2]).unwrap().index("::-1").unwrap().to_vec().unwrap()
    }
    assert_eq!(reversed(&[u64::MAX, 1]), [1, u64::MAX]);
    assert_eq!(reversed(&[0.1, -2.0]), [-2.0, 0.1]);
    assert_eq!(reversed(&[true, false]), [false, true]);
    assert_eq!(reversed(&[vec![0xff_u8], vec![]]), [vec![], vec![0xff]]);
    assert_eq!(Value::tensor(&[1, 2], &[3]).unwrap_err().class(), ErrorClass::Value);
    assert_eq!(Value::from([1, 2]).to_vec::<f32>().unwrap_err().class(), ErrorClass::Type);
}

#[test]
fn a_named_tuple_has_items() {
    let found = call("math.top_k", ([5, 9, 7], named("k", 2))).unwrap().items().unwrap();
    let found: Vec<Vec<i32>> = found.iter().map(|item| item.to_vec().unwrap()).collect();
    assert_eq!(found, [[9, 7], [1, 2]]);
}

#[test]
fn a_tensor_holds_under_two_gibibytes_on_every_platform() {
    let refusal = call("zeros", ([1_i64 << 31], DType::UInt8)).unwrap_err();
    assert_eq!(refusal.class(), ErrorClass::ResourceExhausted);
}

#[test]
fn unseeded_programs_differ() {
    let program = || {
        tensorpad::reset();
        call("random.uniform", ([4],)).unwrap().to_string()
    };
    assert_ne!(program(), program());
}

#[test]
fn small_tensors_cannot_ask_for_endless_small_results() {
    let shared = call("fill", ([100_000], "x".repeat(50_000))).unwrap();
    let deep = call("zeros", ([vec![1 << 20, 0], vec![1; 252]].concat(),)).unwrap();
    for outcome in [call("add", (&shared, "y")), call("as_string", (&shared,)), call("unstack", (deep,))] {
        assert_eq!(outcome.unwrap_err().class(), ErrorClass::ResourceExhausted);
    }
    let rows = call("fill", ([1 << 24, 0], "")).unwrap();
    assert!(call("strings.join", (rows,)).unwrap_err().message().contains("from 0 to 1048576"));
}

#[test]
fn a_graph_refuses_a_rank_that_no_tensor_has() {
    let doubled = new_graph().with(|| {
        let deep = call("compat.v1.placeholder", ("int32", [1; 254]))?;
        call("gather", (&deep, &deep))
    });
    assert_eq!(doubled.unwrap_err().message(), "Shape must be at most rank 254 but is rank 507");
}

#[test]
fn an_optimizer_that_cannot_count_its_step_takes_none() {
    let [weight, counter] =
        [Value::from(1.0), Value::from([0, 0])].map(|first| call("Variable", (first,)).unwrap());
    let optimizer = call("compat.v1.train.GradientDescentOptimizer", (0.5,)).unwrap();
    assert!(optimizer.call("apply_gradients", ([[&1.0.into(), &weight]], counter)).is_err());
    assert_eq!(weight.to_vec::<f32>().unwrap(), [1.0]);
}

#[test]
fn a_mask_at_the_greatest_axis_fails_when_it_runs() {
    let masked = new_graph().with(|| {
        let unranked = call("compat.v1.placeholder_with_default", ([1, 2], Value::NONE))?;
        let masked = call("boolean_mask", (unranked, [true, false], i64::MAX))?;
        call("compat.v1.Session", ())?.call("run", (masked,))
    });
    assert_eq!(masked.unwrap_err().class(), ErrorClass::InvalidArgument);
}

#[test]
fn sizes_whose_sum_overflows_split_nothing() {
    let vast = call("zeros", ([i64::MAX, 0],)).unwrap();
    assert_eq!(call("split", (vast, [4, i64::MAX, -1])).unwrap_err().class(), ErrorClass::InvalidArgument);
}
