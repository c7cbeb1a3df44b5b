//! Running the binary, and what is asserted of every run.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

pub const BINARY: &str = env!("CARGO_BIN_EXE_exactdeal");

/// `line` is split as a shell would split it.
pub fn command(line: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(shlex::split(line).unwrap()).stdin(Stdio::null()).env_remove("COLUMNS");
    command
}

pub fn run(line: &str) -> Run {
    Run::of(&mut command(line))
}

pub fn run_in(directory: &Path, line: &str) -> Run {
    Run::of(command(line).current_dir(directory))
}

pub fn run_fed(line: &str, input: impl AsRef<[u8]>) -> Run {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).unwrap();
    file.rewind().unwrap();
    Run::of(command(line).stdin(file))
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    command: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: status.code(), stdout, stderr, command: format!("{command:?}") }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{}{}", self.command, self.stdout, self.stderr);
        self
    }

    /// The standard output of a run that succeeds.
    #[track_caller]
    pub fn answer(self) -> String {
        self.exits(0).stdout
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// A refusal prints no result, and its message holds `cause`.
    #[track_caller]
    pub fn refuses(self, code: i32, cause: &str) {
        let run = self.exits(code);
        assert!(run.stdout.is_empty(), "{run:?}");
        assert!(run.stderr.starts_with("error: ") && run.stderr.contains(cause), "{run:?}");
    }
}
