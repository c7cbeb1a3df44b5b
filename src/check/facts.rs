//! Labelled numbers that are no rows: `mean = 0.3414`, `trials = 100000`, `seed = 7`.
//!
//! Each is judged, compared with the question or the counts, or named as not checked.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::asked::{self, Doubt};
use super::criteria::Criteria;
use super::judge::Target;
use super::key;
use super::numeral::Number;
use super::prose;
use super::role::Claimed;
use super::title::{Title, Told};
use super::truth::Truth;
use crate::answer::Answer;
use crate::error::{Error, Result};
use crate::input::quoted;
use crate::setting::{AT_LEAST, AT_MOST, CLAIM_TRIALS};

#[derive(Clone, Debug, Default)]
pub(super) struct Facts {
    /// The file, for messages.
    pub name: String,
    pub claims: Vec<ClaimedFact>,
    pub settings: Vec<RunDetail>,
    /// The labels and the texts of the fields that are neither.
    pub unread: Vec<(String, String)>,
    /// Those of all labels and headings in the file.
    pub doubts: Vec<Doubt>,
    pub titles: Vec<Title>,
    pub told: Told,
}

#[derive(Clone, Debug)]
pub(super) struct ClaimedFact {
    /// The file and the line.
    pub place: String,
    pub label: String,
    /// `Unknown` stands for the mean, or for the chance of a yes/no question.
    pub role: Claimed,
    pub is_sampled: bool,
    pub number: Number,
}

/// A whole number that says how the claims were found.
#[derive(Clone, Debug)]
pub(super) struct RunDetail {
    pub label: String,
    pub kind: RunDetailKind,
    pub value: BigUint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RunDetailKind {
    /// The size of the question; beside counts, `n` may also be their sum.
    Size,
    Trials,
    Total,
}

impl Facts {
    pub fn of(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::bad_input(message.to_string()).within(&self.name)
    }

    pub fn setting(&self, kind: RunDetailKind) -> Option<u64> {
        self.settings.iter().find(|setting| setting.kind == kind)?.value.to_u64()
    }

    /// With a question about `poker()`, the name of a hand in a label stands for its value.
    pub fn about(&self, answer: &Answer) -> Self {
        let mut facts = self.clone();
        for fact in facts.claims.iter_mut().filter(|_| asked::is_about_poker(answer)) {
            if let Some(values) = key::hand_in(&fact.label) {
                fact.role = Claimed::ChanceOf(values);
                facts.doubts.retain(|doubt| doubt.label != fact.label);
            }
        }
        facts
    }

    /// Beside the chance of an event, a mean is not that chance.
    pub fn beside_chance(&mut self) {
        self.claims.iter_mut().for_each(|fact| fact.role = fact.role.beside_chance());
    }

    /// `by_value` says that the claim has a row for each value.
    pub fn settle_titles(&self, answers: &[Answer], by_value: bool) -> Result<()> {
        self.titles.iter().try_for_each(|title| title.settle(answers, self.told, by_value))
    }

    /// How each label was read, but for those that were `left` unjudged.
    pub fn readings(&self, left: &[&ClaimedFact], answer: &Answer) -> Vec<(String, String)> {
        let is_judged = |fact: &&ClaimedFact| !left.iter().any(|other| std::ptr::eq(*other, *fact));
        let reading = |fact: &ClaimedFact| {
            (quoted(&fact.label), fact.role.described(false, answer.is_yes_no()))
        };
        let labelled = self.claims.iter().filter(is_judged).filter(|fact| !fact.label.is_empty());
        let mut readings: Vec<_> = labelled.map(reading).collect();
        readings.dedup();
        readings
    }

    /// An estimate takes the file's number of deals, and its exact twin takes none.
    pub fn criteria(&self, fact: &ClaimedFact, criteria: &Criteria) -> Criteria {
        let is_twin = |other: &ClaimedFact| {
            other.role.beside_chance() == fact.role.beside_chance()
                || [&other.role, &fact.role].contains(&&Claimed::Unknown)
        };
        let mut estimates = self.claims.iter().filter(|other| other.is_sampled).peekable();
        if estimates.peek().is_none() {
            criteria.clone()
        } else if !fact.is_sampled && !fact.role.is_spread() && estimates.any(is_twin) {
            Criteria { claim_trials: None, ..criteria.clone() }
        } else {
            criteria.or_trials(self.setting(RunDetailKind::Trials))
        }
    }

    /// Refuses a setting that belies the question or the sum of the counts, `deals`.
    /// The note names the claims that were `left` unjudged, and whatever else was not used.
    pub fn unchecked_note(
        &self,
        left: &[&ClaimedFact],
        answers: &[Answer],
        deals: Option<&BigUint>,
        criteria: &Criteria,
    ) -> Result<Option<String>> {
        let size = if let [answer] = answers { answer.size() } else { None };
        let has_estimate = self.claims.iter().any(|fact| fact.is_sampled);
        let used = criteria.or_trials(self.setting(RunDetailKind::Trials).filter(|_| has_estimate));
        let mut labels: Vec<&String> = left.iter().map(|fact| &fact.label).collect();
        for RunDetail { label, kind, value } in &self.settings {
            let given = || format!("{} is {}", quoted(label), quoted(&value.to_string()));
            match (kind, size, deals) {
                (_, _, Some(deals)) if deals == value => {}
                (RunDetailKind::Size, Some(size), _) if *value == size.into() => {}
                (RunDetailKind::Size, Some(size), _) => {
                    return Err(self.error(format!(
                        "{}, but the size asked for is {size}; ask for that size, or if it is \
                         the number of deals, call it `trials`",
                        given()
                    )));
                }
                (RunDetailKind::Trials | RunDetailKind::Total, _, Some(deals)) => {
                    return Err(self.error(format!(
                        "{}, but the rows add up to {}; look for a lost or mistyped row",
                        given(),
                        quoted(&deals.to_string())
                    )));
                }
                (RunDetailKind::Trials, ..)
                    if used.claim_trials.map(BigUint::from).as_ref() == Some(value) => {}
                _ => labels.push(label),
            }
        }
        for (label, text) in &self.unread {
            match asked::agrees(answers, label, text) {
                Some(true) => {}
                Some(false) => {
                    let (label, text) = (quoted(label), quoted(text));
                    return Err(self.error(format!(
                        "{label} is {text}, and the question's is not; ask the question that the \
                         file answers, or remove the setting"
                    )));
                }
                None => labels.push(if label.is_empty() { text } else { label }),
            }
        }
        let mut labels: Vec<String> = labels.into_iter().map(|label| quoted(label)).collect();
        labels.dedup();
        Ok((!labels.is_empty()).then(|| format!("Not checked: {}.", prose::listed(&labels))))
    }

    /// For claims that fail by their digits.
    pub fn trials_hint(&self, criteria: &Criteria) -> Option<String> {
        let trials = self.setting(RunDetailKind::Trials)?;
        let is_idle = criteria.claim_trials.is_none()
            && criteria.or_trials(Some(trials)).claim_trials.is_some()
            && !self.claims.iter().any(|fact| fact.is_sampled);
        is_idle.then(|| {
            format!(
                "The file gives {}; if its numbers are estimates from them, add \
                 {}.",
                prose::counted(trials, "trial"),
                CLAIM_TRIALS.set_to(trials)
            )
        })
    }
}

impl ClaimedFact {
    /// `None` for a claim that this answer cannot judge by these criteria.
    pub fn target<'a>(&self, truth: &Truth<'a>, criteria: &Criteria) -> Option<Target<'a>> {
        let term = criteria.term.filter(|_| self.role == Claimed::Unknown || self.role.is_mean());
        let target = truth.target(&term.map_or_else(|| self.role.clone(), Claimed::Term), None)?;
        target.suits(criteria).then_some(target)
    }

    /// Leaves a claim unjudged, if it may be.
    pub fn pass_over(&self, answers: &[Answer]) -> Result<&Self> {
        if self.role.is_qualified() { Err(self.refusal(answers)) } else { Ok(self) }
    }

    pub fn refusal(&self, answers: &[Answer]) -> Error {
        let cause = match answers {
            [answer] => unjudged(&self.role, false, answer),
            _ => "does not say which size it is for; give it a column, or remove it".into(),
        };
        Error::bad_input(format!("{} {cause}", quoted(&self.label))).within(&self.place)
    }

    /// ``the variance `0.9` ``, as a sentence names it.
    pub fn called(&self, subject: &str) -> String {
        let of = match &self.role {
            Claimed::ChanceOf(values) => format!(" of {},", prose::event(values)),
            _ => String::new(),
        };
        format!("the {subject}{of} {}", quoted(&self.number.text))
    }
}

/// Why a role has no target, and the way out, to follow its label.
pub(super) fn unjudged(role: &Claimed, by_value: bool, answer: &Answer) -> String {
    let described = role.described(by_value, false);
    if role.is_row_chance() && !by_value {
        format!(
            "does not say of what it is the chance; add {AT_LEAST} or {AT_MOST}, or label it like `P(X>=1)`"
        )
    } else if by_value && !role.is_row_chance() {
        format!("is {described}, which is the same in every row; give it on a line of its own")
    } else if answer.description.is_condition || by_value && answer.is_yes_no() {
        format!(
            "is {described} of a number, and the question asks only yes or no; ask for the \
             number itself, with no comparison"
        )
    } else {
        format!(
            "is {described}, which this answer does not settle; remove it, or check it alone \
             by an exact method, with no {CLAIM_TRIALS}"
        )
    }
}
