//! Guesses where in a lane's last bytes the next lane should start, and in what state.
//!
//! The two overlap, so that the later one can fall into step. A poor guess breaks the seam between
//! them, and the matcher then bridges it.

use super::Request;
use crate::tables::{ByteSet, FoldedState, LOST, Place};
use crate::vector::Vector;

/// Lanes overlap by at least this much.
const MIN_OVERLAP: usize = 8;
/// The overlap where nothing hints at the start of a token.
const BLIND_OVERLAP: usize = 24;
/// A lane must be this long to hold the bytes that are searched.
pub(super) const MIN_STEPS: usize = 64 + MIN_OVERLAP;

/// What the text so far has taught.
pub(super) struct Guesses {
    /// The mode that lines are likely to start in.
    usual_mode: u16,
    last_mode: u16,
    /// The state that the middle of a long line is likely to be in, as that of a string's body.
    pub in_long_line: FoldedState,
}

impl Guesses {
    pub const NONE: Self = Self { usual_mode: 0, last_mode: 0, in_long_line: LOST };

    /// The state for a lane that starts with a token. A mode is usual once two blocks in a row
    /// have started in it.
    pub fn entry(&mut self, request: &Request) -> FoldedState {
        let tables = request.tables;
        if core::mem::replace(&mut self.last_mode, request.mode) == request.mode {
            self.usual_mode = request.mode;
        }
        let mode = &tables.modes[usize::from(self.usual_mode)];
        tables.starts[mode.start(tables.no_previous, 0, Place::LINE_START)].2
    }
}

/// How many bytes before the end of `lane` the next one should start, and whether a token is likely
/// to start there.
#[inline(always)]
pub(super) fn overlap(lane: &[u8], breaks: &[ByteSet; 2], vector: impl Vector) -> (usize, bool) {
    const LINE_END: ByteSet = ByteSet::of(b"\n");
    let Some(window) = lane[..lane.len() - MIN_OVERLAP].last_chunk() else {
        return (BLIND_OVERLAP, false);
    };
    // No lane starts in the first half of the one before.
    let allowed = !0 << 64_usize.saturating_sub(lane.len() / 2);
    let mut lasts = vector.members(window, &LINE_END).0 & allowed;
    if lasts == 0 {
        let [last, first] = [&breaks[0], &breaks[1]];
        lasts = vector.members(window, last).0 & vector.members(window, first).0 >> 1 & allowed;
    }
    if lasts == 0 {
        (BLIND_OVERLAP, false)
    } else {
        (MIN_OVERLAP + lasts.leading_zeros() as usize, true)
    }
}
