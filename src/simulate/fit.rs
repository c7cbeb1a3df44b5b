//! Goodness of fit: whether counts could have come from a law.

use statrs::function::gamma::gamma_ur;

use crate::outcome::{Outcome, Sample};

/// A chi-square test is wrong on cells that expect fewer deals than this, so they are pooled.
const LEAST_EXPECTED: f64 = 20.0;

/// The chance that a true sample fits `outcome` at least as badly as `sample` does.
pub(crate) fn p_value(outcome: &Outcome, sample: &Sample) -> f64 {
    let values = outcome.values();
    if sample.counts().any(|(value, _)| values.binary_search(&value).is_err()) {
        return 0.0;
    }
    let mut cells: Vec<(f64, f64)> = Vec::new();
    let mut open = (0.0, 0.0);
    for value in values {
        open.0 += outcome.chance(value..=value).approximate() * sample.trials() as f64;
        open.1 += sample.count(value) as f64;
        if open.0 >= LEAST_EXPECTED {
            cells.push(std::mem::take(&mut open));
        }
    }
    let [_, .., last] = &mut cells[..] else { return 1.0 };
    *last = (last.0 + open.0, last.1 + open.1);
    let statistic: f64 =
        cells.iter().map(|(expected, seen)| (seen - expected).powi(2) / expected).sum();
    if statistic > 0.0 { gamma_ur((cells.len() - 1) as f64 / 2.0, statistic / 2.0) } else { 1.0 }
}
