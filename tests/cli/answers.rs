//! Each option reaches the question that it is meant for.

use crate::run::{Run, command, run, run_fed, run_in};

#[track_caller]
fn fraction(line: &str) -> String {
    run(&format!("{line} --format fraction")).answer().trim_end().to_owned()
}

#[test]
fn piles_take_sizes_copies_and_decks() {
    assert_eq!(run("piles 60 --format decimal").answer(), "54.12691621\n");
    assert_eq!(run("piles 2 --format decimal --digits 0").answer(), "2\n");
    assert_eq!(fraction("piles 2,1"), "69/35\n1");
    assert_eq!(fraction("piles 1..2 --copies 2"), "1\n5/3");
    assert_eq!(fraction("piles --deck bridge"), fraction("piles 13"));
    assert_eq!(fraction("piles --deck 2x2 --packs 2"), "69/35");
    let terms = run("piles 1..2 --copies 2 --format bfile --term unreduced").answer();
    assert_eq!(terms, "1 1\n2 5\n");
}

#[test]
fn bounds_turn_a_question_into_yes_or_no() {
    assert_eq!(fraction("piles 2 --at-least 2"), "34/35");
    assert_eq!(fraction("piles 2 --at-most 1"), "1/35");
    assert_eq!(fraction("piles 2 --at-least -3 --at-most 1"), "1/35");
}

/// A suit of poker has ten straight flushes, among 2,598,960 hands, and nine with one kind of ace.
#[test]
fn straight_flushes_take_the_options_of_a_deal() {
    let flush = |options| fraction(&format!("straight-flush --trials 0 --deck poker {options}"));
    assert_eq!(flush(""), "1/64974");
    assert_eq!(flush("--ace high"), "3/216580");
    assert_eq!(flush("--draw 0,52"), "0\n8");
    assert_eq!(flush("--draw 52 --length 3"), "16");
    assert_eq!(flush("--holding '5S 6S 7S 8S' --without 9S"), "1/47");
    let held = "--packs 2 --draw 15 --holding 'AS AS 2S 2S 3S 3S 4S 4S 5S 5S 6S 7S 8S 9S 10S'";
    let (best, greedy) = (format!("{held} --packing best"), format!("{held} --packing greedy"));
    assert_eq!([flush(&best), flush(&greedy)], ["3", "2"]);
}

#[test]
fn queries_may_start_with_a_minus_sign() {
    assert_eq!(fraction("hand '-count(A)' --draw 13"), "-1");
    assert_eq!(fraction("hand --draw 1 '-1 * count(hearts)' --at-most -1"), "1/4");
    assert_eq!(fraction("hand 'count(A)' --draw 1 --given '-count(A, K) < 0'"), "1/2");
    run("hand '-count(A)' --draw 13 --check -1").exits(0);
}

#[test]
fn the_first_ace_is_expected_at_53_fifths() {
    assert_eq!(fraction("until 'count(A) >= 1'"), "53/5");
}

#[test]
fn a_level_makes_guandan_the_default_deck() {
    assert_eq!(fraction("hand 'count(joker) + sets(9)' --level 2 --draw 4"), "4/27");
    assert_eq!(fraction("hand 'count(spades) + sets(9)' --level 2 --deck poker"), "5/4");
}

#[test]
fn a_deck_is_read_from_standard_input() {
    let line = "hand 'count(Island)' --deck - --draw 1 --format fraction";
    assert_eq!(run_fed(line, "3 Island\n7 Forest\n").answer(), "3/10\n");
    assert!(run_fed("deck -", "3 Island\n7 Forest\n").answer().contains("Forest"));
}

#[test]
fn a_notice_stays_out_of_the_answer() {
    let line = "hand 'count(Island)' --deck - --draw 1 --format fraction --quiet";
    let run = run_fed(line, "20 Island\n40 Forest\n\n2 Island\n").exits(0);
    assert_eq!(run.stdout, "1/3\n");
    assert!(run.stderr.starts_with("note: ") && run.stderr.contains("sideboard"), "{run:?}");
}

#[test]
fn one_encoding_serves_the_deck_and_the_claim() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("deck.txt"), b"1 For\xeat\n3 Island\n").unwrap();
    std::fs::write(directory.path().join("claim.txt"), b"2.5\xd710^-1\n").unwrap();
    for deck in ["'count(\"Forêt\")' --deck deck.txt", "'count(hearts)' --deck poker"] {
        let line = format!("hand {deck} --draw 1 --check-file claim.txt --encoding windows-1252");
        assert_eq!(run_in(directory.path(), &line).exits(0).stderr, "");
    }
}

#[test]
fn harmless_options_change_no_byte() {
    let line = "piles 5 --trials 40_000 --format markdown";
    let plain = run(line).exits(0);
    assert!(plain.stdout.contains(&format!("exactdeal {line}")), "{plain:?}");
    assert_eq!(plain.stderr, "");
    for options in ["--threads 1 --quiet", "--threads=3", "-q --threads 0"] {
        assert_eq!(run(&format!("{line} {options}")).answer(), plain.stdout);
    }
    assert_eq!(fraction("piles 2 --max-memory 1.5GB --max-time 1e99d"), "69/35");
}

#[cfg(unix)]
#[test]
fn the_name_of_the_binary_changes_no_byte() {
    use std::os::unix::process::CommandExt;
    for line in ["piles 5 --format latex", "--help"] {
        assert_eq!(Run::of(command(line).arg0("/opt/deal-2")).answer(), run(line).answer());
    }
}
