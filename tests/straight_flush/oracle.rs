//! The rules as they are stated, applied to every hand. Nothing here comes from the product.

use std::collections::{BTreeMap, HashMap};

use exactdeal::deck::Ace;

use crate::case::{Card, Case};

/// The sets of ranks that make a run. The last of 13 ranks is the ace.
fn windows(case: &Case) -> Vec<Vec<usize>> {
    let mut line: Vec<usize> = (0..case.ranks).collect();
    match case.ace {
        Some(Ace::Low) => line.rotate_right(1),
        Some(Ace::Both) => line.insert(0, 12),
        _ => {}
    }
    let runs = line.windows(case.length).filter(|_| case.length <= case.ranks);
    runs.map(<[usize]>::to_vec).collect()
}

pub struct Oracle<'a> {
    case: &'a Case,
    windows: Vec<Vec<usize>>,
    known: HashMap<(Vec<u8>, usize), i64>,
}

impl<'a> Oracle<'a> {
    pub fn new(case: &'a Case) -> Self {
        Self { case, windows: windows(case), known: HashMap::new() }
    }

    pub fn score<'c>(&mut self, hand: impl IntoIterator<Item = &'c Card>) -> i64 {
        let (mut copies, mut wilds) = (vec![0; self.case.ranks * self.case.suits], 0);
        for &card in hand {
            match card {
                _ if Some(card) == self.case.wild() => wilds += 1,
                Card::Suited { rank, suit } => copies[suit * self.case.ranks + rank] += 1,
                Card::Joker => {}
            }
        }
        if self.case.is_greedy {
            return copies.chunks(13).map(|suit| self.greedy(suit)).sum();
        }
        self.best(copies, wilds)
    }

    /// Tries every flush as the first, with a wild card for each card that it lacks.
    fn best(&mut self, copies: Vec<u8>, wilds: usize) -> i64 {
        let hand = (copies, wilds);
        if let Some(&best) = self.known.get(&hand) {
            return best;
        }
        let mut best = 0;
        for start in (0..hand.0.len()).step_by(self.case.ranks) {
            for index in 0..self.windows.len() {
                let cells = self.windows[index].iter().map(|rank| start + rank);
                let lacking = cells.clone().filter(|&cell| hand.0[cell] == 0).count();
                if lacking <= wilds {
                    let mut rest = hand.0.clone();
                    cells.for_each(|cell| rest[cell] = rest[cell].saturating_sub(1));
                    best = best.max(1 + self.best(rest, wilds - lacking));
                }
            }
        }
        self.known.insert(hand, best);
        best
    }

    fn greedy(&self, suit: &[u8]) -> i64 {
        let pass = |once: &[Vec<usize>], repeated: &[Vec<usize>]| {
            let mut left = suit.to_vec();
            let mut sweep = |windows: &[Vec<usize>]| {
                let mut found = 0;
                for window in windows {
                    if window.iter().all(|&rank| left[rank] > 0) {
                        window.iter().for_each(|&rank| left[rank] -= 1);
                        found += 1;
                    }
                }
                found
            };
            let first = sweep(once);
            first + (0..).map(|_| sweep(repeated)).take_while(|&found| found > 0).sum::<i64>()
        };
        pass(&[], &self.windows).max(pass(&self.windows[9..], &self.windows[..9]))
    }

    /// For each number of cards drawn from the stock, the hands with each number of flushes.
    pub fn every_hand(&mut self) -> Vec<BTreeMap<i64, u64>> {
        let Case { held, stock, .. } = self.case;
        let mut hands = vec![BTreeMap::new(); stock.len() + 1];
        for chosen in 0..1u32 << stock.len() {
            let drawn = (0..stock.len()).filter(|place| chosen >> place & 1 == 1);
            let flushes = self.score(drawn.map(|place| &stock[place]).chain(held));
            *hands[chosen.count_ones() as usize].entry(flushes).or_default() += 1;
        }
        hands
    }
}
