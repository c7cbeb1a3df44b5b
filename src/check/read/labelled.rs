//! Labelled numbers: lifting them out of a text, and telling claims from settings.

use lazy_regex::{regex, regex_is_match};

use super::cells::{
    ClaimFile, LIST, Labelled, MOST_ROWS, NO_NUMBER, code_lines, has_digit, is_blank, is_comment,
    limit, limit_rows,
};
use super::label::Label;
use super::titles;
use super::vocabulary::Lexeme::Lacking;
use crate::budget::Meter;
use crate::check::arithmetic::as_whole;
use crate::check::facts::{ClaimedFact, Facts, RunDetail, RunDetailKind};
use crate::check::key::{self, KeyForm};
use crate::check::numeral::{Figure, Number};
use crate::check::role::Claimed;
use crate::check::title::Told;
use crate::error::{Error, Result};
use crate::input::{fold, listed, quoted};

const MOST_LABELLED: usize = 100;
/// No label is longer.
pub(super) const LONGEST_LABEL: usize = 80;
/// What may stand between a label and its number.
const GAPS: [char; 12] = [' ', '\t', '=', ':', '：', '≈', ',', ';', '|', '"', '*', '&'];

/// The text with the lines that hold only known labelled numbers left empty, and those numbers.
pub(super) fn lift(lines: Vec<&str>, meter: &Meter) -> Result<(String, Vec<Labelled>)> {
    let text = &lines.join("\n");
    let (mut rest, mut lifted) = (String::with_capacity(text.len()), Vec::new());
    let (mut depth, mut tried) = (0usize, 0);
    // `P(X>=2) = 0.0282` is a row, unless it stands alone or beside a table of another kind.
    let is_other_row = |(_, line): (usize, &str)| {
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
    let whole = whole_number(number);
    let is_fit = match heading.claim() {
        // A total is a row of its table.
        None => heading.setting().is_some() && !heading.is_total() && whole.is_some(),
        Some(_) if whole.is_none_or(|whole| whole <= 1u8.into()) => true,
        // A title may end in a whole number, as `Chances of a flush, n = 27` and `n = 2 to 6` do.
        Some(role) if role.is_chance() => heading.is_plain() && role == Claimed::CHANCE,
        Some(_) => heading.is_plain() || !label.contains([' ', ',']),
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
pub(super) fn sort(
    all: Vec<Labelled>,
    mut titles: Vec<(usize, String)>,
    file: &ClaimFile,
    has_table: bool,
) -> Result<Facts> {
    limit_rows(all.len())?;
    let has_main =
        has_table || all.iter().any(|(label, _)| Label::new(label).is(Claimed::is_mean_or_chance));
    let (mut facts, mut claims, mut others) = (Facts::of(file.name), Vec::new(), Vec::new());
    let (mut count, mut open) = (0, Vec::new());
    for (label, text) in all.iter().filter(|(_, text)| text == LIST || !is_blank(text)) {
        file.meter.spend(100_000)?;
        let mut heading = Label::new(label);
        heading.is_clear &= !heading.needs_value();
        heading.stand_by([text]);
        if has_main {
            heading.beside_claim();
        }
        // `nonlands: 36` describes the deck.
        let is_tally =
            heading.is_only_qualified() && heading.holds(Lacking) && text.parse::<u64>().is_ok();
        heading.role.take_if(|_| is_tally);
        let title = titles::of_setting(label, text).filter(|_| has_table || all.len() > 1);
        // A program that failed prints `NaN` or `inf`.
        let is_number = has_digit(text) || text.parse::<f64>().is_ok() && !label.is_empty();
        count += usize::from(has_digit(text) || title.is_some());
        limit(count, MOST_LABELLED, "labelled numbers outside a table", "fewer")?;
        if let Some((kind, value)) = heading.setting().zip(whole_number(text)) {
            facts.settings.push(RunDetail { label: label.clone(), kind, value });
        } else if let Some(role) = heading.claim().filter(|_| is_number && title.is_none()) {
            claims.push((label, text, heading, role));
        } else {
            others.push((label.clone(), text.clone()));
            let role = match heading.role.clone().filter(|_| Figure::is_number(text)) {
                Some(Claimed::Count | Claimed::Ways) => None,
                Some(Claimed::Term(_)) => Some(Claimed::Unknown),
                role => role,
            };
            open.extend(role.map(|role| (label, text, heading, role)));
        }
        titles.extend(title.map(|title| (0, title)));
    }
    if !has_table && claims.is_empty() {
        claims.push(open.pop().filter(|_| open.is_empty()).ok_or_else(|| no_claim(&all))?);
        others.retain(|(label, _)| label != claims[0].0);
    }
    for (label, text, heading, role) in claims {
        let number = Number::read(text).map_err(|error| error.on_line(file.line_of(text)))?;
        facts.told = facts.told.max(Told::by(&role));
        facts.doubts.extend(file.doubts(label, &heading, false));
        facts.claims.push(ClaimedFact {
            place: file.place(file.line_of(label)),
            label: label.clone(),
            role,
            is_sampled: heading.is_sampled(),
            number: number.with_notation(&heading.notation()),
        });
    }
    if facts.claims.iter().any(|fact| fact.role.is_chance()) {
        facts.beside_chance();
    }
    Ok(Facts { unread: others, titles: titles::read(&titles, file)?, ..facts })
}

fn no_claim(all: &[Labelled]) -> Error {
    let labels = Vec::from_iter(all.iter().filter(|it| has_digit(&it.1)).map(|it| quoted(&it.0)));
    let advice = "label it `mean`, `variance` or `probability`";
    let message =
        format!("no label says which number is the claim, among {}; {advice}", listed(&labels));
    Error::bad_input(if labels.is_empty() { NO_NUMBER } else { &message })
}
