//! Options that cannot take effect, found before anything is read or computed.
//!
//! The library refuses the rest: an option against a deck, a query, a claim or a format.

use exactdeal::Method;
use exactdeal::check::Term;
use exactdeal::report::Format;

use super::args::{Common, DeckArgs, FlushArgs, PilesArgs, QueryArgs, UntilArgs, is_bare};
use super::exit::{Failure, Result};
use super::inputs::{is_deck_file, is_standard_input};
use super::questions::Asking;

pub fn in_question(asking: &impl Asking) -> Result<()> {
    asking.conflicts()?;
    let common = asking.common();
    refuse(
        common.confirming.seed.is_some() && asking.trials() == 0,
        "--seed has no effect where no deals are simulated; give --trials 1e6, say, or leave it out",
    )?;
    in_output(common, asking.method())?;
    in_claim(common)?;
    in_files(common, asking.deck())
}

fn in_output(common: &Common, method: Method) -> Result<()> {
    let output = &common.output;
    refuse(
        output.log && output.plot.is_none(),
        "--log sets the scale of a figure; add --plot FILE.svg, or leave it out",
    )?;
    if let Some(name) = output.plot.as_deref().map(std::path::Path::to_string_lossy)
        && !name.to_ascii_lowercase().ends_with(".svg")
    {
        let message = format!("--plot writes SVG, and `{name}` is not named so; end it in .svg");
        return Err(Failure::bad_input(message));
    }
    refuse(
        output.term.is_some() && output.format != Some(Format::Bfile) && !has_claim(common),
        "--term chooses the numbers of a b-file; add --format bfile or --check-file, \
         or leave it out",
    )?;
    refuse(
        output.digits.is_some()
            && matches!(output.format, Some(Format::Fraction | Format::Bfile))
            && !has_claim(common),
        "--digits has no effect on a fraction or a b-file; use --format decimal, or leave it out",
    )?;
    let needs_exact = first_given([
        ("--format fraction", output.format == Some(Format::Fraction)),
        ("--format bfile", output.format == Some(Format::Bfile)),
        ("--term", output.term.is_some()),
        ("--exhaustive", common.claim.exhaustive && has_claim(common)),
    ]);
    refuse_option(
        needs_exact.filter(|_| matches!(method, Method::Certified | Method::Simulate)),
        "needs an exact answer, which this --method does not give; leave out one of the two",
    )
}

fn in_claim(common: &Common) -> Result<()> {
    let claim = &common.claim;
    refuse(
        claim.check.is_some() && claim.check_file.is_some(),
        "a run judges one claim; give --check or --check-file, not both",
    )?;
    let criterion = first_given([
        ("--tolerance", claim.tolerance.is_some()),
        ("--claim-trials", claim.claim_trials.is_some()),
        ("--alpha", claim.alpha.is_some()),
        ("--exhaustive", claim.exhaustive),
    ]);
    refuse_option(
        criterion.filter(|_| !has_claim(common)),
        "says how to judge a claim; add --check or --check-file, or leave it out",
    )
}

fn in_files(common: &Common, deck: Option<&str>) -> Result<()> {
    let claim_file = common.claim.check_file.as_ref();
    refuse(
        deck.is_some_and(is_standard_input) && claim_file.is_some_and(is_standard_input),
        "--deck and --check-file cannot both read standard input; put one of them in a file",
    )?;
    in_encoding(common.running.encoding.is_some() && claim_file.is_none(), deck)
}

fn in_encoding(is_for_deck: bool, deck: Option<&str>) -> Result<()> {
    refuse(
        is_for_deck && !deck.is_some_and(is_deck_file),
        "--encoding is for a deck file or a claim file, and none is read; leave it out",
    )
}

pub fn in_deck(args: &DeckArgs) -> Result<()> {
    in_encoding(args.encoding.is_some(), Some(&args.deck))
}

pub fn in_piles(args: &PilesArgs) -> Result<()> {
    if args.deck.is_some() {
        refuse(
            args.values.is_some(),
            "a deck has its own values; give a number of values or --deck, not both",
        )?;
        refuse(
            args.copies.is_some(),
            "a deck has its own copies; leave out --copies, or give --packs for more of each card",
        )?;
        refuse(
            args.common.output.format == Some(Format::Bfile),
            "a b-file numbers its lines by the values, which a deck fixes; \
             give a range of values, or use --format fraction",
        )?;
    }
    refuse(
        args.packs.is_some() && args.deck.is_none(),
        "--packs counts the packs of a deck; add --deck, or give --copies",
    )?;
    args.shard.as_ref().map_or(Ok(()), |_| in_shard(args))
}

fn in_shard(args: &PilesArgs) -> Result<()> {
    refuse(args.work_dir.is_none(), "--shard saves its share in a directory; add --work-dir DIR")?;
    let Common { event, output, confirming, claim, .. } = &args.common;
    let about_the_answer = first_given([
        ("--at-least", event.at_least.is_some()),
        ("--at-most", event.at_most.is_some()),
        ("--format", output.format.is_some()),
        ("--digits", output.digits.is_some()),
        ("--full", output.full),
        ("--term", output.term.is_some()),
        ("--standalone", output.standalone),
        ("--plot", output.plot.is_some()),
        ("--cross-check", confirming.cross_check),
        ("--trials", confirming.trials.as_ref().is_some_and(|trials| trials.value > 0)),
        ("--check", claim.check.is_some()),
        ("--check-file", claim.check_file.is_some()),
    ]);
    refuse_option(
        about_the_answer,
        "has no effect on a shard, which gives no answer; \
         keep it for the run without --shard, which gathers the parts",
    )
}

pub fn in_flush(args: &FlushArgs) -> Result<()> {
    let format = args.common.output.format;
    refuse(
        args.per_suit && format == Some(Format::Csv) && has_claim(&args.common),
        "a CSV holds one table; ask for --per-suit and for the check in two runs",
    )?;
    refuse(
        args.per_suit && format.is_some_and(is_bare),
        "--per-suit adds a table, and this --format holds only the mean; leave out one of the two",
    )
}

pub fn in_query(args: &QueryArgs) -> Result<()> {
    args.stray.first().map_or(Ok(()), |word| {
        Err(Failure::bad_input(format!(
            "`{word}` follows the query as a separate word; \
             put the whole query in quotes, as in 'count(A) >= 1', and a list of cards too"
        )))
    })
}

pub fn in_until(args: &UntilArgs) -> Result<()> {
    in_query(&args.solving)?;
    refuse(
        args.draw.is_some(),
        "until deals through the whole deck, so it has no --draw; \
         give --at-most K for the chance that K cards are enough",
    )?;
    let output = &args.common.output;
    refuse(
        output.format == Some(Format::Bfile),
        "a b-file numbers its lines by the cards drawn, and until has no --draw; \
         use --format fraction",
    )?;
    refuse(
        output.term == Some(Term::Unreduced),
        "until counts no cases, so its mean has no unreduced form; use --term numerator",
    )
}

fn has_claim(common: &Common) -> bool {
    common.claim.check.is_some() || common.claim.check_file.is_some()
}

fn first_given<const N: usize>(options: [(&'static str, bool); N]) -> Option<&'static str> {
    options.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
}

fn refuse(is_wrong: bool, message: &str) -> Result<()> {
    if is_wrong { Err(Failure::bad_input(message)) } else { Ok(()) }
}

fn refuse_option(option: Option<&str>, reason: &str) -> Result<()> {
    option.map_or(Ok(()), |option| Err(Failure::bad_input(format!("{option} {reason}"))))
}
