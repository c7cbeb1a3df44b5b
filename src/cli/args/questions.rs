//! The options of each kind of question.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use exactdeal::Method::{
    self, Certified, Counting, Enumerate, Fold, InclusionExclusion, Rational, Series,
};
use exactdeal::deck::Ace;
use exactdeal::piles::Shard;
use exactdeal::straight_flush::Packing;

use super::{Common, DECKS, choices};
use crate::cli::read::{self, Sizes, Typed};

const DEAL: &str = "The deal";
const LONG_RUNS: &str = "Long runs";

#[derive(Args)]
pub struct PilesArgs {
    /// The number of values: 60, a range (1..40), a range with a step (100..1000:100) or a list
    /// (100,200,500)
    #[arg(value_parser = Sizes::read, allow_negative_numbers = true)]
    pub values: Option<Sizes>,

    /// Copies of each value; 2 is sock matching [default: 4]
    #[arg(long, value_name = "K", value_parser = Typed::<u32>::read, allow_hyphen_values = true)]
    pub copies: Option<Typed<u32>>,

    #[arg(long, value_hint = ValueHint::FilePath)]
    #[arg(help = format!("Sort a deck by rank instead: {DECKS}"))]
    pub deck: Option<String>,

    /// Packs of that deck [default: 2 for guandan, else 1]
    #[arg(long, value_name = "N", value_parser = Typed::<u32>::read, allow_hyphen_values = true)]
    pub packs: Option<Typed<u32>>,

    /// How to solve it; certified gives proved bounds for large decks, and simulate an estimate
    #[arg(long, value_name = "M", default_value = "auto")]
    #[arg(value_parser = choices::method(&[Rational, Counting, Certified]))]
    pub method: Method,

    /// Save finished parts here, and resume from them
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = LONG_RUNS)]
    pub work_dir: Option<PathBuf>,

    /// Compute share I of N into --work-dir, and print no answer; I runs from 1 to N
    #[arg(long, value_name = "I/N", value_parser = read::shard, allow_hyphen_values = true)]
    #[arg(help_heading = LONG_RUNS)]
    pub shard: Option<Shard>,

    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct FlushArgs {
    /// Cards in a straight flush [default: 5]
    #[arg(long, value_name = "L", value_parser = read::count::<u32>, allow_hyphen_values = true)]
    pub length: Option<u32>,

    /// Count the most that share no card, or those that a greedy sweep finds [default: best]
    #[arg(long, value_name = "P", value_parser = choices::packing())]
    pub packing: Option<Packing>,

    /// Also show the ways to hold so many cards and so many flushes in one suit
    #[arg(long)]
    pub per_suit: bool,

    /// How to solve it; simulate gives an estimate
    #[arg(long, value_name = "M", default_value = "auto")]
    #[arg(value_parser = choices::method(&[Enumerate, InclusionExclusion]))]
    pub method: Method,

    #[command(flatten, next_help_heading = DEAL)]
    pub deal: DealArgs,
    #[command(flatten)]
    pub draw: DrawArgs,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct HandArgs {
    /// A statistic such as 'count(A)', or a condition such as 'sets(2) >= 2'
    #[arg(value_parser = read::query, allow_hyphen_values = true)]
    pub query: String,

    /// Count only the hands that meet this condition
    #[arg(long, value_name = "CONDITION", value_parser = read::query, allow_hyphen_values = true)]
    pub given: Option<String>,

    #[command(flatten)]
    pub solving: QueryArgs,
    #[command(flatten, next_help_heading = DEAL)]
    pub deal: DealArgs,
    #[command(flatten)]
    pub draw: DrawArgs,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct UntilArgs {
    /// A condition that stays true once it is true, such as 'count(A) >= 1'
    #[arg(value_parser = read::query, allow_hyphen_values = true)]
    pub condition: String,

    /// Taken only to say why it cannot be
    #[arg(long, hide = true, allow_hyphen_values = true)]
    pub draw: Option<String>,

    #[command(flatten)]
    pub solving: QueryArgs,
    #[command(flatten, next_help_heading = DEAL)]
    pub deal: DealArgs,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct QueryArgs {
    /// The words of a query that the shell has split, taken only to say so
    #[arg(hide = true)]
    pub stray: Vec<String>,

    /// How to solve it; simulate gives an estimate
    #[arg(long, value_name = "M", default_value = "auto")]
    #[arg(value_parser = choices::method(&[Fold, Series]))]
    pub method: Method,
}

#[derive(Args)]
pub struct DealArgs {
    #[arg(long, value_hint = ValueHint::FilePath)]
    #[arg(help = format!("{DECKS} [default: guandan for straight-flush and with --level, else poker]"))]
    pub deck: Option<String>,

    /// Packs shuffled together [default: 2 for guandan, else 1]
    #[arg(long, value_name = "N", value_parser = Typed::<u32>::read, allow_hyphen_values = true)]
    pub packs: Option<Typed<u32>>,

    /// Cards that are in the hand already, such as 'AS KS'
    #[arg(long, value_name = "CARDS")]
    pub holding: Option<String>,

    /// Cards to take out of the deck
    #[arg(long, value_name = "CARDS")]
    pub without: Option<String>,

    /// Make every heart of this rank wild, as in Guandan
    #[arg(long, value_name = "RANK", allow_negative_numbers = true)]
    pub level: Option<String>,

    /// Where an ace stands in a run [default: both]
    #[arg(long, value_name = "A", value_parser = choices::ace())]
    pub ace: Option<Ace>,
}

#[derive(Args)]
pub struct DrawArgs {
    /// Cards in the hand, held ones included: 7, 7..12, 10..50:10 or 5,7 [default: the deck's
    /// usual hand]
    #[arg(long = "draw", value_name = "N", value_parser = Sizes::read, allow_hyphen_values = true)]
    #[arg(help_heading = DEAL)]
    pub sizes: Option<Sizes>,
}
