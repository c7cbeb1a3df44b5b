//! The peak by dealing every order of a deck.

use exactdeal::Law;

/// `copies` has the copies of each value. Copies of one value are not told apart.
pub fn every_order(copies: &[u32]) -> Law {
    let mut orders = vec![0u64; copies.len() + 1];
    deal(copies, &mut vec![0; copies.len()], 0, &mut orders);
    Law::from_ways((0..).zip(orders.into_iter().map(Into::into))).unwrap()
}

fn deal(copies: &[u32], dealt: &mut [u32], peak: usize, orders: &mut [u64]) {
    let piles = dealt.iter().zip(copies).filter(|&(&dealt, &all)| 0 < dealt && dealt < all).count();
    let peak = peak.max(piles);
    if dealt == copies {
        orders[peak] += 1;
    }
    for value in 0..copies.len() {
        if dealt[value] < copies[value] {
            dealt[value] += 1;
            deal(copies, dealt, peak, orders);
            dealt[value] -= 1;
        }
    }
}
