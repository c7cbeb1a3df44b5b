//! Claims against proved bounds, and against an estimate.

use exactdeal::check::{Claim, check};
use exactdeal::piles::Piles;
use exactdeal::{Method, Question, decimal};

use crate::support::*;

fn certified(question: impl Into<Question>, digits: u32) -> Case {
    Case::solved(question, |options| (options.method, options.digits) = (Method::Certified, digits))
}

fn estimated(question: impl Into<Question>) -> Case {
    Case::solved(question, |options| (options.method, options.trials) = (Method::Simulate, 100_000))
}

#[test]
fn bounds_decide_what_they_can() {
    let case = certified(piles(60), 8);
    for (claim, verdict) in [
        ("54.12691621", "rounded"),
        ("54.1269162", "rounded"),
        ("54.126", "truncated"),
        ("54.12691622", "wrong"),
        ("54.126916313262184", "wrong"),
        ("54.1269162132622", "undecided"),
    ] {
        assert_eq!(case.tolerating("0").number(claim)["verdict"], verdict, "{claim}");
    }
    assert_eq!(case.tolerating("1e-9").number("54.126916213262184")["verdict"], "within-tolerance");
    assert_eq!(certified(piles(60), 12).number("54.12691621326")["verdict"], "rounded");
    assert_eq!(certified(piles(2), 8).number("69/35")["verdict"], "undecided");
}

#[test]
fn bounds_never_contradict_the_exact_answer() {
    let mut random = Random::new(2);
    let mut undecided = 0;
    for values in [2, 7, 19, 31] {
        let (exact, bounded) = (Case::of(piles(values)), certified(piles(values), 4));
        let mean = exact.answers[0].outcome.law().unwrap().mean();
        for _ in 0..500 {
            let mut text = decimal(&mean, 1 + random.below(18) as u32);
            text.pop();
            text += &format!("{}{}", random.below(10), random.pick(&["", "..."]));
            let claim = Claim::number(&text).unwrap();
            let [truth, found] = [&exact, &bounded]
                .map(|case| check(&claim, &case.answers, &case.criteria).unwrap());
            if found.verdict().name() == "undecided" {
                undecided += 1;
            } else {
                assert_eq!(found.holds(), truth.holds(), "{text} for {values} values");
            }
        }
    }
    assert!((200..1600).contains(&undecided), "{undecided}");
}

#[test]
fn a_table_is_undecided_only_if_no_row_fails() {
    let case = certified(Piles::range(2..=3, 4).unwrap(), 8);
    let found = case.file("2 69/35\n3 2.926");
    assert_eq!((&found["verdict"], &found["holds"]), (&"undecided".into(), &false.into()));
    assert_eq!(column(&found, "verdict"), "undecided rounded");
    assert_eq!(case.file("2 69/35\n3 2.936")["verdict"], "refuted");
}

#[test]
fn counts_are_tested_against_bounds() {
    let case = certified(piles(2), 8);
    assert_eq!(case.file("{1: 30, 2: 970}")["verdict"], "consistent");
    assert_eq!(case.file("{1: 60, 2: 940}")["verdict"], "refuted");
    assert_eq!(case.with(|it| it.exhaustive = true).file("{1: 1, 2: 34}")["verdict"], "undecided");
}

#[test]
fn an_estimate_refutes_but_confirms_no_digit() {
    let case = estimated(piles(2));
    let found = case.number("69/35");
    assert_eq!(found["verdict"], "consistent");
    assert!(found["correct_digits"].is_null());
    assert_note(&found, "confirms no digit");
    assert_eq!(case.number("1.960")["verdict"], "refuted");
    assert_eq!(case.sampled(1000).number("1.960")["verdict"], "consistent");
    assert_eq!(case.file("1 1/35\n2 34/35")["verdict"], "consistent");
    assert_eq!(case.file("1 0.04000\n2 0.96000")["verdict"], "refuted");
    assert_eq!(case.file("{1: 30, 2: 970}")["verdict"], "consistent");
    assert_eq!(case.file("{1: 60, 2: 940}")["verdict"], "refuted");
    case.with(|it| it.exhaustive = true).refuses("{1: 1, 2: 34}", "needs an exact answer");
}

#[test]
fn a_value_that_an_estimate_never_saw_is_not_impossible() {
    let case = estimated(flushes("guandan"));
    assert_eq!(case.file("4 2.29e-6\n5 3.10e-10")["verdict"], "consistent");
    assert_eq!(case.file("{0: 68712, 1: 28466, 2: 2751, 3: 70, 4: 1}")["verdict"], "consistent");
}
