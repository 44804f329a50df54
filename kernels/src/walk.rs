//! Walking two strided layouts of one shape together.

/// No more axes than this can be longer than 1, since the element count fits in a `usize`.
const MAX_AXES: usize = usize::BITS as usize;

/// One axis, and how far a step along it moves in each layout, in elements.
#[derive(Clone, Copy)]
pub struct Axis {
    pub length: usize,
    pub strides: [isize; 2],
}

const SINGLE: Axis = Axis { length: 1, strides: [1, 1] };

/// The axes of a shape that is not empty, innermost first. Axes of length 1 are dropped, and
/// neighbours that are contiguous in both layouts are merged, so that inner loops are long.
pub struct Walk {
    axes: [Axis; MAX_AXES],
    count: usize,
}

impl Walk {
    pub fn new() -> Walk {
        Walk { axes: [Axis { length: 0, strides: [0, 0] }; MAX_AXES], count: 0 }
    }

    /// Adds an axis outside those already there.
    pub fn push(&mut self, length: usize, strides: [isize; 2]) {
        if length == 1 {
            return;
        }
        if let Some(inner) = self.axes[..self.count].last_mut()
            && inner.strides.map(|stride| stride.wrapping_mul(inner.length as isize)) == strides
        {
            inner.length *= length;
        } else {
            self.axes[self.count] = Axis { length, strides };
            self.count += 1;
        }
    }

    /// The layouts of two shapes that broadcast to `shape`.
    pub fn broadcasting(operands: [&[i64]; 2], shape: &[i64]) -> Walk {
        let mut walk = Walk::new();
        let mut steps = [1, 1];
        for (depth, &length) in shape.iter().rev().enumerate() {
            let mut strides = [0, 0];
            for side in 0..2 {
                if operands[side].iter().rev().nth(depth) == Some(&length) {
                    strides[side] = steps[side];
                    steps[side] *= length as isize;
                }
            }
            walk.push(length as usize, strides);
        }
        walk
    }

    pub fn axes(&self) -> &[Axis] {
        &self.axes[..self.count]
    }

    /// Takes an axis out, for the caller to loop over. Past the last there are axes of length 1.
    pub fn take(&mut self, index: usize) -> Axis {
        let Some(&axis) = self.axes().get(index) else { return SINGLE };
        self.axes.copy_within(index + 1..self.count, index);
        self.count -= 1;
        axis
    }

    /// Visits every position in row-major order, with its offset in each layout.
    pub fn for_each(&self, start: [usize; 2], visit: &mut dyn FnMut([usize; 2])) {
        visit_all(self.axes(), start, visit);
    }
}

fn visit_all(axes: &[Axis], mut offsets: [usize; 2], visit: &mut dyn FnMut([usize; 2])) {
    let Some((outermost, inner)) = axes.split_last() else { return visit(offsets) };
    let [first, second] = outermost.strides;
    for _ in 0..outermost.length {
        visit_all(inner, offsets, visit);
        offsets = [offsets[0].wrapping_add_signed(first), offsets[1].wrapping_add_signed(second)];
    }
}
