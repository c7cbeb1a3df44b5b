//! Questions whose answers are known, and short ways to judge a claim about them.

use std::sync::LazyLock;

use exactdeal::check::{Claim, Criteria, check, parse_tolerance};
use exactdeal::deck::{Deck, Draw};
use exactdeal::hand::Hand;
use exactdeal::piles::Piles;
use exactdeal::report::{Format, Style, render};
use exactdeal::straight_flush::StraightFlush;
use exactdeal::{Answer, BigUint, Error, Options, Question, Result, solve};
use serde_json::Value;

pub use crate::seeded::Random;

pub static GUANDAN: LazyLock<Case> = LazyLock::new(|| Case::of(flushes("guandan")));

/// The aces in two cards: 0, 1 and 2 have the chances 0.8507, 0.1448 and 0.0045.
pub static ACES: LazyLock<Case> = LazyLock::new(|| Case::of(hand("count(A)", 2)));

pub fn flushes(deck: &str) -> StraightFlush {
    StraightFlush::new(Draw::new(Deck::built_in(deck).unwrap())).unwrap()
}

pub fn piles(values: u32) -> Piles {
    Piles::new(values, 4).unwrap()
}

/// A query about so many cards of a standard deck.
pub fn hand(query: &str, cards: u32) -> Hand {
    Hand::new(query, Draw::new(Deck::built_in("poker").unwrap()).sizes([cards])).unwrap()
}

/// The hands by number of straight flushes, from the reference table.
pub fn reference_hands(case: &str) -> Vec<BigUint> {
    let rows = include_str!("../reference/flush.tsv").lines().map(|line| line.split('\t'));
    let rows = rows.map(Vec::from_iter).filter(|cells| cells[0] == case);
    rows.map(|cells| cells[2].parse().unwrap()).collect()
}

/// Counts from the value 0 up, as Python prints them.
pub fn dict(counts: &[impl std::fmt::Display]) -> String {
    let entries = counts.iter().enumerate().map(|(value, count)| format!("{value}: {count}"));
    format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
}

/// Answers, and how claims about them are judged.
#[derive(Clone)]
pub struct Case {
    pub answers: Vec<Answer>,
    pub criteria: Criteria,
}

impl Case {
    pub fn of(question: impl Into<Question>) -> Self {
        Self::solved(question, |_| {})
    }

    pub fn solved(question: impl Into<Question>, set: impl FnOnce(&mut Options)) -> Self {
        let mut options = Options::default();
        set(&mut options);
        Self { answers: solve(question, &options).unwrap(), criteria: Criteria::default() }
    }

    pub fn with(&self, set: impl FnOnce(&mut Criteria)) -> Self {
        let mut case = self.clone();
        set(&mut case.criteria);
        case
    }

    pub fn tolerating(&self, tolerance: &str) -> Self {
        self.with(|criteria| criteria.tolerance = Some(parse_tolerance(tolerance).unwrap()))
    }

    pub fn sampled(&self, trials: u64) -> Self {
        self.with(|criteria| criteria.claim_trials = Some(trials))
    }

    pub fn report(&self, claim: &Claim, format: Format) -> Result<String> {
        let mut style = Style::default();
        style.format = format;
        render(&self.answers, Some(&check(claim, &self.answers, &self.criteria)?), &style)
    }

    fn json(&self, claim: Result<Claim>) -> Result<Value> {
        let document = self.report(&claim?, Format::Json)?;
        Ok(serde_json::from_str::<Value>(&document).unwrap()["check"].take())
    }

    /// The `check` of the JSON document.
    #[track_caller]
    pub fn number(&self, text: &str) -> Value {
        self.json(Claim::number(text)).unwrap()
    }

    pub fn try_file(&self, bytes: impl AsRef<[u8]>) -> Result<Value> {
        self.json(Claim::from_reader(bytes.as_ref(), "claim", None))
    }

    #[track_caller]
    pub fn file(&self, bytes: impl AsRef<[u8]>) -> Value {
        match self.try_file(&bytes) {
            Ok(found) => found,
            Err(error) => panic!("{error}\n{}", String::from_utf8_lossy(bytes.as_ref())),
        }
    }

    /// `None` if the file is refused.
    pub fn holds(&self, text: &str) -> Option<bool> {
        let claim = Claim::from_reader(text.as_bytes(), "claim", None);
        match claim.and_then(|claim| check(&claim, &self.answers, &self.criteria)) {
            Ok(found) => Some(found.holds()),
            Err(Error::BadInput { .. }) => None,
            Err(error) => panic!("{error}\n{text}"),
        }
    }

    #[track_caller]
    pub fn refuses(&self, text: &str, cause: &str) {
        match self.try_file(text) {
            Err(Error::BadInput { message, .. }) if message.contains(cause) => {}
            other => panic!("{text:?} gave {other:?}, and not `{cause}`"),
        }
    }
}

/// One field of each row, with spaces between.
pub fn column(check: &Value, field: &str) -> String {
    let cell = |row: &Value| row[field].to_string().replace('"', "");
    check["rows"].as_array().unwrap().iter().map(cell).collect::<Vec<_>>().join(" ")
}

/// `@` stands for the number, and ` / ` parts the lines.
#[track_caller]
pub fn assert_honoured(case: &Case, text: &str, right: &str, wrong: &str) {
    for (number, holds) in [(right, true), (wrong, false)] {
        let text = text.replace(" / ", "\n").replace('@', number);
        assert_eq!(case.file(&text)["holds"], holds, "{text}");
    }
}

#[track_caller]
pub fn assert_note(check: &Value, words: &str) {
    assert!(check["notes"].to_string().contains(words), "no `{words}` in {}", check["notes"]);
}

impl Random {
    /// Strictly between 0 and 1.
    pub fn uniform(&mut self) -> f64 {
        ((self.word() >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }
}
