//! Exit codes, and the failures that lead to them.

use std::process::ExitCode;

use exactdeal::Error;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Answered = 0,
    Disagreement = 1,
    BadInput = 2,
    PastLimit = 3,
    WriteFailed = 4,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// What ends a run early: a message for standard error, and an exit code.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    exit: Exit,
    message: String,
}

impl Failure {
    pub fn bad_input(message: impl Into<String>) -> Self {
        Self { exit: Exit::BadInput, message: message.into() }
    }

    pub fn past_limit(message: impl Into<String>) -> Self {
        Self { exit: Exit::PastLimit, message: message.into() }
    }

    pub fn write_failed(message: impl Into<String>) -> Self {
        Self { exit: Exit::WriteFailed, message: message.into() }
    }

    pub fn exit(&self) -> Exit {
        self.exit
    }

    pub fn reworded(self, reword: impl FnOnce(String) -> String) -> Self {
        Self { exit: self.exit, message: reword(self.message) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let exit = match error {
            Error::SelfCheck { .. } => Exit::Disagreement,
            Error::PastLimit { .. } => Exit::PastLimit,
            Error::Write { .. } => Exit::WriteFailed,
            _ => Exit::BadInput,
        };
        Self { exit, message: error.to_string() }
    }
}
