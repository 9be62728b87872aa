//! Bounds the work of rules that say `before '{name}'`.
//!
//! Notes keep such a rule from reading the same text in vain twice, but they hold for one capture
//! only. Text in which the capture keeps changing would be read again for each change.

use alloc::vec::Vec;

use crate::reason::MAX_REREADINGS;

/// Reading no further than this beyond a token costs too little to count.
const NEAR: usize = 512;

/// Text ahead that such a rule has read in vain.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rereading {
    pub until: usize,
    capture: Vec<u8>,
    changes: usize,
}

impl Rereading {
    /// Notes that a rule looked for `capture` as far as `reach`, for a match that has this `end`.
    pub fn note(own: &mut Option<Self>, end: usize, reach: usize, capture: &[u8]) {
        own.take_if(|own| own.until <= end);
        if reach > end + NEAR {
            let new = || Self { until: reach, capture: capture.into(), changes: 0 };
            let own = own.get_or_insert_with(new);
            own.until = own.until.max(reach);
        }
    }

    /// Notes the `capture` of the next match, and tells whether that is one too many.
    pub fn is_spent(&mut self, capture: &[u8]) -> bool {
        if self.capture != capture {
            (self.capture, self.changes) = (capture.into(), self.changes + 1);
        }
        self.changes > MAX_REREADINGS
    }
}
