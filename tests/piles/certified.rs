use exactdeal::piles::Piles;
use exactdeal::{Answer, Enclosure, Error, Limit, Method, Outcome, Question, decimal};

use crate::{answer, law, options};

fn enclosure(answer: &Answer) -> &Enclosure {
    match &answer.outcome {
        Outcome::Enclosed(enclosure) => enclosure,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_bounds_hold_the_exact_law_and_settle_its_digits() {
    for (copies, most) in [(1, 5), (2, 130), (3, 60), (4, 40)] {
        let range = || Piles::range(1..=most, copies).unwrap();
        let exact = exactdeal::solve(range(), &options(Method::Counting)).unwrap();
        let enclosed = exactdeal::solve(range(), &options(Method::Certified)).unwrap();
        assert_eq!(enclosed.len(), most as usize);
        for (exact, enclosed) in exact.iter().zip(&enclosed) {
            let (law, bounds) = (exact.outcome.law().unwrap(), enclosure(enclosed));
            assert!(bounds.holds(law), "{:?} x {copies}", exact.size());
            assert_eq!(bounds.mean().decimal(8), Some(decimal(&law.mean(), 8)));
        }
    }
}

#[test]
fn it_reaches_the_reference_value_for_200() {
    let answer = answer(200, 4, &options(Method::Certified));
    assert_eq!(enclosure(&answer).mean().decimal(8).unwrap(), "177.69166497");
}

#[test]
fn the_cuts_follow_the_digits() {
    let mean = law(45, 4, Method::Counting).mean();
    let mut options = options(Method::Certified);
    for digits in 0..=11 {
        options.digits = digits;
        let bounds = enclosure(&answer(45, 4, &options)).mean().clone();
        assert_eq!(bounds.decimal(digits), Some(decimal(&mean, digits)));
    }
}

#[test]
fn a_tail_is_enclosed_as_a_mean() {
    let whole = law(40, 4, Method::Counting);
    for least in [0, 30, 36, 40, 41] {
        let question = Question::from(Piles::new(40, 4).unwrap()).at_least(least);
        let answer = exactdeal::solve(question, &options(Method::Certified)).unwrap().remove(0);
        let chance = whole.chance(least..);
        assert!(enclosure(&answer).mean().contains(&chance));
        assert_eq!(enclosure(&answer).mean().decimal(8), Some(decimal(&chance, 8)));
    }
}

#[test]
fn counting_and_the_simulation_confirm_it() {
    let mut options = options(Method::Certified);
    (options.cross_check, options.trials) = (true, 20_000);
    let answer = answer(30, 4, &options);
    let check = answer.cross_check.unwrap();
    assert_eq!((check.method, check.agrees), (Method::Counting, true));
    assert!(answer.simulation.unwrap().p_value > 0.001);
}

#[test]
fn what_it_cannot_do_is_refused() {
    let mut options = options(Method::Certified);
    let five_copies = exactdeal::solve(Piles::new(20, 5).unwrap(), &options);
    assert!(matches!(five_copies, Err(Error::BadInput { .. })));
    options.digits = 20;
    let too_fine = exactdeal::solve(Piles::new(60, 4).unwrap(), &options);
    assert!(matches!(too_fine, Err(Error::PastLimit { limit: Limit::Precision, .. })));
}
