//! From the options of each subcommand to the library's question.

use std::path::Path;

use exactdeal::deck::Draw;
use exactdeal::hand::{Hand, Until};
use exactdeal::piles::Piles;
use exactdeal::straight_flush::StraightFlush;
use exactdeal::{Method, Question};

use super::args::{Common, DealArgs, FlushArgs, HandArgs, PilesArgs, UntilArgs};
use super::exit::{Failure, Result};
use super::read::{Sizes, Typed, quoting};
use super::{conflicts, inputs};

const USUAL_COPIES: u32 = 4;
const USUAL_TRIALS: u64 = 1_000_000;

/// The options of a subcommand that asks a question.
pub trait Asking {
    /// Whether a simulation runs beside the exact answer unless `--trials 0` is given.
    const SIMULATES: bool = false;

    fn common(&self) -> &Common;

    fn method(&self) -> Method;

    /// What `--deck` was given.
    fn deck(&self) -> Option<&str>;

    /// Refuses the subcommand's own options where they cannot take effect.
    fn conflicts(&self) -> Result<()>;

    /// Reads the deck, with `encoding` if it is a file.
    fn question(&self, encoding: Option<&str>) -> Result<Question>;

    fn work_dir(&self) -> Option<&Path> {
        None
    }

    fn trials(&self) -> u64 {
        match &self.common().confirming.trials {
            Some(trials) => trials.value,
            None if Self::SIMULATES || self.method() == Method::Simulate => USUAL_TRIALS,
            None => 0,
        }
    }
}

impl PilesArgs {
    pub fn piles(&self, encoding: Option<&str>) -> Result<Piles> {
        match (&self.deck, &self.values) {
            (Some(deck), _) => {
                Ok(Piles::of_deck(&inputs::deck(deck, self.packs.as_ref(), encoding)?)?)
            }
            (None, Some(sizes)) => {
                let copies = self.copies.as_ref().map(|copies| copies.within_a_deck("copies", 1));
                let copies = copies.unwrap_or(Ok(USUAL_COPIES))?;
                for largest in &sizes.ends {
                    largest.within_a_deck("values", copies)?;
                }
                Ok(Piles::range(sizes.values.iter().copied(), copies)?)
            }
            (None, None) => Err(Failure::bad_input(
                "piles needs a number of values or a deck; \
                 try `exactdeal piles 60` or `exactdeal piles --deck guandan`",
            )),
        }
    }
}

impl Asking for PilesArgs {
    fn common(&self) -> &Common {
        &self.common
    }

    fn method(&self) -> Method {
        self.method
    }

    fn deck(&self) -> Option<&str> {
        self.deck.as_deref()
    }

    fn conflicts(&self) -> Result<()> {
        conflicts::in_piles(self)
    }

    fn question(&self, encoding: Option<&str>) -> Result<Question> {
        self.piles(encoding).map(Question::from)
    }

    fn work_dir(&self) -> Option<&Path> {
        self.work_dir.as_deref()
    }
}

impl Asking for FlushArgs {
    const SIMULATES: bool = true;

    fn common(&self) -> &Common {
        &self.common
    }

    fn method(&self) -> Method {
        self.method
    }

    fn deck(&self) -> Option<&str> {
        self.deal.deck.as_deref()
    }

    fn conflicts(&self) -> Result<()> {
        conflicts::in_flush(self)
    }

    fn question(&self, encoding: Option<&str>) -> Result<Question> {
        let sizes = self.draw.sizes.as_ref();
        let draw = self.deal.draw("guandan", sizes, encoding)?;
        let mut flush = StraightFlush::new(draw).map_err(|error| quoting(ends(sizes), error))?;
        if let Some(length) = self.length {
            flush = flush.length(length)?;
        }
        if let Some(packing) = self.packing {
            flush = flush.packing(packing)?;
        }
        if self.per_suit {
            flush = flush.per_suit()?;
        }
        Ok(flush.into())
    }
}

impl Asking for HandArgs {
    fn common(&self) -> &Common {
        &self.common
    }

    fn method(&self) -> Method {
        self.solving.method
    }

    fn deck(&self) -> Option<&str> {
        self.deal.deck.as_deref()
    }

    fn conflicts(&self) -> Result<()> {
        conflicts::in_query(&self.solving)
    }

    fn question(&self, encoding: Option<&str>) -> Result<Question> {
        let sizes = self.draw.sizes.as_ref();
        let draw = self.deal.draw("poker", sizes, encoding)?;
        let mut hand = Hand::new(&self.query, draw).map_err(|error| quoting(ends(sizes), error))?;
        if let Some(condition) = &self.given {
            hand = hand.given(condition)?;
        }
        Ok(hand.into())
    }
}

impl Asking for UntilArgs {
    fn common(&self) -> &Common {
        &self.common
    }

    fn method(&self) -> Method {
        self.solving.method
    }

    fn deck(&self) -> Option<&str> {
        self.deal.deck.as_deref()
    }

    fn conflicts(&self) -> Result<()> {
        conflicts::in_until(self)
    }

    fn question(&self, encoding: Option<&str>) -> Result<Question> {
        Ok(Until::new(&self.condition, self.deal.draw("poker", None, encoding)?)?.into())
    }
}

impl DealArgs {
    fn draw(&self, usual: &str, sizes: Option<&Sizes>, encoding: Option<&str>) -> Result<Draw> {
        let usual = if self.level.is_some() { "guandan" } else { usual };
        let name = self.deck.as_deref().unwrap_or(usual);
        let mut draw = Draw::new(inputs::deck(name, self.packs.as_ref(), encoding)?);
        if let Some(sizes) = sizes {
            draw = draw.sizes(sizes.values.iter().copied());
        }
        if let Some(cards) = &self.holding {
            draw = draw.holding(cards);
        }
        if let Some(cards) = &self.without {
            draw = draw.without(cards);
        }
        if let Some(rank) = &self.level {
            draw = draw.level(rank);
        }
        if let Some(ace) = self.ace {
            draw = draw.ace(ace);
        }
        Ok(draw)
    }
}

fn ends(sizes: Option<&Sizes>) -> &[Typed<u32>] {
    sizes.map_or(&[], |sizes| &sizes.ends)
}
