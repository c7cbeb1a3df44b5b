//! Numbers, blanks and tags as spreadsheets write them.

use crate::deck::limits::digits;
use crate::input::{Separator, fold};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Number {
    Whole(i64),
    TooLarge,
    /// `1.000` or `1,000`, where the mark may be decimal or may set off thousands.
    Ambiguous,
    Other,
}

pub(super) fn is_blank(cell: &str) -> bool {
    ["", "-", "–", "—", "none", "null", "nan", "na", "n/a", "#n/a"].contains(&fold(cell).as_str())
}

/// A whole number that needs no guess whatever the file's separator.
pub(super) fn plain_number(cell: &str) -> Option<i64> {
    match number(cell, Separator::Tab) {
        Number::Whole(number) => Some(number),
        _ => None,
    }
}

/// Reads `4`, `+4`, `4.0`, `4,00`, `4E+00`, `1 200`, `1,200,000` and `1,200.00`.
pub(super) fn number(cell: &str, separator: Separator) -> Number {
    let cell = fold(cell);
    let cell = cell.strip_prefix(['\'', '=']).unwrap_or(&cell).trim_matches('"');
    let (sign, cell) = match cell.strip_prefix(['-', '−']) {
        Some(rest) => (-1, rest),
        None => (1, cell.strip_prefix('+').unwrap_or(cell)),
    };
    let expanded = without_exponent(cell);
    let cell = expanded.as_deref().unwrap_or(cell);
    let whole = match cell.rsplit_once(['.', ',']) {
        Some((start, end)) if is_grouped(cell) && digits(start).is_some() && end.len() == 3 => {
            // Where commas part the cells, the decimal mark is a point.
            if separator != Separator::Comma || cell.contains('.') {
                return Number::Ambiguous;
            }
            cell
        }
        Some((start, end)) if !is_grouped(cell) && digits(end) == Some(0) => start,
        _ => cell,
    };
    if digits(whole).is_none() && !is_grouped(whole) {
        return Number::Other;
    }
    let plain: String = whole.chars().filter(char::is_ascii_digit).collect();
    plain.parse::<i64>().map_or(Number::TooLarge, |number| Number::Whole(sign * number))
}

/// `12` for `1.20e+01`, if the number is whole.
fn without_exponent(text: &str) -> Option<String> {
    let (mantissa, exponent) = text.split_once("e+")?;
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    // Past 40 places every number but 0 is too large already.
    let places = digits(exponent)?.min(40) as usize;
    (digits(whole).is_some() && fraction.len() <= places)
        .then(|| format!("{whole}{fraction:0<places$}"))
}

/// Whether `text` is digits in groups of three, with one kind of mark between them.
fn is_grouped(text: &str) -> bool {
    let is_mark =
        |letter: &char| letter.is_whitespace() || matches!(letter, ',' | '.' | '\'' | '’' | '_');
    let Some(mark) = text.chars().find(is_mark) else { return false };
    !text.starts_with('0')
        && text.split(mark).enumerate().all(|(index, group)| {
            digits(group).is_some() && (group.len() == 3 || (index == 0 && group.len() < 3))
        })
}

/// What may stand between the tags in a cell.
pub(super) const TAG_MARKS: [char; 6] = [',', ';', '|', '\n', '，', '、'];

/// The tags of `Land; Basic`, of `#Land #Basic` or of `['Land', 'Basic']`.
pub(super) fn tags(cell: &str) -> Vec<String> {
    if is_blank(cell) {
        return Vec::new();
    }
    let listed = cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let parts = listed.unwrap_or(cell).split(TAG_MARKS).flat_map(|part| part.split(" #"));
    let wrapping: &[char] = if listed.is_some() { &['\'', '"', '#'] } else { &['#'] };
    let tags = parts.map(|tag| tag.trim().trim_start_matches(wrapping));
    let tags =
        tags.map(|tag| if listed.is_some() { tag.trim_end_matches(['\'', '"']) } else { tag });
    tags.map(|tag| tag.trim_end_matches('.').trim())
        .filter(|tag| !tag.is_empty())
        .map(String::from)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_only_where_they_are_clear() {
        use Number::{Ambiguous, Other, TooLarge, Whole};
        let cases = [
            ("4", Whole(4)),
            ("004", Whole(4)),
            ("−4", Whole(-4)),
            ("4.0", Whole(4)),
            ("4,00", Whole(4)),
            ("4.0000", Whole(4)),
            ("0.000", Whole(0)),
            ("1 200", Whole(1200)),
            ("1'200", Whole(1200)),
            ("1.200.000", Whole(1_200_000)),
            ("1,200.00", Whole(1200)),
            ("1.200,0", Whole(1200)),
            ("4.000", Ambiguous),
            ("1,200", Ambiguous),
            ("４", Whole(4)),
            ("4E+00", Whole(4)),
            ("1,20E+02", Whole(120)),
            ("1.25e+01", Other),
            ("1e+999999999", TooLarge),
            ("4.5", Other),
            ("1 2", Other),
            ("0.250", Other),
            ("", Other),
            ("99999999999999999999", TooLarge),
        ];
        for (cell, expected) in cases {
            assert_eq!(number(cell, Separator::Semicolon), expected, "{cell}");
        }
        assert_eq!(number("1,200", Separator::Comma), Whole(1200));
        assert_eq!(number("1.200", Separator::Comma), Ambiguous);
    }
}
