//! Comparisons, tests of single numbers, and operations on booleans and bits.

use tensorpad_kernels::{Binary, Unary};

use crate::op::elementwise::{
    BOOL, FLOATS, REALS, combine, infer_zip, map, map_to, pair, stretched_pair, zip,
};
use crate::op::{Call, Compute, Forward, Kernel, Op, Term, Types};
use crate::tensor::{Array, DType, PartialShape, Result, Spec, UNKNOWN, shape};

const fn ordering(name: &'static str, kernel: Kernel) -> Forward {
    static OPERANDS: [(&str, &Types); 2] = pair(&REALS);
    Op::pure(name, &OPERANDS, |call| infer_zip(DType::Bool, call), kernel)
}

pub static LESS: Op = ordering("Less", |call| zip(call, Binary::Less)).without_gradient();
pub static LESS_EQUAL: Op = ordering("LessEqual", |call| zip(call, Binary::LessEqual)).without_gradient();
pub static GREATER: Op = ordering("Greater", |call| zip(call, Binary::Greater)).without_gradient();
pub static GREATER_EQUAL: Op =
    ordering("GreaterEqual", |call| zip(call, Binary::GreaterEqual)).without_gradient();

static EQUATABLE: Types = Types::any("T").without_kernel("resource");

pub static EQUAL: Op = Op::pure(
    "Equal",
    &pair(&EQUATABLE),
    |call| infer_zip(DType::Bool, call),
    |call| equality(call, Binary::Equal),
)
.without_gradient();
pub static NOT_EQUAL: Op = Op::pure(
    "NotEqual",
    &pair(&EQUATABLE),
    |call| infer_zip(DType::Bool, call),
    |call| equality(call, Binary::NotEqual),
)
.without_gradient();

/// Python's `==`, for which shapes that do not broadcast are simply unequal.
pub static EQUAL_OPERATOR: Op = Op {
    compute: Compute::One { infer: infer_operator, kernel: |call| operator(call, Binary::Equal) },
    ..EQUAL
};
pub static NOT_EQUAL_OPERATOR: Op = Op {
    compute: Compute::One { infer: infer_operator, kernel: |call| operator(call, Binary::NotEqual) },
    ..NOT_EQUAL
};

fn infer_operator(call: &Call) -> Result<Spec> {
    let inferred = infer_zip(DType::Bool, call);
    let (left, right) = (call.shape(0), call.shape(1));
    let may_clash = (1..=left.rank().min(right.rank()).unwrap_or(0) as i64).any(|from_end| {
        let (left, right) = (left.dim(-from_end), right.dim(-from_end));
        left.min(right) == UNKNOWN && !matches!(left.max(right), UNKNOWN | 1)
    });
    Ok(match inferred {
        _ if may_clash => Spec::new(DType::Bool, PartialShape::UNKNOWN_RANK),
        Ok(spec) => spec,
        Err(_) => Spec::new(DType::Bool, PartialShape::SCALAR),
    })
}

fn operator(call: &Call, op: Binary) -> Result<Array> {
    match shape::broadcast(call.array(0).shape(), call.array(1).shape()) {
        Ok(_) => equality(call, op),
        Err(_) => Array::number(DType::Bool, u8::from(op == Binary::NotEqual).into()),
    }
}

fn equality(call: &Call, op: Binary) -> Result<Array> {
    let when_unequal = op == Binary::NotEqual;
    if call.dtype(0) != DType::String {
        return zip(call, op);
    }
    let [left, right] = stretched_pair(call)?;
    Array::build(DType::Bool, left.shape().to_vec(), |out| {
        for (index, out) in out.iter_mut().enumerate() {
            *out = u8::from((left.string(index) != right.string(index)) == when_unequal);
        }
        Ok(())
    })
}

const fn testing(name: &'static str, kernel: Kernel) -> Forward {
    static OPERAND: [(&str, &Types); 1] = [("x", &FLOATS)];
    Op::pure(name, &OPERAND, |call| Ok(Spec::new(DType::Bool, call.shape(0))), kernel)
}

pub static IS_NAN: Op =
    testing("IsNan", |call| map_to(DType::Bool, call.array(0), Unary::IsNan)).without_gradient();
pub static IS_INF: Op =
    testing("IsInf", |call| map_to(DType::Bool, call.array(0), Unary::IsInf)).without_gradient();
pub static IS_FINITE: Op =
    testing("IsFinite", |call| map_to(DType::Bool, call.array(0), Unary::IsFinite)).without_gradient();

pub static LOGICAL_AND: Op =
    Op::zipping("LogicalAnd", &pair(&BOOL), |call| zip(call, Binary::And)).without_gradient();
pub static LOGICAL_OR: Op =
    Op::zipping("LogicalOr", &pair(&BOOL), |call| zip(call, Binary::Or)).without_gradient();
pub static LOGICAL_NOT: Op =
    Op::mapping("LogicalNot", &[("x", &BOOL)], |call| map(call, Unary::Not)).without_gradient();

static INTEGERS: Types = Types::of("T", "int8, int16, int32, int64, uint8, uint16, uint32, uint64");

pub static BITWISE_AND: Op =
    Op::zipping("BitwiseAnd", &pair(&INTEGERS), |call| zip(call, Binary::And)).without_gradient();
pub static BITWISE_OR: Op =
    Op::zipping("BitwiseOr", &pair(&INTEGERS), |call| zip(call, Binary::Or)).without_gradient();
pub static BITWISE_XOR: Op =
    Op::zipping("BitwiseXor", &pair(&INTEGERS), |call| zip(call, Binary::Xor)).without_gradient();
pub static INVERT: Op = Op::mapping("Invert", &[("x", &INTEGERS)], |call| {
    combine(call.array(0), &Array::from_ints(call.dtype(0), Vec::new(), &[-1])?, Binary::Xor)
})
.without_gradient();

impl Term {
    pub fn equal(self, other: Term) -> Term {
        self.binary(&EQUAL, other)
    }

    pub fn not_equal(self, other: Term) -> Term {
        self.binary(&NOT_EQUAL, other)
    }

    pub fn less(self, other: Term) -> Term {
        self.binary(&LESS, other)
    }

    pub fn greater(self, other: Term) -> Term {
        self.binary(&GREATER, other)
    }

    pub fn greater_equal(self, other: Term) -> Term {
        self.binary(&GREATER_EQUAL, other)
    }
}
