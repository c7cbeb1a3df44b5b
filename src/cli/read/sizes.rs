//! A size, a range of sizes, or a list of those: `60`, `1..40`, `100..1000:100`, `5,7,10..13`.

use super::{Typed, not_negative};
use crate::cli::exit::{Failure, Result};

/// The library's limit, which a range is held to before it is written out.
const MOST_SIZES: i128 = 10_000;

#[derive(Clone, Debug)]
pub struct Sizes {
    pub values: Vec<u32>,
    /// The largest size of each item of the list, for a refusal to quote.
    pub ends: Vec<Typed<u32>>,
}

impl Sizes {
    pub fn read(text: &str) -> Result<Self> {
        if text.split(',').skip(1).any(is_thousands_group) {
            return Err(Failure::bad_input(
                "a comma separates the sizes of a list; write a thousand as 1000 or 1_000",
            ));
        }
        let spans = text.split(',').map(Span::read).collect::<Result<Vec<_>>>()?;
        if spans.iter().map(Span::len).fold(0, i128::saturating_add) > MOST_SIZES {
            return Err(Failure::past_limit(format!(
                "a range may hold at most {MOST_SIZES} sizes; take a step, as in 100..1000:100"
            )));
        }
        let mut sizes = Self { values: Vec::new(), ends: Vec::new() };
        for span in spans {
            let last = span.largest()?;
            if last.value == u32::MAX {
                // Alone, so that it is refused for its size and not as a repeat of another.
                return Ok(Self { values: vec![last.value], ends: vec![last] });
            }
            sizes.values.extend((0..span.len()).map(|at| (span.first + at * span.step) as u32));
            sizes.ends.push(last);
        }
        Ok(sizes)
    }
}

/// Nobody writes a size of a list as `000` or `050`.
fn is_thousands_group(item: &str) -> bool {
    matches!(item.as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9', ..])
}

/// One item of a list.
struct Span<'a> {
    first: i128,
    last: i128,
    step: i128,
    last_text: &'a str,
}

impl<'a> Span<'a> {
    fn read(text: &'a str) -> Result<Self> {
        let text = text.trim();
        let (first_text, rest) = text.split_once("..").unwrap_or((text, text));
        let (last_text, step_text) = rest.split_once(':').unwrap_or((rest, "1"));
        let (first, last) = (part(first_text)?, part(last_text)?);
        let step = part(step_text)?;
        if step == 0 {
            return Err(Failure::bad_input("a step of 0 never ends; give a step of 1 or more"));
        }
        if first > last {
            return Err(Failure::bad_input(format!(
                "the range runs backwards; write {last_text}..{first_text}"
            )));
        }
        Ok(Self { first, last, step, last_text })
    }

    fn len(&self) -> i128 {
        ((self.last - self.first) / self.step).saturating_add(1)
    }

    /// The end as typed, unless the step stops short of it.
    fn largest(&self) -> Result<Typed<u32>> {
        match (self.last - self.first) % self.step {
            short if short > 0 && self.last < i128::MAX => {
                Typed::read(&(self.last - short).to_string())
            }
            _ => Typed::read(self.last_text),
        }
    }
}

/// An end or a step. In `1...5` the end is `.5`, and in `1...5e1` it would even be whole.
fn part(text: &str) -> Result<i128> {
    if text.starts_with('.') || super::Numeral::read(text.trim()).is_none() {
        return Err(Failure::bad_input(
            "write a number (60), a range with both ends (1..40), \
             a range with a step (100..1000:100) or a list (100,200,500)",
        ));
    }
    not_negative(text)
}

#[cfg(test)]
mod tests {
    use exactdeal::piles::Piles;

    use super::*;
    use crate::cli::exit::Exit;

    #[test]
    fn ranges_steps_and_lists_keep_their_order() {
        for (text, values) in [
            ("60", &[60][..]),
            ("0..3", &[0, 1, 2, 3]),
            ("7..7", &[7]),
            ("1e2..3e2:1e2", &[100, 200, 300]),
            ("1..10:4", &[1, 5, 9]),
            ("007", &[7]),
            ("1..1e99:1e99", &[u32::MAX]),
            ("1..10:1e99", &[1]),
            ("500, 100,2..3", &[500, 100, 2, 3]),
            ("5,1e30,1e31", &[u32::MAX]),
            ("1..1e30:1e29", &[u32::MAX]),
        ] {
            assert_eq!(Sizes::read(text).unwrap().values, values, "{text}");
        }
    }

    #[test]
    fn malformed_ranges_are_bad_input() {
        let ranges = ["", "..", "1..", "..5", "1...5e1", "1..=5", "1-5", "5:2", "1..5:", "1..2..3"];
        for text in ranges.into_iter().chain(["5..1", "1..5:0", "1..5:-1", "1,", "1,000", "1.5"]) {
            assert_eq!(Sizes::read(text).unwrap_err().exit(), Exit::BadInput, "{text}");
        }
    }

    #[test]
    fn the_limit_on_a_range_is_the_library_s() {
        assert_eq!(Sizes::read("1..10000").unwrap().values.len(), 10_000);
        assert_eq!(Sizes::read("0..1e99,0..1e99").unwrap_err().exit(), Exit::PastLimit);
        let refusal = Piles::range(1..=10_001, 1).map(drop).unwrap_err();
        assert_eq!(Sizes::read("1..10000,0").unwrap_err().to_string(), refusal.to_string());
    }
}
