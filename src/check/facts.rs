//! Labelled numbers that are no rows: `mean = 0.3414`, `trials = 100000`, `seed = 7`.
//!
//! Each is judged, compared with the question or the counts, or named as not checked.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::judge::{Target, is_sampled};
use super::key::Relation;
use super::numeral::Number;
use super::sheet::Role;
use super::{Criteria, prose};
use crate::answer::Answer;
use crate::error::{Error, Result};
use crate::input::quoted;
use crate::outcome::Outcome;

#[derive(Clone, Debug, Default)]
pub(super) struct Facts {
    /// The file, for messages.
    pub name: String,
    pub claims: Vec<Fact>,
    pub settings: Vec<Setting>,
    /// The labels of the numbers that are neither.
    pub unread: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Fact {
    pub label: String,
    /// `Unknown` stands for the mean, or for the chance of a yes/no question.
    pub role: Role,
    pub is_sampled: bool,
    pub number: Number,
}

/// A whole number that says how the claims were found.
#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub label: String,
    pub kind: SettingKind,
    pub value: BigUint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SettingKind {
    /// The size of the question; beside counts, `n` may also be their sum.
    Size,
    Trials,
    Total,
}

impl Facts {
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::bad_input(format!("{}: {message}", self.name))
    }

    pub fn setting(&self, kind: SettingKind) -> Option<u64> {
        self.settings.iter().find(|setting| setting.kind == kind)?.value.to_u64()
    }

    /// The law that a claim is about. Beside the chance of an event, a mean is not that chance.
    pub fn law<'a>(&self, fact: &Fact, answer: &'a Answer) -> &'a Outcome {
        let has_chance =
            self.claims.iter().any(|fact| matches!(fact.role, Role::Chance(_) | Role::ChanceOf(_)));
        match fact.role {
            Role::ChanceOf(_) => whole_law(answer),
            Role::Mean | Role::Variance if has_chance => whole_law(answer),
            _ => &answer.outcome,
        }
    }

    /// `None` for a claim that this answer cannot judge by these criteria.
    pub fn target<'a>(
        &self,
        fact: &Fact,
        answer: &'a Answer,
        criteria: &Criteria,
    ) -> Option<Target<'a>> {
        let law = self.law(fact, answer);
        let target = match (&fact.role, criteria.term) {
            (Role::Unknown | Role::Mean, Some(term)) => {
                Target::whole(term.name(), term.of(law.law()?))
            }
            (Role::Variance, _) => Target::variance(law),
            (Role::ChanceOf(values), _) => Target::chance(law, values.clone()),
            (Role::Mean, _) if !std::ptr::eq(law, &answer.outcome) => Target::mean(law),
            (Role::Unknown | Role::Mean, _) => Target::headline(answer),
            (Role::Chance(Relation::Equal), _) if answer.is_yes_no() => Target::headline(answer),
            _ => return None,
        };
        (target.has_sampling_error() || !is_sampled(&target.truth, criteria)).then_some(target)
    }

    /// An estimate takes the file's number of deals, and its exact twin takes none.
    pub fn criteria(&self, fact: &Fact, criteria: &Criteria) -> Criteria {
        let is_twin = |other: &Fact| {
            other.role == fact.role || [&other.role, &fact.role].contains(&&Role::Unknown)
        };
        let mut estimates = self.claims.iter().filter(|other| other.is_sampled).peekable();
        if estimates.peek().is_none() {
            criteria.clone()
        } else if !fact.is_sampled && fact.role != Role::Variance && estimates.any(is_twin) {
            Criteria { claim_trials: None, ..criteria.clone() }
        } else {
            criteria.or_trials(self.setting(SettingKind::Trials))
        }
    }

    /// Refuses a setting that belies the question or the sum of the counts, `deals`.
    /// The note names the claims that were `left` unjudged, and whatever else was not used.
    pub fn unchecked_note(
        &self,
        left: &[&Fact],
        answers: &[Answer],
        deals: Option<&BigUint>,
        criteria: &Criteria,
    ) -> Result<Option<String>> {
        let size = if let [answer] = answers { answer.size() } else { None };
        let has_estimate = self.claims.iter().any(|fact| fact.is_sampled);
        let used = criteria.or_trials(self.setting(SettingKind::Trials).filter(|_| has_estimate));
        let mut labels: Vec<&String> = left.iter().map(|fact| &fact.label).collect();
        for Setting { label, kind, value } in &self.settings {
            let given = || format!("{} is {}", quoted(label), quoted(&value.to_string()));
            match (kind, size, deals) {
                (_, _, Some(deals)) if deals == value => {}
                (SettingKind::Size, Some(size), _) if *value == size.into() => {}
                (SettingKind::Size, Some(size), _) => {
                    return Err(self.error(format!(
                        "{}, but the size asked for is {size}; ask for that size, or if it is \
                         the number of deals, call it `trials`",
                        given()
                    )));
                }
                (SettingKind::Trials | SettingKind::Total, _, Some(deals)) => {
                    return Err(self.error(format!(
                        "{}, but the rows add up to {}; look for a lost or mistyped row",
                        given(),
                        quoted(&deals.to_string())
                    )));
                }
                (SettingKind::Trials, ..)
                    if used.claim_trials.map(BigUint::from).as_ref() == Some(value) => {}
                _ => labels.push(label),
            }
        }
        let mut labels: Vec<String> =
            labels.into_iter().chain(&self.unread).map(|label| quoted(label)).collect();
        labels.dedup();
        Ok((!labels.is_empty()).then(|| format!("Not checked: {}.", prose::list(&labels))))
    }

    /// For claims that fail by their digits.
    pub fn trials_hint(&self, criteria: &Criteria) -> Option<String> {
        let trials = self.setting(SettingKind::Trials)?;
        let is_idle = criteria.claim_trials.is_none()
            && criteria.or_trials(Some(trials)).claim_trials.is_some()
            && !self.claims.iter().any(|fact| fact.is_sampled);
        is_idle.then(|| {
            format!(
                "The file gives {}; if its numbers are estimates from them, add \
                 --claim-trials {trials}.",
                prose::counted(trials, "trial")
            )
        })
    }
}

impl Fact {
    /// ``the variance `0.9` ``, as a sentence names it.
    pub fn called(&self, subject: &str) -> String {
        let of = match &self.role {
            Role::ChanceOf(values) => format!(" of {},", prose::event(values)),
            _ => String::new(),
        };
        format!("the {subject}{of} {}", quoted(&self.number.text))
    }
}

/// The law of the statistic itself, where the question asks yes or no of it.
pub(super) fn whole_law(answer: &Answer) -> &Outcome {
    answer.event.as_ref().map_or(&answer.outcome, |event| &event.underlying)
}
