//! `rational`: the chain of the deal over fractions, card by card. It takes every deck.
//!
//! With L cards left, a state passes the share (cards that lead there) / L of its chance to each
//! successor. For n values of k copies there are C(n + k + 1, k + 1) states, each with a fraction
//! of about kn log(kn) bits; two layers are held at once. Proof: `proofs/piles.md`, section 1.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::One;
use rustc_hash::FxHashMap;

use super::chain::{Extent, Table};
use super::stock::Stock;
use crate::control::{Cost, Meter};
use crate::error::Result;
use crate::law::Law;
use crate::number::ln_factorial;

#[derive(PartialEq, Eq, Hash)]
struct State {
    table: Table,
    peak: u32,
}

/// The chance of each state after some number of cards.
///
/// All share one denominator and stay unreduced, since `Ratio`'s own sum runs a gcd every time.
type Layer = FxHashMap<State, BigRational>;

/// `meter` counts states.
pub(super) fn law(stock: &Stock, meter: &Meter) -> Result<Law> {
    let table = Table::before_the_deal(stock);
    let cards = table.cards_left();
    let mut layer = Layer::from_iter([(State { table, peak: 0 }, BigRational::one())]);
    let mut denominator = BigInt::one();
    for cards_left in (1..=cards).rev() {
        meter.add(layer.len() as f64);
        denominator *= cards_left;
        layer = deal_one_card(layer, &denominator);
    }
    let deals = stock.deals();
    let ways =
        |chance: &BigRational| chance.numer().magnitude() * &deals / chance.denom().magnitude();
    Law::with_total(layer.iter().map(|(state, chance)| (state.peak.into(), ways(chance))), &deals)
}

fn deal_one_card(layer: Layer, denominator: &BigInt) -> Layer {
    let mut next = Layer::with_capacity_and_hasher(layer.len(), Default::default());
    for (state, chance) in layer {
        for (table, cards) in state.table.successors() {
            let peak = state.peak.max(table.open_piles());
            let sum = next
                .entry(State { table, peak })
                .or_insert_with(|| BigRational::new_raw(BigInt::ZERO, denominator.clone()));
            add_to_numerator(sum, chance.numer() * cards);
        }
    }
    next
}

fn add_to_numerator(sum: &mut BigRational, more: BigInt) {
    // Moving the parts out and back allocates nothing.
    let vacant = BigRational::new_raw(BigInt::ZERO, BigInt::ZERO);
    let (numerator, denominator) = std::mem::replace(sum, vacant).into_raw();
    *sum = BigRational::new_raw(more + numerator, denominator);
}

pub(super) fn cost(stock: &Stock) -> Cost {
    let extent = Extent::of(stock);
    let cards = f64::from(Table::before_the_deal(stock).cards_left());
    let limbs = (ln_factorial(cards) - ln_factorial(cards * 0.4)) / (64.0 * std::f64::consts::LN_2);
    Cost {
        bytes: extent.states * extent.widest_share * (500.0 + 24.0 * limbs + 16.0 * extent.groups),
        seconds: extent.states
            * extent.groups
            * (250.0 + 5.0 * limbs + 10.0 * extent.groups)
            * 1e-9,
    }
}
