//! The columns of a table that say which part of the deck a row is in.

use super::cell;
use super::heading::{self, Part};
use super::table::cell as cell_of;
use super::{Entry, left_out, on_line, total};
use crate::error::{Error, Result};
use crate::input::{Row, fold, quoted};

#[derive(Clone, Copy)]
enum Kind {
    /// Holds parts, such as `Sideboard`.
    Board,
    /// Holds parts and tags, as the headings of a list do.
    Category,
    /// Holds yes or no, as `Sideboarded` does.
    Flag(Part),
}

/// Drops the rows that have no copies or are outside the main deck, and tags the others with their
/// categories. The columns that it reads are taken from `columns`.
pub(super) fn keep_main_deck(
    cards: &mut Vec<(&Row, Entry)>,
    columns: &mut Vec<(usize, String)>,
) -> Result<Vec<String>> {
    cards.retain(|(_, entry)| entry.count > 0);
    let mut parts = vec![Part::Main; cards.len()];
    let mut doubts = Vec::new();
    for (column, name) in std::mem::take(columns) {
        let kind = kind(&name, cards.iter().map(|(row, _)| cell_of(row, column)));
        let mut marks = Vec::new();
        for (index, (row, entry)) in cards.iter_mut().enumerate() {
            let text = cell_of(row, column);
            let (part, is_doubtful) = read(kind, &name, text, entry).map_err(on_line(row.line))?;
            parts[index] = part.unwrap_or(parts[index]);
            marks.extend(is_doubtful.then_some((index, text)));
        }
        doubts.push((quoted(&name), kind, marks));
        columns.extend(kind.is_none().then_some((column, name)));
    }

    let mut notices = Vec::new();
    for outside in Part::OUTSIDE {
        let rows = cards.iter().zip(&parts).filter(|(_, part)| **part == outside);
        let count = total(rows.map(|((_, entry), _)| entry));
        notices.extend((count > 0).then(|| left_out(count, outside.name())));
    }
    for (name, kind, marks) in doubts {
        if let Some(&(index, text)) = marks.iter().find(|(index, _)| parts[*index] == Part::Main) {
            let place = if kind.is_some() { "there" } else { "in a column `board`" };
            notices.push(format!(
                "line {} has {} in the column {name}, but is shuffled in; to leave a row out, write `sideboard` {place}",
                cards[index].0.line,
                quoted(text)
            ));
        }
    }
    let mut parts = parts.into_iter();
    cards.retain(|_| parts.next() == Some(Part::Main));
    Ok(notices)
}

/// `None` for an ordinary column.
fn kind<'a>(name: &str, mut cells: impl Iterator<Item = &'a str>) -> Option<Kind> {
    let name = fold(&name.replace(['_', '-'], " "));
    let name = name.trim_end_matches('?');
    let is_text = |text| !cell::is_blank(text) && cell::plain_number(text).is_none();
    match name {
        "board" | "zone" => cells.any(is_text).then_some(Kind::Board),
        "section" | "category" | "categories" => cells.any(is_text).then_some(Kind::Category),
        "sideboarded" => Some(Kind::Flag(Part::Sideboard)),
        _ => match name.strip_prefix("is ").or(name.strip_prefix("in ")) {
            Some(word) => outside(word).map(Kind::Flag),
            None => {
                // Under a bare `Sideboard`, a 1 may be the number of further copies.
                let part = outside(name)?;
                cells
                    .all(|text| !text.contains('1') && flag(text).is_some())
                    .then_some(Kind::Flag(part))
            }
        },
    }
}

/// The part outside the deck that a cell names, and whether the cell may mean one but is not read so.
fn read(
    kind: Option<Kind>,
    name: &str,
    text: &str,
    entry: &mut Entry,
) -> Result<(Option<Part>, bool)> {
    Ok(match kind {
        Some(Kind::Flag(part)) => {
            let is_set = flag(text).ok_or_else(|| {
                Error::bad_input(format!(
                    "{} in the column {} is neither yes nor no; write one of them",
                    quoted(text),
                    quoted(name)
                ))
            })?;
            (is_set.then_some(part), false)
        }
        Some(Kind::Board) => {
            (outside(text), !cell::is_blank(text) && heading::part(text).is_none())
        }
        Some(Kind::Category) => {
            let labels = cell::tags(text);
            let part = labels.iter().find_map(|label| outside(label));
            entry.tags.extend(labels.into_iter().filter(|label| heading::part(label).is_none()));
            (part, false)
        }
        None => {
            let is_flagged = heading::may_be_outside(name) && flag(text) == Some(true);
            (None, is_flagged || heading::may_be_outside(text))
        }
    })
}

fn outside(word: &str) -> Option<Part> {
    heading::part(word).filter(|&part| part != Part::Main)
}

fn flag(text: &str) -> Option<bool> {
    match fold(text).as_str() {
        "yes" | "y" | "true" | "x" | "1" | "1.0" | "是" => Some(true),
        "no" | "n" | "false" | "0" | "0.0" | "否" => Some(false),
        _ => cell::is_blank(text).then_some(false),
    }
}
