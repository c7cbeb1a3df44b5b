//! The cross-check: list every choice of how many cards each class gives, and score it directly.
//!
//! It uses none of the folds, bounds, windows or series, and costs one score for each choice.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::One;

use super::classes::{Class, classes};
use super::{BySize, Scale, no_hands};
use crate::control::{Control, Cost};
use crate::hand::query::Query;
use crate::hand::scorer::{Scorer, seconds_per_score};
use crate::number::binomial_row;
use crate::problem::Job;

pub(in crate::hand) fn plan(query: &Query) -> Job<'_, BySize> {
    let (classes, scale) = (classes(query), Scale::of(query));
    let choices = count_choices(&classes, &scale);
    let rows: f64 = classes.iter().map(|class| f64::from(class.stock.min(scale.most) + 2)).sum();
    let seconds = choices * (seconds_per_score(query) + 1e-7 * scale.limbs);
    let cost = Cost { bytes: rows * (scale.limbs + 5.0) * 8.0, seconds };
    Job::new(cost, "leave out --cross-check", move |control| {
        Ok(Listing::new(query, &classes, &scale).run(choices, control))
    })
}

/// How many choices give a hand within the range of sizes. It stops early at a hopeless number.
fn count_choices(classes: &[Class], scale: &Scale) -> f64 {
    let (least, most) = scale.drawn().into_inner();
    let mut to_come: u32 = classes.iter().map(|class| class.stock).sum();
    // From the cards drawn so far, where they can still make a hand, to the choices.
    let mut choices = BTreeMap::from([(0, 1.0)]);
    for class in classes {
        to_come -= class.stock;
        let (first, mut window) = (least.saturating_sub(to_come), 0.0);
        let get = |drawn: Option<u32>| drawn.and_then(|drawn| choices.get(&drawn)).unwrap_or(&0.0);
        let (low, high) =
            (choices.keys().next().unwrap_or(&0), choices.keys().last().unwrap_or(&0));
        let next = (*low..=most.min(high + class.stock)).map(|drawn| {
            window += get(Some(drawn)) - get(drawn.checked_sub(class.stock + 1));
            (drawn, f64::max(window, 0.0))
        });
        choices = next.filter(|(drawn, _)| *drawn >= first).collect();
        if choices.values().sum::<f64>() > 1e30 {
            break;
        }
    }
    choices.values().sum()
}

/// A class that gives cards, and the ways of the choices up to it.
struct Choice {
    class: usize,
    taken: u32,
    ways: BigUint,
}

struct Listing<'a> {
    query: &'a Query,
    classes: &'a [Class],
    /// C(stock, t) for each class.
    rows: Vec<Vec<BigUint>>,
    /// The stock of the classes from each one on.
    stock_from: Vec<u32>,
    least: u32,
    most: u32,
    scorer: Scorer<'a>,
    /// A stack, since a hand may have cards from more classes than calls can nest.
    chosen: Vec<Choice>,
    drawn: u32,
}

impl<'a> Listing<'a> {
    fn new(query: &'a Query, classes: &'a [Class], scale: &Scale) -> Self {
        let (least, most) = scale.drawn().into_inner();
        let rows =
            classes.iter().map(|class| binomial_row(class.stock.into(), most.into())).collect();
        let mut stock_from = vec![0; classes.len() + 1];
        for (index, class) in classes.iter().enumerate().rev() {
            stock_from[index] = stock_from[index + 1] + class.stock;
        }
        let scorer = Scorer::new(query);
        Self { query, classes, rows, stock_from, least, most, scorer, chosen: Vec::new(), drawn: 0 }
    }

    fn run(mut self, choices: f64, control: &Control) -> BySize {
        let (mut counts, held) = (no_hands(self.query), self.query.held());
        let mut listed = 0u64;
        loop {
            if let Some(counts) = counts.get_mut(&(held + self.drawn)) {
                let ways = self.chosen.last().map_or_else(BigUint::one, |last| last.ways.clone());
                counts.add(self.scorer.value(), ways);
                listed += 1;
                if listed.is_multiple_of(1 << 16) {
                    control.progress("cross-checking", listed as f64 / choices);
                }
            }
            if !self.advance() {
                return counts;
            }
        }
    }

    /// Moves to the next choice in depth-first order, if there is one.
    fn advance(&mut self) -> bool {
        let (mut class, mut taken) = (self.chosen.last().map_or(0, |last| last.class + 1), 1);
        loop {
            let can_fill = self.drawn + self.stock_from[class] >= self.least;
            if class == self.classes.len() || self.drawn == self.most || !can_fill {
                let Some(last) = self.chosen.pop() else { return false };
                self.scorer.remove(self.classes[last.class].card, last.taken);
                self.drawn -= last.taken;
                (class, taken) = (last.class, last.taken + 1);
                continue;
            }
            taken = taken.max(self.least.saturating_sub(self.drawn + self.stock_from[class + 1]));
            if taken <= self.classes[class].stock.min(self.most - self.drawn) {
                self.choose(class, taken);
                return true;
            }
            (class, taken) = (class + 1, 1);
        }
    }

    fn choose(&mut self, class: usize, taken: u32) {
        let factor = &self.rows[class][taken as usize];
        let ways = self.chosen.last().map_or_else(|| factor.clone(), |last| &last.ways * factor);
        self.scorer.add(self.classes[class].card, taken);
        self.drawn += taken;
        self.chosen.push(Choice { class, taken, ways });
    }
}
