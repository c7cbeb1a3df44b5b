//! The columns of a table that say which part of the deck a row is in.

use lazy_regex::regex_captures;

use super::cell;
use super::entry::{CardEntry, Contents, on_line};
use super::heading::{self, Zone};
use crate::budget::Meter;
use crate::error::{Error, Result};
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
    let is_main = |text: &str| heading::zone(text) == Some(Zone::Main);
    for (column, name) in columns.iter().enumerate() {
        let cells = || entries.iter().map(|entry| entry.cells[column].as_str());
        // Where a column marks the main deck, its other words may lie beside it.
        let (kind, marks_main) = (kind(name, cells()), cells().any(is_main));
        for entry in entries.iter_mut() {
            meter.spend(5000)?;
            let text = entry.cells[column].clone();
            let Some(kind) = kind else {
                if heading::may_be_outside(if flag(&text) == Some(true) { name } else { &text })
                    || marks_main && !cell::is_blank(&text) && !is_main(&text)
                {
                    let reading = "a card of the deck; to leave a row out, write `sideboard` in a \
                                   column `board`";
                    entry.doubt(&format!("{name}: {text}"), reading);
                }
                continue;
            };
            entry.cells[column].clear();
            let BoardColumn::Flag(zone) = kind else {
                add_labels(entry, cell::tags(&text), kind == BoardColumn::Board, marks_main);
                continue;
            };
            let fault = || {
                format!(
                    "{} in the column {} is neither yes nor no; write one of them",
                    quoted(&text),
                    quoted(name)
                )
            };
            if flag(&text).ok_or_else(|| on_line(entry.line)(Error::bad_input(fault())))? {
                (entry.section, entry.zone) = (String::new(), zone);
            }
        }
    }
    Ok(())
}

fn add_labels(entry: &mut CardEntry, mut labels: Vec<String>, is_board: bool, marks_main: bool) {
    let zone = labels.iter().find_map(|label| outside(label));
    labels.retain(|label| heading::zone(label).is_none());
    match (zone, labels.first()) {
        (Some(zone), _) => (entry.section, entry.zone) = (String::new(), zone),
        (_, Some(label)) if entry.zone.is_inside() && (is_board || entry.section.is_empty()) => {
            let is_doubtful = is_board || marks_main && !heading::names_types(label);
            (entry.section, entry.zone) =
                (label.clone(), if is_doubtful { Zone::Doubtful } else { Zone::Main });
        }
        _ => {}
    }
    entry.tags.splice(..0, labels.into_iter().filter(|_| !is_board));
}

/// `None` for an ordinary column.
fn kind<'a>(name: &str, mut cells: impl Iterator<Item = &'a str>) -> Option<BoardColumn> {
    let name = fold(&name.replace(['_', '-'], " "));
    let (_, verb, name) = regex_captures!(r"^(is |in )?(.*?)\?*$", &name)?;
    let is_text = |text| !cell::is_blank(text) && cell::plain_number(text).is_none();
    match name {
        _ if !verb.is_empty() => outside(name).map(BoardColumn::Flag),
        "board" | "zone" => cells.any(is_text).then_some(BoardColumn::Board),
        "section" | "category" | "categories" => {
            cells.any(is_text).then_some(BoardColumn::Category)
        }
        "sideboarded" => Some(BoardColumn::Flag(Zone::Sideboard)),
        // Under a bare `Sideboard`, a 1 may be the number of further copies.
        _ => outside(name)
            .filter(|_| cells.all(|it| !it.contains('1') && flag(it).is_some()))
            .map(BoardColumn::Flag),
    }
}

fn outside(word: &str) -> Option<Zone> {
    heading::zone(word).filter(|&zone| zone != Zone::Main)
}

fn flag(text: &str) -> Option<bool> {
    let is_yes = is_among("yes y true x 1 1.0 是", &fold(text));
    (is_yes || is_among("no n false 0 0.0 否", &fold(text)) || cell::is_blank(text))
        .then_some(is_yes)
}
