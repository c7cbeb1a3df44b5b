use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::*;
use crate::budget::Budget;
use crate::outcome::Law;
use crate::simulate::Rng;

const GUANDAN: [f64; 6] = [0.687_427, 0.284_379, 0.027_554, 6.356e-4, 2.293e-6, 3.1e-10];

fn normalised(weights: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let weights: Vec<f64> = weights.into_iter().collect();
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}

fn bell(values: i32, spread: f64) -> Vec<f64> {
    normalised((0..values).map(|value| (-(f64::from(value - values / 2) / spread).powi(2)).exp()))
}

fn cells(law: &[f64], counts: &[u64]) -> Vec<Cell> {
    let cell = |(&chance, &seen)| Cell { lower: chance, upper: chance, seen };
    law.iter().zip(counts).map(cell).collect()
}

fn p(law: &[f64], counts: &[u64]) -> f64 {
    p_values(&cells(law, counts)).best
}

/// Deals one by one, by the gaps between the deals that miss the first value.
fn draw(law: &[f64], trials: u64, rng: &mut Rng) -> Vec<u64> {
    let mut uniform = || ((rng.word() >> 11) as f64 + 0.5) / (1u64 << 53) as f64;
    let mut counts = vec![0; law.len()];
    let (mut dealt, others) = (0, law[1..].iter().sum::<f64>());
    loop {
        dealt += 1 + (uniform().ln() / law[0].ln()) as u64;
        if dealt > trials {
            counts[0] = trials - counts.iter().sum::<u64>();
            return counts;
        }
        let mut point = uniform() * others;
        let value = (1..law.len()).find(|&value| {
            point -= law[value];
            point < 0.0
        });
        counts[value.unwrap_or(1)] += 1;
    }
}

/// The p-values, against `law`, of seeded samples from `source`.
fn simulate(source: &[f64], law: &[f64], trials: u64, samples: usize) -> Vec<f64> {
    let mut rng = Rng::new(4, trials);
    let mut known = FxHashMap::default();
    let mut next =
        || *known.entry(draw(source, trials, &mut rng)).or_insert_with_key(|counts| p(law, counts));
    (0..samples).map(|_| next()).collect()
}

fn share_below(p_values: &[f64], alpha: f64) -> f64 {
    p_values.iter().filter(|&&p_value| p_value < alpha).count() as f64 / p_values.len() as f64
}

#[test]
fn true_samples_are_refuted_about_as_often_as_alpha_says() {
    let rare = normalised([1.0, 3e-6, 1e-6, 2e-7, 1e-8, 1e-9]);
    for (name, law, trials, samples) in [
        ("guandan", GUANDAN.to_vec(), 10, 100_000),
        ("guandan", GUANDAN.to_vec(), 50, 100_000),
        ("guandan", GUANDAN.to_vec(), 500, 50_000),
        ("rare cells", rare, 1_000_000, 100_000),
        ("die", normalised([1.0; 6]), 12, 100_000),
        ("die", normalised([1.0; 6]), 240, 40_000),
        ("bell", bell(15, 2.0), 8, 50_000),
    ] {
        let p_values = simulate(&law, &law, trials, samples);
        for alpha in [0.01, 0.001] {
            let ratio = share_below(&p_values, alpha) / alpha;
            assert!((0.4..1.4).contains(&ratio), "{name}, {trials} deals: {ratio} times {alpha}");
        }
    }
}

#[test]
fn pooled_tables_keep_their_level() {
    for (law, trials) in [(bell(200, 25.0), 40), (normalised([1.0; 300]), 600)] {
        let ratio = share_below(&simulate(&law, &law, trials, 2000), 0.05) / 0.05;
        assert!((0.6..1.3).contains(&ratio), "{trials} deals: {ratio}");
    }
}

/// Simulation cannot reach 1e-6, so this adds up the chances of all the samples that are refuted.
#[test]
fn false_alarms_at_one_in_a_million_are_that_rare() {
    let ln_factorial = |n: u64| libm::lgamma(n as f64 + 1.0);
    for (law, trials, most) in [
        ([0.5, 0.3, 0.2], 20, [20, 20]),
        ([0.4, 0.3, 0.3], 100, [70, 70]),
        ([0.967, 0.031, 0.002], 1000, [80, 18]),
        ([1.0 - 3.1e-5 - 1e-8, 3.1e-5, 1e-8], 1_000_000, [80, 5]),
    ] {
        let (mut passed, mut passed_loosely) = (0.0, 0.0);
        for (second, third) in (0..=most[0]).flat_map(|a| (0..=most[1]).map(move |b| (a, b))) {
            let Some(first) = u64::checked_sub(trials, second + third) else { continue };
            let counts = [first, second, third];
            let term =
                |(&seen, chance): (&u64, f64)| seen as f64 * chance.ln() - ln_factorial(seen);
            let chance =
                (ln_factorial(trials) + counts.iter().zip(law).map(term).sum::<f64>()).exp();
            let p_value = p(&law, &counts);
            passed += if p_value >= 1e-6 { chance } else { 0.0 };
            passed_loosely += if p_value >= 1e-3 { chance } else { 0.0 };
        }
        assert!((2e-7..1.5e-6).contains(&(1.0 - passed)), "{law:?}: {}", 1.0 - passed);
        assert!((4e-4..1.3e-3).contains(&(1.0 - passed_loosely)), "{law:?}: {passed_loosely}");
    }
}

#[test]
fn small_cases_match_the_exact_binomial_test() {
    assert!((p(&[0.5, 0.5], &[10, 0]) - 2.0 / 1024.0).abs() < 1e-9);
    assert!((p(&[0.5, 0.5], &[8, 2]) - 112.0 / 1024.0).abs() < 1e-7);
    assert!((p(&[0.999, 0.001], &[0, 1]) - 0.001).abs() < 1e-9);
    assert_eq!(p(&[0.5, 0.5], &[5, 5]), 1.0);
}

#[test]
fn a_wrong_law_is_refuted() {
    let wrong = normalised([0.62, 0.33, 0.05, 6e-4, 2e-6, 3e-10]);
    assert!(share_below(&simulate(&wrong, &GUANDAN, 2000, 200), 0.001) > 0.95);
    let law = bell(200, 25.0);
    let shifted = normalised(law[20..].iter().chain(&law[..20]).copied());
    assert!(share_below(&simulate(&shifted, &law, 60, 100), 0.001) > 0.95);
}

#[test]
fn the_error_that_is_said_to_show_does_show() {
    let error = least_visible_error(&cells(&GUANDAN, &[3000, 0, 0, 0, 0, 0]), GUANDAN[0], 0.001);
    let scale = (1.0 - GUANDAN[0] + error) / (1.0 - GUANDAN[0]);
    let mut wrong = GUANDAN.map(|chance| chance * scale);
    wrong[0] = GUANDAN[0] - error;
    let power = share_below(&simulate(&wrong, &GUANDAN, 3000, 1000), 0.001);
    assert!((0.84..0.96).contains(&power), "{power}");
}

#[test]
fn a_few_sightings_of_a_rare_value_refute_however_long_the_table() {
    for values in [1, 4, 1000] {
        let mut law = vec![(1.0 - 1e-9) / values as f64; values];
        let mut counts = vec![1_000_000 / values as u64; values];
        law.insert(values / 2, 1e-9);
        counts.insert(values / 2, 0);
        assert!(p(&law, &counts) > 0.5);
        counts[values / 2] = 3;
        assert!(p(&law, &counts) < 1e-6, "{values} values");
    }
}

#[test]
fn impossible_values_refute_and_one_cell_always_fits() {
    let exact = |ways: Vec<(i64, BigUint)>| Outcome::Exact(Law::from_ways(ways).unwrap());
    let sample = |counts: &[(i64, u64)]| Sample::new(0, counts.iter().copied().collect());
    let budget = Budget::untimed();
    let p_value =
        |outcome, sample: &Sample| p_value(outcome, sample, &budget.meter("", "")).unwrap();
    let certain = exact(vec![(4, 7u8.into())]);
    assert_eq!(p_value(&certain, &sample(&[(4, 1000)])), 1.0);
    assert_eq!(p_value(&certain, &sample(&[(4, 1000), (5, 1)])), 0.0);

    let below_f64 = exact(vec![(0, 1u8.into()), (1, BigUint::from(10u8).pow(900))]);
    assert_eq!(p_value(&below_f64, &sample(&[(1, 1000)])), 1.0);
    assert!(p_value(&below_f64, &sample(&[(0, 1), (1, 1000)])) < 1e-100);
}

#[test]
fn wide_bounds_raise_no_false_alarm_and_confirm_nothing() {
    let test = |width: f64, seen: [u64; 3]| {
        let cell = |(chance, seen)| Cell { lower: chance - width, upper: chance + width, seen };
        p_values(&[0.5, 0.3, 0.2].into_iter().zip(seen).map(cell).collect::<Vec<_>>())
    };
    let wide = test(0.05, [530_000, 290_000, 180_000]);
    assert!(wide.best > 0.99 && wide.worst < 1e-9);
    assert!(test(0.05, [600_000, 250_000, 150_000]).best < 1e-9);
    let narrow = test(1e-9, [500_500, 299_700, 199_800]);
    assert!(narrow.worst > 0.5 && narrow.best - narrow.worst < 1e-4);
}

#[test]
fn the_chi_square_tail_is_the_incomplete_gamma_function() {
    for freedom in [1, 2, 3, 4, 9, 50, 333, 10_000, 200_001] {
        for sigmas in [-6.0, -0.7, 0.0, 1.0, 4.0, 12.0, 30.0] {
            let statistic = (freedom as f64 + sigmas * (2.0 * freedom as f64).sqrt()).max(1e-3);
            let known = statrs::function::gamma::gamma_ur(freedom as f64 / 2.0, statistic / 2.0);
            let found = chi_square_tail(freedom, statistic);
            assert!((found / known - 1.0).abs() < 1e-8, "{freedom}, {statistic}: {found}, {known}");
        }
    }
    assert_eq!([0.0, 1.0, f64::INFINITY].map(|it| chi_square_tail(0, it)), [1.0, 0.0, 0.0]);
}
