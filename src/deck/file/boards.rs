//! The columns of a table that say which part of the deck a row is in.

use lazy_regex::regex_captures;

use super::cell;
use super::entry::{CardEntry, Contents};
use super::zone::{self, Zone};
use crate::base::error::{Error, Result};
use crate::budget::Meter;
use crate::input::{fold, is_among, quoted};

#[derive(Clone, Copy, PartialEq)]
enum BoardColumn {
    /// Holds parts, such as `Sideboard`.
    Board,
    /// Holds parts and tags, as the headings of a list do.
    Category,
    /// Holds yes or no, as `Sideboarded` does.
    Flag(Zone),
}

/// Gives each row its section, and empties the cells that say it.
pub(super) fn place(Contents { entries, columns, .. }: &mut Contents, meter: &Meter) -> Result<()> {
    let is_main = |text: &str| zone::zone(text) == Some(Zone::Main);
    for (column, name) in columns.iter().enumerate() {
        let cells = || entries.iter().map(|entry| entry.cells[column].as_str());
        // Where a column marks the main deck, its other words may lie beside it.
        let marks_main = cells().any(is_main);
        let kind = kind(name, cells(), marks_main);
        for entry in entries.iter_mut() {
            meter.spend(5000)?;
            let text = std::mem::take(&mut entry.cells[column]);
            let (is_set, part) = (flag(&text), || format!("{name}: {text}"));
            let fault =
                || Error::bad_input(quoted(&part()) + " is neither yes nor no; write one of them");
            match kind {
                Some(BoardColumn::Flag(zone)) => {
                    if is_set.ok_or_else(|| fault().on_line(entry.line))? {
                        entry.put("", zone);
                    }
                }
                Some(kind) => add_labels(entry, &text, kind == BoardColumn::Board, marks_main),
                None => {
                    let is_beside = marks_main && !cell::is_blank(&text) && !is_main(&text);
                    let word = if is_set == Some(true) { name } else { &text };
                    if entry.zone.is_inside() && (is_beside || zone::is_elsewhere(word)) {
                        let is_plain = is_set.is_none() && outside(word) == Some(Zone::Sideboard);
                        entry.put(word, if is_plain { Zone::Sideboard } else { Zone::Unsure });
                    }
                    entry.cells[column] = text;
                }
            }
        }
    }
    Ok(())
}

fn add_labels(entry: &mut CardEntry, text: &str, is_board: bool, marks_main: bool) {
    let mut labels = cell::tags(text);
    entry.is_placed |= is_board && zone::zone(text) == Some(Zone::Main);
    let zone = labels.iter().find_map(|label| outside(label));
    labels.retain(|label| zone::zone(label).is_none());
    match (zone, labels.first()) {
        (Some(zone), _) => entry.put("", zone),
        (_, Some(label)) if entry.zone.is_inside() && (is_board || entry.section.is_empty()) => {
            let inside =
                if marks_main && !zone::names_types(label) { Zone::Doubtful } else { Zone::Main };
            entry.put(
                label,
                if is_board { if marks_main { Zone::Other } else { Zone::Unsure } } else { inside },
            );
        }
        _ => {}
    }
    entry.tags.splice(..0, labels.into_iter().filter(|_| !is_board));
}

/// `None` for an ordinary column.
fn kind<'a>(
    name: &str,
    mut cells: impl Iterator<Item = &'a str>,
    marks_main: bool,
) -> Option<BoardColumn> {
    let name = fold(&name.replace(['_', '-'], " "));
    let (_, verb, name) = regex_captures!(r"^(is |in )?(.*?)\?*$", &name)?;
    let is_text = |text| !cell::is_blank(text) && cell::plain_number(text).is_none();
    // Under a bare `Sideboard`, a 1 may be the number of further copies.
    let is_word = |text: &str| !text.contains('1') && flag(text).is_some();
    match name {
        _ if !verb.is_empty() => outside(name).map(BoardColumn::Flag),
        "board" | "zone" => cells.any(is_text).then_some(BoardColumn::Board),
        "deck" => marks_main.then_some(BoardColumn::Board),
        "section" | "category" | "categories" => {
            cells.any(is_text).then_some(BoardColumn::Category)
        }
        "sideboarded" => Some(BoardColumn::Flag(Zone::Sideboard)),
        _ => outside(name).filter(|_| cells.all(is_word)).map(BoardColumn::Flag),
    }
}

fn outside(word: &str) -> Option<Zone> {
    zone::zone(word).filter(|&zone| zone != Zone::Main)
}

fn flag(text: &str) -> Option<bool> {
    let word = fold(text);
    let is_yes = is_among("yes y true x 1 1.0 ja wahr oui vrai sí verdadero 是", &word);
    let is_no = is_among("no n false 0 0.0 nein falsch non faux falso 否", &word);
    (is_yes || is_no || cell::is_blank(text)).then_some(is_yes)
}
