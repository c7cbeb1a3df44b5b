//! Which heading each card is under, and whether that is part of the main deck.

use std::collections::HashSet;

use super::doubts::{self, Doubt};
use super::entry::{CardEntry, Contents, total};
use super::heading::{self, Item, ListHeading, Zone};
use super::outline::{self, ListLine};
use crate::budget::Meter;
use crate::deck::limits;
use crate::error::Result;
use crate::input::{counted, quoted};

/// The most notices about single headings.
const MOST_NOTICES: usize = 10;
const LAST_BLOCK: &str = "the start of a sideboard; if it is none, start the list with `Deck`";
const BLOCK: &str = "the start of a block that is shuffled in; if it is a sideboard, head it so";

/// Reads a deck list. `has_choice` says that sections were asked for.
pub(super) fn read(text: &str, has_choice: bool, meter: &Meter) -> Result<Contents> {
    let text = outline::in_usual_form(text, meter)?;
    let (lines, doubts) = outline::lines(&text, has_choice, meter)?;
    let mut contents = place(lines, has_choice, meter)?;
    contents.doubts.splice(..0, doubts);
    doubts::drop_total(&mut contents);
    doubts::settle_counts(&mut contents.entries)?;
    doubts::settle_codes(&mut contents.entries, meter).map(|()| contents)
}

/// The cards of a list or a table, each in its section.
pub(super) fn place(lines: Vec<ListLine>, has_choice: bool, meter: &Meter) -> Result<Contents> {
    let mut list = List { main: outline::main_heading(&lines), has_choice, ..List::default() };
    let headings = lines.iter().filter_map(ListLine::heading);
    list.category_marks =
        headings.filter(|it| heading::is_category(it.text)).map(|it| it.mark).collect();
    let sections = lines.chunk_by(|_, next| next.heading().is_none());
    list.contents.notices = sections.filter_map(miscount).take(MOST_NOTICES).collect();
    let mut lines = lines.into_iter().peekable();
    while let Some(ListLine { number, starts_block, item, .. }) = lines.next() {
        meter.spend(5000)?;
        list.after_gap |= starts_block && list.has_cards_since_heading;
        // Exporters put the main deck after the commander with only an empty line between them.
        if list.aside.take_if(|it| starts_block && it.cards > 0 && it.zone.is_leader()).is_some() {
            (list.category, list.tag) = (None, None);
        }
        match item {
            Item::Card(card) => meter.hold_more(list.add_card(card).bytes())?,
            Item::Heading(heading) => {
                limits::LETTERS
                    .check(heading.text.chars().count())
                    .map_err(|it| it.on_line(number))?;
                list.add_heading(heading, number);
            }
            Item::Comment(Some(text))
                if list.main.is_some() && lines.peek().and_then(ListLine::card).is_some() =>
            {
                list.category = Some((text, Zone::Doubtful));
            }
            _ => {}
        }
    }
    Ok(list.finish())
}

/// A notice if the number of a heading counts neither the cards under it nor their lines.
fn miscount(section: &[ListLine]) -> Option<String> {
    let heading = section[0].heading().filter(|it| heading::zone(it.text).is_none())?;
    let cards = || section.iter().filter_map(ListLine::card).filter(|it| it.zone == Zone::Main);
    let stated =
        heading.count.filter(|it| ![total(cards()), cards().count() as u64].contains(it))?;
    let (line, text, cards) =
        (section[0].number, quoted(heading.text), counted(total(cards()), "card"));
    Some(format!("line {line}: {text} says {stated}, but has {cards} under it"))
}

/// A section outside the main deck, with its cards so far.
#[derive(Clone, Copy)]
struct Aside<'a> {
    heading: ListHeading<'a>,
    zone: Zone,
    cards: u64,
    /// Whether it is followed at once by another heading, so that later ones are within it too.
    is_grouped: bool,
}

#[derive(Default)]
struct List<'a> {
    contents: Contents,
    has_choice: bool,
    main: Option<(usize, ListHeading<'a>)>,
    /// How the headings of usual categories are marked.
    category_marks: HashSet<&'a str>,
    /// The cards so far that are not outside the main deck.
    main_cards: u64,
    /// Whether some of those stand directly under its heading, or under one of a lower level.
    main_is_filled: bool,
    /// The section within the main deck that the current cards are in, or else the one outside it.
    category: Option<(&'a str, Zone)>,
    aside: Option<Aside<'a>>,
    /// The heading that tags the current cards.
    tag: Option<ListHeading<'a>>,
    has_headings: bool,
    has_cards_since_heading: bool,
    after_gap: bool,
    /// Whether the latest block has only cards that are marked as outside the main deck.
    block_is_outside: bool,
    /// Where in the entries each block starts that follows another with no heading of its own.
    blocks: Vec<usize>,
}

impl<'a> List<'a> {
    fn add_heading(&mut self, heading: ListHeading<'a>, line: usize) {
        let aside = |zone| Some(Aside { heading, zone, cards: 0, is_grouped: false });
        // A section that may lie outside the deck can begin with a type of card.
        let is_opening =
            !self.has_cards_since_heading && self.tag.is_some_and(|it| it.mark != "//");
        let group = self.category.filter(|&(_, zone)| is_opening && zone == Zone::Doubtful);
        let named = heading::zone(heading.text);
        (self.aside, self.category) =
            match (named, self.aside.filter(|it| !self.ends(it, heading.mark))) {
                (Some(zone), _) => (aside(zone).filter(|_| zone != Zone::Main), None),
                (None, Some(open)) => {
                    (Some(Aside { is_grouped: open.is_grouped || open.cards == 0, ..open }), None)
                }
                (None, None) => match self.zone(heading, line) {
                    Zone::Other => (aside(Zone::Other), None),
                    zone => {
                        (None, group.filter(|_| zone == Zone::Main).or(Some((heading.text, zone))))
                    }
                },
            };
        self.tag = named.is_none().then_some(heading);
        (self.has_headings, self.has_cards_since_heading, self.after_gap) = (true, false, false);
        if self.aside.is_none() {
            self.blocks.clear();
        }
    }

    /// Whether a heading that names no zone is a category of the main deck, or stands beside it.
    fn zone(&self, ListHeading { text, mark, .. }: ListHeading, line: usize) -> Zone {
        let (main_line, main) = match self.main {
            _ if heading::names_types(text) => return Zone::Main,
            None if !self.has_choice && heading::is_category(text) => return Zone::Main,
            // Deck sites mark their users' own categories so.
            None if !self.has_choice && mark == "//" && !self.main_is_filled => return Zone::Main,
            None => return Zone::Doubtful,
            Some(main) => main,
        };
        let (is_level, has_like_category) = (mark == main.mark, self.category_marks.contains(mark));
        let is_beside = match main.count {
            // They also write `//Main` as one category among others.
            _ if mark == "//" => false,
            Some(stated) if line > main_line && self.main_cards <= stated => {
                self.main_cards == stated
            }
            _ if is_level && heading::may_be_outside(text) => true,
            _ if heading::is_category(text) => false,
            _ if line < main_line => !has_like_category || self.main_cards == 0,
            _ => !has_like_category && is_level && self.main_is_filled,
        };
        if is_beside { Zone::Other } else { Zone::Doubtful }
    }

    /// Whether a heading ends a part such as the sideboard, or only groups the cards within it.
    fn ends(&self, &Aside { heading, zone, cards, is_grouped }: &Aside, mark: &str) -> bool {
        let (is_level, is_first) = (mark == heading.mark, self.main_cards == 0);
        match heading.count {
            _ if zone == Zone::Other && is_level => cards > 0 && !is_grouped,
            Some(stated) => cards >= stated || cards > 0 && is_first,
            None => cards > 0 && (zone.is_leader() || is_first || is_level && !is_grouped),
        }
    }

    fn add_card(&mut self, mut entry: CardEntry) -> &CardEntry {
        self.has_cards_since_heading = true;
        self.has_headings |= entry.zone == Zone::Sideboard;
        if let Some(aside) = &mut self.aside {
            aside.cards = aside.cards.saturating_add(entry.count);
        }
        entry.tags.splice(..0, self.tag.map(|it| it.text.into()));
        let (section, zone) = match (self.aside, self.category, self.main) {
            _ if entry.zone != Zone::Main => ("", entry.zone),
            (Some(aside), ..) => (aside.heading.text, aside.zone),
            (.., None) if !entry.section.is_empty() => (&*entry.section, Zone::Main),
            (_, Some(category), main) => {
                let marks = self.tag.zip(main).map(|(tag, (_, main))| (tag.mark, main.mark));
                self.main_is_filled |=
                    marks.is_some_and(|(tag, main)| main.starts_with('#') && tag > main);
                category
            }
            (.., Some((line, _))) if entry.line < line => ("untitled", Zone::Doubtful),
            (.., main) => {
                self.main_is_filled = true;
                (main.map_or("", |(_, main)| main.text), Zone::Main)
            }
        };
        self.block_is_outside = !zone.is_inside() && (self.block_is_outside || self.after_gap);
        if zone.is_inside() {
            let starts_block = std::mem::take(&mut self.after_gap) && self.main_cards > 0;
            self.blocks.extend(starts_block.then_some(self.contents.entries.len()));
            self.main_cards = self.main_cards.saturating_add(entry.count);
        }
        self.contents.entries.push_mut(CardEntry { section: section.into(), zone, ..entry })
    }

    fn finish(mut self) -> Contents {
        let Contents { entries, doubts, .. } = &mut self.contents;
        // Where some lines say `[Main]`, the tag of another may name a section beside it.
        let is_marked = |entry: &CardEntry| heading::zone(&entry.section) == Some(Zone::Main);
        if self.main.is_none() && entries.iter().any(is_marked) {
            for entry in entries.iter_mut().filter(|it| it.zone == Zone::Main && !is_marked(it)) {
                if let Some(tag) = entry.tags.first().cloned() {
                    entry.put(&tag, Zone::Doubtful);
                }
            }
        }
        let has_sideboard = entries.iter().any(|entry| entry.zone == Zone::Sideboard);
        let doubt = |entry: &CardEntry, reading| Doubt::new(entry.line, &entry.name, reading);
        // With no headings, a last block is a sideboard.
        if let Some(start) = self.blocks.pop_if(|_| !self.has_headings && !self.block_is_outside) {
            doubts.push(doubt(&entries[start], LAST_BLOCK));
            let block = entries[start..].iter_mut().filter(|entry| entry.zone.is_inside());
            block.for_each(|entry| entry.put("", Zone::Sideboard));
        }
        let block = self.blocks.last().map(|&start| &entries[start]);
        let block = block.filter(|first| !has_sideboard && first.zone == Zone::Main);
        doubts.extend(block.map(|first| doubt(first, BLOCK)));
        self.contents
    }
}
