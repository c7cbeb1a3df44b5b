//! The subcommands and their options. The help, the completions and the man page come from here.
//!
//! The structs of options have plain comments, since clap would print a doc comment in place of
//! the subcommand's own.

mod choices;
mod common;
mod examples;
mod questions;

use clap::{Args, Parser, Subcommand, ValueHint};
use clap_complete::Shell;
use exactdeal::report::Format;

use super::NAME;
use super::read::Typed;
pub use choices::is_bare;
pub use common::{ClaimArgs, Common, SHARED_HEADINGS};
pub use questions::{DealArgs, FlushArgs, HandArgs, PilesArgs, QueryArgs, UntilArgs};

/// Exact answers, as fractions, to questions about shuffled decks
#[derive(Parser)]
#[command(name = NAME, bin_name = NAME, version, max_term_width = 80)]
#[command(after_help = examples::OVERVIEW)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

// Deferred, so that a run builds the options of its own subcommand only.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// The most piles open at once, as a deck is sorted by value
    #[command(after_help = examples::PILES)]
    Piles(PilesArgs),

    /// The number of disjoint straight flushes in a hand
    #[command(after_help = examples::STRAIGHT_FLUSH)]
    StraightFlush(FlushArgs),

    /// The law of any statistic or condition of a hand
    #[command(after_help = examples::HAND)]
    Hand(HandArgs),

    /// The cards dealt until a condition first holds
    #[command(after_help = examples::UNTIL)]
    Until(UntilArgs),

    /// Show a deck as it was read
    #[command(after_help = examples::DECK)]
    Deck(DeckArgs),

    /// Write a completion script for a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions {
        /// The shell
        shell: Shell,
    },

    /// Write the man page
    #[command(after_help = examples::MAN)]
    Man,
}

const DECKS: &str = "poker, bridge, doudizhu, guandan, ranks by suits such as 60x4, \
                     or a file (`-` is standard input)";

#[derive(Args)]
pub struct DeckArgs {
    #[arg(help = DECKS, value_hint = ValueHint::FilePath)]
    pub deck: String,

    /// Packs shuffled together [default: 2 for guandan, else 1]
    #[arg(long, value_name = "N", value_parser = Typed::<u32>::read, allow_hyphen_values = true)]
    pub packs: Option<Typed<u32>>,

    /// The encoding of a file that is not Unicode [default: detected]
    #[arg(long, value_name = "E")]
    pub encoding: Option<String>,

    /// How to write the deck [default: text]
    #[arg(long, value_name = "F", value_parser = choices::deck_format())]
    pub format: Option<Format>,

    /// Write LaTeX as a whole document
    #[arg(long)]
    pub standalone: bool,
}
