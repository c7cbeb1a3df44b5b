//! Deals a hand in each lane by picking places of the stock at random.
//!
//! A pick of a card that is dealt already, or of an empty place, does nothing. All cards are
//! treated alike, so a hand that fills is uniform. One that is not full in time is thrown away.

use fearless_simd::Simd;

use super::plane::{Coins, LaneNumber, Plane};

/// The places form a grid, so that a pick is a row and a column.
const ROWS: usize = 16;
const COLUMNS: usize = 8;
pub(super) const PLACES: usize = ROWS * COLUMNS;
/// The picks that are applied in one pass over the places.
const PICKS_PER_PASS: usize = 9;

/// How to deal from one stock. It fixes the counts of every seed.
#[derive(Clone, Copy)]
pub(super) struct Picks {
    stock: usize,
    /// The cards to pick: those of the hand, or those left out if they are fewer.
    cards: usize,
    leaves_out: bool,
    /// The binary digits of a place.
    digits: u32,
    /// The picks after the first `cards`, which make up for those that did nothing.
    further: usize,
}

/// The lanes that pick each row and each column, in the groups that are applied together.
#[derive(Clone, Copy)]
struct Pick<S: Simd> {
    rows: [[Plane<S>; 2]; ROWS / 2],
    columns: [[Plane<S>; 4]; COLUMNS / 4],
}

pub(super) struct Hands<S: Simd> {
    /// For each place, the lanes that have its card.
    pub cards: [Plane<S>; PLACES],
    /// On the heap, where WebAssembly can reach a pick by small offsets.
    pass: Vec<Pick<S>>,
}

impl<S: Simd> Hands<S> {
    pub fn new(simd: S) -> Self {
        let none = Plane::none(simd);
        let pick = Pick { rows: [[none; 2]; ROWS / 2], columns: [[none; 4]; COLUMNS / 4] };
        Self { cards: [none; PLACES], pass: vec![pick; PICKS_PER_PASS] }
    }
}

impl Picks {
    /// `draw` lies strictly between 0 and `stock`, which is at most [`PLACES`].
    pub fn new(stock: usize, draw: usize) -> Self {
        let (cards, places) = (draw.min(stock - draw), stock.next_power_of_two());
        let further = further_picks(stock, cards, places);
        Self { stock, cards, leaves_out: cards < draw, digits: places.ilog2(), further }
    }

    /// Returns the lanes whose hands are full.
    #[inline(always)]
    pub fn deal<S: Simd>(&self, coins: &mut Coins<S>, hands: &mut Hands<S>) -> Plane<S> {
        let simd = hands.cards[0].simd();
        // An empty place counts as dealt from the start, so no pick changes it.
        let places = self.stock.next_multiple_of(2 * COLUMNS);
        let full = self.cards + places - self.stock;
        hands.cards[..self.stock].fill(Plane::none(simd));
        hands.cards[self.stock..places].fill(Plane::all(simd));
        // The first picks cannot overfill a hand, so they need no count.
        for done in (0..self.cards).step_by(PICKS_PER_PASS) {
            let pass = &mut hands.pass[..PICKS_PER_PASS.min(self.cards - done)];
            for pick in pass.iter_mut() {
                *pick = self.pick(coins, Plane::all(simd));
            }
            take_all(&mut hands.cards[..places], pass);
        }
        let mut dealt = LaneNumber::<S, 7>::count(simd, hands.cards[..places].as_chunks().0);
        for _ in 0..self.further {
            hands.pass[0] = self.pick(coins, !dealt.equals(full));
            let is_odd = take(&mut hands.cards[..places], &hands.pass[0]);
            dealt.increase(0, is_odd ^ dealt.0[0]);
        }
        if self.leaves_out {
            hands.cards[..self.stock].iter_mut().for_each(|card| *card = !*card);
        }
        dealt.equals(full)
    }

    /// Picks a place in each of `lanes`.
    #[inline(always)]
    fn pick<S: Simd>(&self, coins: &mut Coins<S>, lanes: Plane<S>) -> Pick<S> {
        let mut digits = [Plane::none(lanes.simd()); PLACES.ilog2() as usize];
        for digit in digits.iter_mut().take(self.digits as usize) {
            *digit = coins.toss();
        }
        let [a, b, c, d, e, f, g] = digits;
        let low = four_ways(a, b);
        let columns = [within(low, lanes & !c), within(low, lanes & c)];
        let ([p, q, r, s], high) = (four_ways(d, e), four_ways(f, g));
        let mut rows = [[lanes; 2]; ROWS / 2];
        for (four, &high) in rows.as_chunks_mut().0.iter_mut().zip(&high) {
            *four = [[p & high, q & high], [r & high, s & high]];
        }
        Pick { rows, columns }
    }
}

#[inline(always)]
fn within<S: Simd>([a, b, c, d]: [Plane<S>; 4], lanes: Plane<S>) -> [Plane<S>; 4] {
    [a & lanes, b & lanes, c & lanes, d & lanes]
}

/// The lanes in which two digits make 0, 1, 2 and 3.
#[inline(always)]
fn four_ways<S: Simd>(low: Plane<S>, high: Plane<S>) -> [Plane<S>; 4] {
    [!(low | high), low & !high, !low & high, low & high]
}

/// Applies several picks, to two half rows at a time: these stay in registers.
#[inline(always)]
fn take_all<S: Simd>(cards: &mut [Plane<S>], picks: &[Pick<S>]) {
    let pairs = cards.as_chunks_mut::<4>().0.as_chunks_mut::<4>().0;
    for (cards, pair) in pairs.iter_mut().zip(0..ROWS / 2) {
        for half in 0..2 {
            let (mut upper, mut lower) = (cards[half], cards[2 + half]);
            for pick in picks {
                upper = joined(upper, within(pick.columns[half], pick.rows[pair][0]));
                lower = joined(lower, within(pick.columns[half], pick.rows[pair][1]));
            }
            (cards[half], cards[2 + half]) = (upper, lower);
        }
    }
}

#[inline(always)]
fn joined<S: Simd>([a, b, c, d]: [Plane<S>; 4], [w, x, y, z]: [Plane<S>; 4]) -> [Plane<S>; 4] {
    [a | w, b | x, c | y, d | z]
}

/// Applies one pick, likewise, and returns the lanes that then have an odd number of cards.
#[inline(always)]
fn take<S: Simd>(cards: &mut [Plane<S>], pick: &Pick<S>) -> Plane<S> {
    let mut is_odd = Plane::none(pick.rows[0][0].simd());
    let pairs = cards.as_chunks_mut::<4>().0.as_chunks_mut::<4>().0;
    for (half, &columns) in pick.columns.iter().enumerate() {
        for (cards, rows) in pairs.iter_mut().zip(&pick.rows) {
            for row in 0..2 {
                let [a, b, c, d] = joined(cards[2 * row + half], within(columns, rows[row]));
                (cards[2 * row + half], is_odd) = ([a, b, c, d], is_odd ^ a ^ b ^ c ^ d);
            }
        }
    }
    is_odd
}

/// The number of further picks that gives the most full hands per pick. It fixes the seeded counts,
/// so it uses only sums, products and quotients of floats, which are the same on every machine.
fn further_picks(stock: usize, cards: usize, places: usize) -> usize {
    /// What a batch costs beside its picks, in picks.
    const OVERHEAD: f64 = 4.0;
    let mut chances = vec![0.0; cards + 1];
    chances[0] = 1.0;
    let (mut picks, mut best_yield) = (0, 0.0);
    loop {
        for dealt in (0..cards).rev() {
            let moved = chances[dealt] * (stock - dealt) as f64 / places as f64;
            chances[dealt] -= moved;
            chances[dealt + 1] += moved;
        }
        let full_per_pick = chances[cards] / (OVERHEAD + (picks + 1) as f64);
        if full_per_pick < best_yield {
            return picks - cards;
        }
        (picks, best_yield) = (picks + 1, full_per_pick);
    }
}
