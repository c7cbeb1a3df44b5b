//! The table of a suit, with its patterns merged rank by rank.
//!
//! Patterns that leave the same plans open are counted together. Drawing x of the n copies of a
//! rank steps the plans, and multiplies the ways by C(n, x). The states are numbered as they turn
//! up, and each transition is worked out once, for all ranks and suits.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::layout::{Reach, Suit};
use super::packing::{Packer, Plans};
use super::watch::Watch;
use super::ways::{Price, Table, Ways, Weight, bits_needed, convert, with_weight};
use super::{StraightFlush, listing};
use crate::control::Cost;
use crate::error::Result;
use crate::number::{ln_binomial, ln_factorial};

/// What a state takes beside its plans, a transition, and a node beside its ways.
const STATE_BYTES: usize = 100;
const TRANSITION_BYTES: usize = 36;
const NODE_BYTES: usize = 64;
/// The steps between two looks at the limits.
const STEPS_PER_CHECK: usize = 256;

/// The number of a state, and the runs that were banked on the way to it.
type Node = (u32, u32);
type Layer<W> = FxHashMap<Node, Ways<W>>;

/// The states and transitions of a [`Packer`] that have been needed so far.
pub(super) struct Automaton {
    packer: Packer,
    states: Vec<Rc<Plans>>,
    numbers: FxHashMap<Rc<Plans>, u32>,
    /// By state, phase and copies.
    transitions: FxHashMap<(u32, u32, u32), Node>,
    state_bytes: usize,
}

impl Automaton {
    pub fn new(packer: Packer) -> Self {
        let (numbers, transitions) = Default::default();
        Self { packer, states: Vec::new(), numbers, transitions, state_bytes: 0 }
    }

    fn number(&mut self, plans: Plans) -> u32 {
        if let Some(&state) = self.numbers.get(&plans) {
            return state;
        }
        let (state, plans) = (self.states.len() as u32, Rc::new(plans));
        self.state_bytes += STATE_BYTES + plans.heap_bytes();
        self.numbers.insert(Rc::clone(&plans), state);
        self.states.push(plans);
        state
    }

    fn step(&mut self, (state, banked): Node, position: usize, copies: u32) -> Node {
        let key = (state, self.packer.phase(position) as u32, copies);
        let (next, runs) = self.transitions.get(&key).copied().unwrap_or_else(|| {
            let mut plans = self.packer.step(&self.states[state as usize], position, copies);
            let runs = plans.bank();
            let node = (self.number(plans), runs);
            self.transitions.insert(key, node);
            node
        });
        (next, banked + runs)
    }

    fn profile(&self, (state, banked): Node) -> Vec<u32> {
        let mut profile = self.packer.finish(&self.states[state as usize]);
        profile.iter_mut().for_each(|runs| *runs += banked);
        profile
    }

    fn bytes(&self) -> usize {
        self.state_bytes + self.transitions.len() * TRANSITION_BYTES
    }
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
    let start = automaton.number(automaton.packer.start());
    let mut layer: Layer<W> = [((start, 0), Ways::unit())].into_iter().collect();
    let (mut cards, mut steps) = (0, 0);
    for (position, rank) in automaton.packer.order().into_iter().enumerate() {
        cards += suit.stock[rank];
        let choices = Ways::<W>::choose(suit.stock[rank], reach.within(suit.stock[rank]));
        let drawn = reach.within(cards);
        let node_bytes =
            layer.values().map(Ways::heap_bytes).sum::<usize>() / layer.len() + NODE_BYTES;
        let mut next = Layer::<W>::with_capacity_and_hasher(layer.len(), Default::default());
        for (&node, ways) in &layer {
            let useful = ways.gap_to(&drawn);
            for choice in choices.iter().filter(|(taken, _)| useful.contains(taken)) {
                let target = automaton.step(node, position, suit.held[rank] + choice.0);
                next.entry(target).or_default().add_shifted(ways, choice, &drawn);
                steps += 1;
                if steps % STEPS_PER_CHECK == 0 {
                    let bytes = automaton.bytes() + (layer.len() + next.len()) * node_bytes;
                    watch.check(bytes, position as f64 / suit.stock.len() as f64)?;
                }
            }
        }
        layer = next;
    }
    let mut table = Table::<W>::default();
    for (&node, ways) in &layer {
        let sum = table.entry(automaton.profile(node)).or_default();
        sum.add_shifted(ways, (0, &W::one()), &reach.within(cards));
    }
    Ok(convert(table))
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
    let state_bytes = STATE_BYTES as f64 + 4.0 * (length + 2.0) * plans;
    let transition = plans * (0.1e-6 + 5e-9 * length + 5e-9 * plans);
    Cost {
        bytes: states * (state_bytes + choices * TRANSITION_BYTES as f64)
            + 2.0 * peak * nodes * (NODE_BYTES as f64 + width * price.bytes),
        seconds: choices
            * (states * transition + usual * nodes * ranks * (80e-9 + width * price.seconds)),
    }
}
