//! Claimed counts: somebody's simulation, or a full enumeration.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use super::arithmetic::{as_whole, bounds, is_point, middle, minus, times, whole};
use super::facts::{Fact, Facts};
use super::judge::sampling::{cell, two_samples};
use super::judge::{by_p_values, judge};
use super::key::{self, Values};
use super::number::SHARPEN;
use super::numeral::{Figure, Number};
use super::sheet::{Column, Role, Sheet};
use super::{Check, CountRow, CountsCheck, Criteria, Detail, Verdict, hints, prose};
use crate::answer::Answer;
use crate::error::{Error, Limit, Result};
use crate::input::quoted;
use crate::number::{reduced, to_f64};
use crate::outcome::{Interval, Outcome, Sample};
use crate::simulate::fit::{self, Cell, PValues};

const MOST_DEALS: u64 = 1_000_000_000_000_000_000;

/// Counts beside the law that they claim to come from.
struct Counts<'a> {
    outcome: &'a Outcome,
    trials: BigUint,
    /// In rising order, and between them every possible value.
    rows: Vec<CountRow>,
    /// The possible values that had no row.
    missing: Vec<i64>,
}

pub(super) fn check(
    sheet: &Sheet,
    column: &Column,
    answer: &Answer,
    criteria: &Criteria,
) -> Result<Check> {
    let claimed = read(sheet, column)?;
    let mut counts = Counts::new(&claimed, &answer.outcome);
    let mut notes = Vec::new();
    let (mut verdict, mut summary, p_value) = if criteria.exhaustive {
        let (verdict, summary) = counts.as_enumeration()?;
        (verdict, summary, None)
    } else {
        let (verdict, summary, p_value) = counts.as_sample(criteria.level())?;
        if verdict == Verdict::Refuted {
            notes.extend(shift_note(&claimed, &answer.outcome, criteria.level()));
        }
        notes.extend(counts.power_note(criteria.level()).filter(|_| verdict != Verdict::Exact));
        (verdict, summary, Some(p_value))
    };
    if !counts.missing.is_empty() {
        let noun = if counts.missing.len() == 1 { "value" } else { "values" };
        notes.push(format!(
            "Missing, and taken as seen 0 times: the {noun} {}.",
            prose::runs(&counts.missing)
        ));
    }
    notes.extend(rounding_note(column).filter(|_| verdict == Verdict::Refuted));
    notes.extend(sheet.position_note());
    let (wrong, left) = counts.beside(&sheet.facts, answer, criteria);
    if !wrong.is_empty() && verdict != Verdict::Refuted {
        verdict = Verdict::Refuted;
        summary = "The counts do not fail, but a number beside them does.".into();
    }
    notes.splice(..0, wrong);
    notes.extend(sheet.unchecked_notes(&[column], true));
    let answers = std::slice::from_ref(answer);
    notes.extend(sheet.facts.unchecked_note(&left, answers, Some(&counts.trials), criteria)?);
    let alpha = (!criteria.exhaustive).then(|| criteria.level());
    let detail = Detail::Counts(CountsCheck { trials: counts.trials, alpha, rows: counts.rows });
    Ok(Check { verdict, holds: verdict.passes(), summary, notes, p_value, detail })
}

/// The rows in rising order. They do not overlap, and hold at least one deal.
fn read(sheet: &Sheet, column: &Column) -> Result<Vec<(Values, BigUint)>> {
    let mut rows = Vec::new();
    for (key, number) in sheet.keys.iter().zip(sheet.numbers(column, &Role::Count)?) {
        let number = number.ok_or_else(|| {
            sheet.error_at(key.line, "the row has no count; write 0 if its value was not seen")
        })?;
        let count = as_whole(&number.shown).filter(|_| number.is_count()).ok_or_else(|| {
            let advice = "give whole numbers from 0 up, or head a column of chances `probability`";
            sheet.error_at(key.line, format!("{} is no count; {advice}", quoted(&number.text)))
        })?;
        rows.push((key, count.into_parts().1));
    }
    rows.sort_by_key(|(key, _)| *key.values.start());
    if let Some(pair) =
        rows.windows(2).find(|pair| pair[0].0.values.end() >= pair[1].0.values.start())
    {
        let [one, other] = [0, 1].map(|side| key::label(&pair[side].0.values));
        let message = format!("the rows for {one} and {other} overlap; count each deal once");
        return Err(sheet.error_at(pair[1].0.line, message));
    }
    let sum = whole(rows.iter().map(|(_, count)| count).sum::<BigUint>());
    if sum.is_zero() {
        return Err(sheet.error("its counts add up to 0; give at least one deal"));
    }
    if let Some((line, total)) = &column.total
        && !total.readings().iter().any(|total| minus(&total.value(), &sum).is_zero())
    {
        let (total, sum) = (quoted(total.text()), quoted(&sum.to_string()));
        let message = format!(
            "the total is {total}, but the rows add up to {sum}; look for a lost or mistyped row"
        );
        return Err(sheet.error_at(*line, message));
    }
    Ok(rows.into_iter().map(|(key, count)| (key.values.clone(), count)).collect())
}

/// A spreadsheet saves a long count as `1.44E+25`.
fn rounding_note(column: &Column) -> Option<String> {
    let is_coarse = |number: &&Number| number.unit().is_some_and(|unit| to_f64(&unit) > 1.0);
    let coarse = column.figures().flat_map(Figure::readings).find(is_coarse)?;
    Some(format!(
        "{} was taken as exact; if it is rounded, give all its digits.",
        quoted(&coarse.text)
    ))
}

fn shift_note(claimed: &[(Values, BigUint)], outcome: &Outcome, alpha: f64) -> Option<String> {
    let fits = |&(by, _): &(i64, &str)| {
        let rows: Vec<_> = claimed
            .iter()
            .map(|(values, count)| (key::shifted(values, by), count.clone()))
            .collect();
        Counts::new(&rows, outcome).as_sample(alpha).is_ok_and(|(verdict, ..)| verdict.passes())
    };
    let shift = [(1, "larger"), (-1, "smaller")].into_iter().find(fits);
    shift.map(|(_, word)| format!("The counts fit if each value is 1 {word}."))
}

impl<'a> Counts<'a> {
    fn new(claimed: &[(Values, BigUint)], outcome: &'a Outcome) -> Self {
        let trials: BigUint = claimed.iter().map(|(_, count)| count).sum();
        let missing = key::uncovered(&outcome.values(), claimed.iter().map(|(values, _)| values));
        let unseen = missing.iter().map(|&value| (value..=value, BigUint::ZERO));
        let row = |(values, count): (Values, BigUint)| {
            let chance = outcome.chance(values.clone());
            let expected = times(&middle(&bounds(&chance)), &whole(trials.clone()));
            let expected = reduced(expected.numer().clone(), expected.denom().magnitude());
            CountRow { label: key::label(&values), values, count, chance, expected, sigmas: None }
        };
        let mut rows: Vec<CountRow> = claimed.iter().cloned().chain(unseen).map(row).collect();
        rows.sort_by_key(|row| *row.values.start());
        Self { outcome, trials, rows, missing }
    }

    /// A number beside counts may be the law's or the sample's. Gives a note on each that is
    /// neither, and those that cannot be told.
    fn beside<'f>(
        &self,
        facts: &'f Facts,
        answer: &Answer,
        criteria: &Criteria,
    ) -> (Vec<String>, Vec<&'f Fact>) {
        let (mut wrong, mut left) = (Vec::new(), Vec::new());
        for fact in &facts.claims {
            let target = facts.target(fact, answer, criteria);
            let found =
                target.map(|it| judge(&fact.number, &it, criteria, criteria.level()).number);
            let is_counted = std::ptr::eq(facts.law(fact, answer), self.outcome)
                && (answer.is_yes_no() || !fact.role.is_row_chance());
            let own = is_counted.then(|| self.statistics(&fact.role)).flatten();
            let fits = |own: &BigRational| {
                hints::fits(&fact.number, &Interval::point(own.clone()), criteria)
            };
            match (found, own) {
                (Some(found), _) if found.holds => {}
                (_, Some(own)) if own.iter().any(fits) => {}
                (Some(found), Some(_)) if found.fails() => wrong.push(format!(
                    "Beside the table, {} is neither that of the law ({}) nor that of the counts.",
                    fact.called(found.subject),
                    found.digits.truth.trim()
                )),
                _ => left.push(fact),
            }
        }
        (wrong, left)
    }

    /// What the sample itself gives in a role; a variance has two usual divisors.
    /// `None` where a pooled row hides it.
    fn statistics(&self, role: &Role) -> Option<Vec<BigRational>> {
        let seen = || self.rows.iter().filter(|row| !row.count.is_zero());
        let sum = |weight: &dyn Fn(&Values) -> Option<BigInt>| -> Option<BigInt> {
            seen().map(|row| Some(weight(&row.values)? * BigInt::from(row.count.clone()))).sum()
        };
        let power = |power| sum(&|values| Some(BigInt::from(key::single(values)?).pow(power)));
        let trials = BigInt::from(self.trials.clone());
        Some(match role {
            Role::ChanceOf(event) => {
                let inside = sum(&|values| {
                    let is_inside = event.contains(values.start()) && event.contains(values.end());
                    let is_outside = values.end() < event.start() || event.end() < values.start();
                    (is_inside || is_outside).then(|| u8::from(is_inside).into())
                });
                vec![BigRational::new_raw(inside?, trials)]
            }
            Role::Variance => {
                let spread = &trials * power(2)? - power(1)?.pow(2);
                let divisors = [&trials * &trials, &trials * (&trials - 1u8)];
                let divisors = divisors.into_iter().filter(|divisor| !divisor.is_zero());
                divisors.map(|divisor| BigRational::new_raw(spread.clone(), divisor)).collect()
            }
            _ => vec![BigRational::new_raw(power(1)?, trials)],
        })
    }

    fn share(&self, row: &CountRow) -> BigRational {
        BigRational::new_raw(row.count.clone().into(), self.trials.clone().into())
    }

    /// The first row whose share of the deals cannot be its chance.
    fn first_misfit(&self) -> Option<&CountRow> {
        self.rows.iter().find(|row| !bounds(&row.chance).contains(&self.share(row)))
    }

    fn is_proportional(&self) -> bool {
        !matches!(self.outcome, Outcome::Estimated(_))
            && self.first_misfit().is_none()
            && self.rows.iter().all(|row| is_point(&bounds(&row.chance)))
    }

    fn as_enumeration(&self) -> Result<(Verdict, String)> {
        if matches!(self.outcome, Outcome::Estimated(_)) {
            return Err(super::needs_exact_law("--exhaustive"));
        }
        Ok(match self.first_misfit() {
            Some(row) => (
                Verdict::Refuted,
                format!(
                    "The counts are not proportional to the law: they differ first at the value {}.",
                    row.label
                ),
            ),
            None if self.is_proportional() => proportional(),
            None => (
                Verdict::Undecided,
                "The counts lie within the proved bounds; only an exact method can confirm them."
                    .into(),
            ),
        })
    }

    fn as_sample(&mut self, alpha: f64) -> Result<(Verdict, String, f64)> {
        self.set_sigmas();
        if self.is_proportional() {
            let (verdict, summary) = proportional();
            return Ok((verdict, summary, 1.0));
        }
        let trials =
            self.trials.to_u64().filter(|&trials| trials <= MOST_DEALS).ok_or_else(|| {
                let message = "the counts add up past the limit of 1e18 deals for a sample; \
                           for a full enumeration, give --exhaustive";
                Error::past_limit(Limit::Size, message)
            })?;
        let p_values = match self.outcome {
            Outcome::Estimated(sample) => self.beside_sample(sample, trials),
            _ => match self.rows.iter().find(|row| !is_possible(row) && !row.count.is_zero()) {
                Some(row) => {
                    let summary = format!("The value {} was seen, and it cannot occur.", row.label);
                    return Ok((Verdict::Refuted, summary, 0.0));
                }
                None => fit::p_values(&self.cells()),
            },
        };
        let verdict = by_p_values(p_values, alpha);
        Ok((verdict, self.summary(verdict, p_values.best, alpha), p_values.best))
    }

    fn cells(&self) -> Vec<Cell> {
        let cell = |row: &CountRow| cell(&bounds(&row.chance), row.count.to_u64().unwrap_or(0));
        self.rows.iter().filter(|row| is_possible(row)).map(cell).collect()
    }

    /// Two samples are compared row by row, and each row gets an equal share of the level.
    fn beside_sample(&self, sample: &Sample, trials: u64) -> PValues {
        let p_value = |row: &CountRow| {
            let ours = sample.counts().filter(|(value, _)| row.values.contains(value));
            let seen = [row.count.to_u64().unwrap_or(0), ours.map(|(_, count)| count).sum()];
            two_samples(seen, [trials, sample.trials()]).p_values.best
        };
        let least = self.rows.iter().map(p_value).fold(1.0, f64::min);
        PValues::both((least * self.rows.len() as f64).min(1.0))
    }

    fn set_sigmas(&mut self) {
        let trials = to_f64(&whole(self.trials.clone()));
        let widening = match self.outcome {
            Outcome::Estimated(sample) => 1.0 + trials / sample.trials() as f64,
            _ => 1.0,
        };
        for row in &mut self.rows {
            let others = minus(&whole(1), &middle(&bounds(&row.chance)));
            let spread = (to_f64(&row.expected) * to_f64(&others) * widening).sqrt();
            let excess = to_f64(&minus(&whole(row.count.clone()), &row.expected));
            row.sigmas = Some(excess / spread).filter(|sigmas| sigmas.is_finite());
        }
    }

    fn summary(&self, verdict: Verdict, p_value: f64, alpha: f64) -> String {
        let deals = prose::counted(&self.trials, "deal");
        let test = format!("({}, alpha = {})", prose::p_value(p_value), prose::level(alpha));
        let law = if matches!(self.outcome, Outcome::Estimated(_)) { "simulation" } else { "law" };
        match verdict {
            Verdict::Refuted => format!("The counts of {deals} do not fit the {law} {test}."),
            Verdict::Undecided => {
                format!("The proved bounds are too wide to judge {deals}. {SHARPEN}")
            }
            _ => format!("The counts of {deals} fit the {law} {test}."),
        }
    }

    /// How small an error in the likeliest value's chance the sample could have shown.
    fn power_note(&self, alpha: f64) -> Option<String> {
        let cells = self.cells();
        let chance = |row: &&CountRow| row.chance.approximate();
        let likeliest =
            self.rows.iter().max_by(|one, other| chance(one).total_cmp(&chance(other)))?;
        if cells.len() < 2
            || cells.iter().all(|cell| cell.seen == 0)
            || matches!(self.outcome, Outcome::Estimated(_))
        {
            return None;
        }
        let error = fit::least_visible_error(&cells, chance(&likeliest), alpha);
        Some(if error >= 0.5 {
            "A sample this small can miss even an error of 0.5 in a chance.".into()
        } else {
            format!(
                "A sample of this size shows, nine times in ten, an error of about {} in the \
                 chance of {}; a much smaller error would pass.",
                prose::roughly(error),
                prose::event(&likeliest.values)
            )
        })
    }
}

fn is_possible(row: &CountRow) -> bool {
    !bounds(&row.chance).upper.is_zero()
}

fn proportional() -> (Verdict, String) {
    (Verdict::Exact, "The counts are exactly proportional to the law.".into())
}
