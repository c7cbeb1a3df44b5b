//! The statistics of a hand. Each sorts the cards into groups and reads only the groups' counts.
//!
//! A statistic has two faces: [`Statistic::score`] is its definition, for one whole hand, and its
//! [`Fold`] meets the cards a class at a time, for the engine.

mod counters;
mod flushes;
mod grouping;
mod run;
mod sets;
mod shape;
mod weighted;
mod wild_sets;

pub(super) use grouping::{Axis, Grouping};

use super::query::Trend;
use super::span::Span;
use crate::deck::Deal;

/// A statistic by its parameters. Equal ones are counted once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Spec {
    /// A weight for each kind of card: `count`, `points` and `sum`.
    Weighted(Vec<i64>),
    /// Whether each kind of card matches.
    Distinct(Vec<bool>),
    Sets(u32),
    Suits(u32),
    /// One length for each suit, in rising order.
    Shape(Vec<u32>),
    Run,
    /// The longest run within one suit, which only `poker` asks for.
    SuitedRun,
    StraightFlushes(u32),
}

impl Spec {
    /// `None` if the value could overflow.
    pub fn build(&self, deal: &Deal) -> Option<Box<dyn Statistic>> {
        let by = |axis| Grouping::by(axis, deal, None);
        let with_wilds = |axis| Grouping::by(axis, deal, deal.wild);
        Some(match self {
            Self::Weighted(weights) => Box::new(weighted::Weighted::new(weights, deal)?),
            Self::Distinct(matches) => Box::new(sets::Sets::new(Grouping::names(matches, deal), 1)),
            Self::Sets(least) if deal.wild.is_some() => {
                Box::new(wild_sets::WildSets::new(with_wilds(Axis::Rank), *least))
            }
            Self::Sets(least) => Box::new(sets::Sets::new(by(Axis::Rank), *least)),
            Self::Suits(least) => Box::new(sets::Sets::new(by(Axis::Suit), *least)),
            Self::Shape(lengths) => Box::new(shape::Shape::new(by(Axis::Suit), lengths)),
            Self::Run => Box::new(run::Run::new(by(Axis::Rank), deal)),
            Self::SuitedRun => Box::new(run::Run::new(by(Axis::Cell), deal)),
            Self::StraightFlushes(length) => {
                Box::new(flushes::Flushes::new(with_wilds(Axis::Cell), *length, deal))
            }
        })
    }
}

pub(super) trait Statistic: Send + Sync {
    fn grouping(&self) -> &Grouping;

    /// The value for a hand with these counts in the groups.
    fn score(&self, counts: &[u32]) -> i64;

    /// Holds the value for every hand up to the largest that is asked for.
    fn range(&self) -> Span;

    fn trend(&self) -> Trend {
        Trend::RISING
    }

    /// Whether the value stays the same when two groups, neither of wild cards, trade counts.
    fn treats_groups_alike(&self) -> bool {
        false
    }

    /// Tells the fold that the query cannot tell values of `most` or more apart.
    fn matters_up_to(&mut self, _most: i64) {}

    /// Roughly how many states one unfinished rank or suit can be in.
    fn breadth(&self) -> f64 {
        1.0
    }

    /// How the value splits into a sum over the groups, if it does.
    fn summands(&self) -> Option<Summands<'_>> {
        None
    }

    /// A fold for a walk that meets these classes, in this order.
    fn fold(&self, walk: &[Visit]) -> Box<dyn Fold + '_>;
}

#[derive(Clone, Copy)]
pub(super) enum Summands<'a> {
    /// Each card adds the weight of its group.
    Weights(&'a [i64]),
    /// Each group adds 1 if it has this many cards or more.
    Threshold(u32),
}

/// A class of like cards, as one statistic sees it.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub group: Option<usize>,
    /// Its cards, held or still to draw from.
    pub size: u32,
}

/// How many cards the hand may still take from the classes to come.
#[derive(Clone, Copy)]
pub(super) struct Left {
    pub least: u32,
    pub most: u32,
}

/// One number of a state. It starts at 0.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub span: Span,
    /// The suit that it describes. Every suit has like slots, in the same order, and two suits
    /// with like cards still to come may trade them.
    pub suit: Option<usize>,
}

impl Slot {
    pub fn up_to(most: impl Into<i64>) -> Self {
        Self { span: Span::up_to(most), suit: None }
    }
}

/// A statistic's part in one walk. The engine moves it to a class, and then shows it every state.
pub(super) trait Fold {
    fn slots(&self) -> Vec<Slot>;

    /// Moves on to the next class.
    fn advance(&mut self, visit: Visit);

    /// Adds `cards` of the present class, even if that is none.
    fn step(&mut self, state: &mut [i64], cards: u32);

    /// Holds the final value of a state that has stepped. After the last class it is that value.
    fn bounds(&self, state: &[i64], left: Left) -> Span;

    /// Simplifies a state, and leaves its final value the same once that is clamped to `window`.
    fn forget(&self, _state: &mut [i64], _left: Left, _window: Span) {}

    /// What the fold has allocated as it goes.
    fn heap_bytes(&self) -> usize {
        0
    }
}
