//! Lines as programs print them: `2 flushes: 2751 (2.75%)`, `n=60 E=54.1269` or `result = 0.34`.

use lazy_regex::{regex_captures, regex_is_match};

use super::cells::{Cells, at_line, code_lines, has_digit, limit_rows, no_key};
use super::label::Label;
use super::labelled::{LONGEST_LABEL, pairs};
use super::{shapes, titles};
use crate::budget::Meter;
use crate::check::key;
use crate::check::numeral::{Figure, Notation, Number, unreadable};
use crate::check::role::Claimed;
use crate::error::{Error, Result};
use crate::input::{Row, fold, quoted};

/// A printed row, such as `2 flushes: 2751 (2.75%)`.
struct Entry {
    line: usize,
    key: String,
    /// What follows the key, such as `flushes`.
    noun: String,
    number: String,
    /// What follows the number in brackets or after another `=`, if that has a digit.
    extra: String,
}

/// `None` if no line reads as a row. Otherwise every line with a key must, and no other line may
/// stand among them.
pub(super) fn cells(text: &str, meter: &Meter, skipped: &mut Vec<i64>) -> Result<Option<Cells>> {
    let mut lines: Vec<_> =
        code_lines(text).map(|(number, line)| (number as usize, line)).collect();
    if let [(number, line)] = lines[..]
        && pairs(line).is_none()
    {
        if let Some((label, number)) = fold(line).split_once([':', '=', '≈'])
            && !has_digit(label)
            && Figure::is_number(number)
        {
            return Ok(Some(Cells {
                labelled: vec![(label.trim().into(), number.into())],
                ..Cells::default()
            }));
        }
        // A dict without its braces.
        lines = line.split(", ").map(|entry| (number, entry)).collect();
    }
    limit_rows(lines.len())?;
    let mut has_keys = Vec::new();
    for (_, line) in &lines {
        meter.spend(100_000)?;
        has_keys.push(has_key(&fold(line)));
    }
    let span = |flags: &[bool]| {
        Some(flags.iter().position(|&it| it)?..flags.iter().rposition(|&it| it)? + 1)
    };
    let outside = |span: &std::ops::Range<usize>| (0..span.start).chain(span.end..lines.len());
    let records: Vec<_> = lines.iter().map(|it| Some((it.0, pairs(&fold(it.1))?))).collect();
    if let Some(span) = span(&Vec::from_iter(records.iter().map(Option::is_some)))
        && let Some(records) = records[span.clone()].iter().cloned().collect::<Option<Vec<_>>>()
        && outside(&span).all(|place| !has_keys[place])
    {
        skipped.extend(outside(&span).map(|place| lines[place].0 as i64));
        return shapes::from_records(records).map(Some);
    }
    let Some(span) = span(&has_keys) else { return Ok(None) };
    let entries = lines[span.clone()].iter().map(|it| meter.spend(100_000).map(|()| entry(it)));
    let entries: Vec<Option<Entry>> = entries.collect::<Result<_>>()?;
    let is_faulty = |&place: &usize| match span.contains(&place) {
        true => entries[place - span.start].is_none(),
        false => may_be_row(&fold(lines[place].1)),
    };
    if let Some(place) = (0..lines.len()).find(is_faulty) {
        // The fault of a dict is better told by its own reader.
        let is_printed = entries.iter().any(Option::is_some) && !text.contains(['{', '[']);
        return if is_printed { Err(fault(lines[place])) } else { Ok(None) };
    }
    skipped.extend(outside(&span).map(|place| lines[place].0 as i64));
    Ok(Some(table(entries.into_iter().flatten().collect())))
}

/// A number after a label that is neither a key nor a remark, such as `seed`.
fn may_be_row(line: &str) -> bool {
    regex_captures!(r"^([^:=≈]*)[:=≈]\s*\d", line).is_some_and(|it| !Label::new(it.1).is_remark())
}

pub(super) fn has_key(line: &str) -> bool {
    leading_key(line).is_some()
}

/// The longest start of `text` that is a key, and the rest.
fn leading_key(text: &str) -> Option<(&str, &str)> {
    let ends = text.char_indices().map(|(place, letter)| place + letter.len_utf8());
    let is_key = |(key, rest): &(&str, &str)| {
        let is_name = || rest.trim_start().starts_with([':', '=', '≈']) && key::is_word(key);
        let is_cut = key.ends_with(|last: char| last.is_ascii_alphabetic())
            && rest.starts_with(char::is_alphabetic);
        !is_cut && (has_digit(key) && key::read(key).is_some() || is_name())
    };
    ends.take(LONGEST_LABEL).map(|end| text.split_at(end)).filter(is_key).last()
}

/// Splits at the first colon, or else at the first sign after the key.
fn label_and_rest(line: &str) -> Option<(&str, &str)> {
    line.split_once(':').or_else(|| {
        let after = leading_key(line).map_or(0, |(key, _)| key.len());
        let (noun, rest) = line[after..].split_once(['=', '≈'])?;
        Some((&line[..after + noun.len()], rest))
    })
}

fn entry(&(line, written): &(usize, &str)) -> Option<Entry> {
    let folded = fold(written);
    let (label, rest) = label_and_rest(&folded)?;
    // Folding hides the capital that makes `F(2)` no key.
    let (key, after) = leading_key(label).filter(|_| !written.trim().starts_with("F("))?;
    let noun = after.trim_matches([' ', ',']);
    let heading = Label::new(noun);
    let is_plain = match &heading.role.as_ref()? {
        Claimed::Unknown | Claimed::Count => true,
        // `2P` is twice a chance.
        role => role.is_plain() && !regex_is_match!("^[0-9]+[a-z]", label),
    };
    let (_, number, bracketed, restated) =
        regex_captures!(r"^ ?(.*?)[次,]*(?: \((.*?)\)*| ([=≈].*?))?,* ?$", rest)?;
    let extra = [bracketed, restated].concat();
    let is_clear =
        !has_digit(noun) && heading.doubts(noun, true).is_empty() && !titles::alters(&extra, false);
    let extra = if has_digit(&extra) { extra.trim() } else { "" };
    (is_plain && is_clear && Figure::is_number(number)).then(|| Entry {
        line,
        key: key.into(),
        noun: noun.into(),
        number: number.into(),
        extra: extra.into(),
    })
}

fn fault((number, line): (usize, &str)) -> Error {
    let advice = "write it like the other rows, or start it with `#`";
    match label_and_rest(line.trim()) {
        Some((label, rest)) if has_key(&fold(label)) && !Figure::is_number(rest) => {
            at_line(number, unreadable(rest))
        }
        Some((label, _)) => no_key(number, label.trim()),
        None => at_line(number, format!("{} is no row; {advice}", quoted(line.trim()))),
    }
}

fn table(entries: Vec<Entry>) -> Cells {
    let mut nouns: Vec<String> = entries.iter().map(|entry| entry.noun.clone()).collect();
    nouns.dedup();
    let (noun, label, mut grid) = (&*nouns[0], Label::new(&nouns[0]), Cells::default());
    let is_name = label.role == Some(Claimed::Unknown);
    let header: &[&str] = match () {
        _ if restates(&entries) => &["", "exact", "decimal"],
        _ if is_name && label.key().is_none() => &[noun, ""],
        _ if !is_name && label.is_plain() && nouns.len() == 1 => &["", noun],
        _ => &["", ""],
    };
    grid.header = Some(header.iter().map(|&name| name.into()).collect());
    let extra = entries.iter().map(|it| &it.extra).find(|it| !it.is_empty() && header.len() == 2);
    let remark = |it| format!("Not checked: what follows the number in a row, such as {it}.");
    grid.remarks.extend(extra.map(|it| quoted(it)).map(remark));
    for Entry { line, key, number, extra, .. } in &entries {
        let cells = [key, number, extra].into_iter().take(header.len()).cloned().collect();
        grid.rows.push(Row { line: *line, cells });
    }
    // What every row counts may have any name, as the heading of the values may.
    let is_other = |other: &String| !other.chars().take(3).eq(noun.chars().take(3));
    if entries.len() == 1 && noun != "cards" || nouns.iter().any(is_other) {
        grid.nouns = nouns.into_iter().take(LONGEST_LABEL).collect();
    }
    grid
}

/// Whether the extras plainly give the numbers again, and are no errors, times or shares.
fn restates(entries: &[Entry]) -> bool {
    let read = |text: &str| Number::read(text).ok();
    let are_chances = entries.iter().all(|it| read(&it.number).is_some_and(|it| it.is_chance()));
    let is_sign = |Entry { number, extra: text, .. }: &Entry| {
        let (number, extra) = (read(number)?, read(text)?);
        let is_odds = are_chances && !matches!(extra.notation, Notation::Plain);
        let has_fraction = number.precision.is_none() || extra.precision.is_none();
        Some(!number.is_whole() && (has_fraction || is_odds || text.starts_with(['=', '≈', '~'])))
    };
    entries.iter().all(|Entry { extra, .. }| extra.is_empty() || Figure::is_number(extra))
        && entries.iter().any(|entry| is_sign(entry) == Some(true))
}
