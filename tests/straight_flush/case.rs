//! Seeded random questions, as a deck table and its options.

use exactdeal::deck::Ace;
use exactdeal::straight_flush::{Packing, StraightFlush};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::{ask, from_text};

const RANKS: [&str; 13] = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const SUITS: [&str; 4] = ["hearts", "spades", "clubs", "diamonds"];

pub struct Dice(SplitMix64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub fn choose<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// An ace in any of its places, or a deck without one.
    pub fn ace(&mut self) -> Option<Ace> {
        self.choose(&[None, Some(Ace::Both), Some(Ace::Both), Some(Ace::Low), Some(Ace::High)])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Card {
    Suited { rank: usize, suit: usize },
    Joker,
}

#[derive(Clone, Debug, Default)]
pub struct Case {
    /// 13 if there is an ace.
    pub ranks: usize,
    pub suits: usize,
    pub ace: Option<Ace>,
    pub length: usize,
    pub level: Option<usize>,
    pub is_greedy: bool,
    pub held: Vec<Card>,
    pub stock: Vec<Card>,
}

impl Case {
    /// No cards yet. Without an ace there are up to 9 ranks.
    pub fn empty(dice: &mut Dice, ace: Option<Ace>, length: usize) -> Self {
        let ranks = if ace.is_some() { 13 } else { 1 + dice.below(9) };
        Self { ranks, suits: dice.choose(&[1, 1, 2, 3]), ace, length, ..Self::default() }
    }

    /// Adds cards in stretches that may pass the ace, so that runs overlap and compete.
    pub fn fill(mut self, dice: &mut Dice, held: usize, stock: usize) -> Self {
        let mut cards = Vec::new();
        while cards.len() < held + stock {
            let (start, suit) = (dice.below(self.ranks), dice.below(self.suits));
            for step in 0..1 + dice.below(self.length + 4) {
                cards.push(Card::Suited { rank: (start + step) % self.ranks, suit });
            }
            cards.extend((dice.below(6) == 0).then_some(Card::Joker));
        }
        cards.truncate(held + stock);
        self.held.extend((0..held).map(|_| cards.swap_remove(dice.below(cards.len()))));
        self.stock.extend(cards);
        self
    }

    pub fn with_wilds(mut self, dice: &mut Dice, held: usize, stock: usize) -> Self {
        self.level = Some(dice.below(self.ranks));
        let wild = self.wild().unwrap();
        self.held.extend(vec![wild; held]);
        self.stock.extend(vec![wild; stock]);
        self
    }

    pub fn wild(&self) -> Option<Card> {
        self.level.map(|rank| Card::Suited { rank, suit: 0 })
    }

    fn rank(&self, rank: usize) -> String {
        if self.ace.is_some() { RANKS[rank].into() } else { (rank + 1).to_string() }
    }

    fn name(&self, card: Card) -> String {
        match card {
            Card::Suited { rank, suit } => format!("card{rank}{}", SUITS[suit]),
            Card::Joker => "joker".into(),
        }
    }

    /// The question for each number of cards in `drawn`, beside those that are held.
    pub fn ask(&self, drawn: impl IntoIterator<Item = usize>) -> StraightFlush {
        // The table has every rank of hearts once more, and `without` takes these out.
        let spare: Vec<_> = (0..self.ranks).map(|rank| Card::Suited { rank, suit: 0 }).collect();
        let mut table = String::from("name,count,rank,suit\n");
        for &card in spare.iter().chain(&self.held).chain(&self.stock) {
            table += &match card {
                Card::Suited { rank, suit } => {
                    format!("{},1,{},{}\n", self.name(card), self.rank(rank), SUITS[suit])
                }
                Card::Joker => "joker,1,,\n".into(),
            };
        }
        let list =
            |cards: &[Card]| cards.iter().map(|&card| self.name(card) + " ").collect::<String>();
        let sizes = drawn.into_iter().map(|drawn| (self.held.len() + drawn) as u32);
        let mut draw = from_text(&table).without(&list(&spare)).sizes(sizes);
        if !self.held.is_empty() {
            draw = draw.holding(&list(&self.held));
        }
        if let Some(ace) = self.ace {
            draw = draw.ace(ace);
        }
        if let Some(level) = self.level {
            draw = draw.level(&self.rank(level));
        }
        let packing = if self.is_greedy { Packing::Greedy } else { Packing::Best };
        ask(draw).length(self.length as u32).unwrap().packing(packing).unwrap()
    }
}
