//! Finds candidates, by running the [folded automaton](crate::tables::Folded).
//!
//! A *candidate* is a stretch of text that the automaton read as one match from its first byte on,
//! and the state that it ended in. Between two candidates lie only blanks. Nothing here knows
//! whether a token truly starts there: that is for the commit to check.

mod candidates;
mod columns;
mod lanes;
mod seams;
mod serial;

use super::Input;
use crate::tables::{FoldedState, Tables};
use crate::vector::{Bounds, Level};
pub(super) use candidates::List;
pub(crate) use lanes::Lanes;
pub(super) use serial::Serial;

/// Where candidates are wanted, and on what terms.
pub(crate) struct Request<'a> {
    pub tables: &'a Tables<'a>,
    pub input: &'a Input<'a>,
    pub offset: usize,
    /// The state to start in there.
    pub entry: FoldedState,
    pub mode: u16,
    pub level: Level,
    pub with_hidden: bool,
}

impl Request<'_> {
    #[inline(always)]
    fn bounds(&self) -> Bounds {
        Bounds::new(&self.tables.folded, self.with_hidden)
    }
}

/// What an engine has done, for tests.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    /// How many bytes the scanners and the matcher have read, counting each reading.
    pub steps: u64,
    /// How often the serial scanner has run.
    pub serial_scans: u32,
    /// How many lanes went on from the one before.
    pub joined_seams: u32,
    /// How many did not.
    pub broken_seams: u32,
    /// How often tokens have begun to come straight from the lanes' list.
    pub direct_runs: u32,
    /// How often the matcher has had a turn.
    pub matcher_turns: u32,
    /// How many of those came after the scanners gave no answer.
    pub redone: u32,
}
