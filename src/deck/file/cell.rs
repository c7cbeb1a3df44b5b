//! Numbers, blanks and tags as spreadsheets write them.

use std::collections::HashSet;

use crate::input::{Decimal, Mark, Row, Separator, fold, quoted, unguarded};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CellNumber {
    Whole(i64),
    TooLarge,
    /// `1.000` or `1,000`, where the mark may be decimal or may set off thousands.
    Ambiguous,
    Other,
}

/// The text in a row's column.
pub(super) fn at(row: &Row, column: usize) -> &str {
    unguarded(row.cells.get(column).map_or("", String::as_str))
}

pub(super) fn filled(row: &Row, column: Option<usize>) -> Option<String> {
    Some(at(row, column?)).filter(|text| !is_blank(text)).map(String::from)
}

pub(super) fn is_blank(cell: &str) -> bool {
    ["", "-", "–", "—", "none", "null", "nan", "na", "n/a", "#n/a"].contains(&fold(cell).as_str())
}

/// A whole number that needs no guess whatever the file's separator.
pub(super) fn plain_number(cell: &str) -> Option<i64> {
    match number(cell, Separator::Tab) {
        CellNumber::Whole(number) => Some(number),
        _ => None,
    }
}

/// A number of copies. One that is too large to hold is past every limit, so it saturates.
pub(super) fn count(text: &str) -> Option<u64> {
    match number(text, Separator::Tab) {
        CellNumber::Whole(count) => count.try_into().ok(),
        CellNumber::TooLarge => Some(u64::MAX),
        _ => None,
    }
}

/// Reads `4`, `+4`, `4.0`, `4,00`, `4E+00`, `1 200`, `1,200,000` and `1,200.00`.
pub(super) fn number(cell: &str, separator: Separator) -> CellNumber {
    let cell = fold(cell).replace('−', "-");
    let cell = cell.strip_prefix(['\'', '=']).unwrap_or(&cell).trim_matches('"');
    // `1.` numbers a line, and `2e2` is a code: spreadsheets give an exponent its sign.
    if !cell.ends_with(|it: char| it.is_ascii_digit()) || cell.contains('e') != cell.contains("e+")
    {
        return CellNumber::Other;
    }
    let read = |mark| Decimal::read_by(cell, mark, true).map(|number| number.whole());
    let whole = match (read(Mark::Point), read(Mark::Comma)) {
        (Some(point), Some(comma)) if point != comma => match separator {
            // Where commas part the cells, the decimal mark is a point.
            Separator::Comma if !cell.contains('.') => point,
            _ => return CellNumber::Ambiguous,
        },
        (point, comma) => point.or(comma).flatten(),
    };
    let fitting = |whole| i64::try_from(whole).map_or(CellNumber::TooLarge, CellNumber::Whole);
    whole.map_or(CellNumber::Other, fitting)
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
    let quotes: &[char] = if listed.is_some() { &['\'', '"'] } else { &[] };
    let tags = parts.map(|tag| tag.trim().trim_matches(quotes).trim_start_matches('#'));
    let tags = tags.map(|tag| tag.trim_end_matches('.').trim());
    tags.filter(|tag| !tag.is_empty()).map(String::from).collect()
}

/// A space does not separate tags. That is said where a query could miss cards in silence.
pub(super) fn tag_within_another<'a>(
    mut tags: impl Iterator<Item = &'a String> + Clone,
) -> Option<String> {
    let known: HashSet<String> = tags.clone().map(|tag| fold(tag)).collect();
    let holds_another = |tag: &&String| {
        tag.contains(' ') && tag.split_whitespace().any(|word| known.contains(&fold(word)))
    };
    let tag = quoted(tags.find(holds_another)?);
    Some(format!("{tag} is read as one tag; if it is several, put `;` between them"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_only_where_they_are_clear() {
        use CellNumber::{Ambiguous, Other, TooLarge, Whole};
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
