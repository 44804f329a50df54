//! The crate with ndarray and rand.

use tensorpad::ndarray::{Array2, ArrayD, Axis, Slice, arr0, array};
use tensorpad::rand::{Rng, SeedableRng};
use tensorpad::{ErrorClass, Philox, Value, call};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

/// TensorFlow 2.21 printed these: `stateless_uniform` with no bounds, and generators' `uniform_full_int`.
#[test]
fn philox_gives_tensorflows_words() {
    let words = |mut generator: Philox| [(); 6].map(|()| generator.next_u32());
    assert_eq!(
        words(Philox::stateless([1, -2])),
        [341816318, 2590038300, 3639341464, 1260347972, 1994045724, 3363428120]
    );
    assert_eq!(
        words(Philox::from_state([-1, -5, 7])),
        [3955008634, 972085200, 2830608821, 959077466, 1566614983, 1344589261]
    );
    let mut seed = [0; 24];
    seed[0] = 42;
    for mut generator in [Philox::seed_from_u64(42), Philox::from_seed(seed)] {
        assert_eq!(
            [(); 3].map(|()| generator.next_u64()),
            [15663001398371412615, 5602131996525061434, 451090457747271402]
        );
    }
}

#[test]
fn arrays_of_any_layout_come_back_as_they_were() {
    let (grid, empty, scalar) = (array![[1_i64, 2, 3], [4, 5, 6]], Array2::zeros((0, 3)), arr0(7));
    let views = [
        grid.view(),
        grid.t(),
        grid.slice_axis(Axis(1), Slice::new(0, None, -2)),
        grid.broadcast((2, 3)).unwrap(),
        empty.view(),
    ];
    for view in views.map(|view| view.into_dyn()).into_iter().chain([scalar.view().into_dyn()]) {
        let tensor = Value::try_from(&view).unwrap();
        assert_eq!(tensor.view::<i64>().unwrap(), view);
        assert_eq!(ArrayD::<i64>::try_from(&tensor).unwrap(), view);
    }
    let words = array![b"a".to_vec(), b"bc".to_vec()];
    assert_eq!(Value::try_from(&words).unwrap().to_array::<Vec<u8>>().unwrap(), words.into_dyn());
}

#[test]
fn a_view_shares_the_tensors_elements() {
    let flat = call("range", (6,)).unwrap();
    let grid = call("reshape", (&flat, [2, 3])).unwrap();
    assert_eq!(grid.view::<i32>().unwrap().as_ptr(), flat.view::<i32>().unwrap().as_ptr());
}

#[test]
fn what_the_other_side_cannot_hold_is_an_error() {
    let vast = Value::tensor::<f32>(&[], &[0, i64::MAX, 4]).unwrap();
    assert_eq!(vast.view::<f32>().unwrap_err().class(), ErrorClass::Value);
    let one = arr0(1.0_f64);
    let error = Value::try_from(&one.broadcast(isize::MAX as usize).unwrap()).unwrap_err();
    assert_eq!(error.class(), ErrorClass::ResourceExhausted);
}
