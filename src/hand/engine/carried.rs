//! A sum that a walk keeps out of its states. Their ways are then polynomials, in which the
//! coefficient of y^p counts the part-hands whose sum is p.

use super::case::WildCase;
use super::classes::Class;
use crate::count::limbs;
use crate::query::Span;
use crate::query::statistics::{Axis, Fold, Left, Slot, Summands, Visit};

/// Of a polynomial, whether in a sum or in the cards drawn.
pub(super) const MOST_POLYNOMIAL_LIMBS: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct CarriedSum {
    /// Its place among the statistics.
    pub statistic: usize,
    /// The number of coefficients, and the limbs of each.
    pub terms: usize,
    limbs: usize,
}

impl CarriedSum {
    /// Its value then prunes no state. That is no loss beside the lengths of suits, which have few.
    pub fn of(case: &WildCase, limbs: usize) -> Option<Self> {
        let mut others =
            (0..).zip(case.statistics()).filter(|it| it.1.grouping().axis != Axis::Suit);
        let (statistic, sum) = others.next().filter(|_| case.statistics.len() > 1)?;
        let Some(Summands::Weights(weights)) = sum.summands() else { return None };
        let terms = usize::try_from(sum.range().high).ok()?.checked_add(1)?;
        let is_short =
            weights.iter().all(|&weight| weight > 0) && terms <= MOST_POLYNOMIAL_LIMBS / limbs;
        (is_short && others.next().is_none()).then_some(Self { statistic, terms, limbs })
    }

    /// `ways` times y to the sum of a class's held cards and of `drawn` more.
    pub fn shifted(self, ways: &[u64], case: &WildCase, class: &Class, drawn: u32) -> Vec<u64> {
        let sum = &case.statistics[self.statistic];
        let mut counts = vec![0; sum.grouping().sizes.len()];
        if let Some(group) = class.group(sum.grouping()) {
            counts[group] = class.among(&case.deal.held) + drawn;
        }
        [&vec![0; sum.score(&counts) as usize * self.limbs], ways].concat()
    }

    /// All the ways as those of the sum 0, for part-hands whose sum no longer matters.
    pub fn forgotten(self, ways: &[u64]) -> Vec<u64> {
        let mut all = vec![0; self.limbs];
        ways.chunks(self.limbs).for_each(|ways| limbs::add(&mut all, ways));
        all
    }

    /// Each sum that some of these part-hands have, with their ways.
    pub fn split(self, ways: &[u64]) -> impl Iterator<Item = (i64, &[u64])> {
        (0..).zip(ways.chunks(self.limbs)).filter(|(_, ways)| !limbs::significant(ways).is_empty())
    }
}

/// As a fold it knows nothing, so the residual keeps the sum to the end.
impl Fold for CarriedSum {
    fn slots(&self) -> Vec<Slot> {
        Vec::new()
    }

    fn advance(&mut self, _: Visit) {}

    fn step(&self, _: &mut [i64], _: u32) {}

    fn bounds(&self, _: &[i64], _: Left) -> Span {
        Span::up_to(self.terms as i64 - 1)
    }

    fn splits_by_suit(&self) -> bool {
        true
    }
}
