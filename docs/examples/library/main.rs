use exactdeal::check::{Claim, Criteria, check};
use exactdeal::deck::{Deck, Draw};
use exactdeal::hand::Hand;
use exactdeal::piles::Piles;
use exactdeal::straight_flush::StraightFlush;
use exactdeal::{Error, Options, decimal, law, solve};

fn main() -> Result<(), Error> {
    // One question, with the default options.
    let peak = law(Piles::new(2, 4)?)?;
    println!("mean peak of 2 values: {}", peak.mean());

    let guandan = Draw::new(Deck::built_in("guandan")?);
    let flushes = law(StraightFlush::new(guandan)?)?;
    println!("a straight flush in Guandan: {}", decimal(&flushes.chance(1..), 4));

    let poker = Draw::new(Deck::built_in("poker")?);
    let full_house = law(Hand::new("sets(3) >= 1 and sets(2) >= 2", poker)?)?;
    println!("a full house: {}", full_house.mean());

    // With options, and somebody's result to judge.
    let mut options = Options::default();
    options.cross_check = true;
    let answers = solve(Piles::new(13, 4)?, &options)?;
    println!("a second method agrees: {}", answers[0].is_confirmed());
    let judged = check(&Claim::number("12.4")?, &answers, &Criteria::default())?;
    println!("12.4 for 13 values is {}", judged.verdict());

    // A question that is too large is refused before the work starts.
    if let Err(Error::PastLimit { limit, .. }) = Piles::new(1_000_000_000, 4) {
        println!("a billion values: past the limit of {limit:?}");
    }
    Ok(())
}
