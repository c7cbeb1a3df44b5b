//! Answers written down: as text, data, typeset tables and figures.

mod bare;
mod json;
mod numerals;
mod style;
mod unreduced;

pub use style::{Format, Style};

use crate::answer::{Answer, Simulation};
use crate::check::Check;
use crate::deck::Deck;
use crate::error::{Error, Result};

/// Writes the answers to one question or range, and the check of a claim about them.
///
/// # Errors
/// If the style is not valid, or its format cannot hold these answers.
pub fn render(answers: &[Answer], check: Option<&Check>, style: &Style) -> Result<String> {
    style.validate()?;
    match style.format {
        Format::Json => Ok(json::answers(answers, check, style.digits)),
        Format::Fraction => bare::fractions(answers),
        Format::Decimal => bare::decimals(answers, style.digits),
        Format::Bfile => bare::bfile(answers, style.bfile_term()?),
        _ => Ok(json::answers(answers, check, style.digits)),
    }
}

/// What a bare format has no room for, as text for standard error. It is empty for the others.
pub fn verdicts(_answers: &[Answer], _check: Option<&Check>, _style: &Style) -> String {
    String::new()
}

/// Draws the answers as SVG.
///
/// # Errors
/// If there is nothing to draw.
pub fn plot(_answers: &[Answer], _check: Option<&Check>, _log: bool) -> Result<String> {
    Err(Error::bad_input("figures are not built yet"))
}

/// Lists a deck as it was read.
///
/// # Errors
/// If the style is not valid, or its format holds only a mean.
pub fn render_deck(deck: &Deck, style: &Style) -> Result<String> {
    style.validate()?;
    Ok(json::deck(deck))
}

fn simulation_verdict(simulation: &Simulation) -> &'static str {
    if simulation.is_consistent() { "consistent" } else { "refuted" }
}
