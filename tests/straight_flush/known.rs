//! Values that were found by other programs, or that are well known.

use exactdeal::report::{Format, Style, render};
use exactdeal::straight_flush::{Packing, StraightFlush};
use exactdeal::{Law, Method};
use serde_json::Value;

use crate::{answer, ask, from_text, guandan, laws, options, shoe};

fn reference(case: &str) -> Law {
    let lines = include_str!("../reference/flush.tsv").lines();
    let rows = lines.map(|line| line.split('\t').collect::<Vec<_>>()).filter(|row| row[0] == case);
    Law::from_ways(rows.map(|row| (row[1].parse().unwrap(), row[2].parse().unwrap()))).unwrap()
}

#[test]
fn the_guandan_laws_are_those_of_the_reference() {
    for method in [Method::Enumerate, Method::InclusionExclusion] {
        assert_eq!(laws(ask(guandan()), method), [reference("best")]);
    }
    assert_eq!(laws(ask(guandan().level("2")), Method::Auto), [reference("level-2")]);
    let greedy = ask(guandan()).packing(Packing::Greedy).unwrap();
    assert_eq!(laws(greedy, Method::Auto), [reference("greedy")]);
}

/// The four extra kings are a kind of card of their own, with the rank and suit of another.
#[test]
fn jokers_filed_as_kings_give_the_reference_law() {
    let mut table = String::from("name,count,rank,suit\nMisfiled,4,K,clubs\n");
    for suit in "SHDC".chars() {
        table.extend("23456789TJQKA".chars().map(|rank| format!("{rank}{suit},2,,\n")));
    }
    let greedy = ask(from_text(&table).sizes([27])).packing(Packing::Greedy).unwrap();
    assert_eq!(laws(greedy, Method::Auto), [reference("greedy-six-kings")]);
}

#[test]
fn poker_has_its_well_known_counts() {
    for method in [Method::Enumerate, Method::InclusionExclusion] {
        let laws = laws(ask(shoe("poker", 1).sizes([5, 7])), method);
        let ways = laws.iter().map(|law| law.ways().last().unwrap().1.to_string());
        assert_eq!(ways.collect::<Vec<_>>(), ["40", "41584"]);
    }
}

/// For each table, its label and its rows of cards, flushes and ways.
fn suit_tables(question: StraightFlush, method: Method) -> Vec<(String, Vec<[u64; 3]>)> {
    let mut style = Style::default();
    style.format = Format::Json;
    let answer = answer(question.per_suit().unwrap(), &options(method));
    let json: Value = serde_json::from_str(&render(&[answer], None, &style).unwrap()).unwrap();
    let text = |value: &Value| value.to_string().trim_matches('"').to_owned();
    let row =
        |row: &Value| ["cards", "flushes", "ways"].map(|key| text(&row[key]).parse().unwrap());
    let table = |table: &Value| {
        (text(&table["suits"]), table["rows"].as_array().unwrap().iter().map(row).collect())
    };
    json["results"][0]["per_suit"].as_array().unwrap().iter().map(table).collect()
}

#[test]
fn the_table_of_a_suit_counts_each_of_its_holdings() {
    let tables = suit_tables(ask(guandan()), Method::Enumerate);
    assert_eq!(tables, suit_tables(ask(guandan()), Method::InclusionExclusion));
    let [(label, rows)] = &tables[..] else { panic!("the four suits are alike") };
    assert_eq!(label, "each suit");
    assert_eq!(rows.iter().map(|[_, _, ways]| ways).sum::<u64>(), 1 << 26);
    // Ten windows, with either copy of each card.
    assert!(rows.contains(&[5, 1, 10 * 32]));
    // Each flush holds a 5 or a 10.
    assert_eq!(rows.last(), Some(&[26, 4, 1]));
}

#[test]
fn each_kind_of_suit_has_a_table_for_each_number_of_wild_cards() {
    let tables = suit_tables(ask(shoe("poker", 1).sizes([7]).level("2")), Method::Auto);
    let labels: Vec<&str> = tables.iter().map(|(label, _)| label.as_str()).collect();
    let others = "each of spades, diamonds and clubs";
    let expected = [others, "hearts"]
        .map(|suits| [format!("{suits}, with no wild card"), format!("{suits}, with 1 wild card")]);
    assert_eq!(labels, expected.as_flattened());
    // Four cards of a window: 11 runs of four, and 3 inner gaps in each of 10 windows.
    assert!(tables[1].1.contains(&[4, 1, 11 + 30]));
}

/// Greedy packing never finds more than the best, so equal counts mean equal scores.
#[test]
fn greedy_packing_first_falls_short_at_fifteen_cards() {
    let rows = |packing| {
        let question = ask(guandan().sizes([15])).packing(packing).unwrap();
        suit_tables(question, Method::Auto).remove(0).1
    };
    let (best, greedy) = (rows(Packing::Best), rows(Packing::Greedy));
    let (difference, _) = best.iter().zip(&greedy).find(|(best, greedy)| best != greedy).unwrap();
    assert_eq!(difference[..2], [15, 2]);
}
