//! Factorials and binomials: exact ones for answers, logarithms for estimates of cost.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_traits::One;

pub(crate) fn factorial(n: u64) -> BigUint {
    (2..=n).product()
}

/// C(n, k), which is 0 for k > n.
pub(crate) fn binomial(n: u64, k: u64) -> BigUint {
    if k > n {
        return BigUint::ZERO;
    }
    (0..k.min(n - k)).fold(BigUint::one(), |ways, taken| ways * (n - taken) / (taken + 1))
}

/// C(n, k) for each k of a range that is not empty and does not pass n.
pub(crate) fn binomials<N: Into<u64>>(n: N, range: RangeInclusive<N>) -> Vec<BigUint> {
    let (first, last) = range.into_inner();
    let (n, first) = (n.into(), first.into());
    let mut row = vec![binomial(n, first)];
    for k in first..last.into() {
        row.push(&row[row.len() - 1] * (n - k) / (k + 1));
    }
    row
}

/// C(n, 0), ..., C(n, min(n, most)).
pub(crate) fn binomial_row(n: u64, most: u64) -> Vec<BigUint> {
    binomials(n, 0..=most.min(n))
}

pub(crate) fn ln_factorial(n: f64) -> f64 {
    libm::lgamma(n + 1.0)
}

pub(crate) fn ln_binomial(n: f64, k: f64) -> f64 {
    ln_factorial(n) - ln_factorial(k) - ln_factorial(n - k)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binomials_match_factorials() {
        for n in 0..30 {
            let row = binomial_row(n, 40);
            assert_eq!(row.len() as u64, n + 1);
            for k in 0..=n {
                assert_eq!(binomial(n, k), factorial(n) / factorial(k) / factorial(n - k));
                assert_eq!(row[k as usize], binomial(n, k));
            }
            assert_eq!(binomial(n, n + 1), BigUint::ZERO);
        }
    }
}
