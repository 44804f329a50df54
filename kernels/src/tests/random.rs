//! The numbers here were printed by TensorFlow's stateless ops for key 7 and counter `[5, 3]`.

use super::{test, *};
use crate::Failure;
use crate::random::{normal, shuffle, truncated_normal, uniform, uniform_integers};

const GENERATOR: Philox = Philox::new(7, 3 << 64 | 5);

type Distribution = fn(Philox, Element, &mut [u8]) -> Result<(), Failure>;

fn drawn(distribution: Distribution, generator: Philox, element: Element, count: usize) -> Buffer {
    let mut out = output(element, count);
    distribution(generator, element, &mut out).unwrap();
    out
}

#[test]
fn floats_are_tensorflows() {
    let cases: [(Distribution, Element, [f64; 3]); 12] = [
        (uniform, F16, [0.294_921_875, 0.953_125, 0.881_835_937_5]),
        (uniform, BF16, [0.359_375, 0.625, 0.054_687_5]),
        (uniform, F32, [0.393_102_4, 0.755_487_44, 0.979_355_7]),
        (uniform, F64, [0.144_819_674_464_844_23, 0.335_736_731_659_144_64, 0.969_468_224_163_003_5]),
        (normal, F16, [-1.313_476_562_5, 0.073_181_152, -0.190_063_476]),
        (normal, BF16, [-1.3125, 0.073_242_187_5, -0.190_429_687_5]),
        (normal, F32, [-1.313_411_6, 0.073_198_33, -0.190_063_18]),
        (normal, F64, [-1.927_656_971_477_861_5, -0.554_534_130_052_804_9, -0.050_477_451_304_434_02]),
        (truncated_normal, F16, [-1.313_476_562_5, -1.314_453_125, 0.667_480_468_75]),
        (truncated_normal, BF16, [-1.3125, -1.3125, 0.667_968_75]),
        (truncated_normal, F32, [-1.313_411_6, -1.313_987_3, 0.667_689_5]),
        (
            truncated_normal,
            F64,
            [-1.927_656_971_477_861_5, 0.653_918_789_129_094_6, -0.204_735_190_685_009_3],
        ),
    ];
    for (distribution, element, wanted) in cases {
        let all = decode(element, &drawn(distribution, GENERATOR, element, 41));
        assert_eq!([all[0], all[5], all[40]], *decode(element, &encode(element, &wanted)), "{element:?}");
    }
}

#[test]
fn integers_seeds_and_shuffles_are_tensorflows() {
    let bounded: Distribution = |generator, element, out| uniform_integers(generator, element, -5, 1000, out);
    assert_eq!(decode(I32, &drawn(bounded, GENERATOR, I32, 5)), [351.0, 530.0, 38.0, 112.0, 477.0]);
    assert_eq!(decode(I64, &drawn(bounded, GENERATOR, I64, 5)), [586.0, 80.0, 176.0, 53.0, 584.0]);
    assert_eq!(*drawn(uniform, GENERATOR, I64, 1), 8_023_810_682_731_516_206_i64.to_le_bytes());
    assert_eq!(
        Philox::stateless([1, -2]),
        Philox::new(6_403_228_833_514_061_428, 1_432_497_372_691_926_344 << 64)
    );

    let mut generator = Philox::from_seeds(7, 3);
    for wanted in [[3, 4, 2, 9, 8, 5, 1, 6, 7, 0], [2, 9, 6, 7, 1, 0, 8, 5, 3, 4]] {
        let mut order = std::array::from_fn::<u32, 10, _>(|index| index as u32);
        shuffle(&mut generator, &mut order);
        assert_eq!(order, wanted);
    }
}

#[test]
fn vector_words_are_the_scalar_generators_even_where_the_counter_carries() {
    for counter in [0, u128::from(u32::MAX) - 130, u128::from(u64::MAX) - 3, u128::MAX - 1] {
        for length in LENGTHS.into_iter().chain([1100]) {
            let mut wanted = vec![0; 4 * length];
            Philox::new(u64::MAX - 5, counter).fill_bytes(&mut wanted);
            assert_eq!(*drawn(uniform, Philox::new(u64::MAX - 5, counter), U32, length), wanted);
        }
    }
}

#[test]
fn normals_are_scalar_box_muller_and_truncated_ones_its_survivors() {
    let pair = |generator: &mut Philox| {
        let mut fraction = || f64::from(generator.next_u32() & 0x7F_FFFF) / f64::from(1 << 23);
        let radius = (-2.0 * fraction().max(1e-7).ln() as f32).sqrt();
        let (sin, cos) = f64::from((std::f64::consts::TAU * fraction()) as f32).sin_cos();
        [f64::from(sin as f32 * radius), f64::from(cos as f32 * radius)]
    };
    let stream = |mut generator: Philox| std::iter::repeat_with(move || pair(&mut generator)).flatten();
    let wanted: Vec<f64> = stream(GENERATOR).take(3001).collect();
    assert_close(&decode(F32, &drawn(normal, GENERATOR, F32, 3001)), &wanted, 0.0, "normal");

    let mut generator = GENERATOR;
    let groups =
        std::iter::repeat_with(|| stream(generator.reserve(1)).filter(|value| value.abs() < 2.0).take(4));
    let wanted: Vec<f64> = groups.flatten().take(3001).collect();
    assert_close(&decode(F32, &drawn(truncated_normal, GENERATOR, F32, 3001)), &wanted, 0.0, "truncated");
}
