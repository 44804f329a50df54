//! A call that has a composite among its arguments, which that composite may answer in the function's place.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Composite, Value};
use crate::tensor::Result;

/// The functions that TensorFlow registers as element-wise in their first argument.
const UNARY: &str = "bitwise.invert cast clip_by_value compat.v1.nn.log_softmax compat.v1.ones_like \
    compat.v1.strings.length compat.v1.strings.substr compat.v1.substr compat.v1.to_bfloat16 compat.v1.to_complex128 \
    compat.v1.to_complex64 compat.v1.to_double compat.v1.to_float compat.v1.to_int32 compat.v1.to_int64 \
    compat.v1.zeros_like debugging.check_numerics dtypes.saturate_cast image.adjust_brightness image.adjust_gamma \
    image.convert_image_dtype image.random_brightness image.stateless_random_brightness io.decode_base64 \
    io.encode_base64 math.abs math.acos math.acosh math.angle math.asin math.asinh math.atan math.atanh \
    math.bessel_i0 math.bessel_i0e math.bessel_i1 math.bessel_i1e math.ceil math.conj math.cos math.cosh math.digamma \
    math.erf math.erfc math.erfcinv math.erfinv math.exp math.expm1 math.floor math.imag math.is_finite math.is_inf \
    math.is_nan math.lgamma math.log math.log1p math.log_sigmoid math.logical_not math.ndtri math.negative \
    math.nextafter math.real math.reciprocal math.reciprocal_no_nan math.rint math.round math.rsqrt math.sigmoid \
    math.sign math.sin math.sinh math.softplus math.sqrt math.square math.tan math.tanh nn.elu nn.gelu nn.leaky_relu \
    nn.relu nn.relu6 nn.selu nn.silu nn.softsign ones_like strings.as_string strings.length strings.lower \
    strings.regex_full_match strings.regex_replace strings.strip strings.substr strings.to_hash_bucket \
    strings.to_hash_bucket_fast strings.to_hash_bucket_strong strings.to_number strings.upper zeros_like";

/// The same for the first two arguments, which broadcast.
const BINARY: &str = "bitwise.bitwise_and bitwise.bitwise_or bitwise.bitwise_xor bitwise.left_shift \
    bitwise.right_shift compat.v1.div compat.v1.floor_div dtypes.complex math.add math.atan2 math.divide \
    math.divide_no_nan math.equal math.floordiv math.floormod math.greater math.greater_equal math.less \
    math.less_equal math.logical_and math.logical_or math.logical_xor math.maximum math.minimum math.multiply \
    math.multiply_no_nan math.not_equal math.pow math.scalar_mul math.squared_difference math.subtract math.truediv \
    math.xdivy math.xlog1py math.xlogy math.zeta nn.sigmoid_cross_entropy_with_logits realdiv truncatediv truncatemod";

/// How many of the first arguments are operands, if the function of these names works element by element.
pub fn elementwise_operands(names: &[&str]) -> Option<usize> {
    static OPERANDS: LazyLock<FxHashMap<&str, usize>> = LazyLock::new(|| {
        let counted = |names: &'static str, count| names.split(' ').map(move |name| (name, count));
        counted(UNARY, 1).chain(counted(BINARY, 2)).collect()
    });
    names.iter().find_map(|name| OPERANDS.get(name).copied())
}

pub struct Request<'a> {
    /// The function's name and aliases.
    pub names: &'static [&'static str],
    /// One value for each parameter, with the parameter's name.
    pub arguments: Vec<(&'static str, &'a Value)>,
    /// The function's own body, which takes one value for each parameter.
    pub run: fn(&mut [Value]) -> Result<Value>,
}

impl Request<'_> {
    pub fn elementwise_operands(&self) -> Option<usize> {
        elementwise_operands(self.names)
    }

    /// Runs the function's own body, with these in place of its first arguments.
    pub fn run_with(&self, first: &[Value]) -> Result<Value> {
        let rest = self.arguments.iter().skip(first.len()).map(|&(_, value)| value);
        (self.run)(&mut first.iter().chain(rest).cloned().collect::<Vec<_>>())
    }
}

impl Value {
    /// This value if it is a composite, or those among a list's items.
    pub fn composites(&self) -> impl Iterator<Item = &dyn Composite> {
        let candidates = match self.items() {
            // A list of numbers may be long, and is no list of operands.
            Some([Value::Int(_) | Value::Float(_) | Value::Number(_), ..]) => &[],
            Some(items) => items,
            None => std::slice::from_ref(self),
        };
        candidates.iter().filter_map(Value::as_composite)
    }
}
