use super::{test, *};
use crate::{Convolution, Pass, Pooling, Slide, Window, convolve, pool};

struct Dice(Philox);

impl Dice {
    fn between(&mut self, least: i64, most: i64) -> i64 {
        least + i64::from(self.0.next_u32()) % (most - least + 1)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.next_u32() as usize % choices.len()]
    }

    /// Small whole numbers, whose sums are exact in any order.
    fn numbers(&mut self, shape: [i64; 4]) -> Vec<f64> {
        (0..shape.iter().product()).map(|_| self.between(-4, 4) as f64).collect()
    }

    /// A pooling has no dilation, and no window that is all padding.
    fn slide(&mut self, longest: i64, is_pooling: bool) -> Slide {
        let (input, taps, stride) = (self.between(1, longest), self.between(1, 3), self.pick(&[1, 1, 2, 3]));
        let dilation = if is_pooling { 1 } else { self.pick(&[1, 1, 2, 3]) };
        let (reach, most) = ((taps - 1) * dilation + 1, if is_pooling { taps - 1 } else { 3 });
        let before = self.between(0, most);
        let after = self.between(0, most).max(reach - input - before);
        Slide {
            input,
            output: (input + before + after - reach) / stride + 1,
            taps,
            stride,
            dilation,
            before,
            after,
        }
    }
}

/// For each output cell, the input cell and the number of each tap that is not padding.
fn windows(window: &Window) -> Vec<Vec<(usize, usize)>> {
    let Window { batch, rows, columns, .. } = *window;
    let pairs = |first: i64, second: i64| (0..first).flat_map(move |a| (0..second).map(move |b| (a, b)));
    let taps = |image, row, column| {
        let real = pairs(rows.taps, columns.taps).filter_map(|(down, across)| {
            let y = row * rows.stride + down * rows.dilation - rows.before;
            let x = column * columns.stride + across * columns.dilation - columns.before;
            let cell = (image * rows.input + y) * columns.input + x;
            let is_real = (0..rows.input).contains(&y) && (0..columns.input).contains(&x);
            is_real.then_some((cell as usize, (down * columns.taps + across) as usize))
        });
        real.collect()
    };
    let cells = pairs(batch * rows.output, columns.output);
    cells.map(|(line, column)| taps(line / rows.output, line % rows.output, column)).collect()
}

fn check_convolution(dice: &mut Dice, element: Element, convolution: Convolution) {
    let Convolution { window, filters, groups } = convolution;
    let input = dice.numbers(window.input_shape());
    let filter = dice.numbers([window.rows.taps, window.columns.taps, window.channels / groups, filters]);
    let grad = dice.numbers(window.output_shape(filters));
    let [mut of_input, mut of_filter, mut result] =
        [&input, &filter, &grad].map(|like| vec![0.0; like.len()]);
    let [channels, filters, groups] = [window.channels, filters, groups].map(|count| count as usize);
    let (depth, share) = (channels / groups, filters / groups);
    for (place, taps) in windows(&window).into_iter().enumerate() {
        for (cell, tap) in taps {
            for (level, which) in (0..depth).flat_map(|level| (0..filters).map(move |which| (level, which))) {
                let x = cell * channels + which / share * depth + level;
                let (w, y) = ((tap * depth + level) * filters + which, place * filters + which);
                result[y] += input[x] * filter[w];
                of_input[x] += grad[y] * filter[w];
                of_filter[w] += grad[y] * input[x];
            }
        }
    }
    let [input, filter, grad] = [input, filter, grad].map(|values| encode(element, &values));
    for (pass, operands, wanted) in [
        (Pass::Output, [&*input, &*filter], result),
        (Pass::InputGradient, [&*grad, &*filter], of_input),
        (Pass::FilterGradient, [&*input, &*grad], of_filter),
    ] {
        let mut out = output(element, wanted.len());
        convolve(pass, element, &convolution, operands, &mut out).unwrap();
        assert_same(element, &out, &encode(element, &wanted), (pass, convolution));
    }
}

#[test]
fn convolutions_match_a_naive_loop() {
    let mut dice = Dice(Philox::new(1, 0));
    for _ in 0..300 {
        let (groups, depth, share) = match dice.between(0, 3) {
            0 => (dice.pick(&[1, 3, 4, 7, 16, 61]), 1, 1),
            1 => (dice.between(2, 3), dice.between(1, 5), dice.pick(&[1, 2, 8, 9])),
            _ => (1, dice.pick(&[1, 2, 3, 5, 17]), dice.pick(&[1, 3, 8, 11])),
        };
        let (rows, columns) =
            (dice.slide(5, false), dice.slide(if groups < 8 && depth == 1 { 80 } else { 11 }, false));
        let window = Window { batch: dice.between(0, 3), rows, columns, channels: groups * depth };
        let element = dice.pick(&[F32, F32, F32, F64, I32, F16]);
        check_convolution(&mut dice, element, Convolution { window, filters: groups * share, groups });
    }
}

#[test]
fn convolutions_span_blocks_in_every_direction() {
    let mut dice = Dice(Philox::new(2, 0));
    let slide = |input, taps| Slide {
        input,
        output: input,
        taps,
        stride: 1,
        dilation: 1,
        before: 1,
        after: taps - 2,
    };
    for (element, length, channels, filters) in [(F32, 37, 50, 9), (F64, 2, 50, 131), (F32, 2, 45, 260)] {
        let window = Window { batch: 2, rows: slide(2, 2), columns: slide(length, 3), channels };
        check_convolution(&mut dice, element, Convolution { window, filters, groups: 1 });
    }
}

#[test]
fn an_infinity_stays_in_its_own_channel() {
    let slide = Slide { input: 2, output: 2, taps: 1, stride: 1, dilation: 1, before: 0, after: 0 };
    let window =
        Window { batch: 1, rows: Slide { input: 1, output: 1, ..slide }, columns: slide, channels: 3 };
    let (values, mut out) = (encode(F32, &[1.0, 2.0, 3.0, INFINITY, 5.0, 6.0]), output(F32, 6));
    let (convolution, ones) = (Convolution { window, filters: 3, groups: 3 }, encode(F32, &[1.0; 3]));
    for pass in [Pass::Output, Pass::InputGradient] {
        convolve(pass, F32, &convolution, [&values, &ones], &mut out).unwrap();
        assert_same(F32, &out, &values, pass);
    }
}

fn check_pooling(dice: &mut Dice, element: Element, window: Window) {
    let [images, other] = [(); 2].map(|()| dice.numbers(window.input_shape()));
    let grad = dice.numbers(window.output_shape(window.channels));
    let [mut greatest, mut mean, mut picked] = [(); 3].map(|()| grad.clone());
    let [mut to_greatest, mut to_all] = [(); 2].map(|()| vec![0.0; images.len()]);
    let channels = window.channels as usize;
    for (place, taps) in windows(&window).iter().enumerate() {
        for channel in 0..channels {
            let (y, count) = (place * channels + channel, taps.len() as f64);
            let cells = taps.iter().map(|(cell, _)| cell * channels + channel);
            let best =
                cells.clone().reduce(|best, x| if images[x] > images[best] { x } else { best }).unwrap();
            (greatest[y], picked[y]) = (images[best], other[best]);
            mean[y] = cells.clone().map(|x| images[x]).sum::<f64>() / count;
            to_greatest[best] += grad[y];
            cells.for_each(|x| to_all[x] += grad[y] / count);
        }
    }
    let [images, other, grad] = [images, other, grad].map(|values| encode(element, &values));
    let cases = [
        (Pooling::Max, &images, greatest),
        (Pooling::Mean, &images, mean),
        (Pooling::MaxGradient(&images), &grad, to_greatest),
        (Pooling::MaxPick(&images), &other, picked),
        (Pooling::MeanGradient, &grad, to_all),
    ];
    for (index, (op, source, wanted)) in
        cases.iter().enumerate().take(if element.is_integer() { 1 } else { 5 })
    {
        let mut out = output(element, wanted.len());
        pool(*op, element, &window, source, &mut out).unwrap();
        let is_close = |(got, wanted): (&f64, &f64)| (got - wanted).abs() < 1e-5;
        assert!(decode(element, &out).iter().zip(wanted).all(is_close), "{index}: {element:?} {window:?}");
    }
}

#[test]
fn poolings_match_a_naive_loop() {
    let mut dice = Dice(Philox::new(3, 0));
    for _ in 0..300 {
        let channels = dice.pick(&[1, 2, 3, 4, 7, 16, 61]);
        let (rows, columns) = (dice.slide(5, true), dice.slide(if channels < 8 { 80 } else { 9 }, true));
        let window = Window { batch: dice.between(0, 2), rows, columns, channels };
        let element = dice.pick(&[F32, F32, F64, I8, I64]);
        check_pooling(&mut dice, element, window);
    }
    // The greatest of nine cells has a loop of its own.
    let slide = Slide { input: 9, output: 5, taps: 3, stride: 2, dilation: 1, before: 1, after: 1 };
    check_pooling(&mut dice, F32, Window { batch: 2, rows: slide, columns: slide, channels: 61 });
}
