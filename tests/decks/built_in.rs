use super::*;

#[test]
fn each_deck_has_its_size_and_its_draw() {
    let decks = [
        ("poker", 52, 5),
        ("Bridge", 52, 13),
        ("doudizhu", 54, 17),
        ("guandan", 108, 27),
        ("60x4", 240, 5),
    ];
    for (name, size, draw) in decks {
        let deck = Deck::built_in(name).unwrap();
        assert_eq!((deck.size(), &json(&deck)["draw"]), (size, &draw.into()), "{name}");
    }
}

#[test]
fn a_file_of_every_card_is_the_built_in_deck() {
    let cards = "SHDC"
        .chars()
        .flat_map(|suit| "23456789TJQKA".chars().map(move |rank| format!("2 {rank}{suit}\n")));
    let file = read(cards.collect::<String>() + "2 小王\n2 Big Joker\n");
    let guandan = Deck::built_in("guandan").unwrap();
    for field in ["cards", "ranks", "suits"] {
        assert_eq!(json(&file)[field], json(&guandan)[field]);
    }
}

#[test]
fn packs_replace_the_default() {
    let guandan = || Deck::built_in("guandan").unwrap();
    assert_eq!(guandan().with_packs(1).unwrap().size(), 54);
    assert_eq!(guandan().with_packs(7).unwrap().with_packs(3).unwrap().size(), 162);
    assert_eq!(summary(&read("3 a\n1 b").with_packs(2).unwrap()), "6 a; 2 b");
    assert_bad(guandan().with_packs(0), "0 packs");
    assert_past_limit(guandan().with_packs(1_000_000_000), "1000000");
    assert_eq!(Deck::built_in("1x1").unwrap().with_packs(1_000_000).unwrap().size(), 1_000_000);
}

#[test]
fn a_wrong_name_is_explained() {
    assert_bad(Deck::open("gaundan", None), "no such file; did you mean `guandan`?");
    assert_bad(Deck::built_in("uno"), "poker, bridge, doudizhu, guandan");
    assert_bad(Deck::open("absent.txt", None), "there is no file `absent.txt`");
    assert_bad(Deck::open(".", None), "is a directory");
    assert_bad(Deck::open("poker", Some("gbk")), "--encoding has no effect");
    assert_bad(Deck::built_in("0x4"), "no cards");
}

#[test]
fn sizes_past_a_limit_are_refused() {
    assert_past_limit(Deck::built_in("1000000000x4"), "ranks");
    assert_past_limit(Deck::built_in("4x99999999999999999999999"), "suits");
    assert_past_limit(Deck::built_in("1000x1000"), "kinds of card");
    assert_past_limit(Deck::from_reader(std::io::repeat(b'\n'), "a pipe", None), "16 MiB");
    assert_past_limit(try_read("600000 a\n600000 b"), "cards in a deck");
    assert_past_limit(try_read("99999999999999999999999 a"), "cards in a deck");
    assert_past_limit(try_read("name,count\na,99999999999999999999999"), "cards in a deck");
    assert_past_limit(
        try_read("name,count,rank\na,1,-9000000000000000000\nb,1,9000000000000000000"),
        "ranks",
    );
    assert_past_limit(try_read(format!("1 {}", "a".repeat(201))), "characters");
    assert_past_limit(try_read(format!("1 a{}", " #t".repeat(101))), "tags");
    let kinds: String = (0..=100_000).map(|index| format!("1 card {index}\n")).collect();
    assert_past_limit(try_read(kinds), "kinds of card");
}
