//! Writing fractions as decimals, rounded from the exact value.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rounding {
    /// To the nearest, ties to even.
    Nearest,
    /// Toward minus infinity.
    Down,
    /// Toward plus infinity.
    Up,
}

/// Writes `value` to `places` decimal places, ties to even.
///
/// A number that is not zero but would round to it gets three significant digits instead.
///
/// ```
/// use exactdeal::{BigRational, decimal};
/// assert_eq!(decimal(&BigRational::new(69.into(), 35.into()), 8), "1.97142857");
/// assert_eq!(decimal(&BigRational::new(31.into(), 100_000.into()), 2), "3.10e-4");
/// ```
pub fn decimal(value: &BigRational, places: u32) -> String {
    let rounded = scaled(value, places.into(), Rounding::Nearest);
    if rounded.is_zero() && !value.is_zero() {
        return scientific(value, 3, Rounding::Nearest);
    }
    with_point(&rounded, places)
}

/// Exactly `places` decimal places, even where they are all zero.
pub(crate) fn fixed(value: &BigRational, places: u32, rounding: Rounding) -> String {
    with_point(&scaled(value, places.into(), rounding), places)
}

/// `3.10e-10`, with at least one significant digit; zero is `0`.
pub(crate) fn scientific(value: &BigRational, significant: u32, rounding: Rounding) -> String {
    if value.is_zero() {
        return "0".into();
    }
    let places = significant.max(1) - 1;
    let mut exponent = power_of_ten(value);
    let mut digits = scaled(value, i64::from(places) - exponent, rounding);
    if digits.abs() == BigInt::from(10).pow(places + 1) {
        digits /= 10;
        exponent += 1;
    }
    format!("{}e{exponent}", with_point(&digits, places))
}

/// The whole e with 10^e <= |value| < 10^(e + 1). The value is not zero.
pub(crate) fn power_of_ten(value: &BigRational) -> i64 {
    let size = value.abs();
    let bits = size.numer().bits() as i64 - size.denom().bits() as i64;
    // A guess from above, by log10(2) to ten places.
    let mut exponent = (i128::from(bits + 1) * 3_010_299_957 / 10_000_000_000) as i64 + 1;
    while scaled(&size, -exponent, Rounding::Down).is_zero() {
        exponent -= 1;
    }
    exponent
}

/// `value` times 10^`power`, rounded to a whole number.
pub(crate) fn scaled(value: &BigRational, power: i64, rounding: Rounding) -> BigInt {
    let ten = num_traits::pow(BigInt::from(10), power.unsigned_abs() as usize);
    let (numerator, denominator) = if power >= 0 {
        (value.numer() * ten, value.denom().clone())
    } else {
        (value.numer().clone(), value.denom() * ten)
    };
    let (floor, rest) = numerator.div_mod_floor(&denominator);
    let up = match rounding {
        Rounding::Down => false,
        Rounding::Up => !rest.is_zero(),
        Rounding::Nearest => {
            let twice = rest * 2;
            twice > denominator || (twice == denominator && floor.is_odd())
        }
    };
    floor + u8::from(up)
}

fn with_point(digits: &BigInt, places: u32) -> String {
    let places = places as usize;
    let mut text = digits.magnitude().to_string();
    // A format width cannot pad this: it is limited to 65,535.
    text.insert_str(0, &"0".repeat((places + 1).saturating_sub(text.len())));
    if places > 0 {
        text.insert(text.len() - places, '.');
    }
    if digits.is_negative() {
        text.insert(0, '-');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(text: &str) -> BigRational {
        text.parse().unwrap()
    }

    #[test]
    fn ties_go_to_even_and_small_numbers_stay_visible() {
        for (value, places, text) in [
            ("1/8", 2, "0.12"),
            ("3/8", 2, "0.38"),
            ("-3/8", 2, "-0.38"),
            ("5/2", 0, "2"),
            ("1/2", 0, "5.00e-1"),
            ("0", 3, "0.000"),
            ("-9999/10000000", 1, "-1.00e-3"),
            ("1/1000", 2, "1.00e-3"),
            ("999/1000", 2, "1.00"),
        ] {
            assert_eq!(decimal(&of(value), places), text);
        }
        assert_eq!(decimal(&of("1/3"), 70_000).len(), 70_002);
    }

    #[test]
    fn bounds_round_outward() {
        assert_eq!(fixed(&of("-1/3"), 2, Rounding::Down), "-0.34");
        assert_eq!(fixed(&of("1/3"), 2, Rounding::Up), "0.34");
        assert_eq!(scientific(&of("1001"), 3, Rounding::Up), "1.01e3");
    }

    #[test]
    fn powers_of_ten_are_exact_at_their_edges() {
        for exponent in -400..400 {
            let power = of("10").pow(exponent);
            assert_eq!(power_of_ten(&power), i64::from(exponent));
            assert_eq!(power_of_ten(&(power * of("999/1000"))), i64::from(exponent) - 1);
        }
    }
}
