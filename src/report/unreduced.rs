//! A law's numbers without the cost of a gcd, for reports that print few of them as fractions.
//!
//! Exact quantities from here are not in lowest terms; `numerals::fraction` reduces them.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;

use crate::law::Law;
use crate::outcome::{Outcome, Quantity, Row};

fn over_total(numerator: impl Into<BigInt>, law: &Law) -> Quantity {
    Quantity::Exact(BigRational::new_raw(numerator.into(), law.total().clone().into()))
}

pub(super) fn mean(outcome: &Outcome) -> Quantity {
    outcome.law().map_or_else(|| outcome.mean(), |law| over_total(law.moment(1), law))
}

pub(super) fn variance(outcome: &Outcome) -> Quantity {
    let Some(law) = outcome.law() else { return outcome.variance() };
    let total = BigInt::from(law.total().clone());
    let spread = law.moment(2) * &total - law.moment(1).pow(2);
    Quantity::Exact(BigRational::new_raw(spread, total.pow(2)))
}

pub(super) fn rows(outcome: &Outcome) -> Vec<Row> {
    let Some(law) = outcome.law() else { return outcome.rows() };
    let mut tail = law.total().clone();
    let row = |(value, ways): (i64, &BigUint)| {
        let at_least = over_total(tail.clone(), law);
        tail -= ways;
        let probability = over_total(ways.clone(), law);
        Row { value, ways: Some(ways.clone()), probability, at_least }
    };
    law.ways().map(row).collect()
}
