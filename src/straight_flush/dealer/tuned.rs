//! The dealer for flushes of five in up to two packs of playing cards, with a hand as a bit mask.

use super::Scorer;
use super::bits::{self, HARD, Hand, RANK_BITS, RANKS, SUIT_BITS, SUITS, WILD};
use super::lanes::{COUNT_BITS, LANES, Lanes, Task, UNFILLED};
use crate::deck::Ace;
use crate::error::Result;
use crate::simulate::{Dealer, Rng, Tally};
use crate::straight_flush::StraightFlush;

pub(super) struct Tuned {
    pub task: Task,
    scorer: Scorer,
    /// How far the ranks are turned within their bits: 1 puts an ace that is only low first.
    turn: usize,
}

impl Tuned {
    /// `None` if the question does not fit the masks, or leaves nothing to chance.
    pub fn new(question: &StraightFlush, draw: u32) -> Option<Self> {
        let (deck, layout) = (&question.deal.deck, &question.layout);
        let fits = deck.ranks.len() == RANKS
            && deck.suits.len() <= SUITS
            && question.length as usize == bits::LENGTH
            && (1..layout.stock).contains(&draw);
        fits.then_some(())?;
        let ace = if deck.has_ace { question.deal.ace } else { Ace::High };
        let turn = usize::from(ace == Ace::Low);
        let mut task = Task {
            held: [0; 2],
            stock: [0; 2],
            draw: draw.into(),
            // Each round halves the undecided cards; after these, about 9 hands in 10 are full.
            rounds: layout.stock.ilog2() + 3,
            starts: bits::starts(ace == Ace::Both),
            has_wilds: layout.most_wilds() > 0,
        };
        for (index, suit) in layout.suits().enumerate() {
            for (rank, (&held, &stock)) in suit.held.iter().zip(&suit.stock).enumerate() {
                place(&mut task, bit(index, rank, turn), held, stock)?;
            }
        }
        place(&mut task, WILD, layout.held_wilds, layout.stock_wilds)?;
        let mut spare = (0..64).map(|bit| 1 << bit).filter(|bit| bit & (RANK_BITS | WILD) == 0);
        for placed in (0..layout.blanks).step_by(2) {
            place(&mut task, spare.next()?, 0, (layout.blanks - placed).min(2))?;
        }
        Some(Self { task, scorer: Scorer::new(question), turn })
    }

    pub fn score_in_full(&self, hand: Hand, scratch: &mut Vec<u32>) -> u32 {
        let copies = |bit: u64| u32::from(hand[0] & bit != 0) + u32::from(hand[1] & bit != 0);
        let suits: [[u32; RANKS]; SUITS] = std::array::from_fn(|suit| {
            std::array::from_fn(|rank| copies(bit(suit, rank, self.turn)))
        });
        self.scorer.hand(suits.iter().map(|suit| &suit[..]), copies(WILD), scratch)
    }
}

fn bit(suit: usize, rank: usize, turn: usize) -> u64 {
    2 << (suit * SUIT_BITS + (rank + turn) % RANKS)
}

/// Gives the copies of one card the same bit of each word, if there are no more than two.
fn place(task: &mut Task, bit: u64, held: u32, stock: u32) -> Option<()> {
    let (held, all) = (held as usize, (held + stock) as usize);
    task.stock.get_mut(held..all)?.iter_mut().for_each(|word| *word |= bit);
    task.held[..held].iter_mut().for_each(|word| *word |= bit);
    Some(())
}

impl Dealer for Tuned {
    fn deal(&self, rng: &mut Rng, mut deals: u64, tally: &mut Tally) -> Result<()> {
        let (mut lanes, mut scratch) = (Lanes::new(rng), Vec::new());
        let mut easy = [0; HARD as usize];
        while deals >= LANES as u64 {
            let counts = lanes.deal(&self.task);
            let count = |score: u64| counts >> (score * COUNT_BITS) & ((1 << COUNT_BITS) - 1);
            (0..).zip(&mut easy).for_each(|(score, sum)| *sum += count(score));
            let hard = (0..LANES).filter(|&lane| lanes.scores[lane] == HARD);
            for lane in hard.take(count(HARD) as usize) {
                tally.add(self.score_in_full(lanes.hand(lane), &mut scratch).into(), 1);
            }
            deals -= LANES as u64 - count(UNFILLED);
        }
        (0..).zip(easy).for_each(|(score, count)| tally.add(score, count));
        while deals > 0 {
            lanes.deal(&self.task);
            let filled = (0..LANES).filter(|&lane| lanes.scores[lane] != UNFILLED);
            for lane in filled.take(deals as usize) {
                let flushes = match lanes.scores[lane] {
                    HARD => self.score_in_full(lanes.hand(lane), &mut scratch).into(),
                    score => score as i64,
                };
                tally.add(flushes, 1);
                deals -= 1;
            }
        }
        Ok(())
    }
}
