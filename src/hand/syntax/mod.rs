//! The text of a query, read into a tree. Nothing here knows the deck.

mod calls;
mod fault;
mod operators;
mod tokens;

use winnow::LocatingSlice;

pub(super) use fault::Fault;

use crate::error::{Error, Limit, Result};
use crate::input::half_width;
use tokens::Parsed;

const MOST_CHARACTERS: usize = 10_000;

/// A part of a query, with the byte at which it starts.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub at: usize,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Number(i64),
    Call(Call),
    /// Terms, each with its sign.
    Sum(Vec<(i64, Node)>),
    Product(Vec<Node>),
    Min(Vec<Node>),
    Max(Vec<Node>),
    /// `a < b <= c` is a, then (<, b) and (<=, c).
    Chain(Box<Node>, Vec<(Relation, Node)>),
    Not(Box<Node>),
    And(Vec<Node>),
    Or(Vec<Node>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// A statistic as it was written.
#[derive(Clone, Debug)]
pub(super) enum Call {
    Count(Selector),
    Distinct(Selector),
    Points(Vec<(Selector, i64)>),
    Sum(Word),
    Sets(u32),
    Suits(u32),
    Shape(Vec<u32>),
    Run,
    StraightFlushes(u32),
    Poker,
}

#[derive(Clone, Debug)]
pub(super) enum Selector {
    Word(Option<Meaning>, Word),
    Union(Vec<Selector>),
    /// With no parts, every card.
    Intersection(Vec<Selector>),
}

/// What a word can stand for; each is also the prefix that says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Rank,
    Suit,
    Tag,
    Name,
}

impl Meaning {
    pub const ALL: [Self; 4] = [Self::Rank, Self::Suit, Self::Tag, Self::Name];

    pub fn prefix(self) -> &'static str {
        match self {
            Self::Rank => "rank",
            Self::Suit => "suit",
            Self::Tag => "tag",
            Self::Name => "name",
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Word {
    pub at: usize,
    pub text: String,
}

impl Node {
    /// Whether the value is yes or no by its form.
    pub fn is_condition(&self) -> bool {
        match &self.kind {
            Kind::Chain(..) | Kind::Not(_) | Kind::And(_) | Kind::Or(_) => true,
            Kind::Call(call) => matches!(call, Call::Shape(_)),
            _ => false,
        }
    }
}

/// Parses a query and hands its tree to `bind`. A fault of either is shown in the text.
pub(super) fn read<T>(text: &str, bind: impl FnOnce(&Node) -> Parsed<T>) -> Result<T> {
    let characters = text.chars().count();
    if characters > MOST_CHARACTERS {
        let message = format!(
            "a query of {characters} characters is past the limit of {MOST_CHARACTERS}; \
             shorten it, perhaps by giving its cards a tag"
        );
        return Err(Error::past_limit(Limit::Size, message));
    }
    if text.trim().is_empty() {
        return Err(Error::bad_input("the query is empty; try 'count(A) >= 1'"));
    }
    // Names match in either width, so those in quotes lose nothing by this.
    let text: String = text.chars().map(half_width).collect();
    let tree = operators::query(&mut LocatingSlice::new(&text));
    tree.and_then(|tree| bind(&tree)).map_err(|fault| fault.shown_in(&text))
}

/// A name as a query must spell it.
pub(super) fn spelled(name: &str) -> String {
    if name.starts_with(tokens::starts_word) && name.chars().all(tokens::is_in_word) {
        return name.to_owned();
    }
    format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}
