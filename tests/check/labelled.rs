//! Every number in a file is judged, or named as not checked, or the file is refused.

use exactdeal::Question;
use exactdeal::check::{Claim, Term};
use exactdeal::piles::Piles;

use crate::support::*;

/// Their mean is 0.3419, and their variance 0.28420439.
const COUNTS: &str = r#"{"0": 68700, "1": 28480, "2": 2750, "3": 70}"#;

fn at_least(least: i64) -> Case {
    Case::of(Question::from(flushes("guandan")).at_least(least))
}

fn range() -> Case {
    Case::of(Piles::range(1..=4, 4).unwrap())
}

#[track_caller]
fn assert_verdict(case: &Case, text: &str, verdict: &str) {
    let found = case.file(text);
    assert_eq!(found["verdict"], verdict, "{text}\n{found:#}");
}

#[test]
fn a_record_is_judged_by_its_labels() {
    let case = at_least(1);
    for size in ["", r#""n": 27, "#] {
        let record = |mean, chance| format!(r#"{{{size}"mean": {mean}, "probability": {chance}}}"#);
        assert_verdict(&case, &record(0.3414, 0.3126), "consistent");
        assert_verdict(&case, &record(0.3414, 0.6874), "refuted");
        assert_verdict(&case, &record(0.3126, 0.3126), "refuted");
    }
    GUANDAN.refuses(r#"{"mean": 0.3414, "probability": 0.6874}"#, "does not say of what");
    GUANDAN.refuses(r#"{"seed": 7, "trials": 100}"#, "no label says which number is the claim");
    for text in [
        "mean = 0.3414\nvariance = 0.2838",
        "Run 7\nmean=0.3414, var=0.2838",
        "mean,variance\n0.3414,0.2838",
        r#"{"decks": 2, "mean": 0.3414, "variance": 0.2838, "ci": [0.3, 0.4]}"#,
    ] {
        assert_verdict(&GUANDAN, text, "consistent");
        let found = GUANDAN.file(text.replace("0.2838", "0.9"));
        assert_eq!(found["verdict"], "refuted");
        assert_note(&found, "the variance `0.9` is wrong and the mean `0.3414` is rounded");
    }
    assert_verdict(&GUANDAN, "variance = 0.2838", "rounded");
    assert_verdict(&GUANDAN, r#"{"variance": 0.3414}"#, "wrong");
    assert_verdict(&range(), "n = 2\nmean = 69/35", "exact");
    assert_note(&range().file("n,mean,variance\n2,69/35,0.9"), "it is the variance that fails");
}

#[test]
fn a_claim_beside_a_table_is_judged() {
    for (text, right) in [
        (r#"{"mean": @, "distribution": {"0": 0.6874, "1": 0.2844}}"#, "0.3414"),
        (r#"{"result": {"mean": @, "distribution": [0.6874, 0.2844]}}"#, "0.3414"),
        ("mean = @\n0 0.6874\n1 0.2844", "0.3414"),
        ("value,p\n0,0.6874\n1,0.2844\nVariance,@", "0.2838"),
        ("| k | p |\n|-|-|\n| 0 | 0.6874 |\n| 1 | 0.2844 |\n\n**Mean**: @", "0.3414"),
        ("P(at least one) = @\nP(0) = 0.6874\nP(1) = 0.2844", "0.3126"),
        (&format!("Mean @\n{COUNTS}"), "0.3414"),
        (&format!("Mean @\n{COUNTS}"), "0.3419"),
        (&format!("{COUNTS}\nvariance: @"), "0.28420439"),
        (&format!("{COUNTS}\nvariance: @"), "0.28420723"),
        (&format!("{COUNTS}\nP(at least 2) = @"), "0.028200"),
    ] {
        assert_verdict(&GUANDAN, &text.replace('@', right), "consistent");
        let found = GUANDAN.file(text.replace('@', "0.9"));
        assert_eq!(found["verdict"], "refuted", "{text}");
        assert_note(&found, "`0.9` is");
    }
    GUANDAN.refuses(r#"{"mean": 0.3414, "variance": "0.28.38"}"#, "`0.28.38` cannot be read");
    GUANDAN.refuses(r#"{"mean": 0.3414, "variance": NaN}"#, "`NaN` cannot be read");
    GUANDAN.refuses(r#"{"mean": NaN, "distribution": [0.6874, 0.2844]}"#, "`NaN` cannot be read");
}

#[test]
fn a_setting_must_match_the_counts_and_the_question() {
    for text in [
        format!(r#"{{"trials": @, "counts": {COUNTS}}}"#),
        format!(r#"{{"total": @, "counts": {COUNTS}}}"#),
        format!("n_trials = @\n{COUNTS}"),
        "@ trials\n0 68700\n1 28480\n2 2750\n3 70".into(),
    ] {
        assert_verdict(&GUANDAN, &text.replace('@', "100000"), "consistent");
        GUANDAN.refuses(&text.replace('@', "200000"), "but the rows add up to `100000`");
    }
    assert_verdict(&GUANDAN, &format!(r#"{{"n": 100000, "counts": {COUNTS}}}"#), "consistent");
    let law = |size| format!(r#"{{"n": {size}, "distribution": {{"1": 0.0286, "2": 0.9714}}}}"#);
    assert_verdict(&Case::of(piles(2)), &law(2), "consistent");
    Case::of(piles(2)).refuses(&law(3), "`n` is `3`, but the size asked for is 2");
}

#[test]
fn trials_make_an_estimate_or_give_a_hint() {
    let mean = r#"{"mean": 0.3419, "trials": 100000}"#;
    assert_verdict(&GUANDAN, mean, "wrong");
    assert_note(&GUANDAN.file(mean), "--claim-trials 100000");
    assert_verdict(&GUANDAN.sampled(100_000), mean, "consistent");
    assert_verdict(&GUANDAN, "trials = 100000\nmean = 0.3414", "rounded");
    for (text, verdict) in [
        (r#"{"estimate": 0.3419, "trials": 100000}"#, "consistent"),
        (r#"{"trials": 1e8, "estimate": 0.3419}"#, "refuted"),
        (r#"{"exact": 0.3414, "estimate": 0.3419, "trials": 100000}"#, "consistent"),
        (r#"{"exact": 0.3415, "estimate": 0.3419, "trials": 100000}"#, "refuted"),
    ] {
        assert_verdict(&GUANDAN, text, verdict);
    }
}

#[test]
fn a_number_that_is_given_again_is_judged_again() {
    for (case, text, right, verdict) in [
        (&range(), "E(1) = 1 (1.0)\nE(2) = 69/35 (@)\nE(3) = 5633/1925 (2.926)", "1.971", "exact"),
        (&range(), "E(2) = 69/35 ≈ @", "1.971", "exact"),
        (&GUANDAN, "0: 0.6874 (1 in @)", "1.45", "consistent"),
    ] {
        assert_verdict(case, &text.replace('@', right), verdict);
        assert_verdict(case, &text.replace('@', "1.9"), "refuted");
    }
}

#[test]
fn what_is_not_judged_is_named() {
    for (case, text, name) in [
        (&*GUANDAN, r#"{"seed": 7, "runs": 2, "p": [0.6874, 0.2844]}"#, "`seed` and `runs`"),
        (&GUANDAN, r#"{"mean": 0.3414, "ci": [0.1, 0.2]}"#, "Not checked: `ci`"),
        (&GUANDAN, "0: 68700 (12%)\n1: 28480 (28%)", "such as `12%`"),
        (&GUANDAN, "mean = 0.9\n0 68700\n1+ 31300", "Not checked: `mean`"),
        (&GUANDAN, "value,p\n0,0.6874\n1,0.2844\ntotal,7", "the total row"),
        (&GUANDAN, r#"{"mean": 0.3414, "suits": [4, 4]}"#, "Not checked: `suits`"),
        (&range(), "n=2 mean=1.97 time=0.01s\nn=3 mean=2.93 time=0.02s", "the column `time`"),
        (&GUANDAN, "value,p,note\n0,0.6874,about 0.5", "the column `note`"),
        (&GUANDAN, "Mean 0.9 {0: 0.6874, 1: 0.2844}", "Not checked: `Mean 0.9`"),
        (&range(), "E(2) = 1.97 (0.01)", "such as `0.01`"),
        (&range(), "2 1.97\n3 2.93\naverage 2.45", "Not checked: `average`"),
        (&range(), r#"[{"n": 2, "mean": 1.97, "chances": [0.5, 0.5]}]"#, "the column `chances`"),
    ] {
        assert_note(&case.file(text), name);
    }
    for text in [
        "About 0.9 on the whole\n0 0.6874\n1 0.2844",
        "About 0.9 on the whole\n{0: 0.6874}",
        "About 0.9 on the whole\nmean = 0.3414",
        "About 0.9\nk,0,1\np,0.6874,0.2844",
        "About $0.9$.\n\\begin{tabular}{rr}\n0 & 0.6874\n\\end{tabular}",
    ] {
        let claim = Claim::from_reader(text.as_bytes(), "claim", None).unwrap();
        assert_eq!(claim.notices(), ["claim: line 1 is no part of the table, and not checked"]);
    }
}

#[test]
fn a_number_outside_the_rows_of_a_latex_table_is_named() {
    let text = "\\begin{tabular}{rr}\n0 & 0.6874 \\\\\n0.77 \\\\\n\\end{tabular} mean 0.9";
    let claim = Claim::from_reader(text.as_bytes(), "claim", None).unwrap();
    assert_eq!(claim.notices(), ["claim: lines 3 and 4 are no part of the table, and not checked"]);
}

#[test]
fn more_ways_to_print_a_claim() {
    let frame = "   value  count\n0      1  28480\n1      0  68700";
    assert_eq!(column(&GUANDAN.file(frame), "count"), "68700 28480 0 0 0 0");
    GUANDAN.refuses("value count\n0 68 700\n1 28 480", "the row has 3 cells");
    let socks = Case::of(Piles::range(1..=5, 2).unwrap());
    let socks = socks.with(|criteria| criteria.term = Some(Term::Unreduced));
    assert_verdict(&socks, "1, 5, 35, 311, 3377", "exact");
    assert_verdict(&socks, "1,5,35,311,3378,...", "refuted");
    assert_verdict(&range(), "E(2) ≈ 1.9714", "consistent");
    let log = range().file("n=2 mean=1.9714 time=0.01\nn=3 mean=2.9262 time=0.02");
    assert_eq!(column(&log, "verdict"), "rounded rounded");
    assert_note(&log, "the column `time`");
    assert_verdict(&at_least(2), "P(X>=2) = 0.0282", "rounded");
    assert_verdict(&at_least(2), "P(X>=1) = 0.0282", "wrong");
}

#[test]
fn the_line_at_fault_is_the_one_blamed() {
    let rest = "1 flush: 28480\n2 flushes: 2750\n3 flushes: 70";
    GUANDAN.refuses(&format!("No flush: 68700\n{rest}"), "line 1: `No flush` is no size or value");
    GUANDAN.refuses(&format!("0 flushes: 687OO\n{rest}"), "line 1: `687OO` cannot be read");
    GUANDAN.refuses("value,time\n0,0.5\n1,0.7", "only numbers that are no claim");
}
