//! Lines as programs print them: `2 flushes: 2751 (2.75%)`, `n=60, E=54.1269` or `mean = 0.34`.

use super::Grid;
use super::heading::Heading;
use crate::check::key;
use crate::check::numeral::Figure;
use crate::check::sheet::Role;
use crate::input::{Row, fold};

/// Words after a key that would change what it means.
const QUALIFIERS: [&str; 13] = [
    "plus", "more", "less", "fewer", "least", "most", "up", "above", "below", "+", "以", "多", "少",
];
/// No label is longer.
const LONGEST_LABEL: usize = 80;

/// `None` unless the lines that have a key all read, and no other line stands among them.
pub(super) fn grid(text: &str, skipped: &mut Vec<i64>) -> Option<Grid> {
    let is_filled = |(_, line): &(usize, String)| !line.is_empty() && !line.starts_with('#');
    let mut lines: Vec<_> = (1..).zip(text.lines().map(fold)).filter(is_filled).collect();
    if let [(line, only)] = &lines[..] {
        if let Some(grid) = labelled_number(*line, only) {
            return Some(grid);
        }
        // A dict without its braces.
        lines = only.split(", ").map(|entry| (*line, entry.into())).collect();
    }
    super::limit_rows(lines.len()).ok()?;
    let start = lines.iter().position(|(_, line)| has_key(line))?;
    let end = lines.iter().rposition(|(_, line)| has_key(line))? + 1;
    let row = |(line, text): &(usize, String)| Some(Row { line: *line, cells: cells(text)? });
    let rows = lines[start..end].iter().map(row).collect::<Option<_>>()?;
    let others = || lines[..start].iter().chain(&lines[end..]);
    if others().any(|(_, line)| may_be_row(line)) {
        return None;
    }
    skipped.extend(others().map(|&(line, _)| line as i64));
    Some(Grid { rows, ..Grid::default() })
}

fn labelled_number(line: usize, text: &str) -> Option<Grid> {
    let (label, number) = text.split_once([':', '='])?;
    let is_headline = !label.contains(char::is_numeric)
        && matches!(Heading::new(label).role()?, Role::Unknown | Role::Mean | Role::Chance(_));
    let rows = vec![Row { line, cells: vec![number.trim().into()] }];
    (is_headline && Figure::is_number(number)).then(|| Grid {
        header: Some(vec![label.into()]),
        rows,
        ..Grid::default()
    })
}

/// A number after a label that is neither a key nor a remark, such as `seed`.
fn may_be_row(line: &str) -> bool {
    let parts = line.split_once([':', '=']);
    parts.is_some_and(|(label, rest)| {
        !Heading::new(label).is_remark() && rest.trim().starts_with(char::is_numeric)
    })
}

fn has_key(line: &str) -> bool {
    leading_key(line).is_some()
}

/// The longest start of `text` that is a key, and the rest.
fn leading_key(text: &str) -> Option<(&str, &str)> {
    let ends = text.char_indices().map(|(place, letter)| place + letter.len_utf8());
    let splits = ends.take(LONGEST_LABEL).map(|end| text.split_at(end));
    splits.filter(|(key, _)| key.contains(char::is_numeric) && key::read(key).is_some()).last()
}

fn cells(line: &str) -> Option<Vec<String>> {
    let (label, rest) = line.split_once(':').or_else(|| line.rsplit_once('='))?;
    let (key, noun) = leading_key(label)?;
    let is_plain =
        !noun.contains(char::is_numeric) && !QUALIFIERS.iter().any(|word| noun.contains(word));
    let number = rest.split_once(" (").map_or(rest, |(number, _)| number);
    let number = number.trim().trim_end_matches(['次', ',']);
    (is_plain && Figure::is_number(number)).then(|| vec![key.into(), number.into()])
}
