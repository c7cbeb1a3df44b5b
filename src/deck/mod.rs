//! Cards, decks and what is drawn from them.

/// One kind of card, and how many copies of it a deck has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Card {
    /// Unique in its deck. A playing card is `KS` or `10H`; the jokers are `small joker` and
    /// `big joker`.
    pub name: String,
    /// At least 1.
    pub count: u32,
    /// An index into [`Deck::ranks`].
    pub rank: Option<usize>,
    /// An index into [`Deck::suits`].
    pub suit: Option<usize>,
    pub is_joker: bool,
    pub tags: Vec<String>,
    /// One number for each of [`Deck::columns`].
    pub numbers: Vec<i64>,
}

/// The cards that are shuffled together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deck {
    /// `guandan`, `60x4`, or the name of a file.
    pub(crate) name: String,
    pub(crate) cards: Vec<Card>,
    /// The names of the ranks, lowest first. Neighbours are consecutive, so a rank may have no card.
    pub(crate) ranks: Vec<String>,
    /// Whether the last rank is an ace, which may also stand just below the first.
    pub(crate) has_ace: bool,
    /// For playing cards: spades, hearts, diamonds, clubs.
    pub(crate) suits: Vec<String>,
    /// The names of a table's whole-number columns.
    pub(crate) columns: Vec<String>,
    pub(crate) packs: u32,
    pub(crate) default_draw: u32,
}

impl Deck {
    /// The name of the built-in deck, or of the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of cards.
    pub fn size(&self) -> u32 {
        self.cards.iter().map(|card| card.count).sum()
    }
}
