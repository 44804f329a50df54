use super::{test, *};
use crate::{Order, sort_rows};

fn sorted(order: Order, element: Element, rows: &[u8], length: usize, keep: usize) -> (Buffer, Vec<usize>) {
    let shape = [rows.len() / element.width() / length, length];
    let (mut values, mut positions) = (output(element, shape[0] * keep), output(I32, shape[0] * keep));
    sort_rows(order, element, view(rows, &dimensions(&shape)), keep, &mut values, &mut positions).unwrap();
    (values, decode(I32, &positions).into_iter().map(|position| position as usize).collect())
}

#[test]
fn rows_agree_with_a_stable_sort_that_puts_nan_last() {
    for element in reals() {
        for (length, keep) in [(5, 1), (17, 17), (48, 48), (49, 49), (300, 7), (300, 100), (5000, 5000)] {
            for order in [Order::Ascending, Order::Descending] {
                let rows = awkward(element, 2 * length, 5);
                let (mut values, mut positions) = (vec![], vec![]);
                for row in rows.chunks(length * element.width()).map(|row| unpack(element, row)) {
                    let mut wanted: Vec<usize> = (0..length).collect();
                    wanted.sort_by(|&a, &b| {
                        let ascending = match (row[a], row[b]) {
                            (Number::Integer(a), Number::Integer(b)) => Some(a.cmp(&b)),
                            (a, b) => a.float().partial_cmp(&b.float()),
                        };
                        let ordering = ascending.map(|ordering| {
                            if order == Order::Ascending { ordering } else { ordering.reverse() }
                        });
                        ordering.unwrap_or(row[a].float().is_nan().cmp(&row[b].float().is_nan()))
                    });
                    values.extend(wanted[..keep].iter().map(|&position| row[position]));
                    positions.extend_from_slice(&wanted[..keep]);
                }
                let got = sorted(order, element, &rows, length, keep);
                assert_eq!(got.1, positions, "{element:?} {order:?} {length} {keep}");
                assert_same(element, &got.0, &pack(element, values), (order, length, keep));
            }
        }
    }
}

#[test]
fn short_rows_with_nan_have_tensorflows_order() {
    let row = encode(F32, &[3.0, NAN, 1.0, 2.0, NAN, 5.0]);
    assert_eq!(sorted(Order::Ascending, F32, &row, 6, 6).1, [2, 0, 1, 3, 4, 5]);
    assert_eq!(sorted(Order::Descending, F32, &row, 6, 6).1, [5, 0, 1, 3, 2, 4]);
    assert_eq!(sorted(Order::Ascending, F32, &encode(F32, &[NAN, 3.0, 1.0, 2.0]), 4, 4).1, [0, 2, 3, 1]);
}
