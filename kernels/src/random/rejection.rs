//! What the distributions share whose draws take as many random numbers as they turn out to need.

use super::Philox;
use super::transforms::{normal_doubles, uniform_double};

/// The random numbers of one draw. A block gives two of a kind, and TensorFlow uses the second first.
pub struct Supply {
    generator: Philox,
    spare_uniform: Option<f64>,
    spare_normal: Option<f64>,
}

impl Supply {
    pub fn uniform(&mut self) -> f64 {
        self.spare_uniform.take().unwrap_or_else(|| {
            let [a, b, c, d] = self.generator.next_block();
            self.spare_uniform = Some(uniform_double([a, b]));
            uniform_double([c, d])
        })
    }

    pub fn normal(&mut self) -> f64 {
        self.spare_normal.take().unwrap_or_else(|| {
            let [first, second] = normal_doubles(bytemuck::cast(self.generator.next_block()));
            self.spare_normal = Some(first);
            second
        })
    }
}

/// Fills each row of `out` with one draw for each parameter. Each draw has 256 blocks of its own, numbered down the
/// columns.
pub fn fill(generator: Philox, parameters: &[f64], out: &mut [f64], draw: &dyn Fn(&mut Supply, f64) -> f64) {
    let rows = out.len() / parameters.len();
    for (index, out) in out.iter_mut().enumerate() {
        let (row, column) = (index / parameters.len(), index % parameters.len());
        let generator = generator.skipping((256 * (column * rows + row) as u64).into());
        *out = draw(&mut Supply { generator, spare_uniform: None, spare_normal: None }, parameters[column]);
    }
}
