//! Lines as programs print them: `2 flushes: 2751 (2.75%)`, `n=60 E=54.1269` or `result = 0.34`.

use lazy_regex::{regex_captures, regex_is_match};

use super::cells::{Cells, at_line, code_lines, has_digit, limit_rows, no_key};
use super::label::Label;
use super::labelled::{LONGEST_LABEL, pairs};
use super::shapes;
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
    /// What follows the number in brackets or after another `=`.
    extra: String,
}

/// `None` if the text is not of this kind. With `has_labelled`, it may hold titles alone.
pub(super) fn cells(text: &str, has_labelled: bool, meter: &Meter) -> Result<Option<Cells>> {
    let mut lines = Vec::from_iter(code_lines(text));
    if let [(number, line)] = lines[..]
        && pairs(line).is_none()
    {
        let folded = fold(line);
        let lone = folded.split_once([':', '=', '≈']).filter(|it| !has_digit(it.0));
        if let Some((label, number)) = lone.filter(|it| Figure::is_number(it.1)) {
            let labelled = vec![(label.trim().into(), number.into())];
            return Ok(Some(Cells { labelled, ..Cells::default() }));
        }
        // A dict without its braces.
        if line.split(", ").take(10).any(|part| entry(number, part).is_some()) {
            lines = line.split(", ").map(|entry| (number, entry)).collect();
        }
    }
    limit_rows(lines.len())?;
    let (mut records, mut entries, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for (number, line) in lines {
        meter.spend(200_000)?;
        if let Some(pairs) = pairs(&fold(line)) {
            records.push((number, pairs));
        } else if let Some(entry) = entry(number, line) {
            entries.push(entry);
        } else {
            others.push((number, line));
        }
    }
    let span = entries.first().zip(entries.last()).map_or(0..0, |it| it.0.line..it.1.line + 1);
    let is_faulty = |&&(number, line): &&(usize, &str)| {
        span.contains(&number) || may_be_row(&fold(line), !entries.is_empty())
    };
    let mut cells = match others.iter().find(is_faulty) {
        // The fault of a dict is better told by its own reader.
        Some(_) if entries.is_empty() || text.contains(['{', '[']) => return Ok(None),
        Some(&line) => return Err(fault(line)),
        None if !entries.is_empty() => {
            let skipped = records.iter().map(|(line, _)| *line).collect();
            Cells { skipped, ..table(entries) }
        }
        None if !records.is_empty() => shapes::from_records(records)?,
        None if has_labelled && !text.contains(['{', '[', '|']) => Cells::default(),
        None => return Ok(None),
    };
    cells.skipped.extend(others.iter().map(|(line, _)| line));
    Ok(Some(cells))
}

/// A line that starts with a key. Beside rows, also a number whose label is no remark like `seed`.
fn may_be_row(line: &str, has_rows: bool) -> bool {
    let label = regex_captures!(r"^([^:=≈]*)[:=≈]\s*\d", line).filter(|_| has_rows);
    // `More than 2 lands` starts as a row does, but has no number after that.
    let is_title = !has_rows && regex_is_match!(r"^[^\d=]+\d+ [^\d:=]+$|^\D+\d+ to \d+$", line);
    leading_key(line).is_some() && !is_title
        || label.is_some_and(|it| !Label::new(it.1).is_remark())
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

fn entry(line: usize, written: &str) -> Option<Entry> {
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
    let is_clear = !has_digit(noun) && heading.doubts(noun, true).is_empty();
    (is_plain && is_clear && Figure::is_number(number)).then(|| Entry {
        line,
        key: key.into(),
        noun: noun.into(),
        number: number.into(),
        extra: [bracketed, restated].concat().trim().into(),
    })
}

fn fault((number, line): (usize, &str)) -> Error {
    let advice = "write it like the other rows, or start it with `#`";
    match label_and_rest(line.trim()) {
        Some((label, rest)) if leading_key(&fold(label)).is_some() && !Figure::is_number(rest) => {
            unreadable(rest).on_line(number)
        }
        Some((label, _)) => no_key(number, label.trim()),
        None => at_line(number, format!("{} is no row; {advice}", quoted(line.trim()))),
    }
}

fn table(mut entries: Vec<Entry>) -> Cells {
    let worded = entries.iter_mut().filter(|it| !has_digit(&it.extra));
    let titles = worded.map(|it| (it.line, std::mem::take(&mut it.extra))).collect();
    let mut nouns: Vec<String> = entries.iter().map(|entry| entry.noun.clone()).collect();
    nouns.dedup();
    let (noun, label, mut grid) =
        (&*nouns[0], Label::new(&nouns[0]), Cells { titles, ..Cells::default() });
    let is_name = label.role == Some(Claimed::Unknown);
    let header: &[&str] = match () {
        _ if restates(&entries) => &["", "exact", "decimal"],
        _ if is_name && label.key().is_none() => &[noun, ""],
        _ if !is_name && label.is_plain() && nouns.len() == 1 => &["", noun],
        _ => &["", ""],
    };
    grid.header = header.iter().map(|&name| name.into()).collect();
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
