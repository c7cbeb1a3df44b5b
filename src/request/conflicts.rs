//! Settings that cannot take effect, found before the work.
//!
//! A deck, a query, a claim and a style each refuse what is wrong with them alone.

use super::fields::{ClaimSource, DeckSource, Request};
use super::subject::Subject;
use crate::answer::Description;
use crate::base::error::{Error, Result};
use crate::base::method::Method;
use crate::base::setting::*;
use crate::input::quoted;
use crate::report::Format;

/// Returns an error with this message, if the condition holds.
macro_rules! refuse {
    ($is_wrong:expr, $($message:tt)*) => {
        if $is_wrong {
            return Err(Error::bad_input(format!($($message)*)));
        }
    };
}

impl Request {
    /// The conflicts that can be seen before anything is read. `is_drawn` is whether a figure is.
    pub(super) fn refuse_conflicts(&self, is_drawn: bool) -> Result<()> {
        self.in_subject()?;
        self.in_shard()?;
        self.refuse_idle_params()?;
        refuse!(
            self.seed.is_some() && !self.has(Setting::Trials),
            "{SEED} has no effect where no deals are simulated; give {}, say, or leave it out",
            TRIALS.set_to("1e6")
        );
        self.in_output(is_drawn)?;
        self.in_claim()?;
        self.in_files()?;
        self.style().validate()
    }

    /// Drops the settings that have no effect on the format, which would otherwise be refused. It is
    /// for a front end that has one set of options for every format.
    pub fn fit_to_format(&mut self) {
        let format = self.format.unwrap_or_default();
        self.caption.take_if(|_| !format.is_page());
        self.full &= format.is_page();
        self.standalone &= format == Format::Latex;
        self.columns.retain(|_| format.is_page() || format == Format::Csv);
        self.sort.take_if(|_| format.is_bare());
        self.digits.take_if(|_| matches!(format, Format::Fraction | Format::Bfile));
    }

    /// The conflicts with the kind of answer that the question has.
    pub(super) fn refuse_conflicts_with(&self, description: &Description) -> Result<()> {
        refuse!(
            self.format == Some(Format::Bfile) && description.size.is_none(),
            "a b-file numbers its lines by a size, and this question has none; \
             ask for a range, or use {}",
            FORMAT.set_to(Format::Fraction)
        );
        let is_number = matches!(self.claim, Some(ClaimSource::Number(_)));
        blame(
            (self.first_of(&[TERM, TRIANGLE, GUESS]))
                .or_else(|| is_number.then(|| CHECK.to_string()))
                .filter(|_| description.coding.is_some()),
            "needs a mean, and a table of several values has none; \
             leave it out, or ask about one value or a condition",
        )
    }

    fn in_subject(&self) -> Result<()> {
        let subject = &self.subject;
        refuse!(
            matches!(subject, Subject::Until(_)) && self.draw.is_some(),
            "until deals through the whole deck, so it has no {DRAW}; \
             give {AT_MOST} for the chance that so many cards are enough"
        );
        refuse!(
            matches!(subject, Subject::Order(_)) && self.holding.is_some(),
            "{}",
            crate::order::no_held_cards()
        );
        refuse!(
            matches!(subject, Subject::StraightFlush) && self.seats.is_some(),
            "straight-flush deals one hand; for several, ask hand \
             'how_many(straight_flushes(5) >= 1)' with {} and {}",
            DECK.set_to("guandan"),
            SEATS.set_to(4)
        );
        let is_stray = |setting: &Setting| self.has(*setting) && !subject.takes(*setting);
        let stray = Setting::ALL.iter().copied().find(is_stray).map(|it| Key(it).to_string());
        blame(stray, &format!("has no effect on {}; leave it out", subject.name()))?;
        let Subject::Piles(values) = subject else { return Ok(()) };
        let has_deck = self.deck.is_some();
        refuse!(
            has_deck && values.is_some(),
            "a deck has its own values; give a number of values or {DECK}, not both"
        );
        refuse!(
            has_deck && self.copies.is_some(),
            "a deck has its own copies; leave out {COPIES}, or give {PACKS} for more of each card"
        );
        refuse!(
            !has_deck && self.packs.is_some(),
            "{PACKS} counts the packs of a deck; add {DECK}, or give {COPIES}"
        );
        Ok(())
    }

    fn in_shard(&self) -> Result<()> {
        if self.shard.is_none() {
            return Ok(());
        }
        refuse!(self.work_dir.is_none(), "{SHARD} saves its share in a directory; add {WORK_DIR}");
        let shaping = [AT_LEAST, AT_MOST, FORMAT, DIGITS, FULL, TERM, SORT, STANDALONE, PLOT];
        let others = [TRIANGLE, GUESS, COLUMNS, CAPTION, CROSS_CHECK, TRIALS, CHECK, CHECK_FILE];
        blame(
            (self.first_of(&shaping)).or_else(|| self.first_of(&others)),
            &format!(
                "has no effect on a shard, which gives no answer; \
                 keep it for the run without {SHARD}, which gathers the parts"
            ),
        )
    }

    fn in_output(&self, is_drawn: bool) -> Result<()> {
        let has_claim = self.claim.is_some();
        let needs_exact = |format| matches!(format, Format::Fraction | Format::Bfile);
        refuse!(
            self.log && !is_drawn,
            "{LOG} sets the scale of a figure; add {}, or leave it out",
            PLOT.set_to("FILE.svg")
        );
        if let Some(name) = self.plot.as_ref().map(|path| path.to_string_lossy()) {
            refuse!(
                !name.to_ascii_lowercase().ends_with(".svg") && !self.plots_for_latex(),
                "{PLOT} writes SVG or pgfplots, and {} is named as neither; end it in .svg or .tex",
                quoted(&name)
            );
        }
        if let Some(name) = self.strategy.as_ref().map(|path| path.to_string_lossy()) {
            refuse!(
                !name.to_ascii_lowercase().ends_with(".csv"),
                "{STRATEGY} writes CSV, and {} is not named so; end it in .csv",
                quoted(&name)
            );
        }
        refuse!(
            self.caption.is_some() && !is_drawn && self.format.is_some_and(|it| !it.is_page()),
            "{CAPTION} has no effect on this {FORMAT}; use text, markdown or latex, or add {PLOT}"
        );
        refuse!(
            has_claim
                && self.format == Some(Format::Csv)
                && (self.triangle || !self.columns.is_empty()),
            "a CSV holds one table, and here that is the check's; ask for the other in a second run"
        );
        refuse!(
            self.triangle
                && self.digits.is_some()
                && self.format != Some(Format::Decimal)
                && !has_claim,
            "{DIGITS} has no effect on a triangle, which is exact; use {}, or leave it out",
            FORMAT.set_to(Format::Decimal)
        );
        refuse!(
            self.digits.is_some()
                && self.format.is_some_and(needs_exact)
                && !has_claim
                && self.strategy.is_none(),
            "{DIGITS} has no effect on a fraction or a b-file; use {}, or leave it out",
            FORMAT.set_to(Format::Decimal)
        );
        let (method, has_suit_tables) = match &self.subject {
            Subject::Solved(answers) => (
                answers.first().map_or(Method::Auto, |answer| answer.method),
                answers.iter().any(|answer| !answer.suit_tables.is_empty()),
            ),
            _ => (self.method, self.per_suit),
        };
        refuse!(
            has_suit_tables && self.format == Some(Format::Csv) && has_claim,
            "a CSV holds one table; ask for {PER_SUIT} and for the check in two runs"
        );
        refuse!(
            has_suit_tables && self.format.is_some_and(Format::is_bare),
            "{PER_SUIT} adds a table, and this {FORMAT} holds only the mean; \
             leave out one of the two"
        );
        let exact: &[Key] = &[TERM, TRIANGLE, GUESS, EXHAUSTIVE][..3 + usize::from(has_claim)];
        blame(
            (self.format_if(needs_exact).or_else(|| self.first_of(exact)))
                .filter(|_| matches!(method, Method::Certified | Method::Simulate)),
            &format!(
                "needs an exact answer, which {} does not give; leave out one of the two",
                METHOD.set_to(method)
            ),
        )
    }

    fn in_claim(&self) -> Result<()> {
        refuse!(
            self.roles.is_some() && matches!(self.claim, Some(ClaimSource::Claim(_))),
            "{AS} says what the numbers of a file are, and none is read; leave it out"
        );
        let criterion = self.first_of(&[AS, TOLERANCE, CLAIM_TRIALS, ALPHA, EXHAUSTIVE]);
        blame(
            criterion.filter(|_| self.claim.is_none()),
            &format!("says how to judge a claim; add {CHECK} or {CHECK_FILE}, or leave it out"),
        )
    }

    fn in_files(&self) -> Result<()> {
        let deck = self.deck.as_ref();
        let reads_deck = || deck.is_some_and(DeckSource::is_file);
        refuse!(
            deck.is_some_and(DeckSource::is_standard_input)
                && self.claim.as_ref().is_some_and(ClaimSource::is_standard_input),
            "{DECK} and {CHECK_FILE} cannot both read standard input; put one of them in a file"
        );
        refuse!(
            self.encoding.is_some()
                && !self.has(Setting::CheckFile)
                && !reads_deck()
                && self.game.as_ref().is_none_or(|it| it.name.is_none()),
            "{ENCODING} is for a deck file or a claim file, and none is read; leave it out"
        );
        refuse!(
            !self.sections.is_empty() && !reads_deck(),
            "{SECTIONS} picks the sections of a deck file, and none is read; leave it out"
        );
        Ok(())
    }

    pub(super) fn plots_for_latex(&self) -> bool {
        self.plot
            .as_deref()
            .and_then(|path| path.extension())
            .is_some_and(|it| it.eq_ignore_ascii_case("tex"))
    }

    fn first_of(&self, keys: &[Key]) -> Option<String> {
        keys.iter().find(|key| self.has(key.0)).map(Key::to_string)
    }

    fn format_if(&self, is_wanted: fn(Format) -> bool) -> Option<String> {
        self.format.filter(|&format| is_wanted(format)).map(|format| FORMAT.set_to(format))
    }
}

fn blame(setting: Option<String>, reason: &str) -> Result<()> {
    setting.map_or(Ok(()), |setting| Err(Error::bad_input(format!("{setting} {reason}"))))
}
