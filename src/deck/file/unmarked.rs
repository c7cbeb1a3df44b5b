//! A line such as `20 LANDS`, which may be twenty cards or the heading of the next twenty.

use std::collections::HashMap;

use super::card_line;
use super::heading::{self, Heading, Mark};
use crate::deck::limits::digits;
use crate::input::quoted;

#[derive(Default)]
pub(super) struct Unmarked<'a> {
    /// The lines that are headings, by their numbers.
    pub headings: HashMap<usize, Heading<'a>>,
    pub notices: Vec<String>,
}

/// Such a line is a heading if the cards under it add up to its number, and that is no accident:
/// it stands out in capitals, or another such line adds up too.
pub(super) fn find<'a>(lines: &[&'a str]) -> Unmarked<'a> {
    let mut suspects = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let Some(heading) = as_heading(line) else { continue };
        let under = &lines[index + 1..];
        let under = &under[..under.iter().take_while(|line| as_heading(line).is_none()).count()];
        let stands_out = !line.contains(char::is_lowercase)
            && under.iter().any(|line| line.contains(char::is_lowercase));
        let adds_up = heading.count.is_some_and(|count| adds_up(under, count));
        if stands_out || adds_up {
            suspects.push((index + 1, heading, stands_out, adds_up));
        }
    }
    let several = suspects.iter().filter(|&&(.., adds_up)| adds_up).count() > 1;
    let mut unmarked = Unmarked::default();
    for (number, heading, stands_out, adds_up) in suspects {
        let line = quoted(lines[number - 1]);
        if adds_up && (stands_out || several) {
            unmarked.notices.extend(unmarked.headings.is_empty().then(|| {
                format!("line {number}: {line} is read as a heading, as the cards under it add up to it; if it is a card, write `x` after its count")
            }));
            unmarked.headings.insert(number, heading);
        } else {
            unmarked.notices.push(format!(
                "line {number}: {line} is read as a card; if it is a heading, put `//` before it"
            ));
        }
    }
    unmarked
}

fn as_heading(line: &str) -> Option<Heading<'_>> {
    let (number, text) = line.split_once(' ')?;
    let count = Some(digits(number).filter(|&count| count > 0)?);
    heading::names_types(text).then_some(Heading { text: text.trim(), mark: Mark::Plain, count })
}

/// Whether the cards down to a blank line, a heading or the end are `count` in all.
fn adds_up(lines: &[&str], count: u64) -> bool {
    let mut sum = 0;
    for line in lines {
        if line.is_empty() && sum == count {
            break;
        } else if !line.is_empty() {
            let is_card = heading::read(line).is_none();
            let Some(card) = card_line::read(line, false).ok().filter(|_| is_card) else { break };
            sum += card.entry.count;
        }
    }
    sum == count
}
