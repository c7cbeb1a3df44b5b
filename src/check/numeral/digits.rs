//! A decimal: sign, digits in groups, a decimal mark and an exponent.

use num_bigint::BigInt;
use num_rational::BigRational;

use super::Precision;
use crate::check::arithmetic::{ten_to, times, whole};
use crate::error::{Error, Limit, Result};
use crate::input::quoted;

const MOST_EXPONENT: i64 = 100_000;
/// These only ever group digits.
const SPACERS: [char; 3] = [' ', '_', '\''];

/// The decimal mark. The other of the two may then group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check) enum Mark {
    Point,
    Comma,
}

/// `None` if the text is no decimal. `may_group` allows the other mark between thousands.
pub(super) fn read(
    text: &str,
    mark: Mark,
    may_group: bool,
) -> Result<Option<(BigRational, Precision)>> {
    let (point, grouper) = if mark == Mark::Point { ('.', ',') } else { (',', '.') };
    let (is_negative, unsigned) = sign(text.trim());
    let (mantissa, power) =
        unsigned.split_once('e').map_or((unsigned, None), |(m, p)| (m, Some(p)));
    let (before, after) =
        mantissa.trim_end().split_once(point).unwrap_or((mantissa.trim_end(), ""));
    let grouper = (may_group && power.is_none()).then_some(grouper);
    let (Some(before), Some(after)) = (whole_part(before, grouper), fraction_part(after)) else {
        return Ok(None);
    };
    let digits = before + &after;
    let Ok(size) = digits.parse::<BigInt>() else { return Ok(None) };
    let Some(exponent) = power.map_or(Ok(Some(0)), |power| exponent(power, text))? else {
        return Ok(None);
    };
    let significant = digits.trim_start_matches('0').len() as u32;
    let precision = Precision { places: after.len() as u32, exponent, significant };
    let signed = whole(if is_negative { -size } else { size });
    Ok(Some((times(&signed, &ten_to(exponent - after.len() as i64)), precision)))
}

fn sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Groups are of three digits, or in the Indian way of two before the last.
fn whole_part(text: &str, grouper: Option<char>) -> Option<String> {
    let Some(used) = text.chars().find(|letter| !letter.is_ascii_digit()) else {
        return Some(text.into());
    };
    let groups: Vec<&str> = text.split(used).collect();
    let [first, inner @ .., last] = &groups[..] else { return None };
    let is_grouped = (SPACERS.contains(&used) || Some(used) == grouper)
        && groups.iter().all(|group| is_digits(group))
        && first.len() <= 3
        && !first.starts_with('0')
        && [2, 3].iter().any(|&size| inner.iter().all(|group| group.len() == size))
        && last.len() == 3;
    is_grouped.then(|| groups.concat())
}

/// Long decimals are printed in groups of three or five, of which the last may be short.
fn fraction_part(text: &str) -> Option<String> {
    let groups: Vec<&str> = text.split(SPACERS).collect();
    let (last, full) = groups.split_last()?;
    let is_grouped = |size| full.iter().all(|group| group.len() == size) && last.len() <= size;
    let is_sound = groups.iter().all(|group| is_digits(group))
        && (full.is_empty() || is_grouped(3) || is_grouped(5));
    (text.is_empty() || is_sound).then(|| groups.concat())
}

fn exponent(power: &str, number: &str) -> Result<Option<i64>> {
    if !is_digits(sign(power).1) {
        return Ok(None);
    }
    match power.parse::<i64>() {
        Ok(exponent) if (-MOST_EXPONENT..=MOST_EXPONENT).contains(&exponent) => Ok(Some(exponent)),
        _ => Err(Error::past_limit(
            Limit::Size,
            format!(
                "the exponent of {} is past the limit of {MOST_EXPONENT}; give a smaller one",
                quoted(number)
            ),
        )),
    }
}
