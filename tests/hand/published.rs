//! Values that are known from elsewhere, or from a formula.

use exactdeal::deck::{Ace, Deck, Draw};
use exactdeal::hand::Hand;
use exactdeal::{BigInt, BigRational, decimal};

use crate::{NO_TRUMP, draw, file, law, mean, wait, ways};

#[test]
fn the_poker_categories() {
    let five = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5108, 3744, 624, 40];
    let seven = [
        23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020, 4_047_644, 3_473_184, 224_848,
        41_584,
    ];
    for (size, counts) in [(5, five), (7, seven)] {
        let expected: Vec<_> = (0..).zip(counts).collect();
        assert_eq!(ways(&law("poker()", draw("poker", size))), expected);
    }
}

#[test]
fn means_from_other_programs() {
    for (query, deck, size, expected) in [
        ("sets(3) >= 1 and sets(2) >= 2", "poker", 5, "6/4165"),
        ("shape(4,3,3,3)", "bridge", 13, "836323202/7937669495"),
        (NO_TRUMP, "bridge", 13, "3862151523/79376694950"),
        ("sets(4) >= 1", "doudizhu", 17, "9164971927/95452143255"),
        ("sets(4)", "guandan", 27, "1374805315/1002922021"),
    ] {
        assert_eq!(mean(query, draw(deck, size)), expected, "{query}");
    }
    let flushes = law("straight_flushes(5) >= 1", draw("poker", 7));
    assert_eq!(ways(&flushes), [(0, 133_784_560 - 41_584), (1, 41_584)]);
    assert_eq!(mean("run()", draw("poker", 7).ace(Ace::High)), "22439229/8361535");
    assert_eq!(
        mean("sets(4)", draw("guandan", 27).level("2")),
        "12512126016333168366209/7070319390735096756379"
    );
    let list = file("24 Forest #Land\n4 Engine #Combo\n32 Bear\n");
    assert_eq!(mean("2 <= count(Land) <= 4 and count(Combo) >= 1", list), "14759422/48275865");
}

#[test]
fn the_second_ace() {
    let given = |condition| {
        let hand = Hand::new("count(A) >= 2", draw("bridge", 13)).unwrap().given(condition);
        exactdeal::law(hand.unwrap()).unwrap().mean().to_string()
    };
    assert_eq!(given("count(A) >= 1"), "5359/14498");
    // 1 - C(48, 12) / C(51, 12)
    assert_eq!(given("count(AS) == 1"), "11686/20825");
    assert_eq!(mean("count(A) >= 2", draw("bridge", 13).holding("AS")), "11686/20825");
}

#[test]
fn waits_from_other_programs() {
    let whole = |deck| Draw::new(Deck::built_in(deck).unwrap());
    assert_eq!(wait("count(A) >= 1", whole("poker")).mean().to_string(), "53/5");
    let every_rank = wait("sets(1) == 13", whole("doudizhu")).mean();
    assert_eq!(every_rank.to_string(), "846439495429/29133704355");
    assert_eq!(decimal(&every_rank, 8), "29.05361725");
}

fn fraction(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> BigRational {
    BigRational::new(numerator.into(), denominator.into())
}

fn binomial(n: u32, k: u32) -> BigInt {
    (0..k).fold(1.into(), |ways: BigInt, taken| ways * (n - taken) / (taken + 1))
}

fn shoe() -> Draw {
    Draw::new(Deck::built_in("poker").unwrap().with_packs(8).unwrap()).sizes([104])
}

#[test]
fn a_point_total_in_a_shoe_has_the_moments_of_a_sample() {
    let total = law(crate::BLACKJACK, shoe());
    assert_eq!(BigInt::from(total.total().clone()), binomial(416, 104));
    assert_eq!(total.mean(), fraction(104 * 85, 13));
    let of_one_card = fraction(685, 13) - fraction(85 * 85, 169);
    assert_eq!(total.variance(), of_one_card * fraction(104 * (416 - 104), 415));
}

#[test]
fn sets_in_a_shoe_have_the_mean_of_thirteen_ranks() {
    let hands: BigInt = (10..=32).map(|held| binomial(32, held) * binomial(384, 104 - held)).sum();
    assert_eq!(law("sets(10)", shoe()).mean(), fraction(hands * 13, binomial(416, 104)));
}

/// The j-th of k marked cards among n lies at j (n + 1) / (k + 1) on average.
#[test]
fn the_wait_for_marked_cards() {
    for (packs, wanted) in [(1, 4), (8, 3), (20, 1)] {
        let deck = Deck::built_in("poker").unwrap().with_packs(packs).unwrap();
        let law = wait(&format!("count(A) >= {wanted}"), Draw::new(deck));
        assert_eq!(law.mean(), fraction(wanted * (52 * packs + 1), 4 * packs + 1));
    }
}

/// The first k cards differ in rank in C(ranks, k) suits^k hands.
#[test]
fn the_wait_for_a_pair() {
    let law = wait("sets(2) >= 1", Draw::new(Deck::built_in("60x10").unwrap()));
    let no_pair = |k| fraction(binomial(60, k) * BigInt::from(10).pow(k), binomial(600, k));
    assert_eq!(law.mean(), (0..=60).map(no_pair).sum());
}
