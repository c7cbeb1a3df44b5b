//! Dealt hands: the same for one seed, and true to the exact law.

use exactdeal::Method;
use exactdeal::deck::Ace;
use exactdeal::straight_flush::{Packing, StraightFlush};

use crate::case::{Case, Dice};
use crate::{answer, ask, guandan, options, shoe};

fn counts(question: StraightFlush, seed: u64, threads: usize) -> Vec<u64> {
    let mut options = options(Method::Auto);
    (options.trials, options.seed, options.threads) = (100_000, seed, threads);
    let sample = answer(question, &options).simulation.unwrap().sample;
    sample.counts().map(|(_, count)| count).collect()
}

#[test]
fn a_seed_gives_the_same_counts_on_any_number_of_threads() {
    let pinned: [(_, &[u64]); 3] = [
        (guandan(), &[68540, 28657, 2729, 73, 1]),
        (guandan().level("2"), &[40354, 46088, 12801, 751, 6]),
        (shoe("poker", 3).sizes([27]), &[69485, 27766, 2691, 57, 1]),
    ];
    for (draw, expected) in pinned {
        for threads in [1, 2, 5] {
            assert_eq!(counts(ask(draw.clone()), 0, threads), expected);
        }
        assert_ne!(counts(ask(draw), 1, 1), expected);
    }
}

#[track_caller]
fn assert_fits(question: StraightFlush, trials: u64) {
    let mut options = options(Method::Auto);
    options.trials = trials;
    let simulation = answer(question.clone(), &options).simulation.unwrap();
    assert_eq!(simulation.sample.trials(), trials);
    assert!(simulation.p_value > 1e-4, "{simulation:?} {question:?}");
}

#[test]
fn dealt_guandan_hands_fit_the_exact_law() {
    for draw in [
        guandan(),
        guandan().level("2"),
        guandan().level("A").ace(Ace::Low),
        guandan().ace(Ace::High).holding("KS KS QS 小王").without("JS 3D 3D"),
        shoe("bridge", 1),
    ] {
        assert_fits(ask(draw), 300_000);
    }
    assert_fits(ask(guandan().sizes([80])), 20_000);
    assert_fits(ask(shoe("poker", 1).sizes([40])).packing(Packing::Greedy).unwrap(), 50_000);
}

#[test]
fn dealt_hands_of_random_decks_fit_the_exact_law() {
    let dice = &mut Dice::new(7);
    for _ in 0..60 {
        let (ace, length) = (dice.ace(), dice.choose(&[2, 3, 4, 5, 5, 5]));
        let (held, stock, wilds) = (dice.below(4), 10 + dice.below(15), dice.below(3));
        let case = Case::empty(dice, ace, length).fill(dice, held, stock);
        let case = if wilds > 0 { case.with_wilds(dice, 0, wilds) } else { case };
        assert_fits(case.ask([dice.below(stock + 1)]), 5_000);
    }
}

#[test]
fn a_draw_that_leaves_no_choice_always_scores_the_same() {
    for size in [0, 108] {
        assert_eq!(counts(ask(guandan().sizes([size])), 0, 1), [100_000]);
    }
}
