//! A deck list: which heading each card is under, and whether that is part of the main deck.

use super::doubts::{self, Doubt};
use super::entry::{CardEntry, Contents, on_line, total};
use super::heading::{self, ListHeading, Remark, Zone};
use super::outline::{self, ListLine, Outline};
use crate::budget::Meter;
use crate::deck::limits;
use crate::error::Result;
use crate::input::{counted, fold, quoted};

/// The most notices about single headings.
const MOST_NOTICES: usize = 10;
const LAST_BLOCK: &str = "the start of a sideboard; if it is none, start the list with `Deck`";
const BLOCK: &str = "the start of a block that is shuffled in; if it is a sideboard, head it so";

/// `has_choice` says that sections were asked for.
pub(super) fn read(text: &str, has_choice: bool, meter: &Meter) -> Result<Contents> {
    let text = outline::in_usual_form(text, meter)?;
    let outline = Outline::of(&text, has_choice, meter)?;
    let mut list = List { main: outline.main(), has_choice, ..List::default() };
    let headings = outline.lines.iter().filter_map(ListLine::heading);
    list.category_marks
        .extend(headings.filter(|it| heading::is_category(it.text)).map(|it| it.mark));
    list.contents.doubts = outline.doubts;
    let mut lines = outline.lines.into_iter().peekable();
    while let Some(ListLine { number, starts_block, remark, card, .. }) = lines.next() {
        meter.spend(5000)?;
        let heads_cards = lines.peek().is_some_and(|next| next.card.is_some());
        list.after_gap |= starts_block && list.has_cards_since_heading;
        // Exporters put the main deck after the commander with only an empty line between them.
        if starts_block && list.aside.is_some_and(|it| it.cards > 0 && it.zone.is_leader()) {
            list.enter(None);
        }
        match (remark, card) {
            (_, Some(card)) => list.add_card(card, meter)?,
            (Some(Remark::Heading(heading)), _) => {
                limits::LETTERS.check(heading.text.chars().count()).map_err(on_line(number))?;
                list.add_heading(heading, number, starts_block && heads_cards);
            }
            (Some(Remark::Comment(Some(text))), _) if heads_cards && list.main.is_some() => {
                list.category = Some((text, Zone::Doubtful));
            }
            _ => {}
        }
    }
    list.finish(meter)
}

/// A heading and what has come under it so far.
#[derive(Clone, Copy)]
struct OpenHeading<'a> {
    heading: ListHeading<'a>,
    zone: Zone,
    line: usize,
    cards: u64,
    /// The lines of those cards, which some exporters count instead.
    lines: u64,
    /// Whether it is followed at once by another heading, so that later ones are within it too.
    is_grouped: bool,
}

#[derive(Default)]
struct List<'a> {
    contents: Contents,
    has_choice: bool,
    main: Option<(usize, ListHeading<'a>)>,
    /// How the headings of usual categories are marked.
    category_marks: std::collections::HashSet<&'a str>,
    /// The cards so far that are not outside the main deck.
    main_cards: u64,
    /// Whether the main deck's heading has cards directly under it.
    main_is_filled: bool,
    /// The section within the main deck that the current cards are in, or else the one outside it.
    category: Option<(&'a str, Zone)>,
    aside: Option<OpenHeading<'a>>,
    /// The heading that tags the current cards.
    tagging: Option<OpenHeading<'a>>,
    has_headings: bool,
    has_cards_since_heading: bool,
    after_gap: bool,
    /// Whether the latest block has only cards that are marked as outside the main deck.
    block_is_outside: bool,
    /// Where in the entries each block starts that follows another with no heading of its own.
    blocks: Vec<usize>,
}

impl<'a> List<'a> {
    fn add_heading(&mut self, heading: ListHeading<'a>, line: usize, starts_block: bool) {
        let open =
            |zone| Some(OpenHeading { heading, zone, line, cards: 0, lines: 0, is_grouped: false });
        // A section that may lie outside the deck can begin with a type of card.
        let is_opening = self.tagging.is_some_and(|it| it.cards == 0 && it.heading.mark != "//");
        let group = self.category.filter(|&(_, zone)| is_opening && zone == Zone::Doubtful);
        (self.has_headings, self.has_cards_since_heading, self.after_gap) = (true, false, false);
        self.end_tagging();
        match (heading::zone(heading.text), self.aside.filter(|it| !self.ends(it, heading.mark))) {
            (Some(zone), _) => self.enter(open(zone).filter(|_| zone != Zone::Main)),
            (None, Some(aside)) => {
                let is_grouped = aside.is_grouped || aside.cards == 0;
                (self.aside, self.tagging) =
                    (Some(OpenHeading { is_grouped, ..aside }), open(aside.zone));
            }
            (None, None) => {
                let zone = self.zone(heading, line, starts_block);
                self.enter(open(zone).filter(|_| zone == Zone::Other));
                self.category = group.filter(|_| zone == Zone::Main).or(Some((heading.text, zone)));
                self.tagging = open(zone);
            }
        }
        if self.aside.is_none() {
            self.blocks.clear();
        }
    }

    /// Whether a heading that names no zone is a category of the main deck, or stands beside it.
    fn zone(&self, heading: ListHeading, line: usize, starts_block: bool) -> Zone {
        let ListHeading { text, mark, .. } = heading;
        let (main_line, main) = match self.main {
            _ if heading::names_types(text) => return Zone::Main,
            // After cards with no heading, it may be the sideboard of any language.
            None if self.main_is_filled && starts_block && !heading::is_category(text) => {
                return Zone::Doubtful;
            }
            None => return if self.has_choice { Zone::Doubtful } else { Zone::Main },
            Some(main) => main,
        };
        let (is_level, has_like_category) = (mark == main.mark, self.category_marks.contains(mark));
        let is_beside = match main.count {
            // Deck sites write `//Main` as one category among others.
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
    fn ends(&self, aside: &OpenHeading, mark: &str) -> bool {
        let (is_level, is_first) = (mark == aside.heading.mark, self.main_cards == 0);
        match aside.heading.count {
            _ if aside.zone == Zone::Other && is_level => aside.cards > 0 && !aside.is_grouped,
            Some(stated) => aside.cards >= stated || aside.cards > 0 && is_first,
            None => {
                aside.cards > 0
                    && (aside.zone.is_leader() || is_first || is_level && !aside.is_grouped)
            }
        }
    }

    fn enter(&mut self, aside: Option<OpenHeading<'a>>) {
        self.end_tagging();
        (self.aside, self.category) = (aside, None);
    }

    fn end_tagging(&mut self) {
        if let Some(OpenHeading { heading, line, cards, lines, .. }) = self.tagging.take()
            && let Some(stated) = heading.count.filter(|stated| ![cards, lines].contains(stated))
            && self.contents.notices.len() < MOST_NOTICES
        {
            let (text, cards) = (quoted(heading.text), counted(cards, "card"));
            let notice = format!("line {line}: {text} says {stated}, but has {cards} under it");
            self.contents.notices.push(notice);
        }
    }

    fn add_card(&mut self, mut entry: CardEntry, meter: &Meter) -> Result<()> {
        self.has_cards_since_heading = true;
        self.has_headings |= entry.zone == Zone::Sideboard;
        for open in
            self.aside.iter_mut().chain(self.tagging.as_mut().filter(|_| entry.zone == Zone::Main))
        {
            (open.cards, open.lines) = (open.cards + entry.count, open.lines + 1);
        }
        entry.tags.splice(..0, self.tagging.map(|it| it.heading.text.into()));
        let (section, zone) = match (self.aside, self.category, self.main) {
            _ if entry.zone != Zone::Main => ("", entry.zone),
            (Some(aside), ..) => (aside.heading.text, aside.zone),
            (.., None) if !entry.section.is_empty() => (&*entry.section, Zone::Main),
            (_, Some(category), _) => category,
            (.., Some((line, _))) if entry.line < line => ("untitled", Zone::Doubtful),
            (.., main) => {
                self.main_is_filled = true;
                (main.map_or("", |(_, main)| main.text), Zone::Main)
            }
        };
        self.block_is_outside = !zone.is_inside() && (self.block_is_outside || self.after_gap);
        if zone.is_inside() && std::mem::take(&mut self.after_gap) && self.main_cards > 0 {
            self.blocks.push(self.contents.entries.len());
        }
        self.main_cards += if zone.is_inside() { entry.count } else { 0 };
        self.contents.entries.push(CardEntry { section: section.into(), zone, ..entry });
        meter.hold_more(self.contents.entries.last().map_or(0, CardEntry::bytes))
    }

    fn finish(mut self, meter: &Meter) -> Result<Contents> {
        self.end_tagging();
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
        // With no headings, a last block is a sideboard.
        let has_last_block = !self.has_headings && !self.block_is_outside;
        let mut doubt =
            |entry: &CardEntry, reading| doubts.push(Doubt::new(entry.line, &entry.name, reading));
        if let Some(start) = self.blocks.pop_if(|_| has_last_block) {
            doubt(&entries[start], LAST_BLOCK);
            let block = entries[start..].iter_mut().filter(|entry| entry.zone.is_inside());
            block.for_each(|entry| entry.put("", Zone::Sideboard));
        }
        let block = self.blocks.last().map(|&start| &entries[start]);
        if let Some(first) = block.filter(|it| !has_sideboard && it.zone == Zone::Main) {
            doubt(first, BLOCK);
        }
        // A first or last line such as `60 cards` is no card if the others add up to it.
        let main = || entries.iter().enumerate().filter(|(_, entry)| entry.zone.is_inside());
        let is_total = |(_, entry): &(usize, &CardEntry)| {
            ["cards", "total", "total cards", "cards total"].contains(&fold(&entry.name).as_str())
                && entry.count > 0
                && 2 * entry.count == total(main().map(|(_, entry)| entry))
        };
        let ends = main().next().into_iter().chain(main().next_back());
        if let Some(index) = ends.filter(is_total).map(|(index, _)| index).next() {
            doubt(&entries.remove(index), "the deck's total, and left out");
        }
        doubts::refuse_spaced_card(entries)?;
        doubts::settle_codes(entries, meter).map(|()| self.contents)
    }
}
