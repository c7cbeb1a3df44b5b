//! Which sections of a deck file are shuffled in.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::entry::{CardEntry, Contents, total};
use super::zone::{self, Zone, joined};
use crate::base::error::{Error, Result};
use crate::base::setting::SECTIONS;
use crate::budget::Meter;
use crate::deck::playing;
use crate::input::{counted, fold, listed, printable, quoted};

/// Keeps the cards of the sections that are `wanted`, or else those of the main deck. Unless that
/// is plainly all of them, a notice names the sections.
pub(super) fn keep(contents: &mut Contents, wanted: &[String], meter: &Meter) -> Result<()> {
    let section = |entry: &CardEntry| match (entry.section.as_str(), entry.zone) {
        ("", Zone::Main) => ("Deck".to_owned(), Zone::Main),
        ("", zone) => (format!("{zone:?}"), zone),
        (name, zone) => (name.to_owned(), zone),
    };
    // The cards of each, and whether it is kept.
    let mut all = IndexMap::<_, (u64, bool)>::new();
    let mut absent = Vec::from_iter(contents.entries.extract_if(.., |entry| entry.count == 0));
    // A row with no copies must not add a rank or a suit, or spoil a column.
    absent.retain(|it| {
        it.zone.is_inside() && it.rank.is_none() && it.suit.is_none() && it.cells.is_empty()
    });
    absent.retain(|it| playing::card(&fold(&it.name)).is_none());
    // A list's own name, such as `Burn Deck`, heads all its cards.
    let inside = contents.entries.iter().filter(|it| it.zone.is_inside()).map(|it| &it.section);
    let is_one_section = inside.collect::<HashSet<_>>().len() == 1;
    for entry in &mut contents.entries {
        meter.spend(entry.steps())?;
        // `Tokens` is also what builders tag the cards that make them.
        let is_zone = |tag: &&String| {
            zone::is_elsewhere(tag) && (joined(tag) != "tokens" || **tag == entry.section)
        };
        let stays = entry.is_placed || entry.zone == Zone::Doubtful && is_one_section;
        if let Some(tag) =
            entry.tags.iter().find(is_zone).filter(|_| entry.zone.is_inside() && !stays).cloned()
        {
            entry.put(&tag, zone::zone(&tag).unwrap_or(Zone::Unsure));
        }
        let (cards, _) =
            all.entry(section(entry)).or_insert((0, wanted.is_empty() && entry.zone.is_inside()));
        *cards = cards.saturating_add(entry.count);
    }
    if wanted.is_empty() {
        refuse_open(contents)?;
    }
    let list = |all: &IndexMap<(String, Zone), (u64, bool)>, kept: &[bool]| {
        let sections = all.iter().filter(|(_, (_, is_kept))| kept.contains(is_kept));
        let names = sections
            .map(|(it, (cards, _))| format!("{} ({})", quoted(&it.0), counted(cards, "card")));
        listed(&Vec::from_iter(names))
    };
    let is_grouped = !all.keys().any(|(name, _)| zone::zone(name) == Some(Zone::Main));
    for name in wanted.iter().filter(|_| !contents.entries.is_empty()) {
        let (key, named, mut is_found) = (joined(name), zone::zone(name), false);
        for ((name, zone), (_, is_kept)) in &mut all {
            meter.spend(1000)?;
            // A main deck with no cards of its own is all its categories.
            let zone = if is_grouped && zone.is_inside() { Zone::Main } else { *zone };
            if named == Some(zone) || joined(name) == key {
                (*is_kept, is_found) = (true, true);
            }
        }
        if !is_found {
            let (name, all) = (quoted(name), list(&all, &[true, false]));
            let message =
                format!("there are no cards in a section {name}; give {SECTIONS} some of {all}");
            return Err(Error::bad_input(message));
        }
    }
    contents.entries.retain(|entry| all[&section(entry)].1);
    let (kept, left) = (list(&all, &[true]), list(&all, &[false]));
    if kept.is_empty() && !left.is_empty() {
        let fault = format!("there are no cards to shuffle outside {left}; put `Deck` above");
        return Err(Error::bad_input(format!("{fault} the main deck, or give {SECTIONS}")));
    }
    contents.entries.extend(absent);
    let is_unsure = all.keys().any(|(_, zone)| matches!(zone, Zone::Doubtful | Zone::Other));
    let left = if left.is_empty() { left } else { format!(", and left out {left}") };
    let advice = format!("; to choose the sections, name them with {SECTIONS}");
    let main = format!("the main deck ({})", counted(total(&contents.entries), "card"));
    contents.notices.extend(match () {
        _ if !wanted.is_empty() => Some(format!("shuffled in {kept}{left}")),
        _ if is_unsure => Some(format!("shuffled in {kept}{left}{advice}")),
        _ => (!left.is_empty()).then(|| format!("shuffled in {main}{left}")),
    });
    Ok(())
}

/// Refuses a file that leaves it open which cards are the main deck.
fn refuse_open(Contents { entries, has_main_heading, .. }: &Contents) -> Result<()> {
    let choice = |names: &str| SECTIONS.set_to(format!("Deck{names}"));
    if let Some(CardEntry { line, section, .. }) = entries.iter().find(|it| it.zone == Zone::Unsure)
    {
        let (name, with, without) =
            (quoted(section), choice(&format!(", {}", printable(section))), choice(""));
        let fault =
            format!("{name} may lie outside the deck; give {without} to leave it out, or {with}");
        return Err(Error::bad_input(fault).on_line(*line));
    }
    let main = || entries.iter().filter(|it| it.zone.is_inside() && it.rank.is_none());
    let is_marked = |it: &CardEntry| {
        it.is_placed || it.zone == Zone::Commander || zone::zone(&it.section) == Some(Zone::Main)
    };
    let singles = main().filter(|it| it.count == 1).count();
    if total(main()) == 100
        && singles >= 40
        && 5 * singles >= 4 * main().count()
        && !has_main_heading
        && !entries.iter().any(is_marked)
    {
        let fault = "100 nearly all single cards may include a commander; head it `Commander`";
        return Err(Error::bad_input(format!("{fault}, or to shuffle all give {}", choice(""))));
    }
    Ok(())
}
