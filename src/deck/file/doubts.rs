//! What a file leaves open: the rest of it settles that, or a notice says how it was read.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use lazy_regex::{regex, regex_captures};

use super::card_line::{COPIES, SET, spaced_card};
use super::entry::{CardEntry, Contents, Doubt, total};
use crate::base::error::{Error, Result};
use crate::budget::Meter;
use crate::deck::playing;
use crate::input::{fold, is_among, listed_quoted, quoted};

const PRINTING: &str = "a printing of an earlier card; to keep it apart, write `ABC-12`";
const OWN_CARD: &str = "a card of its own; if it is a printing of an earlier one, drop their codes";

/// One for each kind of doubt.
pub(super) fn notices<'a>(doubts: impl Iterator<Item = &'a Doubt>) -> Vec<String> {
    let mut kinds = IndexMap::<_, (usize, IndexSet<&str>)>::new();
    for Doubt { line, part, reading } in doubts {
        kinds.entry(reading).or_insert((*line, IndexSet::new())).1.insert(part);
    }
    let notice = |(reading, (line, parts)): (_, (usize, IndexSet<&str>))| {
        let others = listed_quoted(parts.iter().skip(1));
        let others = if parts.len() > 1 { format!(" (likewise {others})") } else { others };
        format!("line {line}: {} is read as {reading}{others}", quoted(parts[0]))
    };
    kinds.into_iter().map(notice).collect()
}

/// A first or last line such as `60 cards` is no card if the others add up to it.
pub(super) fn drop_total(Contents { entries, doubts, .. }: &mut Contents) {
    let main = || entries.iter().enumerate().filter(|(_, entry)| entry.zone.is_inside());
    let is_total = |(_, entry): &(usize, &CardEntry)| {
        ["cards", "total", "total cards", "cards total"]
            .contains(&fold(&entry.name).split(" (").next().unwrap_or(""))
            && entry.count > 0
            && 2 * entry.count == total(main().map(|(_, entry)| entry))
    };
    if let Some((index, entry)) = main().take(1).chain(main().next_back()).find(is_total) {
        doubts.push(Doubt::new(entry.line, &entry.name, "the deck's total, and left out"));
        entries.remove(index);
    }
}

/// Refuses a card whose name is like a total's, if the cards above it add up to its count.
pub(super) fn refuse_totals(entries: &[CardEntry], meter: &Meter) -> Result<()> {
    let (total, mut above) =
        (regex!(r"\b(?:total|size|karten|cart[ae]s)\b|[总総合小][计計]"), 0u64);
    for entry in entries {
        meter.spend(entry.steps())?;
        let name = fold(&entry.name);
        if above > 0 && total.is_match(&name) && (entry.count == above || name.contains("cards")) {
            let fault = "looks like a total; remove it, or if it is a card move it to the top";
            return Err(
                Error::bad_input(format!("{} {fault}", quoted(&entry.name))).on_line(entry.line)
            );
        }
        above = above.saturating_add(entry.count);
    }
    Ok(())
}

/// `10 S` is no sure count among playing cards, or where every line is like it. Nor are counts that
/// go up by one for the same name, as the ranks of a suit do.
pub(super) fn settle_counts(entries: &mut [CardEntry]) -> Result<()> {
    let is_next =
        |one: &CardEntry, next: &CardEntry| one.name == next.name && one.count + 1 == next.count;
    for run in entries.chunk_by_mut(is_next).filter(|run| run.len() > 2) {
        run[0].doubt(&format!("{} {}", run[0].count, run[0].name), COPIES);
    }
    let main = || {
        entries.iter().filter(|it| it.zone.is_inside() && playing::joker(&fold(&it.name)).is_none())
    };
    let spaced =
        |entry: &CardEntry| spaced_card(&entry.doubts.iter().find(|it| it.reading == COPIES)?.part);
    let Some((CardEntry { line, count, name, .. }, card)) =
        main().find_map(|it| Some((it, spaced(it)?)))
    else {
        return Ok(());
    };
    let is_unsure = main().all(|entry| entry.name.len() == 1 && spaced(entry).is_some())
        || main().any(|entry| playing::card(&fold(&entry.name)).is_some());
    let advice = format!("write `{card}` or `{count}x {name}`");
    let fault = format!("`{count} {name}` may be one playing card or {count} cards; {advice}");
    if is_unsure { Err(Error::bad_input(fault).on_line(*line)) } else { Ok(()) }
}

/// Settles the codes after the names in a list. `[ETB]` is a tag if the list has that tag elsewhere.
/// `ABC 12` is a printing if most lines end so, and the list is of Pokémon or has one name in two
/// sets. In other games, `Uno RED 1` and `Uno RED 2` show that it numbers cards.
pub(super) fn settle_codes(entries: &mut [CardEntry], meter: &Meter) -> Result<()> {
    let is_pokemon = |it: &CardEntry| {
        is_among("pokemon pokémon trainer energy", fold(&it.section).trim_end_matches('s'))
    };
    let (mut tags, mut codes) = (HashSet::new(), HashMap::new());
    let (mut printings, mut has_sign, mut is_numbered) = (0, false, false);
    for entry in entries.iter().filter(|entry| entry.zone.is_inside()) {
        meter.spend(entry.steps())?;
        tags.extend(entry.tags.iter().map(|tag| fold(tag)));
        let printing = without_printing(&entry.name);
        printings += if printing.is_some() { 1 } else { -1 };
        let Some((name, set, number)) = printing else { continue };
        let (first_set, first_number) = *codes.entry(name).or_insert((set, number));
        if is_pokemon(entry) || first_set != set {
            has_sign = true;
        } else {
            is_numbered |= first_number != number;
        }
    }
    let has_printings = printings > 0 && has_sign && !is_numbered;
    let mut firsts = HashMap::new();
    for entry in entries {
        meter.spend(entry.steps())?;
        let is_tag = |it: &mut Doubt| it.reading == SET && tags.contains(&fold(&it.part));
        entry.tags.extend(entry.doubts.extract_if(.., is_tag).map(|it| it.part));
        // No category looks like `M10` or `2X2`.
        let is_set = |code: &str| code.len() == 3 && code.contains(char::is_numeric);
        entry.doubts.retain(|it| it.reading != SET || !is_set(&it.part));

        let name = entry.name.clone();
        // Some games give a code such as `ABC-012` to a printing, and others to a card.
        let numbered = regex_captures!(r"^(.*) [(\[]?[A-Z][A-Z0-9]*-[A-Z0-9-]*[0-9][)\]]?$", &name);
        let (bare, folded) = (without_printing(&name).map(|(name, ..)| name), fold(&name));
        entry.name.truncate(bare.filter(|_| has_printings).unwrap_or(&name).len());
        let stem = fold(bare.or(numbered.map(|(_, stem)| stem)).unwrap_or(&name));
        let (first, kept) = firsts.entry(stem).or_insert((folded.clone(), fold(&entry.name)));
        let is_merged = *kept == fold(&entry.name);
        if *first != folded && !(is_merged && is_pokemon(entry)) {
            entry.doubt(&name, if is_merged { PRINTING } else { OWN_CARD });
        }
    }
    Ok(())
}

/// The name before `ABC 12`, `[ABC] 12` or `PR-SV TG12`, the set and the number.
fn without_printing(name: &str) -> Option<(&str, &str, &str)> {
    let (_, name, set, number) = regex_captures!(
        r"^(.*?) +\[?([A-Z0-9-]{2,7}|[A-Z][0-9][a-z]|Energy)\]? +([A-Za-z]*[0-9]+[A-Za-z]*)(?: PH)?$",
        name
    )?;
    // `R2 D2` is a name, and so is `Fire Energy 2`.
    let is_code = (set.len() > 2 || number.starts_with(char::is_numeric))
        && (set != "Energy" || name.ends_with(set));
    (is_code && set.contains(char::is_alphabetic)).then_some((name, set, number))
}
