//! A deck list: which heading each card is under, and whether it is shuffled in.

use super::card_line::{self, CardLine};
use super::doubts::Doubts;
use super::heading::{self, Heading, Mark, Part, Remark};
use super::unmarked::{self, Unmarked};
use super::{Contents, Entry, left_out, on_line, total};
use crate::deck::{counted, limits};
use crate::error::Result;
use crate::input::{fold, quoted};

/// The most notices about single headings.
const MOST_NOTICES: usize = 10;

pub(super) fn read(text: &str) -> Result<Contents> {
    let lines: Vec<&str> = text.lines().map(without_cell_marks).collect();
    let Unmarked { headings, notices } = unmarked::find(&lines);
    let mut list = List { notices, ..List::default() };
    for (number, line) in (1..).zip(&lines) {
        match headings.get(&number) {
            Some(&heading) => list.add_heading(Section { heading, line: number, cards: 0 }),
            None => list.add(number, line, heads_cards(&lines, number - 1)),
        }
        .map_err(on_line(number))?;
    }
    Ok(list.finish())
}

/// Whether a line starts a block, and the next one with something on it is a card.
fn heads_cards(lines: &[&str], index: usize) -> bool {
    let is_card =
        |line: &&str| heading::read(line).is_none() && card_line::read(line, false).is_ok();
    !lines[index].is_empty()
        && lines[..index].last().is_none_or(|line| line.is_empty())
        && lines[index + 1..].iter().find(|line| !line.is_empty()).is_some_and(is_card)
}

/// A spreadsheet adds empty cells to a line, and quotes around one with a comma.
fn without_cell_marks(line: &str) -> &str {
    let line = line.trim().trim_end_matches([',', ';']);
    line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(line).trim()
}

/// A heading and what has come under it so far.
struct Section<'a> {
    heading: Heading<'a>,
    line: usize,
    cards: u64,
}

#[derive(Default)]
struct List<'a> {
    main: Vec<Entry>,
    /// The cards left out, for each of [`Part::OUTSIDE`].
    outside: [u64; Part::OUTSIDE.len()],
    part: Part,
    /// The heading that began the current part, if it is outside the main deck.
    aside: Option<Section<'a>>,
    /// Whether that part began with a heading of its own, so that later ones are within it too.
    aside_is_grouped: bool,
    /// The heading that tags the current cards.
    tagging: Option<Section<'a>>,
    has_headings: bool,
    in_about: bool,
    after_blank: bool,
    has_cards_since_heading: bool,
    /// Where in `main` each block starts that follows another with no heading of its own.
    blocks: Vec<usize>,
    /// Whether the latest block has only cards that are marked as outside the main deck.
    block_is_outside: bool,
    doubts: Doubts,
    notices: Vec<String>,
}

impl<'a> List<'a> {
    fn add(&mut self, number: usize, line: &'a str, heads_cards: bool) -> Result<()> {
        if line.is_empty() {
            self.add_blank();
            return Ok(());
        }
        let is_marked = card_line::after_sideboard_mark(line).is_some();
        match heading::read(line).filter(|_| !is_marked) {
            Some(Remark::About) => self.in_about = true,
            Some(Remark::Comment) => {}
            Some(Remark::Heading(heading))
                if self.in_about && heading::part(heading.text).is_none() => {}
            Some(Remark::Heading(heading)) => {
                self.add_heading(Section { heading, line: number, cards: 0 })?
            }
            None if self.in_about && !line.starts_with(char::is_numeric) => {}
            None if self.main.is_empty() && fold(line).starts_with("name: ") => {}
            None => self.add_card(number, card_line::read(line, heads_cards)?)?,
        }
        Ok(())
    }

    /// Exporters put the main deck after the commander with only a blank line between them.
    fn add_blank(&mut self) {
        // A blank line right under a heading starts no block.
        self.after_blank = self.has_cards_since_heading;
        self.in_about = false;
        let has_cards = self.aside.as_ref().is_some_and(|aside| aside.cards > 0);
        if has_cards && self.part.is_leader() {
            self.enter(Part::Main, None);
        }
    }

    fn add_heading(&mut self, section: Section<'a>) -> Result<()> {
        limits::LETTERS.check(section.heading.text.chars().count())?;
        (self.has_headings, self.after_blank) = (true, false);
        (self.in_about, self.has_cards_since_heading) = (false, false);
        self.end_tagging();
        match heading::part(section.heading.text) {
            Some(Part::Main) => self.enter(Part::Main, None),
            Some(part) => self.enter(part, Some(section)),
            None => {
                if self.ends_aside(section.heading.mark) {
                    self.return_to_main(&section);
                }
                self.aside_is_grouped |= self.aside.as_ref().is_some_and(|aside| aside.cards == 0);
                self.tagging = Some(section);
            }
        }
        if self.part == Part::Main {
            self.blocks.clear();
        }
        Ok(())
    }

    /// Whether a heading ends a part such as the sideboard, or only groups the cards within it.
    fn ends_aside(&self, mark: Mark) -> bool {
        let Some(Section { heading, cards, .. }) = &self.aside else { return false };
        match heading.count {
            Some(stated) => *cards >= stated || (*cards > 0 && self.main.is_empty()),
            None if *cards == 0 => false,
            None => {
                self.part.is_leader()
                    || self.main.is_empty()
                    || (mark == heading.mark && !self.aside_is_grouped)
            }
        }
    }

    fn return_to_main(&mut self, section: &Section) {
        if !self.main.is_empty() && !self.part.is_leader() {
            self.notices.push(format!(
                "line {}: the cards under {} are shuffled in, though they follow the {}",
                section.line,
                quoted(section.heading.text),
                self.part.name()
            ));
        }
        self.enter(Part::Main, None);
    }

    fn enter(&mut self, part: Part, aside: Option<Section<'a>>) {
        self.end_tagging();
        (self.part, self.aside, self.aside_is_grouped) = (part, aside, false);
    }

    fn end_tagging(&mut self) {
        if let Some(Section { heading, line, cards }) = self.tagging.take()
            && let Some(stated) = heading.count.filter(|&stated| stated != cards)
        {
            let (text, cards) = (quoted(heading.text), counted(cards, "card"));
            self.notices
                .push(format!("line {line}: {text} says {stated}, but has {cards} under it"));
        }
    }

    fn add_card(&mut self, line: usize, card: CardLine) -> Result<()> {
        let CardLine { mut entry, part, set_or_tag, comment } = card;
        (self.in_about, self.has_cards_since_heading) = (false, true);
        self.has_headings |= part == Some(Part::Sideboard);
        for section in self.aside.iter_mut().chain(&mut self.tagging) {
            section.cards += entry.count;
        }
        let part = part.unwrap_or(self.part);
        if let Some(index) = Part::OUTSIDE.iter().position(|&outside| outside == part) {
            self.outside[index] += entry.count;
            self.block_is_outside |= self.after_blank;
            return Ok(());
        }
        self.block_is_outside = false;
        if std::mem::take(&mut self.after_blank) && !self.main.is_empty() {
            self.blocks.push(self.main.len());
        }
        self.doubts.sets_or_tags.extend(set_or_tag.map(|code| (self.main.len(), code)));
        if self.doubts.comment.is_none() {
            self.doubts.comment = comment.map(|text| (line, text));
        }
        if let Some(section) = &self.tagging {
            entry.tags.insert(0, section.heading.text.to_owned());
        }
        self.main.push(Entry { line, ..entry });
        limits::LINES.check(self.main.len())
    }

    fn finish(mut self) -> Contents {
        self.end_tagging();
        self.notices.truncate(MOST_NOTICES);
        self.notices.extend(std::mem::take(&mut self.doubts).settle(&mut self.main));
        self.settle_last_block();
        self.drop_total();
        for (part, cards) in Part::OUTSIDE.into_iter().zip(self.outside) {
            self.notices.extend((cards > 0).then(|| left_out(cards, part.name())));
        }
        Contents { entries: self.main, columns: Vec::new(), notices: self.notices }
    }

    /// A first or last line such as `60 cards` is no card if the others add up to it.
    fn drop_total(&mut self) {
        let sum = total(&self.main);
        let is_total = |entry: &Entry| {
            let labels = ["cards", "total", "total cards", "cards total"];
            entry.count > 0
                && 2 * entry.count == sum
                && labels.contains(&fold(&entry.name).as_str())
        };
        let ends = [0, self.main.len().saturating_sub(1)];
        if let Some(index) = ends.into_iter().find(|&end| self.main.get(end).is_some_and(is_total))
        {
            let line = self.main.remove(index).line;
            self.notices.push(format!("line {line} is read as the deck's total, not as a card"));
        }
    }

    /// With no headings, a last block after a blank line is a sideboard.
    fn settle_last_block(&mut self) {
        let Some(start) = self.blocks.pop() else { return };
        let mut outside = Part::OUTSIDE.into_iter().zip(self.outside);
        if !self.has_headings && !self.block_is_outside {
            self.notices.push(format!(
                "left out the last block, {}, as a sideboard; to shuffle it in, start the list \
                 with the line `Deck`",
                self.block(start)
            ));
            self.main.truncate(start);
            // Some exporters put the commander last, after the sideboard.
            if let Some(start) = self.blocks.pop() {
                self.say_shuffled_in("the block before it", start);
            }
        } else if !outside.any(|(part, cards)| part == Part::Sideboard && cards > 0) {
            self.say_shuffled_in("the last block", start);
        }
    }

    fn say_shuffled_in(&mut self, which: &str, start: usize) {
        self.notices.push(format!(
            "{which}, {}, is shuffled in; if it is a sideboard, put the line `Sideboard` above it",
            self.block(start)
        ));
    }

    /// Describes the main deck from `start` to its end.
    fn block(&self, start: usize) -> String {
        let block = &self.main[start..];
        format!("{} from line {} on", counted(total(block), "card"), block[0].line)
    }
}
