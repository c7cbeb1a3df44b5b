//! CSV: one tidy table, which a spreadsheet cannot misread. `docs/formats.md` lists its columns.

use std::collections::BTreeSet;

use num_rational::BigRational;
use num_traits::Zero;

use super::numerals::{self, Bounds};
use super::wording::{self, printable};
use crate::answer::{Answer, Simulation, SuitTable};
use crate::check::{Check, CountRow, Detail, NumberCheck};
use crate::deck::{Card, Deck};
use crate::error::{Error, Result};
use crate::input::guarded;
use crate::number::decimal;
use crate::outcome::{Outcome, Quantity, Sample};

/// One row, with the name of each cell. All rows of a table have the same names.
#[derive(Default)]
struct Record(Vec<(String, String)>);

pub(super) fn answers(answers: &[Answer], check: Option<&Check>, places: u32) -> Result<String> {
    let records = match (check, wording::suit_tables(answers), answers) {
        (Some(_), [_, ..], _) => {
            return Err(Error::bad_input(
                "a CSV holds one table; ask for --per-suit and for the check in two runs",
            ));
        }
        (Some(check), [], _) => check_records(check, places),
        (None, tables @ [_, ..], _) => tables.iter().flat_map(suit_records).collect(),
        (None, [], [answer]) => law_records(answer, places),
        (None, [], _) => answers.iter().map(|answer| size_record(answer, places)).collect(),
    };
    Ok(write(&records))
}

pub(super) fn deck(deck: &Deck) -> String {
    let record = |card: &Card| {
        let mut record = Record::default();
        record.text("name", &card.name).add("count", card.count);
        record.text("rank", card.rank.map_or("", |rank| &deck.ranks[rank]));
        record.text("suit", card.suit.map_or("", |suit| &deck.suits[suit]));
        record.text("tags", &card.tags.join("; "));
        for (name, number) in deck.columns.iter().zip(&card.numbers) {
            record.add(&inert(name), number);
        }
        record
    };
    write(&deck.cards.iter().map(record).collect::<Vec<_>>())
}

fn law_records(answer: &Answer, places: u32) -> Vec<Record> {
    let (outcome, rows) = (&answer.outcome, answer.outcome.rows());
    let total = answer.description.cases.and(outcome.law()).map(|law| law.total().to_string());
    // A simulation may have seen a value that the law calls impossible.
    let seen = answer.simulation.iter().flat_map(|run| run.sample.counts());
    let values: BTreeSet<i64> =
        rows.iter().map(|row| row.value).chain(seen.map(|(value, _)| value)).collect();
    let record = |value: i64| {
        let (ways, chance, tail) = match rows.binary_search_by_key(&value, |row| row.value) {
            Ok(index) => {
                let row = rows[index].clone();
                (row.ways, row.probability, row.at_least)
            }
            Err(_) => (None, outcome.chance(value..=value), outcome.chance(value..=i64::MAX)),
        };
        let mut record = Record::default();
        record.add("value", value);
        if let Some(total) = &total {
            record.add("ways", ways.unwrap_or_else(Zero::zero)).add("total", total);
        }
        record.quantity("probability", &chance, places).quantity("at_least", &tail, places);
        record.fraction("probability", &chance);
        if let Some(sample) = sample(answer) {
            record.add("seen", sample.count(value));
        }
        if let Some(Simulation { sample, .. }) = &answer.simulation {
            record.quantity("simulation", &sample.share_of(sample.count(value)), places);
        }
        record.provenance(answer);
        record
    };
    values.into_iter().map(record).collect()
}

fn size_record(answer: &Answer, places: u32) -> Record {
    let (mean, variance) = (answer.outcome.mean(), answer.outcome.variance());
    let mut record = Record::default();
    record.add("n", wording::size(answer));
    record.quantity("mean", &mean, places).quantity("variance", &variance, places);
    record.fraction("mean", &mean).fraction("variance", &variance);
    if let Some(simulation) = &answer.simulation {
        record.quantity("simulation", &simulation.sample.mean(), places);
    }
    record.provenance(answer);
    record
}

/// The deals behind an estimate, or beside an answer.
fn sample(answer: &Answer) -> Option<&Sample> {
    match &answer.outcome {
        Outcome::Estimated(sample) => Some(sample),
        _ => answer.simulation.as_ref().map(|simulation| &simulation.sample),
    }
}

fn suit_records(table: &SuitTable) -> impl Iterator<Item = Record> {
    table.rows.iter().map(|(cards, flushes, ways)| {
        let mut record = Record::default();
        record.text("suits", &table.label).add("cards", cards).add("flushes", flushes);
        record.add("ways", ways);
        record
    })
}

fn check_records(check: &Check, places: u32) -> Vec<Record> {
    let mut records: Vec<Record> = match &check.detail {
        Detail::Number(number) => vec![number_record(None, number, places)],
        Detail::Table(table) => {
            let key = if table.by_size { "n" } else { "value" };
            let rows = table.rows.iter();
            rows.map(|row| number_record(Some((key, &row.label)), &row.number, places)).collect()
        }
        Detail::Counts(counts) => counts.rows.iter().map(|row| count_record(row, places)).collect(),
    };
    for record in &mut records {
        record.optional("check_p_value", check.p_value.map(float));
        record.add("check_verdict", check.verdict);
    }
    records
}

fn number_record(key: Option<(&str, &str)>, number: &NumberCheck, places: u32) -> Record {
    let mut record = Record::default();
    if let Some((name, label)) = key {
        record.text(name, label);
    }
    record.add("subject", number.subject).text("claim", &number.claim);
    record.add("truth", numerals::figure(&number.truth, places));
    record.optional("correct_digits", number.correct_digits);
    record.optional("absolute_error", number.absolute_error.as_ref());
    record.optional("relative_error", number.relative_error.as_ref());
    record.optional("ulps", number.ulps).optional("sigmas", number.sigmas.map(float));
    record.add("verdict", number.verdict);
    record
}

fn count_record(row: &CountRow, places: u32) -> Record {
    let mut record = Record::default();
    record.text("value", &row.label).add("count", &row.count);
    record.quantity("probability", &row.chance, places);
    record.add("expected", decimal(&row.expected, places));
    record.optional("sigmas", row.sigmas.map(float));
    record
}

impl Record {
    fn add(&mut self, name: &str, cell: impl ToString) -> &mut Self {
        self.0.push((name.into(), cell.to_string()));
        self
    }

    fn optional(&mut self, name: &str, cell: Option<impl ToString>) -> &mut Self {
        self.add(name, cell.map(|cell| cell.to_string()).unwrap_or_default())
    }

    /// Users' text.
    fn text(&mut self, name: &str, text: &str) -> &mut Self {
        self.add(name, inert(text))
    }

    fn quantity(&mut self, name: &str, quantity: &Quantity, places: u32) -> &mut Self {
        let [lower, upper] = match quantity {
            Quantity::Exact(value) => return self.add(name, decimal(value, places)),
            Quantity::Enclosed(bounds) => {
                let Bounds { lower, upper, decimal } = Bounds::new(bounds, places);
                self.optional(name, decimal);
                [lower, upper]
            }
            Quantity::Estimated { estimate, interval, .. } => {
                self.add(&format!("{name}_estimate"), decimal(estimate, places));
                numerals::ends(interval, places)
            }
        };
        self.add(&format!("{name}_lower"), lower).add(&format!("{name}_upper"), upper)
    }

    /// Two whole numbers for programs, and the same in words, which a spreadsheet neither rounds
    /// nor takes for a date.
    fn fraction(&mut self, name: &str, quantity: &Quantity) -> &mut Self {
        let Quantity::Exact(value) = quantity else { return self };
        let [numerator, denominator] =
            [BigRational::numer, BigRational::denom].map(|part| part(value).to_string());
        self.add(&format!("{name}_numerator"), &numerator);
        self.add(&format!("{name}_denominator"), &denominator);
        let words = format!("{numerator} over {denominator}").replace('-', "minus ");
        self.add(&format!("{name}_in_words"), words)
    }

    fn provenance(&mut self, answer: &Answer) {
        if let Some(sample) = sample(answer) {
            self.add("trials", sample.trials()).add("seed", sample.seed());
        }
        if let Some(simulation) = &answer.simulation {
            self.add("simulation_p_value", float(simulation.p_value));
            self.add("simulation_verdict", wording::simulation_verdict(simulation));
        }
        self.add("method", answer.method);
        if let Some(check) = &answer.cross_check {
            self.add("cross_check_method", check.method).add("cross_check_agrees", check.agrees);
        }
    }
}

/// With an exponent where the digits would otherwise run long.
fn float(value: f64) -> String {
    format!("{value:?}")
}

fn inert(text: &str) -> String {
    guarded(printable(text))
}

fn write(records: &[Record]) -> String {
    const IN_MEMORY: &str = "rows of text can be written to memory";
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    if let Some(Record(cells)) = records.first() {
        writer.write_record(cells.iter().map(|(name, _)| name)).expect(IN_MEMORY);
    }
    for Record(cells) in records {
        writer.write_record(cells.iter().map(|(_, cell)| cell)).expect(IN_MEMORY);
    }
    String::from_utf8(writer.into_inner().expect(IN_MEMORY)).expect(IN_MEMORY)
}
