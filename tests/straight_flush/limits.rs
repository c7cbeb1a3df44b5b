//! What is refused, and that it is refused from an estimate.

use std::sync::Arc;
use std::time::Duration;

use exactdeal::deck::Ace;
use exactdeal::straight_flush::{Packing, StraightFlush};
use exactdeal::{Error, Limit, Method, Observer};

use crate::{answer, ask, from_text, guandan, options, shoe};

struct NoWork;

impl Observer for NoWork {
    fn progress(&self, stage: &str, _: f64) {
        panic!("{stage} began");
    }

    fn notice(&self, _: &str) {}
}

#[test]
fn a_question_past_a_limit_is_refused_before_any_work() {
    let greedy = |draw| ask(draw).packing(Packing::Greedy).unwrap();
    for (question, method) in [
        (ask(shoe("poker", 100).sizes([2600])), Method::Enumerate),
        (ask(shoe("poker", 19_000).sizes([400_000])), Method::Enumerate),
        (ask(shoe("guandan", 30).sizes([400]).level("2")), Method::Enumerate),
        (ask(shoe("poker", 8).sizes([200])), Method::InclusionExclusion),
        (ask(shoe("1000x4", 1).sizes([500])), Method::InclusionExclusion),
        (greedy(shoe("poker", 8).sizes([104])), Method::Enumerate),
    ] {
        let mut options = options(method);
        options.max_memory = Some(1 << 30);
        options.observer = Some(Arc::new(NoWork));
        let error = exactdeal::solve(question, &options).unwrap_err();
        assert!(matches!(error, Error::PastLimit { .. }), "{error}");
        assert!(error.to_string().contains("needs about"), "{error}");
        assert!(error.to_string().contains("--method simulate"), "{error}");
    }
}

#[test]
fn the_limit_that_is_passed_is_named() {
    let question = ask(shoe("poker", 8).sizes([104]));
    let (mut small, mut short) = (options(Method::Auto), options(Method::Auto));
    small.max_memory = Some(5 << 20);
    short.max_time = Duration::from_millis(1);
    for (options, passed) in [(small, Limit::Memory), (short, Limit::Time)] {
        let error = exactdeal::solve(question.clone(), &options).unwrap_err();
        assert!(matches!(error, Error::PastLimit { limit, .. } if limit == passed), "{error}");
    }
}

#[test]
fn everyday_questions_fit_in_little_memory() {
    let mut options = options(Method::Auto);
    options.max_memory = Some(16 << 20);
    for draw in [guandan().level("8"), shoe("poker", 4).sizes([52]), shoe("60x4", 1).sizes([100])] {
        assert!(answer(ask(draw), &options).outcome.law().is_some());
    }
}

#[test]
fn a_shoe_that_is_refused_can_be_simulated() {
    let mut options = options(Method::Simulate);
    options.trials = 50;
    let found = answer(ask(shoe("poker", 100).sizes([2600])), &options);
    // The hand has about 400 fives and tens, and each flush needs one.
    assert!(found.outcome.values().iter().all(|flushes| (300..440).contains(flushes)));
}

#[test]
fn a_question_that_means_nothing_names_its_fault() {
    let greedy = |draw| ask(draw).packing(Packing::Greedy);
    let unordered = from_text("name,count,rank,suit\nOne,4,1,red\nSkip,4,Skip,red");
    for (result, cause) in [
        (StraightFlush::new(unordered), "rank `Skip` is unknown"),
        (StraightFlush::new(from_text("20 Island")), "both a rank and a suit"),
        (ask(guandan()).length(0), "--length of 1 or more"),
        (greedy(shoe("13x4", 1)), "13 ranks of playing cards"),
        (greedy(guandan().ace(Ace::Low)), "leave out --ace"),
        (greedy(guandan().level("2")), "leave out --level"),
        (greedy(guandan()).unwrap().length(4), "leave out --length"),
    ] {
        let error = result.unwrap_err();
        assert!(matches!(error, Error::BadInput { .. }), "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}
