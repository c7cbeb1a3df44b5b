//! What a row is about: one size or value, or a pooled range of values.

use std::ops::RangeInclusive;

use super::numeral::plain_spelling;

/// An open end is `i64::MIN` or `i64::MAX`.
pub(super) type Values = RangeInclusive<i64>;

/// How a set of values stands to a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Equal,
    AtLeast,
    Above,
    AtMost,
    Below,
}

const PREFIXES: [(&str, Relation); 9] = [
    (">=", Relation::AtLeast),
    ("at least", Relation::AtLeast),
    ("至少", Relation::AtLeast),
    (">", Relation::Above),
    ("<=", Relation::AtMost),
    ("at most", Relation::AtMost),
    ("<", Relation::Below),
    ("==", Relation::Equal),
    ("=", Relation::Equal),
];
const SUFFIXES: [(&str, Relation); 7] = [
    ("+", Relation::AtLeast),
    ("or more", Relation::AtLeast),
    ("及以上", Relation::AtLeast),
    ("以上", Relation::AtLeast),
    ("..", Relation::AtLeast),
    ("or fewer", Relation::AtMost),
    ("or less", Relation::AtMost),
];

impl Relation {
    pub fn to(self, values: &Values) -> Values {
        let (&least, &most) = (values.start(), values.end());
        match self {
            Self::Equal => least..=most,
            Self::AtLeast => least..=i64::MAX,
            Self::Above => most.saturating_add(1)..=i64::MAX,
            Self::AtMost => i64::MIN..=most,
            Self::Below => i64::MIN..=least.saturating_sub(1),
        }
    }
}

/// Reads `3`, `3+`, `>=3`, `2-4`, `yes`, `n=60` or `E(60)`.
pub(super) fn read(text: &str) -> Option<Values> {
    if text.len() > 64 {
        return None;
    }
    let plain = plain_spelling(&text.replace('≥', ">=").replace('≤', "<="));
    let text = unnamed(plain.trim_end_matches(':').trim());
    let one = |text: &str| integer(text).map(|value| value..=value);
    let by_prefix =
        |&(sign, relation): &(&str, Relation)| Some(relation.to(&one(text.strip_prefix(sign)?)?));
    let by_suffix =
        |&(sign, relation): &(&str, Relation)| Some(relation.to(&one(text.strip_suffix(sign)?)?));
    let span = |sign: &str| {
        let (least, most) = text.split_once(sign)?;
        Some(integer(least)?..=integer(most)?).filter(|values| !values.is_empty())
    };
    match text {
        "no" | "false" => Some(0..=0),
        "yes" | "true" => Some(1..=1),
        _ => one(text)
            .or_else(|| PREFIXES.iter().find_map(by_prefix))
            .or_else(|| SUFFIXES.iter().find_map(by_suffix))
            .or_else(|| ["..", "-"].into_iter().find_map(span)),
    }
}

/// Drops a one-letter name: `p(x>=3)` is `>=3`.
fn unnamed(text: &str) -> &str {
    let rest = text.strip_prefix(|letter: char| letter.is_ascii_alphabetic()).map(str::trim_start);
    match rest.map(|rest| (rest, rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')))) {
        Some((_, Some(inside))) => unnamed(inside.trim()),
        Some((rest, None)) if rest.starts_with(['=', '<', '>']) => rest,
        _ => text,
    }
}

/// Spreadsheets and `savetxt` write 3 as `3.0` or `3.000e+00`.
fn integer(text: &str) -> Option<i64> {
    let text = text.trim();
    if let Ok(value) = text.parse() {
        return Some(value);
    }
    if text.contains('e') {
        let value: f64 = text.replace(',', ".").parse().ok()?;
        return (value.fract() == 0.0 && value.abs() < 1e15).then_some(value as i64);
    }
    let (before, after) = text.split_once(['.', ','])?;
    // Three digits after a comma are thousands.
    let is_grouped = after.len() == 3 && text.contains(',') && !before.starts_with('0');
    if is_grouped {
        return format!("{before}{after}").parse().ok();
    }
    before.parse().ok().filter(|_| !after.is_empty() && after.bytes().all(|digit| digit == b'0'))
}

pub(super) fn label(values: &Values) -> String {
    match (*values.start(), *values.end()) {
        (least, most) if least == most => least.to_string(),
        (least, i64::MAX) => format!(">={least}"),
        (i64::MIN, most) => format!("<={most}"),
        (least, most) => format!("{least}..{most}"),
    }
}

/// The one value, unless the row is pooled.
pub(super) fn single(values: &Values) -> Option<i64> {
    (values.start() == values.end()).then_some(*values.start())
}

/// The same values, each `by` more.
pub(super) fn shifted(values: &Values, by: i64) -> Values {
    let shift =
        |end: i64| if end == i64::MIN || end == i64::MAX { end } else { end.saturating_add(by) };
    shift(*values.start())..=shift(*values.end())
}

/// Those of the rising `values` that no row covers.
pub(super) fn uncovered<'a>(values: &[i64], rows: impl Iterator<Item = &'a Values>) -> Vec<i64> {
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by_key(|row| *row.start());
    let mut rows = rows.into_iter().peekable();
    let mut reach = None;
    let is_left_out = |value: &i64| {
        while let Some(row) = rows.next_if(|row| row.start() <= value) {
            reach = reach.max(Some(*row.end()));
        }
        reach.is_none_or(|reach| reach < *value)
    };
    values.iter().copied().filter(is_left_out).collect()
}
