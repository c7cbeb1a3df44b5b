//! Judging a claimed result: a number, a table, or a simulation's counts.

mod criteria;
mod findings;
mod term;
mod verdict;

use std::io::Read;

use num_rational::BigRational;

pub use criteria::Criteria;
pub use findings::Check;
pub(crate) use findings::{
    Alignment, CountRow, CountsCheck, Detail, NumberCheck, TableCheck, TableRow,
};
pub use term::Term;
pub use verdict::Verdict;

use crate::answer::Answer;
use crate::error::{Error, Result};

/// Somebody's result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Claim {
    notices: Vec<String>,
}

fn unbuilt<T>() -> Result<T> {
    Err(Error::bad_input("claims cannot be read yet"))
}

impl Claim {
    /// Reads one number exactly.
    pub fn number(_text: &str) -> Result<Self> {
        unbuilt()
    }

    /// Reads a file that holds a number, a table or counts.
    pub fn from_reader(_reader: impl Read, _name: &str, _encoding: Option<&str>) -> Result<Self> {
        unbuilt()
    }

    /// What the reader has to tell.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// Refuses criteria that cannot take effect on this claim.
    pub fn suits(&self, _criteria: &Criteria) -> Result<()> {
        unbuilt()
    }
}

/// Reads a relative tolerance exactly.
pub fn parse_tolerance(_text: &str) -> Result<BigRational> {
    unbuilt()
}

/// Judges a claim against the answers to a question.
pub fn check(_claim: &Claim, _answers: &[Answer], _criteria: &Criteria) -> Result<Check> {
    unbuilt()
}
