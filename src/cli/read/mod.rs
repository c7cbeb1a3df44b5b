//! Reading the values of options. Each function here is a value parser for clap.

mod numeral;
mod sizes;
mod typed;
mod units;

use exactdeal::piles::Shard;

use super::exit::{Failure, Result};
use numeral::Numeral;
pub use sizes::Sizes;
pub use typed::{Typed, quoting};
pub use units::{duration, memory};

/// A whole number of either sign. One past `i128` is as large as any limit needs to know.
fn whole(text: &str) -> Result<i128> {
    let hint = "write a whole number, such as 60, 1e7 or 10_000_000";
    let numeral = Numeral::read(text.trim())
        .ok_or_else(|| Failure::bad_input(format!("`{text}` is not a number; {hint}")))?;
    numeral.whole().ok_or_else(|| Failure::bad_input(format!("`{text}` is not whole; {hint}")))
}

fn not_negative(text: &str) -> Result<i128> {
    match whole(text)? {
        ..0 => Err(Failure::bad_input(format!("`{text}` is negative; leave out the minus sign"))),
        count => Ok(count),
    }
}

/// The type of a count.
pub trait Count: Copy + Into<u64> + TryFrom<i128> {
    const MOST: Self;
}

impl Count for u32 {
    const MOST: Self = Self::MAX;
}

impl Count for u64 {
    const MOST: Self = Self::MAX;
}

/// A count whose only limit is that of its type.
pub fn count<T: Count>(text: &str) -> Result<T> {
    T::try_from(not_negative(text)?).map_err(|_| {
        let most = T::MOST.into();
        Failure::past_limit(format!("`{text}` is past the limit of {most}; give a smaller number"))
    })
}

/// A value that a law might take.
pub fn value(text: &str) -> Result<i64> {
    i64::try_from(whole(text)?).map_err(|_| {
        let most = i64::MAX;
        Failure::past_limit(format!("`{text}` is past the limit of ±{most}; give one nearer to 0"))
    })
}

/// A level of significance.
pub fn alpha(text: &str) -> Result<f64> {
    let (number, scale) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let level = number.trim().parse::<f64>().map(|number| number / scale);
    level
        .ok()
        .filter(|&level| 0.0 < level && level < 1.0)
        .ok_or_else(|| Failure::bad_input("give a chance above 0 and below 1, such as 0.001 or 5%"))
}

/// `I/N`.
pub fn shard(text: &str) -> Result<Shard> {
    let (index, shards) = text
        .split_once('/')
        .ok_or_else(|| Failure::bad_input("give the shard and the number of shards, as in 3/16"))?;
    Ok(Shard::new(count(index)?, count(shards)?)?)
}

/// A query may start with a minus sign, so the parser offers misspelt options as queries too.
pub fn query(text: &str) -> Result<String> {
    let name = text.strip_prefix("--").and_then(|option| option.split('=').next());
    match name.filter(|name| name.chars().all(|c| c.is_ascii_alphabetic() || c == '-')) {
        Some(name) => Err(Failure::bad_input(format!("there is no option `--{name}`"))),
        None => Ok(text.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::exit::Exit;

    #[test]
    fn counts_read_up_to_the_end_of_their_type() {
        assert_eq!(count::<u64>("18_446_744_073_709_551_615").unwrap(), u64::MAX);
        assert_eq!(count::<u64>("18446744073709551616").unwrap_err().exit(), Exit::PastLimit);
        assert_eq!(count::<u32>("-1e99").unwrap_err().exit(), Exit::BadInput);
        assert_eq!(value("-9223372036854775808").unwrap(), i64::MIN);
        assert_eq!(value("-1e19").unwrap_err().exit(), Exit::PastLimit);
    }

    #[test]
    fn alpha_lies_strictly_between_0_and_1() {
        assert_eq!(alpha("5%").unwrap(), 0.05);
        assert_eq!(alpha("1e-3").unwrap(), 0.001);
        for text in ["0", "1", "-0.1", "NaN", "inf", "", "%"] {
            assert!(alpha(text).is_err(), "{text}");
        }
    }
}
