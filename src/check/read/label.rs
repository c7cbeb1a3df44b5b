//! What a label or a heading says of its numbers. It is understood whole, or not at all.
//!
//! Without its fillers, a label is
//!
//! ```text
//! label  [not] head [not] [event] [given event]
//! event  [X] relation bound | bound or-more | bound | number relation X [relation number] | none
//! ```
//!
//! where the head is a chance, a summary or a count, and a bound is a number or the row's value.

use lazy_regex::regex_is_match;

use super::vocabulary::{self, Lexeme, Lexeme::*};
use crate::check::arithmetic::whole;
use crate::check::facts::RunDetailKind;
use crate::check::key::KeyRelation::{self, AtMost, Below, Equal};
use crate::check::numeral::Notation;
use crate::check::role::{Claimed, Measure};
use crate::check::sheet::KeyedBy;
use crate::input::is_among;

const SIZES: &str = "values draw drawn size";
const VALUES: &str = "value peak flushes flush outcome outcomes 同花顺";
const EITHER: &str = "n k x key cards index 张数";
const TOTALS: &str = "total totals sum all summe gesamt gesamtergebnis somme 合计 总计 总数 总和";
const REMARKS: &str = "trials deals samples seed date version name dtype length note source time";
const TRIALS: &str = "trials deals samples simulations iterations hands games";

pub(super) struct Label {
    pub plain: String,
    pub words: Vec<(Lexeme, String)>,
    /// `None` if it claims nothing of the answer. For a label that is not clear, a guess by which
    /// the rest of the file can be read.
    pub role: Option<Claimed>,
    /// Whether its words follow the grammar.
    pub is_clear: bool,
}

impl Label {
    pub fn new(text: &str) -> Self {
        let plain = vocabulary::plain(text);
        let body = plain.trim_end_matches("=>").trim_end_matches("->").trim_end_matches(['-', '~']);
        let mut label = Self { words: vocabulary::words(body), plain, role: None, is_clear: true };
        // An error, a time or a running count is no claim about the answer, whatever it is of.
        let mut outside = label.words.iter().take_while(|(_, text)| text != "(");
        let is_running =
            label.head() == Some(Claimed::Count) && label.any(|it| matches!(it, Tail(_)));
        if !is_running && !outside.any(|(word, _)| *word == Aside) {
            let role = label.parse();
            label.is_clear = role.is_some();
            label.role = Some(role.or_else(|| label.head()).unwrap_or(Claimed::Unknown));
        }
        label
    }

    /// The headings of one table, where some take their meaning from the others.
    pub fn all(names: &[String]) -> Vec<Self> {
        let mut labels: Vec<Self> = names.iter().map(|name| Self::new(name)).collect();
        let mut roles = labels.iter().filter_map(|label| label.role.clone());
        let subject = roles.find(Claimed::is_plain);
        // In the product's CSV of a law beside a simulation, the law is the claim.
        let is_beside_law = labels.iter().any(|label| label.plain == "simulation verdict");
        for label in &mut labels {
            if subject.as_ref().is_some_and(Claimed::is_mean) {
                label.beside_claim();
            }
            if label.is_form() && subject.is_some() {
                label.role.clone_from(&subject);
            }
            label.role.take_if(|_| is_beside_law && label.plain == "seen");
        }
        labels
    }

    /// Alone, `max` may be what the question counts. Beside another claim it is a summary.
    pub fn beside_claim(&mut self) {
        let summary = match self.plain.as_str() {
            "mode" => Measure::Mode,
            "min" | "minimum" => Measure::Least,
            "max" | "maximum" => Measure::Greatest,
            _ => return,
        };
        self.words[0].0 = Of(summary);
        self.role = Some(Claimed::Of(summary));
    }

    /// Whether it is like `P(X=k)`, which needs a row to say what k is.
    pub fn needs_value(&self) -> bool {
        self.is(Claimed::is_row_chance) && self.holds(Is(Equal))
    }

    /// Odds may be a chance or a ratio, so the numbers under them must show which by their form.
    pub fn stand_by<'a>(&mut self, numbers: impl IntoIterator<Item = &'a String>) {
        if self.has("odds") && matches!(self.notation(), Notation::Plain) {
            self.is_clear &= numbers.into_iter().all(|it| it.trim().parse::<f64>().is_err());
        }
    }

    pub fn any(&self, is_wanted: impl Fn(Lexeme) -> bool) -> bool {
        self.words.iter().any(|(word, _)| is_wanted(*word))
    }

    pub fn holds(&self, wanted: Lexeme) -> bool {
        self.any(|word| word == wanted)
    }

    /// Whether it has one of the words of a list.
    pub fn has(&self, list: &str) -> bool {
        self.words.iter().any(|(_, text)| is_among(list, text))
    }

    /// The strongest word that says what kind of number it is.
    pub fn head(&self) -> Option<Claimed> {
        let rank = |(word, _): &(Lexeme, String)| match *word {
            Chance => Some((4, Claimed::CHANCE)),
            Part(term) => Some((3, Claimed::Term(term))),
            Of(Measure::Mean) => Some((2, Claimed::Mean)),
            Of(Measure::Variance) => Some((2, Claimed::Variance)),
            Of(summary) => Some((2, Claimed::Of(summary))),
            Ways => Some((1, Claimed::Ways)),
            Count | Frequency => Some((0, Claimed::Count)),
            _ => None,
        };
        self.words.iter().filter_map(rank).max_by_key(|(rank, _)| *rank).map(|(_, role)| role)
    }

    fn parse(&self) -> Option<Claimed> {
        let (mut rest, mut summaries, mut has_head) = (Vec::new(), Vec::new(), false);
        let head = self.head();
        for (word, text) in &self.words {
            match *word {
                // `P(1-2)` is a range.
                Not if text.ends_with('-') && has_head => return None,
                // The mean of a chance is that chance, but not so the chance of a mean.
                Of(_) if has_head => return None,
                Of(summary) => summaries.push(summary),
                Chance => has_head |= text != "%",
                Part(_) | Ways | Count | Frequency => {}
                Sampled | Form | Filler => {}
                // These are doubts, which the question settles.
                Noun | Lacking | Unjudged => {}
                Link if head == Some(Claimed::CHANCE) => {}
                word => rest.push((word, text.as_str())),
            }
        }
        summaries.dedup();
        // `E[X X]` is a product.
        let is_product = regex_is_match!(r"(?-u:\b)[xy] [xyknijm](?-u:\b)", &self.plain);
        let is_bare = rest.len() <= 2 && rest.iter().all(|it| it.0 == Letter) && !is_product;
        let has_call = self.words.iter().any(|(word, text)| *word == Noun && text.contains('('));
        let is_number = matches!(rest[..], [(Number(_), _)]);
        let has_term = self.any(|word| matches!(word, Part(_)));
        let names_statistic = self.holds(Noun) || self.has("x y");
        match (head, &summaries[..]) {
            (term @ Some(Claimed::Term(_)), [] | [Measure::Mean]) if is_bare => term,
            (Some(Claimed::CHANCE), [] | [Measure::Mean]) if !has_term => self.chance(&rest),
            (Some(Claimed::CHANCE | Claimed::Term(_)), _) | (_, [_, _, ..]) => None,
            (Some(role), _) if is_bare && names_statistic => Some(role.beside_chance()),
            (head, _) if is_bare => Some(head.unwrap_or(Claimed::Unknown)),
            // With no head, a number or a query is a name, and a comparison is a chance.
            (None, _) if is_number && !self.holds(Noun) => Some(Claimed::Unknown),
            (None, _) if has_call || !self.any(is_qualifier) => None,
            (None, _) => self.chance(&rest),
            _ => None,
        }
    }

    fn chance(&self, mut words: &[(Lexeme, &str)]) -> Option<Claimed> {
        let mut is_negated = false;
        while let [(Not, _), rest @ ..] = words {
            (is_negated, words) = (!is_negated, rest);
        }
        let mut parts = words.split(|(word, _)| *word == Given);
        let (claimed, given) = (parts.next()?, parts.next());
        // A bare `no` is the answer no, where `no ace` is none.
        if claimed.iter().any(|(_, text)| *text == "no") && !self.holds(Noun) {
            return None;
        }
        is_negated ^= claimed.iter().any(|(word, _)| *word == Unequal);
        let mut role = event(claimed).filter(|_| parts.next().is_none())?;
        if let Some(given) = given {
            let is_plain = given.iter().all(|(word, _)| *word != Unequal);
            let Claimed::ChanceOf(given) = event(given).filter(|_| is_plain)? else { return None };
            role = Claimed::Given(Box::new(role), given);
        }
        Some(if is_negated { Claimed::Not(Box::new(role)) } else { role })
    }

    /// The parts of `text`, this label, that only the question can explain. The heading of the
    /// values may call them anything, so with `is_name` a plain noun raises no doubt.
    pub fn doubts(&self, text: &str, is_name: bool) -> Vec<String> {
        if !self.is_clear && (!is_name || self.any(is_qualifier) || self.holds(Symbol)) {
            return vec![text.into()];
        }
        let is_doubt = |(word, text): &&(Lexeme, String)| {
            matches!(word, Lacking | Unjudged) || *word == Noun && (!is_name || text.contains('('))
        };
        self.words.iter().filter(is_doubt).map(|(_, text)| text.clone()).collect()
    }

    pub fn is(&self, is_wanted: impl FnOnce(&Claimed) -> bool) -> bool {
        self.role.as_ref().is_some_and(is_wanted)
    }

    /// What a number with this label claims outside a table, unless it says too little.
    pub fn claim(&self) -> Option<Claimed> {
        match self.role.clone()? {
            Claimed::Unknown => {
                let is_said = self.plain.is_empty() || self.is_sampled() || self.is_form();
                (is_said && !self.holds(Noun) || self.is_only_qualified())
                    .then_some(Claimed::Unknown)
            }
            Claimed::Count | Claimed::Ways | Claimed::Term(_) => None,
            // A bare `p` may be a p-value.
            _ if self.plain == "p" => None,
            // `P(flush)` is the chance of at least one.
            Claimed::CHANCE if self.is_clear && self.holds(Noun) => {
                Some(Claimed::ChanceOf(1..=i64::MAX))
            }
            role => Some(role),
        }
    }

    /// Whether it is a word such as `max` with no noun, which can only be about the answer.
    pub fn is_only_qualified(&self) -> bool {
        let is_derived =
            regex_is_match!("^(ratio|from|to|threshold|(min|max) n|n (min|max))$", &self.plain);
        self.role.is_some() && self.any(is_qualifier) && !self.holds(Noun) && !is_derived
    }

    /// What a whole number with this label says of the claims beside it.
    pub fn setting(&self) -> Option<RunDetailKind> {
        let is_allowed = |word| is_among(TRIALS, word) || is_among("n num number of total", word);
        let words = self.plain.split(|letter: char| !letter.is_alphanumeric());
        let is_trials = self.has(TRIALS) && words.filter(|word| !word.is_empty()).all(is_allowed);
        match self.plain.as_str() {
            text if is_trials || text == "sample size" => Some(RunDetailKind::Trials),
            "hand size" | "cards drawn" => Some(RunDetailKind::Size),
            text if text == "n" || is_among(SIZES, text) => Some(RunDetailKind::Size),
            text => is_among(TOTALS, text).then_some(RunDetailKind::Total),
        }
    }

    pub fn key(&self) -> Option<KeyedBy> {
        // `cards drawn` is a size, and `lands drawn` may be a value.
        let is_thing = |it: &(Lexeme, String)| it.0 == Noun && !is_among("card cards", &it.1);
        let is_open = self.has("drawn") && self.words.iter().any(is_thing);
        let size = if is_open { KeyedBy::Either } else { KeyedBy::Size };
        let kinds = [(SIZES, size), (VALUES, KeyedBy::Value), (EITHER, KeyedBy::Either)];
        let kind = kinds.into_iter().find(|(words, _)| self.has(words));
        let is_of_deck = self.has("size") && self.has("deck library population");
        kind.map(|(_, kind)| kind).filter(|_| self.role == Some(Claimed::Unknown) && !is_of_deck)
    }

    /// How the values under this heading stand to its numbers, as in `at least,probability`.
    pub fn key_relation(&self) -> Option<KeyRelation> {
        match self.role.clone()? {
            Claimed::Unknown | Claimed::Count => Some(Equal),
            Claimed::Chance(relation) if !self.holds(Chance) => Some(relation),
            _ => None,
        }
    }

    pub fn notation(&self) -> Notation {
        match () {
            _ if self.words.iter().any(|(_, text)| text == "1 in") => Notation::In(whole(1)),
            _ if self.has("oddsagainst") => Notation::Odds(whole(1)),
            _ if self.has("% percent percentage pct prozent 百分比") => Notation::Percent,
            _ => Notation::Plain,
        }
    }

    pub fn is_plain(&self) -> bool {
        self.doubts("", false).is_empty()
    }

    pub fn is_form(&self) -> bool {
        matches!(self.words[..], [(Form, _)])
    }

    pub fn is_sampled(&self) -> bool {
        self.holds(Sampled) || self.has("observed")
    }

    /// Whether it names a key or a claim.
    pub fn is_known(&self) -> bool {
        self.key().is_some() || self.is(|role| *role != Claimed::Unknown)
    }

    /// As the label of a row.
    pub fn is_total(&self) -> bool {
        self.has(TOTALS)
    }

    /// Whether a row with this label says something about a table, and is no part of it.
    pub fn is_remark(&self) -> bool {
        let is_aside = self.any(|word| matches!(word, Aside | Of(_)));
        // `high` also starts the name of a poker hand.
        self.is_total() || self.has(REMARKS) || is_aside && !self.has("high")
    }
}

pub(super) fn is_qualifier(word: Lexeme) -> bool {
    matches!(word, Is(_) | OrSo(_) | Tail(_) | Not | Unequal | Nothing | Given | Lacking | Unjudged)
}

/// The chance of an event, whose words have lost their nouns.
fn event(words: &[(Lexeme, &str)]) -> Option<Claimed> {
    // In `n = 27` the letter is a size, and in `k <= X` the statistic stands on the right.
    if let [(Letter, "n"), (Is(Equal), _), (Number(_), _)]
    | [(Letter, "k" | "n" | "i" | "j" | "m" | "y"), (Is(_), _), (Letter, "x")] = words
    {
        return None;
    }
    let plain = |(word, _): &(Lexeme, &str)| if *word == Unequal { Is(Equal) } else { *word };
    let mut words: Vec<Lexeme> = words.iter().map(plain).collect();
    // `cumulative` adds nothing to a comparison that is written out.
    if words.iter().any(|word| matches!(word, Is(it) | OrSo(it) if *it != Equal)) {
        words.retain(|word| !matches!(word, Tail(_)));
    }
    let of = |relation: KeyRelation, bound: i64| relation.to(&(bound..=bound));
    Some(match words[..] {
        [
            Number(low),
            Is(left @ (AtMost | Below)),
            Letter,
            Is(right @ (AtMost | Below)),
            Number(high),
        ] => Claimed::ChanceOf(*of(left.reversed(), low).start()..=*of(right, high).end()),
        [Number(bound), Is(relation), Letter] => Claimed::ChanceOf(of(relation.reversed(), bound)),
        [] | [Letter] => Claimed::CHANCE,
        [Nothing] => Claimed::ChanceOf(0..=0),
        [Number(bound)] => Claimed::ChanceOf(bound..=bound),
        [Is(relation) | OrSo(relation) | Tail(relation)]
        | [Is(relation) | Tail(relation), Letter]
        | [Letter, OrSo(relation) | Tail(relation)]
        | [Letter, Is(relation), Letter] => Claimed::Chance(relation),
        [Is(relation), Number(bound)]
        | [Number(bound), OrSo(relation)]
        | [Letter, Is(relation), Number(bound)] => Claimed::ChanceOf(of(relation, bound)),
        _ => return None,
    })
}
