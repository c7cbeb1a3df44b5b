//! The ways in which a question can go unanswered.

use std::path::PathBuf;

/// A result whose error is [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a question has no answer. Each message names the cause and the way out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The question, an option or a file cannot be used as it is.
    #[error("{message}")]
    #[non_exhaustive]
    BadInput {
        /// What was read, why it cannot be used, and what to try.
        message: String,
    },
    /// The question is sound, but needs more than is allowed.
    #[error("{message}")]
    #[non_exhaustive]
    PastLimit {
        /// Which limit it passes.
        limit: Limit,
        /// The estimate, the limit, and what to try.
        message: String,
    },
    /// A file could not be written.
    #[error("cannot write {}: {source}; {advice}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file or directory.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
        /// What to try.
        advice: &'static str,
    },
    /// A method's check on its own result failed, so the result is withheld.
    #[error("{message}; the result is withheld, as this is a fault in exactdeal or in the machine")]
    #[non_exhaustive]
    SelfCheck {
        /// What did not hold.
        message: String,
    },
}

/// A limit that a question can pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The memory allowed.
    Memory,
    /// The time allowed.
    Time,
    /// A fixed limit on the size of an input.
    Size,
    /// The digits that an enclosure can settle.
    Precision,
}

impl Error {
    pub(crate) fn bad_input(message: impl Into<String>) -> Self {
        Self::BadInput { message: message.into() }
    }

    pub(crate) fn past_limit(limit: Limit, message: impl Into<String>) -> Self {
        Self::PastLimit { limit, message: message.into() }
    }

    pub(crate) fn write(path: impl Into<PathBuf>, source: std::io::Error) -> Self {
        use std::io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        let advice = match source.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => {
                "free some space and run the command again"
            }
            _ => "choose a place that exists and that you may write to",
        };
        Self::Write { path: path.into(), source, advice }
    }

    pub(crate) fn self_check(message: impl Into<String>) -> Self {
        Self::SelfCheck { message: message.into() }
    }
}

/// Refuses a count that is past its fixed limit. `what` is a plural, such as "packs".
pub(crate) fn at_most(count: u64, most: u64, what: &str) -> Result<()> {
    if count <= most {
        return Ok(());
    }
    let message = format!("{count} {what} is past the limit of {most}; ask for fewer");
    Err(Error::past_limit(Limit::Size, message))
}
