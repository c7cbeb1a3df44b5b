//! Whether a title or a setting agrees with the claim beside it, and with the question.

use super::asked::{self, explains, field, mentions, squeezed};
use super::key::KeyRelation::{self, Above, AtLeast, AtMost, Below};
use super::key::Values;
use super::role::{Claimed, Measure};
use crate::answer::Answer;
use crate::error::{Error, Result};
use crate::input::quoted;

/// What a text beside the numbers says of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Title {
    pub place: String,
    pub text: String,
    /// One that is not the mean.
    pub summary: Option<Measure>,
    /// A comparison that has no number of its own. `Equal` is one that may go either way.
    pub tail: Option<KeyRelation>,
    /// What it speaks of, and any size such as `in 7 cards`.
    pub noun: Option<String>,
    pub size: Option<String>,
    pub negates: bool,
    pub has_condition: bool,
    /// The values that it names, if it follows the grammar of labels.
    pub event: Option<Values>,
}

/// How much the claims say of themselves, and so how little a title can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Told {
    #[default]
    Nothing,
    Heading,
    Event,
    Condition,
}

impl Told {
    pub fn by(role: &Claimed) -> Self {
        match role {
            Claimed::Unknown => Self::Nothing,
            Claimed::Given(..) => Self::Condition,
            _ if role.is_qualified() || role.is_spread() => Self::Event,
            _ => Self::Heading,
        }
    }
}

impl Title {
    /// `by_value` says that the claim has a row for each value.
    pub fn settle(&self, answers: &[Answer], told: Told, by_value: bool) -> Result<()> {
        // Events that are the same in a small hand differ in a larger one.
        let answer = answers.iter().max_by_key(|answer| answer.size()).unwrap_or(&answers[0]);
        let has_draw = answer.description.size.is_some_and(|size| size.name == "draw");
        let is_asked = |size: &String| answers.iter().any(|answer| explains(answer, size));
        let is_other_size = has_draw && !self.size.iter().all(is_asked);
        let is_other_summary = self.summary.is_some_and(|summary| {
            told == Told::Nothing || matches!(summary, Measure::Median | Measure::MeanSquare)
        });
        let is_other_tail = self.tail.is_some_and(|tail| match asked::yes(answer) {
            _ if by_value => true,
            Some(yes) if *yes.end() == i64::MAX => matches!(tail, AtMost | Below),
            Some(yes) => *yes.start() > 0 || matches!(tail, AtLeast | Above),
            None => told == Told::Nothing && !answer.is_yes_no(),
        });
        let fault = if told < Told::Event && (is_other_summary || is_other_tail) {
            "may change what the numbers claim; say it in their heading or label, or if it does \
             not, remove it"
        } else if (told < Told::Event || told == Told::Event && self.has_condition)
            && (is_other_size || !self.agrees(answer, told == Told::Nothing && has_draw))
        {
            "speaks of another chance than the question does; ask that question, or say in the \
             heading what the numbers are and remove the title"
        } else {
            return Ok(());
        };
        Err(Error::bad_input(format!("{} {fault}", quoted(self.text.trim()))).within(&self.place))
    }

    /// `heads_hand` says that the numbers are about a hand, and have no heading of their own.
    fn agrees(&self, answer: &Answer, heads_hand: bool) -> bool {
        let query = squeezed(&answer.description.quantity);
        let is_given = ["given", "holding", "without"].iter().any(|it| field(answer, it).is_some());
        let given = field(answer, "given").and_then(asked::compared).map(|(_, values)| values);
        let is_negative = ["not", "==0", "!=", "<"].iter().any(|sign| query.contains(sign))
            || answer.event.as_ref().is_some_and(|event| *event.values.end() < i64::MAX);
        let most = answer.size().map_or(i64::MAX, |size| size as i64);
        let other = self.noun.as_ref().filter(|it| !explains(answer, it) && !mentions(&query, it));
        match &self.event {
            // `no wild cards` says nothing of what is counted.
            event if let Some(noun) = other => {
                event.is_none() || !asked::names_other_rank(asked::statistic(answer), noun)
            }
            _ if self.text.to_lowercase().contains("replacement") && self.has_condition => false,
            Some(values) if self.has_condition && given.is_some() => given.as_ref() == Some(values),
            _ if self.has_condition => is_given,
            Some(values) if given.as_ref() == Some(values) => true,
            Some(values) if values.contains(&0) && values.contains(&most) => true,
            Some(values) if asked::yes(answer).is_some() => {
                asked::yes_or_no(answer, values) == Some(1)
            }
            // Above a number that is no chance of yes, an event can only be a condition.
            Some(_) if asked::is_one_count(&answer.description.quantity) => is_given,
            Some(_) if heads_hand && !answer.is_yes_no() => is_given,
            _ => !self.negates || is_negative || given.is_some(),
        }
    }
}
