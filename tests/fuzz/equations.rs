//! `einsum` against its definition: a sum over every value of every label.

use tensorpad::{Value, call};

use crate::{Draw, attempt};

const LABELS: &[u8] = b"ijkZ";

/// Where a tensor with these labels holds the element that `values` gives each label.
fn place(labels: &[usize], lengths: &[usize], values: &[usize]) -> usize {
    labels.iter().fold(0, |place, &label| place * lengths[label] + values[label])
}

pub fn einsum(draw: &mut Draw) -> bool {
    let lengths = [(); 4].map(|()| draw.pick(&[0, 1, 2, 2, 2, 3, 3]));
    let size = |labels: &[usize]| labels.iter().map(|&label| lengths[label]).product::<usize>();
    let inputs: Vec<Vec<usize>> =
        (0..=draw.below(4)).map(|_| draw.several(3, |draw| draw.below(4))).collect();
    let used: Vec<usize> = (0..4).filter(|label| inputs.concat().contains(label)).collect();
    let mut output = Vec::new();
    for &label in &used {
        if draw.one_in(2) {
            output.insert(draw.below(output.len() + 1), label);
        }
    }
    let elements: Vec<Vec<i32>> =
        inputs.iter().map(|labels| (0..size(labels)).map(|_| draw.below(7) as i32 - 3).collect()).collect();

    let mut expected = vec![0; size(&output)];
    for mut term in 0..size(&used) {
        let mut values = [0; 4];
        for &label in &used {
            (values[label], term) = (term % lengths[label], term / lengths[label]);
        }
        let factors = inputs.iter().zip(&elements).map(|(labels, own)| own[place(labels, &lengths, &values)]);
        expected[place(&output, &lengths, &values)] += factors.product::<i32>();
    }

    let spelled =
        |labels: &Vec<usize>| labels.iter().map(|&label| char::from(LABELS[label])).collect::<String>();
    let equation =
        format!("{}->{}", inputs.iter().map(spelled).collect::<Vec<_>>().join(","), spelled(&output));
    let dims = |labels: &Vec<usize>| labels.iter().map(|&label| lengths[label] as i64).collect::<Vec<_>>();
    let operands: Vec<Value> = inputs
        .iter()
        .zip(&elements)
        .map(|(labels, own)| Value::tensor(own, &dims(labels)).unwrap())
        .collect();
    assert_eq!(attempt("einsum", (&*equation, operands.clone())).unwrap().to_vec::<i32>().unwrap(), expected);

    let with_ellipses = equation.replace(',', "...,").replace("->", "...->...");
    let equation = draw.pick(&[equation, with_ellipses]);
    let damaged = draw.mutated(&equation, "...|...|.|,|->|-|>| |0|i|j|z");
    let _ = call("Graph", ()).unwrap().call("as_default", ()).unwrap().with(|| {
        let placeholders = inputs.iter().map(|labels| {
            let shape = (!draw.one_in(3)).then(|| dims(labels));
            call("compat.v1.placeholder", ("float32", shape)).unwrap()
        });
        let placeholders: Vec<Value> = placeholders.collect();
        attempt("gradients", (attempt("einsum", (&*damaged, placeholders.clone()))?, placeholders))
    });
    attempt("einsum", (damaged, operands)).is_ok()
}
