//! The columns that the user picks.

use super::{Format, Style};
use crate::answer::Description;
use crate::base::error::{Error, Result};
use crate::base::setting::COLUMNS;
use crate::input::{fold, listed_quoted, nearest, quoted, suggestion};

/// How the name of each column of a table starts, beside those that name its rows.
const STEMS: &str = "n,level,value,answer,shape,term,mean,estimate,fraction,variance,chance,percent,1 in,at least,\
                     ways,seen,note,95% interval,proved bounds,probability,total,simulation,trials,seed,method,\
                     cross check,label";

fn plain(name: &str) -> String {
    fold(name).replace(['_', '-'], " ").replace("one in", "1 in")
}

pub(super) fn is_named(heading: &str, name: &str) -> bool {
    plain(heading) == plain(name)
}

/// Refuses a name that no table has, before the work.
pub(super) fn validate(style: &Style, first: &Description, answers: usize) -> Result<()> {
    let keys = first.coding.iter().flat_map(|coding| &coding.digits).map(|digit| &*digit.name);
    let keys =
        Vec::from_iter(keys.chain([&*first.column]).chain(first.size.iter().map(|it| &*it.symbol)));
    for (index, name) in style.columns.iter().enumerate() {
        let has_stem = |stem: &str| {
            plain(name)
                .strip_prefix(stem)
                .is_some_and(|it| !it.starts_with(char::is_alphabetic) || stem == "estimate")
        };
        if style.columns[..index].iter().any(|other| is_named(other, name)) {
            return Err(Error::bad_input(format!(
                "{COLUMNS} names {} twice; name it once",
                quoted(name)
            )));
        } else if !STEMS.split(',').any(has_stem) && !keys.iter().any(|key| is_named(key, name)) {
            let usual = match (style.format, answers) {
                (Format::Csv, 1) => &["ways", "probability", "at_least"][..],
                (_, 1) => &["ways", "fraction", "chance", "at least", "1 in"],
                (Format::Csv, _) => &["mean", "variance", "mean_numerator", "mean_denominator"],
                _ => &["mean", "chance", "fraction", "variance"],
            };
            return Err(missing(name, usual));
        }
    }
    Ok(())
}

fn missing(name: &str, known: &[&str]) -> Error {
    let all = || format!("choose from {}", listed_quoted(known));
    let advice = suggestion(&nearest(name, known.iter().copied())).unwrap_or_else(all);
    Error::bad_input(format!("{COLUMNS}: this table has no column {}; {advice}", quoted(name)))
}

/// The places of the columns to show: the first `keys`, and then those that are named.
pub(super) fn places(headings: &[&str], keys: usize, names: &[String]) -> Result<Vec<usize>> {
    let place = |name: &String| {
        headings.iter().position(|it| is_named(it, name)).ok_or_else(|| missing(name, headings))
    };
    let named: Vec<usize> = names.iter().map(place).collect::<Result<_>>()?;
    Ok((0..keys).chain(named.into_iter().filter(|&place| place >= keys)).collect())
}
