//! `enumerate`: every sequence of classes, scored from the definitions. It takes every query.
//!
//! The time is that of scoring n! / (k1! k2! ...) orders, for classes of k1, k2, ... cards.

use num_bigint::BigUint;

use super::live::{Deals, LiveQuery};
use super::scorer::OrderScorer;
use super::ways::{Ways, times_falling};
use crate::base::error::Result;
use crate::budget::{Cost, Meter};
use crate::classes::{Class, classes, pile};
use crate::deck::Deal;
use crate::number::ln_factorial;
use crate::query::Variable;

pub(super) struct OrderListing<'a> {
    live: &'a LiveQuery,
    first: Vec<Class>,
    /// The classes of the second deal, of which only `matches` reads anything.
    second: Vec<Class>,
}

impl<'a> OrderListing<'a> {
    pub fn new(live: &'a LiveQuery, meter: &Meter) -> Result<Self> {
        let (variables, deal) = (live.variables().map(|it| it.variable), &live.query.deal);
        let first = classes(variables.clone(), deal, meter)?;
        let matches = variables.filter(|variable| matches!(variable, Variable::Matches(_)));
        Ok(Self { live, first, second: classes(matches, deal, meter)? })
    }

    pub fn cost(&self) -> Cost {
        let cards = f64::from(self.live.cards);
        let sequences = |classes: &[Class]| {
            let repeats: f64 = classes.iter().map(|class| ln_factorial(class.stock.into())).sum();
            let ln_classes = (classes.len() as f64).ln();
            move |size: f64| {
                let of_cards = ln_factorial(cards) - repeats.max(ln_factorial(cards - size));
                of_cards.min(size * ln_classes).exp()
            }
        };
        let (first, second) = (sequences(&self.first), sequences(&self.second));
        let seconds = |&size: &u32| {
            let cases = match self.live.deals(size) {
                Deals::One => first(size.into()),
                Deals::Two => first(size.into()) * second(size.into()),
                Deals::SecondOnly => second(size.into()),
            };
            let weighing = 1e-7 + 1e-9 * f64::from(size) * (5.0 + self.live.limbs());
            cases * (OrderScorer::seconds(&self.live.query, size) + weighing)
        };
        let bytes = cards * (80.0 + 8.0 * self.live.query.variables.len() as f64);
        Cost { bytes, seconds: self.live.sizes.iter().map(seconds).sum() }
    }

    pub fn count(&self, meter: &Meter) -> Result<Vec<Ways>> {
        self.live.sizes.iter().map(|&size| self.count_size(size, meter)).collect()
    }

    fn count_size(&self, size: u32, meter: &Meter) -> Result<Ways> {
        let (query, deals) = (&self.live.query, self.live.deals(size));
        let mut first = Sequence::new(&self.first, &query.deal, size);
        let second_size = if deals == Deals::One { 0 } else { size };
        let mut second = Sequence::new(&self.second, &query.deal, second_size);
        let (mut scorer, mut ways) = (OrderScorer::new(query), Ways::default());
        let steps = (OrderScorer::seconds(query, size) * 1e9) as usize;
        loop {
            meter.spend(steps)?;
            let outcome = scorer.score(&first.cards, &second.cards);
            let mut orders = second.times_orders(1u32.into(), meter)?;
            if deals != Deals::SecondOnly {
                orders = first.times_orders(orders, meter)?;
            }
            ways.add(outcome, orders, meter)?;
            if !second.advance() && (deals == Deals::SecondOnly || !first.advance()) {
                return Ok(ways);
            }
        }
    }
}

/// One sequence of classes at a time, in dictionary order.
struct Sequence {
    /// The cards of each class.
    piles: Vec<Vec<usize>>,
    taken: Vec<usize>,
    classes: Vec<usize>,
    /// Cards of the deck that make this sequence.
    cards: Vec<usize>,
    size: usize,
}

impl Sequence {
    fn new(classes: &[Class], deal: &Deal, size: u32) -> Self {
        let piles = classes.iter().map(|class| pile(class.kinds.iter().copied(), deal)).collect();
        let (taken, size) = (vec![0; classes.len()], size as usize);
        let mut sequence = Self { piles, taken, classes: Vec::new(), cards: Vec::new(), size };
        sequence.complete();
        sequence
    }

    /// Adds a card of the first class, from `least` on, that has one left.
    fn push(&mut self, least: usize) -> Option<usize> {
        let class = (least..self.piles.len()).find(|&it| self.taken[it] < self.piles[it].len())?;
        self.classes.push(class);
        self.cards.push(self.piles[class][self.taken[class]]);
        self.taken[class] += 1;
        Some(class)
    }

    fn complete(&mut self) {
        let mut least = 0;
        while self.cards.len() < self.size {
            least = self.push(least).expect("the deck has enough cards");
        }
    }

    /// Moves to the next sequence. After the last it goes back to the first, and gives `false`.
    fn advance(&mut self) -> bool {
        while let Some(class) = self.classes.pop() {
            self.cards.pop();
            self.taken[class] -= 1;
            if self.push(class + 1).is_some() {
                break;
            }
        }
        let has_next = !self.classes.is_empty();
        self.complete();
        has_next
    }

    /// `number` times the orders of physical cards that make this sequence.
    fn times_orders(&self, number: BigUint, meter: &Meter) -> Result<BigUint> {
        meter.spend(5 * self.piles.len())?;
        let mut taken = self.piles.iter().zip(&self.taken).filter(|(_, taken)| **taken > 0);
        taken.try_fold(number, |number, (pile, &taken)| {
            times_falling(number, pile.len() as u32, taken as u32, meter)
        })
    }
}
