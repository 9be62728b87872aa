//! Tells from two states in a row whether a match starts or ends between their bytes.

use crate::tables::Folded;

/// How many bytes' states are listed at a time.
pub(crate) const STRETCH: usize = 32;

/// Ranges of states, each as its first and its length.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    /// After the first byte of any match.
    pub firsts: (u16, u16),
    /// After the first byte of a match that is listed.
    pub starts: (u16, u16),
    /// In a blank that is not listed.
    pub dropped: (u16, u16),
}

/// Room for what one stretch adds to the lists.
pub(crate) struct Lists<'a> {
    pub starts: &'a mut [u16; STRETCH],
    pub ends: &'a mut [u16; STRETCH],
    /// The state in which each match ends.
    pub lasts: &'a mut [u16; STRETCH],
}

impl Bounds {
    #[inline(always)]
    pub fn new(folded: &Folded, with_hidden: bool) -> Self {
        let [tokens, hidden, skipped, inner_skipped, inner_hidden] = folded.groups;
        let (from, to) = if with_hidden { (skipped, inner_hidden) } else { (hidden, u16::MAX) };
        Self {
            firsts: (tokens, inner_skipped - tokens),
            starts: (tokens, from - tokens),
            dropped: (from, to - from),
        }
    }

    #[inline(always)]
    pub fn is_first(self, state: u16) -> bool {
        holds(self.firsts, state)
    }

    #[inline(always)]
    pub fn is_start(self, state: u16) -> bool {
        holds(self.starts, state)
    }

    #[inline(always)]
    pub fn is_dropped(self, state: u16) -> bool {
        holds(self.dropped, state)
    }
}

#[inline(always)]
fn holds((first, length): (u16, u16), state: u16) -> bool {
    state.wrapping_sub(first) < length
}
