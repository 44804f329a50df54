use super::{test, *};
use crate::cast;

fn converted(from: Element, source: &[u8], to: Element) -> Buffer {
    let mut out = output(to, source.len() / from.width());
    cast(from, source, to, &mut out);
    out
}

#[test]
fn every_pair_follows_the_scalar_rule() {
    let all = || reals().chain([Bool, C64, C128]);
    for (from, to) in all().flat_map(|from| all().map(move |to| (from, to))) {
        for length in LENGTHS {
            let source = awkward(from, length, length as u64);
            assert_same(to, &converted(from, &source, to), &pack(to, unpack(from, &source)), (from, length));
        }
    }
}

#[test]
fn every_half_widens_exactly() {
    let halves: Vec<u16> = (0..=u16::MAX).collect();
    for element in [F16, BF16] {
        let source = bytemuck::cast_slice(&halves);
        assert_same(F32, &converted(element, source, F32), &pack(F32, unpack(element, source)), element);
    }
}

#[test]
fn floats_round_to_the_nearest_half_on_both_sides_of_every_tie() {
    for (element, step) in [(F16, 1 << 12), (BF16, 1 << 15)] {
        let ties = (0..=u32::MAX)
            .step_by(step)
            .filter(|bits| element == BF16 || (100..145).contains(&(bits >> 23 & 0xFF)));
        let bits: Vec<u32> = ties.flat_map(|bits| [bits.wrapping_sub(1), bits, bits + 1]).collect();
        let source = bytemuck::cast_slice(&bits);
        assert_same(element, &converted(F32, source, element), &pack(element, unpack(F32, source)), "ties");
    }
}

#[test]
fn tensorflows_own_answers() {
    let just_past_a_tie = 1.0 + 2f64.powi(-11) + 2f64.powi(-40);
    assert_eq!(decode(F16, &converted(F64, &just_past_a_tie.to_le_bytes(), F16)), [1.0]);
    let complex = bytemuck::cast_slice(&[0f32, 1.0, 2.0, -3.0]);
    assert_eq!(*converted(C64, complex, Bool), [0, 1]);
    assert_eq!(decode(F64, &converted(C64, complex, C128)), [0.0, 1.0, 2.0, -3.0]);
}
