//! What every file reader shares: size limits, encodings, separators and near misses.

mod encoding;
mod rows;
mod separator;
mod spreadsheet;
#[cfg(test)]
mod tests;
mod text;
mod words;

pub(crate) use rows::{Row, Rows, split_rows, split_rows_by};
pub(crate) use separator::Separator;
pub(crate) use spreadsheet::{guarded, unguarded};
pub(crate) use text::{Text, open, read_text};
pub(crate) use words::{counted, fold, half_width, nearest, printable, quoted, suggestion};
