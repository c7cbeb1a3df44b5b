//! Single hands, scored by holding them whole.

use std::time::Duration;

use exactdeal::Method;
use exactdeal::deck::{Ace, Draw};
use exactdeal::straight_flush::{Packing, StraightFlush};

use crate::case::{Case, Dice};
use crate::oracle::Oracle;
use crate::{answer, ask, guandan, laws, options, shoe};

fn score(question: StraightFlush) -> i64 {
    let law = laws(question, Method::Auto).remove(0);
    let [(flushes, ways)] = law.ways().collect::<Vec<_>>()[..] else { panic!("one hand: {law:?}") };
    assert_eq!(ways.to_string(), "1");
    flushes
}

/// A rank with no suit is a spade.
fn hand(draw: Draw, cards: &str) -> StraightFlush {
    let card = |card: &str| if card.len() == 1 { format!("{card}S") } else { card.to_owned() };
    let cards: Vec<String> = cards.split(' ').map(card).collect();
    ask(draw.sizes([cards.len() as u32]).holding(&cards.join(" ")))
}

#[test]
fn best_and_greedy_packing_score_the_known_hands() {
    for (cards, best, greedy) in [
        ("A 2 3 4 5 6 T J Q K", 2, 2),
        ("9 T J Q K A 2 3 4 5", 2, 2),
        ("A A 2 2 3 3 4 4 5 5 6 7 8 9 T", 3, 2),
        ("A 2 3 4 5 T J Q K", 1, 1),
        ("J Q K A 2 3 4", 0, 0),
        ("2 3 4 5 6H", 0, 0),
        ("9C TC JC QC 小王 大王", 0, 0),
    ] {
        let question = hand(guandan(), cards);
        assert_eq!(score(question.clone()), best, "{cards}");
        assert_eq!(score(question.packing(Packing::Greedy).unwrap()), greedy, "{cards}");
    }
}

#[test]
fn an_ace_stands_where_it_is_allowed() {
    for (ace, low, high) in [(Ace::Both, 1, 1), (Ace::Low, 1, 0), (Ace::High, 0, 1)] {
        assert_eq!(score(hand(guandan().ace(ace), "A 2 3 4 5")), low);
        assert_eq!(score(hand(guandan().ace(ace), "T J Q K A")), high);
    }
}

#[test]
fn a_wild_card_serves_one_flush_of_any_suit() {
    for (cards, flushes) in [
        ("3 4 6 7 2H", 1),
        ("3 4 6 7 2C", 0),
        ("3 5 7 2H 2H", 1),
        ("3 4 6 7 9C TC JC QC 2H", 1),
        ("3 4 6 7 9C TC JC QC 2H 2H", 2),
    ] {
        assert_eq!(score(hand(guandan().level("2"), cards)), flushes, "{cards}");
    }
}

#[test]
fn random_hands_score_as_a_search_does() {
    let dice = &mut Dice::new(6);
    for _ in 0..600 {
        let (ace, length) = (dice.ace(), 2 + dice.below(6));
        let case = Case { suits: 1, ..Case::empty(dice, ace, length) };
        let (held, wilds) = (1 + dice.below(4 * length), dice.below(6));
        let case = case.fill(dice, held, 0);
        let case = if wilds > 0 { case.with_wilds(dice, wilds, 0) } else { case };
        assert_eq!(score(case.ask([0])), Oracle::new(&case).score(&case.held), "{case:?}");
    }
}

#[test]
fn a_held_hand_of_a_large_shoe_needs_no_search() {
    let mut options = options(Method::Auto);
    (options.max_time, options.max_memory) = (Duration::from_secs(1), Some(16 << 20));
    // Each window holds a 5 or a 10, so those cards and the wild ones bound the flushes.
    let suit: String = "23456789TJQKA".chars().map(|rank| format!("500x {rank}S ")).collect();
    for (wilds, flushes) in [(0, 1000), (1, 1001), (100, 1100)] {
        let draw = shoe("poker", 500).level("2").sizes([6500 + wilds]);
        let held = if wilds > 0 { format!("{suit} {wilds}x 2H") } else { suit.clone() };
        let found = answer(ask(draw.holding(&held)), &options);
        assert_eq!(found.outcome.law().unwrap().mean().to_string(), flushes.to_string());
    }
}
