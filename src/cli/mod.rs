//! The command: from its words to its output and exit code, on the library's public API alone.

mod args;
mod ask;
mod conflicts;
mod exit;
mod figure;
mod inputs;
mod manual;
mod progress;
mod questions;
mod read;
mod reproduce;
mod streams;

use std::error::Error as _;
use std::ffi::OsString;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use exactdeal::report;

use args::{Cli, Command, DeckArgs};
use ask::{ask, compute_shard};
use exit::{Exit, Failure, Result};

const NAME: &str = "exactdeal";

/// `words` is the whole command line, with the program's own path first.
pub fn run(words: &[OsString]) -> Exit {
    let outcome = match Cli::try_parse_from(words) {
        Ok(cli) => execute(cli.command, words),
        Err(stop) => explain(&stop),
    };
    outcome.unwrap_or_else(|failure| {
        streams::tell(&format!("error: {failure}"));
        failure.exit()
    })
}

fn execute(command: Command, words: &[OsString]) -> Result<Exit> {
    match command {
        Command::Piles(piles) => match piles.shard {
            Some(shard) => compute_shard(&piles, shard),
            None => ask(&piles, words),
        },
        Command::StraightFlush(flush) => ask(&flush, words),
        Command::Hand(hand) => ask(&hand, words),
        Command::Until(until) => ask(&until, words),
        Command::Deck(deck) => show_deck(&deck, words),
        Command::Completions { shell } => answer_with(completions(shell)),
        Command::Man => answer_with(manual::page(Cli::command())),
    }
}

/// The parser stops for `--help` and `--version` as it does for a mistake.
fn explain(stop: &clap::Error) -> Result<Exit> {
    if !stop.use_stderr() {
        return streams::finish_printing(stop.print()).map(|()| Exit::Answered);
    }
    // With standard error gone, the exit code is all that is left to say.
    let _ = stop.print();
    let failure = stop.source().and_then(|source| source.downcast_ref::<Failure>());
    Ok(failure.map_or(Exit::BadInput, Failure::exit))
}

fn show_deck(args: &DeckArgs, words: &[OsString]) -> Result<Exit> {
    conflicts::in_deck(args)?;
    let deck = inputs::deck(&args.deck, args.packs.as_ref(), args.encoding.as_deref())?;
    let mut style = report::Style::default();
    style.format = args.format.unwrap_or(style.format);
    style.standalone = args.standalone;
    style.command = Some(reproduce::command(words));
    answer_with(report::render_deck(&deck, &style)?)
}

fn completions(shell: Shell) -> Vec<u8> {
    // The generator panics if a write fails, so it never sees standard output.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), NAME, &mut script);
    script
}

fn answer_with(output: impl AsRef<[u8]>) -> Result<Exit> {
    streams::print(output.as_ref()).map(|()| Exit::Answered)
}
