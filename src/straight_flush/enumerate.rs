//! The table of a suit, with its patterns merged rank by rank.
//!
//! Patterns that leave the same plans open are counted together. Drawing x of the n copies of a
//! rank steps the plans, and multiplies the ways by C(n, x).

use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;

use super::layout::{Reach, Suit};
use super::packing::automaton::{Automaton, Node, STATE_BYTES, STEP_BYTES};
use super::watch::Watch;
use super::ways::{Price, Table, Ways, Weight, bits_needed, convert, with_weight};
use super::{StraightFlush, listing};
use crate::control::Cost;
use crate::error::Result;
use crate::number::{ln_binomial, ln_factorial};

/// What a node takes beside its ways and its edges.
const NODE_BYTES: usize = 48;
/// The steps between two looks at the limits.
const STEPS_PER_CHECK: usize = 1024;

/// The patterns of the ranks so far.
struct Layer<W> {
    entries: Vec<Entry>,
    ways: Vec<W>,
}

/// The ways to reach `node` with each number of cards in `drawn` lie from `offset` on.
struct Entry {
    node: Node,
    drawn: Range<u32>,
    offset: usize,
}

impl Entry {
    /// The cards drawn after `taken` more, as far as they are within reach.
    #[inline]
    fn after(&self, taken: u32, reach: &RangeInclusive<u32>) -> Range<u32> {
        (self.drawn.start + taken).max(*reach.start())
            ..(self.drawn.end + taken).min(reach.end() + 1)
    }

    /// Where the ways to have drawn so many cards lie.
    #[inline]
    fn place(&self, drawn: u32) -> usize {
        self.offset + (drawn - self.drawn.start) as usize
    }
}

/// From an entry of one layer to an entry of the next.
struct Edge {
    source: u32,
    target: u32,
    taken: u32,
}

pub(super) fn table(
    automaton: &mut Automaton,
    suit: &Suit,
    reach: Reach,
    watch: &Watch,
) -> Result<Table> {
    with_weight!(bits_needed(reach, suit.stock_cards()), weighted(automaton, suit, reach, watch))
}

fn weighted<W: Weight>(
    automaton: &mut Automaton,
    suit: &Suit,
    reach: Reach,
    watch: &Watch,
) -> Result<Table> {
    let start = Entry { node: Automaton::START, drawn: 0..1, offset: 0 };
    let mut layer = Layer { entries: vec![start], ways: vec![W::one()] };
    let mut next = Layer { entries: Vec::new(), ways: Vec::new() };
    let (mut edges, mut targets) = (Vec::new(), FxHashMap::default());
    let mut cards = 0;
    for (position, rank) in automaton.packer().order().into_iter().enumerate() {
        cards += suit.stock[rank];
        let (choices, within) = (reach.within(suit.stock[rank]), reach.within(cards));
        let way_bytes = Price::of(reach, cards).bytes as usize;
        let check = |automaton: &Automaton, edges: usize, nodes: usize, ways: usize| {
            let own = edges * size_of::<Edge>() + nodes * NODE_BYTES + ways * way_bytes;
            watch.check(automaton.bytes() + own, position as f64 / suit.stock.len() as f64)
        };
        // The edges come first, so that the ways of a layer can lie in one block.
        for (source, entry) in (0..).zip(&layer.entries) {
            for taken in choices.clone() {
                let drawn = entry.after(taken, &within);
                if drawn.is_empty() {
                    continue;
                }
                let node = automaton.step(entry.node, position, suit.held[rank] + taken);
                let target = *targets.entry(node).or_insert_with(|| {
                    next.entries.push(Entry { node, drawn: drawn.clone(), offset: 0 });
                    next.entries.len() as u32 - 1
                });
                let all = &mut next.entries[target as usize].drawn;
                *all = all.start.min(drawn.start)..all.end.max(drawn.end);
                edges.push(Edge { source, target, taken });
                if edges.len() % STEPS_PER_CHECK == 0 {
                    let nodes = layer.entries.len() + next.entries.len();
                    check(automaton, edges.len(), nodes, layer.ways.len())?;
                }
            }
        }
        let ways = next.lay_out();
        let nodes = layer.entries.len() + next.entries.len();
        let check = || check(automaton, edges.len(), nodes, layer.ways.len() + ways);
        check()?;
        next.ways.resize(ways, W::zero());
        let factors = Ways::choose(suit.stock[rank], choices);
        for edges in edges.chunks(STEPS_PER_CHECK) {
            edges.iter().for_each(|edge| next.add(&layer, edge, &factors, &within));
            check()?;
        }
        std::mem::swap(&mut layer, &mut next);
        next.entries.clear();
        next.ways.clear();
        edges.clear();
        targets.clear();
    }
    let mut table = Table::<W>::default();
    for entry in &layer.entries {
        let sum = table.entry(automaton.finish(entry.node)).or_default();
        entry.drawn.clone().for_each(|drawn| sum.add(drawn, &layer.ways[entry.place(drawn)]));
    }
    Ok(convert(table))
}

impl<W: Weight> Layer<W> {
    /// Gives each entry its offset, and returns the number of ways.
    fn lay_out(&mut self) -> usize {
        self.entries.iter_mut().fold(0, |offset, entry| {
            entry.offset = offset;
            offset + entry.drawn.len()
        })
    }

    #[inline]
    fn add(&mut self, before: &Self, edge: &Edge, factors: &Ways<W>, reach: &RangeInclusive<u32>) {
        let source = &before.entries[edge.source as usize];
        let drawn = source.after(edge.taken, reach);
        let factor = factors.get(edge.taken).expect("an edge takes one of the choices");
        let terms = &before.ways[source.place(drawn.start - edge.taken)..][..drawn.len()];
        let place = self.entries[edge.target as usize].place(drawn.start);
        let sums = &mut self.ways[place..][..terms.len()];
        for index in 0..terms.len() {
            sums[index].add_product(&terms[index], factor);
        }
    }
}

/// The states have no formula, so the powers and shares here are fitted to measured runs.
pub(super) fn cost(question: &StraightFlush, suit: &Suit) -> Cost {
    let reach = question.layout.reach;
    let (ranks, cards) = (suit.stock.len() as f64, suit.stock_cards());
    let length = question.packer().length().unwrap_or(1) as f64;
    let choices = suit.stock.iter().map(|&stock| reach.width(stock)).fold(1.0, f64::max);
    let most_cards = f64::from(suit.held_cards() + reach.within(cards).end());
    let varying = f64::from(reach.varying(cards));

    // One plan: the ages of its open runs are a partition of no more than the cards.
    let ages = (length - 1.0).min(ranks - length + 2.0);
    let parts = ages.min((2.0 * varying).sqrt().floor());
    let by_cards = parts * (varying + parts * (parts + 1.0) / 4.0 + 1.0).ln();
    let by_copies = ln_binomial(choices - 1.0 + ages, ages);
    let mut states = by_copies.min(by_cards - 2.0 * ln_factorial(parts)).exp();
    // Aces and wild cards leave several plans open.
    let wilds = f64::from(question.layout.most_wilds());
    let (gaps, spread) = (wilds.min(most_cards / 3.0), ages.min(4.0));
    states *= (1.45 * ln_binomial(gaps + spread, spread)).exp();
    let mut plans = 1.0 + wilds;
    if question.packer().ace_returns() {
        let aces = choices.min(1.0 + varying / (length + 1.5));
        states *= aces.powf(if 2.0 * length <= ranks + 1.0 { 2.3 } else { 1.0 });
        plans *= 1.0 + most_cards.min(f64::from(cards + suit.held_cards())) / ranks / 2.0;
    }
    let patterns = listing::patterns(suit, reach);
    states = states.min(patterns);

    let banks = 1.0 + varying / length * (1.0 - 2.3 * length / ranks).max(0.0);
    let (usual, peak) = if plans > 1.0 { (0.1, 0.25) } else { (0.8, 1.0) };
    let nodes = (states * banks).min(patterns);
    let (price, width) = (Price::of(reach, cards), reach.width(cards) / 3.0);
    let choices = choices.min(1.0 + varying / 3.0);
    let state_bytes = STATE_BYTES as f64 + 8.0 * plans + (120.0 + 8.0 * length) / plans.powi(3);
    let transition = plans * (0.1e-6 + 5e-9 * length + 5e-9 * plans);
    Cost {
        bytes: states * (state_bytes + choices * STEP_BYTES as f64)
            + 2.0 * peak * nodes * (NODE_BYTES as f64 + width * price.bytes),
        seconds: choices
            * (states * transition + usual * nodes * ranks * (80e-9 + width * price.seconds)),
    }
}
