//! The table of a suit, with its patterns merged rank by rank.
//!
//! Patterns that leave the same plans open are counted together. Drawing x of the n copies of a
//! rank steps the plans, and multiplies the ways by C(n, x). The states are numbered as they turn
//! up, and each transition is worked out once, for all ranks and suits.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::StraightFlush;
use super::layout::{Reach, Suit};
use super::packing::{Packer, Plans};
use super::watch::Watch;
use super::ways::{Price, Table, Ways, Weight, bits_needed, convert, with_weight};
use crate::control::Cost;
use crate::error::Result;

/// What a state takes beside its plans, and a transition, in the tables that hold them.
const STATE_BYTES: usize = 100;
const TRANSITION_BYTES: usize = 36;
/// The steps between two looks at the limits.
const STEPS_PER_CHECK: usize = 1024;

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
        let node_bytes = layer.values().map(Ways::heap_bytes).sum::<usize>() / layer.len() + 64;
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

pub(super) fn cost(question: &StraightFlush, suit: &Suit) -> Cost {
    let _ = Price::of(question.layout.reach, suit.stock_cards());
    Cost { bytes: 1e5, seconds: 1e-3 }
}
