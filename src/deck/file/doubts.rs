//! What a file leaves open: the rest of it settles that, or a notice says how it was read.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use lazy_regex::{regex_captures, regex_is_match};

use super::card_line::spaced_card;
use super::entry::{CardEntry, on_line};
use super::heading::names_types;
use crate::budget::Meter;
use crate::deck::playing;
use crate::error::{Error, Result};
use crate::input::{fold, listed, quoted};

pub(super) const SET: &str = "a set, and dropped; a tag starts with `#`";
const PRINTING: &str = "a printing of an earlier card; to keep it apart, write `ABC-12`";
const OWN_CARD: &str = "a card of its own; if it is a printing of an earlier one, drop their codes";
/// It marks a line such as `10 S`, which is refused or else read in silence.
pub(super) const SPACED: &str = "several cards";

/// A part of a line that could be read in another way.
pub(super) struct Doubt {
    line: usize,
    part: String,
    /// To follow "is read as", with the way to have it read otherwise.
    reading: &'static str,
}

impl Doubt {
    pub fn new(line: usize, part: &str, reading: &'static str) -> Self {
        Self { line, part: part.into(), reading }
    }
}

/// One for each kind of doubt.
pub(super) fn notices<'a>(doubts: impl Iterator<Item = &'a Doubt>) -> Vec<String> {
    let mut kinds = IndexMap::<_, (usize, IndexSet<&str>)>::new();
    for Doubt { line, part, reading } in doubts {
        kinds.entry(reading).or_insert((*line, IndexSet::new())).1.insert(part);
    }
    let notice = |(reading, (line, parts)): (_, (usize, IndexSet<&str>))| {
        let others = listed(&Vec::from_iter(parts.iter().skip(1).map(|part| quoted(part))));
        let others = if parts.len() > 1 { format!(" (likewise {others})") } else { others };
        format!("line {line}: {} is read as {reading}{others}", quoted(parts[0]))
    };
    kinds.into_iter().map(notice).collect()
}

/// `10 S` is no sure count among playing cards, or where every line is like it.
pub(super) fn refuse_spaced_card(entries: &[CardEntry]) -> Result<()> {
    let main = || entries.iter().filter(|entry| entry.zone.is_inside());
    let is_spaced = |entry: &&CardEntry| entry.doubts.iter().any(|it| it.reading == SPACED);
    let Some(CardEntry { line, count, name, .. }) = main().find(is_spaced).filter(|_| {
        main().all(|entry| entry.name.len() == 1 && is_spaced(&entry))
            || main().any(|entry| playing::card(&fold(&entry.name)).is_some())
    }) else {
        return Ok(());
    };
    let card = spaced_card(&format!("{count} {name}")).unwrap_or_default();
    let advice = format!("write `{card}` or `{count}x {name}`");
    let fault = format!("`{count} {name}` may be one playing card or {count} cards; {advice}");
    Err(on_line(*line)(Error::bad_input(fault)))
}

/// Settles the codes after the names in a list. `[ETB]` is a tag if the list has that tag
/// elsewhere. `ABC 12` is a printing if most lines end so, unless it numbers cards as `Uno RED 1`
/// and `Uno RED 2` do. Only a list that goes by types of card has two printings in one set.
pub(super) fn settle_codes(entries: &mut [CardEntry], meter: &Meter) -> Result<()> {
    let (mut tags, mut printings) = (HashSet::new(), 0);
    let (mut numbers, mut is_numbered) = (HashMap::new(), false);
    for entry in entries.iter().filter(|entry| entry.zone.is_inside()) {
        meter.spend(entry.steps())?;
        tags.extend(entry.tags.iter().map(|tag| fold(tag)));
        let printing = without_printing(&entry.name);
        printings += if printing.is_some() { 1 } else { -1 };
        let set =
            printing.and(entry.name.rsplit_once(' ')).filter(|_| !names_types(&entry.section));
        is_numbered |=
            set.is_some_and(|(set, number)| *numbers.entry(set).or_insert(number) != number);
    }
    let mut firsts = HashMap::new();
    for entry in entries {
        meter.spend(entry.steps())?;
        let is_tag = |it: &mut Doubt| it.reading == SET && tags.contains(&fold(&it.part));
        entry.tags.extend(entry.doubts.extract_if(.., is_tag).map(|it| it.part));
        // No category looks like `M10` or `2X2`.
        let is_set = |code: &str| code.len() == 3 && code.contains(char::is_numeric);
        entry.doubts.retain(|it| it.reading != SPACED && !(it.reading == SET && is_set(&it.part)));

        let name = entry.name.clone();
        // Some games give a code such as `ABC-012` to a printing, and others to a card.
        let numbered = regex_captures!(r"^(.*) [(\[]?[A-Z][A-Z0-9]*-[A-Z0-9-]*[0-9][)\]]?$", &name);
        let (bare, folded) = (without_printing(&name), fold(&name));
        entry.name.truncate(bare.filter(|_| printings > 0 && !is_numbered).unwrap_or(&name).len());
        let stem = fold(bare.or(numbered.map(|(_, stem)| stem)).unwrap_or(&name));
        let (first, kept) = firsts.entry(stem).or_insert((folded.clone(), fold(&entry.name)));
        let is_merged = *kept == fold(&entry.name);
        if *first != folded && !(is_merged && names_types(&entry.section)) {
            entry.doubt(&name, if is_merged { PRINTING } else { OWN_CARD });
        }
    }
    Ok(())
}

/// The name before `ABC 12` or `PR-SV TG12`.
fn without_printing(name: &str) -> Option<&str> {
    let (_, name, set) =
        regex_captures!(r"^(.*?) +([A-Z0-9-]{3,7}) +[A-Za-z]*[0-9]+[A-Za-z]*(?: PH)?$", name)?;
    regex_is_match!("[A-Z]", set).then_some(name)
}
