//! From the text of a claim file to a number or a table.

mod columns;
mod grid;
mod heading;
mod latex;
mod literal;
mod own;
mod printed;
mod shapes;

use super::numeral::Number;
use super::sheet::Sheet;
use crate::error::{Error, Limit, Result};
use crate::input::Row;

const MOST_ROWS: usize = 100_000;

#[derive(Clone, Debug)]
pub(super) enum Content {
    Number(Box<Number>),
    Sheet(Box<Sheet>),
}

/// The cells of a table, with what stood around it taken away.
#[derive(Default)]
struct Grid {
    header: Option<Vec<String>>,
    /// Of one width, which is the header's. A total row may be among them.
    rows: Vec<Row>,
    /// Headings with their numbers, for a mean and a variance beside the table.
    moments: Vec<(String, String)>,
    /// The number of deals behind estimates, where it stands beside the table.
    trials: Option<u64>,
    has_semicolons: bool,
}

/// `name` is the file's, for messages. What was left out is added to `notices`.
pub(super) fn content(text: &str, name: &str, notices: &mut Vec<String>) -> Result<Content> {
    let mut skipped = Vec::new();
    let read = |grid| columns::content(grid, name);
    let mut content = find(text, &mut skipped).and_then(read);
    if let Err(Error::BadInput { .. }) = content {
        skipped.clear();
        content = printed::grid(text, &mut skipped).map_or(content, read);
    }
    let content = content.map_err(|error| in_file(name, error))?;
    skipped.dedup();
    if !skipped.is_empty() {
        let (noun, verb) = if skipped.len() == 1 { ("line", "is") } else { ("lines", "are") };
        let lines = super::prose::runs(&skipped);
        notices
            .push(format!("{name}: {noun} {lines} {verb} no part of the table, and not checked"));
    }
    Ok(content)
}

fn find(text: &str, skipped: &mut Vec<i64>) -> Result<Grid> {
    if let Some(grid) = own::grid(text, skipped)? {
        return Ok(grid);
    }
    if let Some(grid) = latex::grid(text, skipped)? {
        return Ok(grid);
    }
    // Chinese keyboards type the marks of a dict at full width.
    let code = text.replace('：', ":").replace('，', ",").replace('｛', "{").replace('｝', "}");
    match literal::start(&code) {
        Some(start) => shapes::grid(&literal::parse(&code, start, skipped)?),
        None => grid::find(text, skipped),
    }
}

fn limit_rows(rows: usize) -> Result<()> {
    if rows > MOST_ROWS {
        let message = format!("it is past the limit of {MOST_ROWS} rows; give a shorter table");
        return Err(Error::past_limit(Limit::Size, message));
    }
    Ok(())
}

fn in_file(name: &str, error: Error) -> Error {
    let named = |message: String| {
        format!("{name}{} {message}", if message.starts_with("line ") { "," } else { ":" })
    };
    match error {
        Error::BadInput { message } => Error::bad_input(named(message)),
        Error::PastLimit { limit, message } => Error::past_limit(limit, named(message)),
        other => other,
    }
}

fn at_line(line: usize, message: impl std::fmt::Display) -> Error {
    Error::bad_input(format!("line {line}: {message}"))
}
