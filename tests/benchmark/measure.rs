//! The time and the peak memory of a whole process.

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use wait4::Wait4;

/// A command is repeated until it has taken this long in all, or has run `MOST_RUNS` times.
const ENOUGH_SECONDS: f64 = 3.0;
const MOST_RUNS: usize = 101;

pub struct Run {
    pub seconds: f64,
    pub bytes: u64,
    pub output: String,
}

impl Run {
    pub fn results(&self) -> Vec<Value> {
        let document: Value = serde_json::from_str(&self.output).expect("the output is JSON");
        document["results"].as_array().expect("there are results").clone()
    }

    pub fn number(&self) -> f64 {
        self.output.trim().parse().expect("the output is a number")
    }
}

/// `line` is split as a shell would split it.
pub fn exactdeal(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_exactdeal"));
    command.args(shlex::split(line).expect("the quotes match")).arg("--quiet");
    command
}

pub fn once(command: &mut Command) -> Run {
    let start = Instant::now();
    let spawned = command.stdout(Stdio::piped()).spawn();
    let mut child = spawned.unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let mut output = String::new();
    child.stdout.take().expect("it is piped").read_to_string(&mut output).expect("it is text");
    let end = child.wait4().expect("the child is ours");
    let seconds = start.elapsed().as_secs_f64();
    assert!(end.status.success(), "{command:?}: {}\n{output}", end.status);
    Run { seconds, bytes: end.rusage.maxrss, output }
}

/// The run of median time.
pub fn median(mut command: Command) -> Run {
    let (mut runs, mut spent) = (Vec::new(), 0.0);
    while (spent < ENOUGH_SECONDS && runs.len() < MOST_RUNS) || runs.len() % 2 == 0 {
        runs.push(once(&mut command));
        spent += runs[runs.len() - 1].seconds;
    }
    runs.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
    runs.swap_remove(runs.len() / 2)
}

pub fn timed(line: &str) -> Run {
    median(exactdeal(line))
}

/// For an answer whose time is of no interest.
pub fn asked(line: &str) -> Run {
    once(&mut exactdeal(line))
}
