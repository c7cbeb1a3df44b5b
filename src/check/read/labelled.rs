//! Labelled numbers: lifting them out of a text, and telling claims from settings.

use lazy_regex::{regex, regex_is_match};

use super::cells::{
    ClaimFile, LIST, Labelled, MOST_ROWS, NO_NUMBER, at_line, code_lines, has_digit, is_blank,
    is_comment, limit, limit_rows,
};
use super::label::Label;
use super::titles;
use crate::budget::Meter;
use crate::check::arithmetic::as_whole;
use crate::check::facts::{ClaimedFact, Facts, RunDetail, RunDetailKind};
use crate::check::key::{self, KeyForm};
use crate::check::numeral::{Figure, Number};
use crate::check::role::Claimed;
use crate::error::{Error, Result};
use crate::input::{fold, is_among, listed, quoted};

const MOST_LABELLED: usize = 100;
/// No label is longer.
pub(super) const LONGEST_LABEL: usize = 80;
/// What may stand between a label and its number.
const GAPS: [char; 12] = [' ', '\t', '=', ':', '：', '≈', ',', ';', '|', '"', '*', '&'];

/// The text with the lines that hold only known labelled numbers left empty, and those numbers.
pub(super) fn lift(text: &str, meter: &Meter) -> Result<(String, Vec<Labelled>)> {
    let (mut rest, mut lifted) = (String::with_capacity(text.len()), Vec::new());
    let (mut depth, mut tried) = (0usize, 0);
    // `P(X>=2) = 0.0282` is a row, unless it stands alone or beside a table of another kind.
    let is_other_row = |(_, line): (i64, &str)| {
        line.contains('{')
            || regex_is_match!(r"^\s*[|\d]", line)
                && !line.contains(['=', ':', '≈'])
                && line.contains(GAPS)
                && !line.ends_with(char::is_alphabetic)
    };
    let has_no_rows = code_lines(text).nth(1).is_none() || code_lines(text).any(is_other_row);
    for line in text.lines() {
        meter.spend(1000 + 100 * line.len())?;
        let is_open = depth == 0 && tried < MOST_ROWS && has_digit(line) && !is_comment(line);
        tried += usize::from(is_open);
        match is_open.then(|| of_line(line, has_no_rows)).flatten() {
            Some(found) => lifted.extend(found),
            None => rest += line,
        }
        rest.push('\n');
        let code = line.split('#').next().unwrap_or("");
        depth += code.matches(['{', '[', '｛']).count();
        depth = depth.saturating_sub(code.matches(['}', ']', '｝']).count());
    }
    Ok((rest, lifted))
}

/// With `takes_tails`, a line such as `P(X>=2) = 0.0282` is no row.
fn of_line(line: &str, takes_tails: bool) -> Option<Vec<Labelled>> {
    let line = line.trim_start_matches("- ").trim_matches(GAPS);
    if let Some((label, number)) = line.rsplit_once(['=', ':', '≈']).filter(|_| takes_tails)
        && let Some((values, KeyForm::Event)) = key::parse(label)
        && label.starts_with(['P', 'p'])
        && key::single(&values).is_none()
        && Figure::is_number(number)
    {
        return Some(vec![(label.trim().into(), number.into())]);
    }
    if let Some(pairs) = pairs(line) {
        let headings: Vec<Label> = pairs.iter().map(|(name, _)| Label::new(name)).collect();
        let is_known =
            |it: &Label| it.claim().is_some() || it.setting().is_some() || it.role.is_none();
        // With a size and a claim, it is a row.
        let is_row = headings.iter().any(|heading| heading.key().is_some())
            && headings.iter().any(|heading| heading.role.is_some() && heading.key().is_none());
        return (headings.iter().all(is_known) && !is_row).then_some(pairs);
    }
    if let Some((number, noun)) = line.split_once(' ')
        && noun.starts_with(char::is_alphabetic)
        && (fold(noun) == "cards" || Label::new(noun).setting() == Some(RunDetailKind::Trials))
        && whole_number(number).is_some()
    {
        return Some(vec![(noun.into(), number.into())]);
    }
    let start = regex!(r"^1\s*[-−]\s*").find(line).map_or(line, |one| &line[one.end()..]);
    // What follows a key and its number is more of its row.
    let is_row = |place: usize| {
        let is_cut =
            line[place..].trim_start().starts_with(|it: char| it == '|' || it.is_alphabetic());
        place > 1 && !is_cut && key::read(&line[..place]).is_some()
    };
    let gaps =
        line.match_indices(GAPS).map(|it| it.0).filter(|_| start.starts_with(char::is_alphabetic));
    let mut gaps = gaps.take_while(|&place| place <= LONGEST_LABEL && !is_row(place));
    gaps.find_map(|place| split(line, place)).map(|found| vec![found])
}

fn split(line: &str, place: usize) -> Option<Labelled> {
    let (label, rest) = line.split_at(place);
    let number = rest.trim_start_matches(GAPS);
    let gap = &rest[..rest.len() - number.len()];
    // `n,2,3` and `n 100 200` head a table on its side.
    let is_cells = (gap.ends_with(',') && number.contains(','))
        || (gap.trim().is_empty() && number.contains(' ') && whole_number(number).is_some());
    let separator = gap.chars().find(|letter| ",;|\t&".contains(*letter));
    let is_cells = is_cells
        || separator.is_some_and(|mark| label.rsplit(')').take(1).any(|it| it.contains(mark)));
    if label.ends_with(GAPS) || is_cells || !Figure::is_number(number) || key::read(label).is_some()
    {
        return None;
    }
    let heading = Label::new(label);
    let is_fit = match heading.claim() {
        // A title may end in a whole number, as in `Chances of a flush, n = 27`.
        Some(role) if role.is_chance() || role.is_mean() && !heading.is_plain() => {
            whole_number(number).is_none_or(|whole| {
                whole <= 1u8.into()
                    || heading.is_plain() && role == Claimed::CHANCE
                    || !label.contains([' ', ',']) && role.is_mean()
            })
        }
        Some(_) => true,
        // A total is a row of its table.
        None => {
            heading.setting().is_some() && !heading.is_total() && whole_number(number).is_some()
        }
    };
    is_fit.then(|| (label.into(), number.into()))
}

/// The fields of `n=2 mean=1.97` or `n: 2, mean: 1.97`, if there are two or more.
pub(super) fn pairs(line: &str) -> Option<Vec<Labelled>> {
    let spaced = line.replace([':', '≈'], "=").replace('=', " = ");
    let words: Vec<&str> = spaced.split_whitespace().take(3 * MOST_LABELLED + 1).collect();
    let pair = |words: &[&str]| match *words {
        [name, "=", text] if name.chars().all(|it| it.is_alphabetic() || it == '_') => {
            Some((name.into(), text.trim_end_matches([',', ';']).into()))
        }
        _ => None,
    };
    words.chunks(3).map(pair).collect::<Option<Vec<_>>>().filter(|pairs| pairs.len() > 1)
}

/// A mark in `100,000` or `100.000` parts thousands.
fn whole_number(text: &str) -> Option<num_bigint::BigUint> {
    let figure = Figure::read(text).ok()??;
    let counts = figure.readings().iter().filter(|number| number.is_count());
    counts.filter_map(|number| as_whole(&number.shown)?.to_biguint()).max()
}

/// With no table, a number whose label says too little is the claim if no other can be.
pub(super) fn sort(all: Vec<Labelled>, file: &ClaimFile, has_table: bool) -> Result<Facts> {
    limit_rows(all.len())?;
    let has = |is: fn(&Claimed) -> bool| all.iter().any(|it| Label::new(&it.0).is(is));
    let (has_mean, has_chance) = (has(Claimed::is_mean), has(Claimed::is_chance));
    let (mut facts, mut numbers) = (Facts::of(file.name), Vec::new());
    for labelled @ (label, text) in &all {
        file.meter.spend(50_000)?;
        let is_failed =
            text.parse::<f64>().is_ok() && !label.is_empty() && Label::new(label).claim().is_some();
        // As in `"statistic": "median"` and `"cumulative": true`.
        let said = if is_among("true yes", &fold(text)) { label } else { text };
        if !Figure::is_number(text)
            && titles::alters(said, has_table || has_mean || has_digit(text))
        {
            return Err(file.altering(said));
        }
        // A bound beside another number is a setting, and no chance.
        if let Some(title) = titles::field(label, text, file).filter(|_| has_table || all.len() > 1)
        {
            facts.titles.push(title);
            facts.unread.push(label.clone());
        } else if text == LIST || !is_blank(text) && (has_digit(text) || is_failed) {
            numbers.push(labelled);
        } else if !is_blank(text) {
            facts.unread.push(label.clone());
        }
    }
    limit(numbers.len(), MOST_LABELLED, "labelled numbers outside a table", "fewer")?;
    let claim = |facts: &mut Facts, (label, text): &Labelled, heading: &Label, role| {
        let number = Number::read(text).map_err(|error| match error {
            Error::BadInput { .. } => at_line(file.line_of(text), error.wording().unspelled()),
            other => other,
        })?;
        facts.claims.push(ClaimedFact {
            place: file.place_of(label),
            label: label.clone(),
            role,
            is_sampled: heading.is_sampled(),
            number: number.with_notation(&heading.notation()),
        });
        facts.doubts.extend(file.doubts(label, heading, false));
        Ok::<_, Error>(())
    };
    let mut others = Vec::new();
    for labelled @ (label, text) in numbers.iter().copied() {
        let mut heading = Label::new(label);
        heading.is_clear &= !heading.needs_value();
        if has_mean || has_chance || has_table {
            heading.beside_claim();
        }
        if let Some((kind, value)) = heading.setting().zip(whole_number(text)) {
            facts.settings.push(RunDetail { label: label.clone(), kind, value });
        } else if let Some(role) = heading.claim().filter(|_| text != LIST) {
            claim(&mut facts, labelled, &heading, role)?;
        } else {
            others.push(labelled);
        }
    }
    if !has_table && facts.claims.is_empty() {
        let role = |(label, text): &Labelled| match Label::new(label).role? {
            Claimed::Count | Claimed::Ways => None,
            Claimed::Term(_) => Figure::is_number(text).then_some(Claimed::Unknown),
            role => Figure::is_number(text).then_some(role),
        };
        let open: Vec<_> = others.extract_if(.., |it| role(it).is_some()).collect();
        // Beside a setting that names an event, a label must say something.
        let is_sure = |it| facts.titles.is_empty() || role(it) != Some(Claimed::Unknown);
        let ([only], true) = (&open[..], open.iter().all(|it| is_sure(it))) else {
            return Err(no_claim(&numbers));
        };
        claim(&mut facts, only, &Label::new(&only.0), role(only).unwrap_or(Claimed::Unknown))?;
    }
    if facts.claims.iter().any(|fact| fact.role.is_chance()) {
        facts.beside_chance();
    }
    let called = |(label, text): &Labelled| if label.is_empty() { text } else { label }.clone();
    facts.unread.extend(others.into_iter().map(called));
    Ok(facts)
}

fn no_claim(all: &[&Labelled]) -> Error {
    let labels = listed(&Vec::from_iter(all.iter().map(|(label, _)| quoted(label))));
    let advice = "label it `mean`, `variance` or `probability`";
    let message = format!("no label says which number is the claim, among {labels}; {advice}");
    Error::bad_input(if all.is_empty() { NO_NUMBER } else { &message })
}
