//! Simulated deals of real cards, each scored as it lies.

use std::ops::RangeInclusive;

use super::query::Query;
use super::scorer::{Scorer, seconds_per_score};
use crate::error::{Error, Limit, Result};
use crate::simulate::{Dealer, Rng, Tally};

/// A trial run decides whether `--given` is common enough to simulate. It has its own seed, so
/// that the decision is the same on every run, and stops at the first of these limits.
const TRIAL_HITS: u64 = 10;
const TRIAL_DEALS: f64 = 1e6;
const TRIAL_SECONDS: f64 = 2.0;

/// The cards that are still to draw from, each named by its kind.
fn pile(query: &Query) -> Vec<u32> {
    let copies = |(card, &copies): (u32, &u32)| std::iter::repeat_n(card, copies as usize);
    (0..).zip(&query.deal.stock).flat_map(copies).collect()
}

fn seconds_per_card(query: &Query) -> f64 {
    3e-9 + 1.5e-9 * query.statistics.len() as f64
}

/// Deals hands of one size. Only those that meet the condition given count as trials.
pub(super) struct HandDealer<'a> {
    query: &'a Query,
    /// The cards to draw beside those held.
    drawn: usize,
}

impl<'a> HandDealer<'a> {
    pub fn new(query: &'a Query, size: u32) -> Self {
        Self { query, drawn: (size - query.held()) as usize }
    }

    /// The endless values of shuffled hands.
    fn hands(&self, rng: &mut Rng) -> impl Iterator<Item = Option<i64>> {
        let (mut pile, start) = (pile(self.query), Scorer::new(self.query));
        let mut scorer = start.clone();
        std::iter::repeat_with(move || {
            scorer.reset(&start);
            (0..self.drawn).for_each(|dealt| scorer.add(rng.deal(&mut pile, dealt) as usize, 1));
            scorer.value()
        })
    }

    fn seconds_per_hand(&self) -> f64 {
        self.drawn as f64 * seconds_per_card(self.query) + seconds_per_score(self.query)
    }

    /// The time of one trial, with the hands that do not count. It refuses a condition that is too
    /// rare, so a dealer that has passed this is sure to end.
    pub fn seconds_per_trial(&self) -> Result<f64> {
        if self.query.given.constant() == Some(1) {
            return Ok(self.seconds_per_hand());
        }
        let deals = (TRIAL_SECONDS / self.seconds_per_hand()).clamp(100.0, TRIAL_DEALS) as usize;
        let mut rng = Rng::new(0, u64::MAX);
        let mut hits = 0;
        for (dealt, value) in (1..=deals).zip(self.hands(&mut rng)) {
            hits += u64::from(value.is_some());
            if hits == TRIAL_HITS {
                return Ok(self.seconds_per_hand() * dealt as f64 / hits as f64);
            }
        }
        let message = format!(
            "--given is too rare to simulate, if it can hold at all: {hits} of {deals} hands met \
             it, and {TRIAL_HITS} must; count it exactly with no --trials, or name known cards \
             with --holding"
        );
        Err(Error::past_limit(Limit::Time, message))
    }
}

impl Dealer for HandDealer<'_> {
    fn deal(&self, rng: &mut Rng, deals: u64, tally: &mut Tally) -> Result<()> {
        self.hands(rng).flatten().take(deals as usize).for_each(|value| tally.add(value, 1));
        Ok(())
    }

    fn possible(&self) -> Option<RangeInclusive<i64>> {
        let span = self.query.value.span(&self.query.ranges);
        Some(span.low..=span.high)
    }
}

/// Deals one card at a time until the query holds, as it does for the whole deck.
pub(super) struct UntilDealer<'a>(pub &'a Query);

impl UntilDealer<'_> {
    /// Supposes that half the deck is dealt.
    pub fn seconds_per_trial(&self) -> f64 {
        f64::from(self.0.stock()) / 2.0 * (seconds_per_card(self.0) + seconds_per_score(self.0))
    }
}

impl Dealer for UntilDealer<'_> {
    fn deal(&self, rng: &mut Rng, deals: u64, tally: &mut Tally) -> Result<()> {
        let (mut pile, start) = (pile(self.0), Scorer::new(self.0));
        let mut scorer = start.clone();
        for _ in 0..deals {
            scorer.reset(&start);
            let mut dealt = 0;
            while scorer.value() == Some(0) {
                scorer.add(rng.deal(&mut pile, dealt) as usize, 1);
                dealt += 1;
            }
            tally.add(dealt as i64, 1);
        }
        Ok(())
    }
}
