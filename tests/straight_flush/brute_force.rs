//! Every hand of small decks, from a draw of 0 to the whole deck.

use exactdeal::deck::Ace;
use exactdeal::{Law, Method};

use crate::case::{Card, Case, Dice};
use crate::laws;
use crate::oracle::Oracle;

/// Asks for all sizes at once, and for one alone, which leaves out what it cannot reach.
fn assert_counts_every_hand(case: &Case, dice: &mut Dice, methods: &[Method]) {
    let by_size = Oracle::new(case).every_hand();
    let law = |hands: std::collections::BTreeMap<i64, u64>| {
        Law::from_ways(hands.into_iter().map(|(flushes, ways)| (flushes, ways.into()))).unwrap()
    };
    let expected: Vec<Law> = by_size.into_iter().map(law).collect();
    for &method in methods {
        assert_eq!(laws(case.ask(0..expected.len()), method), expected, "{method:?} {case:?}");
        for drawn in [dice.below(expected.len()), case.stock.len()] {
            let found = laws(case.ask([drawn]), method);
            assert_eq!(found[0], expected[drawn], "{method:?} {drawn} {case:?}");
        }
    }
}

#[test]
fn both_methods_count_every_hand() {
    let dice = &mut Dice::new(1);
    for ace in [None, Some(Ace::Both), Some(Ace::Low), Some(Ace::High)] {
        for length in (1..=14).chain(2..=5).chain(2..=5) {
            let held = if length < 4 { dice.below(3) } else { dice.below(2 * length) };
            let case = Case::empty(dice, ace, length).fill(dice, held, 12);
            assert_counts_every_hand(&case, dice, &[Method::Enumerate, Method::InclusionExclusion]);
        }
    }
}

#[test]
fn wild_cards_are_used_to_their_best_advantage() {
    let dice = &mut Dice::new(2);
    for ace in [None, Some(Ace::Both), Some(Ace::Both), Some(Ace::Low), Some(Ace::High)] {
        for length in (1..=14).chain(2..=5) {
            let (held, held_wilds) = (dice.below(2 * length), dice.below(2));
            let wilds = 1 + dice.below(3);
            let case = Case::empty(dice, ace, length).fill(dice, held, 12 - wilds);
            let case = case.with_wilds(dice, held_wilds, wilds);
            assert_counts_every_hand(&case, dice, &[Method::Enumerate]);
        }
    }
}

/// A long suit is counted by the automaton, where a short one has its patterns listed.
#[test]
fn a_whole_suit_is_counted_under_every_rule() {
    let dice = &mut Dice::new(3);
    for ace in [Ace::Both, Ace::Both, Ace::Low, Ace::High] {
        for length in [2, 3, 5, 7, 12, 13] {
            let stock = (0..13).map(|rank| Card::Suited { rank, suit: 1 }).collect();
            let mut case = Case { suits: 2, stock, ..Case::empty(dice, Some(ace), length) };
            case.held.extend((0..length / 2).map(|_| case.stock[dice.choose(&[0, 3, 8, 12])]));
            let wilds = dice.below(3);
            let case = if wilds > 0 { case.with_wilds(dice, wilds - 1, 1) } else { case };
            assert_counts_every_hand(&case, dice, &[Method::Enumerate]);
        }
    }
}

#[test]
fn greedy_packing_follows_its_rule_in_every_hand() {
    let dice = &mut Dice::new(4);
    for _ in 0..20 {
        let held = dice.below(16);
        let case = Case { is_greedy: true, ..Case::empty(dice, Some(Ace::Both), 5) };
        assert_counts_every_hand(&case.fill(dice, held, 12), dice, &[Method::Enumerate]);
    }
}
