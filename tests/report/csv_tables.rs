//! CSV, as a program and a spreadsheet read it.

use std::collections::BTreeMap;

use exactdeal::BigUint;
use exactdeal::deck::Deck;
use exactdeal::report::{self, Format};

use crate::samples::{self, named, style};

/// Fails on a row of another length than the header.
fn rows(csv: &str) -> Vec<BTreeMap<String, String>> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let header = reader.headers().unwrap().clone();
    let row = |record: csv::Result<csv::StringRecord>| {
        header.iter().map(String::from).zip(record.unwrap().iter().map(String::from)).collect()
    };
    let rows: Vec<BTreeMap<_, _>> = reader.records().map(row).collect();
    assert_eq!(rows[0].len(), header.len(), "a name is repeated in {header:?}");
    rows
}

fn table(name: &str) -> Vec<BTreeMap<String, String>> {
    rows(&named(name).written(Format::Csv))
}

#[test]
fn no_cell_is_a_date_or_a_formula() {
    let deck = report::render_deck(&samples::awkward_deck(), &style(Format::Csv)).unwrap();
    for csv in samples::all().iter().map(|sample| sample.written(Format::Csv)).chain([deck]) {
        for cell in rows(&csv).iter().flat_map(BTreeMap::values) {
            let is_formula = cell.starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
            let is_date =
                cell.contains('/') && cell.starts_with(|first: char| first.is_ascii_digit());
            assert!(!is_formula && !is_date, "{cell}");
        }
    }
}

#[test]
fn a_law_has_a_row_for_each_value() {
    assert_eq!(
        named("piles 2").written(Format::Csv),
        "value,ways,total,probability,at_least,probability_numerator,probability_denominator,\
         probability_in_words,method\n\
         1,1,35,0.02857143,1.00000000,1,35,1 over 35,rational\n\
         2,34,35,0.97142857,0.97142857,34,35,34 over 35,rational\n"
    );
    let rows = table("piles 40");
    let ways: BigUint = rows.iter().map(|row| row["ways"].parse::<BigUint>().unwrap()).sum();
    assert_eq!((rows.len(), ways.to_string()), (40, rows[0]["total"].clone()));
    assert!(!table("until")[0].contains_key("ways"));
}

#[test]
fn a_range_has_a_row_for_each_size() {
    let row = &table("socks")[1];
    let cells =
        ["n", "mean", "variance", "mean_in_words", "variance_in_words"].map(|name| &row[name]);
    assert_eq!(cells, ["2", "1.66666667", "0.22222222", "5 over 3", "2 over 9"]);
}

#[test]
fn estimates_and_simulations_have_columns_of_their_own() {
    let estimate = &table("estimated range")[1];
    assert!(estimate.contains_key("mean_estimate") && !estimate.contains_key("mean"));
    let rows = table("flushes");
    assert_eq!(rows.iter().map(|row| row["seen"].parse::<u64>().unwrap()).sum::<u64>(), 10_000);
    assert_eq!(rows[0]["simulation_verdict"], "consistent");
}

#[test]
fn a_check_or_the_suit_table_takes_the_place_of_the_law() {
    let verdicts: Vec<_> = table("table").iter().map(|row| row["verdict"].clone()).collect();
    assert_eq!(verdicts, ["exact", "rounded", "wrong"]);
    assert_eq!(table("counts")[0]["count"], "67352");
    assert_eq!(table("per suit")[1]["ways"], "26");
}

#[test]
fn a_deck_reads_back_from_its_own_table() {
    let written = |deck: &Deck| report::render_deck(deck, &style(Format::Csv)).unwrap();
    let csv = written(&samples::awkward_deck());
    assert!(csv.contains("\n'+2 Mace,"));
    assert_eq!(written(&Deck::from_reader(csv.as_bytes(), "again.csv", None).unwrap()), csv);
}
