//! Counts whose limits the library sets, kept with the text they were typed as.

use super::{Count, not_negative};
use crate::cli::exit::{Failure, Result};

const MOST_CARDS: u32 = 1_000_000;

/// One that is too large for `T` stands as `T`'s largest, to be refused with its real limit.
#[derive(Clone, Debug)]
pub struct Typed<T> {
    pub value: T,
    text: String,
}

impl<T: Count> Typed<T> {
    pub fn read(text: &str) -> Result<Self> {
        let value = T::try_from(not_negative(text)?).unwrap_or(T::MOST);
        Ok(Self { value, text: text.trim().into() })
    }

    /// Puts the text in place of the first mention of the value.
    fn respell(&self, mut message: String) -> String {
        let digits = self.value.into().to_string();
        let is_apart = |next: Option<char>| next.is_none_or(|next| next == ' ' || next == ';');
        let mention =
            message.match_indices(&digits).map(|(at, _)| at..at + digits.len()).find(|at| {
                is_apart(message[..at.start].chars().next_back())
                    && is_apart(message[at.end..].chars().next())
            });
        if let Some(mention) = mention {
            message.replace_range(mention, &self.text);
        }
        message
    }
}

impl Typed<u32> {
    /// So many of `what`, with `cards` in each. The library's refusal would give only the product.
    pub fn within_a_deck(&self, what: &str, cards: u32) -> Result<u32> {
        if self.value.saturating_mul(cards) <= MOST_CARDS {
            return Ok(self.value);
        }
        let each = if cards > 1 { format!(" of {cards} cards") } else { String::new() };
        Err(Failure::past_limit(format!(
            "{} {what}{each} is past the limit of {MOST_CARDS} cards in a deck; ask for fewer",
            self.text
        )))
    }
}

/// Makes a refusal give these numbers as they were typed: `1e18`, not a one and eighteen zeros.
pub fn quoting<'a, T: Count + 'a>(
    numbers: impl IntoIterator<Item = &'a Typed<T>>,
    failure: impl Into<Failure>,
) -> Failure {
    let respell = |message, number: &Typed<T>| number.respell(message);
    failure.into().reworded(|message| numbers.into_iter().fold(message, respell))
}

#[cfg(test)]
mod tests {
    use exactdeal::piles::Piles;

    use super::*;

    #[test]
    fn the_limit_on_cards_is_the_library_s() {
        for text in ["250_000", "250_001"] {
            let values = Typed::<u32>::read(text).unwrap();
            assert_eq!(
                values.within_a_deck("values", 4).is_ok(),
                Piles::new(values.value, 4).is_ok()
            );
        }
    }

    #[test]
    fn only_the_number_itself_is_respelt() {
        let hundred = Typed::<u32>::read("1e2").unwrap();
        let failure = Failure::past_limit("1000 or 100.txt: 100 packs, not 100");
        assert_eq!(quoting([&hundred], failure).to_string(), "1000 or 100.txt: 1e2 packs, not 100");
    }
}
