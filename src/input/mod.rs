//! What every file reader shares: size limits, encodings, separators and near misses.

pub(crate) mod decimal;
mod rows;
mod separator;
mod spreadsheet;
#[cfg(test)]
mod tests;
mod text;
mod words;

pub use decimal::Decimal;
pub(crate) use decimal::Mark;
pub(crate) use rows::{Row, split_rows};
pub(crate) use separator::Separator;
pub(crate) use spreadsheet::{guarded, unguarded};
pub use text::decode;
pub(crate) use text::{open, read_text};
pub use words::printable;
pub(crate) use words::{
    NUMBER_WORDS, counted, fold, grouped, half_width, holdings, is_among, listed, listed_quoted,
    nearest, quoted, suggestion,
};
