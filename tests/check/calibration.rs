//! True samples are refuted about as often as alpha says.

use std::collections::HashMap;

use exactdeal::check::{Claim, check};
use exactdeal::{BigUint, Method, Question};
use num_traits::ToPrimitive;

use crate::support::*;

/// Hands drawn by the reference table, skipping from one with a flush to the next.
fn guandan_sampler(seed: u64) -> impl FnMut(u64) -> Vec<u64> {
    let hands = reference_hands("best");
    let total = hands.iter().sum::<BigUint>().to_f64().unwrap();
    let chances: Vec<f64> = hands.iter().map(|ways| ways.to_f64().unwrap() / total).collect();
    let mut random = Random::new(seed);
    move |trials| {
        // Of the hands with at least f flushes, a binomial number have more.
        let mut counts = vec![trials];
        for flushes in 0..5 {
            let stays = chances[flushes] / chances[flushes..].iter().sum::<f64>();
            let (mut passed, mut more) = (0, 0);
            while {
                passed += 1 + (random.uniform().ln() / stays.ln()) as u64;
                passed <= counts[flushes]
            } {
                more += 1;
            }
            counts[flushes] -= more;
            counts.push(more);
        }
        counts
    }
}

/// The peaks of shuffled decks, by value.
fn deal_piles(values: usize, trials: u64, random: &mut Random) -> Vec<u64> {
    let mut counts = vec![0; values + 1];
    let mut deck: Vec<usize> = (0..4 * values).map(|card| card / 4).collect();
    for _ in 0..trials {
        let (mut seen, mut open, mut peak) = (vec![0; values], 0, 0);
        for left in (0..deck.len()).rev() {
            deck.swap(left, random.below(left + 1));
            seen[deck[left]] += 1;
            open = open + usize::from(seen[deck[left]] == 1) - usize::from(seen[deck[left]] == 4);
            peak = peak.max(open);
        }
        counts[peak] += 1;
    }
    counts
}

fn mean(counts: &[u64]) -> String {
    let sum: u64 = (0..).zip(counts).map(|(value, count)| value * count).sum();
    format!("{:.8}", sum as f64 / counts.iter().sum::<u64>() as f64)
}

/// For each alpha: the share of the claims that are refuted, over alpha.
fn false_alarms<const N: usize>(
    case: &Case,
    alphas: [f64; N],
    samples: usize,
    mut claim: impl FnMut() -> String,
) -> [f64; N] {
    let mut known = HashMap::new();
    let p_value = |text: &String| {
        let claim = Claim::from_reader(text.as_bytes(), "sample", None).unwrap();
        let found = check(&claim, &case.answers, &case.criteria).unwrap();
        assert_eq!(found.holds(), found.p_value().unwrap() >= 0.001, "{text}");
        found.p_value().unwrap()
    };
    let p_values: Vec<f64> =
        (0..samples).map(|_| *known.entry(claim()).or_insert_with_key(p_value)).collect();
    alphas.map(|alpha| {
        p_values.iter().filter(|&&p| p < alpha).count() as f64 / samples as f64 / alpha
    })
}

#[track_caller]
fn assert_within(ratios: &[f64], bounds: std::ops::Range<f64>, trials: u64) {
    println!("{trials} deals: {ratios:?}");
    assert!(ratios.iter().all(|ratio| bounds.contains(ratio)), "{trials} deals: {ratios:?}");
}

#[test]
fn small_samples_of_a_law_with_rare_cells_keep_the_level() {
    let mut sample = guandan_sampler(1);
    for trials in [10, 30, 100] {
        let ratios = false_alarms(&GUANDAN, [0.01, 0.001], 100_000, || dict(&sample(trials)));
        assert_within(&ratios, 0.4..1.4, trials);
    }
}

#[test]
fn large_samples_keep_the_level() {
    let mut sample = guandan_sampler(2);
    let ratios = false_alarms(&GUANDAN, [0.1, 0.01], 5000, || dict(&sample(100_000)));
    assert_within(&ratios, 0.5..1.3, 100_000);
}

#[test]
fn shuffled_decks_keep_the_level_against_the_law_and_against_bounds() {
    let mut random = Random::new(3);
    let bounded = Case::solved(piles(8), |options| options.method = Method::Certified);
    for case in [Case::of(piles(8)), bounded] {
        let ratios =
            false_alarms(&case, [0.05, 0.01], 8000, || dict(&deal_piles(8, 20, &mut random)));
        assert_within(&ratios, 0.5..1.4, 20);
    }
}

#[test]
fn estimated_means_and_chances_keep_the_level() {
    let mut sample = guandan_sampler(4);
    for trials in [20, 1000] {
        let case = GUANDAN.sampled(trials);
        let ratios = false_alarms(&case, [0.05, 0.01, 0.001], 60_000, || mean(&sample(trials)));
        assert_within(&ratios, 0.3..1.4, trials);
    }
    let rare = Case::of(Question::from(flushes("guandan")).at_least(3)).sampled(2000);
    let share = || format!("{}/2000", sample(2000)[3..].iter().sum::<u64>());
    assert_within(&false_alarms(&rare, [0.05, 0.01, 0.001], 30_000, share), 0.1..1.4, 2000);
}
