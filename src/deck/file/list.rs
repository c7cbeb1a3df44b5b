//! Which heading each card is under, and whether that is part of the main deck.

use std::collections::HashSet;

use super::doubts;
use super::entry::{CardEntry, Contents, Doubt, total};
use super::heading::{Item, ListHeading};
use super::outline::{self, ListLine};
use super::zone::{self, Zone};
use crate::base::error::{Error, Result};
use crate::budget::Meter;
use crate::deck::limits;
use crate::input::{counted, quoted};

/// The most cards in a sideboard, and the sizes that games give a main deck.
const SIDEBOARD: u64 = 15;
const USUAL_SIZES: [u64; 6] = [40, 50, 60, 98, 99, 100];
const LAST_BLOCK: &str = "the start of a sideboard; if it is none, start the list with `Deck`";

/// Reads a deck list. `has_choice` says that sections were asked for.
pub(super) fn read(text: &str, has_choice: bool, meter: &Meter) -> Result<Contents> {
    let text = outline::in_usual_form(text, meter)?;
    let (lines, doubts) = outline::lines(&text, has_choice, meter)?;
    refuse_wrong_totals(&lines, meter)?;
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
        headings.filter(|it| zone::is_category(it.text)).map(|it| it.mark).collect();
    list.contents.has_main_heading = list.main.is_some();
    let counted =
        (0..lines.len()).filter(|&at| lines[at].heading().is_some_and(|it| it.count.is_some()));
    counted.into_iter().try_for_each(|at| refuse_miscount(&lines, at, meter))?;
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
    list.finish()
}

/// The number of a heading counts the cards or the lines of its section, or of several that it
/// groups. That of the main deck may count a commander too.
fn refuse_miscount(lines: &[ListLine], at: usize, meter: &Meter) -> Result<()> {
    let Some(ListHeading { text, count: Some(stated), .. }) = lines[at].heading() else {
        return Ok(());
    };
    let (named, mut sums, mut block) = (zone::zone(text), [0u64; 3], None);
    let above = total(lines[..at.min(10)].iter().filter_map(ListLine::card));
    let is_group = named.is_some() || lines.get(at + 1).is_some_and(|it| it.card().is_none());
    for next in lines[at + 1..].iter().map(Some).chain([None]) {
        meter.spend(100)?;
        let fits = sums.contains(&stated) || named == Some(Zone::Main) && sums[0] + above == stated;
        let heading = next.and_then(ListLine::heading);
        let ends_leader =
            next.is_none_or(|it| it.starts_block && named.is_some_and(Zone::is_leader));
        if fits && (ends_leader || heading.is_some()) {
            return Ok(());
        } else if heading.is_some_and(|it| !is_group || zone::zone(it.text).is_some()) {
            break;
        } else if let Some((line, card)) = next.and_then(|it| Some((it, it.card()?))) {
            block = block.or((fits && line.starts_block).then_some(line.number));
            let inside = if card.zone == Zone::Main { card.count } else { 0 };
            sums = [sums[0] + card.count, sums[1] + inside, sums[2] + 1];
        }
    }
    let fault = match block {
        Some(_) => "and they end above this line; give this block a heading, or remove it".into(),
        None => format!(
            "but has {} under it; mend the cards, or remove the number",
            counted(sums[0], "card")
        ),
    };
    Err(Error::bad_input(format!("{} says {stated}, {fault}", quoted(text)))
        .on_line(block.unwrap_or(lines[at].number)))
}

/// A total counts the cards of the whole list or of some blocks in a row, with or without those
/// that their own lines put outside the main deck. A list that was cut short is caught here.
fn refuse_wrong_totals(lines: &[ListLine], meter: &Meter) -> Result<()> {
    let (mut sums, mut edges) = ([0u64; 2], [vec![0], vec![0]]);
    for (at, line) in lines.iter().enumerate() {
        let Some(card) = line.card() else { continue };
        let inside = if card.zone == Zone::Main { card.count } else { 0 };
        sums = [sums[0] + card.count, sums[1] + inside];
        if lines.get(at + 1).is_none_or(|next| next.starts_block || next.card().is_none()) {
            edges.iter_mut().zip(sums).for_each(|(edges, sum)| edges.push(sum));
        }
    }
    for line in lines {
        let Item::Total(stated) = line.item else { continue };
        meter.spend(100 * edges[0].len())?;
        let has_span = |edges: &Vec<u64>| {
            edges.iter().any(|start| edges.binary_search(&start.saturating_add(stated)).is_ok())
        };
        if !edges.iter().any(has_span) {
            let cards = counted(sums[0], "card");
            let fault = format!(
                "the total is {stated}, but the list has {cards}; mend the cards, or remove the total"
            );
            return Err(Error::bad_input(fault).on_line(line.number));
        }
    }
    Ok(())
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
        let named = zone::zone(heading.text);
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
        // At the top, `Burn Deck` may be the list's own name, and `Tokens` may be a category.
        let is_title =
            self.main.is_none() && self.main_cards == 0 && zone::joined(text).ends_with("deck");
        let may_be_category =
            zone::joined(text) == "tokens" && (mark == "//" || self.category_marks.contains(mark));
        let (main_line, main) = match self.main {
            _ if zone::names_types(text) => return Zone::Main,
            _ if is_title => return Zone::Doubtful,
            _ if may_be_category
                && self.main.is_none_or(|it| it.1.mark != mark || mark == "//") =>
            {
                return Zone::Unsure;
            }
            _ if zone::is_elsewhere(text) => return Zone::Other,
            None if zone::may_be_elsewhere(text) => return Zone::Unsure,
            None if !self.has_choice && zone::is_category(text) => return Zone::Main,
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
            _ if zone::is_category(text) => false,
            _ if line < main_line => !has_like_category || self.main_cards == 0,
            _ => !has_like_category && is_level && self.main_is_filled,
        };
        match (is_beside, zone::may_be_elsewhere(text)) {
            (true, _) => Zone::Other,
            (_, true) => Zone::Unsure,
            _ => Zone::Doubtful,
        }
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
        if zone.is_inside() {
            let starts_block = std::mem::take(&mut self.after_gap) && self.main_cards > 0;
            self.blocks.extend(starts_block.then_some(self.contents.entries.len()));
            self.main_cards = self.main_cards.saturating_add(entry.count);
        }
        self.contents.entries.push_mut(CardEntry { section: section.into(), zone, ..entry })
    }

    fn finish(mut self) -> Result<Contents> {
        let Contents { entries, doubts, .. } = &mut self.contents;
        // Where some lines say `[Main]`, the tag of another may name a section beside it.
        let is_marked = |entry: &CardEntry| zone::zone(&entry.section) == Some(Zone::Main);
        if self.main.is_none() && entries.iter().any(is_marked) {
            for entry in entries.iter_mut().filter(|it| it.zone == Zone::Main && !is_marked(it)) {
                if let Some(tag) = entry.tags.first().cloned() {
                    entry.put(&tag, Zone::Doubtful);
                }
            }
        }
        let Some(&start) =
            self.blocks.last().filter(|_| entries.iter().all(|it| it.zone != Zone::Sideboard))
        else {
            return Ok(self.contents);
        };
        let [main, last] = [&entries[..start], &entries[start..]]
            .map(|it| total(it.iter().filter(|it| it.zone.is_inside())));
        let (is_usual, is_bare) = (USUAL_SIZES.contains(&main), entries[start].section.is_empty());
        let is_plain =
            last <= SIDEBOARD && last < main && (is_usual || !USUAL_SIZES.contains(&(main + last)));
        let CardEntry { line, name, .. } = &entries[start];
        if !self.has_headings && (self.has_choice || is_plain && self.blocks.len() == 1) {
            doubts.push(Doubt::new(*line, name, LAST_BLOCK));
            let block = entries[start..].iter_mut().filter(|entry| entry.zone.is_inside());
            block.for_each(|entry| entry.put("", Zone::Sideboard));
        } else if !self.has_choice
            && (is_bare
                || is_plain
                    && (is_usual || last == SIDEBOARD)
                    && !USUAL_SIZES.contains(&(main + last)))
        {
            let fault = "starts a block that may be a sideboard; head it `Sideboard`, or if it is none remove the empty lines";
            return Err(Error::bad_input(format!("{} {fault}", quoted(name))).on_line(*line));
        }
        Ok(self.contents)
    }
}
