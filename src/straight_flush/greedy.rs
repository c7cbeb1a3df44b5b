//! Greedy packing: the better of two passes over the ten windows from A-5 to 10-A.

pub(super) const RANKS: usize = 13;

/// The ranks of each window, with 2 as bit 0 and the ace as bit 12.
const WINDOWS: [u16; 10] = {
    let mut windows = [0b1_0000_0000_1111; 10];
    let mut window = 1;
    while window < windows.len() {
        windows[window] = 0b1_1111 << (window - 1);
        window += 1;
    }
    windows
};

/// The straight flushes that the rule finds in one suit, given its copies of 2, 3, ..., A.
pub(super) fn flushes(copies_by_rank: &[u32]) -> u32 {
    let copies = copies_by_rank.try_into().expect("greedy packing has 13 ranks");
    let mut first = Holding::new(copies);
    let mut second = first;
    let (others, top) = WINDOWS.split_at(9);
    let found = first.sweep_until_none(&WINDOWS);
    // With no 10-A to take, the second pass is the first again.
    if found == 0 || second.sweep(top) == 0 {
        return found;
    }
    found.max(1 + second.sweep_until_none(others))
}

#[derive(Clone, Copy)]
struct Holding {
    copies: [u32; RANKS],
    present: u16,
}

impl Holding {
    fn new(copies: [u32; RANKS]) -> Self {
        let present = copies.iter().rev().fold(0, |bits, &held| bits << 1 | u16::from(held > 0));
        Self { copies, present }
    }

    /// Takes at most one flush from each window, in order.
    fn sweep(&mut self, windows: &[u16]) -> u32 {
        let mut found = 0;
        for &window in windows {
            if self.present & window == window {
                let left = |rank| self.copies[rank] - u32::from(window >> rank & 1);
                *self = Self::new(std::array::from_fn(left));
                found += 1;
            }
        }
        found
    }

    fn sweep_until_none(&mut self, windows: &[u16]) -> u32 {
        std::iter::repeat_with(|| self.sweep(windows)).take_while(|&found| found > 0).sum()
    }
}
