//! Judging a claimed result: a number, a table, or a simulation's counts.
//!
//! ```
//! use exactdeal::check::{Claim, Criteria, Verdict, check};
//! use exactdeal::{Options, piles::Piles, solve};
//!
//! let answers = solve(Piles::new(2, 4)?, &Options::default())?;
//! let verdict = |claim| check(&claim, &answers, &Criteria::default()).map(|it| it.verdict());
//!
//! assert_eq!(verdict(Claim::number("69/35")?)?, Verdict::Exact);
//! assert_eq!(verdict(Claim::number("1.9714")?)?, Verdict::Rounded);
//! let counts = Claim::from_reader("{1: 60, 2: 940}".as_bytes(), "counts", None)?;
//! assert_eq!(verdict(counts)?, Verdict::Refuted);
//!
//! // The same claims need no text.
//! assert_eq!(verdict(Claim::amount(69.0 / 35.0)?)?, Verdict::Rounded);
//! assert_eq!(verdict(Claim::counts([(1, 2u64), (2, 68)])?)?, Verdict::Exact);
//! assert_eq!(verdict(Claim::outcomes([2, 2, 1, 2])?)?, Verdict::Consistent);
//! # Ok::<(), exactdeal::Error>(())
//! ```

mod arithmetic;
mod asked;
mod beside;
mod bind;
mod claim;
mod counts;
mod criteria;
mod facts;
mod findings;
mod hints;
mod judge;
mod key;
mod meaning;
mod number;
mod numeral;
mod prose;
mod read;
mod record;
mod role;
mod sheet;
mod table;
mod term;
mod title;
mod truth;
mod verdict;
pub use crate::input::Decimal;

pub use claim::{Amount, Case, Claim};
pub use criteria::{Criteria, parse_tolerance};
pub use findings::Check;
pub(crate) use findings::{
    Alignment, CountRow, CountsCheck, Detail, NumberCheck, TableCheck, TableRow,
};
pub use term::Term;
pub use verdict::Verdict;

use std::borrow::Cow;

use crate::answer::Answer;
use crate::budget::{Budget, Meter};
use crate::error::{Error, Result};
use claim::Content;
use facts::RunDetailKind;
use meaning::SheetKind;
use sheet::Sheet;

/// Judges a claim against the answers to a question, as [`solve`](crate::solve) gives them.
///
/// # Errors
/// If the claim is not about this question, is ambiguous, or does not suit the criteria.
/// A claim that is false is no error.
pub fn check(claim: &Claim, answers: &[Answer], criteria: &Criteria) -> Result<Check> {
    check_within(claim, answers, criteria, &Budget::untimed())
}

pub(crate) fn check_within(
    claim: &Claim,
    answers: &[Answer],
    criteria: &Criteria,
    budget: &Budget,
) -> Result<Check> {
    claim.suits(criteria)?;
    if answers.is_empty() {
        return Err(Error::bad_input(
            "there is no answer to check against; solve a question first",
        ));
    }
    let meter = budget.meter("checking the claim", "give a shorter claim");
    let mut check = match &claim.content {
        Content::Number(number) => number::check(number, answers, criteria),
        Content::Record(facts) => record::check(&facts.about(&answers[0]), answers, criteria),
        Content::Sheet(sheet) => check_sheet(sheet, answers, criteria, &meter),
    }?;
    check.summary = budget.spell(&check.summary);
    check.notes.iter_mut().for_each(|note| *note = budget.spell(note));
    Ok(check)
}

fn check_sheet(
    sheet: &Sheet,
    answers: &[Answer],
    criteria: &Criteria,
    meter: &Meter,
) -> Result<Check> {
    meter.hold(sheet.bytes_to_judge())?;
    let is_joint = answers[0].description.coding.is_some();
    let mut doubts = sheet.facts.doubts.iter().filter(|doubt| !(doubt.is_key && is_joint));
    doubts.try_for_each(|doubt| doubt.settle(&answers[0]))?;
    let asked = answers;
    let (sheet, answers) = match answers {
        [answer] if is_joint && criteria.term.is_none() => {
            let coded = Answer { outcome: answer.coded_outcome().clone(), ..answer.clone() };
            (bind::bind(sheet, answer)?, Cow::Owned(vec![coded]))
        }
        _ if is_joint => {
            return Err(sheet.error("a joint law is checked by its chances or counts, one size at a time; ask for one size"));
        }
        [answer] if criteria.term.is_none() => (bind::bind(sheet, answer)?, Cow::Borrowed(answers)),
        _ => (Cow::Borrowed(sheet), Cow::Borrowed(answers)),
    };
    sheet.refuse_repeats()?;
    let kind = meaning::of(&sheet, &answers, criteria)?;
    let is_chance_of_yes = asked[0].is_yes_no() && sheet.keys.len() == 1;
    let by_value = !matches!(kind, SheetKind::BySize(_)) && !is_chance_of_yes;
    sheet.facts.settle_titles(asked, by_value)?;
    let by_size = match kind {
        SheetKind::Counts(answer, column) => {
            criteria.suit_counts()?;
            return counts::check(&sheet, column, answer, criteria, meter);
        }
        SheetKind::BySize(answers) => Some(answers),
        SheetKind::ByValue => None,
    };
    criteria.suit_numbers()?;
    let is_estimate = sheet.columns[0].is_sampled;
    let trials = sheet.trials.or(sheet.facts.setting(RunDetailKind::Trials));
    let criteria = &criteria.or_trials(trials.filter(|_| is_estimate));
    table::check(&table::ClaimedTable::new(&sheet, &answers, by_size, criteria), meter)
}
