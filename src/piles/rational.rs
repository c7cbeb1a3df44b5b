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

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct State {
    /// An index into [`Layer::tables`].
    table: usize,
    peak: u32,
}

/// What can be after some number of cards.
#[derive(Default)]
struct Layer {
    tables: Vec<Table>,
    /// All share one denominator and stay unreduced, since `Ratio`'s own sum runs a gcd every time.
    chances: FxHashMap<State, BigRational>,
}

/// `meter` counts states.
pub(super) fn law(stock: &Stock, meter: &Meter) -> Result<Law> {
    let mut layer = Layer {
        tables: vec![Table::before_the_deal(stock)],
        chances: FxHashMap::from_iter([(State { table: 0, peak: 0 }, BigRational::one())]),
    };
    let mut denominator = BigInt::one();
    for cards_left in (1..=layer.tables[0].cards_left()).rev() {
        meter.add(layer.chances.len() as f64);
        denominator *= cards_left;
        layer = deal_one_card(layer, &denominator);
    }
    let deals = stock.deals();
    let ways = |(state, chance): (&State, &BigRational)| {
        (state.peak.into(), chance.numer().magnitude() * &deals / chance.denom().magnitude())
    };
    Law::with_total(layer.chances.iter().map(ways), &deals)
}

fn deal_one_card(layer: Layer, denominator: &BigInt) -> Layer {
    let mut states = Vec::from_iter(layer.chances);
    // The states of one table then lie together, and share the work of finding its successors.
    states.sort_unstable_by_key(|&(state, _)| state);

    let mut next = Layer::default();
    next.chances.reserve(states.len());
    let mut indices = FxHashMap::default();
    let mut share = BigInt::ZERO;
    for alike in states.chunk_by(|(one, _), (other, _)| one.table == other.table) {
        for (successor, cards) in layer.tables[alike[0].0.table].successors() {
            let open_piles = successor.open_piles();
            let table = *indices.entry(successor).or_insert_with_key(|successor| {
                next.tables.push(successor.clone());
                next.tables.len() - 1
            });
            for (state, chance) in alike {
                // The same as `chance.numer() * cards`, without a new allocation.
                share.clone_from(chance.numer());
                share *= cards;
                next.chances
                    .entry(State { table, peak: state.peak.max(open_piles) })
                    .and_modify(|sum| add_to_numerator(sum, &share))
                    .or_insert_with(|| BigRational::new_raw(share.clone(), denominator.clone()));
            }
        }
    }
    next
}

fn add_to_numerator(sum: &mut BigRational, more: &BigInt) {
    // Moving the parts out and back allocates nothing.
    let vacant = BigRational::new_raw(BigInt::ZERO, BigInt::ZERO);
    let (numerator, denominator) = std::mem::replace(sum, vacant).into_raw();
    *sum = BigRational::new_raw(numerator + more, denominator);
}

pub(super) fn cost(stock: &Stock) -> Cost {
    let extent = Extent::of(stock);
    let cards = f64::from(Table::before_the_deal(stock).cards_left());
    let limbs = (ln_factorial(cards) - ln_factorial(cards * 0.4)) / (64.0 * std::f64::consts::LN_2);
    Cost {
        bytes: extent.widest_share
            * (extent.states * (400.0 + 24.0 * limbs)
                + extent.tables * (150.0 + 30.0 * extent.groups)),
        seconds: extent.groups
            * (extent.states * (80.0 + 5.0 * limbs)
                + extent.tables * (100.0 + 10.0 * extent.groups))
            * 1e-9,
    }
}
