//! What a list, a table or a program says of its cards, before they become a deck.

use std::iter::repeat;

use super::zone::Zone;
use crate::base::error::Result;
use crate::budget::Meter;
use crate::deck::Deck;
use crate::input::quoted;

/// What the allocator takes for a string, beyond its text.
const STRING_BYTES: usize = 48;

/// A part of a line that could be read in another way.
pub(super) struct Doubt {
    pub line: usize,
    pub part: String,
    /// To follow "is read as", with the way to have it read otherwise.
    pub reading: &'static str,
}

impl Doubt {
    pub fn new(line: usize, part: &str, reading: &'static str) -> Self {
        Self { line, part: part.into(), reading }
    }
}

/// What one line says of a card, as it was typed.
#[derive(Default)]
pub(super) struct CardEntry {
    pub line: usize,
    /// The heading that it stands under, if any, and what becomes of it unless that is asked for.
    pub section: String,
    pub zone: Zone,
    /// Whether a column of boards says that it is in the main deck, which no tag overrules.
    pub is_placed: bool,
    pub name: String,
    pub count: u64,
    pub rank: Option<String>,
    pub suit: Option<String>,
    pub tags: Vec<String>,
    /// One for each of the other columns.
    pub cells: Vec<String>,
    /// These are said only if the card is shuffled in.
    pub doubts: Vec<Doubt>,
}

impl CardEntry {
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        [&self.name].into_iter().chain(&self.rank).chain(&self.suit).chain(&self.tags)
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        let texts = self.texts().chain(&self.cells).chain([&self.section]);
        size_of::<Self>() + texts.map(|text| STRING_BYTES + text.len()).sum::<usize>()
    }

    /// The time that it takes to read or to compare, in a meter's steps.
    pub fn steps(&self) -> usize {
        20 * self.bytes()
    }

    pub fn put(&mut self, section: &str, zone: Zone) {
        (self.section, self.zone) = (section.into(), zone);
    }

    pub fn doubt(&mut self, part: &str, reading: &'static str) {
        self.doubts.push(Doubt::new(self.line, part, reading));
    }
}

#[derive(Default)]
pub(super) struct Contents {
    pub entries: Vec<CardEntry>,
    /// The headings of the entries' cells.
    pub columns: Vec<String>,
    pub doubts: Vec<Doubt>,
    pub notices: Vec<String>,
    pub has_main_heading: bool,
    pub may_be_empty: bool,
}

pub(super) fn total<'a>(entries: impl IntoIterator<Item = &'a CardEntry>) -> u64 {
    entries.into_iter().fold(0, |total, entry| total.saturating_add(entry.count))
}

/// `text` with single spaces between its words.
pub(super) fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A deck that is being made.
pub(super) struct Assembly<'a> {
    pub deck: Deck,
    /// The entries of each of its cards.
    pub kinds: &'a [Vec<CardEntry>],
    /// What numbers an entry: `line` or `item`.
    pub place: &'a str,
    pub meter: &'a Meter<'a>,
}

impl Assembly<'_> {
    /// "`Opt` has different tags on lines 2 and 4", for the first card whose entries differ so.
    pub fn difference<T: PartialEq>(
        &self,
        what: &str,
        of: impl Fn(&CardEntry) -> T,
    ) -> Result<Option<String>> {
        for (first, other) in self.kinds.iter().flat_map(|it| repeat(&it[0]).zip(&it[1..])) {
            self.meter.spend(first.steps() + other.steps())?;
            if of(first) != of(other) {
                let places = format!("{}s {} and {}", self.place, first.line, other.line);
                return Ok(Some(
                    quoted(&first.name) + &format!(" has different {what} on {places}"),
                ));
            }
        }
        Ok(None)
    }
}
