//! The recurrence of `peers/piles_float.py`, compiled.

use rustc_hash::FxHashMap;

/// With this argument the benchmark's own binary is the peer, so that it too is a whole process.
pub const ARGUMENT: &str = "float-peer";

pub fn expected_peak(values: u16) -> f64 {
    let mut layer = FxHashMap::from_iter([([0u16; 4], 1.0)]);
    let mut next = FxHashMap::default();
    for left in (1..=4 * values).rev() {
        for ([ones, twos, threes, peak], chance) in layer.drain() {
            let per_card = chance / f64::from(left);
            let mut pass = |state, cards: u16| {
                *next.entry(state).or_default() += per_card * f64::from(cards);
            };
            let unseen = left - 3 * ones - 2 * twos - threes;
            if unseen > 0 {
                pass([ones + 1, twos, threes, peak.max(ones + twos + threes + 1)], unseen);
            }
            if ones > 0 {
                pass([ones - 1, twos + 1, threes, peak], 3 * ones);
            }
            if twos > 0 {
                pass([ones, twos - 1, threes + 1, peak], 2 * twos);
            }
            if threes > 0 {
                pass([ones, twos, threes - 1, peak], threes);
            }
        }
        std::mem::swap(&mut layer, &mut next);
    }
    layer.iter().map(|(state, chance)| f64::from(state[3]) * chance).sum()
}
