//! A label is understood whole, or it is not judged.

use exactdeal::Question;
use exactdeal::deck::{Deck, Draw};
use exactdeal::hand::Hand;
use exactdeal::piles::Piles;

use crate::support::*;

#[test]
fn a_negation_a_comparison_a_condition_or_a_statistic_is_honoured() {
    for (text, right, wrong) in [
        ("k,P(more than k) / 1,@", "0.0045", "0.1448"),
        ("k,1 - cdf / 0,@ / 2,0", "0.1493", "0.8507"),
        ("k,P(X != k) / 1,@ / 2,0.9955", "0.8552", "0.1448"),
        ("k,P(X=k | X>=1) / 2,@ / 1,32/33", "1/33", "0.0045"),
        ("at least,probability / 1,@ / 2,0.0045", "0.1493", "0.1448"),
        ("cdf = [0.8507, @]", "0.9955", "0.1448"),
        ("at_least = {1: @}", "0.1493", "0.1448"),
        (r#"{"survival": [[0, @], [2, 0]]}"#, "0.1493", "0.8507"),
        ("P(X>=2 | X>=1) = @", "1/33", "0.0045"),
        ("P(at least one ace) = @", "0.1493", "0.1448"),
        ("P(no aces): @", "0.8507", "0.1493"),
        ("P(count(A) >= 2) = @", "0.0045", "0.1493"),
        ("P(1 <= X < 2) = @", "0.1448", "0.1493"),
        ("mean square = @", "0.1629", "0.1538"),
        ("E[X^2] = @", "36/221", "2/13"),
        ("median = @", "0", "0.1538"),
        ("mean = 0.1538 / std = @", "0.3731", "0.1538"),
        ("mean = 0.1538 / max = @", "2", "7"),
        ("mean = 0.1538 / Mode: @", "0", "1"),
        (r#"{"mean": 0.1538, "min": @, "max": 2}"#, "0", "1"),
        ("{0: 85, 1: 15} / max = @", "1", "3"),
        ("Expected aces in opening hand: @", "0.1538", "0.1493"),
        ("aces,Hypergeometric probability / 0,0.8507 / 1,@", "0.1448", "0.1493"),
        ("k,p / lower than 1,0.8507 / 1 or better,@", "0.1493", "0.1448"),
        ("Aces drawn,Probability / 0,0.8507 / 1,@", "0.1448", "0.1493"),
        ("Over 1000 deals: / 0 aces: 850 / 1 ace: @ / 2 aces: 5", "145", "450"),
        ("k,p,ratio / 0,0.8507,1.01 / 1,@,0.99", "0.1448", "0.1493"),
        ("ans = / @", "0.1538", "0.1493"),
        ("0 drawn: 0.8507 / 1 drawn: @", "0.1448", "0.1493"),
        ("k,p / 0,0.8507 / 1..,@", "0.1493", "0.1448"),
        ("mean = 0.1538 / median: @", "0", "1"),
        ("value,p / 0,0.8507 / 1,0.1448 / P(X>=2) = @", "0.0045", "0.5"),
        ("k,count,at least / 0,850,1 / 1,145,@ / 2,5,0.005", "0.150", "0.145"),
        ("{0: 850, 1: 145, 2: 5} / 1 - P(none) = @", "0.150", "0.850"),
    ] {
        assert_honoured(&ACES, text, right, wrong);
    }
}

#[test]
fn a_yes_or_no_question_knows_its_own_event_and_no_other() {
    for case in [
        Case::of(hand("count(A)>=1", 2)),
        Case::of(Question::from(hand("count(A)", 2)).at_least(1)),
    ] {
        for text in ["P(none) = @", "1 - P = @", "P(X=0) = @", "P(X<1) = @", "no,@ / yes,0.1493"] {
            assert_honoured(&case, text, "0.8507", "0.1493");
        }
        for text in ["P = @", "P(X>=1) = @", "P(at least one) = @", "P(X>0) = @", "P(ace) = @"] {
            assert_honoured(&case, text, "0.1493", "0.8507");
        }
        assert_honoured(&case, "2 cards: @", "0.1493", "0.8507");
        assert_note(&case.file("probability = 0.1493\nmax = 1"), "Not checked: `max`");
        case.refuses("P(X=k) = 0.1493", "not understood");
        case.refuses("P(X=1) = 0.1493", "neither its yes nor its no");
        assert_ne!(case.holds("mean aces = 0.1493"), Some(true));
    }
    let two = Case::of(hand("count(A)>=2", 2));
    assert_honoured(&two, "P(X>=2) = @", "0.0045", "0.1493");
    two.refuses("P(X>=1) = 0.0045", "line 1: `P(X>=1)` is the chance of at least 1 of a number");
    two.refuses("k,P(X>=k)\n0,1\n1,0.0045", "asks only yes or no");
    two.refuses("aces,probability\n0,0.9955\n1,0.0045", "neither its yes nor its no");
    two.refuses("0 aces: 0.9955\n1 ace: 0.0045", "neither its yes nor its no");
    two.refuses("0,0.8507\n1,0.1448\n2,0.0045", "line 3");
}

#[test]
fn what_is_not_understood_is_refused_on_its_line() {
    for (text, cause) in [
        ("mode = 0.1538", "line 1: `mode` is not understood"),
        ("mean = 0.1538 / skewness = 7", "line 2: `skewness` is not understood"),
        ("kings,probability / 0,0.8507 / 1,0.1448", "`kings` is not `count(A)`"),
        ("misses,probability / 0,0.8507 / 1,0.1448", "not understood"),
        ("k,F / 0,0.8507 / 1,0.1448", "not understood"),
        ("Chance of at least k, per hand / k,p / 0,0.8507 / 1,0.1448", "may change"),
        ("Zentralwert = 0.1538", "`zentralwert`"),
        ("geometric mean = 0.1538", "`geometric` in `geometric mean`"),
        ("mean != 0.1538", "not understood"),
        ("E(X)^2 = 0.1538", "not understood"),
        ("variance of the mean = 0.1392", "not understood"),
        ("P(at least one king) = 0.1493", "`king`"),
        ("P(X>=1 and Y>=1) = 0.1493", "not understood"),
        ("Aces / k,P(X>=k+1) / 0,1 / 1,0.1493", "line 2: `P(X>=k+1)` is not understood"),
        ("k,P(k<=X) / 0,0.8507 / 1,0.9955", "not understood"),
        ("k,überlebend / 0,0.8507 / 1,0.1448", "not understood"),
        ("k+1,probability / 0,0.8507 / 1,0.1448", "not understood"),
        ("non-aces,probability / 0,0.8507 / 1,0.1448", "`non-aces`"),
        ("count(K),probability / 0,0.8507 / 1,0.1448", "not understood"),
        ("Chance of at least k aces / 0 0.8507 / 1 0.1448", "line 1: `Chance of at least k aces`"),
        ("k,p / 0,0.8507 / 1,0.1448 / All are cumulative", "line 4"),
        ("k,kind,p / 0,at least,0.8507 / 1,at least,0.1448", "line 1: `kind: at least` may change"),
        ("\\caption{Tails} / \\begin{tabular}{rr} / 1 & 0.1448 / \\end{tabular}", "may change"),
        (r#"{"statistic": "median", "result": 0.1538}"#, "`statistic: median` may change"),
        ("0 aces: 0.8507 / 1 upwards: 0.1448", "`upwards`"),
        ("0: 0.8507 / 1: 0.1448 (or more)", "line 2"),
        ("F(0) = 0.8507 / F(1) = 0.1448", "line 1"),
        ("k chance of more / 0 0.8507 / 1 0.1448", "may change"),
        ("yes,0.1448 / no,0.8507", "the question asks for a number"),
        ("pair,0.1448 / two pairs,0.0045", "is not `poker()`"),
    ] {
        ACES.refuses(&text.replace(" / ", "\n"), cause);
    }
    let range = Case::of(Piles::range(2..=3, 4).unwrap());
    range.refuses("n,max\n2,1.971\n3,2.926", "`max`");
    range.refuses("2n,mean\n2,1.971\n3,2.926", "`2n`");
    range.refuses("Variance by n\n2 1.971\n3 2.926", "may change");
    range.refuses("packs,mean\n2,1.971\n3,2.926", "its rows go by `packs`");
    range.refuses("decks,mean\n2,1.971\n3,2.926", "its rows go by `decks`");
    assert_honoured(&range, "n,mean,min,max / 2,1.971,1,@ / 3,2.926,1,3", "2", "3");
    assert_honoured(&range, "n,median / 2,@ / 3,3", "2", "1.971");
}

#[test]
fn the_report_says_how_each_label_was_read() {
    let table = ACES.file("aces,P(more than k)\n0,0.1493\n1,0.0045\nmean,0.1538");
    assert_note(
        &table,
        "Read `aces` as values; `P(more than k)` as the chance of more than the row's value; `mean` as the mean.",
    );
    assert_note(&ACES.file("{0: 850, 1: 150}"), "the numbers as counts");
    let conditional = ACES.file("P(X>=2 | X>=1) = 1/33");
    assert_note(&conditional, "as the chance of at least 2 given at least 1");
}

#[test]
fn rows_may_end_in_bars_or_go_by_name() {
    let deck = Deck::from_reader("2 Red\n2 Blue".as_bytes(), "deck", None).unwrap();
    let reds = Case::of(Hand::new("count(Red)", Draw::new(deck).sizes([2])).unwrap());
    for text in [
        "value percent / 0 16.67%\t*** / 1 @%\t************ / 2 16.67%\t",
        "0: 16.67% ### / 1: @% ############ / 2: 16.67%",
        "0,0.1667,■ / 1,@%,■■■■ / 2,0.1667,",
    ] {
        assert_honoured(&reds, text, "66.67", "66.77");
    }
    let poker = Case::of(hand("poker()", 5));
    for text in [
        "hand,probability / high card,50.1177% / pair,@% / two pairs,4.7539%",
        "Nothing: 50.1177% / One pair: @% / Three of a kind: 2.1128%",
        "full house 0.1441% / one pair @% / quads 0.024%",
        "rank,hand,percent / 1,Straight Flush,0.0015 / 2,Four-of-a-kind,0.024 / 8,Pair,@",
        r#"{"high_card": "50.1177%", "pair": "@%", "trips": "2.1128%"}"#,
    ] {
        assert_honoured(&poker, text, "42.2569", "42.2659");
    }
    poker
        .refuses("hand,ways\nroyal flush,4\nstraight flush,36", "line 2: `poker()` counts a royal");
    poker.refuses("hand,cumulative\npair,0.4988\ntwo pairs,0.0763", "may go either way");
    poker.refuses("hand,ways\nhigh crad,1302540\nquads,624", "line 2");
    poker.refuses("hand,ways\nroyal flsh,4\nstraight flsh,36\nquads,624", "line 2");
    poker.refuses("hand,ways\nstraight flush (not royal),36\nquads,624", "line 2");
}

#[test]
fn a_raw_list_is_a_sample() {
    let deals = "0\n".repeat(85) + &"1\n".repeat(14) + "2\n";
    for text in
        [deals.clone(), format!("value\n{deals}"), format!("[{}]", deals.replace('\n', ", "))]
    {
        assert_eq!(column(&ACES.file(text), "count"), "85 14 1");
    }
    assert_eq!(ACES.holds(&deals.replace('0', "1")), Some(false));
    assert_eq!(column(&ACES.file(deals.repeat(2000)), "count"), "170000 28000 2000");
    ACES.refuses("2\n1\n0", "the outcomes of deals, or a count for each value");
    assert_eq!(column(&ACES.file("850\n145\n5"), "count"), "850 145 5");
}

#[test]
fn a_mean_that_a_sample_would_explain_gets_a_hint() {
    assert_note(&ACES.number("0.1571"), "--claim-trials");
    assert!(!ACES.number("0.9")["notes"].to_string().contains("--claim-trials"));
}

/// The ways to hold 0 to 4 aces among five cards.
const WAYS: [u64; 5] = [1_712_304, 778_320, 103_776, 4512, 48];

type Test = fn(i64, i64) -> bool;

/// `#` stands for the bound.
const EVENTS: [(&str, Test); 17] = [
    ("X=#", |x, k| x == k),
    ("exactly #", |x, k| x == k),
    ("X>=#", |x, k| x >= k),
    ("X ≥ #", |x, k| x >= k),
    ("at least #", |x, k| x >= k),
    ("# or more", |x, k| x >= k),
    ("no fewer than #", |x, k| x >= k),
    ("X>#", |x, k| x > k),
    ("more than # aces", |x, k| x > k),
    ("X<=#", |x, k| x <= k),
    ("# or fewer", |x, k| x <= k),
    ("fewer than #", |x, k| x < k),
    ("#<X", |x, k| x > k),
    ("X != #", |x, k| x != k),
    ("beyond #", |x, k| x > k),
    ("X-1>=#", |x, k| x > k),
    ("# or 0", |x, k| x == k || x == 0),
];
/// `#` stands for the event, and the flag says that its chance is taken from 1.
const HEADS: [(&str, bool); 9] = [
    ("P(#)", false),
    ("Pr[#]", false),
    ("chance of #", false),
    ("probability #", false),
    ("1 - P(#)", true),
    ("P(not #)", true),
    ("1-P(not #)", false),
    ("complement of P(#)", true),
    ("opposite of P(#)", true),
];

fn share(is_counted: impl Fn(i64) -> bool, is_given: impl Fn(i64) -> bool) -> f64 {
    let sum = |test: &dyn Fn(i64) -> bool| -> f64 {
        (0..).zip(WAYS).filter(|(value, _)| test(*value)).map(|(_, ways)| ways as f64).sum()
    };
    sum(&|value| is_counted(value) && is_given(value)) / sum(&is_given) + 0.0
}

#[test]
fn composed_labels_never_pass_a_false_number_or_refute_a_true_one() {
    let aces = || hand("count(A)", 5);
    let cases = [
        Case::of(aces()),
        Case::of(aces()),
        Case::of(Question::from(aces()).at_least(2)),
        Case::of(hand("count(A) >= 1", 5)),
        Case::of(hand("count(A) <= 2", 5)),
    ];
    let (mut random, mut judged) = (Random::new(11), 0);
    for _ in 0..2000 {
        let (&(event, test), &(head, is_negated)) = (random.pick(&EVENTS), random.pick(&HEADS));
        let (bound, least) = (1 + random.below(3) as i64, random.below(3) as i64);
        let given = random.pick(&[" | X>=#", " given at least #", " when X>=#"]);
        let given = if least == 0 { String::new() } else { given.replace('#', &least.to_string()) };
        let label = |bound: &str| head.replace('#', &(event.replace('#', bound) + &given));
        let (fixed, by_row) = (label(&bound.to_string()), label("k"));
        let truth = share(|value| test(value, bound) != is_negated, |value| value >= least);
        // What a reader would expect that dropped one part of the label.
        let slips = [
            1.0 - truth,
            share(|value| test(value, bound) != is_negated, |_| true),
            share(|value| value == bound, |_| true),
            share(|value| value >= bound, |_| true),
            share(|value| value >= 1, |_| true),
            5.0 / 13.0,
        ];
        let number = if random.below(2) == 0 { truth } else { *random.pick(&slips) };
        let (digits, is_true) = (format!("{number:.9}"), (number - truth).abs() < 1e-12);
        let text = match random.below(9) {
            0 => format!("{fixed} = {digits}"),
            1 => format!("seed = 7\n{fixed}: {digits}"),
            2 => format!("{{\"{fixed}\": {digits}}}"),
            3 => format!("variance of aces = 0.3272\n{fixed} = {digits}"),
            4 => format!("value,p\n0,0.6588\n1+,0.3412\n{fixed} = {digits}"),
            5 => format!("k,{by_row}\n{bound},{digits}\n4,"),
            6 => format!("[{{\"k\": {bound}, \"{by_row}\": {digits}}}, {{\"k\": 4}}]"),
            7 => format!("k  {by_row}\n{bound}  {digits}\n4  n/a"),
            _ => format!(
                "\\begin{{tabular}}{{rr}}\nk & ${by_row}$ \\\\\n{bound} & {digits} \\\\\n4 & \n\\end{{tabular}}"
            ),
        };
        let case = random.below(cases.len());
        let holds = cases[case].holds(&text);
        assert_ne!(holds, Some(!is_true), "case {case}:\n{text}");
        judged += usize::from(holds.is_some());
    }
    assert!(judged > 300, "{judged}");
}

#[test]
fn plain_sentences_are_labels_too() {
    let an_ace = Case::of(hand("count(A) >= 1", 2));
    for text in [
        "Probability that a hand has at least one ace: @",
        "Proportion of hands with at least one ace: @",
        "P(at least one ace in two cards) = @",
        "Probability (without replacement): @",
        "Wahrscheinlichkeit für mindestens ein Ass: @",
    ] {
        assert_honoured(&an_ace, text, "0.1493", "0.8507");
    }
    an_ace.refuses("P(at least one ace in five cards) = 0.1493", "`in 5 cards`");
    assert_honoured(&ACES, "\\mathbb{E}[X] = @", "0.1538", "0.1493");
    assert_honoured(&ACES, "0 probability: 0.8507 / 1 probability: @", "0.1448", "0.1493");
    for text in ["Mean of hands with an ace = 0.1538", "E[X X] = 0.1538", "2P = 0.0045"] {
        assert_eq!(ACES.holds(text), None, "{text}");
    }
    let poker = || Draw::new(Deck::built_in("poker").unwrap());
    let wait = |query| Case::of(exactdeal::hand::Until::new(query, poker()).unwrap());
    let label = "Expected number of cards until first ace: @";
    assert_honoured(&wait("count(A) >= 1"), label, "10.6", "10.4");
    wait("count(A) >= 2").refuses(&label.replace('@', "21.2"), "not understood");
    let draws = Case::of(Hand::new("count(A) >= 1", poker().sizes([1, 2])).unwrap());
    assert_eq!(draws.holds("n,P(X=n)\n1,0.0769\n2,0.1493"), None);
}

#[test]
fn a_label_may_call_things_as_players_do() {
    for text in [
        "Expected number of aces in a two-card hand: @",
        "Average aces drawn in 2 draws: @",
        "Mean (closed form) = @",
        "Answer to four digits, rounded / @",
        r#"{"non_aces": 48, "mean": @}"#,
    ] {
        assert_honoured(&ACES, text, "0.1538", "0.1493");
    }
    ACES.refuses("Expected number of aces in a 5-card hand: 0.1538", "`in 5 cards`");
    assert_honoured(&GUANDAN, "Mean straight flushes in Guandan: @", "0.3414", "0.3126");
    assert_honoured(&GUANDAN, "平均同花顺数量: @", "0.3414", "0.3126");
    let two = Case::of(hand("count(A) >= 2", 2));
    for text in ["P(X=2) = @", "P(both aces) = @", "Probability of two aces: @"] {
        assert_honoured(&two, text, "1/221", "32/221");
    }
    assert_eq!(Case::of(hand("count(A) >= 2", 3)).holds("P(X=2) = 73/5525"), None);
    for query in ["poker()", "poker() == 6"] {
        for text in ["Probability of a full house: @", r#"{"full_house_prob": @}"#] {
            assert_honoured(&Case::of(hand(query, 5)), text, "6/4165", "1/4165");
        }
    }
    assert_eq!(Case::of(hand("poker() >= 6", 5)).holds("Chance of a full house: 0.0017"), None);
}

#[test]
fn a_word_that_negates_or_may_name_another_number_is_refused() {
    for heading in ["nonaces", "aceless", "missed", "failed", "threshold", "aces_needed"] {
        ACES.refuses(&format!("{heading},p\n0,0.8507\n1,0.1448"), "is not understood");
    }
    let an_ace = Case::of(hand("count(A) >= 1", 2));
    ACES.refuses("k,odds\n0,85.07%\n1,0.1448", "`odds` is not understood");
    ACES.refuses("Most likely value\n0.1538", "is not understood");
    an_ace.refuses("odds: 0.1493", "`odds` is not understood");
    assert_honoured(&an_ace, "odds: @", "14.93%", "17.55%");
    assert_honoured(&an_ace, "odds: @", "5.7:1", "6.7:1");
    let poker = Draw::new(Deck::built_in("poker").unwrap());
    let wait = Case::of(exactdeal::hand::Until::new("count(A) >= 1", poker).unwrap());
    wait.refuses("Average aces: 10.6", "is not understood");
    assert_honoured(&wait, "Mean waiting time: @", "10.6", "9.6");
    assert_honoured(&wait, "E[T] = @", "10.6", "9.6");
    ACES.refuses("The mode of aces\nmode = 0.1538", "line 2: `mode`");
}

#[test]
fn part_of_a_table_of_ways_is_no_sample() {
    let poker = Case::of(hand("poker()", 5));
    let table = "Hand,Combinations / Pair,1098240 / Full house,@";
    assert_honoured(&poker, table, "3744", "3745");
    assert_honoured(&ACES, "k,combinations / 1,192 / 2,@", "6", "7");
    assert_eq!(ACES.holds("k,observed\n1,192\n2,6"), Some(false));
    assert_eq!(ACES.holds("k,count\n0,1128\n1,192\nmean = 0.14545"), Some(true));
    assert_note(&ACES.file("k,combinations\n0,1128\n1+,198"), "`combinations` as counts");
}
