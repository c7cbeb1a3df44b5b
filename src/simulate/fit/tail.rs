//! The tail of the likelihood-ratio statistic G of a multinomial sample.
//!
//! Take the cells from the rarest up. Given the deals that are left, each count is binomial, and
//! G is the sum of these binomials' deviances. Those of the sparse cells are rounded to a grid, and
//! the law of their sum is found exactly, over states (deals used, sum so far). The dense cells
//! that remain add a chi-square.

/// A cell that expects this many deals is close enough to normal, even far into the tails.
pub(super) const DENSE: f64 = 30.0;
const FINEST_STEP: f64 = 0.25;
const MOST_STEPS: f64 = 160.0;
/// Below this an upper bound serves as the p-value.
const HOPELESS: f64 = 1e-15;
/// A term that is this small beside its sum ends it.
const NEGLIGIBLE: f64 = 1e-7;

/// One cell's term of G, in the form that is never negative.
pub(super) fn deviance(seen: f64, expected: f64) -> f64 {
    if seen == 0.0 {
        return 2.0 * expected;
    }
    let excess = seen - expected;
    let log_ratio = if excess.abs() < expected / 2.0 {
        libm::log1p(excess / expected)
    } else {
        libm::log(seen) - libm::log(expected)
    };
    (2.0 * (seen * log_ratio - excess)).max(0.0)
}

/// The finite sum that whole degrees of freedom allow. With `libm`, every platform gets the same bits.
pub(super) fn chi_square_tail(freedom: usize, statistic: f64) -> f64 {
    if statistic <= 0.0 {
        return 1.0;
    } else if !statistic.is_finite() {
        return 0.0;
    }
    let (half, terms) = (statistic / 2.0, freedom / 2);
    let (first_power, rest) =
        if freedom % 2 == 1 { (0.5, libm::erfc(half.sqrt())) } else { (0.0, 0.0) };
    let term = |index: usize| {
        let power = first_power + index as f64;
        libm::exp(power * libm::log(half) - half - libm::lgamma(power + 1.0))
    };
    // The terms are those of a Poisson law, so only the ones near the largest count.
    let largest = half.min(terms as f64);
    let reach = 10.0 * largest.sqrt() + 40.0;
    let near = (largest - reach) as usize..terms.min((largest + reach) as usize);
    (rest + near.map(term).sum::<f64>()).min(1.0)
}

/// The chance of `seen` or more, in a cell that expects less than one deal.
pub(super) fn binomial_tail(trials: u64, chance: f64, seen: u64) -> f64 {
    if seen == 0 {
        return 1.0;
    }
    // 1/180! is below the range of `f64`.
    let terms = Binomial { trials, chance }.chances().take(180);
    terms.filter(|&(count, _)| count >= seen).map(|(_, chance)| chance).sum::<f64>().abs()
}

/// The chance that G reaches its value on `cells` plus `handicap`. The cells are (chance, seen),
/// two or more, in rising order of chance.
pub(super) fn ratio_tail(cells: &[(f64, u64)], trials: u64, handicap: f64) -> f64 {
    let sparse = cells.partition_point(|(chance, _)| chance * (trials as f64) < DENSE);
    let (sparse, dense) = cells.split_at(sparse.min(cells.len() - 1));
    let freedom = dense.len() - 1;

    let mut left: u64 = dense.iter().map(|&(_, seen)| seen).sum();
    let mut rest: f64 = dense.iter().map(|&(chance, _)| chance).sum();
    let smooth = dense_statistic(dense, left as f64, rest, trials as f64) + handicap;
    let (mut shares, mut deviances) = (Vec::new(), Vec::new());
    for &(chance, seen) in sparse.iter().rev() {
        (left, rest) = (left + seen, rest + chance);
        shares.push(chance / rest);
        deviances.push(Binomial { trials: left, chance: chance / rest }.deviance(seen));
    }
    let statistic = smooth + deviances.iter().sum::<f64>();

    // A binomial's deviance passes t with chance at most 2 exp(-t / 2).
    let slack = 2.0 * std::f64::consts::LN_2 * sparse.len() as f64;
    let bound = chi_square_tail(freedom + 2 * sparse.len(), statistic - slack);
    if sparse.is_empty() || bound < HOPELESS {
        return bound;
    }

    let step = FINEST_STEP.max(statistic / MOST_STEPS);
    let score: usize = deviances.iter().map(|deviance| (deviance / step).round() as usize).sum();
    let mut sums = ScoreSums::new(step, score + (smooth / step).ceil() as usize);
    for &share in shares.iter().rev() {
        sums.add_cell(trials, share);
    }
    let needed = |sum: usize| (score as f64 - sum as f64) * step + smooth;
    let tail = |sum| sums.chance_of(sum) * chi_square_tail(freedom, needed(sum));
    (sums.reached + (0..sums.goal).map(tail).sum::<f64>()).min(1.0)
}

/// G among the dense cells, with Williams' correction of its mean.
fn dense_statistic(cells: &[(f64, u64)], deals: f64, chance: f64, trials: f64) -> f64 {
    if cells.len() < 2 {
        return 0.0;
    }
    let term = |&(own, seen): &(f64, u64)| deviance(seen as f64, deals * own / chance);
    let inverses = cells.iter().map(|(own, _)| 1.0 / own).sum::<f64>() - 1.0 / chance;
    let correction = 1.0 + inverses / (6.0 * trials * (cells.len() - 1) as f64);
    cells.iter().map(term).sum::<f64>() / correction
}

/// The chance is at most 1/2, and the mean is small enough for a count of 0 not to underflow.
#[derive(Clone, Copy)]
struct Binomial {
    trials: u64,
    chance: f64,
}

impl Binomial {
    fn mean(self) -> f64 {
        self.trials as f64 * self.chance
    }

    fn deviance(self, seen: u64) -> f64 {
        let (seen, mean) = (seen as f64, self.mean());
        let (others, expected) = (self.trials as f64 - seen, self.trials as f64 - mean);
        deviance(seen, mean) + deviance(others, expected)
    }

    /// Each count from 0 up, with its chance.
    fn chances(self) -> impl Iterator<Item = (u64, f64)> {
        let odds = self.chance / (1.0 - self.chance);
        let none = libm::exp(self.trials as f64 * libm::log1p(-self.chance));
        std::iter::successors(Some((0, none)), move |&(count, chance)| {
            let left = (self.trials - count) as f64;
            (left > 0.0).then(|| (count + 1, chance * odds * left / (count + 1) as f64))
        })
    }
}

/// The joint law of the deals that the cells so far took and the sum of their scores.
struct ScoreSums {
    step: f64,
    goal: usize,
    /// By deals used, then by the sum, which is below the goal.
    below: Vec<Vec<f64>>,
    /// The chance that the sum has reached the goal.
    reached: f64,
}

impl ScoreSums {
    fn new(step: f64, goal: usize) -> Self {
        let mut start = vec![0.0; goal];
        let reached = start.first_mut().map_or(1.0, |zero| std::mem::replace(zero, 1.0));
        Self { step, goal, below: vec![start], reached }
    }

    fn chance_of(&self, sum: usize) -> f64 {
        self.below.iter().filter_map(|sums| sums.get(sum)).sum()
    }

    /// Adds a cell that takes each of the deals that are left with chance `share`.
    fn add_cell(&mut self, trials: u64, share: f64) {
        for (used, sums) in std::mem::take(&mut self.below).iter().enumerate() {
            if let Some(least) = sums.iter().position(|&chance| chance > 0.0) {
                let binomial = Binomial { trials: trials - used as u64, chance: share };
                self.spread(used, least, &sums[least..], binomial);
            }
        }
    }

    /// `sums` are the chances of the sums from `least` up, with `used` deals taken.
    fn spread(&mut self, used: usize, least: usize, sums: &[f64], binomial: Binomial) {
        let mut tails = vec![0.0; sums.len() + 1];
        for (index, chance) in sums.iter().enumerate().rev() {
            tails[index] = tails[index + 1] + chance;
        }
        let mut is_past = false;
        for (count, chance) in binomial.chances() {
            let score = if is_past {
                sums.len()
            } else {
                sums.len().min((binomial.deviance(count) / self.step).round() as usize)
            };
            let reaching = chance * tails[sums.len() - score];
            self.reached += reaching;
            if score < sums.len() {
                let row = self.row(used + count as usize);
                for (to, from) in row[least + score..].iter_mut().zip(sums) {
                    *to += chance * from;
                }
            } else if count as f64 > binomial.mean() {
                is_past = true;
                if reaching <= NEGLIGIBLE * self.reached {
                    break;
                }
            }
        }
    }

    fn row(&mut self, used: usize) -> &mut [f64] {
        if self.below.len() <= used {
            self.below.resize(used + 1, Vec::new());
        }
        self.below[used].resize(self.goal, 0.0);
        &mut self.below[used]
    }
}
