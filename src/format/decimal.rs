//! The decimal digits of a float, by Steele and White's Dragon4.
//!
//! The standard library cannot serve: it has no half types, it breaks a tie between two shortest
//! forms upwards where NumPy takes the even digit, and it cannot bound a shortest form's length.

use std::cmp::Ordering;

use crate::tensor::DType;

/// Where digits end, as a count of decimals.
#[derive(Clone, Copy)]
pub enum Cutoff {
    /// After the first digit, as in scientific notation.
    Significant(i32),
    /// After the decimal point.
    Fraction(i32),
}

impl Cutoff {
    pub const FIRST_DIGIT: Cutoff = Cutoff::Significant(0);
    pub const NEVER: Cutoff = Cutoff::Significant(1 << 20);

    /// The power of ten of the last digit, given that of the first.
    fn place(self, first: i32) -> i32 {
        match self {
            Cutoff::Significant(decimals) => first - decimals,
            Cutoff::Fraction(decimals) => -decimals,
        }
    }
}

/// A magnitude `d.ddd × 10^exponent`, with no trailing zeros. Zero has no digits.
pub struct Decimal {
    digits: Vec<u8>,
    pub exponent: i32,
}

impl Decimal {
    /// The magnitude of a finite value, rounded half to even.
    pub fn rounded(value: f64, cutoff: Cutoff) -> Decimal {
        Self::shortest(value, DType::Float64, Cutoff::NEVER, cutoff)
    }

    /// The fewest digits that tell a finite value from its neighbours in `dtype`, going on at least
    /// to `least` and at most to `most`.
    pub fn shortest(value: f64, dtype: DType, least: Cutoff, most: Cutoff) -> Decimal {
        let mut decimal = Decimal { digits: Vec::new(), exponent: 0 };
        if value == 0.0 {
            return decimal;
        }
        let mut interval = Interval::around(value, dtype);
        let mut first = interval.normalize();
        if first + 1 < most.place(first) {
            return decimal;
        }
        if first < most.place(first) {
            // The value can only round up to the last place, so it starts with a zero there.
            interval.unit.multiply(10);
            first += 1;
        }
        let mut place = first;
        let round_up = loop {
            let digit = interval.next_digit();
            decimal.digits.push(digit);
            if interval.rest.is_zero() {
                break false;
            }
            let (down, up) = if place <= least.place(first) { interval.roundings() } else { (false, false) };
            if down != up {
                break up;
            }
            if down || place == most.place(first) {
                break interval.reaches_unit(&interval.rest, digit % 2 == 1);
            }
            interval.shift();
            place -= 1;
        };
        decimal.exponent = first;
        while decimal.digits.last() == Some(if round_up { &9 } else { &0 }) {
            decimal.digits.pop();
        }
        match decimal.digits.last_mut() {
            Some(last) => *last += u8::from(round_up),
            None if round_up => decimal = Decimal { digits: vec![1], exponent: first + 1 },
            None => decimal.exponent = 0,
        }
        decimal
    }

    /// The digits after the point, in scientific or positional notation.
    pub fn decimals(&self, scientific: bool) -> usize {
        (self.digits.len() as i32 - 1 - if scientific { 0 } else { self.exponent }).max(0) as usize
    }

    /// Appends the number with exactly this many decimals, and a point if it has any or `point` asks.
    pub fn write(&self, text: &mut String, scientific: bool, decimals: usize, point: bool) {
        let first = if scientific { 0 } else { self.exponent };
        for place in (-(decimals as i32)..=first.max(0)).rev() {
            text.push(char::from(b'0' + self.digits.get((first - place) as usize).unwrap_or(&0)));
            if place == 0 && (point || decimals > 0) {
                text.push('.');
            }
        }
    }

    /// Appends the exponent, as in `e+05`.
    pub fn write_exponent(&self, text: &mut String, width: usize) {
        let sign = if self.exponent < 0 { '-' } else { '+' };
        *text += &format!("e{sign}{:0width$}", self.exponent.unsigned_abs());
    }
}

/// A value `rest / unit`, and how far below and above it a number still reads back as that value.
struct Interval {
    rest: Natural,
    unit: Natural,
    below: Natural,
    above: Natural,
    /// The ends belong to the value when its mantissa is even.
    closed: bool,
}

impl Interval {
    fn around(value: f64, dtype: DType) -> Interval {
        let (precision, least_exponent) = match dtype {
            DType::Float16 => (11, -24),
            DType::BFloat16 => (8, -133),
            DType::Float32 => (24, -149),
            _ => (53, -1074),
        };
        let bits = value.abs().to_bits();
        let biased = (bits >> 52) as i32;
        let wide_mantissa = bits & ((1 << 52) - 1) | u64::from(biased > 0) << 52;
        let wide_exponent = biased.max(1) - 1075;
        let exponent = (wide_exponent + 53 - precision).max(least_exponent);
        let mantissa = wide_mantissa >> (exponent - wide_exponent);
        // The neighbour below a power of two is half as far away as the one above.
        let lopsided = mantissa == 1 << (precision - 1) && exponent > least_exponent;
        let limbs = exponent.unsigned_abs() as usize / 32 + 4;
        let natural = |value: u64, shift: i32| Natural::shifted(value, shift.max(0) as usize, limbs);
        Interval {
            rest: natural(4 * mantissa, exponent),
            unit: natural(4, -exponent),
            below: natural(if lopsided { 1 } else { 2 }, exponent),
            above: natural(2, exponent),
            closed: mantissa.is_multiple_of(2),
        }
    }

    /// Scales the value into [1, 10), and returns the power of ten taken out.
    fn normalize(&mut self) -> i32 {
        let mut exponent = 0;
        while self.rest >= self.unit {
            self.unit.multiply(10);
            exponent += 1;
        }
        while self.rest < self.unit {
            self.shift();
            exponent -= 1;
        }
        exponent
    }

    fn shift(&mut self) {
        self.rest.multiply(10);
        // A margin beyond the unit admits every rounding already, and would outgrow its limbs.
        for margin in [&mut self.below, &mut self.above] {
            if *margin <= self.unit {
                margin.multiply(10);
            }
        }
    }

    fn next_digit(&mut self) -> u8 {
        let mut digit = 0;
        while self.rest >= self.unit {
            self.rest.add(&self.unit, -1);
            digit += 1;
        }
        digit
    }

    /// Whether rounding down, and whether rounding up, would read back as the value.
    fn roundings(&self) -> (bool, bool) {
        (exceeds(&self.below, &self.rest, self.closed), self.reaches_unit(&self.above, self.closed))
    }

    fn reaches_unit(&self, addend: &Natural, on_tie: bool) -> bool {
        let mut sum = self.rest.clone();
        sum.add(addend, 1);
        exceeds(&sum, &self.unit, on_tie)
    }
}

fn exceeds(left: &Natural, right: &Natural, on_tie: bool) -> bool {
    match left.cmp(right) {
        Ordering::Equal => on_tie,
        order => order.is_gt(),
    }
}

/// A natural number, most significant limb first, so that numbers of one length order as vectors.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Natural(Vec<u32>);

impl Natural {
    fn shifted(value: u64, shift: usize, limbs: usize) -> Natural {
        let mut natural = Natural(vec![0; limbs]);
        let low = limbs - 1 - shift / 32;
        natural.0[low] = value as u32;
        natural.0[low - 1] = (value >> 32) as u32;
        natural.multiply(1 << (shift % 32));
        natural
    }

    fn is_zero(&self) -> bool {
        self.0.iter().all(|&limb| limb == 0)
    }

    fn multiply(&mut self, factor: u32) {
        let mut carry = 0;
        for limb in self.0.iter_mut().rev() {
            carry += u64::from(*limb) * u64::from(factor);
            *limb = carry as u32;
            carry >>= 32;
        }
    }

    fn add(&mut self, other: &Natural, sign: i64) {
        let mut carry = 0;
        for (limb, &term) in self.0.iter_mut().zip(&other.0).rev() {
            carry += i64::from(*limb) + sign * i64::from(term);
            *limb = carry as u32;
            carry >>= 32;
        }
    }
}
