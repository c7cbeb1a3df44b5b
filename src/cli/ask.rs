//! Answering a question: all that can be refused comes before the work.

use std::ffi::OsString;
use std::io::{Write, stdout};
use std::sync::Arc;

use exactdeal::check::{self, Check, Claim, Criteria, Verdict};
use exactdeal::piles::Shard;
use exactdeal::report::{self, Format, Style};
use exactdeal::{Answer, Options, Question};

use super::args::{Common, PilesArgs};
use super::exit::{Exit, Failure, Result};
use super::figure::FigureFile;
use super::progress::Progress;
use super::questions::Asking;
use super::read::quoting;
use super::{conflicts, inputs, reproduce, streams};

pub fn ask(asking: &impl Asking, words: &[OsString]) -> Result<Exit> {
    conflicts::in_question(asking)?;
    let common = asking.common();
    let style = style(common, words)?;
    let question = question(asking)?;
    let claim = claim(common)?;
    let figure = common.output.plot.as_deref().map(FigureFile::tried).transpose()?;

    let answers = work(asking, |options| exactdeal::solve(question, options))?;
    let check = claim.map(|(claim, criteria)| check::check(&claim, &answers, &criteria));
    let check = check.transpose()?;
    let check = check.as_ref();

    let mut pieces = report::render_in_pieces(&answers, check, &style)?;
    // A figure that fails must not cost the answer, nor a slow reader delay the figure.
    let drawn = figure
        .map_or(Ok(()), |file| file.write(&report::plot(&answers, check, common.output.log)?));
    let written = pieces.try_for_each(|piece| stdout().write_all(piece.as_bytes()));
    let printed = streams::finish_printing(written);
    streams::tell(&report::verdicts(&answers, check, &style));
    printed.and(drawn).map(|()| verdict(&answers, check))
}

pub fn compute_shard(args: &PilesArgs, shard: Shard) -> Result<Exit> {
    conflicts::in_question(args)?;
    let piles = args.piles(args.common.running.encoding.as_deref())?;
    work(args, |options| piles.compute_shard(shard, options)).map(|()| Exit::Answered)
}

fn style(common: &Common, words: &[OsString]) -> Result<Style> {
    let output = &common.output;
    let mut style = Style::default();
    style.format = output.format.unwrap_or(style.format);
    style.digits = output.digits.as_ref().map_or(style.digits, |digits| digits.value);
    style.full = output.full;
    style.standalone = output.standalone;
    style.term = output.term;
    style.command = Some(reproduce::command(words));
    style.validate().map_err(|error| quoting(&output.digits, error))?;
    Ok(style)
}

fn question(asking: &impl Asking) -> Result<Question> {
    let Common { event, running, .. } = asking.common();
    let mut question = asking.question(running.encoding.as_deref())?;
    if let Some(least) = event.at_least {
        question = question.at_least(least);
    }
    if let Some(most) = event.at_most {
        question = question.at_most(most);
    }
    Ok(question)
}

fn claim(common: &Common) -> Result<Option<(Claim, Criteria)>> {
    let args = &common.claim;
    let Some(claim) = inputs::claim(args, common.running.encoding.as_deref())? else {
        return Ok(None);
    };
    let mut criteria = Criteria::default();
    criteria.tolerance = args.tolerance.clone();
    criteria.claim_trials = args.claim_trials;
    criteria.alpha = args.alpha;
    criteria.exhaustive = args.exhaustive;
    criteria.term = common.output.term;
    if common.output.format == Some(Format::Bfile) && claim.suits(&criteria).is_err() {
        // The term takes effect in the b-file that is written, so it need not suit the claim.
        criteria.term = None;
    }
    claim.suits(&criteria)?;
    Ok(Some((claim, criteria)))
}

/// Runs `job` under the options given. Its progress bar is gone when this returns.
fn work<T>(asking: &impl Asking, job: impl FnOnce(&Options) -> exactdeal::Result<T>) -> Result<T> {
    let Common { output, confirming, running, .. } = asking.common();
    let mut options = Options::default();
    options.method = asking.method();
    options.digits = output.digits.as_ref().map_or(options.digits, |digits| digits.value);
    options.trials = asking.trials();
    options.seed = confirming.seed.unwrap_or(options.seed);
    options.cross_check = confirming.cross_check;
    options.threads = running.threads.as_ref().map_or(0, |threads| threads.value as usize);
    options.max_memory = running.max_memory;
    options.max_time = running.max_time.unwrap_or(options.max_time);
    options.work_dir = asking.work_dir().map(Into::into);
    options.observer = Some(Arc::new(Progress::new(running.quiet)));
    job(&options).map_err(|error| -> Failure {
        quoting(output.digits.iter().chain(&running.threads), quoting(&confirming.trials, error))
    })
}

fn verdict(answers: &[Answer], check: Option<&Check>) -> Exit {
    match check {
        _ if !answers.iter().all(Answer::is_confirmed) => Exit::Disagreement,
        Some(check) if check.verdict() == Verdict::Undecided => Exit::PastLimit,
        Some(check) if !check.holds() => Exit::Disagreement,
        _ => Exit::Answered,
    }
}
