//! A number as it is typed, read exactly and without evaluating a huge exponent.

use exactdeal::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};

/// Ten to this power is past `i128`.
const HUGE_EXPONENT: i64 = 40;

/// `digits` times ten to the `exponent`.
pub struct Numeral {
    digits: BigInt,
    exponent: i64,
}

impl Numeral {
    /// Reads `-12`, `10_000_000`, `1.5` and `2.5e6`.
    pub fn read(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (is_negative, mantissa) = split_sign(mantissa);
        let (whole, places) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let (whole, places) = (plain_digits(whole)?, plain_digits(places)?);
        let all = whole + &places;
        let digits: BigInt = all.parse().ok()?;
        if digits.is_zero() {
            return read_exponent(exponent).map(|_| Self { digits, exponent: 0 });
        }
        // Without its final zeros, the number is whole just when its exponent is not negative.
        let zeros = all.len() - all.trim_end_matches('0').len();
        let digits = digits / power_of_ten(zeros as i64);
        Some(Self {
            digits: if is_negative { -digits } else { digits },
            exponent: read_exponent(exponent)? + zeros as i64 - places.len() as i64,
        })
    }

    /// The number, if it is whole. Past the range of `i128` it is that range's end.
    pub fn whole(&self) -> Option<i128> {
        (self.exponent >= 0).then(|| self.times(1))
    }

    /// The number of `unit`s, rounded toward zero and kept within `i128`.
    pub fn times(&self, unit: u64) -> i128 {
        let product = &self.digits * unit;
        let scaled = match self.exponent {
            exponent @ 0.. => product * power_of_ten(exponent.min(HUGE_EXPONENT)),
            exponent => &product / power_of_ten((-exponent).min(product.bits() as i64)),
        };
        scaled.to_i128().unwrap_or(if scaled.is_negative() { i128::MIN } else { i128::MAX })
    }
}

fn power_of_ten(exponent: i64) -> BigInt {
    num_traits::pow(BigInt::from(10), exponent as usize)
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

/// Digits, perhaps none, with underscores only between them.
fn plain_digits(text: &str) -> Option<String> {
    let is_group = |group: &str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    (text.is_empty() || text.split('_').all(is_group)).then(|| text.replace('_', ""))
}

fn read_exponent(text: &str) -> Option<i64> {
    let (is_negative, digits) = split_sign(text);
    let digits = plain_digits(digits).filter(|digits| !digits.is_empty())?;
    let size = i64::from(digits.parse().unwrap_or(u32::MAX));
    Some(if is_negative { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_read_exactly() {
        for (text, whole) in [
            ("60", Some(60)),
            ("+060", Some(60)),
            ("-3", Some(-3)),
            ("10_000_000", Some(10_000_000)),
            ("1E+7", Some(10_000_000)),
            ("2.50e1", Some(25)),
            ("1200e-2", Some(12)),
            ("9007199254740993", Some(9_007_199_254_740_993)),
            ("0e999999999", Some(0)),
            ("-0.0e-5", Some(0)),
            ("1e999999999", Some(i128::MAX)),
            ("-1e99999999999999999999999", Some(i128::MIN)),
            ("2.5", None),
            ("1e-999999999", None),
        ] {
            assert_eq!(Numeral::read(text).unwrap().whole(), whole, "{text}");
        }
    }

    #[test]
    fn other_text_is_no_number() {
        for text in ["", ".", "-", "e5", "1e", "0e", "1e2.5", "_1", "1_", "1__0", "--1", "1.2.3"] {
            assert!(Numeral::read(text).is_none(), "{text}");
        }
        for text in ["1,000", "0x10", "inf", "1 0", "٦٠", "1.-2"] {
            assert!(Numeral::read(text).is_none(), "{text}");
        }
    }

    #[test]
    fn a_share_of_a_unit_rounds_down() {
        let times = |text, unit| Numeral::read(text).unwrap().times(unit);
        assert_eq!(times("1.5", 1024), 1536);
        assert_eq!(times(".1", 1024), 102);
        assert_eq!(times("1e-999999999", u64::MAX), 0);
    }
}
