//! A law's numbers without the cost of a gcd, for reports that print few of them as fractions.
//!
//! Exact quantities from here are not in lowest terms; `numerals::fraction` reduces them.

use num_bigint::BigInt;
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
    Quantity::Exact(BigRational::new_raw(law.spread(), law.total().pow(2).into()))
}

pub(super) fn rows(outcome: &Outcome) -> Vec<Row> {
    let Some(law) = outcome.law() else { return outcome.rows() };
    Row::of_law(law, |ways| over_total(ways.clone(), law))
}
