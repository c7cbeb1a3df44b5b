//! The choice of a format, and the options that go with it.

use std::fmt;

use crate::check::Term;
use crate::error::{Error, Result, at_most};
use crate::options::MOST_DIGITS;

/// A way to write answers down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For a person at an 80-column terminal.
    #[default]
    Text,
    /// One document that holds everything.
    Json,
    /// The bare mean as a fraction, a line for each answer.
    Fraction,
    /// The bare mean as a decimal, a line for each answer.
    Decimal,
    /// One tidy table.
    Csv,
    /// Tables as GitHub renders them.
    Markdown,
    /// Booktabs tables.
    Latex,
    /// The lines of an OEIS b-file.
    Bfile,
}

impl fmt::Display for Format {
    /// Writes the name that `--format` takes.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Text => "text",
            Self::Json => "json",
            Self::Fraction => "fraction",
            Self::Decimal => "decimal",
            Self::Csv => "csv",
            Self::Markdown => "markdown",
            Self::Latex => "latex",
            Self::Bfile => "bfile",
        })
    }
}

/// How to write a report. Start from [`Style::default`], and set what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Style {
    /// The format; text by default.
    pub format: Format,
    /// The decimal places; 8 by default.
    pub digits: u32,
    /// Whether text, Markdown and LaTeX show long fractions and negligible tails.
    pub full: bool,
    /// Whether LaTeX is a whole document.
    pub standalone: bool,
    /// The whole number that stands for a mean in a b-file. No other format reads it.
    pub term: Option<Term>,
    /// The command that gives this report again, which Markdown and LaTeX carry.
    pub command: Option<String>,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            format: Format::Text,
            digits: 8,
            full: false,
            standalone: false,
            term: None,
            command: None,
        }
    }
}

impl Style {
    /// Refuses options that cannot take effect together. Call it to learn so before the work starts.
    ///
    /// # Errors
    /// For `standalone` without LaTeX, a b-file without a `term`, `full` in a format that leaves
    /// nothing out, and more than 100,000 digits.
    pub fn validate(&self) -> Result<()> {
        at_most(self.digits.into(), MOST_DIGITS, "digits")?;
        let format = self.format;
        if self.standalone && format != Format::Latex {
            return Err(Error::bad_input(
                "--standalone makes a whole LaTeX document; add --format latex, or leave it out",
            ));
        }
        if self.full && !matches!(format, Format::Text | Format::Markdown | Format::Latex) {
            return Err(Error::bad_input(format!(
                "--full has no effect on --format {format}, which shortens nothing; leave it out"
            )));
        }
        if format == Format::Bfile {
            self.bfile_term()?;
        }
        Ok(())
    }

    pub(super) fn bfile_term(&self) -> Result<Term> {
        self.term.ok_or_else(|| {
            Error::bad_input(
                "a b-file holds whole numbers; add --term numerator, denominator or unreduced",
            )
        })
    }
}
