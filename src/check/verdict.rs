//! The verdicts.

use std::fmt;

/// What a check found. A number gets the first of the first five that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Equal to the true value.
    Exact,
    /// The true value, rounded to the digits given.
    Rounded,
    /// Within the relative tolerance of the true value.
    WithinTolerance,
    /// The true value, cut off. It holds only if the claim ends in `...`.
    Truncated,
    /// A number that is none of these.
    Wrong,
    /// A table whose rows all hold, or a sample that fits.
    Consistent,
    /// A table with a row that fails, or a sample that does not fit.
    Refuted,
    /// The bounds on the true value are too wide to tell.
    Undecided,
}

impl Verdict {
    /// The name that reports give.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Rounded => "rounded",
            Self::WithinTolerance => "within-tolerance",
            Self::Truncated => "truncated",
            Self::Wrong => "wrong",
            Self::Consistent => "consistent",
            Self::Refuted => "refuted",
            Self::Undecided => "undecided",
        }
    }

    pub(super) fn passes(self) -> bool {
        matches!(self, Self::Exact | Self::Rounded | Self::WithinTolerance | Self::Consistent)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
