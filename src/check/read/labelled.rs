//! Labelled numbers: lifting them out of a text, and telling claims from settings.

use super::columns::{LIST, is_blank};
use super::grid::is_comment;
use super::heading::Heading;
use super::{MOST_ROWS, has_digit};
use crate::check::arithmetic::as_whole;
use crate::check::facts::{Fact, Facts, Setting};
use crate::check::key;
use crate::check::numeral::{Figure, Number};
use crate::check::sheet::Role;
use crate::error::{Error, Limit, Result};
use crate::input::quoted;

const MOST_LABELLED: usize = 100;
/// No label is longer.
pub(super) const LONGEST_LABEL: usize = 80;
/// What may stand between a label and its number.
const GAPS: [char; 12] = [' ', '\t', '=', ':', '：', '≈', ',', ';', '|', '"', '*', '&'];

/// A label, and the text of its number.
pub(super) type Labelled = (String, String);

/// The text with the lines that hold only known labelled numbers left empty, and those numbers.
pub(super) fn lift(text: &str) -> (String, Vec<Labelled>) {
    let (mut rest, mut lifted) = (String::with_capacity(text.len()), Vec::new());
    let (mut depth, mut tried) = (0usize, 0);
    let has_dict = text.contains('{');
    for line in text.lines() {
        let is_open = depth == 0 && tried < MOST_ROWS && has_digit(line) && !is_comment(line);
        tried += usize::from(is_open);
        match is_open.then(|| of_line(line, has_dict)).flatten() {
            Some(found) => lifted.extend(found),
            None => rest += line,
        }
        rest.push('\n');
        let code = line.split('#').next().unwrap_or("");
        depth += code.matches(['{', '[', '｛']).count();
        depth = depth.saturating_sub(code.matches(['}', ']', '｝']).count());
    }
    (rest, lifted)
}

/// Beside a dict, `P(X>=2) = 0.0282` cannot be a row.
fn of_line(line: &str, has_dict: bool) -> Option<Vec<Labelled>> {
    let line = line.trim_start_matches("- ").trim_matches(GAPS);
    if let Some(tail) = tail(line).filter(|_| has_dict) {
        return Some(vec![tail]);
    }
    if let Some(pairs) = pairs(line) {
        let headings: Vec<Heading> = pairs.iter().map(|(name, _)| Heading::new(name)).collect();
        let is_known = |heading: &Heading| {
            heading.claim().is_some() || heading.setting().is_some() || heading.role().is_none()
        };
        // With a size and a claim, it is a row.
        let is_row = headings.iter().any(|heading| heading.key().is_some())
            && headings.iter().any(|heading| heading.role().is_some() && heading.key().is_none());
        return (headings.iter().all(is_known) && !is_row).then_some(pairs);
    }
    if let Some((number, noun)) = line.split_once(' ')
        && noun.starts_with(char::is_alphabetic)
        && Heading::new(noun).counts_deals_or_cards()
        && whole_number(number).is_some()
    {
        return Some(vec![(noun.into(), number.into())]);
    }
    if !line.starts_with(char::is_alphabetic) {
        return None;
    }
    let mut gaps = line.match_indices(GAPS).take_while(|&(place, _)| place <= LONGEST_LABEL);
    gaps.find_map(|(place, _)| split(line, place)).map(|found| vec![found])
}

/// A line such as `P(X>=2) = 0.0282`.
pub(super) fn tail(line: &str) -> Option<Labelled> {
    let (label, number) = line.trim().rsplit_once(['=', ':', '≈'])?;
    let is_tail = label.starts_with(['P', 'p']) && key::single(&key::read(label)?).is_none();
    (is_tail && Figure::is_number(number)).then(|| (label.trim().into(), number.into()))
}

fn split(line: &str, place: usize) -> Option<Labelled> {
    let (label, rest) = line.split_at(place);
    let number = rest.trim_start_matches(GAPS);
    let gap = &rest[..rest.len() - number.len()];
    // `n,2,3` and `n 100 200` head a table on its side.
    let is_cells = (gap.ends_with(',') && number.contains(','))
        || (gap.trim().is_empty() && number.contains(' ') && whole_number(number).is_some());
    if label.ends_with(GAPS) || is_cells || key::read(label).is_some() {
        return None;
    }
    let heading = Heading::new(label);
    let is_fit = match heading.claim() {
        Some(Role::ChanceOf(_)) => Number::read(number).is_ok_and(|number| number.is_chance()),
        Some(_) => Figure::is_number(number),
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
        [name, "=", text] if name.chars().all(|letter| letter.is_alphabetic() || letter == '_') => {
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
pub(super) fn sort(mut all: Vec<Labelled>, name: &str, has_table: bool) -> Result<Facts> {
    let is_claim = |label: &str| !label.is_empty() && Heading::new(label).claim().is_some();
    let is_failed = |text: &str| text.parse::<f64>().is_ok_and(|number| !number.is_finite());
    all.retain(|(label, text)| {
        text == LIST || !is_blank(text) && (has_digit(text) || is_failed(text) && is_claim(label))
    });
    if all.len() > MOST_LABELLED {
        let message = format!(
            "it is past the limit of {MOST_LABELLED} labelled numbers outside a table; give fewer"
        );
        return Err(Error::past_limit(Limit::Size, message));
    }
    let fact = |(label, text): &Labelled, role| -> Result<Fact> {
        let heading = Heading::new(label);
        let number = Number::read(text)?.with_notation(&heading.notation());
        Ok(Fact { label: label.clone(), role, is_sampled: heading.is_sampled(), number })
    };
    let mut facts = Facts { name: name.into(), ..Facts::default() };
    let mut others = Vec::new();
    for labelled @ (label, text) in &all {
        let heading = Heading::new(label);
        if let Some((kind, value)) = heading.setting().zip(whole_number(text)) {
            facts.settings.push(Setting { label: label.clone(), kind, value });
        } else if let Some(role) = heading.claim().filter(|_| text != LIST) {
            facts.claims.push(fact(labelled, role)?);
        } else {
            others.push(labelled);
        }
    }
    if !has_table && facts.claims.is_empty() {
        let role = |(label, text): &Labelled| match Heading::new(label).role()? {
            _ if !Figure::is_number(text) => None,
            Role::Count | Role::Ways => None,
            Role::Term(_) => Some(Role::Unknown),
            role => Some(role),
        };
        let open = others.iter().enumerate().filter_map(|(place, it)| Some((place, role(it)?)));
        let Ok([(place, role)]) = <[_; 1]>::try_from(open.collect::<Vec<_>>()) else {
            return Err(no_claim(&all));
        };
        facts.claims.push(fact(others.remove(place), role)?);
    }
    let called = |(label, text): &Labelled| if label.is_empty() { text } else { label }.clone();
    facts.unread = others.into_iter().map(called).collect();
    Ok(facts)
}

fn no_claim(all: &[Labelled]) -> Error {
    let labels: Vec<String> = all.iter().map(|(label, _)| quoted(label)).collect();
    Error::bad_input(if labels.is_empty() {
        "there is no number in it; give a number or a table".into()
    } else {
        format!(
            "no label says which number is the claim, among {}; label it `mean`, `variance` or \
             `probability`",
            crate::check::prose::list(&labels)
        )
    })
}
