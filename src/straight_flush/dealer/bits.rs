//! A hand as two words, and its score by bit operations on all four suits at once.
//!
//! Word k holds copy k of each card. A suit has 16 bits, with its 13 ranks in bits 1 to 13; while
//! it is scored, bit 0 repeats the ace. The top bit of each word is a wild card.
//!
//! Nothing here branches or can overflow, so that a loop over hands compiles to vector code.

pub(super) type Hand = [u64; 2];

pub(super) const SUITS: usize = 4;
pub(super) const RANKS: usize = 13;
pub(super) const LENGTH: usize = 5;
pub(super) const SUIT_BITS: usize = 16;
pub(super) const WILD: u64 = 1 << 63;
pub(super) const RANK_BITS: u64 = each_suit(0x3ffe);

/// The score of a hand that needs the general scorer. Every other score is lower.
pub(super) const HARD: u64 = 7;

const fn each_suit(bits: u64) -> u64 {
    bits * 0x0001_0001_0001_0001
}

const LOWEST: u64 = each_suit(1);

/// The bits at which a window may begin.
pub(super) fn starts(ace_returns: bool) -> u64 {
    each_suit(if ace_returns { 0x3ff } else { 0x3fe })
}

/// For k below `PLANES`, the places at which at most k of the cards asked for are missing.
#[derive(Clone, Copy)]
struct Missing<const PLANES: usize>([u64; PLANES]);

impl<const PLANES: usize> Missing<PLANES> {
    #[inline(always)]
    fn ask(mut self, present: u64) -> Self {
        for plane in (1..PLANES).rev() {
            self.0[plane] = self.0[plane] & present | self.0[plane - 1];
        }
        self.0[0] &= present;
        self
    }

    /// Asks for the window `offset` slots above the one already asked for. Where the two share a
    /// card, as A-5 and 10-A do, it takes the second copy.
    #[inline(always)]
    fn ask_second<const OFFSET: usize>(mut self, once: u64, twice: u64, starts: u64) -> Self {
        for slot in OFFSET..OFFSET + LENGTH {
            self = self.ask(if slot < LENGTH || slot == RANKS { twice } else { once } >> slot);
        }
        for plane in &mut self.0 {
            *plane &= starts & each_suit(0x3ff >> OFFSET);
        }
        self
    }
}

/// The flushes of a hand with fewer than `PLANES` wild cards, which is 1 or 3; or [`HARD`].
#[inline(always)]
pub(super) fn score<const PLANES: usize>(hand: Hand, starts: u64) -> u64 {
    let with_low_ace = |cards: u64| cards & RANK_BITS | cards >> RANKS & LOWEST;
    let (once, twice) = (with_low_ace(hand[0] | hand[1]), with_low_ace(hand[0] & hand[1]));
    let mut first = Missing([u64::MAX; PLANES]);
    for slot in 0..LENGTH {
        first = first.ask(once >> slot);
    }
    let mut pairs = [0; PLANES];
    // Written out, as a loop that is left rolled would keep the loop over hands scalar.
    macro_rules! ask_pairs {
        ($($offset:literal)*) => {$(
            let pair = first.ask_second::<$offset>(once, twice, starts);
            for plane in 0..PLANES {
                pairs[plane] |= pair.0[plane];
            }
        )*};
    }
    ask_pairs!(0 1 2 3 4 5 6 7 8 9);

    // In each suit, bit 0 says that k wild cards make one flush, and bit 1 that they make two.
    let made = |plane: usize| any(first.0[plane] & starts) | any(pairs[plane]) << 1;
    let wilds = if PLANES > 1 { (hand[0] >> 63).wrapping_add(hand[1] >> 63) } else { 0 };
    let mut flushes = u64::from(made(0).count_ones());
    if PLANES > 1 {
        let (by_one, by_two) = (made(1) ^ made(0), made(PLANES - 1) ^ made(0));
        let two_more = by_one & by_one.wrapping_sub(1) | by_two & by_two >> 1;
        let with_two = u64::from(by_two != 0).wrapping_add(u64::from(two_more != 0));
        let with_fewer = u64::from(by_one != 0) & wilds;
        flushes = flushes.wrapping_add(if wilds == 2 { with_two } else { with_fewer });
    }
    let may_hold_three = any(pairs[PLANES - 1]) & has_fifteen(hand, wilds);
    if may_hold_three != 0 { HARD } else { flushes.min(HARD) }
}

/// Bit 0 of each suit that has any of its ten lowest bits set; it has no others.
#[inline(always)]
fn any(places: u64) -> u64 {
    places.wrapping_add(each_suit(0x3ff)) >> 10 & LOWEST
}

/// Bit 0 of each suit whose cards, with the wild ones, are enough for three flushes.
#[inline(always)]
fn has_fifteen(hand: Hand, wilds: u64) -> u64 {
    let halves = |bits: u64, width: u32, mask: u64| {
        (bits & each_suit(mask)).wrapping_add(bits >> width & each_suit(mask))
    };
    let nibbles = |word: u64| halves(halves(word & RANK_BITS, 1, 0x5555), 2, 0x3333);
    let cards = halves(halves(nibbles(hand[0]).wrapping_add(nibbles(hand[1])), 4, 0x0f0f), 8, 0xff);
    let wilds = wilds | wilds << 16;
    cards.wrapping_add(wilds | wilds << 32).wrapping_add(each_suit(32 - 15)) >> 5 & LOWEST
}
