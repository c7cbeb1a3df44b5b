//! Decks and claims, read before the work starts.

use std::fs::File;
use std::io;
use std::path::Path;

use exactdeal::Error;
use exactdeal::check::Claim;
use exactdeal::deck::Deck;

use super::args::ClaimArgs;
use super::exit::{Failure, Result};
use super::read::Typed;
use super::streams;

const STANDARD_INPUT: &str = "standard input";

pub fn is_standard_input(path: impl AsRef<Path>) -> bool {
    ["-", "/dev/stdin", "/dev/fd/0"].iter().any(|name| path.as_ref() == Path::new(name))
}

/// Whether `--deck` names a file. A built-in deck that is past a limit is still built in.
pub fn is_deck_file(name: &str) -> bool {
    matches!(Deck::built_in(name), Err(Error::BadInput { .. }))
}

/// `encoding` may be meant for the claim alone.
pub fn deck(name: &str, packs: Option<&Typed<u32>>, encoding: Option<&str>) -> Result<Deck> {
    let deck = if is_standard_input(name) {
        Deck::from_reader(io::stdin().lock(), STANDARD_INPUT, encoding)?
    } else {
        Deck::open(name, encoding.filter(|_| is_deck_file(name)))?
    };
    deck.notices().iter().for_each(|notice| streams::note(notice));
    let Some(packs) = packs else { return Ok(deck) };
    let pack = deck.with_packs(1)?;
    let packs = packs.within_a_deck("packs", pack.size())?;
    Ok(pack.with_packs(packs)?)
}

pub fn claim(args: &ClaimArgs, encoding: Option<&str>) -> Result<Option<Claim>> {
    let claim = match (&args.check, &args.check_file) {
        (Some(number), _) => Claim::number(number)?,
        (_, Some(path)) if is_standard_input(path) => {
            Claim::from_reader(io::stdin().lock(), STANDARD_INPUT, encoding)?
        }
        (_, Some(path)) => Claim::from_reader(open(path)?, &path.to_string_lossy(), encoding)?,
        (None, None) => return Ok(None),
    };
    claim.notices().iter().for_each(|notice| streams::note(notice));
    Ok(Some(claim))
}

fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(|error| {
        Failure::bad_input(format!(
            "cannot read {}: {error}; give --check-file a file, or --check a number",
            path.display()
        ))
    })
}
