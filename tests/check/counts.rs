//! Counts from a simulation or an enumeration.

use exactdeal::deck::{Deck, Draw};
use exactdeal::straight_flush::{Packing, StraightFlush};
use exactdeal::{BigUint, Error, Law};

use crate::support::*;

const IN_CIRCULATION: &str = include_str!("../../docs/examples/guandan-counts.txt");

#[test]
fn the_table_in_circulation_is_refuted_value_by_value() {
    let found = GUANDAN.file(IN_CIRCULATION);
    assert_eq!(found["verdict"], "refuted");
    assert!(found["p_value"].as_f64().unwrap() < 1e-15);
    assert_eq!(column(&found, "count"), "67352 29454 3123 71 0 0");
    assert_note(&found, "seen 0 times: the values 4 and 5");

    let float = |number: &dyn ToString| number.to_string().parse::<f64>().unwrap();
    let hands = reference_hands("best");
    let total = float(&hands.iter().sum::<BigUint>());
    for (row, hands) in found["rows"].as_array().unwrap().iter().zip(&hands) {
        let (chance, seen) = (float(hands) / total, float(&row["count"].as_str().unwrap()));
        let sigmas = (seen - 1e5 * chance) / (1e5 * chance * (1.0 - chance)).sqrt();
        assert!((float(&row["expected"].as_str().unwrap()) - 1e5 * chance).abs() < 1e-7);
        assert!((row["sigmas"].as_f64().unwrap() - sigmas).abs() < 1e-9);
    }
}

#[test]
fn the_table_in_circulation_fits_the_deck_with_six_kings() {
    let file = include_bytes!("../../docs/examples/jokers-as-kings.csv");
    let draw = Draw::new(Deck::from_reader(&file[..], "deck", None).unwrap()).sizes([27]);
    let case = Case::of(StraightFlush::new(draw).unwrap().packing(Packing::Greedy).unwrap());
    assert_eq!(case.file(IN_CIRCULATION)["verdict"], "consistent");
    assert_eq!(case.file(dict(&reference_hands("greedy-six-kings")))["verdict"], "exact");
}

#[test]
fn the_audit_states_the_exact_effect_of_greedy_packing() {
    let [best, greedy] =
        ["best", "greedy"].map(|case| Law::from_ways((0..).zip(reference_hands(case))).unwrap());
    let page = include_str!("../../docs/guandan-audit.md");
    assert!(page.contains(&format!("by exactly {},", best.mean() - greedy.mean())));
    assert_eq!(best.probability(0), greedy.probability(0));
}

#[test]
fn an_enumeration_must_be_exactly_proportional() {
    let case = GUANDAN.with(|criteria| criteria.exhaustive = true);
    let mut hands = reference_hands("best");
    assert_eq!(case.file(dict(&hands))["verdict"], "exact");
    assert_eq!(
        case.file(dict(&Vec::from_iter(hands.iter().map(|ways| ways * 7u8))))["verdict"],
        "exact"
    );
    assert_eq!(case.file(dict(&hands[..5]))["verdict"], "refuted");
    assert_eq!(case.file(dict(&reference_hands("greedy")))["verdict"], "refuted");
    hands[0] += 1u8;
    assert_eq!(case.file(dict(&hands))["verdict"], "refuted");
    assert!(matches!(GUANDAN.try_file(dict(&hands)), Err(Error::PastLimit { .. })));
    assert_note(&case.file("0,1.44255E+25\n1,5.96761E+24"), "`1.44255E+25` was taken as exact");
}

#[test]
fn a_small_sample_gets_the_exact_binomial_test() {
    // Two values have a peak of 1 once in 35 deals.
    let case = Case::of(piles(2));
    for (counts, expected) in [("{1: 1}", 1.0 / 35.0), ("{1: 2, 2: 0}", 1.0 / 1225.0)] {
        assert!((case.file(counts)["p_value"].as_f64().unwrap() - expected).abs() < 1e-9);
    }
    assert_eq!(case.file("{1: 2}")["verdict"], "refuted");
    assert_eq!(case.with(|it| it.alpha = Some(1e-4)).file("{1: 2}")["verdict"], "consistent");
}

#[test]
fn one_impossible_deal_refutes_and_a_certain_value_fits() {
    assert_eq!(GUANDAN.file("{0: 68743, 1: 28438, 2: 2755, 3: 63, 6: 1}")["p_value"], 0.0);
    assert_eq!(Case::of(piles(1)).file("peak,count\n1,500")["verdict"], "exact");
}

#[test]
fn the_least_error_that_would_show_shrinks_with_the_sample() {
    assert_note(&GUANDAN.file("{0: 68712, 1: 28466, 2+: 2822}"), "an error of about 0.0071");
    assert_note(&GUANDAN.file("{0: 6871200, 1: 2846600, 2+: 282200}"), "about 0.00071");
    assert_note(&GUANDAN.file("{0: 3, 1: 1}"), "can miss even an error of 0.5");
}

#[test]
fn counts_that_are_off_by_one_value_are_told_so() {
    assert_note(&GUANDAN.file("{1: 68712, 2: 28466, 3: 2751, 4: 71}"), "each value is 1 smaller");
}

#[test]
fn unsound_counts_are_bad_input() {
    GUANDAN.refuses("value,count\n0,687\n1,-284", "`-284` is no count");
    GUANDAN.refuses("value,count\n0,687\n1,28.5", "`28.5` is no count");
    GUANDAN.refuses("{0: 687, 1: 284, 1+: 313}", "overlap");
    GUANDAN.refuses("value,count\n0,0\n1,0", "add up to 0");
    GUANDAN.refuses("value,count\n0,687\n1,284\nTotal,1000", "the rows add up to `971`");
    GUANDAN.tolerating("1%").refuses("{0: 687, 1: 284}", "--tolerance is for means");
    GUANDAN.sampled(971).refuses("{0: 687, 1: 284}", "their own number of deals");
}
