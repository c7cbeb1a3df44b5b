//! The options that every question takes.
//!
//! A number may start with a hyphen, so that `--trials -5` is told what is wrong with it.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};
use exactdeal::BigRational;
use exactdeal::check::{Term, parse_tolerance};
use exactdeal::report::Format;

use super::choices;
use crate::cli::exit::Failure;
use crate::cli::read::{self, Typed};

const YES_OR_NO: &str = "Yes or no";
const OUTPUT: &str = "Output";
const CONFIRMING: &str = "Confirming the answer";
const CHECKING: &str = "Checking a claim";
const RUNNING: &str = "Running";
/// The man page lists the options under these once, not for each question.
pub const SHARED_HEADINGS: [&str; 5] = [YES_OR_NO, OUTPUT, CONFIRMING, CHECKING, RUNNING];

#[derive(Args)]
pub struct Common {
    #[command(flatten, next_help_heading = YES_OR_NO)]
    pub event: EventArgs,
    #[command(flatten, next_help_heading = OUTPUT)]
    pub output: OutputArgs,
    #[command(flatten, next_help_heading = CONFIRMING)]
    pub confirming: ConfirmingArgs,
    #[command(flatten, next_help_heading = CHECKING)]
    pub claim: ClaimArgs,
    #[command(flatten, next_help_heading = RUNNING)]
    pub running: RunningArgs,
}

#[derive(Args)]
pub struct EventArgs {
    /// Ask for the chance of K or more
    #[arg(long, value_name = "K", value_parser = read::value, allow_hyphen_values = true)]
    pub at_least: Option<i64>,

    /// Ask for the chance of K or less
    #[arg(long, value_name = "K", value_parser = read::value, allow_hyphen_values = true)]
    pub at_most: Option<i64>,
}

#[derive(Args)]
pub struct OutputArgs {
    /// How to write the answer [default: text]
    #[arg(long, value_name = "F", value_parser = choices::format())]
    pub format: Option<Format>,

    /// Decimal places, rounded from the exact value [default: 8]
    #[arg(long, value_name = "D", value_parser = Typed::<u32>::read, allow_hyphen_values = true)]
    pub digits: Option<Typed<u32>>,

    /// Show long fractions and negligible tails too
    #[arg(long)]
    pub full: bool,

    /// The whole number that stands for a mean in a b-file, written or checked
    #[arg(long, value_name = "T", value_parser = choices::term())]
    pub term: Option<Term>,

    /// Write LaTeX as a whole document
    #[arg(long)]
    pub standalone: bool,

    /// Also draw the answer
    #[arg(long, value_name = "FILE.svg", value_hint = ValueHint::FilePath)]
    pub plot: Option<PathBuf>,

    /// Draw on a logarithmic scale, for rare tails
    #[arg(long)]
    pub log: bool,
}

#[derive(Args)]
pub struct ConfirmingArgs {
    /// Solve it again by an independent method, and compare
    #[arg(long)]
    pub cross_check: bool,

    /// Simulate T deals, such as 1e7 [default: a million for straight-flush and for --method
    /// simulate, else 0]
    #[arg(long, value_name = "T", value_parser = Typed::<u64>::read, allow_hyphen_values = true)]
    pub trials: Option<Typed<u64>>,

    /// The seed of the simulation [default: 0]
    #[arg(long, value_name = "S", value_parser = read::count::<u64>, allow_hyphen_values = true)]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct ClaimArgs {
    /// Judge a claimed mean or chance: 54.1269, 69/35, 31.26%, '1 in 694'
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    pub check: Option<String>,

    /// Judge a claimed table or a simulation's counts (`-` is standard input)
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub check_file: Option<PathBuf>,

    /// The relative error allowed [default: 1e-12 for 15 significant digits or more, else 0]
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| parse_tolerance(text).map_err(Failure::from))]
    pub tolerance: Option<BigRational>,

    /// Judge the claim as an estimate from N deals
    #[arg(long, value_name = "N", value_parser = read::count::<u64>, allow_hyphen_values = true)]
    pub claim_trials: Option<u64>,

    /// The chance of refuting a true sample [default: 0.001]
    #[arg(long, value_name = "A", value_parser = read::alpha, allow_hyphen_values = true)]
    pub alpha: Option<f64>,

    /// Judge counts as a full enumeration
    #[arg(long)]
    pub exhaustive: bool,
}

#[derive(Args)]
pub struct RunningArgs {
    /// The encoding of deck and claim files that are not Unicode [default: detected]
    #[arg(long, value_name = "E")]
    pub encoding: Option<String>,

    /// Threads to use [default, and 0: all cores]
    #[arg(long, value_name = "N", value_parser = Typed::<u32>::read, allow_hyphen_values = true)]
    pub threads: Option<Typed<u32>>,

    /// Refuse a question that needs more memory, such as 2G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = read::memory, allow_hyphen_values = true)]
    pub max_memory: Option<u64>,

    /// Refuse a question estimated to take longer, such as 90s or 8h [default: 1h]
    #[arg(long, value_name = "TIME", value_parser = read::duration, allow_hyphen_values = true)]
    pub max_time: Option<Duration>,

    /// Show no progress bar
    #[arg(long, short)]
    pub quiet: bool,
}
