//! What a column's heading says that it holds.

use crate::check::Term;
use crate::check::arithmetic::whole;
use crate::check::facts::SettingKind;
use crate::check::key::{self, Relation};
use crate::check::numeral::{Notation, plain_spelling};
use crate::check::sheet::{KeyedBy, Role};

const SIZES: &str = "values draw drawn size";
const VALUES: &str = "value peak flushes flush outcome 同花顺";
const EITHER: &str = "n k x cards index 张数";
/// Columns that go with a result, and are no claim themselves.
const ASIDES: &str = "lower upper low high error err se sd std stdev stderr sigma sigmas z ci \
    interval bounds diff difference deviation confidence seed trials time seconds method verdict 误差";
const MEANS: &str = "mean average avg expectation expected e ev mittelwert erwartungswert \
    moyenne espérance media 期望 均值 平均";
const VARIANCES: &str = "variance var varianz 方差";
const CHANCES: &str = "probability probabilities prob probs p pr chance chances share proportion \
    percent percentage pct pmf rate relative odds wahrscheinlichkeit anteil prozent probabilité \
    probabilidad 概率 频率 比例 占比 百分比";
const COUNTS: &str =
    "count counts hits occurrences tally combinations anzahl effectif 次数 频数 计数";
/// Counts if they are whole, and else chances.
const FREQUENCIES: &str =
    "frequency frequencies freq observed seen hands deals häufigkeit fréquence";
const SAMPLED: &str =
    "simulated simulation observed estimate estimated empirical sample sampled 模拟";
/// These say how a number is written, and not what it is.
const FORMS: [&str; 6] = ["fraction", "exact", "rational", "decimal", "float", "approx"];
const TOTALS: &str = "total totals sum all summe gesamt gesamtergebnis somme 合计 总计 总数 总和";
const REMARKS: &str = "trials deals samples seed date version name dtype length note source time";
const TRIALS: &str = "trials deals samples simulations iterations hands games";
/// In the label of a mean or a chance, these leave it the mean or the chance that was asked for.
const FILLERS: &str = "the of is a an per hand deal number x value straight flush flushes peak \
    piles true theoretical stats summary result results";
/// The words of a tail, beside its number.
const TAILS: &str = "at least most one or more fewer less";

const RELATIONS: [(&str, Relation); 12] = [
    (">=", Relation::AtLeast),
    ("at least", Relation::AtLeast),
    ("or more", Relation::AtLeast),
    ("至少", Relation::AtLeast),
    ("<=", Relation::AtMost),
    ("at most", Relation::AtMost),
    ("cumulative", Relation::AtMost),
    ("累计", Relation::AtMost),
    ("tail", Relation::AtLeast),
    ("cdf", Relation::AtMost),
    (">", Relation::Above),
    ("<", Relation::Below),
];

/// A heading in plain lower case.
pub(super) struct Heading(String);

impl Heading {
    pub fn new(text: &str) -> Self {
        let text: String = text.chars().take(200).collect();
        Self(plain_spelling(&text.replace('≥', ">=").replace('≤', "<=").replace('_', " ")))
    }

    /// The headings of one table, where some take their meaning from the others.
    pub fn all(names: &[String]) -> Vec<Self> {
        let mut headings: Vec<Self> = names.iter().map(|name| Self::new(name)).collect();
        let subject = headings.iter().find_map(|heading| match heading.role()? {
            Role::Mean => Some("mean"),
            Role::Chance(Relation::Equal) => Some("chance"),
            _ => None,
        });
        // In the product's CSV of a law beside a simulation, the law is the claim.
        let is_beside_law = headings.iter().any(|heading| heading.0 == "simulation verdict");
        for heading in &mut headings {
            match subject {
                Some(subject) if heading.is_form() => heading.0 = subject.into(),
                _ if is_beside_law && heading.0 == "seen" => heading.0 = "seen trials".into(),
                _ => {}
            }
        }
        headings
    }

    /// Chinese has no spaces, so its words are looked for inside the heading.
    fn has(&self, words: &str) -> bool {
        let own: Vec<&str> = self.0.split(|letter: char| !letter.is_alphanumeric()).collect();
        let is_chinese = |word: &str| word.starts_with(|letter| letter > '\u{2e80}');
        words
            .split(' ')
            .any(|word| own.contains(&word) || (is_chinese(word) && self.0.contains(word)))
    }

    /// Whether each of its words passes a test, or is in one of the lists.
    fn has_only(&self, lists: &[&str], is_allowed: impl Fn(&str) -> bool) -> bool {
        let words = self.0.split(|letter: char| !letter.is_alphanumeric());
        words.filter(|word| !word.is_empty()).all(|word| {
            is_allowed(word) || lists.iter().any(|list| list.split(' ').any(|known| known == word))
        })
    }

    /// What a number with this label claims outside a table, if the label leaves no doubt.
    pub fn claim(&self) -> Option<Role> {
        let is_form = |word: &str| FORMS.contains(&word);
        let tail = key::read(&self.0).filter(|_| self.0.starts_with('p')).map(Role::ChanceOf);
        let role = tail.or_else(|| self.role())?;
        let is_plain = match role {
            Role::Unknown => {
                (self.0.is_empty() || self.is_sampled() || self.is_form())
                    && self.has_only(&[SAMPLED, FILLERS], is_form)
            }
            Role::Mean => self.has_only(&[MEANS, SAMPLED, FILLERS], is_form),
            Role::Variance => self.has_only(&[VARIANCES, SAMPLED, FILLERS], is_form),
            // A bare `p` may be a p-value.
            Role::Chance(Relation::Equal) => {
                self.0 != "p" && self.has_only(&[CHANCES, SAMPLED, FILLERS], is_form)
            }
            Role::ChanceOf(_) => self.has_only(&[CHANCES, SAMPLED, FILLERS, TAILS], |word| {
                is_form(word) || word.len() == 1 || word.parse::<u64>().is_ok()
            }),
            _ => false,
        };
        is_plain.then_some(role)
    }

    /// What a whole number with this label says of the claims beside it.
    pub fn setting(&self) -> Option<SettingKind> {
        let is_trials =
            self.has(TRIALS) && self.has_only(&[TRIALS, "n num number of total"], |_| false);
        if is_trials || self.0 == "sample size" {
            Some(SettingKind::Trials)
        } else if self.0 == "n" || SIZES.split(' ').any(|word| word == self.0) {
            Some(SettingKind::Size)
        } else {
            TOTALS.split(' ').any(|word| word == self.0).then_some(SettingKind::Total)
        }
    }

    /// As the name of a list.
    pub fn names_table(&self) -> bool {
        self.is_known() || self.has("distribution dist law histogram hist table data means")
    }

    /// As the noun of a title such as `100000 trials`.
    pub fn counts_deals_or_cards(&self) -> bool {
        self.setting() == Some(SettingKind::Trials) || self.0 == "cards"
    }

    pub fn key(&self) -> Option<KeyedBy> {
        let kinds = [(SIZES, KeyedBy::Size), (VALUES, KeyedBy::Value), (EITHER, KeyedBy::Either)];
        let kind = kinds.into_iter().find(|(words, _)| self.has(words));
        kind.map(|(_, kind)| kind).filter(|_| self.role() == Some(Role::Unknown))
    }

    /// `None` for a column that is known to hold no claim.
    pub fn role(&self) -> Option<Role> {
        let is_count = self.has(COUNTS) || self.has(FREQUENCIES);
        let is_chance = self.has(CHANCES) || self.0.contains('%') || self.is_one_in();
        let relation = RELATIONS.iter().find(|(sign, _)| self.0.contains(sign));
        let is_derived_count = is_count && (self.has("expected") || relation.is_some());
        if self.has(ASIDES) || self.0 == "p value" || (is_derived_count && !is_chance) {
            return None;
        }
        Some(match relation {
            Some(&(sign, relation)) => self.tail(sign, relation),
            None if self.has("numerator") && !is_chance => Role::Term(Term::Numerator),
            None if self.has("denominator") && !is_chance => Role::Term(Term::Denominator),
            None if is_chance => {
                key::read(&self.0).map_or(Role::Chance(Relation::Equal), Role::ChanceOf)
            }
            None if self.has(VARIANCES) => Role::Variance,
            None if self.has(MEANS) => Role::Mean,
            None if self.has("ways") => Role::Ways,
            None if is_count => Role::Count,
            None => Role::Unknown,
        })
    }

    /// `at least` is the tail of each row, and `at least 1` one tail in every row.
    fn tail(&self, sign: &str, relation: Relation) -> Role {
        let rest = self.0.split_once(sign).map_or("", |(_, rest)| rest).trim_start();
        let word = rest.split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or("");
        let bound = if word == "one" { Some(1) } else { word.parse().ok() };
        bound.map_or(Role::Chance(relation), |bound| Role::ChanceOf(relation.to(&(bound..=bound))))
    }

    fn is_one_in(&self) -> bool {
        self.0.starts_with("1 in") || self.0.starts_with("one in")
    }

    pub fn notation(&self) -> Notation {
        if self.is_one_in() {
            Notation::In(whole(1))
        } else if self.0.contains('%') || self.has("percent percentage pct prozent 百分比") {
            Notation::Percent
        } else {
            Notation::Plain
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_form(&self) -> bool {
        FORMS.contains(&self.0.as_str())
    }

    pub fn is_trials(&self) -> bool {
        self.0 == "trials"
    }

    pub fn is_frequency(&self) -> bool {
        self.has(FREQUENCIES) && !self.has(COUNTS)
    }

    pub fn is_sampled(&self) -> bool {
        self.has(SAMPLED)
    }

    /// Whether it names a key or a claim.
    pub fn is_known(&self) -> bool {
        self.key().is_some() || self.role().is_some_and(|role| role != Role::Unknown)
    }

    /// As the label of a row.
    pub fn is_total(&self) -> bool {
        self.has(TOTALS)
    }

    /// Whether a row with this label says something about a table, and is no part of it.
    pub fn is_remark(&self) -> bool {
        [TOTALS, REMARKS, MEANS, VARIANCES, ASIDES].iter().any(|words| self.has(words))
    }
}
