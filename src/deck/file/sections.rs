//! Which sections of a deck file are shuffled in.

use indexmap::IndexMap;

use super::entry::{CardEntry, Contents, total};
use super::heading::{self, Zone, joined};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::input::{counted, listed, quoted};
use crate::setting::SECTIONS;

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
    contents.entries.retain(|entry| entry.count > 0);
    for entry in &mut contents.entries {
        meter.spend(entry.steps())?;
        let is_usual = wanted.is_empty() && entry.zone.is_inside();
        let (cards, _) = all.entry(section(entry)).or_insert((0, is_usual));
        *cards = cards.saturating_add(entry.count);
        let mut tags = entry.tags.iter().filter(|_| is_usual && entry.zone == Zone::Main);
        if let Some(tag) = tags.find(|tag| heading::may_be_outside(tag)).cloned() {
            let reading = "a tag, and its cards are shuffled in; remove any that should not be";
            entry.doubt(&tag, reading);
        }
    }
    let list = |all: &IndexMap<(String, Zone), (u64, bool)>, kept: &[bool]| {
        let sections = all.iter().filter(|(_, (_, is_kept))| kept.contains(is_kept));
        let names = sections
            .map(|(it, (cards, _))| format!("{} ({})", quoted(&it.0), counted(cards, "card")));
        listed(&Vec::from_iter(names))
    };
    let is_grouped = !all.keys().any(|(name, _)| heading::zone(name) == Some(Zone::Main));
    for name in wanted.iter().filter(|_| !contents.entries.is_empty()) {
        let (key, named, mut is_found) = (joined(name), heading::zone(name), false);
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
