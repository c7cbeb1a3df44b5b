//! Text beside the numbers may restate the question, and must not change what they claim.

use exactdeal::Question;
use exactdeal::check::Claim;
use exactdeal::piles::Piles;

use crate::support::*;

#[test]
fn a_title_or_a_setting_must_agree_with_the_question() {
    let an_ace = Case::of(hand("count(A) >= 1", 2));
    let beside = |text: &str| match text.starts_with('"') {
        true => format!("{{{text}, \"probability\": @}}"),
        false => format!("{text}\nProbability: @"),
    };
    for text in [
        "At least one ace",
        "Minimum aces: 1",
        "More than 0 aces",
        "The deck has 4 aces",
        "Given a 52-card deck",
        "Non-empty hands with aces",
        "replacement=False",
        r#""with_replacement": false"#,
        r#""condition": "aces >= 1""#,
        r#""min_aces": 1, "max_aces": 2"#,
        "Chance of an ace in two cards",
        "Two cards, without replacement, no jokers",
        r#""at_least": 1"#,
        r#""draw": 2, "atLeast": 1"#,
        r#""event": "at least one ace""#,
        r#""replacement": false, "draw": 2"#,
        r#""aces": 4, "jokers": 0"#,
    ] {
        assert_honoured(&an_ace, &beside(text), "0.1493", "0.8507");
    }
    for text in [
        "No aces",
        "Without aces",
        "Two aces",
        "Complement",
        "Given the first card is a king",
        "At least one ace with replacement",
        "Chance of an ace in 7 cards",
        "Chance of at least one king",
        "aces = 0",
        r#""event": "no aces""#,
        r#""has_ace": false"#,
        r#""complement": true"#,
        r#""threshold": 2"#,
        r#""min_aces": 1, "max_aces": 1"#,
        r#""draw": 2, "at_least": 2"#,
        r#""query": "count(A)>=2""#,
    ] {
        an_ace.refuses(&beside(text).replace('@', "0.1493"), "another chance");
    }
    ACES.refuses("With replacement\nk,p\n0,0.8507\n>=1,0.1493", "another chance");
    ACES.refuses("value,p,note\n0,0.8507,given a king\n1,0.1448,given a king", "another chance");
    ACES.refuses("aces,kings\n0,850\n1,145\n2,5", "`kings` is not understood");
    ACES.refuses("a,b,count\n0,0,780", "no label says");
    let given = Case::of(hand("count(A)", 2).given("count(A) >= 1").unwrap());
    assert_honoured(&given, "Given at least one ace / mean = @", "34/33", "2/13");
    given.refuses("Given at least 2 aces\nmean = 34/33", "another chance");
    let any = Case::of(Question::from(flushes("guandan")).at_least(1));
    for text in ["Straight flush: @", "Straight flush / @", "Guandan straight flush chance / @"] {
        assert_honoured(&any, text, "31.26%", "28.44%");
    }
    assert_honoured(&ACES, "4 aces in 52 cards / k,p / 0,0.8507 / 1,@", "0.1448", "0.1493");
    assert_note(&ACES.file(r#"{"mean": 0.1538, "rules": "short deck"}"#), "Not checked: `rules`");
    let titled = Claim::from_reader("Short deck\nmean = 0.1538".as_bytes(), "claim", None);
    assert!(titled.unwrap().notices()[0].contains("line 1 is no part of the table"));
    ACES.refuses("Hands with at least one ace\nmean: 0.1538", "another chance");
    ACES.refuses(r#"{"condition": "X >= 1", "mean": 0.1538}"#, "another chance");
    ACES.refuses(r#"{"cumulative": true, "p": {"0": 0.8507, "1": 0.1448}}"#, "may change");
    ACES.refuses(r#"{"exact": 0.1538, "estimate": "0.15 aces"}"#, "cannot be read");
    let range = Case::of(Piles::range(2..=3, 4).unwrap());
    range.refuses("Variance of piles\nn,value\n2,1.971\n3,2.926", "may change");
    assert_honoured(&range, "ranks,mean / 2,@ / 3,2.926", "1.971", "1.981");
}

#[test]
fn a_title_may_restate_the_question_and_not_change_it() {
    let range = |query| {
        let draw = exactdeal::deck::Draw::new(exactdeal::deck::Deck::built_in("poker").unwrap());
        Case::of(exactdeal::hand::Hand::new(query, draw.sizes([1, 2])).unwrap())
    };
    let (an_ace, no_ace) = (range("count(A) >= 1"), range("count(A) == 0"));
    let titled = |title| format!("{title}\nn,p\n1,0.0769\n2,0.1493\n");
    for title in [
        "Chance of no aces",
        "Chance of no aces in n cards",
        "Probability of not drawing an ace",
        "Chance of at least 2 aces",
        "Exactly one ace",
        "Chance of an ace given an ace",
    ] {
        an_ace.refuses(&titled(title), "another chance");
    }
    for title in ["Chance of at least one ace", "Chance of an ace, with no jokers"] {
        assert_eq!(an_ace.holds(&titled(title)), Some(true), "{title}");
    }
    assert_eq!(no_ace.holds("Chance of no aces\nn,p\n1,0.9231\n2,0.8507\n"), Some(true));
}

#[test]
fn a_tail_in_a_title_changes_rows_of_values_and_no_other_claim() {
    let an_ace = Case::of(hand("count(A) >= 1", 2));
    for text in [
        "Upper tail / probability = @",
        "probability = @ / Computed as 1 - hypergeom.cdf(0, 52, 4, 2)",
        r#"{"cumulative": true, "probability": @}"#,
        r#"{"comparison": ">=", "threshold": 1, "probability": @}"#,
        r#"{"op": ">=", "k": 1, "probability": @}"#,
    ] {
        assert_honoured(&an_ace, text, "0.1493", "0.8507");
    }
    Case::of(hand("count(A) == 1", 2)).refuses("Lower tail\n0.1448", "may change");
    ACES.refuses("Upper tail\n0.1538", "may change");
    an_ace.refuses("Lower tail\nprobability = 0.1493", "may change");
    let range = Case::of(Piles::range(2..=3, 4).unwrap());
    for title in ["n = 2 to 3", "At most n piles are open"] {
        assert_honoured(&range, &format!("{title} / n,mean / 2,@ / 3,2.926"), "1.971", "1.981");
    }
    for (text, line) in [
        ("## Chance of at least k aces\n\n| k | p |\n|-|-|\n| 0 | 0.8507 |\n| 1 | 0.1448 |", 1),
        ("\\begin{tabular}{rr}\n1 & 0.1448\n\\end{tabular}\n\\caption{At least $k$ aces}", 4),
        ("This many or more\nk,p\n0,0.8507\n1,0.1448", 1),
    ] {
        ACES.refuses(text, "may change");
        ACES.refuses(text, &format!("line {line}: "));
    }
    assert_honoured(&ACES, "Average over all deals / k,p / 0,0.8507 / 1,@", "0.1448", "0.1493");
}

#[test]
fn a_title_that_names_a_poker_hand_must_name_the_question_s() {
    let full_house = Case::of(hand("poker() == 6", 5));
    assert_honoured(&full_house, "Full house / probability: @", "6/4165", "1/4165");
    full_house.refuses("Flush\nprobability: 6/4165", "another chance");
    full_house.refuses("Full house or better\nprobability: 6/4165", "may change");
    let best = Case::of(hand("poker() >= 8", 5));
    assert_honoured(&best, "Straight flush / probability: @", "1/64974", "1/4165");
}

#[test]
fn a_setting_of_the_game_must_be_the_question_s() {
    let beside = |setting: &str| format!("{{{setting}, \"mean\": @}}");
    for setting in [r#""decks": 2"#, r#""deck_size": 108"#, r#""level": 0"#, r#""level": null"#] {
        assert_honoured(&GUANDAN, &beside(setting), "0.3414", "0.3126");
    }
    for setting in [r#""decks": 3"#, r#""deck_size": 54"#, r#""level": 2"#, r#""level": "J""#] {
        GUANDAN.refuses(&beside(setting).replace('@', "0.3414"), "and the question's is not");
    }
    let two = Case::of(piles(2));
    assert_honoured(&two, &beside(r#""copies": 4"#), "69/35", "5/3");
    two.refuses(r#"{"copies": 2, "mean": "69/35"}"#, "`copies` is `2`");
}
