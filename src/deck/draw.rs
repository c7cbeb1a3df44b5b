//! What is drawn from a deck, as the user asks for it.

use super::{Deal, Deck, card_list, counted, limits};
use crate::error::{Error, Result};
use crate::input::quoted;

/// Where an ace may stand in a run. It never stands at both ends at once, and a run never wraps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ace {
    /// Below the 2 or above the king.
    #[default]
    Both,
    /// Only below the 2.
    Low,
    /// Only above the king.
    High,
}

/// A hand drawn from a shuffled deck. It is checked by the question that it is given to.
///
/// ```
/// use exactdeal::deck::{Deck, Draw};
///
/// let river = Draw::new(Deck::built_in("poker")?).sizes([7]).holding("AS KS QS 2H 7D");
/// # Ok::<(), exactdeal::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Draw {
    deck: Deck,
    sizes: Option<Vec<u32>>,
    holding: Option<String>,
    without: Option<String>,
    level: Option<String>,
    ace: Option<Ace>,
}

impl Draw {
    /// A hand of the deck's usual size.
    pub fn new(deck: Deck) -> Self {
        Self { deck, sizes: None, holding: None, without: None, level: None, ace: None }
    }

    /// The sizes of the hand, held cards included. Each gets its own answer.
    pub fn sizes(self, sizes: impl IntoIterator<Item = u32>) -> Self {
        let sizes = sizes.into_iter().take(limits::SIZES.most as usize + 1).collect();
        Self { sizes: Some(sizes), ..self }
    }

    /// Cards that are in the hand already, such as `AS AS 10h` or `"Lightning Bolt", 2x Island`.
    pub fn holding(self, cards: &str) -> Self {
        Self { holding: Some(cards.to_owned()), ..self }
    }

    /// Cards that are taken out of the deck, written as for [`Draw::holding`].
    pub fn without(self, cards: &str) -> Self {
        Self { without: Some(cards.to_owned()), ..self }
    }

    /// Makes every heart of this rank wild, as in Guandan.
    pub fn level(self, rank: &str) -> Self {
        Self { level: Some(rank.to_owned()), ..self }
    }

    /// Where an ace may stand in a run.
    pub fn ace(self, ace: Ace) -> Self {
        Self { ace: Some(ace), ..self }
    }

    pub(crate) fn check(&self) -> Result<Deal> {
        let sizes = self.sizes.clone().unwrap_or_else(|| vec![self.deck.default_draw]);
        let deal = Deal { sizes, ..self.check_whole_deck()? };
        check_sizes(&deal)?;
        Ok(deal)
    }

    /// For dealing through the deck: the sizes asked for give way to one, that of all the cards.
    pub(crate) fn check_whole_deck(&self) -> Result<Deal> {
        let deck = self.deck.clone();
        if self.ace.is_some() && !deck.has_ace {
            let message = format!("--ace has no effect, as {} has no ace; leave it out", deck.name);
            return Err(Error::bad_input(message));
        }
        let mut stock: Vec<u32> = deck.cards.iter().map(|card| card.count).collect();
        take("--without", self.without.as_deref(), &deck, &mut stock)?;
        let sizes = vec![stock.iter().sum()];
        let held = take("--holding", self.holding.as_deref(), &deck, &mut stock)?;
        let wild = self.level.as_deref().map(|level| wild_card(level, &deck)).transpose()?;
        let (ace, ace_was_set) = (self.ace.unwrap_or_default(), self.ace.is_some());
        Ok(Deal { deck, sizes, held, stock, wild, ace, ace_was_set })
    }
}

/// Takes the cards of `list` out of `stock`, and returns them.
fn take(option: &str, list: Option<&str>, deck: &Deck, stock: &mut [u32]) -> Result<Vec<u32>> {
    let Some(list) = list else { return Ok(vec![0; stock.len()]) };
    let taken = card_list::read(list, deck, stock)
        .map_err(|error| Error::bad_input(format!("{option}: {error}")))?;
    for (left, taken) in stock.iter_mut().zip(&taken) {
        *left -= taken;
    }
    Ok(taken)
}

fn wild_card(level: &str, deck: &Deck) -> Result<usize> {
    let refuse = |cause: &str, advice: &str| {
        Error::bad_input(format!("--level {}: {} {cause}; {advice}", quoted(level), deck.name))
    };
    let no_heart = || refuse("has no heart of that rank", "choose another level or deck");
    let hearts = deck.find_suit("hearts").ok_or_else(no_heart)?;
    let rank = deck.find_rank(level).ok_or_else(|| match &deck.ranks[..] {
        [first, .., last] => {
            refuse("has no such rank", &format!("give one from {first} to {last}"))
        }
        _ => no_heart(),
    })?;
    match deck.cards_at(rank, hearts)[..] {
        [card] => Ok(card),
        [] => Err(no_heart()),
        _ => Err(refuse("has several kinds of heart of that rank", "give them one name")),
    }
}

fn check_sizes(deal: &Deal) -> Result<()> {
    let (Some(&least), Some(&most)) = (deal.sizes.iter().min(), deal.sizes.iter().max()) else {
        return Err(Error::bad_input("no size of hand is given; give --draw at least one"));
    };
    let held: u32 = deal.held.iter().sum();
    let left = held + deal.stock.iter().sum::<u32>();
    if most > left {
        let after = if left < deal.deck.size() { " after --without" } else { "" };
        return Err(Error::bad_input(format!(
            "cannot draw {}, as {} has {left}{after}; give --draw {left} or less",
            counted(most, "card"),
            deal.deck.name
        )));
    }
    if held > least {
        return Err(Error::bad_input(format!(
            "--holding names {}, which count toward a draw of only {least}; give --draw {held} or \
             more",
            counted(held, "card")
        )));
    }
    limits::SIZES.check(deal.sizes.len())
}
